# pyright: strict
"""A user's code, for mypy and pyright to accept."""

import random
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from typing import assert_type

import attrs

import fortune_luck as fl
from fortune_luck import analysis, tables


class LoadedDice:
    def roll(self, sides: int) -> int:
        return sides


def grader(reading: fl.Reading) -> fl.Grade:
    return fl.Grade.SUCCESS if reading.kept.pick(1, 2, 3) > 1 else fl.Grade.FAILURE


rules = fl.STANDARD.with_options(sequences=False).with_pattern("triple:6", shift=-7)
luck = fl.Luck(level=5, pool="d20+2d8", doubles=True, omen=fl.Omen(2, 3))
luck = fl.Luck(fl.Level.GOOD, [10, 10, 10], tallies={"sixes": 2})
rngs: list[fl.Rng] = [fl.SeededDice(1), random.Random(1), LoadedDice()]
for rng in rngs:
    result = fl.check(fl.Luck(), rng=rng, influenced_by=[2], grader=grader, rules=rules)
    assert_type(result.grade >= fl.Grade.SUCCESS, bool)
    assert_type(result.luck.level, fl.Level)
    assert_type(result.steps[0].ruling, fl.Ruling)
    assert_type(result.kept, fl.Die | None)

assert_type(fl.Luck.from_dict(luck.to_dict()).with_changes(level=3), fl.Luck)
assert_type(fl.resolve(luck, (7, 8, 9)).events, tuple[str, ...])
assert_type(fl.fortune_roll(2, position=1, rules=rules).outcome, fl.Outcome)
assert_type(fl.resolve_vane(luck, [[7, 8, 9]]).luck.omen, fl.Omen | None)
assert_type(rules.levels[5].karma + rules.events["miracle"].text, str)

game = fl.Campaign(seed=1)
game.add("Mara")
game.add(name="Tobin", luck=luck)
assert_type(game.check("Mara", difficulty=7), fl.Check)
game.save(Path("game.json"))
with fl.Campaign.edit("game.json") as game:
    assert_type(game.undo(), fl.Entry)

assert_type(analysis.long_run(luck).levels[fl.Level.AVERAGE], Fraction)
assert_type(analysis.next_check(luck).success, Fraction)
with ThreadPoolExecutor() as threads:
    run = analysis.simulate(luck, characters=2, checks=2, executor=threads)
assert_type(run.counts.events["miracle"] + run.spread[2][fl.Level.GOOD], int)
assert_type(run.ever.levels[1] + run.ever.events["miracle"], int)
assert_type(run.standard_error.levels[15] + run.standard_error.success, float)
assert_type([level.label for level in run.levels], list[str])
by_level: Mapping[fl.Level, Fraction] = analysis.long_run(luck).levels

house = fl.TEMPERED.with_rows(
    tables.PatternRule("sequence:147", shift=2, events=("miracle",)),
    attrs.evolve(fl.STANDARD.levels[7], keep=tables.Pull(fl.Die.LOW)),
)
house = house.with_level(7, keep={"die": "low", "every": None}, only_shifts="up", adjust=False)
house = house.with_pattern("triple:1", events=["miracle"], naturally={"failure": "miracle"})
attack = fl.GameRoll("d20", lambda faces: fl.Grade.SUCCESS if faces[0] > 9 else fl.Grade.FAILURE)
party = fl.Party({"Mara": luck.shifted(-1)})
result, party = party.check("Mara", game_roll=attack, rules=house)
assert_type(result.game_faces, tuple[int, ...] | None)
assert_type(analysis.simulate_party(party, runs=1, rounds=1)["Mara"], analysis.Simulation)
