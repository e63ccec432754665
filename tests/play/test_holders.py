"""One contract: the same call means the same in a party and in a campaign."""

import pytest
from playing import PLAIN

import fortune_luck as fl

LUCKS = {"Mara": fl.Luck(), "Tobin": fl.Luck(2), "Ash": fl.Luck(1)}
ATTACK = fl.GameRoll.from_text("d20 >= 11")
SEED = 42  # its first d10 are 8, 2, 3, and its first d6 are 5, 1


class InAParty:
    def __init__(self):
        self.party = fl.Party(LUCKS, rules=fl.TEMPERED, seed=SEED)

    def call(self, method, *args, **keywords):
        result = getattr(self.party, method)(*args, **keywords)
        if method.startswith(("check", "resolve", "vane", "fortune")):
            result, self.party = result
        return result


class InACampaign:
    def __init__(self):
        self.game = fl.Campaign(rules=fl.TEMPERED, seed=SEED)
        for name, luck in LUCKS.items():
            self.game.add(name, luck)
        self.game.set_party(list(LUCKS))

    @property
    def party(self):
        return self.game.party

    def call(self, method, *args, **keywords):
        if "fortune" in method:  # a campaign is first told whose entry it is
            args = (None, *args)
        return getattr(self.game, method)(*args, **keywords)


@pytest.fixture(params=[InAParty, InACampaign])
def holder(request):
    return request.param()


def test_a_check_feels_the_companions_and_moves_the_dice_on(holder):
    result = holder.call("check", "Mara", difficulty=2)
    assert (result.faces, result.kept, result.grade) == ((8, 2, 3), fl.Die.LOW, fl.Grade.SUCCESS)
    assert holder.call("check", "Mara").faces == (4, 1, 9)


def test_real_dice_move_luck_by_the_holders_rules_and_draw_nothing(holder):
    result = holder.call("resolve", "Mara", [2, 4, 6], game_roll=ATTACK, game_throws=[[15], [3]])
    assert (result.game_faces, holder.party["Mara"].level) == ((3,), 10)
    reading = holder.call("resolve_vane", "Mara", [PLAIN, [8, 8, 8]], pool="3d10")
    assert holder.party["Mara"].omen == reading.luck.omen == fl.Omen(2, due=2)
    roll = holder.call("resolve_fortune", [2, 4, 1], stat=2, position=1, entity="crew")
    assert (roll.outcome, roll.thrown_by) == (fl.Outcome.WEAK_SUCCESS, "nominated_player")
    assert holder.call("check", "Mara").faces == (8, 2, 3)


def test_the_vane_and_a_fortune_roll_draw_the_holders_dice(holder):
    assert holder.call("fortune_roll", 2).faces == (5, 1)
    reading = holder.call("vane", "Mara", pool="3d10")
    assert (reading.throws[0], holder.party["Mara"]) == ((3, 4, 1), reading.luck)


def test_looking_changes_nothing(holder):
    assert holder.call("preview", "Mara").kept is fl.Die.LOW
    assert holder.call("preview", "Mara", charm=4).kept is fl.Die.MIDDLE
    assert holder.call("game_throws_needed", "Mara") == 2
    assert holder.call("game_throws_needed", "Mara", influenced_by=[14]) == 1
    assert holder.call("dice_needed", "Ash") == (10, 10, 10)  # tempered luck throws for a way out
    assert holder.call("influences", "Mara") == {"Tobin": 2}
    assert holder.call("companions", "Tobin") == ("Mara", "Ash")
    assert dict(holder.party) == LUCKS
    assert holder.call("check", "Mara").faces == (8, 2, 3)


def test_an_event_touches_the_companions(holder):
    result = holder.call("resolve", "Mara", [5, 5, 5], difficulty=10)
    assert holder.call("touched", "Mara", result) == ("Tobin", "Ash")


@pytest.mark.parametrize(
    "method, args, keywords, error",
    [
        ("check", ["Nobody"], {}, fl.InvalidRequestError),
        ("check", ["Mara"], {"game_roll": ATTACK, "modifier": 1}, fl.InvalidRequestError),
        ("resolve", ["Mara", [1, 2]], {}, fl.InvalidFacesError),
        ("resolve", ["Mara", PLAIN], {"game_roll": ATTACK}, fl.MoreThrowsNeededError),
        ("preview", ["Nobody"], {}, fl.InvalidRequestError),
        ("preview", ["Mara"], {"charm": 0.5}, fl.InvalidRequestError),
        ("vane", ["Mara"], {"pool": "4d10"}, fl.InvalidRequestError),
        ("resolve_vane", ["Mara", [PLAIN]], {}, fl.MoreThrowsNeededError),
        ("fortune_roll", [101], {}, fl.InvalidRequestError),
        ("resolve_fortune", [[7]], {}, fl.InvalidFacesError),
    ],
)
def test_a_refusal_changes_nothing(holder, method, args, keywords, error):
    with pytest.raises(error):
        holder.call(method, *args, **keywords)
    assert dict(holder.party) == LUCKS
    assert holder.call("check", "Mara").faces == (8, 2, 3)
