"""The journal: how each entry changes a campaign, and how it is undone. Both stores use it.

Each entry holds what it left behind, so nothing is ever played again: a save stays as it was,
even after a ruling is corrected.
"""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple, TypeAlias

import attrs

from fortune_luck._support.documents.shapes import Name, Positive
from fortune_luck._support.errors import FortuneLuckError, InvalidSaveError
from fortune_luck._support.frozen import FrozenMap
from fortune_luck._support.validation import short_repr
from fortune_luck.campaign.entries import Action, Entry
from fortune_luck.campaign.names import NameIndex, validate_name
from fortune_luck.dice.pools import Faces, Pool, short_pool_text
from fortune_luck.play.luck import Luck, validate_luck
from fortune_luck.play.roster import Circle, Roster
from fortune_luck.tables.rules import STANDARD, Rules


@attrs.frozen
class Character:
    joined: Positive  # the number of the entry that added them; also their id, whatever their name
    luck: Luck
    companions: tuple[Name, ...] = ()
    may_choose_doubles: bool = False  # unused, but SQLite files from release 1.1.0 have it
    kept_apart: bool = False  # whether their list was last set to nobody


# The new character for each name that changes, or None to remove the name.
CharacterChanges: TypeAlias = Mapping[Name, Character | None]


class Characters(Roster):
    """A campaign's roster, with when each character joined. It is changed in place."""

    circles: dict[str, Circle]
    listers: dict[str, dict[str, None]]  # sets that keep their order

    def __init__(self) -> None:
        super().__init__({}, {}, {})
        self.by_name: dict[str, Character] = {}
        self.names = NameIndex()

    def in_order(self) -> list[str]:
        return sorted(self.by_name, key=self.joined)

    def joined(self, name: str) -> int:
        return self.by_name[name].joined

    def alone(self) -> list[str]:
        """Name those whom no newcomer joins."""
        kept_apart = [name for name, character in self.by_name.items() if character.kept_apart]
        return [name for name in kept_apart if not self.listed_by(name)]

    def listed_by(self, name: str) -> list[str]:
        return [other for other in self.listers[name] if other != name]

    def apply(self, changes: CharacterChanges) -> CharacterChanges:
        """Make the changes, and give those that would take them back."""
        replaced = {name: self.by_name.get(name) for name in changes}
        for name, character in changes.items():
            if character is not None:
                self._put(name, character)
            elif name in self.by_name:
                self._drop(name)
        return replaced

    def _put(self, name: str, character: Character) -> None:
        before = self.by_name.get(name)
        if before is None:
            self.names.add(name)
        self.by_name[name] = character
        self.lucks[name] = character.luck
        if before is None or character.companions is not before.companions:
            self._drop_circle(name)
            self.circles[name] = (name, *character.companions)
            for member in self.circles[name]:
                self.listers.setdefault(member, {})[name] = None

    def _drop(self, name: str) -> None:
        del self.by_name[name]
        del self.lucks[name]
        self._drop_circle(name)
        self.names.remove(name)

    def _drop_circle(self, name: str) -> None:
        for member in self.circles.pop(name, ()):
            del self.listers[member][name]


class HistoryItem(NamedTuple):
    """An entry, with what it takes to find it and to undo it."""

    entry: Entry
    character: int | None  # the id of the character whom it concerns: see Character.joined
    replaced: CharacterChanges


class EntryFilter(NamedTuple):
    """Which entries are wanted. The default is all of them."""

    character: int | None = None  # a character's id, to find them under any name
    name: str | None = None  # for someone who is not a character
    actions: tuple[Action, ...] = ()
    since: int = 1

    def matches(self, item: HistoryItem) -> bool:
        if self.character is not None and item.character != self.character:
            return False
        if self.name is not None and item.entry.name != self.name:
            return False
        return not self.actions or item.entry.action in self.actions


EVERY_ENTRY = EntryFilter()


class History:
    """A stack of entries in memory. A store may keep the older ones in its file."""

    def __init__(self, items: Iterable[HistoryItem] = ()) -> None:
        self.hold(items)

    def hold(self, items: Iterable[HistoryItem]) -> None:
        """Put these entries in place of those in memory."""
        self.items: list[HistoryItem] = []
        self._items_by_character: dict[int | None, list[HistoryItem]] = {}
        for item in items:
            self.push(item)

    def __len__(self) -> int:
        return len(self.items)

    def push(self, item: HistoryItem) -> None:
        self.items.append(item)
        self._items_by_character.setdefault(item.character, []).append(item)

    def pop(self) -> HistoryItem:
        item = self.items.pop()
        self._items_by_character[item.character].pop()
        return item

    def last(self) -> HistoryItem:
        return self.items[-1]

    def newest_first(
        self, most: int | None, entry_filter: EntryFilter = EVERY_ENTRY
    ) -> list[HistoryItem]:
        found: list[HistoryItem] = []
        items = self.items
        if entry_filter.character is not None:
            items = self._items_by_character.get(entry_filter.character, [])
        for item in reversed(items):
            if len(found) == most or item.entry.number < entry_filter.since:
                break
            if entry_filter.matches(item):
                found.append(item)
        return found

    def all_items(self) -> list[HistoryItem]:
        return self.newest_first(None)[::-1]

    def keep_in_memory(self, items: list[HistoryItem]) -> None:
        """Hold on to the result of :meth:`all_items`, and stop reading from any file."""


DOUBLES_CHOICE = "doubles_choice"


@attrs.define
class Journal:
    """The whole state of a campaign: its entries, and the characters and rules that they leave."""

    seed: int | None
    rules: Rules
    characters: Characters = attrs.Factory(Characters)
    history: History = attrs.Factory(History)
    # A mark of what each file held when this journal was last read from it, or written to it.
    last_seen: dict[Path, object] = attrs.Factory(dict)
    source: os.stat_result | None = None  # of the file that it was read from

    @property
    def draws(self) -> int:
        if len(self.history) == 0:
            return 0
        return self.history.last().entry.draws

    def push(self, entry: Entry) -> None:
        character = self._character_in(entry)
        replaced = self.characters.apply(self._changes_made_by(entry))
        self.history.push(HistoryItem(entry, character, replaced))

    def pop(self) -> Entry:
        item = self.history.pop()
        self.characters.apply(item.replaced)
        if item.entry.old_rules:
            self.rules = item.entry.old_rules
        return item.entry

    def may_choose_doubles(self, name: str) -> bool:
        """The choice is open until a first check or reading, and again after a doubles_choice."""
        rolls = EntryFilter(self.characters.joined(name), actions=(Action.CHECK, Action.VANE))
        latest = self.history.newest_first(1, rolls)
        if not latest:
            return True
        check = latest[0].entry.check
        return check is not None and DOUBLES_CHOICE in check.events

    def filter_for(self, name: str | None) -> EntryFilter:
        """Find whom a name stands for now, or else stood for last."""
        if name is None:
            return EVERY_ENTRY
        names = self.characters.names
        if names.find(name) is None:
            name = validate_name(name)
            earlier = self.history.newest_first(1, EntryFilter(name=name))
            if earlier and earlier[0].character is None:
                return EntryFilter(name=name)
            if earlier:
                return EntryFilter(earlier[0].character)
        name = names.require(name)
        return EntryFilter(self.characters.joined(name))

    def _character_in(self, entry: Entry) -> int | None:
        if entry.action is Action.ADD:
            return entry.number
        if entry.name and entry.name in self.characters.by_name:
            return self.characters.joined(entry.name)
        return None

    def _changes_made_by(self, entry: Entry) -> CharacterChanges:
        characters = self.characters.by_name
        if entry.companions:
            return self._replace_lists(entry.companions, entry.name)
        if entry.action is Action.ADD and entry.name and entry.luck is not None:
            return {entry.name: Character(joined=entry.number, luck=entry.luck)}
        if entry.name is None:
            return {}
        if entry.action in (Action.REMOVE, Action.RENAME):
            return self._replace_name(entry.name, entry.new_name)
        if entry.luck is None:
            return {}
        before = characters[entry.name]
        after = Character(
            before.joined, entry.luck, before.companions, kept_apart=before.kept_apart
        )
        return {entry.name: after}

    def _replace_lists(
        self, lists: Mapping[str, tuple[str, ...]], subject: str | None
    ) -> CharacterChanges:
        changes = {}
        for name, companions in lists.items():
            # One who has only lost their last companion to another's entry may still be joined.
            kept_apart = not companions and subject in (None, name)
            character = self.characters.by_name[name]
            changes[name] = attrs.evolve(character, companions=companions, kept_apart=kept_apart)
        return changes

    def _replace_name(self, name: str, new_name: str | None) -> CharacterChanges:
        """Rename a character everywhere or, with no new name, take them out."""
        characters = self.characters.by_name
        changes: dict[str, Character | None] = {name: None}
        if new_name is not None:
            changes[new_name] = characters[name]
        for other in self.characters.listed_by(name):
            companions = list(characters[other].companions)
            if new_name is None:
                companions.remove(name)
            else:
                companions[companions.index(name)] = new_name
            changes[other] = attrs.evolve(characters[other], companions=tuple(companions))
        return changes


# The parts that an entry of each action has. Any entry may also have a name, a note and data.
_PARTS_BY_ACTION = {
    Action.ADD: {"name", "luck"},
    Action.REMOVE: {"name"},
    Action.RENAME: {"name", "new_name"},
    Action.COMPANIONS: {"companions"},
    Action.CHECK: {"name", "check", "luck"},
    Action.FORTUNE: {"fortune"},
    Action.VANE: {"name", "vane", "luck"},
    Action.LEVEL: {"name", "luck"},
    Action.POOL: {"name", "luck"},
    Action.DOUBLES: {"name", "luck"},
    Action.LIFT_OMEN: {"name", "luck"},
    Action.RULES: {"old_rules"},
    Action.NOTE: {"note"},
}
_PARTS = sorted(set().union(*_PARTS_BY_ACTION.values()))


OVERWRITE_ADVICE = "To replace it, save with overwrite=True."


def reject_loss(saved: Journal, journal: Journal, path: Path) -> None:
    """Raise an error unless a file that is not as ``journal`` last saw it may be replaced."""
    loss = _first_loss(saved, journal)
    if loss is None and path in journal.last_seen:
        loss = "a change, such as an undo, made since this campaign last loaded or saved the file"
    if loss is not None:
        raise InvalidSaveError(
            f"Saving would lose {loss}, so the file is left as it is. To add to it, make the "
            f"change in a new Campaign.edit. {OVERWRITE_ADVICE}"
        )


def _first_loss(saved: Journal, journal: Journal) -> str | None:
    entries = [item.entry for item in journal.history.all_items()]
    for place, item in enumerate(saved.history.all_items()):
        if place == len(entries) or item.entry != entries[place]:
            return f"its entry {item.entry.number}, which this campaign does not have"
    if saved.seed is not None and saved.seed != journal.seed:
        return "its seed"

    later_entries = entries[len(saved.history) :]
    replaced_rules = [entry.old_rules for entry in later_entries if entry.old_rules]
    rules_at_that_point = replaced_rules[0] if replaced_rules else journal.rules
    has_no_rules_to_lose = len(saved.history) == 0 and saved.rules == STANDARD
    if saved.rules != rules_at_that_point and not has_no_rules_to_lose:
        return "its rules"
    return None


def rebuild_journal(seed: int | None, rules: Rules, entries: Iterable[Entry]) -> Journal:
    journal = Journal(seed, rules)
    for index, entry in enumerate(entries):
        try:
            entry = _with_known_spellings(entry, journal.characters)
            _validate_place(entry, journal)
            validate_parts(entry)
            _validate_names(entry, journal.characters)
            _validate_throws(entry, journal.characters)
        except InvalidSaveError as error:
            raise InvalidSaveError(f"journal[{index}]: {error}") from None
        journal.push(entry)
    if seed is None and journal.draws:
        raise InvalidSaveError("The seed is missing, yet the journal counts seeded dice.")
    return journal


def validate_listing(listed: Mapping[str, tuple[Luck, tuple[str, ...]]], journal: Journal) -> None:
    """Raise an error unless a file's list of characters agrees with its journal."""
    characters = journal.characters
    played = {name: (each.luck, each.companions) for name, each in characters.by_name.items()}
    claimed = {
        _spelling(name, characters): (luck, _spellings(companions, characters))
        for name, (luck, companions) in listed.items()
    }
    for name in played | claimed:
        try:
            if played.get(name) != claimed.get(name):
                raise InvalidSaveError(
                    "This is not where the journal leaves them. Restore the file, "
                    "and make changes with the campaign's own commands."
                )
            validate_luck(characters.lucks[name], journal.rules)
        except FortuneLuckError as error:
            raise InvalidSaveError(f"characters, {short_repr(name)}: {error}") from None


def _with_known_spellings(entry: Entry, characters: Characters) -> Entry:
    """An editor may have composed or decomposed the accents in some mentions of a name."""
    if entry.name and entry.name not in characters.by_name:
        entry = attrs.evolve(entry, name=_spelling(entry.name, characters))
    if entry.companions:
        lists = {
            _spelling(name, characters): _spellings(companions, characters)
            for name, companions in entry.companions.items()
        }
        entry = attrs.evolve(entry, companions=FrozenMap(lists))
    return entry


def _spelling(name: str, characters: Characters) -> str:
    if name in characters.by_name:
        return name
    return characters.names.same_name(name) or name


def _spellings(names: tuple[str, ...], characters: Characters) -> tuple[str, ...]:
    return tuple(_spelling(name, characters) for name in names)


def _validate_place(entry: Entry, journal: Journal) -> None:
    expected = len(journal.history) + 1
    if entry.number != expected:
        raise InvalidSaveError(
            f"Its number is {entry.number}, not {expected}: an entry is missing or out of place."
        )
    if entry.draws < journal.draws:
        raise InvalidSaveError(f"draws goes back from {journal.draws} to {entry.draws}.")


def validate_parts(entry: Entry) -> None:
    needed = _PARTS_BY_ACTION[entry.action]
    present = {part for part in _PARTS if getattr(entry, part) is not None}
    missing = needed - present
    unexpected = present - needed - {"name", "note"}
    if missing or unexpected:
        raise InvalidSaveError(f"The action '{entry.action}' takes just {sorted(needed)}.")
    if entry.vane and entry.vane.pattern and not entry.vane.throws:
        raise InvalidSaveError("The reading has a pattern, but no throws.")


def _validate_names(entry: Entry, characters: Characters) -> None:
    newcomer = entry.name if entry.action is Action.ADD else entry.new_name
    if newcomer in characters.by_name:
        raise InvalidSaveError(f"{short_repr(newcomer)} is added twice.")

    members = []
    is_for_an_entity = entry.fortune is not None and entry.fortune.entity is not None
    if entry.name and entry.action is not Action.ADD and not is_for_an_entity:
        members.append(entry.name)
    for name, companions in (entry.companions or {}).items():
        names = [name, *companions]
        if len(set(names)) < len(names):
            raise InvalidSaveError(f"The companions of {short_repr(name)} repeat a name.")
        members += names
    for name in members:
        if name not in characters.by_name:
            raise InvalidSaveError(f"{short_repr(name)} has not been added.")


def _validate_throws(entry: Entry, characters: Characters) -> None:
    if entry.name and entry.check and entry.check.faces:
        _validate_throw(entry.check.faces, characters.lucks[entry.name].pool)
    if entry.vane:
        for faces in entry.vane.throws:
            _validate_throw(faces, entry.vane.pool)


def _validate_throw(faces: Faces, pool: Pool) -> None:
    is_too_high = any(face > sides for face, sides in zip(faces, pool, strict=False))
    if len(faces) != len(pool) or is_too_high:
        raise InvalidSaveError(
            f"{short_repr(list(faces))} is not a throw of {short_pool_text(pool)}."
        )
