"""Hypothesis strategies for characters, rules and sheer nonsense."""

from hypothesis import strategies as st

import fortune_luck as fl

levels = st.integers(1, 15)
seeds = st.integers(0, 2**64 - 1)

# Small dice and d10s make patterns often; the last choice is any pool at all.
pools = st.sampled_from(["3d10", "3d4", "3d8", "5d10"]) | st.sampled_from([1, 3, 5, 7]).flatmap(
    lambda n: st.lists(st.sampled_from([2, 4, 6, 8, 10, 12, 20, 30, 100]), min_size=n, max_size=n)
)
tallies = st.dictionaries(st.sampled_from([*fl.STANDARD.tallies, "homebrew"]), st.integers(4, 8))
omens = st.none() | st.builds(fl.Omen, shift=st.integers(-14, 14), due=st.integers(1, 4))
lucks = st.builds(
    fl.Luck, level=levels, pool=pools, doubles=st.booleans(), tallies=tallies, omen=omens
)

rules = st.builds(
    fl.STANDARD.with_options,
    sequences=st.booleans(),
    any_die=st.booleans(),
    restart_tallies=st.booleans(),
    reverse_sequences=st.booleans(),
)
terms = st.fixed_dictionaries(
    {
        "difficulty": st.integers(0, 12),
        "modifier": st.integers(-3, 3),
        "influenced_by": st.lists(st.sampled_from([2, 3, 8, 13, 14]), max_size=3),
        "rules": rules,
    }
)

_words = st.sampled_from(["3d10", "level", "shift", "due", "sixes", "die", "low", "every", "up"])
_scraps = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-2, 16),
    st.integers(),
    st.floats(),
    st.text(max_size=8),
    st.binary(max_size=3),
    _words,
)
nonsense = st.recursive(
    _scraps,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(_scraps, inner, max_size=3),
    max_leaves=6,
)
