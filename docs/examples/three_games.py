"""Three games with dice of their own. Each tells luck how to grade and score one throw."""

import fortune_luck as fl
from fortune_luck import Grade


def d20_attack(bonus: int, target: int) -> fl.GameRoll:
    """Roll a d20, add a bonus, and meet a target. A 1 is the worst throw, and a 20 the best."""

    def grade(faces: tuple[int, ...]) -> Grade:
        (face,) = faces
        if face == 1:
            return Grade.EXCEPTIONAL_FAILURE
        if face == 20:
            return Grade.EXCEPTIONAL_SUCCESS
        return Grade.SUCCESS if face + bonus >= target else Grade.FAILURE

    return fl.GameRoll("d20", grade, score=sum)


def move_on_2d6(stat: int) -> fl.GameRoll:
    """Roll 2d6 plus a stat: up to 6 misses, 7 to 9 comes at a cost, and 10 or more is clean."""

    def grade(faces: tuple[int, ...]) -> Grade:
        total = sum(faces) + stat
        if total >= 10:
            return Grade.SPECIAL_SUCCESS
        return Grade.SUCCESS if total >= 7 else Grade.FAILURE

    return fl.GameRoll("2d6", grade, score=sum)


def d100_under(skill: int) -> fl.GameRoll:
    """Roll a d100, no higher than a skill. A fifth of the skill is special, and a 100 fumbles."""

    def grade(faces: tuple[int, ...]) -> Grade:
        (face,) = faces
        if face == 100:
            return Grade.EXCEPTIONAL_FAILURE
        if face <= skill // 5:
            return Grade.SPECIAL_SUCCESS
        return Grade.SUCCESS if face <= skill else Grade.FAILURE

    return fl.GameRoll("d100", grade, score=lambda faces: -faces[0])
