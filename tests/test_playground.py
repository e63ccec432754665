"""The playground, driven in Chromium from the built manual, with no server."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode

import pytest

import fortune_luck as fl

pytestmark = pytest.mark.browser

DOCS = Path(__file__).resolve().parents[1] / "docs"
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
MARKUP = "<img src=x onerror=alert(1)>"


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
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=OFFLINE)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, manual):
    """Open the playground. Afterwards, fail on any script error or request off the disk."""
    page = chromium.new_page(offline=True, reduced_motion="reduce")
    page.set_default_timeout(10_000)
    requested, faults = [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("pageerror", faults.append)

    def visit(query="", **settings):
        page.goto(f"{(manual / 'playground.html').as_uri()}?{query or urlencode(settings)}")
        return page

    yield visit
    page.close()
    assert requested
    assert [url for url in requested if not url.startswith(("file:", "data:"))] == []
    assert faults == []


def text(page, part):
    return page.text_content(f"#pg-{part}")


def type_dice(page, faces, field="faces"):
    page.fill(f"#pg-{field}", faces)
    page.press(f"#pg-{field}", "Enter")


def shown(page):
    """The faces, grade and level, as a player sees them."""
    faces = [int(face) for face in page.locator("#pg-dice b").all_text_contents()]
    grade = text(page, "verdict").lower().replace(" ", "_")
    return faces, grade, int(page.input_value("#pg-scale input:checked"))


def play(page, checks):
    game = []
    for _ in range(checks):
        page.press("#pg-roll", "Enter")
        game.append(shown(page))
    return game


def library_game(seed, checks, luck, **terms):
    rng = fl.SeededDice.from_text(seed) if isinstance(seed, str) else fl.SeededDice(seed)
    game = []
    for _ in range(checks):
        result = fl.check(luck, rng=rng, **terms)
        luck = result.luck
        game.append((list(result.faces), result.grade.value, int(luck.level)))
    return game


@pytest.mark.parametrize("seed", [42, 0, 2**64 - 1, "goblins", "-1", "Würfel 🎲 & 100%" * 5])
def test_a_seed_replays_the_librarys_game(visit, seed):
    assert play(visit(seed=seed), 30) == library_game(seed, 30, fl.Luck())


def test_the_address_sets_up_the_game(visit):
    page = visit("seed=7&level=very-bad&pool=d20+2d8&doubles=1&difficulty=4&modifier=-1")
    luck = fl.Luck(level=5, pool=(20, 8, 8), doubles=True)
    assert play(page, 30) == library_game(7, 30, luck, difficulty=4, modifier=-1)


def test_settings_survive_a_reload_and_a_new_start(visit):
    page = visit()
    page.get_by_label("11, Very Good").check()
    page.get_by_label("Sequences count").uncheck()
    page.fill("[name=pool]", "D12 + 4d10")
    page.fill("[name=seed]", "a&b c")
    page.press("[name=seed]", "Enter")
    game = play(page, 10)
    page.click("#pg-restart")
    assert play(page, 10) == game
    page.reload()
    assert not page.is_checked("[name=sequences]")
    assert play(page, 10) == game


@pytest.mark.parametrize("typed", ["8 9 10", "8,9,0", " 8, 9, 10 ", "890"])
def test_real_dice_as_people_type_them(visit, typed):
    page = visit()
    type_dice(page, typed)
    assert shown(page) == ([8, 9, 10], "special_success", 15)
    assert page.text_content("#pg-dice .pg-kept b") == "9"
    assert "the sequence 890" in text(page, "reasons")
    assert "Rescue from sure death" in text(page, "events")
    assert text(page, "move") == "up from 8"


def test_the_ten_of_012_is_marked_as_the_low_die(visit):
    page = visit(level=4)
    type_dice(page, "120")
    assert page.text_content("#pg-dice .pg-kept b") == "10"
    assert "The low die is kept: 0." in text(page, "reasons")


@pytest.mark.parametrize(
    "query, throws, reason",
    [
        ("doubles=1", ["339"], "low double 3s"),
        ("sequences=0", ["789"], "The middle die"),
        ("any_die=1&level=4", ["169"], "every roll of 6"),
        ("restart_tallies=1&level=7", ["444"], "tallies start again"),
        ("reverse_sequences=1&level=9", ["123"] * 6, "reversed to +1"),
    ],
)
def test_each_option_changes_the_reasons(visit, query, throws, reason):
    told = []
    for address in (query, query.partition("&")[2]):
        page = visit(address)
        for faces in throws:
            type_dice(page, faces)
        told.append(text(page, "reasons"))
    assert reason in told[0]
    assert told[0] != told[1]


def test_every_reason_links_to_its_ruling(visit, manual):
    page = visit(level=2)
    type_dice(page, "678")
    specification = (manual / "specification.html").read_text(encoding="utf-8")
    links = [link.get_attribute("href") for link in page.locator("#pg-reasons a").all()]
    assert links
    for link in links:
        assert f'id="{link.removeprefix("specification.html#")}"' in specification


@pytest.mark.parametrize(
    "typed, message",
    [
        ("", "Type the faces"),
        ("7 8", "takes 3 dice"),
        ("7 8 11", "Die 3 is a d10"),
        ("seven", "Faces are numbers"),
        ("x" * 5000, "Faces are numbers"),
    ],
    ids=["empty", "too few", "too high", "words", "huge"],
)
def test_bad_dice_get_a_short_message_and_cost_nothing(visit, typed, message):
    page = visit(seed=42)
    type_dice(page, typed)
    assert message in text(page, "check-error")
    assert len(text(page, "check-error")) < 100
    assert play(page, 1) == library_game(42, 1, fl.Luck())
    assert text(page, "check-error") == ""


@pytest.mark.parametrize(
    "field, value, message",
    [
        ("pool", "2d10", "one of 1, 3, 5, 7"),
        ("pool", "3d7", "Each die must be"),
        ("pool", "1000000000d10", "Write dice like"),
        ("difficulty", "2.5", "whole number"),
        ("seed", str(2**64), "A seed is"),
    ],
)
def test_a_bad_setting_is_named_and_stops_the_roll(visit, field, value, message):
    page = visit()
    page.fill(f"[name={field}]", value)
    page.click("#pg-roll")
    assert message in text(page, "check-error")
    assert page.get_attribute(f"[name={field}]", "aria-invalid") == "true"
    assert page.is_hidden("#pg-history")


def test_a_narrated_check_takes_no_dice(visit):
    page = visit(level=1)
    type_dice(page, "777")
    assert "takes no dice" in text(page, "check-error")
    assert play(page, 1) == [([], "failure", 1)]
    assert text(page, "tallies") == "escape up 1 of 6"


def test_text_from_the_address_stays_text(visit):
    page = visit(seed=MARKUP, level=MARKUP, pool=MARKUP, doubles=MARKUP, length=1)
    assert page.input_value("[name=seed]") == MARKUP
    assert "<img src=x" in text(page, "link-error")
    assert play(page, 3) == library_game(MARKUP, 3, fl.Luck())
    assert page.locator(".pg img").count() == 0


def test_fortune_rolls(visit):
    page = visit(seed=42)
    page.fill("[name=stat]", "3")
    page.press("[name=stat]", "Enter")
    rng = fl.SeededDice(42)
    faces = [str(rng.roll(6)) for _ in range(3)]
    assert page.locator("#pg-fortune-dice b").all_text_contents() == faces

    page.fill("[name=stat]", "0")
    type_dice(page, "6 2", "fortune-faces")
    assert text(page, "fortune-verdict") == "Failure"
    assert page.text_content("#pg-fortune-dice .pg-kept b") == "2"
    assert "Fortune roll 2: Failure" in text(page, "announce")

    page.fill("[name=stat]", "101")
    page.click("#pg-fortune-roll")
    assert "at most 100 dice" in text(page, "fortune-error")
    assert play(page, 3) == library_game(42, 3, fl.Luck())


def test_a_game_from_the_keyboard_is_announced(visit):
    page = visit(seed=42)
    page.focus("#pg-scale input:checked")
    for key in ["ArrowLeft", "ArrowLeft", "Tab", "Space"]:
        page.keyboard.press(key)
    assert [shown(page)] == library_game(42, 1, fl.Luck(level=6))
    page.keyboard.press("Tab")
    page.keyboard.type("777\n")
    announced = page.text_content(".pg [aria-live=polite]")
    assert announced.startswith("Check 2: Miraculous success. Dice 7, 7, 7.")
    assert announced.endswith("Luck is Charmed Life (15).")


def test_the_history_is_short_and_newest_first(visit):
    page = visit(seed=42)
    play(page, 10)
    numbers = page.locator("#pg-history td:first-child").all_text_contents()
    assert numbers == [str(number) for number in range(10, 2, -1)]


def test_a_phone_needs_no_sideways_scroll(visit):
    page = visit(seed=1, pool="7d100", modifier="x" * 200)
    page.set_viewport_size({"width": 375, "height": 667})
    play(page, 3)
    page.fill("[name=stat]", "100")
    page.click("#pg-fortune-roll")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    for card in page.locator(".pg-card").all():
        assert card.evaluate("card => card.scrollWidth <= card.clientWidth")


def test_levels_have_the_librarys_names(visit):
    command = [sys.executable, "-m", "fortune_luck", "rules"]
    tables = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    radios = visit().locator("#pg-scale input").all()
    assert len(radios) == 15
    for radio in radios:
        level, name = radio.get_attribute("aria-label").split(", ")
        assert f"\n{name} ({level})" in tables


def test_no_other_page_carries_the_playground(manual):
    for mark in ("globalThis.fortuneLuck", "playground.js", "playground.css"):
        pages = [page.name for page in manual.glob("*.html") if mark in page.read_text("utf-8")]
        assert pages == ["playground.html"]
