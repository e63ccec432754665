"""Step 2 of a check: a throw's three dice, and the pattern that they make."""

from fortune_luck._dice import Faces
from fortune_luck._rules import Rules, lookups_for
from fortune_luck._scale import Level
from fortune_luck.tables import TEN, PatternRule


def find_pattern(
    faces: Faces, level: Level, doubles: bool, rules: Rules
) -> tuple[Faces, PatternRule | None]:
    """Give the low, middle and high dice as they are read, and their pattern if it counts."""
    ordered = sorted(faces)
    low = ordered[0]
    middle = ordered[len(ordered) // 2]
    high = ordered[-1]
    three_dice = (low, middle, high)

    if len(faces) == 1:
        pattern = None
    elif low == high:
        pattern = _triple(low, rules)
    elif low < middle < high:
        pattern = lookups_for(rules).sequence_by_throw.get(three_dice)
    elif low == middle:
        pattern = rules.patterns.get(f"double:{middle}-low")
    else:
        pattern = rules.patterns.get(f"double:{middle}-high")

    if pattern is None or not pattern_counts(pattern, level, doubles, rules):
        return three_dice, None
    if pattern.kind == "sequence":
        return pattern.faces, pattern  # the same dice, but that 012 reads its 10 as a 0
    return three_dice, pattern


def _triple(face: int, rules: Rules) -> PatternRule | None:
    if f"triple:{face}" in rules.patterns:
        return rules.patterns[f"triple:{face}"]
    # A triple must always move luck, so 17s count as 7s, and 20s as 10s.
    last_digit = face % TEN
    return rules.patterns.get(f"triple:{last_digit or TEN}")


def pattern_counts(pattern: PatternRule, level: Level, doubles: bool, rules: Rules) -> bool:
    if pattern.kind == "double" and not doubles:
        return False
    if pattern.kind == "sequence" and not rules.options.sequences:
        return False
    return pattern.up_to_level is None or level <= pattern.up_to_level
