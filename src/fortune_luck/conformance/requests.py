"""The requests of the line protocol that ask about one roll, or one table."""

import enum
import functools
import json
from collections.abc import Mapping
from typing import Annotated, Any, Protocol, TypeAlias, TypeVar

import attrs

from fortune_luck._support.documents import Document
from fortune_luck._support.documents.shapes import Between, Length, Name, read, write, write_key
from fortune_luck._support.errors import InvalidLuckError, InvalidRequestError
from fortune_luck._support.validation import int_if_whole, short_repr, unknown_name
from fortune_luck.dice.pools import MOST_SIDES, Sides
from fortune_luck.dice.sources import SeededDice, parse_seed
from fortune_luck.play.checks import dice_needed, resolve
from fortune_luck.play.fortune import FortuneRoll, resolve_fortune
from fortune_luck.play.game_rolls import GameRoll, Grader
from fortune_luck.play.luck import Luck, adjust_karma, karma_stance
from fortune_luck.play.options import CheckOptions, validate_options
from fortune_luck.play.results import Check
from fortune_luck.play.vane import VaneReading, parse_vane_pool, resolve_vane, vane_dice_needed
from fortune_luck.tables.rules import STANDARD, Rules, changed_rules
from fortune_luck.tables.scale import Grade, Level

LONGEST_LINE = 2**20

T = TypeVar("T")

AnyText: TypeAlias = Annotated[str, Length(0, LONGEST_LINE)]
# These are read only for their outer type at first. A mistake inside one has its own error
# code, which comes later in the specification's order.
AnyTable: TypeAlias = Mapping[AnyText, object]
AnyList: TypeAlias = tuple[object, ...]
IntegerIfGiven: TypeAlias = Annotated[int | None, int]  # it may be left out, but may not be null


class Request(Protocol):
    def answer(self, base: Rules) -> Document: ...


def read_by_kind(document: object, key: str, kinds: Mapping[str, type[T]]) -> T:
    """Read an object as the class that its ``key`` names."""
    if not isinstance(document, Mapping) or key not in document:
        raise InvalidRequestError(
            f"Expected an object with the key {key!r}, not {short_repr(document)}."
        )
    fields = dict(document)
    kind = fields.pop(key)
    if not isinstance(kind, str) or kind not in kinds:
        raise InvalidRequestError(unknown_name(key, kind, kinds))
    return read(kinds[kind], fields, InvalidRequestError)


def rules_after(base: Rules, changes: Mapping[str, object]) -> Rules:
    if not changes:
        return base
    return _rules_after_json(base, json.dumps(changes))


@functools.lru_cache(maxsize=64)  # a host sends the same house rules with each request
def _rules_after_json(base: Rules, changes: str) -> Rules:
    return changed_rules(base, json.loads(changes))


@attrs.frozen(kw_only=True)
class RequestWithRules:
    rules: AnyTable = attrs.Factory(dict)

    def read_rules(self, base: Rules) -> Rules:
        return rules_after(base, self.rules)


@attrs.frozen(kw_only=True)
class RequestWithLuck(RequestWithRules):
    luck: AnyTable
    options: AnyTable = attrs.Factory(dict)

    def read_rules(self, base: Rules) -> Rules:
        rules = rules_after(base, self.rules)
        if self.options:
            rules = rules_after(rules, {"options": self.options})
        return rules

    def read_luck(self) -> Luck:
        return read(Luck, self.luck, InvalidLuckError, root="luck")


@attrs.frozen(kw_only=True)
class DiceNeededRequest(RequestWithLuck):
    charm: int = 0

    def answer(self, base: Rules) -> Document:
        rules = self.read_rules(base)
        return {"dice": list(dice_needed(self.read_luck(), charm=self.charm, rules=rules))}


@attrs.frozen(kw_only=True)
class CheckRequest(RequestWithLuck):
    faces: AnyList
    difficulty: IntegerIfGiven = None
    modifier: IntegerIfGiven = None
    influenced_by: tuple[Level, ...] = ()
    charm: int = 0
    natural: Grade | None = None
    game_grades: tuple[Grade, ...] | None = None
    game_scores: tuple[int, ...] | None = None
    roll: AnyText | None = None
    game_throws: AnyList | None = None

    def __attrs_post_init__(self) -> None:
        if self.game_grades is not None and self.roll is not None:
            raise InvalidRequestError("game_grades does not go with roll.")
        if (self.roll is None) != (self.game_throws is None):
            raise InvalidRequestError("roll and game_throws go together.")
        if self.game_scores is not None and len(self.game_scores) != len(self.game_grades or ()):
            raise InvalidRequestError("game_scores needs a score for each of the game_grades.")
        validate_options(STANDARD, **self._check_options())  # before the rules are read

    def answer(self, base: Rules) -> Document:
        result = self.play(base)
        reply = result.to_dict()
        if self.game_grades is not None or self.roll is not None:
            reply["game_throws_used"] = len(result.game_throws)
        if self.game_scores is not None or self.roll is not None:
            reply["game_counted"] = None
            if result.game_faces is not None:
                reply["game_counted"] = result.game_throws.index(result.game_faces)
        if self.game_grades is not None:
            reply.pop("game_throws", None)
            reply.pop("game_faces", None)
        return reply

    def play(self, base: Rules) -> Check:
        rules = self.read_rules(base)
        return resolve(
            self.read_luck(),
            whole_faces(self.faces),
            rules=rules,
            game_throws=self._game_throws(),
            **self._check_options(),
        )

    def _check_options(self) -> CheckOptions:
        return CheckOptions(
            difficulty=self.difficulty,
            modifier=self.modifier,
            influenced_by=self.influenced_by,
            charm=self.charm,
            grader=_grader_giving(self.natural),
            game_roll=self._game_roll(),
        )

    def _game_roll(self) -> GameRoll | None:
        if self.roll is not None:
            return GameRoll.from_text(self.roll)
        grades = self.game_grades
        if grades is None:
            return None
        scores = self.game_scores
        return GameRoll.from_function(
            lambda roll: [0],
            grade=lambda throw: grades[throw[0]],
            score=None if scores is None else lambda throw: scores[throw[0]],
        )

    def _game_throws(self) -> list[Any] | None:
        if self.game_throws is not None:
            return list(map(whole_faces, self.game_throws))
        if self.game_grades is None:
            return None
        # A port's host grades its own throws, so here a throw is just its place in the list.
        return [[place] for place in range(len(self.game_grades))]


def _grader_giving(natural: Grade | None) -> Grader | None:
    if natural is None:
        return None
    return lambda reading: natural


def whole_faces(faces: object) -> Any:
    """Read 6.0 as 6. Whatever else is wrong is left for the library to refuse."""
    if isinstance(faces, list | tuple):
        return [int_if_whole(face) for face in faces]
    return faces


@attrs.frozen(kw_only=True)
class VaneRequest(RequestWithLuck):
    throws: AnyList
    pool: tuple[Sides, ...] | None = None

    def answer(self, base: Rules) -> Document:
        return self.play(base).to_dict()

    def play(self, base: Rules) -> VaneReading:
        rules = self.read_rules(base)
        if self.pool is not None:
            parse_vane_pool(self.pool, rules)  # before the luck is validated
        throws = [whole_faces(faces) for faces in self.throws]
        return resolve_vane(self.read_luck(), throws, pool=self.pool, rules=rules)


@attrs.frozen(kw_only=True)
class VaneDiceNeededRequest(RequestWithLuck):
    face: int

    def answer(self, base: Rules) -> Document:
        rules = self.read_rules(base)
        return {"dice": list(vane_dice_needed(self.read_luck(), self.face, rules=rules))}


@attrs.frozen(kw_only=True)
class KarmaRequest(RequestWithLuck):
    amount: int
    adjustment: int = 0

    def answer(self, base: Rules) -> Document:
        rules = self.read_rules(base)
        luck = self.read_luck()
        amount = adjust_karma(luck, self.amount, self.adjustment, rules=rules)
        return {"stance": karma_stance(luck, rules=rules), "amount": amount}


@attrs.frozen(kw_only=True)
class FortuneRequest(RequestWithRules):
    faces: AnyList
    stat: int | None = None
    position: int = 0

    def answer(self, base: Rules) -> Document:
        return self.play(base).to_dict()

    def play(self, base: Rules, entity: str | None = None) -> FortuneRoll:
        rules = self.read_rules(base)
        faces = whole_faces(self.faces)
        return resolve_fortune(
            faces, stat=self.stat, position=self.position, rules=rules, entity=entity
        )


@attrs.frozen(kw_only=True)
class StreamRequest:
    sides: tuple[Annotated[int, Between(1, MOST_SIDES)], ...]
    seed: Name | None = None
    text: AnyText | None = None

    def answer(self, base: Rules) -> Document:
        if self.seed is not None and self.text is None:
            dice = SeededDice(parse_seed(self.seed, InvalidRequestError))
        elif self.text is not None and self.seed is None:
            dice = SeededDice.from_text(self.text)
        else:
            raise InvalidRequestError("A stream takes either 'seed' or 'text'.")
        return {"faces": [dice.roll(sides) for sides in self.sides]}


class _LookupTable(enum.StrEnum):
    """The tables that a host shows or acts on, and that no other request reads in full."""

    LEVELS = "levels"
    EVENTS = "events"
    DIE_TYPES = "die_types"
    DIE_COUNTS = "die_counts"
    OUTCOMES = "outcomes"
    ENTITIES = "entities"
    MODIFIERS = "modifiers"


@attrs.frozen(kw_only=True)
class LookupRequest(RequestWithRules):
    table: _LookupTable
    key: Name
    more_rules: AnyTable = attrs.Factory(dict)

    def answer(self, base: Rules) -> Document:
        rules = rules_after(self.read_rules(base), self.more_rules)
        owner = rules if hasattr(rules, self.table) else rules.fortune
        rows = {write_key(key): row for key, row in getattr(owner, self.table).items()}
        if self.key not in rows:
            raise InvalidRequestError(unknown_name(f"key of {self.table}", self.key, rows))
        row: Document = write(rows[self.key])
        return row
