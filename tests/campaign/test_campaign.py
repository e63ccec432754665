"""A campaign in memory: characters, companions, play, the journal and undo."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fortune_luck as fl

PLAIN = [2, 5, 9]
D20 = fl.GameRoll("d20", lambda faces: fl.Grade.SUCCESS if faces[0] >= 12 else fl.Grade.FAILURE)
CROWD = ["Ash", "Bo", "Cy", "Di", "Eve", "Fay", "Gil", "Hal"]


def campaign(*names, seed=42):
    game = fl.Campaign(seed=seed)
    for name in names:
        game.add(name)
    return game


def test_a_seeded_campaign_plays_as_the_plain_functions_do():
    game, dice, luck = campaign("Mara"), fl.SeededDice(42), fl.Luck()
    for _ in range(40):
        expected = fl.check(luck, rng=dice, difficulty=7, modifier=1)
        assert game.check("Mara", difficulty=7, modifier=1) == expected
        assert game.fortune_roll("Mara", 2, position=1) == fl.fortune_roll(2, position=1, rng=dice)
        reading = fl.vane(expected.luck, rng=dice)
        assert game.vane("Mara") == reading
        luck = reading.luck
    assert game.luck("Mara") == luck


def test_without_a_seed_a_save_does_not_tell_the_next_throw():
    saved = campaign("Mara", seed=None).to_dict()
    assert saved["seed"] is None
    throws = {fl.Campaign.from_dict(saved).fortune_roll(stat=50).faces for _ in range(2)}
    assert len(throws) == 2


def test_names_are_any_text_and_near_misses_get_a_hint():
    game = campaign("Mara", "Zoë 運🎲")
    assert game.luck("Zoe\u0308 運🎲") == fl.Luck()
    with pytest.raises(fl.InvalidRequestError, match="did you mean 'Mara'"):
        game.check("mara")
    for name in "Mara", "Zoe\u0308 運🎲", "", " ", "x" * 201, 7:
        with pytest.raises(fl.InvalidRequestError):
            game.add(name)
    assert game.names == ("Mara", "Zoë 運🎲")


@pytest.mark.parametrize(("level", "die", "reached"), [(2, "low", 5), (14, "high", 6), (4, "", 0)])
def test_luck_reaches_the_first_five_or_six_companions(level, die, reached):
    game = campaign(*CROWD)
    game.set_companions("Ash", CROWD[1:])
    game.set_level("Ash", level)
    kept = [game.resolve(name, PLAIN).kept for name in CROWD[1:]]
    assert kept == [die] * reached + ["middle"] * (7 - reached)


def test_it_is_the_unlucky_ones_list_that_counts():
    game = campaign("Mara", "Tobin")
    game.set_companions("Mara", ["Tobin"])
    game.set_level("Tobin", 2)
    assert game.influences("Mara") == {}
    assert game.resolve("Mara", PLAIN, influenced_by=[14]).kept == "high"


def test_a_party_are_all_one_anothers_companions():
    game = campaign("Ash", "Bo", "Cy")
    game.set_party(["Cy", "Ash", "Bo"])
    assert [game.companions(n) for n in game.names] == [("Cy", "Bo"), ("Cy", "Ash"), ("Ash", "Bo")]
    game.undo()
    assert [game.companions(name) for name in game.names] == [(), (), ()]


def test_the_party_event_of_triple_fives_touches_five_companions():
    game = campaign(*CROWD)
    game.set_party(CROWD)
    result = game.resolve("Cy", [5, 5, 5], difficulty=10)
    assert game.touched("Cy", result) == ("Ash", "Bo", "Di", "Eve", "Fay")
    assert "it touches Ash, Bo, Di, Eve, Fay" in str(game.journal[-1])
    assert game.touched("Bo", game.resolve("Bo", [5, 5, 5])) == ()


@pytest.mark.parametrize("name", ["game.json", "game.db"])
@pytest.mark.parametrize(
    "first_roll",
    [lambda game: game.resolve("Mara", [2, 5, 9]), lambda game: game.vane("Mara")],
    ids=["check", "reading"],
)
def test_doubles_are_free_until_a_first_roll_and_again_after_triple_sevens(
    tmp_path, name, first_roll
):
    def is_open_after(*plays):
        with fl.Campaign.edit(tmp_path / name) as game:
            for play in plays:
                play(game)
        with fl.Campaign.edit(tmp_path / name) as game:
            try:
                game.set_doubles("Mara", not game.luck("Mara").doubles)
            except fl.InvalidRequestError as error:
                assert "karma" in str(error)  # noqa: PT017
                return False
        return True

    others = [
        lambda game: game.fortune_roll("Mara", 2, entity="faction"),
        lambda game: game.fortune_roll("Mara"),
        lambda game: game.set_level("Mara", 8),
        lambda game: game.check("Tobin"),
    ]
    campaign("Mara", "Tobin").save(tmp_path / name)
    assert is_open_after() and is_open_after(*others)
    assert not is_open_after(first_roll)
    assert is_open_after(lambda game: game.resolve("Mara", [7, 7, 7]), *others) and is_open_after()
    assert not is_open_after(
        first_roll, lambda game: game.set_doubles("Mara", True, via_karma=True)
    )


def test_the_moment_to_choose_doubles_passes_with_the_next_check():
    game = campaign("Mara")
    game.resolve("Mara", [7, 7, 7])
    assert game.dice_needed("Mara") == ()
    game.resolve("Mara", [])
    with pytest.raises(fl.InvalidRequestError):
        game.set_doubles("Mara", True)


def test_a_misread_die_is_undone_and_entered_again():
    game = campaign("Mara")
    game.resolve("Mara", [6, 7, 8])
    assert game.undo().check.faces == (6, 7, 8)
    assert game.resolve("Mara", [9, 7, 8]).luck.level == 15
    assert [entry.action for entry in game.journal] == ["add", "check"]


def test_a_character_who_leaves_reaches_nobody_until_that_is_undone():
    game = campaign("Mara", "Tobin", "Ash")
    game.set_party(game.names)
    game.set_level("Tobin", 2)
    game.remove("Tobin")
    assert (game.names, game.companions("Mara")) == (("Mara", "Ash"), ("Ash",))
    assert game.resolve("Mara", PLAIN).kept == "middle"
    game.add("Tobin")
    game = fl.Campaign.from_dict(game.to_dict())
    assert (game.luck("Tobin"), game.companions("Tobin")) == (fl.Luck(), ())
    assert [game.undo().action for _ in range(3)] == ["add", "check", "remove"]
    assert (game.names, game.companions("Mara")) == (("Mara", "Tobin", "Ash"), ("Tobin", "Ash"))
    assert game.resolve("Mara", PLAIN).kept == "low"


MOVES = [
    lambda game: game.check("Mara"),
    lambda game: game.check("Tobin", difficulty=4),
    lambda game: game.resolve("Mara", [1, 2, 3][: len(game.dice_needed("Mara"))]),
    lambda game: game.fortune_roll(),
    lambda game: game.resolve_fortune("Tobin", [3, 4], stat=2),
    lambda game: game.vane("Tobin"),
    lambda game: game.resolve_vane("Mara", [PLAIN, [2, 3, 4]], pool="3d10"),
    lambda game: game.set_level("Tobin", 3),
    lambda game: game.set_pool("Tobin", "d20+4d6"),
    lambda game: game.set_doubles("Mara", True, via_karma=True),
    lambda game: game.set_party(game.names),
    lambda game: game.set_companions("Tobin", []),
    lambda game: game.add(f"Extra {len(game.journal)}", fl.Luck(13)),
    lambda game: game.remove(game.names[2]) if game.names[2:] else game.add("Ash"),
    lambda game: game.set_rules(game.rules.with_pattern("triple:6", shift=-len(game.journal))),
    lambda game: game.check("Tobin", game_roll=D20, note="the door", data={"id": [1, 2.5, None]}),
    lambda game: game.fortune_roll("Harbour Guild", 2, entity="faction"),
    lambda game: game.note("spends 2 karma", name="Mara", data=3),
    lambda game: (
        game.rename(game.names[-1], f"New {len(game.journal)}")
        if game.names[2:]
        else game.note("x")
    ),
    lambda game: game.lift_omen("Mara") if game.luck("Mara").omen else game.note("no omen"),
]


@settings(derandomize=True, deadline=None, database=None, max_examples=30)
@given(st.lists(st.sampled_from(MOVES), min_size=1, max_size=12))
@pytest.mark.thorough
def test_undo_takes_back_any_entry_also_after_a_reload(moves):
    game, saves = campaign("Mara", "Tobin"), []
    for move in moves:
        saves.append(game.to_dict())
        move(game)
        assert str(game.journal[-1]).startswith(f"{len(saves) + 2}. ")
    final, game = game, fl.Campaign.from_dict(game.to_dict())
    for saved in reversed(saves):
        game.undo()
        assert game.to_dict() == saved
    for move in moves:
        move(game)
    assert game == final


@settings(derandomize=True, deadline=None, database=None, max_examples=20)
@given(st.lists(st.sampled_from([*MOVES, *[fl.Campaign.undo] * 6]), min_size=1, max_size=16))
@pytest.mark.thorough
def test_edits_of_a_sqlite_file_are_those_in_memory(tmp_path_factory, moves):
    file, game = tmp_path_factory.mktemp("edits") / "game.db", campaign("Mara", "Tobin")
    game.save(file)
    for start in range(0, len(moves), 2):
        with fl.Campaign.edit(file) as stored:
            for move in moves[start : start + 2]:
                if move is not fl.Campaign.undo or len(game.journal) > 2:
                    assert move(stored) == move(game)
            assert (stored.party, stored.log("Mara", last=3)) == (
                game.party,
                game.log("Mara", last=3),
            )
        assert fl.Campaign.load(file) == stored == game
    while game.journal:
        with fl.Campaign.edit(file) as stored:
            assert stored.undo() == game.undo()
        assert (stored.party, stored.rules) == (game.party, game.rules)


@pytest.mark.parametrize(
    "move",
    [
        lambda game: game.check("Nobody"),
        lambda game: game.remove("Nobody"),
        lambda game: game.check("Mara", difficulty="6"),
        lambda game: game.check("Mara", grader=lambda _: "success"),
        lambda game: game.resolve("Mara", [1, 2]),
        lambda game: game.fortune_roll("Nobody", 2),
        lambda game: game.fortune_roll(2),
        lambda game: game.vane("Mara", pool="2d10"),
        lambda game: game.resolve_vane("Mara", [PLAIN]),
        lambda game: game.set_level("Mara", 16),
        lambda game: game.set_pool("Mara", "3d7"),
        lambda game: game.set_companions("Mara", ["Mara"]),
        lambda game: game.set_companions("Mara", "Tobin"),
        lambda game: game.set_party([]),
        lambda game: game.set_party(["Mara", "Tobin", "Mara"]),
        lambda game: game.set_doubles("Mara", True, via_karma="yes"),
        lambda game: game.set_rules(fl.STANDARD.with_changes({"die_types": {"10": False}})),
        lambda game: game.add("Ash", luck=8),
        lambda game: game.touched("Mara", None),
        lambda game: game.check("Mara", game_roll=D20, difficulty=6),
        lambda game: game.resolve("Mara", PLAIN, game_roll=D20),
        lambda game: game.fortune_roll("Guild", 2, entity="guild"),
        lambda game: game.fortune_roll("", 2, entity="faction"),
        lambda game: game.check("Mara", note="x" * 2001),
        lambda game: game.check("Mara", note=7),
        lambda game: game.vane("Mara", data={1: 2}),
        lambda game: game.fortune_roll(data=float("nan")),
        lambda game: game.note(" "),
        lambda game: game.note("x", name="Nobody"),
        lambda game: game.rename("Mara", "Tobin"),
        lambda game: game.rename("Mara", ""),
        lambda game: game.lift_omen("Mara"),
        lambda game: game.log("Nobody"),
        lambda game: game.log(last=-1),
    ],
)
def test_a_refusal_changes_nothing(move):
    game = campaign("Mara", "Tobin")
    with pytest.raises(fl.FortuneLuckError):
        move(game)
    assert game == campaign("Mara", "Tobin")
    assert game.check("Mara").faces == (8, 2, 3)


def test_an_empty_journal_has_nothing_to_undo():
    with pytest.raises(fl.InvalidRequestError, match="nothing to undo"):
        fl.Campaign().undo()


def test_two_campaigns_share_nothing():
    first = campaign("Mara")
    second = pickle.loads(pickle.dumps(first))
    first.add("Tobin")
    assert first.check("Mara") == second.check("Mara")
    assert second.names == ("Mara",)


def test_threads_lose_no_check():
    game, alone, interval = campaign("Mara"), campaign("Mara"), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as threads:
            list(threads.map(game.check, ["Mara"] * 1000))
    finally:
        sys.setswitchinterval(interval)
    for _ in range(1000):
        alone.check("Mara")
    assert game == alone
