"""What a card or an adjustment did, from the states before and after it."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.effects import Effects
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.vocabulary import TRACKS
from fulcrum_cli.report.parts import Consequence


def changes(before: Campaign, after: Campaign) -> list[Consequence]:
    shared = replace(
        Effects(so=after.so - before.so, vp=after.vp - before.vp),
        discard=tuple(each for each in before.improvements if each not in (*after.improvements, *after.destroyed)),
        **{track: after.tracks[track] - before.tracks[track] for track in TRACKS},
    )
    lasting = [each.effects for each in after.effects[len(before.effects) :]]
    found = [Consequence(each) for each in (shared, *_on_crews(before, after), *lasting) if each != Effects()]
    today, was = after.daybook, before.daybook
    if today.on_success and today.on_success != was.on_success:
        found.append(Consequence(today.on_success, "success"))
    if today.on_failure and today.on_failure != was.on_failure:
        found.append(Consequence(today.on_failure, "failure"))
    return found


def _on_crews(before: Campaign, after: Campaign) -> Iterator[Effects]:
    """Those who fared alike are named together."""
    alike, there = defaultdict(list), before.crews
    for who in (each for each in after.crews if each in there):
        grounded = who != GCI and after.pilots[who].grounded and not before.pilots[who].grounded
        stress = after.crew(who).stress - before.crew(who).stress
        in_the_air = _xp_in_the_air(after, who) - _xp_in_the_air(before, who) if after.mission else 0
        xp = _xp(after, who) - _xp(before, who) + in_the_air
        alike[Effects(stress=stress, xp=xp, grounded=grounded)].append(who)
    return (replace(effects, pilots=tuple(crews)) for effects, crews in alike.items() if effects != Effects())


def _xp(campaign: Campaign, who: str) -> int:
    return campaign.crew(who).xp + total(campaign.crew(who).xp_due)


def _xp_in_the_air(campaign: Campaign, who: str) -> int:
    mission = campaign.mission
    if mission and who == GCI:
        return total(mission.gci_xp)
    return total(mission.flight[who].xp) if mission and who in mission.flight else 0
