"""Results as a GM would tell them."""

import typing
from collections.abc import Mapping, Sequence

from fortune_luck._support.errors import InvalidRequestError
from fortune_luck._support.text import safe_line, safe_lines
from fortune_luck._support.validation import short_repr
from fortune_luck.dice.chances import chance_text
from fortune_luck.dice.notation import parse_notation
from fortune_luck.dice.pools import pool_text
from fortune_luck.play.amounts import Amount
from fortune_luck.play.fortune import FortuneRoll
from fortune_luck.play.previews import Preview
from fortune_luck.play.resolver import omen_waits_at
from fortune_luck.play.results import Check
from fortune_luck.play.steps import Ruling, Step
from fortune_luck.play.vane import VaneReading
from fortune_luck.tables.scale import Die, Level
from fortune_luck.wording.preview_lines import preview_lines
from fortune_luck.wording.translations import (
    ENGLISH,
    MEANINGS,
    Phrases,
    Wording,
    capitalised,
    signed,
)


def explain(
    result: Check | Amount | Preview | FortuneRoll | VaneReading,
    *,
    secret: bool = False,
    wording: Wording | None = None,
) -> str:
    """Tell what happened and why, in a few plain lines. ``print(result)`` does the same.

    >>> import fortune_luck as fl
    >>> result = fl.resolve(fl.Luck(), [2, 7, 9])
    >>> print(fl.explain(result))
    Success: rolled 2, 7, 9, with luck at Average (8).
    The middle die is 7, against difficulty 6: success.
    >>> print(fl.explain(result, secret=True))
    Success: rolled 2, 7, 9.

    :param result: a check, an amount, a preview, a fortune roll or a vane reading.
    :param secret: whether to leave out the level, the kept die, tallies and shifts, for a player
        who is not to know their luck.
    :param wording: a translation, from :func:`load_wording`. The default is English.
    :returns: plain text, without a final line break.
    :raises InvalidRequestError: if ``result`` or ``wording`` is of the wrong type.
    """
    words = _phrases(wording)
    if isinstance(result, Check):
        told = secret_check_lines(result, words) if secret else check_lines(result, words, {})
        return _check(result, told, words)
    if isinstance(result, VaneReading):
        return "\n".join(map(safe_line, _vane_lines(result, secret, words)))
    if isinstance(result, FortuneRoll):
        return "\n".join(map(safe_lines, _fortune_lines(result, words)))
    if isinstance(result, Amount):
        return safe_line(_amount_line(result, secret, words))
    if isinstance(result, Preview):
        return "\n".join(map(safe_line, preview_lines(result, secret, words)))
    raise InvalidRequestError(
        "explain takes a check, an amount, a preview, a fortune roll or a vane reading, "
        f"not {short_repr(result)}."
    )


def explain_with_companions(
    result: Check, companions: Mapping[str, Level], wording: Wording | None
) -> str:
    """Tell a check, and name the companions who pulled. ``companions`` gives their levels."""
    words = _phrases(wording)
    return _check(result, check_lines(result, words, companions), words)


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


def with_untyped_dice(told: str, kind: str | None, wording: Wording | None) -> str:
    """Add that the program threw the ``"luck"`` or the ``"game"`` dice, if it did."""
    if kind is None:
        return told
    return told + "\n" + safe_line(_phrases(wording).say(f"untyped.{kind}_dice"))


def _phrases(wording: object) -> Phrases:
    if wording is None:
        return Phrases(ENGLISH)
    if not isinstance(wording, Wording):
        raise InvalidRequestError(
            f"wording must come from load_wording, not be {short_repr(wording)}."
        )
    return Phrases(wording)


def _check(result: Check, told: list[str], words: Phrases) -> str:
    lines = [safe_line(line) for line in told if line]
    for event in result.events:
        lines.append(safe_lines(words.text(f"event.{event}", result.rules.events[event].text)))
    return "\n".join(lines)


def _amount_line(result: Amount, secret: bool, words: Phrases) -> str:
    if not result.faces:
        return words.say("amount.fixed", total=result.total)
    faces = words.items(result.faces)
    sentences = [words.say("amount.total", total=result.total, faces=faces, roll=result.text)]
    if len(result.throws) > 1 and not secret:
        key = "amount.lowest" if result.lowest else "amount.highest"
        sentences.append(
            words.say(key, count=len(result.throws), throws=words.throws(result.throws))
        )
    return _paragraph(sentences)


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


def check_lines(result: Check, words: Phrases, companions: Mapping[str, Level]) -> list[str]:
    story = _Story(result, words, companions)
    reasons = [story.reason_for_grade(step) for step in story.steps]
    moves = [story.move_of_luck(step) for step in story.steps]
    return [story.headline(), _paragraph(reasons), _paragraph(moves)]


def secret_check_lines(result: Check, words: Phrases) -> list[str]:
    faces = result.game_faces or result.faces
    key = "secret.headline" if faces else "secret.headline_no_roll"
    chance = chance_in(result.game_text)
    if chance:
        key = "secret.headline_chance"
    grade = words.grade(result.grade)
    headline = words.say(key, grade=grade, faces=words.items(faces), chance=chance)
    return [capitalised(headline), _secret_reason(result, words)]


def _secret_reason(result: Check, words: Phrases) -> str:
    # Of the luck dice nothing more is told, since the die that was kept would give the level away.
    if not result.game_faces:
        return ""
    sentences = [_game_total(result, words)]
    natural = words.grade(result.natural)
    if natural != words.grade(result.grade):
        sentences.append(words.say("secret.game_overruled", natural=natural))
    return _paragraph(sentences)


def chance_in(game_text: str | None) -> str | None:
    """If a roll is a chance, give that in its plainest form. Its dice are never told."""
    if game_text is None:
        return None
    billionths = parse_notation(game_text).chance
    return None if billionths is None else chance_text(billionths)


def _game_total(result: Check, words: Phrases) -> str:
    if result.game_text is None or result.game_faces is None or chance_in(result.game_text):
        return ""
    notation = parse_notation(result.game_text)
    total = notation.total(result.game_faces)
    ending = "_under" if notation.is_roll_under else ""
    if len(notation.targets) == 1:
        sentences = [
            words.say(f"check.game_total{ending}", total=total, target=notation.targets[0])
        ]
    else:
        targets = words.items(notation.targets)
        sentences = [words.say(f"check.game_targets{ending}", total=total, targets=targets)]
    natural = notation.natural(result.game_faces)
    if notation.is_crit(natural):
        sentences.append(words.say("check.game_crit", natural=natural))
    if notation.is_fumble(natural):
        sentences.append(words.say("check.game_fumble", natural=natural))
    return _paragraph(sentences)


def _paragraph(sentences: list[str]) -> str:
    return " ".join(sentence for sentence in sentences if sentence)


class _Story:
    """Each method gives a sentence, or "" if there is nothing to tell."""

    def __init__(self, result: Check, words: Phrases, companions: Mapping[str, Level]) -> None:
        self.companions = companions
        self.result = result
        self.steps = result.steps
        self.row = result.rules.levels[result.played_level]
        self.words = words

    def headline(self) -> str:
        chance = chance_in(self.result.game_text)
        if chance:
            key = "check.headline_chance"
        elif self.result.game_faces:
            key = "check.headline_game"
        elif self.result.faces:
            key = "check.headline"
        else:
            key = "check.headline_no_roll"
        sentence = self.words.say(
            key,
            grade=self.words.grade(self.result.grade),
            faces=self.words.items(self.result.faces),
            game_faces=self.words.items(self.result.game_faces or ()),
            level=self.words.level(self.result.before.level),
            chance=chance,
        )
        return capitalised(sentence)

    def reason_for_grade(self, step: Step) -> str:
        match step.ruling:
            case Ruling.CHARM:
                key = "check.charm_idle" if step.after is step.before else "check.charm"
                level = self.words.level(step.after)
                return self.words.say(key, charm=signed(self.result.charm), level=level)
            case Ruling.NARRATION:
                return self._narration(step)
            case Ruling.ESCAPE if self.row.escape:
                ending = "found" if step.after else "missed"
                return self.words.say(f"check.escape_{self.row.escape.direction}_{ending}")
            case Ruling.PATTERN if isinstance(step.after, tuple) and 0 in step.after:
                return self.words.say("check.reread", faces=self.words.items(step.after))
            case Ruling.PULL | Ruling.COMPANIONS if self.result.kept:
                return self._pull(step)
            case Ruling.KEEP if self._has_rival_pulls():
                return self.words.say("check.pulls_cancel")
            case Ruling.GRADER:
                return self._kept_die()
            case Ruling.GAME_ROLL:
                return self._game_roll()
            case Ruling.IGNORED_ROLL:
                return self.words.say("check.ignored")
            case Ruling.FACE_CLAUSE | Ruling.PATTERN_CLAUSE if step.after is not step.before:
                return self._overruling(step)
        return ""

    def move_of_luck(self, step: Step) -> str:
        match step.ruling:
            case Ruling.PATTERN:
                key = "check.pattern_game" if self.result.game_faces else "check.pattern"
                return self.words.say(key, pattern=self.words.pattern(str(step.by)))
            case Ruling.REVERSE_SEQUENCES:
                return self.words.say("check.reversed")
            case Ruling.BARRED_SHIFT:
                return self.words.say("check.barred", shift=signed(typing.cast(int, step.before)))
            case Ruling.SHIFT:
                return self._movement("shift", self.result.shift, step)
            case Ruling.OMEN:
                return self._movement("omen", self.result.omen_shift or 0, step)
            case Ruling.OMEN_NEARS | Ruling.OMEN_WAITS:
                return self._pending_omen(step)
            case Ruling.RESTART_TALLIES:
                return self.words.say("check.restart")
        return ""

    def _nth(self, step: Step) -> str:
        if step.tally is None:
            return ""
        return self.words.ordinal(self.result.rules.tallies[step.tally])

    def _narration(self, step: Step) -> str:
        if step.tally:
            return self.words.say("check.narrated", nth=self._nth(step))
        escape = self.row.escape
        if escape and escape.every and not self.result.faces:
            countdowns = self.result.luck.countdowns(rules=self.result.rules)
            return self.words.say("check.escape_wait", count=countdowns[escape.every])
        return ""

    def _pull(self, step: Step) -> str:
        toward = self.words.say(f"toward.{step.after}")
        if step.ruling is Ruling.COMPANIONS:
            key = "check.companion_nth" if step.tally else "check.companion"
            level = self.words.level(step.by)
            names = [name for name, at in self.companions.items() if at is step.by]
            # A translation may lack the sentence with names. Its own is better than English.
            can_name = self.words.is_translated(f"{key}_named") or not self.words.is_translated(key)
            if names and can_name:
                key += "_named"
            values = {"level": level, "toward": toward, "nth": self._nth(step)}
            return self.words.say(key, names=self.words.items(names), **values)
        if step.tally:
            return self.words.say("check.pull", toward=toward, nth=self._nth(step))
        return ""

    def _has_rival_pulls(self) -> bool:
        pulls = [step for step in self.steps if step.ruling in (Ruling.PULL, Ruling.COMPANIONS)]
        return len({step.after for step in pulls}) > 1

    def _kept_die(self) -> str:
        result = self.result
        key = "check.kept"
        values: dict[str, object] = {}
        if result.modifier:
            key += "_modified"
            values["modifier"] = signed(result.modifier)
        for step in self.steps:
            if step.ruling is Ruling.ADJUST and self.row.adjust:
                key += "_adjusted"
                adjustment = typing.cast(int, step.after) - typing.cast(int, step.before)
                values["adjustment"] = signed(adjustment)
                values["other_die"] = self.words.say(f"die.{self.row.adjust.by}")
        return self.words.say(
            key,
            die=self.words.say(f"die.{result.kept}"),
            face=result.face,
            value=result.value,
            difficulty=result.difficulty,
            grade=self.words.grade(result.natural),
            **values,
        )

    def _game_roll(self) -> str:
        result = self.result
        key = f"check.game_{result.kept}"
        if chance_in(result.game_text):
            key = f"check.chance_{result.kept}"
        elif result.game_score is not None and result.kept is not Die.MIDDLE:
            key += "_scored"
        which_throw = self.words.say(
            key,
            count=len(result.game_throws),
            throws=self.words.throws(result.game_throws),
            game_faces=self.words.items(result.game_faces or ()),
            grade=self.words.grade(result.natural),
        )
        return _paragraph([which_throw, _game_total(result, self.words)])

    def _overruling(self, step: Step) -> str:
        values = {
            "before": self.words.grade(step.before),
            "after": self.words.grade(step.after),
            "nth": self._nth(step),
        }
        if values["before"] == values["after"]:  # a game may give two grades one name
            return ""
        if step.ruling is Ruling.FACE_CLAUSE and self.row.on_face:
            key = "check.face_nth" if step.tally else "check.face"
            if self.result.game_faces:
                key += "_game"
            return self.words.say(key, face=self.row.on_face.face, **values)
        key = "check.pattern_clause_nth" if step.tally else "check.pattern_clause"
        return self.words.say(key, pattern=self.words.pattern(str(step.by)), **values)

    def _movement(self, cause: str, shift: int, step: Step) -> str:
        before = typing.cast(int, step.before)
        if step.after == before:
            key = f"{cause}.stays"
        else:
            key = f"{cause}.rises" if shift > 0 else f"{cause}.falls"
            if step.after != before + shift:
                key += "_to_end"
        return self.words.say(key, count=abs(shift), level=self.words.level(step.after))

    def _pending_omen(self, step: Step) -> str:
        """Tell what lies ahead, which depends on the level that the check ends at."""
        level = self.result.luck.level
        if omen_waits_at(self.result.rules.levels[level]):
            return self.words.say("omen.waits", level=self.words.level(level))
        return self.words.say("omen.nears", count=step.after)
