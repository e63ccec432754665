"""Fresh cases for the checker, which no port can have been fitted to."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

import attrs

from fortune_luck._support.documents import Document
from fortune_luck._support.errors import FortuneLuckError
from fortune_luck.conformance.kit import expected_reply, is_core
from fortune_luck.conformance.protocol import rules_after
from fortune_luck.dice.pools import MOST_SIDES, Faces, Pool
from fortune_luck.dice.sources import SeededDice
from fortune_luck.play.checks import dice_needed
from fortune_luck.play.fortune import fortune_dice_needed
from fortune_luck.play.luck import Luck
from fortune_luck.tables.rows import Direction, Still, as_thrown, parse_pattern_id
from fortune_luck.tables.rules import Rules
from fortune_luck.tables.scale import LEVELS, Die, Grade

T = TypeVar("T")


class RandomChoices(SeededDice):
    def pick(self, items: Iterable[T]) -> T:
        choices = list(items)[:MOST_SIDES]
        return choices[self.roll(len(choices)) - 1]

    def between(self, lowest: int, highest: int) -> int:
        return lowest + self.roll(highest - lowest + 1) - 1

    def one_in(self, times: int) -> bool:
        return self.roll(times) == 1

    def maybe(self, value: T) -> T | None:
        if self.one_in(2):
            return value
        return None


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


_USUAL_POOL = (10, 10, 10)


def random_cases(
    count: int,
    seed: int,
    rules: Rules,
    *,
    core: bool = False,
    house_rules: bool = True,
    game_rolls: bool = True,
) -> Iterator[Document]:
    maker = _RequestMaker(
        RandomChoices(seed), rules, house_rules=house_rules and not core, game_rolls=game_rolls
    )
    made = 0
    while made < count:
        ruling, request = maker.any_request()
        case = {
            "id": f"random/{made + 1}",
            "description": f"Case {made + 1} of seed {seed}.",
            "ruling": ruling,
            "request": request,
            "reply": expected_reply(request, rules),
        }
        if not core or is_core(case):
            made += 1
            yield case


@attrs.frozen
class _RequestMaker:
    """Leans toward what is rare in play: patterns, tallies about to fire, omens falling due."""

    choices: RandomChoices
    rules: Rules
    house_rules: bool
    game_rolls: bool

    def any_request(self) -> tuple[str, Document]:
        """Give a request, and the anchor of the specification that it is about."""
        kind = self.choices.roll(20)
        if kind == 1:
            return "narration", {"op": "dice_needed", **self._character()}
        if kind == 2:
            return "fortune", self._fortune()
        if kind <= 4:
            return "vane", self._vane()
        if kind <= 7 and self.house_rules:
            return "house-rules", self._check_under_house_rules()
        return "check", self._check()

    def _check(self) -> Document:
        request = {"op": "check", **self._character(), **self._terms()}
        request["faces"] = self._throw(dice_needed(Luck(**request["luck"]), rules=self.rules))
        return request

    def _check_under_house_rules(self) -> Document:
        request = self._check()
        luck = request["luck"]
        maker = HouseRuleMaker(self.choices, self.rules)
        pattern_id = maker.pattern_id()
        changes = maker.make(luck["level"], pattern_id)
        try:
            rules_after(self.rules, changes)
        except FortuneLuckError:  # a clash with the tables is more than a port need notice
            return request
        request["rules"] = changes

        pool = tuple(luck["pool"])
        faces = _fitted(_throw_of(pattern_id), pool)
        if self.choices.one_in(4):
            faces = self._throw(pool)
        request["faces"] = faces
        luck["doubles"] = not self.choices.one_in(4)
        if not self.choices.one_in(3):
            changes["levels"][str(luck["level"])]["on_face"]["face"] = self.choices.pick(faces)
        return request

    def _terms(self) -> Document:
        choices = self.choices
        pulling_levels = [level for level, row in self.rules.levels.items() if row.companions]
        levels = [*LEVELS, *pulling_levels, *pulling_levels, *pulling_levels]
        terms: Document = {
            "influenced_by": [int(choices.pick(levels)) for _ in range(choices.between(0, 3))]
        }
        if self.game_rolls and choices.one_in(5):
            count = choices.pick([1, 2, 3, 3, 3, 4])
            terms["game_grades"] = [choices.pick(Grade).value for _ in range(count)]
            return terms
        terms["difficulty"] = choices.roll(12)
        terms["modifier"] = choices.between(-3, 3)
        if choices.one_in(4):
            terms["natural"] = choices.pick(Grade).value
        return terms

    def _vane(self) -> Document:
        pool = self._pool()
        throws = [self._plain_throw(pool) for _ in range(self.choices.roll(30))]
        return {"op": "vane", **self._character(), "pool": list(pool), "throws": throws}

    def _fortune(self) -> Document:
        stat = self.choices.pick([None, 0, 1, 2, 3, 4, 5])
        position = self.choices.between(-2, 2)
        try:
            faces = self._throw(fortune_dice_needed(stat, position=position, rules=self.rules))
        except FortuneLuckError:  # house rules may forbid a position, and then so must the port
            faces = []
        return {"op": "fortune", "faces": faces, "stat": stat, "position": position}

    def _character(self) -> Document:
        choices = self.choices
        tallies = {}
        for name, fires_at in self.rules.tallies.items():
            if choices.one_in(2):
                tallies[name] = max(fires_at - choices.pick([0, 1, 1, 1, 2, 3]), 0)
        omen = None
        if choices.one_in(4):
            omen = {"shift": choices.between(-14, 14), "due": choices.roll(3)}
        options = {}
        for name, is_on in attrs.asdict(self.rules.options).items():
            if choices.one_in(4):
                options[name] = not is_on
        luck = {
            "level": choices.pick(LEVELS).value,
            "pool": list(self._pool()),
            "doubles": choices.one_in(3),
            "tallies": tallies,
            "omen": omen,
        }
        return {"luck": luck, "options": options}

    def _pool(self) -> Pool:
        allows_usual = 10 in self.rules.die_types and 3 in self.rules.die_counts
        if allows_usual and not self.choices.one_in(3):
            return _USUAL_POOL
        count = self.choices.pick(self.rules.die_counts)
        pool = [self.choices.pick(self.rules.die_types)] * count
        for place in range(count):
            if self.choices.one_in(4):
                pool[place] = self.choices.pick(self.rules.die_types)
        return tuple(pool)

    def _throw(self, pool: Pool) -> list[int]:
        if pool and self.choices.one_in(5):
            return [self.choices.roll(min(pool))] * len(pool)
        if pool and self.rules.sequences and self.choices.one_in(4):
            return _fitted(_throw_of(self.choices.pick(self.rules.sequences)), pool)
        return self._plain_throw(pool)

    def _plain_throw(self, pool: Pool) -> list[int]:
        return [self.choices.roll(sides) for sides in pool]


def _throw_of(pattern_id: str) -> Faces:
    """Give three dice that make a pattern."""
    kind, faces = parse_pattern_id(pattern_id)
    if kind == "sequence":
        return as_thrown(faces)
    digits, _, side = pattern_id.partition(":")[2].partition("-")
    face = int(digits)
    odd_die = {"": face, "low": face + 1, "high": face - 1}[side]
    return face, odd_die, face


def _fitted(three_dice: Faces, pool: Pool) -> list[int]:
    """Spread three faces over a pool, out of order, as far as its dice can show them."""
    faces = [three_dice[(place + 1) % 3] for place in range(len(pool))]
    return [min(face, sides) for face, sides in zip(faces, pool, strict=True)]
