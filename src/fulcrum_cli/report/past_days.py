"""What each Day of the Player Log brought, for a forecast from the campaign's own record."""

from itertools import pairwise

from fulcrum_cli.advice.results import PastDay
from fulcrum_cli.model.facts import total
from fulcrum_cli.model.figures import FIZKULTURA_COST
from fulcrum_cli.model.vocabulary import by_length
from fulcrum_cli.report import chronicle
from fulcrum_cli.store.saved import Saved


def past_days(saved: Saved) -> list[PastDay]:
    """Return each Day whose flying is over, and of which the journal has the result."""
    past, campaign, record = chronicle.read(saved), saved.campaign, []
    for before, day in pairwise((past.setup, *past.days)):
        flown, is_today = [mission for mission in day.missions if mission.target_status], day.day == campaign.day
        if not (flown or day.down_time) or (is_today and campaign.mission):
            continue
        ops = day.tracks["ops"] - before.tracks.get("ops", 0)
        if is_today:
            ops += total(campaign.daybook.queued.get("ops", ()))
        bought = sum(max(0, mission.so_spent) for mission in flown)
        if any(beat.kind == "fizkultura" for beat in day.story):
            bought += by_length(FIZKULTURA_COST, campaign.length)
        vp = sum(mission.vp for mission in flown)
        missing = sum(each.csar == "missing-in-action" for mission in flown for each in mission.sorties.values())
        record.append(PastDay(len(flown), vp, ops, missing, bought, day.so - before.so + bought))
    return record
