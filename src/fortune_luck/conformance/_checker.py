"""Holding a port's replies against the vectors."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from fortune_luck._documents import Document
from fortune_luck._text import safe_line, truncate
from fortune_luck.conformance._port import Port, PortError, running_port

Report: TypeAlias = Callable[[str], object]

_FAILURES_SHOWN = 3  # for each topic: one mistake tends to fail dozens of cases
_MISSING = object()


class _Score(NamedTuple):
    failed: int
    total: int


def verify(
    command: Sequence[str],
    topics: Mapping[str, Iterable[Document]],
    optional: Collection[str],
    timeout: float,
    report: Report,
) -> bool:
    """Put every case to the port, report by topic, and say whether all agree."""
    scores = {}
    try:
        with running_port(command, timeout) as port:
            for name, cases in topics.items():
                scores[name] = _verify_topic(port, name, cases, report)
            port.finish()
    except PortError as error:
        report(f"Stopped: {error}")
        return False

    failed = sum(score.failed for score in scores.values())
    total = sum(score.total for score in scores.values())
    if failed == 0:
        report(f"All {total:,} cases agree.")
        return True
    report(f"{failed:,} of {total:,} cases differ.")
    skippable = [name for name, score in scores.items() if score.failed and name in optional]
    if skippable:
        report(f"A port may do without optional topics: --skip {','.join(skippable)}")
    return False


def _verify_topic(port: Port, name: str, cases: Iterable[Document], report: Report) -> _Score:
    failed = 0
    total = 0
    details = []
    for case in cases:
        try:
            reply = port.ask(case["request"])
        except PortError as error:
            raise PortError("\n".join([str(error), *_describe(case)])) from None
        total += 1
        complaints = list(differences(case["reply"], reply))
        if not complaints:
            continue
        failed += 1
        if failed <= _FAILURES_SHOWN:
            details += _describe(case)
            details += [f"    {complaint}" for complaint in complaints]
    if failed > _FAILURES_SHOWN:
        details.append(f"  and {failed - _FAILURES_SHOWN} more")

    verdict = "FAIL" if failed else "ok"
    report(f"{verdict:<5}{name:<13}{total - failed:>6} of {total}")
    for line in details:
        report(line)
    return _Score(failed, total)


def _describe(case: Document) -> list[str]:
    return [
        f"  {case['id']}: {case['description']}",
        f"    ruling: specification.html#{case['ruling']}",
        f"    request: {json.dumps(case['request'])}",
    ]


def differences(expected: Document, reply: Document) -> Iterator[str]:
    """Name the keys that differ. A reply may hold more keys, but the tables inside it may not."""
    if "error" in reply and "error" not in expected:
        yield f"error: expected none, got {_show(reply['error'])} {_show(reply.get('message', ''))}"
        return
    for key, value in expected.items():
        yield from _compare(key, value, reply.get(key, _MISSING))


def _compare(place: str, expected: object, got: object) -> Iterator[str]:
    if isinstance(expected, dict) and isinstance(got, dict):
        for key in expected | got:
            inner_place = f"{place}.{truncate(safe_line(key), 50)}"
            yield from _compare(inner_place, expected.get(key, _MISSING), got.get(key, _MISSING))
    elif not _same(expected, got):
        yield f"{place}: expected {_show(expected)}, got {_show(got)}"


def _same(expected: object, got: object) -> bool:
    if isinstance(expected, list) and isinstance(got, list):
        return len(expected) == len(got) and all(map(_same, expected, got))
    if isinstance(expected, bool) != isinstance(got, bool):
        return False  # though in Python True == 1
    return expected == got


def _show(value: object) -> str:
    if value is _MISSING:
        return "no such key"
    return truncate(json.dumps(value), 200)
