"""A party with its own rules and dice is the whole state of a game."""

import copy
import json
import pickle

import attrs
import pytest
from playing import PLAIN

import fortune_luck as fl
from fortune_luck import analysis

PAIR = {"Mara": fl.Luck(), "Tobin": fl.Luck(12)}
HOUSE = fl.TEMPERED.with_changes({"events": {"miracle": {"data": {"heal": 10}}}})
ATTACK = fl.GameRoll.from_text("d20+5 >= 17 crit 20 fumble 1")


def game(rules=fl.UNNARRATED, seed=42):
    return fl.Party(PAIR, rules=rules, seed=seed).with_member("Orc", fl.Luck(2), alone=True)


def one_of_everything(party):
    hit, party = party.check("Tobin", game_roll=ATTACK, charm=+1)
    damage, party = party.amount("2d6+3", after=hit)
    reading, party = party.vane("Mara")
    roll, party = party.fortune_roll(2)
    return (hit, damage, reading, roll), party


@pytest.mark.parametrize("seed", [42, "goblins"])
def test_its_dice_fall_as_seeded_dice_do(seed):
    dice = fl.SeededDice.from_text(seed) if seed == "goblins" else fl.SeededDice(seed)
    terms = {"rng": dice, "rules": fl.UNNARRATED}
    hit = fl.check(PAIR["Tobin"], game_roll=ATTACK, charm=+1, **terms)
    damage = fl.amount("2d6+3", after=hit, rng=dice)
    reading, roll = fl.vane(PAIR["Mara"], **terms), fl.fortune_roll(2, **terms)
    results, party = one_of_everything(game(seed=seed))
    assert results == (hit, damage, reading, roll)
    assert (party["Mara"], party["Tobin"]) == (reading.luck, hit.luck)
    assert (party.seed, party.draws, party.rules) == (dice.seed, dice.draws, fl.UNNARRATED)


def test_going_back_to_an_older_party_throws_the_same_dice():
    before = game()
    first, after = before.check("Mara")
    assert first.faces == (8, 2, 3)
    assert before.check("Mara") == (first, after)
    assert after.check("Mara")[0].faces == (4, 1, 9)
    assert before != after and before.resolve("Mara", PLAIN)[1].draws == 0


@pytest.mark.parametrize("rules", [fl.STANDARD, fl.NO_LUCK, HOUSE])
@pytest.mark.parametrize(
    "store",
    [
        copy.deepcopy,
        fl.Party,
        lambda party: pickle.loads(pickle.dumps(party)),
        lambda party: fl.Party.from_dict(json.loads(json.dumps(party.to_dict()))),
    ],
)
def test_it_is_stored_whole(rules, store):
    _, party = one_of_everything(game(rules, seed=2**64 - 1))
    assert (store(party), hash(store(party))) == (party, hash(party))
    assert one_of_everything(store(party)) == one_of_everything(party)
    assert store(party).with_member("Ash", fl.Luck()).companions("Orc") == ()


@attrs.frozen
class Hero(fl.Luck):
    title: str = ""


def test_a_pickle_keeps_a_games_own_subclass_beside_the_rules_and_dice():
    party = game().with_luck("Mara", Hero(5, title="the Bold")).check("Tobin")[1]
    loaded = pickle.loads(pickle.dumps(party))
    assert (loaded, loaded["Mara"].title, loaded.draws) == (party, "the Bold", 3)


def test_a_document_refuses_a_subclass_only_if_it_would_lose_something():
    class Plain(fl.Luck):
        pass

    @attrs.frozen
    class Quest(fl.tables.Event):
        reward: int = 0

    assert game().with_luck("Mara", Plain()).to_dict() == game().to_dict()
    with pytest.raises(fl.InvalidLuckError, match="title"):
        game().with_luck("Mara", Hero(title="the Bold")).to_dict()
    quest = Quest(**attrs.asdict(fl.STANDARD.events["miracle"], recurse=False), reward=5)
    party = game(attrs.evolve(fl.STANDARD, events={**fl.STANDARD.events, "miracle": quest}))
    with pytest.raises(fl.InvalidRulesError, match="reward: A save cannot hold"):
        party.to_dict()


def test_a_preset_is_saved_by_its_name():
    saved = game().check("Mara")[1].to_dict()
    assert (saved["rules"], saved["seed"], saved["draws"]) == ("unnarrated", "42", 3)
    assert fl.Party.from_dict(saved).rules is fl.UNNARRATED
    assert fl.Party(PAIR).to_dict().keys().isdisjoint({"rules", "seed", "draws"})


def test_it_says_what_it_holds():
    party = fl.Party({"Mara": fl.Luck()}, rules=fl.NO_LUCK, seed=7).check("Mara")[1]
    assert repr(party).endswith("rules=<Rules: no_luck>, seed=7) after 3 draws>")


def test_every_method_uses_its_rules():
    party = fl.Party({"Mara": fl.Luck(14), "Tobin": fl.Luck(1)}, rules=fl.NO_LUCK)
    assert (party.influences("Tobin"), party.dice_needed("Tobin")) == ({}, (10, 10, 10))
    assert (party.game_throws_needed("Mara"), party.preview("Mara").kept) == (1, "middle")
    assert party.resolve("Mara", [6, 6, 6], rules=fl.NO_LUCK)[1] == party
    assert party.check("Mara", rng=fl.ScriptedDice([6, 6, 6]))[1] == party
    assert party.vane("Mara", rng=fl.SeededDice(1))[1] == party
    run = analysis.simulate_party(party, runs=20, rounds=20, seed=1)
    assert [result.before.level for _, result in run.replay(3)] == [14, 1] * 20


def test_a_fortune_roll_uses_them_too():
    rules = fl.STANDARD.with_changes({"fortune": {"no_stat_dice": 3}})
    assert len(game(rules).fortune_roll()[0].faces) == 3


def test_a_copy_can_be_given_other_rules_or_new_dice():
    party = game().check("Mara")[1]
    assert (fl.Party(party, rules=HOUSE).rules, fl.Party(party, rules=HOUSE).draws) == (HOUSE, 3)
    assert (fl.Party(party, seed=7).rules, fl.Party(party, seed=7).draws) == (fl.UNNARRATED, 0)


def test_one_who_is_alone_has_no_companions_and_is_nobodys():
    party = game().with_member("Ash", fl.Luck())
    assert (party.companions("Orc"), party.companions("Ash")) == ((), ("Mara", "Tobin"))
    assert party.influences("Mara") == {}
    assert party.without("Orc").with_member("Orc", fl.Luck(2)).influences("Mara") == {"Orc": 2}


@pytest.mark.parametrize(
    "call, named",
    [
        (lambda: game().check("Mara", rng=fl.SeededDice(1)), "leave rng= out"),
        (lambda: game().amount("d6", rng=fl.SeededDice(1)), "leave rng= out"),
        (lambda: game().vane("Mara", rng=fl.SeededDice(1)), "leave rng= out"),
        (lambda: game().fortune_roll(1, rng=fl.SeededDice(1)), "leave rng= out"),
        (lambda: game().check("Mara", rules=fl.STANDARD), "leave rules= out"),
        (lambda: game().preview("Mara", rules=fl.STANDARD), "leave rules= out"),
        (lambda: analysis.simulate_party(game(), runs=1, rounds=1, rules=fl.STANDARD), "leave rules= out"),
        (lambda: game(rules="tempered"), "Rules"),
        (lambda: game(seed=1.5), "seed"),
        (lambda: game().with_member("Ash", fl.Luck(), alone="yes"), "alone"),
        (lambda: game().with_luck("Mara", fl.Luck(pool="3d7")), "Mara.*7"),
        (lambda: fl.Party.from_dict(game().to_dict() | {"rules": "temperd"}), "tempered"),
        (lambda: fl.Party.from_dict(game().to_dict() | {"seed": "many"}), "seed"),
        (lambda: fl.Party.from_dict(fl.Party(PAIR).to_dict() | {"draws": 3}), "seed is missing"),
    ],
)  # fmt: skip
def test_slips(call, named):
    with pytest.raises(fl.FortuneLuckError, match=named):
        call()


@pytest.mark.parametrize(
    "call, advice",
    [
        (lambda party: party.check("Mara"), "succeeded"),
        (lambda party: party.resolve("Mara", PLAIN), "succeeded"),
        (lambda party: party.amount("d6"), "total"),
        (lambda party: party.vane("Mara"), "pattern"),
        (lambda party: party.fortune_roll(), "succeeded"),
    ],
)
def test_what_a_call_returns_is_a_pair_without_a_truth_value(call, advice):
    pair = call(game())
    result, party = pair
    assert pair == (result, party) == pickle.loads(pickle.dumps(pair))
    with pytest.raises(TypeError, match=f"result.{advice}"):
        bool(pair)
