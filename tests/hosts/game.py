"""A game that uses the library as an author would. The tests package it, and run it."""

import pickle
import sys

import fortune_luck as fl


def play(old_pickle):
    result = fl.check(fl.Luck(), rng=fl.SeededDice(1288), rules=fl.TEMPERED)
    party = fl.Party({"Mara": result.luck, "Tobin": pickle.loads(old_pickle)})
    assert pickle.loads(pickle.dumps((result, party))) == (result, party)
    return f"{result}\nTobin is at level {party['Tobin'].level}."


def keep_a_campaign(file):
    with fl.Campaign.edit(file, create=True) as game:
        game.add("Mara")
    return f"{file} has {fl.Campaign.load(file).names[0]}."


if __name__ == "__main__":
    print(play(sys.stdin.buffer.read()))
    print(keep_a_campaign("game.json"))
    print(keep_a_campaign("game.db"))
