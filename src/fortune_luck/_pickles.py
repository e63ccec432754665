"""Keeping pickles loadable. A pickle names each class by its module, and modules move.

New pickles name only public modules. The private ones that earlier releases wrote are made
aliases, in ``sys.modules``, of wherever their names are now.
"""

import sys
from collections.abc import Mapping
from types import FunctionType

_PACKAGE = "fortune_luck"

# For each module of today, the modules of 1.0.0 and 1.1.0 whose names it has.
_OLD_PATHS = {
    "fortune_luck": (
        "_dice.scripted _dice.seeded _fortune.roll _luck.checks _luck.grading _luck.results "
        "_luck.rules _luck.scale _luck.state _luck.steps _luck.vaning _party.party "
        "_wording.catalogue"
    ),
    "fortune_luck.tables": "_fortune.tables _luck.tables",
    "fortune_luck._frozen": "_campaign.host_data _data _frozen_map",
    "fortune_luck._resolver": "_luck.resolver _luck.terms",
    "fortune_luck.analysis": (
        "analysis._results analysis._results.odds analysis._results.simulations"
    ),
    "fortune_luck.analysis._batches": "analysis._scenario",
}


def publish(module: str, values: Mapping[str, object]) -> None:
    """Make each private class and function among the values say that it is from this module."""
    for name, value in values.items():
        is_defined_here = isinstance(value, type | FunctionType) and value.__name__ == name
        if is_defined_here and value.__module__.startswith(_PACKAGE) and "._" in value.__module__:
            value.__module__ = module


def add_old_paths() -> None:
    """Add the aliases of each module that has been imported."""
    for module, old_paths in _OLD_PATHS.items():
        if module in sys.modules:
            for path in old_paths.split():
                sys.modules[f"{_PACKAGE}.{path}"] = sys.modules[module]
