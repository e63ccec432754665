"""What the results of checks, fortune rolls and vane readings have in common."""

from typing import NoReturn

from fortune_luck._errors import InvalidRequestError


class Result:
    _what_to_test = "succeeded"

    def __bool__(self) -> NoReturn:
        raise _NoTruthValueError(
            f"A result is neither true nor false; use result.{self._what_to_test}."
        )

    def __str__(self) -> str:
        # The one import that points upward, so that print(result) tells the story.
        from fortune_luck._wording.explain import explain

        return explain(self)  # type: ignore[arg-type]


class _NoTruthValueError(InvalidRequestError, TypeError):
    """Also a TypeError, which is what Python raises for an object without a truth value."""
