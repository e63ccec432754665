"""Users' text: keeping it as it reads, and showing it without harm."""

import re

# Control characters, line separators, the marks that reverse all text after them, and surrogates.
_UNSAFE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def plain_text(text: str) -> str:
    """Give the text as a file would give it back.

    That is an exact ``str`` even for a member of an enum, with any surrogate pair joined.
    """
    text = str.__str__(text)
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def safe_line(text: str) -> str:
    """Escape whatever could drive a terminal or forge a line, and nothing else."""
    return re.sub(_UNSAFE, _escape, text)


def safe_lines(text: str) -> str:
    """Escape a text that may have line breaks and tabs of its own, such as an event's."""
    text = text.replace("\r\n", "\n").strip("\n")
    return re.sub(rf"(?![\n\t]){_UNSAFE}", _escape, text)


def _escape(match: re.Match[str]) -> str:
    return match[0].encode("unicode_escape").decode()


def truncate(text: str, width: int) -> str:
    if len(text) <= width:
        return text
    return text[: width - 3] + "..."
