"""The manual's plots. A game has three panels in a row, or in a column for a narrow screen."""

from pathlib import Path

import figures
from matplotlib.figure import Figure

import fortune_luck as fl
from fortune_luck import analysis

GAMES = {
    "as_written": ("As written", fl.Luck(), fl.STANDARD),
    "doubles": ("With doubles", fl.Luck(doubles=True), fl.STANDARD),
    "tempered": ("Tempered", fl.Luck(), fl.TEMPERED),
}
# The rows and columns of panels, and the size in inches.
LAYOUTS = {"wide": ((1, 3), (13, 3.9)), "narrow": ((3, 1), (4.4, 10.5))}

FIGHT = (
    '<p><img src="plots/fight.png" width="560" '
    'alt="The heroes win fewer fights under the standard rules, and about as many under FAIR."></p>'
)


def html(name: str) -> str:
    about = f"{GAMES[name][0]}: the share of checks at each level, levels over time, and success."
    source = f'<source media="(max-width: 44rem)" srcset="plots/{name}-narrow.png">'
    return f'<p><picture>{source}<img src="plots/{name}-wide.png" alt="{about}"></picture></p>'


def draw_all(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    figure = Figure(figsize=(5.6, 2.4), layout="constrained")
    figures.fight_study().plot(figure.subplots())
    figure.savefig(folder / "fight.png", dpi=150)

    for name, (title, luck, rules) in GAMES.items():
        panels = {
            "Share of checks at each level": analysis.long_run(luck, rules=rules),
            "Levels over time": analysis.over_time(luck, 200, rules=rules),
            "Success while held at each level, %": analysis.success_by_level(luck, rules=rules),
        }
        for layout, (grid, size) in LAYOUTS.items():
            figure = Figure(figsize=size, layout="constrained")
            figure.suptitle(title, fontweight="bold", x=0.005, ha="left")
            for axes, (heading, result) in zip(figure.subplots(*grid), panels.items(), strict=True):
                result.plot(axes)
                axes.set_title(heading)
            figure.savefig(folder / f"{name}-{layout}.png", dpi=150)
