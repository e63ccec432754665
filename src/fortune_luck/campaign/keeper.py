"""What keeps a campaign's journal: taking turns to add to it, reading it, undo, and saving."""

import contextlib
import threading
from collections.abc import Iterator
from typing import Any, Self, Unpack

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.validation import (
    FilePath,
    validate_flag,
    validate_integer,
    validate_text,
)
from fortune_luck.campaign.entries import (
    LONGEST_NOTE,
    NO_REMARKS,
    Action,
    Entry,
    EntryParts,
    Remarks,
    validate_remarks,
)
from fortune_luck.campaign.journal import Journal
from fortune_luck.campaign.json_store import from_document, to_document
from fortune_luck.campaign.stores import store_at
from fortune_luck.campaign.summary import Summary, summarise
from fortune_luck.dice.sources import SeededDice, validate_seed
from fortune_luck.play.roster import validate_luck_of
from fortune_luck.tables.house_rules import rules_as_saved
from fortune_luck.tables.rules import STANDARD, Rules, validate_rules


class JournalKeeper:
    """The base of a campaign. Every change is one call of ``_record``, under both locks."""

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

    # A pickle must not name from_dict: under Twisted, as in Evennia, that could not be loaded.
    def __getstate__(self) -> dict[str, Any]:
        return self.to_dict()

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._journal = from_document(state)
        self._lock = threading.RLock()
        self._changing = threading.Lock()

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
