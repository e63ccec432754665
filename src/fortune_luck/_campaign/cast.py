"""A campaign's characters, as they stand."""

from collections.abc import Mapping
from typing import TypeAlias

import attrs

from fortune_luck._campaign.names import NameIndex
from fortune_luck._documents.shapes import Name, Positive, omit_if_default
from fortune_luck._luck import Luck
from fortune_luck._party import Companions


@attrs.frozen
class Character:
    joined: Positive  # the number of the entry that added them, which outlasts any change of name
    luck: Luck
    companions: tuple[Name, ...] = omit_if_default(())
    may_choose_doubles: bool = omit_if_default(False)


# What some names are to stand for. None is nobody.
CastChanges: TypeAlias = Mapping[Name, Character | None]


class Cast:
    """What a Party holds, but changed in place, so that a change costs nothing for the others."""

    def __init__(self) -> None:
        self.characters: dict[str, Character] = {}
        self.lucks: dict[str, Luck] = {}
        self.companions = Companions()
        self.names = NameIndex()

    def in_order(self) -> list[str]:
        return sorted(self.characters, key=self.joined)

    def joined(self, name: str) -> int:
        return self.characters[name].joined

    def apply(self, changes: CastChanges) -> CastChanges:
        """Make the changes, and give those that would take them back."""
        replaced = {name: self.characters.get(name) for name in changes}
        for name, character in changes.items():
            if character is not None:
                self._put(name, character)
            elif name in self.characters:
                self._drop(name)
        return replaced

    def _put(self, name: str, character: Character) -> None:
        if name not in self.characters:
            self.names.add(name)
        self.characters[name] = character
        self.lucks[name] = character.luck
        if character.companions is not self.companions.of(name):
            self.companions.set(name, character.companions)

    def _drop(self, name: str) -> None:
        del self.characters[name]
        del self.lucks[name]
        self.companions.set(name, ())
        self.names.remove(name)
