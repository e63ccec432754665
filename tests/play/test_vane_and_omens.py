"""Reading the vane, and what becomes of its omen."""

import pytest
from playing import NO_SEQUENCES, PLAIN, REVERSE, LoadedDice, adventure, escape, play

import fortune_luck as fl


def test_the_first_pattern_foretells_its_shift_in_as_many_checks_as_it_took_throws():
    reading = fl.resolve_vane(fl.Luck(), [PLAIN, PLAIN, (5, 3, 2), (7, 7, 7)])
    assert (reading.pool, reading.throws) == ((10, 10, 10), (PLAIN, PLAIN, (5, 3, 2)))
    assert (reading.pattern, reading.luck) == ("sequence:235", fl.Luck(omen=fl.Omen(-4, due=3)))


def test_after_twenty_throws_without_a_pattern_the_winds_are_calm():
    reading = fl.resolve_vane(fl.Luck(), [PLAIN] * 20 + [(7, 7, 7)])
    assert (reading.pool, reading.throws) == ((10, 10, 10), (PLAIN,) * 20)
    assert (reading.pattern, reading.luck) == (None, fl.Luck())


def test_the_twentieth_throw_can_still_be_an_omen():
    assert fl.resolve_vane(fl.Luck(), [PLAIN] * 19 + [(0, 0, 0)]).luck.omen == fl.Omen(10, 20)


@pytest.mark.parametrize("thrown", [0, 19])
def test_a_reading_that_stops_too_soon_asks_for_more(thrown):
    with pytest.raises(fl.MoreThrowsNeededError, match=f"{thrown} of 20"):
        fl.resolve_vane(fl.Luck(), [PLAIN] * thrown)


@pytest.mark.parametrize(
    "luck, rules, faces, pattern",
    [
        (fl.Luck(), NO_SEQUENCES, (7, 8, 9), "triple:4"),
        (fl.Luck(), fl.STANDARD, (3, 3, 9), "triple:4"),
        (fl.Luck(doubles=True), fl.STANDARD, (3, 3, 9), "double:3-low"),
        (fl.Luck(level=1, doubles=True), fl.STANDARD, (1, 1, 9), "double:1-low"),
        (fl.Luck(level=15), fl.STANDARD, (7, 8, 9), "sequence:789"),
        (fl.Luck(level=5), fl.STANDARD, (1, 2, 10), "sequence:012"),
        (fl.Luck(level=6), fl.STANDARD, (1, 2, 10), "triple:4"),
    ],
)
def test_the_vane_heeds_the_patterns_that_the_table_plays_with(luck, rules, faces, pattern):
    assert fl.resolve_vane(luck, [faces, (4, 4, 4)], rules=rules).pattern == pattern
    drawn = fl.vane(luck, rng=LoadedDice(*faces, 4, 4, 4), pool="3d10", rules=rules)
    assert drawn.pattern == pattern


def test_a_reading_takes_the_printed_shift_and_touches_nothing_else():
    luck = fl.Luck(level=3, pool="5d4", tallies={"sequence:234": 6})
    reading = fl.resolve_vane(luck, [(2, 3, 4)], pool="3d8", rules=REVERSE)
    assert reading.luck == luck.with_changes(omen=fl.Omen(2, 1))


@pytest.mark.parametrize("face, sides", list(enumerate([2, 4, 6, 8, 10, 12, 20, 30, 100], 1)))
def test_a_nine_sided_die_picks_the_vanes_dice(face, sides):
    dice = LoadedDice(face, 2, 2, 2)
    assert fl.vane(fl.Luck(), rng=dice).pool == (sides,) * 3
    assert dice.asked == [9, sides, sides, sides]


@pytest.mark.parametrize("pool, count", [("d10", 3), ("3d10", 3), ("5d4", 5), ("d20+6d8", 7)])
def test_the_vane_throws_as_many_dice_as_the_character_but_at_least_three(pool, count):
    assert fl.vane_dice_needed(fl.Luck(pool=pool), 3) == (6,) * count


def test_a_pool_that_the_gm_names_needs_no_nine_sided_die():
    dice = LoadedDice(1, 5, 8, 7, 7, 7)
    assert fl.vane(fl.Luck(), rng=dice, pool="d20+2d8").luck.omen == fl.Omen(14, 2)
    assert dice.asked == [20, 8, 8] * 2


def test_a_house_rule_can_change_the_vanes_dice_and_its_patience():
    rules = fl.STANDARD.with_changes(
        {"vane": {"throws": 2, "fewest_dice": 1}, "die_types": {"3": {"tendency": "bad"}}}
    )
    dice = LoadedDice(2, 1, 3)
    assert fl.vane(fl.Luck(pool="d10"), rng=dice, rules=rules).throws == ((1,), (3,))
    assert dice.asked == [10, 3, 3]


def test_while_an_omen_is_pending_the_vane_throws_nothing():
    luck, dice = fl.Luck(omen=fl.Omen(-4, 3)), LoadedDice()
    for reading in fl.vane(luck, rng=dice), fl.resolve_vane(luck, [(7, 7, 7)]):
        assert (reading.pool, reading.throws, reading.pattern, reading.luck) == ((), (), None, luck)
    assert dice.asked == []


def test_an_omen_draws_nearer_with_each_check_and_then_comes_true():
    results = adventure(fl.Luck(omen=fl.Omen(4, 3)), LoadedDice(*PLAIN * 4), 4)
    assert [(r.luck.level, r.luck.omen, r.omen_shift, r.shift) for r in results] == [
        (8, fl.Omen(4, 2), None, 0),
        (8, fl.Omen(4, 1), None, 0),
        (12, None, 4, 0),
        (12, None, None, 0),
    ]


@pytest.mark.parametrize(
    "faces, shift, reached",
    [((7, 8, 9), -4, 11), ((6, 6, 6), 2, 3), ((2, 4, 6), 9, 15), (PLAIN, -14, 1)],
)
def test_an_omen_moves_luck_on_from_where_the_dice_left_it(faces, shift, reached):
    assert play(8, faces, omen=fl.Omen(shift, 1)).luck == fl.Luck(level=reached)


def test_an_omen_comes_true_on_a_told_check_too():
    assert play(2, (), {"narrated_failure": 5}, omen=fl.Omen(5, 1)).luck == fl.Luck(level=7)


@pytest.mark.parametrize("level, escape_pattern, reached", [(1, (4, 4, 4), 2), (15, (2, 2, 2), 14)])
def test_at_the_ends_an_omen_waits_even_on_the_check_that_escapes(level, escape_pattern, reached):
    omen = fl.Omen(-4, 1)
    assert play(level, (), omen=omen).luck.omen == omen
    assert escape(level, escape_pattern, omen=omen).luck == fl.Luck(level=reached, omen=omen)


def test_the_pool_that_the_vane_picks_is_always_one_that_it_can_read(run, tmp_path):
    rules = fl.STANDARD.with_changes({"vane": {"fewest_dice": 9}})
    pool = fl.vane_dice_needed(fl.Luck(), 3, rules=rules)
    assert fl.resolve_vane(fl.Luck(), [[4] * 9], pool=pool, rules=rules).pattern == "triple:4"
    with pytest.raises(fl.InvalidRequestError, match="11d6 has 11"):
        fl.vane(fl.Luck(), pool="11d6", rules=rules)
    (tmp_path / "house.toml").write_text("vane.fewest_dice = 9")
    assert "triple 4s" in run("vane --pool 9d6 --dice 444444444 --rules house.toml").out
