"""Tempered luck: the house rule that keeps luck mostly in mid-scale."""

import tomllib
from importlib import resources

from fortune_luck._luck.rules import STANDARD

_FILE = resources.files("fortune_luck._house_rules").joinpath("tempered.toml")

TEMPERED = STANDARD.with_changes(tomllib.loads(_FILE.read_text(encoding="utf-8")))
