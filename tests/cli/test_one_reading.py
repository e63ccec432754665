"""A line at the prompt gives the command that was meant, or is refused."""

import io
import random
import sys
from typing import NamedTuple

import pytest

import fortune_luck as fl
from fortune_luck.cli import build_parser
from fortune_luck.cli.typed_line import TypedLine


@pytest.fixture
def play(run, monkeypatch):
    run("campaign new game.db --seed 1")
    run("campaign add game.db Mara Tobin")

    def lines(*typed):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(typed)))
        return run("play game.db")

    return lines


def journal():
    return fl.Campaign.load("game.db").journal


@pytest.mark.parametrize(
    "line, advice",
    [
        ("fortune Goblin 1 --entity npc", 'fortune "Goblin 1" --entity'),
        ("fortune Mara 2 --stat 4", "--stat twice"),
        ("fortune Mara 35", "--stat 2 --dice 35"),
        ("fortune 35", "--stat 35"),
        ("fortune Mara --note the door 2", "--stat 2"),
        ("add Bo, Anna --doubles off", "leave it out for off"),
        ("add --doubles off Anna, Bo", "leave it out for off"),
        ("add Bo --alone Anna", "before the flags"),
        ("Mara --note the door 259", '--note "the door" --dice 259'),
        ("Mara --influenced-by 14 2 5 9", '--influenced-by 14 --dice "2 5 9"'),
        ("Mara --game d20 >= 9 --throws 12 2 5 9", '--throws 12 --dice "2 5 9"'),
        ("Mara 259 --note the duke --Secret", "mean --secret"),
        ("Mara 259 --note the duke \u2014secret", "mean --secret"),
        ("Mara 259 --note the duke -secret", "mean --secret"),
        ("Mara 259 --note the duke -- secret", "mean --secret"),
        ("Mara 259 --note the duke--secret", "mean --secret"),
        ("Mara --game d% <= 45 --throws 7 3", "--throws 73"),
        ("Mara --difficulty 3 --difficulty 4", "would override"),
        ("Mara 259 --dice 123", "--dice twice"),
        ("Mara -c other.db", "leave -c out"),
        ("set Mara --level 3 4", "'4'"),
        ("rename Tobin to Toby", 'rename "Tobin" "Toby"'),
        ("vane Mara 789 159", "ends after 1 throw"),
        ("odds Mara --fortune 2", "does not go with --fortune"),
        ("help roll fortune", "no help on"),
        ("Mara d20+5 >= 17", 'Mara --game "d20+5 >= 17"'),
        ("Mara --game d20+5 vs 17", "d20+5 >= 17 to roll high"),
        ("Mara --game d20 <= 12 crit 20", "d20 <= 12 crit 1"),
        ("Mara 259 d20+5 >= 17", '--dice 259 --game "d20+5 >= 17"'),
        ("fortune crew 2", "fortune --entity crew --stat 2"),
        ("show Mara", "summary Mara"),
        ("remove Mara, Tobin", "remove Mara, and then: remove Tobin"),
        ("party " + "Mara " * 1990, "at most 1000"),
    ],
    ids=lambda text: ascii(text[:45]),
)
def test_a_refusal_says_what_to_type(play, line, advice):
    status, out, err = play(line)
    assert (status, out) == (2, "") and advice in err
    assert len(journal()) == 3


@pytest.mark.parametrize(
    "line, advice",
    [
        ("play lost.db", "fortune-luck campaign new lost.db"),
        ("campaign add game.db Bo, Anna --doubles off", "leave it out for off"),
        ("campaign add game.db --doubles off Anna", "leave it out for off"),
        ("campaign add game.db Bo, Old Tom", '"Old Tom"'),
        ('roll --game "d% <= 45" --throws 7 3', "--throws 73"),
        ('roll --game "d% <= 45" --level 4 --throws 70 0', "--throws 70/0"),
        ("fortune 35", "--stat 2 --dice 35"),
        ("fortune crew 2", "--entity crew --stat 2"),
        ("roll Mara d20+5 -c game.db", '--game "d20+5"'),
        ("campaign show game.db Mara", "summary Mara"),
        ("campaign remove game.db Mara, Tobin", "one name at a time"),
        ("simulate --seed 1 --replay 0 --workers 2", "--workers"),
    ],
)
def test_the_shell_refuses_the_same_slips(run, play, line, advice):
    status, out, err = run(line)
    assert (status, out) == (2, "") and advice in err
    assert len(journal()) == 3


def test_a_line_with_one_reading_is_played(play):
    lines = [
        "fortune Goblin 1 --entity npc --stat 3",
        "note Tobin spends 2 karma",
        'note "Tobin is late"',
        "Mara --note room 12",
        "Mara 259 --note room 101",
        "Tobin --game d% <= 45 --dice 259 --throws 7/3",
    ]
    assert play(*lines).status == 0
    goblin, karma, late, room, typed, percentile = journal()[3:]
    assert (goblin.name, len(goblin.fortune.faces)) == ("Goblin 1", 3)
    assert (karma.name, karma.note, late.name) == ("Tobin", "Tobin spends 2 karma", None)
    assert (room.note, typed.note, typed.check.faces) == ("room 12", "room 101", (2, 5, 9))
    assert percentile.check.game_faces == (7,)


def test_help_at_the_prompt_asks_for_no_file(play):
    overview = play("help").out
    assert "--charm" in overview and "--alone" in overview
    for command in "add", "set", "show", "note", "roll", "odds":
        out = play(f"help {command}").out
        assert out.startswith(f"usage: {command} ")
        assert not any(word in out for word in ("] file", "  file ", "game.db", "--campaign"))


def test_the_lines_that_help_shows_are_played(play):
    lines = [line.split("  ")[0] for line in play("help").out.splitlines()[:6]]
    lines += ["fortune 2 --entity faction", "vane Mara 789", "add Bo, Old Tom --doubles"]
    for line in lines:
        assert play(line).status == 0, line


# The property

NAMES = ["Mara", "Big", "Ash", "Big Ash", "Goblin", "Goblin 1", "Agent 259", "D'Arcy", "Di, Jr", "No"]  # fmt: skip
NEW_NAMES = ["Zed", "Old Tom", "Orc 2", "off", "Unit 1 2 3", "Mara Two", "O'Neil", "to Be"]
PROSE = [*NAMES, *"the door 2 5 9 259 35 it's off very bad -2 - d20 >= said, now".split()]
PARSER = build_parser()


class Part(NamedTuple):
    """Some words of a line, and what they are meant to give."""

    typed: str
    meaning: dict
    is_loose: bool = False


def maybe_quoted(rng, text):
    return f'"{text}"' if rng.random() < 0.2 else text


def prose(rng):
    return " ".join(rng.choices(PROSE, k=rng.randint(1, 4)))


def flag(rng, name, text, value):
    dest = name.removeprefix("--").replace("-", "_")
    return Part(f"{name}{rng.choice('   =')}{maybe_quoted(rng, text)}", {dest: value})


def switch(name):
    return Part(f"--{name}", {name: True})


def one_name(rng, names):
    name = rng.choice(names)
    return Part(maybe_quoted(rng, name), {"name": name}, is_loose=True)


def name_list(rng, names):
    chosen = rng.sample(names, rng.randint(1, 3))
    # Commas between new names are for all of them or none; without any, a word is a name.
    needs_commas = names is NEW_NAMES and any(" " in name for name in chosen)
    separator = ", " if needs_commas or rng.random() < 0.5 else " "
    typed = separator.join(maybe_quoted(rng, name) for name in chosen)
    return Part(typed, {"names": chosen}, is_loose=True)


def note_flag(rng):
    text = prose(rng)
    return flag(rng, "--note", text, text)


def level_flag(rng):
    return flag(rng, "--level", *rng.choice([("very bad", 5), ("bad", 6), ("2", 2)]))


def intended_roll(rng):
    dice = rng.choice(["259", "2 5 9", "2,5,9", "1 1 10"])
    bare_dice = Part(dice, {"dice": [dice]}, is_loose=True)
    levels = rng.sample(range(1, 16), rng.randint(1, 4))
    throws = " ".join(str(rng.randint(1, 20)) for _ in range(rng.randint(1, 3)))
    optional = [
        rng.choice([bare_dice, flag(rng, "--dice", dice, [dice])]),
        note_flag(rng),
        switch("secret"),
        flag(rng, "--charm", "2", 2),
        flag(rng, "--influenced-by", " ".join(map(str, levels)), levels),
        flag(rng, "--throws", throws, [throws]),
        flag(rng, "--game", "d20 + 5 >= 17", fl.GameRoll.from_text("d20+5 >= 17")),
    ]
    return "roll", [one_name(rng, NAMES)], optional


def intended_fortune(rng):
    stat = rng.choice(["1", "2", "259"])
    bare_stat = Part(stat, {"stat": int(stat)}, is_loose=True)
    optional = [
        rng.choice([bare_stat, flag(rng, "--stat", stat, int(stat))]),
        note_flag(rng),
        flag(rng, "--position", "1", 1),
    ]
    if rng.random() < 0.5:
        return "fortune", [], [one_name(rng, NAMES), *optional]
    return "fortune", [one_name(rng, NEW_NAMES), flag(rng, "--entity", "npc", "npc")], optional


def intended_add(rng):
    optional = [switch("alone"), switch("doubles"), level_flag(rng)]
    return "add", [name_list(rng, NEW_NAMES)], optional


def intended_set(rng):
    optional = [switch("alone"), level_flag(rng), flag(rng, "--doubles", "off", "off")]
    return "set", [one_name(rng, NAMES)], optional


def intended_party(rng):
    return "party", [name_list(rng, NAMES)], []


def intended_companions(rng):
    return "companions", [one_name(rng, NAMES), name_list(rng, NAMES)], []


def intended_rename(rng):
    new_name = rng.choice(NEW_NAMES)
    new_part = Part(maybe_quoted(rng, new_name), {"new_name": new_name}, is_loose=True)
    return "rename", [one_name(rng, NAMES), new_part], []


def intended_note(rng):
    name = rng.choice(NAMES)
    text = prose(rng)
    if rng.random() < 0.3:
        text = f"{name} {text}"
        return "note", [Part(text, {"text": text, "name": name}, is_loose=True)], []
    text_part = Part(maybe_quoted(rng, text), {"text": text}, is_loose=True)
    return "note", [text_part, flag(rng, "--name", name, name)], []


def written(rng, command, parts):
    """Put loose words anywhere among the flags, but keep them in their order."""
    flags = [part for part in parts if not part.is_loose]
    rng.shuffle(flags)
    loose = [part for part in parts if part.is_loose]
    places = sorted(rng.choice([0, rng.randint(0, len(flags))]) for _ in loose)
    line = list(flags)
    for place, part in reversed(list(zip(places, loose, strict=True))):
        # Numbers straight after --dice are dice, and a note does not end in a new name.
        follows_note = place > 0 and "note" in flags[place - 1].meaning
        is_new_name = part.meaning.get("name") in NEW_NAMES
        line.insert(0 if follows_note and is_new_name else place, part)
    return " ".join([command, *(part.typed for part in line)])


def given_values(line):
    """Give what a line sets, leaving out whatever keeps its default."""
    pools = dict.fromkeys(NAMES, (10, 10, 10))
    args = PARSER.read(TypedLine(line, pools).arguments(PARSER, "game.db"))
    values = {}
    for key, value in vars(args).items():
        if key not in ("file", "campaign", "given_flags") and value != args.parser.get_default(key):
            values[key] = value
    return values


@pytest.mark.parametrize(
    "intend",
    [
        intended_roll,
        intended_fortune,
        intended_add,
        intended_set,
        intended_party,
        intended_companions,
        intended_rename,
        intended_note,
    ],
)
def test_a_line_gives_the_intended_command_or_a_refusal(intend):
    rng = random.Random(intend.__name__)
    played = 0
    for _ in range(500):
        command, required, optional = intend(rng)
        parts = required + [part for part in optional if rng.random() < 0.5]
        line = written(rng, command, parts)
        meant = {key: value for part in parts for key, value in part.meaning.items()}
        try:
            given = given_values(line)
        except fl.InvalidRequestError as error:
            for suggestion in str(error).splitlines()[1:]:
                if "--stat 259" not in suggestion:
                    given_values(suggestion)  # each has just one reading
            continue
        assert given == meant, line
        played += 1
    assert played > 250
