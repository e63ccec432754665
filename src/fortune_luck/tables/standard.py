"""The rules as written. Every number and event of both systems is here, and nowhere else."""

from fortune_luck.tables.rows import (
    Adjust,
    DieCount,
    DieType,
    Direction,
    Effect,
    Entity,
    Escape,
    Event,
    FortuneRules,
    KarmaStance,
    LevelRule,
    Margin,
    Modifier,
    Narration,
    Narrator,
    OnFace,
    OutcomeBand,
    PatternRule,
    Pull,
    Still,
    Tendency,
    Touches,
    VaneRule,
)
from fortune_luck.tables.scale import Die, Grade, Level, Outcome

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

# tables.PatternRule says what each keyword means.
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


EVENTS = [
    Event(
        "narrated_failure",
        Narrator.GM,
        Touches.ROLLER,
        good=False,
        text="The GM tells how it goes wrong.",
    ),
    Event(
        "narrated_success",
        Narrator.PLAYER_AND_GM,
        Touches.ROLLER,
        good=True,
        text="You and the GM tell how it goes right.",
    ),
    Event(
        "bonus_failure",
        Narrator.GM,
        Touches.ROLLER,
        good=False,
        text="The GM piles a second failure on the first.",
    ),
    Event(
        "bonus_success",
        Narrator.PLAYER,
        Touches.ROLLER,
        good=True,
        text="Tell of a second success on top of this one.",
    ),
    Event(
        "table_penalty",
        Narrator.TABLE,
        Touches.ROLLER,
        good=False,
        text="The GM, the other players or both each pick a penalty for this roll.",
    ),
    Event(
        "table_bonus",
        Narrator.OTHER_PLAYERS,
        Touches.ROLLER,
        good=True,
        text="Every other player picks one bonus for this roll.",
    ),
    Event(
        "extra_negative",
        Narrator.GM,
        Touches.ROLLER,
        good=False,
        text="Something else goes wrong too; the GM says what.",
    ),
    Event(
        "extra_positive",
        Narrator.GM,
        Touches.ROLLER,
        good=True,
        text="Something else goes right too; the GM says what.",
    ),
    Event(
        "party_extra_negative",
        Narrator.GM,
        Touches.PARTY,
        good=False,
        text="More trouble finds you and your companions; the GM says what.",
        reach=5,
    ),
    Event(
        "player_extra_positive",
        Narrator.PLAYER,
        Touches.ROLLER,
        good=True,
        text="Something else goes right too; you say what.",
    ),
    Event(
        "doubles_choice",
        Narrator.PLAYER,
        Touches.ROLLER,
        good=True,
        text="You may choose afresh whether doubles count for you.",
    ),
    Event(
        "long_term_penalty",
        Narrator.GM,
        Touches.ROLLER,
        good=False,
        text="A setback will dog you for a long while.",
    ),
    Event(
        "long_term_bonus",
        Narrator.GM,
        Touches.ROLLER,
        good=True,
        text="An advantage will stay with you for a long while.",
    ),
    Event(
        "permanent_harm",
        Narrator.GM,
        Touches.ROLLER,
        good=False,
        text="Sickness or a wound marks you for life.",
    ),
    Event(
        "permanent_boon",
        Narrator.GM,
        Touches.ROLLER,
        good=True,
        text="A happy surprise comes your way, and its effect is for keeps.",
    ),
    Event(
        "major_loss",
        Narrator.GM,
        Touches.ROLLER,
        good=False,
        text="You lose something dear that had seemed quite safe.",
    ),
    Event(
        "major_gain",
        Narrator.GM,
        Touches.ROLLER,
        good=True,
        text="You win something great that had seemed out of reach.",
    ),
    Event(
        "shared_major_loss",
        Narrator.GM,
        Touches.ROLLER_AND_CLOSE,
        good=False,
        text="You and your nearest lose something dear that had seemed quite safe.",
    ),
    Event(
        "shared_major_gain",
        Narrator.GM,
        Touches.ROLLER_AND_CLOSE,
        good=True,
        text="You and your nearest win something great that had seemed out of reach.",
    ),
    Event(
        "bad_life_change",
        Narrator.GM,
        Touches.ROLLER,
        good=False,
        text="Out of nowhere, your life takes a hard turn for the worse.",
    ),
    Event(
        "good_life_change",
        Narrator.GM,
        Touches.ROLLER,
        good=True,
        text="Out of nowhere, your life takes a great turn for the better.",
    ),
    Event(
        "death_or_loss",
        Narrator.GM,
        Touches.ROLLER_OR_CLOSE,
        good=False,
        text="Death or a grievous loss is coming, for you or one of your nearest.",
    ),
    Event(
        "rescue_or_windfall",
        Narrator.GM,
        Touches.ROLLER_OR_CLOSE,
        good=True,
        text="Rescue from sure death, or a great windfall, awaits you or one of your nearest.",
    ),
    Event(
        "natural_disaster",
        Narrator.GM,
        Touches.WORLD,
        good=False,
        text="Nature strikes: flood, fire, quake or storm.",
    ),
    Event(
        "miracle", Narrator.GM, Touches.WORLD, good=True, text="The impossible happens: a miracle."
    ),
]


FORTUNE = FortuneRules(
    sides=6,
    no_stat_dice=1,
    empty_pool_dice=2,
    outcomes=[
        OutcomeBand(
            Outcome.FAILURE,
            low=1,
            high=3,
            for_roller="The roller misses out, or pays dearly for what they get.",
            how_much="small",
            how_good="poor",
        ),
        OutcomeBand(
            Outcome.WEAK_SUCCESS,
            low=4,
            high=5,
            for_roller="The roller gets part of it, or all of it with a catch.",
            how_much="average",
            how_good="okay",
        ),
        OutcomeBand(
            Outcome.STRONG_SUCCESS,
            low=6,
            high=6,
            for_roller="It goes just as the roller hoped.",
            how_much="high",
            how_good="good",
        ),
    ],
    entities=[
        Entity("pc", stats=("attribute", "action"), thrown_by="own_player"),
        Entity("npc", stats=("level",), thrown_by="most_connected_player"),
        Entity("faction", stats=("level",), thrown_by="most_connected_player"),
        Entity("crew", stats=("level", "funds"), thrown_by="nominated_player"),
    ],
    modifiers=[
        Modifier("position", applies=True),
        Modifier("push", applies=False),
        Modifier("devils_bargain", applies=False),
        Modifier("assist", applies=False),
        Modifier("level_disparity", applies=False),
        Modifier("harm", applies=False),
    ],
)
