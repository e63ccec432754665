"""The requests of the optional topics about a plugin's layer: chosen ones, then made-up ones."""

import json
from pathlib import Path

import fortune_luck as fl

PLAIN = [2, 5, 9]
HIGH_AT_8 = {"levels": {"8": {"keep": {"die": "high"}}}}


def made_up(topic):
    """These were drawn at random once. They are stored, since an id keeps its meaning."""
    lines = Path(__file__).with_name("mixed_requests.jsonl").read_bytes().splitlines()
    cases = [case for case in map(json.loads, lines) if case["topic"] == topic]
    for number, case in enumerate(cases, 1):
        yield f"mixed {number}", case["ruling"], "A made-up case.", case["request"]


def check(level, faces=PLAIN, tallies=None, **terms):
    luck = {"level": level, "tallies": tallies} if tallies else {"level": level}
    return {"op": "check", "luck": luck, "faces": faces, **terms}


def charms():
    """A charm: the level that a check is played at, and what still reads the character's own."""
    requests = {
        "pull": ("The played level pulls.", check(8, charm=4)),
        "added die": ("The played level adds a die.", check(8, charm=6)),
        "stops at 14": ("A charm stops short of an escape.", check(13, charm=9)),
        "stops at 2": ("So does a curse.", check(3, charm=-9)),
        "idle at 1": ("At an escape's level it does nothing.", check(1, [], charm=7)),
        "idle at 15": ("Nor does a curse.", check(15, [], charm=-7)),
        "face": ("The played level's clause for a 6.", check(8, [1, 6, 9], charm=-3)),
        "narrated": ("The played level narrates.", check(8, [], {"narrated_success": 6}, charm=6)),
        "not narrated": ("The character's own does not.", check(2, PLAIN, {"narrated_failure": 5}, charm=6)),
        "012 own level": ("012 counts by the character's own level.", check(5, [1, 2, 10], charm=4)),
        "no 012": ("And not by the played one.", check(8, [1, 2, 10], charm=-4)),
        "barred": ("The character's own level bars a shift.", check(13, [3, 4, 5], charm=-5)),
        "not barred": ("The played one does not.", check(8, [3, 4, 5], charm=5)),
        "no escape": (
            "Without an escape, a charm reaches the end.",
            check(12, charm=9, rules={"levels": {"15": {"escape": None, "narration": None}}}),
        ),
        "escape midway": (
            "It does not pass a level that has an escape.",
            check(8, charm=5, rules={"levels": {"10": {
                "escape": {"direction": "down"},
                "narration": {"grade": "success", "event": "narrated_success"},
            }}}),
        ),
        "dice needed": (
            "A charm can make a check narrated.",
            {"op": "dice_needed", "luck": {"tallies": {"narrated_failure": 5}}, "charm": -6},
        ),
    }  # fmt: skip
    for name, (description, request) in requests.items():
        yield name, "charm", description, request
    yield from made_up("charms")


def scores():
    """Which of a game's throws counts: by grade, then by score, and then the first."""
    same = ["success"] * 3
    requests = {
        "low": check(4, game_grades=same, game_scores=[5, 3, 1]),
        "high": check(12, game_grades=same, game_scores=[3, 5, 9]),
        "third": check(14, game_grades=same, game_scores=[3, 5, 9]),
        "equal": check(14, game_grades=same, game_scores=[3, 5, 5]),
        "grade first": check(12, game_grades=["failure", "success"], game_scores=[9, 1]),
        "ignored": check(8, [7, 7, 7], game_grades=same, game_scores=[1, 2, 3]),
        "too few": check(8, game_grades=same, game_scores=[1]),
    }
    for name, request in requests.items():
        yield name, "game-roll", f"Scores: {name}.", request
    yield from made_up("scores")


def looking_ahead(op, ruling):
    for level in range(1, 16):
        yield f"level {level}", ruling, f"At level {level}.", {"op": op, "luck": {"level": level}}
    requests = {
        "companion": {"luck": {}, "influenced_by": [2, 13]},
        "due": {"luck": {"level": 7, "tallies": {"low_die": 5}}},
        "escape": {"luck": {"level": 1, "tallies": {"escape_up": 9}}},
        "charm": {"luck": {}, "charm": 6},
        "one die": {"luck": {"level": 6, "pool": [10]}},
        "no sequences": {"luck": {"level": 5}, "options": {"sequences": False}},
        "house rule": {"luck": {}, "rules": HIGH_AT_8},
    }
    for name, request in requests.items():
        yield name, ruling, f"Looking ahead: {name}.", {"op": op, **request}


def game_throws():
    """How often to throw a game's own dice."""
    yield from looking_ahead("game_throws_needed", "game-roll")
    yield from made_up("game-throws")


def preview():
    """What is known of the next check before any die is thrown."""
    yield from looking_ahead("preview", "preview")
    yield from made_up("preview")


def fortune_dice():
    """Which dice to throw for a fortune roll."""
    requests = {
        "no stat": {},
        "stat 0": {"stat": 0},
        "stat 3": {"stat": 3},
        "position": {"position": 2},
        "emptied": {"stat": 1, "position": -3},
        "too many": {"stat": 101},
        "house rule": {"rules": {"fortune": {"no_stat_dice": 3}}},
    }
    for name, request in requests.items():
        yield name, "fortune", f"The dice for: {name}.", {"op": "fortune_dice_needed", **request}


TEXTS = {
    "meets": ("d20+5 >= 17", [12]),
    "misses": ("d20+5 >= 17", [11]),
    "under": ("d% <= 45", [45]),
    "zero is 100": ("d% <= 45", [0]),
    "case and spaces": (" 2 D 6 + 1>=7 ", [3, 3]),
    "typeset": ("2d6\u00d710\u22121 \u2265 69", [3, 4]),
    "fudge": ("4dF >= -1", [-1, 0, 1, -1]),
    "keep one": ("2d20kh+5 >= 17", [3, 14]),
    "keep lowest": ("4d6kl3 <= 8", [6, 1, 5, 2]),
    "drop lowest": ("4d6dl1 >= 13", [6, 1, 5, 2]),
    "drop highest": ("3d6dh >= 7", [6, 1, 5]),
    "count": ("5d10cs>=8 >= 2", [8, 7, 10, 1, 2]),
    "signs": ("-d4+-2--3 >= 0", [1]),
    "second target": ("2d6+1 >= 7/10", [4, 5]),
    "third target": ("d% <= 60/30/12", [12]),
    "crit misses": ("d20+5 >= 30 crit 19 fumble 1", [19]),
    "fumble hits": ("d20+30 >= 17 fumble 1 crit 20", [1]),
    "crit under": ("d% <= 60 crit 1 fumble 96", [1]),
    "fumble under": ("d% <= 99 crit 1 fumble 96", [96]),
    "natural": ("5-2d20kl*10+d4 >= 0 crit 18", [18, 20, 1]),
    "sum": ("5d10+0 >= 8", [2, 2, 2, 1, 1]),
    "sum or count": ("5d10 >= 8", [2, 2, 2, 1, 1]),
    "two dice": ("2d10 >= 8", [4, 4]),
    "beyond a die": ("3d6 >= 7", [1, 2, 4]),
    "strict": ("d20 > 10", [11]),
    "d66": ("d66 >= 40", [40]),
    "x": ("2d6x10 >= 40", [2, 2]),
    "exploding": ("d6! >= 4", [4]),
    "no target": ("d20+5", [4]),
    "no dice": ("5 >= 4", []),
    "targets out of order": ("2d6 >= 10/7", [4, 4]),
    "four targets": ("2d6 >= 4/6/8/10", [4, 4]),
    "overlap": ("d20 >= 10 crit 10 fumble 10", [10]),
    "two crits": ("d20 >= 10 crit 19 crit 20", [10]),
    "drop all": ("2d6dl2 >= 1", [1, 1]),
    "bad face": ("4dF >= 1", [2, 0, 0, 0]),
    "equal targets": ("d% <= 1/0/0", [1]),
    "equal targets met": ("2d6 >= 7/7", [3, 4]),
    "german": ("3W10+3 >= 20", [5, 6, 7]),
    "one side": ("2d1 >= 2", [1, 1]),
    "no sides": ("d0 >= 1", [1]),
    "wide": ("\uff24\uff12\uff10\uff0b\uff15\u3000\uff1e\uff1d\uff11\uff17", [12]),
    "dashes": ("d20\u20101\u20111\u20121\u20131\u20141\u20151 >= 6", [12]),
    "invisible spaces": ("\ufeffd20\u200b+\u200c5\u200d>=\u206017\x85", [12]),
    "separator is no space": ("d20\x1c>= 10", [12]),
    "kelvin sign": ("2d20\u212ah >= 10", [3, 12]),
    "crit of half": ("d20 >= 5 crit 11 fumble 10", [11]),
    "crit of over half": ("d20 >= 5 crit 10", [11]),
    "fumble of over half": ("d20 >= 15 fumble 11", [11]),
    "crit of none": ("d20 >= 12 crit 21", [20]),
    "fumble of none": ("d20 >= 12 fumble 0", [1]),
    "crit at the wrong end": ("d20 <= 12 crit 20", [20]),
    "fumble at the wrong end": ("d% <= 45 fumble 5", [5]),
    "middle of an odd range": ("4dF >= 1 crit 0", [0, 0, 0, 0]),
    "main dice last": ("d4+d20 >= 12 fumble 1", [1, 20]),
    "main dice last without crit": ("d4+d20 >= 12", [1, 20]),
    "larger dice but no wider": ("2d6+d11 >= 12 crit 12", [6, 6, 1]),
    "wider but no larger dice": ("d6+3d6 >= 12 crit 6", [6, 1, 1, 1]),
    "wider by its multiplier": ("2d6+d8*10 >= 40 crit 12", [6, 6, 1]),
    "vs": ("d20+5 vs 17", [12]),
    "brackets": ("(d10+4)*2 >= 12", [2]),
}


def text_rolls():
    """A game's roll as text: reading it, grading a throw, and playing it in a check."""
    for name, (text, faces) in TEXTS.items():
        request = {"op": "text_roll", "text": text, "faces": faces}
        yield (
            name,
            "text-roll",
            f"The roll {text.strip()}." if text.isprintable() else "A roll with unseen characters.",
            request,
        )
    request = check(12, roll="d% <= 45", game_throws=[[40], [20], [1]])
    yield "lower is better", "text-roll", "Under <=, the lower total is the better.", request
    request = check(12, roll="d20 >= 10", game_throws=[[4]])
    yield "too few throws", "text-roll", "The high die needs two throws.", request
    yield from made_up("text-rolls")


def amounts():
    """How much: an amount by itself, and after a check."""

    def amount(kept, level, **others):
        after = {"kept": kept, "played_level": level}
        return {"op": "amount", "text": "2d6+3", "throws": [[3, 4], [1, 2], [6, 6]], "after": after, **others}  # fmt: skip

    adds = {"levels": {"8": {"adjust": {"kept": "high", "by": "low"}}}}
    requests = {
        "alone": {"op": "amount", "text": "2d6+3", "throws": [[3, 4], [6, 6]]},
        "no dice": {"op": "amount", "text": "5", "throws": [[]]},
        "range": {"op": "amount", "text": "2-8", "throws": [[]]},
        "difference": {"op": "amount", "text": "8-2", "throws": [[]]},
        "negative": {"op": "amount", "text": "-6", "throws": [[]]},
        "one side": {"op": "amount", "text": "3d1", "throws": [[1, 1, 1]]},
        "division": {"op": "amount", "text": "2d6/2", "throws": [[1, 2]]},
        "narrated": amount(None, 14),
        "middle": amount("middle", 14),
        "low": amount("low", 4),
        "high": amount("high", 12),
        "high at 14": amount("high", 14),
        "trap low": amount("low", 2, lower_is_better=True),
        "trap high": amount("high", 12, lower_is_better=True),
        "equal": amount("high", 12, throws=[[3, 4], [4, 3]]),
        "house rule": amount("high", 8, rules=adds),
        "target": amount("middle", 8, text="2d6 >= 7"),
        "too few": amount("low", 4, throws=[[3, 4]]),
    }
    for name, request in requests.items():
        yield name, "amount", f"An amount: {name}.", request
    yield from made_up("amounts")


def secret_words():
    """What a player is told of a check, when their luck is secret."""
    attack = {"roll": "d20+5 >= 17 crit 20 fumble 1"}
    requests = {
        "plain": check(8),
        "terms": check(8, difficulty=7, modifier=2),
        "natural": check(8, natural="special_success"),
        "overruled": check(5, [1, 6, 9]),
        "adjusted": check(14),
        "charm": check(8, charm=4),
        "narrated": check(1, []),
        "ignored": check(8, [6, 6, 6]),
        "event": check(8, [7, 8, 9]),
        "no sequences": check(8, [7, 8, 9], options={"sequences": False}),
        "house rule": check(8, rules=HIGH_AT_8),
        "roll": check(12, **attack, game_throws=[[3], [12]]),
        "crit overruled": check(5, [1, 6, 9], **attack, game_throws=[[20]]),
        "fumble": check(8, **attack, game_throws=[[1]]),
        "targets": check(8, roll="2d6 <= 7/4", game_throws=[[1, 2]]),
    }
    for name, request in requests.items():
        yield name, "secret-words", f"In secret: {name}.", request | {"op": "secret_words"}
    yield from made_up("secret-words")


def reach():
    """Whose luck reaches a character, and whom an event touches."""
    levels = dict(zip("ABCDEFGH", [2, 14, 8, 8, 8, 8, 8, 3], strict=True))
    saved = fl.Party({name: fl.Luck(level) for name, level in levels.items()}).to_dict()
    for name in "BFGH":
        request = {"op": "reach", "party": saved, "name": name}
        yield f"place {name}", "reach", "Luck reaches only the first five or six.", request
    request = {"op": "reach", "party": saved, "name": "C"}
    events = {"events": ["miracle", "party_extra_negative"]}
    yield "party event", "reach", "It touches the first five.", request | events
    yield (
        "close",
        "reach",
        "Those close are no companions.",
        request | {"events": ["death_or_loss"]},
    )
    house = {"rules": {"levels": {"2": {"reach": 1}}}}
    yield "house rule", "reach", "A shorter reach.", request | house
    yield from made_up("reach")


def party():
    """A saved party with a seed: the order in which its calls draw their dice."""
    attack = {"call": "check", "name": "Mara", "roll": "d20+5 >= 17"}
    damage = {"call": "amount", "text": "2d6+3"}

    def request(seed, *calls, **others):
        members = fl.Party({"Mara": fl.Luck(12)}, seed=seed).with_member(
            "Orc", fl.Luck(1), alone=True
        )
        return {"op": "party", "party": members.to_dict(), "calls": list(calls), **others}

    first_ignored = next(
        seed for seed in range(9999) if fl.check(fl.Luck(), rng=fl.SeededDice(seed)).kept is None
    )
    requests = {
        "attack": request(2**64 - 1, attack, damage, attack),
        "narrated": request(1, attack | {"name": "Orc"}, damage, attack),
        "ignored": request(first_ignored, attack, damage, attack),
        "amount first": request(2, damage, {"call": "fortune", "stat": 2}),
        "vane twice": request(3, *[{"call": "vane", "name": "Mara"}] * 2, attack),
        "house rule": request(4, attack, rules={"levels": {"12": {"keep": None}}}),
    }
    requests["resumed"] = request(5, attack)
    requests["resumed"]["party"]["draws"] = 7
    for name, each in requests.items():
        yield name, "party", f"A seeded party: {name}.", each
    yield from made_up("party")


TOPICS = [
    charms, scores, game_throws, preview, fortune_dice, text_rolls, amounts, secret_words, reach, party
]  # fmt: skip
