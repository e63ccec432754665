"""Reading a translation. It is only ever data: nothing in it is run."""

import re
from collections.abc import Mapping
from typing import Annotated

import attrs

from fortune_luck._documents.shapes import (
    EXACT,
    DocumentError,
    Length,
    Name,
    inside,
    public_error,
    read,
    shape_of,
)
from fortune_luck._documents.versions import SavedFormat
from fortune_luck._errors import InvalidRequestError
from fortune_luck._files import (
    MEBIBYTE,
    FilePath,
    errors_naming,
    parse_json,
    read_path,
    read_text_file,
)
from fortune_luck._rules import STANDARD, Rules, validate_rules
from fortune_luck._validation import one_of, short_repr, unknown_name
from fortune_luck._wording.catalogue import (
    ENGLISH,
    PLACEHOLDER,
    Message,
    Wording,
    freeze,
    texts_of_rules,
)

_FORMAT = SavedFormat("wording", InvalidRequestError, is_labelled=True)

_Sentence = Annotated[str, Length(1, 2000)]
_Key = Annotated[str, Length(1, 300)]


@attrs.frozen
class _Translation:
    messages: Mapping[_Key, object]
    language: Name = "und"  # undetermined
    about: _Sentence | None = None


def load_wording(path: FilePath, *, rules: Rules = STANDARD) -> Wording:
    """Read a translation of the kit's ``wording.json``. What it leaves out stays in English.

    :param rules: needed only if it translates events that a house rule adds.
    :raises InvalidRequestError: for a key or a placeholder that the catalogue does not have.
    """
    validate_rules(rules)
    with errors_naming(path, "read"):
        text = read_text_file(read_path(path), MEBIBYTE, InvalidRequestError)
        document = parse_json(text, InvalidRequestError)
        if isinstance(document, dict):
            document = _FORMAT.wrap({}) | document  # the heading may be left out
        translation = read(_Translation, _FORMAT.unwrap(document), InvalidRequestError)
        try:
            messages = _read_messages(translation.messages, rules)
        except DocumentError as fault:
            raise public_error(fault, InvalidRequestError, "messages") from None
    return Wording(translation.language, freeze({**ENGLISH.messages, **messages}))


def _read_messages(given: Mapping[str, object], rules: Rules) -> dict[str, Message]:
    texts = texts_of_rules(STANDARD) | texts_of_rules(rules)
    messages: dict[str, Message] = {}
    for key, message in given.items():
        with inside(key):
            if key in texts:
                messages[key] = _read_text(message)
            elif key in ENGLISH.messages:
                messages[key] = _read_message(message, _placeholders(ENGLISH.messages[key]))
            else:
                raise DocumentError(unknown_name("key", key, [*ENGLISH.messages, *texts]))
    return messages


def _placeholders(message: Message) -> list[str]:
    sentence = message if isinstance(message, str) else message["other"]
    return PLACEHOLDER.findall(sentence)


def _read_message(message: object, placeholders: list[str]) -> Message:
    if not isinstance(message, dict) or "count" not in placeholders:
        return _read_sentence(message, placeholders)
    if "other" not in message:
        raise DocumentError("The form 'other' is missing.")
    forms = {}
    for form, sentence in message.items():
        with inside(form):
            if not re.fullmatch(r"other|\*?[0-9]+", form):
                raise DocumentError(
                    f"A form is a number, an ending such as *1, or 'other', not {short_repr(form)}."
                )
            forms[form] = _read_sentence(sentence, placeholders)
    return forms


def _read_sentence(value: object, placeholders: list[str]) -> str:
    sentence = _read_text(value)
    allowed = [f"{{{name}}}" for name in placeholders]
    for braces in re.findall(r"\{[^{}]*\}?|\}", sentence):
        if braces not in allowed:
            raise DocumentError(
                f"{short_repr(braces)} is not a placeholder of this message, "
                f"which can have {one_of(allowed)}."
            )
    return sentence


def _read_text(value: object) -> str:
    return str(shape_of(_Sentence).read(value, EXACT))
