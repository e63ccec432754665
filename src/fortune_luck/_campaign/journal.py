"""The journal: how each entry changes a campaign, and how it is undone. Both stores use it.

Each entry holds what it left behind, so nothing is ever played again: a save stays as it was,
even after a ruling is corrected.
"""

import attrs

from fortune_luck._campaign.cast import Cast, CastChanges, Character
from fortune_luck._campaign.entries import Action, Entry
from fortune_luck._campaign.history import History, Line, Subject
from fortune_luck._campaign.names import read_name
from fortune_luck._rules import Rules

DOUBLES_CHOICE = "doubles_choice"


@attrs.define
class Journal:
    seed: int | None
    rules: Rules
    cast: Cast = attrs.Factory(Cast)
    history: History = attrs.Factory(History)

    @property
    def draws(self) -> int:
        if len(self.history) == 0:
            return 0
        return self.history.last().entry.draws

    def push(self, entry: Entry) -> None:
        character = self._character_in(entry)
        replaced = self.cast.apply(self._changes_made_by(entry))
        self.history.push(Line(entry, character, replaced))

    def pop(self) -> Entry:
        line = self.history.pop()
        self.cast.apply(line.replaced)
        if line.entry.old_rules:
            self.rules = line.entry.old_rules
        return line.entry

    def subject_named(self, name: str) -> Subject:
        """Find whom a name stands for now, or else stood for last."""
        names = self.cast.names
        if names.find(name) is None:
            name = read_name(name)
            earlier = self.history.newest_first(1, Subject(None, name))
            if earlier:
                return Subject(earlier[0].character, name)
        name = names.require(name)
        return Subject(self.cast.joined(name), name)

    def _character_in(self, entry: Entry) -> int | None:
        if entry.action is Action.ADD:
            return entry.number
        if entry.name and entry.name in self.cast.characters:
            return self.cast.joined(entry.name)
        return None

    def _changes_made_by(self, entry: Entry) -> CastChanges:
        characters = self.cast.characters
        if entry.companions:
            return {
                name: attrs.evolve(characters[name], companions=companions)
                for name, companions in entry.companions.items()
            }
        if entry.action is Action.ADD and entry.name and entry.luck:
            return {entry.name: Character(joined=entry.number, luck=entry.luck)}
        # A note does not end the moment for choosing doubles, as anything else does.
        if entry.name is None or entry.name not in characters or entry.action is Action.NOTE:
            return {}
        if entry.action in (Action.REMOVE, Action.RENAME):
            return self._replace_name(entry.name, entry.new_name)

        before = characters[entry.name]
        after = Character(
            joined=before.joined,
            luck=entry.luck or before.luck,
            companions=before.companions,
            may_choose_doubles=entry.check is not None and DOUBLES_CHOICE in entry.check.events,
        )
        return {entry.name: after}

    def _replace_name(self, name: str, new_name: str | None) -> CastChanges:
        """Rename a character everywhere or, with no new name, take them out."""
        characters = self.cast.characters
        changes: dict[str, Character | None] = {name: None}
        if new_name is not None:
            changes[new_name] = characters[name]
        for other in self.cast.companions.who_list(name):
            companions = list(characters[other].companions)
            if new_name is None:
                companions.remove(name)
            else:
                companions[companions.index(name)] = new_name
            changes[other] = attrs.evolve(characters[other], companions=tuple(companions))
        return changes
