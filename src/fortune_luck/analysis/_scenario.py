"""What a simulation plays, and one run of it through the plain resolver."""

from collections.abc import Iterator

import attrs

from fortune_luck._dice import SeededDice, draw, thrower_for
from fortune_luck._party import Party
from fortune_luck._resolver import run_check
from fortune_luck._results import Check
from fortune_luck._terms import Terms


@attrs.frozen
class Scenario:
    """A lone character is a party of one."""

    party: Party
    terms: Terms = attrs.field(hash=False)
    rounds: int
    runs: int
    seed: int

    @property
    def checks_in_a_run(self) -> int:
        return self.rounds * len(self.party)

    def play(self, run: int) -> Iterator[tuple[str, Check]]:
        """Give one run's checks in turn, each with the name of its roller."""
        throw = thrower_for(SeededDice(draw(self.seed, run + 1)))
        party = self.party
        names = list(party)
        for _ in range(self.rounds):
            for name in names:
                result = run_check(party[name], self._terms_for(name, party), throw)
                party = party.with_luck(name, result.luck)
                yield name, result

    def _terms_for(self, name: str, party: Party) -> Terms:
        return self.terms.also_influenced_by(
            party.influences(name, rules=self.terms.rules).values()
        )
