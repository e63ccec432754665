"""The wording of one language: filling its sentences in, and reading a translation."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeAlias

import attrs

from fortune_luck._support.documents import Document
from fortune_luck._support.documents.shapes import (
    EXACT,
    DocumentError,
    Length,
    Name,
    inside,
    public_error,
    read,
    shape_of,
    write,
)
from fortune_luck._support.documents.versions import SavedFormat
from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.frozen import Value, freeze
from fortune_luck._support.validation import FilePath, one_of, short_repr, unknown_name
from fortune_luck.tables.rules import STANDARD, Rules, validate_rules
from fortune_luck.wording.english import MESSAGES

# One sentence, or one for each form that its {count} can need.
Message: TypeAlias = str | Mapping[str, str]

PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")
MEANINGS = ("for_roller", "how_much", "how_good")  # the texts of a fortune roll's outcome


def _is_untranslated(message: object) -> bool:
    """Translation tools export an empty message for each key that nobody has translated."""
    if isinstance(message, Mapping):
        return "other" in message and _is_untranslated(message["other"])
    return message is None or message == ""


def _over_english(messages: Mapping[str, Message]) -> Mapping[str, Message]:
    if not isinstance(messages, Mapping):
        raise InvalidRequestError(f"messages must be a mapping, not {short_repr(messages)}.")
    merged: dict[str, Message] = dict(MESSAGES)
    for key, message in messages.items():
        if not _is_untranslated(message):
            merged[key] = dict(message) if isinstance(message, Mapping) else message
    frozen: Mapping[str, Message] = freeze(merged)
    return frozen


@attrs.frozen(slots=False)
class Wording(Value):
    """The sentences that :func:`explain` tells results in.

    Prefer :func:`load_wording`, which also looks for misspelt keys and placeholders.

    :param language: the language's code, such as ``"de"``.
    :param messages: any messages, by key. Those that are left out or empty stay in English.
    :raises InvalidRequestError: if ``messages`` is not a mapping.
    """

    language: str
    messages: Mapping[str, str | Mapping[str, str]] = attrs.field(
        repr=False, converter=_over_english
    )

    def __setstate__(self, state: dict[str, Any]) -> None:
        # An older pickle lacks the messages that have been added since.
        super().__setstate__({**state, "messages": _over_english(state["messages"])})


ENGLISH = Wording("en", MESSAGES)


def english_document() -> Document:
    return _FORMAT.wrap(write(ENGLISH))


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
        try:
            if not isinstance(message, str):
                message = _form_for(str(values["count"]), message)
            return PLACEHOLDER.sub(lambda match: str(values[match[1]]), message)
        except (KeyError, TypeError):
            raise InvalidRequestError(
                f"The wording's message {key!r} cannot be filled in: {short_repr(message)}. "
                "load_wording would say what is wrong with it."
            ) from None

    def is_translated(self, key: str) -> bool:
        return self.messages[key] != MESSAGES[key]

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


def counted(count: int, noun: str, plural: str = "") -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {plural or noun + 's'}"


def spaced(name: object) -> str:
    return str(name).replace("_", " ")


_FORMAT = SavedFormat("wording", InvalidRequestError, is_labelled=True)

_Sentence = Annotated[str, Length(1, 2000)]
_Key = Annotated[str, Length(1, 300)]


@attrs.frozen
class _Translation:
    messages: Mapping[_Key, object]
    language: Name = "und"  # undetermined
    about: _Sentence | None = None


def load_wording(path: FilePath | Mapping[str, object], *, rules: Rules = STANDARD) -> Wording:
    """Read a translation, or your game's own words. What it leaves out or empty stays in English.

    >>> import fortune_luck as fl
    >>> wording = fl.load_wording({"language": "en", "messages": {"grade.success": "weak hit"}})
    >>> fl.explain(fl.resolve(fl.Luck(), [2, 7, 9]), wording=wording).splitlines()[0]
    'Weak hit: rolled 2, 7, 9, with luck at Average (8).'

    :param path: a JSON file of up to 1 MiB, in the shape of the kit's ``wording.json``, or a
        mapping in that shape.
    :param rules: needed only to translate events that a house rule adds.
    :returns: the wording, to pass to :func:`explain`.
    :raises InvalidRequestError: if it is not valid, or has an unknown key or placeholder.
    :raises FileAccessError: if the file cannot be read.
    """
    validate_rules(rules)
    if isinstance(path, Mapping):
        return _wording_from(path, rules)

    # Imported here, so that a game that reads no file loads no file code.
    from fortune_luck._support.files import (
        MEBIBYTE,
        errors_naming,
        load_text,
        parse_json,
        validate_path,
    )

    with errors_naming(path, "read"):
        text = load_text(validate_path(path), MEBIBYTE, InvalidRequestError)
        return _wording_from(parse_json(text, InvalidRequestError), rules)


def _wording_from(document: object, rules: Rules) -> Wording:
    if isinstance(document, Mapping):
        document = {**_FORMAT.wrap({}), **document}  # the heading may be left out
    translation = read(_Translation, _FORMAT.unwrap(document), InvalidRequestError)
    try:
        messages = _validate_messages(translation.messages, rules)
    except DocumentError as problem:
        raise public_error(problem, InvalidRequestError, "messages") from None
    return Wording(translation.language, messages)


_KEYS_NO_LONGER_TOLD = ("secret.value", "secret.value_overruled")  # but older files have them


def _validate_messages(given: Mapping[str, object], rules: Rules) -> dict[str, Message]:
    texts = texts_of_rules(STANDARD) | texts_of_rules(rules)
    messages: dict[str, Message] = {}
    for key, message in given.items():
        if key in _KEYS_NO_LONGER_TOLD:
            continue
        with inside(key):
            if _is_untranslated(message) and (key in texts or key in ENGLISH.messages):
                continue
            if key in texts:
                messages[key] = _validate_length(message)
            elif key in ENGLISH.messages:
                messages[key] = _validate_message(message, _placeholders(ENGLISH.messages[key]))
            else:
                raise DocumentError(unknown_name("key", key, [*ENGLISH.messages, *texts]))
    return messages


def _placeholders(message: Message) -> list[str]:
    sentence = message if isinstance(message, str) else message["other"]
    return PLACEHOLDER.findall(sentence)


def _validate_message(message: object, placeholders: list[str]) -> Message:
    if not isinstance(message, Mapping) or "count" not in placeholders:
        return _validate_sentence(message, placeholders)
    if "other" not in message:
        raise DocumentError("The form 'other' is missing.")
    forms = {}
    for form, sentence in message.items():
        with inside(form):
            if not re.fullmatch(r"other|\*?[0-9]+", form):
                raise DocumentError(
                    f"A form is a number, an ending such as *1, or 'other', not {short_repr(form)}."
                )
            if not _is_untranslated(sentence):
                forms[form] = _validate_sentence(sentence, placeholders)
    return forms


def _validate_sentence(value: object, placeholders: list[str]) -> str:
    sentence = _validate_length(value)
    allowed = [f"{{{name}}}" for name in placeholders]
    for braces in re.findall(r"\{[^{}]*\}?|\}", sentence):
        if braces not in allowed:
            raise DocumentError(
                f"{short_repr(braces)} is not a placeholder of this message, "
                f"which can have {one_of(allowed)}."
            )
    return sentence


def _validate_length(value: object) -> str:
    return str(shape_of(_Sentence).read(value, EXACT))
