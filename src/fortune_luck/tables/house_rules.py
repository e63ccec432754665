"""House rules in files, and in saves."""

import functools

from fortune_luck._support.errors import InvalidRulesError, InvalidSaveError, warn
from fortune_luck._support.validation import FilePath, unknown_name
from fortune_luck.tables.rules import (
    PRESETS,
    STANDARD,
    Rules,
    changed_rules,
    name_of_preset,
    warnings_for,
)


def rules_as_saved(rules: Rules) -> object:
    """Return a preset's name, or else a whole set. Refuse rules that could not be read back."""
    name = name_of_preset(rules)
    if name is not None:
        return name
    place = rules._place_that_cannot_be_saved
    if place is not None:
        raise InvalidRulesError(f"{place} A save cannot hold a subclass's own field.")
    return rules.to_dict()


def rules_from_saved(saved: object) -> Rules:
    try:
        if not isinstance(saved, str):
            return Rules.from_dict(saved)
        if saved not in PRESETS:
            advice = "If a newer release saved this, upgrade fortune_luck."
            raise InvalidRulesError(f"{unknown_name('preset', saved, PRESETS)} {advice}")
    except InvalidRulesError as error:
        raise InvalidSaveError(f"rules: {error}") from None
    return PRESETS[saved]


def rules_from_pickle(saved: object) -> Rules:
    """The same for plain data. An engine may load its state on every turn, so this is cached."""
    import json

    return _rules_from_json(json.dumps(saved))


@functools.lru_cache(maxsize=16)
def _rules_from_json(text: str) -> Rules:
    import json

    return rules_from_saved(json.loads(text))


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
