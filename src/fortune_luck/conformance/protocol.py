"""The line protocol: one JSON request a line, and one JSON reply a line."""

import json
from collections.abc import Mapping
from typing import IO, Annotated

from fortune_luck._support.documents import Document
from fortune_luck._support.documents.shapes import Between, Count, Name, Positive
from fortune_luck._support.errors import FortuneLuckError, InvalidRequestError
from fortune_luck._support.files import parse_json
from fortune_luck.conformance import party_requests, plugin_requests, requests, word_requests
from fortune_luck.conformance.requests import LONGEST_LINE, Request, read_by_kind
from fortune_luck.dice.pools import Sides
from fortune_luck.play.luck import Luck
from fortune_luck.tables.rules import STANDARD, Rules
from fortune_luck.tables.scale import Die, Grade, Level, Outcome

OPS: dict[str, type[Request]] = {
    "dice_needed": requests.DiceNeededRequest,
    "check": requests.CheckRequest,
    "vane": requests.VaneRequest,
    "vane_dice_needed": requests.VaneDiceNeededRequest,
    "karma": requests.KarmaRequest,
    "fortune": requests.FortuneRequest,
    "stream": requests.StreamRequest,
    "lookup": requests.LookupRequest,
    "game_throws_needed": plugin_requests.GameThrowsNeededRequest,
    "fortune_dice_needed": plugin_requests.FortuneDiceNeededRequest,
    "preview": plugin_requests.PreviewRequest,
    "text_roll": plugin_requests.TextRollRequest,
    "amount": plugin_requests.AmountRequest,
    "steps": plugin_requests.StepsRequest,
    "secret_words": word_requests.SecretWordsRequest,
    "words": word_requests.WordsRequest,
    "reach": party_requests.ReachRequest,
    "party": party_requests.PartyRequest,
    "new_party": party_requests.NewPartyRequest,
}
CORE_OPS = ("dice_needed", "check", "vane", "fortune")  # a port may do without the others
OPTIONAL_KEYS = ("charm", "game_scores", "roll")  # and without these keys of theirs

_Throws = Annotated[int, Between(0, 3)]

# What every port's reply holds, and all that the checker compares. The reference adds more.
REPLIES: dict[str, dict[str, object]] = {
    "dice_needed": {"dice": tuple[Sides, ...]},
    "check": {
        "grade": Grade,
        "natural": Grade | None,
        "kept": Die | None,
        "value": int | None,
        "pattern": Name | None,
        "shift": int,
        "events": tuple[Name, ...],
        "luck": Luck,
    },
    "vane": {"pattern": Name | None, "throws_used": Count, "luck": Luck},
    "vane_dice_needed": {"dice": tuple[Sides, ...]},
    "karma": {"stance": Name, "amount": int},
    "fortune": {"face": Positive, "outcome": Outcome},
    "stream": {"faces": tuple[Positive, ...]},
    "game_throws_needed": {"game_throws": _Throws},
    "fortune_dice_needed": {"dice": tuple[Sides, ...]},
    "preview": {
        "dice": tuple[Sides, ...],
        "kept": Die | None,
        "game_throws": _Throws,
        "countdowns": Mapping[Name, Positive],
        "played_level": Level,
    },
    "text_roll": {
        "pool": tuple[Positive, ...],
        "total": int,
        "natural_roll": int,
        "grade": Grade,
        "score": int,
    },
    "amount": {"total": int, "faces": tuple[int, ...], "throws_used": _Throws},
    "steps": {"steps": tuple[object, ...]},
    "secret_words": {"lines": tuple[object, ...]},
    "words": {"lines": tuple[object, ...]},
    "reach": {"influences": Mapping[Name, Level], "touched": tuple[Name, ...]},
    "party": {"results": tuple[object, ...], "party": object},
    "new_party": {"results": tuple[object, ...], "party": object},
}
# What a reply holds as well, if its request has a game's own roll, scores, a charm or saved dice.
OPTIONAL_REPLIES: dict[str, dict[str, object]] = {
    "check": {
        "game_throws_used": _Throws,
        "game_counted": Annotated[int, Between(0, 2)] | None,
        "played_level": Level,
    },
    "party": {"dice": object},
}


def serve(lines: IO[bytes], replies: IO[str], base: Rules) -> None:
    """Answer every line until the input ends, flushing each reply at once."""
    while True:
        line = lines.readline(LONGEST_LINE + 1)
        if not line:
            return
        try:
            if len(line) > LONGEST_LINE and not line.endswith(b"\n"):
                _skip_rest_of_line(lines)
                raise InvalidRequestError(f"The line is longer than {LONGEST_LINE} bytes.")
            reply = answer(parse_line(line), base)
        except InvalidRequestError as error:
            reply = _failure(error)
        print(json.dumps(reply), file=replies, flush=True)


def _skip_rest_of_line(lines: IO[bytes]) -> None:
    while True:
        part = lines.readline(LONGEST_LINE)
        if not part or part.endswith(b"\n"):
            return


def parse_line(line: bytes) -> object:
    try:
        return parse_json(line.decode("utf-8-sig"), InvalidRequestError)
    except UnicodeDecodeError:
        raise InvalidRequestError("The line is not UTF-8.") from None


def answer(request: object, base: Rules = STANDARD) -> Document:
    """Reply to one parsed request. A failure is a reply too."""
    try:
        return read_by_kind(request, "op", OPS).answer(base)
    except FortuneLuckError as error:
        return _failure(error)


def _failure(error: FortuneLuckError) -> Document:
    return {"error": error.code, "message": str(error)}
