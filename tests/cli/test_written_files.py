"""No command replaces a user's file unasked."""

import pytest


def test_export_writes_nothing_if_a_file_would_change(run, tmp_path):
    (tmp_path / "wording.json").write_text("my translation")
    status, out, err = run("export .")
    assert (status, out) == (2, "") and "wording.json" in err and "--overwrite" in err
    assert [path.name for path in tmp_path.iterdir()] == ["wording.json"]
    assert (tmp_path / "wording.json").read_text() == "my translation"

    assert run("export . --overwrite").status == 0
    assert "messages" in (tmp_path / "wording.json").read_text(encoding="utf-8")
    assert run("export .").status == 0  # nothing would change


def test_export_writes_nothing_if_a_folder_is_in_the_way(run, tmp_path):
    (tmp_path / "wording.json").mkdir()
    assert run("export . --overwrite").status == 2
    assert not (tmp_path / "rules.json").exists()


@pytest.mark.parametrize("command", ["odds --pool 1d10", "simulate --characters 3 --checks 3"])
def test_a_plot_replaces_a_file_only_when_told_to(run, tmp_path, command):
    pytest.importorskip("matplotlib")
    (tmp_path / "map.svg").write_text("my map")
    status, out, err = run(f"{command} --plot map.svg")
    assert (status, out) == (2, "") and "--overwrite" in err
    assert (tmp_path / "map.svg").read_text() == "my map"
    assert "goes with --plot" in run(f"{command} --overwrite").err


def test_overwrite_lets_a_plot_replace_a_file(run, tmp_path):
    pytest.importorskip("matplotlib")
    (tmp_path / "map.svg").write_text("my map")
    assert run("odds --pool 1d10 --plot map.svg --overwrite").status == 0
    assert (tmp_path / "map.svg").read_bytes().startswith(b"<?xml")
