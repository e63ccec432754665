"""Results as a GM would tell them."""

from collections.abc import Sequence

from fortune_luck._dice import pool_text
from fortune_luck._errors import InvalidRequestError
from fortune_luck._fortune import FortuneRoll
from fortune_luck._results import Check
from fortune_luck._text import safe_line, safe_lines
from fortune_luck._validation import short_repr
from fortune_luck._vane import VaneReading
from fortune_luck._wording.catalogue import ENGLISH, MEANINGS, Phrases, Wording, capitalised, signed
from fortune_luck._wording.checks import check_lines, secret_check_lines


def explain(
    result: Check | FortuneRoll | VaneReading,
    *,
    secret: bool = False,
    wording: Wording | None = None,
) -> str:
    """Tell what happened and why, in a few plain lines. ``print(result)`` does the same.

    :param secret: word it for a player who is not to know their luck: no level, tally or shift.
    :param wording: a translation, from :func:`load_wording`.
    """
    words = _phrases(wording)
    if isinstance(result, Check):
        return _check(result, secret, words)
    if isinstance(result, VaneReading):
        return "\n".join(map(safe_line, _vane_lines(result, secret, words)))
    if isinstance(result, FortuneRoll):
        return "\n".join(map(safe_lines, _fortune_lines(result, words)))
    raise InvalidRequestError(
        f"explain takes a check, a fortune roll or a vane reading, not {short_repr(result)}."
    )


def with_names(
    told: str, roller: str | None, touched: Sequence[str], wording: Wording | None
) -> str:
    """Add to a result's words who rolled, and whom its events touch as well."""
    words = _phrases(wording)
    lines = told.split("\n")
    if roller is not None:
        lines[0] = safe_line(words.say("party.roller", name=roller, result=lines[0]))
    if touched:
        lines.append(safe_line(words.say("party.touched", names=words.items(touched))))
    return "\n".join(lines)


def _phrases(wording: object) -> Phrases:
    if wording is None:
        return Phrases(ENGLISH)
    if not isinstance(wording, Wording):
        raise InvalidRequestError(
            f"wording must come from load_wording(path), not be {short_repr(wording)}."
        )
    return Phrases(wording)


def _check(result: Check, secret: bool, words: Phrases) -> str:
    told = secret_check_lines(result, words) if secret else check_lines(result, words)
    lines = [safe_line(line) for line in told if line]
    for event in result.events:
        lines.append(safe_lines(words.text(f"event.{event}", result.rules.events[event].text)))
    return "\n".join(lines)


def _vane_lines(result: VaneReading, secret: bool, words: Phrases) -> list[str]:
    lines = [_vane_headline(result, secret, words)]
    omen = result.luck.omen
    if omen and not secret:
        lines.append(
            words.say(
                "vane.omen_waits" if result.omen_waits else "vane.omen",
                shift=signed(omen.shift),
                count=omen.due,
                level=words.level(result.luck.level),
            )
        )
    return lines


def _vane_headline(result: VaneReading, secret: bool, words: Phrases) -> str:
    if not result.throws:
        return words.say("vane.pending")
    if result.pattern is None:
        return words.say("vane.calm", count=len(result.throws), pool=pool_text(result.pool))
    if secret:
        return words.say("secret.vane")
    return words.say(
        "vane.turns",
        pool=pool_text(result.pool),
        nth=words.ordinal(len(result.throws)),
        faces=words.items(result.throws[-1]),
        pattern=words.pattern(result.pattern),
    )


def _fortune_lines(result: FortuneRoll, words: Phrases) -> list[str]:
    if len(result.faces) == 1:
        key = "fortune.one_die"
    elif result.lowest:
        key = "fortune.lowest"
    else:
        key = "fortune.highest"
    outcome_key = f"outcome.{result.outcome.value}"
    headline = words.say(
        key, outcome=words.say(outcome_key), faces=words.items(result.faces), face=result.face
    )
    meanings = {
        name: words.text(f"{outcome_key}.{name}", getattr(result.meaning, name))
        for name in MEANINGS
    }
    lines = [safe_line(capitalised(headline)), words.say("fortune.meaning", **meanings)]
    if result.thrown_by:
        lines.append(safe_line(_who_throws(result.thrown_by, words)))
    return lines


def _who_throws(thrown_by: str, words: Phrases) -> str:
    if f"thrown_by.{thrown_by}" in words.messages:
        return words.say(f"thrown_by.{thrown_by}")
    return words.say("fortune.thrown_by", thrower=thrown_by.replace("_", " "))
