"""Notes, a host's data, new names, and names as people type them."""

import enum
import json
import pickle
import sys

import pytest

import fortune_luck as fl

PLAIN = [2, 5, 9]
D20 = fl.GameRoll("d20", lambda faces: fl.Grade.SUCCESS if faces[0] >= 12 else fl.Grade.FAILURE)


def campaign(*names):
    game = fl.Campaign(seed=42)
    for name in names:
        game.add(name)
    return game


@pytest.fixture(params=["game.json", "game.db"])
def reloaded(request, tmp_path):
    def through_a_file(game):
        game.save(tmp_path / request.param)
        return fl.Campaign.load(tmp_path / request.param)

    return through_a_file


@pytest.mark.parametrize(
    "roll",
    [
        lambda game, **remarks: game.check("Mara", **remarks),
        lambda game, **remarks: game.resolve("Mara", PLAIN, **remarks),
        lambda game, **remarks: game.fortune_roll(**remarks),
        lambda game, **remarks: game.resolve_fortune("Mara", [4], **remarks),
        lambda game, **remarks: game.vane("Mara", **remarks),
        lambda game, **remarks: game.resolve_vane("Mara", [[7, 8, 9]], **remarks),
        lambda game, note, data: game.note(note, data=data),
    ],
)
def test_any_roll_keeps_its_note_and_data(roll, reloaded):
    data = {"message": 2**63 + 1, "Tags": ["a", 1.0, None, True, {"é": {}}]}
    game = campaign("Mara")
    roll(game, note="the cellar\ndoor", data=data)
    entry = reloaded(game).journal[-1]
    assert (entry.note, json.dumps(entry.data)) == ("the cellar\ndoor", json.dumps(data))
    assert str(entry).endswith('note "the cellar\\ndoor"')


@pytest.mark.parametrize("data", [0, False, "", [], {}, 0.0])
def test_empty_data_is_still_data(data, reloaded):
    game = campaign("Mara")
    game.check("Mara", data=data, note="")
    entry = reloaded(game).journal[-1]
    assert (json.dumps(entry.data), entry.note) == (json.dumps(data), None)


def test_data_is_copied_and_cannot_be_changed_afterwards():
    game, data = campaign("Mara"), {"tags": ["a"]}
    game.check("Mara", data=data)
    data["tags"].append("b")
    entry = game.journal[-1]
    assert entry.data == {"tags": ["a"]}
    assert len({entry, pickle.loads(pickle.dumps(entry))}) == 1
    with pytest.raises(TypeError):
        entry.data["tags"].append("c")


def nested(depth):
    return [nested(depth - 1)] if depth else 1


def test_data_at_its_limits_is_kept_and_past_them_refused(reloaded):
    game, loop = campaign(), []
    loop.append(loop)
    game.note("x" * 2000, data="y" * 16_382)
    game.note("deep", data=nested(16))
    for data in "y" * 16_383, nested(17), loop, [0] * 10**6, {1, 2}, b"x", 10**5000:
        with pytest.raises(fl.InvalidRequestError, match="data: "):
            game.note("too much", data=data)
    assert reloaded(game) == game


def test_the_journal_keeps_a_games_throws(reloaded):
    game = campaign("Mara", "Tobin")
    game.set_party(game.names)
    game.set_level("Tobin", 2)
    assert game.game_throws_needed("Mara") == 2
    game.resolve("Mara", PLAIN, game_roll=D20, game_throws=[[17], [3], [20]])
    entry = reloaded(game).journal[-1]
    assert (entry.check.game_throws, entry.check.game_faces) == (((17,), (3,)), (3,))
    assert "failure on 3 (of 17; 3)" in str(entry)


def test_a_faction_rolls_without_joining(reloaded):
    game = campaign("Mara")
    assert (
        game.fortune_roll("Harbour Guild", 2, entity="faction").thrown_by == "most_connected_player"
    )
    game = reloaded(game)
    assert (game.names, [entry.number for entry in game.log("Harbour Guild")]) == (("Mara",), [2])
    assert "Harbour Guild: fortune roll" in str(game.journal[-1])


def test_an_omen_can_be_lifted(reloaded):
    game = campaign("Mara")
    game.resolve_vane("Mara", [[6, 7, 8]])
    game.lift_omen("Mara")
    assert game.resolve("Mara", PLAIN).luck == fl.Luck()
    game = reloaded(game)
    assert [game.undo().action for _ in range(2)] == ["check", "lift_omen"]
    assert game.luck("Mara").omen == fl.Omen(-12, 1)


def test_a_new_name_keeps_luck_place_companions_and_past(reloaded):
    game = campaign("Mara", "Tobin", "Ash")
    game.set_party(game.names)
    game.resolve("Tobin", [7, 7, 7])
    game.rename("Tobin", "Toby")
    game.note("chooses afresh", name="Toby")
    game.add("Tobin")
    game = reloaded(game)
    assert (game.names, game.companions("Ash")) == (
        ("Mara", "Toby", "Ash", "Tobin"),
        ("Mara", "Toby"),
    )
    assert [[entry.number for entry in game.log(name)] for name in ("Toby", "Tobin")] == [
        [2, 5, 6, 7],
        [8],
    ]
    game.set_doubles("Toby", True)
    assert game.luck("Toby") == fl.Luck(15, doubles=True)
    assert [game.undo().action for _ in range(4)] == ["doubles", "add", "note", "rename"]
    assert (game.names, game.companions("Ash")) == (("Mara", "Tobin", "Ash"), ("Mara", "Tobin"))


def test_one_who_has_left_still_has_a_log():
    game = campaign("Mara", "Tobin")
    game.rename("Tobin", "Toby")
    game.remove("Toby")
    assert [entry.action for entry in game.log("Toby")] == ["add", "rename", "remove"]
    assert (game.log(last=0), len(game.log(last=9))) == ((), 4)


@pytest.mark.parametrize(
    "name, typed",
    [
        ("Mara", "Mara "),
        ("Mara", "\u00a0Ma\u200bra\u200e"),
        ("Mara", "Ｍａｒａ"),
        ("Mara", "M\u0430ra"),
        ("D'Arcy", "D’Arcy"),
        ("D’Arcy", "D'Arcy"),
        ("D'Arcy", "D´Arcy"),
        ("Anne-Marie Roy", "Anne–Marie  Roy"),
        ("Love ❤", "Love ❤\ufe0f"),
    ],
)
def test_a_name_is_found_as_people_type_it(name, typed):
    game = campaign("Tobin", name)
    game.check(typed)
    game.set_party([typed, "Tobin"])
    assert (game.journal[-2].name, game.companions("Tobin")) == (name, (name,))


def test_a_look_alike_is_refused():
    game = campaign("D'Arcy", "Mara")
    for change in lambda: game.add("D’Arcy"), lambda: game.rename("Mara", "D’Arcy"):
        with pytest.raises(fl.InvalidRequestError, match="u2019Arcy' reads the same"):
            change()


def test_look_alikes_that_an_earlier_release_saved_must_each_be_named_exactly(reloaded):
    game = campaign("D'Arcy")
    game.add("Tobin", fl.Luck(3))
    game = fl.Campaign.from_dict(json.loads(json.dumps(game.to_dict()).replace("Tobin", "D’Arcy")))
    game = reloaded(game)
    assert [game.luck(name).level for name in ("D'Arcy", "D’Arcy")] == [8, 3]
    with pytest.raises(fl.InvalidRequestError, match="could be .* or .*u2019"):
        game.luck("D'Arcy ")
    game.undo()
    assert game.luck("D’Arcy").level == 8


def test_a_name_can_be_tidied():
    game = campaign("Mara ")
    game.rename("Mara", "Mara")
    assert game.names == ("Mara",)


def test_text_from_an_enum_or_in_surrogates_comes_back_the_same(reloaded):
    words = enum.Enum("Words", {"MARA": "Mara", "WHY": "why", "SIXES": "sixes"}, type=str)
    game = campaign("\ud83d\ude00", "half \udc00", "nul \0")
    game.add(words.MARA, fl.Luck(tallies={words.SIXES: 1}))
    game.check(words.MARA, note=words.WHY, data={words.WHY: "\ud83d\ude00"})
    game.set_companions(words.MARA, ["\ud83d\ude00"])
    game.check("half \udc00")
    assert game.names == reloaded(game).names == ("😀", "half \udc00", "nul \0", "Mara")
    assert reloaded(game).journal == game.journal
    assert (game.journal[4].note, game.journal[4].data) == ("why", {"why": "😀"})
    assert {type(name) for name in [*game.names, *game.luck("Mara").tallies]} == {str}


def calls_made(action):
    """A measure of work that no clock can disturb."""
    calls = []
    sys.setprofile(lambda frame, event, arg: calls.append(event))
    try:
        action()
    finally:
        sys.setprofile(None)
    return len(calls)


@pytest.mark.thorough
def test_a_check_costs_nothing_for_strangers_and_a_load_is_linear():
    small, large = (campaign(*(f"é{n}" for n in range(size))) for size in (200, 2000))
    checks = [
        calls_made(lambda game=game: game.check("é7 ")) for game in (small, large, small, large)
    ]
    assert checks[2] == checks[3]
    documents = small.to_dict(), large.to_dict()
    loads = [calls_made(lambda saved=saved: fl.Campaign.from_dict(saved)) for saved in documents]
    assert loads[1] < 10 * loads[0]
