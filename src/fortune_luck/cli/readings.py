"""Every reading of a command's words at the prompt.

The flags divide a line into stretches. In each, a flag's value comes first. Any words after it are
*loose*, as are those before the first flag. Loose words are the command's operands, such as a name,
or bare numbers, which are dice or a stat. A reading takes one way to read each stretch, and may
have operands from only one of them, and numbers from only one.
"""

import contextlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from fortune_luck._support.documents.shapes import LONGEST_NAME
from fortune_luck._support.errors import FortuneLuckError, InvalidFacesError, InvalidRequestError
from fortune_luck._support.validation import short_repr
from fortune_luck.cli import advice
from fortune_luck.cli.parsing import parse_levels
from fortune_luck.cli.typed_dice import FACES, parse_faces, parse_throws
from fortune_luck.cli.typed_names import WAYS_KEPT, KnownNames, as_new_names
from fortune_luck.cli.typed_words import Stretch, Word, text_of, words_of
from fortune_luck.dice.notation import parse_notation
from fortune_luck.dice.pools import Pool, parse_pool, validate_faces
from fortune_luck.dice.slips import parse_new_roll
from fortune_luck.tables.scale import Level

_FLAG_FOR_NUMBERS = {"roll": "--dice", "vane": "--dice", "fortune": "--stat"}
_COMMANDS_FOR_ONE_CHARACTER = ("roll", "vane", "fortune", "odds", "simulate", "set", "remove")
_COMMANDS_THAT_NEED_A_NAME = ("roll", "vane", "set")
_STAT = re.compile(r"[+-]?[0-9]+")

# A long stretch is cut only this near to either end, which keeps the work in step with the line.
_MOST_WORDS_FROM_AN_END = LONGEST_NAME // 2
_MOST_WORDS_OF_BARE_DICE = 300  # a whole vane reading of seven dice, with commas


def _validate_numbers(text: str) -> None:
    if re.search(r"[^\W\d]", text):
        raise InvalidFacesError(f"Dice are typed as numbers, not {short_repr(text)}.")


def _validate_grammar(text: str) -> None:
    """A slip is left for the command to refuse, or the end of the roll could pass for a name."""
    if not _accepts(parse_notation, text):
        parse_new_roll(text)  # for its error, which says what to write


# The flags whose values may run over several words, with a function that refuses a bad value.
_READER_BY_FLAG: Mapping[str, Callable[[str], object]] = {
    "--game": _validate_grammar,
    "--level": Level.parse,
    "--until": parse_levels,
    "--influenced-by": parse_levels,
    "--dice": _validate_numbers,
    "--throws": _validate_numbers,
}


class Flag(NamedTuple):
    name: str
    value: str | None = None


class Reading(NamedTuple):
    """What a line, or a part of one, may mean."""

    operands: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()
    has_bare_numbers: bool = False  # they are among the flags, as the flag that they stand for

    def clashes_with(self, other: "Reading") -> bool:
        if self.operands and other.operands:
            return True
        return self.has_bare_numbers and other.has_bare_numbers

    def followed_by(self, other: "Reading") -> "Reading":
        return Reading(
            operands=self.operands + other.operands,
            flags=self.flags + other.flags,
            has_bare_numbers=self.has_bare_numbers or other.has_bare_numbers,
        )


class LineReader:
    """Reads the words that follow one command. ``pools`` are the dice that characters throw."""

    def __init__(
        self,
        command: str,
        stretches: list[Stretch],
        switches: Iterable[str],
        known: KnownNames,
        pools: Iterable[Pool],
    ) -> None:
        self._command = command
        self._stretches = stretches
        self._switches = set(switches)
        self._known = known
        self._flags = {stretch.flag for stretch in stretches}
        self._pools = self._typed_pools() or set(pools)

    def readings(self) -> list[Reading]:
        """Give the only reading, or a few of them. If there is none, raise the reason."""
        readings = [Reading()]
        for stretch in self._stretches:
            ways = _a_few_of_each_kind(self._ways_to_read(stretch))
            if not ways:
                raise self._stretch_error(stretch)
            fitting = [
                so_far.followed_by(way)
                for so_far in readings
                for way in ways
                if not so_far.clashes_with(way)
            ]
            if not fitting:
                raise self._stray_words_error(stretch)
            readings = _a_few_of_each_kind(fitting)
        if self._command in _COMMANDS_THAT_NEED_A_NAME:
            # With no name in any of them, the command itself asks for one.
            return [reading for reading in readings if reading.operands] or readings[:1]
        return readings

    # One stretch

    def _ways_to_read(self, stretch: Stretch) -> Iterator[Reading]:
        flag, words = stretch
        if flag is None:
            yield from self._loose_readings(words)
            return
        for length in self._value_lengths(flag, words):
            for rest in self._loose_readings(words[length:]):
                if self._may_follow(flag, rest):
                    value = text_of(words[:length]) if length else None
                    yield Reading(flags=(Flag(flag, value),)).followed_by(rest)

    def _value_lengths(self, flag: str, words: list[Word]) -> list[int]:
        """Count the words of each value that the flag could have."""
        if flag in self._switches:
            return [0]
        if flag == "--name":
            return self._known.lengths_at(words)
        cuts = _places_to_cut(words)
        if flag == "--note":
            return cuts
        if flag not in _READER_BY_FLAG:
            return cuts[:1]
        return [cut for cut in cuts if _accepts(_READER_BY_FLAG[flag], text_of(words[:cut]))]

    def _may_follow(self, flag: str, rest: Reading) -> bool:
        if flag == "--note":  # or any of its last words could be the name of an entity
            return all(map(self._known.has, rest.operands))
        if flag == "--dice":
            return not rest.has_bare_numbers
        return True

    # Loose words

    def _loose_readings(self, words: list[Word]) -> list[Reading]:
        if not words:
            return [Reading()]
        if self._command in _COMMANDS_FOR_ONE_CHARACTER:
            return list(self._name_and_numbers(words))
        if self._command == "note":
            return self._notes(words)
        return [Reading(tuple(operands)) for operands in self._lists_of_operands(words)]

    def _lists_of_operands(self, words: list[Word]) -> list[list[str]]:
        match self._command:
            case "add":
                return as_new_names(words)
            case "party":
                return self._known.as_list(words)
            case "companions":
                return self._known.as_name_and_list(words)
            case "rename":
                return self._known.as_old_and_new_name(words)
        return [[text_of(words)]]

    def _notes(self, words: list[Word]) -> list[Reading]:
        """A note that starts with a character's name is about them, unless it is all in quotes."""
        text = text_of(words)
        is_all_in_quotes = len(words) == 1 and words[0].is_quoted()
        if is_all_in_quotes or "--name" in self._flags:
            return [Reading((text,))]
        before_a_colon = words_of(text.partition(":")[0])
        names = {*self._known.at_start_of(words), *self._known.at_start_of(before_a_colon)}
        if not names:
            return [Reading((text,))]
        return [Reading((text,), (Flag("--name", name),)) for name in sorted(names)]

    def _name_and_numbers(self, words: list[Word]) -> Iterator[Reading]:
        for length in [0, *self._name_lengths(words)]:
            name = (text_of(words[:length]),) if length else ()
            numbers = words[length:]
            if not numbers:
                yield Reading(name)
            elif self._could_be_bare_numbers(numbers):
                flag = Flag(_FLAG_FOR_NUMBERS[self._command], text_of(numbers))
                yield Reading(name, (flag,), has_bare_numbers=True)

    def _name_lengths(self, words: list[Word]) -> list[int]:
        lengths = set(self._known.lengths_at(words))
        # An entity may have any name but a number. Only a stat may follow it, and that is one word.
        is_entity = "--entity" in self._flags and not _STAT.fullmatch(words[0].text)
        if is_entity and words[0].is_quoted():
            lengths.add(1)
        elif is_entity:
            lengths |= {len(words) - 1, len(words)}
        return sorted(lengths - {0})

    def _could_be_bare_numbers(self, words: list[Word]) -> bool:
        flag = _FLAG_FOR_NUMBERS.get(self._command)
        if flag is None or flag in self._flags:
            return False
        if flag == "--stat":
            return len(words) == 1 and bool(_STAT.fullmatch(words[0].typed))
        if len(words) > _MOST_WORDS_OF_BARE_DICE:
            return False
        text = text_of(words)
        return bool(FACES.fullmatch(text)) and self._are_dice(text)

    def _are_dice(self, text: str) -> bool:
        for pool in self._pools:
            with contextlib.suppress(FortuneLuckError):
                self._validate_dice(text, pool)
                return True
        return False

    def _validate_dice(self, text: str, pool: Pool) -> None:
        if self._command == "vane":
            throws = parse_throws([text], pool)
        else:
            throws = [parse_faces([text], pool)]
        for faces in throws:
            validate_faces(faces, pool, dice_with_zero=pool)  # the rules are applied later

    def _typed_pools(self) -> set[Pool]:
        pools = set()
        for flag, words in self._stretches:
            if self._command == "vane" and flag == "--pool" and words:
                pools.add(parse_pool(words[0].text, InvalidRequestError))
        return pools

    # Why there is no reading

    def _stretch_error(self, stretch: Stretch) -> FortuneLuckError:
        flag, words = stretch
        if flag is None:
            return self._loose_words_error(words)
        lengths = self._value_lengths(flag, words)
        if lengths:
            return self._loose_words_error(words[max(lengths) :])
        if not words:
            return InvalidRequestError(f"{flag} needs a value after it.")
        if flag == "--name":
            return self._known.unknown_error(words)
        try:
            _READER_BY_FLAG[flag](text_of(words))
        except FortuneLuckError as error:
            return InvalidRequestError(f"{flag}: {error}")
        raise AssertionError("A value that can be read is among the values.")

    def _loose_words_error(self, words: list[Word]) -> FortuneLuckError:
        if self._command not in _COMMANDS_FOR_ONE_CHARACTER:
            return self._known.unknown_error(words)
        length = max(self._known.lengths_at(words), default=0)
        name = text_of(words[:length])
        rest = text_of(words[length:])
        flag = _FLAG_FOR_NUMBERS.get(self._command)
        is_numbers = flag is not None and bool(FACES.fullmatch(rest))
        if is_numbers and flag in self._flags:
            return InvalidRequestError(
                f"{short_repr(rest)} would give {flag} twice; give the numbers once, after {flag}."
            )
        if is_numbers and flag == "--dice" and self._pools:
            try:
                self._validate_dice(rest, min(self._pools))
            except FortuneLuckError as error:
                return error
        suggestion = advice.for_spare_words(self._command, name, rest)
        if suggestion is None and not name and self._command == "fortune":
            suggestion = f"{self._known.unknown_error(words)} {advice.FOR_ANYONE_ELSE}"
        if suggestion is None and not name and not FACES.fullmatch(rest):
            return self._known.unknown_error(words)
        return InvalidRequestError(suggestion or advice.not_understood(rest))

    def _stray_words_error(self, stretch: Stretch) -> FortuneLuckError:
        return InvalidRequestError(
            f"Not all of {short_repr(text_of(stretch.words))} belongs to {stretch.flag}. "
            "Type names, a note or dice once each, and before the flags."
        )


def _places_to_cut(words: list[Word]) -> list[int]:
    """A value ends at a space, since one such as 5,000 is three words that touch."""
    places = [place for place in range(1, len(words)) if words[place].space_before]
    if words:
        places.append(len(words))
    if len(places) > 2 * _MOST_WORDS_FROM_AN_END:
        del places[_MOST_WORDS_FROM_AN_END:-_MOST_WORDS_FROM_AN_END]
    return places


def _accepts(read: Callable[[str], object], text: str) -> bool:
    try:
        read(text)
    except FortuneLuckError:
        return False
    return True


def _a_few_of_each_kind(readings: Iterable[Reading]) -> list[Reading]:
    """Readings of one kind clash with just the same others, so a few can stand for them all."""
    by_kind: dict[tuple[bool, bool], list[Reading]] = {}
    for reading in readings:
        kind = bool(reading.operands), reading.has_bare_numbers
        by_kind.setdefault(kind, []).append(reading)
    return [reading for alike in by_kind.values() for reading in alike[:WAYS_KEPT]]
