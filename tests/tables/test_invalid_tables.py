"""Tables are whole, and refuse to be built otherwise."""

import attrs
import pytest

import fortune_luck as fl

RULES = fl.STANDARD


def test_the_six_tables_have_all_their_rows():
    tables = "levels triples sequences doubles die_types die_counts".split()
    assert [len(getattr(RULES, name)) for name in tables] == [15, 10, 18, 18, 9, 4]


@pytest.mark.parametrize(
    "narrator, touches, good, events",
    [
        ("gm", "roller", False, "narrated_failure bonus_failure extra_negative long_term_penalty"),
        ("gm", "roller", False, "permanent_harm major_loss bad_life_change"),
        ("gm", "roller", True, "extra_positive long_term_bonus permanent_boon major_gain"),
        ("gm", "roller", True, "good_life_change"),
        ("gm", "party", False, "party_extra_negative"),
        ("gm", "roller_and_close", False, "shared_major_loss"),
        ("gm", "roller_and_close", True, "shared_major_gain"),
        ("gm", "roller_or_close", False, "death_or_loss"),
        ("gm", "roller_or_close", True, "rescue_or_windfall"),
        ("gm", "world", False, "natural_disaster"),
        ("gm", "world", True, "miracle"),
        ("player", "roller", True, "bonus_success player_extra_positive doubles_choice"),
        ("player_and_gm", "roller", True, "narrated_success"),
        ("other_players", "roller", True, "table_bonus"),
        ("table", "roller", False, "table_penalty"),
    ],
)
def test_each_event_says_who_tells_it_and_whom_it_touches(narrator, touches, good, events):
    rows = [RULES.events[name] for name in events.split()]
    assert {(row.narrator, row.touches, row.good) for row in rows} == {(narrator, touches, good)}


@pytest.mark.parametrize(
    "table", ["levels", "patterns", "die_types", "die_counts", "events", "margins", "karma"]
)
def test_a_row_given_twice_is_refused(table):
    rows = list(getattr(RULES, table).values())
    with pytest.raises(fl.InvalidRulesError, match="two rows"):
        attrs.evolve(RULES, **{table: [*rows, rows[0]]})


def outcomes(**bands):
    return {"fortune": {"outcomes": bands}}


@pytest.mark.parametrize(
    "changes, complaint",
    [
        ({"levels": {"8": None}}, r"missing: \[8\]"),
        ({"margins": {"special_failure": None}}, "a gap"),
        ({"margins": {"success": {"high": 3}}}, "an overlap"),
        ({"margins": {"success": {"low": 3}}}, "is empty"),
        ({"margins": {"exceptional_success": {"high": 9}}}, "open at both ends"),
        (outcomes(failure={"high": 2}), "outcomes: There is a gap"),
        (outcomes(failure={"high": 4}), "an overlap"),
        (outcomes(failure={"low": 2}), "from 1 to 6"),
        ({"fortune": {"sides": 8}}, "from 1 to 8"),
        ({"patterns": {"sequence:6-8-10": {"shift": 1}}}, "overlap"),
        ({"patterns": {"sequence:120": {"shift": 1}}}, "overlap"),
        ({"die_counts": dict.fromkeys(["1", "3", "5", "7"])}, "at least one"),
        ({"die_types": dict.fromkeys(map(str, RULES.die_types))}, "at least one"),
        ({"die_counts": {"4": {"stability": "shaky"}}}, "odd"),
        ({"vane": {"fewest_dice": 2}}, "odd"),
        ({"karma": {"normal": {"low": 1}}}, "above"),
        ({"levels": {"8": {"escape": {"direction": "up"}}}}, "needs a narration"),
        ({"levels": {"2": {"escape": {"direction": "up"}}}}, "needs a narration"),
        ({"patterns": {"triple:2": {"then": {"at_least": "success"}}}}, "above"),
    ],
)
def test_gaps_overlaps_and_contradictions_are_refused(changes, complaint):
    with pytest.raises(fl.InvalidRulesError, match=complaint):
        RULES.with_changes(changes)


@pytest.mark.parametrize(
    "changes",
    [
        {"levels": {"8": {"karma": "nonesuch"}}},
        {"levels": {"1": {"escape": {"every": "nonesuch"}}}},
        {"levels": {"1": {"narration": {"event": "nonesuch"}}}},
        {"levels": {"3": {"companions": {"every": "nonesuch"}}}},
        {"levels": {"5": {"keep": {"every": "nonesuch"}}}},
        {"levels": {"5": {"on_face": {"always": {"events": ["nonesuch"]}}}}},
        {"levels": {"5": {"on_face": {"then": {"already": ["nonesuch"]}}}}},
        {"patterns": {"triple:1": {"every": "nonesuch"}}},
        {"patterns": {"triple:1": {"events": ["nonesuch"]}}},
        {"patterns": {"triple:1": {"naturally": {"failure": "nonesuch"}}}},
        {"patterns": {"triple:1": {"then": {"events": ["nonesuch"]}}}},
        {"tallies": {"nonesuch": 3}},
        {"options": {"nonesuch": True}},
    ],
)
def test_a_name_that_leads_nowhere_is_refused(changes):
    with pytest.raises(fl.InvalidRulesError, match="nonesuch"):
        RULES.with_changes(changes)


@pytest.mark.parametrize(
    "pattern",
    [
        "quad:4",
        "triple:0",
        "triple:06",
        "triple:123x",
        "double:2",
        "double:2-middle",
        "sequence:12",
        "sequence:321",
        "sequence:112",
        "sequence:122",
        "sequence:010",
        "sequence:1-2",
        6,
    ],
)
def test_a_pattern_whose_name_spells_no_throw_is_refused(pattern):
    with pytest.raises(fl.InvalidRulesError, match="pattern"):
        RULES.with_pattern(pattern, shift=1)


def test_a_misnamed_pattern_is_shown_how_to_name_one():
    with pytest.raises(fl.InvalidRulesError, match="triple:6.*not 'quad:4'"):
        RULES.with_pattern("quad:4", shift=1)


@pytest.mark.parametrize("level", [0, 16, True])
def test_there_is_no_level_off_the_scale_to_change(level):
    with pytest.raises(fl.InvalidRulesError, match="1 to 15"):
        RULES.with_level(level, reach=1)
