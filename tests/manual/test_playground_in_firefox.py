"""One game in the playground, in Firefox. Selenium would need a driver, and Marionette does not."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import fortune_luck as fl

pytestmark = pytest.mark.firefox

DOCS = Path(__file__).resolve().parents[2] / "docs"
ENTER = "\ue007"
ROLL = "d20+5 >= 17 crit 20"


@pytest.fixture
def playground(tmp_path):
    if built := os.environ.get("DOCS_HTML"):
        return Path(built).resolve() / "playground.html"
    folder = tmp_path / "manual"
    subprocess.run(
        [sys.executable, "-m", "sphinx", "-q", "-D", "with_figures=0", DOCS, folder], check=True
    )
    return folder / "playground.html"


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


@pytest.fixture
def firefox(tmp_path):
    from marionette_driver.marionette import Marionette

    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "Install Firefox, or name it in FIREFOX."
    browser = Marionette(
        bin=path,
        port=free_port(),
        headless=True,
        gecko_log=str(tmp_path / "firefox.log"),
        prefs={"network.dns.disabled": True},  # the page needs no network
    )
    browser.start_session()
    yield browser
    browser.quit(in_app=False, clean=True)


def find(firefox, selector):
    return firefox.find_element("css selector", selector)


def story(firefox):
    lines = firefox.find_elements("css selector", "#pg-reasons li, #pg-events li")
    return "\n".join(line.get_property("textContent") for line in lines)


def test_a_game_is_played_and_had_back_after_a_new_start(playground, firefox):
    firefox.navigate(f"{playground.as_uri()}?seed=42")
    find(firefox, "[name=roll]").send_keys(ROLL + ENTER)
    luck = fl.Luck()
    dice = fl.SeededDice(42)
    for _ in range(5):
        find(firefox, "#pg-roll").click()
        result = fl.check(luck, game_roll=fl.GameRoll.from_text(ROLL), rng=dice)
        luck = result.luck
        assert story(firefox) == fl.explain(result)
    last_story = story(firefox)

    find(firefox, "#pg-fortune-faces").send_keys("6 1" + ENTER)
    find(firefox, "#pg-restart").click()
    firefox.refresh()
    find(firefox, "#pg-undo").click()
    assert story(firefox) == last_story
    assert find(firefox, "#pg-fortune-dice .pg-kept b").text == "6"
    assert find(firefox, "[name=roll]").get_property("value") == ROLL
