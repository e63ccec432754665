"""The line protocol: one JSON request a line, and one JSON reply a line."""

import enum
import functools
import json
from collections.abc import Iterable, Mapping
from typing import IO, Annotated, Any, Protocol, TypeAlias

import attrs

from fortune_luck._support.documents import Document
from fortune_luck._support.documents.shapes import (
    Between,
    Count,
    Length,
    Name,
    Positive,
    read,
    write,
    write_key,
)
from fortune_luck._support.errors import FortuneLuckError, InvalidLuckError, InvalidRequestError
from fortune_luck._support.files import parse_json
from fortune_luck._support.validation import int_if_whole, short_repr, unknown_name
from fortune_luck.dice.pools import MOST_SIDES, Sides
from fortune_luck.dice.sources import SeededDice, parse_seed
from fortune_luck.play.checks import dice_needed, resolve
from fortune_luck.play.fortune import resolve_fortune
from fortune_luck.play.game_roll import GameRoll, Grader
from fortune_luck.play.luck import Luck, adjust_karma, karma_stance
from fortune_luck.play.vane import parse_vane_pool, resolve_vane, vane_dice_needed
from fortune_luck.tables.rules import STANDARD, Rules, changed_rules
from fortune_luck.tables.scale import Die, Grade, Level, Outcome

LONGEST_LINE = 2**20

AnyText: TypeAlias = Annotated[str, Length(0, LONGEST_LINE)]
# These are read only for their outer type at first. A mistake inside one has its own error
# code, which comes later in the specification's order.
AnyTable: TypeAlias = Mapping[AnyText, object]
AnyList: TypeAlias = tuple[object, ...]
IntegerIfGiven: TypeAlias = Annotated[int | None, int]  # it may be left out, but may not be null

# A port's host grades its own throws, so here each grade stands in for a face of a d8.
_GRADES = list(Grade)
_GRADES_AS_DICE = GameRoll([len(_GRADES)], lambda faces: _GRADES[faces[0] - 1])


class Request(Protocol):
    def answer(self, base: Rules) -> Document: ...


def rules_after(base: Rules, changes: Mapping[str, object]) -> Rules:
    if not changes:
        return base
    return _rules_after_json(base, json.dumps(changes))


@functools.lru_cache(maxsize=64)  # a host sends the same house rules with each request
def _rules_after_json(base: Rules, changes: str) -> Rules:
    return changed_rules(base, json.loads(changes))


@attrs.frozen(kw_only=True)
class _RequestWithRules:
    rules: AnyTable = attrs.Factory(dict)

    def read_rules(self, base: Rules) -> Rules:
        return rules_after(base, self.rules)


@attrs.frozen(kw_only=True)
class _RequestWithLuck(_RequestWithRules):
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
class _DiceNeeded(_RequestWithLuck):
    def answer(self, base: Rules) -> Document:
        rules = self.read_rules(base)
        return {"dice": list(dice_needed(self.read_luck(), rules=rules))}


@attrs.frozen(kw_only=True)
class _Check(_RequestWithLuck):
    faces: AnyList
    difficulty: IntegerIfGiven = None
    modifier: IntegerIfGiven = None
    influenced_by: tuple[Level, ...] = ()
    natural: Grade | None = None
    game_grades: tuple[Grade, ...] | None = None

    def __attrs_post_init__(self) -> None:
        other_grading = [self.natural, self.difficulty, self.modifier]
        has_other_grading = any(each is not None for each in other_grading)
        if self.game_grades is not None and has_other_grading:
            raise InvalidRequestError(
                "game_grades does not go with natural, difficulty or modifier, "
                "which would never be used."
            )

    def answer(self, base: Rules) -> Document:
        rules = self.read_rules(base)
        if self.game_grades is not None:
            return self._answer_for_game(self.game_grades, rules)
        result = resolve(
            self.read_luck(),
            _whole_faces(self.faces),
            difficulty=self.difficulty,
            modifier=self.modifier,
            influenced_by=self.influenced_by,
            grader=_grader_giving(self.natural),
            rules=rules,
        )
        return result.to_dict()

    def _answer_for_game(self, grades: Iterable[Grade], rules: Rules) -> Document:
        result = resolve(
            self.read_luck(),
            _whole_faces(self.faces),
            influenced_by=self.influenced_by,
            rules=rules,
            game_roll=_GRADES_AS_DICE,
            game_throws=[[_GRADES.index(grade) + 1] for grade in grades],
        )
        reply = result.to_dict()
        reply.pop("game_throws", None)
        reply.pop("game_faces", None)
        reply["game_throws_used"] = len(result.game_throws)
        return reply


def _grader_giving(natural: Grade | None) -> Grader | None:
    if natural is None:
        return None
    return lambda reading: natural


def _whole_faces(faces: object) -> Any:
    """Read 6.0 as 6. Whatever else is wrong is left for the library to refuse."""
    if isinstance(faces, list | tuple):
        return [int_if_whole(face) for face in faces]
    return faces


@attrs.frozen(kw_only=True)
class _Vane(_RequestWithLuck):
    throws: AnyList
    pool: tuple[Sides, ...] | None = None

    def answer(self, base: Rules) -> Document:
        rules = self.read_rules(base)
        if self.pool is not None:
            parse_vane_pool(self.pool, rules)  # before the luck is validated
        throws = [_whole_faces(faces) for faces in self.throws]
        return resolve_vane(self.read_luck(), throws, pool=self.pool, rules=rules).to_dict()


@attrs.frozen(kw_only=True)
class _VaneDiceNeeded(_RequestWithLuck):
    face: int

    def answer(self, base: Rules) -> Document:
        rules = self.read_rules(base)
        return {"dice": list(vane_dice_needed(self.read_luck(), self.face, rules=rules))}


@attrs.frozen(kw_only=True)
class _Karma(_RequestWithLuck):
    amount: int
    adjustment: int = 0

    def answer(self, base: Rules) -> Document:
        rules = self.read_rules(base)
        luck = self.read_luck()
        amount = adjust_karma(luck, self.amount, self.adjustment, rules=rules)
        return {"stance": karma_stance(luck, rules=rules), "amount": amount}


@attrs.frozen(kw_only=True)
class _Fortune(_RequestWithRules):
    faces: AnyList
    stat: int | None = None
    position: int = 0

    def answer(self, base: Rules) -> Document:
        rules = self.read_rules(base)
        faces = _whole_faces(self.faces)
        return resolve_fortune(faces, stat=self.stat, position=self.position, rules=rules).to_dict()


@attrs.frozen(kw_only=True)
class _Stream:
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
class _Lookup(_RequestWithRules):
    table: _LookupTable
    key: Name

    def answer(self, base: Rules) -> Document:
        rules = self.read_rules(base)
        owner = rules if hasattr(rules, self.table) else rules.fortune
        rows = {write_key(key): row for key, row in getattr(owner, self.table).items()}
        if self.key not in rows:
            raise InvalidRequestError(unknown_name(f"key of {self.table}", self.key, rows))
        row: Document = write(rows[self.key])
        return row


OPS: dict[str, type[Request]] = {
    "dice_needed": _DiceNeeded,
    "check": _Check,
    "vane": _Vane,
    "vane_dice_needed": _VaneDiceNeeded,
    "karma": _Karma,
    "fortune": _Fortune,
    "stream": _Stream,
    "lookup": _Lookup,
}
CORE_OPS = ("dice_needed", "check", "vane", "fortune")  # a port may do without the others

# What every port's reply holds, and all that the checker compares. The reference adds more.
REPLIES: dict[str, dict[str, object]] = {
    "dice_needed": {"dice": tuple[Sides, ...]},
    "check": {
        "grade": Grade,
        "natural": Grade | None,
        "kept": Die | None,
        "value": int | None,
        "pattern": Name | None,
        "shift": int,
        "events": tuple[Name, ...],
        "luck": Luck,
    },
    "vane": {"pattern": Name | None, "throws_used": Count, "luck": Luck},
    "vane_dice_needed": {"dice": tuple[Sides, ...]},
    "karma": {"stance": Name, "amount": int},
    "fortune": {"face": Positive, "outcome": Outcome},
    "stream": {"faces": tuple[Positive, ...]},
}
# And what the reply to a check with game_grades holds as well.
GAME_REPLY: dict[str, object] = {"game_throws_used": Annotated[int, Between(0, 3)]}


def serve(requests: IO[bytes], replies: IO[str], base: Rules) -> None:
    """Answer every line until the input ends, flushing each reply at once."""
    while True:
        line = requests.readline(LONGEST_LINE + 1)
        if not line:
            return
        try:
            if len(line) > LONGEST_LINE and not line.endswith(b"\n"):
                _skip_rest_of_line(requests)
                raise InvalidRequestError(f"The line is longer than {LONGEST_LINE} bytes.")
            reply = answer(parse_line(line), base)
        except InvalidRequestError as error:
            reply = _failure(error)
        print(json.dumps(reply), file=replies, flush=True)


def _skip_rest_of_line(requests: IO[bytes]) -> None:
    while True:
        part = requests.readline(LONGEST_LINE)
        if not part or part.endswith(b"\n"):
            return


def parse_line(line: bytes) -> object:
    try:
        return parse_json(line.decode("utf-8-sig"), InvalidRequestError)
    except UnicodeDecodeError:
        raise InvalidRequestError("The line is not UTF-8.") from None


def answer(request: object, base: Rules = STANDARD) -> Document:
    """Reply to one parsed request. A failure is a reply too."""
    try:
        return _read_request(request).answer(base)
    except FortuneLuckError as error:
        return _failure(error)


def _read_request(request: object) -> Request:
    if not isinstance(request, dict) or "op" not in request:
        raise InvalidRequestError(
            f"A request is an object with an 'op', not {short_repr(request)}."
        )
    fields = dict(request)
    op = fields.pop("op")
    if not isinstance(op, str) or op not in OPS:
        raise InvalidRequestError(unknown_name("op", op, OPS))
    return read(OPS[op], fields, InvalidRequestError)


def _failure(error: FortuneLuckError) -> Document:
    return {"error": error.code, "message": str(error)}
