"""The manual's tables of figures, worked out as it is built."""

import functools
import itertools
import math
import runpy
from collections.abc import Callable, Iterable
from fractions import Fraction
from pathlib import Path

import fortune_luck as fl
from fortune_luck import analysis
from fortune_luck.play.resolver import find_pattern
from fortune_luck.tables.rules import PRESETS
from fortune_luck.wording.rule_book import Rows
from fortune_luck.wording.translations import IN_ENGLISH, spaced

AVERAGE = fl.Luck()
DOUBLES = fl.Luck(doubles=True)
ALL_RULES = {"no_luck": fl.NO_LUCK, **PRESETS}
ADVENTURE = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "ogres.py"))["adventure"]


def percent(share: Fraction | float) -> str:
    return f"{float(share):.1%}"


def wait(luck: fl.Luck, levels: Iterable[int], rules: fl.Rules = fl.STANDARD) -> str:
    mean = analysis.checks_until(luck, levels, rules=rules)
    if mean == math.inf:
        return "never"
    return f"{mean:,.1f}" if mean < 1000 else f"{mean:,.0f}"


def behaviour(games: dict[str, tuple[fl.Luck, fl.Rules]]) -> Rows:
    rows: Rows = [
        ("", "At 1", "At 15", "At 5 to 11", "Checks to reach an end", "To leave 1", "To leave 15")
    ]
    for name, (luck, rules) in games.items():
        levels = analysis.long_run(luck, rules=rules).levels
        shares = [levels[1], levels[15], sum(levels[level] for level in range(5, 12))]
        escapes = [
            wait(luck.with_changes(level=end), set(fl.Level) - {end}, rules) for end in (1, 15)
        ]
        rows.append((name, *map(percent, shares), wait(luck, [1, 15], rules), *escapes))
    return rows


def pools() -> Rows:
    heading = "Mean level", "At 1", "At 15", "Checks to reach an end", "Success at level 8"
    rows: Rows = [("", "The rule text", *heading, "Success in all")]
    verdicts = {f"3d{row.sides}": row.tendency.value for row in fl.STANDARD.die_types.values()}
    verdicts |= {f"{count}d10": fl.STANDARD.die_counts[count].stability for count in (1, 5, 7)}
    for pool, verdict in verdicts.items():
        luck = fl.Luck(pool=pool)
        odds = analysis.long_run(luck)
        mean_level = sum(level * share for level, share in odds.levels.items())
        rows.append(
            (
                pool,
                verdict.replace("_", " "),
                f"{float(mean_level):.1f}",
                percent(odds.levels[1]),
                percent(odds.levels[15]),
                wait(luck, [1, 15]),
                percent(analysis.next_check(luck).success),
                percent(odds.success),
            )
        )
    return rows


def parties() -> Rows:
    rows: Rows = [
        ("Her companions start at", "10 rounds", "200 rounds", "10, tempered", "200, tempered")
    ]
    for levels in [], [8, 8, 8], [2, 8, 8], [14, 8, 8], [2, 14, 8]:
        companions = {f"companion {place}": fl.Luck(level) for place, level in enumerate(levels)}
        party = fl.Party({"her": AVERAGE, **companions})
        row = [IN_ENGLISH.items(levels) or "she has none"]
        for rules in fl.STANDARD, fl.TEMPERED:
            for rounds in 10, 200:
                runs = analysis.simulate_party(
                    party, runs=100_000, rounds=rounds, seed=1, rules=rules
                )
                row.append(percent(runs["her"].success))
        rows.append(tuple(row))
    return rows


THREE_GAMES = [
    "d20+5 >= 17 crit 20 fumble 1",
    "2d6+1 >= 7/10",
    "d% <= 20/4 fumble 100",
    "d% <= 80/16 fumble 100",
]


def three_games() -> Rows:
    games = {f"`{text}`": fl.GameRoll.from_text(text) for text in THREE_GAMES}
    own_odds = [
        analysis.next_check(AVERAGE, game_roll=game, rules=fl.NO_LUCK).success
        for game in games.values()
    ]
    rows: Rows = [
        ("", *games),
        ("**The game alone**", *(f"**{percent(odds)}**" for odds in own_odds)),
    ]
    by_game = [analysis.success_by_level(AVERAGE, game_roll=game) for game in games.values()]
    for level in fl.Level:
        chances = [percent(table.by_difficulty[None][level]) for table in by_game]
        rows.append((IN_ENGLISH.level(level), *chances))
    return rows


CHANCES = ["0%", "5%", "25%", "55%", "95%", "100%"]


def bent_odds() -> Rows:
    rows: Rows = [("The roll's own chance", *CHANCES)]
    for name, rules in ALL_RULES.items():
        long_runs = [analysis.long_run(AVERAGE, rules=rules, game_roll=text) for text in CHANCES]
        rows.append((f"`{name.upper()}`", *(percent(odds.success) for odds in long_runs)))
    return rows


def vane_dice() -> Rows:
    rules = fl.STANDARD
    rows: Rows = [("The vane picks", "The rule text", "Calm", "Mean shift of an omen")]
    for die in rules.die_types.values():
        omens = total_shift = 0
        for faces in itertools.combinations_with_replacement(range(1, die.sides + 1), 3):
            _, pattern = find_pattern(faces, AVERAGE.level, AVERAGE.doubles, rules)
            if pattern:
                orders = len(set(itertools.permutations(faces)))
                omens += orders
                total_shift += orders * pattern.shift
        calm = (1 - omens / die.sides**3) ** rules.vane.throws
        rows.append(
            (f"3d{die.sides}", spaced(die.tendency), percent(calm), f"{total_shift / omens:+.1f}")
        )
    return rows


def fight_study() -> analysis.Comparison:
    """The study that the odds page prints."""
    presets = {"no luck": fl.NO_LUCK, "standard": fl.STANDARD, "fair": fl.FAIR}
    return analysis.compare(ADVENTURE, presets, trials=200, seed=1)


def fights() -> Rows:
    no_pulls = {level: {"companions": None, "reach": 0} for level in range(1, 16)}
    variants = {f"`{name.upper()}`": rules for name, rules in ALL_RULES.items()}
    variants["`UNNARRATED`, with no companions' pulls"] = fl.UNNARRATED.with_changes(
        {"levels": no_pulls}
    )
    trials_by_health = {16: 250, 24: 1000, 34: 250, 50: 250}
    studies = []
    for health, trials in trials_by_health.items():
        play = functools.partial(ADVENTURE, ogre_health=health)
        studies.append(analysis.compare(play, variants, trials=trials, seed=1))
    rows: Rows = [("Each ogre's health", *map(str, trials_by_health))]
    for variant in variants:
        rows.append((variant, *(fights_won(study, variant) for study in studies)))
    return rows


def fights_won(study: analysis.Comparison, variant: str) -> str:
    mean = study.mean[variant]["fights won"]
    error = study.standard_error[variant]["fights won"]
    return f"{mean:.0%} ± {math.ceil(200 * error)}"


OPTIONS = {
    "As written": (AVERAGE, fl.STANDARD),
    "With doubles": (DOUBLES, fl.STANDARD),
    "Sequences off": (AVERAGE, fl.STANDARD.with_options(sequences=False)),
    "Tallies restart": (AVERAGE, fl.STANDARD.with_options(restart_tallies=True)),
}
TEMPERED = {"Tempered": (AVERAGE, fl.TEMPERED), "Tempered, with doubles": (DOUBLES, fl.TEMPERED)}

TABLES: dict[str, Callable[[], Rows]] = {
    "by_option": lambda: behaviour(OPTIONS),
    "by_tempered": lambda: behaviour(TEMPERED),
    "bent_odds": bent_odds,
    "vane_dice": vane_dice,
    "fights": fights,
    "by_pool": pools,
    "by_party": parties,
    "three_games": three_games,
}
