"""The examples of the README and the manual, run page by page as a reader would."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("numba")
pytest.importorskip("matplotlib")
ROOT = Path(__file__).parents[2]
RUNNABLE = re.compile(r"^```(pycon|python|console|toml|js)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = [page for page in PAGES if RUNNABLE.search(page.read_text(encoding="utf-8"))]


def shell(command):
    if os.name != "posix":
        pytest.skip("the manual's commands are for a POSIX shell")
    if "lua5.1 " in command and not shutil.which("lua5.1"):
        pytest.skip("needs Lua")
    if "node " in command and not shutil.which("node"):
        pytest.skip("needs Node.js")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "PYTHONUTF8": "1"}
    return subprocess.check_output(command, shell=True, env=env, encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.thorough
def test_the_examples_give_what_the_page_shows(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs/examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names = {}
    for language, text in RUNNABLE.findall(page.read_text(encoding="utf-8")):
        if language == "toml":  # its first line is a comment that names the file
            Path(text.split()[1]).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(text, names)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(example, clear_globs=False).failed == 0
            names = example.globs
        elif language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n|\n)*)", text, re.MULTILINE):
                printed = shell(command)
                assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), (
                    printed
                )
        elif 'from "fortune-luck"' in text:  # the other scripts need a tabletop host
            Path("javascript/example.mjs").write_text(text, encoding="utf-8")
            assert f"// {shell('cd javascript && node example.mjs')}" in text


# Stands in for every program that CI starts. It notes the call, and makes a venv's programs.
STAND_IN = """#!/bin/sh
call="$(basename "$0") $*"
echo "$call" >> "$CALLS"
if [ "$2" = venv ]; then
    mkdir -p .venv/bin
    for program in pip pytest nox fortune-luck; do ln -sf "$STAND_IN" .venv/bin/$program; done
fi
[ "$call" = "npm --version" ] && echo "$NPM_VERSION"
[ "$call" != "$FAILING" ]
"""


@pytest.fixture
def run_ci(tmp_path):
    if os.name != "posix" or not (ROOT / ".ci/run").exists():
        pytest.skip("needs bash, and the CI script, which the sdist lacks")
    shutil.copytree(ROOT / ".ci", tmp_path / ".ci")
    programs = tmp_path / "bin"
    programs.mkdir()
    (programs / "stand-in").write_text(STAND_IN)
    (programs / "stand-in").chmod(0o755)
    for program in "python3", "apt-get", "micromamba", "pyenv", "npm":
        (programs / program).symlink_to("stand-in")

    def run(readme, failing="", npm_version="10.9.0"):
        (tmp_path / "README.md").write_text(readme, encoding="utf-8")
        calls = tmp_path / "calls"
        calls.write_text("")
        env = {
            "PATH": f"{programs}:/usr/bin:/bin",
            "CALLS": calls,
            "STAND_IN": programs / "stand-in",
            "FAILING": failing,
            "NPM_VERSION": npm_version,
        }
        done = subprocess.run(["bash", tmp_path / ".ci/run"], env=env, capture_output=True)
        return done.returncode, calls.read_text().splitlines()

    return run


def test_ci_runs_whatever_commands_the_readme_gives_and_fails_with_them(run_ci):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    status, calls = run_ci(readme.replace("goblins", "trolls"))
    assert status == 0
    assert {"fortune-luck roll --seed trolls", "pip install -q -e .[test]", "pytest "} <= set(calls)
    for failing in "pytest ", "pip install -q .", "nox -s lint":
        assert run_ci(readme, failing)[0] != 0
    assert run_ci("# No commands")[0] != 0


@pytest.mark.parametrize("version, is_replaced", [("9.2.0", True), ("10.9.0", False)])
def test_ci_replaces_an_npm_that_is_too_old(run_ci, version, is_replaced):
    status, calls = run_ci((ROOT / "README.md").read_text(encoding="utf-8"), npm_version=version)
    assert status == 0
    assert any(call.endswith("npm@10") for call in calls) == is_replaced
