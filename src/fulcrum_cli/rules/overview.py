"""Everything that follows from a campaign's state: Statuses, what is owed, and what comes next."""

from collections.abc import Iterator

from fulcrum_cli.model.campaign import GCI, Campaign
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.names import listed, slug
from fulcrum_cli.model.overview import CrewLine, Overview, Todo, TrackLine
from fulcrum_cli.model.vocabulary import TRACKS, title
from fulcrum_cli.rules import briefing, crew, daily_ops, effects, endings, skills, tracks, zones
from fulcrum_cli.rules.sequence import csar_owed, next_step, vacancies
from fulcrum_cli.rules.variant import variant


def overview(campaign: Campaign) -> Overview:
    mission, today = campaign.mission, campaign.daybook
    targets = [mission.target, *[today.secondary or 0] * bool(today.secondary)] if mission else today.drawn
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
            *(f"{place}. {effects.describe(each)}" for place, each in enumerate(campaign.effects, 1)),
            *variant(campaign).briefing(campaign),
        ),
        draws_left=daily_ops.draws_left(campaign),
        scrambles=tuple(daily_ops.scrambles(campaign)),
        no_gci=bool(mission and zones.zone_of(campaign, mission.target).no_gci),
        lacking_angles=_lacking_angles(campaign),
        csar_owed=tuple(csar_owed(campaign)),
        vacancies=vacancies(campaign) if campaign.phase == "setup" else {},
        verdict=endings.verdict(campaign),
        todo=tuple(todo(campaign)),
        next=next_step(campaign),
    )


def _lacking_angles(campaign: Campaign) -> tuple[str, ...]:
    if not campaign.board:
        return ()
    from fulcrum_cli.rules.board.cup import lacking_angles

    return tuple(lacking_angles(campaign))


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


def todo(campaign: Campaign) -> Iterator[Todo]:
    """What is owed but does not block."""
    yield from _sheet_todo(campaign)
    if campaign.phase == "ended":
        return
    for who in csar_owed(campaign):
        yield Todo("csar", who, f"A CSAR result is owed for {campaign.called(who)}.", f"roll csar --pilot {who}")
    for who, pilot in campaign.pilots.items():
        if pilot.replacement:
            text = f"{pilot.callsign} may be replaced by a Pilot at {title(pilot.replacement)}."
            yield Todo("replacement", who, text, f"replace {who} [CALLSIGN | --decline]")
    for who in campaign.crews:
        if not crew.side_known(campaign, who):
            name, level = campaign.called(who), campaign.crew(who).level
            card, numbers = ("gci", "--promotion N") if who == GCI else ("pilot", "PROMOTION/COOL/OKAY/SHAKEN")
            text = (
                f"{name}'s {title(level)} side is not typed "
                f"in{', so no promotion can follow' * (level != 'legendary')}."
            )
            yield Todo("card-side", slug(name), text, f"card {card} {slug(name)} {level} {numbers}")
    for name in dict.fromkeys(name for who in campaign.present for name in skills.held(campaign, who)):
        if skills.skill_card(campaign, name).text is None:
            yield Todo(
                "skill", slug(name), f"What {name} does is not typed in.", f"card skill {slug(name)} --text TEXT"
            )


def _sheet_todo(campaign: Campaign) -> Iterator[Todo]:
    unknown = [track for track in TRACKS if tracks.spaces(campaign, track) is None]
    unjudged = []
    if unknown and campaign.phase != "ended":
        unjudged.append("track ends" if len(unknown) > 1 else f"the ends of {title(unknown[0])}")
        unjudged += ["Ops defeat"] if "ops" in unknown else []
    if not endings.bands(campaign) and (not campaign.outcome or campaign.outcome.cause == "completed"):
        unjudged.append("the rating")
    if unjudged:
        text = f"Without the full sheet, {listed(unjudged)} cannot be judged."
        yield Todo("sheet", slug(campaign.sheet), text, "card sheet")
