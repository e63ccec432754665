"""The requests of the vectors. Each topic yields (id, ruling, description, request)."""

import fortune_luck as fl
from fortune_luck._support.documents.shapes import write

RULES = fl.STANDARD
PLAIN = [9, 2, 5]  # no pattern, and neither a 6 nor a 7
WORST, BEST = "catastrophic_failure", "miraculous_success"
FIFTEEN_DIGITS = 123_456_789_012_345  # Lua 5.1 prints only fourteen
BAD_OPTIONS = {"x": True}
TOPICS = []


def topic(requests):
    TOPICS.append(requests)
    return requests


def request(op, level=None, **keys):
    inside = {k: keys.pop(k) for k in ("tallies", "doubles", "omen") if k in keys}
    inside |= {"pool": keys.pop("dice")} if "dice" in keys else {}
    return {"op": op, "luck": ({} if level is None else {"level": int(level)}) | inside, **keys}


def check(level, faces, **keys):
    return request("check", level, faces=faces, **keys)


def roll(faces, **keys):
    return {"op": "fortune", "faces": faces, **keys}


def ready(tally):
    return {tally: RULES.tallies[tally] - 1}


def last_ticks(tally):
    """The tick before a tally fires, and the one on which it does."""
    yield "nearly", f"{tally} is one tick short", {tally: RULES.tallies[tally] - 2}
    yield "fires", f"{tally} fires", ready(tally)


def thrown(pattern):
    """A throw of 3d10 that makes the pattern, out of order where it can be."""
    name = pattern.id.partition(":")[2]
    if pattern.kind == "sequence":
        return [face or 10 for face in pattern.faces[1:] + pattern.faces[:1]]
    face, _, side = name.partition("-")
    return [int(face), {"": int(face), "low": 10, "high": 1}[side], int(face)]


def fitting_level(pattern):
    """A level from which the shift is in force."""
    return 5 if pattern.up_to_level else 8


def whole_set():
    """Small tables that stand alone: every level is like level 8, and 147 is the only sequence."""
    whole = RULES.to_dict()
    patterns = [f"triple:{face}" for face in range(1, 11)] + ["sequence:147"]
    return whole | {
        "levels": dict.fromkeys(whole["levels"], whole["levels"]["8"]),
        "patterns": dict.fromkeys(patterns, whole["patterns"]["double:3-low"]),
        "tallies": {},
        "events": {},
    }


# fmt: off
@topic
def game_rolls():
    """A game's own roll: how many of its throws are used, and which grade counts."""
    grades = ["special_success", "failure", "exceptional_success", WORST]
    for level in 2, 4, 8, 12, 14:
        yield f"level-{level}", "game-roll", f"The throws used at level {level}.", check(level, PLAIN, game_grades=grades)
    yield "third-is-worst", "game-roll", "At level 2 the third throw can count.", check(2, PLAIN, game_grades=["success", "failure", "special_failure"])
    yield "second-is-best", "game-roll", "At level 12 the second throw can count.", check(12, PLAIN, game_grades=["failure", "success"])
    yield "companion", "game-roll", "A companion's pull makes two throws, never three.", check(8, PLAIN, influenced_by=[2], game_grades=["success", "failure", WORST])
    yield "rivals", "game-roll", "With rival pulls, level 14 makes one throw.", check(14, PLAIN, influenced_by=[2], game_grades=grades[1:])
    yield "narrated", "game-roll", "A narrated check uses no throw.", check(1, [], game_grades=[])
    yield "escape", "game-roll", "An escape throw uses none.", check(1, [7, 8, 9], tallies=ready("escape_up"), game_grades=grades)
    yield "ignored", "game-roll", "Triple 6s use none.", check(4, [6, 6, 6], game_grades=[])
    yield "roll-of-6", "game-roll", "A roll of 6 is the kept luck die.", check(5, [1, 6, 9], game_grades=[BEST])
    yield "naturally", "game-roll", "The game's grade is the natural one.", check(8, [8, 8, 8], game_grades=["exceptional_success"])
    yield "null", "game-roll", "Null is the same as leaving it out.", check(8, PLAIN, game_grades=None, difficulty=5)
    yield "too-few", "errors", "Level 4 needs two grades.", check(4, PLAIN, game_grades=["success"])
    yield "bad-faces-first", "errors", "Bad faces come before too few grades.", check(4, [1, 2], game_grades=[])
    yield "no-grade", "errors", "Even an unused grade must be one.", check(8, PLAIN, game_grades=["success", "critical"])
    for key, value in ("difficulty", 6), ("modifier", 0), ("natural", "success"):
        yield f"with-{key}", "errors", f"game_grades does not go with {key}.", check(8, PLAIN, game_grades=grades, **{key: value})
    yield "null-natural", "game-roll", "A natural of null does go with game_grades.", check(8, PLAIN, game_grades=grades, natural=None)
    yield "adjusted-middle", "game-roll", "The middle die makes one throw, even where it is adjusted.", check(8, PLAIN, game_grades=grades, rules={"levels": {"8": {"adjust": {"kept": "middle", "by": "low"}}}})
    yield "no-grade-before-rules", "errors", "A grade that is none comes before bad options.", check(8, PLAIN, game_grades=["critical"], options=BAD_OPTIONS)
    for key, value in ("difficulty", 6), ("modifier", 0), ("natural", "success"):
        yield f"with-{key}-before-rules", "errors", f"The clash with {key} comes before bad options.", check(8, PLAIN, game_grades=grades, options=BAD_OPTIONS, **{key: value})
    yield "other-die-adjusted", "game-roll", "An adjust for another die makes no third throw.", check(2, PLAIN, game_grades=grades, rules={"levels": {"2": {"adjust": {"kept": "high"}}}})


@topic
def narration():
    """Checks that are told and not rolled, and the escape throws at the two ends."""
    yield "average-dice", "narration", "Average luck throws its pool.", request("dice_needed")
    yield "mixed-dice", "pools", "The dice come in the pool's order.", request("dice_needed", dice=[8, 20, 4])
    for level in 1, 2, 14, 15:
        row = RULES.levels[level]
        for name, when, tallies in last_ticks((row.escape or row.narration).every):
            throws = (name == "fires") == bool(row.escape)
            yield f"{level}-{name}-dice", "narration", f"The dice needed at level {level} when {when}.", request("dice_needed", level, tallies=tallies)
            yield f"{level}-{name}", "narration", f"A check at level {level} when {when}.", check(level, PLAIN if throws else [], tallies=tallies)
    for level in 1, 15:
        tallies = ready(RULES.levels[level].escape.every)
        for name in "triple:3 triple:5 triple:6 triple:7 sequence:012 sequence:135 sequence:678 sequence:789 double:7-low double:6-low".split():
            pattern = RULES.patterns[name]
            keys = {"doubles": True} if pattern.kind == "double" else {}
            yield f"{level}-escape-{name}", "escape", f"An escape throw at level {level} shows {name}.", check(level, thrown(pattern), tallies=tallies, **keys)
        yield f"{level}-escape-companions", "escape", "An escape throw ticks no companion's tally.", check(level, PLAIN, tallies=tallies, influenced_by=[3, 13])
    yield "escape-spares-tally", "escape", "An escape throw does not fire its pattern's tally.", check(1, [1, 3, 5], tallies=ready("escape_up") | ready("sequence:135"))


@topic
def levels():
    """Which die each level keeps, and its clauses for a roll of 6 or 7."""
    for level in range(2, 15):
        row = RULES.levels[level]
        yield f"{level}-plain", "adjust" if row.adjust else "keep", f"A plain throw at level {level}.", check(level, PLAIN)
        if row.keep and row.keep.every:
            for name, when, tallies in last_ticks(row.keep.every):
                yield f"{level}-pull-{name}", "pull", f"At level {level}, {when}.", check(level, PLAIN, tallies=tallies)
        for face in 6, 7:
            faces = [face, 9, 10] if level < 5 else [1, 2, face] if level > 11 else [1, face, 10]
            kept = f"The kept die is {face} at level {level}"
            if not (row.on_face and row.on_face.face == face):
                yield f"{level}-no-clause-{face}", "face-clause", f"{kept}, which has no clause for it.", check(level, faces, natural=BEST if face == 6 else WORST)
                continue
            yield f"{level}-face", "face-clause", f"{kept}.", check(level, faces)
            for name, when, tallies in last_ticks(row.on_face.every):
                for natural in WORST, BEST:
                    yield f"{level}-face-{name}-{natural}", "face-clause", f"{kept}, on a natural {fl.Grade(natural)}, and {when}.", check(level, faces, tallies=tallies, natural=natural)
    yield "value-is-no-face", "face-clause", "A value of 6 is no roll of 6.", check(5, PLAIN, modifier=1)
    yield "face-despite-modifier", "face-clause", "A roll of 6 is read before the modifier.", check(5, [1, 6, 10], modifier=3)
    yield "unkept-six", "face-clause", "A 6 that is not kept is no roll of 6.", check(5, [6, 9, 10])
    yield "face-after-rival-pulls", "face-clause", "The clause reads the middle die when rival pulls leave that one.", check(4, [1, 6, 9], influenced_by=[14])
    yield "adjust-and-modifier", "adjust", "The modifier and the level's adjustment both count.", check(14, PLAIN, modifier=-3)


@topic
def grader():
    """The bundled margins, and a host's own grade."""
    for margin in range(-6, 6):
        yield f"margin-{'minus-' * (margin < 0)}{abs(margin)}", "grader", f"A margin of {margin}.", check(8, PLAIN, difficulty=5 - margin)
    yield "defaults", "grader", "The level is 8 and the difficulty 6 unless given.", check(None, [1, 6, 10])
    yield "bonus", "grader", "The value is never clamped above.", check(8, PLAIN, modifier=20)
    yield "penalty", "grader", "The value is never clamped below.", check(8, PLAIN, modifier=-20)
    yield "host", "grader", "The host gives the natural grade.", check(8, PLAIN, natural="special_success")
    yield "host-unasked", "grader", "An ignored roll has no natural grade, even from a host.", check(8, [6, 6, 6], natural="success")
    yield "null-natural", "grader", "A natural of null is the same as leaving it out.", check(8, PLAIN, natural=None)
    yield "fifteen-digits", "protocol", "A value of fifteen digits is written in full.", check(8, PLAIN, modifier=FIFTEEN_DIGITS - 5, difficulty=FIFTEEN_DIGITS - 3)
    yield "host-and-modifier", "grader", "The modifier changes the value even when the host grades.", check(8, PLAIN, modifier=2, natural="failure")


def pattern_cases(table, ruling):
    for name, row in table.items():
        level, faces = fitting_level(row), thrown(row)
        keys = {"doubles": True} if row.kind == "double" else {}
        yield name, "ignored-roll" if row.instead else ruling, f"{name} at level {level}.", check(level, faces, **keys)
        if row.every:
            caps = bool(row.then.at_most)
            far, beyond = ("success", WORST) if caps else ("failure", BEST)
            for tick, when, tallies in last_ticks(row.every):
                yield f"{name}-{tick}", "pattern-clause", f"On a natural {far}, {when}.", check(level, faces, tallies=tallies, natural=far)
            for natural in beyond, (row.then.at_most or row.then.at_least).value:
                yield f"{name}-ready-{natural}", "pattern-clause", f"{name} is due to fire, on a natural {fl.Grade(natural)}.", check(level, faces, tallies=ready(row.every), natural=natural)
        for grade in row.naturally:
            yield f"{name}-naturally-{grade.value}", "naturally", f"{name} on a natural {grade}.", check(level, faces, natural=grade.value)


@topic
def triples():
    """The ten triples."""
    yield from pattern_cases(RULES.triples, "triples")
    yield "ignored-ticks-pull", "ignored-roll", "An ignored roll ticks the pulls' tallies, but not sixes.", check(5, [6, 6, 6], influenced_by=[13])
    yield "stops-at-bottom", "ends", "A shift stops at level 1.", check(3, [9, 9, 9])
    yield "stops-at-top", "ends", "A shift stops at level 15.", check(13, [8, 8, 8])
    yield "zeros", "pools", "On d10s, three 0s are triple 10s.", check(8, [0, 0, 0])
    yield "choice-is-the-players", "doubles", "The event doubles_choice does not itself change the choice.", check(8, [7, 7, 7], doubles=True)


@topic
def sequences():
    """The eighteen sequences, and the levels that bar some of their shifts."""
    yield from pattern_cases(RULES.sequences, "sequences")
    for level in 2, 3, 4, 12, 13, 14:
        for name in "246", "357", "248":
            yield f"{name}-at-{level}", "barred-shift", f"The sequence {name} at level {level}.", check(level, [int(digit) for digit in name])
    for level in 2, 4, 6:
        yield f"012-at-{level}", "sequence-012", f"1, 2, 10 at level {level}.", check(level, [1, 2, 10])
    yield "012-high-die", "sequence-012", "In 012 the high die is the 2.", check(5, [1, 2, 10], influenced_by=[14])
    yield "barred-still-fires", "pattern-clause", "Barred or not, a sequence's tally fires.", check(13, [2, 3, 4], tallies=ready("sequence:234"))
    yield "unlisted", "sequences", "Only the listed sequences count.", check(8, [1, 4, 7])
    yield "typed-zero", "pools", "6, 8, 0 is the sequence 680.", check(8, [6, 8, 0])
    yield "ten-sorts-last", "pattern", "Dice sort as numbers: 10 comes after 2.", check(8, [10, 2, 3])
    yield "barred-among-five", "barred-shift", "A 6 that is not one of the three dice lifts no bar.", check(3, [2, 3, 4, 6, 8], dice=[10] * 5)


@topic
def doubles():
    """The eighteen doubles, for a player who opted in."""
    yield from pattern_cases(RULES.doubles, "doubles")
    yield "opted-out", "doubles", "Doubles count only by choice.", check(8, [2, 2, 9])
    for level in 2, 14:
        yield f"at-{level}", "doubles", f"Level {level} bars no double.", check(level, [3, 3, 9], doubles=True)


@topic
def companions():
    """The pull of other people's luck."""
    for level in range(1, 16):
        yield f"level-{level}", "companions", f"A companion at level {level}.", check(8, PLAIN, influenced_by=[level])
    for level in 3, 13:
        for name, when, tallies in last_ticks(RULES.levels[level].companions.every):
            yield f"level-{level}-{name}", "companions", f"With a companion at level {level}, {when}.", check(8, PLAIN, tallies=tallies, influenced_by=[level])
    yield "one-tick", "companions", "Two like companions make one tick.", check(8, PLAIN, influenced_by=[3, 3])
    yield "ticks-anyway", "companions", "The tally ticks even when another pull has settled the die.", check(4, PLAIN, influenced_by=[2, 3])
    yield "cancel", "keep", "Rival pulls leave the middle die, however many there are.", check(8, PLAIN, influenced_by=[2, 2, 14])
    yield "cancel-at-2", "adjust", "Level 2 subtracts nothing from a middle die.", check(2, PLAIN, influenced_by=[14])
    yield "cancel-at-14", "adjust", "Level 14 adds nothing to a middle die.", check(14, PLAIN, influenced_by=[2])
    yield "narrated", "companions", "A narrated check ticks no companion's tally.", check(2, [], tallies=ready("narrated_failure"), influenced_by=[3])
    yield "no-majority-low", "keep", "Two pulls toward the low die do not outvote one toward the high.", check(4, [2, 5, 9], influenced_by=[14, 2])
    yield "no-majority-high", "keep", "Two pulls toward the high die do not outvote one toward the low.", check(12, [2, 5, 9], influenced_by=[14, 2])
    yield "idle-rival", "companions", "A companion whose tally does not fire is no rival.", check(4, PLAIN, influenced_by=[13])
    yield "rivals-spend-tallies", "keep", "Pulls that cancel have still fired their tallies.", check(7, PLAIN, tallies=ready("low_die") | ready("companion_high_die"), influenced_by=[13])
    yield "ticks-after-rivals", "companions", "Tallies tick even after rival pulls have cancelled.", check(12, PLAIN, influenced_by=[2, 3, 13])


@topic
def pools():
    """Other dice, and other numbers of them."""
    for sides in RULES.die_types:
        yield f"d{sides}", "pools", f"The top face of a d{sides}.", check(8, [sides], dice=[sides])
        yield f"d{sides}-zero", "pools", f"A 0 typed for a d{sides}.", check(8, [0], dice=[sides])
    yield "mixed", "pools", "Mixed dice are compared raw.", check(8, [17, 8, 3], dice=[20, 8, 8])
    yield "five", "pattern", "Five dice are read by their lowest, middle and highest.", check(8, [2, 3, 4, 4, 6], dice=[10] * 5)
    yield "five-no-triple", "pattern", "Three alike among five are no triple.", check(8, [1, 5, 5, 5, 10], dice=[10] * 5)
    yield "seven-double", "pattern", "Seven dice make a double when the middle equals an end.", check(8, [3, 3, 3, 3, 5, 8, 9], dice=[10] * 7, doubles=True)
    yield "one-at-2", "pools", "One die is low, middle and high at once.", check(2, [6], dice=[10])
    for face in 11, 17, 20, 100:
        yield f"triple-{face}", "triples", f"Triple {face}s go by their last digit.", check(8, [face] * 3, dice=[100] * 3)
    yield "no-high-sequence", "sequences", "Sequences count only as printed.", check(8, [11, 12, 13], dice=[20] * 3)
    yield "no-high-double", "doubles", "Doubles count only as printed.", check(8, [10, 10, 15], dice=[20] * 3, doubles=True)
    yield "012-on-d20", "sequence-012", "1, 2, 10 is 012 on any dice.", check(5, [1, 2, 10], dice=[20] * 3)
    yield "20-is-no-last-0", "sequences", "A 20 is not the 0 of 680.", check(8, [6, 8, 20], dice=[20] * 3)
    yield "20-is-no-first-0", "sequences", "A 20 is not the 0 of 012.", check(5, [1, 2, 20], dice=[20] * 3)
    yield "zero-by-its-own-die", "pools", "A 0 is the top face of its own die: 100, which makes no 680.", check(8, [6, 0, 8], dice=[10, 100, 10])
    yield "no-double-by-last-digit", "doubles", "Unlike a triple, a double never goes by its last digit.", check(8, [17, 17, 19], dice=[20] * 3, doubles=True)
    yield "seven-middle", "pattern", "The middle of seven dice is the fourth.", check(8, [9, 1, 8, 2, 10, 3, 5], dice=[10] * 7)
    yield "triple-36", "triples", "Triple 36s are triple 6s, and so an ignored roll.", check(8, [36] * 3, dice=[100] * 3)


@topic
def tallies():
    """What happens to counters."""
    yield "survive", "tallies", "Tallies survive a change of level.", check(8, [3, 4, 5], tallies={"sixes": 2, "high_die": 6})
    yield "unknown", "tallies", "An unknown tally is carried along.", check(8, PLAIN, tallies={"hexes": 3})
    yield "odd-name", "tallies", "A tally's name is only text.", check(8, PLAIN, tallies={"constructor": 1, "__proto__": 2})
    yield "zero", "tallies", "A reply holds no tally that is 0.", check(8, PLAIN, tallies={"sixes": 0})
    yield "past", "tallies", "A tally past its count fires and returns to 0.", check(7, PLAIN, tallies={"low_die": 40})
    yield "longest-name", "luck", "A name may have 200 characters, of which an emoji is one.", check(8, PLAIN, tallies={"x" * 199 + "🎲": 1})


@topic
def omens():
    """Omens drawing near and coming true."""
    yield "nears", "omen-nears", "An omen comes one check nearer.", check(8, PLAIN, omen={"shift": -4, "due": 2})
    yield "due", "omen", "An omen comes true.", check(8, PLAIN, omen={"shift": -4, "due": 1})
    yield "after-shift", "omen", "The check's shift stops at the end before the omen's applies.", check(8, [7, 8, 9], omen={"shift": -4, "due": 1})
    yield "stops", "ends", "An omen's shift stops at the end too.", check(8, PLAIN, omen={"shift": 14, "due": 1})
    yield "narrated", "omen", "A narrated check at level 2 counts.", check(2, [], tallies=ready("narrated_failure"), omen={"shift": 1, "due": 1})
    for level in 1, 15:
        yield f"waits-at-{level}", "omen-waits", f"An omen waits at level {level}.", check(level, [], omen={"shift": 8 - level, "due": 1})
    yield "waits-through-escape", "omen-waits", "An omen waits even on the check that escapes.", check(1, [1, 3, 5], tallies=ready("escape_up"), omen={"shift": 3, "due": 1})
    yield "never-barred", "omen", "A level that bars a sequence's shift does not bar the omen's.", check(3, [2, 3, 4], omen={"shift": 4, "due": 1})
    yield "nears-when-narrated", "omen-nears", "A narrated check at level 14 brings an omen nearer.", check(14, [], tallies=ready("narrated_success"), omen={"shift": -1, "due": 3})
    yield "nears-on-reaching-an-end", "omen-nears", "An ignored roll that ends at level 1 still brings an omen nearer.", check(8, [6, 6, 6], omen={"shift": 2, "due": 3})


@topic
def vane():
    """Reading the vane."""
    def read(throws, level=8, **keys):
        return request("vane", level, **{"pool": [10] * 3, "throws": throws} | keys)

    yield "omen", "vane", "The first pattern becomes the omen.", read([PLAIN, [7, 8, 9]])
    yield "rest-ignored", "vane", "Throws after the pattern are ignored.", read([[6, 6, 6], [7, 7, 7]])
    yield "calm", "vane", "Twenty throws without a pattern.", read([PLAIN] * 20)
    yield "last-throw", "vane", "A pattern on the twentieth throw.", read([PLAIN] * 19 + [[1, 2, 3]])
    yield "too-late", "vane", "A pattern on the twenty-first throw.", read([PLAIN] * 20 + [[1, 2, 3]])
    yield "unfinished", "vane", "Nineteen throws without a pattern.", read([PLAIN] * 19)
    yield "pending", "vane", "An omen is already pending.", read([[7, 7, 7]], omen={"shift": 2, "due": 5})
    yield "other-pool", "vane", "The reading leaves the character's pool alone.", read([[17] * 3], pool=[20] * 3)
    yield "own-pool", "vane", "With no pool named, the character's own is thrown.", request("vane", dice=[20] * 3, throws=[[17] * 3])
    yield "doubles-on", "vane", "Doubles count if the player chose them.", read([[2, 2, 9]], doubles=True)
    yield "doubles-off", "vane", "Otherwise they do not.", read([[2, 2, 9], [1, 1, 1]])
    yield "sequences-off", "sequences-option", "Sequences do not count if the GM bars them.", read([[7, 8, 9], [1, 1, 1]], options={"sequences": False})
    yield "level-bars-nothing", "vane", "A falling double counts even at level 1.", read([[1, 1, 9]], 1, doubles=True)
    yield "no-tick", "vane", "A reading ticks no tally, and no sequence is barred.", read([[1, 2, 3]], 2, tallies=ready("sequence:123"))
    for level in 5, 6:
        yield f"012-at-{level}", "sequence-012", f"1, 2, 10 on the vane at level {level}.", read([[1, 2, 0], [4, 4, 4]], level)
    yield "null-pool", "vane", "A pool of null is the character's own.", read([[17] * 3], pool=None, dice=[20] * 3)
    yield "rest-unvalidated", "vane", "A bad throw after the pattern is no error.", read([[7, 8, 9], [11]])
    yield "late-unvalidated", "vane", "A bad throw after the twentieth is no error.", read([PLAIN] * 20 + [[11]])
    yield "pending-no-throws", "vane", "With an omen pending, no throw is needed.", read([], omen={"shift": 2, "due": 5})
    yield "rising-at-15", "vane", "A rising triple counts even at level 15.", read([[4, 4, 4]], 15)
    yield "one-die", "vane", "One die makes no triple, and calm winds leave the character's pool alone.", read([[7]] * 20, pool=[10])


@topic
def options():
    """The GM's four options."""
    off, any_die = {"sequences": False}, {"any_die": True}
    restart, reverse = {"restart_tallies": True}, {"reverse_sequences": True}
    every = dict.fromkeys([*RULES.tallies, "hexes"], 1)
    yield "no-sequences", "sequences-option", "No sequence counts.", check(8, [7, 8, 9], options=off)
    yield "no-012", "sequences-option", "The 10 of 1, 2, 10 stays a 10.", check(4, [1, 2, 10], options=off)
    yield "no-escape", "sequences-option", "No sequence counts on an escape throw.", check(1, [7, 8, 9], tallies=ready("escape_up"), options=off)
    yield "any-die", "any-die", "A 6 that is not kept counts.", check(5, [6, 9, 10], options=any_die)
    yield "any-die-once", "any-die", "Two 7s make one tick.", check(11, [7, 7, 1], options=any_die)
    yield "any-die-of-five", "any-die", "A 6 that is not even read counts.", check(5, [1, 6, 9, 9, 10], dice=[10] * 5, options=any_die)
    yield "any-die-ignored", "any-die", "Triple 6s still skip the clause.", check(5, [6, 6, 6], options=any_die)
    yield "any-die-already", "pattern-clause", "'Already' looks at the grade after the level's clause.", check(3, [1, 2, 2, 6, 10], dice=[10] * 5, natural="success", tallies=ready("sequence:012"), options=any_die)
    yield "restart", "restart-tallies", "A change of level clears the levels' tallies.", check(7, [1, 3, 5], tallies=every, options=restart)
    yield "restart-unmoved", "restart-tallies", "With no change of level they stay.", check(7, PLAIN, tallies={"sixes": 1}, options=restart)
    yield "restart-by-omen", "restart-tallies", "An omen's change clears them too.", check(7, PLAIN, omen={"shift": 1, "due": 1}, options=restart)
    yield "restart-round-trip", "restart-tallies", "A shift that an omen takes back clears nothing.", check(7, [1, 3, 5], omen={"shift": -1, "due": 1}, options=restart)
    for name, when, counts in last_ticks("sequence:234"):
        yield f"reverse-{name}", "reverse-sequences", f"{when[0].upper()}{when[1:]}.", check(8, [2, 3, 4], tallies=counts, options=reverse)
    yield "reverse-barred", "reverse-sequences", "A barred shift stays 0.", check(3, [1, 2, 3], tallies=ready("sequence:123"), options=reverse)
    yield "reverse-no-tally", "reverse-sequences", "A sequence without a tally never reverses.", check(8, [3, 4, 5], options=reverse)
    yield "reverse-no-triple", "reverse-sequences", "A triple never reverses.", check(8, [4, 4, 4], tallies=ready("triple:4"), options=reverse)
    yield "reverse-no-escape", "reverse-sequences", "An escape throw fires no pattern's tally, so it never reverses.", check(1, [1, 3, 5], tallies=ready("escape_up") | ready("sequence:135"), options=reverse)
    yield "dice-needed", "protocol", "dice_needed takes options, though none changes its answer.", request("dice_needed", options=off)
    yield "no-sequences-but-doubles", "sequences-option", "Doubles still count.", check(8, [2, 2, 9], doubles=True, options=off)
    yield "restart-by-ignored-roll", "restart-tallies", "An ignored roll's change of level clears them too.", check(5, [7, 7, 7], tallies={"sixes": 1}, options=restart)


@topic
def house_rules():
    """Changes to the tables, sent with the request."""
    def changed(level, faces, keys=None, **tables):
        return check(level, faces, **(keys or {}), rules=tables)

    yield "reversal-needs-its-clause", "reverse-sequences", "A sequence whose clause is not in force is not reversed.", changed(8, [1, 3, 5], options={"reverse_sequences": True}, patterns={"sequence:135": {"still": "success"}})
    yield "shift", "house-rules", "One field changes, and the rest of its row stays.", changed(9, [6, 6, 6], patterns={"triple:6": {"shift": -7}})
    yield "option", "house-rules", "Options can be set as rules.", changed(8, [7, 8, 9], options={"sequences": False})
    yield "options-win", "house-rules", "The request's options apply after its rules.", changed(8, [7, 8, 9], {"options": {"sequences": True}}, options={"sequences": False})
    yield "remove", "house-rules", "false removes an entry.", changed(8, [7, 8, 9], patterns={"sequence:789": False})
    yield "clear", "house-rules", "null clears a clause.", changed(4, PLAIN, levels={"4": {"keep": None}})
    yield "nested", "house-rules", "A clause changes in part.", changed(7, PLAIN, {"tallies": ready("low_die")}, levels={"7": {"keep": {"die": "high"}}})
    yield "list", "house-rules", "A list is replaced whole.", changed(8, [7, 8, 9], patterns={"sequence:789": {"events": ["major_gain"]}})
    yield "new-clause", "house-rules", "A new clause takes the defaults.", changed(8, PLAIN, levels={"8": {"keep": {"die": "high"}, "adjust": {"kept": "high", "by": "low"}}})
    yield "new-sequence", "house-rules", "A new sequence.", changed(8, [7, 1, 4], patterns={"sequence:147": {"shift": 2}})
    yield "long-sequence", "house-rules", "A sequence with faces above 10.", changed(8, [13, 9, 11], {"dice": [20] * 3}, patterns={"sequence:9-11-13": {"shift": 2}})
    yield "own-triple", "triples", "A triple's own row comes before its last digit's.", changed(8, [17] * 3, {"dice": [20] * 3}, patterns={"triple:17": {"shift": -1}})
    yield "tally", "house-rules", "A shorter tally.", changed(7, PLAIN, {"tallies": {"low_die": 1}}, tallies={"low_die": 2})
    yield "shared-tally", "tallies", "A tally that two clauses read ticks once.", changed(7, PLAIN, {"influenced_by": [3]}, levels={"3": {"companions": {"every": "low_die"}}})
    yield "new-die", "house-rules", "A new die type.", changed(8, [3], {"dice": [3]}, die_types={"3": {"tendency": "very_bad"}})
    yield "dice-needed", "house-rules", "A level that is no longer narrated.", request("dice_needed", 1, rules={"levels": {"1": {"narration": False, "escape": False}}})
    yield "short-vane", "house-rules", "A shorter vane reading.", request("vane", throws=[PLAIN], rules={"vane": {"throws": 1}})
    yield "margins", "house-rules", "Other margins.", changed(8, PLAIN, margins={"failure": {"high": -2}, "success": {"low": -1}})
    yield "fortune", "house-rules", "Other outcome bands.", roll([3], rules={"fortune": {"outcomes": {"failure": {"high": 2}, "weak_success": {"low": 3}}}})
    for faces, name in ([3, 4, 5], "barred"), ([2, 3, 5], "allowed"):
        yield f"only-shifts-{name}", "barred-shift", f"A level that only lets luck fall: {name}.", changed(9, faces, levels={"9": {"only_shifts": "down"}})
    yield "remove-nothing", "house-rules", "An entry that is not there cannot be removed.", changed(8, PLAIN, patterns={"sequence:147": False})
    yield "incomplete-entry", "house-rules", "A new entry lacks a field that has no default.", changed(8, PLAIN, fortune={"entities": {"ship": {"thrown_by": "captain"}}})
    yield "unknown-key", "errors", "A misspelt key.", changed(8, PLAIN, patterns={"triple:6": {"shfit": -7}})
    yield "wrong-type", "errors", "A shift that is text.", changed(8, PLAIN, patterns={"triple:6": {"shift": "-7"}})
    yield "sequence-013", "sequence-012", "A new sequence that starts with 0 is thrown with a 10, which is then a zero.", changed(8, [1, 3, 10], patterns={"sequence:013": {"shift": 2}})
    yield "two-digit-sequence", "sequences", "A sequence whose every face has two digits.", changed(8, [12, 10, 11], {"dice": [20] * 3}, patterns={"sequence:10-11-12": {"shift": 2}})
    yield "one-digit-with-hyphens", "sequences", "Faces below 10 may be written with hyphens too.", changed(8, [4, 1, 2], patterns={"sequence:1-2-4": {"shift": 2}})
    yield "new-double", "doubles", "A double of faces above 10.", changed(8, [12, 3, 12], {"dice": [20] * 3, "doubles": True}, patterns={"double:12-high": {"shift": 2}})
    rescue = {"always": {"at_least": "success"}}
    yield "still-after-clause", "pattern-clause", "A natural failure that step 5 made a success is still a success.", changed(8, [1, 1, 1], {"tallies": ready("triple:1")}, levels={"8": {"on_face": {"face": 1, **rescue}}})
    yield "no-longer-after-clause", "pattern-clause", "A natural failure that step 5 made a success is no longer a failure.", changed(8, [4, 4, 4], levels={"8": {"on_face": {"face": 4, **rescue}}})
    yield "other-still", "pattern-clause", "Two triples trade the kinds that they wait for.", changed(8, [2, 2, 2], patterns={"triple:2": {"still": "failure"}, "triple:4": {"still": "success"}})
    yield "kept-zero", "sequence-012", "The kept low die of a 012 shows 0 to the level's clause.", changed(4, [1, 2, 10], levels={"4": {"on_face": {"face": 0}}})
    yield "any-die-ten", "any-die", "To any_die, the 10 of a 012 is a 10.", changed(4, [1, 2, 10], {"options": {"any_die": True}}, levels={"4": {"on_face": {"face": 10}}})
    yield "middle-pull", "keep", "A pull toward the middle die is a rival like any other.", changed(4, PLAIN, {"influenced_by": [8]}, levels={"8": {"companions": {"die": "middle"}}})
    yield "only-shifts-up", "barred-shift", "A level that only lets luck rise bars even a triple's fall.", changed(8, [2, 2, 2], levels={"8": {"only_shifts": "up"}})
    yield "only-shifts-spares-omen", "omen", "Such a level bars a double's fall, but not an omen's.", changed(8, [2, 2, 9], {"doubles": True, "omen": {"shift": -1, "due": 1}}, levels={"8": {"only_shifts": "up"}})
    yield "barred-once-reversed", "barred-shift", "It is the reversed shift that a level bars.", changed(8, [2, 3, 4], {"tallies": ready("sequence:234")}, options={"reverse_sequences": True}, levels={"8": {"only_shifts": "up"}})
    yield "adjust-times", "adjust", "An adjust that takes its die twice.", changed(14, PLAIN, levels={"14": {"adjust": {"times": 2}}})
    yield "double-up-to-level", "pattern", "up_to_level is not only for sequences.", changed(8, [2, 2, 9], {"doubles": True}, patterns={"double:2-low": {"up_to_level": 7}})
    yield "restart-by-the-tables", "restart-tallies", "A pattern's tally is cleared once any level names it.", changed(8, [3, 4, 5], {"tallies": {"triple:1": 1, "triple:2": 1}}, options={"restart_tallies": True}, levels={"7": {"keep": {"every": "triple:1"}}})
    yield "omen-of-0", "vane", "A pattern whose shift is 0 still ends a reading.", request("vane", throws=[[3, 4, 5]], rules={"patterns": {"sequence:345": {"shift": 0}}})
    eventful = {"events": ["major_gain"], "then": {"events": ["table_bonus"]}, "naturally": {BEST: "miracle"}}
    yield "order-of-events", "check", "Events come in order: the level's, the pattern's, its effect's, 'already', 'naturally'.", changed(8, [2, 3, 4], {"tallies": ready("sequence:234"), "natural": BEST}, levels={"8": {"on_face": {"face": 3, "always": {"events": ["bonus_success"]}}}}, patterns={"sequence:234": eventful})
    told = {"grade": "special_failure", "event": "narrated_failure"}
    yield "new-escape", "escape", "A new escape that names no tally throws at every check.", changed(8, [3, 4, 5], levels={"8": {"narration": told, "escape": {"direction": "up"}}})
    yield "escape-skips-clause", "escape", "An escape throw skips its level's clause, even with any_die.", changed(1, PLAIN, {"tallies": ready("escape_up"), "options": {"any_die": True}}, levels={"1": {"on_face": {"face": 5, **rescue}}})
    for level in 1, 15:
        yield f"no-shift-no-escape-{level}", "escape", f"A shift of 0 is no way out of level {level}.", changed(level, [3, 4, 5], {"tallies": ready(RULES.levels[level].escape.every)}, patterns={"sequence:345": {"shift": 0}})
    yield "new-count", "house-rules", "A pool of nine dice, of a new type with two digits.", changed(8, [14, 1, 13, 2, 12, 3, 11, 4, 9], {"dice": [14] * 9}, die_types={"14": {"tendency": "good"}}, die_counts={"9": {"stability": "very_stable"}})
    yield "new-die-no-zero", "house-rules", "A new die type shows no 0.", changed(8, [0], {"dice": [3]}, die_types={"3": {"tendency": "very_bad"}})
    yield "remove-by-null", "house-rules", "null removes an entry too, and a version of 1 changes nothing.", changed(8, [7, 8, 9], version=1, patterns={"sequence:789": None})
    yield "whole-set", "house-rules", "A document with a format replaces the tables: level 3 neither pulls nor bars.", check(3, [1, 4, 7], rules=whole_set())
    yield "whole-set-incomplete", "house-rules", "A document with a format takes nothing from the old tables.", changed(8, PLAIN, format="fortune_luck.rules", version=1)
    yield "new-entity", "house-rules", "A new entity changes no roll.", roll([4], rules={"fortune": {"entities": {"ship": {"stats": ["level"], "thrown_by": "captain"}}}})
    for name, position in ("off", {"applies": False}), ("removed", False):
        yield f"position-{name}", "fortune", f"With position {name}, a position of 1 is refused.", roll([4, 5], position=1, rules={"fortune": {"modifiers": {"position": position}}})
    yield "position-off-at-0", "fortune", "With position off, a position of 0 is allowed.", roll([4], position=0, rules={"fortune": {"modifiers": {"position": {"applies": False}}}})
    yield "sequence-0-1-3", "sequences", "A sequence written with hyphens cannot have a 0.", changed(8, PLAIN, patterns={"sequence:0-1-3": {"shift": 2}})
    malformed = {
        "sequence-of-four": {"patterns": {"sequence:1479": {"shift": 2}}},
        "unknown-kind-of-pattern": {"patterns": {"near-triple:6": {"shift": 2}}},
        "die-named-d3": {"die_types": {"d3": {"tendency": "bad"}}},
        "die-of-a-fraction": {"die_types": {"3.5": {"tendency": "bad"}}},
        "naturally-on-no-grade": {"patterns": {"triple:1": {"naturally": {"critical": "miracle"}}}},
        "text-is-a-number": {"events": {"miracle": {"text": 7}}},
        "text-is-empty": {"events": {"miracle": {"text": ""}}},
        "list-is-text": {"patterns": {"triple:1": {"events": "miracle"}}},
        "row-is-a-number": {"patterns": {"triple:1": 7}},
        "table-is-a-number": {"patterns": 7},
    }
    for name, tables in malformed.items():
        yield name, "house-rules", f"Refused: {name.replace('-', ' ')}.", changed(8, PLAIN, **tables)


@topic
def fortune():
    """Fortune rolls."""
    for face in range(1, 7):
        yield f"face-{face}", "fortune", f"With no stat, one die shows {face}.", roll([face])
    yield "highest", "fortune", "The highest die counts.", roll([2, 5, 1], stat=3)
    yield "no-critical", "fortune", "Two 6s are no critical.", roll([6, 6], stat=2)
    yield "stat-0", "fortune", "A stat of 0 takes the lower of two dice.", roll([6, 2], stat=0)
    yield "position", "fortune", "Position adds dice.", roll([2, 5, 6], stat=2, position=1)
    yield "position-no-stat", "fortune", "No stat is one die, not none.", roll([2, 6], position=1)
    yield "position-from-0", "fortune", "Position lifts a stat of 0 to one die.", roll([4], stat=0, position=1)
    yield "bad-position", "fortune", "A pool far below 1 is still two dice.", roll([6, 4], stat=1, position=-4)
    yield "null-stat", "fortune", "A stat of null is no stat.", roll([4], stat=None)
    yield "largest", "fortune", "A hundred dice.", roll([1] * 99 + [4], stat=100)
    yield "negative-stat", "fortune", "A stat below 0 is added as it is.", roll([4], stat=-1, position=2)


@topic
def errors():
    """Requests that must be refused, and which fault is named when there are several."""
    bad = {
        "not-an-object": [], "no-op": {}, "unknown-op": {"op": "roll"},
        "unknown-key": check(8, PLAIN, dificulty=6), "no-luck": {"op": "dice_needed"},
        "no-faces": request("check"), "luck-is-a-number": {"op": "dice_needed", "luck": 8},
        "faces-are-text": check(8, "925"), "difficulty-is-true": check(8, PLAIN, difficulty=True),
        "modifier-is-a-fraction": check(8, PLAIN, modifier=0.5),
        "unknown-natural": check(8, PLAIN, natural="critical"),
        "companion-at-16": check(8, PLAIN, influenced_by=[16]),
        "unknown-option": check(8, PLAIN, options={"doubles": True}),
        "option-is-text": check(8, PLAIN, options={"sequences": "false"}),
        "level-0": check(0, PLAIN), "level-16": check(16, PLAIN),
        "level-is-text": {"op": "dice_needed", "luck": {"level": "8"}},
        "unknown-key-in-luck": {"op": "dice_needed", "luck": {"karma": 1}},
        "even-pool": check(8, [1, 2], dice=[10, 10]), "nine-dice": check(8, [1] * 9, dice=[10] * 9),
        "empty-pool": check(8, [], dice=[]), "unknown-die": check(8, [1], dice=[7]),
        "nameless-tally": check(8, PLAIN, tallies={"": 1}), "doubles-is-1": check(8, PLAIN, doubles=1), "negative-tally": check(8, PLAIN, tallies={"sixes": -1}),
        "omen-due-0": check(8, PLAIN, omen={"shift": 1, "due": 0}), "omen-without-due": check(8, PLAIN, omen={"shift": 1}),
        "too-few-faces": check(8, [1, 2]), "too-many-faces": check(8, [1, 2, 3, 4]),
        "face-11": check(8, [1, 2, 11]), "negative-face": check(8, [1, 2, -1]), "face-is-true": check(8, [True, 2, 3]),
        "faces-out-of-pool-order": check(8, [3, 8, 17], dice=[20, 8, 8]),
        "faces-when-narrated": check(1, PLAIN), "no-faces-when-rolled": check(8, []),
        "vane-pool-is-even": request("vane", pool=[10, 10], throws=[]), "short-throw": request("vane", throws=[[1, 2]]),
        "stat-is-text": roll([1], stat="1"), "stat-is-true": roll([1], stat=True), "stat-is-a-fraction": roll([1, 2], stat=2.5),
        "101-dice": roll([1], stat=101), "fortune-face-0": roll([0]), "fortune-face-7": roll([7]),
        "one-die-for-stat-0": roll([3], stat=0),
        "request-before-rules": check(8, PLAIN, modifier="1", options=BAD_OPTIONS),
        "rules-before-luck": check(0, PLAIN, options=BAD_OPTIONS), "luck-before-faces": check(0, [1]),
        "request-is-null": None, "luck-is-null": {"op": "dice_needed", "luck": None},
        "modifier-is-too-large": check(8, PLAIN, modifier=10**15 + 1),
        "unknown-natural-though-unused": check(1, [], natural="critical"),
        "sides-are-text": check(8, PLAIN, dice=["10"] * 3), "tallies-are-a-list": check(8, PLAIN, tallies=[1]),
        "tally-name-is-too-long": check(8, PLAIN, tallies={"x" * 201: 1}),
        "omen-shift-is-text": check(8, PLAIN, omen={"shift": "1", "due": 1}),
        "unknown-key-in-omen": check(8, PLAIN, omen={"shift": 1, "due": 1, "seen": True}),
        "type-of-vane-pool-before-rules": request("vane", pool="3d10", throws=[], options=BAD_OPTIONS),
        "type-of-stat-before-rules": roll([1], stat="1", rules={"options": BAD_OPTIONS}),
    }
    for name, faulty in bad.items():
        yield name, "errors", f"Refused: {name.replace('-', ' ')}.", faulty
    yield "whole-float", "protocol", "6.0 is the integer 6.", check(8, [9.0, 2, 5], difficulty=5.0)


@topic
def games():
    """Whole games: each request's luck is the reply before it."""
    tables = {
        "plain": (3, fl.Luck(), {}),
        "doubles": (12, fl.Luck(doubles=True, omen=fl.Omen(-3, 4)), {"influenced_by": [3]}),
        "options": (21, fl.Luck(level=5, pool="5d8"), {"options": dict.fromkeys(["any_die", "restart_tallies", "reverse_sequences"], True)}),
    }
    for name, (seed, luck, keys) in tables.items():
        dice, rules = fl.SeededDice(seed), RULES.with_options(**keys.get("options", {}))
        for turn in range(1, 61):
            result = fl.check(luck, rng=dice, rules=rules, influenced_by=keys.get("influenced_by", ()))
            yield f"{name}-{turn}", "check", f"Check {turn} of the game '{name}'.", {"op": "check", "luck": write(luck), "faces": list(result.faces), **keys}
            luck = result.luck


@topic
def seeded_dice():
    """The seeded stream, for ports that replay the same games as the library."""
    for seed in 0, 42, 1234567, 2**53 + 1, 2**64 - 1:
        yield f"seed-{seed}", "seeded-dice", f"The first dice of seed {seed}.", {"op": "stream", "seed": str(seed), "sides": [10, 10, 10, 6, 9, 100, 2048, 1, 20]}
    for name, text in {"ascii": "goblins", "empty": "", "digits": "42", "unicode": "Zoë 運 🎲", "long": "luck " * 30}.items():
        yield f"text-{name}", "seeded-dice", f"A seed made from text: {name}.", {"op": "stream", "text": text, "sides": [2048] * 3}
    for name, keys in {"too-large": {"seed": str(2**64)}, "number": {"seed": 42}, "both": {"seed": "1", "text": "a"}, "neither": {}}.items():
        yield f"seed-{name}", "errors", f"A seed that is refused: {name}.", {"op": "stream", **keys, "sides": [6]}
    yield "too-many-sides", "errors", "A die of 2049 sides.", {"op": "stream", "seed": "1", "sides": [2049]}
    for size in 55, 56:
        yield f"text-of-{size}-bytes", "seeded-dice", f"A text of {size} bytes, at the edge of one block of SHA-256.", {"op": "stream", "text": "x" * size, "sides": [2048] * 3}
    for unused, keys in {"seed": {"text": "goblins"}, "text": {"seed": "42"}}.items():
        yield f"null-{unused}", "protocol", f"A {unused} of null is the same as leaving it out.", {"op": "stream", unused: None, **keys, "sides": [2048] * 3}
    for name, seed in {"negative": "-1", "hexadecimal": "0x10"}.items():
        yield f"seed-{name}", "errors", f"A seed that is refused: {name}.", {"op": "stream", "seed": seed, "sides": [6]}
    yield "text-is-a-number", "errors", "A text that is a number.", {"op": "stream", "text": 42, "sides": [6]}
    for sides in 6, 10, 1000:
        for face in range(sides - 4, sides):
            first_of_next = -(-face * 2**53 // sides) << 11
            for edge, bits in {"last": first_of_next - 1, "past": first_of_next}.items():
                yield f"d{sides}-{face}-{edge}", "seeded-dice", f"A draw at the very edge of the {face} of a d{sides}, where floating point rounds: {edge}.", {"op": "stream", "seed": str(seed_that_draws(bits)), "sides": [sides]}


def seed_that_draws(bits):
    """Run SplitMix64 backward."""
    for shift, multiplier in (31, 0x94D049BB133111EB), (27, 0xBF58476D1CE4E5B9), (30, 1):
        bits ^= (bits >> shift) ^ (bits >> 2 * shift)
        bits = bits * pow(multiplier, -1, 2**64) % 2**64
    return (bits - 0x9E3779B97F4A7C15) % 2**64


@topic
def karma():
    """Each level's stance on karma."""
    for level in range(1, 16):
        yield f"level-{level}", "karma", f"Karma at level {level}.", request("karma", level, amount=3, adjustment=-2 if level < 6 else 2 if level > 10 else 0)
    for level in 4, 5, 8, 11, 12:
        for name, keys in {"penalty": {"adjustment": -1}, "none": {}, "bonus": {"adjustment": 1}}.items():
            yield f"level-{level}-{name}", "karma", f"The GM's adjustment at level {level}: {name}.", request("karma", level, amount=3, **keys)
    yield "house-rule", "house-rules", "Another stance.", request("karma", amount=3, adjustment=1, rules={"levels": {"8": {"karma": "bonus"}}})
    yield "options", "protocol", "karma takes options, though none changes its answer.", request("karma", amount=3, options={"sequences": False})


@topic
def vane_dice():
    """The dice that the vane picks."""
    for face in range(11):
        yield f"face-{face}", "vane-dice", f"The vane's own die shows {face}.", request("vane_dice_needed", face=face)
    yield "omen-pending", "vane-dice", "The pick takes no notice of a pending omen.", request("vane_dice_needed", face=5, omen={"shift": 1, "due": 1})
    for count in 1, 5:
        yield f"count-{count}", "vane-dice", f"The character's pool has {count}.", request("vane_dice_needed", dice=[10] * count, face=1)
    yield "house-rule", "house-rules", "A die type is removed.", request("vane_dice_needed", face=1, rules={"die_types": {"2": False}})
    yield "options", "protocol", "vane_dice_needed takes options, though none changes its answer.", request("vane_dice_needed", face=5, options={"sequences": False})


@topic
def lookup():
    """The rows that a host shows or acts on, and that no roll reveals."""
    whole = RULES.to_dict()
    for table in "levels", "events", "die_types", "die_counts", "outcomes", "entities", "modifiers":
        for key in (whole | whole["fortune"])[table]:
            yield f"{table}-{key}", "reach" if table == "levels" else "lookup", f"The row {key} of {table}.", {"op": "lookup", "table": table, "key": key}
    yield "unknown", "errors", "A row that is not there.", {"op": "lookup", "table": "events", "key": "comet"}
    yield "house-rule", "house-rules", "A changed row.", {"op": "lookup", "table": "levels", "key": "2", "rules": {"levels": {"2": {"reach": 1}}}}
    yield "key-is-a-number", "errors", "Even a level's key is text.", {"op": "lookup", "table": "levels", "key": 2}
    comet = {"narrator": "gm", "touches": "world", "good": True, "text": "A comet passes."}
    yield "new-event", "house-rules", "A new event that names no reach has none.", {"op": "lookup", "table": "events", "key": "comet", "rules": {"events": {"comet": comet}}}


@topic
def layers():
    """House rules that are laid over other house rules."""
    first = {"events": {"miracle": {"reach": 2, "data": {"heal": 1, "items": {"rope": 1}}}}}
    seconds = {"kept": {"good": False}, "replaced": {"data": {"items": {"gem": 2}}}, "emptied": {"data": {}}, "null": {"data": None}, "false": {"data": False}}
    for name, second in seconds.items():
        yield f"data-{name}", "house-rules", f"A second change to an event that has data: {name}.", {"op": "lookup", "table": "events", "key": "miracle", "rules": first, "more_rules": {"events": {"miracle": second}}}
    first = {"levels": {"8": {"keep": {"die": "low", "every": "sixes"}, "sequences_need": [1, 2]}}}
    second = {"levels": {"8": {"keep": {"die": "high"}, "sequences_need": [3]}}}
    yield "merged", "house-rules", "A clause is merged with the first change's, and a list replaced.", {"op": "lookup", "table": "levels", "key": "8", "rules": first, "more_rules": second}
# fmt: on
