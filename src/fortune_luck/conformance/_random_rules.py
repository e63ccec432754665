"""Random house rules, which bring together clauses that the standard tables keep apart."""

from fortune_luck._documents import Document
from fortune_luck._rules import Rules
from fortune_luck._scale import Die, Grade
from fortune_luck.conformance._picker import Picker
from fortune_luck.tables import Direction, Still


class HouseRuleMaker:
    def __init__(self, chance: Picker, rules: Rules) -> None:
        self._chance = chance
        self._rules = rules

    def make(self, level: int, pattern_id: str) -> Document:
        """Rewrite one level and one pattern."""
        return {"levels": {str(level): self._level()}, "patterns": {pattern_id: self._pattern()}}

    def pattern_id(self) -> str:
        """Name a pattern of three d10, which the tables may or may not have."""
        chance = self._chance
        low = chance.between(0, 6)
        middle = chance.between(low + 1, 8)
        high = chance.between(middle + 1, 9)
        return chance.pick(
            [
                f"triple:{chance.roll(10)}",
                f"double:{high}-{chance.pick(['low', 'high'])}",
                f"sequence:{low}{middle}{high}",
            ]
        )

    def _level(self) -> Document:
        chance = self._chance
        adjust = {"kept": self._die(), "by": self._die(), "times": chance.between(-2, 2)}
        on_face = {
            "face": chance.roll(10),
            "always": self._effect(),
            "every": self._tally(),
            "then": self._effect(),
        }
        return {
            "narration": None,
            "escape": None,
            "keep": chance.maybe({"die": self._die(), "every": self._tally()}),
            "adjust": chance.maybe(adjust),
            "on_face": on_face,
            "companions": chance.maybe({"die": self._die(), "every": self._tally()}),
            "sequences_need": chance.maybe([chance.roll(10)]) or [],
            "only_shifts": chance.maybe(chance.pick(Direction).value),
        }

    def _pattern(self) -> Document:
        chance = self._chance
        pattern: Document = {
            "shift": chance.between(-8, 8),
            "events": self._events(),
            "instead": None,
            "up_to_level": chance.maybe(chance.between(6, 15)),
            "still": chance.maybe(chance.pick(Still).value),
            "every": self._tally(),
            "then": self._effect(),
            "naturally": {self._grade(): event for event in self._events()},
        }
        if chance.one_in(6):
            pattern["instead"] = self._grade()
        return pattern

    def _effect(self) -> Document:
        floor, cap = sorted([self._chance.pick(Grade), self._chance.pick(Grade)])
        return {
            "at_most": self._chance.maybe(cap.value),
            "at_least": self._chance.maybe(floor.value),
            "events": self._events(),
            "already": self._events(),
        }

    def _die(self) -> str:
        return self._chance.pick(Die).value

    def _grade(self) -> str:
        return self._chance.pick(Grade).value

    def _tally(self) -> str | None:
        return self._chance.maybe(self._chance.pick([*self._rules.tallies, None]))

    def _events(self) -> list[str]:
        if not self._rules.events or self._chance.one_in(2):
            return []
        return [self._chance.pick(self._rules.events)]
