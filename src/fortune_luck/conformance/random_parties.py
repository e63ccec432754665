"""Random parties, and calls on them."""

from collections.abc import Sequence

import attrs

from fortune_luck._support.documents import Document
from fortune_luck._support.errors import FortuneLuckError
from fortune_luck.conformance.party_calls import CALLS, Game
from fortune_luck.conformance.party_requests import resume
from fortune_luck.conformance.random_choices import NAMES
from fortune_luck.conformance.random_requests import RequestMaker
from fortune_luck.conformance.requests import read_by_kind, rules_after
from fortune_luck.dice.sources import SeededDice
from fortune_luck.play.luck import Luck
from fortune_luck.play.party import Party
from fortune_luck.tables.rules import PRESETS

_ROLLS = ("check", "check", "check", "amount", "amount", "vane", "fortune")
_CHANGES = ("join", "join", "join", "leave", "check")
_ON_HOST_DICE = ("check", "check", "amount", "resolve", "preview")
_BAD_NAMES = ("", " ", "\t\n", "\u3000", "\x85", "x" * 201)
_DRAWS = (0, 0, 0, 1, 7, 2**31, 2**32 + 1, 10**14)


@attrs.frozen
class PartyMaker:
    maker: RequestMaker

    def reach(self) -> Document:
        choices = self.maker.choices
        request = self._with_save("reach", size=choices.between(2, 9))
        rules = self.maker.rules
        if "house-rules" not in self.maker.skipped and not self.maker.changes:
            # The tables have few reaches, which could not show that the greatest counts.
            some_events = choices.shuffled(rules.events)[:4]
            reaches = {event: {"reach": choices.roll(4)} for event in some_events}
            request["rules"] = {"events": reaches}
            rules = rules_after(rules, request["rules"])
        rules = resume(request["party"], rules).rules
        far_reaching = [event.id for event in rules.events.values() if event.reach]
        events = choices.shuffled([*far_reaching, *list(rules.events)[-2:]])
        request["name"] = choices.pick(request["party"]["members"])["name"]
        request["events"] = [event for event in events if choices.one_in(2)]
        return request

    def seeded(self) -> Document:
        return self._seeded(_ROLLS)

    def joining(self) -> Document:
        return self._seeded(_CHANGES)

    def on_host_dice(self) -> Document:
        choices = self.maker.choices
        request = self._with_save("party", size=choices.roll(4))
        request["dice"] = self._dice() | choices.some_of({"version": 1})
        game = resume(request["party"], self.maker.rules)
        game.host_dice = SeededDice.from_dict(request["dice"])
        return request | {"calls": self._calls(game, _ON_HOST_DICE)}

    def new(self) -> Document:
        choices = self.maker.choices
        names = self._names(choices.pick([0, 1, 2, 3, 3, 4, 8]))
        members = [{"name": name, "luck": self._saved_luck()} for name in names]
        seed = choices.pick([None, 0, choices.roll(2000), 10**15, *[choices.seed_text()] * 6])
        request = self.maker.request("new_party", members=members, any_seed=seed)
        if choices.one_in(3):
            request["companions"] = choices.some_of(self._lists(names))
        lucks = {each["name"]: _luck_of(each["luck"]) for each in request["members"]}
        party = Party(lucks, request.get("companions"), seed=seed)
        kinds = _ROLLS if "joining" in self.maker.skipped else _ROLLS + _CHANGES
        return request | {"calls": self._calls(Game(party, self.maker.rules), kinds)}

    # Saves

    def _seeded(self, kinds: Sequence[str]) -> Document:
        request = self._with_save("party", size=self.maker.choices.pick([1, 2, 3, 3, 4, 7]))
        dice = self._dice()
        request["party"] |= {key: value for key, value in dice.items() if value}
        return request | {"calls": self._calls(resume(request["party"], self.maker.rules), kinds)}

    def _dice(self) -> Document:
        return {"seed": self.maker.choices.seed_digits(), "draws": self.maker.choices.pick(_DRAWS)}

    def _with_save(self, op: str, size: int) -> Document:
        """Make a request whose party has no dice. Its own rules may differ from the request's."""
        choices = self.maker.choices
        saved: Document = {"format": "fortune_luck.party", "version": 1}
        request = self.maker.request(op, party=saved)
        maker = self.maker
        if choices.one_in(4):
            name, preset = choices.pick(PRESETS.items())
            saved["rules"] = name
            if choices.one_in(4):  # it is still that preset, whatever the order of its tables
                saved["rules"] = dict(choices.shuffled(preset.to_dict().items()))
            elif choices.one_in(3):  # but with one option changed it is not
                option, is_on = choices.pick(attrs.asdict(preset.options).items())
                preset = rules_after(preset, {"options": {option: not is_on}})
                saved["rules"] = preset.to_dict()
            maker = attrs.evolve(maker, rules=preset, changes={})
        elif maker.changes and choices.one_in(3):
            saved["rules"] = maker.rules.to_dict()
            del request["rules"]

        names = self._names(size)
        loners = [name for name in names if choices.one_in(5)]
        lists = self._lists([name for name in names if name not in loners])
        saved["members"] = []
        for name in names:
            member = {"name": name, "luck": maker.luck(), "companions": lists.get(name, [])}
            if name in loners:
                member["alone"] = True
            saved["members"].append(member)
        return request

    def _names(self, count: int) -> list[str]:
        return self.maker.choices.shuffled(NAMES)[:count]

    def _lists(self, names: list[str]) -> Document:
        choices = self.maker.choices
        has_gaps = choices.one_in(3)
        lists = {}
        for name in names:
            others = [other for other in names if other != name]
            if has_gaps:
                others = [other for other in others if not choices.one_in(4)]
            lists[name] = choices.shuffled(others) if choices.one_in(2) else others
        return lists

    def _saved_luck(self) -> Document:
        luck = self.maker.luck()
        return self.maker.choices.some_of(luck | {"version": 1}) | {"pool": luck["pool"]}

    # Calls

    def _calls(self, game: Game, kinds: Sequence[str]) -> list[Document]:
        """Play the calls as they are made up, since a refusal hides all that came before it."""
        choices = self.maker.choices
        may_be_refused = choices.one_in(6)
        maker = PartyMaker(attrs.evolve(self.maker, rules=game.rules))
        calls: list[Document] = []
        for _ in range(choices.between(0, 10)):
            call = maker._call(choices.pick(kinds), game)
            try:
                read_by_kind(call, "call", CALLS).make(game)
            except FortuneLuckError:
                if may_be_refused:
                    return [*calls, call]
            else:
                calls.append(call)
        return calls

    def _call(self, kind: str, game: Game) -> Document:
        maker = self.maker
        choices = maker.choices
        name = choices.pick(list(game.party) or NAMES)
        if kind == "amount":
            text, _ = maker.texts.any_amount()
            return {"call": kind, "text": text} | choices.some_of({"lower_is_better": True})
        if kind == "fortune":
            return {"call": kind} | choices.some_of(maker.fortune_terms())
        if kind == "join":
            return self._join(name)
        call: Document = {"call": kind, "name": name}
        if kind in ("vane", "leave"):
            return call
        if "charms" not in maker.skipped and choices.one_in(2):
            call["charm"] = maker.charm()
        if choices.one_in(4):
            call["influenced_by"] = maker.influences()
        if kind == "preview":
            return call
        if kind == "resolve":
            pool = game.party.dice_needed(name, rules=game.rules, charm=call.get("charm", 0))
            call["faces"] = maker.throw(pool)
        if "text-rolls" in maker.skipped or choices.one_in(3):
            terms = {"difficulty": choices.between(0, 10), "modifier": choices.between(-3, 3)}
            return call | choices.some_of(terms)
        is_chance = "chances" not in maker.skipped and choices.one_in(5)
        call["roll"], throws = maker.texts.chance() if is_chance else maker.texts.roll_to_play()
        if kind == "resolve":
            call["game_throws"] = throws
        return call

    def _join(self, member: str) -> Document:
        choices = self.maker.choices
        name = choices.pick([member, *_BAD_NAMES] if choices.one_in(6) else NAMES)
        ways: list[Document] = [{}, {"alone": True}, {"joins": member}, {"joins": member}]
        if choices.one_in(4):
            ways = [
                {"alone": False, "joins": None},
                {"alone": True, "joins": member},
                {"joins": "Nobody"},
            ]
        return {"call": "join", "name": name, "luck": self._saved_luck(), **choices.pick(ways)}


def _luck_of(saved: Document) -> Luck:
    return Luck(**{key: value for key, value in saved.items() if key != "version"})
