"""The line protocol: one JSON request a line, and one JSON reply a line."""

import json
from typing import IO

from fortune_luck._documents import Document
from fortune_luck._documents.shapes import read
from fortune_luck._errors import FortuneLuckError, InvalidRequestError
from fortune_luck._files import parse_json
from fortune_luck._rules import STANDARD, Rules
from fortune_luck._validation import short_repr, unknown_name
from fortune_luck.conformance._requests import LONGEST_LINE, OPS, Request


def serve(requests: IO[bytes], replies: IO[str], base: Rules) -> None:
    """Answer every line until the input ends, flushing each reply at once."""
    while True:
        line = requests.readline(LONGEST_LINE + 1)
        if not line:
            return
        try:
            if len(line) > LONGEST_LINE and not line.endswith(b"\n"):
                _skip_rest_of_line(requests)
                raise InvalidRequestError(f"The line is longer than {LONGEST_LINE} bytes.")
            reply = answer(parse_line(line), base)
        except InvalidRequestError as error:
            reply = _failure(error)
        print(json.dumps(reply), file=replies, flush=True)


def _skip_rest_of_line(requests: IO[bytes]) -> None:
    while True:
        part = requests.readline(LONGEST_LINE)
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
        return _read_request(request).answer(base)
    except FortuneLuckError as error:
        return _failure(error)


def _read_request(request: object) -> Request:
    if not isinstance(request, dict) or "op" not in request:
        raise InvalidRequestError(
            f"A request is an object with an 'op', not {short_repr(request)}."
        )
    fields = dict(request)
    op = fields.pop("op")
    if not isinstance(op, str) or op not in OPS:
        raise InvalidRequestError(unknown_name("op", op, OPS))
    return read(OPS[op], fields, InvalidRequestError)


def _failure(error: FortuneLuckError) -> Document:
    return {"error": error.code, "message": str(error)}
