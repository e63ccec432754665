"""Pack the ports and the example plugins for download: python build_ports.py FOLDER."""

import argparse
import zipfile
from pathlib import Path

from playground import join_modules

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
LICENSE = Path(__file__).resolve().parents[2] / "LICENSE"

# Roll20 runs all of a game's scripts in one scope, so the function keeps our names to itself.
# In the inner block, a function name that two modules use is an error, and not a silent overwrite.
ROLL20_SCRIPT = """\
// fortune_luck for Roll20. Paste all of this into a new Mod script, and type !luck in the chat.
/*
{licence}*/
(() => {{
"use strict";
{{
{modules}}}
}})();
"""

# Some hosts have no require, and in others code follows the pasted file, so it must not return.
LUA_SCRIPT = """\
-- fortune_luck for Lua hosts. It sets one global, FortuneLuck, with the tables in its STANDARD.
--[[
{licence}]]
do
local function load_port()
{port}end

local function load_tables()
{tables}end

FortuneLuck = load_port()
FortuneLuck.STANDARD = load_tables()
end
"""


def build(folder: Path) -> list[Path]:
    """Write the downloads into a folder, and list them."""
    folder.mkdir(parents=True, exist_ok=True)
    javascript = folder_files(EXAMPLES / "javascript")
    lua = folder_files(EXAMPLES / "lua")
    return [
        write_zip(folder / "fortune-luck-foundry.zip", "fortune-luck", foundry_files()),
        write_roll20_script(folder / "fortune-luck-roll20.js"),
        write_zip(folder / "fortune-luck-javascript.zip", "javascript", javascript),
        write_zip(folder / "fortune-luck-lua.zip", "lua", lua),
        write_lua_script(folder / "fortune-luck.lua"),
    ]


def folder_files(folder: Path) -> dict[str, Path]:
    """Give a folder's files by their names within it, without hidden or installed ones."""
    files = {}
    for path in folder.rglob("*"):
        name = path.relative_to(folder)
        is_hidden = any(part.startswith(".") for part in name.parts)
        is_installed = "node_modules" in name.parts
        if path.is_file() and not is_hidden and not is_installed:
            files[name.as_posix()] = path
    return files


def foundry_files() -> dict[str, Path]:
    """Keep the module beside the package, as it is here, so that no import has to be rewritten."""
    files = {"module.json": EXAMPLES / "foundry" / "module.json"}
    for source in "foundry", "javascript":
        for name, path in folder_files(EXAMPLES / source).items():
            if path.suffix == ".mjs":
                files[f"{source}/{name}"] = path
    return files


def write_zip(target: Path, top_folder: str, files: dict[str, Path]) -> Path:
    """Write the files and the licence under one folder."""
    contents = {"LICENSE": LICENSE, **files}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in sorted(contents):
            archive.write(contents[name], f"{top_folder}/{name}")
    return target


def write_roll20_script(target: Path) -> Path:
    """Join the plugin and the package, because a Mod script can neither import nor fetch."""
    script = ROLL20_SCRIPT.format(
        licence=LICENSE.read_text(encoding="utf-8"),
        modules=join_modules(EXAMPLES / "roll20" / "main.mjs"),
    )
    target.write_text(script, encoding="utf-8", newline="\n")
    return target


def write_lua_script(target: Path) -> Path:
    """Join the Lua port and its tables."""
    script = LUA_SCRIPT.format(
        licence=LICENSE.read_text(encoding="utf-8"),
        port=(EXAMPLES / "lua" / "fortune_luck.lua").read_text(encoding="utf-8"),
        tables=(EXAMPLES / "lua" / "rules.lua").read_text(encoding="utf-8"),
    )
    target.write_text(script, encoding="utf-8", newline="\n")
    return target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the downloads")
    for path in build(parser.parse_args().folder):
        print(path)


if __name__ == "__main__":
    main()
