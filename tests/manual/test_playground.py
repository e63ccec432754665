"""The playground, driven in Chromium from the built manual, with no server."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

import fortune_luck as fl

pytestmark = pytest.mark.browser

DOCS = Path(__file__).resolve().parents[2] / "docs"
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 375, "height": 667}
MARKUP = "<img src=x onerror=alert(1)>"
ATTACK = fl.GameRoll.from_text("d20+5 >= 17 crit 20 fumble 1")

# One trip to the browser for a whole game: a trip for each press would take most of the run.
PRESS_ROLL = """(checks) => Array.from({ length: checks }, () => {
  document.getElementById("pg-roll").click();
  const lines = document.querySelectorAll("#pg-reasons li, #pg-events li");
  return [...lines].map((line) => line.textContent).join("\\n");
})"""


@pytest.fixture(scope="module")
def manual(tmp_path_factory):
    if built := os.environ.get("DOCS_HTML"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("manual")
    subprocess.run(
        [sys.executable, "-m", "sphinx", "-q", "-D", "with_figures=0", DOCS, folder], check=True
    )
    return folder


@pytest.fixture(scope="module")
def tab():
    """One tab serves every test, since the playground keeps nothing outside its address."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=OFFLINE)
        page = browser.new_page(offline=True, reduced_motion="reduce", viewport=DESKTOP)
        page.set_default_timeout(15_000)
        yield page
        browser.close()


@pytest.fixture
def page(tab):
    """Afterwards, fail on any script error or request off the disk."""
    requested, faults = [], []
    listeners = {
        "request": lambda request: requested.append(request.url),
        "pageerror": lambda error: faults.append(error),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert [url for url in requested if not url.startswith(("file:", "data:"))] == []
    assert faults == []


@pytest.fixture
def visit(page, manual):
    def visit(query="", **settings):
        open_afresh(page, f"{(manual / 'playground.html').as_uri()}?{query or urlencode(settings)}")
        return page

    return visit


@pytest.fixture
def phone(page):
    page.set_viewport_size(PHONE)
    yield
    page.set_viewport_size(DESKTOP)


def open_afresh(page, address):
    if "#" in address:  # or the browser might only scroll
        page.goto("about:blank")
    page.goto(address)


def text(page, part):
    return page.text_content(f"#pg-{part}")


def enter(page, selector, value):
    page.fill(selector, value)
    page.keyboard.press("Enter")


def type_dice(page, faces):
    enter(page, "#pg-faces", faces)


def level(page):
    return int(page.input_value("#pg-scale input:checked"))


def faces(page, part="dice"):
    return [int(face) for face in page.locator(f"#pg-{part} b").all_text_contents()]


def history(page):
    return page.locator("#pg-history tbody tr").all_text_contents()


def wait_for_rows(page, count):
    rows = "document.querySelectorAll('#pg-history tbody tr')"
    page.wait_for_function(f"{rows}.length === {count}")


def story(page):
    return "\n".join(page.locator("#pg-reasons li, #pg-events li").all_text_contents())


def play(page, checks):
    return page.evaluate(PRESS_ROLL, checks)


def library_results(seed, checks, luck, **terms):
    rng = fl.SeededDice.from_text(seed) if isinstance(seed, str) else fl.SeededDice(seed)
    results = []
    for _ in range(checks):
        results.append(fl.check(luck, rng=rng, **terms))
        luck = results[-1].luck
    return results


def library_game(seed, checks, luck, **terms):
    return [fl.explain(result) for result in library_results(seed, checks, luck, **terms)]


# The library's dice, rules and words


@pytest.mark.parametrize("seed", [42, 0, 2**64 - 1, "-1 Würfel 🎲 & 100%" * 5])
def test_a_seed_replays_the_librarys_game_in_its_words(visit, seed):
    assert play(visit(seed=seed), 20) == library_game(seed, 20, fl.Luck())


def test_the_address_sets_up_the_game(visit):
    page = visit("seed=7&level=very-bad&pool=d20+2d8&doubles=1&difficulty=4&modifier=-1")
    luck = fl.Luck(level=5, pool=(20, 8, 8), doubles=True)
    assert play(page, 30) == library_game(7, 30, luck, difficulty=4, modifier=-1)


@pytest.mark.parametrize(
    "option, start, throws, reason",
    [
        ("doubles=1", 8, ["339"], "double 3s low"),
        ("any_die=1", 4, ["169"], "A roll of 6 turns"),
        ("restart_tallies=1", 7, ["444"], "tallies start again"),
        ("reverse_sequences=1", 9, ["123"] * 6, "acts in reverse"),
    ],
)
def test_each_option_takes_effect(visit, option, start, throws, reason):
    page = visit(f"{option}&level={start}&difficulty=1")
    for throw in throws:
        type_dice(page, throw)
    assert reason in story(page)


def test_levels_have_the_librarys_names(visit):
    radios = visit().locator("#pg-scale input")
    names = radios.evaluate_all("radios => radios.map((radio) => radio.ariaLabel)")
    assert names == [f"{level.label} ({int(level)})" for level in fl.Level]


@pytest.mark.parametrize(
    "roll",
    [ATTACK.text, "2d6-1 >= 7/10", "d% <= 64/12 fumble 100", "4dF+d7 ≥ 5", "6d6cs>=5 >= 2"],
)
def test_a_roll_as_text_plays_as_in_the_library(visit, roll):
    page = visit(seed=5, level=2, rules="tempered", roll=roll)
    game_roll = fl.GameRoll.from_text(roll)
    expected = library_game(5, 40, fl.Luck(level=2), game_roll=game_roll, rules=fl.TEMPERED)
    assert play(page, 40) == expected


def test_a_typed_roll_shows_its_total_and_target_and_survives_a_reload(visit):
    page = visit()
    play(page, 1)
    page.check("#pg-scale [value='8']")
    page.fill("[name=roll]", "2d20kh1+3 >= 15")
    page.fill("#pg-faces", "1 5 9")
    enter(page, "#pg-game-faces", "4 13")
    page.reload()
    assert "The total is 16, and the target is 15 or more." in story(page)
    assert page.input_value("[name=roll]") == "2d20kh1+3 >= 15"
    enter(page, "[name=roll]", "")
    assert page.is_enabled("[name=difficulty]")
    assert page.is_hidden("#pg-game-faces")


def test_fudge_dice_and_odd_dice_can_be_typed(visit):
    page = visit(roll="2dF+d7 >= 3")
    page.fill("#pg-faces", "1 5 9")
    for typed, message in ("2 0 4", "is -1, 0 or 1"), ("1 0 0", "is from 1 to 7"):
        enter(page, "#pg-game-faces", typed)
        assert message in text(page, "check-error")
    enter(page, "#pg-game-faces", "0 -1 4")
    page.reload()
    assert faces(page, "game-dice") == [0, -1, 4]
    assert "The total is 3," in story(page)


@pytest.mark.parametrize("roll, average", [("4dF >= 0", "30.9"), ("99d2 >= 149", "about 2[456]")])
def test_the_summary_estimates_only_a_roll_with_too_many_throws(visit, roll, average):
    page = visit(roll=roll)
    page.click("#pg-run")
    assert re.search(f"your roll would average {average} successes", text(page, "summary"))


@pytest.mark.parametrize(
    "preset, rules", [("unnarrated", fl.UNNARRATED), ("fair", fl.FAIR), ("no_luck", fl.NO_LUCK)]
)
def test_a_preset_rolls_every_check_as_the_library_does(visit, preset, rules):
    page = visit(seed=5, level=1, roll=ATTACK.text)
    page.select_option("[name=rules]", preset)
    expected = library_game(5, 40, fl.Luck(level=1), game_roll=ATTACK, rules=rules)
    assert play(page, 40) == expected


def test_a_games_own_dice_can_be_typed(visit):
    page = visit(level=12, seed=42)
    enter(page, "[name=roll]", ATTACK.text)
    assert page.is_disabled("[name=difficulty]")
    assert "2 throws of your dice" in text(page, "due")
    page.fill("#pg-faces", "1 5 9")
    enter(page, "#pg-game-faces", "7")
    assert "takes 2 dice" in text(page, "check-error")
    enter(page, "#pg-game-faces", "7 13")
    result = fl.resolve(fl.Luck(level=12), [1, 5, 9], game_roll=ATTACK, game_throws=[[7], [13]])
    assert story(page) == fl.explain(result)
    assert page.text_content("#pg-game-dice .pg-kept b") == "13"
    assert "Without luck, your first throw (7) would have stood: failure." in text(page, "hints")


def test_triple_6s_draw_none_of_the_games_dice(visit):
    page = visit(seed=42, roll=ATTACK.text)
    type_dice(page, "666")
    page.check("#pg-scale [value='8']")
    assert play(page, 1) == library_game(42, 1, fl.Luck(), game_roll=ATTACK)


def test_a_run_sums_up_what_tempered_luck_does_to_a_game(visit):
    page = visit(seed=42)
    enter(page, "[name=roll]", ATTACK.text)
    page.select_option("[name=rules]", "tempered")
    page.click("#pg-run")
    results = library_results(42, 50, fl.Luck(), game_roll=ATTACK, rules=fl.TEMPERED)
    successes = [result for result in results if result.grade.value.endswith("success")]
    assert story(page) == fl.explain(results[-1])
    assert text(page, "summary").startswith(
        f"Under the present settings, {len(successes)} of 50 checks succeeded. "
        "Without luck, your roll would average 22.5 successes."
    )
    assert len(history(page)) == 50
    assert history(page)[0].startswith("50")


def test_the_summary_counts_only_the_checks_under_the_present_settings(visit):
    page = visit(seed=42)
    page.click("#pg-run")
    first_summary = text(page, "summary")
    enter(page, "[name=difficulty]", "9")
    assert text(page, "summary") == ""
    page.click("#pg-run")
    assert "of 50 checks succeeded." in text(page, "summary")
    enter(page, "[name=difficulty]", "6")
    page.check("#pg-scale [value='9']")
    assert text(page, "summary") == first_summary


def test_the_summary_tells_of_a_level_that_other_settings_left(visit):
    page = visit(seed=42)
    type_dice(page, "666")
    page.check("[name=doubles]")
    page.click("#pg-run")
    assert "They began at level 1, after checks under other settings." in text(page, "summary")


def test_choosing_a_preset_starts_the_game_again(visit):
    roll = "d20+5 >= 17 crit 20"
    page = visit(seed=4)
    enter(page, "[name=roll]", roll)
    page.click("#pg-run")
    first_game = (page.url, history(page))
    page.select_option("[name=rules]", "tempered")
    assert (level(page), history(page)) == (8, [])
    page.click("#pg-run")
    results = library_results(4, 50, fl.Luck(), game_roll=roll, rules=fl.TEMPERED)
    successes = sum(result.succeeded for result in results)
    assert f" {successes} of 50 checks succeeded." in text(page, "summary")
    page.click("#pg-undo")
    page.click("#pg-undo")
    assert (page.url, history(page)) == first_game
    assert page.input_value("[name=rules]") == "standard"


# Fair luck, and chances


def test_fair_luck_names_each_levels_own_tally(visit):
    page = visit("rules=fair#game:level=5&check=1,4,9&level=9&check=7,8,9")
    assert page.input_value("[name=rules]") == "fair"
    assert page.locator("#pg-tallies li").all_text_contents() == [
        "checks at level 5 to the low die: 1 of 3",
        "checks at level 9 to the high die: 1 of 6",
        "eventful sequences to a major event: 1 of 10",
    ]


def test_fair_luck_offers_no_option_or_rule_that_it_lacks(visit):
    page = visit("rules=fair&doubles=1&level=1")
    assert (text(page, "roll"), text(page, "due")) == ("Roll", "")
    assert page.is_disabled("[name=doubles]")
    assert page.is_disabled("[name=any_die]")
    type_dice(page, "339")
    assert text(page, "hints") == "Luck does not move: fair luck has no doubles."
    links = page.locator("#pg-links a").all_text_contents()
    assert links == ["patterns", "grades", "fair luck"]
    page.select_option("[name=rules]", "standard")
    assert page.is_enabled("[name=doubles]")


def test_a_chance_plays_as_in_the_library_and_shows_no_dice_of_its_own(visit):
    page = visit(seed=5, level=14, rules="fair")
    enter(page, "[name=roll]", "12.5%")
    assert text(page, "due") == "The next check takes 2 tries at the chance."
    assert text(page, "game-dice") == ""
    expected = library_game(5, 40, fl.Luck(level=14), game_roll="12.5%", rules=fl.FAIR)
    assert play(page, 40) == expected
    assert "would average 5.0 successes" in text(page, "summary")
    assert text(page, "game-dice") == ""
    for dice in page.locator("#pg-history td:nth-child(2)").all_text_contents():
        assert len(dice.split()) == 3


def test_a_chance_takes_only_real_luck_dice(visit):
    page = visit(seed=1, level=14, rules="fair", roll="d20 >= 11")
    page.fill("#pg-game-faces", "7 13")
    enter(page, "[name=roll]", "50%")
    assert page.is_hidden("#pg-game-faces")
    assert text(page, "roll") == "Roll"
    hints = set()
    for _ in range(8):
        type_dice(page, "149")
        hints.update(page.locator("#pg-hints li").all_text_contents())
    assert faces(page) == [1, 4, 9]
    assert "Without luck, your first try would have stood: failure." in hints


# The address, and keeping the game


def test_the_address_holds_only_what_was_changed(visit):
    page = visit()
    enter(page, "[name=seed]", "42")
    page.reload()
    assert page.url.endswith("playground.html?seed=42")
    assert text(page, "link-error") == ""
    page.uncheck("[name=sequences]")
    page.check("[name=doubles]")
    assert urlsplit(page.url).query == "seed=42&doubles=1&sequences=0"


def test_an_address_from_release_1_2_0_replays_the_same_game(visit):
    page = visit(
        "game=d20&bonus=3&level=12#game:random=9&check&check&target=12&check=1,5,9;7,13"
        "&game=2d6&move_stat=-1&check&game=d100&skill=70&check&skill=0&check&game=d20"
        "&bonus=999999999&target=999999999&check&game=none&pool=d20+2d8&fortune=2;-1;5;1"
    )
    assert (text(page, "link-error"), faces(page, "fortune-dice")) == ("", [5])
    play(page, 1)
    page.click("#pg-fortune-roll")
    page.reload()
    rows = page.locator("#pg-history tbody tr").all_inner_texts()
    # What that release made of the same address and presses.
    assert [" ".join(row.split()) for row in rows] == [
        "8 2 7 1 special success 12",
        "7 3 7 8 · 7 1 success 12",
        "6 5 4 5 · 67 97 failure 12",
        "5 2 7 7 · 77 9 special success 12",
        "4 6 3 10 · 2,5 6,4 success 12",
        "3 1 5 9 · 7 13 success 12",
        "2 2 7 10 · 5 16 success 12",
        "1 7 8 3 · 16 6 success 12",
    ]
    assert faces(page, "fortune-dice") == [6]


def test_an_address_that_changes_its_preset_midway_is_still_one_game(visit):
    page = visit("seed=4&level=5#game:run&rules=tempered&check&check")
    dice = fl.SeededDice(4)
    luck = fl.Luck(level=5)
    for rules in [fl.STANDARD] * 50 + [fl.TEMPERED] * 3:
        result = fl.check(luck, rng=dice, rules=rules)
        luck = result.luck
    assert play(page, 1) == [fl.explain(result)]
    assert len(history(page)) == 53


def test_on_in_an_address_turns_nothing_on(visit):
    page = visit("seed=42&doubles=on&any_die=on")
    assert not page.is_checked("[name=doubles]")
    assert "doubles is 1 or 0" in text(page, "link-error")
    assert play(page, 3) == library_game(42, 3, fl.Luck())
    assert text(page, "link-error") == ""


def test_the_game_survives_a_rule_link_a_heading_and_a_reload(visit):
    page = visit()
    type_dice(page, "2 4 6")
    before = (level(page), history(page), story(page))
    assert before[0] == 12

    page.get_by_role("link", name="the sequence 246").click()
    page.wait_for_url("**/rules.html#sequence-246")
    page.go_back()
    assert (level(page), history(page), story(page)) == before
    page.dispatch_event("#settings .headerlink", "click")
    page.wait_for_url("**#game:*")
    page.reload()
    assert (level(page), history(page), story(page)) == before

    page.check("#pg-scale [value='3']")
    page.check("#pg-scale [value='12']")
    assert text(page, "level-name") == "Exceptional Fortune (12)"


def test_a_shared_link_gives_the_same_game_without_a_seed(visit):
    page = visit()
    play(page, 3)
    page.check("#pg-scale [value='5']")
    enter(page, "[name=pool]", "D12 + 2d10")
    type_dice(page, "11 1 4")
    enter(page, "[name=roll]", "2d6+1 >= 7/10")
    play(page, 1)
    page.click("#pg-fortune-roll")
    page.click("#pg-share")
    link = page.input_value("#pg-shared-link")

    def state_and_future():
        state = [history(page), text(page, "tallies"), faces(page, "fortune-dice")]
        return [*state, play(page, 10)]

    shared = state_and_future()
    open_afresh(page, link)
    assert state_and_future() == shared

    page.goto(link)  # pasted over a game in play, it changes only what follows the #
    wait_for_rows(page, 6)
    assert state_and_future() == shared


def test_back_from_a_pasted_game_returns_to_ones_own(visit):
    page = visit()
    play(page, 4)
    own_address, own_history = page.url, history(page)
    page.evaluate("location.hash = 'game:random=5&check&check'")
    wait_for_rows(page, 2)
    page.go_back()
    wait_for_rows(page, 4)
    assert (page.url, history(page)) == (own_address, own_history)
    page.go_forward()
    wait_for_rows(page, 2)


def follow_a_heading_link(page):
    page.dispatch_event("#settings .headerlink", "click")
    page.wait_for_url("**#game:*")


def test_back_past_a_new_seed_returns_to_the_old_game(visit):
    page = visit(seed=42)
    game = play(page, 3)
    follow_a_heading_link(page)
    enter(page, "[name=seed]", "7")
    play(page, 1)
    page.go_back()
    wait_for_rows(page, 3)
    assert (story(page), page.input_value("[name=seed]")) == (game[-1], "42")


def test_a_jump_back_and_then_forward_loses_no_check(visit):
    page = visit(seed=42)
    play(page, 1)
    follow_a_heading_link(page)
    play(page, 3)
    page.evaluate("location.hash = 'game:check&check'")
    wait_for_rows(page, 2)
    page.evaluate("history.go(-2)")
    wait_for_rows(page, 1)
    page.go_forward()
    wait_for_rows(page, 4)


def test_a_game_shared_before_its_first_roll_has_the_same_dice(visit):
    page = visit()
    page.click("#pg-share")
    link = page.input_value("#pg-shared-link")
    page.reload()
    own_game = play(page, 10)
    open_afresh(page, link)
    assert play(page, 10) == own_game


def test_the_address_bar_gives_the_same_dice_before_any_roll(visit):
    page = visit()
    page.check("#pg-scale [value='5']")
    address = page.url
    own_game = play(page, 10)
    open_afresh(page, address)
    assert play(page, 10) == own_game


def test_an_untouched_page_keeps_a_link_to_its_heading(visit):
    page = visit()
    page.dispatch_event("#settings .headerlink", "click")
    page.wait_for_function("history.state !== null")
    assert page.url.endswith("#settings")


def test_undo_takes_back_a_fortune_roll_in_its_turn(visit):
    page = visit()
    play(page, 1)
    enter(page, "#pg-fortune-faces", "6 1")
    page.fill("[name=stat]", "5")
    page.click("#pg-fortune-roll")
    second_roll = faces(page, "fortune-dice")
    page.reload()
    assert text(page, "undo") == "Undo the fortune roll"
    page.click("#pg-undo")
    assert (faces(page, "fortune-dice"), len(history(page))) == ([6, 1], 1)
    page.click("#pg-undo")
    assert (text(page, "fortune-verdict"), text(page, "undo")) == ("Ready to roll", "Undo check 1")
    enter(page, "[name=stat]", "5")
    assert faces(page, "fortune-dice") == second_roll


def test_a_new_start_can_be_undone_after_a_reload(visit):
    page = visit()
    play(page, 3)
    page.click("#pg-fortune-roll")
    old_game = (page.url, history(page), faces(page, "fortune-dice"))
    page.click("#pg-restart")
    page.reload()
    assert (history(page), text(page, "undo")) == ([], "Undo the new start")
    page.click("#pg-undo")
    assert (page.url, history(page), faces(page, "fortune-dice")) == old_game


def test_every_new_start_can_be_undone(visit):
    page = visit()
    games = []
    for checks in 3, 1, 1:
        play(page, checks)
        games.append((page.url, history(page)))
        page.click("#pg-restart")
    page.reload()
    for game in reversed(games):
        page.click("#pg-undo")
        assert (page.url, history(page)) == game
        page.click("#pg-undo")


def test_a_level_set_on_a_fresh_page_can_be_undone_and_is_not_the_start(visit):
    page = visit()
    page.check("#pg-scale [value='1']")
    assert text(page, "undo") == "Undo change: level"
    page.click("#pg-undo")
    assert level(page) == 8
    page.check("#pg-scale [value='1']")
    page.click("#pg-restart")
    assert level(page) == 8


def test_a_new_start_says_at_which_level_it_begins(visit):
    page = visit(level=5)
    play(page, 1)
    page.click("#pg-restart")
    assert text(page, "no-check") == f"A new game begins at {fl.Level(5).label} (5)."


def test_every_change_on_a_fresh_page_can_be_undone(visit):
    page = visit(seed=42)
    enter(page, "[name=difficulty]", "7")
    enter(page, "[name=difficulty]", "8")
    page.check("[name=doubles]")
    page.select_option("[name=rules]", "tempered")
    enter(page, "[name=seed]", "7")
    for undo, query in [
        ("Undo the new start", "seed=42&rules=tempered&difficulty=8&doubles=1"),
        ("Undo the new start", "seed=42&difficulty=8&doubles=1"),
        ("Undo change: doubles", "seed=42&difficulty=8"),
        ("Undo change: difficulty", "seed=42"),
    ]:
        assert text(page, "undo") == undo
        page.click("#pg-undo")
        assert urlsplit(page.url).query == query
    assert page.is_disabled("#pg-undo")


def test_setting_the_level_is_not_shown_as_the_work_of_a_roll(visit):
    page = visit()
    type_dice(page, "789")
    assert text(page, "undo") == "Undo check 1"
    page.check("#pg-scale [value='3']")
    assert (text(page, "move"), text(page, "verdict")) == ("", "Ready to roll")
    assert page.inner_text("#pg-readout").strip() == "You changed the level from 15 to 3."
    assert text(page, "undo") == "Undo change: level"
    page.check("#pg-scale [value='15']")
    assert "Luck rises by 13" in page.inner_text("#pg-readout")
    page.click("#pg-run")
    assert text(page, "undo") == "Undo the last 50 checks"
    page.click("#pg-restart")
    assert text(page, "undo") == "Undo the new start"


def test_undo_takes_back_checks_settings_and_a_new_start(visit):
    page = visit(seed=42)
    assert page.is_disabled("#pg-undo")
    game = play(page, 2)
    enter(page, "[name=difficulty]", "9")
    page.check("#pg-scale [value='3']")
    page.click("#pg-restart")
    assert (level(page), history(page)) == (8, [])
    page.click("#pg-undo")
    assert level(page) == 3
    for _ in range(3):
        page.click("#pg-undo")
    assert page.input_value("[name=difficulty]") == "6"
    assert story(page) == game[0]
    assert play(page, 1) == game[1:]


def test_text_from_the_address_stays_text(visit):
    settings = urlencode(
        {"seed": MARKUP, "level": MARKUP, "roll": MARKUP, "pool": MARKUP, "length": 1}
    )
    page = visit(f"{settings}#game:check&{MARKUP}&check&fortune={MARKUP}")
    assert page.input_value("[name=seed]") == MARKUP
    assert "<img src=x" in text(page, "link-error")
    assert page.locator(".pg img").count() == 0
    assert play(page, 2) == library_game(MARKUP, 3, fl.Luck())[1:]


# Real dice


def test_typed_dice_win_over_the_buttons(visit):
    page = visit()
    page.fill("#pg-faces", "7 8 9")
    page.click("#pg-run")
    assert history(page) == []
    page.click("#pg-roll")
    assert faces(page) == [7, 8, 9]
    page.fill("#pg-fortune-faces", "6 1")
    page.click("#pg-fortune-roll")
    assert faces(page, "fortune-dice") == [6, 1]


def test_real_dice_as_people_type_them(visit):
    page = visit()
    for typed in ["8 9 10", "8,9,0", " 8, 9, 10 ", "890", "8.9.10", "8-9-10", "8 / 9 / 0"]:
        type_dice(page, typed)
        assert (faces(page), level(page)) == ([8, 9, 10], 15)
        assert text(page, "move") == "up from 8"
        page.click("#pg-undo")


def test_too_few_digits_are_counted_as_dice(visit):
    page = visit(pool="5d10")
    type_dice(page, "789")
    assert text(page, "check-error") == "This throw takes 5 dice, and you typed 3."


def test_the_ten_of_012_is_marked_as_the_low_die(visit):
    page = visit(level=4)
    type_dice(page, "120")
    assert page.text_content("#pg-dice .pg-kept b") == "10"


@pytest.mark.parametrize("start, told_checks", [(1, 5), (15, 6)])
def test_pressing_roll_at_an_end_needs_no_typing_and_shows_one_countdown(visit, start, told_checks):
    page = visit(level=start)
    for checks_away in range(told_checks + 1, 0, -1):
        readout = page.inner_text("#pg-readout")
        assert re.findall(r"(\d+) (?:told checks?|checks? away)", readout) == [str(checks_away)]
        assert text(page, "tallies") == ""
        assert "type" not in readout.lower()
        page.click("#pg-roll")
    assert len(history(page)) == told_checks + 1
    assert len(faces(page)) == 3


@pytest.mark.parametrize(
    "way_in, start, told_checks, escape_pattern", [("666", 1, 5, "777"), ("777", 15, 6, "666")]
)
def test_an_end_of_the_scale_asks_someone_with_real_dice_for_the_throw(
    visit, way_in, start, told_checks, escape_pattern
):
    page = visit()
    type_dice(page, way_in)
    assert text(page, "roll") == "Next check"
    type_dice(page, escape_pattern)
    assert "takes no dice" in text(page, "check-error")
    page.fill("#pg-faces", "")

    play(page, told_checks + 2)
    assert len(history(page)) == 1 + told_checks
    assert "A real throw is due now" in text(page, "due")
    page.click("#pg-roll-for-me")
    assert page.evaluate("document.activeElement.id") == "pg-roll"
    assert len(faces(page)) == 3
    page.click("#pg-undo")
    type_dice(page, escape_pattern)
    assert level(page) == 16 - start


def test_a_check_that_leaves_luck_alone_says_why(visit):
    cases = [
        ("", "149", "Luck does not move: the dice make no pattern."),
        ("", "339", "double 3s low, but doubles are off"),
        ("sequences=0", "789", "the sequence 789, but sequences are off"),
        ("", "120", "counts only up to level 5"),
        ("level=3", "123", "a sequence needs a 6 or a 7"),
        ("level=12&rules=tempered", "789", "tempered luck only moves down"),
        ("level=1&rules=tempered", "123", "only a pattern that leads up"),
        ("level=1&rules=tempered&doubles=1", "779", "doubles never count"),
        ("level=6&rules=fair", "120", "fair luck only moves up"),
        ("rules=no_luck", "789", "it is turned off"),
        ("pool=1d10", "7", "one die makes no pattern"),
        ("pool=5d10", "17779", "only the low, middle and high are read: 1, 7, 9."),
    ]
    page = visit()
    for settings, throw, hint in cases:
        # As moves of the game, which need no new page.
        page.evaluate("moves => { location.hash = `game:${moves}` }", f"{settings}&check={throw}")
        page.locator("#pg-hints", has_text=hint).wait_for()


def test_rule_links_lead_to_the_rule_book(visit, manual):
    addresses = set()
    for query, throws in [
        ("level=2", ["229", "680"]),
        ("roll=d20>=12&rules=tempered&pool=3d12", ["1 4 9", "11 11 11"]),
        ("rules=fair", ["789"]),
        ("rules=no_luck", ["789"]),
    ]:
        page = visit(query)
        for throw in throws:
            type_dice(page, throw)
            links = page.locator("#pg-links a")
            addresses.update(links.evaluate_all("all => all.map((a) => a.getAttribute('href'))"))
    for anchor in ["level-2", "double-2-low", "sequence-680", "triple-1", "your-game-s-own-roll"]:
        assert f"rules.html#{anchor}" in addresses
    for address in addresses:
        name, anchor = address.split("#")
        assert name in ("rules.html", "behaviour.html")
        assert f'id="{anchor}"' in (manual / name).read_text(encoding="utf-8")


# Help and errors


def test_the_page_explains_itself_and_its_tip_works(visit):
    page = visit()
    assert "click or tap" in page.text_content(".pg-luck legend")
    assert "Position is" in text(page, "fortune-help")
    assert "type 789 for a miracle. Press Undo, and type 666" in page.inner_text("article")
    type_dice(page, "789")
    assert "a miracle" in text(page, "events")
    page.click("#pg-undo")
    type_dice(page, "666")
    assert level(page) == 1


def test_bad_dice_get_a_short_message_and_cost_nothing(visit):
    page = visit(seed=42)
    for typed, message in [
        ("7 8", "takes 3 dice"),
        ("8910", "Did you mean 8 9 10?"),
        ("7 8 11", "Die 3 is a d10"),
        ("78", "takes 3 dice, and you typed 2"),
        ("-7 8 9", "with spaces or commas"),
        ("seven", "Faces are numbers"),
        ("x" * 5000, "Faces are numbers"),
    ]:
        type_dice(page, typed)
        assert message in text(page, "check-error")
        assert len(text(page, "check-error")) < 110
    page.fill("#pg-faces", "")
    assert text(page, "check-error") == ""
    assert play(page, 1) == library_game(42, 1, fl.Luck())


def test_a_bad_setting_stops_the_roll_until_it_is_mended(visit):
    page = visit()
    for name, value, message in [
        ("pool", "2d10", "one of 1, 3, 5, 7"),
        ("pool", "3d7", "Each die must be"),
        ("pool", "1000000000d10", "Write dice like"),
        ("roll", "d20+5", "expected >= or <= and a target"),
        ("roll", MARKUP, "<img src=x"),
        ("difficulty", "2.5", "whole number"),
        ("seed", str(2**64), "A seed must be"),
    ]:
        field = page.locator(f"[name={name}]")
        good_value = field.input_value()
        field.fill(value)
        play(page, 1)
        assert message in page.text_content(".pg-error:not(:empty)")
        assert field.get_attribute("aria-invalid") == "true"
        field.fill(good_value)
        assert page.locator(".pg-error:not(:empty), [aria-invalid]").count() == 0
    assert history(page) == []


def test_seeded_fortune_rolls_go_on_through_a_change_and_a_reload(visit):
    page = visit(seed=42)
    rng = fl.SeededDice(42)

    def roll_as_the_library_does():
        page.click("#pg-fortune-roll")
        lines = page.locator("#pg-fortune-reasons li").all_text_contents()
        assert "\n".join(lines) == fl.explain(fl.fortune_roll(3, rng=rng))

    page.fill("[name=stat]", "3")
    roll_as_the_library_does()
    enter(page, "[name=difficulty]", "7")
    roll_as_the_library_does()
    page.reload()
    roll_as_the_library_does()
    assert play(page, 3) == library_game(42, 3, fl.Luck(), difficulty=7)


def test_fortune_stats(visit):
    page = visit()
    enter(page, "[name=stat]", "101")
    assert "at most 100 dice" in text(page, "fortune-error")
    page.fill("[name=stat]", "None")
    assert text(page, "fortune-error") == ""
    page.click("#pg-fortune-roll")
    assert len(faces(page, "fortune-dice")) == 1
    page.fill("[name=position]", "-1")
    enter(page, "#pg-fortune-faces", "6 2")
    assert text(page, "fortune-verdict") == "Failure"
    assert page.text_content("#pg-fortune-dice .pg-kept b") == "2"


def test_a_game_from_the_keyboard_is_announced(visit):
    page = visit(seed=42)
    page.focus("#pg-scale input:checked")
    for key in ["ArrowLeft", "ArrowLeft", "Tab", "Space"]:
        page.keyboard.press(key)
    assert [story(page)] == library_game(42, 1, fl.Luck(level=6))
    page.keyboard.press("Tab")
    page.keyboard.type("777\n")
    assert text(page, "announce").startswith("Check 2. Miraculous success: rolled 7, 7, 7")


# Phones


def test_a_phone_has_big_targets_number_pads_and_the_reasons_in_view(visit, phone):
    page = visit()
    boxes = page.locator("#pg-scale input").evaluate_all(
        "radios => radios.map((radio) => [radio.offsetWidth, radio.offsetHeight])"
    )
    assert min(min(box) for box in boxes) >= 44
    text_fields = page.locator(".pg input:not([type], [inputmode], [readonly])")
    assert text_fields.evaluate_all("all => all.map((field) => field.name)") == [
        "roll",
        "pool",
        "seed",
    ]

    type_dice(page, "246")
    for part in ("level-name", "roll", "reasons", "events"):
        box = page.locator(f"#pg-{part}").bounding_box()
        assert 0 <= box["y"] <= PHONE["height"] - box["height"]


def test_two_taps_at_one_point_are_two_rolls(visit, phone):
    page = visit(seed=42)
    box = page.locator("#pg-roll").bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert story(page) == library_game(42, 2, fl.Luck())[1]


# Presses each control in turn, and lists the presses that scrolled the page or moved a control.
PRESSES_THAT_MOVE_A_CONTROL = """(presses) => {
  const controls = [...document.querySelectorAll(".pg :is(button, input, select)")];
  const places = () => JSON.stringify(
    controls.filter((each) => !each.closest("#pg-readout")).map((each) => each.getBoundingClientRect()),
  );
  const start = places();
  return presses.filter((selector) => {
    document.querySelector(selector).click();
    return places() !== start;
  });
}"""
SCREENS = [(320, 568), (360, 800), (375, 667), (390, 844), (430, 932), (667, 375), (844, 390)]


@pytest.mark.parametrize("query", ["seed=42", "roll=2d6>=7&pool=7d100&doubles=on"])
def test_no_control_moves_at_any_phone_size(visit, page, phone, query):
    presses = ["#pg-roll"] * 12 + ["#pg-share"]
    for number in 1, 2, 4, 14, 15:
        presses += [f"#pg-scale [value='{number}']", *["#pg-roll"] * 8]
    presses += ["#pg-run", "#pg-undo", "#pg-restart", "#pg-undo"]
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert visit(query).evaluate(PRESSES_THAT_MOVE_A_CONTROL, presses) == [], (width, height)


def test_an_error_in_the_settings_moves_no_control(visit, phone):
    page = visit()
    page.fill("[name=pool]", "4d10")
    stat = page.locator("[name=stat]")
    place_in_page = "field => Math.round(field.getBoundingClientRect().top + scrollY)"
    before = stat.evaluate(place_in_page)
    page.keyboard.press("Enter")
    assert "one of 1, 3, 5, 7" in text(page, "settings-error")
    assert stat.evaluate(place_in_page) == before


ERROR_IS_IN_SIGHT_UNDER = """(selector) => {
  const field = document.querySelector(selector).getBoundingClientRect();
  const error = document.querySelector(".pg-error:not(:empty)").getBoundingClientRect();
  const header = document.querySelector(".mobile-header").getBoundingClientRect();
  const gap = error.top - field.bottom;
  return gap >= 0 && gap < 20 && field.top >= header.bottom && error.bottom <= innerHeight;
}"""
SCROLL_TO_THE_FOOT = "field => field.scrollIntoView({ block: 'end', behavior: 'instant' })"


@pytest.mark.parametrize(
    "field, value",
    [
        ("[name=roll]", "d20+5"),
        ("[name=pool]", "4d10"),
        ("[name=stat]", "101"),
        ("#pg-fortune-faces", "7 7"),
        ("#pg-faces", "7 8"),
    ],
)
def test_an_error_is_in_sight_under_its_field(visit, page, phone, field, value):
    page.set_viewport_size({"width": 390, "height": 844})
    visit("seed=42#game:run")
    page.fill(field, value)
    page.locator(field).evaluate(SCROLL_TO_THE_FOOT)
    page.keyboard.press("Enter")
    page.wait_for_function(ERROR_IS_IN_SIGHT_UNDER, arg=field, timeout=3_000)


@pytest.mark.parametrize("field", ["[name=roll]", "[name=pool]"])
def test_a_roll_that_a_setting_stops_leads_to_its_field(visit, phone, field):
    page = visit()
    page.fill(field, "4d10")
    page.click("#pg-roll")
    page.wait_for_function(ERROR_IS_IN_SIGHT_UNDER, arg=field, timeout=3_000)


EVERY_DIE_IS_IN_THE_TRAY = """() => {
  const tray = document.getElementById("pg-throws").getBoundingClientRect();
  return [...document.querySelectorAll("#pg-throws .pg-die")].every((each) => {
    const die = each.getBoundingClientRect();
    const fitsAcross = die.left >= tray.left && die.right <= tray.right;
    return fitsAcross && die.top >= tray.top && die.bottom <= tray.bottom;
  });
}"""


@pytest.mark.parametrize(
    "pool, roll", [("3d10", "4dF+2 >= 3"), ("7d10", "6d6cs>=5 >= 2"), ("7d100", "99d6 >= 340")]
)
def test_the_tray_cuts_off_no_die(visit, page, phone, pool, roll):
    visit(seed=1, level=14, rules="unnarrated", pool=pool, roll=roll)
    for width in 320, 1200, 390:
        page.set_viewport_size({"width": width, "height": 700})
        page.wait_for_function(EVERY_DIE_IS_IN_THE_TRAY, timeout=3_000)
        play(page, 1)
        assert page.evaluate(EVERY_DIE_IS_IN_THE_TRAY)


def test_a_phone_needs_no_sideways_scroll(visit, phone):
    page = visit(seed=1, pool="7d100", level=2, roll="40d6 >= 140", modifier="x" * 200)
    play(page, 3)
    enter(page, "[name=stat]", "100")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    for card in page.locator(".pg-card").all():
        assert card.evaluate("card => card.scrollWidth <= card.clientWidth")


# The rest of the manual


@pytest.mark.parametrize(
    "query, name, anchor",
    [
        ("555", "rules.html", "triple-5"),
        ("triple 5s", "rules.html", "triple-5"),
        ("sequence 789", "rules.html", "sequence-789"),
        ("save a character", "embedding.html", "save-a-game"),
    ],
)
def test_the_search_leads_to_the_answer(tab, manual, query, name, anchor):
    # Not `page`: Sphinx fails to fetch its excerpts from a file, which is no fault of ours.
    tab.goto(f"{(manual / 'search.html').as_uri()}?{urlencode({'q': query})}")
    tab.wait_for_selector(".search-summary:not(:empty)")
    found = tab.locator("ul.search a").evaluate_all("all => all.map((link) => link.href)")
    sections = [address for address in found[:1] if f"/{name}#" in address]
    assert sections, f"The search for {query!r} found {found}."
    tab.goto(sections[0])
    landing_id = urlsplit(sections[0]).fragment
    # Both at once, since the page may still be scrolling.
    landing, answer = tab.evaluate(
        "ids => ids.map((id) => document.getElementById(id).getBoundingClientRect().top)",
        [landing_id, anchor],
    )
    assert abs(answer - landing) < 50


@pytest.mark.parametrize(
    "query, excerpt",
    [("triple 5s", "555"), ("sequence 789", "789"), ("save a character", "Save a game")],
)
def test_the_first_hit_of_a_search_has_an_excerpt(tab, manual, query, excerpt):
    def answer_from_the_disk(route):
        route.fulfill(path=manual / urlsplit(route.request.url).path.lstrip("/"))

    # Excerpts are fetched, which a file may not do. No request leaves the browser.
    page = tab.context.browser.new_page(offline=True)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.route("**/*", answer_from_the_disk)
    page.goto(f"http://localhost/search.html?{urlencode({'q': query})}")
    page.wait_for_selector(".search-summary:not(:empty)")
    page.wait_for_load_state("networkidle")
    excerpts = page.locator("ul.search li:first-child .context").all_text_contents()
    page.close()
    assert faults == []
    assert excerpt in excerpts[0]


@pytest.mark.parametrize("anchor", ["level-2", "triple-5", "sequence-012"])
def test_a_link_shows_the_top_of_its_row_on_a_phone(page, phone, manual, anchor):
    open_afresh(page, f"{(manual / 'rules.html').as_uri()}#{anchor}")
    row_is_just_under_the_header = """(id) => {
      const row = document.getElementById(id).closest("tr").getBoundingClientRect();
      const header = document.querySelector(".mobile-header").getBoundingClientRect();
      return row.top >= header.bottom && row.top < header.bottom + 50;
    }"""
    page.wait_for_function(row_is_just_under_the_header, arg=anchor)


def test_the_fortune_outcomes_and_the_plots_fit_a_phone(tab, phone, manual):
    tab.goto((manual / "rules.html").as_uri())
    assert tab.locator("#fortune-rolls li", has_text="Strong success").bounding_box()["width"] > 280
    for table in tab.locator(".table-wrapper").all():
        assert table.evaluate("table => table.scrollWidth <= table.clientWidth")
    tab.goto((manual / "behaviour.html").as_uri())
    plots = tab.locator("picture img").evaluate_all("all => all.map((each) => each.currentSrc)")
    assert [plot.rpartition("-")[2] for plot in plots] == ["narrow.png"] * 3


def test_the_crib_prints_on_one_page(page, manual):
    page.goto((manual / "crib.html").as_uri())
    for paper in "A4", "Letter":
        margin = dict.fromkeys(["top", "right", "bottom", "left"], "1cm")
        assert page.pdf(format=paper, margin=margin).count(b"/Type /Page\n") == 1


def test_the_api_page_shows_no_private_object(manual):
    assert not re.search("Annotated|0x[0-9a-f]{6}", (manual / "api.html").read_text("utf-8"))


def test_no_other_page_carries_the_playground(manual):
    for mark in ("globalThis.fortuneLuck", "playground.css"):
        pages = [page.name for page in manual.glob("*.html") if mark in page.read_text("utf-8")]
        assert pages == ["playground.html"]
