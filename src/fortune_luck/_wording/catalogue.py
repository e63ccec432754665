"""The catalogue of sentences, and filling one in."""

import json
import re
from collections.abc import Iterable, Mapping
from importlib import resources
from typing import TypeAlias

import attrs

from fortune_luck._documents import Document
from fortune_luck._frozen_map import FrozenMap
from fortune_luck._rules import Rules

# One sentence, or one for each form that its {count} can need.
Message: TypeAlias = str | Mapping[str, str]

PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")
MEANINGS = ("for_roller", "how_much", "how_good")  # the texts of a fortune roll's outcome


@attrs.frozen
class Wording:
    """The sentences that :func:`explain` tells results in. :func:`load_wording` reads them."""

    language: str
    messages: Mapping[str, str | Mapping[str, str]] = attrs.field(repr=False)
    """Every message by its key. What a translation left out is in English."""


def freeze(messages: Mapping[str, Message]) -> Mapping[str, Message]:
    frozen: dict[str, Message] = {}
    for key, message in messages.items():
        frozen[key] = message if isinstance(message, str) else FrozenMap(message)
    return FrozenMap(frozen)


def english_document() -> Document:
    file = resources.files("fortune_luck._wording").joinpath("wording.json")
    document: Document = json.loads(file.read_bytes())
    return document


ENGLISH = Wording("en", freeze(english_document()["messages"]))


def texts_of_rules(rules: Rules) -> dict[str, str]:
    """Give the texts in the tables, by the keys under which a catalogue replaces them."""
    texts = {f"event.{event.id}": event.text for event in rules.events.values()}
    for band in rules.fortune.outcomes.values():
        for meaning in MEANINGS:
            texts[f"outcome.{band.outcome.value}.{meaning}"] = getattr(band, meaning)
    return texts


class Phrases:
    """Sentences and their parts, in one wording."""

    def __init__(self, wording: Wording) -> None:
        self.messages = wording.messages

    def say(self, key: str, **values: object) -> str:
        message = self.messages[key]
        if not isinstance(message, str):
            message = _form_for(str(values["count"]), message)
        return PLACEHOLDER.sub(lambda match: str(values[match[1]]), message)

    def text(self, key: str, from_the_tables: str) -> str:
        """Give a text that has no placeholders, such as an event's."""
        return str(self.messages.get(key, from_the_tables))

    def level(self, level: object) -> str:
        return self.say("level", name=self.say(f"level.{level}"), number=level)

    def grade(self, grade: object) -> str:
        return self.say(f"grade.{getattr(grade, 'value', grade)}")

    def ordinal(self, count: int) -> str:
        return self.say("ordinal", count=count)

    def items(self, items: Iterable[object]) -> str:
        return self.say("separator.items").join(map(str, items))

    def throws(self, throws: Iterable[Iterable[int]]) -> str:
        return self.say("separator.throws").join(map(self.items, throws))

    def pattern(self, pattern_id: str) -> str:
        kind, _, name = pattern_id.partition(":")
        if kind == "sequence":
            return self.say("pattern.sequence", faces=name)
        if kind == "double":
            face, _, side = name.partition("-")
            return self.say(f"pattern.double_{side}", face=face)
        return self.say("pattern.triple", face=name)


def _form_for(count: str, forms: Mapping[str, str]) -> str:
    """The exact number wins, then the longest ending, such as ``*11``, and then ``other``."""
    if count in forms:
        return forms[count]
    for start in range(len(count)):
        ending = "*" + count[start:]
        if ending in forms:
            return forms[ending]
    return forms["other"]


IN_ENGLISH = Phrases(ENGLISH)


def signed(number: int) -> str:
    return f"{number:+}"


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
