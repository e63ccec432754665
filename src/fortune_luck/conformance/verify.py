"""Running a port, and comparing its replies with the vectors."""

import collections
import contextlib
import io
import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
import typing
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from fortune_luck._support.documents import Document
from fortune_luck._support.errors import FileAccessError, InvalidRequestError
from fortune_luck._support.text import safe_line, truncate
from fortune_luck._support.validation import short_repr
from fortune_luck.conformance.protocol import parse_line
from fortune_luck.conformance.requests import LONGEST_LINE

_GRACE_SECONDS = 2  # for a port to finish, once its input has ended
_NO_MORE_REQUESTS = b""


class PortError(Exception):
    """The port stopped speaking the protocol."""


class Port:
    """Asks one request at a time, so that a port that holds its replies back is found out."""

    def __init__(self, process: "subprocess.Popen[bytes]", timeout: float) -> None:
        self._process = process
        self._timeout = timeout
        self._stdin = typing.cast(io.FileIO, process.stdin)
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._last_stderr_lines: collections.deque[bytes] = collections.deque(maxlen=12)
        # Threads, since any read or write on a broken port can block for ever.
        self._stderr_reader = threading.Thread(target=self._read_stderr, daemon=True)
        self._stderr_reader.start()
        threading.Thread(target=self._exchange_lines, daemon=True).start()

    def ask(self, request: object) -> Document:
        self._requests.put(json.dumps(request).encode() + b"\n")
        try:
            line = self._replies.get(timeout=self._timeout)
        except queue.Empty:
            raise self._error(self._why_silent()) from None
        if not line:
            raise self._error(self._how_it_ended(_GRACE_SECONDS) or "The port closed its output.")
        try:
            reply = parse_line(line)
        except InvalidRequestError:
            raise self._junk_error(line) from None
        if not isinstance(reply, dict):
            raise self._junk_error(line)
        return reply

    def finish(self) -> None:
        """End the port's input, and see that it has nothing more to say."""
        self.close()
        with contextlib.suppress(queue.Empty):
            line = self._replies.get(timeout=_GRACE_SECONDS)
            if line.strip():
                raise self._junk_error(line)

    def close(self) -> None:
        self._stdin.close()
        self._requests.put(_NO_MORE_REQUESTS)

    def _exchange_lines(self) -> None:
        with io.BufferedReader(typing.cast(io.FileIO, self._process.stdout)) as output:
            while True:
                request = self._requests.get()
                with contextlib.suppress(OSError, ValueError):  # its exit status says more
                    self._stdin.write(request)
                line = output.readline(LONGEST_LINE)
                self._replies.put(line)
                if not line or request == _NO_MORE_REQUESTS:
                    return

    def _read_stderr(self) -> None:
        with io.BufferedReader(typing.cast(io.FileIO, self._process.stderr)) as errors:
            for line in iter(lambda: errors.readline(1000), b""):
                self._last_stderr_lines.append(line)

    def _how_it_ended(self, wait: float) -> str | None:
        try:
            status = self._process.wait(wait)
        except subprocess.TimeoutExpired:
            return None
        self._stderr_reader.join(0.5)
        return f"The port exited with status {status} and no reply."

    def _why_silent(self) -> str:
        ending = self._how_it_ended(wait=0)
        if ending:
            return ending
        self._stdin.close()
        with contextlib.suppress(queue.Empty):
            if self._replies.get(timeout=_GRACE_SECONDS):
                return (
                    "The port replied only when its input ended, so it buffers. "
                    "Answer each line as it comes, end the reply with a newline, and flush."
                )
        return f"The port hangs: no reply came in {self._timeout:g} s (--timeout allows longer)."

    def _junk_error(self, line: bytes) -> PortError:
        printed = short_repr(line.decode(errors="replace").rstrip())
        return self._error(
            f"The port printed {printed}, which is no reply. "
            "Print one JSON object for each request, and send anything else to stderr."
        )

    def _error(self, message: str) -> PortError:
        lines = [message]
        for line in self._last_stderr_lines.copy():
            text = line.decode(errors="replace").rstrip()
            if text:
                lines.append(f"  stderr: {truncate(safe_line(text), 200)}")
        return PortError("\n".join(lines))


@contextlib.contextmanager
def running_port(command: Sequence[str], timeout: float) -> Iterator[Port]:
    """Start a port in a process group of its own, and leave nothing of that group behind."""
    process = _start(command)
    port = Port(process, timeout)
    try:
        yield port
    finally:
        _kill(process)
        port.close()


def _start(command: Sequence[str]) -> "subprocess.Popen[bytes]":
    # Windows finds a program such as npx.cmd only by its whole name.
    program = shutil.which(command[0]) or command[0]
    try:
        return subprocess.Popen(
            [program, *command[1:]],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
    except OSError as error:
        raise FileAccessError(f"Cannot start {short_repr(command[0])}: {error.strerror}.") from None


def _kill(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform != "win32":  # which has no process groups
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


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
        messages = list(differences(case["reply"], reply))
        if not messages:
            continue
        failed += 1
        if failed <= _FAILURES_SHOWN:
            details += _describe(case)
            details += [f"    {message}" for message in messages]
    if failed > _FAILURES_SHOWN:
        details.append(f"  and {failed - _FAILURES_SHOWN} more")

    status = "FAIL" if failed else "ok"
    report(f"{status:<5}{name:<13}{total - failed:>6} of {total}")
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
    elif isinstance(expected, list) and isinstance(got, list) and _pair_off(expected, got):
        for index, item in enumerate(expected):
            yield from _compare(f"{place}[{index}]", item, got[index])
    elif not _same(expected, got):
        yield f"{place}: expected {_show(expected)}, got {_show(got)}"


def _pair_off(expected: list[object], got: list[object]) -> bool:
    """Say whether to compare item by item, since a list of objects is too long to show whole."""
    return len(expected) == len(got) and any(isinstance(item, dict) for item in expected)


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
