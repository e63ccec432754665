"""Everything that a program can lean on, as plain data.

At a release, ``python tests/promises/surface.py`` adds that release's record to ``released/``.
"""

import argparse
import contextlib
import enum
import importlib
import inspect
import io
import json
import shlex
import tempfile
from pathlib import Path

import attrs

import fortune_luck as fl
from fortune_luck import analysis, cli

RELEASED = Path(__file__).with_name("released")
MODULES = ["fortune_luck", "fortune_luck.analysis", "fortune_luck.tables"]
# The library builds these, and nobody else needs to.
NOT_CONSTRUCTED = {
    "Check",
    "Simulation",
    "Spread",
    "Statistic",
    "SuccessTable",
    "Summary",
    "Timeline",
    "Wording",
}

# Played in this order, in one folder.
COMMAND_LINES = [
    "roll --dice 789 --json",
    "roll --level 16",
    "fortune 2 --dice 26 --json",
    "vane --dice 789 --json",
    "rules --json",
    "rules vane --json",
    "campaign new game.json --seed 1",
    "campaign new game.json",
    "campaign add game.json Mara Tobin",
    "campaign party game.json",
    "roll Mara --campaign game.json --dice 555 --difficulty 10 --json",
    "fortune Mara --stat 2 --position 1 --campaign game.json --json",
    "vane Tobin --campaign game.json --dice 789 --json",
    "campaign set game.json Tobin --doubles on --via-karma",
    "campaign show game.json --json",
    "campaign log game.json --json",
    "campaign undo game.json",
    "roll Mara --campaign lost.json",
    "odds --pool 3d4 --after 2 --until 1 --json",
    "odds --pool 3d4 --csv",
    "odds --fortune 2 --json",
    "simulate --characters 2 --checks 2 --seed 1 --json",
    "simulate --characters 2 --checks 2 --seed 1 --csv",
    "simulate --checks 2 --seed 1 --replay 0 --json",
    "export kit",
]


def arguments(function):
    """One line for each argument: its place or that it is a keyword, its name and its default."""
    lines = []
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind is parameter.KEYWORD_ONLY:
            line = f"keyword {parameter.name}"
        elif parameter.kind is parameter.VAR_KEYWORD:
            line = "any keyword"
        elif parameter.kind is parameter.POSITIONAL_ONLY:
            line = f"place {place}"
        else:
            line = f"place {place} {parameter.name}"
        if parameter.default is parameter.empty:
            is_needed = parameter.kind is not parameter.VAR_KEYWORD
            lines.append(f"{line}, required" if is_needed else line)
        elif isinstance(parameter.default, int | str | tuple | None):
            lines.append(f"{line} = {json.dumps(parameter.default)}")
        else:
            lines.append(line)
    return lines


def describe_class(cls):
    name = cls.__name__
    facts = {name: []}
    for base in cls.__mro__[1:]:
        if base.__module__ == "builtins" or base is fl.FortuneLuckError:
            facts[name].append(f"is a {base.__name__}")
    if issubclass(cls, fl.FortuneLuckError):
        facts[name].append(f"code {cls.code}")
        return facts
    if issubclass(cls, enum.Enum):
        facts[name] += [f"member {member.name} = {member.value}" for member in cls]
    elif name not in NOT_CONSTRUCTED and not issubclass(cls, dict | Warning):
        facts[f"{name}()"] = arguments(cls)
    if attrs.has(cls):
        facts[name] += [f"attribute {f.name}" for f in attrs.fields(cls) if f.name[0] != "_"]
    for owner in cls.__mro__:
        if not owner.__module__.startswith("fortune_luck"):
            continue
        for member in vars(owner):
            if member.startswith("_") or member.isupper():
                continue
            facts[name].append(f"attribute {member}")
            if inspect.isroutine(getattr(cls, member)) and callable(getattr(cls, member)):
                facts[f"{name}.{member}()"] = arguments(getattr(cls, member))
    return facts


def classes_inside(value):
    """The library's classes that can be reached from a value, by public attributes."""
    if type(value).__module__.startswith("fortune_luck") and not isinstance(value, dict):
        yield type(value)
    if attrs.has(type(value)):
        inside = [getattr(value, f.name) for f in attrs.fields(type(value)) if f.name[0] != "_"]
    elif isinstance(value, dict):
        inside = value.values()
    elif isinstance(value, tuple | list):
        inside = value
    else:
        inside = []
    for each in inside:
        yield from classes_inside(each)


def classes_handed_out():
    game = fl.Campaign(seed=1, rules=fl.STANDARD.with_level(7, only_shifts="up"))
    game.add("Mara")
    results = [game.check("Mara"), game.fortune_roll(), game.vane("Mara")]
    run = analysis.simulate(fl.Luck(), characters=1, checks=1, seed=1)
    return set(classes_inside([results, results[0].steps, game.journal, run]))


def python_surface():
    facts = {}
    classes = classes_handed_out()
    for module in map(importlib.import_module, MODULES):
        facts[module.__name__] = list(module.__all__)
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isclass(value):
                classes.add(value)
            elif inspect.isfunction(value):
                facts[f"{name}()"] = arguments(value)
    for cls in classes:
        facts |= describe_class(cls)
    return facts


def flags(parser):
    facts = {parser.prog: []}
    place = 0
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                facts |= flags(command)
        elif action.option_strings:
            kind = "switch" if action.nargs == 0 else "flag"
            facts[parser.prog] += [f"{kind} {flag}" for flag in action.option_strings]
        else:
            place += 1
            facts[parser.prog].append(f"argument {place}")
    return facts


def json_keys(value, path=""):
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from json_keys(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from json_keys(item, f"{path}[]")


def outcome_of(line):
    """A command's exit status, and the keys or columns that it prints."""
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(io.StringIO()):
        try:
            status = cli.main(shlex.split(line))
        except SystemExit as stop:
            status = stop.code
    facts = [f"exit status {status}"]
    lines = printed.getvalue().splitlines()
    if "--json" in line:
        facts += json_keys([json.loads(each) for each in lines])
    if "--csv" in line:
        facts += [f"column {n} {name}" for n, name in enumerate(lines[0].split(","))]
    return facts


def command_surface():
    facts = flags(cli.build_parser())
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for number, line in enumerate(COMMAND_LINES, 1):
            facts[f"{number}: {line}"] = outcome_of(line)
        facts["kit files"] = [file.as_posix() for file in Path("kit").rglob("*.json")]
        topics = [json.loads(file.read_bytes()) for file in Path("kit/vectors").glob("*.json")]
        facts["vector ids"] = [case["id"] for topic in topics for case in topic["cases"]]
    return facts


def surface():
    facts = python_surface() | command_surface()
    return {subject: sorted(set(facts[subject])) for subject in sorted(facts)}


if __name__ == "__main__":
    rows = [f"{json.dumps(subject)}: {json.dumps(facts)}" for subject, facts in surface().items()]
    with open(RELEASED / f"surface-{fl.__version__}.json", "x", encoding="utf-8") as record:
        record.write("{\n" + ",\n".join(rows) + "\n}\n")
