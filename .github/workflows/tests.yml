name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  nox:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11", sessions: "tests-3.11 -- -q" }
          - { os: ubuntu-latest, python: "3.11", sessions: lowest ports }
          - { os: ubuntu-latest, python: "3.12", sessions: tests-3.12 package frozen }
          - { os: ubuntu-latest, python: "3.13", sessions: tests-3.13 dask browser }
          - { os: ubuntu-latest, python: "3.14", sessions: tests-3.14 coverage lint types docs }
          - { os: ubuntu-latest, python: "3.15", sessions: tests-3.15 }
          - { os: windows-latest, python: "3.11", sessions: "tests-3.11 -- -q" }
          - { os: windows-latest, python: "3.14", sessions: tests-3.14 }
          - { os: macos-latest, python: "3.13", sessions: "tests-3.13 -- -q" }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          allow-prereleases: true
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y lua5.1 lua5.4
      - run: python -m pip install "nox[uv]"
      - run: nox --error-on-missing-interpreters -s ${{ matrix.sessions }}
        shell: bash
        env:
          CHROMIUM: /usr/bin/google-chrome
