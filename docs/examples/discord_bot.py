"""A Discord bot that keeps a campaign for each server, in a SQLite file of its own.

Everyone has /check, /fortune, /luck and /log. Those who may manage the server are its GMs, and also
have /level, /party and /undo. A player's luck is told only to that player and the GMs, and
the luck of a secret check to no player.

Make an application in Discord's developer portal, and invite it with the scopes ``bot`` and
``applications.commands``. It needs no permissions and no privileged intents. Then:

    pip install fortune_luck "discord.py>=2.5"
    DISCORD_TOKEN=... python discord_bot.py [FOLDER]

The files go in FOLDER, or in ``campaigns``. ``fortune-luck campaign`` can work on them meanwhile.
To tell everything to everyone in some servers, set OPEN_TABLES to their ids, with commas between.

This bot has not been run on Discord. It is tested against discord.py's own classes, offline.
"""

import asyncio
import contextlib
import logging
import os
import re
import string
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

import attrs
import discord
from discord import app_commands

import fortune_luck as fl

MESSAGE_LIMIT = 2000
NOTE_LIMIT = 200
LOG_DEPTH = 500  # How far back /log looks for entries that a player may see.
USER_ID = re.compile(r"\b[0-9]{17,20}\b")
USER_TAG = re.compile(r"<@([0-9]+)>")
# The data of a roll that was made in the chat says which players were told its luck.
TOLD_TO_NOBODY = {"secret": True}  # Saved campaigns hold this, so it must keep its form.
TOLD_TO_ROLLER = {"luck_told_to": "roller"}
TOLD_TO_EVERYONE = {"luck_told_to": "everyone"}
# In the data of the note that ends a command of several entries: the number of its first entry.
COMMAND_START = "discord_command_start"
JOINERS = "\u200c\u200d"  # They do not print, but emoji and some scripts need them.
PERCENT_SIGNS = ("%", "\uff05")  # Of all rolls, only a chance ends in one.

logger = logging.getLogger(__name__)


class LuckBot(discord.Client):
    def __init__(self, folder: Path, open_tables: Collection[int] = ()) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
        )
        self.folder = folder
        self.open_tables = open_tables
        self.turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        commands: list[app_commands.Command[Any, ..., None]]
        commands = [check, fortune, luck, log, level, party, undo]
        for command in commands:
            self.tree.add_command(command)
        self.tree.error(report_error)

    async def setup_hook(self) -> None:
        await self.tree.sync()


Interaction = discord.Interaction[LuckBot]
Action = Callable[[fl.Campaign], str]
Note = app_commands.Range[str, 1, NOTE_LIMIT]


def is_open_table(interaction: Interaction) -> bool:
    return interaction.guild_id in interaction.client.open_tables


def roll_data(interaction: Interaction, *, secret: bool = False) -> Mapping[str, object]:
    if secret:
        return TOLD_TO_NOBODY
    if is_open_table(interaction):
        return TOLD_TO_EVERYONE
    return TOLD_TO_ROLLER


async def play(interaction: Interaction, action: Action, *, private: bool = False) -> None:
    """Do something to this server's campaign, and reply with the text that it returns."""
    await reply(interaction, await run_action(interaction, action, private=private))


async def run_action(interaction: Interaction, action: Action, *, private: bool = False) -> str:
    if interaction.guild is None:
        raise app_commands.NoPrivateMessage
    # Discord waits 3 seconds for an answer, but 15 minutes once it is deferred.
    await interaction.response.defer(ephemeral=private)
    bot = interaction.client
    file = bot.folder / f"{interaction.guild.id}.db"
    # The file has its own lock. This one keeps a server that waits from taking every thread.
    async with bot.turns[interaction.guild.id]:
        text = await asyncio.to_thread(edit_campaign, file, action)
    return await with_names(interaction, text)


def edit_campaign(file: Path, action: Action) -> str:
    """Lock, change and save. This blocks, so all of it runs in a thread."""
    with fl.Campaign.edit(file, create=True) as game:
        start = latest_number(game) + 1
        text = action(game)
        if latest_number(game) > start:
            # Nothing else in the journal would tell /undo where the command began.
            note = f"The entries from {start} to here are one command in the chat."
            game.note(note, data={COMMAND_START: start})
        return text


def latest_number(game: fl.Campaign) -> int:
    latest = game.log(last=1)
    return latest[0].number if latest else 0


def command_start(entry: fl.Entry) -> int | None:
    """Give the number of a command's first entry, if this is the note that ends it."""
    if entry.action is not fl.Action.NOTE or not isinstance(entry.data, Mapping):
        return None
    start = entry.data.get(COMMAND_START)
    return start if isinstance(start, int) else None


def undo_command(game: fl.Campaign) -> list[fl.Entry]:
    """Take back all that the latest command did, and give its entries in the journal's order."""
    latest = game.undo()
    start = command_start(latest)
    if start is None:
        return [latest]
    entries: list[fl.Entry] = []
    while latest_number(game) >= start:
        entries.insert(0, game.undo())
    return entries


async def reply(interaction: Interaction, text: str) -> None:
    text = shorten(text, MESSAGE_LIMIT)
    if interaction.response.is_done():
        await interaction.edit_original_response(content=text)
    else:
        await interaction.response.send_message(text, ephemeral=True)


async def report_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    cause: Exception = error
    if isinstance(error, app_commands.CommandInvokeError):
        cause = error.original

    if isinstance(cause, app_commands.NoPrivateMessage):
        text = "Each server has its own campaign, so use this command in a server."
    elif isinstance(cause, app_commands.MissingPermissions):
        text = "That takes the Manage Server permission."
    elif isinstance(cause, fl.InvalidRequestError):
        text = await with_names(interaction, with_tags(str(cause)))
    else:
        # Any other message may hold a path, which is for the bot's owner alone.
        logger.error("A command failed in server %s.", interaction.guild_id, exc_info=cause)
        text = "Something went wrong. The bot's owner can find out what in its log."
    await reply(interaction, text)


def shorten(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return text[: limit - 1] + "…"


def plain(text: str) -> str:
    """Make one line that Discord shows as it stands, with no markup, mention or link.

    ``discord.utils.escape_markdown`` would let through links, and tags such as ``<#channel>``.
    """
    characters = []
    for character in text:
        if character == "@":
            characters.append("@\u200b")  # A backslash does not stop @everyone.
        elif character in string.punctuation:
            characters.append("\\" + character)
        elif character.isprintable() or character in JOINERS:
            characters.append(character)
        else:
            characters.append(" ")
    return "".join(characters)


def with_tags(text: str) -> str:
    """Make the library's words plain, and tag the user ids in them for `with_names`."""
    return USER_ID.sub(r"<@\g<0>>", plain(text))


async def with_names(interaction: Interaction, text: str) -> str:
    """Put names in place of tags. Discord would show a raw id for a user it has not cached."""
    names = {}
    for user_id in set(USER_TAG.findall(text)):
        names[user_id] = await display_name(interaction, int(user_id))
    return USER_TAG.sub(lambda tag: plain(names[tag[1]]), text)


async def display_name(interaction: Interaction, user_id: int) -> str:
    if user_id == interaction.user.id:
        return interaction.user.display_name
    if interaction.guild is not None:
        with contextlib.suppress(discord.HTTPException):
            member = await interaction.guild.fetch_member(user_id)
            return member.display_name
    return "an absent player"


def describe_note(note: str | None) -> str:
    if note is None:
        return ""
    return f" — “{plain(shorten(note, NOTE_LIMIT))}”"


def describe_for(interaction: Interaction, entry: fl.Entry) -> str | None:
    """Tell as much of an entry as the readers of the reply may know, which may be nothing."""
    if command_start(entry) is not None:
        return None
    if is_open_table(interaction):
        # Luck that was kept from the channel when it was rolled stays so.
        if entry.data in (TOLD_TO_NOBODY, TOLD_TO_ROLLER):
            return describe_public_roll(entry)
        return describe_entry(entry)
    if interaction.permissions.manage_guild:
        return describe_entry(entry)
    if not was_told(entry):
        return None
    if entry.name == str(interaction.user.id) and entry.data != TOLD_TO_NOBODY:
        return describe_own_roll(entry)
    return describe_public_roll(entry)


def was_told(entry: fl.Entry) -> bool:
    """Say whether an entry is a player's roll in the channel. Any other may be the GM's secret."""
    is_roll = entry.action in (fl.Action.CHECK, fl.Action.FORTUNE)
    is_players = USER_ID.fullmatch(entry.name or "") is not None
    is_marked = entry.data in (TOLD_TO_NOBODY, TOLD_TO_ROLLER, TOLD_TO_EVERYONE)
    return is_roll and is_players and is_marked


def players_among(names: tuple[str, ...]) -> tuple[str, ...]:
    """Leave out the GM's characters, whose names are not user ids."""
    return tuple(name for name in names if USER_ID.fullmatch(name))


def describe_public_roll(entry: fl.Entry) -> str:
    """Tell the dice, the grade and the events."""
    record = entry.check
    if record is None:
        return describe_entry(entry)  # A fortune roll has no luck in it.
    faces = record.game_faces or record.faces
    dice = ", ".join(map(str, faces)) or "no roll"
    if record.game_text and record.game_text.endswith(PERCENT_SIGNS):
        dice = f"a chance of {record.game_text}"  # Its dice would mean nothing to a player.
    events = [event.replace("_", " ") for event in record.events]
    line = "; ".join([f"{entry.number}. {entry.name}: {record.grade} on {dice}", *events])
    return with_tags(line) + describe_note(entry.note)


def describe_own_roll(entry: fl.Entry) -> str:
    """Tell the roller's luck as well, but nothing of their companions'."""
    if entry.check is None:
        return describe_entry(entry)
    touched = players_among(entry.check.touched)
    # With no pulls to name, the line would give the levels in influenced_by.
    record = attrs.evolve(entry.check, influenced_by=(), pulls={}, touched=touched)
    return describe_entry(attrs.evolve(entry, check=record))


def describe_entry(entry: fl.Entry) -> str:
    """Tell all of an entry."""
    if entry.action is fl.Action.NOTE:
        return with_tags(f"{entry.number}. {entry.name or 'Note'}") + describe_note(entry.note)
    # The note is set apart, so that an id typed in it does not become a name.
    without_note = attrs.evolve(entry, note=None)
    return with_tags(str(without_note)) + describe_note(entry.note)


def describe_latest(game: fl.Campaign) -> str:
    return describe_entry(game.log(last=1)[0])


def join(game: fl.Campaign, user: discord.User | discord.Member) -> str:
    """Give a user's name in the campaign, which is their id. Add them if they are new."""
    name = str(user.id)
    if name not in game.names:
        game.add(name)
    return name


@app_commands.command(description="Make a check with your luck.")
@app_commands.describe(
    difficulty="What a success needs; 6 if left out.",
    roll="Your game's own roll, such as d20+5 >= 17 or 12.5%, in place of a difficulty.",
    secret="Tell the result, but not your luck, even to you.",
    note="What it is for.",
)
async def check(
    interaction: Interaction,
    difficulty: app_commands.Range[int, 1, 30] | None = None,
    roll: app_commands.Range[str, 1, 200] | None = None,
    secret: bool = False,
    note: Note | None = None,
) -> None:
    data = roll_data(interaction, secret=secret)
    own_line: str | None = None

    def action(game: fl.Campaign) -> str:
        nonlocal own_line
        if difficulty is not None and roll is not None:
            return "Give either a difficulty or a roll. A roll has its own target."
        name = join(game, interaction.user)
        terms: dict[str, Any] = {}
        heading = f"<@{name}> makes a check"
        if difficulty is not None:
            terms["difficulty"] = difficulty
        if roll is not None:
            terms["game_roll"] = fl.GameRoll.from_text(roll)
            heading += f" with {plain(roll)}"
        result = game.check(name, note=note, data=data, **terms)
        story = fl.explain(result, secret=data != TOLD_TO_EVERYONE)
        lines = [heading + describe_note(note), story]
        touched = game.touched(name, result)
        if not is_open_table(interaction):
            touched = players_among(touched)
        if data == TOLD_TO_ROLLER:
            own_line = describe_own_roll(game.log(last=1)[0])
        if touched:
            lines.append(with_tags(f"It also touches {', '.join(touched)}."))
        return "\n".join(lines)

    await play(interaction, action)
    # This must come second: a follow-up that is sent first takes the place of the public reply.
    if own_line is not None:
        text = await with_names(interaction, own_line)
        await interaction.followup.send(shorten(text, MESSAGE_LIMIT), ephemeral=True)


@app_commands.command(description="Make a fortune roll.")
@app_commands.describe(stat="Your dots; leave it out for plain luck.", note="What it is for.")
async def fortune(
    interaction: Interaction,
    stat: app_commands.Range[int, 0, 20] | None = None,
    note: Note | None = None,
) -> None:
    def action(game: fl.Campaign) -> str:
        name = join(game, interaction.user)
        result = game.fortune_roll(name, stat, note=note, data=roll_data(interaction))
        return f"<@{name}> makes a fortune roll{describe_note(note)}\n{fl.explain(result)}"

    await play(interaction, action)


@app_commands.command(description="Show your luck.")
async def luck(interaction: Interaction) -> None:
    def action(game: fl.Campaign) -> str:
        name = str(interaction.user.id)
        if name not in game.names:
            return "You have not played here yet. Try /check."
        present = game.luck(name).level
        return f"<@{name}> has luck at {present.label} ({present})."

    await play(interaction, action, private=True)


@app_commands.command(description="Show the latest entries of the journal.")
@app_commands.describe(last="How many; 10 if left out.")
async def log(interaction: Interaction, last: app_commands.Range[int, 1, 25] = 10) -> None:
    def action(game: fl.Campaign) -> str:
        lines = [describe_for(interaction, entry) for entry in game.log(last=LOG_DEPTH)]
        shown = [line for line in lines if line is not None]
        return "\n".join(shown[-last:]) or "There is nothing to show."

    text = await run_action(interaction, action, private=not is_open_table(interaction))
    await reply(interaction, latest_lines(text))


def latest_lines(text: str) -> str:
    """Keep as many of the last lines as a message can hold, and say how many that is."""
    lines = text.split("\n")
    shown = len(lines)
    while shown > 1 and len(text) > MESSAGE_LIMIT:
        shown -= 1
        notice = f"A message has room for only the latest {shown} of these {len(lines)} entries."
        text = "\n".join([notice, *lines[-shown:]])
    return text


# default_permissions hides a command, but a server can overrule it; has_permissions enforces it.
@app_commands.command(description="Set a player's luck.")
@app_commands.describe(player="Whose luck.", to="From 1, the worst, to 15. Average is 8.")
@app_commands.default_permissions(manage_guild=True)
@app_commands.checks.has_permissions(manage_guild=True)
async def level(
    interaction: Interaction, player: discord.User, to: app_commands.Range[int, 1, 15]
) -> None:
    def action(game: fl.Campaign) -> str:
        game.set_level(join(game, player), to)
        return describe_latest(game)

    await play(interaction, action, private=not is_open_table(interaction))


@app_commands.command(description="Make players one another's companions, or have one go alone.")
@app_commands.describe(
    first="The first player.",
    second="The second player. Leave the rest out to have the first go alone.",
    third="The third player.",
    fourth="The fourth player.",
    fifth="The fifth player.",
    sixth="The sixth player.",
)
@app_commands.default_permissions(manage_guild=True)
@app_commands.checks.has_permissions(manage_guild=True)
async def party(
    interaction: Interaction,
    first: discord.User,
    second: discord.User | None = None,
    third: discord.User | None = None,
    fourth: discord.User | None = None,
    fifth: discord.User | None = None,
    sixth: discord.User | None = None,
) -> None:
    def action(game: fl.Campaign) -> str:
        players = (first, second, third, fourth, fifth, sixth)
        names = [join(game, player) for player in players if player is not None]
        # set_party changes only those it names, so first take them out of their old parties.
        for other in game.names:
            companions = game.companions(other)
            staying = tuple(name for name in companions if name not in names)
            if other not in names and staying != companions:
                game.set_companions(other, staying)
        game.set_party(names)
        return describe_latest(game)

    await play(interaction, action)


@app_commands.command(description="Take back the latest command that changed the journal.")
@app_commands.default_permissions(manage_guild=True)
@app_commands.checks.has_permissions(manage_guild=True)
async def undo(interaction: Interaction) -> None:
    def action(game: fl.Campaign) -> str:
        lines = [describe_for(interaction, entry) for entry in undo_command(game)]
        return "Took back " + "\n".join(line for line in lines if line is not None)

    await play(interaction, action, private=not is_open_table(interaction))


def main(folder: Path) -> None:
    token = os.environ.get("DISCORD_TOKEN")
    if not token:
        sys.exit("Set DISCORD_TOKEN to the bot's token.")
    server_ids = os.environ.get("OPEN_TABLES", "").replace(",", " ").split()
    if not all(server_id.isdecimal() for server_id in server_ids):
        sys.exit("Set OPEN_TABLES to the ids of servers, with commas between.")
    open_tables = {int(server_id) for server_id in server_ids}
    folder.mkdir(parents=True, exist_ok=True)
    LuckBot(folder, open_tables).run(token, root_logger=True)


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "campaigns"))
