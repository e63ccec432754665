"""A campaign, run from the command line."""

import json
import os
import re

import pytest

import fortune_luck as fl


@pytest.fixture(params=["json", "sqlite"])
def game(run, request):
    if request.param == "sqlite":  # a file is whatever it holds, so the same commands serve both
        run("campaign new game.db --seed 42")
        os.rename("game.db", "game.json")
    for line in "new game.json --seed 42", "add game.json Mara Tobin":
        run(f"campaign {line}")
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
    assert all(each in party[2] for each in ("Disastrous (2)", "3d8"))
    assert "The 6th check from now is told, not rolled." in party[-1]
    assert (
        json.loads(run("campaign show game.json --json").out)["Tobin"]["countdowns"]["sixes"] == 6
    )
    log = run("campaign log game.json").out.splitlines()
    assert (len(log), log[8]) == (10, "9. Tobin: fortune roll, strong success on 1, 6, with stat 2")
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
        ("campaign set game.json Mara --level 3 --pool 2d6", "2d6"),
        ("roll Marra --campaign game.json", "did you mean 'Mara'"),
        ("roll --campaign game.json", "Name a character"),
        ("roll Mara --campaign game.json --level 3", "--level"),
        ("roll Mara --campaign game.json --seed 0", "--seed"),
        ("roll Mara --campaign game.json --rules house.toml", "--rules"),
        ("roll --campaign game.json --dice 259 Mara", "before any --dice"),
        ("fortune 2 --stat 3 --campaign game.json", "--stat"),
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


def test_notes_new_names_entities_and_one_characters_log(run, game):
    run("roll Tobin --campaign game.json --note", "the\x1b cellar\ndoor")
    run("campaign rename game.json Tobin Toby")
    run("campaign note game.json 'spends 2 karma' --name Toby")
    assert run(
        "fortune 'Harbour Guild' --stat 2 --entity faction --campaign game.json"
    ).out.startswith("Harbour Guild: ")
    log = run("campaign log game.json Toby").out.splitlines()
    assert [line.split(".")[0] for line in log] == ["2", "4", "5", "6"]
    assert log[1].endswith('note "the\\x1b cellar\\ndoor"')
    assert (
        json.loads(run("campaign log game.json Toby --last 1 --json").out)["note"]
        == "spends 2 karma"
    )


def test_an_omen_at_an_end_is_shown_as_waiting_and_can_be_lifted(run, game):
    run("campaign set game.json Mara --level 1")
    run("vane Mara --campaign game.json --dice 789")
    for listing in "show", "log":
        assert "+13, 1 check after leaving this level" in run(f"campaign {listing} game.json").out
    assert "lifted" in run("campaign set game.json Mara --lift-omen").out
    assert game().luck("Mara") == fl.Luck(1)


def test_listings_tell_look_alikes_apart(run, game):
    assert run("roll --campaign game.json", "Mara ").out.startswith("Mara: ")
    assert "reads the same" in run("campaign add game.json", "M\u0430ra").err
    run("campaign add game.json Ash Zed")
    saved = json.dumps(game().to_dict()).replace("Ash", "M\u0430ra").replace("Zed", "Tobin ")
    fl.Campaign.from_dict(json.loads(saved)).save("game.json", overwrite=True)
    for listing in "show", "log":
        out = run(f"campaign {listing} game.json").out
        assert "'M\\u0430ra'" in out and "'Tobin '" in out


def test_converting_either_way_loses_nothing(run, game, tmp_path):
    sample = os.path.join(os.path.dirname(__file__), "../formats/campaign-v2.json")
    assert (
        run("campaign convert", sample, "copy.db").status
        == run("campaign convert copy.db copy.json").status
        == 0
    )
    assert (tmp_path / "copy.db").read_bytes().startswith(b"SQLite")
    assert fl.Campaign.load("copy.json").to_dict() == fl.Campaign.load(sample).to_dict()
    for taken in "copy.db", "copy.json":
        assert "exists already" in run("campaign convert game.json", taken).err


@pytest.mark.parametrize(
    "line, flag",
    [
        ("campaign set game.db Mara --doubles on", "--via-karma"),
        ("simulate --campaign game.db --checks 3000000", "--checks"),
        ("simulate --characters 9999999999999", "--characters"),
        ("simulate --workers 99999", "--workers"),
        ("roll --modifier two", "--modifier"),
    ],
)
def test_an_error_names_the_flag_and_no_python_keyword(run, line, flag):
    for step in (
        "campaign new game.db",
        "campaign add game.db Mara",
        "roll Mara --campaign game.db --dice 259",
    ):
        run(step)
    status, _, err = run(line)
    assert status == 2 and flag in err
    assert not re.search(r"\w_\w|=True|10\^15", err)


def test_undo_refuses_a_bare_number_and_takes_a_count_or_an_entry(run, game):
    run("roll Mara -c game.json -n 4")
    status, _, err = run("campaign undo game.json 2")
    assert status == 2 and "--last 2" in err and "--from 2" in err
    for flags in "--last 8", "--from 8", "--last 1 --from 7":
        assert run(f"campaign undo game.json {flags}").status == 2
    assert len(game().journal) == 7
    run("campaign undo game.json --last 2")
    assert len(game().journal) == 5
    assert run("campaign undo game.json --from 3").out.count("Took back") == 3
    assert len(game().journal) == 2


def test_those_who_are_added_join_a_single_party_at_its_end(run, game):
    assert game().companions("Tobin") == ("Mara",)
    assert "They are companions" in run("campaign add game.json Ash, Zed").out
    run("campaign companions game.json Mara, Zed, Ash, Tobin")
    run("campaign add game.json Yan")
    assert game().companions("Mara") == ("Zed", "Ash", "Tobin", "Yan")
    assert game().companions("Yan") == ("Mara", "Tobin", "Ash", "Zed")


def companion_lists(game):
    return {name: game().companions(name) for name in game().names}


def test_a_newcomer_joins_those_who_are_not_alone(run, game):
    run("campaign add game.json Orc Goblin --alone")
    run("campaign add game.json Zed")
    assert companion_lists(game) == {
        "Mara": ("Tobin", "Zed"),
        "Tobin": ("Mara", "Zed"),
        "Orc": (),
        "Goblin": (),
        "Zed": ("Mara", "Tobin"),
    }


def test_with_two_teams_a_newcomer_is_refused_until_it_is_clear_whom_they_join(run, game):
    run("campaign add game.json Orc Goblin --alone")
    run("campaign party game.json Orc Goblin")
    status, _, err = run("campaign add game.json Zed")
    assert status == 2 and "--alone" in err and "'party'" in err and "joins=" not in err
    assert "Zed" not in game().names
    for line in "set game.json Orc --alone", "set game.json Goblin --alone", "add game.json Zed":
        run(f"campaign {line}")
    assert game().companions("Zed") == ("Mara", "Tobin")


def test_one_who_is_set_alone_leaves_every_list_in_one_entry(run, game):
    run("campaign add game.json Ogre")
    before = companion_lists(game)
    run("campaign set game.json Ogre --alone")
    assert companion_lists(game) == {"Mara": ("Tobin",), "Tobin": ("Mara",), "Ogre": ()}
    run("campaign undo game.json")
    assert companion_lists(game) == before


def test_one_whose_last_companion_is_set_alone_is_still_joined(run, game):
    run("campaign set game.json Tobin --alone")
    run("campaign add game.json Zed")
    assert companion_lists(game) == {"Mara": ("Zed",), "Tobin": (), "Zed": ("Mara",)}


@pytest.mark.parametrize("flag, companions", [("", ("First",)), ("--alone", ())])
def test_the_first_character_is_joined_unless_added_alone(run, flag, companions):
    for line in "new game.db", f"add game.db First {flag}", "add game.db Second":
        run(f"campaign {line}")
    assert fl.Campaign.load("game.db").companions("Second") == companions


def test_new_rules_keep_the_options_that_they_do_not_name(run, tmp_path):
    run("campaign new game.db --no-sequences")
    run("campaign add game.db Mara")
    out = run("campaign rules game.db --rules tempered").out
    assert "Changed: levels.2" in out and "Kept: options.sequences=False." in out
    assert fl.Campaign.load("game.db").rules == fl.TEMPERED.with_options(sequences=False)
    odds = json.loads(run("odds Mara -c game.db --rules unnarrated --json").out)
    assert odds["house"]["next_check"]["events"]["miracle"] == 0

    (tmp_path / "house.toml").write_text("options.sequences = true")
    assert "Changed: options.sequences=True" in run("campaign rules game.db --rules house.toml").out
    assert fl.Campaign.load("game.db").rules == fl.STANDARD


def test_each_rules_flag_is_laid_over_the_last(run, tmp_path):
    (tmp_path / "house.toml").write_text('patterns."triple:6".shift = -1\noptions.any_die = true')
    house = fl.TEMPERED.with_options(any_die=True)
    for flags, expected in [
        ("tempered --rules house.toml", house.with_pattern("triple:6", shift=-1)),
        ("house.toml --rules tempered", house),
        ("tempered --rules unnarrated", fl.UNNARRATED),
    ]:
        _, out, err = run(f"rules --json --rules {flags}")
        assert (fl.Rules.from_dict(json.loads(out)), err) == (expected, "")
    assert "give it first" in run("rules --rules unnarrated --rules tempered").err


@pytest.mark.parametrize("flag, companions", [("", ("Ogre",)), ("--alone", ())])
def test_the_last_one_left_is_joined_only_if_they_had_companions(run, flag, companions):
    for line in "new g.db", f"add g.db Ogre Troll {flag}", "remove g.db Troll", "add g.db Mara":
        run(f"campaign {line}")
    assert fl.Campaign.load("g.db").companions("Mara") == companions


def test_a_comma_that_the_shell_leaves_is_no_part_of_a_name(run, game):
    assert "one name or several" in run("campaign add game.json Kay,Lot").err
    run("campaign add game.json Kay , Lot, 'Di, the Bold',")
    assert game().names[2:] == ("Kay", "Lot", "Di, the Bold")
