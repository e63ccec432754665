"""The tables of the rules page, with an anchor for each level and pattern."""

import fortune_luck as fl
from fortune_luck._wording.rule_book import TABLES, Rows

PLAIN_TABLES = ["margins", "die-types", "die-counts", "karma", "outcomes", "entities"]


def tables() -> dict[str, Rows]:
    found = {name.replace("-", "_"): TABLES[name](fl.STANDARD) for name in PLAIN_TABLES}
    heading, *rows = TABLES["levels"](fl.STANDARD)
    found["levels"] = [heading]
    for level, (name, *rest) in zip(fl.Level, rows, strict=True):
        found["levels"].append((f"{anchor(f'level:{level}')}{name}", *rest))
    for kind in "triples", "sequences", "doubles":
        heading, *rows = TABLES[kind](fl.STANDARD)
        found[kind] = [("Dice", *heading[1:])]
        found[kind] += [(pattern_cell(str(pattern_id)), *rest) for pattern_id, *rest in rows]
    return found


def anchor(row_id: str) -> str:
    return f'<span id="{row_id.replace(":", "-")}"></span>'


def pattern_cell(pattern_id: str) -> str:
    """The search skips numbers in the text, but finds them in the index."""
    kind, _, name = pattern_id.partition(":")
    face, _, side = name.partition("-")
    if kind == "double":
        return f"{anchor(pattern_id)}{face}s {side}"
    dice = face[-1] * 3 if kind == "triple" else name
    return f"{anchor(pattern_id)}{{index}}`{dice} <! {dice}>`"
