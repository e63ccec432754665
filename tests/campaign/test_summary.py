"""Summing up a stretch of the journal."""

import pytest

import fortune_luck as fl
from fortune_luck.campaign import journal, sqlite_tables


@pytest.fixture(params=["game.json", "game.db"])
def file(request, tmp_path):
    game = fl.Campaign()
    game.add("Mara", fl.Luck(5))
    game.add("Tobin", fl.Luck(11))
    game.resolve("Mara", [1, 6, 9])  # 3: at Very Bad, a 6 fails
    game.resolve("Tobin", [1, 7, 9], difficulty=9)  # 4: at Very Good, a 7 succeeds
    game.resolve("Mara", [3, 4, 5])  # 5: a failure, a permanent boon, and up to 10
    game.rename("Mara", "Red")
    game.resolve("Red", [2, 4, 8])  # 7: a failure, permanent harm, and down to 5
    game.resolve("Red", [2, 7, 9])
    game.save(tmp_path / request.param)
    return tmp_path / request.param


@pytest.mark.parametrize(
    "name, since, expected",
    [
        ("Red", 1, (4, 1, 0, 1, 5, 10, {"permanent_boon": 1, "permanent_harm": 1})),
        ("Mara", 7, (2, 1, 0, 0, 5, 10, {"permanent_harm": 1})),
        ("Red", 8, (1, 1, 0, 0, 5, 5, {})),
        ("Tobin", 5, (0, 0, 0, 0, None, None, {})),
        (None, 1, (5, 2, 1, 1, 5, 11, {"permanent_boon": 1, "permanent_harm": 1})),
        (None, 99, (0, 0, 0, 0, None, None, {})),
    ],
)
def test_a_summary_counts_one_character_or_all_from_any_entry(file, name, since, expected):
    with fl.Campaign.edit(file) as game:
        summary = game.summary(name, since=since)
    assert summary == fl.Summary(*expected) == fl.Campaign.load(file).summary(name, since=since)
    assert summary.turned == expected[2] + expected[3]


def test_only_the_entries_asked_for_are_read(tmp_path, monkeypatch):
    game = fl.Campaign(seed=1)
    game.add("Mara")
    for _ in range(50):
        game.check("Mara")
    game.save(tmp_path / "game.db")
    read, parse = set(), sqlite_tables.parse_entry
    monkeypatch.setattr(sqlite_tables, "parse_entry", lambda n, text: read.add(n) or parse(n, text))
    with fl.Campaign.edit(tmp_path / "game.db") as game:
        game.check("Mara")
        assert game.summary("Mara", since=50).checks == 3
    assert read == {50, 51}


def test_the_command_prints_a_row_for_each_character_and_their_events(run, file):
    out = run("campaign summary", file).out
    assert "Red 4 1 0 up, 1 down 5 to 10" in " ".join(out.split()) and "marks you for life" in out
    assert '"turned": 1' in run("campaign summary --json", file, "Tobin").out
    assert "did you mean 'Tobin'" in run("campaign summary", file, "Tobn").err


def test_one_characters_summary_does_not_look_at_the_others_entries(monkeypatch):
    game = fl.Campaign(seed=1)
    for name in map(str, range(50)):
        game.add(name)
        game.check(name)
    game.undo()
    looks = []
    monkeypatch.setattr(journal.EntryFilter, "matches", lambda _, item: looks.append(item) or True)
    assert (game.summary("0").checks, game.summary("49").checks, len(looks)) == (1, 0, 3)
