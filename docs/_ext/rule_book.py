"""The tables of the rule book and the crib, with an anchor for each level and pattern."""

import fortune_luck as fl
from fortune_luck.wording.rule_book import TABLES, Rows
from fortune_luck.wording.translations import signed, spaced

PLAIN_TABLES = ["margins", "die-types", "die-counts", "karma", "entities"]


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
    found["crib_levels"] = [(name, text) for name, _, text in TABLES["levels"](fl.STANDARD)]
    return found


def passages() -> dict[str, str]:
    """Give the tables that read better as text: five columns are too many for a phone."""
    outcomes = []
    for outcome, faces, how_much, how_good, meaning in TABLES["outcomes"](fl.STANDARD)[1:]:
        heading = f"**{str(outcome).capitalize()}, on {faces}.**"
        outcomes.append(f"- {heading} {meaning} Amount: {how_much}. Quality: {how_good}.")
    found = {"outcomes": "\n".join(outcomes)}
    for kind in "triples", "sequences", "doubles":
        shifts = []
        for pattern in getattr(fl.STANDARD, kind).values():
            shift = f"**{dice_of(pattern.id)}**&nbsp;{signed(pattern.shift)}"
            events = " ".join(f"({spaced(event)})" for event in pattern.events)
            shifts.append(f"{shift} {events}".strip())
        found[f"crib_{kind}"] = ", ".join(shifts) + "."
    return found


def anchor(row_id: str) -> str:
    return f'<span id="{row_id.replace(":", "-")}"></span>'


def dice_of(pattern_id: str) -> str:
    kind, _, name = pattern_id.partition(":")
    face, _, side = name.partition("-")
    if kind == "double":
        return f"{face}s {side}"
    return face[-1] * 3 if kind == "triple" else name


def pattern_cell(pattern_id: str) -> str:
    """The search skips numbers in the text, but finds a pattern's dice and name in the index."""
    kind, _, name = pattern_id.partition(":")
    dice = dice_of(pattern_id)
    spoken = f"triple {name}s" if kind == "triple" else f"{kind} {dice}"
    unseen_entry = f"{{index}}`\u200b<! {spoken}>`"
    return f"{anchor(pattern_id)}{{index}}`{dice} <! {dice}>`{unseen_entry}"
