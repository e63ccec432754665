"""The house rules that come with the library, each as a house-rule file would have it."""

import attrs

from fortune_luck.tables import standard
from fortune_luck.tables.rows import Direction, Effect, LevelRule, PatternRule, Pull
from fortune_luck.tables.scale import Die

_LEVELS = {int(row.level): row for row in standard.LEVELS}
_PATTERNS = standard.TRIPLES + standard.SEQUENCES + standard.DOUBLES


def _halved(shift: int) -> int:
    size = (abs(shift) + 1) // 2  # rounded up
    return size if shift > 0 else -size


# Changes to the standard rules.
TEMPERED = {
    # At either end, every check throws for a way out.
    "tallies": {"escape_up": 1, "escape_down": 1},
    # Outside levels 7 to 9, a pattern only moves luck toward the middle, and any sequence may.
    "levels": {
        "2": {"only_shifts": "up", "sequences_need": []},
        "3": {"only_shifts": "up", "sequences_need": []},
        "4": {"only_shifts": "up"},
        "5": {"only_shifts": "up"},
        "6": {"only_shifts": "up"},
        "10": {"only_shifts": "down"},
        "11": {"only_shifts": "down"},
        "12": {"only_shifts": "down"},
        "13": {"only_shifts": "down", "sequences_need": []},
        "14": {"only_shifts": "down", "sequences_need": []},
    },
    # Every shift is halved, so that few throws cross the whole scale.
    "patterns": {row.id: {"shift": _halved(row.shift)} for row in _PATTERNS},
}

_NARRATION_TALLIES = ["escape_up", "escape_down", "narrated_failure", "narrated_success"]
_UNLUCKIEST = attrs.evolve(_LEVELS[2], narration=None, only_shifts=Direction.UP, sequences_need=())
_LUCKIEST = attrs.evolve(_LEVELS[14], narration=None, only_shifts=Direction.DOWN, sequences_need=())

# Changes to the tempered rules.
UNNARRATED = {
    # Every check is rolled, and the two ends play like the levels beside them.
    "levels": {"1": _UNLUCKIEST, "2": _UNLUCKIEST, "14": _LUCKIEST, "15": _LUCKIEST},
    "tallies": dict.fromkeys(_NARRATION_TALLIES),
    # These two still decide the grade, but the roll is made first.
    "patterns": {
        "triple:6": {"instead": None, "then": {"at_most": "catastrophic_failure"}},
        "triple:7": {"instead": None, "then": {"at_least": "miraculous_success"}},
    },
    # Nobody is asked to tell or choose anything.
    "events": {
        "narrated_failure": None,
        "narrated_success": None,
        "bonus_failure": {"text": "A second failure follows the first."},
        "bonus_success": {"text": "A second success follows the first."},
        "table_penalty": {"text": "This roll brings a penalty as well."},
        "table_bonus": {"text": "This roll brings a bonus as well."},
        "extra_negative": {"text": "Something else goes wrong too."},
        "extra_positive": {"text": "Something else goes right too."},
        "party_extra_negative": {"text": "More trouble finds you and your companions."},
        "player_extra_positive": {"text": "Something else goes right too."},
    },
    "fortune": {"entities": {kind: {"thrown_by": "game"} for kind in ("npc", "faction", "crew")}},
}

# Under fair luck, these levels pull on every so many checks, each by a tally of its own.
_FAIR_PULLS = {4: 2, 5: 3, 6: 4, 7: 6, 9: 6, 10: 4, 11: 3, 12: 2}
_AVERAGE = 8
_MIRRORED_SHIFTS = {+7: +6, +13: +12}  # the only two that have no twin among those that lead down


def _pull_tally(level: int) -> str:
    return f"pull:{level}"


def _fair_level(level: int) -> dict[str, object]:
    keep = None
    if level != _AVERAGE:
        die = Die.LOW if level < _AVERAGE else Die.HIGH
        keep = Pull(die, every=_pull_tally(level) if level in _FAIR_PULLS else None)
    return {"keep": keep, "adjust": None, "on_face": None, "companions": None, "reach": 0}


def _fair_pattern(row: PatternRule) -> PatternRule | None:
    if row.kind == "double":
        return None
    shift = _halved(_MIRRORED_SHIFTS.get(row.shift, row.shift))
    if row.kind == "sequence" and row.events:
        return PatternRule(row.id, shift, every="major_event", then=Effect(events=row.events))
    return PatternRule(row.id, shift, naturally=row.naturally)


# Changes to the unnarrated rules. No clause changes a grade, and up and down are mirror images. The
# better of two throws adds as much to a chance as the worse takes away, so a roll keeps its odds.
FAIR = {
    "levels": {level: _fair_level(level) for level in _LEVELS},
    "patterns": {row.id: _fair_pattern(row) for row in _PATTERNS},
    "tallies": {
        **dict.fromkeys(name for name in standard.TALLIES if name not in _NARRATION_TALLIES),
        **{_pull_tally(level): count for level, count in _FAIR_PULLS.items()},
        "major_event": 10,
    },
    # The clauses that brought these are gone.
    "events": dict.fromkeys(
        ["bonus_failure", "bonus_success", "table_penalty", "table_bonus", "doubles_choice"]
    ),
}

# Changes to the standard rules. The events stay, though none comes, so that a game which offers
# luck as a setting can name them.
NO_LUCK = {
    "levels": {level: LevelRule(row.level) for level, row in _LEVELS.items()},
    "patterns": dict.fromkeys(row.id for row in _PATTERNS),
    "tallies": dict.fromkeys(standard.TALLIES),
}
