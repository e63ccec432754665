"""A campaign as one JSON document, and the file that holds it."""

import contextlib
import hashlib
from collections.abc import Iterator, Mapping

import attrs

from fortune_luck._support.documents import Document
from fortune_luck._support.documents.shapes import SAVED_IN_ANY_CASE, Name, read, write
from fortune_luck._support.documents.versions import SavedFormat
from fortune_luck._support.errors import InvalidSaveError
from fortune_luck._support.files import (
    MEBIBYTE,
    decode_text,
    json_bytes,
    load_bytes,
    parse_json,
    write_atomically,
)
from fortune_luck.campaign.entries import Entry
from fortune_luck.campaign.journal import (
    OVERWRITE_ADVICE,
    Journal,
    rebuild_journal,
    reject_loss,
    validate_listing,
)
from fortune_luck.campaign.locking import CampaignFile, OpenEdit
from fortune_luck.dice.sources import parse_seed
from fortune_luck.play.luck import Luck
from fortune_luck.tables.rules import Rules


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
    characters: Mapping[Name, _ListedCharacter]  # for people to read; must agree with the journal
    rules: Rules
    journal: tuple[Entry, ...]


def to_document(journal: Journal) -> Document:
    characters = journal.characters
    saved = _SavedCampaign(
        seed=seed_text(journal.seed),
        characters={
            name: _ListedCharacter(characters.lucks[name], characters.companions_of(name))
            for name in characters.in_order()
        },
        rules=journal.rules,
        journal=tuple(item.entry for item in journal.history.all_items()),
    )
    return _FORMAT.wrap(write(saved))


def from_document(document: object) -> Journal:
    saved = read(_SavedCampaign, _FORMAT.unwrap(document), InvalidSaveError, SAVED_IN_ANY_CASE)
    journal = rebuild_journal(seed_from_text(saved.seed), saved.rules, saved.journal)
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


_MOST_BYTES = 512 * MEBIBYTE


class JsonStore:
    def __init__(self, file: CampaignFile, *, could_be_damaged_sqlite: bool) -> None:
        self._file = file
        self._could_be_damaged_sqlite = could_be_damaged_sqlite

    def load(self) -> Journal:
        with self._file.errors("read"):
            data = self._read()
            journal = from_document(self._parse(data))
            journal.source = self._file.path.stat()
        journal.last_seen[self._file.path] = _mark_of(data)
        return journal

    def save(self, journal: Journal, *, overwrite: bool) -> None:
        if self._file.is_in_own_edit(journal):
            self._write(journal, overwrite=overwrite)
            return
        with self._file.writing(is_for_sqlite=False):
            self._write(journal, overwrite=overwrite)

    def create(self, journal: Journal) -> bool:
        if not self._is_new():
            return False
        with self._file.writing(is_for_sqlite=False):
            if not self._is_new():
                return False
            self._write(journal)
            return True

    @contextlib.contextmanager
    def reading(self) -> Iterator[Journal]:
        yield self.load()  # a save replaces the file in one step, so a reader needs no lock

    @contextlib.contextmanager
    def editing(self) -> Iterator[OpenEdit]:
        with self._file.errors("read"):
            self._file.path.stat()  # so that a mistyped name leaves no lock file behind
            if self._could_be_damaged_sqlite:
                self._parse(self._read())  # nor does a file that is not a campaign
        with self._file.writing(is_for_sqlite=False) as turn:
            journal = self.load()
            turn.journal = journal
            yield OpenEdit(journal, commit=lambda: self._write(journal))

    def _is_new(self) -> bool:
        with self._file.errors("read"):
            return self._file.is_new()

    def _read(self) -> bytes:
        return load_bytes(self._file.path, _MOST_BYTES, InvalidSaveError)

    def _parse(self, data: bytes) -> object:
        try:
            return parse_json(decode_text(data, InvalidSaveError), InvalidSaveError)
        except InvalidSaveError:
            if not self._could_be_damaged_sqlite:
                raise
            raise InvalidSaveError(
                "This is neither a SQLite file nor a JSON one, so it is damaged or not a campaign."
            ) from None

    def _write(self, journal: Journal, *, overwrite: bool = False) -> None:
        data = json_bytes(to_document(journal), depth=3)
        with self._file.errors("write"):
            if len(data) > _MOST_BYTES:
                raise InvalidSaveError(
                    f"It would pass the limit of {_MOST_BYTES // MEBIBYTE} MiB for a JSON file; "
                    "save it under a name that ends in .db."
                )
            # Even under the lock, since a sync program takes none.
            is_new = self._file.is_new()
            if not overwrite and not is_new:
                self._reject_loss(journal)
            write_atomically(self._file.path, data, copy_of=journal.source if is_new else None)
        journal.last_seen[self._file.path] = _mark_of(data)

    def _reject_loss(self, journal: Journal) -> None:
        if not self._file.path.is_file():
            return  # writing will refuse it, and reading a pipe might never end
        try:
            data = self._read()
            if _mark_of(data) == journal.last_seen.get(self._file.path):
                return
            saved = from_document(self._parse(data))
        except InvalidSaveError as error:
            raise InvalidSaveError(f"{error} {OVERWRITE_ADVICE}") from None
        reject_loss(saved, journal, self._file.path)


def _mark_of(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()
