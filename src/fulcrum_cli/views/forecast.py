"""Forecasts: each estimate with its interval, and the ratings as bars."""

from collections.abc import Iterator
from math import ceil, isclose

from fulcrum_cli.advice.results import CampaignForecast, Estimate, MissionForecast, Sampling, TargetForecast
from fulcrum_cli.model.actions.mission import Arm
from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.views.page import Columns, Item, Line, Page
from fulcrum_cli.views.remedies import Speller

MOST_BARS = 12
_MISSION = {
    "destroyed": "Destroyed",
    "vp": "VP",
    "shot_down": "Shot down",
    "missing": "Missing",
    "stress": "Stress",
    "so": "Net SO cost",
}


def _figures(estimate: Estimate, text_format: str) -> tuple[str, str]:
    mean, low, high = (format(each, text_format) for each in estimate)
    return mean, "" if estimate.low == estimate.high else f"({low} to {high})"


def _cells(name: str, estimate: Estimate) -> tuple[str, str]:
    forms = {"destroyed": ".0%", "shot_down": ".2f", "missing": ".2f"}
    return _figures(estimate, forms.get(name, "z.1f"))


def _data(estimates: dict[str, Estimate]) -> dict[str, object]:
    return {name: estimate._asdict() for name, estimate in estimates.items()}


def _footnotes(sampling: Sampling, assumes: list[str]) -> Iterator[Line]:
    yield Line()
    if sampling.runs:
        runs = f"{counted(sampling.runs, 'run')} on seed {sampling.seed}, with 95% intervals."
        yield Line(f"Stopped early: {runs}" if sampling.cancelled else runs)
    yield from (Line(f"- {each}", "dim") for each in assumes)


def mission_page(forecast: MissionForecast, speller: Speller, *, with_commands: bool) -> Page:
    """Return the Targets' estimates and plans. A screen whose menus do the work has no use for commands."""

    def data() -> dict[str, object]:
        targets = [
            {
                "target": each.plan.target,
                "crew": each.plan.crew,
                **_data(each.estimates),
                "behind": each.behind._asdict() if each.behind else None,
                "within_error": each.within_error,
                "what_if": each.plan.what_if,
                "commands": [speller.command(action) for action in each.plan.actions],
            }
            for each in forecast.targets
        ]
        return {**forecast.sampling._asdict(), "assumes": forecast.assumes, "targets": targets}

    def lines(width: int) -> Iterator[Item]:
        yield from _tables(forecast.targets, width)
        yield from _comparison(forecast.targets)
        for each in forecast.targets:
            yield from _plan(each, speller if with_commands else None)
        if any(each.plan.provisional for each in forecast.targets):
            yield Line("These loads are for an average draw. Each run fits them to the Sites once those are placed.")
        yield from _footnotes(forecast.sampling, forecast.assumes)

    return Page(data, lines)


def _table(targets: list[TargetForecast]) -> Columns:
    heads: list[str | Line] = ["", *(Line(f"#{each.plan.target}", "bold") for each in targets)]
    rows = [
        [label, *(" ".join(_cells(name, each.estimates[name])) for each in targets)] for name, label in _MISSION.items()
    ]
    return Columns([heads, *rows], "<" * len(heads))


def _tables(targets: list[TargetForecast], width: int) -> Iterator[Item]:
    """Yield the Targets' tables, with as many side by side as fit."""
    while targets:
        count = next((count for count in range(len(targets), 1, -1) if _table(targets[:count]).fits(width)), 1)
        yield _table(targets[:count])
        yield Line()
        targets = targets[count:]


def _comparison(targets: list[TargetForecast]) -> Iterator[Line]:
    best = next(each.plan.target for each in targets if not each.behind)
    for each in targets:
        if each.behind:
            lead, interval = _figures(each.behind, "z.1f")
            verdict = ", which is within the error" if each.within_error else ""
            if float(lead):
                yield Line(f"#{best} leads #{each.plan.target} by {lead} VP {interval}".rstrip() + f"{verdict}.")
            else:
                yield Line(f"#{best} and #{each.plan.target} are level on VP{verdict}.")
    if len(targets) > 1:
        yield Line()


def _plan(forecast: TargetForecast, speller: Speller | None) -> Iterator[Line]:
    plan = forecast.plan
    yield Line(f"{plan.name}, flown by {listed(plan.crew) or 'nobody'}", "bold")
    if plan.what_if:
        yield Line("  Only a what-if: it cannot be selected now.")
    for action in plan.actions:
        if speller:
            yield Line(f"  {speller.line(action)}", hang=None)
        elif isinstance(action, Arm):
            yield Line(f"  {action.pilot}: {', '.join(f'{count} {name}' for count, name in action.weapons)}")


def campaign_page(forecast: CampaignForecast) -> Page:
    def data() -> dict[str, object]:
        return {
            **forecast.sampling._asdict(),
            "basis": forecast.basis,
            "missions": forecast.missions,
            "assumes": forecast.assumes,
            "ratings": _data(forecast.ratings),
            **_data(forecast.estimates),
            "final_vp": forecast.final_vp,
        }

    def lines(_width: int) -> Iterator[Item]:
        found = forecast.estimates
        rows = [
            ("Final VP, 0 for a defeat", *_cells("vp", found["vp"])),
            ("Pilots left missing", *_cells("missing", found["missing"])),
        ]
        if forecast.basis == "record":
            yield Line("A rough guide, from this campaign's own record of results", "bold")
        if forecast.ratings:
            yield _ratings([*forecast.ratings.items(), ("Defeat", found["defeat"])])
        else:
            yield Line("The sheet's ratings are not typed in, so this is the VP alone.")
            yield _spread(forecast.final_vp, found["defeat"].mean)
            rows.append(("Defeat", *_figures(found["defeat"], ".0%")))
        yield Line()
        yield Columns(rows, "~><")
        yield from _footnotes(forecast.sampling, forecast.assumes)

    return Page(data, lines)


def _ratings(chances: list[tuple[str, Estimate]]) -> Columns:
    rows = [(name, *_figures(chance, ".0%")) for name, chance in chances]
    return Columns(rows, "~><", bars=[chance.mean for _, chance in chances])


def _spread(final_vp: dict[int, float], defeat: float) -> Columns:
    """Return a bar for each band of VP. The defeats, which count as 0 VP, have one of their own."""
    completed = {vp: share for vp, share in final_vp.items() if vp or not isclose(share, defeat)}
    least, most = min(completed, default=0), max(completed, default=-1)
    step = max(1, ceil((most - least + 1) / MOST_BARS))
    shares = {"Defeat": defeat} if defeat else {}
    for first in range(least, most + 1, step):
        band = [completed[vp] - (0 if vp else defeat) for vp in range(first, first + step) if vp in completed]
        shares[f"{first} VP" if step == 1 else f"{first} to {first + step - 1} VP"] = sum(band)
    rows = [(label, f"{share:.0%}") for label, share in shares.items()]
    return Columns(rows, ">>", bars=[share / max(shares.values()) for share in shares.values()])
