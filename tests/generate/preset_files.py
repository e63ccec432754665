"""The presets as house-rule files, for the manual's readers to copy and change."""

import json
from collections.abc import Mapping

from fortune_luck.tables.rules import PRESETS

# The first changes nothing, and the second only removes things.
WITHOUT_A_FILE = {"standard", "no_luck"}


def preset_files() -> dict[str, bytes]:
    files = {}
    for name in PRESETS:
        if name not in WITHOUT_A_FILE:
            files[f"{name}.toml"] = preset_file(name).encode()
    return files


def preset_file(name: str) -> str:
    lines = [f"# fl.{name.upper()} as a house-rule file, to copy and change."]
    for table, rows in PRESETS[name].changes().items():
        lines += ["", f"[{table}]"]
        lines += [setting(key, row) for key, row in rows.items()]
    return "\n".join(lines) + "\n"


def setting(key: str, value: object) -> str:
    name = json.dumps(key) if ":" in key else key
    if isinstance(value, Mapping):
        return f"{name} = {{ {', '.join(setting(*item) for item in value.items())} }}"
    return f"{name} = {json.dumps(value)}"
