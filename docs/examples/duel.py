"""Mara fights an orc. Each run is one more round: python duel.py"""

import json
from pathlib import Path

import fortune_luck as fl

RULES = fl.UNNARRATED.with_changes({"events": {"long_term_penalty": {"data": {"harm": 2}}}})
ATTACK = fl.GameRoll.from_text("d20+5 >= 13 crit 20 fumble 1")
CHARMS = {"Mara": +2, "Orc": 0}  # she wears a lucky ring
SAVE = Path("duel.json")

party = fl.Party({"Mara": fl.Luck()}, rules=RULES, seed=1288)
party = party.with_member("Orc", fl.Luck(), alone=True)
health = {"Mara": 20, "Orc": 20}
if SAVE.exists():
    saved = json.loads(SAVE.read_text())
    party, health = fl.Party.from_dict(saved["party"]), saved["health"]

for name, foe in ("Mara", "Orc"), ("Orc", "Mara"):
    if min(health.values()) <= 0:
        break
    hit, party = party.check(name, game_roll=ATTACK, charm=CHARMS[name])
    print(f"{name}: {fl.explain(hit, secret=True)}")
    if hit.succeeded:
        damage, party = party.amount("2d6+3", after=hit)
        health[foe] -= damage.total
    for event in hit.events:
        health[name] -= (RULES.events[event].data or {}).get("harm", 0)

print(health, party.preview("Mara", charm=CHARMS["Mara"]), sep="\n")
SAVE.write_text(json.dumps({"party": party.to_dict(), "health": health}))
