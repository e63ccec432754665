# A scene of checks, and a player who makes the moves that the test gives in MOVES.

init python:
    import fortune_luck as fl

default party = fl.Party({"Mara": fl.Luck(), "Tobin": fl.Luck(2)}, rules=fl.TEMPERED, seed=1288)

label main_menu:
    return

label start:
    $ report(luck_game.play(Path("old_luck.pickle").read_bytes()))
    show screen player

# Debian's Ren'Py writes no .rpyc file, so a new process can find its place in a save only by label.
label corridor:
    "The corridor is full of traps."

label trap:
    $ result, party = party.check("Mara")
    $ report(f"Played: {result.faces} {party.to_dict()}")

label outcome:
    "[result]"
    jump trap


# The rest stands in for the player.

init python:
    import os
    from pathlib import Path

    import luck_game

    # Neither a rollback nor a load touches renpy.session.
    renpy.session["moves"] = os.environ["MOVES"].split()

    def report(text):
        with open("played.txt", "a", encoding="utf-8") as file:
            print(text, file=file)

    def make_a_move():
        actions = {
            "click": Return(),
            "back": Rollback(),
            "save": FileSave(1, confirm=False),
            "load": FileLoad(1, confirm=False),
            "quit": Quit(confirm=False),
        }
        return renpy.run(actions[renpy.session["moves"].pop(0)])

screen player():
    timer 0.2 repeat True action make_a_move


# Ren'Py 8.0 was written for Python 3.9. Debian 12 runs it on 3.11, which refuses to compile its
# screens because some of their expressions end on an earlier line than they start.
python early hide:
    import ast

    compile_expr = renpy.sl2.slast.compile_expr

    def compile_on_one_line(location, expression):
        for node in ast.walk(expression):
            node.lineno = node.end_lineno = location[1]
            node.col_offset = node.end_col_offset = 0
        return compile_expr(location, expression)

    if renpy.version(tuple=True) < (8, 1):
        renpy.sl2.slast.compile_expr = compile_on_one_line
