"""House rules: the presets that come with the library, and reading others from files."""

import attrs

from fortune_luck._support.errors import InvalidRulesError, InvalidSaveError, warn
from fortune_luck._support.frozen import FrozenMap
from fortune_luck._support.validation import FilePath, unknown_name
from fortune_luck.tables.rows import LevelRule
from fortune_luck.tables.rules import (
    PRESET_BY_NAME,
    STANDARD,
    Rules,
    changed_rules,
    name_of_preset,
    warnings_for,
)
from fortune_luck.tables.scale import LEVELS


def _halved(shift: int) -> int:
    size = (abs(shift) + 1) // 2  # rounded up
    return size if shift > 0 else -size


_TEMPERED_CHANGES = {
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
    "patterns": {row.id: {"shift": _halved(row.shift)} for row in STANDARD.patterns.values()},
}

TEMPERED = changed_rules(STANDARD, _TEMPERED_CHANGES)

_UNLUCKIEST = attrs.evolve(TEMPERED.levels[2], narration=None)
_LUCKIEST = attrs.evolve(TEMPERED.levels[14], narration=None)

_UNNARRATED_CHANGES = {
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

UNNARRATED = changed_rules(TEMPERED, _UNNARRATED_CHANGES)

# The events stay, though none comes, so that a game which offers luck as a setting can name them.
NO_LUCK = attrs.evolve(
    STANDARD, levels=[LevelRule(level) for level in LEVELS], patterns=[], tallies=FrozenMap()
)

PRESETS = {"tempered": TEMPERED, "unnarrated": UNNARRATED, "no_luck": NO_LUCK}
PRESET_BY_NAME.update(PRESETS)


def rules_as_saved(rules: Rules) -> object:
    """Return a preset's name, or else a whole set. Refuse rules that could not be read back."""
    name = name_of_preset(rules)
    if name is not None:
        return name
    document = rules.to_dict()
    try:
        Rules.from_dict(document)
    except InvalidRulesError as error:
        place, _, _ = str(error).partition(" ")
        raise InvalidRulesError(f"{place} A save cannot hold a subclass's own field.") from None
    return document


def rules_from_saved(saved: object) -> Rules:
    try:
        if not isinstance(saved, str):
            return Rules.from_dict(saved)
        if saved not in PRESET_BY_NAME:
            advice = "If a newer release saved this, upgrade fortune_luck."
            raise InvalidRulesError(f"{unknown_name('preset', saved, PRESET_BY_NAME)} {advice}")
    except InvalidRulesError as error:
        raise InvalidSaveError(f"rules: {error}") from None
    return PRESET_BY_NAME[saved]


def load_rules(path: FilePath) -> Rules:
    """Read house rules from a TOML or JSON file.

    The file holds changes to the standard rules, or a whole set as :meth:`Rules.to_dict` writes
    it. It gives the same warnings as :meth:`Rules.with_changes`.

    :param path: the file, of up to 1 MiB.
    :returns: the rules, to pass as ``rules=``.
    :raises InvalidRulesError: if the text cannot be parsed, or a rule is invalid.
    :raises FileAccessError: if the file cannot be read.
    :raises MissingExtraError: if the file is TOML, and this Python has no ``tomllib``.
    """
    return with_file(STANDARD, path)


def with_file(base: Rules, path: FilePath) -> Rules:
    """Lay a house-rule file over some rules. A whole set takes their place."""
    # Imported here, so that a game that reads no file loads no file code.
    from fortune_luck._support import files

    with files.errors_naming(path, "read"):
        file = files.validate_path(path)
        text = files.load_text(file, files.MEBIBYTE, InvalidRulesError)
        if file.suffix.lower() == ".json" or text.lstrip().startswith("{"):
            document = files.parse_json(text, InvalidRulesError)
        else:
            document = files.parse_toml(text, InvalidRulesError)
        rules = changed_rules(base, document, any_case=True)
    for message in warnings_for(base, rules):
        warn(f"{files.file_label(path)}: {message}")
    return rules
