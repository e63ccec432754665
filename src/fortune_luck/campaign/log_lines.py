"""A journal's entries in plain words, one line each."""

from collections.abc import Callable, Iterator

from fortune_luck._support.text import safe_line
from fortune_luck.campaign.entries import Action, CheckRecord, Entry, FortuneRecord, VaneRecord
from fortune_luck.dice.pools import pool_text
from fortune_luck.play.luck import Luck
from fortune_luck.tables.scale import Omen
from fortune_luck.wording.explain import chance_in
from fortune_luck.wording.translations import IN_ENGLISH, counted, signed, spaced


def entry_line(entry: Entry, label: Callable[[str], str] = str) -> str:
    """``label`` gives each name as it is to be shown."""
    line = f"{entry.number}. "
    if entry.name and not entry.companions:
        line += f"{label(entry.name)}: "
    parts = list(_parts(entry, label))
    if entry.note:
        parts.append(f'note "{entry.note}"')
    return safe_line(line + "; ".join(parts))


def _parts(entry: Entry, label: Callable[[str], str]) -> Iterator[str]:
    if entry.check:
        yield from _check_parts(entry.check, label)
    if entry.fortune:
        yield _fortune_part(entry.fortune)
    if entry.companions:
        for name, companions in entry.companions.items():
            yield f"{label(name)} goes with {', '.join(map(label, companions)) or 'nobody'}"
    if entry.action is Action.REMOVE:
        yield "leaves the campaign"
    if entry.new_name:
        yield f"is now called {label(entry.new_name)}"
    if entry.old_rules:
        yield "the rules change"
    if entry.luck is not None and entry.vane:
        yield from _vane_parts(entry.vane, entry.luck)
    elif entry.luck is not None:
        yield _luck_part(entry, entry.luck)


def _check_parts(check: CheckRecord, label: Callable[[str], str]) -> Iterator[str]:
    faces = IN_ENGLISH.items(check.faces)
    chance = chance_in(check.game_text)
    if chance:
        yield f"{check.grade} on a chance of {chance}, with luck dice {faces}"
    elif check.game_faces:
        part = f"{check.grade} on {IN_ENGLISH.items(check.game_faces)}"
        if len(check.game_throws) > 1:
            part += f" (of {IN_ENGLISH.throws(check.game_throws)})"
        if check.game_text:
            part += f" for {check.game_text}"
        yield f"{part}, with luck dice {faces}"
    elif check.kept:
        value = f"{check.kept} die"
        if check.modifier:
            value += f" {signed(check.modifier)}"
        yield f"{check.grade} on {faces} ({value} against difficulty {check.difficulty})"
    elif check.faces:
        yield f"{check.grade} on {faces}"
    else:
        yield f"{check.grade}, no roll"
    if check.played_level is not None:
        yield f"charm {signed(check.charm)}, played at {IN_ENGLISH.level(check.played_level)}"
    for name, die in check.pulls.items():
        yield f"{label(name)} pulls {IN_ENGLISH.say(f'toward.{die}')}"
    if check.kept and check.influenced_by and not check.pulls:
        yield f"influenced by {' and '.join(map(IN_ENGLISH.level, check.influenced_by))}"
    if check.natural and check.natural is not check.grade:
        yield f"turned by luck from {check.natural}"
    if check.pattern:
        yield f"{IN_ENGLISH.pattern(check.pattern)} ({signed(check.shift)})"
    if check.omen_shift is not None:
        yield f"the omen came true ({signed(check.omen_shift)})"
    yield from map(spaced, check.events)
    if check.touched:
        yield f"it touches {', '.join(map(label, check.touched))}"


def _fortune_part(roll: FortuneRecord) -> str:
    part = f"fortune roll, {roll.outcome} on {IN_ENGLISH.items(roll.faces)}"
    if roll.stat is not None:
        part += f", with stat {roll.stat}"
    if roll.position:
        part += f", at position {signed(roll.position)}"
    if roll.entity:
        part += f" ({spaced(roll.entity)}, thrown by: {spaced(roll.thrown_by)})"
    return part


def _vane_parts(reading: VaneRecord, luck: Luck) -> Iterator[str]:
    yield f"vane, {counted(len(reading.throws), 'throw')}"
    if reading.pattern:
        yield f"{IN_ENGLISH.pattern(reading.pattern)} on {IN_ENGLISH.items(reading.throws[-1])}"
    if luck.omen:
        yield f"omen of {omen_words(luck.omen, reading.omen_waits)}"
    else:
        yield "calm winds"


def omen_words(omen: Omen, waits: bool) -> str:
    checks = counted(omen.due, "check")
    if waits:
        return f"{signed(omen.shift)}, {checks} after leaving this level"
    return f"{signed(omen.shift)} in {checks}"


def _luck_part(entry: Entry, luck: Luck) -> str:
    level = IN_ENGLISH.level(luck.level)
    doubles = "doubles on" if luck.doubles else "doubles off"
    match entry.action:
        case Action.ADD:
            return f"joins at {level}, with {pool_text(luck.pool)} and {doubles}"
        case Action.LEVEL:
            return f"luck set to {level}"
        case Action.POOL:
            return f"dice set to {pool_text(luck.pool)}"
        case Action.DOUBLES if entry.via_karma:
            return f"{doubles}, via karma"
        case Action.DOUBLES:
            return doubles
        case Action.LIFT_OMEN:
            return "the omen is lifted"
    return f"luck {level}"
