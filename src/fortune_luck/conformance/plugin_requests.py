"""The requests about what a plugin does around a check. A port may do without any of them."""

import attrs

from fortune_luck._support.documents import Document
from fortune_luck._support.errors import MoreThrowsNeededError
from fortune_luck.conformance.requests import (
    AnyList,
    AnyText,
    CheckRequest,
    RequestWithLuck,
    RequestWithRules,
    whole_faces,
)
from fortune_luck.dice.notation import parse_notation
from fortune_luck.dice.slips import parse_new_amount
from fortune_luck.play.amounts import Amount, amount_of, leaning
from fortune_luck.play.checks import game_throws_needed
from fortune_luck.play.fortune import fortune_dice_needed
from fortune_luck.play.game_rolls import GameRoll, validate_game_throw, validate_throw_of
from fortune_luck.play.previews import Preview, preview
from fortune_luck.tables.rules import Rules
from fortune_luck.tables.scale import Die, Level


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
        return self.play(base).to_dict()

    def play(self, base: Rules) -> Preview:
        rules = self.read_rules(base)
        luck = self.read_luck()
        return preview(luck, influenced_by=self.influenced_by, charm=self.charm, rules=rules)


@attrs.frozen(kw_only=True)
class FortuneDiceNeededRequest(RequestWithRules):
    stat: int | None = None
    position: int = 0

    def answer(self, base: Rules) -> Document:
        rules = self.read_rules(base)
        return {"dice": list(fortune_dice_needed(self.stat, position=self.position, rules=rules))}


@attrs.frozen(kw_only=True)
class StepsRequest(CheckRequest):
    def answer(self, base: Rules) -> Document:
        return {"steps": self.play(base).to_dict()["steps"]}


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
        return self.play(base).to_dict()

    def play(self, base: Rules) -> Amount:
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
        return amount_of(notation, tuple(throws), lowest)
