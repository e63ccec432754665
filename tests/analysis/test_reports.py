"""Every result as a table, as rows and as a plot."""

import json
import sys
from xml.etree import ElementTree

import pytest

import fortune_luck as fl
from fortune_luck import analysis

pytest.importorskip("numpy")
matplotlib = pytest.importorskip("matplotlib")
matplotlib.use("Agg")

AVERAGE = fl.Luck()
HOSTILE = "<b>$x^$&"
RULES = fl.STANDARD.with_rows(
    fl.tables.Event(HOSTILE, "gm", "world", True, "x"),
    fl.tables.PatternRule("sequence:789", 13, (HOSTILE,)),
)
D6 = fl.GameRoll("d6", lambda faces: fl.Grade.SUCCESS if faces[0] > 3 else fl.Grade.FAILURE)


def simulation():
    return analysis.simulate(AVERAGE, characters=200, checks=1, seed=1)


# Each result, a row that it must have, and some text that its table must show.
RESULTS = {
    "odds": (lambda: analysis.next_check(AVERAGE, rules=RULES), {"kind": "events", "key": HOSTILE, "value": 0.006}, "88.80%"),
    "forecast": (lambda: analysis.after(AVERAGE, 0), {"kind": "levels", "key": 8, "value": 1.0}, "100.00%"),
    "timeline": (lambda: analysis.over_time(AVERAGE, 3), {"checks": 0, "level": 8, "chance": 1.0}, "88.80%"),
    "grid": (lambda: analysis.success_by_level(AVERAGE, steady=False), {"difficulty": 7, "level": 8, "success": 0.352}, "35.20%"),
    "game": (lambda: analysis.success_by_level(AVERAGE, game_roll=D6, steady=False), {"difficulty": None, "level": 8, "success": 0.5}, "50.00%"),
    "fortune": (lambda: analysis.fortune_odds(2), {"kind": "outcomes", "key": "failure", "value": 0.25}, "25.00%"),
    "simulation": (simulation, {"kind": "levels", "key": 8, "count": 200, "share": 1.0, "standard_error": 0.0, "ever": 200}, "100.00%"),
    "counts": (lambda: simulation().counts, {"kind": "levels", "key": 8, "value": 200}, "200"),
    "ever": (lambda: simulation().ever, {"kind": "levels", "key": 8, "value": 200}, "200"),
    "errors": (lambda: simulation().standard_error, {"kind": "levels", "key": 8, "value": 0.0}, "0.00%"),
    "party": (
        lambda: analysis.simulate_party(fl.Party({HOSTILE: AVERAGE, "_Bo": fl.Luck(2)}), runs=2, rounds=1),
        {"name": "_Bo", "kind": "levels", "key": 2, "count": 2, "share": 1.0, "standard_error": 0.0, "ever": 2},
        HOSTILE,
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_has_rows_a_table_and_a_plot(name):
    from matplotlib.figure import Figure

    make, row, shown = RESULTS[name]
    result = make()
    assert row in json.loads(json.dumps(result.to_rows()))
    assert {tuple(each) for each in result.to_rows()} == {tuple(row)}
    page = ElementTree.fromstring(result._repr_html_())
    assert shown in str(result) and shown in "".join(page.itertext())
    assert {element.tag for element in page.iter()} <= {
        "div",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
        "span",
    }
    axes = Figure().subplots()
    assert result.plot(axes) is axes and axes.has_data()
    axes.figure.draw_without_rendering()


def test_the_bars_are_the_figures():
    from matplotlib import pyplot

    odds = analysis.next_check(AVERAGE, rules=RULES)
    assert odds.plot().patches[7].get_height() == 0.888
    events = odds.plot(kind="events")
    events.figure.draw_without_rendering()
    assert events.patches[-1].get_width() == 0.006
    assert len(simulation().plot(kind="over_time").collections) == 15
    pyplot.close("all")


def test_a_plot_that_cannot_be_drawn_says_why(monkeypatch):
    for result in simulation(), simulation().counts:
        with pytest.raises(fl.InvalidRequestError, match="'grades'"):
            result.plot(kind="grade")
    with pytest.raises(fl.InvalidRequestError, match="Axes"):
        simulation().plot("odds.png")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(fl.MissingExtraError, match="plot"):
        simulation().plot()


@pytest.mark.parametrize("name", ["odds", "simulation", "party"])
@pytest.mark.parametrize("kind", ["levels", "grades", "events"])
def test_the_rows_of_one_kind_have_one_type_to_a_column(name, kind):
    result = RESULTS[name][0]()
    rows = result.to_rows(kind=kind)
    assert rows == [row for row in result.to_rows() if row["kind"] == kind] != []
    assert len({tuple(map(type, row.values())) for row in rows}) == 1
    with pytest.raises(fl.InvalidRequestError, match="'levels'"):
        result.to_rows(kind="level")


@pytest.mark.parametrize("name", RESULTS)
def test_a_plot_has_a_title_and_axis_labels_and_shows_its_label(name):
    from matplotlib.figure import Figure

    axes = RESULTS[name][0]().plot(Figure().subplots(), label="house")
    legend = [text.get_text() for text in axes.get_legend().texts] if axes.get_legend() else []
    assert axes.get_title() and axes.get_xlabel() and axes.get_ylabel()
    assert "house" in " ".join([axes.get_title(), *legend])


def test_two_results_on_one_axes_stand_side_by_side():
    from matplotlib.figure import Figure

    axes = simulation().plot(Figure().subplots(), label="simulated")
    analysis.next_check(AVERAGE).plot(axes, label="exact")
    first, second = axes.patches[7], axes.patches[22]
    assert (len(axes.patches), first.get_height(), second.get_height()) == (30, 1, 0.888)
    assert first.get_x() + first.get_width() == pytest.approx(second.get_x())
    assert [text.get_text().strip() for text in axes.get_legend().texts] == ["simulated", "exact"]
    axes.clear()
    assert len(simulation().plot(axes).patches) == 15


def test_a_plot_that_would_hide_another_is_refused():
    from matplotlib.figure import Figure

    timeline = analysis.over_time(AVERAGE, 2)
    bars = analysis.next_check(AVERAGE)
    others = analysis.fortune_odds(2)
    for first, second in (timeline, timeline), (timeline, bars), (bars, timeline), (bars, others):
        axes = first.plot(Figure().subplots())
        with pytest.raises(fl.InvalidRequestError, match="axes of its own"):
            second.plot(axes)
