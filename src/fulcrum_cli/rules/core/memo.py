"""Keeping what is worked out from a campaign, since one state is asked about many times over."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from msgspec.structs import replace

from fulcrum_cli.model.campaign import Campaign

T = TypeVar("T")
P = ParamSpec("P")
_NOTHING_KEPT = (None, None, None)


def off_the_board(derive: Callable[Concatenate[Campaign, P], T]) -> Callable[Concatenate[Campaign, P], T]:
    """Keep a function's results until something changes that is not on the board. It is not shown the board."""

    @wraps(derive)
    def kept(campaign: Campaign, /, *args: P.args, **kwargs: P.kwargs) -> T:
        latest, books, results = campaign.cards.memo.get(off_the_board, _NOTHING_KEPT)
        if latest is not campaign:
            mission = campaign.mission
            now = replace(campaign, mission=replace(mission, board=None)) if mission else campaign
            if now != books:
                books, results = now, {}
            campaign.cards.memo[off_the_board] = (campaign, books, results)
        key = (derive, args, *kwargs.items()) if kwargs else (derive, args)
        if key not in results:
            results[key] = derive(books, *args, **kwargs)
        found: T = results[key]
        return found

    return kept
