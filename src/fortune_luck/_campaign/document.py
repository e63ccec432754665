"""A campaign as one document, which is what a JSON file holds."""

from collections.abc import Mapping

import attrs

from fortune_luck._campaign.entries import Entry
from fortune_luck._campaign.journal import Journal
from fortune_luck._campaign.replay import replay, validate_listing
from fortune_luck._dice import parse_seed
from fortune_luck._documents import Document
from fortune_luck._documents.shapes import SAVED_IN_ANY_CASE, Name, read, write
from fortune_luck._documents.versions import SavedFormat
from fortune_luck._errors import InvalidSaveError
from fortune_luck._luck import Luck
from fortune_luck._rules import Rules


def _from_version_1(body: Document) -> Document:
    """Version 2 only adds kinds of entry, and keys that an entry may leave out."""
    return body


_FORMAT = SavedFormat("campaign", InvalidSaveError, is_labelled=True, upgrades=(_from_version_1,))


@attrs.frozen
class _ListedCharacter:
    luck: Luck
    companions: tuple[Name, ...]


@attrs.frozen
class _SavedCampaign:
    seed: Name | None
    characters: Mapping[Name, _ListedCharacter]  # for people to read; the journal is the record
    rules: Rules
    journal: tuple[Entry, ...]


def to_document(journal: Journal) -> Document:
    cast = journal.cast
    saved = _SavedCampaign(
        seed=seed_text(journal.seed),
        characters={
            name: _ListedCharacter(cast.lucks[name], cast.companions.of(name))
            for name in cast.in_order()
        },
        rules=journal.rules,
        journal=tuple(line.entry for line in journal.history.all_lines()),
    )
    return _FORMAT.wrap(write(saved))


def from_document(document: object) -> Journal:
    saved = read(_SavedCampaign, _FORMAT.unwrap(document), InvalidSaveError, SAVED_IN_ANY_CASE)
    journal = replay(seed_from_text(saved.seed), saved.rules, saved.journal)
    listed = {name: (each.luck, each.companions) for name, each in saved.characters.items()}
    validate_listing(listed, journal)
    return journal


def seed_text(seed: int | None) -> str | None:
    """Neither JavaScript nor SQLite can hold every seed as a number."""
    if seed is None:
        return None
    return str(seed)


def seed_from_text(text: str | None) -> int | None:
    if text is None:
        return None
    return parse_seed(text, InvalidSaveError)
