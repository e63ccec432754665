"""Loading what earlier releases pickled. No other module knows their paths or their forms.

When a class that can be pickled moves, add its old path to ``_OLD_PATHS``. When its state changes
by more than a new field with a default, add a case to :func:`upgrade`.
"""

import types
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from typing import Any

import attrs

import fortune_luck as fl
from fortune_luck._support.frozen import FrozenList, FrozenMap
from fortune_luck.dice.notation import Notation, parse_notation
from fortune_luck.dice.terms import FUDGE_FACES
from fortune_luck.play.game_rolls import TextGrade, TextScore
from fortune_luck.play.options import CheckOptions

# Old states


def upgrade(value: object, state: Any) -> Any:
    """Return the state that today's release would pickle for this value."""
    match value:
        case fl.Luck():
            return _luck_before_1_2(state)
        case fl.SeededDice():
            return _dice_before_1_2(state)
        case fl.Party():
            lucks, lists = state  # before 2.0.0
            return fl.Party(lucks, lists).__getstate__()
        case fl.Check() if "_notes" in state:
            state = _check_of_1_0(state)
        case fl.GameRoll():
            state = _roll_before_2_1(state)
        case _ if "spread" in state:  # a Simulation, whose class is slow to import
            state = _simulation_before_1_2(state)
    return {**_defaults_of(type(value)), **state}


def _defaults_of(cls: type) -> dict[str, object]:
    fields = [field for field in attrs.fields(cls) if field.default is not attrs.NOTHING]
    return {field.name: field.default for field in fields}


def _luck_before_1_2(attributes: dict[str, Any]) -> object:
    fields = {
        name: attributes.pop(name) for name in attrs.fields_dict(fl.Luck) if name in attributes
    }
    return fl.Luck(**fields).to_dict(), attributes


def _dice_before_1_2(attributes: dict[str, Any]) -> object:
    dice = fl.SeededDice(attributes.pop("_seed"), draws=attributes.pop("_draws"))
    attributes.pop("_ahead", None)
    return dice.to_dict(), attributes


def _check_of_1_0(state: dict[str, Any]) -> dict[str, Any]:
    steps = [fl.Step(fl.Ruling(ruling), *rest) for ruling, *rest in state.pop("_notes")]
    return {**state, "_steps": tuple(attrs.astuple(step, recurse=False) for step in steps)}


def _roll_before_2_1(state: dict[str, Any]) -> dict[str, Any]:
    state.pop("text", None)  # 1.2.0 stored a None
    if not isinstance(state["grade"], TextGrade):
        return state
    notation = state["grade"].notation
    # A copy that 1.2.0 made had lost its Fudge dice.
    return {**state, "_notation": notation, "_fudge_dice": notation.fudge_dice}


def _simulation_before_1_2(state: dict[str, Any]) -> dict[str, Any]:
    if "_scenario" in state:
        scenario = vars(state["_scenario"])
        return {**state, "_scenario": {**scenario, "terms": _keywords_in(scenario["terms"])}}
    # 1.0.0 counted neither ``ever`` nor the errors, so its run is played again.
    size = {name: state[name] for name in ("characters", "checks", "seed")}
    again = fl.analysis.simulate(state["_luck"], **size, **_keywords_in(state["_terms"]))
    return {**again.__getstate__(), "counts": state["counts"]}


def _keywords_in(terms: object) -> dict[str, Any]:
    names = ["rules", *CheckOptions.__annotations__]
    return {name: value for name, value in vars(terms).items() if name in names}


# Classes that are gone, or that need another state than their successor


class _Attributes:
    """Stands for a class of which only the attributes are wanted."""


class _StepWithTextRuling(fl.Step):
    def __setstate__(self, state: dict[str, Any]) -> None:
        object.__setattr__(self, "__class__", fl.Step)
        self.__setstate__({**state, "ruling": fl.Ruling(state["ruling"])})


class _TextFunctions:
    """Up to 2.0.0, the grade and the score of a roll from text were methods of one object."""

    notation: Notation

    @property
    def grade(self) -> TextGrade:
        return TextGrade(self.notation)

    @property
    def score(self) -> TextScore:
        return TextScore(self.notation)


class _TermOf12:
    """Unpickles as the term's text."""

    def __new__(
        cls, sign: int, dice: int, faces: range, keep: int, lowest: bool, counts_from: int | None
    ) -> Any:
        sides = "F" if faces == FUDGE_FACES else len(faces)
        text = f"{sign * dice:+}d{sides}"
        if counts_from is not None:
            return f"{text}cs>={counts_from}"
        if keep < dice:
            return f"{text}kl{keep}" if lowest else f"{text}kh{keep}"
        return text


class _NotationOf12:
    """Unpickles as the functions of the same roll."""

    def __new__(cls, terms: tuple[str, ...], constant: int, is_under: bool, target: int) -> Any:
        total = "".join(terms).removeprefix("+")
        comparison = "<=" if is_under else ">="
        functions = _TextFunctions()
        functions.notation = parse_notation(f"{total}{constant:+} {comparison} {target}")
        return functions


_STAND_INS = {
    "DiceTerm": _TermOf12,
    "FrozenMap": FrozenMap,
    "_FrozenList": FrozenList,
    "Notation": _NotationOf12,
    "Scenario": _Attributes,
    "Step": _StepWithTextRuling,
    "Terms": _Attributes,
    "TextFunctions": _TextFunctions,
}

# Old paths, under fortune_luck

_OLD_PATHS = """
    _campaign _campaign.campaign _campaign.entries _campaign.host_data _campaign.journal
    _data _errors _frozen _frozen_map _notation _results
    _dice _dice.scripted _dice.seeded
    _fortune _fortune.roll _fortune.tables
    _luck _luck.checks _luck.grading _luck.resolver _luck.results _luck.rules _luck.scale
    _luck.state _luck.steps _luck.tables _luck.terms _luck.vaning
    _party _party.party
    _wording _wording.catalogue
    analysis._results analysis._results.odds analysis._results.simulations analysis._scenario
    play.game_roll
"""


def spec_of_old_path(name: str) -> ModuleSpec | None:
    if name.removeprefix("fortune_luck.") not in _OLD_PATHS.split():
        return None
    return ModuleSpec(name, _OldPathLoader(), is_package=True)


class _OldPathLoader(Loader):
    def exec_module(self, module: types.ModuleType) -> None:
        vars(module)["__getattr__"] = _todays_value_of


def _todays_value_of(name: str) -> object:
    if name in _STAND_INS:
        return _STAND_INS[name]
    if name.startswith("_"):
        raise AttributeError(name)
    for module in fl, fl.tables:
        if name in module.__all__:
            return getattr(module, name)
    return getattr(fl.analysis, name)
