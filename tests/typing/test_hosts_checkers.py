"""What a host's own mypy and pyright make of the library, and of the manual's examples."""

import doctest
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.checkers

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PYTHON_BLOCK = re.compile(r"^```(pycon|python)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def as_program(page):
    """Join a page's examples. What the reader would see echoed is printed."""
    statements = []
    for language, text in PYTHON_BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "python":
            statements.append(text)
            continue
        for example in doctest.DocTestParser().get_examples(text):
            try:
                compile(example.source, page.name, "eval")
            except SyntaxError:
                statements.append(example.source)
            else:
                is_echoed = example.want and not example.source.startswith("print")
                statements.append(f"print((\n{example.source}))\n" if is_echoed else example.source)
    return "".join(statements)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    for file in HERE / "accepted.py", HERE / "refused.py", *ROOT.glob("docs/examples/*.py"):
        shutil.copy(file, folder)
    pages = [page for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if as_program(page)]
    assert len(pages) >= 8
    for page in pages:
        (folder / f"page_{page.stem.replace('-', '_')}.py").write_text(
            as_program(page), encoding="utf-8"
        )
    return folder


def marked_lines():
    lines = (HERE / "refused.py").read_text().splitlines()
    return {
        ("refused.py", number) for number, line in enumerate(lines, 1) if line.endswith("# refused")
    }


def run(host, *command):
    return subprocess.run(
        [sys.executable, "-m", *command], cwd=host, capture_output=True, text=True
    ).stdout


def test_mypy_strict_refuses_just_the_slips(host):
    report = run(host, "mypy", "--strict", ".")
    errors = re.findall(r"^(\S+?):(\d+): error", report, re.MULTILINE)
    assert {(file, int(line)) for file, line in errors} == marked_lines(), report


def test_pyright_refuses_just_the_slips(host):
    report = run(host, "pyright", "--outputjson", "--pythonpath", sys.executable, ".")
    errors = [
        each for each in json.loads(report)["generalDiagnostics"] if each["severity"] == "error"
    ]
    places = {(Path(each["file"]).name, each["range"]["start"]["line"] + 1) for each in errors}
    assert places == marked_lines(), [(each["file"], each["message"]) for each in errors]


def test_the_accepted_sample_runs(host):
    assert subprocess.run([sys.executable, "accepted.py"], cwd=host).returncode == 0
