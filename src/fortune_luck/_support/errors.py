"""The library's errors, and its warning."""

import sys
import warnings
from types import FrameType
from typing import ClassVar, TypeAlias


class FortuneLuckError(Exception):
    """Base of every error that the library raises. Match on ``code``, never on the message."""

    code: ClassVar[str] = "error"


class InvalidRequestError(FortuneLuckError, ValueError):
    """An argument has the wrong type or value, or asks for something that the rules forbid."""

    code = "invalid_request"


class InvalidRulesError(FortuneLuckError, ValueError):
    """A house rule, an option or a table is wrong."""

    code = "invalid_rules"


class InvalidLuckError(FortuneLuckError, ValueError):
    """A character's state is wrong, or does not fit the rules in use."""

    code = "invalid_luck"


class InvalidFacesError(FortuneLuckError, ValueError):
    """The faces do not fit the dice that were to be thrown."""

    code = "invalid_faces"


class MoreThrowsNeededError(FortuneLuckError, ValueError):
    """A vane reading or a game's roll from real dice ran out of throws before it ended."""

    code = "more_throws_needed"


class InvalidSaveError(FortuneLuckError, ValueError):
    """A saved campaign, party or dice stream is damaged, or comes from a newer release."""

    code = "invalid_save"


class FileAccessError(FortuneLuckError, OSError):
    """A file could not be read, written or locked. ``errno`` says why."""

    code = "file_access"

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self.args, {**vars(self), "errno": self.errno}


class NoExactAnswerError(FortuneLuckError):
    """The question is valid, but only a simulation can answer it."""

    code = "no_exact_answer"


class MissingExtraError(FortuneLuckError, ImportError):
    """An optional dependency is not installed. The message has the command that installs it."""

    code = "missing_extra"


class FortuneLuckWarning(UserWarning):
    """Something was done as asked, but is probably not what was meant."""


ErrorClass: TypeAlias = type[FortuneLuckError]


def warn(message: str) -> None:
    """Issue a warning that points at the caller's own line, however deep in the library it is."""
    depth = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").startswith("fortune_luck."):
        frame = frame.f_back
        depth += 1
    warnings.warn(message, FortuneLuckWarning, stacklevel=depth)
