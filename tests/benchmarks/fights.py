"""The ogres' fight, written once for each way of rolling. Each plays 20 fights from a seed."""

import random

import d20

import fortune_luck as fl

HEROES = ["Mara", "Tobin", "Ash", "Zoe"]
FIGHTS = 20


def adventure(attack, roll):
    """``attack(hero)`` gives the damage that a hero does, and ``roll(text)`` any other total."""
    return sum(fight(attack, roll) for _ in range(FIGHTS))


def fight(attack, roll):
    heroes = dict.fromkeys(HEROES, 20)
    ogres = [24, 24, 24]
    while heroes:
        for hero in heroes:
            ogres[0] -= attack(hero)
            ogres = [health for health in ogres if health > 0]
            if not ogres:
                return True
        for _ in ogres:
            if heroes and roll("1d20") >= 9:
                heroes[next(iter(heroes))] -= roll("2d8+2")
                heroes = {hero: health for hero, health in heroes.items() if health > 0}
    return False


def on_d20(seed):
    random.seed(seed)

    def attack(hero):
        return d20.roll("2d6+3").total if d20.roll("1d20+5").total >= 15 else 0

    return adventure(attack, lambda text: d20.roll(text).total)


def by_plain_calls(seed, rules, make_dice):
    dice = make_dice(seed)
    lucks = dict.fromkeys(HEROES, fl.Luck())

    def attack(hero):
        hit = fl.check(lucks[hero], game_roll="d20+5 >= 15", rules=rules, rng=dice)
        lucks[hero] = hit.luck
        return fl.amount("2d6+3", after=hit, rng=dice).total if hit.succeeded else 0

    return adventure(attack, lambda text: fl.amount(text, rng=dice).total)


def by_rollers(seed, rules, make_dice):
    dice = make_dice(seed)
    rollers = {hero: fl.Roller(rules, rng=dice) for hero in HEROES}

    def attack(hero):
        roller = rollers[hero]
        hit = roller.check("d20+5 >= 15")
        return roller.amount("2d6+3", after=hit).total if hit.succeeded else 0

    return adventure(attack, lambda text: fl.amount(text, rng=dice).total)


def by_a_party(seed, rules):
    party = fl.Party(dict.fromkeys(HEROES, fl.Luck()), rules=rules, seed=seed)

    def roll(text, after=None):
        nonlocal party
        result, party = party.amount(text, after=after)
        return result.total

    def attack(hero):
        nonlocal party
        hit, party = party.check(hero, game_roll="d20+5 >= 15")
        return roll("2d6+3", hit) if hit.succeeded else 0

    return adventure(attack, roll)
