"""Write two presets as house-rule files in docs/examples: python docs/_ext/presets.py."""

import json
from collections.abc import Mapping
from pathlib import Path

from fortune_luck.tables.house_rules import PRESETS

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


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


if __name__ == "__main__":
    for preset in "tempered", "unnarrated":
        (EXAMPLES / f"{preset}.toml").write_text(preset_file(preset), encoding="utf-8")
