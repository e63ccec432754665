"""Rebuilding a journal from saved entries, and refusing those that cannot be true."""

from collections.abc import Iterable, Mapping

import attrs

from fortune_luck._campaign.cast import Cast
from fortune_luck._campaign.entries import Action, Entry
from fortune_luck._campaign.journal import Journal
from fortune_luck._dice import Faces, Pool, short_pool_text
from fortune_luck._errors import FortuneLuckError, InvalidSaveError
from fortune_luck._frozen_map import FrozenMap
from fortune_luck._luck import Luck, validate_luck
from fortune_luck._rules import Rules
from fortune_luck._validation import short_repr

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


def replay(seed: int | None, rules: Rules, entries: Iterable[Entry]) -> Journal:
    journal = Journal(seed, rules)
    for index, entry in enumerate(entries):
        try:
            entry = _with_known_spellings(entry, journal.cast)
            _validate_place(entry, journal)
            validate_parts(entry)
            _validate_names(entry, journal.cast)
            _validate_throws(entry, journal.cast)
        except InvalidSaveError as error:
            raise InvalidSaveError(f"journal[{index}]: {error}") from None
        journal.push(entry)
    if seed is None and journal.draws:
        raise InvalidSaveError("The seed is missing, yet the journal counts seeded dice.")
    return journal


def validate_listing(listed: Mapping[str, tuple[Luck, tuple[str, ...]]], journal: Journal) -> None:
    """Hold a file's list of characters against where its journal leaves them."""
    cast = journal.cast
    played = {name: (each.luck, each.companions) for name, each in cast.characters.items()}
    claimed = {
        _spelling(name, cast): (luck, _spellings(companions, cast))
        for name, (luck, companions) in listed.items()
    }
    for name in played | claimed:
        try:
            if played.get(name) != claimed.get(name):
                raise InvalidSaveError(
                    "This is not where the journal leaves them. Restore the file, "
                    "and make changes with the campaign's own commands."
                )
            validate_luck(cast.lucks[name], journal.rules)
        except FortuneLuckError as error:
            raise InvalidSaveError(f"characters, {short_repr(name)}: {error}") from None


def _with_known_spellings(entry: Entry, cast: Cast) -> Entry:
    """An editor may have joined or parted the accents in some mentions of a name."""
    if entry.name and entry.name not in cast.characters:
        entry = attrs.evolve(entry, name=_spelling(entry.name, cast))
    if entry.companions:
        lists = {
            _spelling(name, cast): _spellings(companions, cast)
            for name, companions in entry.companions.items()
        }
        entry = attrs.evolve(entry, companions=FrozenMap(lists))
    return entry


def _spelling(name: str, cast: Cast) -> str:
    if name in cast.characters:
        return name
    return cast.names.same_name(name) or name


def _spellings(names: tuple[str, ...], cast: Cast) -> tuple[str, ...]:
    return tuple(_spelling(name, cast) for name in names)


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


def _validate_names(entry: Entry, cast: Cast) -> None:
    newcomer = entry.name if entry.action is Action.ADD else entry.new_name
    if newcomer in cast.characters:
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
        if name not in cast.characters:
            raise InvalidSaveError(f"{short_repr(name)} has not been added.")


def _validate_throws(entry: Entry, cast: Cast) -> None:
    if entry.name and entry.check and entry.check.faces:
        _validate_throw(entry.check.faces, cast.lucks[entry.name].pool)
    if entry.vane:
        for faces in entry.vane.throws:
            _validate_throw(faces, entry.vane.pool)


def _validate_throw(faces: Faces, pool: Pool) -> None:
    is_too_high = any(face > sides for face, sides in zip(faces, pool, strict=False))
    if len(faces) != len(pool) or is_too_high:
        raise InvalidSaveError(f"{short_repr(list(faces))} is no throw of {short_pool_text(pool)}.")
