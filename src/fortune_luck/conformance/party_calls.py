"""The calls that the line protocol can make on a party."""

from collections.abc import Mapping
from typing import Any, Protocol

import attrs

from fortune_luck._support.documents import Document
from fortune_luck._support.documents.shapes import Name, read, write
from fortune_luck._support.errors import InvalidLuckError, InvalidRequestError
from fortune_luck.conformance.requests import (
    AnyList,
    AnyTable,
    AnyText,
    IntegerIfGiven,
    whole_faces,
)
from fortune_luck.dice.slips import parse_new_amount
from fortune_luck.dice.sources import SeededDice
from fortune_luck.play.luck import LUCK_FORMAT, Luck, validate_luck
from fortune_luck.play.options import CheckOptions, validate_options
from fortune_luck.play.party import Party
from fortune_luck.play.results import Check
from fortune_luck.tables.rules import STANDARD, Rules
from fortune_luck.tables.scale import Level


@attrs.define
class Game:
    """What one call leaves for the next."""

    party: Party
    rules: Rules
    host_dice: SeededDice | None = None
    latest_check: Check | None = None

    def require_seed(self) -> None:
        if self.party.seed is None:
            raise InvalidRequestError("For this call, the party needs a seed.")

    def dice_to_pass(self) -> SeededDice | None:
        """Without this refusal, the library would fall back on the system's dice."""
        if self.host_dice is None:
            self.require_seed()
        return self.host_dice


class Call(Protocol):
    def make(self, game: Game) -> Document: ...


def read_saved_luck(saved: Mapping[str, object], rules: Rules) -> Luck:
    """Read a luck that was saved by itself, and so may have a version."""
    fields = LUCK_FORMAT._replace(error=InvalidLuckError).unwrap(saved)
    luck = read(Luck, fields, InvalidLuckError, root="luck")
    validate_luck(luck, rules)
    return luck


def _reply(result: object, *keys: str) -> Document:
    return {key: write(getattr(result, key)) for key in keys}


@attrs.frozen(kw_only=True)
class _PreviewCall:
    name: Name
    influenced_by: tuple[Level, ...] = ()
    charm: int = 0

    def make(self, game: Game) -> Document:
        ahead = game.party.preview(
            self.name, rules=game.rules, influenced_by=self.influenced_by, charm=self.charm
        )
        return _reply(ahead, "dice", "kept", "game_throws", "countdowns", "played_level")


@attrs.frozen(kw_only=True)
class _CheckCall(_PreviewCall):
    roll: AnyText | None = None
    difficulty: IntegerIfGiven = None
    modifier: IntegerIfGiven = None

    def __attrs_post_init__(self) -> None:
        validate_options(STANDARD, **self._options())  # before the rules are read

    def make(self, game: Game) -> Document:
        game.latest_check, game.party = self._play(game)
        return _reply(game.latest_check, "faces", "game_throws", "grade")

    def _play(self, game: Game) -> tuple[Check, Party]:
        return game.party.check(
            self.name, rng=game.dice_to_pass(), rules=game.rules, **self._options()
        )

    def _options(self) -> CheckOptions:
        return CheckOptions(
            difficulty=self.difficulty,
            modifier=self.modifier,
            influenced_by=self.influenced_by,
            charm=self.charm,
            game_roll=self.roll,
        )


@attrs.frozen(kw_only=True)
class _ResolveCall(_CheckCall):
    faces: AnyList
    game_throws: AnyList | None = None

    def __attrs_post_init__(self) -> None:
        if (self.roll is None) != (self.game_throws is None):
            raise InvalidRequestError("roll and game_throws go together.")
        super().__attrs_post_init__()

    def _play(self, game: Game) -> tuple[Check, Party]:
        throws: list[Any] | None = None
        if self.game_throws is not None:
            throws = list(map(whole_faces, self.game_throws))
        faces = whole_faces(self.faces)
        return game.party.resolve(
            self.name, faces, rules=game.rules, game_throws=throws, **self._options()
        )


@attrs.frozen(kw_only=True)
class _AmountCall:
    text: AnyText
    lower_is_better: bool = False

    def __attrs_post_init__(self) -> None:
        parse_new_amount(self.text)  # before the rules are read

    def make(self, game: Game) -> Document:
        amount, game.party = game.party.amount(
            self.text,
            after=game.latest_check,
            lower_is_better=self.lower_is_better,
            rng=game.dice_to_pass(),
        )
        return _reply(amount, "throws", "total")


@attrs.frozen(kw_only=True)
class _VaneCall:
    name: Name

    def make(self, game: Game) -> Document:
        game.require_seed()
        reading, game.party = game.party.vane(self.name, rules=game.rules)
        return _reply(reading, "throws", "pattern")


@attrs.frozen(kw_only=True)
class _FortuneCall:
    stat: int | None = None
    position: int = 0

    def make(self, game: Game) -> Document:
        game.require_seed()
        roll, game.party = game.party.fortune_roll(
            self.stat, position=self.position, rules=game.rules
        )
        return _reply(roll, "faces", "outcome")


@attrs.frozen(kw_only=True)
class _JoinCall:
    name: Name
    luck: AnyTable
    alone: bool = False
    joins: Name | None = None

    def make(self, game: Game) -> Document:
        luck = read_saved_luck(self.luck, game.rules)
        game.party = game.party.with_member(self.name, luck, alone=self.alone, joins=self.joins)
        return {"members": list(game.party)}


@attrs.frozen(kw_only=True)
class _LeaveCall:
    name: Name

    def make(self, game: Game) -> Document:
        game.party = game.party.without(self.name)
        return {"members": list(game.party)}


CALLS: dict[str, type[Call]] = {
    "check": _CheckCall,
    "resolve": _ResolveCall,
    "preview": _PreviewCall,
    "amount": _AmountCall,
    "vane": _VaneCall,
    "fortune": _FortuneCall,
    "join": _JoinCall,
    "leave": _LeaveCall,
}
