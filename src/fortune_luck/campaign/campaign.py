"""A campaign's rolls: the plain functions, with the bookkeeping done."""

from collections.abc import Iterable
from typing import Unpack

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.validation import short_repr
from fortune_luck.campaign.cast import Cast
from fortune_luck.campaign.entries import (
    Action,
    Remarks,
    check_record,
    fortune_record,
    validate_remarks,
    vane_record,
)
from fortune_luck.campaign.names import validate_name
from fortune_luck.dice.sources import SeededDice, dice_after, thrower_for
from fortune_luck.play.checks import check_from_faces, run_check
from fortune_luck.play.fortune import FortuneRoll, fortune_roll, resolve_fortune
from fortune_luck.play.options import (
    CheckOptions,
    Conditions,
    PreviewOptions,
    validate_options,
    validate_preview_options,
)
from fortune_luck.play.previews import Preview, preview_under
from fortune_luck.play.results import Check
from fortune_luck.play.vane import VaneReading, resolve_vane, vane


class Campaign(Cast):
    """A whole game: named characters, their companions, and a journal that can be undone and saved.

    A call that raises an error changes nothing. Threads may share a campaign. A grader or a
    roll's function may look at the campaign that calls it, but is refused if it tries to change it.

    >>> import fortune_luck as fl
    >>> game = fl.Campaign(seed=1288)
    >>> game.add("Mara")
    >>> game.check("Mara", note="the cellar door").pattern
    'sequence:235'
    >>> game.luck("Mara")
    Luck(level=4, pool='3d10')
    >>> game.undo().note
    'the cellar door'
    >>> game.luck("Mara")
    Luck(level=8, pool='3d10')

    :param seed: an integer or text, as :class:`SeededDice` takes it, which makes the whole campaign
        repeatable. Without one, dice come from the system's randomness, so nobody can read the next
        throw from a save.
    :param rules: :data:`STANDARD`, or house rules.
    :raises InvalidRequestError: if the seed is invalid.
    :raises InvalidRulesError: if ``rules`` is not a :class:`Rules`.
    """

    def check(
        self,
        name: str,
        *,
        note: str | None = None,
        data: object = None,
        **options: Unpack[CheckOptions],
    ) -> Check:
        """Make a check for a character, under their companions' influence, and record it.

        The other arguments, the result and the other errors are those of
        :func:`~fortune_luck.check`.

        :param name: the character.
        :param influenced_by: the levels of anyone outside the campaign whose luck reaches them.
        :param note: what the roll is for, in up to 2,000 characters. Its :class:`Entry` keeps it.
        :param data: your own JSON data, of up to 16,384 characters. Its entry keeps that too.
        :raises InvalidRequestError: if there is no such character.
        """
        remarks = validate_remarks(note, data)
        with self._lock, self._one_change():
            name = self._find(name)
            conditions = self._conditions_for(name, options)
            dice = self._dice()
            result = run_check(self.luck(name), conditions, thrower_for(dice))
            self._record_check(name, result, conditions, remarks, dice)
        return result

    def resolve(
        self,
        name: str,
        faces: Iterable[int],
        *,
        game_throws: Iterable[Iterable[int]] | None = None,
        note: str | None = None,
        data: object = None,
        **options: Unpack[CheckOptions],
    ) -> Check:
        """Make a check from dice that were thrown elsewhere, and record it.

        The arguments, result and errors are those of :meth:`check` and
        :func:`~fortune_luck.resolve`.
        """
        remarks = validate_remarks(note, data)
        with self._lock, self._one_change():
            name = self._find(name)
            conditions = self._conditions_for(name, options)
            result = check_from_faces(self.luck(name), conditions, faces, game_throws)
            self._record_check(name, result, conditions, remarks, dice=None)
        return result

    def preview(self, name: str, **options: Unpack[PreviewOptions]) -> Preview:
        """Say what is coming for a character, under their companions' influence.

        The arguments, result and errors are those of :func:`~fortune_luck.preview` and
        :meth:`check`.
        """
        with self._lock:
            name = self._find(name)
            conditions = validate_preview_options(self.rules, options)
            return preview_under(
                self.luck(name), self._journal.characters.conditions_for(name, conditions)
            )

    def dice_needed(self, name: str, **options: Unpack[PreviewOptions]) -> tuple[int, ...]:
        """Return the sides of the dice for a character's next check, or nothing if it is narrated.

        The arguments and errors are those of :meth:`check`.
        """
        return self.preview(name, **options).dice

    def game_throws_needed(self, name: str, **options: Unpack[PreviewOptions]) -> int:
        """Return how many times to throw a :class:`GameRoll`'s dice for a character's next check.

        The arguments and errors are those of :meth:`check`.
        """
        return self.preview(name, **options).game_throws

    def fortune_roll(
        self,
        name: str | None = None,
        stat: int | None = None,
        *,
        position: int = 0,
        entity: str | None = None,
        note: str | None = None,
        data: object = None,
    ) -> FortuneRoll:
        """Make a fortune roll, and record it.

        The other arguments, the result and the other errors are those of
        :func:`~fortune_luck.fortune_roll` and :meth:`check`.

        :param name: a character, or None for the world at large. With an ``entity``, such as
            ``"faction"``, it may be any name.
        :raises InvalidRequestError: if there is no such character.
        """
        remarks = validate_remarks(note, data)
        with self._lock, self._one_change():
            name = self._fortune_roller(name, entity)
            dice = self._dice()
            roll = fortune_roll(stat, position=position, rng=dice, rules=self.rules, entity=entity)
            self._record(Action.FORTUNE, name, remarks, dice, fortune=fortune_record(roll))
        return roll

    def resolve_fortune(
        self,
        name: str | None,
        faces: Iterable[int],
        *,
        stat: int | None = None,
        position: int = 0,
        entity: str | None = None,
        note: str | None = None,
        data: object = None,
    ) -> FortuneRoll:
        """Make a fortune roll from dice that were thrown elsewhere, and record it.

        The arguments, result and errors are those of :meth:`fortune_roll` and
        :func:`~fortune_luck.resolve_fortune`.
        """
        remarks = validate_remarks(note, data)
        with self._lock, self._one_change():
            name = self._fortune_roller(name, entity)
            roll = resolve_fortune(
                faces, stat=stat, position=position, rules=self.rules, entity=entity
            )
            self._record(Action.FORTUNE, name, remarks, fortune=fortune_record(roll))
        return roll

    def vane(
        self,
        name: str,
        *,
        pool: str | Iterable[int] | None = None,
        note: str | None = None,
        data: object = None,
    ) -> VaneReading:
        """Read the vane for a character, and record the reading.

        The arguments, result and errors are those of :func:`~fortune_luck.vane` and :meth:`check`.
        """
        remarks = validate_remarks(note, data)
        with self._lock, self._one_change():
            name = self._find(name)
            dice = self._dice()
            reading = vane(self.luck(name), rng=dice, pool=pool, rules=self.rules)
            self._record(
                Action.VANE, name, remarks, dice, vane=vane_record(reading), luck=reading.luck
            )
        return reading

    def resolve_vane(
        self,
        name: str,
        throws: Iterable[Iterable[int]],
        *,
        pool: str | Iterable[int] | None = None,
        note: str | None = None,
        data: object = None,
    ) -> VaneReading:
        """Read the vane from dice that were thrown elsewhere, and record the reading.

        The arguments, result and errors are those of :func:`~fortune_luck.resolve_vane` and
        :meth:`check`.
        """
        remarks = validate_remarks(note, data)
        with self._lock, self._one_change():
            name = self._find(name)
            reading = resolve_vane(self.luck(name), throws, pool=pool, rules=self.rules)
            self._record(Action.VANE, name, remarks, vane=vane_record(reading), luck=reading.luck)
        return reading

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Campaign):
            return NotImplemented
        return self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        entries = len(self._journal.history)
        return f"<Campaign of {short_repr(list(self.names))}, journal of {entries}>"

    def _conditions_for(self, name: str, options: CheckOptions) -> Conditions:
        conditions = validate_options(self.rules, **options)
        return self._journal.characters.conditions_for(name, conditions)

    def _fortune_roller(self, name: str | None, entity: str | None) -> str | None:
        if name is None:
            return None
        if entity is not None:
            return self._journal.characters.names.find(name) or validate_name(name)
        try:
            return self._find(name)
        except InvalidRequestError as error:
            advice = "To roll for a faction or the like, say which kind of entity it is."
            raise InvalidRequestError(f"{error} {advice}") from None

    def _dice(self) -> SeededDice | None:
        if self.seed is None:
            return None
        # Fresh for each call: the stream only moves on when an entry records that it did.
        return dice_after(self.seed, self._journal.draws)

    def _record_check(
        self,
        name: str,
        result: Check,
        conditions: Conditions,
        remarks: Remarks,
        dice: SeededDice | None,
    ) -> None:
        touched = self.touched(name, result)
        record = check_record(result, conditions.influenced_by, self.influences(name), touched)
        self._record(Action.CHECK, name, remarks, dice, check=record, luck=result.luck)
