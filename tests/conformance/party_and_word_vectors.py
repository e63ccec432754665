"""The chosen requests of the optional topics about chances, steps, words and a party's life."""

from plugin_vectors import HIGH_AT_8, check

import fortune_luck as fl
from fortune_luck.tables.rules import PRESETS

DAMAGE = {"op": "amount", "text": "2d6+3", "throws": [[3, 4], [6, 1], [6, 6]], "after": {"kept": "high", "played_level": 14}}  # fmt: skip
READING = {"op": "vane", "luck": {}, "throws": [[1, 5, 9], [7, 8, 9]]}
FORTUNE = {"op": "fortune", "faces": [2, 5], "stat": 2}
ATTACK = {"call": "check", "name": "Mara", "roll": "d20+5 >= 17"}


def each(ruling, heading, requests):
    for name, request in requests.items():
        yield name, ruling, f"{heading}: {name}.", request


def words_of(request, **keys):
    return {"op": "words", "request": request, **keys}


def new_party(names, *calls, **keys):
    members = [{"name": name, "luck": {}} for name in names]
    return {"op": "new_party", "members": members, "calls": list(calls), **keys}


def saved_party(*calls, seed=1, **keys):
    party = fl.Party({"Mara": fl.Luck(12), "Tobin": fl.Luck(2)}, seed=seed)
    saved = party.with_member("Orc", fl.Luck(), alone=True).to_dict()
    return {"op": "party", "party": saved, "calls": list(calls), **keys}


def join(name, **keys):
    return {"call": "join", "name": name, "luck": {}, **keys}


# fmt: off
def chances():
    """A roll such as 12.5%."""
    texts = {
        "just below": ("12.5%", [125, 1000, 1000]),
        "equal": ("12.5%", [126, 1, 1]),
        "never": ("0%", [1, 1, 1]),
        "always": ("100%", [1000, 1000, 1000]),
        "smallest": (".0000001%", [1, 1, 1]),
        "no rounding": ("1.1%", [12, 1, 1]),
        "eight decimals": ("1.00000000%", [1, 1, 1]),
        "over 100": ("100.0000001%", [1, 1, 1]),
        "split number": ("12 .5%", [1, 1, 1]),
    }
    requests = {name: {"op": "text_roll", "text": text, "faces": faces} for name, (text, faces) in texts.items()}
    requests["lower is better"] = check(12, roll="50%", game_throws=[[9, 1, 1], [8, 1, 1]])
    return each("chance", "A chance", requests)


def steps():
    """The clauses that acted in a check."""
    requests = {
        "terms": check(14, difficulty=7, modifier=2, influenced_by=[14, 2, 14]),
        "pulled": check(8, difficulty=9, modifier=2, influenced_by=[2]),
        "charm": check(8, [1, 6, 9], charm=-3, natural="special_success"),
        "no shift": check(8, [7, 8, 9], rules={"patterns": {"sequence:789": {"shift": 0}}}),
        "off the end": check(12, [7, 8, 9]),
        "no sequences": check(8, [7, 8, 9], options={"sequences": False}),
        "house rule": check(8, rules=HIGH_AT_8),
        "grades": check(12, game_grades=["failure", "success"], game_scores=[1, 2]),
        "roll": check(12, roll="d20 >= 10", game_throws=[[3], [12]]),
    }
    return each("steps", "Steps", {name: request | {"op": "steps"} for name, request in requests.items()})


def words():
    """What a player whose luck is secret is told of any result."""
    requests = {
        "amount": DAMAGE,
        "fixed amount": {"op": "amount", "text": "5", "throws": [[]]},
        "vane turns": READING,
        "vane calm": READING | {"throws": [[1, 5, 9]] * 20},
        "vane pending": READING | {"luck": {"omen": {"shift": 3, "due": 2}}},
        "fortune": FORTUNE | {"entity": "crew"},
        "preview": {"op": "preview", "luck": {"level": 3, "pool": [6, 10, 10]}},
        "narrated preview": {"op": "preview", "luck": {"level": 1}},
        "chance": check(12, roll="012.50 %", game_throws=[[9, 1, 1], [8, 1, 1]]),
    }
    requests = {name: words_of(request, secret=True) for name, request in requests.items()}
    requests["names"] = words_of(check(8), secret=True, roller="Mara\n", touched=["Tobin", "\u202e"])
    requests["half a character"] = words_of(check(8), secret=True, roller="\ud800 \udfff")
    requests["unknown entity"] = words_of(FORTUNE | {"entity": "constructor"}, secret=True)
    ghost = {"fortune": {"entities": {"ghost": {"stats": [], "thrown_by": "next_of_kin"}}}}
    requests["new entity"] = words_of(FORTUNE | {"entity": "ghost", "rules": ghost}, secret=True)
    return each("secret-words", "In secret", requests)


def open_words():
    """What the GM is told of any result."""
    shared = {"tallies": {"major_event": 3}}
    requests = {
        "check": check(5, [1, 6, 9]),
        "chance": check(12, roll="50%", game_throws=[[9, 1, 1], [8, 1, 1]]),
        "amount": DAMAGE,
        "vane": READING,
        "omen waits": {"op": "preview", "luck": {"level": 1, "omen": {"shift": 3, "due": 2}}},
        "nothing added": check(14, rules={"levels": {"14": {"adjust": {"times": 0}}}}),
        "throws without scores": check(12, game_grades=["failure", "success"]),
        "fortune": FORTUNE,
        "pattern under way": {"op": "preview", "luck": {"tallies": {"triple:1": 2}}},
        "patterns under way": {"op": "preview", "luck": shared, "rules": fl.FAIR.changes()},
        "new stance": {"op": "preview", "luck": {}, "rules": {"karma": {"up_to_you": {}}, "levels": {"8": {"karma": "up_to_you"}}}},
        "clause without a tally": check(8, [1, 2, 3], rules={"patterns": {"sequence:123": {"every": None, "then": {"at_most": None, "at_least": "success"}}}}),
    }
    return each("open-words", "In the open", {name: words_of(request) for name, request in requests.items()})


def translations():
    """Words from another catalogue."""
    calm = READING | {"throws": [[1, 5, 9]] * 20}
    messages = {
        "exact form": (calm, {"vane.calm": {"20": "a", "*20": "b", "*0": "c", "other": "d"}}),
        "longest ending": (calm, {"vane.calm": {"*0": "c", "*20": "b", "other": "d"}}),
        "empty form": (calm, {"vane.calm": {"20": "", "*20": None, "other": "d"}}),
        "empty other": (calm, {"vane.calm": {"20": "a", "other": ""}}),
        "capital": (check(8), {"grade.failure": "\U00010428chec"}),
        "no first letter": (check(8), {"grade.failure": "\nmiss"}),
        "event": (check(8, [7, 8, 9]), {"event.miracle": "{grade}\r\n\tb\x1b"}),
        "replaced once": (DAMAGE, {"separator.items": "$&", "amount.total": "{faces} {total} {faces}"}),
        "unknown key": (DAMAGE, {"constructor": "a"}),
        "unknown empty key": (DAMAGE, {"colour": ""}),
        "unknown placeholder": (DAMAGE, {"amount.fixed": "{level}"}),
        "open brace": (DAMAGE, {"amount.fixed": "{total"}),
        "form ends badly": (DAMAGE, {"ordinal": {"1st": "a", "other": "b"}}),
        "form starts badly": (DAMAGE, {"ordinal": {"n1": "a", "other": "b"}}),
        "no other": (DAMAGE, {"ordinal": {"1": "a"}}),
        "no text": (DAMAGE, {"event.miracle": 7}),
    }
    requests = {name: words_of(request, secret=True, wording={"messages": given}) for name, (request, given) in messages.items()}
    requests["another format"] = words_of(DAMAGE, secret=True, wording={"format": "fortune_luck.rules", "messages": {}})
    requests["newer version"] = words_of(DAMAGE, secret=True, wording={"version": 2, "messages": {}})
    return each("wording", "A translation", requests)


def joining():
    """Members who join a party, and who leave it."""
    leave = {"call": "leave", "name": "Tobin"}
    requests = {
        "everyone": saved_party(join("Bo")),
        "alone": saved_party(join("Bo", alone=True), join("Cy")),
        "through a member": saved_party(join("Bo", joins="Tobin")),
        "through one alone": saved_party(join("Bo", joins="Orc")),
        "two groups": saved_party(join("Bo", joins="Orc"), join("Cy")),
        "taken": saved_party(join("Mara")),
        "blank": saved_party(join(" ")),
        "long blank": saved_party(join("\t\x85\u3000")),
        "alone and joins": saved_party(join("Bo", alone=True, joins="Mara")),
        "leaves": saved_party(leave, ATTACK),
        "returns": saved_party(leave | {"name": "Orc"}, join("Orc")),
    }
    requests["lists one alone"] = saved_party(join("Bo"))
    requests["lists one alone"]["party"]["members"][0]["companions"] = ["Orc"]
    return each("joining", "Joining and leaving", requests)


def new_parties():
    """A party that is made and not loaded: its seed, its companions and its first save."""
    requests = {f"seed {name}": new_party(["Mara"], ATTACK, any_seed=seed) for name, seed in {"0": 0, "of digits": "042", "of text": "goblins"}.items()}
    requests["numbers as names"] = new_party(["10", "9", "__proto__"])
    requests["companions"] = new_party(["Mara", "Tobin", "Orc"], companions={"Mara": ["Orc", "Tobin"]})
    requests["house rule"] = new_party(["Mara"], rules=HIGH_AT_8)
    for name, preset in PRESETS.items():
        requests[name] = new_party([], rules=preset.changes())
    near_misses = {
        "another face": {"levels": {"2": {"sequences_need": [6, 8]}}},
        "one face more": {"levels": {"2": {"sequences_need": [6, 7, 8]}}},
        "one pattern more": {"patterns": {"triple:11": {"shift": 1}}},
        "one pattern fewer": {"patterns": {"sequence:789": None}},
    }
    for name, changes in near_misses.items():
        requests[f"standard but for {name}"] = new_party([], rules=changes)
    requests["one name twice"] = new_party(["Mara", "Mara"])
    requests["negative seed"] = new_party(["Mara"], any_seed=-1)
    requests["seed too large"] = new_party(["Mara"], any_seed=str(2**64))
    requests["half a character"] = new_party(["Mara"], any_seed="\ud800")
    requests["luck of version 2"] = new_party([]) | {"members": [{"name": "Mara", "luck": {"version": 2}}]}
    data = zip(fl.STANDARD.events, [None, False, True, 0, "", [], {}, {"a": [None]}], strict=False)
    requests["data"] = new_party([], rules={"events": {event: {"data": value} for event, value in data}})
    requests["no dice"] = new_party(["Mara"], ATTACK)
    for count in 999, 1000:
        names = [str(number) for number in range(count + 1)]
        requests[f"joins a list of {count}"] = new_party(names, join("Bo", joins="0"), companions={"0": names[1:]})
    return each("party", "A new party", requests)


def host_dice():
    """A party without a seed, whose dice are the host's."""
    dice = {"seed": "0", "draws": 7}
    resolve = {"call": "resolve", "name": "Mara", "faces": [2, 5, 9]}
    requests = {
        "attack": saved_party(ATTACK, {"call": "amount", "text": "2d6+3"}, seed=None, dice=dice),
        "fallen": saved_party(resolve, seed=None, dice=dice),
        "preview": saved_party({"call": "preview", "name": "Mara", "charm": 2}, seed=None, dice=dice),
        "seed too": saved_party(ATTACK, dice=dice),
        "vane": saved_party({"call": "vane", "name": "Mara"}, seed=None, dice=dice),
    }
    requests["roll and difficulty"] = saved_party(ATTACK | {"difficulty": 6}, seed=None, dice=dice)
    requests["roll and difficulty"]["party"]["members"][0]["luck"]["level"] = 1
    level = fl.NO_LUCK.to_dict()["levels"]["8"]
    die_type = {"tendency": "bad", "shows_zero": False}
    faults = {
        "number": ("levels", "8", level | {"reach": "1"}),
        "text": ("levels", "8", level | {"karma": 1}),
        "empty text": ("levels", "8", level | {"karma": ""}),
        "range": ("levels", "8", level | {"adjust": {"kept": "low", "by": "low", "times": 101}}),
        "start of a key": ("die_types", "d3", die_type),
        "end of a key": ("die_types", "3d", die_type),
        "empty key": ("tallies", "", 1),
    }
    for name, (table, key, row) in faults.items():
        rules = fl.NO_LUCK.to_dict()
        rules[table][key] = row
        request = saved_party(seed=None, dice=dice)
        request["party"]["rules"] = rules
        requests[f"bad {name} in saved rules"] = request
    return each("party", "On a host's dice", requests)
# fmt: on


TOPICS = [chances, steps, words, open_words, translations, joining, new_parties, host_dice]
