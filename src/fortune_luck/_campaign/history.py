"""Where a journal's entries are kept."""

from typing import NamedTuple

from fortune_luck._campaign.cast import CastChanges
from fortune_luck._campaign.entries import Entry


class Line(NamedTuple):
    """An entry, with what it takes to find it and to undo it."""

    entry: Entry
    character: int | None  # when the character whom it concerns joined
    replaced: CastChanges


class Subject(NamedTuple):
    """Whose entries are wanted: a character's under any name, or else those of a name."""

    character: int | None
    name: str

    def matches(self, line: Line) -> bool:
        if self.character is None:
            return line.entry.name == self.name
        return line.character == self.character


class History:
    """A stack of lines in memory. A store may keep the older ones in its file."""

    def __init__(self) -> None:
        self.lines: list[Line] = []

    def __len__(self) -> int:
        return len(self.lines)

    def push(self, line: Line) -> None:
        self.lines.append(line)

    def pop(self) -> Line:
        return self.lines.pop()

    def last(self) -> Line:
        return self.lines[-1]

    def newest_first(self, most: int | None, subject: Subject | None = None) -> list[Line]:
        found: list[Line] = []
        for line in reversed(self.lines):
            if len(found) == most:
                break
            if subject is None or subject.matches(line):
                found.append(line)
        return found

    def all_lines(self) -> list[Line]:
        return self.newest_first(None)[::-1]
