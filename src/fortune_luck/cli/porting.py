"""``answer``, ``export`` and ``verify``: for ports, and hosts in other languages."""

import functools
import itertools
import os
import signal
import sys
from collections.abc import Iterable
from typing import NoReturn

from fortune_luck._support.documents import Document
from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.files import file_label
from fortune_luck._support.validation import unknown_name
from fortune_luck.cli import flags
from fortune_luck.cli.parsing import Args, Commands, add_command, number_between, reject_flags
from fortune_luck.dice.sources import validate_seed
from fortune_luck.tables.rules import Rules

# The kit is imported where it is used, so that the other commands start quickly.

_ANSWER = """
echo '{"op": "check", "luck": {"level": 5}, "faces": [7, 8, 9]}' | fortune-luck answer
"""
_EXPORT = """
fortune-luck export kit
fortune-luck export kit --rules house.toml
"""
_VERIFY = """
fortune-luck verify --core -- lua answer.lua
fortune-luck verify --topic triples,sequences -- node answer.mjs
fortune-luck verify --skip seeded-dice --random 10000 --seed 1 -- node answer.mjs
"""
_CASES_FOR_HOUSE_RULES = 5000


def add_commands(commands: Commands) -> None:
    about = "speak the line protocol: one JSON request in, one JSON reply out"
    parser = add_command(commands, "answer", _answer, about, _ANSWER)
    flags.add_rules_flag(parser)

    about = "write the porting kit: tables, wording, schemas and vectors"
    parser = add_command(commands, "export", _export, about, _EXPORT)
    parser.add("folder", "where to write it")
    parser.switch("--overwrite", "replace files of the same names that hold something else")
    flags.add_rules_flag(parser)

    parser = add_command(commands, "verify", _verify, "check a port against the vectors", _VERIFY)
    parser.add("command", "the program that speaks the line protocol, after --", nargs="+")
    parser.switch("--core", "only good requests on the port's own tables, and no optional op")
    parser.add("--topic", "check only these topics", _topic_list, action="extend", metavar="TOPICS")
    parser.add("--skip", "leave these topics out", _topic_list, action="extend", metavar="TOPICS")
    about = f"add this many fresh cases ({_CASES_FOR_HOUSE_RULES} with --rules)"
    parser.add("--random", about, number_between(0), metavar="N")
    parser.add("--seed", "repeat the same fresh cases", validate_seed)
    about = "how long to wait for a reply (default 10)"
    parser.add("--timeout", about, number_between(1, 3600), default=10, metavar="SECONDS")
    about = "the house rules that the port was given as its tables"
    parser.add("--rules", about, action="append", metavar="FILE")


def _topic_list(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _answer(args: Args) -> None:
    from fortune_luck.conformance.protocol import serve

    serve(sys.stdin.buffer, sys.stdout, flags.rules_from(args))


def _export(args: Args) -> None:
    from fortune_luck.conformance.kit import export

    written = export(args.folder, flags.rules_from(args), overwrite=args.overwrite)
    print(f"Wrote {len(written)} files to {file_label(args.folder)}.")


def _verify(args: Args) -> int:
    from fortune_luck.conformance.kit import topics
    from fortune_luck.conformance.verify import verify

    rules = flags.rules_from(args)
    known = topics(rules)
    chosen = _chosen_vectors(args, known)
    if not args.core:
        chosen = _with_drawn_cases(chosen, rules, args.skip or [])
    random_cases = _random_cases(args, rules)
    if random_cases is not None:
        chosen["random"] = random_cases
    if not chosen:
        raise InvalidRequestError("Every topic is left out, so there is nothing to check.")

    _exit_cleanly_on_signals()
    optional = [name for name, topic in known.items() if topic["optional"]]
    report = functools.partial(print, flush=True)
    agrees = verify(args.command, chosen, optional, args.timeout, report)
    return 0 if agrees else 1


def _chosen_vectors(args: Args, known: dict[str, Document]) -> dict[str, Iterable[Document]]:
    from fortune_luck.conformance.kit import is_core, is_plain

    wanted = args.topic or list(known)
    skipped = args.skip or []
    for name in wanted + skipped:
        if name not in known:
            raise InvalidRequestError(unknown_name("topic", name, known))
    for name in args.topic or []:
        if name in skipped:
            raise InvalidRequestError(f"{name!r} is in both --topic and --skip; give it to one.")
    chosen: dict[str, Iterable[Document]] = {}
    for name in wanted:
        cases = known[name]["cases"]
        if args.core:  # an optional topic is checked only if it is named
            cases = list(filter(is_plain if args.topic else is_core, cases))
        if cases and name not in skipped:
            chosen[name] = cases
    return chosen


def _with_drawn_cases(
    vectors: dict[str, Iterable[Document]], rules: Rules, skipped: list[str]
) -> dict[str, Iterable[Document]]:
    from fortune_luck.conformance.random_cases import drawn_cases

    return {
        topic: itertools.chain(cases, drawn_cases(topic, rules, skipped))
        for topic, cases in vectors.items()
    }


def _random_cases(args: Args, rules: Rules) -> Iterable[Document] | None:
    from fortune_luck.conformance.random_cases import random_cases

    count = args.random
    if count is None and args.rules is not None and not args.topic:
        # The vectors' requests fit the standard rules. Under others, they test less.
        count = _CASES_FOR_HOUSE_RULES
    if not count:
        reject_flags(args, "--seed", because="goes with a --random of 1 or more")
        return None
    seed = int.from_bytes(os.urandom(4)) if args.seed is None else args.seed
    print(f"The random cases are those of --seed {seed}.")
    return random_cases(count, seed, rules, core=args.core, skipped=args.skip or [])


def _exit_cleanly_on_signals() -> None:
    """The port has a process group of its own, so it must be stopped on the way out."""

    def leave(number: int, frame: object) -> NoReturn:
        sys.exit(128 + number)

    signal.signal(signal.SIGTERM, leave)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, leave)
