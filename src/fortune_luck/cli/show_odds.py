"""``odds``: the exact answers."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

import attrs

import fortune_luck as fl
from fortune_luck._support.errors import NoExactAnswerError
from fortune_luck._support.text import safe_line
from fortune_luck.campaign.campaign import character_named
from fortune_luck.cli import flags, streams
from fortune_luck.cli.flags import (
    AnalysisSetup,
    add_setup_flags,
    errors_naming_rules,
    luck_words,
    setup_from,
    terms_words,
)
from fortune_luck.cli.parsing import (
    Args,
    Commands,
    add_command,
    number_between,
    parse_levels,
    parse_number,
    reject_flags,
)
from fortune_luck.wording.translations import IN_ENGLISH, counted

# The analysis is imported where it is used, so that the other commands start quickly.
if TYPE_CHECKING:
    from fortune_luck import analysis
    from fortune_luck.cli.figures import PlotRow

_EXAMPLES = """
fortune-luck odds --level 5 --difficulty 7
fortune-luck odds --after 30 --until 1,15
fortune-luck odds --rules tempered --compare --plot odds.png
fortune-luck odds Mara --campaign game.db
fortune-luck odds --fortune 3
"""
_CSV_COLUMNS = ["rules", "question", "kind", "key", "value"]
_CHECKS_PLOTTED = 200
_MOST_CHECKS_PLOTTED = 2000


class _Question(NamedTuple):
    luck: fl.Luck
    rules: fl.Rules
    keywords: flags.CheckKeywords


class _Answers(NamedTuple):
    next_check: "analysis.Odds[Fraction]"
    after: "analysis.Forecast | None"
    checks_until: float | None
    long_run: "analysis.Odds[Fraction] | None"


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "odds", _odds, "work out exact odds", _EXAMPLES)
    add_setup_flags(parser, name_help="a character of the campaign")
    parser.add("--after", "also the levels after N checks", number_between(0), metavar="N")
    about = "also the mean number of checks until luck is at one of these levels"
    parser.add("--until", about, parse_levels, action="extend", metavar="LEVELS")
    parser.add("--fortune", "the odds of a fortune roll instead", parse_number, metavar="DICE")


def _odds(args: Args) -> None:
    setup = setup_from(args)
    if args.fortune is not None:
        _fortune_odds(args, setup)
        return
    questions = {name: _question(args, setup, name) for name in setup.rule_sets}
    answers = {}
    for name, question in questions.items():
        with errors_naming_rules(name, args):
            answers[name] = _answer(question, args)

    if args.plot:
        from fortune_luck.cli.figures import write_plot

        write_plot(args.plot, [_plot_row(n, questions[n], answers[n], args) for n in questions])
    if args.json:
        _print_json(answers)
    elif args.csv:
        _print_csv(answers)
    else:
        *_, question = questions.values()
        whose = f" for {safe_line(args.name)}" if args.name else ""
        print(f"Odds{whose} {luck_words(question.luck)}, {terms_words(question.keywords)}.\n")
        _print_text(answers, args)


def _question(args: Args, setup: AnalysisSetup, rules_name: str) -> _Question:
    rules = setup.rule_sets[rules_name]
    keywords = flags.check_keywords_from(args)
    if setup.game is None:
        return _Question(flags.luck_from(args), rules, keywords)
    flags.require_name(args, setup.game)
    args.name = character_named(setup.game, args.name)
    influences = setup.game.party.influences(args.name, rules=rules)
    keywords["influenced_by"] = [*keywords["influenced_by"], *set(influences.values())]
    return _Question(setup.game.luck(args.name), rules, keywords)


def _answer(question: _Question, args: Args) -> _Answers:
    from fortune_luck import analysis

    luck, rules, keywords = question
    next_check = analysis.next_check(luck, rules=rules, **keywords)
    after = None
    if args.after is not None:
        after = analysis.after(luck, args.after, rules=rules, **keywords)
    checks_until = None
    if args.until:
        checks_until = analysis.checks_until(luck, args.until, rules=rules, **keywords)
    long_run = None
    try:
        long_run = analysis.long_run(luck, rules=rules, **keywords)
    except NoExactAnswerError as error:
        if args.plot:
            raise
        streams.print_message(f"The long run is left out. {error}")
    return _Answers(next_check, after, checks_until, long_run)


def _fortune_odds(args: Args, setup: AnalysisSetup) -> None:
    from fortune_luck import analysis
    from fortune_luck.cli.figures import print_bars, print_csv, print_json

    luck_flags = ["--level", "--pool", "--doubles", "--difficulty", "--modifier", "--influenced-by"]
    reason = "does not go with --fortune, which luck never touches"
    reject_flags(args, *luck_flags, "--game", "--after", "--until", "--plot", because=reason)
    odds = {
        name: analysis.fortune_odds(args.fortune, rules=rules)
        for name, rules in setup.rule_sets.items()
    }
    if args.json:
        print_json({name: {"fortune": {"outcomes": each}} for name, each in odds.items()})
    elif args.csv:
        rows = [
            {"rules": name, "question": "fortune", **row}
            for name, each in odds.items()
            for row in each.to_rows()
        ]
        print_csv(_CSV_COLUMNS, rows)
    else:
        print_bars(f"A fortune roll of {counted(args.fortune, 'die', 'dice')}", "outcomes", odds)


def _print_json(answers: dict[str, _Answers]) -> None:
    from fortune_luck.cli.figures import print_json

    print_json({name: _as_json(answer) for name, answer in answers.items()})


def _as_json(answer: _Answers) -> dict[str, object]:
    document: dict[str, object] = {"next_check": attrs.asdict(answer.next_check, recurse=False)}
    if answer.after:
        document["after"] = {"levels": answer.after.levels}
    if answer.checks_until is not None:
        document["checks_until"] = {"mean": answer.checks_until}
    document["long_run"] = None
    if answer.long_run:
        document["long_run"] = attrs.asdict(answer.long_run, recurse=False)
    return document


def _print_csv(answers: dict[str, _Answers]) -> None:
    from fortune_luck.cli.figures import print_csv

    print_csv(_CSV_COLUMNS, _csv_rows(answers))


def _csv_rows(answers: dict[str, _Answers]) -> Iterator[dict[str, object]]:
    for name, answer in answers.items():
        for question, result in answer._asdict().items():
            start = {"rules": name, "question": question}
            if isinstance(result, float):
                yield {**start, "kind": "mean", "key": "", "value": result}
            elif result is not None:
                yield from ({**start, **row} for row in result.to_rows())


def _print_text(answers: dict[str, _Answers], args: Args) -> None:
    from fortune_luck.cli.figures import print_bars

    sections = [
        ("next_check", "grades", "The next check"),
        ("after", "levels", f"Luck after {counted(args.after or 0, 'check')}"),
        ("long_run", "levels", "In the long run: checks made at each level"),
        ("long_run", "grades", "In the long run: grades"),
        ("long_run", "events", "In the long run: events"),
    ]
    for question, kind, title in sections:
        results = {name: getattr(answer, question) for name, answer in answers.items()}
        shares = {name: getattr(result, kind) for name, result in results.items() if result}
        if not shares:
            continue
        if len(shares) < len(answers):
            title += f" ({next(iter(shares))} rules)"
        print_bars(title, kind, shares)

    for name, answer in answers.items():
        if answer.checks_until is None:
            continue
        wait = f"{answer.checks_until:,.3f}"
        if answer.checks_until == math.inf:
            wait = "infinite, as that may never happen"
        print(f"Mean checks until level {IN_ENGLISH.items(args.until)} ({name} rules): {wait}")


def _plot_row(rules_name: str, question: _Question, answer: _Answers, args: Args) -> "PlotRow":
    from fortune_luck import analysis
    from fortune_luck.cli.figures import PlotRow

    luck, rules, keywords = question
    checks = min(args.after or _CHECKS_PLOTTED, _MOST_CHECKS_PLOTTED)
    heading = f"{rules_name.capitalize()} rules in the long run"
    return PlotRow(
        title=f"{heading}, {luck_words(luck)}, {terms_words(keywords)}",
        shares=lambda ax: answer.long_run and answer.long_run.plot(ax),
        over_time=lambda ax: analysis.over_time(luck, checks, rules=rules, **keywords).plot(ax),
        success=lambda ax: analysis.success_by_level(luck, rules=rules, **keywords).plot(ax),
    )
