"""The Foundry module and the Roll20 script, as built, inside stand-ins for their hosts."""

import collections
import json
import random
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import fortune_luck as fl
from fortune_luck.tables.rules import PRESETS

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs/examples"
NODE = shutil.which("node")
NPM = shutil.which("npm")  # the whole path, since on Windows it is npm.cmd

pytestmark = pytest.mark.skipif(not NODE, reason="needs Node.js")

VERSION = {"version": 1}  # Python saves a luck with this, and the JavaScript package without.
EVERYONE = ["gm", "ann", "bob"]
AWKWARD_NAME = (
    '/em <b>"Al"</b> &amp; [[1d6]] @{Mara|hp} %{Mara|hit} ?{ask} &{template:x} #macro '
    "[go](!luck) @UUID[Actor.mara] https://example.invalid **loud** ``code``"
)
CHARACTERS = {
    "mara": {"name": "Mara", "owner": "ann"},
    "wren": {"name": "Wren", "owner": "ann"},
    "tobin": {"name": "Tobin", "owner": "bob"},
    "twin": {"name": "Mara", "owner": "bob"},
    "awkward": {"name": AWKWARD_NAME, "owner": "bob"},
    "strahd": {"name": "Strahd the Vampire", "owner": ""},
    "spy": {"name": "Ireena the Spy", "owner": "gm"},
    **{f"extra{number}": {"name": f"Extra {number}", "owner": "bob"} for number in range(4)},
}


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")


def succeed(*command, cwd=None):
    done = run(*command, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The downloads, with each zip unpacked beside them."""
    folder = tmp_path_factory.mktemp("plugins") / "downloads"
    succeed(sys.executable, ROOT / "docs/_ext/build_ports.py", folder)
    for path in folder.glob("*.zip"):
        with zipfile.ZipFile(path) as archive:
            archive.extractall(folder)
    return folder


@pytest.fixture(scope="module")
def node():
    """One process serves every test, since starting Node takes longer than any of them."""
    command = [NODE, Path(__file__).parent / "hosts/serve.mjs"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        yield process


class Host:
    """A fresh game in one of the stand-ins."""

    def __init__(self, node, **details):
        self.node = node
        self.call("start", characters=CHARACTERS, **details)

    def call(self, method, **details):
        print(json.dumps({"method": method, "details": details}), file=self.node.stdin, flush=True)
        reply = json.loads(self.node.stdout.readline())
        assert "crash" not in reply, reply["crash"]
        return reply["value"]

    def type(self, *lines, user="ann", selected="mara", **details):
        return self.call("type", lines=lines, user=user, selected=selected, **details)

    def message(self, command, **details):
        """The one message that a command gives. It must have thrown all of its faces."""
        outcome = self.type(f"{self.prefix} {command}", **details)
        assert len(outcome["messages"]) == 1, outcome
        assert outcome["unused_faces"] == [], outcome
        return outcome["messages"][0]

    def text(self, command, **details):
        return self.message(command, **details)["text"]

    def readings(self, command, **details):
        """All that each user reads after a command."""
        messages = self.type(f"{self.prefix} {command}", **details)["messages"]
        return {
            user: [message["text"] for message in messages if user in message["readers"]]
            for user in EVERYONE
        }

    def store(self, character, luck):
        saved = {key: value for key, value in luck.to_dict().items() if key not in VERSION}
        self.call("store", id=character, luck=saved)

    def saved(self, character):
        saved = self.call("saved", id=character)
        if saved is None:
            return None
        assert 0 not in saved["tallies"].values()
        return fl.Luck.from_dict(VERSION | saved)

    def join(self, *characters):
        for character in characters:
            self.message("join", user="gm", selected=character)


class Foundry(Host):
    prefix = "/luck"
    looks_with_name = ("named", "named_on_hover")
    looks_without_name = ("hidden", "no_nameplate", "owners_nameplate", "secret")

    def __init__(self, node, built, generation, **details):
        plugin = str(built / "fortune-luck")
        super().__init__(node, host="foundry", generation=generation, plugin=plugin, **details)

    def choose(self, preset):
        self.call("configure", key="preset", value=preset)

    def refusal(self, command, **details):
        outcome = self.type(f"/luck {command}", **details)
        assert outcome["messages"] == []
        (error,) = outcome["errors"]
        return error

    def macro(self, source, user="ann", selected="mara", **details):
        return self.call("macro", **macro_of(user, source, selected), **details)

    def together(self, *acts, faces=()):
        """The outcome of each of several macros, which begin in the same moment."""
        return self.call("together", acts=acts, faces=faces)


def macro_of(user, source, selected="mara"):
    source = f'const api = game.modules.get("fortune-luck").api; {source}'
    return {"user": user, "source": source, "selected": selected}


class Roll20(Host):
    prefix = "!luck"
    looks_with_name = ("named",)
    looks_without_name = ("hidden", "no_nameplate", "owners_nameplate")

    def __init__(self, node, built, **details):
        plugin = str(built / "fortune-luck-roll20.js")
        super().__init__(node, host="roll20", plugin=plugin, **details)

    def choose(self, preset):
        selected = ["mara", "wren"]
        text = self.text(f"rules preset={preset}", user="gm", selected=selected)
        assert text == f"The rules are {preset}."

    def refusal(self, command, user="ann", **details):
        (message,) = self.type(f"!luck {command}", user=user, **details)["messages"]
        assert message["readers"] == [user]
        assert not message["has_live_syntax"]
        return message["text"]


def start(kind, node, built, **details):
    if kind == "roll20":
        return Roll20(node, built, **details)
    return Foundry(node, built, int(kind.removeprefix("v")), **details)


# These three have an open table, at which a roll is one message.


@pytest.fixture(params=["v13", "v14"])
def foundry(request, node, built):
    return start(request.param, node, built, openTable=True)


@pytest.fixture
def roll20(node, built):
    return start("roll20", node, built, openTable=True)


@pytest.fixture(params=["v13", "v14", "roll20"])
def host(request, node, built):
    return start(request.param, node, built, openTable=True)


@pytest.fixture(params=["v13", "v14", "roll20"])
def table(request, node, built):
    """A game with the default settings."""
    return start(request.param, node, built)


class RecordedDice:
    """Keeps what the library draws, for a stand-in to throw again."""

    def __init__(self, chance):
        self.chance = chance
        self.faces = []

    def roll(self, sides):
        self.faces.append(self.chance.randint(1, sides))
        return self.faces[-1]


def told(name, result, touched=(), secret=False):
    text = f"{name}: {fl.explain(result, secret=secret)}"
    if touched:
        text += f"\nIt also touches {', '.join(touched)}."
    return text


# Both plugins, at an open table


def test_a_check_says_who_rolled_and_how_luck_moved(host):
    message = host.message("check difficulty=7 modifier=-1", faces=[7, 8, 9])
    expected = fl.resolve(fl.Luck(), [7, 8, 9], difficulty=7, modifier=-1)
    assert message["text"] == told("Mara", expected)
    assert "Luck rises" in message["text"]
    assert message["readers"] == EVERYONE
    assert host.saved("mara") == expected.luck


def test_the_bare_command_is_a_check(host):
    assert host.text("", faces=[2, 5, 9]) == told("Mara", fl.resolve(fl.Luck(), [2, 5, 9]))


def test_luck_belongs_to_the_character_and_not_to_a_player_or_a_name(host):
    host.message("check", faces=[7, 8, 9])
    assert host.text("show", user="gm") == "Mara: Charmed Life (15)"
    assert host.text("show", selected="wren") == "Wren: Average (8)"
    assert host.text("show", user="bob", selected="twin") == "Mara: Average (8)"


def test_a_partys_game_agrees_with_the_library(host):
    levels = {"mara": 2, "wren": 13, "tobin": 8, "extra0": 14, "extra1": 3, "extra2": 6}
    levels |= {"extra3": 1, "awkward": 15}
    party = fl.Party({character: fl.Luck(level=level) for character, level in levels.items()})
    for character in party:
        host.store(character, party[character])
    host.join(*party)
    dice = random.Random(1)
    for character in list(party) * 8:
        faces = [dice.randint(1, sides) for sides in party.dice_needed(character)]
        result, party = party.resolve(character, faces)
        text = host.text("check", user="gm", selected=character, faces=faces)
        touched = [CHARACTERS[other]["name"] for other in party.touched(character, result)]
        assert text == told(CHARACTERS[character]["name"], result, touched)
        assert host.saved(character) == party[character]


def test_only_members_of_the_party_are_companions(host):
    low = fl.resolve(fl.Luck(), [2, 5, 9], influenced_by=[2])
    middle = fl.resolve(fl.Luck(), [2, 5, 9])
    host.store("tobin", fl.Luck(level=2))
    host.join("tobin", "mara", "mara")
    assert host.text("check", faces=[2, 5, 9]) == told("Mara", low)
    assert host.text("check", selected="wren", faces=[2, 5, 9]) == told("Wren", middle)
    assert host.text("leave", user="gm", selected="tobin") == "The party is Mara."
    assert host.text("check", faces=[2, 5, 9]) == told("Mara", middle)
    assert host.text("leave", user="gm") == "The party is empty."


def test_a_deleted_character_leaves_the_party(host):
    host.store("tobin", fl.Luck(level=2))
    host.join("tobin", "mara")
    host.call("remove", id="tobin")
    assert host.text("check", faces=[2, 5, 9]) == told("Mara", fl.resolve(fl.Luck(), [2, 5, 9]))


def test_an_event_names_the_companions_whom_it_touches(host):
    host.join("tobin", "mara", "wren")
    result = fl.resolve(fl.Luck(), [5, 5, 5], difficulty=10)
    expected = told("Mara", result, touched=["Tobin", "Wren"])
    assert host.text("check difficulty=10", faces=[5, 5, 5]) == expected


def test_a_tally_that_goes_back_to_0_is_not_kept(host):
    host.store("mara", fl.Luck(level=7, tallies={"low_die": 5}))
    host.message("check", faces=[2, 5, 9])
    assert host.saved("mara") == fl.Luck(level=7)


def test_two_quick_checks_both_count(host):
    host.store("mara", fl.Luck(level=7))
    line = f"{host.prefix} check"
    outcome = host.type(line, line, faces=[2, 5, 9, 2, 5, 9])
    assert len(outcome["messages"]) == 2
    assert host.saved("mara") == fl.Luck(level=7, tallies={"low_die": 2})


@pytest.mark.parametrize(
    "options, faces, terms",
    [
        ("", [4], {}),
        ("stat=0", [6, 2], {"stat": 0}),
        ("stat=2 position=+1 entity=crew", [1, 6, 3], {"stat": 2, "position": 1, "entity": "crew"}),
    ],
)
def test_a_fortune_roll(host, options, faces, terms):
    expected = fl.resolve_fortune(faces, **terms)
    assert host.text(f"fortune {options}", faces=faces) == told("Mara", expected)
    assert host.text(f"fortune {options}", faces=faces, selected=None) == told("ann", expected)
    assert host.saved("mara") is None


def test_the_gm_sets_a_level_and_the_rest_of_the_luck_stays(host):
    host.store("mara", fl.Luck(level=7, tallies={"low_die": 2}))
    message = host.message("set level=10", user="gm")
    assert (message["text"], message["readers"]) == ("Mara: Good (10)", ["gm"])
    assert host.saved("mara") == fl.Luck(level=10, tallies={"low_die": 2})


@pytest.mark.parametrize(
    "command, details, reason",
    [
        ("set level=15", {}, "Only the GM"),
        ("join", {}, "Only the GM"),
        ("leave", {}, "Only the GM"),
        ("check", {"user": "bob"}, "You do not control"),
        ("fortune", {"user": "bob"}, "You do not control"),
        ("show", {"user": "bob"}, "You do not control"),
        ("check <b>[[1d6]]", {}, "[[1d6]]"),
        ("check", {"selected": None}, "Select a character"),
        ("set level=16", {"user": "gm"}, "from 1 to 15"),
        ("set", {"user": "gm"}, "Name the level"),
        ("set level=3 doubles=true", {"user": "gm"}, "does not take doubles"),
        ("check difficulty=hard", {}, "whole number"),
        ("check dificulty=7", {}, 'does not take "dificulty"'),
        ("check secret=yes", {}, "true or false"),
        ("check 7", {}, "name=value"),
        ("fortune stat=101", {}, "at most 100"),
        ("doubles count=true", {"user": "bob"}, "You do not control"),
        ("doubles count=true", {"user": "gm"}, "never the GM's"),
        ("doubles", {}, "count=true or count=false"),
        ("doubles count=true karma=1", {}, "true or false"),
        ("doubles count=true level=15", {}, "does not take level"),
        ("check roll=d20>17", {}, ">="),
        ("check roll=d20>=17 difficulty=7", {}, "cannot be used with a difficulty"),
        ("check charm=big", {}, "whole number"),
        ("help", {}, "check, fortune, show"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(host, command, details, reason):
    assert reason in host.refusal(command, faces=[7, 8, 9], **details)
    assert host.saved("mara") is None
    assert host.text("show") == "Mara: Average (8)"


@pytest.mark.parametrize("preset", PRESETS)
def test_a_game_with_a_preset_rolls_and_charms_agrees_with_the_library(host, preset):
    host.choose(preset)
    lucks = {"mara": fl.Luck(4), "wren": fl.Luck(14), "tobin": fl.Luck(1)}
    party = fl.Party(lucks, rules=PRESETS[preset])
    for character in party:
        host.store(character, party[character])
    host.join(*party)
    chance = random.Random(preset)
    for character in list(party) * 12:
        text = chance.choice(["d20+5>=17", "d% <= 60/30 crit 1 fumble 96", "4dF+2>=3", "12.5%"])
        charm = chance.randint(-6, 6)
        dice = RecordedDice(chance)
        roll = fl.GameRoll.from_text(text)
        result, party = party.check(character, game_roll=roll, charm=charm, rng=dice)
        details = {"user": CHARACTERS[character]["owner"], "selected": character}
        said = host.text(f"roll={text} charm={charm:+}", faces=dice.faces, **details)
        touched = [CHARACTERS[other]["name"] for other in party.touched(character, result)]
        assert said == told(CHARACTERS[character]["name"], result, touched)
        assert host.saved(character) == party[character]


def test_an_ignored_roll_throws_none_of_the_games_dice(host):
    host.message("check roll=d20+5>=17", faces=[6, 6, 6])
    assert host.saved("mara").level == 1


def test_doubles_are_free_to_choose_until_the_first_check_and_then_take_karma(host):
    host.message("set level=9", user="gm")
    host.message("fortune", faces=[4])
    readings = host.readings("doubles count=true")
    assert readings == {"gm": ["Mara: Doubles count."], "ann": ["Mara: Doubles count."], "bob": []}
    result = fl.resolve(fl.Luck(level=9, doubles=True), [2, 2, 9])
    assert host.text("check", faces=[2, 2, 9]) == told("Mara", result)
    assert "takes karma" in host.refusal("doubles count=false")
    assert host.saved("mara") == result.luck
    readings = host.readings("doubles count=false karma=true")
    assert readings["gm"] == ["Mara: Doubles do not count. The change costs karma."]
    assert host.saved("mara") == result.luck.with_changes(doubles=False)
    assert "takes karma" in host.refusal("doubles count=true")


def test_triple_7s_open_the_choice_of_doubles_until_the_next_check(host):
    host.message("check", faces=[2, 5, 9])
    host.message("check", faces=[7, 7, 7])
    host.readings("doubles count=true")
    assert host.saved("mara").doubles
    host.message("check")
    assert "takes karma" in host.refusal("doubles count=false")


def test_a_luck_that_version_1_stored_has_one_free_choice_of_doubles(host):
    luck = fl.Luck(level=7, tallies={"low_die": 2})
    host.store("mara", luck)
    host.readings("doubles count=true")
    assert host.saved("mara") == luck.with_changes(doubles=True)


def test_the_gm_chooses_doubles_for_a_character_whom_no_player_owns(host):
    assert host.message("doubles count=true", user="gm", selected="strahd")["readers"] == ["gm"]
    assert host.saved("strahd").doubles


def test_a_name_is_shown_as_written_and_never_acted_on(host):
    as_awkward = {"user": "gm", "selected": "awkward"}
    host.join("mara")
    for message in [
        host.message("join", **as_awkward),
        host.message("show", **as_awkward),
        host.message("check", faces=[2, 5, 9], **as_awkward),
        host.message("fortune", faces=[4], **as_awkward),
        host.message("check difficulty=10", faces=[5, 5, 5]),
    ]:
        assert AWKWARD_NAME in message["text"]
        assert not message["has_live_syntax"]


def test_a_token_does_not_give_away_who_it_is(host):
    host.call("placeToken", id="mara", name="Hooded stranger")
    host.join("mara", "tobin")
    messages = [
        host.message("check", faces=[2, 5, 9]),
        host.message("fortune", faces=[4]),
        host.message("check difficulty=10", user="bob", selected="tobin", faces=[5, 5, 5]),
    ]
    texts = [message["text"] + message.get("speaker", "") for message in messages]
    for text in texts:
        assert "Hooded stranger" in text
        assert "Mara" not in text


def test_a_hidden_tokens_name_is_not_published(host):
    host.join("mara", "tobin")
    host.call("placeToken", id="tobin", name="The traitor", look="hidden")
    assert host.text("check difficulty=10", faces=[5, 5, 5]).endswith("touches Tobin.")
    assert host.text("fortune", user="gm", selected="tobin", faces=[4]).startswith("Tobin:")


def test_a_character_without_a_named_token_goes_by_their_own_name(host):
    host.call("placeToken", id="mara", name="", page="cellar")
    assert host.text("show") == "Mara: Average (8)"


def test_other_chat_is_left_alone(host):
    lines = ["good luck", f"{host.prefix}y", f"try {host.prefix} check"]
    outcome = host.type(*lines)
    assert outcome["messages"] == []
    if isinstance(host, Foundry):
        assert outcome["ignored"] == lines


def test_an_open_table_hears_of_a_hidden_character(host):
    host.call("placeToken", id="strahd", name="Old Beggar", look="hidden")
    message = host.message("check", user="gm", selected="strahd", faces=[2, 5, 9])
    assert message["text"] == told("Strahd the Vampire", fl.resolve(fl.Luck(), [2, 5, 9]))
    assert message["readers"] == EVERYONE


# Both plugins, with the default settings


def test_the_table_hears_the_outcome_and_the_owner_and_the_gm_hear_the_luck(table):
    result = fl.resolve(fl.Luck(), [2, 4, 6])
    outcome = told("Mara", result, secret=True)
    story = told("Mara", result)
    readings = table.readings("check", faces=[2, 4, 6])
    assert readings == {"gm": [outcome, story], "ann": [outcome, story], "bob": [outcome]}
    assert table.saved("mara").level == 12


def test_secret_false_does_not_open_the_table(table):
    usual = table.readings("check", faces=[2, 5, 9])
    assert table.readings("check secret=false", faces=[2, 5, 9]) == usual


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("user", ["ann", "gm"])
@pytest.mark.parametrize("kind", ["v13", "v14", "roll20"])
def test_a_secret_check_moves_luck_and_tells_it_to_no_player(node, built, kind, user, is_open):
    host = start(kind, node, built, openTable=is_open)
    result = fl.resolve(fl.Luck(), [2, 4, 6])
    outcome = told("Mara", result, secret=True)
    readings = host.readings("check secret=true", user=user, faces=[2, 4, 6])
    assert readings["ann"] == readings["bob"] == [outcome]
    assert readings["gm"] == [outcome, told("Mara", result)]
    assert host.saved("mara").level == 12


def test_a_chances_dice_are_shown_to_nobody(table):
    table.store("mara", fl.Luck(level=12))
    faces = [2, 5, 9, 777, 777, 777, 111, 777, 777]
    outcome = table.type(f"{table.prefix} check roll=12.5%", faces=faces)
    assert outcome["unused_faces"] == []
    assert outcome["messages"][0]["text"] == "Mara: Success: a chance of 12.5%."
    assert not re.search("777|111|d1000", json.dumps(outcome["messages"]))


def test_a_secret_check_of_an_unseen_character_goes_to_the_gm_alone(table):
    table.call("placeToken", id="strahd", name="Old Beggar", look="hidden")
    readings = table.readings("secret=true", user="gm", selected="strahd", faces=[2, 5, 9])
    story = told("Strahd the Vampire", fl.resolve(fl.Luck(), [2, 5, 9]))
    assert readings == {"gm": [story], "ann": [], "bob": []}


def test_the_gm_alone_hears_of_a_hidden_companions_part_in_a_players_secret_check(table):
    table.call("placeToken", id="strahd", name="Old Beggar", look="hidden")
    table.store("strahd", fl.Luck(level=2))
    table.join("mara", "strahd")
    readings = table.readings("check difficulty=10 secret=true", faces=[5, 5, 5])
    outcome, story = readings["gm"]
    assert "Disastrous (2)" in story
    assert story.endswith("It also touches Strahd the Vampire.")
    assert readings["ann"] == readings["bob"] == [outcome]
    assert "Strahd" not in outcome


@pytest.mark.parametrize("name", ["Lurker", "Old Beggar"])
@pytest.mark.parametrize("place", [{"look": "hidden"}, {"look": "no_nameplate"}, {"page": "attic"}])
def test_an_unseen_token_does_not_roll_in_public_for_having_a_visible_fellow(table, name, place):
    table.call("placeToken", id="strahd", token="fellow", name="Old Beggar")
    table.call("placeToken", id="strahd", name=name, **place)
    for command, faces in [("check", [2, 5, 9]), ("secret=true", [2, 5, 9]), ("fortune", [4])]:
        outcome = table.type(f"{table.prefix} {command}", user="gm", selected="strahd", faces=faces)
        assert len(messages_for("gm", outcome)) == 1
        assert not has_noticed("ann", outcome)


def test_a_visible_token_rolls_in_public_though_it_has_a_hidden_fellow(table):
    table.call("placeToken", id="strahd", token="fellow", name="Lurker", look="hidden")
    table.call("placeToken", id="strahd", name="Old Beggar")
    (text,) = table.readings("fortune", user="gm", selected="strahd", faces=[4])["ann"]
    assert text.startswith("Old Beggar:")


def test_a_hidden_companion_pulls_and_is_touched_without_being_named(table):
    table.call("placeToken", id="strahd", name="Old Beggar", look="hidden")
    table.store("strahd", fl.Luck(level=2))
    table.join("mara", "tobin", "strahd")
    _, story = table.readings("check", faces=[2, 5, 9])["ann"]
    assert story == (
        "Mara: Special failure: rolled 2, 5, 9, with luck at Average (8).\n"
        "The low die is 2, against difficulty 6: special failure."
    )
    readings = table.readings("check difficulty=10", faces=[5, 5, 5])
    for text in readings["ann"] + readings["bob"]:
        assert text.endswith("It also touches Tobin.")


def test_the_gms_character_goes_by_a_name_that_every_player_present_can_see(table):
    def heard_by_ann():
        texts = table.readings("fortune", user="gm", selected="strahd", faces=[4])["ann"]
        return [text.partition(":")[0] for text in texts]

    table.call("placeToken", id="strahd", name="Old Beggar", page="cellar")
    assert heard_by_ann() == []
    table.call("movePlayer", user="ann", page="cellar")
    assert heard_by_ann() == []
    table.call("movePlayer", user="bob", page="map", isOnline=False)
    assert heard_by_ann() == ["Old Beggar"]
    table.call("movePlayer", user="bob", page="map")
    table.call("placeToken", id="strahd", token="double", name="A bat")
    assert heard_by_ann() == []
    table.call("placeToken", id="strahd", token="double", name="Old Beggar")
    assert heard_by_ann() == ["Old Beggar"]


PLAYERS = ["ann", "bob"]
CAST = ["mara", "wren", "tobin", "strahd", "spy"]
DISGUISES = {"strahd": ["Old Beggar", "Grey Wolf"], "spy": ["Barmaid", "Veiled Lady"]}
LEVEL_IN_WORDS = re.compile(r"[A-Z][a-z]+ \((\d+)\)")
LEVEL_IN_DATA = re.compile(r'"(?:level|played_level|by)": (\d+)')
TALLY_OR_OMEN = re.compile(r"omen|tallies|sixes|sevens|\d(st|nd|rd|th)\b|checks? away")
COMMANDS = ["check", "check difficulty=10", "check difficulty=10", "fortune", "show"]
COMMANDS += ["join", "join", "leave", "set level=2", "set level=14", "check dificulty=7"]
COMMANDS += ["check secret=true", "check difficulty=10 secret=true", "check secret=false"]
COMMANDS += ["check roll=d20+5>=17", "check roll=d20>=9 charm=3", "check charm=-3 secret=true"]
COMMANDS += ["check charm=-3", "doubles count=true", "doubles count=false karma=true", "rules"]
MACROS = ["check(actor, { difficulty: 10 })", "fortune(actor)", "luck(actor)", "party()"]
MACROS += ["join(actor)", "check(actor, { secret: true })"]
MACROS += ['check(actor, { roll: "d20 >= 9", charm: -3 })', "setDoubles(actor, true)"]
MACROS += ["check(actor, { throwGame: () => ({ faces: [4], grade: 'failure' }) })"]
CHARM = re.compile(r"charm(?:=|: )(-?\d)")
ASKS_FOR_SECRET = re.compile(r"secret(=|: )true")
THROWS = [[5, 5, 5], [5, 5, 5], [2, 5, 9], [1, 6, 8], [3, 7, 10], [2, 4, 6], [2, 3, 5], [7, 7, 7]]
GAME_FACES = [4, 17, 11]


class Evening:
    """Random play. It keeps its own account of what is on the table, to judge the plugin by."""

    def __init__(self, host, seed):
        self.host = host
        self.random = random.Random(seed)
        self.pages = dict.fromkeys(PLAYERS, "map")
        self.nameplates = {}
        self.rules = fl.STANDARD
        self.counts = collections.Counter()
        for character in CAST:
            self.give_luck(character)
        for character in DISGUISES:
            self.disguise(character)
        host.join(*CAST)
        # The spy must not roll in public by way of this token.
        host.call("placeToken", id="spy", token="fellow", name="Stable Hand")

    def give_luck(self, character):
        level = self.random.choice([1, 2, 2, 3, 5, 8, 8, 10, 13, 14, 14, 15])
        tallies = {"companion_low_die": 5, "companion_high_die": 6, "low_die": 5, "sixes": 5}
        omen = self.random.choice([None, fl.Omen(shift=2, due=1), fl.Omen(shift=-1, due=3)])
        self.host.store(character, fl.Luck(level=level, tallies=tallies, omen=omen))

    def disguise(self, character):
        name = self.random.choice(DISGUISES[character])
        page = self.random.choice(["map", "map", "cellar"])
        looks = self.random.choice([self.host.looks_with_name, self.host.looks_without_name])
        look = self.random.choice(looks)
        self.host.call("placeToken", id=character, name=name, page=page, look=look)
        self.nameplates[character] = (name, page) if look in self.host.looks_with_name else None

    def change_the_table(self):
        self.give_luck(self.random.choice(CAST))
        self.disguise(self.random.choice(list(DISGUISES)))
        player = self.random.choice(PLAYERS)
        self.pages[player] = self.random.choice(["map", "map", "map", "cellar"])
        self.host.call("movePlayer", user=player, page=self.pages[player])
        preset = self.random.choice(["standard", "standard", "tempered", "unnarrated"])
        self.host.choose(preset)
        self.rules = PRESETS[preset]
        self.is_gm_online = self.random.random() < 0.8

    def names_hidden_from(self, player):
        for character, disguises in DISGUISES.items():
            yield CHARACTERS[character]["name"]
            for name in disguises:
                if self.nameplates[character] != (name, self.pages[player]):
                    yield name

    def is_unseen_by(self, player, character):
        hidden = set(self.names_hidden_from(player))
        return character in DISGUISES and hidden.issuperset(DISGUISES[character])

    def act(self, user, character, faces):
        """Give a random command or macro, and its outcome."""
        details = {"user": user, "selected": character, "faces": faces + GAME_FACES}
        self.host.call(
            "movePlayer", user="gm", page="map", isOnline=self.is_gm_online or user == "gm"
        )
        if isinstance(self.host, Foundry):
            details["mode"] = self.random.choice(["public"] * 5 + ["gm", "blind", "self"])
            if self.random.random() < 0.3:
                call = self.random.choice(MACROS)
                return call, self.host.macro(f"return api.{call}.catch(String);", **details)
        command = self.random.choice(COMMANDS)
        return command, self.host.type(f"{self.host.prefix} {command}", **details)

    def leaks_of_one_command(self):
        character = self.random.choice(CAST)
        owner = CHARACTERS[character]["owner"]
        user = self.random.choice(["gm", "gm", owner or "gm", owner or "gm", *PLAYERS])
        faces = self.random.choice(THROWS)
        before = self.host.saved(character)
        command, outcome = self.act(user, character, faces)
        # An omen can follow a pattern's shift, so one check can pass through three levels.
        own_levels = {before.level, self.host.saved(character).level}
        charm = int(found[1]) if (found := CHARM.search(command)) else 0
        terms = {"charm": charm, "rules": self.rules}
        ahead = fl.preview(before, **terms)
        own_levels.add(ahead.played_level)
        if ahead.dice:
            own_levels.add(fl.resolve(before.with_changes(omen=None), faces, **terms).luck.level)

        for player in PLAYERS:
            received = received_by(player, user, outcome)
            levels = LEVEL_IN_WORDS.findall(received) + LEVEL_IN_DATA.findall(received)
            known_levels = own_levels if player == owner else set()
            if any(int(level) not in known_levels for level in levels):
                yield "level", player, received
            if player != owner and TALLY_OR_OMEN.search(received):
                yield "tally or omen", player, received
            # Only luck makes a game throw its dice more than once.
            if player != owner and any(
                len(each.get("rolls", [])) > 2 for each in outcome["messages"]
            ):
                yield "throws", player, received
            if ASKS_FOR_SECRET.search(command):
                read = json.dumps(messages_for(player, outcome))
                self.counts["own secret check"] += player == owner and "rolled" in read
                if LEVEL_IN_WORDS.search(read) or TALLY_OR_OMEN.search(read):
                    yield "secret check", player, read
            if any(name in received for name in self.names_hidden_from(player)):
                yield "name", player, received
            if user == "gm" and self.is_unseen_by(player, character):
                self.counts["unseen"] += 1
                if has_noticed(player, outcome):
                    yield "unseen roll", player, received
            self.counts["own level"] += bool(levels)
            self.counts["played level"] += ahead.played_level != before.level and bool(levels)
            self.counts["touched"] += "It also touches" in received
            self.counts["disguise"] += any(name in received for name in DISGUISES["strahd"])

    def leaks(self, commands):
        found = []
        for number in range(commands):
            if number % 3 == 0:
                self.change_the_table()
            found.extend(self.leaks_of_one_command())
        return found


def messages_for(player, outcome):
    return [message for message in outcome["messages"] if player in message["readers"]]


def received_by(player, user, outcome):
    """Messages, packets, and all that reached the browser of the one who acted, as text to search."""
    received = messages_for(player, outcome)
    received += outcome.get("packets", {}).get(player, [])
    if player == user:
        received += [outcome.get(key) for key in ("errors", "warnings", "heard", "value")]
    return json.dumps(received)


def has_noticed(player, outcome):
    messages = outcome["messages"]
    if outcome.get("packets", {}).get(player):
        return True
    return any(player in message.get("noticed_by", message["readers"]) for message in messages)


@pytest.mark.parametrize("seed", range(2))
def test_no_player_is_told_a_secret(table, seed):
    evening = Evening(table, seed)
    assert evening.leaks(commands=600) == []
    # A plugin that said nothing would keep every secret.
    for kind in "unseen", "own level", "touched", "disguise", "own secret check", "played level":
        assert evening.counts[kind] > 0, kind


def test_an_open_table_is_told_each_kind_of_secret_but_a_secret_checks_luck(host):
    evening = Evening(host, seed=0)
    leaks = evening.leaks(commands=200)
    assert {kind for kind, _, _ in leaks} == {"level", "tally or omen", "name", "unseen roll"}
    assert evening.counts["own secret check"] > 0


# Foundry


@pytest.mark.parametrize("kind", ["v13", "v14"])
@pytest.mark.parametrize(
    "mode, readers", [("gm", ["gm", "ann"]), ("blind", ["gm"]), ("self", ["ann"])]
)
def test_a_private_roll_is_not_whispered_to_anyone_else(node, built, kind, mode, readers):
    message = start(kind, node, built).message("check", mode=mode, faces=[2, 5, 9])
    assert message["text"] == told("Mara", fl.resolve(fl.Luck(), [2, 5, 9]))
    assert message["readers"] == readers


@pytest.mark.parametrize(
    "mode, readers",
    [("gm", [["gm", "ann"], ["gm"]]), ("blind", [["gm"], ["gm"]]), ("self", [["ann"]])],
)
def test_a_secret_check_follows_the_roll_mode(foundry, mode, readers):
    messages = foundry.type("/luck secret=true", mode=mode, faces=[2, 5, 9])["messages"]
    assert messages[0]["text"] == told("Mara", fl.resolve(fl.Luck(), [2, 5, 9]), secret=True)
    assert [message["readers"] for message in messages] == readers


def test_with_no_gm_online_a_players_browser_whispers_no_secret_luck(foundry):
    foundry.call("movePlayer", user="gm", page="map", isOnline=False)
    assert not LEVEL_IN_WORDS.search(foundry.text("secret=true", faces=[2, 4, 6]))
    assert foundry.saved("mara").level == 12


@pytest.mark.parametrize("user, is_asked", [("ann", False), ("gm", True)])
def test_a_player_cannot_count_a_secret_checks_throws_by_typing_them_in(foundry, user, is_asked):
    foundry.store("mara", fl.Luck(level=4))
    outcome = foundry.type("/luck secret=true roll=d20>=12", user=user, faces=[2, 5, 9, 18, 3])
    assert [roll["interactive"] for roll in outcome["messages"][0]["rolls"]] == [is_asked] * 2


def test_a_player_types_in_the_luck_dice_of_a_chance_and_no_others(foundry):
    source = """
        const asked = [];
        const evaluate = Roll.prototype.evaluate;
        Roll.prototype.evaluate = function (options) {
          asked.push(options.allowInteractive);
          return evaluate.call(this, options);
        };
        await api.check(actor, { roll: "12.5%" });
        Roll.prototype.evaluate = evaluate;
        return asked;"""
    assert foundry.macro(source, faces=[2, 5, 9, 1, 1, 1])["value"] == [True, False]


@pytest.mark.parametrize("call", ["check", "fortune"])
@pytest.mark.parametrize("kind", ["v13", "v14"])
def test_a_hidden_token_that_is_let_go_while_its_dice_roll_stays_unknown(node, built, kind, call):
    foundry = start(kind, node, built)
    foundry.call("placeToken", id="strahd", token="fellow", name="Old Beggar")
    foundry.call("placeToken", id="strahd", name="Lurker", look="hidden")
    source = f"const rolled = api.{call}(actor); canvas.tokens.releaseAll(); await rolled;"
    outcome = foundry.macro(source, user="gm", selected="strahd", faces=[2, 5, 9])
    assert [message["noticed_by"] for message in outcome["messages"]] == [["gm"]]


@pytest.mark.parametrize("is_linked", [True, False])
def test_a_token_on_another_floor_is_not_named(node, built, is_linked):
    foundry = start("v14", node, built)
    foundry.join("mara", "strahd")

    def is_named():
        foundry.store("mara", fl.Luck())
        rolled = foundry.readings("fortune", user="gm", selected="strahd", faces=[4])
        touched = foundry.readings("check difficulty=10", faces=[5, 5, 5])
        return ["Old Beggar" in "".join(readings["bob"]) for readings in (rolled, touched)]

    foundry.call("placeToken", id="strahd", name="Old Beggar", floor="attic", isLinked=is_linked)
    assert is_named() == [False, False]
    foundry.call("movePlayer", user="ann", page="map", floor="attic")
    assert is_named() == [False, False]
    foundry.call("movePlayer", user="bob", page="map", floor="attic")
    assert is_named() == [True, True]


@pytest.mark.parametrize("floor, readers", [("ground", EVERYONE), ("attic", ["gm"])])
def test_with_no_player_online_the_scenes_first_floor_counts(node, built, floor, readers):
    foundry = start("v14", node, built)
    for player in PLAYERS:
        foundry.call("movePlayer", user=player, page="map", isOnline=False)
    foundry.call("placeToken", id="strahd", name="Old Beggar", floor=floor)
    assert foundry.message("fortune", user="gm", selected="strahd", faces=[4])["readers"] == readers


def test_a_macro_makes_a_secret_check_and_is_given_its_result(foundry):
    outcome = foundry.macro("return api.check(actor, { secret: true });", faces=[2, 4, 6])
    (message,) = messages_for("ann", outcome)
    assert message["text"] == told("Mara", fl.resolve(fl.Luck(), [2, 4, 6]), secret=True)
    assert outcome["value"]["luck"]["level"] == 12
    (event,) = outcome["heard"]
    assert event["secret"]


def test_only_the_gms_macros_and_hooks_learn_of_the_gms_characters(node, built):
    foundry = start("v14", node, built)
    foundry.store("strahd", fl.Luck(level=2))
    foundry.join("strahd", "mara")
    for user, names, pulls in [("gm", ["Strahd the Vampire", "Mara"], [2]), ("ann", ["Mara"], [])]:
        source = "return [await api.party(), await api.check(actor)];"
        outcome = foundry.macro(source, user=user, faces=[2, 5, 9])
        party, result = outcome["value"]
        assert [actor["name"] for actor in party] == names
        assert [step["by"] for step in result["steps"] if step["ruling"] == "companions"] == pulls
        (event,) = outcome["heard"]
        assert (event["result"], event["secret"]) == (result, True)


def test_the_pool_is_one_roll_and_the_command_is_consumed(foundry):
    luck = fl.Luck(pool=[8, 10, 12])
    foundry.store("mara", luck)
    outcome = foundry.type("/luck&nbsp;check", faces=[2, 5, 12])
    (message,) = outcome["messages"]
    assert message["rolls"] == [{"formula": "1d8 + 1d10 + 1d12", "interactive": True}]
    assert message["text"] == told("Mara", fl.resolve(luck, [2, 5, 12]))
    assert message["speaker"] == "Mara"
    assert outcome["ignored"] == []


@pytest.mark.parametrize(
    "mode, readers",
    [("public", EVERYONE), ("gm", ["gm", "ann"]), ("blind", ["gm"]), ("self", ["ann"])],
)
def test_the_roll_mode_decides_who_reads_a_result(foundry, mode, readers):
    rolled = foundry.message("check", mode=mode, faces=[2, 5, 9])
    fortune = foundry.message("fortune", mode=mode, faces=[4])
    foundry.store("mara", fl.Luck(level=1))
    narrated = foundry.message("check", mode=mode)
    assert "no roll" in narrated["text"]
    for message in rolled, fortune, narrated:
        assert message["readers"] == readers
        assert message["rolls"][0]["interactive"] == (mode != "blind")


def test_the_macro_api(foundry):
    source = """
        api.setLevel(actor, 5);
        api.join(actor);
        const checked = await api.check(actor, { difficulty: 7 });
        const rolled = await api.fortune(null, { stat: 2 });
        await api.leave(actor);
        return [checked.grade, rolled.outcome, await api.luck(actor)];"""
    outcome = foundry.macro(source, user="gm", faces=[7, 8, 9, 1, 6])
    expected = fl.resolve(fl.Luck(level=5), [7, 8, 9], difficulty=7)
    grade, fortune, luck = outcome["value"]
    assert (grade, fortune) == (expected.grade.value, "strong_success")
    assert fl.Luck.from_dict(VERSION | luck) == expected.luck
    assert len(outcome["messages"]) == 2


def test_all_the_selected_tokens_join_and_leave(foundry):
    selected = ["tobin", "a barrel", "mara", "wren", "extra0"]
    text = foundry.text("join", user="gm", selected=selected)
    assert text == "The party is Tobin, Mara, Wren, Extra 0."
    assert foundry.text("leave", user="gm", selected=selected[:3]) == "The party is Wren, Extra 0."


def test_an_unlinked_token_speaks_in_its_own_name(foundry):
    foundry.call("placeToken", id="mara", name="Guard 2", isLinked=False)
    message = foundry.message("fortune", faces=[4])
    assert (message["speaker"], message["text"][:8]) == ("Guard 2", "Guard 2:")


def test_a_member_who_cannot_be_read_stops_nobody_else_and_keeps_their_place(foundry):
    foundry.join("tobin", "wren", "mara", "extra0")
    foundry.call("failLookup", id="tobin")
    foundry.call("store", id="wren", luck={"level": 99})
    outcome = foundry.type("/luck check", faces=[2, 5, 9])
    assert outcome["messages"][0]["text"] == told("Mara", fl.resolve(fl.Luck(), [2, 5, 9]))
    assert outcome["warnings"] == []
    warnings = foundry.type("/luck join", user="gm")["warnings"]
    assert "Actor.tobin is left out" in warnings[0]
    assert "from 1 to 15" in foundry.refusal("check", selected="wren")
    assert foundry.text("leave", user="gm") == "The party is Extra 0."
    assert foundry.text("set level=5", user="gm", selected="wren") == "Wren: Very Bad (5)"
    foundry.call("failLookup", id="tobin", fails=False)
    assert foundry.text("leave", user="gm", selected="wren") == "The party is Tobin, Extra 0."


@pytest.mark.parametrize(
    "pasted",
    [
        '<span style="color: red">/luck check difficulty=7</span>',
        "<code>/luck check difficulty=7</code>",
        '<b>/luck</b> check diffi<span class="x">culty</span>=7<br class="ProseMirror-break">',
    ],
)
def test_a_pasted_command_is_recognised(foundry, pasted):
    (message,) = foundry.type(pasted, faces=[2, 5, 9])["messages"]
    assert message["text"] == told("Mara", fl.resolve(fl.Luck(), [2, 5, 9], difficulty=7))


def test_a_system_brings_its_throws_and_asks_for_the_party_and_hears_each_result(foundry):
    foundry.store("tobin", fl.Luck(level=14))
    foundry.join("tobin", "mara")
    source = """
        const heard = [];
        Hooks.on("fortune-luck.result", ({ kind, actor, result, secret }) => {
          heard.push([kind, actor?.name ?? null, result.grade ?? result.outcome, secret]);
        });
        const gameThrows = [{ faces: [3], grade: "failure" }, { faces: [18], grade: "success" }];
        await api.check(actor, { throwGame: () => gameThrows.shift() });
        await api.fortune(null);
        return [gameThrows, (await api.party()).map((member) => member.name), heard];"""
    assert foundry.macro(source, faces=[2, 5, 9, 6])["value"] == [
        [],
        ["Tobin", "Mara"],
        [["check", "Mara", "success", False], ["fortune", None, "strong_success", False]],
    ]


def test_the_api_has_the_manuals_functions_and_no_others(foundry):
    names = foundry.macro("return Object.keys(api).sort();")["value"]
    assert names == ["check", "fortune", "join", "leave", "luck", "party", "setDoubles", "setLevel"]


def test_a_players_macro_cannot_set_a_level(foundry):
    outcome = foundry.macro("return api.setLevel(actor, 15).catch((error) => error.message);")
    assert outcome["value"] == "Only the GM can set a level."
    assert foundry.saved("mara") is None


def test_a_level_set_elsewhere_while_the_dice_roll_is_not_lost(foundry):
    source = """
        const elsewhere = actor.setFlag("fortune-luck", "luck", '{"level": 7}');
        await Promise.all([elsewhere, api.check(actor)]);"""
    foundry.macro(source, faces=[2, 5, 9])
    assert foundry.saved("mara") == fl.Luck(level=7, tallies={"low_die": 1})


# Foundry, with several browsers

CHECK = "return api.check(actor);"


def test_checks_from_two_browsers_both_count(foundry):
    faces = [7, 8, 9, 2, 5, 9]
    outcomes = foundry.together(macro_of("gm", CHECK), macro_of("ann", CHECK), faces=faces)
    first, second = (outcome["value"] for outcome in outcomes)
    assert first["luck"]["level"] == 15
    assert second["before"] == first["luck"]
    assert foundry.saved("mara") == fl.Luck(level=15, tallies={"escape_down": 1})
    assert outcomes[0]["writers"] == ["gm", "gm"]


@pytest.mark.parametrize("delay", range(6))
def test_a_level_that_the_gm_sets_during_a_check_is_not_lost(foundry, delay):
    pause = f'for (let i = 0; i < {delay}; i++) await new Roll("0").evaluate();'
    set_level = macro_of("gm", f"{pause} await api.setLevel(actor, 7);")
    outcome, _ = foundry.together(macro_of("ann", CHECK), set_level, faces=[2, 5, 9])
    # The check came wholly before the change, or wholly after it with the same dice.
    tallies = {8: {}, 7: {"low_die": 1}}[outcome["value"]["before"]["level"]]
    assert foundry.saved("mara") == fl.Luck(level=7, tallies=tallies)
    assert outcome["value"]["faces"] == [2, 5, 9]
    assert len(outcome["messages"]) == 1


def test_a_check_feels_a_companions_change_that_was_saved_before_it(foundry):
    foundry.join("tobin", "mara")
    set_level = macro_of("gm", "await api.setLevel(actor, 2);", selected="tobin")
    outcome, _ = foundry.together(macro_of("ann", CHECK), set_level, faces=[2, 5, 9])
    assert outcome["value"]["kept"] == "low"


def test_with_no_gm_online_the_owners_browser_saves(foundry):
    foundry.call("movePlayer", user="gm", page="map", isOnline=False)
    foundry.store("mara", fl.Luck(level=7))
    outcome = foundry.type("/luck", "/luck", faces=[2, 5, 9, 2, 5, 9])
    assert outcome["writers"] == ["ann", "ann"]
    assert foundry.saved("mara") == fl.Luck(level=7, tallies={"low_die": 2})


def test_a_check_that_the_gms_browser_does_not_answer_is_not_announced(foundry):
    foundry.call("freeze", user="gm")
    assert "did not answer" in foundry.refusal("check", faces=[7, 8, 9])
    assert foundry.saved("mara") is None
    foundry.call("freeze", user="gm", isFrozen=False)
    foundry.message("check", faces=[7, 8, 9])


@pytest.mark.parametrize(
    "change, character, details, reason",
    [
        ("setLevel", "mara", {"level": 15}, "Only the GM can set a level."),
        ("join", "mara", {}, "Only the GM can change the party."),
        ("leave", "mara", {}, "Only the GM can change the party."),
        ("check", "tobin", {"faces": [7, 8, 9]}, "You do not control that character."),
        ("check", "strahd", {"faces": [7, 8, 9]}, "You do not control that character."),
        ("setDoubles", "tobin", {"doubles": True}, "You do not control that character."),
        ("tellSecret", "tobin", {}, "You do not control that character."),
        ("constructor", "mara", {}, "There is no such change."),
    ],
)
def test_the_gms_browser_checks_who_asks(foundry, change, character, details, reason):
    request = {"change": change, "uuid": f"Actor.{character}", "details": details}
    packet = json.dumps({"id": "1", "userId": "gm", "request": request})
    outcome = foundry.macro(f'game.socket.emit("module.fortune-luck", {packet});')
    assert outcome["packets"]["ann"] == [{"id": "1", "error": reason}]
    assert outcome["writers"] == []


def test_two_attacks_at_once_are_each_asked_for_their_own_throws(foundry):
    # The second check is the sixth at this level, so it takes the worse of two throws.
    foundry.store("mara", fl.Luck(level=7, tallies={"low_die": 4}))
    source = """
        async function throwGame() {
          const [{ total }] = (await new Roll("1d20").evaluate()).dice;
          return { faces: [total], grade: total >= 12 ? "success" : "failure" };
        }
        return Promise.all([api.check(actor, { throwGame }), api.check(actor, { throwGame })]);"""
    first, second = foundry.macro(source, faces=[15, 2, 5, 9, 18, 3, 2, 5, 9])["value"]
    assert (first["game_throws"], first["grade"]) == ([[15]], "success")
    assert (second["game_throws"], second["grade"]) == ([[18], [3]], "failure")


def test_a_check_that_is_played_again_keeps_its_throws_and_adds_those_that_it_lacks(foundry):
    attack = macro_of("ann", 'return api.check(actor, { roll: "d20 >= 12" });')
    set_level = macro_of("gm", "await api.setLevel(actor, 4);")
    outcome, _ = foundry.together(attack, set_level, faces=[2, 5, 9, 18, 3])
    assert outcome["value"]["game_throws"] == [[18], [3]]
    (message,) = outcome["messages"]
    assert [roll["formula"] for roll in message["rolls"]] == ["1d10 + 1d10 + 1d10", "1d20"]


def test_a_players_macro_may_bring_a_grader_and_outsiders(foundry):
    terms = '{ grader: () => "exceptional_failure", influencedBy: [3] }'
    foundry.macro(f"return api.check(actor, {terms});", faces=[8, 8, 8])
    expected = fl.resolve(
        fl.Luck(), [8, 8, 8], grader=lambda *_: fl.Grade.EXCEPTIONAL_FAILURE, influenced_by=[3]
    )
    assert foundry.saved("mara") == expected.luck


# Roll20


def place_goblins(roll20, *pages):
    """Give the GM's character one token on each page, called goblin0, goblin1 and so on."""
    roll20.call("removeToken", token="strahd")
    for number, page in enumerate(pages):
        details = {"token": f"goblin{number}", "name": f"Goblin {number}", "page": page}
        roll20.call("placeToken", id="strahd", isLinked=False, **details)


def level_of(roll20, selected, options=""):
    text = roll20.text(f"show {options}", user="gm", selected=selected)
    return int(LEVEL_IN_WORDS.search(text)[1])


@pytest.mark.parametrize("page", ["map", "cellar"])
def test_one_goblins_triple_6s_do_not_curse_the_rest(roll20, page):
    place_goblins(roll20, "map", page)
    roll20.message("check", user="gm", selected="goblin0", faces=[6, 6, 6])
    assert [level_of(roll20, "goblin0"), level_of(roll20, "goblin1")] == [1, 8]
    assert level_of(roll20, "goblin0", "character=strahd") == 1
    assert level_of(roll20, None, "character=strahd") == 8


def test_the_last_goblin_keeps_its_luck_until_it_is_deleted(roll20):
    place_goblins(roll20, "map", "map")
    roll20.message("set level=3", user="gm", selected="goblin0")
    roll20.call("removeToken", token="goblin1")
    assert level_of(roll20, "goblin0") == 3
    roll20.call("removeToken", token="goblin0")
    assert roll20.saved("token-goblin0") is None


def test_a_players_luck_follows_them_from_page_to_page(roll20):
    roll20.call("placeToken", id="mara", token="below", name="Mara", page="cellar")
    roll20.message("check", faces=[7, 8, 9])
    assert level_of(roll20, "below") == 15


@pytest.mark.parametrize("page", ["map", "cellar"])
@pytest.mark.parametrize("sheet, is_linked", [("mara", False), ("mara", True), ("strahd", True)])
def test_copying_a_named_characters_token_splits_nothing(roll20, sheet, is_linked, page):
    roll20.call("placeToken", id=sheet, name="Hero", isLinked=is_linked)
    roll20.call("placeToken", id=sheet, token="copy", name="Hero", isLinked=is_linked, page=page)
    roll20.join("tobin", "copy")
    roll20.message("set level=2", user="gm", selected="copy")
    assert [level_of(roll20, sheet), level_of(roll20, None, f"character={sheet}")] == [2, 2]
    roll20.call("removeToken", token="copy")
    assert level_of(roll20, sheet) == 2
    assert is_pulled_low(roll20, "tobin")


def is_pulled_low(roll20, selected):
    return "low die" in roll20.text("check", user="gm", selected=selected, faces=[2, 5, 9])


def test_the_first_goblin_has_its_own_luck_before_there_is_a_second(roll20):
    place_goblins(roll20, "map")
    roll20.message("check", user="gm", selected="goblin0", faces=[6, 6, 6])
    roll20.call("placeToken", id="strahd", token="goblin1", name="Goblin 1", isLinked=False)
    assert [level_of(roll20, "goblin0"), level_of(roll20, "goblin1")] == [1, 8]


def link(roll20, token, attribute="hp"):
    roll20.call("change", type="graphic", id=f"token-{token}", fields={"bar1_link": attribute})


def test_a_token_that_is_linked_brings_its_luck_and_place_to_a_sheet_that_has_none(roll20):
    place_goblins(roll20, "map")
    roll20.join("tobin", "goblin0")
    roll20.message("check", user="gm", selected="goblin0", faces=[2, 5, 9])
    roll20.message("set level=2", user="gm", selected="goblin0")
    link(roll20, "goblin0")
    assert level_of(roll20, None, "character=strahd") == 2
    assert "takes karma" in roll20.refusal("doubles count=true", user="gm", selected="goblin0")
    roll20.call("removeToken", token="goblin0")
    assert is_pulled_low(roll20, "tobin")


def test_a_token_that_is_linked_to_a_sheet_with_luck_has_its_own_again_when_unlinked(roll20):
    place_goblins(roll20, "map")
    roll20.store("strahd", fl.Luck(level=11))
    roll20.message("set level=3", user="gm", selected="goblin0")
    link(roll20, "goblin0")
    roll20.call("restart")
    assert level_of(roll20, "goblin0") == 11
    link(roll20, "goblin0", "")
    assert level_of(roll20, "goblin0") == 3


def open_version_2_0(roll20, levels, party=()):
    rest = {"pool": [10, 10, 10], "doubles": False, "tallies": {}, "omen": None}
    lucks = {roller: {"level": level, **rest} for roller, level in levels.items()}
    roll20.call("restart", stored={"lucks": lucks, "party": party, "doublesFixed": {}})


def test_luck_that_version_2_0_left_on_a_players_token_goes_to_the_sheet(roll20):
    open_version_2_0(roll20, {"token-mara": 2}, party=["token-mara", "tobin"])
    assert level_of(roll20, None, "character=mara") == 2
    roll20.message("set level=14", user="gm")
    assert level_of(roll20, None, "character=mara") == 14
    roll20.call("removeToken", token="mara")
    assert "high die" in roll20.text("check", user="gm", selected="tobin", faces=[2, 5, 9])


def test_a_place_that_version_2_0_gave_a_players_token_goes_to_the_sheet(roll20):
    open_version_2_0(roll20, {"mara": 2}, party=["token-mara", "tobin", "mara"])
    assert roll20.text("join", user="gm", selected="wren") == "The party is Mara, Tobin, Wren."
    roll20.call("removeToken", token="mara")
    assert is_pulled_low(roll20, "tobin")


@pytest.mark.parametrize("first", ["mara", "token-double"])
def test_of_two_lucks_that_version_2_0_gave_one_character_neither_is_lost(roll20, first):
    for token in "double", "copy":
        roll20.call("placeToken", id="mara", token=token, name="Mara")
    open_version_2_0(roll20, {first: 11, "token-mara": 2}, party=["token-mara", "tobin"])
    for _ in range(2):
        assert [level_of(roll20, token) for token in ("mara", "double", "copy")] == [2, 11, 11]
        assert is_pulled_low(roll20, "tobin")
        roll20.call("restart")


def test_a_sheet_and_its_token_that_both_joined_keep_their_own_places(roll20):
    place_goblins(roll20, "map")
    open_version_2_0(roll20, {"strahd": 2}, party=["strahd", "token-goblin0", "tobin"])
    roll20.message("set level=8", user="gm", selected="goblin0")
    assert is_pulled_low(roll20, "tobin")


def test_the_party_still_feels_a_lone_token_whose_sheet_joined_in_version_2_0(roll20):
    place_goblins(roll20, "map")
    open_version_2_0(roll20, {"strahd": 11}, party=["strahd", "tobin"])
    assert level_of(roll20, "goblin0") == 11
    assert not is_pulled_low(roll20, "tobin")
    roll20.message("set level=2", user="gm", selected="goblin0")
    assert is_pulled_low(roll20, "tobin")
    roll20.call("removeToken", token="goblin0")
    assert not is_pulled_low(roll20, "tobin")


def test_a_token_begins_with_its_sheets_luck_and_place_in_the_party(roll20):
    roll20.store("strahd", fl.Luck(level=7))
    roll20.store("tobin", fl.Luck(level=2))
    roll20.join("tobin", "strahd")
    place_goblins(roll20, "map", "map")
    result = fl.resolve(fl.Luck(level=7), [2, 5, 9], influenced_by=[2])
    text = roll20.text("check", user="gm", selected="goblin1", faces=[2, 5, 9])
    assert text == told("Goblin 1", result)
    assert roll20.text("leave", user="gm", selected="goblin1") == "The party is Tobin."


def test_tokens_of_one_sheet_join_and_leave_one_by_one(roll20):
    place_goblins(roll20, "map", "map", "map")
    roll20.join("goblin0", "goblin1", "goblin2")
    roll20.message("set level=2", user="gm", selected="goblin0")
    assert "low die" in roll20.text("check", user="gm", selected="goblin1", faces=[2, 5, 9])
    roll20.call("removeToken", token="goblin0")
    assert roll20.text("leave", user="gm", selected="goblin2") == "The party is Goblin 1."
    roll20.call("removeToken", token="goblin2")
    roll20.call("remove", id="strahd")
    assert roll20.text("join", user="gm") == "The party is Mara."


def test_a_hidden_goblin_does_not_roll_in_the_name_of_a_visible_one(node, built):
    roll20 = start("roll20", node, built)
    place_goblins(roll20, "map")
    roll20.call(
        "placeToken", id="strahd", token="lurker", name="Lurker", look="hidden", isLinked=False
    )
    for command, faces in [("check", [2, 5, 9]), ("fortune", [4])]:
        readings = roll20.readings(command, user="gm", selected="lurker", faces=faces)
        assert readings["ann"] == readings["bob"] == []
        assert readings["gm"][0].startswith("Lurker:")


def test_only_the_gm_chooses_the_rules_and_only_from_the_presets(roll20):
    assert "Only the GM" in roll20.refusal("rules preset=tempered")
    assert "standard, tempered" in roll20.refusal("rules preset=constructor", user="gm")
    assert roll20.text("rules") == "The rules are standard."


def test_inline_rolls_in_a_command_are_understood(roll20):
    command = "check modifier=$[[1]] difficulty=$[[0]]"
    expected = fl.resolve(fl.Luck(), [2, 5, 9], difficulty=0, modifier=-2)
    assert roll20.text(command, totals=[0, -2], faces=[2, 5, 9]) == told("Mara", expected)
    assert "no inline roll" in roll20.refusal(command, totals=[7])


def test_the_character_is_the_one_named_or_else_selected_or_else_spoken_as(roll20):
    roll20.call("change", type="player", id="gm", fields={"speakingas": "character|tobin"})
    assert roll20.text("show character=wren", user="gm").startswith("Wren")
    assert roll20.text("show", user="gm").startswith("Mara")
    assert roll20.text("show", user="gm", selected=None).startswith("Tobin")


def test_an_unclear_choice_of_character_is_refused(roll20):
    assert "No character has the id" in roll20.refusal("show character=nobody")
    assert "only one token" in roll20.refusal("show", selected=["mara", "wren"])
    roll20.call("change", type="graphic", id="token-mara", fields={"represents": ""})
    assert "represents no character" in roll20.refusal("show")


def test_a_fortune_roll_ignores_a_selection_that_names_no_character(roll20):
    expected = told("ann", fl.resolve_fortune([4]))
    assert roll20.text("fortune", selected=["mara", "wren"], faces=[4]) == expected
    roll20.call("change", type="graphic", id="token-mara", fields={"represents": ""})
    assert roll20.text("fortune", faces=[4]) == expected


@pytest.mark.parametrize("controllers", ["all", "ann,bob"])
def test_a_character_may_be_shared(roll20, controllers):
    roll20.call("change", type="character", id="mara", fields={"controlledby": controllers})
    assert roll20.text("show", user="bob") == "Mara: Average (8)"


def test_the_gm_is_told_when_the_sender_cannot_be_whispered_to(roll20):
    roll20.call("change", type="player", id="ann", fields={"_displayname": 'A" [[1d6]]'})
    assert roll20.message("show")["readers"] == ["gm"]
    roll20.call("change", type="player", id="ann", fields={"_displayname": "BOB"})
    assert roll20.message("show")["readers"] == ["gm"]
    assert roll20.message("show", user="API")["readers"] == ["gm"]


def test_the_script_keeps_to_itself(roll20, built):
    roll20.message("check", faces=[2, 5, 9])
    assert roll20.call("traces") == {"names": [], "state": ["FortuneLuck"]}
    script = (built / "fortune-luck-roll20.js").read_text(encoding="utf-8")
    assert not re.search(r"^\s*(import|export)\b", script, re.MULTILINE)


# The downloads


def test_the_manifest_names_its_folder_and_the_packages_version(built):
    manifest = json.loads((built / "fortune-luck/module.json").read_bytes())
    package = json.loads((built / "javascript/package.json").read_bytes())
    assert (manifest["id"], manifest["version"]) == ("fortune-luck", package["version"])
    assert manifest["compatibility"] == {"minimum": "13"}


@pytest.mark.parametrize("port, pattern", [("javascript", "[!.]*.*"), ("lua", "*.lua")])
def test_a_ports_zip_holds_its_folder_and_the_licence(built, port, pattern):
    sources = list((EXAMPLES / port).rglob(pattern))
    assert sources
    for source in sources:
        assert (built / source.relative_to(EXAMPLES)).read_bytes() == source.read_bytes()
    assert (built / port / "LICENSE").is_file()


# The Foundry module's types

TYPE_CHECKER = {
    "private": True,
    "dependencies": {
        "@league-of-foundry-developers/foundry-vtt-types": "13.345.1",
        "typescript": "5.9.3",
    },
    # The types ask for forks of these from Git.
    "overrides": {"pixi.js": "7.4.3", "@pixi/basis": "7.4.3", "@pixi/particle-emitter": "^5.0.8"},
}
# A file of the module, a right use of Foundry's API in it, and a wrong one.
MISUSES = [
    ("roll-mode.mjs", "/** @type {CONST.DICE_ROLL_MODES} */ (mode)", '"blind"'),
    ("dice.mjs", "{ allowInteractive }", "{ interactive: allowInteractive }"),
    ("chat.mjs", "whisper: [game.user.id]", "whisper: true"),
    ("storage.mjs", "JSON.stringify(luck)", "luck"),
    ("changes.mjs", "game.users.activeGM", "game.users.activeGm"),
]


@pytest.mark.npm
@pytest.mark.skipif(not NPM, reason="needs npm")
def test_the_foundry_types_accept_the_module_and_refuse_misuses(tmp_path):
    for folder in "foundry", "javascript":
        shutil.copytree(EXAMPLES / folder, tmp_path / folder)
    # Spoilt copies sit beside the real files, so that one slow run of tsc checks both.
    for name, right, wrong in MISUSES:
        source = (EXAMPLES / "foundry" / name).read_text(encoding="utf-8")
        assert right in source
        spoilt = tmp_path / "foundry" / f"misused-{name}"
        spoilt.write_text(source.replace(right, wrong), encoding="utf-8")
    (tmp_path / "package.json").write_text(json.dumps(TYPE_CHECKER), encoding="utf-8")
    flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", "--no-package-lock"]
    succeed(NPM, "install", *flags, "--legacy-peer-deps", "--omit=optional", cwd=tmp_path)

    tsc = "node_modules/typescript/bin/tsc"
    report = run(NODE, tsc, "--project", "foundry", "--pretty", "false", cwd=tmp_path).stdout
    faulted = set(re.findall(r"^(\S+)\(\d+,\d+\): error", report, re.MULTILINE))
    assert faulted == {f"foundry/misused-{name}" for name, _, _ in MISUSES}, report
