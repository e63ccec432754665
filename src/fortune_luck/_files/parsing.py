"""JSON and TOML to documents, with errors that say what to mend."""

import json
import re
from typing import NoReturn

from fortune_luck._errors import ErrorClass
from fortune_luck._messages import short_repr
from fortune_luck._text import safe_line, truncate

DEEPEST_NESTING = 32
_TOO_DEEP = f"The tables and lists are nested deeper than the limit of {DEEPEST_NESTING} levels."


class _NotAllowedError(Exception):
    """Python's parser would let this pass."""


def parse_json(text: str, error: ErrorClass) -> object:
    try:
        document = _JSON.decode(text)
    except RecursionError:
        raise error(_TOO_DEEP) from None
    except json.JSONDecodeError as fault:
        place = f"line {fault.lineno}, column {fault.colno}"
        raise error(f"This is not valid JSON at {place}: {_likely_cause(fault)}.") from None
    except (_NotAllowedError, ValueError) as fault:
        raise error(f"This is not valid JSON: {truncate(str(fault), 150)}.") from None
    _validate_depth(document, error)
    return document


def _refuse_constant(constant: str) -> NoReturn:
    raise _NotAllowedError(f"{constant} is not a number")


def _table_without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table = dict(pairs)
    if len(table) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise _NotAllowedError(f"the key {short_repr(key)} is given twice in one table")
            seen.add(key)
    return table


_JSON = json.JSONDecoder(parse_constant=_refuse_constant, object_pairs_hook=_table_without_repeats)


def _likely_cause(fault: json.JSONDecodeError) -> str:
    before = fault.doc[: fault.pos].rstrip()
    rest = fault.doc[fault.pos :]
    if not rest.strip() or fault.msg.startswith("Unterminated"):
        return "the text ends too soon"
    if "trailing comma" in fault.msg or (before.endswith(",") and rest[0] in "]}"):
        return "a comma is not allowed before a closing bracket"
    if rest.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    return f"{fault.msg.removesuffix(' at').lower()}, at {short_repr(rest[:20])}"


def parse_toml(text: str, error: ErrorClass) -> object:
    import tomllib

    lines = text.split("\n")
    # The parser takes quadratic time over a long dotted key.
    for line in lines:
        if line.count(".") > 500 and not line.lstrip().startswith("#"):
            raise error(_TOO_DEEP)
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise error(_TOO_DEEP) from None
    except ValueError as fault:
        cause = truncate(safe_line(str(fault)), 150)
        place = re.search(r"at line ([0-9]+), column [0-9]+\)$", cause)
        if place:
            # Quoting the line shows up what an editor hides, such as a no-break space.
            cause += f", in {short_repr(lines[int(place[1]) - 1])}"
        raise error(f"This is not valid TOML: {cause}.") from None
    _validate_depth(document, error)
    return document


def _validate_depth(document: object, error: ErrorClass) -> None:
    layer = [document]
    for _ in range(DEEPEST_NESTING):
        inside: list[object] = []
        for container in layer:
            if isinstance(container, dict):
                inside += container.values()
            elif isinstance(container, list):
                inside += container
        layer = [item for item in inside if type(item) in (dict, list)]
        if not layer:
            return
    raise error(_TOO_DEEP)
