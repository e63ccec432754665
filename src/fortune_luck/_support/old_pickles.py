"""Keeping pickles loadable. A pickle names each class by its module, and modules move.

Each path that an earlier release wrote is made an alias, in ``sys.modules``, of a module that has
its names now. When a class moves, add its old path here.
"""

import sys

# For each module of today, the old paths under fortune_luck that it answers for.
_OLD_PATHS = {
    "fortune_luck": (
        "_campaign _campaign.campaign _campaign.entries _campaign.journal _dice _dice.scripted "
        "_dice.seeded _errors _fortune _fortune.roll _luck _luck.checks _luck.grading "
        "_luck.results _luck.rules _luck.scale _luck.state _luck.steps _luck.vaning _party "
        "_party.party _wording _wording.catalogue"
    ),
    "fortune_luck.tables": "_fortune.tables _luck.tables",
    "fortune_luck._support.frozen": "_campaign.host_data _data _frozen _frozen_map",
    "fortune_luck.play.old_rolls": "_notation",
    "fortune_luck.play.resolver": "_luck.resolver _luck.terms",
    "fortune_luck.play.results": "_results",
    "fortune_luck.analysis": (
        "analysis._results analysis._results.odds analysis._results.simulations"
    ),
    "fortune_luck.analysis.batches": "analysis._scenario",
}


def add_old_paths() -> None:
    """Add the aliases of each module that has been imported."""
    for module, old_paths in _OLD_PATHS.items():
        if module in sys.modules:
            for path in old_paths.split():
                sys.modules[f"fortune_luck.{path}"] = sys.modules[module]
