"""Run inside an Evennia game's folder. The argument names the function to call."""

import os
import pickle
import sys

import django
import evennia

import fortune_luck as fl


def create_character(name):
    return evennia.create_object("typeclasses.characters.Character", key=name, nohome=True)


def store_each_value():
    game = fl.Campaign(seed=1)
    game.add("Mara", fl.Luck(5, tallies={"sixes": 2}))
    game.add("Tobin")
    game.set_companions("Mara", ["Tobin"])
    result = game.check("Mara")
    saved = [game.party, game.luck("Mara"), fl.SeededDice(7, draws=3), fl.TEMPERED, game]
    saved.append(fl.STANDARD.with_options(any_die=True))

    character = create_character("Tobin")

    def stored(value):
        character.db.x = value
        attribute = character.attributes.get("x", return_obj=True)
        # Read the database's own bytes, and not what Evennia has cached.
        rows = type(attribute).objects.filter(id=attribute.id)
        attribute.db_value = rows.values_list("db_value", flat=True).get()
        return character.db.x

    for value in [*saved, result]:
        assert type(stored(value)) is type(value) and stored(value) == value, value
        assert stored({"inside": [value]})["inside"][0] == value, value
    for value in saved:
        assert type(value).from_dict(stored(value.to_dict())) == value, value
    game.note("loot", data=stored({"items": ["rope", {"gold": 3}]}))
    assert game.journal[-1].data == {"items": ["rope", {"gold": 3}]}
    print("Everything came back.")


def store_a_party():
    create_character("Mara").db.party = pickle.loads(sys.stdin.buffer.read())


def play_twice():
    (character,) = evennia.search_object("Mara")
    for _ in range(2):
        result, character.db.party = character.db.party.check("Mara")
        print(f"Played: {result.faces} {character.db.party.to_dict()}")


def print_the_party():
    (character,) = evennia.search_object("Mara")
    print(f"Stored: {type(character.db.party).__name__} {character.db.party.to_dict()}")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "server.conf.settings"
    django.setup()
    evennia._init()
    globals()[sys.argv[1]]()
