"""Simulation gives the counts of a plain loop, whoever does the work."""

import multiprocessing
import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import Future, ProcessPoolExecutor
from unittest import mock

import pytest
from brute_force import TERMS, add_up, by_parity, counters, lucks, plain_loop
from hypothesis import given, settings
from hypothesis import strategies as st

import fortune_luck as fl
from fortune_luck import analysis
from fortune_luck.analysis import simulation
from fortune_luck.play.resolver import Resolution

pytest.importorskip("numba")
POOLS = ["3d10", "3d10", "3d2", "3d6", "d10", "5d8", "7d4", "d20+2d8", "2d2+2d12+d30"]
LARGE = {"characters": 3000, "checks": 50, "seed": 7}


def on_the_kernel(*args, **keys):
    """Even a small run, and with no way to fall back."""
    with mock.patch.object(simulation, "SMALL_RUN", 0):  # noqa: SIM117
        with mock.patch.object(simulation, "run_plain_loop", None):
            return analysis.simulate(*args, **keys, random_grader=False)


def assert_same(run, stories):
    results = [(result, 1) for story in stories for result in story]
    assert counters(run.counts) == add_up(results, lambda result: result.before.level)
    levels = [[story[0].before.level] + [r.luck.level for r in story] for story in stories]
    assert list(map(Counter, run.spread)) == list(map(Counter, zip(*levels, strict=True)))


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(lucks(POOLS), TERMS, st.integers(0, 2**64 - 1), st.integers(1, 120), st.integers(1, 3))
@pytest.mark.thorough
def test_the_counts_are_those_of_a_plain_loop(luck, terms, seed, checks, workers):
    size = {"characters": 25, "checks": checks, "seed": seed}
    stories = plain_loop(luck, **size, **terms)
    assert_same(on_the_kernel(luck, **size, **terms, workers=workers), stories)
    assert_same(analysis.simulate(luck, **size, **terms), stories)


@pytest.mark.parametrize("pool", ["3d100", "7d100"])
@pytest.mark.thorough
def test_the_largest_dice_too(pool):
    luck, rules = fl.Luck(14, pool, doubles=True), fl.STANDARD.with_options(any_die=True)
    keys = {"characters": 100, "checks": 100, "seed": 1, "difficulty": 90, "rules": rules}
    assert_same(on_the_kernel(luck, **keys), plain_loop(luck, **keys))


def test_a_die_too_large_for_the_trees_takes_the_plain_loop(monkeypatch):
    monkeypatch.setattr(simulation, "SMALL_RUN", 0)
    rules = fl.STANDARD.with_changes({"die_types": {"1000": {"tendency": "very_good"}}})
    luck, keys = fl.Luck(pool="3d1000"), {"characters": 5, "checks": 9, "seed": 1, "rules": rules}
    assert_same(analysis.simulate(luck, **keys), plain_loop(luck, **keys))


def test_any_character_can_be_replayed():
    run = analysis.simulate(fl.Luck(), **LARGE, difficulty=8)
    assert run.replay(2) == plain_loop(fl.Luck(), 3, 50, 7, difficulty=8)[2]
    with pytest.raises(fl.InvalidRequestError, match="0 to 2999"):
        run.replay(3000)


def test_a_run_without_a_seed_can_be_repeated():
    run = analysis.simulate(fl.Luck(), characters=20, checks=20)
    again = analysis.simulate(fl.Luck(), characters=20, checks=20, seed=run.seed)
    assert run == again == pickle.loads(pickle.dumps(run))
    assert hash(run) == hash(again)


@pytest.mark.parametrize("options", [{}, {"any_die": True}, {"restart_tallies": True}])
@pytest.mark.thorough
def test_grades_and_events_come_as_often_as_the_exact_long_run_says(options):
    terms = {"rules": fl.STANDARD.with_options(**options), "difficulty": 7}
    run = analysis.simulate(fl.Luck(), characters=200, checks=200_000, seed=1, **terms)
    exact = analysis.long_run(fl.Luck(), **terms)
    for kind in "levels", "grades", "events":
        expected = {key: float(share) for key, share in getattr(exact, kind).items()}
        assert getattr(run, kind) == pytest.approx(expected, rel=0.03, abs=4e-6)


@pytest.mark.parametrize("characters", [30, 3000])
@pytest.mark.thorough
def test_a_process_pool_gives_the_same_counts(characters):
    keys = LARGE | {"characters": characters, "grader": by_parity}
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        spread_out = analysis.simulate(fl.Luck(), **keys, executor=pool)
    assert spread_out == analysis.simulate(fl.Luck(), **keys, workers=1)


@pytest.mark.dask
@pytest.mark.parametrize("characters", [30, 3000])
def test_a_dask_cluster_gives_the_same_counts(characters):
    from distributed import Client, LocalCluster

    keys = LARGE | {"characters": characters, "rules": fl.STANDARD.with_options(any_die=True)}
    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **settings) as cluster, Client(cluster) as client:
        spread_out = analysis.simulate(fl.Luck(), **keys, executor=client.get_executor())
    assert spread_out == analysis.simulate(fl.Luck(), **keys)


def test_a_huge_run_queues_few_batches_and_drops_them_on_ctrl_c():
    class Interrupted(Future):
        def result(self):
            raise KeyboardInterrupt

    queued = []
    executor = mock.Mock(submit=lambda *_: queued.append(Interrupted()) or queued[-1])
    with pytest.raises(KeyboardInterrupt):
        analysis.simulate(fl.Luck(), characters=10**12, checks=200, executor=executor, workers=4)
    assert 1 < len(queued) <= 8
    assert all(future.cancelled() for future in queued[1:])


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


def test_a_small_run_does_not_load_the_compiler():
    done = run_python(
        "import sys, fortune_luck as fl; from fortune_luck import analysis\n"
        "analysis.simulate(fl.Luck(), characters=10, checks=10); print('numba' in sys.modules)"
    )
    assert done.stdout == "False\n"


def test_a_sweep_of_small_runs_moves_to_the_kernel(monkeypatch):
    monkeypatch.setattr(simulation, "_checks_so_far", 0)
    monkeypatch.setattr(simulation, "SMALL_RUN", 10_000)
    plain = mock.Mock(wraps=simulation.run_plain_loop)
    monkeypatch.setattr(simulation, "run_plain_loop", plain)
    runs = [analysis.simulate(fl.Luck(), characters=40, checks=100, seed=1) for _ in range(4)]
    assert plain.call_count == 2
    assert runs[0] == runs[-1]
    analysis.simulate(fl.Luck(), characters=1, checks=100)
    analysis.simulate(fl.Luck(), characters=40, checks=100, game_roll="20d20kh10 >= 150")
    analysis.simulate(fl.Luck(), characters=40, checks=100, grader=lambda _: fl.Grade.SUCCESS)
    assert plain.call_count == 5


@pytest.mark.thorough
def test_without_the_extras_the_numbers_are_the_same_and_advice_comes_once():
    done = run_python(
        "import sys; sys.modules.update(numpy=None, numba=None, tqdm=None)\n"
        "import fortune_luck as fl; from fortune_luck import analysis\n"
        "analysis.simulate(fl.Luck(), characters=1, checks=1); analysis.long_run(fl.Luck())\n"
        "print('a tiny run gets no advice', file=sys.stderr)\n"
        f"print(repr(analysis.simulate(fl.Luck(), **{LARGE}).counts))\n"
        "try: analysis.after(fl.Luck(), 1)\n"
        "except fl.MissingExtraError as error: print(error)"
    )
    counts, refusal = done.stdout.splitlines()
    assert counts == repr(analysis.simulate(fl.Luck(), **LARGE).counts)
    assert 'pip install "fortune_luck[analysis]"' in refusal
    assert done.stderr.startswith("a tiny run")
    assert done.stderr.count("fortune_luck[analysis]") == 1


@pytest.mark.parametrize(
    "keys",
    [{"characters": 0}, {"checks": 10**6 + 1}, {"seed": -1}, {"workers": 0}, {"executor": 4}],
)
def test_bad_sizes_are_refused(keys):
    with pytest.raises(fl.InvalidRequestError, match=next(iter(keys))):
        analysis.simulate(fl.Luck(), **LARGE | keys)


def omen_never_waits(self, omen):
    if omen.due > 1:
        return fl.Omen(omen.shift, omen.due - 1)
    self.move(omen.shift, fl.Ruling.OMEN)


def omen_comes_again_reversed(self, omen):
    if omen.due > 1:
        return fl.Omen(omen.shift, omen.due - 1)
    self.move(omen.shift, fl.Ruling.OMEN)
    return fl.Omen(-omen.shift, 3)


def omen_is_lost_when_luck_moves(self, omen):
    return omen if self.level is self.level_before else None


@pytest.mark.parametrize(
    "step_8", [omen_never_waits, omen_comes_again_reversed, omen_is_lost_when_luck_moves]
)
@pytest.mark.parametrize("level", [1, 8])
def test_the_kernel_follows_a_change_to_the_omen_step(monkeypatch, step_8, level):
    monkeypatch.setattr(Resolution, "advance_omen", step_8)
    luck, size = fl.Luck(level, omen=fl.Omen(4, due=5)), {"characters": 30, "checks": 40, "seed": 2}
    assert_same(on_the_kernel(luck, **size), plain_loop(luck, **size))


@pytest.mark.parametrize("due", [9, 10, 11, 10**15])
def test_an_omen_at_or_beyond_the_last_check_runs_on_the_kernel(due):
    luck, size = fl.Luck(omen=fl.Omen(3, due)), {"characters": 30, "checks": 10, "seed": 2}
    assert_same(on_the_kernel(luck, **size), plain_loop(luck, **size))


class CoinGrader(dict):
    """It is false, as an empty dict is."""

    def __call__(self, reading):
        return fl.Grade.SUCCESS if reading.face % 2 else fl.Grade.FAILURE


def test_a_grader_that_is_false_is_still_used():
    size = {"characters": 30, "checks": 10, "seed": 2, "grader": CoinGrader()}
    assert_same(on_the_kernel(fl.Luck(), **size), plain_loop(fl.Luck(), **size))
    exact = analysis.next_check(fl.Luck(), grader=CoinGrader(), difficulty=-99)
    assert 0.45 < exact.success < 0.55


def test_an_executor_that_is_false_is_still_used():
    class Recorder(list):
        def submit(self, function, batch):
            self.append(batch)
            future = Future()
            future.set_result(function(batch))
            return future

    executor = Recorder()
    on_the_kernel(fl.Luck(), characters=30, checks=10, executor=executor)
    assert sum(map(len, executor)) == 30
