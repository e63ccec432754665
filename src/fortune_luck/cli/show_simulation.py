"""``simulate``: many characters, or a campaign's party many times over."""

import json
import os
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

import attrs

import fortune_luck as fl
from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.text import safe_line
from fortune_luck._support.validation import validate_integer
from fortune_luck.campaign.campaign import character_named
from fortune_luck.cli import flags
from fortune_luck.cli.flags import (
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
    reject_flags,
)
from fortune_luck.play.checks import validate_terms
from fortune_luck.play.luck import validate_luck
from fortune_luck.wording.explain import with_names
from fortune_luck.wording.translations import counted

# The analysis is imported where it is used, so that the other commands start quickly.
if TYPE_CHECKING:
    from fortune_luck import analysis
    from fortune_luck.cli.figures import PlotRow

# By the name of the rules, and then of the character.
_Results: TypeAlias = "dict[str, dict[str, analysis.Simulation]]"

_EXAMPLES = """
fortune-luck simulate --seed 1
fortune-luck simulate --characters 5,000,000 --checks 200 --doubles --csv
fortune-luck simulate --rules tempered --compare
fortune-luck simulate --campaign game.db --runs 100,000 --rounds 50
fortune-luck simulate --seed 1 --replay 17 --checks 20
"""
_LONE_NAME = "the character"
_MOST_PLOT_ROWS = 12


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "simulate", _simulate, "play many characters", _EXAMPLES)
    add_setup_flags(parser, name_help="show only this character of the campaign")
    count = number_between(1)
    parser.add("--characters", "how many (default 1,000)", count, default=1000, metavar="N")
    parser.add("--checks", "for each character (default 100)", count, default=100, metavar="N")
    parser.add("--runs", "--characters, for a campaign", count, dest="characters", metavar="N")
    parser.add("--rounds", "--checks, for a campaign", count, dest="checks", metavar="N")
    flags.add_seed_flag(parser)
    parser.add("--workers", "threads (default: one for each core)", count, metavar="N")
    about = "tell the story of this character or run instead, counted from 0"
    parser.add("--replay", about, number_between(0), metavar="N")


def _simulate(args: Args) -> None:
    setup = setup_from(args)
    party = _party_from(args, setup.game)
    shown = list(party)
    if setup.game and args.name is not None:
        shown = [character_named(setup.game, args.name)]
    for name, rules in setup.rule_sets.items():
        with errors_naming_rules(name, args):
            for luck in party.values():
                validate_luck(luck, rules)
    if args.replay is not None:
        _replay(args, party, shown, list(setup.rule_sets.values())[-1])
        return
    if args.plot and len(shown) * len(setup.rule_sets) > _MOST_PLOT_ROWS:
        raise InvalidRequestError(f"A plot has at most {_MOST_PLOT_ROWS} rows; name a character.")

    _validate_size(args, party)
    if args.seed is None:
        args.seed = int.from_bytes(os.urandom(6))  # one seed, for both sets of rules
    results: _Results = {}
    for name, rules in setup.rule_sets.items():
        runs = _run(args, party, rules)
        results[name] = {member: runs[member] for member in shown}
    _print(args, party, results)
    if args.plot:
        from fortune_luck.cli.figures import write_plot

        rows = [
            _plot_row(args, party, member, name, setup.rule_sets[name], run)
            for name, runs_by_member in results.items()
            for member, run in runs_by_member.items()
        ]
        write_plot(args.plot, rows)


def _party_from(args: Args, game: fl.Campaign | None) -> fl.Party:
    if game is None:
        return fl.Party({_LONE_NAME: flags.luck_from(args)})
    if not game.names:
        raise InvalidRequestError(
            "Nobody has joined this campaign yet, so there is no one to play."
        )
    return game.party


def _validate_size(args: Args, party: fl.Party) -> None:
    """Apply the library's limits here, so that an error names the flag."""
    from fortune_luck.analysis.simulation import MOST_RUNS, MOST_WORKERS, most_rounds

    validate_integer(args.characters, "--characters or --runs", 1, MOST_RUNS)
    validate_integer(args.checks, "--checks or --rounds", 1, most_rounds(party))
    if args.workers is not None:
        validate_integer(args.workers, "--workers", 1, MOST_WORKERS)


def _run(args: Args, party: fl.Party, rules: fl.Rules) -> "dict[str, analysis.Simulation]":
    from fortune_luck import analysis

    keywords = flags.check_keywords_from(args)
    shared = {"seed": args.seed, "workers": args.workers, "rules": rules}
    if args.campaign is not None:
        return analysis.simulate_party(
            party, runs=args.characters, rounds=args.checks, **shared, **keywords
        )
    run = analysis.simulate(
        party[_LONE_NAME], characters=args.characters, checks=args.checks, **shared, **keywords
    )
    return {_LONE_NAME: run}


def _replay(args: Args, party: fl.Party, shown: list[str], rules: fl.Rules) -> None:
    from fortune_luck.analysis.batches import Scenario

    reject_flags(args, "--csv", "--plot", "--compare", because="does not go with --replay")
    if args.seed is None:
        raise InvalidRequestError("--replay needs the --seed of the run.")
    terms = validate_terms(rules, **flags.check_keywords_from(args), grader=None)
    scenario = Scenario(party, terms, rounds=args.checks, runs=args.characters, seed=args.seed)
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


def _print(args: Args, party: fl.Party, results: _Results) -> None:
    from fortune_luck.cli.figures import print_json

    if args.json and args.compare:
        print_json({name: _runs_as_json(args, runs) for name, runs in results.items()})
    elif args.json:
        print_json(_runs_as_json(args, *results.values()))
    elif args.csv:
        _print_csv(args, results)
    else:
        _print_text(args, party, results)


def _runs_as_json(args: Args, runs: "dict[str, analysis.Simulation]") -> dict[str, object]:
    if args.campaign is None:
        return _run_as_json(runs[_LONE_NAME])
    return {name: _run_as_json(run) for name, run in runs.items()}


def _run_as_json(run: "analysis.Simulation") -> dict[str, object]:
    return {
        "seed": str(run.seed),
        "characters": run.characters,
        "checks": run.checks,
        "levels": run.levels,
        "grades": run.grades,
        "events": run.events,
        "success": run.success,
        "counts": attrs.asdict(run.counts, recurse=False),
        "ever": attrs.asdict(run.ever, recurse=False),
        "standard_error": attrs.asdict(run.standard_error, recurse=False),
        "spread": (list(counts.values()) for counts in run.spread),
    }


def _print_csv(args: Args, results: _Results) -> None:
    from fortune_luck.cli.figures import print_csv

    heading = ["kind", "key", "count", "share", "standard_error", "ever"]
    if args.compare:
        heading.append("rules")
    if args.campaign is not None:
        heading.append("name")
    rows = [
        {**row, "rules": rules_name, "name": name}
        for rules_name, runs in results.items()
        for name, run in runs.items()
        for row in run.to_rows()
    ]
    print_csv(heading, rows)


def _size_words(args: Args) -> str:
    if args.campaign is None:
        return f"{counted(args.characters, 'character')} of {counted(args.checks, 'check')}"
    return f"{counted(args.characters, 'run')} of {counted(args.checks, 'round')}"


def _print_text(args: Args, party: fl.Party, results: _Results) -> None:
    terms = terms_words(flags.check_keywords_from(args))
    for name in next(iter(results.values())):
        who = "" if args.campaign is None else f"{safe_line(name)}: "
        start = luck_words(party[name])
        print(f"{who}{_size_words(args)}, {start}, {terms}, with seed {args.seed}.\n")
        _print_tables({rules_name: runs[name] for rules_name, runs in results.items()})


def _print_tables(runs: "dict[str, analysis.Simulation]") -> None:
    from fortune_luck.analysis.reports import percent
    from fortune_luck.cli.figures import print_bars

    titles = {"levels": "Checks made at each level", "grades": "Grades", "events": "Events"}
    for kind, title in titles.items():
        print_bars(title, kind, {name: getattr(run, kind) for name, run in runs.items()})
    ever = {
        name: {event: count / run.characters for event, count in run.ever.events.items()}
        for name, run in runs.items()
    }
    print_bars("Events met at least once", "events", ever)
    errors = [row["standard_error"] for run in runs.values() for row in run.to_rows()]
    largest = max(float(error or 0) for error in errors)
    print(f"The largest standard error of a share of checks is {percent(largest)}.\n")


def _plot_row(
    args: Args,
    party: fl.Party,
    name: str,
    rules_name: str,
    rules: fl.Rules,
    run: "analysis.Simulation",
) -> "PlotRow":
    from fortune_luck import analysis
    from fortune_luck.cli.figures import PlotRow

    luck = party[name]
    keywords = flags.check_keywords_from(args)
    title = f"{_size_words(args)}, {luck_words(luck)}, {terms_words(keywords)}"
    if args.campaign is not None:
        title = f"{name}: {title}"
    if args.compare:
        title += f", under the {rules_name} rules"
    influences = party.influences(name, rules=rules)
    keywords["influenced_by"] = [*keywords["influenced_by"], *set(influences.values())]
    return PlotRow(
        title=title,
        shares=run.plot,
        over_time=partial(run.plot, kind="over_time"),
        success=lambda ax: analysis.success_by_level(luck, rules=rules, **keywords).plot(ax),
    )
