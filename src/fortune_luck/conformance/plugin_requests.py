"""The requests about what a plugin does around a check. A port may do without any of them."""

import enum

import attrs

from fortune_luck._support.documents import Document
from fortune_luck._support.documents.shapes import Name, write
from fortune_luck._support.errors import InvalidRequestError, MoreThrowsNeededError
from fortune_luck._support.validation import unknown_name
from fortune_luck.conformance.requests import (
    AnyList,
    AnyTable,
    AnyText,
    CheckRequest,
    IntegerIfGiven,
    RequestWithLuck,
    RequestWithRules,
    whole_faces,
)
from fortune_luck.dice.notation import parse_notation
from fortune_luck.dice.slips import parse_new_amount
from fortune_luck.play.amounts import amount_of, leaning
from fortune_luck.play.checks import game_throws_needed
from fortune_luck.play.fortune import fortune_dice_needed
from fortune_luck.play.game_rolls import GameRoll, validate_game_throw, validate_throw_of
from fortune_luck.play.party import Party, copy_of_roster
from fortune_luck.play.previews import preview
from fortune_luck.play.results import Check
from fortune_luck.tables.rules import Rules
from fortune_luck.tables.scale import Die, Level
from fortune_luck.wording.explain import explain


@attrs.frozen(kw_only=True)
class GameThrowsNeededRequest(RequestWithLuck):
    influenced_by: tuple[Level, ...] = ()
    charm: int = 0

    def answer(self, base: Rules) -> Document:
        rules = self.read_rules(base)
        count = game_throws_needed(
            self.read_luck(), influenced_by=self.influenced_by, charm=self.charm, rules=rules
        )
        return {"game_throws": count}


@attrs.frozen(kw_only=True)
class PreviewRequest(GameThrowsNeededRequest):
    def answer(self, base: Rules) -> Document:
        rules = self.read_rules(base)
        luck = self.read_luck()
        ahead = preview(luck, influenced_by=self.influenced_by, charm=self.charm, rules=rules)
        return ahead.to_dict()


@attrs.frozen(kw_only=True)
class FortuneDiceNeededRequest(RequestWithRules):
    stat: int | None = None
    position: int = 0

    def answer(self, base: Rules) -> Document:
        rules = self.read_rules(base)
        return {"dice": list(fortune_dice_needed(self.stat, position=self.position, rules=rules))}


@attrs.frozen(kw_only=True)
class SecretWordsRequest(CheckRequest):
    def answer(self, base: Rules) -> Document:
        if self.game_grades is not None:
            raise InvalidRequestError("secret_words takes no game_grades, which have no faces.")
        return {"lines": explain(self.play(base), secret=True).split("\n")}


@attrs.frozen(kw_only=True)
class TextRollRequest:
    text: AnyText
    faces: AnyList

    def answer(self, base: Rules) -> Document:
        game_roll = GameRoll.from_text(self.text)
        notation = parse_notation(self.text)
        faces = validate_game_throw(game_roll, whole_faces(self.faces))
        return {
            "pool": list(game_roll.pool),
            "total": notation.total(faces),
            "natural_roll": notation.natural(faces),
            "grade": game_roll.grade(faces).value,
            "score": game_roll.score and game_roll.score(faces),
        }


@attrs.frozen(kw_only=True)
class _After:
    kept: Die | None
    played_level: Level


@attrs.frozen(kw_only=True)
class AmountRequest(RequestWithRules):
    text: AnyText
    throws: AnyList
    after: _After | None = None
    lower_is_better: bool = False

    def answer(self, base: Rules) -> Document:
        notation = parse_new_amount(self.text)
        rules = self.read_rules(base)
        count, lowest = 1, False
        if self.after is not None:
            row = rules.levels[self.after.played_level]
            count, lowest = leaning(self.after.kept, row, self.lower_is_better)
        dice = notation.faces_of_each_die()
        throws = [
            validate_throw_of(dice, whole_faces(each), self.text) for each in self.throws[:count]
        ]
        if len(throws) < count:
            raise MoreThrowsNeededError(f"This amount needs {count} throws, not {len(throws)}.")
        return amount_of(notation, tuple(throws), lowest).to_dict()


@attrs.frozen(kw_only=True)
class ReachRequest(RequestWithRules):
    party: AnyTable
    name: Name
    events: tuple[Name, ...] = ()

    def answer(self, base: Rules) -> Document:
        rules = self.read_rules(base)
        party = Party.from_dict(self.party)
        rules = party.rules or rules
        for event in self.events:
            if event not in rules.events:
                raise InvalidRequestError(unknown_name("event", event, rules.events))
        influences = party.influences(self.name, rules=rules)
        touched = copy_of_roster(party).touched_by(self.name, self.events, rules)
        return {"influences": write(influences), "touched": list(touched)}


class _Kind(enum.StrEnum):
    CHECK = "check"
    AMOUNT = "amount"
    VANE = "vane"
    FORTUNE = "fortune"


@attrs.frozen(kw_only=True)
class _Call:
    call: _Kind
    name: AnyText = ""
    roll: AnyText | None = None
    difficulty: IntegerIfGiven = None
    charm: int = 0
    text: AnyText = ""
    lower_is_better: bool = False
    stat: int | None = None


@attrs.frozen(kw_only=True)
class PartyRequest(RequestWithRules):
    party: AnyTable
    calls: tuple[_Call, ...]

    def answer(self, base: Rules) -> Document:
        rules = self.read_rules(base)
        party = Party.from_dict(self.party)
        if party.seed is None:
            raise InvalidRequestError("The party needs a seed.")
        results = []
        latest_check = None
        for call in self.calls:
            result, party, keys = _make(call, party, party.rules or rules, latest_check)
            results.append({key: write(getattr(result, key)) for key in keys.split()})
            if isinstance(result, Check):
                latest_check = result
        return {"results": results, "party": party.to_dict()}


def _make(
    call: _Call, party: Party, rules: Rules, after: Check | None
) -> tuple[object, Party, str]:
    """Return a call's result, the next party, and the result's keys that go in the reply."""
    if call.call is _Kind.AMOUNT:
        played = party.amount(call.text, after=after, lower_is_better=call.lower_is_better)
        return *played, "throws total"
    if call.call is _Kind.VANE:
        return *party.vane(call.name, rules=rules), "throws pattern"
    if call.call is _Kind.FORTUNE:
        return *party.fortune_roll(call.stat, rules=rules), "faces outcome"
    game_roll = None if call.roll is None else GameRoll.from_text(call.roll)
    result, party = party.check(
        call.name, game_roll=game_roll, difficulty=call.difficulty, charm=call.charm, rules=rules
    )
    return result, party, "faces game_throws grade"
