"""A seed plays as it did. Never edit a file in ``released/``."""

import json
from pathlib import Path

import pytest
from seeded_games import games

SEEDED = json.loads((Path(__file__).parent / "released/seeded-1.0.0.json").read_bytes())


@pytest.mark.parametrize("name", SEEDED)
def test_a_seeded_game_plays_as_it_did(name):
    assert list(games()[name]) == SEEDED[name].split()
