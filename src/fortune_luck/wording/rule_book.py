"""The tables as a player's rule book would put them, for the command and for the manual."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

import attrs

from fortune_luck._support.validation import range_words
from fortune_luck.tables.rows import Adjust, Effect, LevelRule, PatternRule
from fortune_luck.tables.rules import Rules
from fortune_luck.tables.scale import Grade
from fortune_luck.wording.translations import IN_ENGLISH, signed, spaced

Rows: TypeAlias = list[tuple[object, ...]]  # the first is the heading


def _every(tally: str | None, rules: Rules) -> str:
    if tally is None or rules.tallies[tally] == 1:
        return "Every"
    return f"Every {IN_ENGLISH.ordinal(rules.tallies[tally])}"


def _a(grade: Grade) -> str:
    article = "an" if str(grade).startswith("e") else "a"
    return f"{article} {grade}"


def _events_told(events: Iterable[str], rules: Rules) -> str:
    return " ".join(f'"{" ".join(rules.events[event].text.split())}"' for event in events)


def _effect(occasion: str, effect: Effect, rules: Rules) -> str:
    limits = []
    if effect.at_most:
        limits.append(f"at best {_a(effect.at_most)}")
    if effect.at_least:
        limits.append(f"at worst {_a(effect.at_least)}")

    sentences = [f"{occasion}:"]
    if limits:
        sentences = [f"{occasion}, the check is {' and '.join(limits)}."]
    if effect.events:
        sentences.append(_events_told(effect.events, rules))
    if effect.already:
        sentences.append(f"If it was so already: {_events_told(effect.already, rules)}")
    return " ".join(sentences)


def _adjustment(adjust: Adjust) -> str:
    verb = {1: "add", -1: "subtract"}.get(adjust.times, f"add {adjust.times} times")
    return f"When you keep the {adjust.kept} die, {verb} the {adjust.by} die."


def _level_sentences(row: LevelRule, rules: Rules) -> Iterator[str]:
    if row.narration:
        every = _every(row.narration.every, rules)
        yield f"{every} check is told as {_a(row.narration.grade)}, not rolled."
    if row.escape:
        yield (
            f"{_every(row.escape.every, rules)} check, throw only to look for a triple or "
            f"sequence that leads {row.escape.direction}."
        )
    if row.keep:
        yield f"{_every(row.keep.every, rules)} roll, keep the {row.keep.die} die."
    if row.adjust:
        yield _adjustment(row.adjust)
    if row.on_face and row.on_face.always:
        yield _effect(f"Every roll of {row.on_face.face}", row.on_face.always, rules)
    if row.on_face and row.on_face.then:
        occasion = f"{_every(row.on_face.every, rules)} roll of {row.on_face.face}"
        yield _effect(occasion, row.on_face.then, rules)
    if row.companions:
        yield (
            f"{_every(row.companions.every, rules)} roll of theirs, up to {row.reach} companions "
            f"keep the {row.companions.die} die."
        )
    if row.sequences_need:
        faces = " or ".join(map(str, row.sequences_need))
        yield f"A sequence shifts luck only if it holds a {faces}."
    if row.only_shifts:
        yield f"Patterns shift luck only {row.only_shifts}."


def _pattern_sentences(row: PatternRule, rules: Rules) -> Iterator[str]:
    if row.up_to_level:
        yield f"It counts only at level {row.up_to_level} or worse."
    if row.instead:
        yield f"The roll is ignored, and the check is {_a(row.instead)}."
    if row.events:
        yield _events_told(row.events, rules)
    if row.then:
        occasion = f"{_every(row.every, rules)} time"
        if row.still:
            occasion += f" that it is still a {row.still}"
        yield _effect(occasion, row.then, rules)
    for grade, event in row.naturally.items():
        yield f"If it is naturally {_a(grade)}: {_events_told([event], rules)}"


def _levels(rules: Rules) -> Rows:
    rows: Rows = [("Level", "Karma", "What happens")]
    for row in rules.levels.values():
        sentences = " ".join(_level_sentences(row, rules)) or "Keep the middle die."
        rows.append((IN_ENGLISH.level(row.level), spaced(row.karma), sentences))
    return rows


def _patterns(patterns: Iterable[PatternRule], rules: Rules) -> Rows:
    rows: Rows = [("Pattern", "Shift", "What else happens")]
    for row in patterns:
        rows.append((row.id, signed(row.shift), " ".join(_pattern_sentences(row, rules))))
    only_shifts = not any(sentences for _, _, sentences in rows[1:])
    if only_shifts:
        return [row[:2] for row in rows]
    return rows


def _events(rules: Rules) -> Rows:
    rows: Rows = [("Event", "Kind", "Narrator", "Touches", "Text")]
    for row in rules.events.values():
        touches = spaced(row.touches)
        if row.reach:
            touches += f" (up to {row.reach})"
        kind = "good" if row.good else "bad"
        narrator = spaced(row.narrator).replace("gm", "GM")
        rows.append((row.id, kind, narrator, touches, " ".join(row.text.split())))
    return rows


def _die_types(rules: Rules) -> Rows:
    rows = [(f"d{row.sides}", spaced(row.tendency)) for row in rules.die_types.values()]
    return [("Die", "Tendency"), *rows]


def _die_counts(rules: Rules) -> Rows:
    rows = [(row.count, spaced(row.stability)) for row in rules.die_counts.values()]
    return [("Dice", "Stability"), *rows]


def _margins(rules: Rules) -> Rows:
    rows = [(row.grade, range_words(row.low, row.high)) for row in rules.margins.values()]
    return [("Grade", "Value less difficulty"), *rows]


def _karma(rules: Rules) -> Rows:
    rows = [(spaced(row.id), range_words(row.low, row.high)) for row in rules.karma.values()]
    return [("Stance", "The GM's adjustment"), *rows]


def _options(rules: Rules) -> Rows:
    rows = [(name, str(value).lower()) for name, value in attrs.asdict(rules.options).items()]
    return [("Option", "Value"), *rows]


def _outcomes(rules: Rules) -> Rows:
    rows: Rows = [("Outcome", "Die", "How much?", "How good?", "For the roller")]
    for row in rules.fortune.outcomes.values():
        for_roller = " ".join(row.for_roller.split())
        rows.append(
            (row.outcome, range_words(row.low, row.high), row.how_much, row.how_good, for_roller)
        )
    return rows


def _entities(rules: Rules) -> Rows:
    entities = rules.fortune.entities.values()
    rows = [(row.id, ", ".join(row.stats), spaced(row.thrown_by)) for row in entities]
    return [("Entity", "Stats", "Thrown by"), *rows]


def _modifiers(rules: Rules) -> Rows:
    modifiers = rules.fortune.modifiers.values()
    rows = [(spaced(row.id), "yes" if row.applies else "never") for row in modifiers]
    return [("Modifier", "Changes a fortune roll"), *rows]


TABLES: dict[str, Callable[[Rules], Rows]] = {
    "levels": _levels,
    "triples": lambda rules: _patterns(rules.triples.values(), rules),
    "sequences": lambda rules: _patterns(rules.sequences.values(), rules),
    "doubles": lambda rules: _patterns(rules.doubles.values(), rules),
    "die-types": _die_types,
    "die-counts": _die_counts,
    "tallies": lambda rules: [("Tally", "Fires at"), *rules.tallies.items()],
    "events": _events,
    "margins": _margins,
    "karma": _karma,
    "vane": lambda rules: [("Vane", "Value"), *attrs.asdict(rules.vane).items()],
    "options": _options,
    "outcomes": _outcomes,
    "entities": _entities,
    "modifiers": _modifiers,
}
