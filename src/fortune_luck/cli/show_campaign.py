"""``campaign show``, ``log`` and ``summary``: looking at a campaign."""

import json

from fortune_luck._support.documents.shapes import write
from fortune_luck._support.text import columns
from fortune_luck.campaign.for_command import CommandCampaign
from fortune_luck.campaign.log_lines import entry_line, omen_words
from fortune_luck.campaign.summary import Summary
from fortune_luck.cli.parsing import Args
from fortune_luck.dice.pools import pool_text
from fortune_luck.play.vane import has_waiting_omen
from fortune_luck.tables.rules import Rules
from fortune_luck.wording.explain import with_names
from fortune_luck.wording.translations import IN_ENGLISH, spaced


def show(args: Args) -> None:
    with CommandCampaign.viewing(args.file) as game:
        names = game.names
    if args.json:
        print(json.dumps({name: _character_json(game, name) for name in names}))
    elif names:
        heading = ["Name", "Luck", "Dice", "Omen", "Companions"]
        print(columns([heading, *(_character_cells(game, name) for name in names)]))
        for name in names:
            print()
            print(with_names(str(game.preview(name)), game.label(name), (), wording=None))
    else:
        print("Nobody has joined yet.")


def _character_json(game: CommandCampaign, name: str) -> dict[str, object]:
    return {
        "luck": write(game.luck(name)),
        "companions": game.companions(name),
        "countdowns": game.preview(name).countdowns,
    }


def _character_cells(game: CommandCampaign, name: str) -> list[str]:
    label = game.label
    luck = game.luck(name)
    dice = pool_text(luck.pool)
    if luck.doubles:
        dice += ", doubles"
    omen = ""
    if luck.omen:
        omen = omen_words(luck.omen, has_waiting_omen(luck, game.rules))
    companions = ", ".join(map(label, game.companions(name)))
    cells = [label(name), IN_ENGLISH.level(luck.level), dice, omen, companions]
    return [cell or "-" for cell in cells]


def log(args: Args) -> None:
    with CommandCampaign.viewing(args.file) as game:
        entries = game.log(args.name, last=args.last)
    label = game.label
    for entry in entries:
        if args.json:
            print(json.dumps(write(entry)))
        else:
            print(entry_line(entry, label))


def summary(args: Args) -> None:
    since = args.since or getattr(args, "first_of_sitting", 1)
    with CommandCampaign.viewing(args.file) as game:
        names = game.names if args.name is None else [args.name]
        by_name = {name: game.summary(name, since=since) for name in names}
    if args.json:
        print(json.dumps({name: _summary_json(each) for name, each in by_name.items()}))
        return
    if since > game.journal_length():
        print(f"There are no entries from number {since} on.")
        return

    label = game.label
    rows: list[list[object]] = [["Name", "Checks", "Successes", "Turned by luck", "Levels"]]
    events = []
    for name, each in by_name.items():
        rows.append([label(name), *_summary_cells(each)])
        events += _event_rows(label(name), each, game.rules)
    print(f"Entries {since} to {game.journal_length()}:")
    print(columns(rows))
    if events:
        print()
        print(columns(events))


def _summary_json(summary: Summary) -> dict[str, object]:
    return {**write(summary), "turned": summary.turned}


def _summary_cells(summary: Summary) -> list[object]:
    levels = f"{summary.lowest_level} to {summary.highest_level}"
    if summary.lowest_level == summary.highest_level:
        levels = str(summary.lowest_level or "-")
    turned = f"{summary.improved} up, {summary.worsened} down" if summary.turned else "-"
    return [summary.checks, summary.successes, turned, levels]


def _event_rows(name: str, summary: Summary, rules: Rules) -> list[list[str]]:
    rows = []
    for event, count in summary.events.items():
        # The rules may have changed since the event came.
        text = rules.events[event].text if event in rules.events else ""
        times = f" ({count} times)" if count > 1 else ""
        rows.append([name, spaced(event) + times, " ".join(text.split())])
    return rows
