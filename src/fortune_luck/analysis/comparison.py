"""Comparing variants of a designer's own game, over many seeded trials."""

import contextlib
import copy
import math
import numbers
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any, SupportsFloat, TypeAlias, TypeVar

import attrs

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.frozen import FrozenMap, Value
from fortune_luck._support.text import columns
from fortune_luck._support.validation import short_repr, unknown_name, validate_integer
from fortune_luck.analysis import plots
from fortune_luck.analysis.batches import (
    Job,
    play_in_batches,
    seed_of_run,
    seed_or_a_new_one,
    validate_parallelism,
)
from fortune_luck.analysis.plots import Axes
from fortune_luck.analysis.reports import TOO_FEW, html_tables
from fortune_luck.play.roller import Roller

V = TypeVar("V")
# By a variant's name, and then a measure's.
_Values: TypeAlias = dict[Any, dict[str, list[float]]]

MOST_VALUES = 10_000_000
_LARGEST_VALUE = 1e100  # so that no sum overflows
_ROW_KEYS = ("variant", "trial", "seed")
_BATCHES = 100  # enough for a smooth bar and for busy workers, and few enough to cost nothing
_MOST_TRIALS_IN_A_BATCH = 1000


@attrs.frozen(slots=False)
class Comparison(Value):
    """The result of :func:`compare`. Print it to see a table.

    Each figure is found by a variant's name and then a measure's, as in
    ``study.mean["tempered"]["won"]``. True counts as 1, and False as 0.
    """

    seed: int
    """The seed of the whole comparison."""
    seeds: Sequence[int] = attrs.field(repr=False)
    """The seed that each trial was given, with which you can play it again."""
    values: Mapping[Any, Mapping[str, Sequence[float]]] = attrs.field(repr=False)
    """What each trial returned, in order."""
    mean: Mapping[Any, Mapping[str, float]] = attrs.field(repr=False)
    """The mean over the trials."""
    standard_error: Mapping[Any, Mapping[str, float]] = attrs.field(repr=False)
    """The standard error of that mean. With one trial there is none to take: ``inf``."""
    difference: Mapping[Any, Mapping[str, float]] = attrs.field(repr=False)
    """The mean, less that of the first variant."""
    difference_error: Mapping[Any, Mapping[str, float]] = attrs.field(repr=False)
    """The standard error of that difference, taken trial by trial."""

    def to_rows(self) -> list[dict[str, object]]:
        """Return a dict for each variant and trial, as ``pandas.DataFrame`` takes them.

        The keys are ``variant``, ``trial``, ``seed``, and the name of each measure. A seed is given
        as its digits, in text, which no table can round. Whatever takes a seed takes that too.
        """
        rows = []
        for variant, by_measure in self.values.items():
            for trial, seed in enumerate(self.seeds):
                measured = {measure: values[trial] for measure, values in by_measure.items()}
                rows.append({"variant": variant, "trial": trial, "seed": str(seed), **measured})
        return rows

    def plot(
        self, ax: Axes | None = None, *, measure: str | None = None, label: str | None = None
    ) -> Axes:
        """Draw each variant's difference from the first, with two standard errors each way.

        :param ax: the Matplotlib axes to draw one measure on. By default a new figure is made.
        :param measure: which to draw. By default a new figure has a panel for each, and ``ax`` gets
            the first.
        :param label: a name for this result, which goes in the title.
        :returns: the axes; of several panels, the first.
        :raises InvalidRequestError: if there is no such measure, or the axes are in use.
        :raises MissingExtraError: if Matplotlib is not installed.
        """
        baseline = next(iter(self.mean))
        measures = list(self.mean[baseline])
        if measure is not None and measure not in measures:
            raise InvalidRequestError(unknown_name("measure", measure, measures))
        if measure is not None or ax is not None:
            measures = [measure or measures[0]]
        panels = [ax] if ax is not None else plots.new_panels(len(measures), len(self.mean))
        for panel, each in zip(panels, measures, strict=True):
            points = {
                variant: (self.difference[variant][each], self.difference_error[variant][each])
                for variant in self.mean
            }
            plots.differences(panel, points, each, label)
        return panels[0]

    def __str__(self) -> str:
        return columns(self._cells())

    def _repr_html_(self) -> str:
        return html_tables([self._cells()])

    def _cells(self) -> list[list[str]]:
        rows = [
            ["Measure", "Variant", "Mean", "Standard error", "Difference", "Its standard error"]
        ]
        baseline = next(iter(self.mean))
        for measure in self.mean[baseline]:
            places = _decimal_places([errors[measure] for errors in self.standard_error.values()])
            for variant in self.mean:
                row = [measure, str(variant)]
                row.append(f"{self.mean[variant][measure]:,.{places}f}")
                row.append(_error_text(self.standard_error[variant][measure], places))
                if variant == baseline:
                    row += ["", ""]
                else:
                    row.append(f"{self.difference[variant][measure]:+,.{places}f}")
                    row.append(_error_text(self.difference_error[variant][measure], places))
                rows.append(row)
        return rows


def _error_text(error: float, places: int) -> str:
    # Trials that all agree give no measure of how often another would not.
    if error == 0 or math.isinf(error):
        return TOO_FEW
    return f"{error:,.{places}f}"


def _decimal_places(errors: list[float]) -> int:
    """Show two digits of the largest error, since any more would be noise."""
    largest = max(errors)
    if largest == 0 or math.isinf(largest):
        return 3
    return min(max(1 - math.floor(math.log10(largest)), 0), 12)


def compare(
    play: Callable[[V, int], Mapping[str, SupportsFloat]],
    variants: Mapping[Any, V],
    *,
    trials: int,
    seed: int | str | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Comparison:
    """Play your own game many times under each of some variants, and measure how they differ.

    Each trial has a seed. If ``play`` takes all its chance from that, the result depends on
    ``seed`` alone, however the work is shared out. Every variant is given the trial's seed, but
    their games soon part ways, since one extra throw shifts all the dice that follow.

    >>> import fortune_luck as fl
    >>> def one_check(charm, seed):
    ...     result = fl.check(fl.Luck(), charm=charm, rng=fl.SeededDice(seed))
    ...     return {"success": result.succeeded}
    >>> study = fl.analysis.compare(one_check, {"plain": 0, "blessed": 4}, trials=1000, seed=1)
    >>> round(study.difference["blessed"]["success"], 1)
    0.4

    :param play: your function of a variant and a seed, which is an integer of up to 64 bits. It
        returns a mapping from the name of each measure to a number or a boolean. An exception
        passes through, with a note of the variant, the trial and the seed.
    :param variants: each variant by its name. A variant is any value, such as rules, a charm or a
        monster's strength. The others are measured against the first. Each trial is given a deep
        copy, so ``play`` may change it.
    :param trials: how often to play each. Trials times variants times measures is at most ten
        million.
    :param seed: an integer or text. By default one is drawn, and the result keeps it.
    :param workers: how many of the executor's workers to keep busy.
    :param executor: any ``concurrent.futures.Executor``. By default this thread does the work.
    :param progress: whether a long run shows a bar, when standard error is a terminal.
    :returns: the means, the differences and their errors, and each trial's values and seed.
    :raises InvalidRequestError: if an argument is invalid, a variant cannot be copied, or ``play``
        returns anything but finite numbers under the same names each time.
    """
    if not callable(play):
        raise InvalidRequestError(
            f"play must be a function of a variant and a seed, not {short_repr(play)}."
        )
    if not isinstance(variants, Mapping) or not variants:
        raise InvalidRequestError(
            f"variants must map at least one name to a variant, not {short_repr(variants)}."
        )
    trials = validate_integer(trials, "trials", 1)
    _reject_too_many_values(trials, len(variants), measures=1)
    seed = seed_or_a_new_one(seed)
    parallelism = validate_parallelism(workers, executor, progress)

    trials_in_a_batch = min(math.ceil(trials / _BATCHES), _MOST_TRIALS_IN_A_BATCH)
    job = Job(trials, work_of_a_run=1, work_of_a_batch=trials_in_a_batch, unit="trials")
    play_batch = partial(_play_batch, play, dict(variants), seed, trials)
    values: _Values = {}
    batches = play_in_batches(play_batch, job, parallelism, executor)
    with contextlib.closing(batches):
        for batch in batches:
            _add_batch(values, batch, seed)
    return _summed_up(values, seed, trials)


def _reject_too_many_values(trials: int, variants: int, measures: int) -> None:
    if trials * variants * measures > MOST_VALUES:
        raise InvalidRequestError(
            f"A comparison keeps at most {MOST_VALUES:,} values, but trials times variants times "
            f"measures is {trials:,} times {variants:,} times {measures:,}."
        )


def _play_batch(
    play: Callable[[V, int], object], variants: dict[Any, V], seed: int, trials: int, batch: range
) -> _Values:
    values: _Values = {name: {} for name in variants}
    for trial in batch:
        trial_seed = seed_of_run(seed, trial)
        for name, variant in variants.items():
            fresh_variant = _copy_of(variant, name)
            try:
                result = play(fresh_variant, trial_seed)
            except Exception as error:
                error.add_note(f"This was in {_place(name, trial, seed)}.")
                raise
            try:
                _add_result(values[name], result)
            except InvalidRequestError as error:
                raise InvalidRequestError(f"In {_place(name, trial, seed)}: {error}") from None
            _reject_too_many_values(trials, len(variants), len(values[name]))
    return values


def _copy_of(variant: V, name: object) -> V:
    copies: dict[int, object] = {}
    try:
        fresh = copy.deepcopy(variant, copies)
    except (TypeError, copy.Error) as error:
        raise InvalidRequestError(
            f"Each trial needs its own copy of the variant {short_repr(name)}, which cannot be "
            f"copied: {short_repr(variant)}. Make the variant a key that play looks up."
        ) from error
    if any(isinstance(part, Roller) and part.rng is not None for part in copies.values()):
        # The copies would share those dice here, and all repeat them in other processes.
        raise InvalidRequestError(
            f"The variant {short_repr(name)} holds a Roller with dice of its own, so trials would "
            "not follow their seeds. Leave its rng out, and in play set rng = SeededDice(seed)."
        )
    return fresh


def _place(variant: object, trial: int, seed: int) -> str:
    return f"variant {short_repr(variant)}, trial {trial}, with seed {seed_of_run(seed, trial)}"


def _add_result(by_measure: dict[str, list[float]], result: object) -> None:
    if not isinstance(result, Mapping) or not result:
        raise InvalidRequestError(
            f'play must return a mapping such as {{"won": True}}, not {short_repr(result)}.'
        )
    if not by_measure:
        by_measure.update({_validate_measure(measure): [] for measure in result})
    if result.keys() != by_measure.keys():
        raise _other_measures_error(result, by_measure)
    for measure, value in result.items():
        by_measure[measure].append(_validate_value(value, measure))


def _validate_measure(measure: object) -> str:
    if not isinstance(measure, str) or measure in _ROW_KEYS:
        raise InvalidRequestError(
            "A measure's name must be text, and not variant, trial or seed, which each row has "
            f"already. It cannot be {short_repr(measure)}."
        )
    return measure


def _validate_value(value: Any, measure: str) -> float:
    number = value
    if type(value) not in (bool, int, float) and getattr(value, "shape", None) == ():
        number = value.item()  # one of NumPy's
    is_number = type(number) in (bool, int, float) or isinstance(number, numbers.Real)
    if not is_number or not abs(number) <= _LARGEST_VALUE:
        raise InvalidRequestError(
            f"The measure {short_repr(measure)} must be a boolean, or a finite number of at most "
            f"1e100, not {short_repr(value)}."
        )
    return number if type(number) in (bool, int) else float(number)


def _other_measures_error(found: Mapping[Any, object], known: Mapping[str, object]) -> Exception:
    odd_ones = [name for name in [*known, *found] if (name in known) != (name in found)]
    return InvalidRequestError(
        f"Every call of play must return the same measures, but {short_repr(odd_ones[0])} is in "
        "some results and not in others."
    )


def _add_batch(values: _Values, batch: _Values, seed: int) -> None:
    measures = next(iter((values or batch).values()))
    for name, by_measure in batch.items():
        so_far = values.setdefault(name, {measure: [] for measure in measures})
        if by_measure.keys() != so_far.keys():
            trial = len(next(iter(so_far.values())))
            error = _other_measures_error(by_measure, so_far)
            raise InvalidRequestError(f"In {_place(name, trial, seed)}: {error}")
        for measure, batch_values in by_measure.items():
            so_far[measure] += batch_values


def _summed_up(values: _Values, seed: int, trials: int) -> Comparison:
    baseline = next(iter(values.values()))
    differences: _Values = {name: {} for name in values}
    for name, by_measure in values.items():
        for measure, ours in by_measure.items():
            pairs = zip(ours, baseline[measure], strict=True)
            differences[name][measure] = [our - their for our, their in pairs]
    return Comparison(
        seed=seed,
        seeds=tuple(seed_of_run(seed, trial) for trial in range(trials)),
        values=_for_each(tuple, values),
        mean=_for_each(_mean, values),
        standard_error=_for_each(_standard_error, values),
        difference=_for_each(_mean, differences),
        difference_error=_for_each(_standard_error, differences),
    )


def _for_each(
    function: Callable[[list[float]], V], values: _Values
) -> Mapping[Any, Mapping[str, V]]:
    by_name = {}
    for name, by_measure in values.items():
        figures = {measure: function(each) for measure, each in by_measure.items()}
        by_name[name] = FrozenMap(figures)
    return FrozenMap(by_name)


def _mean(values: list[float]) -> float:
    return math.fsum(values) / len(values)


def _standard_error(values: list[float]) -> float:
    count = len(values)
    if count == 1:
        return math.inf
    if min(values) == max(values):
        return 0.0  # whatever rounding would make of it
    mean = _mean(values)
    variance = math.fsum((value - mean) ** 2 for value in values) / (count - 1)
    return math.sqrt(variance / count)
