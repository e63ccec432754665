"""Put the JavaScript port and the playground's own files on the playground page."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # the tests join the port without Sphinx
    from sphinx.application import Sphinx
    from sphinx.util.typing import ExtensionMetadata

PAGE = "playground"
DOCS = Path(__file__).resolve().parents[1]
PORT = DOCS / "examples" / "javascript" / "fortune-luck.mjs"
CONTROLS = DOCS / "_static" / "playground" / "page.mjs"

# What _static/playground/library.mjs takes from the port.
PORT_NAMES = (
    "LuckError, PRESETS, Rulebook, STANDARD, SeededDice, TextRoll, Wording, "
    "explain, facesOfDrawn, isSuccess, parseRoll"
)

# A statement that imports from another file, or exports what another file has.
LINK = re.compile(r'^(?:import|export) (?:\{[^}]*\}|\*)(?: from "([^"]+)")?;\n', re.MULTILINE)
EXPORT_KEYWORD = re.compile(r"^export ", re.MULTILINE)


def modules_in_order(entry: Path) -> list[Path]:
    """List a module and all that it needs, each after those that it imports."""
    modules: list[Path] = []

    def add(module: Path) -> None:
        if module in modules:
            return
        for relative_path in LINK.findall(module.read_text(encoding="utf-8")):
            if relative_path:
                add((module.parent / relative_path).resolve())
        modules.append(module)

    add(entry.resolve())
    return modules


def join_modules(entry: Path) -> str:
    """Give a module and all that it needs as one script, with no import or export."""
    parts = []
    for module in modules_in_order(entry):
        without_links = LINK.sub("", module.read_text(encoding="utf-8"))
        parts.append(EXPORT_KEYWORD.sub("", without_links))
    return "\n".join(parts)


def note_sources(app: "Sphinx", docname: str, source: list[str]) -> None:
    """Have the page rebuilt when a script that it holds changes."""
    if docname == PAGE:
        for module in modules_in_order(PORT) + modules_in_order(CONTROLS):
            app.env.note_dependency(str(module))


def add_assets(
    app: "Sphinx", pagename: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """Inline the scripts, because a page opened from a file may neither import nor fetch."""
    if pagename != PAGE:
        return
    pages = {name: context["pathto"](name) for name in ("rules", "behaviour")}
    hand_over = f"globalThis.fortuneLuck = {{ {PORT_NAMES}, pages: {json.dumps(pages)} }};"
    # Two modules, so that their names cannot clash. They run in the order of the page.
    app.add_js_file(None, body=f"{join_modules(PORT)}\n{hand_over}", type="module")
    app.add_js_file(None, body=join_modules(CONTROLS), type="module")
    app.add_css_file("playground.css")


def setup(app: "Sphinx") -> "ExtensionMetadata":
    app.connect("source-read", note_sources)
    app.connect("html-page-context", add_assets)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
