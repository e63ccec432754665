"""A campaign, run from the command line."""

import json

import pytest

import fortune_luck as fl


@pytest.fixture
def game(run):
    for line in "new game.json --seed 42", "add game.json Mara Tobin", "party game.json":
        assert run(f"campaign {line}").status == 0
    return lambda: fl.Campaign.load("game.json")


def test_an_evening_of_play(run, game):
    assert run("roll Mara --campaign game.json").out.startswith("Mara: Failure: rolled 8, 2, 3")
    run("campaign set game.json Tobin --level disastrous --pool 3d8")
    assert json.loads(run("roll Mara --campaign game.json --dice 259 --json").out)["kept"] == "low"
    run("vane Mara --campaign game.json --dice 159 234")
    run("fortune Tobin --stat 2 --campaign game.json --dice 16")
    run("fortune --campaign game.json")
    party = run("campaign show game.json").out.splitlines()
    assert all(each in party[1] for each in ("Mara", "Average (8)", "+2 in 2 checks", "Tobin"))
    assert all(each in party[2] for each in ("Disastrous (2)", "3d8", "narrated_failure 6"))
    assert (
        json.loads(run("campaign show game.json --json").out)["Tobin"]["countdowns"]["sixes"] == 6
    )
    log = run("campaign log game.json").out.splitlines()
    assert (len(log), log[8]) == (10, "9. Tobin: fortune roll, strong success on 1, 6")
    assert json.loads(run("campaign log game.json --last 1 --json").out)["action"] == "fortune"
    assert run("campaign undo game.json").out.startswith("Took back 10. fortune roll")
    assert len(game().journal) == 9


def test_a_party_event_names_those_it_touches(run, game):
    assert "touches Tobin" in run("roll Mara --campaign game.json --dice 555 --difficulty 10").out


def test_companions_doubles_and_rules(run, game, tmp_path):
    (tmp_path / "house.toml").write_text("options.sequences = false")
    run("campaign companions game.json Mara")
    run("campaign set game.json Mara --doubles on --via-karma")
    run("campaign rules game.json --rules house.toml")
    assert (game().companions("Mara"), game().luck("Mara").doubles) == ((), True)
    assert not json.loads(run("rules options --campaign game.json --json").out)["sequences"]
    run("campaign rules game.json --standard")
    assert game().rules == fl.STANDARD
    assert run("campaign remove game.json Tobin").out.endswith("Tobin: leaves the campaign\n")
    assert game().names == ("Mara",)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("campaign new game.json", "exists already"),
        ("campaign add game.json Ash Mara", "'Mara' is in the campaign"),
        ("campaign set game.json Mara", "Say what to set"),
        ("campaign set game.json Mara --doubles on", "karma"),
        ("campaign set game.json Mara --level 3 --pool 2d6", "2d6"),
        ("roll Marra --campaign game.json", "did you mean 'Mara'"),
        ("roll --campaign game.json", "Name a character"),
        ("roll Mara --campaign game.json --level 3", "--level"),
        ("roll Mara --campaign game.json --seed 0", "--seed"),
        ("roll Mara --campaign game.json --rules house.toml", "--rules"),
        ("roll --campaign game.json --dice 259 Mara", "before any --dice"),
        ("fortune 2 --campaign game.json", "--stat"),
        ("campaign rules game.json", "either --rules FILE or --standard"),
        ("campaign rules game.json --standard --rules house.toml", "either"),
        ("roll Mara --campaign game.json -n 100001", "100000"),
        ("roll Mara --campaign lost.json", "lost.json"),
    ],
)
def test_a_refusal_leaves_the_file_alone(run, game, tmp_path, line, named):
    before = (tmp_path / "game.json").read_bytes()
    status, out, err = run(line)
    assert (status, out, named in err) == (2, "", True)
    assert (tmp_path / "game.json").read_bytes() == before


def test_a_name_cannot_drive_the_terminal(run, game):
    name = "Eve\x1b[2J\x07\x9b\u202e\n\udcff"
    shown = [
        run("campaign add game.json", name),
        run("campaign party game.json"),
        run("roll --campaign game.json", name),
        run("roll Mara --campaign game.json --dice 555 --difficulty 10"),
        run("roll Eve --campaign game.json"),
        run("campaign show game.json"),
        run("campaign log game.json"),
        run("campaign undo game.json"),
    ]
    assert all("Eve\\x1b" in out + err for _, out, err in shown)
    assert all((out + err).replace("\n", "").isprintable() for _, out, err in shown)
    assert name in game().names
