"""The house rules that come with the library, each as a house-rule file would have it."""

import attrs

from fortune_luck.tables import standard
from fortune_luck.tables.rows import Direction, LevelRule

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

_UNLUCKIEST = attrs.evolve(_LEVELS[2], narration=None, only_shifts=Direction.UP, sequences_need=())
_LUCKIEST = attrs.evolve(_LEVELS[14], narration=None, only_shifts=Direction.DOWN, sequences_need=())

# Changes to the tempered rules.
UNNARRATED = {
    # Every check is rolled, and the two ends play like the levels beside them.
    "levels": {"1": _UNLUCKIEST, "2": _UNLUCKIEST, "14": _LUCKIEST, "15": _LUCKIEST},
    "tallies": dict.fromkeys(["escape_up", "escape_down", "narrated_failure", "narrated_success"]),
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

# Changes to the standard rules. The events stay, though none comes, so that a game which offers
# luck as a setting can name them.
NO_LUCK = {
    "levels": {level: LevelRule(row.level) for level, row in _LEVELS.items()},
    "patterns": dict.fromkeys(row.id for row in _PATTERNS),
    "tallies": dict.fromkeys(standard.TALLIES),
}
