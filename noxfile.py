"""Every check of the project. ``nox -l`` lists them, and marks those that ``nox`` runs."""

import os
import shutil
import tarfile
import tempfile
import zipfile
from pathlib import Path

import nox

nox.options.default_venv_backend = "uv"
nox.options.download_python = "never"
nox.options.error_on_missing_interpreters = False

ROOT = Path(__file__).parent
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
SPHINX = ["sphinx>=8", "furo", "myst-parser"]
CORE_TESTS = ["tests/support", "tests/dice", "tests/tables", "tests/play"]
QUICK = ["-m", "not (thorough or browser or firefox or dask or npm or checkers or frozen or hosts)"]


@nox.session(python=PYTHONS)
def tests(session: nox.Session) -> None:
    """Run all but the slowest tests and the ports'. After --, give pytest other arguments."""
    session.install("-e", ".[test]")
    # JavaScript and Lua behave the same beside every Python.
    session.run("pytest", *(session.posargs or [*QUICK, "--ignore=tests/ports"]))


@nox.session(python=PYTHONS[0])
def lowest(session: nox.Session) -> None:
    """Run those that reach a dependency, at the lowest declared version of each."""
    session.install("--resolution=lowest-direct", "-e", ".[test]")
    suites = [*CORE_TESTS, "tests/campaign", "tests/examples", "tests/analysis", "tests/promises"]
    session.run("pytest", *(session.posargs or [*QUICK, *suites]))


@nox.session
def coverage(session: nox.Session) -> None:
    """Require that the tests take every branch of the tables, the resolvers and the party."""
    session.install("-e", ".", "coverage", "hypothesis", "pytest")
    core = "--include=*/dice/notation.py,*/dice/tokens.py,*/dice/slips.py,*/dice/chances.py,"
    core += "*/fortune_luck/tables/*,*/fortune_luck/play/*"
    suites = [*CORE_TESTS, "tests/wording", "tests/conformance/test_worked_cases.py"]
    suites += ["tests/campaign/test_journal.py", "tests/promises/test_pickles.py"]
    suites += ["tests/cli/test_at_the_table.py"]
    session.run("coverage", "run", "-m", "pytest", *QUICK, *suites)
    session.run("coverage", "report", core, "--fail-under=100", "--skip-covered", "-m")


@nox.session
def lint(session: nox.Session) -> None:
    """Check the style, the direction of imports and, with actionlint on PATH, the workflows."""
    session.install("-e", ".", "ruff~=0.17.0", "import-linter>=2.18")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports", silent=True)
    if shutil.which("actionlint"):
        session.run("actionlint", external=True)
    else:
        session.warn("actionlint is not installed, so the workflows were not checked")


@nox.session
def types(session: nox.Session) -> None:
    """Run mypy --strict on the source, and a host's mypy and pyright on the installed package."""
    checkers = ["mypy~=2.5.0", "types-tqdm", "pyright"]
    session.install(".[analysis,plot]", *checkers, "discord.py", "pytest")
    session.run("mypy")
    session.run("pytest", "-m", "checkers", "tests/typing")


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual into docs/_build/html. A warning is an error."""
    session.install("-e", ".[analysis,plot]", *SPHINX)
    session.run("sphinx-build", "-q", "-E", "-W", "docs", "docs/_build/html")


@nox.session
def browser(session: nox.Session) -> None:
    """Drive the playground in the Chromium that is on PATH, or that CHROMIUM names."""
    session.install("-e", ".[analysis,plot]", *SPHINX, "playwright", "pytest")
    session.run("pytest", "-m", "browser", "tests/manual/test_playground.py", *session.posargs)


@nox.session(default=False)
def firefox(session: nox.Session) -> None:
    """Play one game of the playground in the Firefox that is on PATH, or that FIREFOX names."""
    session.install("-e", ".[analysis,plot]", *SPHINX, "marionette_driver", "pytest")
    smoke_test = "tests/manual/test_playground_in_firefox.py"
    session.run("pytest", "-m", "firefox", smoke_test, *session.posargs)


@nox.session(default=False)
def generate(session: nox.Session) -> None:
    """Write the vectors, the presets' files, and the ports' tables, wording and types."""
    session.install("-e", ".")
    session.run("python", "tests/generate/generate.py", *session.posargs)


@nox.session
def ports(session: nox.Session) -> None:
    """Fail if generate would change a file. Check the npm package and the Foundry module."""
    session.install("-e", ".", "pytest")
    session.run("python", "tests/generate/generate.py", "--check")
    session.run("pytest", "-m", "npm", "tests/ports", *session.posargs)


@nox.session
def dask(session: nox.Session) -> None:
    """Simulate and compare on a Dask cluster of this machine's own."""
    session.install("-e", ".[analysis]", "dask[distributed]", "hypothesis", "pytest")
    suites = ["tests/analysis/test_simulation.py", "tests/analysis/test_compare.py"]
    session.run("pytest", "-m", "dask", *suites, *session.posargs)


@nox.session
def package(session: nox.Session) -> None:
    """Build the sdist and the wheel, and use each as its users would, outside the checkout."""
    with tempfile.TemporaryDirectory() as folder, session.chdir(folder):
        session.run("uv", "build", "-q", "--out-dir=dist", ROOT, external=True)
        (wheel,) = Path(folder).glob("dist/*.whl")
        (sdist,) = Path(folder).glob("dist/*.tar.gz")
        session.install("twine")
        session.run("twine", "check", "--strict", wheel, sdist)
        with zipfile.ZipFile(wheel) as archive:
            (metadata,) = (name for name in archive.namelist() if name.endswith("/METADATA"))
            pypi_page = archive.read(metadata).decode()
        if "not on PyPI" in pypi_page or "pip install fortune_luck" not in pypi_page:
            session.error("the page for PyPI still tells its readers to use a clone")

        def use(source: str, *commands: str) -> None:
            session.run("uv", "venv", "-q", "--clear", "venv", external=True)
            session.run("uv", "pip", "install", "-q", "-p", "venv", source, external=True)
            for command in ("roll --seed goblins --rules tempered", *commands):
                session.run("venv/bin/fortune-luck", *command.split(), external=True, silent=True)

        use(f"{wheel}[analysis]", "odds --after 9", "simulate --characters 100000")
        use(f"{wheel}[plot]", "odds --plot odds.png")
        if (ROOT / ".git").exists():
            use(f"git+{ROOT.as_uri()}")
        verify = "verify --core -- venv/bin/fortune-luck answer"
        use(str(wheel), "odds", "simulate", "campaign new game.db", "export kit", verify)

        # The sdist must hold whatever its tests load: the samples, the examples and the manual.
        with tarfile.open(sdist) as archive:
            archive.extractall(filter="data")
        with session.chdir(sdist.name.removesuffix(".tar.gz")):
            session.install(".[test]")
            session.run("pytest", "-k", "saved_formats or README or drifted or example_file")


@nox.session
def frozen(session: nox.Session) -> None:
    """Package a game with PyInstaller, and run it."""
    session.install(".", "pyinstaller", "pytest")
    session.run("pytest", "-m", "frozen", "tests/hosts", *session.posargs)


@nox.session(default=False)
def hosts(session: nox.Session) -> None:
    """Run games in Nuitka, Evennia, Ren'Py and LÖVE. Needs gcc, patchelf, renpy, xvfb and love."""
    session.install(".", "nuitka", "evennia", "pytest")
    session.run("pytest", "-m", "hosts", "tests/hosts", *session.posargs)


@nox.session(default=False)
def wine(session: nox.Session) -> None:
    """Run the core, campaign and command tests on Windows Python. Needs wine and micromamba."""
    folder = Path(session.create_tmp()).resolve()
    windows = folder / "python"
    if not windows.exists():
        # Python 3.12 crashes Wine 8.
        create = ["create", "-q", "-y", "-p", windows, "--platform", "win-64", "-c", "conda-forge"]
        session.run("micromamba", *create, "python=3.11", external=True)
        shutil.rmtree(windows / "lib", ignore_errors=True)  # Wine would take it for Lib
    target = ["--target", windows / "Lib/site-packages", "--python-version=3.11"]
    packages = [ROOT, "--reinstall-package=fortune_luck", "pytest", "hypothesis", "jsonschema"]
    session.install(*target, "--python-platform=windows", *packages)

    env = {
        "WINEPREFIX": str(folder / "prefix"),
        "WINEDEBUG": "-all",
        "WINEPATH": "Z:" + str(windows / "Library/bin").replace(os.sep, "\\"),
    }
    suites = [*CORE_TESTS, "tests/wording", "tests/campaign", "tests/cli", "tests/promises"]
    suites += ["tests/conformance/test_verify.py"]
    pytest = [windows / "python.exe", "-m", "pytest", "-p", "no:cacheprovider"]
    # Windows Python cannot start on some of the streams that Wine inherits, but it can on pipes.
    command = ["bash", "-o", "pipefail", "-c", ': | wine "$@" 2>&1 | cat', "-", *pytest]
    session.run(*command, *(session.posargs or suites), env=env, external=True)


@nox.session(default=False)
def benchmarks(session: nox.Session) -> None:
    """Measure speed against d20, icepool and the plain loop."""
    session.install("--compile-bytecode", ".[analysis]", "d20", "icepool")
    session.run("python", "tests/benchmarks/benchmark.py", *session.posargs)
