"""Four heroes fight three ogres, twenty times. They heal between fights, but keep their luck."""

import fortune_luck as fl

HEROES = ["Mara", "Tobin", "Ash", "Zoe"]
ATTACK = fl.GameRoll.from_text("d20+5 >= 15")  # it hits 55% of the time
FIGHTS = 20


def adventure(rules: fl.Rules, seed: int, ogre_health: int = 24) -> dict[str, float]:
    party = fl.Party(dict.fromkeys(HEROES, fl.Luck()), rules=rules, seed=seed)
    wins = []
    for _ in range(FIGHTS):
        has_won, party = fight(party, ogre_health)
        wins.append(has_won)
    return {"fights won": sum(wins) / FIGHTS, "won the last": wins[-1]}


def fight(party: fl.Party, ogre_health: int) -> tuple[bool, fl.Party]:
    heroes = dict.fromkeys(HEROES, 20)  # the health of each one who is standing
    ogres = [ogre_health] * 3
    while heroes:
        for hero in heroes:
            hit, party = party.check(hero, game_roll=ATTACK)
            if hit.succeeded:
                damage, party = party.amount("2d6+3", after=hit)
                ogres[0] -= damage.total
            ogres = [health for health in ogres if health > 0]
            if not ogres:
                return True, party
        for _ in ogres:  # they have no luck, and go for the first hero
            swing, party = party.amount("d20")
            if heroes and swing.total >= 9:
                target = next(iter(heroes))
                damage, party = party.amount("2d8+2")
                heroes[target] -= damage.total
                heroes = {hero: health for hero, health in heroes.items() if health > 0}
    return False, party
