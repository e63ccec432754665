"""to_dict and from_dict."""

import json
import shutil
import subprocess
from collections import UserDict, UserList, UserString

import attrs
import pytest
from playing import ANY_DIE, PLAIN, play

import fortune_luck as fl

MARA = fl.Luck(level=5, pool="d20+2d8", doubles=True, tallies={"sixes": 2}, omen=fl.Omen(-4, 3))
SAVED = {
    "luck": MARA,
    "dice": fl.SeededDice(2**53 + 1, draws=7),
    "rules": ANY_DIE.with_level(8, only_shifts="up").with_pattern("sequence:9-11-13", shift=2),
}
ERRORS = {"luck": fl.InvalidLuckError, "dice": fl.InvalidSaveError, "rules": fl.InvalidRulesError}


def test_a_saved_luck_and_saved_dice_are_plain_data():
    assert MARA.to_dict() == {
        "version": 1,
        "level": 5,
        "pool": [20, 8, 8],
        "doubles": True,
        "tallies": {"sixes": 2},
        "omen": {"shift": -4, "due": 3},
    }
    assert SAVED["dice"].to_dict() == {"version": 1, "seed": "9007199254740993", "draws": 7}


@pytest.mark.parametrize("numbers", [int, float])
@pytest.mark.parametrize("kind", SAVED)
def test_a_save_is_read_back_even_if_every_number_became_a_float(kind, numbers):
    value = SAVED[kind]
    assert (
        type(value).from_dict(json.loads(json.dumps(value.to_dict()), parse_int=numbers)) == value
    )


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_a_save_is_read_back_after_javascript_has_rewritten_it():
    script = "console.log(JSON.stringify(JSON.parse(require('fs').readFileSync(0, 'utf8'))))"
    saves = json.dumps({kind: value.to_dict() for kind, value in SAVED.items()})
    rewritten = json.loads(subprocess.check_output(["node", "-e", script], input=saves.encode()))
    assert {kind: type(SAVED[kind]).from_dict(data) for kind, data in rewritten.items()} == SAVED


@pytest.mark.parametrize("kind", SAVED)
def test_a_save_from_a_newer_release_is_refused_by_its_version(kind):
    value = SAVED[kind]
    with pytest.raises(ERRORS[kind], match=r"version 2\b.*upgrade"):
        type(value).from_dict({**value.to_dict(), "version": 2, "novelty": True})


@pytest.mark.parametrize("kind", SAVED)
def test_a_save_that_lost_a_key_is_refused_rather_than_filled_in(kind):
    saved = SAVED[kind].to_dict()
    for lost in saved:
        if kind in ("luck", "dice") and lost == "version":  # a port may write none
            continue
        with pytest.raises(ERRORS[kind], match=lost):
            type(SAVED[kind]).from_dict({key: saved[key] for key in saved if key != lost})


def test_a_check_is_written_as_plain_data():
    written = json.loads(json.dumps(play(8, (6, 4, 2), omen=fl.Omen(1, 1)).to_dict()))
    assert written.pop("steps")[-1] == {
        "ruling": "omen",
        "by": None,
        "before": 12,
        "after": 13,
        "tally": None,
    }
    assert written == {
        "grade": "failure",
        "natural": "failure",
        "faces": [6, 4, 2],
        "kept": "middle",
        "face": 4,
        "value": 4,
        "pattern": "sequence:246",
        "shift": 4,
        "omen_shift": 1,
        "events": ["long_term_bonus"],
        "luck": {"level": 13, "pool": [10, 10, 10], "doubles": False, "tallies": {}, "omen": None},
    }


def test_a_vane_reading_is_written_as_plain_data():
    written = fl.resolve_vane(fl.Luck(), [PLAIN, (4, 4, 4)]).to_dict()
    assert written.pop("luck")["omen"] == {"shift": 1, "due": 2}
    assert written == {
        "pool": [10, 10, 10],
        "throws": [[2, 5, 9], [4, 4, 4]],
        "throws_used": 2,
        "pattern": "triple:4",
    }


def test_a_fortune_roll_is_written_as_plain_data():
    written = fl.resolve_fortune([6, 4], stat=0).to_dict()
    assert written == {"faces": [6, 4], "face": 4, "lowest": True, "outcome": "weak_success"}


def in_a_hosts_containers(value):
    if isinstance(value, dict):
        return UserDict({key: in_a_hosts_containers(item) for key, item in value.items()})
    if isinstance(value, list):
        return UserList(map(in_a_hosts_containers, value))
    return value


def test_any_sequence_and_mapping_will_do():
    game = fl.Campaign(seed=1)
    game.add("Mara", fl.Luck(omen=fl.Omen(2, 3)))
    game.check("Mara", data=in_a_hosts_containers({"loot": ["rope", {"gold": 3}]}))
    assert game.journal[-1].data == {"loot": ["rope", {"gold": 3}]}
    for value in game, game.party, game.luck("Mara"), fl.TEMPERED, fl.SeededDice(1):
        assert type(value).from_dict(in_a_hosts_containers(value.to_dict())) == value


@pytest.mark.parametrize("pool", [b"\n\n\n", bytearray(b"\n\n\n"), UserString("666")])
def test_text_and_bytes_are_not_lists(pool):
    with pytest.raises(fl.InvalidLuckError, match="must be a list"):
        fl.Luck.from_dict(fl.Luck().to_dict() | {"pool": pool})


def test_a_new_field_with_a_default_needs_no_migration():
    @attrs.frozen
    class LaterLuck(fl.Luck):
        is_cursed: bool = False

    saved = fl.Luck(5).to_dict()
    assert LaterLuck.from_dict(saved) == LaterLuck(5)
    assert LaterLuck(5).to_dict() == saved
    cursed = LaterLuck(5, is_cursed=True)
    assert LaterLuck.from_dict(cursed.to_dict()) == cursed
    with pytest.raises(fl.InvalidLuckError, match="is_cursed.*upgrade fortune_luck"):
        fl.Luck.from_dict(cursed.to_dict())
