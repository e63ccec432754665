"""Results in words, and how far off each tally is. No exact sentence is promised."""

import re

import pytest
from playing import NO_SEQUENCES, PLAIN, RESTART, escape, play

import fortune_luck as fl

SCENES = {
    "plain": (play(8, PLAIN), ["failure", "2, 5, 9", "middle", "Average"]),
    "sixth 6": (play(6, (1, 6, 9), {"sixes": 5}), ["6th", "success", "failure"]),
    "miracle": (play(8, (7, 8, 9)), ["789", "13", "Charmed Life", "miracle"]),
    "barred": (play(3, (3, 4, 5)), ["345", "+5", "not count"]),
    "rivals": (play(4, PLAIN, influenced_by=[14]), ["companion", "Miraculous", "cancel"]),
    "told": (play(1, ()), ["no roll", "5 checks"]),
    "escape": (escape(15, (2, 2, 2)), ["triple 2s", "Miraculous"]),
    "omen": (play(8, PLAIN, omen=fl.Omen(-4, 1)), ["omen", "Exceptional Misfortune"]),
    "vane": (fl.resolve_vane(fl.Luck(), [PLAIN, (2, 3, 5)]), ["235", "-4", "2 checks"]),
    "calm": (fl.resolve_vane(fl.Luck(), [PLAIN] * 20), ["calm"]),
    "fortune": (fl.resolve_fortune([6, 2], stat=0), ["failure", "lowest", "small", "poor"]),
}
PATTERN_TALLIES = {
    **dict.fromkeys(["triple:1", "triple:2", "triple:5", "triple:9", "sequence:123"], 6),
    **dict.fromkeys(["triple:3", "triple:4", "triple:8", "triple:10"], 7),
    **dict.fromkeys(["sequence:135", "sequence:234"], 7),
}


@pytest.mark.parametrize("scene", SCENES)
def test_a_printed_result_gives_its_reasons_in_a_chat_message(scene):
    result, facts = SCENES[scene]
    told = str(result)
    assert told == fl.explain(result)
    assert [fact for fact in facts if fact.lower() not in told.lower()] == []
    assert len(told) < 500 and len(told.splitlines()) <= 6


@pytest.mark.parametrize("level", range(1, 16))
def test_secret_wording_names_no_level_tally_or_shift(level):
    labels = "|".join(each.label for each in fl.Level)
    giveaway = re.compile(rf"\b(luck|level|omen|tally|shift|rises|falls|\d+th|{labels})\b", re.I)
    due = {name: nth - 1 for name, nth in fl.STANDARD.tallies.items() if "narrated" not in name}
    for faces in [PLAIN, (6, 6, 9), (1, 7, 7), (2, 3, 4), (6, 7, 8), (5, 5, 5), (7, 7, 7)]:
        result = play(level, faces, due, doubles=True, omen=fl.Omen(-11, 1), influenced_by=[3])
        # Two grades share a word with a level.
        told = fl.explain(result, secret=True).lower().replace(str(result.grade), "")
        assert not giveaway.search(told)
        assert set(re.findall(r"-?\d+", told)) <= {*map(str, faces), str(result.value), "6"}


def test_secret_wording_is_the_same_whatever_the_hidden_state():
    results = [
        play(7, (2, 4, 6), {"low_die": 4}),
        play(8, (2, 4, 6), omen=fl.Omen(-9, 1)),
        play(11, (2, 4, 6), omen=fl.Omen(3, 5), rules=RESTART),
    ]
    (told,) = {fl.explain(result, secret=True) for result in results}
    assert "Failure" in told and fl.STANDARD.events["long_term_bonus"].text in told


def test_a_secret_reading_does_not_say_which_way_the_wind_blows():
    readings = [fl.resolve_vane(fl.Luck(), throws) for throws in ([(7, 7, 7)], [PLAIN, (6, 6, 6)])]
    assert fl.explain(readings[0], secret=True) == fl.explain(readings[1], secret=True)


def test_an_events_line_can_be_reworded():
    house = fl.STANDARD.with_changes({"events": {"miracle": {"text": "Ein Wunder!"}}})
    assert "Ein Wunder!" in str(play(8, (7, 8, 9), rules=house))


@pytest.mark.parametrize(
    "level, own",
    [
        (2, {"narrated_failure": 6, "sixes": 2, "sequence:012": 6}),
        (5, {"low_die": 6, "sixes": 2, "sequence:012": 6}),
        (6, {"low_die": 6, "sixes": 2}),
        (8, {}),
        (10, {"high_die": 1, "sevens": 7}),
    ],
)
def test_countdowns_cover_just_the_tallies_in_force(level, own):
    luck = fl.Luck(level=level, tallies={"sixes": 4, "high_die": 40, "homebrew": 1})
    assert luck.countdowns() == PATTERN_TALLIES | own


def test_at_an_end_the_only_countdown_is_to_the_next_throw():
    assert fl.Luck(level=1, tallies={"escape_up": 2}).countdowns(influenced_by=[3]) == {
        "escape_up": 4
    }
    assert fl.Luck(level=15).countdowns() == {"escape_down": 7}


def test_countdowns_follow_the_company_and_the_options():
    triples = {name: nth for name, nth in PATTERN_TALLIES.items() if "triple" in name}
    countdowns = fl.Luck().countdowns(influenced_by=[2, 8, 13], rules=NO_SEQUENCES)
    assert countdowns == triples | {"companion_high_die": 7}


@pytest.mark.parametrize("doubles", [False, True])
def test_a_house_tally_on_a_pair_counts_down_only_for_those_who_play_doubles(doubles):
    house = fl.STANDARD.with_pattern("double:1-low", every="sixes")
    assert ("sixes" in fl.Luck(doubles=doubles).countdowns(rules=house)) is doubles


def test_one_die_makes_no_pattern_to_count_down_to():
    assert fl.Luck(level=7, pool="d10").countdowns() == {"low_die": 6}


def test_a_house_pattern_that_acts_every_time_is_told_without_a_count():
    house = fl.STANDARD.with_pattern("sequence:159", shift=1, then={"at_least": "success"})
    told = str(fl.resolve(fl.Luck(), [1, 5, 9], rules=house))
    assert "With the sequence 159, failure becomes success." in told


@pytest.mark.parametrize("faces", [[1, 3, 9], [6, 7, 10], [2, 6, 7], [7, 8, 9]])
def test_the_same_dice_grade_and_events_are_told_alike_at_every_level(faces):
    told = {}
    for level in range(2, 15):
        result = fl.resolve(fl.Luck(level), faces)
        told.setdefault((result.grade, result.events), set()).add(fl.explain(result, secret=True))
    assert len(told) < 13 and {len(texts) for texts in told.values()} == {1}
