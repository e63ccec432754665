"""Random requests about one roll or one table."""

from collections.abc import Collection

import attrs

from fortune_luck._support.documents import Document
from fortune_luck._support.documents.shapes import write
from fortune_luck._support.errors import FortuneLuckError
from fortune_luck.conformance.random_choices import NAMES, RandomChoices
from fortune_luck.conformance.random_texts import TextMaker
from fortune_luck.dice.pools import MOST_SIDES, Faces, Pool
from fortune_luck.play.checks import dice_needed
from fortune_luck.play.fortune import fortune_dice_needed
from fortune_luck.play.luck import Luck
from fortune_luck.tables.rows import as_thrown, parse_pattern_id
from fortune_luck.tables.rules import Rules
from fortune_luck.tables.scale import LEVELS, Grade, Level

_USUAL_POOL = (10, 10, 10)


@attrs.frozen
class RequestMaker:
    """Leans toward what is rare in play: patterns, tallies about to fire, omens falling due."""

    choices: RandomChoices
    rules: Rules  # with the changes
    changes: Document  # the house rules that each request carries
    skipped: Collection[str]  # the topics that the port does without
    is_plain: bool = False  # whether to avoid odd names and spellings, as --core does

    @property
    def texts(self) -> TextMaker:
        return TextMaker(self.choices)

    def request(self, op: str, **keys: object) -> Document:
        if self.changes:
            keys["rules"] = self.changes
        return {"op": op, **keys}

    # Checks

    def check(self) -> Document:
        if "game-rolls" not in self.skipped and self.choices.one_in(5):
            count = self.choices.pick([1, 2, 3, 3, 3, 4])
            return self._check(game_grades=[self.choices.pick(Grade).value for _ in range(count)])
        return self._check(**self._grading())

    def charmed_check(self) -> Document:
        return self._check(charm=self.charm(), **self._grading())

    def scored_check(self) -> Document:
        choices = self.choices
        grades = [choices.pick(Grade).value, choices.pick(Grade).value]
        return self._check(
            game_grades=[choices.pick(grades) for _ in range(3)],
            game_scores=[choices.pick([-10, -9, -1, 0, 0, 1, 9, 10]) for _ in range(3)],
            **self.any_charm(),
        )

    def check_of_text(self) -> Document:
        roll, throws = self.texts.roll_to_play()
        return self._check(roll=roll, game_throws=throws, **self.any_charm())

    def check_of_chance(self) -> Document:
        roll, throws = self.texts.chance()
        return self._check(roll=roll, game_throws=throws, **self.any_charm())

    def check_with_faces(self) -> Document:
        """Give any check but one whose game's throws are only grades."""
        if "text-rolls" not in self.skipped and self.choices.one_in(2):
            if "chances" not in self.skipped and self.choices.one_in(4):
                return self.check_of_chance()
            return self.check_of_text()
        return self._check(**self._grading(), **self.any_charm())

    def any_check(self) -> Document:
        if "scores" not in self.skipped and self.choices.one_in(12):
            return self.scored_check()
        return self.check() if self.choices.one_in(4) else self.check_with_faces()

    def _check(self, **terms: object) -> Document:
        request = self.request(
            "check", **self._character(), influenced_by=self.influences(), **terms
        )
        aim = self._aim(request) if self.choices.one_in(3) else None
        luck = Luck(**request["luck"])
        pool = dice_needed(luck, charm=request.get("charm", 0), rules=self.rules)
        request["faces"] = self._fitted(aim, pool) if aim else self.throw(pool)
        return request

    def _aim(self, request: Document) -> Faces | None:
        """Set a check up for a clause that chance would seldom reach, and give its three dice."""
        choices = self.choices
        luck = request["luck"]
        rare = [each for each in self.rules.patterns.values() if each.then or each.up_to_level]
        sequences = [each for each in rare if each.kind == "sequence"]
        if rare and not choices.one_in(3):
            pattern = choices.pick(rare + sequences * 2)
            if pattern.up_to_level:
                luck["level"] = min(pattern.up_to_level + choices.pick([-1, 0, 0, 0, 1]), 15) or 1
            if pattern.every:
                luck["tallies"][pattern.every] = self.rules.tallies[pattern.every] - 1
            request["options"]["reverse_sequences"] = choices.one_in(2)
            return _throw_of(pattern.id)
        near = min(max(luck["level"] + request.get("charm", 0), 2), 14)
        clause = self.rules.levels[Level(near)].on_face
        if clause is None:
            return None
        return clause.face, clause.face, choices.roll(10)

    def _grading(self) -> Document:
        choices = self.choices
        terms: Document = {"difficulty": choices.roll(12), "modifier": choices.between(-3, 3)}
        if choices.one_in(4):
            terms["natural"] = choices.pick(Grade).value
        if not self.is_plain and choices.one_in(3):
            terms["difficulty"] = choices.pick([0, 0, -2, 6, 25, 10**12])
            return choices.some_of(terms)
        return terms

    # The other ops

    def dice_needed(self) -> Document:
        return self.request("dice_needed", **self._character(), **self.any_charm())

    def preview(self) -> Document:
        return self.request(
            "preview", **self._character(), influenced_by=self.influences(), **self.any_charm()
        )

    def vane(self) -> Document:
        choices = self.choices
        request = self.request("vane", **self._character(), pool=list(self._pool()))
        pool = tuple(request["pool"])
        if not self.is_plain and choices.one_in(3):
            pool = tuple(request["luck"]["pool"])
            del request["pool"]
        elif not self.is_plain and choices.one_in(6):
            pool = pool[:1] * self.rules.vane.fewest_dice
            request["pool"] = list(pool)
        request["throws"] = [self._plain_throw(pool) for _ in range(choices.roll(30))]
        if choices.one_in(2):
            request["throws"].insert(choices.between(0, 3), self.throw(pool))
        return request

    def vane_dice_needed(self) -> Document:
        face = self.choices.between(0, len(self.rules.die_types) + 1)
        return self.request("vane_dice_needed", **self._character(), face=face)

    def fortune_terms(self) -> Document:
        stats = [None, 0, 1, 2, 3, 4, 5]
        if not self.is_plain and self.choices.one_in(6):
            stats = [-1, -2, 99, 100, 101]
        return {
            "stat": self.choices.pick(stats),
            "position": self.choices.pick([-2, -1, 0, 0, 1, 2]),
        }

    def fortune(self) -> Document:
        terms = self.fortune_terms()
        try:
            pool = fortune_dice_needed(**terms, rules=self.rules)
        except FortuneLuckError:  # the port must refuse it too
            pool = ()
        return self.request("fortune", faces=list(map(self.choices.roll, pool)), **terms)

    def karma(self) -> Document:
        choices = self.choices
        amount = choices.pick([-3, 0, 1, 5, 10**12])
        return self.request(
            "karma", **self._character(), amount=amount, adjustment=choices.between(-3, 3)
        )

    def lookup(self) -> Document:
        choices = self.choices
        table = choices.pick(
            [
                "levels",
                "events",
                "events",
                "die_types",
                "die_counts",
                "outcomes",
                "entities",
                "modifiers",
            ]
        )
        owner = self.rules if hasattr(self.rules, table) else self.rules.fortune
        changed = (self.changes | self.changes.get("fortune", {})).get(table)
        keys = NAMES if choices.one_in(8) else changed or write(getattr(owner, table)) or NAMES
        return self.request("lookup", table=table, key=choices.pick(keys))

    def stream(self) -> Document:
        choices = self.choices
        sides = [
            choices.pick([1, 2, 6, 10, MOST_SIDES, choices.roll(MOST_SIDES)]) for _ in range(12)
        ]
        if choices.one_in(2):
            return {"op": "stream", "text": choices.seed_text(), "sides": sides}
        return {"op": "stream", "seed": choices.seed_digits(), "sides": sides}

    def amount(self) -> Document:
        choices = self.choices
        text, throws = self.texts.any_amount()
        after = {
            "kept": choices.pick([None, "low", "middle", "high", "low", "high"]),
            "played_level": self.level(),
        }
        request = self.request("amount", text=text, throws=throws)
        if not choices.one_in(8):
            request["after"] = after
        return request | choices.some_of({"lower_is_better": not choices.one_in(4)})

    # Their parts

    def level(self) -> int:
        changed = self.changes.get("levels")
        if changed and not self.choices.one_in(3):
            return int(self.choices.pick(changed))
        return self.choices.pick([2, 14, *map(int, LEVELS)])

    def influences(self) -> list[int]:
        pulling = [int(level) for level, row in self.rules.levels.items() if row.companions]
        count = self.choices.between(0, 3)
        return [self.choices.pick([self.level(), self.level(), *pulling]) for _ in range(count)]

    def charm(self) -> int:
        return self.choices.pick([-1, +1]) * self.choices.pick([0, 1, 1, 2, 3, 4, 6, 14, 10**12])

    def any_charm(self) -> Document:
        if "charms" not in self.skipped and self.choices.one_in(3):
            return {"charm": self.charm()}
        return {}

    def luck(self) -> Document:
        choices = self.choices
        tallies = {}
        for name, fires_at in self.rules.tallies.items():
            if choices.one_in(2):
                tallies[name] = max(fires_at - choices.pick([0, 1, 1, 1, 2, 3]), 0)
        if not self.is_plain and choices.one_in(3):
            tallies[choices.pick([*NAMES, *self.rules.tallies])] = choices.pick([0, 1, 3, 99])
        omen = None
        if choices.one_in(4):
            omen = {"shift": choices.between(-14, 14), "due": choices.roll(3)}
        return {
            "level": self.level(),
            "pool": list(self._pool()),
            "doubles": choices.one_in(2),
            "tallies": tallies,
            "omen": omen,
        }

    def _character(self) -> Document:
        options = {}
        for name, is_on in attrs.asdict(self.rules.options).items():
            if self.choices.one_in(4):
                options[name] = not is_on
        return {"luck": self.luck(), "options": options}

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

    def throw(self, pool: Pool) -> list[int]:
        faces = self._notable_throw(pool) if pool else []
        if self.is_plain or not self.choices.one_in(4):
            return faces
        zeros = [sides for sides, row in self.rules.die_types.items() if row.shows_zero]
        return [
            0 if face == sides and sides in zeros else face
            for face, sides in zip(faces, pool, strict=True)
        ]

    def _notable_throw(self, pool: Pool) -> list[int]:
        choices = self.choices
        changed = self.changes.get("patterns")
        if changed and choices.one_in(2):
            return self._fitted(_throw_of(choices.pick(changed)), pool)
        if choices.one_in(6):
            return [choices.roll(min(pool))] * len(pool)
        if self.rules.sequences and choices.one_in(4):
            return self._fitted(_throw_of(choices.pick(self.rules.sequences)), pool)
        return self._plain_throw(pool)

    def _plain_throw(self, pool: Pool) -> list[int]:
        return [self.choices.roll(sides) for sides in pool]

    def _fitted(self, three_dice: Faces, pool: Pool) -> list[int]:
        """Spread three faces over a pool, in any order, as far as its dice can show them."""
        faces = self.choices.shuffled(three_dice[place % 3] for place in range(len(pool)))
        return [min(max(face, 1), sides) for face, sides in zip(faces, pool, strict=True)]


def _throw_of(pattern_id: str) -> Faces:
    """Give three dice that make a pattern."""
    kind, faces = parse_pattern_id(pattern_id)
    if kind == "sequence":
        return as_thrown(faces)
    digits, _, side = pattern_id.partition(":")[2].partition("-")
    face = int(digits)
    odd_die = {"": face, "low": face + 1, "high": face - 1}[side]
    return face, odd_die, face
