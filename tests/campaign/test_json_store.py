"""The campaign's file: resuming, damage, and writes that fail."""

import errno
import json
import os
import stat
import subprocess
import sys

import pytest

import fortune_luck as fl

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and signals")


def played(checks):
    game = fl.Campaign(seed=2**53 + 1, rules=fl.STANDARD.with_options(any_die=True))
    game.add("Zoë", fl.Luck(5))
    for _ in range(checks):
        game.check("Zoë")
    return game


@pytest.fixture
def file(tmp_path):
    played(5).save(tmp_path / "game.json")
    return tmp_path / "game.json"


def test_five_checks_save_load_and_five_more_is_ten(file):
    game = fl.Campaign.load(file)
    for _ in range(5):
        game.check("Zoë")
    assert game == played(10)
    assert game.rules.options.any_die


def test_the_file_is_readable_with_an_entry_to_a_line(file):
    lines = [line for line in file.read_text(encoding="utf-8").splitlines() if '"action":' in line]
    assert [json.loads(line.rstrip(","))["number"] for line in lines] == [1, 2, 3, 4, 5, 6]
    assert "Zoë" in lines[0]


def test_loading_never_recomputes_history():
    saved = played(5).to_dict()
    saved["journal"][1]["check"]["grade"] = "miraculous_success"
    assert fl.Campaign.from_dict(saved).journal[1].check.grade is fl.Grade.MIRACULOUS_SUCCESS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_that_notepad_saved_again(file, encoding):
    file.write_bytes(file.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert fl.Campaign.load(file) == played(5)


def test_a_name_whose_accent_was_parted_in_some_places(file):
    with fl.Campaign.edit(file) as game:
        game.add("Tobin")
        game.set_party(game.names)
    text = file.read_text(encoding="utf-8")
    file.write_text(text.replace('"Zoë":', '"Zoe\u0308":'), encoding="utf-8")
    assert fl.Campaign.load(file) == game


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "line .*ends too soon"),
        (lambda text: "", "ends too soon"),
        (lambda text: "[]", "must be a table"),
        (lambda text: "[" * 100_000, "deeper than the limit"),
        (lambda text: text.replace('"version": 2', '"version": 3'), "version 3 .*upgrade"),
        (lambda text: text.replace("fortune_luck.campaign", "fortune_luck.rules"), "format must be"),
        (lambda text: text.replace('"number": 3', '"number": 4'), r"journal\[2\].*missing"),
        (lambda text: text.replace('"grade": "failure", "diff', '"grade": "fail", "diff'), r"journal\[\d\].check.grade"),
        (lambda text: text.replace('"action": "add"', '"action": "level"'), "has not been added"),
        (lambda text: text.replace('"action": "check"', '"action": "vane"'), "takes just"),
        (lambda text: text.replace('"doubles": false', '"doubles": true', 1), "not where the journal leaves"),
        (lambda text: text.replace('"seed": "9007199254740993"', '"seed": null'), "seed"),
        (lambda text: text.replace('"seed": "', '"seed": "x'), "seed must be"),
        (lambda text: text.replace('"draws": 6', '"draws": 1'), "draws goes back"),
        (lambda text: text.replace('"shift": -14', '"shift": "-14"'), r'rules.patterns."triple:6".shift'),
    ],
)  # fmt: skip
def test_a_damaged_file_is_refused_with_place_and_cause_and_left_alone(file, damage, message):
    file.write_text(damaged := damage(file.read_text(encoding="utf-8")), encoding="utf-8")
    with (
        pytest.raises(fl.InvalidSaveError, match=f"game.json: .*{message}"),
        fl.Campaign.edit(file),
    ):
        pass
    assert file.read_text(encoding="utf-8") == damaged


@pytest.mark.parametrize(
    ("entry", "record", "damage", "message"),
    [
        (1, "check", {"faces": [2, 5]}, r"\[2, 5\] is not a throw of 3d10"),
        (1, "check", {"faces": [2, 5, 11]}, "not a throw of 3d10"),
        (2, "vane", {"throws": []}, "a pattern, but no throws"),
        (2, "vane", {"throws": [[1, 2, 9]]}, "not a throw of 3d8"),
    ],
)
def test_recorded_faces_must_fit_their_dice(entry, record, damage, message):
    game = fl.Campaign()
    game.add("Mara")
    game.resolve("Mara", [2, 5, 9])
    game.resolve_vane("Mara", [[1, 2, 3]], pool="3d8")
    saved = game.to_dict()
    saved["journal"][entry][record] |= damage
    with pytest.raises(fl.InvalidSaveError, match=rf"journal\[{entry}\]: .*{message}"):
        fl.Campaign.from_dict(saved)


def test_a_full_disk_leaves_the_old_file_whole(file, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(fl.FileAccessError, match="Cannot write .*No space"):
        played(9).save(file)
    assert fl.Campaign.load(file) == played(5)
    assert list(file.parent.glob("*.tmp")) == []


@posix
def test_a_kill_in_mid_write_leaves_the_old_file_whole_and_unlocked(file):
    script = (
        "import os, sys, fortune_luck as fl; os.fsync = lambda _: os.kill(os.getpid(), 9)\n"
        "with fl.Campaign.edit(sys.argv[1]) as game: game.add('Tobin')"
    )
    assert subprocess.run([sys.executable, "-c", script, file]).returncode == -9
    with fl.Campaign.edit(file) as game:
        assert game == played(5)


@posix
def test_saving_keeps_permissions_and_links(file):
    file.chmod(0o640)
    (link := file.with_name("link.json")).symlink_to(file)
    played(6).save(link)
    assert link.is_symlink()
    assert stat.S_IMODE(file.stat().st_mode) == 0o640
    assert fl.Campaign.load(file) == played(6)


def test_an_edit_that_raises_saves_nothing(file):
    with pytest.raises(fl.InvalidRequestError), fl.Campaign.edit(file) as game:  # noqa: PT012
        game.check("Zoë")
        game.check("Nobody")
    assert fl.Campaign.load(file) == played(5)


def test_a_missing_file_is_named_and_leaves_nothing_behind(tmp_path):
    with (
        pytest.raises(fl.FileAccessError, match="lost.json"),
        fl.Campaign.edit(tmp_path / "lost.json"),
    ):
        pass
    assert list(tmp_path.iterdir()) == []


@pytest.mark.thorough
def test_sixteen_commands_at_once_record_sixteen_checks(file):
    command = [sys.executable, "-m", "fortune_luck", "roll", "Zoë", "--campaign", file]
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(16)]
    assert [process.wait() for process in running] == [0] * 16
    assert fl.Campaign.load(file) == played(21)
