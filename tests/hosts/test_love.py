"""The Lua port's single file, inside the LÖVE engine."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
LOVE = shutil.which("love")

pytestmark = [pytest.mark.hosts, pytest.mark.skipif(not LOVE, reason="needs LÖVE")]

# Without these modules, the engine needs neither a display nor a sound card.
CONF = """
function love.conf(settings)
  for _, name in ipairs({ "window", "graphics", "audio", "sound", "joystick", "video" }) do
    settings.modules[name] = false
  end
end
"""

# answer.lua is given the single file in place of the two modules that it asks for.
MAIN = """
require("fortune-luck")
package.loaded.fortune_luck = FortuneLuck
package.loaded.rules = FortuneLuck.STANDARD

function love.load()
  arg[0] = "answer.lua"
  require("answer")
  love.event.quit()
end
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    build = [sys.executable, DOCS / "_ext" / "build_ports.py", downloads]
    subprocess.run(build, check=True, capture_output=True)
    folder = tmp_path_factory.mktemp("game")
    shutil.copy(downloads / "fortune-luck.lua", folder)
    for name in "answer.lua", "json.lua":
        shutil.copy(DOCS / "examples" / "lua" / name, folder)
    (folder / "conf.lua").write_text(CONF, encoding="utf-8")
    (folder / "main.lua").write_text(MAIN, encoding="utf-8")
    return folder


@pytest.mark.parametrize("flags", ["--random 1000 --seed 1", "--topic charms"])
def test_the_single_file_passes_the_core_cases(game, flags):
    verify = [sys.executable, "-m", "fortune_luck", "verify", "--core", *flags.split()]
    done = subprocess.run([*verify, "--", LOVE, game], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
