"""Everything that follows from a campaign's state: Statuses, what is owed, and what comes next."""

from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.overview import CrewLine, Overview, TrackLine
from fulcrum_cli.model.vocabulary import TRACKS
from fulcrum_cli.rules.board.cup import lacking_angles
from fulcrum_cli.rules.board.initiative import attackers
from fulcrum_cli.rules.campaign import briefing, daily_ops, endings
from fulcrum_cli.rules.core import crew, lasting, skills, tracks, zones
from fulcrum_cli.rules.core.crew import csar_owed, vacancies
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.queries.sequence import next_step
from fulcrum_cli.rules.queries.todo import todo


def overview(campaign: Campaign) -> Overview:
    mission, today = campaign.mission, campaign.daybook
    targets = today.drawn
    if mission:
        targets = (mission.target, today.secondary) if today.secondary else (mission.target,)
    return Overview(
        pilots=tuple(_crew_line(campaign, who) for who in sorted(campaign.pilots)),
        gci=_crew_line(campaign, GCI) if campaign.gci else None,
        tracks=tuple(
            TrackLine(
                track,
                campaign.tracks[track],
                total(today.queued.get(track, ())),
                tracks.space(campaign, track),
                tracks.spaces(campaign, track) == (),
            )
            for track in TRACKS
        ),
        targets={target: briefing.target_line(campaign, target) for target in targets},
        standing=(
            *(briefing.improvement(campaign, target) for target in campaign.improvements),
            *(f"{place}. {lasting.describe(each)}" for place, each in enumerate(campaign.effects, 1)),
            *briefing.sheet_rules(campaign),
            *variant(campaign).briefing(campaign),
        ),
        draws_left=daily_ops.draws_left(campaign),
        scrambles=tuple(daily_ops.scrambles(campaign)),
        no_gci=bool(mission and zones.zone_of(campaign, mission.target).no_gci),
        lacking_angles=_lacking_angles(campaign),
        attacks_over=_attacks_over(campaign),
        csar_owed=tuple(csar_owed(campaign)),
        vacancies=vacancies(campaign) if campaign.phase == "setup" else {},
        verdict=endings.verdict(campaign),
        todo=tuple(todo(campaign)),
        next=next_step(campaign),
    )


def _lacking_angles(campaign: Campaign) -> tuple[str, ...]:
    if not campaign.board:
        return ()

    return tuple(lacking_angles(campaign))


def _attacks_over(campaign: Campaign) -> bool:
    if not campaign.board or campaign.board.step not in ("fast", "slow"):
        return False

    return not attackers(campaign)


def _crew_line(campaign: Campaign, who: str) -> CrewLine:
    member = campaign.crew(who)
    return CrewLine(
        id=who,
        name=campaign.called(who),
        aircraft="GCI" if who == GCI else crew.aircraft_type(campaign, who),
        role="support" if who == GCI else crew.role(campaign, who),
        level=member.level,
        stress=member.stress,
        xp=member.xp,
        cool=total(skills.cool(campaign, who)),
        status=crew.status(campaign, who),
        side=crew.side(campaign, who),
        side_known=crew.side_known(campaign, who),
        skills=tuple(skills.held(campaign, who)),
        barred=crew.barred(campaign, who),
    )
