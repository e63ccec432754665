"""The parts of the manual that come from the library: tables, figures, plots, help and the kit."""

import contextlib
import io
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

import attrs
import build_ports
import figures
import plots
import rule_book
from sphinx.addnodes import desc_signature
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.domains.python import PyAttribute
from sphinx.util.typing import ExtensionMetadata

from fortune_luck.cli import main
from fortune_luck.cli.manage import EXAMPLES as CAMPAIGN_COMMANDS
from fortune_luck.wording.rule_book import Rows

COMMANDS = [
    "roll",
    "fortune",
    "vane",
    "play",
    "rules",
    "odds",
    "simulate",
    "answer",
    "export",
    "verify",
]
# What signatures give by a private name.
PUBLIC_NAMES = {
    r"~?typing\.Annotated\[([^,\[\]]+), [^\[\]]*\]": r"\1",
    r"\bFORTUNE\b": "STANDARD.fortune",
    r"FrozenMap\(\)": "{}",
    r"\S*_RollsDice \| \S*_DrawsFractions": "Rng",
    r"\S*FortuneRules \| \S*_HasFortuneRules": "AnyRules",
    r"~?fortune_luck\.[a-z_.]+\.": "",
}


def command(*args: str) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(SystemExit):
        if main(args):
            raise RuntimeError(f"fortune-luck {' '.join(args)} failed")
    return out.getvalue()


def markdown(rows: Rows) -> str:
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def helps(names: list[str]) -> str:
    return "\n".join(f"```text\n{command(*name.split(), '--help')}```" for name in names)


def substitutions(app: Sphinx, config: Config) -> None:
    tables = rule_book.tables()
    for name, work_out in figures.TABLES.items():
        tables[name] = work_out() if config.with_figures else [("Left out of this build",)]
    parts = {name: markdown(rows) for name, rows in tables.items()}
    parts |= {f"help_{name}": helps([name]) for name in COMMANDS}
    parts["help_campaign"] = helps([f"campaign {name}" for name in CAMPAIGN_COMMANDS])
    parts |= rule_book.passages()
    parts |= {f"plot_{name}": plots.html(name) for name in plots.GAMES}
    parts["plot_fight"] = plots.FIGHT
    config.myst_substitutions = parts


def files(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html" or not app.config.with_figures:
        return
    plots.draw_all(Path(app.outdir, "plots"))
    with tempfile.TemporaryDirectory() as kit:
        command("export", kit)
        shutil.make_archive(str(Path(app.outdir, "fortune-luck-kit")), "zip", kit)
    build_ports.build(Path(app.outdir))


def public_signature(*event: Any) -> tuple[str | None, str | None]:
    *_, documented, _options, signature, returns = event
    if signature and attrs.has(documented):
        # attrs writes __init__, whose source only says where each default is kept.
        for field in attrs.fields(documented):
            signature = signature.replace(f"attr_dict['{field.name}'].default", repr(field.default))
    return with_public_names(signature), with_public_names(returns)


def with_public_names(text: str | None) -> str | None:
    for private, public in PUBLIC_NAMES.items():
        text = text and re.sub(private, public, text)
    return text


class PlainAttribute(PyAttribute):
    """Shows a field's type without the private objects that validate it."""

    def handle_signature(self, sig: str, signode: desc_signature) -> tuple[str, str]:
        if "type" in self.options:
            self.options["type"] = with_public_names(self.options["type"])
        return super().handle_signature(sig, signode)


def setup(app: Sphinx) -> ExtensionMetadata:
    # -D with_figures=0 leaves out the odds, plots and downloads, which take most of a build's time.
    app.add_config_value("with_figures", True, "env", bool)
    app.add_directive_to_domain("py", "attribute", PlainAttribute, override=True)
    app.connect("config-inited", substitutions)
    app.connect("autodoc-process-signature", public_signature)
    app.connect("build-finished", files)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
