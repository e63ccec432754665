"""A campaign: the plain functions, with the bookkeeping done."""

import contextlib
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Self, Unpack

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.files import file_label
from fortune_luck._support.frozen import FrozenMap
from fortune_luck._support.validation import (
    FilePath,
    short_repr,
    validate_flag,
    validate_integer,
    validate_list,
    validate_text,
)
from fortune_luck.campaign.entries import (
    LONGEST_NOTE,
    NO_REMARKS,
    Action,
    Entry,
    EntryParts,
    Remarks,
    check_record,
    fortune_record,
    validate_remarks,
    vane_record,
)
from fortune_luck.campaign.journal import Journal
from fortune_luck.campaign.json_store import from_document, to_document
from fortune_luck.campaign.names import escaped_name, validate_name
from fortune_luck.campaign.stores import store_at
from fortune_luck.campaign.summary import Summary, summarise
from fortune_luck.dice.sources import SeededDice, dice_after, thrower_for, validate_seed
from fortune_luck.play.checks import (
    check_from_faces,
    check_from_some_faces,
    dice_needed,
    game_throws_needed,
    run_check,
    validate_terms,
)
from fortune_luck.play.fortune import FortuneRoll, fortune_roll, resolve_fortune
from fortune_luck.play.game_roll import GameRoll, Grader
from fortune_luck.play.luck import Luck, as_saved, validate_luck
from fortune_luck.play.party import Party, party_of
from fortune_luck.play.resolver import Terms
from fortune_luck.play.results import Check
from fortune_luck.play.roster import (
    MOST_COMPANIONS,
    mutual_companions,
    reject_repeats,
    validate_companions,
    validate_luck_of,
)
from fortune_luck.play.vane import VaneReading, resolve_vane, vane
from fortune_luck.tables.house_rules import rules_as_saved
from fortune_luck.tables.rules import STANDARD, Rules, validate_rules
from fortune_luck.tables.scale import Level


class Campaign:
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

    def __init__(self, *, seed: int | str | None = None, rules: Rules = STANDARD) -> None:
        if seed is not None:
            seed = validate_seed(seed)
        _validate_rules_to_save(rules)
        self._journal = Journal(seed, rules)
        self._lock = threading.RLock()
        self._changing = threading.Lock()

    @property
    def seed(self) -> int | None:
        """The seed, if there is one."""
        return self._journal.seed

    @property
    def rules(self) -> Rules:
        """The rules in use."""
        return self._journal.rules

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

    @property
    def journal(self) -> tuple[Entry, ...]:
        """Everything that has happened, oldest first. For a part of it, :meth:`log` is quicker."""
        return self.log()

    def log(self, name: str | None = None, *, last: int | None = None) -> tuple[Entry, ...]:
        """Return entries of the journal, oldest first.

        :param name: a character, under any name that they have had, or an entity. The default is
            everyone.
        :param last: how many entries to return, from the end. The default is all.
        :raises InvalidRequestError: if the journal has never had that name.
        """
        if last is not None:
            last = validate_integer(last, "last", 0)
        with self._lock:
            items = self._journal.history.newest_first(last, self._journal.filter_for(name))
        return tuple(item.entry for item in reversed(items))

    def summary(self, name: str | None = None, *, since: int = 1) -> Summary:
        """Sum up how lucky a character, or everyone, has been. Only those entries are read.

        >>> import fortune_luck as fl
        >>> game = fl.Campaign()
        >>> game.add("Mara")
        >>> result = game.resolve("Mara", [2, 4, 8])
        >>> summary = game.summary("Mara")
        >>> summary.checks, summary.successes, summary.events
        (1, 0, {'permanent_harm': 1})

        :param name: a character, under any name that they have had. The default is everyone.
        :param since: the number of the first entry to count.
        :returns: the checks, successes, levels and events.
        :raises InvalidRequestError: if the journal has never had that name, or ``since`` is not a
            whole number of 1 or more.
        """
        since = validate_integer(since, "since", 1)
        with self._lock:
            entry_filter = self._journal.filter_for(name)._replace(since=since)
            items = self._journal.history.newest_first(None, entry_filter)
        return summarise(reversed(items))

    # Characters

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

    # Play

    def check(
        self,
        name: str,
        *,
        difficulty: int | None = None,
        modifier: int | None = None,
        influenced_by: Iterable[int] = (),
        charm: int = 0,
        grader: Grader | None = None,
        game_roll: GameRoll | None = None,
        note: str | None = None,
        data: object = None,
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
            terms = validate_terms(
                self.rules, difficulty, modifier, influenced_by, grader, game_roll, charm
            )
            terms = self._journal.characters.terms_for(name, terms)
            dice = self._dice()
            result = run_check(self.luck(name), terms, thrower_for(dice))
            self._record_check(name, result, terms, remarks, dice)
        return result

    def resolve(
        self,
        name: str,
        faces: Iterable[int],
        *,
        difficulty: int | None = None,
        modifier: int | None = None,
        influenced_by: Iterable[int] = (),
        charm: int = 0,
        grader: Grader | None = None,
        game_roll: GameRoll | None = None,
        game_throws: Iterable[Iterable[int]] | None = None,
        note: str | None = None,
        data: object = None,
    ) -> Check:
        """Make a check from dice that were thrown elsewhere, and record it.

        The arguments, result and errors are those of :meth:`check` and
        :func:`~fortune_luck.resolve`.
        """
        remarks = validate_remarks(note, data)
        with self._lock, self._one_change():
            name = self._find(name)
            terms = validate_terms(
                self.rules, difficulty, modifier, influenced_by, grader, game_roll, charm
            )
            terms = self._journal.characters.terms_for(name, terms)
            result = check_from_faces(self.luck(name), terms, faces, game_throws)
            self._record_check(name, result, terms, remarks, dice=None)
        return result

    def dice_needed(self, name: str, *, charm: int = 0) -> tuple[int, ...]:
        """Return the sides of the dice for a character's next check, or nothing if it is narrated.

        The arguments and errors are those of :meth:`check`.
        """
        with self._lock:
            return dice_needed(self.luck(name), charm=charm, rules=self.rules)

    def game_throws_needed(
        self, name: str, *, influenced_by: Iterable[int] = (), charm: int = 0
    ) -> int:
        """Return how many times to throw a :class:`GameRoll`'s dice for a character's next check.

        The arguments and errors are those of :meth:`check`.
        """
        with self._lock:
            name = self._find(name)
            levels = self._journal.characters.levels_reaching(name, influenced_by, self.rules)
            luck = self.luck(name)
            return game_throws_needed(luck, influenced_by=levels, charm=charm, rules=self.rules)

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

    # Changes that the GM makes

    def note(self, text: str, *, name: str | None = None, data: object = None) -> None:
        """Record something that is not a roll, such as karma spent or a penalty that was chosen.

        :param text: 1 to 2,000 characters.
        :param name: the character whom it concerns, if any.
        :param data: your own JSON data, of up to 16,384 characters.
        :raises InvalidRequestError: if the text or data is invalid, or there is no such character.
        """
        remarks = validate_remarks(validate_text(text, "A note", LONGEST_NOTE), data)
        with self._lock, self._one_change():
            if name is not None:
                name = self._find(name)
            self._record(Action.NOTE, name, remarks)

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

    def set_rules(self, rules: Rules) -> None:
        """Play on under other rules. What has happened stays as it is.

        :param rules: the rules from now on.
        :raises InvalidLuckError: if they forbid a character's pool.
        """
        _validate_rules_to_save(rules)
        with self._lock, self._one_change():
            for name, luck in self._journal.characters.lucks.items():
                validate_luck_of(name, luck, rules)
            self._record(Action.RULES, None, old_rules=self.rules)
            self._journal.rules = rules

    def undo(self) -> Entry:
        """Take back the latest entry, with its tallies and seeded dice, and return it.

        :raises InvalidRequestError: if the journal is empty.
        """
        with self._lock, self._one_change():
            if len(self._journal.history) == 0:
                raise InvalidRequestError("There is nothing to undo.")
            return self._journal.pop()

    # Saving

    def to_dict(self) -> dict[str, Any]:
        """Return the campaign as JSON-ready data, which every later release can read."""
        with self._lock:
            return to_document(self._journal)

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read what :meth:`to_dict` wrote, in this release or an earlier one.

        :param data: the saved data.
        :returns: the campaign.
        :raises InvalidSaveError: if the data is damaged, or comes from a newer release.
        """
        return cls._with_journal(from_document(data))

    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write the whole campaign to a file. If that fails part-way, the old file is still whole.

        A save never loses anything unasked. If this campaign has loaded or saved the file, it must
        not have changed since. Any other file must be new, or hold nothing that this campaign
        lacks. A new file is no more open to other accounts than the one that was loaded.

        :param path: the file. A new one is SQLite if its name ends in ``.db``, ``.sqlite`` or
            ``.sqlite3``, and otherwise JSON. One that exists keeps its kind, unless it has such a
            name and is overwritten.
        :param overwrite: whether to replace whatever the file holds.
        :raises FileAccessError: if the file cannot be written.
        :raises InvalidSaveError: if the save would lose something, such as an entry that another
            program has added or undone.
        """
        overwrite = validate_flag(overwrite, "overwrite")
        with self._lock:
            store_at(path, overwrite=overwrite).save(self._journal, overwrite=overwrite)

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Read a whole campaign from a file, and return it.

        :param path: a file that :meth:`save` wrote, in this release or an earlier one.
        :raises FileAccessError: if the file cannot be read.
        :raises InvalidSaveError: if it is damaged, or comes from a newer release.
        """
        return cls._with_journal(store_at(path).load())

    @classmethod
    @contextlib.contextmanager
    def edit(cls, path: FilePath, *, create: bool = False) -> Iterator[Self]:
        """Lock a file and open its campaign for a ``with`` block, and then save it.

        Nothing is saved if the block raises an error. Use this wherever threads or processes share
        a file. On a SQLite file it costs the same however long the journal is. It waits for the
        lock, so async code should run the whole block in a thread.

        :param path: the file.
        :param create: whether to start a campaign if there is none. It has no seed, and the
            standard rules.
        :returns: a context manager that gives the campaign.
        :raises InvalidRequestError: if two ``edit`` blocks on one file are nested, because that
            would deadlock.
        :raises FileAccessError: if the file cannot be read, written or locked.
        :raises InvalidSaveError: if it is damaged or comes from a newer release, or if a program
            that takes no lock, as for syncing a folder, has changed it during the block.
        """
        store = store_at(path)
        if validate_flag(create, "create"):
            store.create(Journal(seed=None, rules=STANDARD))
        with store.editing() as edit:
            campaign = cls._with_journal(edit.journal)
            yield campaign
            with campaign._lock:
                edit.commit()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Campaign):
            return NotImplemented
        return self.to_dict() == other.to_dict()

    # A pickle must not name from_dict: under Twisted, as in Evennia, that could not be loaded.
    def __getstate__(self) -> dict[str, Any]:
        return self.to_dict()

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._journal = from_document(state)
        self._lock = threading.RLock()
        self._changing = threading.Lock()

    def __repr__(self) -> str:
        entries = len(self._journal.history)
        return f"<Campaign of {short_repr(list(self.names))}, journal of {entries}>"

    @classmethod
    def _with_journal(cls, journal: Journal) -> Self:
        campaign = cls(seed=journal.seed)
        campaign._journal = journal
        return campaign

    def _one_change(self) -> contextlib.AbstractContextManager[object]:
        """Call this under ``_lock``, so that any change under way is this thread's own."""
        if self._changing.locked():
            raise InvalidRequestError(
                "A campaign cannot be changed by a function that it is calling, such as a grader "
                "or a roll's. Make the change after that call has returned."
            )
        return self._changing

    def _find(self, name: str) -> str:
        characters = self._journal.characters
        if type(name) is str and name in characters.by_name:
            return name
        return characters.names.require(name)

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
        self, name: str, result: Check, terms: Terms, remarks: Remarks, dice: SeededDice | None
    ) -> None:
        touched = self.touched(name, result)
        record = check_record(result, terms.influenced_by, self.influences(name), touched)
        self._record(Action.CHECK, name, remarks, dice, check=record, luck=result.luck)

    def _record(
        self,
        action: Action,
        name: str | None,
        remarks: Remarks = NO_REMARKS,
        dice: SeededDice | None = None,
        **parts: Unpack[EntryParts],
    ) -> None:
        entry = Entry(
            number=len(self._journal.history) + 1,
            action=action,
            name=name,
            draws=self._journal.draws if dice is None else dice.draws,
            note=remarks.note,
            data=remarks.data,
            **parts,
        )
        self._journal.push(entry)


def _validate_rules_to_save(rules: Rules) -> None:
    validate_rules(rules)
    rules_as_saved(rules)


@contextlib.contextmanager
def viewing(path: FilePath) -> Iterator[Campaign]:
    """Open a file only to look, which needs no right to write it."""
    with store_at(path).reading() as journal:
        yield Campaign._with_journal(journal)


def save_as_new(campaign: Campaign, path: FilePath) -> None:
    if not store_at(path).create(campaign._journal):
        raise InvalidRequestError(f"{file_label(path)} exists already; choose another name.")


def check_with_typed_dice(
    campaign: Campaign,
    name: str,
    terms: Terms,
    faces: Iterable[int] | None,
    game_throws: Iterable[Iterable[int]] | None,
    note: str | None,
) -> Check:
    """Make and record a check for which the campaign draws whatever dice are None."""
    remarks = validate_remarks(note, None)
    name = campaign._find(name)
    terms = campaign._journal.characters.terms_for(name, terms)
    dice = campaign._dice()
    luck = campaign.luck(name)
    result = check_from_some_faces(luck, terms, faces, game_throws, thrower_for(dice))
    campaign._record_check(name, result, terms, remarks, dice)
    return result


def join_party(campaign: Campaign, members: Sequence[str], newcomers: Sequence[str]) -> None:
    """Add newcomers to a party, at the end of each list, so that luck reaches whom it did."""
    lists = mutual_companions([*members, *newcomers])
    for member in members:
        lists[member] = (*campaign.companions(member), *newcomers)
    campaign._record(Action.COMPANIONS, None, companions=FrozenMap(lists))


def journal_length(campaign: Campaign) -> int:
    return len(campaign._journal.history)


def name_labels(campaign: Campaign) -> Callable[[str], str]:
    """Give the way to show each name in a listing, so that look-alikes can be told apart."""
    return campaign._journal.characters.names.label


def character_named(campaign: Campaign, name: str) -> str:
    return campaign._find(name)
