"""``rules``: the tables, readable."""

import json
import shutil

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.text import columns
from fortune_luck._support.validation import match_spelling, unknown_name
from fortune_luck.campaign.for_command import CommandCampaign
from fortune_luck.cli import flags
from fortune_luck.cli.parsing import Args, Commands, add_command
from fortune_luck.tables.rules import Rules
from fortune_luck.wording.rule_book import TABLES

_EXAMPLES = """
fortune-luck rules
fortune-luck rules triples --rules house.toml
fortune-luck rules --json
"""


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "rules", _show_rules, "show the tables", _EXAMPLES)
    parser.add("table", f"just one of: {', '.join(TABLES)}", _parse_table_name, nargs="?")
    flags.add_rules_flag(parser)
    parser.add("--campaign", "show the rules that this campaign uses", metavar="FILE")
    parser.switch("--json", "print JSON; the whole set is a file that --rules reads")


def _parse_table_name(text: str) -> str:
    name = match_spelling(text, TABLES)
    if name not in TABLES:
        raise InvalidRequestError(unknown_name("table", text, TABLES))
    return name


def _show_rules(args: Args) -> None:
    if args.campaign is None:
        rules = flags.rules_from(args)
    else:
        flags.reject_with_campaign(args, "--rules", changed_by="rules")
        with CommandCampaign.viewing(args.campaign) as game:
            rules = game.rules

    if args.json:
        print(json.dumps(_as_json(rules, args.table)))
        return
    width = shutil.get_terminal_size((100, 24)).columns
    if args.table:
        tables = [TABLES[args.table](rules)]
    else:
        every_table = [rows_for(rules) for rows_for in TABLES.values()]
        tables = [rows for rows in every_table if rows[1:]]  # some rules have no doubles
    print("\n\n".join(columns(rows, wrap=width) for rows in tables))


def _as_json(rules: Rules, table: str | None) -> object:
    document = rules.to_dict()
    if table is None:
        return document
    parts = document | document["fortune"]
    for kind in "triples", "sequences", "doubles":
        parts[kind] = {key: document["patterns"][key] for key in getattr(rules, kind)}
    return parts[table.replace("-", "_")]
