"""Names as people type them. A phone curls an apostrophe, and a chat adds a space."""

import unicodedata
from collections.abc import Iterable

from fortune_luck._support.documents.shapes import LONGEST_NAME
from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.text import plain_text, truncate
from fortune_luck._support.validation import one_of, unknown_name, validate_text

# Characters that look like plainer ones: quotes, dashes, and Cyrillic and Greek letters.
_LOOK_ALIKES = {
    "'": "\u2018\u2019\u201b\u02bc\u2032\u00b4`",
    '"': "\u201c\u201d\u201e\u201f",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2212",
    "A": "\u0410\u0391", "B": "\u0412\u0392", "C": "\u0421", "E": "\u0415\u0395",
    "H": "\u041d\u0397", "I": "\u0406\u0399", "K": "\u041a\u039a", "M": "\u041c\u039c",
    "N": "\u039d", "O": "\u041e\u039f", "P": "\u0420\u03a1", "T": "\u0422\u03a4",
    "X": "\u0425\u03a7", "Y": "\u03a5", "Z": "\u0396",
    "a": "\u0430", "c": "\u0441", "e": "\u0435", "i": "\u0456", "j": "\u0458",
    "o": "\u043e\u03bf", "p": "\u0440", "s": "\u0455", "x": "\u0445", "y": "\u0443",
    "": "\ufe0e\ufe0f",  # these only choose how an emoji is drawn
}  # fmt: skip
_PLAINER = {ord(other): plain for plain, others in _LOOK_ALIKES.items() for other in others}


def normalize_name(name: str) -> str:
    """Give what a reader would take a name to be. Case and accents still tell names apart."""
    if not name.isascii() or "`" in name:
        name = unicodedata.normalize("NFD", name).translate(_PLAINER)
        name = unicodedata.normalize("NFKC", name).translate(_PLAINER)
        name = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return " ".join(name.split())


def validate_name(name: object) -> str:
    return validate_text(name, "A name", LONGEST_NAME)


class NameIndex:
    """A campaign's names, by how they read."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._by_normal_form: dict[str, list[str]] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        self._by_normal_form.setdefault(normalize_name(name), []).append(name)

    def remove(self, name: str) -> None:
        self._by_normal_form[normalize_name(name)].remove(name)

    def look_alikes(self, name: str) -> list[str]:
        return self._by_normal_form.get(normalize_name(name), [])

    def same_name(self, name: str) -> str | None:
        """Find this very name. Keyboards differ in whether an accent is part of its letter."""
        candidates = self.look_alikes(name)
        if name in candidates:
            return name
        composed = unicodedata.normalize("NFC", name)
        for candidate in candidates:
            if unicodedata.normalize("NFC", candidate) == composed:
                return candidate
        return None

    def find(self, name: object) -> str | None:
        """Find this name, or else the only one that reads the same."""
        if not isinstance(name, str) or len(name) > 5 * LONGEST_NAME:
            return None
        name = plain_text(name)
        same = self.same_name(name)
        if same is not None:
            return same
        candidates = self.look_alikes(name)
        if len(candidates) > 1:
            raise InvalidRequestError(
                f"{escaped_name(name)} could be {one_of(map(escaped_name, candidates))}, "
                "which read the same; give one of them exactly."
            )
        return candidates[0] if candidates else None

    def require(self, name: object) -> str:
        found = self.find(name)
        if found is None:
            everyone = [each for names in self._by_normal_form.values() for each in names]
            raise InvalidRequestError(unknown_name("character", name, everyone))
        return found

    def label(self, name: str) -> str:
        """Give a name for a listing: spelt out, if it could be taken for another."""
        has_look_alike = any(other != name for other in self.look_alikes(name))
        if has_look_alike and name != normalize_name(name):
            return ascii(name)
        return name


def escaped_name(name: str) -> str:
    return truncate(ascii(name), 70)
