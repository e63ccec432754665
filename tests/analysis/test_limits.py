"""Questions that are too hard, clauses that the analysis has not met, and awkward machines."""

import os
import signal
import subprocess
import sys

import pytest
from brute_force import add_up, counters, every_result

import fortune_luck as fl
from fortune_luck import analysis
from fortune_luck.analysis import limits
from fortune_luck.analysis.batches import deferred_interrupts
from fortune_luck.play.resolver import Resolution

pytest.importorskip("numba")
AVERAGE = fl.Luck()
REVERSE = fl.STANDARD.with_options(reverse_sequences=True)


def with_new_clause(monkeypatch, acts):
    """Add a clause to the resolver, as a later release might."""
    judge_throw = Resolution.judge_throw

    def judge_and_more(self, faces, three_dice, pattern):
        judge_throw(self, faces, three_dice, pattern)
        if acts(self, faces, three_dice):
            self.events += ("miracle",)

    monkeypatch.setattr(Resolution, "judge_throw", judge_and_more)


@pytest.mark.parametrize(
    "acts",
    [
        lambda check, faces, dice: dice[2] == 9,
        lambda check, faces, dice: dice[2] - dice[0] > 4,
        lambda check, faces, dice: 3 in dice,
        lambda check, faces, dice: 3 in faces,
    ],
)
def test_a_new_clause_that_looks_at_another_die_gets_the_right_odds(monkeypatch, acts):
    with_new_clause(monkeypatch, acts)
    luck = fl.Luck(pool="2d4+2d6+d10")
    expected = add_up(every_result(luck), lambda result: result.luck.level)
    assert counters(analysis.next_check(luck)) == expected


@pytest.mark.parametrize(
    "acts",
    [
        lambda check, faces, dice: faces[0] == 1,
        lambda check, faces, dice: sum(faces) > 20,
        lambda check, faces, dice: 3 in faces or 4 in faces,
        lambda check, faces, dice: 2 in check.conditions.influenced_by,
        lambda check, faces, dice: check.tallies.get("sixes", 0) > 2,
        lambda check, faces, dice: "low_die" in check.new_counts,
        lambda check, faces, dice: len(check.steps) > 2,
    ],
)
def test_a_new_clause_that_the_analysis_cannot_follow_is_refused(monkeypatch, acts):
    with_new_clause(monkeypatch, acts)
    with pytest.raises(fl.NoExactAnswerError, match="a clause .*looks at"):
        analysis.next_check(AVERAGE)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: analysis.checks_until(AVERAGE, [1, 2, 14, 15], rules=REVERSE),
        lambda: analysis.long_run(AVERAGE, rules=fl.STANDARD.with_options(restart_tallies=True)),
        lambda: analysis.success_by_level(fl.Luck(pool="7d100")),
    ],
)
def test_every_kind_of_work_counts_against_the_limit(monkeypatch, ask):
    monkeypatch.setattr(limits.Budget.__init__, "__defaults__", (200_000,))
    with pytest.raises(fl.NoExactAnswerError, match="simulate"):
        ask()


@pytest.mark.parametrize("forecast", [analysis.after, analysis.over_time])
def test_a_forecast_that_would_take_minutes_is_refused_at_once(forecast):
    with pytest.raises(fl.NoExactAnswerError, match="too many checks ahead"):
        forecast(AVERAGE, 10_000, rules=REVERSE)


@pytest.mark.thorough
def test_three_hundred_checks_in_reverse_are_answered_as_in_release_1_0_with_a_bar(monkeypatch):
    import tqdm

    advances = []
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(tqdm.tqdm, "update", lambda self, checks: advances.append(checks))
    assert analysis.after(AVERAGE, 300, rules=REVERSE).levels[1] == pytest.approx(
        0.36981117883007875, abs=1e-9
    )
    assert sum(advances) == 300


@pytest.mark.parametrize("stderr", [None, "closed"])
def test_a_program_without_a_stderr_can_simulate(monkeypatch, stderr):
    import tqdm

    if stderr == "closed":
        with open(os.devnull, "w") as stderr:
            pass
    monkeypatch.setattr(sys, "stderr", stderr)
    monkeypatch.setattr(tqdm, "tqdm", None)
    assert sum(analysis.simulate(AVERAGE, characters=3, checks=3).counts.levels.values()) == 9


def test_a_terminal_gets_a_bar_that_counts_every_check(monkeypatch):
    import tqdm

    advances = []
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(tqdm.tqdm, "update", lambda self, checks: advances.append(checks))
    party = fl.Party({"Mara": AVERAGE, "Tobin": AVERAGE})
    analysis.simulate_party(party, runs=11, rounds=3, workers=2)
    assert (sum(advances), len(advances)) == (66, 4)


# A tiny function stands in for the kernel, which takes seconds to compile.
CACHED = """
from fortune_luck.analysis import kernel
from fortune_luck.analysis import packing
def double(x): return 2 * x
kernel.play_runs = double
function = packing._compile((1,))
print(function(21), sum(function.stats.cache_hits.values()))
"""


@pytest.mark.thorough
def test_a_damaged_cache_is_started_afresh_and_an_unusable_one_done_without(tmp_path):
    def run():
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        done = subprocess.run(
            [sys.executable, tmp_path / "script.py"], env=env, capture_output=True, text=True
        )
        return done.stdout.split(), done.stderr

    (tmp_path / "script.py").write_text(CACHED)
    run()
    (index,) = tmp_path.glob("cache/*/*.nbi")
    index.write_bytes(b"")
    assert [run(), run()] == [(["42", "0"], ""), (["42", "1"], "")]
    index.unlink()
    index.mkdir()
    assert run() == (["42", "0"], "")


def test_ctrl_c_waits_for_the_compiler_and_then_stops_the_run():
    old_handler, finished = signal.signal(signal.SIGINT, signal.default_int_handler), []
    try:
        with pytest.raises(KeyboardInterrupt), deferred_interrupts():  # noqa: PT012
            signal.raise_signal(signal.SIGINT)
            finished.append(True)
        assert (finished, signal.getsignal(signal.SIGINT)) == ([True], signal.default_int_handler)
    finally:
        signal.signal(signal.SIGINT, old_handler)
