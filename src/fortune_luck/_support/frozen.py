"""Values that cannot change: a dict, a list, and the base of the library's attrs classes."""

from typing import Any, NoReturn, Self, TypeVar

import attrs

from fortune_luck._support.pickle_hooks import upgraded

K = TypeVar("K")
T = TypeVar("T")
V = TypeVar("V")


class FrozenMap(dict[K, V]):
    """A dict that cannot change, and so can be hashed. Reading it costs no more than a dict."""

    __slots__ = ()

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("This mapping is read-only; dict(...) makes a copy that you can change.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type[Self], tuple[dict[K, V]]]:
        return type(self), (dict(self),)


class FrozenList(list[object]):
    """A list that cannot change. Unlike a tuple, it equals the list that it was made from."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("This list is read-only; list(...) makes a copy that you can change.")

    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __reduce__(self) -> tuple[type[Self], tuple[list[object]]]:
        return type(self), (list(self),)


class Value:
    """The base of a frozen attrs class that users may pickle, and so keep between releases.

    A subclass must pass ``slots=False`` or ``getstate_setstate=False``, or attrs replaces these
    methods with its own.
    """

    __slots__ = ()

    def __getstate__(self) -> Any:
        cls: type = type(self)
        fields = {field.name: getattr(self, field.name) for field in attrs.fields(cls)}
        return thaw({**getattr(self, "__dict__", {}), **fields})

    def __setstate__(self, state: Any) -> None:
        cls: type = type(self)
        if any(field.name not in state for field in attrs.fields(cls)):
            state = upgraded(self, state)
        for name, value in state.items():
            object.__setattr__(self, name, freeze(value))

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self


def unchecked(cls: type[T], fields: dict[str, object]) -> T:
    """Make an attrs value without slots from all of its fields, which must be valid already.

    This is for the values that every roll makes. Their constructors would double a check's time.
    """
    value = object.__new__(cls)
    object.__setattr__(value, "__dict__", fields)
    return value


def thaw(value: Any) -> Any:
    """Turn read-only dicts and lists into plain ones, so that a pickle names no private class."""
    if type(value) in (dict, FrozenMap):
        return {key: thaw(item) for key, item in value.items()}
    if type(value) is FrozenList:
        return [thaw(item) for item in value]
    return value


def freeze(value: Any) -> Any:
    """Make plain dicts and lists read-only, and any that they hold."""
    if type(value) is dict:
        return FrozenMap({key: freeze(item) for key, item in value.items()})
    if type(value) is list:
        return FrozenList(freeze(item) for item in value)
    return value
