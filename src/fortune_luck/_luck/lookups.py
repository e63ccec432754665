"""What a set of rules works out once from its tables, so that each check need not."""

from bisect import bisect_right
from collections.abc import Collection, Iterable

from fortune_luck._scale import Grade
from fortune_luck.tables import DieType, LevelRule, Margin, PatternRule, as_thrown


class Lookups:
    def __init__(
        self,
        levels: Iterable[LevelRule],
        sequences: Iterable[PatternRule],
        die_types: Collection[DieType],
        die_counts: Iterable[int],
        margins: Iterable[Margin],
    ) -> None:
        margins = list(margins)
        self.sequence_by_throw = {as_thrown(row.faces): row for row in sequences}
        self.level_tallies = frozenset(name for row in levels for name in row.all_tallies())
        self.dice_with_zero = frozenset(row.sides for row in die_types if row.shows_zero)
        # The pools of one kind of die and up to 7 dice, such as 3d10.
        self.usual_pools = {
            (row.sides,) * count for count in die_counts if count <= 7 for row in die_types
        }
        self._grades = [row.grade for row in margins]
        self._band_starts = [row.low for row in margins if row.low is not None]

    def grade_of_margin(self, margin: int) -> Grade:
        # The worst band has no start, so a margin that has passed n starts is in band n.
        return self._grades[bisect_right(self._band_starts, margin)]
