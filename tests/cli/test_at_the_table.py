"""A game's own roll on the command line, and the prompt."""

import gc
import io
import json
import os
import sys

import pytest

import fortune_luck as fl
from fortune_luck.cli.typed_line import completions

ATTACK = '--game "d20+5 >= 17"'


@pytest.fixture
def game(run):
    run("campaign new game.db --seed 1")
    run("""campaign add game.db Mara Tobin "Big Ash" "D'Arcy" --alone""")
    return lambda: fl.Campaign.load("game.db")


@pytest.fixture
def play(run, game, monkeypatch):
    def lines(*typed, data=None):
        data = data or "".join(f"{line}\n" for line in typed).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return run("play game.db")

    return lines


@pytest.mark.parametrize(
    "roll, typed, throws",
    [
        ("d20 >= 10", "12 19", [[12], [19]]),
        ("2d6 >= 7", "3,4 6,1", [[3, 4], [6, 1]]),
        ("2d10 >= 15", "10,9 1,10", [[10, 9], [1, 10]]),
        ("2dF >= 0", "-1,0 +1,-1", [[-1, 0], [1, -1]]),
    ],
)
def test_a_games_real_throws_are_typed_one_after_another(run, roll, typed, throws):
    done = run(f"roll --level 12 --dice 259 --json --throws {typed} --game", roll)
    assert json.loads(done.out)["game_throws"] == throws


def test_the_command_throws_whichever_dice_were_not_typed_and_the_campaign_counts_them(run, game):
    dice = fl.SeededDice(1)
    run(f"roll Mara -c game.db {ATTACK} --dice 259")
    run(f"roll Tobin -c game.db {ATTACK} --throws 13")
    first, second = (entry.check for entry in game().log(last=2))
    assert (first.faces, first.game_faces) == ((2, 5, 9), (dice.roll(20),))
    assert (second.faces, second.game_faces) == (tuple(dice.roll(10) for _ in range(3)), (13,))
    assert game().journal[-1].draws == 4
    alone = json.loads(run(f"roll {ATTACK} --dice 259 --seed 1 --json").out)
    assert tuple(alone["game_faces"]) == first.game_faces


@pytest.mark.parametrize(
    "line, message",
    [
        ("roll --throws 12", "needs --game"),
        (f"roll {ATTACK} --difficulty 6", "--difficulty does not go with --game"),
        (f"odds {ATTACK} --modifier 1", "--modifier does not go with --game"),
        (f"roll {ATTACK} --level 4 --dice 259 --throws 12", "needs 2 of the game's throws"),
        (f"roll {ATTACK} --throws 21", "from 1 to 20"),
        (f"roll {ATTACK} --throws 12 -n 2", "does not go with -n"),
        ('roll --game "2d6 >= 7" --dice 259 --throws 12', "needs 2 faces"),
        ('roll --game "2d6 >= 7" --dice 259 --throws 34 61', "not 34"),
        ('roll --game "2d6 >= 7" --dice 259 --throws 3,4 12', "needs 2 faces"),
        ('roll --game "d% <= 45" --dice 259 --throws 40,5', "percentile dice as one number"),
        ("roll --game d20+5", "at its end"),
        ("roll --level 1 --dice 259", "without any dice"),
        (f"roll --level 1 {ATTACK} --throws 12", "without any dice"),
    ],
)
def test_dice_that_do_not_fit_are_refused(run, line, message):
    status, out, err = run(line)
    assert (status, out) == (2, "") and message in err


def test_a_throw_that_was_not_needed_gets_a_warning(run):
    status, _, err = run(f"roll {ATTACK} --dice 259 --throws 12 19")
    assert status == 0 and "took 1 throw" in err


@pytest.mark.parametrize(
    "line",
    [
        "roll --pool 3d8 --pool 3d6",
        "roll -n 1 -n 2",
        "roll -c a.db --campaign b.db",
        "simulate --runs 5 --characters 6",
    ],
)
def test_a_repeated_flag_overrides_nothing(run, line):
    status, out, err = run(line)
    assert (status, out) == (2, "") and "would override" in err
    assert run("roll --pool 3d8 --pool 3d8").status == 0


def test_a_ten_is_one_die_even_where_two_could_run_together(run, tmp_path):
    (tmp_path / "d10.toml").write_text("[fortune]\nsides = 10\noutcomes.strong_success.high = 10")
    assert json.loads(run("fortune 2 --rules d10.toml --dice 10,9 --json").out)["faces"] == [10, 9]


@pytest.mark.parametrize("where", ["", "Mara -c game.db"])
def test_the_result_says_which_dice_the_program_threw(run, game, where):
    for typed, kind in ("--throws 12", "luck"), ("--dice 259", "game"):
        run("campaign set game.db Mara --level 8")
        assert json.loads(run(f"roll {where} {ATTACK} {typed} --json").out)["untyped_dice"] == kind
    assert "The game's dice were not typed" in run(f"roll {where} {ATTACK} --dice 259").out
    assert "not typed" not in run(f"roll {where} {ATTACK} --dice 259 --throws 12").out
    assert "not typed" not in run(f"roll {where} {ATTACK}").out


def test_the_command_runs_on_a_python_without_a_collector_to_tune(run, monkeypatch):
    monkeypatch.delattr(gc, "set_threshold")
    assert run("roll").status == 0


def test_odds_and_simulate_take_a_game(run):
    odds = json.loads(run(f"odds {ATTACK} --pool d10 --json").out)
    assert odds["standard"]["next_check"]["grades"]["success"] == 0.45
    assert "rolling d20+5 >= 17" in run(f"simulate {ATTACK} --characters 5 --checks 5").out


def test_the_log_and_the_result_give_the_reasons(run, game):
    run("campaign party game.db Mara Tobin")
    run("campaign set game.db Tobin --level 14")
    assert (
        "luck of Tobin, at Miraculous (14), pulls high"
        in run("roll Mara -c game.db --dice 467 --difficulty 9 --modifier 1").out
    )
    assert "Tobin" not in run("roll Mara -c game.db --dice 467 --secret").out
    run("fortune 2 --position 1 -c game.db")
    first, _, fortune = run("campaign log game.db --last 3").out.splitlines()
    assert "high die +1 against difficulty 9); Tobin pulls high" in first
    assert "stat 2, at position +1" in fortune


def test_a_translation_without_the_named_sentence_keeps_its_own(run, game, tmp_path):
    run("campaign party game.db")
    run("campaign set game.db Tobin --level 14")
    (tmp_path / "de.json").write_text('{"messages": {"check.companion": "Ein Freund zieht."}}')
    assert "Ein Freund zieht." in run("roll Mara -c game.db --dice 259 --wording de.json").out


def test_show_says_what_each_character_throws_next(run, game):
    run("campaign set game.db Tobin --level 1")
    run("campaign set game.db Mara --level 12")
    _, mara, tobin, ash, _ = run("campaign show game.db").out.split("\n\n")
    assert mara == f"Mara: {fl.preview(fl.Luck(12))}"
    assert "keeps the high die" in mara and mara.endswith("Karma: bonus.")
    assert "told, not rolled" in tobin and "Karma" not in ash


def test_a_charm_is_played_told_and_kept_in_the_journal(run, game):
    assert (
        "played at Exceptional Fortune (12)"
        in run("roll Mara -c game.db --charm +4 --dice 259").out
    )
    assert "charm +4, played at Exceptional Fortune (12)" in run("campaign log game.db").out
    record = game().journal[-1].check
    assert (record.charm, record.played_level, record.kept) == (4, 12, fl.Die.HIGH)
    assert game().luck("Mara") == fl.Luck()
    odds = json.loads(run("odds --charm -4 --json").out)["standard"]["next_check"]["grades"]
    assert sum(share for grade, share in odds.items() if "success" in grade) == pytest.approx(0.064)
    assert game().game_throws_needed("Mara", charm=6) == 3


def test_a_new_campaign_can_leave_sequences_out(run):
    run("campaign new plain.db --no-sequences --rules tempered")
    assert fl.Campaign.load("plain.db").rules == fl.TEMPERED.with_options(sequences=False)


# The prompt


def test_a_line_needs_no_file_and_no_quotes(play, game):
    status, _, err = play(
        "Mara 259",
        "Big Ash 2 5 9 --difficulty 7 --note it's D'Arcy's door",
        "roll --game 3d6cs>=5 >= 2 D'Arcy --throws 5,6,1",
        "roll 'Big Ash' --game \"d20 <= 9\"",
        "note spends 2 karma --name Mara",
        "campaign set Big Ash --level 3",
        "fortune 2",
    )
    mara, ash, darcy, quoted, note, level, fortune = game().log(last=7)
    assert (status, err, mara.check.faces) == (0, "", (2, 5, 9))
    assert (ash.name, ash.check.difficulty, ash.note) == ("Big Ash", 7, "it's D'Arcy's door")
    assert (darcy.name, darcy.check.game_text, quoted.check.game_text) == (
        "D'Arcy",
        "3d6cs>=5 >= 2",
        "d20 <= 9",
    )
    assert (note.note, level.luck.level, fortune.fortune.stat) == ("spends 2 karma", 3, 2)


def test_a_bad_line_gets_its_message_and_play_goes_on(play, game):
    bad = [
        "Marra",
        "Mara 25",
        "roll --bogus",
        '"',
        "campaign",
        "campaign new",
        "play x",
        "--game",
        "x" * 20_000,
    ]
    status, _, err = play(*bad, "", "# a comment", "help", "help roll", "Mara 259", "quit", "Mara")
    refusals = len(bad) - 1  # "campaign" by itself prints its help
    assert status == 2 and err.count("\n") >= refusals and "did you mean 'Mara'" in err
    assert len(game().journal) == 6


def test_piped_lines_end_with_2_only_if_one_was_refused(play):
    assert play("help roll", "Mara 259").status == 0
    for bad in "Mara 25", "Mara --bogus", "undo 2", "quit now":
        assert play(bad, "Mara 259", "quit").status == 2


@pytest.mark.parametrize(
    "typed",
    [
        'He said "halt" twice',
        '"Halt", he said,  "now"',
        "it's 'odd', no?",
        "-2 karma",
        "-ish",
        "a=b",
    ],
)
def test_a_note_is_kept_as_it_was_typed(play, game, typed):
    play(f"note {typed} --name Big Ash", f"Mara --note {typed} --dice 259", f"note {typed}")
    assert [entry.note for entry in game().log(last=3)] == [typed] * 3


@pytest.mark.parametrize(
    "line, advice",
    [
        ("note ask the GM for --help", "in quotes"),
        ("Mara --note tried the door with -n 3", "in quotes"),
        ('Mara --note "the door" 259', '--note "the door" --dice 259'),
    ],
)
def test_a_note_whose_end_is_unclear_is_refused(play, game, line, advice):
    assert advice in play(line).err
    assert len(game().journal) == 5


def test_a_note_may_follow_its_name_and_hold_a_flag_in_quotes(play, game):
    play('note --name Big Ash "use -n 3"')
    assert (game().journal[-1].name, game().journal[-1].note) == ("Big Ash", "use -n 3")


def test_piped_text_that_is_not_utf_8_is_refused_and_any_line_ending_is_taken(play, game):
    status, _, err = play(data=b"note caf\xe9\rnote one\rnote two")
    assert status == 2 and "not UTF-8" in err
    assert [entry.note for entry in game().journal[5:]] == ["one", "two"]


def test_a_known_name_or_level_needs_no_quotes_anywhere(play, game):
    status, out, err = play(
        "odds Big Ash --influenced-by very bad, good --json",
        "simulate Big Ash --runs 1,000 --rounds 1 --json",
        "fortune Big Ash 2",
        "fortune Harbour Guild --entity faction",
        "party Big Ash Mara",
        "companions Mara Tobin, Big Ash",
        "set --level very bad Big Ash",
        "set Mara --level=very good --doubles on",
        "rename Big Ash Old Tom",
        "log Old Tom --last 1",
    )
    assert (status, err) == (0, "")
    assert [entry.name for entry in game().journal[5:7]] == ["Big Ash", "Harbour Guild"]
    assert game().companions("Mara") == ("Tobin", "Old Tom")
    assert (game().luck("Old Tom").level, game().luck("Mara").level) == (5, 11)
    assert out.endswith("Big Ash: is now called Old Tom\n")


def test_new_names_take_quotes_or_commas(play, game):
    err = play("add Sir Robin").err
    assert 'add "Sir Robin"' in err and 'add "Sir" "Robin"' in err
    play('add "Sir Robin" Bo', "add Old Tom, Cy --level very bad", 'add "Di, the Bold"')
    assert game().names[4:] == ("Sir Robin", "Bo", "Old Tom", "Cy", "Di, the Bold")
    play("party Di, the Bold, Old Tom")
    assert game().companions("Old Tom") == ("Di, the Bold",)


def test_names_that_can_be_read_in_two_ways_are_refused(play, game):
    play("add Big, Ash --alone")
    for line in "party Big Ash Mara", "rename Big Ash Tree":
        assert "more than one way" in play(line).err
    assert "did you mean 'Tobin'" in play("party Mara Tobn").err
    play("party Big Ash, Mara", "rename Big, Ash Tree")
    assert (game().companions("Mara"), game().names[4]) == (("Big Ash",), "Ash Tree")


def test_a_character_may_have_the_name_of_a_command(play, game):
    play("add Fortune, Vane, Quit, show, Set Dancer --alone")
    lines = ["Fortune", "Vane 259", "Quit 259", '"show" 259', "Set Dancer 259", "fortune Vane"]
    assert play(*lines, "SHOW").status == 0
    played = [f"{entry.name} {entry.action}" for entry in game().log(last=6)]
    checks = [f"{name} check" for name in ("Fortune", "Vane", "Quit", "show", "Set Dancer")]
    assert played == [*checks, "Vane fortune"]
    assert "both a character and a command" in play("show").err


@pytest.mark.parametrize(
    "line, finished",
    [
        ("Old T", ["Old Tom "]),
        ("party Tobin, old t", ["party Tobin, Old Tom "]),
        ('roll "Old', ['roll "Old Tom" ']),
        ("party Old Tom T", ["party Old Tom Tobin "]),
        ("su", ["summary "]),
        ("Zz", []),
    ],
)
def test_tab_finishes_the_whole_name(line, finished):
    assert completions(line, ["Tobin", "Old Tom"]) == finished


def test_lines_from_a_windows_editor_are_played(play, game):
    assert play(data=b"\xef\xbb\xbfMara 259\r\nTobin\xc2\xa0259\r\n").err == ""
    assert len(game().journal) == 7


def test_a_reading_with_real_dice_takes_one_throw_at_a_time(play, game):
    _, _, err = play("vane Mara 159", "25", "1 5 8", "888", "vane Tobin 159", "Tobin 259")
    reading, check = game().log(last=2)
    assert (reading.luck.omen, check.check.faces) == (fl.Omen(3, due=3), (2, 5, 9))
    assert "needs 3 faces" in err and "not recorded" in err


def test_the_summary_covers_this_sitting(play):
    play("Mara 259", "Mara 259")
    assert (
        json.loads(play("Mara 259", "summary Mara --json").out.splitlines()[-1])["Mara"]["checks"]
        == 1
    )
    out = play("undo --last 2", "Mara 259", "summary --json", "summary --json --since 1").out
    assert [json.loads(line)["Mara"]["checks"] for line in out.splitlines()[-2:]] == [1, 2]


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
def test_a_terminal_has_completion_and_history_and_holds_no_lock_between_lines(game):
    import pty
    import subprocess

    pytest.importorskip("readline")
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "fortune_luck", "play", "game.db"]
    prompt = subprocess.Popen(
        command, stdin=theirs, stdout=theirs, env=os.environ | {"TERM": "xterm"}
    )
    os.close(theirs)

    def type_and_wait(keys):
        os.write(ours, keys)
        shown = b""
        while b"\n" not in shown or b"> " not in shown.rpartition(b"\n")[2]:
            shown += os.read(ours, 4096)

    type_and_wait(b"")
    type_and_wait(b"Big A\t259\n")
    with fl.Campaign.edit("game.db") as shared:
        shared.note("from a bot")
    type_and_wait(b"\x10\n")  # Ctrl-P, for the previous line
    os.write(ours, b"quit\n")
    assert prompt.wait(timeout=60) == 0
    os.close(ours)
    assert [entry.name for entry in game().log(last=3)] == ["Big Ash", None, "Big Ash"]
