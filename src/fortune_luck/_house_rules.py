"""House rules: the one that comes with the library, and reading others from files."""

import tomllib
from importlib import resources

from fortune_luck._errors import InvalidRulesError, warn
from fortune_luck._files import (
    MEBIBYTE,
    FilePath,
    errors_naming,
    file_label,
    load_text,
    parse_json,
    parse_toml,
    validate_path,
)
from fortune_luck._rules import STANDARD, Rules, changed_rules, warnings_for

_FILE = resources.files("fortune_luck").joinpath("tempered.toml")

TEMPERED = STANDARD.with_changes(tomllib.loads(_FILE.read_text(encoding="utf-8")))


def load_rules(path: FilePath) -> Rules:
    """Read a TOML or JSON file as changes to the standard rules.

    A whole set, as :meth:`Rules.to_dict` writes it, is read as it stands. A change that can never
    act is made, with a :class:`FortuneLuckWarning`.
    """
    with errors_naming(path, "read"):
        file = validate_path(path)
        text = load_text(file, MEBIBYTE, InvalidRulesError)
        if file.suffix.lower() == ".json" or text.lstrip().startswith("{"):
            document = parse_json(text, InvalidRulesError)
        else:
            document = parse_toml(text, InvalidRulesError)
        rules = changed_rules(STANDARD, document, any_case=True)
    for message in warnings_for(STANDARD, rules):
        warn(f"{file_label(path)}: {message}")
    return rules
