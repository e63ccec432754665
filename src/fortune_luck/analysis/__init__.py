"""What the rules add up to: exact odds, fast seeded simulation, and variants of your own game.

All come from the real resolver, so they follow any house rule. Most functions take the keywords
of :func:`fortune_luck.check`, less ``rng``.
"""

from fortune_luck.analysis.comparison import Comparison, compare
from fortune_luck.analysis.exact_results import Forecast, FortuneOdds, Odds, SuccessTable, Timeline
from fortune_luck.analysis.odds import (
    after,
    checks_until,
    fortune_odds,
    long_run,
    next_check,
    over_time,
    success_by_level,
)
from fortune_luck.analysis.reports import ByLevel
from fortune_luck.analysis.simulated_results import PartySimulation, Simulation, Spread, Statistic
from fortune_luck.analysis.simulation import simulate, simulate_party

__all__ = [
    "ByLevel",
    "Comparison",
    "Forecast",
    "FortuneOdds",
    "Odds",
    "PartySimulation",
    "Simulation",
    "Spread",
    "Statistic",
    "SuccessTable",
    "Timeline",
    "after",
    "checks_until",
    "compare",
    "fortune_odds",
    "long_run",
    "next_check",
    "over_time",
    "simulate",
    "simulate_party",
    "success_by_level",
]
