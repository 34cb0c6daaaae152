"""Everything that follows from a campaign's state: Statuses, what is owed, and what comes next."""

from fulcrum_cli.model.campaign import GCI, Campaign, Mission
from fulcrum_cli.model.display import STAND_OFF
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.vocabulary import TRACKS
from fulcrum_cli.rules.board import deployment, initiative, sighting, state
from fulcrum_cli.rules.board.bogeys import opposition
from fulcrum_cli.rules.board.cup import lacking_angles
from fulcrum_cli.rules.campaign import briefing, daily_ops, endings
from fulcrum_cli.rules.combat import attacks
from fulcrum_cli.rules.core import crew, lasting, skills, tracks, zones
from fulcrum_cli.rules.core.crew import csar_owed, vacancies
from fulcrum_cli.rules.core.variant import variant
from fulcrum_cli.rules.queries.results import CrewLine, Overview, StepLeft, TrackLine
from fulcrum_cli.rules.queries.sequence import next_step, todo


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
                tracks.spaces(campaign, track) or (),
                len(tracks.passed(campaign, track)) - 1,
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
        lacking_angles=tuple(lacking_angles(campaign)) if campaign.board else (),
        step_left=_step_left(campaign),
        csar_owed=tuple(csar_owed(campaign)),
        vacancies=vacancies(campaign) if campaign.phase == "setup" else {},
        days_left=days_left(campaign),
        needs=vp_needed(campaign),
        bands=endings.bands(campaign) or {},
        rating=endings.rating(campaign, campaign.outcome.cause if campaign.outcome else "completed"),
        verdict=endings.verdict(campaign),
        todo=tuple(todo(campaign)),
        next=next_step(campaign),
    )


def days_left(campaign: Campaign) -> int:
    return 0 if campaign.outcome else campaign.days - campaign.day + 1


def vp_needed(campaign: Campaign) -> dict[str, int] | None:
    best_first = sorted((endings.bands(campaign) or {}).items(), key=lambda band: -band[1])
    return {name: max(0, least - campaign.vp) for name, least in best_first} or None


def _step_left(campaign: Campaign) -> StepLeft:
    mission, board = campaign.mission, campaign.board
    if not mission or not board:
        return StepLeft()
    flying = state.flying(campaign)
    if board.step in ("fast", "slow"):
        free = (who for who in flying if initiative.may_act(campaign, who) and not initiative.needs_sa(campaign, who))
        return StepLeft(tuple(initiative.attackers(campaign)), any(_in_reach(campaign, mission, who) for who in free))
    if board.step == "extended-range":
        shooters = [who for who in flying if sighting.options(campaign, who)]
        able = (who for who in flying if who in shooters or _may_prepare(campaign, mission, who))
        pending = deployment.changed_by_event(campaign)
        return StepLeft(tuple(map(campaign.called, able)), bool(shooters), pending)
    done = [who for who, position in flying.items() if position.moved or board.step == "placement"]
    return StepLeft(tuple(campaign.called(who) for who in mission.airborne if who not in done), likely=True)


def _in_reach(campaign: Campaign, mission: Mission, who: str) -> bool:
    """Counters that are on the table only are taken to reach from anywhere but a Stand-Off Area."""
    if sighting.options(campaign, who) or opposition(campaign).deeds(campaign, who):
        return True
    return mission.flight[who].weapons is None and state.of(campaign).aircraft[who].area not in STAND_OFF


def _may_prepare(campaign: Campaign, mission: Mission, who: str) -> bool:
    """Before Turn 1: a Pincer move, a REC Technique, or a shot with counters that are on the table only."""
    board, role = state.of(campaign), crew.role(campaign, who)
    if mission.tactic == "pincer" and not board.declared and not board.aircraft[who].moved:
        return True
    unknown_load = role == "combat" and mission.flight[who].weapons is None
    return role == "support" or (unknown_load and attacks.able(campaign, who))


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
        status_known=crew.status_known(campaign, who),
        side_known=crew.side_known(campaign, who),
        skills=tuple(skills.held(campaign, who)),
        barred=crew.barred(campaign, who),
    )
