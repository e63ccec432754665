"""A program written against a release keeps working. Never edit a file in ``released/``."""

import json

import pytest
from seeded_games import games
from surface import RELEASED, surface

SEEDED = json.loads((RELEASED / "seeded-1.0.0.json").read_bytes())


@pytest.fixture(scope="module")
def today():
    pytest.importorskip("numpy")
    return surface()


@pytest.mark.parametrize("record", sorted(RELEASED.glob("surface-*.json")), ids=lambda f: f.stem)
def test_every_released_name_argument_flag_status_and_key_is_still_there(record, today):
    for subject, promised in json.loads(record.read_bytes()).items():
        present = set(today.get(subject, []))
        # An argument that was required may become optional.
        optional = {fact.partition(" = ")[0] + ", required" for fact in present}
        lost = set(promised) - present - optional
        assert sorted(lost) == [], subject
        newly_required = [fact for fact in present - set(promised) if fact.endswith("required")]
        assert newly_required == [], subject


@pytest.mark.parametrize("name", SEEDED)
def test_a_seeded_game_plays_as_it_did(name):
    assert list(games()[name]) == SEEDED[name].split()
