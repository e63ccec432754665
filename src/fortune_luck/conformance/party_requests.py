"""The requests of the line protocol that are about a party."""

from collections.abc import Mapping

import attrs

from fortune_luck._support.documents import Document
from fortune_luck._support.documents.shapes import Name, read, write
from fortune_luck._support.errors import InvalidLuckError, InvalidRequestError, InvalidSaveError
from fortune_luck._support.validation import unknown_name
from fortune_luck.conformance.party_calls import CALLS, Call, Game, read_saved_luck
from fortune_luck.conformance.requests import AnyTable, RequestWithRules, read_by_kind
from fortune_luck.dice.sources import SeededDice, validate_seed
from fortune_luck.play.party import Party, copy_of_roster
from fortune_luck.play.roster import validate_luck_of
from fortune_luck.tables.rules import Rules


def resume(saved: Mapping[str, object], rules: Rules) -> Game:
    """Read a saved party, whose own rules take the place of the request's."""
    party = Party.from_dict(saved)
    rules = party.rules or rules
    try:
        for name, luck in party.items():
            validate_luck_of(name, luck, rules)
    except InvalidLuckError as error:
        raise InvalidSaveError(f"members: {error}") from None
    return Game(party, rules)


@attrs.frozen(kw_only=True)
class ReachRequest(RequestWithRules):
    party: AnyTable
    name: Name
    events: tuple[Name, ...] = ()

    def answer(self, base: Rules) -> Document:
        game = resume(self.party, self.read_rules(base))
        for event in self.events:
            if event not in game.rules.events:
                raise InvalidRequestError(unknown_name("event", event, game.rules.events))
        influences = game.party.influences(self.name, rules=game.rules)
        touched = copy_of_roster(game.party).touched_by(self.name, self.events, game.rules)
        return {"influences": write(influences), "touched": list(touched)}


@attrs.frozen(kw_only=True)
class _RequestWithCalls(RequestWithRules):
    calls: tuple[AnyTable, ...]

    def read_calls(self) -> list[Call]:
        return [read_by_kind(call, "call", CALLS) for call in self.calls]


def _make_calls(calls: list[Call], game: Game) -> Document:
    results = [call.make(game) for call in calls]
    return {"results": results, "party": game.party.to_dict()}


@attrs.frozen(kw_only=True)
class PartyRequest(_RequestWithCalls):
    party: AnyTable
    dice: AnyTable | None = None

    def answer(self, base: Rules) -> Document:
        calls = self.read_calls()
        dice = self._read_dice()
        game = resume(self.party, self.read_rules(base))
        if (game.party.seed is None) == (dice is None):
            raise InvalidRequestError("The party needs either a seed or dice.")
        game.host_dice = dice
        reply = _make_calls(calls, game)
        if dice is not None:
            reply["dice"] = dice.to_dict()
        return reply

    def _read_dice(self) -> SeededDice | None:
        if self.dice is None:
            return None
        try:
            return SeededDice.from_dict(self.dice)
        except InvalidSaveError as error:
            raise InvalidRequestError(f"dice: {error}") from None


@attrs.frozen(kw_only=True)
class _NewMember:
    name: Name
    luck: AnyTable


@attrs.frozen(kw_only=True)
class NewPartyRequest(_RequestWithCalls):
    members: tuple[_NewMember, ...]
    companions: Mapping[Name, tuple[Name, ...]] | None = None
    any_seed: object = None

    def answer(self, base: Rules) -> Document:
        calls = self.read_calls()
        seed = self._read_seed()
        if len({member.name for member in self.members}) < len(self.members):
            raise InvalidRequestError("Two members have one name.")
        rules = self.read_rules(base)
        lucks = {member.name: read_saved_luck(member.luck, rules) for member in self.members}
        party = Party(lucks, self.companions, rules=rules, seed=seed)
        return _make_calls(calls, Game(party, rules))

    def _read_seed(self) -> int | None:
        if self.any_seed is None:
            return None
        if isinstance(self.any_seed, str):
            return validate_seed(self.any_seed)
        return validate_seed(read(int, self.any_seed, InvalidRequestError, root="any_seed"))
