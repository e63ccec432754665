"""Tabletop rules for a 15-level luck scale on 3d10, and for d6 fortune rolls.

>>> import fortune_luck as fl
>>> result = fl.resolve(fl.Luck(), [2, 4, 6])
>>> result.grade, result.pattern, result.luck.level
(Grade.FAILURE, 'sequence:246', <Level.EXCEPTIONAL_FORTUNE: 12>)
"""

import importlib
from typing import TYPE_CHECKING

from fortune_luck._version import __version__ as __version__

if TYPE_CHECKING:
    from fortune_luck import tables as tables
    from fortune_luck._campaign.campaign import Campaign
    from fortune_luck._campaign.entries import Action, CheckRecord, Entry, FortuneRecord, VaneRecord
    from fortune_luck._checks import check, dice_needed, game_throws_needed, resolve
    from fortune_luck._dice import Rng, ScriptedDice, SeededDice
    from fortune_luck._errors import (
        FileAccessError,
        FortuneLuckError,
        FortuneLuckWarning,
        InvalidFacesError,
        InvalidLuckError,
        InvalidRequestError,
        InvalidRulesError,
        InvalidSaveError,
        MissingExtraError,
        MoreThrowsNeededError,
        NoExactAnswerError,
    )
    from fortune_luck._fortune import (
        AnyRules,
        FortuneRoll,
        fortune_dice_needed,
        fortune_roll,
        resolve_fortune,
    )
    from fortune_luck._game_roll import GameRoll, Grader, Reading
    from fortune_luck._house_rules import TEMPERED, load_rules
    from fortune_luck._luck import Luck, LuckChanges, adjust_karma, karma_stance
    from fortune_luck._party import Party
    from fortune_luck._results import Check
    from fortune_luck._rules import STANDARD, Rules
    from fortune_luck._scale import Die, Grade, Level, Omen
    from fortune_luck._steps import Ruling, Step, StepValue
    from fortune_luck._vane import VaneReading, resolve_vane, vane, vane_dice_needed
    from fortune_luck._wording.explain import explain
    from fortune_luck._wording.translations import Wording, load_wording
    from fortune_luck.tables import FortuneRules, Outcome

# A name is loaded when it is first used, so a program pays only for the parts that it needs.
_NAMES_BY_MODULE = {
    "_campaign.campaign": ["Campaign"],
    "_campaign.entries": ["Action", "CheckRecord", "Entry", "FortuneRecord", "VaneRecord"],
    "_dice": ["ScriptedDice", "SeededDice", "Rng"],
    "_errors": [
        "FileAccessError",
        "FortuneLuckError",
        "FortuneLuckWarning",
        "InvalidFacesError",
        "InvalidLuckError",
        "InvalidRequestError",
        "InvalidRulesError",
        "InvalidSaveError",
        "MissingExtraError",
        "MoreThrowsNeededError",
        "NoExactAnswerError",
    ],
    "_fortune": [
        "AnyRules",
        "FortuneRoll",
        "fortune_dice_needed",
        "fortune_roll",
        "resolve_fortune",
    ],
    "tables": ["FortuneRules", "Outcome"],
    "_house_rules": ["load_rules", "TEMPERED"],
    "_checks": ["check", "dice_needed", "game_throws_needed", "resolve"],
    "_game_roll": ["GameRoll", "Grader", "Reading"],
    "_luck": ["adjust_karma", "karma_stance", "LuckChanges", "Luck"],
    "_results": ["Check"],
    "_rules": ["STANDARD", "Rules"],
    "_scale": ["Omen", "Die", "Grade", "Level"],
    "_steps": ["Ruling", "Step", "StepValue"],
    "_vane": ["VaneReading", "resolve_vane", "vane", "vane_dice_needed"],
    "_party": ["Party"],
    "_wording.translations": ["Wording", "load_wording"],
    "_wording.explain": ["explain"],
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "tables":
            return importlib.import_module(f"{__name__}.tables")
        for module_name, names in _NAMES_BY_MODULE.items():
            if name in names:
                module = importlib.import_module(f"{__name__}.{module_name}")
                globals()[name] = getattr(module, name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__, "tables"})


__all__ = [
    "STANDARD",
    "TEMPERED",
    "Action",
    "AnyRules",
    "Campaign",
    "Check",
    "CheckRecord",
    "Die",
    "Entry",
    "FileAccessError",
    "FortuneLuckError",
    "FortuneLuckWarning",
    "FortuneRecord",
    "FortuneRoll",
    "FortuneRules",
    "GameRoll",
    "Grade",
    "Grader",
    "InvalidFacesError",
    "InvalidLuckError",
    "InvalidRequestError",
    "InvalidRulesError",
    "InvalidSaveError",
    "Level",
    "Luck",
    "LuckChanges",
    "MissingExtraError",
    "MoreThrowsNeededError",
    "NoExactAnswerError",
    "Omen",
    "Outcome",
    "Party",
    "Reading",
    "Rng",
    "Rules",
    "Ruling",
    "ScriptedDice",
    "SeededDice",
    "Step",
    "StepValue",
    "VaneReading",
    "VaneRecord",
    "Wording",
    "adjust_karma",
    "check",
    "dice_needed",
    "explain",
    "fortune_dice_needed",
    "fortune_roll",
    "game_throws_needed",
    "karma_stance",
    "load_rules",
    "load_wording",
    "resolve",
    "resolve_fortune",
    "resolve_vane",
    "vane",
    "vane_dice_needed",
]
