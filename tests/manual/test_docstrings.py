"""The public docstrings: their examples run, and they describe every argument."""

import doctest
import inspect

import attrs
import pytest

import fortune_luck as fl

ENTRY_POINTS = "check resolve fortune_roll vane explain Luck Party GameRoll Rules SeededDice Campaign next_check simulate"


def public_objects():
    for module in fl, fl.tables, fl.analysis:
        yield module.__name__, module
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isfunction(value) or inspect.isclass(value):
                yield name, value
            if inspect.isclass(value):
                for method_name, method in inspect.getmembers(value, inspect.isroutine):
                    is_ours = (getattr(method, "__module__", "") or "").startswith("fortune_luck")
                    if (
                        is_ours
                        and not method_name.startswith("_")
                        and getattr(method, "__name__", "") == method_name
                    ):
                        yield f"{name}.{method_name}", method


PUBLIC = dict(public_objects())
WITH_EXAMPLES = {name for name, value in PUBLIC.items() if ">>>" in (value.__doc__ or "")}


@pytest.mark.parametrize("name", sorted(WITH_EXAMPLES | set(ENTRY_POINTS.split())))
def test_the_example_runs(name):
    example = doctest.DocTestParser().get_doctest(PUBLIC[name].__doc__, {}, name, None, None)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted > 0 and failed == 0


def arguments_of(value):
    if inspect.isroutine(value):
        return inspect.signature(value).parameters.keys() - {"self"}
    has_own_init = inspect.isclass(value) and "__init__" in vars(value) and not attrs.has(value)
    return arguments_of(value.__init__) if has_own_init else set()


def test_every_argument_is_described():
    missing = []
    for name, value in PUBLIC.items():
        assert value.__doc__, name
        if "those of" not in " ".join(value.__doc__.split()):
            missing += [
                (name, each)
                for each in arguments_of(value)
                if f":param {each}:" not in value.__doc__
            ]
    assert missing == []
