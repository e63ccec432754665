"""Comparing variants of a game: the figures are those of a hand-written loop."""

import math
import multiprocessing
import pickle
import statistics
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction

import pytest
from brute_force import stream

import fortune_luck as fl
from fortune_luck import analysis

CHARMS = {"plain": 0, "blessed": 4, "cursed": -4}


def one_check(charm, seed):
    result = fl.check(fl.Luck(), charm=charm, rng=fl.SeededDice(seed))
    return {"success": result.succeeded, "level": result.luck.level}


def study(**keys):
    return analysis.compare(one_check, CHARMS, **{"trials": 200, "seed": 7} | keys)


def test_the_figures_are_those_of_the_statistics_module():
    result = study()
    assert list(result.seeds) == [stream(7, trial).seed for trial in range(200)]
    plain = [one_check(0, seed)["success"] for seed in result.seeds]
    for name, charm in CHARMS.items():
        values = [one_check(charm, seed)["success"] for seed in result.seeds]
        paired = [ours - theirs for ours, theirs in zip(values, plain, strict=True)]
        assert list(result.values[name]["success"]) == values
        figures = result.mean, result.standard_error, result.difference, result.difference_error
        assert [each[name]["success"] for each in figures] == pytest.approx(
            [
                statistics.fmean(values),
                statistics.stdev(values) / math.sqrt(200),
                statistics.fmean(paired),
                statistics.stdev(paired) / math.sqrt(200),
            ]
        )
    # A charm does not move luck, which only the pairing of the trials can show.
    assert result.difference_error["blessed"]["level"] == 0
    assert result.standard_error["blessed"]["level"] > 0


@pytest.mark.thorough
def test_two_standard_errors_cover_the_exact_answer_95_times_in_100():
    means = differences = 0
    for seed in range(400):
        result = analysis.compare(one_check, {0: 0, 4: 4}, trials=150, seed=seed)
        means += abs(result.mean[0]["success"] - 0.499) < 2 * result.standard_error[0]["success"]
        miss = abs(result.difference[4]["success"] - (0.874 - 0.499))
        differences += miss < 2 * result.difference_error[4]["success"]
    assert 368 <= means <= 394  # 381 is expected, give or take 4.2
    assert 368 <= differences <= 394


def test_it_is_a_value_that_can_be_repeated():
    first = study(seed=None, trials=20)
    again = study(seed=first.seed, trials=20)
    assert first == again == pickle.loads(pickle.dumps(first))
    assert hash(first) == hash(again)


@pytest.mark.parametrize("workers", [1, 3, 500])
def test_threads_give_the_same_result(workers):
    with ThreadPoolExecutor(3) as pool:
        assert study(executor=pool, workers=workers) == study()


@pytest.mark.thorough
def test_a_process_pool_gives_the_same_result_and_the_same_note():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert study(executor=pool) == study()
        with pytest.raises(fl.InvalidRequestError, match="charm") as caught:
            analysis.compare(one_check, {"odd": "4"}, trials=9, seed=7, executor=pool)
    assert "variant 'odd', trial 0" in caught.value.__notes__[0]


@pytest.mark.dask
def test_a_dask_cluster_gives_the_same_result():
    from distributed import Client, LocalCluster

    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **settings) as cluster, Client(cluster) as client:
        assert study(executor=client.get_executor()) == study()


def test_it_needs_no_extra():
    code = (
        "import sys; sys.modules.update(numpy=None, numba=None, tqdm=None, matplotlib=None)\n"
        "from fortune_luck import analysis\n"
        "print(analysis.compare(lambda n, seed: {'n': n}, {'a': 1, 'b': 3}, trials=4).difference)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert ("'b': {'n': 2.0}" in done.stdout, done.stderr) == (True, "")


def by_hand():
    """Variant a gives 1, 2, 3 and b gives 2, 4, 9, so the differences are 1, 2 and 6."""
    variants = {"a": [1, 2, 3], "<b>\x1b": [2, 4, 9]}
    trials = {stream(1, trial).seed: trial for trial in range(3)}
    return analysis.compare(lambda hp, seed: {"hp": hp[trials[seed]]}, variants, trials=3, seed=1)


def test_the_table_and_the_rows():
    _, first, second = str(by_hand()).splitlines()
    assert first.split() == ["hp", "a", "2.0", "0.6"]
    assert second.split()[2:] == ["5.0", "2.1", "+3.0", "1.5"]
    assert "\x1b" not in second and "<b>" not in by_hand()._repr_html_()
    rows = by_hand().to_rows()
    assert [row["hp"] for row in rows] == [1, 2, 3, 2, 4, 9]
    assert rows[2] == {"variant": "a", "trial": 2, "seed": str(stream(1, 2).seed), "hp": 3}


def test_the_plot_has_two_standard_errors_each_way():
    pytest.importorskip("matplotlib").use("Agg")
    from matplotlib import pyplot

    _, _, (whiskers,) = by_hand().plot().containers[0]
    (left, _), (right, _) = whiskers.get_segments()[1]
    assert (left, right) == pytest.approx((3 - 2 * math.sqrt(7 / 3), 3 + 2 * math.sqrt(7 / 3)))
    assert [ax.get_title() for ax in study().plot().figure.axes] == ["success", "level"]
    assert study().plot(pyplot.subplots()[1], measure="level").get_title() == "level"
    with pytest.raises(fl.InvalidRequestError, match="mean 'level'"):
        study().plot(measure="levle")
    pyplot.close("all")


def test_a_rows_seed_replays_its_trial():
    for row in study(trials=20).to_rows():
        assert isinstance(row["seed"], str)
        assert one_check(CHARMS[row["variant"]], row["seed"])["success"] == row["success"]


def test_each_trial_has_a_fresh_copy_of_its_variant():
    def wound(ogre, seed):
        ogre["health"][0] -= 1
        return {"health": ogre["health"][0]}

    variants = {"ogre": {"health": [24]}}
    assert analysis.compare(wound, variants, trials=3).values["ogre"]["health"] == (23, 23, 23)
    assert variants == {"ogre": {"health": [24]}}
    with pytest.raises(fl.InvalidRequestError, match="variant 'a module'.*cannot be copied"):
        analysis.compare(wound, {"a module": math}, trials=3)


@pytest.mark.parametrize("value", [False, 0.1])
def test_trials_that_all_agree_claim_no_error(value):
    result = analysis.compare(lambda *_: {"died": value}, {"a": 0, "b": 1}, trials=3)
    assert str(result).count("too few to tell") == 3


def test_characters_who_all_agree_claim_no_error():
    run = analysis.simulate(fl.Luck(), characters=5, checks=1, seed=1)
    assert "0.00%    too few to tell" in str(run).splitlines()[1]  # nobody checks at level 1


@pytest.mark.thorough
def test_a_function_that_the_workers_cannot_import_is_named_as_the_likely_cause():
    program = """if True:
        import multiprocessing, concurrent.futures, fortune_luck as fl
        def play(variant, seed): return {"won": True}
        with concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            fl.analysis.compare(play, {"a": 0}, trials=2, executor=pool)
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "defined in a notebook" in done.stderr


def test_one_trial_has_no_known_error():
    assert study(trials=1).standard_error["plain"]["level"] == math.inf


def test_other_kinds_of_number_are_taken():
    numpy = pytest.importorskip("numpy")
    values = {"a": numpy.True_, "b": numpy.float32(0.5), "c": Fraction(1, 4), "d": fl.Level(3)}
    result = analysis.compare(lambda *_: values, {"only": None}, trials=2)
    assert result.mean["only"] == {"a": 1, "b": 0.5, "c": 0.25, "d": 3}


def test_an_exception_passes_through_with_its_place():
    seed = stream(7, 17).seed
    with pytest.raises(ZeroDivisionError) as caught:
        analysis.compare(lambda n, s: {"x": 1 / (n - s)}, {"a": 0, "b": seed}, trials=30, seed=7)
    assert caught.value.__notes__ == [f"This was in variant 'b', trial 17, with seed {seed}."]


@pytest.mark.parametrize(
    "play, named",
    [
        (lambda *_: True, "must return a mapping"),
        (lambda *_: {}, "must return a mapping"),
        (lambda *_: {"hp": math.nan}, "'hp'.*nan"),
        (lambda *_: {"hp": -math.inf}, "'hp'.*-inf"),
        (lambda *_: {"hp": 10**400}, "'hp'.*1e100"),
        (lambda *_: {"hp": "3"}, "'hp'.*'3'"),
        (lambda *_: {"hp": None}, "'hp'.*None"),
        (lambda *_: {"seed": 1}, "cannot be 'seed'"),
        (lambda *_: {1: 1}, "cannot be 1"),
        (lambda variant, _: {"hp": 1, variant: 1}, "variant 'b', trial 0.*'A' is in some"),
        (lambda _, seed: {"hp": 1} | ({"odd": 1} if seed % 2 else {}), "'odd' is in some"),
        ("fight", "play must be a function"),
    ],
)
@pytest.mark.parametrize("trials", [20, 2000])
def test_what_play_may_not_return(play, named, trials):
    with pytest.raises(fl.InvalidRequestError, match=named):
        analysis.compare(play, {"a": "A", "b": "B"}, trials=trials, seed=1)


@pytest.mark.parametrize(
    "keys, named",
    [
        ({"variants": {}}, "variants"),
        ({"variants": [fl.STANDARD]}, "variants"),
        ({"trials": 0}, "trials"),
        ({"trials": 10**7}, "10,000,000 values"),
        ({"trials": 2 * 10**6}, "2,000,000 times 3 times 2"),
        ({"seed": 1.5}, "seed"),
        ({"workers": 0}, "workers"),
    ],
)
def test_bad_arguments_are_refused_at_once(keys, named):
    with pytest.raises(fl.InvalidRequestError, match=named):
        analysis.compare(one_check, **{"variants": CHARMS, "trials": 5} | keys)


@pytest.mark.parametrize("level", range(1, 16))
def test_without_luck_a_roll_keeps_exactly_its_own_odds(level):
    roll = fl.GameRoll.from_text("d20+5 >= 15 crit 20 fumble 1")
    terms = {"rules": fl.NO_LUCK, "game_roll": roll, "influenced_by": [2, 3], "charm": 3}
    odds = analysis.next_check(fl.Luck(level, doubles=True), **terms)
    chances = {grade.value: chance * 20 for grade, chance in odds.grades.items() if chance}
    assert list(chances.values()) == [1, 8, 10, 1]
    assert odds.levels[level] == 1
    assert not any(odds.events.values())


def test_a_roller_in_a_variant_takes_its_dice_from_the_trial():
    def first_face(monster, seed):
        monster["luck"].rng = fl.SeededDice(seed)
        return {"face": monster["luck"].check().faces[0]}

    study = analysis.compare(first_face, {"orc": {"luck": fl.Roller(fl.FAIR)}}, trials=9, seed=1)
    expected = [fl.SeededDice(seed).roll(10) for seed in study.seeds]
    assert list(study.values["orc"]["face"]) == expected
    seeded = {"luck": fl.Roller(fl.FAIR, rng=fl.SeededDice(3))}
    with pytest.raises(fl.InvalidRequestError, match="'orc' holds a Roller with dice of its own"):
        analysis.compare(first_face, {"orc": seeded}, trials=9, seed=1)
