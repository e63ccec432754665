"""Random requests for a result in words, in English or in a made-up translation."""

import attrs

from fortune_luck._support.documents import Document
from fortune_luck.conformance.random_choices import NAMES
from fortune_luck.conformance.random_requests import RequestMaker
from fortune_luck.tables.scale import Grade
from fortune_luck.wording.english import MESSAGES
from fortune_luck.wording.translations import PLACEHOLDER, texts_of_rules

_FORMS = ("0", "1", "2", "3", "20", "*0", "*1", "*2", "*3", "*6", "*7", "*11", "*12", "*20")
_FIRST_LETTERS = "a\u00e9\u0436\U00010428\u904b \n"
_MESSAGES_OF_OP = {
    "check": ("secret.", "check.game_t", "check.game_c", "check.game_f", "grade."),
    "amount": ("amount.",),
    "vane": ("secret.vane", "vane."),
    "fortune": ("fortune.", "outcome.", "thrown_by."),
    "preview": ("preview.throws", "preview.narrated"),
}


@attrs.frozen
class WordsMaker:
    maker: RequestMaker

    def secret_check(self) -> Document:
        return self.maker.check_with_faces() | {"op": "secret_words"}

    def secret(self) -> Document:
        return {"op": "words", "request": self._request(), "secret": True} | self._names()

    def open(self) -> Document:
        maker = self.maker
        make = maker.choices.pick([maker.any_check, maker.any_check, maker.preview, self._request])
        return {"op": "words", "request": make()} | self._names()

    def translated(self) -> Document:
        if "open-words" not in self.maker.skipped and self.maker.choices.one_in(3):
            request = self.open()
            keys = list(MESSAGES)
        else:
            request = self.secret()
            starts = ("separator.", "party.", *_MESSAGES_OF_OP[request["request"]["op"]])
            keys = [key for key in MESSAGES if key.startswith(starts)]
        messages = {key: self._message(key) for key in keys if not self.maker.choices.one_in(3)}
        if self.maker.choices.one_in(4):  # then no grade is overruled
            messages |= {f"grade.{grade.value}": "so be it" for grade in Grade}
        for key in texts_of_rules(self.maker.rules):
            if self.maker.choices.one_in(2):
                messages[key] = self.maker.choices.pick(
                    ["", None, "{grade}", self.maker.choices.odd_text()]
                )
        heading = {"format": "fortune_luck.wording", "version": 1, "language": "xx"}
        request["wording"] = self.maker.choices.some_of(heading) | {"messages": messages}
        return request

    def _request(self) -> Document:
        maker = self.maker
        makes = [
            maker.any_check,
            maker.amount,
            maker.vane,
            maker.vane,
            self._fortune,
            maker.preview,
        ]
        return maker.choices.pick(makes)()

    def _fortune(self) -> Document:
        entity = self.maker.choices.pick([None, *self.maker.rules.fortune.entities])
        return self.maker.fortune() | {"entity": entity}

    def _names(self) -> Document:
        choices = self.maker.choices
        if not choices.one_in(3):
            return {}
        names = [choices.pick([choices.odd_text(), choices.pick(NAMES)]) for _ in range(3)]
        return choices.some_of({"roller": names[0], "touched": names[choices.roll(2) :]})

    def _message(self, key: str) -> object:
        choices = self.maker.choices
        english = MESSAGES[key]
        placeholders = PLACEHOLDER.findall(
            english if isinstance(english, str) else english["other"]
        )
        if "count" not in placeholders or choices.one_in(5):
            return self._sentence("", placeholders)
        forms = [form for form in _FORMS if choices.one_in(2)]
        return {
            form: self._sentence(form, placeholders) for form in choices.shuffled([*forms, "other"])
        }

    def _sentence(self, mark: str, placeholders: list[str]) -> str | None:
        choices = self.maker.choices
        if choices.one_in(8):
            return choices.maybe("")
        pieces = [f"{{{name}}}" for name in placeholders + placeholders[:1]]
        pieces.append(choices.odd_text() if choices.one_in(4) else "Xy")
        return " ".join([choices.pick(_FIRST_LETTERS) + mark, *choices.shuffled(pieces)])
