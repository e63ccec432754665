"""Every option of a check reaches the resolver, through every function that takes it."""

import inspect

import attrs
import pytest
from playing import PLAIN

import fortune_luck as fl
from fortune_luck import analysis
from fortune_luck.play.options import CheckOptions, Conditions, PreviewOptions, validate_options
from fortune_luck.play.resolver import Resolution

# A value for each option that is not its default, as the resolver is to be given it.
SAMPLES = {
    "difficulty": 9,
    "modifier": -2,
    "influenced_by": (3,),
    "charm": 2,
    "grader": lambda reading: fl.Grade.SUCCESS,
    "game_roll": fl.GameRoll.from_text("d20 >= 11"),
}
MARA = fl.Luck()
PULLING_LEVEL = 14


def campaign_of(party):
    game = fl.Campaign()
    for name, luck in party.items():
        game.add(name, luck)
    game.set_party(list(party))
    return game


def throws_for(options):
    return {"game_throws": [[12]] * 3} if "game_roll" in options else {}


def calls_of_holder(holder):
    return {
        "check": lambda **options: holder.check("Mara", **options),
        "resolve": lambda **options: holder.resolve(
            "Mara", PLAIN, **options, **throws_for(options)
        ),
        "preview": lambda **options: holder.preview("Mara", **options),
        "dice_needed": lambda **options: holder.dice_needed("Mara", **options),
        "game_throws_needed": lambda **options: holder.game_throws_needed("Mara", **options),
    }


def calls_of(party):
    calls = {f"Party.{name}": call for name, call in calls_of_holder(party).items()}
    calls |= {
        f"Campaign.{name}": call for name, call in calls_of_holder(campaign_of(party)).items()
    }
    calls["simulate_party"] = lambda **options: analysis.simulate_party(
        party, runs=1, rounds=1, **options
    )
    return calls


ALONE = {
    "check": lambda **options: fl.check(MARA, **options),
    "resolve": lambda **options: fl.resolve(MARA, PLAIN, **options, **throws_for(options)),
    "preview": lambda **options: fl.preview(MARA, **options),
    "dice_needed": lambda **options: fl.dice_needed(MARA, **options),
    "game_throws_needed": lambda **options: fl.game_throws_needed(MARA, **options),
    "countdowns": MARA.countdowns,
    "next_check": lambda **options: analysis.next_check(MARA, **options),
    "long_run": lambda **options: analysis.long_run(MARA, **options),
    "after": lambda **options: analysis.after(MARA, 1, **options),
    "over_time": lambda **options: analysis.over_time(MARA, 1, **options),
    "checks_until": lambda **options: analysis.checks_until(MARA, [1], **options),
    "success_by_level": lambda **options: analysis.success_by_level(MARA, **options),
    "simulate": lambda **options: analysis.simulate(MARA, characters=1, checks=1, **options),
    "Roller.check": fl.Roller(fl.STANDARD).check,
    "Roller.preview": fl.Roller(fl.STANDARD).preview,
    **calls_of(fl.Party({"Mara": MARA})),
}
AMONG_COMPANIONS = calls_of(fl.Party({"Mara": MARA, "Tobin": fl.Luck(PULLING_LEVEL)}))
LOOKING_AHEAD = ("preview", "dice_needed", "game_throws_needed", "countdowns")
NEEDING_NUMPY = ("after", "over_time", "checks_until")


class ReachedError(Exception):
    pass


def conditions_in(call, options, monkeypatch):
    """Return the conditions under which the resolver first chooses a die."""

    def choose_die(resolution):
        raise ReachedError(resolution.conditions)

    monkeypatch.setattr(Resolution, "choose_die", choose_die)
    with pytest.raises(ReachedError) as reached:
        call(**options)
    return reached.value.args[0]


def cases(calls):
    for name in calls:
        kind = PreviewOptions if name.endswith(LOOKING_AHEAD) else CheckOptions
        yield from ((name, option) for option in kind.__annotations__)


def test_the_options_are_the_same_wherever_they_are_listed():
    options = CheckOptions.__annotations__.keys()
    assert SAMPLES.keys() == options
    assert attrs.fields_dict(Conditions).keys() == {*options, "rules"}
    assert inspect.signature(fl.check).parameters.keys() == {*options, "luck", "rng", "rules"}
    assert inspect.signature(validate_options).parameters.keys() == {*options, "rules", "unknown"}
    others = {"luck", "faces", "game_throws", "rules"}
    assert inspect.signature(fl.resolve).parameters.keys() == options | others


@pytest.mark.parametrize("name, option", list(cases(ALONE)))
def test_an_option_reaches_the_resolver(name, option, monkeypatch):
    if name in NEEDING_NUMPY:
        pytest.importorskip("numpy")
    found = getattr(conditions_in(ALONE[name], {option: SAMPLES[option]}, monkeypatch), option)
    if option == "grader":  # the analysis wraps it, to ask it only once
        assert found(fl.Reading(fl.Die.LOW, 1, 1, 6)) is fl.Grade.SUCCESS
    elif (name, option) == ("success_by_level", "difficulty"):  # its table starts four below
        assert found == SAMPLES[option] - 4
    else:
        assert found == SAMPLES[option]


@pytest.mark.parametrize("name, option", list(cases(AMONG_COMPANIONS)))
def test_an_option_reaches_the_resolver_among_companions(name, option, monkeypatch):
    found = conditions_in(AMONG_COMPANIONS[name], {option: SAMPLES[option]}, monkeypatch)
    expected = Conditions(fl.STANDARD, **{option: SAMPLES[option]})
    expected.influenced_by += (PULLING_LEVEL,)
    assert found == expected


@pytest.mark.parametrize("name", ALONE)
def test_a_misspelt_keyword_is_refused_by_name(name):
    with pytest.raises(TypeError, match="'chram'"):
        ALONE[name](chram=1)


def test_a_result_is_given_every_field():
    assert vars(fl.check(MARA)).keys() == attrs.fields_dict(fl.Check).keys()
