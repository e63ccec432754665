"""The rows, clauses and enums that both systems' tables are made of.

>>> import fortune_luck as fl
>>> from fortune_luck import tables
>>> fl.STANDARD.with_rows(tables.PatternRule("sequence:147", shift=2))
<Rules: standard, but patterns."sequence:147".shift=2>
"""

from fortune_luck._fortune.tables import Entity, FortuneRules, Modifier, Outcome, OutcomeBand
from fortune_luck._luck.keywords import LevelChanges, OptionChanges, PatternChanges
from fortune_luck._luck.rule_changes import AnyRow
from fortune_luck._luck.scale import Die, Grade, Level
from fortune_luck._luck.tables import (
    Adjust,
    DieCount,
    DieType,
    Direction,
    Effect,
    Escape,
    Event,
    KarmaStance,
    LevelRule,
    Margin,
    Narration,
    Narrator,
    OnFace,
    Options,
    PatternRule,
    Pull,
    Still,
    Tendency,
    Touches,
    VaneRule,
)

__all__ = [
    "Adjust",
    "AnyRow",
    "Die",
    "DieCount",
    "DieType",
    "Direction",
    "Effect",
    "Entity",
    "Escape",
    "Event",
    "FortuneRules",
    "Grade",
    "KarmaStance",
    "Level",
    "LevelChanges",
    "LevelRule",
    "Margin",
    "Modifier",
    "Narration",
    "Narrator",
    "OnFace",
    "OptionChanges",
    "Options",
    "Outcome",
    "OutcomeBand",
    "PatternChanges",
    "PatternRule",
    "Pull",
    "Still",
    "Tendency",
    "Touches",
    "VaneRule",
]
