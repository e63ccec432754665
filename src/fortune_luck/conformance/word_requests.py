"""The requests of the line protocol that ask for a result in words."""

from typing import Protocol

import attrs

from fortune_luck._support.documents import Document
from fortune_luck._support.documents.shapes import Name
from fortune_luck._support.errors import InvalidRequestError
from fortune_luck.conformance.plugin_requests import AmountRequest, PreviewRequest
from fortune_luck.conformance.requests import (
    AnyTable,
    CheckRequest,
    FortuneRequest,
    VaneRequest,
    read_by_kind,
)
from fortune_luck.play.amounts import Amount
from fortune_luck.play.fortune import FortuneRoll
from fortune_luck.play.previews import Preview
from fortune_luck.play.results import Check
from fortune_luck.play.vane import VaneReading
from fortune_luck.tables.rules import Rules
from fortune_luck.wording.explain import explain, with_names
from fortune_luck.wording.translations import load_wording


@attrs.frozen(kw_only=True)
class SecretWordsRequest(CheckRequest):
    def __attrs_post_init__(self) -> None:
        if self.game_grades is not None or self.game_scores is not None:
            raise InvalidRequestError("secret_words takes no game_grades, which have no faces.")
        super().__attrs_post_init__()

    def answer(self, base: Rules) -> Document:
        return {"lines": explain(self.play(base), secret=True).split("\n")}


class _Told(Protocol):
    def read_rules(self, base: Rules) -> Rules: ...

    def play(self, base: Rules) -> Check | Amount | VaneReading | FortuneRoll | Preview: ...


@attrs.frozen(kw_only=True)
class _ToldFortuneRequest(FortuneRequest):
    entity: Name | None = None

    def play(self, base: Rules, entity: str | None = None) -> FortuneRoll:
        return super().play(base, self.entity)


TOLD_OPS: dict[str, type[_Told]] = {
    "check": CheckRequest,
    "amount": AmountRequest,
    "vane": VaneRequest,
    "fortune": _ToldFortuneRequest,
    "preview": PreviewRequest,
}


@attrs.frozen(kw_only=True)
class WordsRequest:
    request: AnyTable
    secret: bool = False
    wording: AnyTable | None = None
    roller: Name | None = None
    touched: tuple[Name, ...] = ()

    def answer(self, base: Rules) -> Document:
        request = read_by_kind(self.request, "op", TOLD_OPS)
        result = request.play(base)
        wording = None
        if self.wording is not None:
            wording = load_wording(self.wording, rules=request.read_rules(base))
        told = explain(result, secret=self.secret, wording=wording)
        return {"lines": with_names(told, self.roller, self.touched, wording).split("\n")}
