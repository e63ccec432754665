"""The preview tells what the next check then does."""

import pytest
from playing import ESCAPE_DUE

import fortune_luck as fl

ATTACK = fl.GameRoll.from_text("d20 >= 11")


@pytest.mark.parametrize(
    "luck, terms, dice, kept, throws",
    [
        (fl.Luck(8), {}, 3, "middle", 1),
        (fl.Luck(4), {}, 3, "low", 2),
        (fl.Luck(14), {}, 3, "high", 3),
        (fl.Luck(8), {"charm": -6}, 3, "low", 3),
        (fl.Luck(8), {"influenced_by": [2]}, 3, "low", 2),
        (fl.Luck(1), {}, 0, None, 0),
        (fl.Luck(15), {"charm": -3}, 0, None, 0),
    ],
)
def test_what_will_be_thrown_and_kept(luck, terms, dice, kept, throws):
    ahead = fl.preview(luck, **terms)
    assert (len(ahead.dice), ahead.kept, ahead.game_throws) == (dice, kept, throws)


def test_the_countdown_to_an_escape_throw():
    assert fl.preview(fl.Luck(1)).countdowns == {"escape_up": 6}
    ahead = fl.preview(fl.Luck(1, tallies=ESCAPE_DUE[1]))
    assert (ahead.countdowns, ahead.dice) == ({"escape_up": 1}, (10, 10, 10))


@pytest.mark.parametrize("rules", [fl.STANDARD, fl.TEMPERED, fl.UNNARRATED, fl.NO_LUCK])
def test_the_check_does_what_was_foretold_and_the_words_use_no_id(rules):
    party = fl.Party({"Mara": fl.Luck(), "Tobin": fl.Luck(13)}, rules=rules, seed=5)
    for turn in range(300):
        name, charm = ["Mara", "Tobin"][turn % 2], turn % 7 - 3
        ahead = party.preview(name, charm=charm)
        result, party = party.check(name, charm=charm, game_roll=ATTACK)
        assert (len(result.faces), result.played_level) == (len(ahead.dice), ahead.played_level)
        if result.kept is not None:
            assert (result.kept, len(result.game_throws)) == (ahead.kept, ahead.game_throws)
        assert "_" not in str(ahead)


def test_as_data():
    assert fl.preview(fl.Luck(1)).to_dict() == {
        "dice": [],
        "kept": None,
        "game_throws": 0,
        "countdowns": {"escape_up": 6},
        "played_level": 1,
    }
