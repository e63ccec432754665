"""What the command says about a secret roll adds nothing to the result that it tells."""

import pytest

import fortune_luck as fl

LEVELS = range(1, 16)
GAME = '--game "d20 >= 10"'


@pytest.fixture(params=["alone", "in a campaign"])
def at_each_level(run, request):
    def play(command, flags, level):
        if request.param == "alone":
            return run(f"{command} --secret --level {level} {flags}")
        game = fl.Campaign(seed=1)
        game.add("Mara", fl.Luck(level))
        game.save("game.json", overwrite=True)
        return run(f"{command} Mara -c game.json --secret {flags}")

    return lambda command, flags: {level: play(command, flags, level) for level in LEVELS}


@pytest.mark.parametrize("charm", [0, 3])
def test_spare_throws_are_not_counted_aloud(at_each_level, charm):
    done = at_each_level("roll", f"{GAME} --charm {charm} --dice 259 --throws 15 15 15")
    assert len({done[level] for level in range(2, 15)}) == 1
    assert done[8].out.count("Success: rolled 15.") == 1
    assert {(each.status, each.err) for each in done.values()} == {(0, "")}


@pytest.mark.parametrize(
    "command, flags",
    [
        ("roll", "--dice 259"),
        ("roll", f"{GAME} --dice 259"),
        ("roll", f"{GAME} --throws 15,15,15,15"),
        ("roll", "-n 3"),
        ("vane", "--dice 1,2,10 789"),
        ("vane", "--dice 789 159"),
    ],
)
def test_dice_that_suit_any_level_are_taken_at_every_level(at_each_level, command, flags):
    done = at_each_level(command, flags)
    assert {(each.status, each.err) for each in done.values()} == {(0, "")}
    if command == "vane":
        assert len(set(done.values())) == 1


@pytest.mark.parametrize(
    "command, flags",
    [
        ("roll", "--dice 25"),
        ("roll", "--dice 2,5,11"),
        ("roll", f"{GAME} --dice 259 --throws 15"),
        ("roll", f"{GAME} --throws 15 15"),
        ("roll", f"{GAME} --throws 15 15 21"),
        ("roll", '--game "d% <= 45" --throws 40,5'),
        ("vane", "--dice 1,2,10 7,8,11"),
    ],
)
def test_a_refusal_is_the_same_at_every_level(at_each_level, command, flags):
    (done,) = set(at_each_level(command, flags).values())
    assert (done.status, done.out) == (2, "")
