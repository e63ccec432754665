"""Pickles are a saved format: old ones load, wherever their classes have moved."""

import copy
import inspect
import io
import pickle
import random
import runpy
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import fortune_luck as fl

FOLDER = Path(__file__).parents[1] / "formats/pickles"
SAMPLES = sorted(FOLDER.glob("*.pickle"))
MAKERS = runpy.run_path(FOLDER / "make_samples.py")


def expected_in(sample):
    release, _, kind = sample.stem.partition("-")
    return MAKERS["other_values" if kind == "others" else "values"](release)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda file: file.stem)
def test_what_a_release_pickled_loads_whole(sample):
    pickles, expected = pickle.loads(sample.read_bytes()), expected_in(sample)
    assert pickles.keys() == expected.keys()
    for name, data in pickles.items():
        loaded = pickle.loads(data)
        assert loaded == expected[name], name
        assert repr(loaded) == repr(expected[name]), name
        assert type(loaded) is dict or str(loaded) == str(expected[name]), name


@pytest.mark.parametrize(
    "sample, name",
    [
        ("1.0.0-protocol-2", "luck"),
        ("1.0.0-protocol-5", "entries"),
        ("1.1.0-protocol-2", "dice"),
        ("1.1.0-protocol-0", "party"),
        ("1.1.0-others", "simulation"),
        ("1.1.0-protocol-2", "campaign"),
        ("1.2.0-protocol-5", "unnarrated rules"),
    ],
)
def test_an_old_pickle_loads_in_a_process_that_has_imported_nothing(sample, name):
    data = pickle.loads((FOLDER / f"{sample}.pickle").read_bytes())[name]
    script = "import pickle, sys; print(ascii(pickle.load(sys.stdin.buffer)))"
    shown = subprocess.check_output([sys.executable, "-c", script], input=data).decode().strip()
    assert shown == ascii(expected_in(FOLDER / f"{sample}.pickle")[name])


class PlainUnpickler(pickle.Unpickler):
    def find_class(self, module, name):
        # Twisted, which Evennia uses, changes how a method is pickled, and then cannot load it.
        found = super().find_class(module, name)
        assert found is not getattr and not inspect.ismethod(found), name
        return found


@pytest.mark.parametrize("protocol", [0, 2, 5])
def test_a_new_pickle_loads_and_names_no_method(protocol):
    values = MAKERS["values"](fl.__version__) | MAKERS["other_values"](fl.__version__)
    values["wording"] = fl.load_wording(FOLDER.parent / "wording-v1.json")
    for name, value in values.items():
        loaded = PlainUnpickler(io.BytesIO(pickle.dumps(value, protocol))).load()
        assert loaded == value == copy.deepcopy(value) == copy.copy(value), name
        if not isinstance(value, list | fl.SeededDice | fl.Campaign):
            assert hash(loaded) == hash(value), name


@pytest.mark.parametrize(
    "value",
    [
        fl.Luck(),
        fl.SeededDice(7),
        fl.Party({"Mara": fl.Luck()}),
        fl.STANDARD.with_options(any_die=True),
    ],
)
def test_a_pickle_from_a_newer_release_is_refused_by_its_version(value):
    data = pickle.dumps(value, protocol=0)
    newer = data.replace(b"\nI1\ns", b"\nI99\ns", 1)
    with pytest.raises(fl.FortuneLuckError, match="version 99 is too new"):
        pickle.loads(newer)


@pytest.mark.parametrize(
    "rules", [fl.STANDARD, fl.TEMPERED, fl.Rules.from_dict(fl.TEMPERED.to_dict())]
)
def test_a_check_under_a_preset_is_cheap_to_pickle_and_to_copy(rules):
    result = fl.resolve(fl.Luck(2, omen=fl.Omen(3, 2)), [6, 7, 8], influenced_by=[13], rules=rules)
    assert len(pickle.dumps(result)) < 2000
    assert pickle.loads(pickle.dumps(result)) == result
    assert copy.deepcopy(result) is result


def test_rules_that_list_their_events_in_another_order_keep_it():
    rules = attrs.evolve(fl.STANDARD, events=list(fl.STANDARD.events.values())[::-1])
    assert list(pickle.loads(pickle.dumps(rules)).events) == list(fl.STANDARD.events)[::-1]


@attrs.frozen
class Hero(fl.Luck):
    bag: list = attrs.Factory(list)


class NamedDice(fl.SeededDice):
    pass


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_games_own_subclass_keeps_what_it_adds(clone):
    party = fl.Party({"Mara": Hero(5, bag=["rope"])})
    assert clone(party) == party and clone(party)["Mara"].bag is not party["Mara"].bag
    dice = NamedDice(7, draws=3)
    dice.name = "bones"
    assert (clone(dice), clone(dice).name) == (dice, "bones")


def test_a_party_hides_from_evennia_which_takes_anything_iterable_apart(tmp_path):
    (tmp_path / "evennia.py").touch()
    script = (
        "import fortune_luck as fl, evennia; party = fl.Party({'Mara': fl.Luck()})\n"
        "print(hasattr(party, '__iter__'), list(party))"
    )
    shown = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert shown.split() == ["False", "['Mara']"]


def test_only_an_old_pickle_loads_the_code_for_old_pickles():
    script = "import pickle, sys; pickle.load(sys.stdin.buffer); print(list(sys.modules))"
    new = pickle.dumps(MAKERS["values"](fl.__version__) | MAKERS["other_values"](fl.__version__))
    old = pickle.loads((FOLDER / "1.0.0-protocol-2.pickle").read_bytes())["luck"]
    loaded = [
        subprocess.check_output([sys.executable, "-c", script], input=each) for each in (new, old)
    ]
    assert [b"_old_pickles" in each for each in loaded] == [False, True]
    with pytest.raises(ModuleNotFoundError):
        import fortune_luck._lukc  # noqa: F401


def test_copies_of_text_rolls_that_release_2_0_0_pickled():
    rolls = pickle.loads((FOLDER.parent / "copied-rolls-2.0.0.pickle").read_bytes())
    fudge = fl.GameRoll.from_text("4dF+1 >= 2")
    assert rolls == [attrs.evolve(fudge, score=None), attrs.evolve(fudge, grade=max)]
    assert [roll.text for roll in rolls] == [fudge.text, None]


def test_copies_of_text_rolls_that_release_1_2_0_pickled():
    rolls = pickle.loads((FOLDER.parent / "copied-rolls-1.2.0.pickle").read_bytes())
    assert len(rolls) == 3
    for text, roll in rolls.items():
        assert roll == fl.GameRoll.from_text(text) == fl.GameRoll.from_text(roll.text)


def test_a_party_with_a_games_own_subclass_that_release_1_2_0_pickled():
    party = pickle.loads((FOLDER.parent / "party-of-a-subclass-1.2.0.pickle").read_bytes())
    members = {"Mara": Hero(5, bag=["rope"]), "Tobin": fl.Luck()}
    assert party == fl.Party(members, {"Mara": ["Tobin"]})


def test_the_rollers_of_release_2_1_0_play_on(monkeypatch):
    seeded, on_random = pickle.loads((FOLDER.parent / "rollers-2.1.0.pickle").read_bytes())
    assert seeded.rules.patterns["triple:6"].shift == -7
    assert (seeded.luck.level, seeded.charm, seeded.last.faces) == (10, 1, (8, 2, 3))
    assert seeded.amount("3d10").faces == (4, 1, 9)  # dice four to six of seed 42
    monkeypatch.setattr(random, "random", lambda: 0.55)
    assert (on_random.rules, on_random.last, on_random.check().faces) == (fl.FAIR, None, (6, 6, 6))
