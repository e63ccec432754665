"""What luck lets the GM do to the host game's karma."""

import pytest

import fortune_luck as fl

# Each stance: its levels, and which of the adjustments tried below it allows.
STANCES = {
    "penalty": ([1, 2, 3, 4], [-50, -1]),
    "optional_penalty": ([5], [-50, -1, 0]),
    "normal": ([6, 7, 8, 9, 10], [0]),
    "optional_bonus": ([11], [0, 1, 50]),
    "bonus": ([12, 13, 14, 15], [1, 50]),
}


@pytest.mark.parametrize("stance", STANCES)
def test_each_level_has_a_stance(stance):
    levels = [n for n in range(1, 16) if fl.karma_stance(fl.Luck(level=n)) == stance]
    assert levels == STANCES[stance][0]


@pytest.mark.parametrize("adjustment", [-50, -1, 0, 1, 50])
@pytest.mark.parametrize("stance", STANCES)
def test_the_gm_adjusts_karma_only_as_the_stance_allows(stance, adjustment):
    levels, allowed = STANCES[stance]
    luck = fl.Luck(level=levels[0])
    if adjustment in allowed:
        assert fl.adjust_karma(luck, 10, adjustment) == 10 + adjustment
    else:
        with pytest.raises(fl.InvalidRequestError, match=f"karma adjustment .*not {adjustment}"):
            fl.adjust_karma(luck, 10, adjustment)


def test_average_luck_leaves_karma_as_it_is():
    assert fl.adjust_karma(fl.Luck(), 10) == 10


def test_a_house_rule_can_change_a_levels_stance():
    generous = fl.STANDARD.with_level(8, karma="bonus")
    assert fl.karma_stance(fl.Luck(), rules=generous) == "bonus"
    assert fl.adjust_karma(fl.Luck(), 10, 2, rules=generous) == 12
