"""Python and JavaScript accept the same texts, read them alike, and give the same advice."""

import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import fortune_luck as fl

PORT = Path(__file__).parents[2] / "docs/examples/javascript"
NODE = shutil.which("node")

SCRIPT = f"""
import {{ readFileSync }} from "node:fs";
import * as port from {json.dumps((PORT / "fortune-luck.mjs").as_uri())};
const party = new port.Party(new port.Rulebook(port.STANDARD), {{ a: {{}} }}, null, {{ seed: 1 }});
function asRoll(roll) {{
  const {{ result }} = party.play("a", {{ roll }});
  return [result.game_throws, result.grade, port.explain(party.book, result)];
}}
function asAmount(text) {{
  const {{ result }} = party.amount(text);
  return [result.total, result.text];
}}
function outcome(read, text) {{
  try {{
    return read(text);
  }} catch (error) {{
    if (error.code !== "invalid_request") throw error;
    return error.message;
  }}
}}
const texts = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(texts.map((text) => [outcome(asRoll, text), outcome(asAmount, text)])));
"""

TERMS = "d20 d4 2d6 3d6 5d10 d% 4dF 2d20kh 4d6dl1 6d6cs>=5 3W10 20d1 d8*10 0 2 8 66 d66 1000000"
COMPARISONS = [">="] * 4 + ["<="] * 3 + [">", "<", " vs ", " DC ", " vs. AC "]
NUMBERS = [-1, 0, 1, 2, 5, 6, 8, 10, 11, 12, 18, 20, 25, 96, 1_000_000]
ODD_CHARACTERS = (
    "\t\n\x1c\x1f \x85\xa0\u1680\u180e\u2000\u200a\u200b\u200d\u200e\u2028\u2060\u3000\ufeff"
    "\u2010\u2015\u2016\u2212\uff01\uff0d\uff12\uff37\uff5e\u212a\u017f\u0130\u0661\xb2\xd7\xf7"
    "\u2265\u2264\U0001f3b2()/*-+dxrh!.0"
)
CHANCE_LIKE = [
    *["0%", "100%", "100.0000000%", "100.0000001%", "101%", "0.0000001%", "0.00000001%", "57%"],
    *["12.5%", "012.50%", ".5%", "5.%", ".%", "%", "%%", "5%%", "%5", "1.2.3%", "12,5%", "1e1%"],
    *[" 12.5 % ", "12 .5%", "12. 5%", "1 2%", "-5%", "+5%", "-0%", "5%+5%", "1/8%", "12.5", "0x1%"],
    *["d%", "5d%", "w%", "dl%", "dc 5%", "d% <= 5%", "5% >= 3", "<= 5%", "5% crit 1", "5%\n"],
    *["\uff11\uff12\uff0e\uff15\uff05", "\u0661%", "5\u066a", "5\u2030", "1\u200b2%", "NaN%"],
    *["0" * 198 + "5%", "0" * 199 + "5%", "9" * 199 + "%"],
]
PARTY = fl.Party({"a": fl.Luck()}, seed=1)


def made_up_text(dice):
    terms = dice.choices(TERMS.split(), k=dice.choice([1, 1, 2, 2, 3, 40]))
    text = terms[0] + "".join(dice.choice(["+", "+", "-", " +- "]) + term for term in terms[1:])
    if dice.random() < 0.75:
        targets = dice.choices(NUMBERS, k=dice.choice([1, 1, 1, 1, 2, 3, 4]))
        text += dice.choice(COMPARISONS) + "/".join(map(str, targets))
        for word in dice.sample(["crit", "fumble"], dice.randrange(3)):
            text += f" {word} {dice.choice(NUMBERS)}"
    if dice.random() < 0.3:
        place = dice.randrange(len(text) + 1)
        text = text[:place] + dice.choice(ODD_CHARACTERS) + text[place + dice.randrange(2) :]
    return text


def made_up_chance(dice):
    decimals = "".join(dice.choices("00123456789", k=dice.randrange(9)))
    text = f"{dice.randrange(102)}.{decimals}".removesuffix(".") + "%"
    if dice.random() < 0.3:
        place = dice.randrange(len(text) + 1)
        text = text[:place] + dice.choice(ODD_CHARACTERS) + text[place:]
    return text


def as_roll(text):
    result, _ = PARTY.check("a", game_roll=fl.GameRoll.from_text(text))
    return [[list(faces) for faces in result.game_throws], result.grade.value, str(result)]


def as_amount(text):
    result, _ = PARTY.amount(text)
    return [result.total, result.text]


def outcome(read, text):
    try:
        return read(text)
    except fl.InvalidRequestError as error:
        return str(error)


def comparable(answer):
    """Leave out what each language says in its own way: quotations, and its own function."""
    if not isinstance(answer, str):
        return answer
    if "of 1 to 200 characters" in answer:
        return "too long"
    answer = re.sub(r"^(A chance .*? decimals), not .*", r"\1", answer, flags=re.DOTALL)
    answer = re.sub(r"^The \w+ .*? (cannot be|has two)", r"\1", answer, flags=re.DOTALL)
    answer = re.sub(r"(at character \d+), .*?: ", r"\1: ", answer, count=1, flags=re.DOTALL)
    return answer.replace("GameRoll.from_function", "gameThrows")


@pytest.fixture(scope="module")
def texts():
    dice = random.Random(1)
    made = [made_up_text(dice) for _ in range(3000)]
    made += [made_up_chance(dice) for _ in range(500)]
    made += CHANCE_LIKE
    for character in ODD_CHARACTERS:
        made += [f"d20{character}1 >= 5", f"2d20{character}h >= 5", f"{character}2d6{character}"]
    return [text for text in made if text.strip()]


@pytest.mark.skipif(not NODE, reason="needs Node.js")
def test_both_languages_answer_alike(texts):
    done = subprocess.run(
        [NODE, "--input-type=module", "--eval", SCRIPT],
        input=json.dumps(texts).encode(),
        capture_output=True,
        check=True,
    )
    for text, answers in zip(texts, json.loads(done.stdout), strict=True):
        for read, answer in zip([as_roll, as_amount], answers, strict=True):
            assert comparable(answer) == comparable(outcome(read, text)), ascii(text)


def test_every_text_that_is_suggested_is_accepted(texts):
    suggested = 0
    for text in texts:
        for read in as_roll, as_amount:
            answer = str(outcome(read, text))
            advice = re.search(r"\. (?:Write|It should be like) (.*)\.$", answer)
            for choice in re.split(", or |, | or ", advice[1]) if advice else []:
                suggested += "Write" in answer
                suggestion = re.sub(" (if|for|to) .*", "", choice)
                assert not isinstance(outcome(read, suggestion), str), ascii(text)
    assert suggested > 500
