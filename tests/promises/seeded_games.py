"""Seeded games that must play the same for ever. ``released/seeded-1.0.0.json`` has their results."""

import hashlib
import itertools
import json

import fortune_luck as fl
from fortune_luck import analysis

# Later releases may add keys, so only these are compared.
KEYS = {
    fl.Check: "grade natural kept value pattern shift events luck faces face omen_shift steps",
    fl.FortuneRoll: "face outcome faces lowest",
    fl.VaneReading: "pool throws pattern luck throws_used",
}
RESTLESS = {"tallies": {"escape_up": 1, "escape_down": 2, "sixes": 2, "sevens": 2, "triple:3": 2}}
HOUSE = {
    "tallies": dict.fromkeys(fl.STANDARD.tallies, 2),
    "levels": {"7": {"adjust": {"kept": "middle", "by": "high"}, "only_shifts": "up"}},
    "patterns": {"sequence:013": {"shift": 3}, "double:1-low": {"instead": "success"}},
}
RULES = {
    "standard": fl.STANDARD,
    "restless": fl.STANDARD.with_changes(RESTLESS),
    "no sequences": fl.STANDARD.with_changes(RESTLESS).with_options(sequences=False, any_die=True),
    "house": fl.STANDARD.with_changes(HOUSE).with_options(
        restart_tallies=True, reverse_sequences=True
    ),
}
POOLS = ["3d10", "3d6", "5d8", "d20+2d8", "d12"]
COMPANY = [[], [3], [13], [2, 14], [3, 13]]


def fingerprint(data):
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:8]


def record(result):
    reply = result.to_dict()
    return fingerprint({key: reply[key] for key in KEYS[type(result)].split()})


def lone_game(seed, luck, rules):
    dice = fl.SeededDice(seed)
    for turn in range(60):
        terms = {"difficulty": 3 + turn % 7, "modifier": turn % 3 - 1}
        result = fl.check(luck, rng=dice, influenced_by=COMPANY[turn % 5], rules=rules, **terms)
        luck = result.luck
        yield record(result)
        if turn % 10 == 0:
            reading = fl.vane(luck, rng=dice, rules=rules)
            luck = reading.luck
            yield record(reading)
            yield record(fl.fortune_roll(turn % 4, position=turn % 3 - 1, rng=dice, rules=rules))


def campaign_game(seed, rules):
    game = fl.Campaign(seed=seed, rules=rules)
    for level in 2, 3, 5, 8, 8, 11, 13, 14:
        game.add(f"number {len(game.names)}", fl.Luck(level))
    game.set_party(game.names)
    for name in game.names * 25:
        result = game.check(name)
        yield record(result) + str(len(game.touched(name, result)))


def figures(rules):
    run = analysis.simulate(fl.Luck(), characters=30, checks=100, seed=9, rules=rules)
    for odds in run.counts, analysis.next_check(fl.Luck(5, doubles=True), rules=rules):
        for table in odds.levels, odds.grades, odds.events:
            yield fingerprint([str(amount) for amount in table.values()])


def games():
    """Each game by name, as an iterator over the fingerprints of its results."""
    found = {}
    settings = itertools.product(RULES, POOLS, [(3, False), (8, True), (13, False)])
    for seed, (name, pool, (level, doubles)) in enumerate(settings):
        luck = fl.Luck(level, pool, doubles)
        found[f"{name}, {pool}, from {level}"] = lone_game(seed, luck, RULES[name])
    for seed, (name, rules) in enumerate(RULES.items()):
        found[f"{name}, campaign"] = campaign_game(seed, rules)
        found[f"{name}, figures"] = figures(rules)
    return found
