"""Text that fits the grammar but is refused as a slip, and what its error says to write."""

import pickle
import shutil
from fractions import Fraction
from pathlib import Path

import pytest
from playing import PLAIN

import fortune_luck as fl
from fortune_luck import analysis

roll = fl.GameRoll.from_text

STORED = Path(__file__).parent / "stored-by-2.0.0"
# Each text that is stored there, with its throw and the grade that it had.
STORED_ROLLS = [
    ("d20 <= 12 crit 20", (15,), fl.Grade.EXCEPTIONAL_SUCCESS),
    ("d% <= 45 fumble 5", (30,), fl.Grade.EXCEPTIONAL_FAILURE),
    ("d4+d20 >= 12 crit 20 fumble 1", (1, 20), fl.Grade.EXCEPTIONAL_FAILURE),
    ("d20 >= 12 crit 25", (20,), fl.Grade.SUCCESS),
]


def refusal(read, text):
    with pytest.raises(fl.InvalidRequestError) as caught:
        read(text)
    return str(caught.value)


@pytest.mark.parametrize(
    "text, advice",
    [
        ("d20 >= 12 crit 25", "d20 >= 12 crit 20"),
        ("d20 >= 12 fumble 0", "d20 >= 12 fumble 1"),
        ("d20 <= 12 crit 20", "d20 <= 12 crit 1"),
        ("d20 <= 12 crit 20 fumble 1", "d20 <= 12 crit 1 fumble 20"),
        ("d% <= 45 fumble 5", "d% <= 45 fumble 96"),
        ("d20 >= 5 crit 10", "d20 >= 5 crit 11"),
        ("4dF >= 1 crit 0", "4dF >= 1 crit 1"),
        ("2d1 >= 2 crit 2", "2d1 >= 2"),
        ("d4+d20 >= 12 crit 20 fumble 1", "d20+d4 >= 12 crit 20 fumble 1"),
        ("3-d4+d8+2d20kh >= 12/15 fumble 1", "2d20kh-d4+d8+3 >= 12/15 fumble 1"),
        ("2d6+d8*10 >= 40 fumble 1", "d8*10+2d6 >= 40 fumble 1"),
        ("5d10 >= 8 crit 60", "5d10+0 >= 8 crit 50 or 5d10cs>=8 >= 1"),
        ("1W20 + 5 DC 17", "1W20 + 5 >= 17"),
        ("d20+5 vs. AC 17 crit 20", "d20+5 >= 17 crit 20"),
        ("d20+5 vs DC 17 crit 25", "d20+5 >= 17 crit 20"),
        ("d20+5 vs 17", "d20+5 >= 17 to roll high, or d20+5 <= 17 to roll low"),
        ("2d6 > 6/9", "2d6 >= 6/9 if 6 succeeds, or 2d6 >= 7/10 if 6 fails"),
        ("3d6 > 6", "3d6+0 >= 6 or 3d6cs>=6 >= 1 if 6 succeeds, or 3d6 >= 7 if 6 fails"),
        ("d6 > 1000000", "d6 >= 1000000 if 1000000 succeeds"),
    ],
)
def test_a_slip_is_refused_with_what_to_write(text, advice):
    assert refusal(roll, text).endswith(f". Write {advice}.")


@pytest.mark.parametrize("text", ["d20 > x", "d20 vs", "d20+" * 48 + "d20 DC17"])
def test_a_text_that_cannot_be_rewritten_gets_examples(text):
    assert "It should be like" in refusal(roll, text)


@pytest.mark.parametrize(
    "text",
    [
        "d20 >= 5 crit 11 fumble 10",
        "d20 <= 5 crit 10 fumble 11",
        "4dF >= 1 crit 1 fumble -1",
        "d4+d20 >= 12",
        "2d6+d11 >= 12 crit 12",
        "d6+3d6 >= 12 crit 6",
        "d6*10+d8 >= 40 crit 6",
        "6d6cs>=5 >= 2 fumble 0",
    ],
)
def test_a_rare_end_of_the_main_dice_is_taken(text):
    assert roll(text).text == text


@pytest.mark.parametrize(
    "text, advice",
    [
        ("2-8", "Write 2d4 or d7+1 for the range, or -6 for the difference."),
        ("1 \u2013 6", "Write d6 for the range, or -5 for the difference."),
        ("0-5", "Write d6-1 for the range, or -5 for the difference."),
        ("1-66", "Write -65 for the difference."),
        ("(1d10+4)*2", "do that to the total"),
        ("8d6/2", "do that to the total"),
    ],
)
def test_an_amount_is_refused_with_what_to_do(text, advice):
    assert advice in refusal(fl.amount, text)


@pytest.mark.parametrize(
    "text, total",
    [
        ("8-2", 6),
        ("2-2", 0),
        ("-6", -6),
        ("--0", 0),
        ("+-6", -6),
        ("2+-8", -6),
        ("20d1", 20),
        ("3W1+3", 6),
    ],
)
def test_an_amount_that_is_no_range_is_taken(text, total):
    assert fl.amount(text).total == total


def test_dice_of_one_side_have_odds():
    for text, chance in ("20d1+d4 >= 24", Fraction(1, 4)), ("20d1 >= 20", 1), ("3d1kh2 >= 3", 0):
        terms = {"game_roll": roll(text), "rules": fl.NO_LUCK}
        assert analysis.next_check(fl.Luck(), **terms).success == chance
        simulated = analysis.simulate(fl.Luck(), characters=200, checks=20, seed=1, **terms)
        assert float(simulated.success) == pytest.approx(chance, abs=0.03)


def test_dice_of_one_side_are_journalled(run, tmp_path):
    game = fl.Campaign()
    game.add("Mara")
    game.resolve("Mara", PLAIN, game_roll=roll("20d1 >= 20"), game_throws=[[1] * 20])
    for name in "game.json", "game.db":
        game.save(tmp_path / name)
        assert "Mara: success on 1, 1," in str(fl.Campaign.load(tmp_path / name).journal[-1])
    assert "The total is 2," in run("roll --dice 2 5 9 --game 2d1>=2 --throws 1 1").out


def test_a_pickled_slip_means_what_it_meant():
    stored = pickle.loads((STORED / "rolls.pickle").read_bytes())
    stored = pickle.loads(pickle.dumps(stored))
    for place, (text, faces, grade) in enumerate(STORED_ROLLS):
        refusal(roll, text)
        for game_roll in stored["rolls"][place], stored["unscored"][place]:
            result = fl.resolve(fl.Luck(), PLAIN, game_roll=game_roll, game_throws=[faces])
            assert (result.game_text, result.grade) == (text, grade)
        assert stored["checks"][place].grade is grade
        assert f"The total is {sum(faces)}," in str(stored["checks"][place])
    assert stored["amount"].total == -6
    assert "-6" in str(stored["amount"])


@pytest.mark.parametrize("name", ["campaign.json", "campaign.db"])
def test_a_journalled_slip_means_what_it_meant(name, tmp_path):
    game = fl.Campaign.load(shutil.copy(STORED / name, tmp_path))
    for entry, (text, faces, grade) in zip(game.journal[1:], STORED_ROLLS, strict=True):
        assert (entry.check.game_text, entry.check.grade) == (text, grade)
        assert entry.check.game_throws == (faces,)
        assert text in str(entry)
