"""The public docstrings: their examples run, and they describe every argument."""

import doctest
import enum
import inspect
import re
import typing

import attrs
import pytest

import fortune_luck as fl
from fortune_luck.play.options import CheckOptions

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
    """Name the arguments, with each of those that a typed ``**options`` stands for."""
    if inspect.isclass(value):
        is_ours = getattr(value.__init__, "__module__", "").startswith("fortune_luck")
        has_fields = attrs.has(value) or issubclass(value, enum.Enum)
        return arguments_of(value.__init__) if is_ours and not has_fields else set()
    if not inspect.isroutine(value):
        return set()
    arguments = dict(inspect.signature(value).parameters)
    if "options" in arguments and ":param options:" not in (value.__doc__ or ""):
        (options,) = typing.get_args(arguments.pop("options").annotation)
        arguments |= options.__annotations__
    return arguments.keys() - {"self"}


def described_by(name, docstrings):
    """Name the arguments that a docstring describes, or says are those of something that does."""
    text = " ".join(docstrings[name].split())
    described = set(re.findall(r":param (\w+):", text))
    for sentence in re.findall(r"those of (.*?)(?:\. |\.$)", text):
        for role, target in re.findall(r":(\w+):`~?(?:fortune_luck\.)?([\w.]+)`", sentence):
            if role == "meth" and "." not in target:
                target = f"{name.partition('.')[0]}.{target}"
            described |= described_by(target, docstrings)
    return described


DOCSTRINGS = {name: value.__doc__ for name, value in PUBLIC.items()}


def undescribed(name, docstrings):
    return arguments_of(PUBLIC[name]) - described_by(name, docstrings)


@pytest.mark.parametrize("name", PUBLIC)
def test_every_argument_is_described(name):
    assert DOCSTRINGS[name]
    assert undescribed(name, DOCSTRINGS) == set()


@pytest.mark.parametrize(
    "cut_from, name, lost",
    [
        ("resolve", "resolve", {"faces", "game_throws"}),
        ("Party.check", "Party.vane", {"name"}),
        ("check", "long_run", {"rules", *CheckOptions.__annotations__}),
    ],
)
def test_a_docstring_that_has_lost_its_param_lines_is_noticed(cut_from, name, lost):
    cut = DOCSTRINGS | {cut_from: DOCSTRINGS[cut_from].replace(":param", "")}
    assert undescribed(name, cut) == lost
