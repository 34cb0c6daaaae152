"""`debrief`."""

from typing import Annotated

from msgspec.structs import replace

from fulcrum_cli.cli import values
from fulcrum_cli.cli.declare import Opt, command
from fulcrum_cli.cli.flags import EffectFlags, ZoneFlags
from fulcrum_cli.cli.values import count
from fulcrum_cli.model.actions.mission import Debrief
from fulcrum_cli.model.cards import TargetCard
from fulcrum_cli.model.vocabulary import Track

_moves = values.each(values.pair(values.number, "intel=1,infra=2", values.one_of(Track)), values.AFTER_A_NUMBER)


@command("debrief")
def debrief(
    *,
    hits: Annotated[int | None, Opt("This Mission's Hits in all.", "N", count)] = None,
    objectives: Annotated[int | None, Opt("This Mission's Objectives in all.", "N", count)] = None,
    destroyed: Annotated[bool, Opt("The Target was Destroyed, whatever the count.")] = False,
    overkill: Annotated[bool, Opt("Destroyed, and with Overkill.")] = False,
    infra_hits: Annotated[int | None, Opt("The Hit modifier that Infra points at.", "N")] = None,
    fired_on_bogey: Annotated[bool, Opt("Interceptors: a weapon was aimed at a Bogey.")] = False,
    target_hits: Annotated[int | None, Opt("The card's Hits, if not known.", "N", count)] = None,
    target_objectives: Annotated[int | None, Opt("The card's Objectives.", "N", values.whole(0, 20))] = None,
    target_vp: Annotated[int | None, Opt("The card's VP.", "N", count)] = None,
    target_tracks: Annotated[tuple[tuple[Track, int], ...], Opt("The card's track moves.", "TRACK=N", _moves)] = (),
    zone: ZoneFlags,
    effects: EffectFlags,
) -> Debrief:
    """Close the Mission: Target status, VP, Mission Stress and XP.

    Effects given here are extra to the card's own. Track moves wait for the Daily Summary.

    fulcrum debrief --hits 4
    fulcrum debrief --destroyed
    """
    typed = replace(TargetCard(hits=target_hits, objectives=target_objectives, vp=target_vp), **dict(target_tracks))
    return Debrief(hits, objectives, destroyed, overkill, infra_hits, fired_on_bogey, effects, typed, zone)
