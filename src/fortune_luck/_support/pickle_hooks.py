"""The two ways by which an old pickle reaches ``_old_pickles.py``, which is loaded only then."""

from importlib.machinery import ModuleSpec
from typing import Any


def upgraded(value: object, state: Any) -> Any:
    """Turn the pickled state of a value, which is not in today's form, into that form."""
    from fortune_luck._old_pickles import upgrade

    return upgrade(value, state)


class OldPathFinder:
    """The last of Python's module finders. A pickle names a class by its module, and those move."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("fortune_luck."):
            return None
        from fortune_luck._old_pickles import spec_of_old_path

        return spec_of_old_path(name)
