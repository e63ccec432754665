"""What ``import fortune_luck`` loads, and what it offers."""

import inspect
import subprocess
import sys

import fortune_luck as fl


def run_python(script):
    return subprocess.check_output([sys.executable, "-c", script], text=True)


def test_the_core_loads_no_campaign_or_file_code():
    loaded = run_python(
        "import sys, fortune_luck as fl\n"
        "str(fl.Party({'Mara': fl.Luck()}).check('Mara', rules=fl.TEMPERED)[0])\n"
        "str(fl.fortune_roll())\n"
        "print(*(module.__name__ for module in sys.modules.values()))"
    ).split()
    layers = {name.split(".")[1] for name in loaded if name.startswith("fortune_luck.")}
    assert layers == {"_support", "dice", "tables", "play", "wording"}
    assert "fortune_luck._support.files" not in loaded
    assert not {"sqlite3", "json", "tomllib"} & set(loaded)


def test_the_analysis_needs_no_import_of_its_own():
    script = "import fortune_luck as fl; print(fl.analysis.fortune_odds(1)[fl.Outcome.FAILURE])"
    assert run_python(script).strip() == "1/2"


def test_every_exported_name_loads():
    assert set(fl.__all__) <= set(dir(fl))
    assert [name for name in fl.__all__ if not hasattr(fl, name)] == []
    assert not hasattr(fl, "chekc")


def test_the_source_of_each_public_class_and_function_can_be_shown():
    for module in fl, fl.tables, fl.analysis:
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isfunction(value) or isinstance(value, type):
                assert f" {name}" in inspect.getsource(value)
