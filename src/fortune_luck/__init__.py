"""Tabletop rules for a 15-level luck scale on 3d10, and for d6 fortune rolls.

>>> import fortune_luck as fl
>>> result = fl.resolve(fl.Luck(), [2, 4, 6])
>>> result.grade, result.pattern, result.luck.level
(Grade.FAILURE, 'sequence:246', <Level.EXCEPTIONAL_FORTUNE: 12>)
"""

import sys
from typing import TYPE_CHECKING

from fortune_luck import tables as tables
from fortune_luck._support import pickle_hooks
from fortune_luck._support.errors import (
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
from fortune_luck.dice.sources import Rng, ScriptedDice, SeededDice
from fortune_luck.play.amounts import Amount, amount
from fortune_luck.play.checks import check, dice_needed, game_throws_needed, resolve
from fortune_luck.play.fortune import (
    AnyRules,
    FortuneRoll,
    fortune_dice_needed,
    fortune_roll,
    resolve_fortune,
)
from fortune_luck.play.game_rolls import GameRoll, Grader, Reading
from fortune_luck.play.luck import Luck, LuckChanges, adjust_karma, karma_stance
from fortune_luck.play.party import Party
from fortune_luck.play.previews import Preview, preview
from fortune_luck.play.results import Check
from fortune_luck.play.roller import Roller
from fortune_luck.play.steps import Ruling, Step, StepValue
from fortune_luck.play.vane import VaneReading, resolve_vane, vane, vane_dice_needed
from fortune_luck.tables.house_rules import load_rules
from fortune_luck.tables.rows import FortuneRules
from fortune_luck.tables.rules import FAIR, NO_LUCK, STANDARD, TEMPERED, UNNARRATED, Rules
from fortune_luck.tables.scale import Die, Grade, Level, Omen, Outcome
from fortune_luck.wording.explain import explain
from fortune_luck.wording.translations import Wording, load_wording

__version__ = "2.1.0"

_CAMPAIGN_NAMES = (
    "Action",
    "Campaign",
    "CheckRecord",
    "Entry",
    "FortuneRecord",
    "Summary",
    "VaneRecord",
)

# Campaigns and the analysis load when they are first used. Type checkers are not shown
# __getattr__, or they would accept any misspelt name.
if TYPE_CHECKING:
    from fortune_luck import analysis as analysis
    from fortune_luck.campaign import (
        Action,
        Campaign,
        CheckRecord,
        Entry,
        FortuneRecord,
        Summary,
        VaneRecord,
    )
else:

    def __getattr__(name: str) -> object:
        if name == "analysis":
            import fortune_luck.analysis

            return fortune_luck.analysis
        if name in _CAMPAIGN_NAMES:
            import fortune_luck.campaign

            return getattr(fortune_luck.campaign, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *_CAMPAIGN_NAMES, "analysis"})


__all__ = [
    "FAIR",
    "NO_LUCK",
    "STANDARD",
    "TEMPERED",
    "UNNARRATED",
    "Action",
    "Amount",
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
    "Preview",
    "Reading",
    "Rng",
    "Roller",
    "Rules",
    "Ruling",
    "ScriptedDice",
    "SeededDice",
    "Step",
    "StepValue",
    "Summary",
    "VaneReading",
    "VaneRecord",
    "Wording",
    "adjust_karma",
    "amount",
    "check",
    "dice_needed",
    "explain",
    "fortune_dice_needed",
    "fortune_roll",
    "game_throws_needed",
    "karma_stance",
    "load_rules",
    "load_wording",
    "preview",
    "resolve",
    "resolve_fortune",
    "resolve_vane",
    "vane",
    "vane_dice_needed",
]

sys.meta_path.append(pickle_hooks.OldPathFinder)
