"""Help at the prompt, where the campaign's file is never typed."""

import re

from fortune_luck.cli.parsing import Parser
from fortune_luck.cli.typed_line import CAMPAIGN_COMMANDS, COMMANDS

HELP = """\
Mara                         roll for Mara
Mara 259                     the same, with real dice
Mara --game d20+5 >= 17      with your game's roll; add --throws 12 19 for its real dice
Mara --charm +2              with a blessing; or below 0, a curse
Mara --difficulty 7 --note the cellar door
fortune 2                    a fortune roll
vane Mara 159                read the vane; real dice are asked for one throw at a time
show, log, summary           the party, the journal, and this sitting so far
note Mara spends 2 karma     a note, which is Mara's since it starts with her name
undo                         take back an entry; or --last 2, or --from 47
add Mara, Old Tom            add characters, as companions
add Ogre --alone             add one who is nobody's companion
remove, rename, party, companions, set, rules, odds, simulate
help roll                    more about one command
quit                         or Ctrl-D. Each line is saved as soon as it is played.
"""

_FILE_IN_AN_EXAMPLE = re.compile(r"( -c| --campaign)? game\.db")


def reword_help_for_the_prompt(parser: Parser) -> None:
    for name in COMMANDS:
        _reword(parser.command_parsers[name], name)
    campaign_parser = parser.command_parsers["campaign"]
    _reword(campaign_parser, "campaign")
    for name, command_parser in campaign_parser.command_parsers.items():
        _reword(command_parser, name if name in CAMPAIGN_COMMANDS else f"campaign {name}")


def _reword(parser: Parser, command: str) -> None:
    examples = []
    for line in (parser.epilog or "").splitlines():
        if _FILE_IN_AN_EXAMPLE.search(line):  # the others are for play without a campaign
            examples.append(_FILE_IN_AN_EXAMPLE.sub("", line).replace(parser.prog, command))
    parser.epilog = "\n".join(["examples:", *examples]) if examples else None
    parser.prog = command
    parser.help_command = f"help {command}"
    parser.hide_from_help("file", "campaign")
