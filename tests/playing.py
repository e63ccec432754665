"""Short ways to set a scene at the table."""

import fortune_luck as fl

(
    CATASTROPHIC_FAILURE,
    EXCEPTIONAL_FAILURE,
    SPECIAL_FAILURE,
    FAILURE,
    SUCCESS,
    SPECIAL_SUCCESS,
    EXCEPTIONAL_SUCCESS,
    MIRACULOUS_SUCCESS,
) = fl.Grade

PLAIN = (2, 5, 9)  # three different dice that make no pattern and show no 6 or 7

# At the two ends, these tallies make the next check an escape throw.
ESCAPE_DUE = {1: {"escape_up": 5}, 15: {"escape_down": 6}}

NO_SEQUENCES = fl.STANDARD.with_options(sequences=False)
ANY_DIE = fl.STANDARD.with_options(any_die=True)
RESTART = fl.STANDARD.with_options(restart_tallies=True)
REVERSE = fl.STANDARD.with_options(reverse_sequences=True)


def play(level, faces, tallies=(), *, pool="3d10", doubles=False, omen=None, natural=None, **terms):
    """Make one check from given dice. With ``natural``, the host's grader gives that grade."""
    luck = fl.Luck(level=level, pool=pool, doubles=doubles, tallies=dict(tallies), omen=omen)
    if natural:
        terms["grader"] = lambda reading: natural
    return fl.resolve(luck, faces, **terms)


def escape(level, faces, **scene):
    """Make the check on which a character at level 1 or 15 gets to throw."""
    return play(level, faces, ESCAPE_DUE[level], **scene)


def again_and_again(level, faces, times, **terms):
    """Throw the same dice check after check, keeping the tallies but going back to ``level``."""
    tallies, results = {}, []
    for _ in range(times):
        thrown = faces if fl.dice_needed(fl.Luck(level=level, tallies=tallies)) else ()
        results.append(play(level, thrown, tallies, **terms))
        tallies = results[-1].luck.tallies
    return results


def adventure(luck, rng, checks, **terms):
    """Draw one check after another, each from the luck that the last one left."""
    results = []
    for _ in range(checks):
        results.append(fl.check(luck, rng=rng, **terms))
        luck = results[-1].luck
    return results


def dice_of(sequence):
    """The faces of a sequence's name, such as ``"680"``."""
    return [int(digit) or 10 for digit in sequence]


class LoadedDice:
    """A host's own dice, which show the given faces and remember what they were asked for."""

    def __init__(self, *faces):
        self.faces, self.asked = iter(faces), []

    def roll(self, sides):
        self.asked.append(sides)
        return next(self.faces)
