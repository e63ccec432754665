"""Fresh cases for the checker, which no port can have been fitted to."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeVar

import attrs

from fortune_luck._support.documents import Document
from fortune_luck._support.errors import FortuneLuckError
from fortune_luck.conformance.kit import expected_reply, is_core
from fortune_luck.conformance.requests import rules_after
from fortune_luck.dice.notation import read_amount
from fortune_luck.dice.pools import MOST_SIDES, Faces, Pool
from fortune_luck.dice.slips import place_of_main_dice
from fortune_luck.dice.sources import SeededDice
from fortune_luck.play.checks import dice_needed
from fortune_luck.play.fortune import fortune_dice_needed
from fortune_luck.play.luck import Luck
from fortune_luck.play.party import Party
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
_TERMS = ["d20", "2d6", "d%", "4dF", "2d20kh", "3d8kl2", "4d6dl1", "3d6dh", "5d6cs>=5"]


def random_cases(
    count: int,
    seed: int,
    rules: Rules,
    *,
    core: bool = False,
    skipped: Collection[str] = (),
) -> Iterator[Document]:
    """Make cases of any topic but the ``skipped``; with ``core``, only those that pass as core."""
    maker = RequestMaker(
        RandomChoices(seed),
        rules,
        house_rules="house-rules" not in skipped and not core,
        game_rolls="game-rolls" not in skipped,
    )
    plugin_topics = [topic for topic in PLUGIN_TOPICS if topic not in skipped and not core]
    made = 0
    while made < count:
        if plugin_topics and maker.choices.one_in(3):
            ruling, make = PLUGIN_TOPICS[maker.choices.pick(plugin_topics)]
            request = make(maker)
        else:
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
class RequestMaker:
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

    def charmed_check(self) -> Document:
        request = {"op": "check", **self._character(), "charm": self._charm()}
        request["influenced_by"] = self._terms()["influenced_by"]
        request["faces"] = self._luck_faces(request)
        return request

    def scored_check(self) -> Document:
        request = self._looking_ahead("check", with_charm=False)
        request["faces"] = self._luck_faces(request)
        request["game_grades"] = [self.choices.pick(["failure", "success"]) for _ in range(3)]
        request["game_scores"] = [self.choices.between(-1, 2) for _ in range(3)]
        return request

    def text_roll(self) -> Document:
        roll, throws = self._roll_with_throws()
        if self.choices.one_in(2):
            return {"op": "text_roll", "text": roll, "faces": throws[0]}
        request = self._looking_ahead("check", with_charm=False)
        return {**request, "faces": self._luck_faces(request), "roll": roll, "game_throws": throws}

    def secret_words(self) -> Document:
        request = self._looking_ahead("secret_words", with_charm=False)
        request["faces"] = self._luck_faces(request)
        request["difficulty"] = self.choices.roll(12)
        request["modifier"] = self.choices.between(-3, 3)
        return request

    def game_throws_needed(self) -> Document:
        return self._looking_ahead("game_throws_needed", with_charm=False)

    def preview(self) -> Document:
        return self._looking_ahead("preview", with_charm=True)

    def fortune_dice_needed(self) -> Document:
        fortune = self._fortune()
        return {
            "op": "fortune_dice_needed",
            "stat": fortune["stat"],
            "position": fortune["position"],
        }

    def amount(self) -> Document:
        choices = self.choices
        text = self._total_text()
        kept = choices.pick([None, "low", "middle", "high", "low", "high"])
        return {
            "op": "amount",
            "text": text,
            "throws": self._three_throws(text),
            "after": {"kept": kept, "played_level": int(choices.pick([2, 14, *LEVELS]))},
            "lower_is_better": choices.one_in(3),
        }

    def reach(self) -> Document:
        party = self._party(size=self.choices.between(2, 9))
        far_reaching = [event.id for event in self.rules.events.values() if event.reach]
        events = [*far_reaching, *list(self.rules.events)[:2]]
        return {
            "op": "reach",
            "party": party.to_dict(),
            "name": self.choices.pick(party),
            "events": [event for event in events if self.choices.one_in(2)],
        }

    def party(self) -> Document:
        party = Party(self._party(size=self.choices.roll(3)), seed=self.choices.roll(2000))
        calls = [self._call(self.choices.pick(party)) for _ in range(self.choices.roll(8))]
        return {"op": "party", "party": party.to_dict(), "calls": calls}

    def _call(self, name: str) -> Document:
        choices = self.choices
        roll, _ = self._roll_with_throws()
        return choices.pick(
            [
                {"call": "check", "name": name, "difficulty": choices.roll(10)},
                {"call": "check", "name": name, "roll": roll},
                {"call": "check", "name": name, "roll": roll, "charm": self._charm()},
                {
                    "call": "amount",
                    "text": self._total_text(),
                    "lower_is_better": choices.one_in(2),
                },
                {"call": "vane", "name": name},
                {"call": "fortune", "stat": choices.pick([None, 0, 3])},
            ]
        )

    def _party(self, size: int) -> Party:
        choices = self.choices
        lucks = {}
        for name in "ABCDEFGHI"[:size]:
            lucks[name] = Luck(choices.pick([2, 3, 13, 14, choices.pick(LEVELS)]), self._pool())
        lists = {}
        for name in lucks:
            others = [other for other in lucks if other != name and not choices.one_in(8)]
            lists[name] = sorted(others, key=lambda _: choices.roll(100))
        return Party(lucks, lists)

    def _looking_ahead(self, op: str, *, with_charm: bool) -> Document:
        request = {"op": op, **self._character(), "influenced_by": self._terms()["influenced_by"]}
        if with_charm and self.choices.one_in(2):
            request["charm"] = self._charm()
        return request

    def _charm(self) -> int:
        return self.choices.pick([-1, +1]) * self.choices.pick([1, 1, 2, 3, 4, 6, 14])

    def _luck_faces(self, request: Document) -> list[int]:
        luck = Luck(**request["luck"])
        return self._throw(dice_needed(luck, charm=request.get("charm", 0), rules=self.rules))

    def _total_text(self) -> str:
        """Make up the terms of a roll. The number keeps it from being read as a count."""
        choices = self.choices
        text = ""
        for _ in range(choices.roll(2)):
            text += choices.pick(["+", "+", "-", "+-"]) + choices.pick(_TERMS)
            text += choices.pick(["", "", "", "*10"])
        return f"{text.removeprefix('+')}{choices.between(-3, 5):+}"

    def _three_throws(self, total_text: str) -> list[list[int]]:
        dice = read_amount(total_text).faces_of_each_die()
        return [[self.choices.pick(faces) for faces in dice] for _ in range(3)]

    def _roll_with_throws(self) -> tuple[str, list[list[int]]]:
        """Make up a roll whose targets lie close to its first throw, as may a crit or fumble."""
        choices = self.choices
        text = self._total_text()
        throws = self._three_throws(text)
        notation = read_amount(text)
        total = notation.total(tuple(throws[0]))
        natural = notation.natural(tuple(throws[0]))

        harder = choices.pick([+1, +1, -1])
        first_target = total - harder * choices.between(-1, 3)
        targets = [str(first_target + harder * place) for place in range(choices.roll(3))]
        text += f" {'>=' if harder > 0 else '<='} {'/'.join(targets)}"
        naturals = notation.terms[0].worths()[::harder]  # from the worst to the best
        half = len(naturals) // 2
        place = naturals.index(natural)
        best = len(naturals) - 1
        crit_place = place + choices.between(-1, 2)
        crit_place = min(max(crit_place, best - half + 1), best)
        fumble_place = place - choices.between(-1, 2)
        fumble_place = min(max(fumble_place, 0), half - 1)
        ending = ""
        if choices.one_in(2):
            ending += f" crit {naturals[crit_place]}"
        if choices.one_in(2):
            ending += f" fumble {naturals[fumble_place]}"
        if place_of_main_dice(notation) == 0:
            text += ending
        return text, throws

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


# For each optional topic that has random cases, its anchor in the specification and its maker.
PLUGIN_TOPICS: dict[str, tuple[str, Callable[[RequestMaker], Document]]] = {
    "charms": ("charm", RequestMaker.charmed_check),
    "scores": ("game-roll", RequestMaker.scored_check),
    "game-throws": ("game-roll", RequestMaker.game_throws_needed),
    "fortune-dice": ("fortune", RequestMaker.fortune_dice_needed),
    "text-rolls": ("text-roll", RequestMaker.text_roll),
    "amounts": ("amount", RequestMaker.amount),
    "preview": ("preview", RequestMaker.preview),
    "secret-words": ("secret-words", RequestMaker.secret_words),
    "reach": ("reach", RequestMaker.reach),
    "party": ("party", RequestMaker.party),
}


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
