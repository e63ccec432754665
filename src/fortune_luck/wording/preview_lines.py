"""A preview in words. A countdown is told by its clause, and never by its tally's id."""

from collections.abc import Iterator

from fortune_luck.dice.pools import pool_text
from fortune_luck.play.previews import Preview
from fortune_luck.play.resolver import omen_waits_at
from fortune_luck.wording.translations import Phrases, signed, spaced

_ORDINARY_STANCE = "normal"


def preview_lines(ahead: Preview, secret: bool, words: Phrases) -> list[str]:
    if secret and ahead.dice:
        return [words.say("preview.throws", pool=pool_text(ahead.dice))]
    if secret:
        return [words.say("preview.narrated")]
    paragraphs = [_next_check(ahead, words), [*_countdowns(ahead, words), *_own_luck(ahead, words)]]
    return [" ".join(sentences) for sentences in paragraphs if sentences]


def _next_check(ahead: Preview, words: Phrases) -> list[str]:
    escape = ahead.rules.levels[ahead.played_level].escape
    pool = pool_text(ahead.dice)
    if not ahead.dice:
        sentences = [words.say("preview.narrated")]
    elif escape:
        sentences = [words.say(f"preview.escape_{escape.direction}", pool=pool)]
    else:
        sentences = [words.say("preview.keeps", pool=pool, die=words.say(f"die.{ahead.kept}"))]
    if ahead.played_level is not ahead.luck.level:
        level = words.level(ahead.played_level)
        sentences.append(words.say("preview.charm", charm=signed(ahead.charm), level=level))
    elif ahead.charm:
        sentences.append(words.say("check.charm_idle", charm=signed(ahead.charm)))
    if ahead.game_throws > 1:
        sentences.append(words.say("preview.game_throws", count=ahead.game_throws))
    return sentences


def _countdowns(ahead: Preview, words: Phrases) -> Iterator[str]:
    row = ahead.rules.levels[ahead.played_level]

    def ticks_left(tally: str | None) -> int:
        return 0 if tally is None else ahead.countdowns.get(tally, 0)

    # What is due on the very next check has been told already.
    if row.escape and ticks_left(row.escape.every) > 1:
        yield words.say("check.escape_wait", count=ticks_left(row.escape.every))
    if row.narration and ticks_left(row.narration.every) > 1:
        yield words.say("preview.narration", nth=words.ordinal(ticks_left(row.narration.every)))
    pulls = [("preview.pull", row.keep)]
    for level in ahead.influenced_by:
        pulls.append(("preview.companion", ahead.rules.levels[level].companions))
    for key, pull in pulls:
        if pull and ticks_left(pull.every) > 1:
            nth = words.ordinal(ticks_left(pull.every))
            yield words.say(key, nth=nth, toward=words.say(f"toward.{pull.die}"))

    if row.on_face and ticks_left(row.on_face.every):
        yield words.say("preview.face", face=row.on_face.face, count=ticks_left(row.on_face.every))
    # A dozen patterns have tallies, which would bury the rest until they are under way.
    patterns_by_tally: dict[str, list[str]] = {}
    for pattern in ahead.rules.patterns.values():
        if pattern.every and pattern.every in ahead.luck.tallies and ticks_left(pattern.every):
            patterns_by_tally.setdefault(pattern.every, []).append(pattern.id)
    for tally, patterns in patterns_by_tally.items():
        key = "preview.pattern" if len(patterns) == 1 else "preview.patterns"
        yield words.say(key, pattern=words.pattern(patterns[0]), count=ticks_left(tally))


def _own_luck(ahead: Preview, words: Phrases) -> Iterator[str]:
    """Tell of the omen and of karma, which no charm touches."""
    row = ahead.rules.levels[ahead.luck.level]
    if ahead.luck.omen and omen_waits_at(row):
        yield words.say("omen.waits", level=words.level(row.level))
    elif ahead.luck.omen:
        yield words.say("omen.nears", count=ahead.luck.omen.due)
    if row.karma != _ORDINARY_STANCE:
        yield words.say("preview.karma", stance=words.text(f"karma.{row.karma}", spaced(row.karma)))
