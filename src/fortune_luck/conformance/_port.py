"""Talking to a port's process, which may crash, hang, buffer or print junk."""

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
from collections.abc import Iterator, Sequence

from fortune_luck._documents import Document
from fortune_luck._errors import FileAccessError, InvalidRequestError
from fortune_luck._text import safe_line, truncate
from fortune_luck._validation import short_repr
from fortune_luck.conformance._protocol import parse_line
from fortune_luck.conformance._requests import LONGEST_LINE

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
