"""Speed, as ratios to peers in the same run: ``nox -s benchmarks``."""

import contextlib
import functools
import io
import itertools
import os
import pickle
import platform
import random
import subprocess
import sys
import tempfile
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import d20
import fights

import fortune_luck as fl
from fortune_luck import analysis
from fortune_luck.cli import build_parser

sys.path.insert(0, str(Path(__file__).parents[1] / "analysis"))
sys.path.insert(0, str(Path(__file__).parents[2] / "docs/examples"))
import icepool_model
import ogres

SEEDS = 10
DICE = {
    "system dice": lambda seed: None,
    "SeededDice": fl.SeededDice,
    "random.Random": random.Random,
}
LARGE_RUN = {"characters": 500_000, "checks": 200, "seed": 1}
AVERAGE = fl.Luck()
FOUR = fl.Party(dict.fromkeys("ABCD", AVERAGE))
ATTACK = fl.GameRoll("d20", lambda faces: fl.Grade.SUCCESS if faces[0] >= 12 else fl.Grade.FAILURE)


def best(*tasks, rounds=5, calls=1):
    """The least seconds a call of each task. They take turns, so noise falls on all alike."""
    times = [[] for _ in tasks]
    for _ in range(rounds):
        for task, seconds in zip(tasks, times, strict=True):
            start = time.perf_counter()
            for _ in range(calls):
                task()
            seconds.append((time.perf_counter() - start) / calls)
    return [min(seconds) for seconds in times]


def python(*args, **env):
    command = [sys.executable, *map(str, args)]
    return subprocess.run(command, check=True, capture_output=True, env=os.environ | env).stdout


def on_many_seeds(play, *args):
    return lambda: [play(seed, *args) for seed in range(SEEDS)]


def a_game():
    tasks = {}
    for name in "FAIR", "UNNARRATED":
        rules = getattr(fl, name)
        for dice, make_dice in DICE.items():
            for way in fights.by_plain_calls, fights.by_rollers:
                tasks[f"{name}, {dice}, {way.__name__}"] = on_many_seeds(way, rules, make_dice)
        tasks[f"{name}, by_a_party"] = on_many_seeds(fights.by_a_party, rules)
    theirs, *times = best(on_many_seeds(fights.on_d20), *tasks.values(), rounds=15)
    yield f"a fight on d20 {theirs / SEEDS / fights.FIGHTS * 1e6:.0f} us"
    for name, ours in zip(tasks, times, strict=True):
        yield f"{name}: {theirs / ours:.2f}x as fast"


class Game:
    """One character, whose luck goes on from check to check."""

    def __init__(self, rules, rng, game_roll):
        self.luck, self.rules, self.rng, self.game_roll = AVERAGE, rules, rng, game_roll

    def check(self):
        result = fl.check(self.luck, rng=self.rng, rules=self.rules, game_roll=self.game_roll)
        self.luck = result.luck


def one_call():
    ready = fl.GameRoll.from_text("d20+5 >= 15")
    for dice, make_dice in DICE.items():
        rng = make_dice(1)
        hit, fair, unnarrated, damage, amount = best(
            lambda: d20.roll("1d20+5"),
            Game(fl.FAIR, rng, ready).check,
            Game(fl.UNNARRATED, rng, ready).check,
            lambda: d20.roll("2d6+3"),
            lambda rng=rng: fl.amount("2d6+3", rng=rng),
            rounds=30,
            calls=2000,
        )
        yield (
            f"{dice}: a played check {hit / fair:.2f}x as fast as d20 ({hit * 1e6:.1f} us) under "
            f"FAIR, {hit / unnarrated:.2f}x under UNNARRATED; an amount {damage / amount:.2f}x "
            f"({damage * 1e6:.1f} us)"
        )
    dice = fl.SeededDice(1)
    mara = fl.Roller(fl.FAIR, rng=dice)
    made, text, chance, pick = best(
        lambda: mara.check(ready),
        lambda: mara.check("d20+5 >= 15"),
        lambda: mara.chance(random.random()),
        lambda: mara.pick({"copper": 70, "gem": 25, "crown": 5}),
        rounds=30,
        calls=2000,
    )
    yield (
        f"against a ready-made roll: text {text / made:.2f}x as long, a new chance each time "
        f"{chance / made:.2f}x, a pick {pick / made:.2f}x"
    )


def parties():
    dice = fl.SeededDice(1)
    pulled = FOUR.with_luck("B", fl.Luck(2)).with_luck("C", fl.Luck(13))
    seeded = fl.Party(FOUR, rules=fl.STANDARD, seed=1)
    # The same party always throws the same dice, so many seeds take turns.
    parties = itertools.cycle([fl.Party(seeded, seed=seed) for seed in range(2000)])
    plain, on_its_own, average, influenced, by_hand = best(
        lambda: fl.check(AVERAGE, rng=dice),
        lambda: next(parties).check("A"),
        lambda: FOUR.check("A", rng=dice),
        lambda: pulled.check("A", rng=dice),
        lambda: fl.check(AVERAGE, rng=dice, influenced_by=[2, 13]),
        rounds=60,
        calls=2000,
    )
    yield f"in a party of four {average / plain:.2f}x a plain check"
    yield f"in a party of four with its own rules and dice {on_its_own / plain:.2f}x"
    yield f"with two who pull {influenced / plain:.2f}x, or {influenced / by_hand:.2f}x the same check by influenced_by"

    crowd = fl.Party({f"Extra {number}": AVERAGE for number in range(999)})
    full = crowd.with_member("Mara", AVERAGE)
    joining, leaving = best(
        lambda: crowd.with_member("Mara", AVERAGE), lambda: full.without("Extra 500")
    )
    yield f"among 1,000, with_member takes {joining / plain:.0f} checks' time, and without {leaving / plain:.0f}"

    house = fl.Party(FOUR, rules=fl.FAIR.with_changes({"tallies": {"major_event": 5}}))
    preset = fl.Party(FOUR, rules=fl.FAIR)
    theirs, ours = best(
        lambda: pickle.loads(pickle.dumps(preset)), lambda: pickle.loads(pickle.dumps(house))
    )
    yield f"pickling and loading with a house rule {ours * 1e3:.2f} ms, {ours / theirs:.1f}x as long as with a preset"


def javascript():
    script = Path(__file__).with_name("party.mjs")
    yield subprocess.check_output(["node", script], text=True).strip()


def importing():
    scripts = [
        "import icepool",
        "import attrs",
        "import fortune_luck as fl; fl.check(fl.Luck(), rng=fl.SeededDice(1))",
    ]
    times = best(*(functools.partial(python, "-c", script) for script in scripts), rounds=25)
    for script, seconds in zip(scripts, times, strict=True):
        yield f"{script}: {seconds * 1e3:.0f} ms, {seconds / times[0]:.2f}x"


def exact_odds():
    for call in (
        "next_check(luck)",
        "long_run(luck)",
        "after(luck, 100)",
        "checks_until(luck, [1, 15])",
    ):
        task = functools.partial(eval, call, vars(analysis) | {"luck": AVERAGE})
        yield f"{call} {best(task)[0] * 1e3:.0f} ms"
    (ours,) = best(lambda: analysis.after(AVERAGE, 100))
    (theirs,) = best(lambda: icepool_model.levels_after(100), rounds=1)
    yield (
        f"after(luck, 100) {ours * 1e3:.0f} ms in floats, "
        f"icepool {theirs:.1f} s in exact fractions: {theirs / ours:.0f}x"
    )


def plain_loop(**terms):
    for character in range(500):
        luck, dice = AVERAGE, fl.SeededDice(character)
        for _ in range(200):
            luck = fl.check(luck, rng=dice, **terms).luck


def simulation():
    script = (
        "import time, fortune_luck as fl; from fortune_luck import analysis\n"
        f"t = time.perf_counter(); analysis.simulate(fl.Luck(), **{LARGE_RUN})\n"
        "print(time.perf_counter() - t)"
    )
    with tempfile.TemporaryDirectory() as cache:
        cold, warm = (float(python("-c", script, NUMBA_CACHE_DIR=cache)) for _ in range(2))
    yield f"first call in a process {cold:.1f} s with compiling, {warm:.1f} s from the cache"
    lone = functools.partial(analysis.simulate, AVERAGE, **LARGE_RUN)
    party = functools.partial(analysis.simulate_party, FOUR, seed=1)
    tasks = {
        "plain loop of check": (plain_loop, 10**5),
        "simulate": (lone, 10**8),
        "simulate, one thread": (lambda: lone(workers=1), 10**8),
        "simulate, TEMPERED": (lambda: lone(rules=fl.TEMPERED), 10**8),
        "simulate, a d20 game": (lambda: lone(game_roll=ATTACK, random_grader=False), 10**8),
        "simulate_party, 200 rounds": (lambda: party(runs=125_000, rounds=200), 10**8),
        "simulate_party, 50 rounds": (lambda: party(runs=500_000, rounds=50), 10**8),
        "plain loop, TEMPERED": (lambda: plain_loop(rules=fl.TEMPERED), 10**5),
        "plain loop, a d20 game": (lambda: plain_loop(game_roll=ATTACK), 10**5),
    }
    seconds = best(*(task for task, _ in tasks.values()))
    rates = {name: tasks[name][1] / each for name, each in zip(tasks, seconds, strict=True)}
    for name, rate in rates.items():
        yield f"{name} {rate / 1e6:.3g} million a second: {rate / rates['plain loop of check']:.4g}x"
    below, above = best(
        *(functools.partial(lone, characters=characters) for characters in (495, 505))
    )
    yield f"99,000 checks take {below / above:.2f}x as long as 101,000"
    peaks = [
        peak_memory(lambda runs=runs: party(runs=runs, rounds=50)) for runs in (500_000, 5_000_000)
    ]
    yield f"simulate_party peaks at {peaks[0] / 1e6:.1f} MB, and {peaks[1] / 1e6:.1f} MB with ten times the runs"


def peak_memory(task):
    tracemalloc.start()
    task()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def one_fight(rules, seed):
    party = fl.Party(dict.fromkeys(ogres.HEROES, AVERAGE), rules=rules, seed=seed)
    return {"won": ogres.fight(party, 24)[0]}


def comparing():
    variants = {"no luck": fl.NO_LUCK, "standard": fl.STANDARD}
    study = functools.partial(analysis.compare, one_fight, variants, trials=1000, seed=1)
    seeds = study().seeds

    def by_hand():
        return [[one_fight(rules, seed) for rules in variants.values()] for seed in seeds]

    with ProcessPoolExecutor(2) as pool:
        theirs, ours, shared = best(by_hand, study, lambda: study(executor=pool), rounds=9)
    yield f"compare {ours:.2f} s, a loop by hand {theirs:.2f} s: {ours / theirs:.2f}x"
    yield f"on two processes {shared:.2f} s: {ours / shared:.2f}x as fast"


def campaign_of(entries):
    game = fl.Campaign(seed=1)
    for name in FOUR:
        game.add(name)
    game.set_party(game.names)
    for turn in range(entries - 5):
        game.check("ABCD"[turn % 4])
    return game


def edit(file, change):
    with fl.Campaign.edit(file) as game:
        change(game)


def command(*words):
    """Run a command in this process, so that starting Python does not hide its cost."""
    args = build_parser().parse_args(map(str, words))
    with contextlib.redirect_stdout(io.StringIO()):
        args.run(args)


def campaigns():
    tasks = {
        "edit with one check": lambda file: edit(file, lambda game: game.check("A")),
        "edit with an undo": lambda file: edit(file, fl.Campaign.undo),
        "campaign show": lambda file: command("campaign", "show", file),
        "campaign log --last 10": lambda file: command("campaign", "log", file, "--last", 10),
    }
    games = [campaign_of(100), campaign_of(100_000)]
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "short.db"), Path(folder, "long.db")]
        for game, file in zip(games, files, strict=True):
            game.save(file)
        for name, task in tasks.items():
            on_each = [functools.partial(task, file) for file in files]
            short, long = best(*on_each, rounds=30)
            low, high = map(peak_memory, on_each)
            yield (
                f"SQLite {name}: {short * 1e3:.1f} ms at 100 entries, {long * 1e3:.1f} ms at 100,000 "
                f"({long / short:.2f}x); {low / 1e3:.0f} and {high / 1e3:.0f} kB ({high / low:.2f}x)"
            )
        yield f"SQLite file of 100,000 entries: {files[1].stat().st_size / 1e6:.0f} MB"
        for entries, game in (10_000, campaign_of(10_000)), (100_000, games[1]):
            game.save(file := Path(folder, f"{entries}.json"))
            roll = functools.partial(python, "-m", "fortune_luck", "roll", "A", "--campaign", file)
            (seconds,) = best(roll, rounds=2)
            yield f"JSON, {entries:,} entries: the command roll {seconds:.2f} s, file {file.stat().st_size / 1e6:.1f} MB"


def many_characters():
    games = [campaign_of(5), campaign_of(5)]
    for game, size in zip(games, (1000, 10_000), strict=True):
        for number in range(size - 4):
            game.add(f"Extra {number}")
    loads = best(*(functools.partial(fl.Campaign.from_dict, game.to_dict()) for game in games))
    checks = best(*(functools.partial(game.check, "A") for game in games), calls=500)
    yield f"1,000 and 10,000 characters: load {loads[0]:.3f} and {loads[1]:.3f} s, check {checks[0] * 1e6:.0f} and {checks[1] * 1e6:.0f} us"


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    benchmarks = [a_game, one_call, parties, javascript, importing, exact_odds, simulation]
    for benchmark in [*benchmarks, comparing, campaigns, many_characters]:
        if benchmark.__name__ in (sys.argv[1:] or [benchmark.__name__]):
            for line in benchmark():
                print(f"{benchmark.__name__}: {line}", flush=True)
