"""Characters who are alone: they have no companions, are nobody's, and no newcomer joins them."""

from collections.abc import Iterable

from fortune_luck._support.frozen import FrozenMap
from fortune_luck.campaign.campaign import Campaign, character_named
from fortune_luck.campaign.entries import Action


def keep_newcomers_alone(campaign: Campaign, newcomers: Iterable[str]) -> None:
    """An empty list is recorded, since one who has none yet is a party of one."""
    lists: dict[str, tuple[str, ...]] = dict.fromkeys(newcomers, ())
    campaign._record(Action.COMPANIONS, None, companions=FrozenMap(lists))


def set_alone(campaign: Campaign, name: str) -> None:
    """Empty a character's list and take them off all others, in one entry."""
    name = character_named(campaign, name)
    lists: dict[str, tuple[str, ...]] = {name: ()}
    for other in campaign.names:
        companions = campaign.companions(other)
        if name in companions:
            lists[other] = tuple(each for each in companions if each != name)
    campaign._record(Action.COMPANIONS, name, companions=FrozenMap(lists))
