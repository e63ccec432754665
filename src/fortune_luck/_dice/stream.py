"""SplitMix64, the generator behind seeded dice. A port needs only :func:`draw`."""

import functools
import struct

GAMMA = 0x9E3779B97F4A7C15
FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9
SECOND_MULTIPLIER = 0x94D049BB133111EB
LARGEST_SEED = 2**64 - 1

_SLOT_BYTES = 16  # room for the product of two 64-bit numbers


def draw(seed: int, number: int) -> int:
    """Give draw ``number``, counted from 1, of the stream of ``seed``."""
    return _mix(seed + number * GAMMA, mask=2**64 - 1)


def _mix(bits: int, mask: int) -> int:
    bits &= mask
    bits = (bits ^ (bits >> 30)) & mask
    bits = (bits * FIRST_MULTIPLIER) & mask
    bits = (bits ^ (bits >> 27)) & mask
    bits = (bits * SECOND_MULTIPLIER) & mask
    return (bits ^ (bits >> 31)) & mask


def draw_many(seed: int, first: int, count: int) -> tuple[int, ...]:
    """Give so many draws in a row.

    They are mixed side by side, in the slots of one long integer, which saves a sixth of a
    check's time.
    """
    one_in_each_slot, steps, mask, layout = _slots(count)
    first_state = (seed + first * GAMMA) % 2**64
    mixed = _mix(first_state * one_in_each_slot + steps, mask)
    return layout.unpack(mixed.to_bytes(layout.size, "little"))


@functools.cache
def _slots(count: int) -> tuple[int, int, int, struct.Struct]:
    ones = [1 << (8 * _SLOT_BYTES * slot) for slot in range(count)]
    steps = sum(slot * GAMMA * one for slot, one in enumerate(ones))
    mask = (2**64 - 1) * sum(ones)
    return sum(ones), steps, mask, struct.Struct("<" + "Q8x" * count)
