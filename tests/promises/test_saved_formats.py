"""What a release saved opens in every later one. Add samples; never edit one that is there."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

import fortune_luck as fl

FORMATS = Path(__file__).parents[1] / "formats"


def sample(name):
    return json.loads((FORMATS / name).read_bytes())


def frozen_standard():
    """Not ``STANDARD``, in which an event may since have been corrected."""
    return fl.Rules.from_dict(sample("standard-1.2.0.json"))


def test_a_luck_of_version_1():
    expected = fl.Luck(5, "d20+2d8", True, {"sixes": 2, "hexes": 1}, fl.Omen(-4, 3))
    assert fl.Luck.from_dict(sample("luck-v1.json")) == expected


def test_dice_of_version_1():
    assert fl.SeededDice.from_dict(sample("dice-v1.json")) == fl.SeededDice(2**53 + 1, draws=7)


@pytest.mark.parametrize("name", ["house-rules-v1.toml", "rules-v1.json"])
def test_rules_of_version_1(name):
    rules = fl.load_rules(FORMATS / name)
    assert (rules.options.any_die, rules.tallies["escape_up"]) == (True, 2)
    assert (rules.levels[5].only_shifts, rules.levels[5].keep) == ("up", None)
    assert (len(rules.triples), len(rules.sequences), len(rules.doubles)) == (10, 17, 18)
    assert fl.resolve(fl.Luck(9), [6, 6, 6], rules=rules).luck.level == 2


def test_a_campaign_of_version_1():
    game = fl.Campaign.load(FORMATS / "campaign-v1.json")
    assert game.to_dict()["journal"][:-1] == sample("campaign-v1.json")["journal"][:-1]
    actions = "add add companions check vane check fortune level pool doubles rules"
    assert [entry.action for entry in game.journal] == actions.split()
    assert game.luck("Mara") == fl.Luck(9, tallies={"companion_low_die": 2})
    assert game.luck("Zoë") == fl.Luck(3, "5d8", doubles=True)
    assert game.rules == fl.load_rules(FORMATS / "rules-v1.json")
    assert game.check("Mara").faces == (4, 1, 9)  # dice four to six of seed 42
    while len(game.journal) > 3:
        game.undo()
    assert (game.rules.options.any_die, game.companions("Zoë")) == (False, ("Mara",))
    assert game.check("Mara").faces == (8, 2, 3)


def test_a_removal_in_a_campaign_of_version_1():
    saved = sample("campaign-v1.json")
    saved["journal"].append({"number": 12, "action": "remove", "name": "Zoë", "draws": 3})
    saved["characters"] = {"Mara": saved["characters"]["Mara"] | {"companions": []}}
    assert fl.Campaign.from_dict(saved).names == ("Mara",)


def test_the_first_draws_of_the_seeded_stream():
    dice = fl.SeededDice(1234567)
    # Java's SplittableRandom gives these; a die of 2048 sides is the top 11 bits.
    for draw in 6457827717110365317, 3203168211198807973:
        assert dice.roll(2048) == (draw >> 53) + 1


@pytest.mark.parametrize("name", ["campaign-v2.json", "campaign-sqlite-v1.db"])
def test_a_campaign_of_version_2_and_its_sqlite_file_of_version_1(name, tmp_path):
    file = shutil.copy(FORMATS / name, tmp_path)
    assert fl.Campaign.load(file).to_dict()["journal"] == sample("campaign-v2.json")["journal"]
    with fl.Campaign.edit(file) as game:
        assert game.party == fl.Party({"Mara": fl.Luck(15), "Zoë 🎲": fl.Luck(2)}, rules=game.rules)
        door = game.log("Mara")[1]
        assert (door.note, door.data["tags"]) == ("the cellar door", ["lock", None, 1.5])
        assert (door.check.faces, len(door.check.game_throws)) == ((8, 2, 3), 2)
        assert game.log("Harbour Guild")[0].fortune.thrown_by == "most_connected_player"
        game.set_doubles("Mara", True)  # the last entry was her triple 7s
        undone = "doubles check rules remove rename note lift_omen".split()
        assert [game.undo().action for _ in undone] == undone
    game = fl.Campaign.load(file)
    assert (game.names, game.rules) == (("Mara", "Zoë", "Ash"), frozen_standard())
    assert game.luck("Ash") == fl.Luck(15, omen=fl.Omen(-12, 1))


@pytest.mark.parametrize("name", ["campaign-v2-1.2.0.json", "campaign-sqlite-v1-1.2.0.db"])
def test_the_keys_that_release_1_2_0_added_to_a_campaign(name, tmp_path):
    game = fl.Campaign.load(shutil.copy(FORMATS / name, tmp_path))
    assert game.to_dict()["journal"] == sample("campaign-v2-1.2.0.json")["journal"]
    attack, fudge = (entry.check for entry in game.log(last=2))
    assert (attack.game_text, attack.game_faces) == ("d20+5 >= 17", (7,))
    assert attack.pulls == {"Zoë": fl.Die.LOW}
    assert fudge.game_throws == ((-1, 0, 1), (0, -2))
    changes = tomllib.loads((FORMATS / "unnarrated-1.2.0.toml").read_text("utf-8"))
    assert game.rules == frozen_standard().with_changes(changes)


@pytest.mark.parametrize("name", ["campaign-v2-2.0.0.json", "campaign-sqlite-v1-2.0.0.db"])
def test_the_keys_that_release_2_0_0_added_to_a_campaign(name, tmp_path):
    game = fl.Campaign.load(shutil.copy(FORMATS / name, tmp_path))
    assert game.to_dict()["journal"] == sample("campaign-v2-2.0.0.json")["journal"]
    attack = game.journal[-1].check
    assert (attack.charm, attack.played_level, attack.kept) == (4, 12, fl.Die.HIGH)
    assert (attack.game_text, attack.game_faces) == ("d20+5 >= 17/22 crit 20 fumble 1", (20,))
    assert game.rules == fl.load_rules(FORMATS / "rules-v1-2.0.0.json")
    assert game.rules.events["miracle"].data["heal"] == 10


def test_the_key_that_release_2_1_0_added_to_a_sqlite_campaign(tmp_path):
    with fl.Campaign.edit(shutil.copy(FORMATS / "campaign-sqlite-v1-2.1.0.db", tmp_path)) as game:
        assert game.names == ("Mara", "Ogre")
        assert game.party.with_member("Zed", fl.Luck()).companions("Zed") == ("Mara",)


def test_fair_luck_and_a_chance_as_release_2_1_0_saved_them():
    party = fl.Party.from_dict(sample("party-v1-2.1.0.json"))
    assert party == fl.Party({"Mara": fl.Luck(5, tallies={"pull:5": 2})}, rules=fl.FAIR, seed=0)
    game = fl.Campaign.load(FORMATS / "campaign-v2-2.1.0.json")
    check = game.journal[-1].check
    assert (check.game_text, check.game_faces, check.grade.succeeded) == (
        "12.5%",
        (125, 2, 3),
        True,
    )
    assert game.rules.tallies["major_event"] == 10


def test_the_keys_that_release_2_0_0_added_to_a_party():
    party = fl.Party.from_dict(sample("party-v1-2.0.0.json"))
    assert (party.rules, party.seed, party.draws) == (fl.UNNARRATED, 42, 3)
    assert party.with_member("Ash", fl.Luck()).companions("Ash") == ("Mara", "Zoë")
    assert party.check("Orc")[0].faces == (4, 1, 9)  # dice four to six of seed 42
    house = fl.Party.from_dict(sample("party-v1-house-rules-2.0.0.json"))
    assert house.rules == fl.load_rules(FORMATS / "rules-v1-2.0.0.json")
    assert house.seed == 2**64 - 1


def test_a_campaign_of_version_1_goes_into_sqlite_whole(tmp_path):
    game = fl.Campaign.load(FORMATS / "campaign-v1.json")
    game.save(tmp_path / "game.db")
    assert fl.Campaign.load(tmp_path / "game.db") == game


def test_a_party_of_version_1():
    members = {"Zoë": fl.Luck(2, tallies={"sixes": 1}), "Mara": fl.Luck()}
    assert fl.Party.from_dict(sample("party-v1.json")) == fl.Party(members, {"Zoë": ["Mara"]})


def test_a_wording_of_version_1():
    result = fl.resolve(fl.Luck(1, tallies={"escape_up": 5}, omen=fl.Omen(1, 2)), [7, 8, 9])
    told = fl.explain(result, wording=fl.load_wording(FORMATS / "wording-v1.json"))
    assert "Noch 2 Proben!" in told and told.endswith("Ein Wunder.")
