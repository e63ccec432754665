"""The result of a check, and what all results have in common."""

from typing import Any, NoReturn, TypeVar

import attrs

from fortune_luck._support.documents.shapes import write
from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.frozen import Value
from fortune_luck.play.luck import Luck
from fortune_luck.play.resolver import played_level
from fortune_luck.play.steps import Step, StepFields
from fortune_luck.tables.rules import Rules
from fortune_luck.tables.scale import Die, Grade, Level


class Result(Value):
    _what_to_test = "succeeded"

    def __bool__(self) -> NoReturn:
        raise _NoTruthValueError(
            f"A result is neither true nor false; use result.{self._what_to_test}."
        )

    def __str__(self) -> str:
        # The one import that points upward, so that print(result) tells the story.
        from fortune_luck.wording.explain import explain

        return explain(self)  # type: ignore[arg-type]


class _NoTruthValueError(InvalidRequestError, TypeError):
    """Also a TypeError, which is what Python raises for an object without a truth value."""


R = TypeVar("R", bound=Result)
P = TypeVar("P")


class _Pair(tuple[Any, Any]):
    """A plain tuple would always be true, so ``if party.check(...)`` would always pass."""

    __slots__ = ()

    def __bool__(self) -> NoReturn:
        raise _NoTruthValueError(
            "A party's call returns a result and the next party, which are neither true nor "
            f"false. Write result, party = ..., and then use result.{self[0]._what_to_test}."
        )

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (tuple(self),)  # so that a pickle names no private class


def with_party(result: R, party: P) -> tuple[R, P]:
    return _Pair((result, party))


_REPLY_KEYS = ["grade", "natural", "kept", "value", "pattern", "shift", "events", "luck"]
_EXTRA_KEYS = ["faces", "face", "omen_shift", "steps"]


@attrs.frozen(slots=False)
class Check(Result):
    """The result of a check. Print it to see what happened, and why."""

    grade: Grade
    """How it went, after every clause."""
    faces: tuple[int, ...]
    """The luck dice as they fell, in the pool's order. Empty if none were thrown."""
    kept: Die | None
    """Which die was kept. None, like the next three, if the check was narrated or ignored."""
    face: int | None
    """What the kept die shows."""
    value: int | None
    """The number that a grader grades. Under a :class:`GameRoll` it plays no part."""
    natural: Grade | None
    """The grade from the grader or the game's roll, before any clause."""
    pattern: str | None
    """The id of the triple, sequence or double that counted."""
    shift: int
    """How far the pattern moves luck, before stopping at an end of the scale."""
    events: tuple[str, ...]
    """The ids of the events to narrate. ``rules.events[id]`` has the details."""
    luck: Luck
    """The character's luck from now on."""
    before: Luck = attrs.field(repr=False)
    """The luck that the check was made with."""
    difficulty: int = attrs.field(repr=False)
    """The value that a success needed."""
    modifier: int = attrs.field(repr=False)
    """What was added to the kept die."""
    rules: Rules = attrs.field(repr=False)
    """The rules that the check was made under."""
    _steps: tuple[StepFields, ...] = attrs.field(repr=False)
    game_throws: tuple[tuple[int, ...], ...] = attrs.field(default=(), repr=False)
    """Each throw of a :class:`GameRoll`'s dice. Empty if there were none."""
    game_faces: tuple[int, ...] | None = attrs.field(default=None, repr=False)
    """The one of those throws that counted."""
    game_score: float | None = attrs.field(default=None, repr=False)
    """The score of that throw, if the roll has scores."""
    game_text: str | None = attrs.field(default=None, repr=False)
    """The text of the roll that was thrown, if it came from :meth:`GameRoll.from_text`."""
    charm: int = attrs.field(default=0, repr=False)
    """The charm that the check was made with."""

    @property
    def played_level(self) -> Level:
        """The level whose clauses the check was played by: the character's own, plus any charm."""
        return played_level(self.before.level, self.charm, self.rules)

    @property
    def succeeded(self) -> bool:
        """Whether the grade is a success of any kind."""
        return self.grade.succeeded

    @property
    def omen_shift(self) -> int | None:
        """The shift of the omen that came true on this check, if one did."""
        if self.before.omen and not self.luck.omen:
            return self.before.omen.shift
        return None

    @property
    def steps(self) -> tuple[Step, ...]:
        """The clauses that acted, in order."""
        return tuple(Step(*fields) for fields in self._steps)

    def to_dict(self) -> dict[str, Any]:
        """Give the result as JSON-ready data, in the shape of the line protocol's reply."""
        reply = {key: write(getattr(self, key)) for key in _REPLY_KEYS + _EXTRA_KEYS}
        if self.game_throws:
            reply["game_throws"] = write(self.game_throws)
            reply["game_faces"] = write(self.game_faces)
            reply["game_throws_used"] = len(self.game_throws)
        if self.game_score is not None:
            reply["game_score"] = self.game_score
        if self.game_text is not None:
            reply["game_text"] = self.game_text
        if self.charm:
            reply["charm"] = self.charm
            reply["played_level"] = self.played_level.value
        return reply
