"""The luck scale as written. Every number of its tables stands here, and nowhere else."""

from fortune_luck._luck.scale import Die, Grade, Level
from fortune_luck._luck.tables import (
    Adjust,
    DieCount,
    DieType,
    Direction,
    Effect,
    Escape,
    KarmaStance,
    LevelRule,
    Margin,
    Narration,
    OnFace,
    PatternRule,
    Pull,
    Still,
    Tendency,
    VaneRule,
)

FAILS = Effect(at_most=Grade.FAILURE)
FAILS_SPECIALLY = Effect(at_most=Grade.SPECIAL_FAILURE)
FAILS_EXCEPTIONALLY = Effect(at_most=Grade.EXCEPTIONAL_FAILURE)
SUCCEEDS = Effect(at_least=Grade.SUCCESS)
SUCCEEDS_SPECIALLY = Effect(at_least=Grade.SPECIAL_SUCCESS)
SUCCEEDS_EXCEPTIONALLY = Effect(at_least=Grade.EXCEPTIONAL_SUCCESS)

LEVELS = [
    LevelRule(
        Level.CATASTROPHIC,
        narration=Narration(Grade.FAILURE, "narrated_failure"),
        escape=Escape(Direction.UP, every="escape_up"),
        karma="penalty",
    ),
    LevelRule(
        Level.DISASTROUS,
        narration=Narration(Grade.FAILURE, "narrated_failure", every="narrated_failure"),
        keep=Pull(Die.LOW),
        adjust=Adjust(kept=Die.LOW, by=Die.MIDDLE, times=-1),
        on_face=OnFace(
            face=6,
            always=Effect(at_most=Grade.EXCEPTIONAL_FAILURE, events=("bonus_failure",)),
            every="sixes",
            then=Effect(events=("table_penalty",)),
        ),
        companions=Pull(Die.LOW),
        reach=5,
        sequences_need=(6, 7),
        karma="penalty",
    ),
    LevelRule(
        Level.EXTREME_MISFORTUNE,
        keep=Pull(Die.LOW),
        on_face=OnFace(
            face=6,
            always=FAILS_EXCEPTIONALLY,
            every="sixes",
            then=Effect(events=("bonus_failure",)),
        ),
        companions=Pull(Die.LOW, every="companion_low_die"),
        reach=5,
        sequences_need=(6, 7),
        karma="penalty",
    ),
    LevelRule(
        Level.EXCEPTIONAL_MISFORTUNE,
        keep=Pull(Die.LOW),
        on_face=OnFace(face=6, always=FAILS_SPECIALLY, every="sixes", then=FAILS_EXCEPTIONALLY),
        karma="penalty",
    ),
    LevelRule(
        Level.VERY_BAD,
        keep=Pull(Die.LOW, every="low_die"),
        on_face=OnFace(face=6, always=FAILS, every="sixes", then=FAILS_SPECIALLY),
        karma="optional_penalty",
    ),
    LevelRule(
        Level.BAD,
        keep=Pull(Die.LOW, every="low_die"),
        on_face=OnFace(face=6, every="sixes", then=FAILS),
    ),
    LevelRule(Level.BELOW_AVERAGE, keep=Pull(Die.LOW, every="low_die")),
    LevelRule(Level.AVERAGE),
    LevelRule(Level.ABOVE_AVERAGE, keep=Pull(Die.HIGH, every="high_die")),
    LevelRule(
        Level.GOOD,
        keep=Pull(Die.HIGH, every="high_die"),
        on_face=OnFace(face=7, every="sevens", then=SUCCEEDS),
    ),
    LevelRule(
        Level.VERY_GOOD,
        keep=Pull(Die.HIGH, every="high_die"),
        on_face=OnFace(face=7, always=SUCCEEDS, every="sevens", then=SUCCEEDS_SPECIALLY),
        karma="optional_bonus",
    ),
    LevelRule(
        Level.EXCEPTIONAL_FORTUNE,
        keep=Pull(Die.HIGH),
        on_face=OnFace(
            face=7, always=SUCCEEDS_SPECIALLY, every="sevens", then=SUCCEEDS_EXCEPTIONALLY
        ),
        karma="bonus",
    ),
    LevelRule(
        Level.EXTREME_FORTUNE,
        keep=Pull(Die.HIGH),
        on_face=OnFace(
            face=7,
            always=SUCCEEDS_EXCEPTIONALLY,
            every="sevens",
            then=Effect(events=("bonus_success",)),
        ),
        companions=Pull(Die.HIGH, every="companion_high_die"),
        reach=6,
        sequences_need=(6, 7),
        karma="bonus",
    ),
    LevelRule(
        Level.MIRACULOUS,
        narration=Narration(Grade.SUCCESS, "narrated_success", every="narrated_success"),
        keep=Pull(Die.HIGH),
        adjust=Adjust(kept=Die.HIGH, by=Die.LOW),
        on_face=OnFace(
            face=7,
            always=Effect(at_least=Grade.EXCEPTIONAL_SUCCESS, events=("bonus_success",)),
            every="sevens",
            then=Effect(events=("table_bonus",)),
        ),
        companions=Pull(Die.HIGH),
        reach=6,
        sequences_need=(6, 7),
        karma="bonus",
    ),
    LevelRule(
        Level.CHARMED_LIFE,
        narration=Narration(Grade.SUCCESS, "narrated_success"),
        escape=Escape(Direction.DOWN, every="escape_down"),
        karma="bonus",
    ),
]

TRIPLES = [
    PatternRule(
        "triple:1",
        shift=-6,
        still=Still.SUCCESS,
        every="triple:1",
        then=FAILS_SPECIALLY,
        naturally={Grade.EXCEPTIONAL_FAILURE: "extra_negative"},
    ),
    PatternRule("triple:2", shift=-1, still=Still.SUCCESS, every="triple:2", then=FAILS),
    PatternRule(
        "triple:3",
        shift=+7,
        still=Still.FAILURE,
        every="triple:3",
        then=SUCCEEDS_SPECIALLY,
        naturally={Grade.EXCEPTIONAL_SUCCESS: "extra_positive"},
    ),
    PatternRule("triple:4", shift=+1, still=Still.FAILURE, every="triple:4", then=SUCCEEDS),
    PatternRule(
        "triple:5",
        shift=-10,
        still=Still.SUCCESS,
        every="triple:5",
        then=FAILS_EXCEPTIONALLY,
        naturally={
            Grade.EXCEPTIONAL_FAILURE: "party_extra_negative",
            Grade.SPECIAL_FAILURE: "extra_negative",
        },
    ),
    PatternRule("triple:6", shift=-14, instead=Grade.CATASTROPHIC_FAILURE),
    PatternRule(
        "triple:7", shift=+14, events=("doubles_choice",), instead=Grade.MIRACULOUS_SUCCESS
    ),
    PatternRule(
        "triple:8",
        shift=+3,
        still=Still.FAILURE,
        every="triple:8",
        then=SUCCEEDS,
        naturally={Grade.EXCEPTIONAL_SUCCESS: "extra_positive"},
    ),
    PatternRule(
        "triple:9",
        shift=-3,
        still=Still.SUCCESS,
        every="triple:9",
        then=FAILS,
        naturally={Grade.EXCEPTIONAL_FAILURE: "extra_negative"},
    ),
    PatternRule(
        "triple:10",
        shift=+10,
        still=Still.FAILURE,
        every="triple:10",
        then=SUCCEEDS_EXCEPTIONALLY,
        naturally={
            Grade.EXCEPTIONAL_SUCCESS: "player_extra_positive",
            Grade.SPECIAL_SUCCESS: "extra_positive",
        },
    ),
]

SEQUENCES = [
    PatternRule(
        "sequence:012",
        shift=-2,
        up_to_level=Level.VERY_BAD,
        every="sequence:012",
        then=Effect(at_most=Grade.EXCEPTIONAL_FAILURE, already=("extra_negative",)),
    ),
    PatternRule("sequence:123", shift=-1, every="sequence:123", then=FAILS_EXCEPTIONALLY),
    PatternRule("sequence:135", shift=+1, every="sequence:135", then=SUCCEEDS_EXCEPTIONALLY),
    PatternRule(
        "sequence:234",
        shift=+2,
        every="sequence:234",
        then=Effect(at_least=Grade.EXCEPTIONAL_SUCCESS, already=("extra_positive",)),
    ),
    PatternRule("sequence:235", shift=-4, events=("long_term_penalty",)),
    PatternRule("sequence:246", shift=+4, events=("long_term_bonus",)),
    PatternRule("sequence:248", shift=-5, events=("permanent_harm",)),
    PatternRule("sequence:345", shift=+5, events=("permanent_boon",)),
    PatternRule("sequence:357", shift=+9, events=("major_gain",)),
    PatternRule("sequence:369", shift=+8, events=("good_life_change",)),
    PatternRule("sequence:456", shift=-9, events=("major_loss",)),
    PatternRule("sequence:468", shift=-11, events=("shared_major_loss",)),
    PatternRule("sequence:567", shift=-8, events=("bad_life_change",)),
    PatternRule("sequence:579", shift=+11, events=("shared_major_gain",)),
    PatternRule("sequence:678", shift=-12, events=("natural_disaster",)),
    PatternRule("sequence:680", shift=-6, events=("death_or_loss",)),
    PatternRule("sequence:789", shift=+13, events=("miracle",)),
    PatternRule("sequence:890", shift=+7, events=("rescue_or_windfall",)),
]

DOUBLES = [
    PatternRule("double:1-low", shift=-9),
    PatternRule("double:2-low", shift=-5),
    PatternRule("double:2-high", shift=-1),
    PatternRule("double:3-low", shift=+3),
    PatternRule("double:3-high", shift=+9),
    PatternRule("double:4-low", shift=-3),
    PatternRule("double:4-high", shift=+8),
    PatternRule("double:5-low", shift=-2),
    PatternRule("double:5-high", shift=+4),
    PatternRule("double:6-low", shift=-12),
    PatternRule("double:6-high", shift=-6),
    PatternRule("double:7-low", shift=+13),
    PatternRule("double:7-high", shift=+7),
    PatternRule("double:8-low", shift=-8),
    PatternRule("double:8-high", shift=+2),
    PatternRule("double:9-low", shift=-4),
    PatternRule("double:9-high", shift=+1),
    PatternRule("double:10-high", shift=+5),
]

# Misfortune comes every sixth time, and fortune every seventh.
TALLIES = {
    "escape_up": 6,
    "narrated_failure": 6,
    "low_die": 6,
    "companion_low_die": 6,
    "sixes": 6,
    "triple:1": 6,
    "triple:2": 6,
    "triple:5": 6,
    "triple:9": 6,
    "sequence:012": 6,
    "sequence:123": 6,
    "escape_down": 7,
    "narrated_success": 7,
    "high_die": 7,
    "companion_high_die": 7,
    "sevens": 7,
    "triple:3": 7,
    "triple:4": 7,
    "triple:8": 7,
    "triple:10": 7,
    "sequence:135": 7,
    "sequence:234": 7,
}

DIE_TYPES = [
    DieType(2, Tendency.VERY_BAD),
    DieType(4, Tendency.VERY_BAD),
    DieType(6, Tendency.BAD),
    DieType(8, Tendency.BAD),
    DieType(10, Tendency.NEUTRAL, shows_zero=True),
    DieType(12, Tendency.GOOD),
    DieType(20, Tendency.GOOD),
    DieType(30, Tendency.VERY_GOOD),
    DieType(100, Tendency.VERY_GOOD, shows_zero=True),
]

DIE_COUNTS = [
    DieCount(1, "very_erratic"),
    DieCount(3, "standard"),
    DieCount(5, "more_stable"),
    DieCount(7, "very_stable"),
]

MARGINS = [
    Margin(Grade.EXCEPTIONAL_FAILURE, high=-5),
    Margin(Grade.SPECIAL_FAILURE, low=-4, high=-4),
    Margin(Grade.FAILURE, low=-3, high=-1),
    Margin(Grade.SUCCESS, low=0, high=2),
    Margin(Grade.SPECIAL_SUCCESS, low=3, high=3),
    Margin(Grade.EXCEPTIONAL_SUCCESS, low=4),
]

KARMA = [
    KarmaStance("penalty", high=-1),
    KarmaStance("optional_penalty", high=0),
    KarmaStance("normal", low=0, high=0),
    KarmaStance("optional_bonus", low=0),
    KarmaStance("bonus", low=1),
]

VANE = VaneRule(throws=20, fewest_dice=3)
