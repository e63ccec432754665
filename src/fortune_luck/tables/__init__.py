"""The rows, clauses and enums that both systems' tables are made of.

A row validates its fields when it is built, and raises :class:`~fortune_luck.InvalidRulesError`.
The standard rows are in the tables of :data:`~fortune_luck.STANDARD`.

>>> import fortune_luck as fl
>>> from fortune_luck import tables
>>> fl.STANDARD.with_rows(tables.PatternRule("sequence:147", shift=2))
<Rules: standard, but patterns."sequence:147".shift=2>
"""

from fortune_luck.tables.rows import (
    Adjust,
    AnyRow,
    DieCount,
    DieType,
    Direction,
    Effect,
    Entity,
    Escape,
    Event,
    FortuneRules,
    KarmaStance,
    LevelChanges,
    LevelRule,
    Margin,
    Modifier,
    Narration,
    Narrator,
    OnFace,
    OptionChanges,
    Options,
    OutcomeBand,
    PatternChanges,
    PatternRule,
    Pull,
    Still,
    Tendency,
    Touches,
    VaneRule,
)
from fortune_luck.tables.scale import Die, Grade, Level, Outcome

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
