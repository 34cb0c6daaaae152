"""The Mission Debriefing Phase (chapter 13)."""

from typing import NamedTuple

from fulcrum_cli.model.actions.mission import Debrief
from fulcrum_cli.model.box import TARGETS, said
from fulcrum_cli.model.campaign import GCI, Damage, Mission
from fulcrum_cli.model.cards import Sheet
from fulcrum_cli.model.errors import Refusal, Want
from fulcrum_cli.model.facts import Fact, Term, terms, total
from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.model.vocabulary import TRACKS
from fulcrum_cli.rules import crew, daily_ops, effects, endings, flight, preflight, targets, tracks, zones
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.sequence import csar_owed
from fulcrum_cli.rules.targets import Goal, TargetStatus
from fulcrum_cli.rules.variant import variant


class Result(NamedTuple):
    status: TargetStatus
    overkill: bool
    hits: int
    objectives: int
    goal: Goal


def debrief(books: Books, action: Debrief) -> None:
    if not books.mission.launched:
        if crew.fit_to_fly(books.campaign):
            remedy = "Next: fulcrum mission launch PILOT...\nTo fail it without flying: fulcrum mission abort --all"
            raise Refusal("The Mission has not been launched.", remedy)
        preflight.take_off(books, [])
    mission = books.launched
    if owed := csar_owed(books.campaign):
        raise Refusal(
            f"A CSAR result is still owed for {listed(map(books.campaign.called, owed))}.",
            f"Roll it: fulcrum roll csar --pilot {owed[0]}\nOr record it: fulcrum mission csar {owed[0]} RESULT",
        )
    books.table.require(
        not (mission.board and mission.board.falling), "A nuclear weapon is still falling.", "Use: fulcrum board next"
    )
    if action.fired_on_bogey:
        if not books.campaign.interceptor:
            raise Refusal("--fired-on-bogey belongs to Interceptor campaigns.", "Leave it out.")
        flight.note_incident(books, "fired-on-bogey")
    books.card(TARGETS, str(mission.target), action.typed)
    zones.learn(books, mission.target, action.zone)
    result, vp_before = _judge(books, action), books.campaign.vp
    _announce(books, result)
    _settle_target(books, result)
    _card_effects(books, action, result)
    tracks.queue(books, "ops", *variant(books.campaign).incident_moves(books, books.mission))
    _mission_stress(books)
    _earn_xp(books, destroyed=result.status == "X")
    books.result(target_status=result.status, vp=books.campaign.vp - vp_before)
    effects.lapse(books, "mission", "primary")
    secondary = books.campaign.daybook.secondary
    books.set_today(secondary=None, on_success=None, on_failure=None)
    books.set(mission=None, phase="daily-summary")
    if secondary and not endings.defeated(books):
        daily_ops.begin_mission(books, Mission(secondary, secondary=True))


def _judge(books: Books, action: Debrief) -> Result:
    """Decide X, D or U, asking at once for every number that this or the books depend on."""
    mission = books.mission
    if action.infra_hits is not None and tracks.space(books.campaign, "infra") is None:
        books.sheet(Sheet(infra_hits={str(books.campaign.tracks["infra"]): action.infra_hits}))
    campaign = books.campaign
    card, persistent = campaign.target(mission.target), "persistent-damage" in campaign.options
    hits = mission.hits if action.hits is None else action.hits
    objectives = mission.objectives if action.objectives is None else action.objectives
    declared = action.destroyed or action.overkill or mission.detonated
    books.table.require(
        not mission.aborted or not (hits or objectives or declared), "An Aborted Mission scores nothing."
    )
    if (
        not (declared or hits or objectives or mission.aborted or mission.board)
        and action.hits is action.objectives is None
    ):
        wants = [Want("--hits", "Hits scored", optional=True)] if card.hits or not card.objectives else []
        wants += [Want("--objectives", "Objectives done", optional=True)] if card.objectives else []
        books.table.ask("Nothing is recorded against the Target.", *wants)
    infra = targets.infra_hits(campaign) if action.infra_hits is None else action.infra_hits
    goal = targets.goal(campaign, mission.target, infra or 0)

    wants = []
    unrated = hits and card.hits is None and not card.objectives
    if unrated and not declared:
        wants.append(Want("--target-hits", "Hits printed on the Target card (0 if none)"))
    has_objectives = objectives or (hits and {"objective", "air objs", "ground objs"} & set(card.traits or ()))
    if has_objectives and card.objectives is None and not declared:
        wants.append(Want("--target-objectives", "Objectives printed on the Target card"))
    if declared:
        hits_decide = goal.overkill and not action.overkill and not mission.detonated
    else:
        hits_decide = (goal.hits or unrated) and (persistent or objectives >= goal.objectives_left)
    if hits and hits_decide and infra is None:
        wants.append(Want("--infra-hits", "Hit modifier that the Infra counter points at", default="0"))

    if objectives and infra is None and campaign.tracks["infra"] and variant(campaign).infra_moves_objectives:
        wants.append(Want("--infra-hits", "Objective modifier that the Infra counter points at", default="0"))
    if hits and not goal.hits and not unrated:
        books.warn(
            "This Target has no Hits rating, so Hits do not count against it. "
            "If its card has one: undo, and add --target-hits."
        )
        hits = 0
    status: TargetStatus = "U"
    if declared or goal.destroyed(hits, objectives):
        status = "X"
    elif goal.half_done(hits, objectives) if persistent else hits or objectives:
        status = "D"
    if status != "U" and not mission.arrived and not mission.assets:
        books.warn("Nobody is recorded as reaching the Target.")
    may_score = wants or status == "X" or (persistent and status == "D")
    if may_score and card.vp is None:
        wants.append(Want("--target-vp", "VP printed on the Target card"))
        wants.append(Want("--target-tracks", "Its track moves, such as intel=1,infra=2", optional=True))
    books.table.ask(f"The debrief of {campaign.target_name(mission.target)} needs more.", *wants, *_zone_wants(books))
    by_hits = goal.overkill_left is not None and hits >= goal.overkill_left
    return Result(
        status, status == "X" and bool(action.overkill or mission.detonated or by_hits), hits, objectives, goal
    )


def _zone_wants(books: Books) -> list[Want]:
    campaign, target = books.campaign, books.mission.target
    if not books.mission.flight:
        return []
    zone, shape = zones.zone_of(campaign, target), zones.indicator(campaign, target)
    wants = [Want("--zone-stress", "Stress of the Target's Mission Zone")] if zone.stress is None else []
    if shape is None or zones.mark_of(campaign, target) == zones.UNSAID:
        wants.append(Want("--indicator-stress", "Stress of the Target's indicator", default="0", optional=shape == 0))
    return wants


def _announce(books: Books, result: Result) -> None:
    goal, scored = result.goal, []
    if result.hits or (goal.hits and result.status != "X"):
        scored.append(
            f"{result.hits} of {counted(goal.hits_left, 'Hit')}" if goal.hits else counted(result.hits, "Hit")
        )
    if result.objectives or (goal.objectives and result.status != "X"):
        scored.append(f"{result.objectives} of {counted(goal.objectives_left, 'Objective')}")
    card = books.campaign.target(books.mission.target)
    scored += ["Overkill"] if result.overkill and (card.overkill or card.has("overkill")) else []
    word = {"X": "Destroyed (X)", "D": "Damaged (D)", "U": "Undamaged (U)"}[result.status]
    note = ", ".join((f"{books.campaign.target_name(books.mission.target)}: {word}", *scored))
    books.facts.append(Fact("heading", what="debrief", after=[result.hits, result.objectives], note=note))


def _settle_target(books: Books, result: Result) -> None:
    campaign, mission, earlier = books.campaign, books.mission, result.goal.earlier
    target, card = mission.target, campaign.target(mission.target)
    vp, full_strength = card.vp or 0, earlier.full_strength or not preflight.short_handed(campaign, mission)
    damage = {key: value for key, value in campaign.damage.items() if key != str(target)}
    if result.status == "X":
        rest = vp - vp // 2 if earlier.damaged else vp
        if earlier.damaged and campaign.ruling("persistent-vp") == "half-remainder":
            rest = targets.half(rest)
        bonus = int("one-more-or-less" in campaign.options and not full_strength)
        books.book(
            "vp", Term(rest, "rest of the Target" if earlier.damaged else "Target"), Term(bonus, "one Aircraft less")
        )
        for track in TRACKS:
            nuclear = Term(int(track == "ops" and card.has("nuclear")), "Nuclear")
            tracks.queue(books, track, Term(getattr(card, track) or 0, f"#{target}"), nuclear)
        improvements = tuple(each for each in campaign.improvements if each != target)
        books.set(
            destroyed=tuple(dict.fromkeys((*campaign.destroyed, target))), improvements=improvements, damage=damage
        )
    elif "persistent-damage" in campaign.options:
        kept = Damage(full_strength=full_strength)
        if result.status == "D":
            books.book("vp", Term(0 if earlier.damaged else vp // 2, "half of the Target"))
            hits, objectives = earlier.hits + result.hits, earlier.objectives + result.objectives
            kept = Damage(True, hits, objectives, result.hits >= result.goal.hits_left, full_strength)
            books.say(
                f"It keeps {counted(hits, 'Hit')}" + (f" and {objectives} dead Objectives." if objectives else ".")
            )
        books.set(damage=damage | ({str(target): kept} if kept != Damage() else {}))


def participants(books: Books) -> list[str]:
    """The Pilots who flew and came back, one way or another."""
    return [who for who in books.mission.flight if not books.campaign.pilots[who].absent]


def _earners(books: Books) -> list[str]:
    """Aborters earn nothing, nor does the GCI Crew when they all Abort (rulings M10, M11)."""
    mission = books.mission
    pilots = [who for who in participants(books) if mission.flight[who].state != "aborted"]
    return [*pilots, GCI] if mission.gci and not mission.aborted else pilots


def _card_effects(books: Books, action: Debrief, result: Result) -> None:
    card, today, destroyed = books.campaign.target(books.mission.target), books.campaign.daybook, result.status == "X"
    crews = effects.Reach(participants(books), _earners(books), "campaign", queued=True)
    for name, printed, applies in (
        ("Bonus", card.bonus, destroyed),
        ("Overkill", card.overkill, result.overkill),
        ("Penalty", card.penalty, not destroyed),
    ):
        if applies:
            effects.apply(books, printed, name, crews)
        on_card = printed or name.lower() in (card.traits or ())
        if applies and on_card and not (printed and said(printed).keys() - {"hits"}):
            books.warn(f"The card's {name} applies, but is not typed in. If it is not in this debrief, use adjust.")
    if destroyed and (card.overkill or card.has("overkill")) and not result.overkill:
        why = "its number is not typed in" if not result.goal.overkill else "" if result.hits else "no Hits were given"
        if why:
            books.remind(f"Overkill was not judged, as {why}. If it was reached: undo, then add --overkill.")
    zampolit = daily_ops.zampolit_reach(books.campaign)._replace(scope="campaign", queued=True)
    effects.apply(books, today.on_success if destroyed else today.on_failure, "Zampolit", zampolit)
    effects.apply(books, action.effects, "debrief", crews)


def _mission_stress(books: Books) -> None:
    """Zone, indicator and Trait, never less than 0 in all (ruling P1). The GCI Crew takes the Trait's only (P5)."""
    campaign, mission = books.campaign, books.mission
    full = zones.mission_stress(campaign, mission.target) or ()
    zone_only = terms((zones.zone_of(campaign, mission.target).stress, "zone"))
    for who in participants(books):
        spared = mission.flight[who].state == "aborted" and campaign.ruling("abort-stress") == "zone"
        if total(parts := zone_only if spared else full) > 0:
            crew.add_stress(books, who, *parts)
    gci_spared = mission.aborted and campaign.ruling("abort-stress") == "zone"
    if mission.gci and not gci_spared and total(parts := zones.trait_stress(campaign, mission.target)) > 0:
        crew.add_stress(books, GCI, *parts)


def _earn_xp(books: Books, *, destroyed: bool) -> None:
    mission = books.mission
    clean = destroyed and not any(sortie.state == "destroyed" for sortie in mission.flight.values())
    long_range = zones.zone_of(books.campaign, mission.target).xp if destroyed else 0
    for who in _earners(books):
        in_the_air = mission.gci_xp if who == GCI else mission.flight[who].xp
        effects.accrue_xp(
            books, who, *terms((1, "Mission"), (int(clean), "clean"), (long_range, "Long-Range")), *in_the_air
        )
