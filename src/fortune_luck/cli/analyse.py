"""``odds`` and ``simulate``. The analysis loads only when one of them is run."""

import json
import math
import os
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

import fortune_luck as fl
from fortune_luck._support.errors import InvalidLuckError, InvalidRequestError, NoExactAnswerError
from fortune_luck._support.files import errors_naming, file_label, validate_path, write_atomically
from fortune_luck._support.text import safe_line
from fortune_luck._support.validation import short_repr, validate_integer
from fortune_luck.campaign.for_command import CommandCampaign
from fortune_luck.cli import flags, output
from fortune_luck.cli.parsing import (
    Args,
    Commands,
    Parser,
    add_command,
    number_between,
    parse_levels,
    parse_number,
    reject_flags,
)
from fortune_luck.dice.pools import pool_text
from fortune_luck.play.luck import validate_luck
from fortune_luck.play.options import CheckOptions, validate_options
from fortune_luck.wording.explain import with_names
from fortune_luck.wording.translations import IN_ENGLISH, counted, signed

if TYPE_CHECKING:
    from fortune_luck.analysis import Simulation
    from fortune_luck.analysis.plots import OverviewRow
    from fortune_luck.analysis.reports import Report

_ODDS = """
fortune-luck odds --level 5 --difficulty 7
fortune-luck odds --after 30 --until 1,15
fortune-luck odds --rules tempered --compare --plot odds.png
fortune-luck odds Mara --campaign game.db
fortune-luck odds --fortune 3
"""
_SIMULATE = """
fortune-luck simulate --seed 1
fortune-luck simulate --characters 5,000,000 --checks 200 --doubles --csv
fortune-luck simulate --rules tempered --compare
fortune-luck simulate --campaign game.db --runs 100,000 --rounds 50
fortune-luck simulate --seed 1 --replay 17 --checks 20
"""
_LONE_NAME = "the character"
_CHECKS_PLOTTED = 200
_MOST_CHECKS_PLOTTED = 2000
_MOST_PLOT_ROWS = 12


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "odds", _odds, "work out exact odds", _ODDS)
    _add_shared_flags(parser, name_help="a character of the campaign")
    parser.add("--after", "also the levels after N checks", number_between(0), metavar="N")
    about = "also the mean number of checks until luck is at one of these levels"
    parser.add("--until", about, parse_levels, action="extend", metavar="LEVELS")
    parser.add("--fortune", "the odds of a fortune roll instead", parse_number, metavar="DICE")

    parser = add_command(commands, "simulate", _simulate, "play many characters", _SIMULATE)
    _add_shared_flags(parser, name_help="show only this character of the campaign")
    count = number_between(1)
    parser.add("--characters", "how many (default 1,000)", count, default=1000, metavar="N")
    parser.add("--checks", "for each character (default 100)", count, default=100, metavar="N")
    parser.add("--runs", "--characters, for a campaign", count, dest="characters", metavar="N")
    parser.add("--rounds", "--checks, for a campaign", count, dest="checks", metavar="N")
    flags.add_seed_flag(parser)
    parser.add("--workers", "threads (default: one for each core)", count, metavar="N")
    about = "tell the story of this character or run instead, counted from 0"
    parser.add("--replay", about, number_between(0), metavar="N")


def _add_shared_flags(parser: Parser, name_help: str) -> None:
    parser.add("name", name_help, nargs="?")
    parser.add("--campaign", "start from where this campaign stands", metavar="FILE")
    flags.add_luck_flags(parser)
    flags.add_check_flags(parser)
    flags.add_rules_flag(parser)
    parser.switch("--compare", "set the house rules beside the standard ones")
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", help="print JSON", action="store_true")
    formats.add_argument("--csv", help="print CSV", action="store_true")
    parser.add("--plot", "also draw a .png, .svg or .pdf file", _validate_plot_file, metavar="FILE")
    parser.switch("--overwrite", "let --plot replace a file that exists")


def _validate_plot_file(text: str) -> Path:
    """Find out now, and not after a long run, whether the plot can be made."""
    from fortune_luck.analysis.limits import require

    file = validate_path(text)
    if file.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InvalidRequestError(
            f"A plot's name ends in .png, .svg or .pdf, not {short_repr(text)}."
        )
    with errors_naming(file, "write"):
        file.parent.stat()
    require("matplotlib", "plot", "A plot")
    return file


def _protect_plot_file(args: Args) -> None:
    if args.plot is None:
        reject_flags(args, "--overwrite", because="goes with --plot")
    elif os.path.exists(args.plot) and not args.overwrite:
        raise InvalidRequestError(
            f"{file_label(args.plot)} exists already; choose another name, or give --overwrite."
        )


class _Setup(NamedTuple):
    """Who plays, and under which rules."""

    party: fl.Party  # without a campaign, a party of one; it has no rules, so it can play by any
    name: str | None  # the member who was asked about
    rule_sets: dict[str, fl.Rules]  # "standard", "house" or both


def _setup_from(args: Args) -> _Setup:
    if args.campaign is None:
        flags.reject_name_without_campaign(args)
        party = fl.Party({_LONE_NAME: flags.luck_from(args)})
        return _Setup(party, _LONE_NAME, _rule_sets(args, None))
    flags.reject_with_campaign(args, "--level", "--pool", "--doubles", changed_by="set")
    with CommandCampaign.viewing(args.campaign) as game:
        name = None if args.name is None else game.character_named(args.name)
    party = fl.Party(dict(game.party), {each: game.companions(each) for each in game.names})
    return _Setup(party, name, _rule_sets(args, game))


def _rule_sets(args: Args, game: CommandCampaign | None) -> dict[str, fl.Rules]:
    if args.rules is not None:
        house = flags.rules_from(args, game)
    elif game is not None and game.rules != fl.STANDARD:
        house = game.rules
    else:
        reason = "needs house rules to compare; give them by --rules"
        reject_flags(args, "--compare", because=reason)
        return {"standard": fl.STANDARD}
    if args.compare:
        return {"standard": fl.STANDARD, "house": house}
    return {"house": house}


def _validate_lucks(args: Args, setup: _Setup, names: list[str]) -> None:
    """Of two sets of rules, say which one refuses."""
    for rules_name, rules in setup.rule_sets.items():
        try:
            for name in names:
                validate_luck(setup.party[name], rules)
        except InvalidLuckError as error:
            if not args.compare:
                raise
            raise InvalidLuckError(
                f"--compare plays both sets, and the {rules_name} rules refuse this. {error}"
            ) from None


def _options_for(args: Args, party: fl.Party, name: str, rules: fl.Rules) -> CheckOptions:
    """Hold a member's companions at their present levels."""
    options = flags.check_options_from(args)
    levels = {*options["influenced_by"], *party.influences(name, rules=rules).values()}
    options["influenced_by"] = sorted(levels)
    return options


def _question_words(luck: fl.Luck, options: CheckOptions) -> str:
    words = f"from {IN_ENGLISH.level(luck.level)}, on {pool_text(luck.pool)}"
    if luck.doubles:
        words += " with doubles"
    if luck.omen:
        words += f", with an omen of {signed(luck.omen.shift)}"
    return f"{words}, {flags.check_options_words(options)}"


def _print_table(title: str, results: "Mapping[str, Report]", kind: str) -> None:
    from fortune_luck.analysis.reports import text_with_bars

    can_draw_blocks = "utf" in (sys.stdout.encoding or "").lower()
    print(title, text_with_bars(results, kind, "█" if can_draw_blocks else "#"), "", sep="\n")


def _write_plot(file: Path, rows: "list[OverviewRow]") -> None:
    from fortune_luck.analysis.plots import overview

    if sys.stderr.isatty():
        output.print_message("Drawing the plot, which can take some seconds.")
    picture = overview(rows, file.suffix[1:].lower())
    with errors_naming(file, "write"):
        write_atomically(file, picture)


def _fields(result: Any) -> dict[str, object]:
    return attrs.asdict(result, recurse=False)


# Exact odds


def _odds(args: Args) -> None:
    _protect_plot_file(args)
    setup = _setup_from(args)
    if args.fortune is not None:
        _fortune_odds(args, setup)
        return
    if setup.name is None:
        raise InvalidRequestError(
            f"Name a character; the campaign has {short_repr(list(setup.party))}."
        )
    _validate_lucks(args, setup, [setup.name])
    luck = setup.party[setup.name]
    answers = {}
    plot_rows = []
    for rules_name, rules in setup.rule_sets.items():
        options = _options_for(args, setup.party, setup.name, rules)
        answers[rules_name] = _answers(args, luck, rules, options)
        question = _question_words(luck, options)
        title = f"{rules_name.capitalize()} rules in the long run, {question}"
        long_run = answers[rules_name]["long_run"]
        plot_rows.append(_plot_row(args, title, long_run, luck, rules, options))

    if args.plot:
        _write_plot(args.plot, plot_rows)
    if args.json:
        output.print_json({name: _answers_as_json(each) for name, each in answers.items()})
    elif args.csv:
        output.print_csv(list(_answers_as_rows(answers)))
    else:
        whose = f" for {safe_line(setup.name)}" if args.name else ""
        print(f"Odds{whose} {question}.\n")
        _print_answers(args, answers)


def _answers(args: Args, luck: fl.Luck, rules: fl.Rules, options: CheckOptions) -> dict[str, Any]:
    """Return the answer to each question, by the name of its function."""
    answers: dict[str, Any] = {"next_check": fl.analysis.next_check(luck, rules=rules, **options)}
    if args.after is not None:
        answers["after"] = fl.analysis.after(luck, args.after, rules=rules, **options)
    if args.until:
        wait = fl.analysis.checks_until(luck, args.until, rules=rules, **options)
        answers["checks_until"] = wait
    try:
        answers["long_run"] = fl.analysis.long_run(luck, rules=rules, **options)
    except NoExactAnswerError as error:
        if args.plot:
            raise
        output.print_message(f"The long run is left out. {error}")
        answers["long_run"] = None
    return answers


def _fortune_odds(args: Args, setup: _Setup) -> None:
    luck_flags = ["--level", "--pool", "--doubles", *flags.CHECK_FLAGS]
    reason = "does not go with --fortune, which luck never touches"
    reject_flags(args, *luck_flags, "--after", "--until", "--plot", because=reason)
    if args.name is not None:
        raise InvalidRequestError(f"A name, here {short_repr(args.name)}, {reason}.")
    odds = {
        name: fl.analysis.fortune_odds(args.fortune, rules=rules)
        for name, rules in setup.rule_sets.items()
    }
    if args.json:
        output.print_json({name: {"fortune": {"outcomes": each}} for name, each in odds.items()})
    elif args.csv:
        answers = {name: {"fortune": each} for name, each in odds.items()}
        output.print_csv(list(_answers_as_rows(answers)))
    else:
        _print_table(f"A fortune roll of {counted(args.fortune, 'die', 'dice')}", odds, "outcomes")


def _answers_as_json(answers: dict[str, Any]) -> dict[str, object]:
    document: dict[str, object] = {}
    for question, answer in answers.items():
        if isinstance(answer, float):
            document[question] = {"mean": answer}
        else:
            document[question] = None if answer is None else _fields(answer)
    return document


def _answers_as_rows(answers: dict[str, dict[str, Any]]) -> Iterator[dict[str, object]]:
    for rules_name, by_question in answers.items():
        for question, answer in by_question.items():
            start = {"rules": rules_name, "question": question}
            if isinstance(answer, float):
                yield {**start, "kind": "mean", "key": "", "value": answer}
            elif answer is not None:
                yield from ({**start, **row} for row in answer.to_rows())


def _print_answers(args: Args, answers: dict[str, dict[str, Any]]) -> None:
    for question, kind, title in [
        ("next_check", "grades", "The next check"),
        ("after", "levels", f"Luck after {counted(args.after or 0, 'check')}"),
        ("long_run", "levels", "In the long run: checks made at each level"),
        ("long_run", "grades", "In the long run: grades"),
        ("long_run", "events", "In the long run: events"),
    ]:
        results = {name: each[question] for name, each in answers.items() if each.get(question)}
        if 0 < len(results) < len(answers):
            title += f" ({next(iter(results))} rules)"
        if results:
            _print_table(title, results, kind)
    if not args.until:
        return
    for name, each in answers.items():
        wait = f"{each['checks_until']:,.3f}"
        if each["checks_until"] == math.inf:
            wait = "infinite, as that may never happen"
        print(f"Mean checks until level {IN_ENGLISH.items(args.until)} ({name} rules): {wait}")


def _plot_row(
    args: Args,
    title: str,
    shares: "Report",
    luck: fl.Luck,
    rules: fl.Rules,
    options: CheckOptions,
) -> "OverviewRow":
    from fortune_luck.analysis.plots import Axes, OverviewRow

    def over_time(ax: Axes) -> Axes:
        if isinstance(shares, fl.analysis.Simulation):
            return shares.plot(ax, kind="over_time")
        checks = min(args.after or _CHECKS_PLOTTED, _MOST_CHECKS_PLOTTED)
        return fl.analysis.over_time(luck, checks, rules=rules, **options).plot(ax)

    def success(ax: Axes) -> Axes:
        return fl.analysis.success_by_level(luck, rules=rules, **options).plot(ax)

    return OverviewRow(title, lambda ax: shares.plot(ax), over_time, success)


# Simulation


def _simulate(args: Args) -> None:
    _protect_plot_file(args)
    setup = _setup_from(args)
    if not setup.party:
        raise InvalidRequestError("Nobody has joined this campaign, so there is no one to play.")
    _validate_lucks(args, setup, list(setup.party))
    shown = list(setup.party) if setup.name is None else [setup.name]
    if args.replay is not None:
        _replay(args, setup, shown)
        return
    if args.plot and len(shown) * len(setup.rule_sets) > _MOST_PLOT_ROWS:
        raise InvalidRequestError(f"A plot has at most {_MOST_PLOT_ROWS} rows; name a character.")

    _validate_size(args, setup.party)
    if args.seed is None:
        args.seed = int.from_bytes(os.urandom(6))  # one seed, for both sets of rules
    results = {}
    for rules_name, rules in setup.rule_sets.items():
        runs = fl.analysis.simulate_party(
            setup.party,
            runs=args.characters,
            rounds=args.checks,
            seed=args.seed,
            workers=args.workers,
            rules=rules,
            **flags.check_options_from(args),
        )
        results[rules_name] = {name: runs[name] for name in shown}

    if args.json:
        documents = {name: _runs_as_json(args, runs) for name, runs in results.items()}
        output.print_json(documents if args.compare else next(iter(documents.values())))
    elif args.csv:
        output.print_csv(list(_runs_as_rows(args, results)))
    else:
        for name in shown:
            print(f"{_run_words(args, setup.party, name)}, with seed {args.seed}.\n")
            by_rules = {rules_name: runs[name] for rules_name, runs in results.items()}
            _print_table("Checks made at each level", by_rules, "levels")
            _print_table("Grades", by_rules, "grades")
            _print_table("Events", by_rules, "events")
    if args.plot:
        _write_plot(args.plot, list(_runs_as_plot_rows(args, setup, results)))


def _validate_size(args: Args, party: fl.Party) -> None:
    """Apply the library's limits here, so that an error names the flag."""
    from fortune_luck.analysis.batches import MOST_WORKERS
    from fortune_luck.analysis.simulation import MOST_RUNS, most_rounds

    validate_integer(args.characters, "--characters or --runs", 1, MOST_RUNS)
    validate_integer(args.checks, "--checks or --rounds", 1, most_rounds(party))
    if args.workers is not None:
        validate_integer(args.workers, "--workers", 1, MOST_WORKERS)


def _replay(args: Args, setup: _Setup, shown: list[str]) -> None:
    from fortune_luck.analysis.batches import Scenario

    reason = "does not go with --replay"
    reject_flags(args, "--csv", "--plot", "--compare", "--workers", because=reason)
    if args.seed is None:
        raise InvalidRequestError("--replay needs the --seed of the run.")
    party = setup.party
    (rules,) = setup.rule_sets.values()
    conditions = validate_options(rules, **flags.check_options_from(args))
    scenario = Scenario(party, conditions, rounds=args.checks, runs=args.characters, seed=args.seed)
    for turn, (name, result) in enumerate(scenario.play(args.replay)):
        if name not in shown:
            continue
        reply = result.to_dict()
        text = fl.explain(result)
        if args.campaign is not None:
            touched = party.touched(name, result)
            reply |= {"name": name, "touched": touched}
            text = with_names(text, name, touched, wording=None)
        if args.json:
            print(json.dumps(reply))
        else:
            print(f"{turn // len(party) + 1}. {text}\n")


def _run_words(args: Args, party: fl.Party, name: str) -> str:
    size = f"{counted(args.characters, 'character')} of {counted(args.checks, 'check')}"
    if args.campaign is not None:
        runs = counted(args.characters, "run")
        size = f"{safe_line(name)}: {runs} of {counted(args.checks, 'round')}"
    return f"{size}, {_question_words(party[name], flags.check_options_from(args))}"


def _runs_as_json(args: Args, runs: "dict[str, Simulation]") -> Mapping[str, object]:
    documents = {}
    for name, run in runs.items():
        documents[name] = {
            "seed": str(run.seed),
            "characters": run.characters,
            "checks": run.checks,
            "levels": run.levels,
            "grades": run.grades,
            "events": run.events,
            "success": run.success,
            "counts": _fields(run.counts),
            "ever": _fields(run.ever),
            "standard_error": _fields(run.standard_error),
            "spread": (list(counts.values()) for counts in run.spread),
        }
    return documents[_LONE_NAME] if args.campaign is None else documents


def _runs_as_rows(
    args: Args, results: "dict[str, dict[str, Simulation]]"
) -> Iterator[dict[str, object]]:
    for rules_name, runs in results.items():
        for name, run in runs.items():
            ending: dict[str, object] = {}
            if args.compare:
                ending["rules"] = rules_name
            if args.campaign is not None:
                ending["name"] = name
            yield from ({**row, **ending} for row in run.to_rows())


def _runs_as_plot_rows(
    args: Args, setup: _Setup, results: "dict[str, dict[str, Simulation]]"
) -> "Iterator[OverviewRow]":
    for rules_name, rules in setup.rule_sets.items():
        for name, run in results[rules_name].items():
            title = _run_words(args, setup.party, name)
            if args.compare:
                title += f", under the {rules_name} rules"
            options = _options_for(args, setup.party, name, rules)
            yield _plot_row(args, title, run, setup.party[name], rules, options)
