"""The command's way into a campaign: what it needs beyond the public methods."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.files import file_label
from fortune_luck._support.frozen import FrozenMap
from fortune_luck._support.validation import FilePath
from fortune_luck.campaign.campaign import Campaign
from fortune_luck.campaign.entries import Action, validate_remarks
from fortune_luck.campaign.stores import store_at
from fortune_luck.dice.sources import thrower_for
from fortune_luck.play.checks import check_from_some_faces
from fortune_luck.play.options import CheckOptions
from fortune_luck.play.results import Check
from fortune_luck.play.roster import mutual_companions


class CommandCampaign(Campaign):
    """A campaign with a few more methods, which take the same locks as the others."""

    @classmethod
    @contextlib.contextmanager
    def viewing(cls, path: FilePath) -> Iterator[Self]:
        """Open a file only to look, which needs no right to write it."""
        with store_at(path).reading() as journal:
            yield cls._with_journal(journal)

    def save_as_new(self, path: FilePath) -> None:
        with self._lock:
            if not store_at(path).create(self._journal):
                raise InvalidRequestError(
                    f"{file_label(path)} exists already; choose another name."
                )

    def journal_length(self) -> int:
        with self._lock:
            return len(self._journal.history)

    def character_named(self, name: str) -> str:
        with self._lock:
            return self._find(name)

    def label(self, name: str) -> str:
        """Give a name for a listing, so that look-alikes can be told apart."""
        with self._lock:
            return self._journal.characters.names.label(name)

    def check_with_typed_dice(
        self,
        name: str,
        faces: Iterable[int] | None,
        game_throws: Iterable[Iterable[int]] | None,
        options: CheckOptions,
        note: str | None,
    ) -> Check:
        """Make and record a check for which the campaign draws whatever dice are None."""
        remarks = validate_remarks(note, None)
        with self._lock, self._one_change():
            name = self._find(name)
            conditions = self._conditions_for(name, options)
            dice = self._dice()
            draw = thrower_for(dice)
            result = check_from_some_faces(self.luck(name), conditions, faces, game_throws, draw)
            self._record_check(name, result, conditions, remarks, dice)
        return result

    def join_party(self, members: Sequence[str], newcomers: Sequence[str]) -> None:
        """Add newcomers to a party, at the end of each list, so that luck reaches whom it did."""
        with self._lock, self._one_change():
            lists = mutual_companions([*members, *newcomers])
            for member in members:
                lists[member] = (*self.companions(member), *newcomers)
            self._record(Action.COMPANIONS, None, companions=FrozenMap(lists))

    def keep_alone(self, newcomers: Iterable[str]) -> None:
        """An empty list is recorded, since one who has none yet is a party of one."""
        lists: dict[str, tuple[str, ...]] = dict.fromkeys(newcomers, ())
        with self._lock, self._one_change():
            self._record(Action.COMPANIONS, None, companions=FrozenMap(lists))

    def set_alone(self, name: str) -> None:
        """Empty a character's list and take them off all others, in one entry."""
        with self._lock, self._one_change():
            name = self._find(name)
            lists: dict[str, tuple[str, ...]] = {name: ()}
            for other in self.names:
                companions = self.companions(other)
                if name in companions:
                    lists[other] = tuple(each for each in companions if each != name)
            self._record(Action.COMPANIONS, name, companions=FrozenMap(lists))
