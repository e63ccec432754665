"""The example bot, on discord.py's own client, tree and interactions. Only HTTP is replaced."""

import asyncio
import collections
import contextlib
import functools
import itertools
import random
import re
import runpy
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

import fortune_luck as fl

discord = pytest.importorskip("discord")

EXAMPLE = Path(__file__).parents[2] / "docs/examples/discord_bot.py"
BOT, GUILD, OTHER_GUILD = "900000000000000000", "800000000000000001", "800000000000000002"
MARA, TOBIN, WREN = "100000000000000001", "100000000000000002", "100000000000000003"
MANAGER = discord.Permissions(manage_guild=True).value
EPHEMERAL = discord.MessageFlags(ephemeral=True).value
NAMES = {MARA: "Mara", TOBIN: "Tobin", WREN: "Wren"}
DEFERRED = discord.InteractionResponseType.deferred_channel_message.value
SECRET = {"secret": True}  # What the bot has stored with a secret check since 1.2.0.
ORDINARY = {"luck_told_to": "roller"}  # What it stores with any other roll at a closed table.
PATIENCE = 30  # Seconds before a test that hangs gives up.
HOSTILE = [
    "@everyone @here",
    f"<@{TOBIN}> <@!{TOBIN}> <@&{GUILD}> <#{GUILD}> {TOBIN}",
    "[gift](https://example.invalid) <https://example.invalid> discord.gg/x",
    "# big\n-# small\r> quote\u2028>>> more\n- list\n1. list",
    "||spoiler|| **bold** __under__ ~~gone~~ `code` ```block",
    f":smile: <:x:{GUILD}> <a:x:{GUILD}> <t:0:R> </undo:{GUILD}>",
    "\\*escaped\\* \u202ebackwards\0 \\",
]


def user_payload(user, name="someone"):
    return {"id": user, "username": "u", "global_name": name, "discriminator": "0", "avatar": None}


def member_payload(name, permissions=0):
    return {"nick": name, "roles": [], "flags": 0, "permissions": str(permissions)}


def message_payload(content):
    return {
        "id": "1",
        "channel_id": "2",
        "type": 0,
        "content": content,
        "author": user_payload(BOT),
        "attachments": [],
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        "edited_timestamp": None,
    }


class Exchange:
    """What the bot has sent in answer to one command."""

    def __init__(self):
        self.deferred = asyncio.Event()
        self.answered = asyncio.Event()
        self.finished = asyncio.Event()
        self.message = None
        self.is_private = False
        self.follow_ups = []

    async def text(self):
        await self.finished.wait()
        for message in [self.message, *self.follow_ups]:
            assert message["allowed_mentions"] == {"parse": []}
            assert not re.search(r"(?<!\\)<@|://", message["content"])
            assert 0 < len(message["content"]) <= 2000
        return self.message["content"]

    def read_by(self, *, is_asker):
        texts = []
        if is_asker or not self.is_private:
            texts.append(self.message["content"])
        for message in self.follow_ups:
            if is_asker or not message.get("flags", 0) & EPHEMERAL:
                texts.append(message["content"])
        return shown("\n".join(texts))


class Chat:
    """Discord's side: it gives the bot gateway payloads, and answers its HTTP requests."""

    def __init__(self, bot):
        self.bot = bot
        self.ids = itertools.count(1)
        self.exchanges = {}
        self.commands = {}
        self.names = dict(NAMES)

    async def api_request(self, route, *, json=None, **_):
        if route.path == "/users/@me":
            return user_payload(BOT)
        if route.path == "/guilds/{guild_id}/members/{member_id}":
            user = route.url.rpartition("/")[2]
            if user not in self.names:
                raise discord.NotFound(SimpleNamespace(status=404, reason=""), "Unknown Member")
            return member_payload(self.names[user]) | {"user": user_payload(user)}
        if route.path == "/oauth2/applications/@me":
            return {
                "id": BOT,
                "name": "Luck",
                "description": "",
                "icon": None,
                "bot_public": False,
                "bot_require_code_grant": False,
                "owner": user_payload(MARA),
                "verify_key": "",
            }
        assert (route.method, route.path) == ("PUT", "/applications/{application_id}/commands")
        self.commands = {command["name"]: command for command in json}
        return []

    async def webhook_request(self, route, session=None, *, payload, **_):
        exchange = self.exchanges[route.webhook_token]
        if route.path == "/webhooks/{webhook_id}/{webhook_token}":
            # Sent any earlier, it would take the deferred reply's place, and its readers.
            assert exchange.answered.is_set()
            exchange.follow_ups.append(payload)
            return message_payload(payload["content"])
        assert not exchange.answered.is_set()
        if not route.path.endswith("/callback"):
            assert exchange.deferred.is_set()
            assert (route.method, route.path.rpartition("/")[2]) == ("PATCH", "@original")
            exchange.message = payload
            exchange.answered.set()
            return message_payload(payload["content"])
        assert not exchange.deferred.is_set()
        exchange.is_private = bool(payload.get("data", {}).get("flags", 0) & EPHEMERAL)
        if payload["type"] == DEFERRED:
            exchange.deferred.set()
        else:
            exchange.message = payload["data"]
            exchange.answered.set()
        return {"interaction": {"id": str(route.webhook_id), "type": 2}}

    def send(self, command, *, user=MARA, name="Mara", guild=GUILD, permissions=0, **values):
        declared = {option["name"]: option for option in self.commands[command]["options"]}
        options = []
        resolved = {"users": {}, "members": {}}
        for key, value in values.items():
            options.append({"name": key, "type": declared[key]["type"], "value": value})
            if declared[key]["type"] == discord.AppCommandOptionType.user.value:
                resolved["users"][value] = user_payload(value, name)
                resolved["members"][value] = member_payload(name)

        number = str(next(self.ids))
        payload = {
            "id": number,
            "token": number,
            "application_id": BOT,
            "type": 2,
            "version": 1,
            "attachment_size_limit": 1,
            "data": {"type": 1, "name": command, "options": options, "resolved": resolved},
        }
        if guild is None:
            payload["user"] = user_payload(user, name)
            payload["channel"] = {"id": "2", "type": 1, "recipients": [payload["user"]]}
        else:
            payload["guild_id"] = guild
            payload["channel"] = {"id": "2", "type": 0, "name": "table", "position": 0}
            payload["member"] = member_payload(name, permissions)
            payload["member"]["user"] = user_payload(user, name)

        exchange = self.exchanges[number] = Exchange()
        earlier_tasks = asyncio.all_tasks()
        self.bot._connection.parsers["INTERACTION_CREATE"](payload)
        (task,) = asyncio.all_tasks() - earlier_tasks
        task.add_done_callback(lambda _: exchange.finished.set())
        return exchange

    def open_the_table(self):
        self.bot.open_tables = {int(GUILD)}

    async def ask(self, command, **values):
        return await self.send(command, **values).text()

    async def manage(self, command, **values):
        return await self.ask(command, permissions=MANAGER, **values)

    def file(self, guild=GUILD):
        return self.bot.folder / f"{guild}.db"

    def campaign(self, guild=GUILD):
        return fl.Campaign.load(self.file(guild))


def refuse_network(*_, **__):
    raise AssertionError("The test tried to use the network.")


@pytest.fixture(scope="module")
def example():
    return runpy.run_path(str(EXAMPLE))


@pytest.fixture
def chat(example, tmp_path, monkeypatch):
    chat = Chat(example["LuckBot"](tmp_path))
    monkeypatch.setattr(chat.bot.http, "request", chat.api_request)
    monkeypatch.setattr(discord.webhook.async_.AsyncWebhookAdapter, "request", chat.webhook_request)
    monkeypatch.setattr(socket, "getaddrinfo", refuse_network)
    return chat


def logged_in(test):
    """Run an async test in a loop of its own, with the bot logged in to ``chat``."""

    async def run(arguments):
        bot = arguments["chat"].bot
        async with bot, asyncio.timeout(PATIENCE):
            await bot.login("token")
            await test(**arguments)

    @functools.wraps(test)
    def wrapper(**arguments):
        asyncio.run(run(arguments))

    return wrapper


def shown(text):
    """Give the text as a reader sees it, without its escapes."""
    return re.sub(r"\\(.)", r"\1", text).replace("\u200b", "")


@contextlib.contextmanager
def locked(file):
    """Keep an edit open in another thread."""
    taken, release = threading.Event(), threading.Event()

    def hold():
        with fl.Campaign.edit(file, create=True):
            taken.set()
            assert release.wait(PATIENCE), "The event loop was blocked."

    with ThreadPoolExecutor(1) as pool:
        holder = pool.submit(hold)
        try:
            assert taken.wait(PATIENCE)
            yield
        finally:
            release.set()
        holder.result()


def test_importing_starts_nothing_and_running_needs_a_token(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["discord_bot.py"])
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    runpy.run_path(str(EXAMPLE))
    with pytest.raises(SystemExit, match="DISCORD_TOKEN"):
        runpy.run_path(str(EXAMPLE), run_name="__main__")
    assert list(tmp_path.iterdir()) == []


def test_running_makes_the_folder_and_uses_the_token(example, tmp_path, monkeypatch):
    tokens = []
    monkeypatch.setattr(discord.Client, "run", lambda bot, token, **_: tokens.append(token))
    monkeypatch.setenv("DISCORD_TOKEN", "token")
    example["main"](tmp_path / "campaigns")
    assert tokens == ["token"]
    assert (tmp_path / "campaigns").is_dir()


def test_open_tables_are_named_by_their_ids(example, tmp_path, monkeypatch):
    bots = []
    monkeypatch.setattr(discord.Client, "run", lambda bot, token, **_: bots.append(bot))
    monkeypatch.setenv("DISCORD_TOKEN", "token")
    monkeypatch.delenv("OPEN_TABLES", raising=False)
    example["main"](tmp_path)
    monkeypatch.setenv("OPEN_TABLES", f"{GUILD}, {OTHER_GUILD}")
    example["main"](tmp_path)
    assert [bot.open_tables for bot in bots] == [set(), {int(GUILD), int(OTHER_GUILD)}]
    monkeypatch.setenv("OPEN_TABLES", "yes")
    with pytest.raises(SystemExit, match="OPEN_TABLES"):
        example["main"](tmp_path)


@logged_in
async def test_the_commands_are_offered_to_servers_alone(chat):
    assert set(chat.commands) == {"check", "fortune", "luck", "log", "level", "party", "undo"}
    for name, command in chat.commands.items():
        assert command["contexts"] == command["integration_types"] == [0]
        for_managers = name in {"level", "party", "undo"}
        assert (command["default_member_permissions"] == MANAGER) == for_managers
        assert all(option["description"].endswith(".") for option in command["options"])


@logged_in
async def test_a_check_is_told_and_kept(chat):
    expected = fl.Campaign(seed=1)
    expected.add(MARA)
    expected.save(chat.file())
    result = expected.check(MARA, difficulty=7, note="the door", data=ORDINARY)
    text = await chat.ask("check", difficulty=7, note="the door")
    assert text == f"Mara makes a check — “the door”\n{fl.explain(result, secret=True)}"
    assert chat.campaign() == expected


@logged_in
async def test_a_party_event_names_those_it_touches(chat):
    game = fl.Campaign(seed=2577)  # Its first throw is triple 5s.
    game.add(MARA, fl.Luck(level=2))
    game.add(TOBIN)
    game.set_party([MARA, TOBIN])
    game.save(chat.file())
    assert "It also touches Tobin" in await chat.ask("check")


@logged_in
async def test_a_games_roll_is_given_as_text(chat):
    expected = fl.Campaign(seed=1)
    expected.add(MARA)
    expected.save(chat.file())
    result = expected.check(MARA, game_roll=fl.GameRoll.from_text("d20+5 >= 17"), data=ORDINARY)
    text = await chat.ask("check", roll="d20+5 >= 17")
    assert shown(text) == f"Mara makes a check with d20+5 >= 17\n{fl.explain(result, secret=True)}"
    assert "difficulty" in await chat.ask("check", roll="d20 >= 5", difficulty=6)
    assert "@everyone" not in await chat.ask("check", roll="@everyone")
    assert chat.campaign() == expected


@pytest.mark.parametrize("chance", ["12.5%", "12.5\uff05"])
@logged_in
async def test_a_chances_dice_are_told_to_nobody(chat, chance):
    fl.Campaign(seed=1, rules=fl.FAIR).save(chat.file())
    exchange = chat.send("check", roll=chance)
    texts = [await exchange.text(), exchange.follow_ups[0]["content"]]
    texts.append(await chat.ask("log", user=TOBIN, name="Tobin"))
    texts.append(await chat.manage("log", last=3))
    (faces,) = [entry.check.game_faces for entry in chat.campaign().log() if entry.check]
    for text in texts:
        assert "a chance of 12.5" in shown(text)
        assert not any(str(face) in text for face in faces)


@logged_in
async def test_each_reader_is_told_their_share_of_a_check(chat):
    game = fl.Campaign(seed=2577)  # Its first throw is triple 5s.
    game.add(MARA, fl.Luck(level=4))
    game.add(TOBIN)
    game.add("Strahd", fl.Luck(level=2))
    game.set_party(game.names)
    game.save(chat.file())
    exchange = chat.send("check", difficulty=10)
    assert shown(await exchange.text()).endswith("It also touches Tobin.")

    (follow_up,) = exchange.follow_ups
    assert follow_up["flags"] & EPHEMERAL
    assert follow_up["content"] == await chat.ask("log")
    assert "it touches Tobin; luck " in shown(follow_up["content"])
    others_log = shown(await chat.ask("log", user=TOBIN, name="Tobin"))
    assert others_log == "5. Mara: exceptional failure on 5, 5, 5; party extra negative"
    assert "Strahd pulls low" in await chat.manage("log", last=1)


@logged_in
async def test_a_players_log_counts_only_what_they_may_see(chat):
    await chat.ask("fortune", note="weather")
    with fl.Campaign.edit(chat.file()) as game:
        for _ in range(30):
            game.note("a plot")
    assert "weather" in await chat.ask("log", last=1)


@pytest.mark.parametrize("guild, is_open", [(GUILD, True), (OTHER_GUILD, False)])
@logged_in
async def test_only_an_open_table_is_told_a_level(chat, guild, is_open):
    chat.open_the_table()
    commands = [("check", {}), ("level", {"player": MARA, "to": 2}), ("log", {}), ("undo", {})]
    for command, values in commands:
        exchange = chat.send(command, permissions=MANAGER, guild=guild, **values)
        await exchange.text()
        assert bool(LEVEL.search(exchange.read_by(is_asker=False))) == is_open


@pytest.mark.parametrize("is_open", [False, True])
@logged_in
async def test_a_secret_check_tells_no_player_the_luck(chat, is_open):
    if is_open:
        chat.open_the_table()
    game = fl.Campaign(seed=1)
    game.add(MARA, fl.Luck(level=4))
    game.save(chat.file())
    result = game.check(MARA, data=SECRET)
    exchange = chat.send("check", secret=True)
    assert await exchange.text() == f"Mara makes a check\n{fl.explain(result, secret=True)}"
    assert exchange.follow_ups == []
    assert chat.campaign() == game

    own_log = shown(await chat.ask("log", last=1))
    assert own_log.startswith(f"2. Mara: {result.grade} on ")
    assert not LEVEL.search(own_log)
    # At an open table, the channel reads a GM's log.
    gms_log = shown(await chat.manage("log", user=GM, last=1))
    assert bool(LEVEL.search(gms_log)) != is_open


@logged_in
async def test_secret_false_does_not_open_the_table(chat):
    exchange = chat.send("check", secret=False)
    await exchange.text()
    assert LEVEL.search(exchange.read_by(is_asker=True))
    assert not LEVEL.search(exchange.read_by(is_asker=False))
    assert chat.campaign().journal[1].data == ORDINARY


@logged_in
async def test_a_players_own_line_does_not_say_what_influenced_it(chat):
    with fl.Campaign.edit(chat.file(), create=True) as game:
        game.add(MARA)
        game.resolve(MARA, [2, 5, 9], influenced_by=[2], data=ORDINARY)
    assert "influenced by Disastrous (2)" in shown(await chat.manage("log", user=GM))
    own_log = shown(await chat.ask("log"))
    assert "influenced" not in own_log
    assert LEVEL.findall(own_log) == ["8"]


@pytest.mark.parametrize("data", [SECRET, ORDINARY])
@logged_in
async def test_luck_that_the_channel_was_not_told_stays_so_when_the_table_is_opened(chat, data):
    with fl.Campaign.edit(chat.file(), create=True) as game:
        game.add(MARA)
        game.resolve(MARA, [2, 4, 8], data=data)
    chat.open_the_table()
    line = "2. Mara: failure on 2, 4, 8; permanent harm"
    assert shown(await chat.ask("log", last=1)) == line
    assert shown(await chat.manage("undo")) == f"Took back {line}"


GM = "100000000000000009"
LEVEL = re.compile(r"[A-Z][a-z]+ \((\d+)\)")
# The GM's characters, and a word that is in each of the GM's notes.
GM_SECRET = re.compile(r"Strahd|Ireena|Cult|plot")
TALLY_OR_OMEN = re.compile(r"omen|vane|\d(st|nd|rd|th)\b|checks? away")
SECRET_NOTE = "hush"  # Each secret check has it, so that a reply about one can be told apart.
PULLING_LEVELS = [2, 3, 13, 14]


def old_campaign():
    """Make each kind of entry that the bot of 1.2.0 made, in a party with the GM's characters."""
    game = fl.Campaign(seed=7)
    for name in NAMES:
        game.add(name)
    game.add("Strahd", fl.Luck(level=2))
    game.add("Ireena", fl.Luck(level=14))
    game.set_party(game.names)
    for name in NAMES:
        game.set_level(name, 5)
        game.check(name, note="the door")
        game.resolve(name, [5, 5, 5], difficulty=10, note=SECRET_NOTE, data=SECRET)
        game.fortune_roll(name, 2)
    return game


def play_at_the_terminal(game, chance):
    """Do what a GM might do to the file between two commands."""
    name = chance.choice(game.names)
    moves = [
        lambda: game.note("a plot"),
        lambda: game.note("a plot", name=name, data=SECRET),
        lambda: game.check(name, note="a plot"),
        lambda: game.check("Strahd", data=SECRET),
        lambda: game.fortune_roll("The Cult", 2, entity="faction"),
        lambda: game.vane(name),
        lambda: game.set_level("Strahd", chance.choice(PULLING_LEVELS)),
        lambda: game.set_level(name, chance.randint(2, 14)),
        lambda: game.set_party(game.names),
    ]
    chance.choice(moves)()


def random_command(chance):
    player, other = chance.sample(list(NAMES), 2)
    return chance.choice(
        [
            ("check", {}),
            ("check", {"difficulty": 10, "note": "the door"}),
            ("check", {"roll": "d20+5 >= 17"}),
            ("check", {"roll": "nonsense"}),
            ("check", {"secret": True, "note": SECRET_NOTE}),
            ("check", {"secret": False}),
            ("fortune", {"stat": 2}),
            ("luck", {}),
            ("log", {"last": 5}),
            ("log", {"last": 25}),
            ("level", {"player": player, "to": chance.choice(PULLING_LEVELS)}),
            ("party", {"first": player, "second": other}),
            ("undo", {}),
        ]
    )


def leaks_in(text, reader):
    """A line may tell one level, and an omen, if it is about the reader and no companion."""
    if GM_SECRET.search(text):
        yield "the GM's own", text
    for line in text.splitlines():
        is_own = re.match(rf"(\d+\. )?{NAMES[reader]}\b", line) is not None
        if len(LEVEL.findall(line)) > is_own or re.search("pulls|influenced", line):
            yield "level", line
        if TALLY_OR_OMEN.search(line) and not is_own:
            yield "tally or omen", line
        if SECRET_NOTE in line and tells_luck(line):
            yield "secret check", line


def tells_luck(text):
    return bool(LEVEL.search(text) or TALLY_OR_OMEN.search(text))


async def play_an_evening(chat, seed, commands):
    """Give the leaks, and how often each player was told their own level."""
    chance = random.Random(seed)
    old_campaign().save(chat.file())
    leaks = []
    own_levels = collections.Counter()
    for number in range(commands):
        if number > 10 and number % 2 == 0:
            with fl.Campaign.edit(chat.file()) as game:
                play_at_the_terminal(game, chance)
        user = chance.choice([GM, GM, *NAMES])
        command, values = random_command(chance)
        permissions = MANAGER if user == GM else 0
        name = NAMES.get(user, "Gamemaster")
        exchange = chat.send(command, user=user, name=name, permissions=permissions, **values)
        await exchange.text()
        for reader in NAMES:
            text = exchange.read_by(is_asker=reader == user)
            leaks.extend(leaks_in(text, reader))
            if values.get("secret") and tells_luck(text):
                leaks.append(("secret check", text))
            own_levels[reader] += LEVEL.search(text) is not None
    return leaks, own_levels


@pytest.mark.parametrize("seed", range(2))
@logged_in
async def test_no_player_is_told_a_secret(chat, seed):
    leaks, own_levels = await play_an_evening(chat, seed, commands=120)
    assert leaks == []
    # A bot that said nothing would keep every secret.
    assert all(own_levels[player] > 0 for player in NAMES)


@logged_in
async def test_an_open_table_is_told_each_kind_of_secret_but_a_secret_checks_luck(chat):
    chat.open_the_table()
    leaks, _ = await play_an_evening(chat, seed=0, commands=120)
    assert {kind for kind, _ in leaks} == {"the GM's own", "level", "tally or omen"}


@logged_in
async def test_the_log_has_present_names_and_no_ids(chat):
    await chat.manage("party", first=TOBIN, second=WREN)
    chat.names[TOBIN] = "**Tobin** the Bold"
    del chat.names[WREN]
    text = await chat.manage("log")
    assert "**" not in text and TOBIN not in text and WREN not in text
    assert "**Tobin** the Bold goes with an absent player" in shown(text)


@pytest.mark.parametrize("values, dice", [({}, 1), ({"stat": 0}, 2), ({"stat": 3}, 3)])
@logged_in
async def test_a_fortune_roll_is_told_and_kept(chat, values, dice):
    text = await chat.ask("fortune", note="weather", **values)
    entry = chat.campaign().journal[1]
    assert (entry.name, entry.note, len(entry.fortune.faces)) == (MARA, "weather", dice)
    assert "rolled " + ", ".join(map(str, entry.fortune.faces)) in text


@logged_in
async def test_looking_makes_no_entry(chat):
    assert "not played" in await chat.ask("luck")
    assert await chat.ask("log") == "There is nothing to show."
    assert chat.campaign().journal == ()


@logged_in
async def test_a_level_is_set_and_taken_back(chat):
    line = "2. Tobin: luck set to Disastrous (2)"
    assert shown(await chat.manage("level", player=TOBIN, to=2)) == line
    assert await chat.ask("luck", user=TOBIN, name="Tobin") == "Tobin has luck at Disastrous (2)."
    assert shown(await chat.manage("log", last=1)) == line
    joining = "1. Tobin: joins at Average (8), with 3d10 and doubles off"
    assert shown(await chat.manage("undo")) == f"Took back {joining}\n{line}"
    assert "not played" in await chat.ask("luck", user=TOBIN)


@logged_in
async def test_a_new_party_takes_its_players_out_of_the_old_one(chat):
    text = await chat.manage("party", first=MARA, second=TOBIN, fourth=WREN)
    assert "Mara goes with Tobin" in text
    assert chat.campaign().companions(MARA) == (TOBIN, WREN)
    await chat.manage("party", first=MARA)
    game = chat.campaign()
    assert [game.companions(name) for name in (MARA, TOBIN, WREN)] == [(), (WREN,), (TOBIN,)]


@pytest.mark.parametrize(
    "command, values",
    [
        ("party", {"first": MARA}),
        ("party", {"first": MARA, "second": GM}),
        ("level", {"player": GM, "to": 2}),
        ("check", {}),
        ("check", {"secret": True}),
        ("fortune", {}),
    ],
)
@logged_in
async def test_undo_takes_back_a_whole_command_and_no_more(chat, command, values):
    fl.Campaign(seed=1).save(chat.file())
    await chat.manage("party", first=MARA, second=TOBIN, third=WREN)
    with fl.Campaign.edit(chat.file()) as game:
        game.set_companions(WREN, [TOBIN, MARA])
    before = chat.campaign()
    await chat.manage(command, user=GM, **values)
    await chat.manage("undo")
    assert chat.campaign() == before
    await chat.manage("undo")
    assert chat.campaign().companions(WREN) == (MARA, TOBIN)
    await chat.manage("undo")
    assert chat.campaign().journal == ()


@logged_in
async def test_a_new_players_secret_check_stays_secret_when_it_is_taken_back(chat):
    chat.open_the_table()
    await chat.ask("check", secret=True)
    joining, roll = shown(await chat.manage("undo")).splitlines()
    assert joining.startswith("Took back 1. Mara: joins at")
    assert not tells_luck(roll)


@logged_in
async def test_two_guilds_are_kept_apart(chat):
    await chat.manage("level", player=MARA, to=2)
    await chat.manage("level", player=MARA, to=14, guild=OTHER_GUILD)
    await chat.ask("fortune", note="elsewhere", guild=OTHER_GUILD)
    assert "elsewhere" not in await chat.ask("log")
    assert chat.campaign().luck(MARA).level == 2
    assert chat.campaign(OTHER_GUILD).luck(MARA).level == 14
    assert chat.file().read_bytes().startswith(b"SQLite format 3")


@logged_in
async def test_luck_follows_the_id_and_not_the_display_name(chat):
    await chat.manage("level", player=MARA, to=2, name="Mara")
    assert "Disastrous" in await chat.ask("luck", name="Mara the Bold")
    await chat.ask("fortune", name="Mara the Bold")
    await chat.ask("fortune", user=TOBIN, name="Mara")
    assert "Average" in await chat.ask("luck", user=TOBIN, name="Mara")
    assert chat.campaign().names == (MARA, TOBIN)


@pytest.mark.parametrize("hostile", HOSTILE)
@logged_in
async def test_no_markup_gets_through_from_a_name_or_a_note(chat, hostile):
    replies = [
        await chat.ask("check", name=hostile, note=hostile),
        await chat.ask("fortune", name=hostile, note=hostile),
        await chat.ask("log", name=hostile, last=1),
        await chat.manage("undo", name=hostile),
    ]
    for text in replies:
        before, note, _ = re.split("[“”]", text)
        assert "\n" not in before
        assert note in before  # the name is the same text
        assert re.fullmatch(r"(\\[^\w\s]|\\_|@\u200b|[A-Za-z0-9 ])+", note)
        assert shown(note) == re.sub("[\n\r\u2028\u202e\0]", " ", hostile)
    assert chat.campaign().journal[1].note == hostile


@logged_in
async def test_a_note_keeps_its_script_and_emoji(chat):
    note = "café 扉 👩\u200d🚀"
    assert note in await chat.ask("check", note=note)


@logged_in
async def test_entries_made_outside_the_bot_are_plain_too(chat):
    with fl.Campaign.edit(chat.file(), create=True) as game:
        game.add("**@everyone**")
        game.note(f"<@{TOBIN}>", name="**@everyone**")
        game.note("x" * 2000)
    text = await chat.manage("log")
    assert not re.search(r"\*\*|@everyone|<@\d", text)
    assert text.endswith("x" * 199 + "…”")


@logged_in
async def test_a_long_log_keeps_its_latest_lines_whole(chat):
    with fl.Campaign.edit(chat.file(), create=True) as game:
        game.add(MARA)
        for _ in range(25):
            game.check(MARA, note="*" * 200)
    notice, *lines = shown(await chat.manage("log", last=25)).splitlines()
    assert notice == f"A message has room for only the latest {len(lines)} of these 25 entries."
    assert lines[-1].startswith("26. ")
    assert all(line.endswith("*" * 200 + "”") for line in lines)


@logged_in
async def test_one_entry_that_is_too_long_is_cut(chat):
    with fl.Campaign.edit(chat.file(), create=True) as game:
        for number in range(15):
            game.add(str(int(MARA) + number))
        game.set_party(game.names)
    assert (await chat.manage("log")).endswith("…")


@pytest.mark.parametrize(
    "command, values",
    [("level", {"player": MARA, "to": 15}), ("party", {"first": MARA}), ("undo", {})],
)
@logged_in
async def test_only_a_manager_may_overrule(chat, command, values):
    await chat.ask("check")
    before = chat.campaign()
    moderator = discord.Permissions(manage_messages=True, kick_members=True).value
    exchange = chat.send(command, permissions=moderator, **values)
    assert "Manage Server" in await exchange.text()
    assert exchange.message["flags"] & EPHEMERAL
    assert chat.campaign() == before


@logged_in
async def test_a_direct_message_is_turned_down(chat):
    for command in ("check", "fortune", "luck", "log"):
        assert "in a server" in await chat.ask(command, guild=None)
    assert "Manage Server" in await chat.ask("undo", guild=None)
    assert list(chat.bot.folder.iterdir()) == []


@logged_in
async def test_a_refusal_is_a_short_reply_and_changes_nothing(chat):
    await chat.ask("log")
    assert shown(await chat.manage("undo")) == "There is nothing to undo."
    assert "twice" in await chat.manage("party", first=MARA, second=MARA)
    assert chat.campaign().journal == ()


@pytest.mark.parametrize("fault", ["damaged", "folder"])
@logged_in
async def test_a_path_goes_to_the_log_and_not_to_the_chat(chat, caplog, fault):
    if fault == "damaged":
        chat.file().write_bytes(b"SQLite format 3\0" + b"?" * 200)
    else:
        chat.file().mkdir()
    text = await chat.ask("check")
    assert text == "Something went wrong. The bot's owner can find out what in its log."
    assert chat.file().name in caplog.text


@logged_in
async def test_many_commands_at_once_lose_no_entry(chat):
    rolls = list(itertools.product((GUILD, OTHER_GUILD), (MARA, TOBIN, WREN), "abcdefgh"))
    await asyncio.gather(
        *[chat.ask("check", guild=guild, user=user, note=note) for guild, user, note in rolls]
    )
    kept = []
    for guild in (GUILD, OTHER_GUILD):
        for entry in chat.campaign(guild).journal:
            if entry.action is fl.Action.CHECK:
                kept.append((guild, entry.name, entry.note))
    assert sorted(kept) == rolls


@logged_in
async def test_a_locked_file_holds_up_only_its_own_guild(chat):
    # Fewer threads than there are commands waiting.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(2))
    with locked(chat.file()):
        waiting = [chat.send("check") for _ in range(5)]
        for exchange in waiting:
            await exchange.deferred.wait()
        assert "makes a check" in await chat.ask("check", guild=OTHER_GUILD)
        assert not any(exchange.answered.is_set() for exchange in waiting)
    for exchange in waiting:
        assert "makes a check" in await exchange.text()
    actions = [entry.action for entry in chat.campaign().journal]
    assert actions.count(fl.Action.CHECK) == len(waiting)
