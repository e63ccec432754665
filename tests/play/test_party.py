"""A party: whom luck reaches, as a value."""

import copy
import enum
import json
import pickle
import random

import pytest
from playing import PLAIN, SUCCESS

import fortune_luck as fl

CROWD = ["Hal", "Bo", "Cy", "Di", "Eve", "Fay", "Gil", "Ash"]
AVERAGE = fl.Luck()


def crowd(**levels):
    return fl.Party({name: fl.Luck(levels.get(name, 8)) for name in CROWD})


@pytest.mark.parametrize("level, die, reached", [(2, "low", 5), (14, "high", 6), (4, "", 0)])
def test_luck_reaches_the_first_five_or_six_of_the_others(level, die, reached):
    party = crowd(Hal=level)
    kept = [party.resolve(name, PLAIN)[0].kept for name in CROWD[1:]]
    assert kept == [die] * reached + ["middle"] * (7 - reached)
    assert party.influences("Bo") == ({"Hal": level} if reached else {})


def test_companions_can_run_one_way():
    party = fl.Party({"Mara": fl.Luck(2), "Tobin": fl.Luck(14)}, companions={"Mara": ["Tobin"]})
    assert (party.influences("Mara"), party.influences("Tobin")) == ({}, {"Mara": 2})
    assert (party.companions("Mara"), party.companions("Tobin")) == (("Tobin",), ())
    assert fl.Party(party) == party
    assert [party.game_throws_needed(name) for name in party] == [3, 1]
    assert party.game_throws_needed("Mara", influenced_by=[14]) == 1


def test_reach_follows_the_rules_in_use_and_outsiders_join_in():
    party, house = crowd(Hal=2), fl.STANDARD.with_level(2, reach=7)
    assert party.resolve("Ash", PLAIN, rules=house)[0].kept == "low"
    assert party.resolve("Bo", PLAIN, influenced_by=[14])[0].kept == "middle"


def test_a_check_gives_a_new_party_and_leaves_the_old_one():
    before = crowd()
    result, after = before.check("Cy", rng=fl.ScriptedDice([7, 8, 9]))
    assert (before, after) == (crowd(), crowd(Cy=15))
    assert (after["Cy"], list(after), after.dice_needed("Cy")) == (result.luck, CROWD, ())
    assert after.with_luck("Cy", AVERAGE) == before


def test_an_event_touches_five_companions_or_none():
    party = crowd()
    assert party.touched("Cy", party.resolve("Cy", [5, 5, 5], difficulty=10)[0]) == (
        "Hal",
        "Bo",
        "Di",
        "Eve",
        "Fay",
    )
    for faces in (4, 6, 8), (5, 7, 9), (6, 8, 10), (8, 9, 10):
        assert party.touched("Cy", party.resolve("Cy", faces)[0]) == ()


def test_a_party_plays_as_a_campaign_does():
    attack = fl.GameRoll("2d6", lambda faces: SUCCESS if sum(faces) > 7 else fl.Grade.FAILURE)
    party, game, dice = crowd(Hal=2, Di=13, Ash=3), fl.Campaign(seed=5), fl.SeededDice(5)
    for name, luck in party.items():
        game.add(name, luck)
    game.set_party(CROWD)
    for name in CROWD * 20:
        result, party = party.check(name, rng=dice, game_roll=attack)
        assert game.check(name, game_roll=attack) == result
    assert game.party == fl.Party(party, rules=fl.STANDARD)


def test_it_is_a_value_in_which_order_and_companions_count():
    pair = {"Mara": AVERAGE, "Tobin": AVERAGE}
    party = fl.Party(pair)
    same = [
        party,
        copy.deepcopy(party),
        pickle.loads(pickle.dumps(party)),
        eval(repr(party), {"Party": fl.Party, "Luck": fl.Luck}),
    ]
    assert len(set(same)) == 1
    assert len({party, fl.Party(dict(reversed(pair.items()))), fl.Party(pair, {})}) == 3
    assert "companions={'Mara': [], 'Tobin': []}" in repr(fl.Party(pair, {}))
    pair["Ash"] = AVERAGE
    assert (len(party), "Ash" in party, party != pair) == (2, False, True)
    with pytest.raises(TypeError):
        party["Mara"] = AVERAGE


def test_a_save_keeps_its_order_through_a_store_that_sorts_keys():
    party = fl.Party(crowd(Bo=3), {"Gil": ["Bo", "Ash"]})
    back = fl.Party.from_dict(json.loads(json.dumps(party.to_dict(), sort_keys=True)))
    assert (back, list(back), back.companions("Gil")) == (party, CROWD, ("Bo", "Ash"))


def test_a_name_from_an_enum_is_its_text():
    name = enum.Enum("Name", {"MARA": "Mara"}, type=str).MARA
    party = fl.Party({name: AVERAGE})
    assert [type(each) for each in party] == [str]
    assert next(iter(party.resolve(name, [7, 8, 9])[1].to_dict()["members"][0].values())) == "Mara"


@pytest.mark.parametrize(
    "call, named",
    [
        (lambda: fl.Party(["Mara"]), "map each name"),
        (lambda: fl.Party({"Mara": 8}), "'Mara' must be a Luck"),
        (lambda: fl.Party({" ": AVERAGE}), "1 to 200"),
        (lambda: fl.Party({"\ud83d\ude00": AVERAGE, "\U0001f600": AVERAGE}), "twice"),
        (lambda: fl.Party({str(n): AVERAGE for n in range(1001)}), "1000"),
        (lambda: fl.Party(crowd(), ["Bo"]), "map each name"),
        (lambda: fl.Party(crowd(), {"Bo": ["Bo"]}), "twice"),
        (lambda: fl.Party(crowd(), {"Bo": "Cy"}), "list"),
        (lambda: fl.Party(crowd(), {"Bo": ["Gill"]}), "mean 'Gil'"),
        (lambda: crowd().check("Gill"), "mean 'Gil'"),
        (lambda: crowd().with_luck("Bo", 8), "Luck"),
        (lambda: crowd().touched("Bo", 8), "Check"),
        (lambda: fl.Party.from_dict(crowd().to_dict() | {"version": 2}), "upgrade"),
        (lambda: fl.Party.from_dict(crowd().to_dict() | {"members": crowd().to_dict()["members"][:2]}), "members: Unknown"),
        (lambda: fl.Party.from_dict(crowd().to_dict() | {"members": crowd().to_dict()["members"] * 2}), "twice"),
    ],
)  # fmt: skip
def test_slips(call, named):
    with pytest.raises(fl.FortuneLuckError, match=named):
        call()


def lists(party):
    return ["".join(party.companions(name)) for name in party]


@pytest.mark.parametrize(
    "companions",
    [
        {},
        {"A": ["B"], "B": ["A"], "C": ["D"], "D": ["C"]},
        {"A": list("BCD"), "B": list("ACD"), "C": list("ABD"), "D": list("AB")},
    ],
)
def test_whom_a_newcomer_joins_is_never_guessed(companions):
    party = fl.Party(dict.fromkeys("ABCD", fl.Luck()), companions)
    with pytest.raises(fl.InvalidRequestError, match="joins='A', or pass alone=True"):
        party.with_member("E", fl.Luck())
    assert lists(party.with_member("E", fl.Luck(), alone=True)) == [*lists(party), ""]


def test_one_who_is_joined_is_no_longer_alone():
    party = fl.Party({"A": fl.Luck()}).with_member("O", fl.Luck(), alone=True)
    assert lists(party.with_member("B", fl.Luck())) == ["B", "", "A"]
    two_teams = party.with_member("G", fl.Luck(), joins="O")
    assert lists(two_teams) == ["", "G", "O"]
    assert lists(two_teams.without("A").with_member("H", fl.Luck())) == ["GH", "OH", "OG"]
    for keywords in {"joins": "Z"}, {"joins": "A", "alone": True}:
        with pytest.raises(fl.InvalidRequestError, match="'Z'|both be alone and join 'A'"):
            party.with_member("B", fl.Luck(), **keywords)


def test_a_member_joins_and_leaves_without_disturbing_the_other_lists():
    party = fl.Party(dict.fromkeys("ABC", fl.Luck()), {"A": ["C", "B"], "B": ["A"]})
    larger = party.with_member("D", fl.Luck(2), joins="A")
    assert lists(larger) == ["CBD", "AD", "D", "ACB"]
    assert lists(party.with_member("D", fl.Luck(), joins="B")) == ["CBD", "AD", "", "BA"]
    assert larger["D"] == fl.Luck(2) and larger.without("D") == party
    assert larger.without("B").companions("A") == ("C", "D")
    with pytest.raises(fl.InvalidRequestError, match="already"):
        party.with_member("A", fl.Luck())
    with pytest.raises(fl.InvalidRequestError, match="Unknown member"):
        party.without("D")


@pytest.mark.parametrize("seed", range(20))
def test_joins_and_leavings_change_the_lists_as_ruled(seed):
    chance = random.Random(seed)
    lists = {name: chance.sample(sorted(set("ABCD") - {name}), 2) for name in "ABCD"}
    party = fl.Party(dict.fromkeys(lists, fl.Luck(2)), lists)
    for turn in range(30):
        member = chance.choice(list(lists))
        if turn % 3 == 2:
            party = party.without(member)
            del lists[member]
            lists = {name: [each for each in old if each != member] for name, old in lists.items()}
        else:
            party = party.with_member(str(turn), fl.Luck(chance.randint(1, 15)), joins=member)
            lists[str(turn)] = [member, *lists[member]]
            for name in lists[str(turn)]:
                lists[name].append(str(turn))
        assert {name: list(party.companions(name)) for name in party} == lists
        reach = {name: fl.STANDARD.levels[luck.level].reach for name, luck in party.items()}
        for name in party:
            reached_by = [other for other in party if name in lists[other][: reach[other]]]
            assert list(party.influences(name)) == reached_by


def test_nobody_may_come_to_have_more_than_a_thousand_companions():
    crowd = fl.Party({str(number): fl.Luck() for number in range(1000)})
    full = crowd.with_member("Mara", fl.Luck())
    assert len(full.companions("0")) == 1000
    with pytest.raises(fl.InvalidRequestError, match="more than 1,000 companions"):
        full.with_member("Tobin", fl.Luck())
