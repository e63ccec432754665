"""Random house rules, which may change any table."""

from collections.abc import Callable, Collection

import attrs

from fortune_luck._support.documents import Document
from fortune_luck._support.errors import FortuneLuckError
from fortune_luck.conformance.random_choices import NAMES, RandomChoices
from fortune_luck.conformance.requests import rules_after
from fortune_luck.tables.rows import Direction, Still, parse_pattern_id
from fortune_luck.tables.rules import PRESETS, STANDARD, Rules
from fortune_luck.tables.scale import Die, Grade

_RARE_PATTERNS = (
    *("triple:11", "triple:17", "triple:20", "double:12-low", "double:12-high", "double:1-low"),
    *("sequence:9-10-11", "sequence:2-10-20", "sequence:1-4-9", "sequence:490", "sequence:049"),
)
_TALLY_COUNTS = (1, 1, 2, 3, 4, 11, 12, 13, 21, 22, 23, 101, 111)  # each ends in its own way
_EVENT_DATA: tuple[object, ...] = (None, False, True, 0, "", [], {}, [1, None], {"a": {"b": None}})
_MISSING_ENTRIES = {
    "patterns": "triple:99",
    "tallies": "missing",
    "events": "missing",
    "karma": "missing",
    "die_types": "99",
    "die_counts": "99",
}
_ATTEMPTS = 20


class HouseRuleMaker:
    def __init__(self, choices: RandomChoices, rules: Rules) -> None:
        self._choices = choices
        self._rules = rules

    def make(self, level: int, pattern_id: str) -> Document:
        """Rewrite one level and one pattern."""
        return {"levels": {str(level): self._level()}, "patterns": {pattern_id: self._pattern()}}

    def pattern_id(self) -> str:
        """Name a pattern of three d10, which the tables may or may not have."""
        choices = self._choices
        low = choices.between(0, 6)
        middle = choices.between(low + 1, 8)
        high = choices.between(middle + 1, 9)
        return choices.pick(
            [
                f"triple:{choices.roll(10)}",
                f"double:{high}-{choices.pick(['low', 'high'])}",
                f"sequence:{low}{middle}{high}",
            ]
        )

    def any_changes(self) -> Document:
        """Give a preset or house rules, which hold together with the tables."""
        if self._choices.one_in(4):
            return self._preset()
        for _ in range(_ATTEMPTS):
            changes = self._attempt()
            if self._choices.one_in(6):  # rules that are all but a preset are still not one
                table = self._choices.pick(changes)
                changes = {table: changes[table]}
            try:
                rules_after(self._rules, changes)
            except FortuneLuckError:  # a clash with the tables is more than a port need notice
                continue
            return changes
        return {}

    def removal_of_nothing(self) -> Document:
        """Give changes that remove an entry which is not there, and so are refused."""
        table, key = self._choices.pick(_MISSING_ENTRIES.items())
        return {table: {key: self._choices.maybe(False)}}

    def _preset(self) -> Document:
        preset = self._choices.pick(PRESETS.values())
        if self._rules is STANDARD and not self._choices.one_in(12):
            return preset.changes()
        return preset.to_dict()

    def _attempt(self) -> Document:
        choices = self._choices
        level = choices.roll(15)
        pattern_id = choices.pick(_RARE_PATTERNS) if choices.one_in(5) else self.pattern_id()
        changes = self.make(level, pattern_id)
        row = changes["levels"][str(level)]
        pattern = changes["patterns"][pattern_id]
        row["reach"] = choices.between(0, 3)
        _, faces = parse_pattern_id(pattern_id)
        if faces and choices.one_in(2):  # so that both clauses act in one check
            row["on_face"]["face"] = choices.pick(faces)
        if choices.one_in(4):
            self._narrate(row)
        if choices.one_in(3):
            changes["tallies"] = self._new_tally([pattern, *row.values()])
        if choices.one_in(3):
            changes["events"] = self._new_event(pattern, row["on_face"])
        if choices.one_in(6):
            changes["karma"] = self._new_stance(row)
        if self._rules.patterns and choices.one_in(5):
            changes["patterns"].setdefault(choices.pick(self._rules.patterns), choices.maybe(False))
        self._respell(changes["levels"])
        self._respell(pattern)
        others: dict[str, Callable[[], object]] = {
            "die_types": self._die_types,
            "die_counts": lambda: self._toggled(
                self._rules.die_counts, [1, 3, 9], {"stability": "odd"}
            ),
            "margins": self._margins,
            "vane": lambda: {"throws": choices.roll(6), "fewest_dice": choices.pick([1, 3, 5, 9])},
            "fortune": self._fortune,
            "options": lambda: {name: choices.one_in(2) for name in attrs.asdict(STANDARD.options)},
            "version": lambda: 1,
        }
        for key, make in others.items():
            if choices.one_in(5):
                changes[key] = make()
        return changes

    def _narrate(self, row: Document) -> None:
        choices = self._choices
        event = choices.pick(self._rules.events or [None])
        row["narration"] = {"grade": self._grade(), "event": event, "every": self._tally()}
        if choices.one_in(2):
            row["narration"]["every"] = None
            row["escape"] = {"direction": choices.pick(Direction).value, "every": self._tally()}

    def _new_tally(self, clauses: list[object]) -> Document:
        """Have several clauses share a tally."""
        name = self._choices.pick([*NAMES, *self._rules.tallies])
        for clause in clauses:
            if isinstance(clause, dict) and "every" in clause and not self._choices.one_in(3):
                clause["every"] = name
        return {name: self._choices.pick(_TALLY_COUNTS)}

    def _new_event(self, pattern: Document, on_face: Document) -> Document:
        choices = self._choices
        name = choices.pick([*NAMES, *self._rules.events])
        pattern["events"].append(name)
        on_face["always"][choices.pick(["events", "already"])].insert(0, name)
        event = {
            "narrator": "table",
            "touches": "party",
            "good": choices.one_in(2),
            "text": choices.odd_text(),
        }
        return {
            name: event
            | choices.some_of({"reach": choices.between(0, 7), "data": choices.pick(_EVENT_DATA)})
        }

    def _new_stance(self, row: Document) -> Document:
        choices = self._choices
        row["karma"] = choices.pick(NAMES)
        return {
            row["karma"]: choices.some_of(
                {"low": choices.between(-2, 0), "high": choices.between(0, 2)}
            )
        }

    def _respell(self, changes: Document) -> None:
        """Leave some fields to be merged or to take their defaults, and write null as false."""
        for key, value in list(changes.items()):
            if isinstance(value, dict):
                self._respell(value)
            elif value is None and self._choices.one_in(3):
                changes[key] = False
            elif (not value or key in ("times", "reach")) and self._choices.one_in(4):
                del changes[key]

    def _toggled(self, table: Collection[int], keys: list[int], row: Document) -> Document:
        """Remove an entry that is there, or add one that is not."""
        key = self._choices.pick(keys)
        return {str(key): self._choices.maybe(False) if key in table else row}

    def _die_types(self) -> Document:
        row = {"tendency": "neutral"} | self._choices.some_of({"shows_zero": True})
        changes = self._toggled(self._rules.die_types, [2, 3, 3, 7, 10, 100, 1000, 2048], row)
        sides = self._choices.pick(self._rules.die_types)
        changes.setdefault(str(sides), {"shows_zero": not self._rules.die_types[sides].shows_zero})
        return changes

    def _margins(self) -> Document:
        choices = self._choices
        grades = [grade.value for grade in Grade if not choices.one_in(3)]
        margins: Document = {grade.value: None for grade in self._rules.margins}
        low = None
        high = choices.between(-6, 0)
        for grade in grades:
            margins[grade] = {"low": low, "high": None if grade == grades[-1] else high}
            low = high + 1
            high += choices.roll(2)
        return margins

    def _fortune(self) -> Document:
        choices = self._choices
        weak = choices.between(2, 5)
        strong = weak + choices.roll(4)
        sides = strong + choices.between(0, 4)
        outcomes = {
            "failure": {"low": 1, "high": weak - 1, "how_much": choices.odd_text()},
            "weak_success": {"low": weak, "high": strong - 1, "for_roller": choices.odd_text()},
            "strong_success": {"low": strong, "high": sides},
        }
        others = {
            "no_stat_dice": choices.roll(4),
            "empty_pool_dice": choices.roll(4),
            "entities": {choices.pick(NAMES): {"stats": [], "thrown_by": choices.pick(NAMES)}},
            "modifiers": {"position": choices.pick([None, {"applies": False}, {"applies": True}])},
        }
        return {"sides": sides, "outcomes": outcomes} | choices.some_of(others)

    def _level(self) -> Document:
        choices = self._choices
        adjust = {"kept": self._die(), "by": self._die(), "times": choices.between(-2, 2)}
        on_face = {
            "face": choices.roll(10),
            "always": self._effect(),
            "every": self._tally(),
            "then": self._effect(),
        }
        return {
            "narration": None,
            "escape": None,
            "keep": choices.maybe({"die": self._die(), "every": self._tally()}),
            "adjust": choices.maybe(adjust),
            "on_face": on_face,
            "companions": choices.maybe({"die": self._die(), "every": self._tally()}),
            "sequences_need": choices.maybe([choices.roll(10)]) or [],
            "only_shifts": choices.maybe(choices.pick(Direction).value),
        }

    def _pattern(self) -> Document:
        choices = self._choices
        pattern: Document = {
            "shift": choices.between(-8, 8),
            "events": self._events(),
            "instead": None,
            "up_to_level": choices.maybe(choices.between(6, 15)),
            "still": choices.maybe(choices.pick(Still).value),
            "every": self._tally(),
            "then": self._effect(),
            "naturally": {self._grade(): event for event in self._events()},
        }
        if choices.one_in(6):
            pattern["instead"] = self._grade()
        return pattern

    def _effect(self) -> Document:
        floor, cap = sorted([self._choices.pick(Grade), self._choices.pick(Grade)])
        return {
            "at_most": self._choices.maybe(cap.value),
            "at_least": self._choices.maybe(floor.value),
            "events": self._events(),
            "already": self._events(),
        }

    def _die(self) -> str:
        return self._choices.pick(Die).value

    def _grade(self) -> str:
        return self._choices.pick(Grade).value

    def _tally(self) -> str | None:
        return self._choices.maybe(self._choices.pick([*self._rules.tallies, None]))

    def _events(self) -> list[str]:
        if not self._rules.events or self._choices.one_in(2):
            return []
        return [self._choices.pick(self._rules.events)]
