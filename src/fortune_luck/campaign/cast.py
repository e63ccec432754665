"""A campaign's characters: who they are, who goes with whom, and what the GM changes."""

from collections.abc import Iterable

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.frozen import FrozenMap
from fortune_luck._support.validation import short_repr, validate_flag, validate_list
from fortune_luck.campaign.entries import Action
from fortune_luck.campaign.keeper import JournalKeeper
from fortune_luck.campaign.names import escaped_name, validate_name
from fortune_luck.play.luck import Luck, as_saved, validate_luck
from fortune_luck.play.party import Party, party_of
from fortune_luck.play.results import Check
from fortune_luck.play.roster import (
    MOST_COMPANIONS,
    mutual_companions,
    reject_repeats,
    validate_companions,
)
from fortune_luck.tables.scale import Level


class Cast(JournalKeeper):
    """The part of a campaign that keeps its characters."""

    @property
    def names(self) -> tuple[str, ...]:
        """The characters, in the order they were added."""
        with self._lock:
            return tuple(self._journal.characters.in_order())

    @property
    def party(self) -> Party:
        """The characters, their companions and the rules, as they stand. It has no seed."""
        with self._lock:
            characters = self._journal.characters
            return party_of(characters, characters.in_order(), characters.alone(), self.rules)

    def add(self, name: str, luck: Luck | None = None) -> None:
        """Add a character.

        :param name: 1 to 200 characters.
        :param luck: their starting luck, with the player's choice of doubles. The default is
            ``Luck()``.
        :raises InvalidRequestError: if the name is invalid, or taken, or reads the same as one
            that is taken.
        :raises InvalidLuckError: if the rules forbid their pool, or the luck is of a subclass with
            fields of its own, which a save could not hold.
        """
        if luck is None:
            luck = Luck()
        with self._lock, self._one_change():
            validate_luck(luck, self.rules)
            self._record(Action.ADD, self._validate_new_name(name), luck=as_saved(luck))

    def remove(self, name: str) -> None:
        """Take a character out of play, and off every list of companions. Their entries stay.

        :param name: the character.
        :raises InvalidRequestError: if there is no such character.
        """
        with self._lock, self._one_change():
            self._record(Action.REMOVE, self._find(name))

    def rename(self, name: str, new_name: str) -> None:
        """Give a character another name. Their luck, place and companions stay as they are.

        :param name: the character.
        :param new_name: their name from now on.
        :raises InvalidRequestError: if there is no such character, or the new name is invalid or
            taken.
        """
        with self._lock, self._one_change():
            name = self._find(name)
            new_name = self._validate_new_name(new_name, in_place_of=name)
            self._record(Action.RENAME, name, new_name=new_name)

    def luck(self, name: str) -> Luck:
        """Return a character's present luck.

        :param name: the character.
        :raises InvalidRequestError: if there is no such character.
        """
        with self._lock:
            return self._journal.characters.lucks[self._find(name)]

    def companions(self, name: str) -> tuple[str, ...]:
        """Return the names of those whom a character's luck may reach, in order.

        :param name: the character.
        :raises InvalidRequestError: if there is no such character.
        """
        with self._lock:
            return self._journal.characters.companions_of(self._find(name))

    def set_companions(self, name: str, companions: Iterable[str]) -> None:
        """Say whom a character's luck may reach.

        :param name: the character.
        :param companions: other characters, in order. Luck only ever reaches the first five or six.
            One who is given none, and is nobody's companion, is *alone*: no newcomer joins them.
        :raises InvalidRequestError: if a name is unknown or repeated.
        """
        with self._lock, self._one_change():
            name = self._find(name)
            lists = FrozenMap({name: validate_companions(name, companions, self._find)})
            self._record(Action.COMPANIONS, name, companions=lists)

    def set_party(self, names: Iterable[str]) -> None:
        """Make some characters one another's companions. Other characters' lists stay as they are.

        :param names: the characters, in order.
        :raises InvalidRequestError: if there are none, or a name is unknown or repeated.
        """
        given = validate_list(names, "A party", MOST_COMPANIONS, InvalidRequestError)
        if not given:
            raise InvalidRequestError("A party needs at least one character.")
        with self._lock, self._one_change():
            party = [self._find(name) for name in given]
            reject_repeats(party)
            lists = FrozenMap(mutual_companions(party))
            self._record(Action.COMPANIONS, None, companions=lists)

    def influences(self, name: str) -> dict[str, Level]:
        """Return the name and level of everyone whose luck reaches a character now.

        :param name: the character.
        :raises InvalidRequestError: if there is no such character.
        """
        with self._lock:
            characters = self._journal.characters
            levels = characters.influences(self._find(name), self.rules)
            return {other: levels[other] for other in sorted(levels, key=characters.joined)}

    def touched(self, name: str, result: Check) -> tuple[str, ...]:
        """Return the names of the companions whom the events of a check touch as well.

        :param name: the character who made the check.
        :param result: that check.
        :raises InvalidRequestError: if there is no such character.
        """
        with self._lock:
            return self._journal.characters.touched(self._find(name), result)

    # Changes that the GM makes

    def set_level(self, name: str, level: int) -> None:
        """Put a character at a level. Tallies and any omen stay as they are.

        :param name: the character.
        :param level: 1 to 15.
        :raises InvalidRequestError: if there is no such character.
        :raises InvalidLuckError: if there is no such level.
        """
        with self._lock, self._one_change():
            luck = self.luck(name).with_changes(level=level)
            self._record(Action.LEVEL, self._find(name), luck=luck)

    def set_pool(self, name: str, pool: str | Iterable[int]) -> None:
        """Change a character's luck dice.

        :param name: the character.
        :param pool: the dice, such as ``"3d8"``.
        :raises InvalidRequestError: if there is no such character.
        :raises InvalidLuckError: if the rules forbid the pool.
        """
        with self._lock, self._one_change():
            luck = self.luck(name).with_changes(pool=pool)
            validate_luck(luck, self.rules)
            self._record(Action.POOL, self._find(name), luck=luck)

    def set_doubles(self, name: str, doubles: bool, *, via_karma: bool = False) -> None:
        """Record a player's new choice of whether doubles count.

        The choice is free until the character's first check or vane reading, and again between a
        check with the ``doubles_choice`` event and their next check or reading. At any other time
        it takes karma.

        :param name: the character.
        :param doubles: whether they count from now on.
        :param via_karma: whether the player has paid karma for the change.
        :raises InvalidRequestError: if there is no such character, or the choice is not open.
        """
        via_karma = validate_flag(via_karma, "via_karma")
        with self._lock, self._one_change():
            name = self._find(name)
            luck = self.luck(name).with_changes(doubles=doubles)
            if not via_karma and not self._journal.may_choose_doubles(name):
                raise InvalidRequestError(
                    f"The doubles of {short_repr(name)} can change only via karma, now that "
                    "they have rolled, or straight after triple 7s."
                )
            self._record(Action.DOUBLES, name, via_karma=via_karma, luck=luck)

    def lift_omen(self, name: str) -> None:
        """Take away a character's pending omen, so that it never comes true.

        :param name: the character.
        :raises InvalidRequestError: if there is no such character, or they have no omen.
        """
        with self._lock, self._one_change():
            name = self._find(name)
            if self.luck(name).omen is None:
                raise InvalidRequestError(f"{short_repr(name)} has no omen to lift.")
            luck = self.luck(name).with_changes(omen=None)
            self._record(Action.LIFT_OMEN, name, luck=luck)

    def _validate_new_name(self, name: str, in_place_of: str | None = None) -> str:
        name = validate_name(name)
        names = self._journal.characters.names
        if names.same_name(name) is not None:
            raise InvalidRequestError(f"{short_repr(name)} is in the campaign already.")
        look_alikes = [other for other in names.look_alikes(name) if other != in_place_of]
        if look_alikes:
            raise InvalidRequestError(
                f"{escaped_name(name)} reads the same as {escaped_name(look_alikes[0])}, "
                "who is in the campaign already. Choose a name that people can tell from it."
            )
        return name
