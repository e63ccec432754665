"""Cases that are drawn at random: a fixed set for each topic, and fresh ones on demand."""

import itertools
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

import attrs

from fortune_luck._support.documents import Document
from fortune_luck.conformance.faulty_requests import faulty_requests
from fortune_luck.conformance.kit import expected_reply, is_core
from fortune_luck.conformance.random_choices import RandomChoices
from fortune_luck.conformance.random_faults import with_fault
from fortune_luck.conformance.random_parties import PartyMaker
from fortune_luck.conformance.random_requests import RequestMaker
from fortune_luck.conformance.random_rules import HouseRuleMaker
from fortune_luck.conformance.random_words import WordsMaker
from fortune_luck.conformance.requests import rules_after
from fortune_luck.dice.sources import SeededDice
from fortune_luck.tables.rules import Rules


class _Topic(NamedTuple):
    ruling: str  # its anchor in the specification
    size: int  # how many fixed cases it has, which is also its weight among fresh ones
    make: Callable[[RequestMaker], Document]
    house_rules_one_in: int = 3  # 0 for never


def _any_core_op(maker: RequestMaker) -> Document:
    makes = [maker.dice_needed, maker.fortune, maker.vane, maker.vane, *[maker.check] * 12]
    return maker.choices.pick(makes)()


def _text_roll(maker: RequestMaker) -> Document:
    if maker.choices.one_in(5):
        return maker.check_of_text()
    text, throws = maker.texts.any_roll()
    return {"op": "text_roll", "text": text, "faces": throws[0]}


def _chance(maker: RequestMaker) -> Document:
    if maker.choices.one_in(3):
        return maker.check_of_chance()
    text, throws = maker.texts.chance()
    return {"op": "text_roll", "text": text, "faces": throws[0]}


def _faulty(maker: RequestMaker) -> Document:
    if "house-rules" not in maker.skipped and maker.choices.one_in(12):
        removal = HouseRuleMaker(maker.choices, maker.rules).removal_of_nothing()
        return maker.dice_needed() | {"rules": removal}
    others = [topic for name, topic in _TOPICS.items() if name not in (*maker.skipped, "errors")]
    if not others or maker.choices.one_in(6):
        return with_fault(_any_core_op(maker), maker.choices)
    return with_fault(maker.choices.pick(others).make(maker), maker.choices)


_TOPICS = {
    "games": _Topic("check", 400, RequestMaker.check, 0),
    "vane": _Topic("vane", 100, RequestMaker.vane, 0),
    "fortune": _Topic("fortune", 40, RequestMaker.fortune, 0),
    "house-rules": _Topic("house-rules", 500, _any_core_op, 1),
    "errors": _Topic("errors", 500, _faulty, 5),
    "charms": _Topic("charm", 250, RequestMaker.charmed_check),
    "scores": _Topic("game-roll", 100, RequestMaker.scored_check),
    "game-throws": _Topic(
        "game-roll", 50, lambda maker: maker.preview() | {"op": "game_throws_needed"}
    ),
    "fortune-dice": _Topic(
        "fortune", 40, lambda maker: maker.request("fortune_dice_needed", **maker.fortune_terms())
    ),
    "vane-dice": _Topic("vane-dice", 50, RequestMaker.vane_dice_needed, 2),
    "karma": _Topic("karma", 60, RequestMaker.karma, 2),
    "lookup": _Topic("lookup", 60, RequestMaker.lookup, 1),
    "seeded-dice": _Topic("seeded-dice", 120, RequestMaker.stream, 0),
    "text-rolls": _Topic("text-roll", 1500, _text_roll, 20),
    "chances": _Topic("chance", 250, _chance, 20),
    "amounts": _Topic("amount", 400, RequestMaker.amount, 10),
    "preview": _Topic("preview", 200, RequestMaker.preview, 2),
    "steps": _Topic("steps", 200, lambda maker: maker.any_check() | {"op": "steps"}),
    "secret-words": _Topic("secret-words", 300, lambda maker: WordsMaker(maker).secret_check(), 4),
    "words": _Topic("secret-words", 200, lambda maker: WordsMaker(maker).secret()),
    "open-words": _Topic("open-words", 450, lambda maker: WordsMaker(maker).open()),
    "translations": _Topic("wording", 150, lambda maker: WordsMaker(maker).translated()),
    "reach": _Topic("reach", 80, lambda maker: PartyMaker(maker).reach()),
    "party": _Topic("party", 150, lambda maker: PartyMaker(maker).seeded()),
    "joining": _Topic("joining", 120, lambda maker: PartyMaker(maker).joining(), 8),
    "new-parties": _Topic("party", 120, lambda maker: PartyMaker(maker).new()),
    "host-dice": _Topic("party", 80, lambda maker: PartyMaker(maker).on_host_dice(), 5),
}
_CORE = _Topic("check", 0, _any_core_op, 0)
_CASES_TO_A_SHARE = 10


def drawn_cases(topic: str, rules: Rules, skipped: Collection[str] = ()) -> Iterator[Document]:
    """Give the cases that follow a topic's vectors. They are the same on every run."""
    if topic not in _TOPICS:
        return
    choices = RandomChoices(SeededDice.from_text(topic).seed)
    maker = RequestMaker(choices, rules, {}, skipped)
    cases: Iterator[Document] = itertools.islice(
        _cases(maker, [_TOPICS[topic]]), _TOPICS[topic].size
    )
    if topic == "errors":
        cases = itertools.chain(_single_faults(rules, skipped), cases)
    for number, case in enumerate(cases, 1):
        yield {"id": f"{topic}/drawn-{number}", "description": "A drawn case.", **case}


def random_cases(
    count: int,
    seed: int,
    rules: Rules,
    *,
    core: bool = False,
    skipped: Collection[str] = (),
) -> Iterator[Document]:
    """Make cases of any topic but the ``skipped``; with ``core``, only those that pass as core."""
    maker = RequestMaker(RandomChoices(seed), rules, {}, skipped)
    if core:
        maker = attrs.evolve(maker, skipped=[*skipped, "charms"], is_plain=True)
        cases: Iterator[Document] = filter(is_core, _cases(maker, [_CORE]))
    else:
        shares = []
        for name, topic in _TOPICS.items():
            if name not in skipped:
                shares += [topic] * (topic.size // _CASES_TO_A_SHARE)
        cases = _cases(maker, shares or [_CORE])
    for number, case in enumerate(itertools.islice(cases, count), 1):
        yield {"id": f"random/{number}", "description": f"Case {number} of seed {seed}.", **case}


def _single_faults(rules: Rules, skipped: Collection[str]) -> Iterator[Document]:
    for request in faulty_requests(skipped):
        yield {"ruling": "errors", "request": request, "reply": expected_reply(request, rules)}


def _cases(maker: RequestMaker, topics: list[_Topic]) -> Iterator[Document]:
    """Draw cases without end. A port that does without ``errors`` is sent none to refuse."""
    while True:
        topic = maker.choices.pick(topics)
        request = topic.make(_with_house_rules(maker, topic.house_rules_one_in))
        reply = expected_reply(request, maker.rules)
        if "error" not in reply or "errors" not in maker.skipped:
            yield {"ruling": topic.ruling, "request": request, "reply": reply}


def _with_house_rules(maker: RequestMaker, one_in: int) -> RequestMaker:
    if "house-rules" in maker.skipped or not one_in or not maker.choices.one_in(one_in):
        return maker
    changes = HouseRuleMaker(maker.choices, maker.rules).any_changes()
    return attrs.evolve(maker, rules=rules_after(maker.rules, changes), changes=changes)
