"""Pickle one value of each kind, with whichever release is installed.

At a release, ``python tests/formats/pickles/make_samples.py`` adds that release's samples to this
folder. The tests compare each sample with what ``values`` builds today, from the tables as they
were then, so that a correction to the standard rules fails none of them.
"""

import pickle
import tomllib
from pathlib import Path

import fortune_luck as fl

PROTOCOLS = (0, 2, 5)


def frozen_standard():
    """The standard tables were the same from 1.0.0 to 2.1.0."""
    return fl.load_rules(Path(__file__).parents[1] / "standard-1.2.0.json")


def preset_in(release, changes_file, today):
    """From 1.2.0 on a preset is pickled by its name, and so loads as it is today."""
    if release not in ("1.0.0", "1.1.0"):
        return today
    if changes_file is None:
        return frozen_standard()
    changes = tomllib.loads((Path(__file__).parents[1] / changes_file).read_text("utf-8"))
    return frozen_standard().with_changes(changes)


def values(release):
    """Build the values that a release's samples hold, by name."""
    luck = fl.Luck(5, "d20+2d8", True, {"sixes": 2, "hexes": 1}, fl.Omen(-4, 3))
    rules = frozen_standard().with_pattern("triple:6", shift=-7).with_level(7, only_shifts="up")
    dice = fl.SeededDice(2**53 + 1)
    played = fl.check(fl.Luck(7), rng=dice).luck
    game = fl.Campaign(seed=42, rules=rules)
    game.add("Mara", luck)
    game.check("Mara")
    game.fortune_roll("Mara", 2)
    game.vane("Mara")
    event = rules.events["miracle"]
    found = {
        "luck": luck,
        "played luck": played,
        "omen": luck.omen,
        "dice": dice,
        "standard rules": preset_in(release, None, fl.STANDARD),
        "house rules": rules,
        "fortune rules": rules.fortune,
        "rows": [rules.levels[2], rules.patterns["sequence:012"], rules.options, event],
        "enums": [*fl.Level, *fl.Grade, *fl.Die, *fl.Outcome, game.journal[0].action],
        "enums of the tables": [
            rules.levels[1].escape.direction,
            rules.patterns["triple:1"].still,
            rules.die_types[4].tendency,
            event.narrator,
            event.touches,
        ],
        "check": fl.resolve(luck, [6, 6, 6], rules=rules),
        "steps": fl.resolve(fl.Luck(2), [6, 7, 8]).steps,
        "fortune roll": fl.resolve_fortune([2, 5], stat=2),
        "vane reading": fl.resolve_vane(fl.Luck(), [[7, 8, 9]]),
        "campaign": game,
        "entries": game.journal,
    }
    if release != "1.0.0":
        found["party"] = fl.Party({"Zoë": luck, "Mara": played}, {"Zoë": ["Mara"]})
        found["tempered rules"] = preset_in(release, "tempered-1.1.0.toml", fl.TEMPERED)
        found["rulings"] = list(fl.Ruling)
        if release in ("1.1.0", "1.2.0"):
            found["rulings"].remove(fl.Ruling.CHARM)
    if release not in ("1.0.0", "1.1.0"):
        attack = fl.GameRoll.from_text("2d20kh1+5 >= 17")
        found["unnarrated rules"] = fl.UNNARRATED
        found["roll from text"] = attack
        found["scored check"] = fl.resolve(
            fl.Luck(), [2, 5, 9], game_roll=attack, game_throws=[[3, 14]], rules=fl.UNNARRATED
        )
        found["summary"] = game.summary()
    if release not in ("1.0.0", "1.1.0", "1.2.0"):
        found |= values_since_2_0(rules)
    if release not in ("1.0.0", "1.1.0", "1.2.0", "2.0.0"):
        found["fair rules"] = fl.FAIR
        found["chance"] = fl.GameRoll.from_chance(1 / 8192)
    return found


def values_since_2_0(house_rules):
    rules = house_rules.with_changes({"events": {"miracle": {"data": {"heal": [10, None]}}}})
    attack = fl.GameRoll.from_text("2d20kh*2+-1 >= 17/25 crit 20 fumble 1")
    party = fl.Party({"Mara": fl.Luck()}, rules=rules, seed=2**64 - 1)
    party = party.with_member("Orc", fl.Luck(6), alone=True)
    hit, party = party.check("Mara", game_roll=attack, charm=4)
    damage, party = party.amount("4d6dl1", after=hit)
    return {
        "no luck": fl.NO_LUCK,
        "roll with criticals": attack,
        "charmed check": hit,
        "amount": damage,
        "preview": party.preview("Orc", charm=-2),
        "party with house rules": party,
        "party with a preset": fl.Party(party, rules=fl.UNNARRATED),
    }


def other_values(release):
    """Build the analysis's results, and the other values that a game is less likely to keep."""
    from fortune_luck import analysis

    found = {"odds": analysis.next_check(fl.Luck(5)), "fortune odds": analysis.fortune_odds(2)}
    terms = {"seed": 1, "rules": preset_in(release, None, fl.STANDARD)}
    found["lone simulation"] = analysis.simulate(fl.Luck(5), characters=3, checks=4, **terms)
    if release != "1.0.0":
        game = fl.Campaign()
        game.note("loot", data={"items": ["rope", {"gold": 3}]})
        party = fl.Party({"Zoë": fl.Luck(2), "Mara": fl.Luck()})
        found["entry with data"] = game.journal[0]
        found["success table"] = analysis.success_by_level(fl.Luck(), steady=False)
        found["simulation"] = analysis.simulate_party(party, runs=3, rounds=4, **terms)
        found["game roll"] = fl.GameRoll("2d6", max)
        found["reading"] = fl.Reading(fl.Die.LOW, 2, 3, 6)
        found["function"] = fl.check
    if release not in ("1.0.0", "1.1.0", "1.2.0"):
        found["comparison"] = analysis.compare(
            lambda sides, seed: {"face": fl.SeededDice(seed).roll(sides)},
            {"d6": 6, "d20": 20},
            trials=3,
            seed=1,
        )
    return found


def write_sample(suffix, values, protocol):
    # Each is pickled by itself, so that a test can say which one fails to load.
    pickles = {name: pickle.dumps(value, protocol) for name, value in values.items()}
    file = Path(__file__).with_name(f"{fl.__version__}-{suffix}.pickle")
    if not file.exists():
        file.write_bytes(pickle.dumps(pickles, protocol=4))


if __name__ == "__main__":
    for protocol in PROTOCOLS:
        write_sample(f"protocol-{protocol}", values(fl.__version__), protocol)
    write_sample("others", other_values(fl.__version__), protocol=4)
