"""Odds: exact fractions in JSON, percentages and bars on a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from fulcrum_cli.model.actions.mission import Arm
from fulcrum_cli.model.names import counted, slug
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.odds.results import Chances, Odds, Plan, PlannedLoad
from fulcrum_cli.views import facts
from fulcrum_cli.views.page import Columns, Item, Line, Page, page
from fulcrum_cli.views.remedies import Speller


def percent(share: Fraction) -> str:
    """Write a chance, never as 0% for what can happen, nor as 100% for what may not."""
    if 0 < share < Fraction(1, 2000):
        return "<0.1%"
    return ">99.9%" if Fraction(1999, 2000) <= share < 1 else f"{float(share):.1%}".replace(".0%", "%")


def bars(
    rows: Sequence[Sequence[str]], align: str, sizes: Sequence[Fraction | int], *, headed: bool = False
) -> Columns:
    largest = max(sizes) or 1
    return Columns(rows, align, headed, bars=[float(size / largest) for size in sizes])


def odds_page(odds: Odds, speller: Speller) -> Page:
    def data() -> dict[str, object]:
        keys: dict[str, object] = {"outcomes": odds.outcomes}
        if odds.chance is not None:
            keys |= {"need": odds.need, "chance": odds.chance}
        if odds.beside:
            keys["compared"] = odds.beside
        if odds.goals:
            keys |= {**odds.goals, "assumes": odds.assumes}
        keys["rolls"] = [
            {"what": what, "modifiers": facts.working_json(parts), "dice": 1 + lower}
            for what, parts, lower in odds.rolls
        ]
        return keys | {"notices": [facts.in_words(fact, speller) for fact in odds.facts]}

    return Page(data, lambda _width: _odds_lines(odds, speller))


def _rolls(odds: Odds) -> Iterator[Line]:
    for what, parts, lower in odds.rolls:
        yield Line(f"{what}: {'the lower of two dice' if lower else 'one die'} {facts.working(parts)}", "bold")


def _odds_lines(odds: Odds, speller: Speller) -> Iterator[Item]:
    yield from _rolls(odds)
    yield _hits(odds.outcomes) if odds.counts_hits else _outcomes(odds.outcomes)
    if odds.beside:
        yield Line()
        yield compared(odds.beside)
    for goal, share in (odds.goals or {}).items():
        yield Line(f"Chance to {title(goal)}: {percent(share)}", "bold")
    if odds.chance is not None:
        yield _need(odds, odds.chance)
    if odds.assumes:
        yield Line(odds.assumes, hang=0)
    yield from facts.lines(odds.facts, speller)


def _need(odds: Odds, chance: Fraction) -> Line:
    needed = counted(odds.need or 0, "Hit") if odds.counts_hits else odds.need
    if odds.goals and chance == odds.goals["destroy"]:
        return Line(f"Destroying it takes {needed} more.")
    return Line(f"Chance of {needed} or more: {percent(chance)}", "bold")


def _named(result: str) -> str:
    return result if result[-1].isdigit() else title(result)


def _outcomes(outcomes: Chances) -> Columns:
    rows = [(_named(result), percent(share)) for result, share in outcomes.items()]
    return bars(rows, "<>", list(outcomes.values()))


def tally_page(counts: Counter[str], odds: Odds) -> Page:
    rolls, tally = counts.total(), dict.fromkeys(odds.outcomes, 0) | counts
    rows = [
        (_named(result), f"{count:,}", percent(Fraction(count, rolls)), percent(odds.outcomes.get(result, Fraction(0))))
        for result, count in tally.items()
    ]
    heads, total = ("Hits" if odds.counts_hits else "", "Rolls", "Share", "Odds"), ("In all", f"{rolls:,}", "", "")
    table = bars([heads, *rows, total], "<>>>", [0, *tally.values(), 0], headed=True)
    return page({"rolls": rolls, "tally": tally, "odds": odds.outcomes}, [*_rolls(odds), table])


def _hits(outcomes: Chances) -> Columns:
    """Tabulate the Hits, leaving the least likely counts off both ends of a long table."""
    rows, sizes, left = [("Hits", "Exactly", "Or more")], [Fraction(0)], Fraction(1)
    for count, share in outcomes.items():
        if len(outcomes) <= 16 or share >= Fraction(1, 2000):
            rows.append((count, percent(share), percent(left)))
            sizes.append(share)
        left -= share
    return bars(rows, ">>>", sizes, headed=True)


def compared(ways: dict[str, Chances]) -> Columns:
    results = list(dict.fromkeys(result for each in sorted(ways.values(), key=len, reverse=True) for result in each))
    heads = [
        title(result).removeprefix("Recovered ").removesuffix(" Recovery").removesuffix(" in Action")
        for result in results
    ]
    rows = [
        (label[0].upper() + label[1:], *(percent(each.get(result, Fraction(0))) for result in results))
        for label, each in ways.items()
    ]
    return Columns([("", *heads), *rows], "~" + ">" * len(heads), headed=True)


def arming(loadout: PlannedLoad) -> list[Arm]:
    """Return the actions that load it. A name that a shell would split or expand is given by its id."""

    def word(name: str) -> str:
        return name if name.replace("-", "").isalnum() else slug(name)

    loads = loadout.weapons.items()
    return [Arm(who, tuple((count, word(name)) for name, count in load.items())) for who, load in loads]


def _by_id(load: dict[str, int]) -> dict[str, int]:
    return {slug(name): count for name, count in load.items()}


def _outlay(loadout: PlannedLoad, *, priced: bool) -> str:
    text = f"{loadout.so if priced else '?'} SO: {percent(loadout.chance)}"
    if loadout.overkill is not None:
        text += f" (Overkill {percent(loadout.overkill)})"
    if Fraction(99, 100) < loadout.chance < 1:
        text += f", failing 1 time in {round(1 / (1 - loadout.chance)):,}"
    return text


def plan_page(plan: Plan, speller: Speller) -> Page:
    def data() -> dict[str, object]:
        plans = [
            each._asdict()
            | {
                "weapons": {who: _by_id(load) for who, load in each.weapons.items()},
                "commands": [speller.command(action) for action in arming(each)],
            }
            for each in plan.loadouts
        ]
        keys = {"need": plan.need, "budget": plan.budget, "exact": plan.exact, "plans": plans, "assumes": plan.assumes}
        return keys | {"unpriced": plan.unpriced, "notices": [facts.in_words(fact, speller) for fact in plan.facts]}

    def lines(_width: int) -> Iterator[Line]:
        limit = "at any price" if plan.unpriced else f"for up to {plan.budget} SO"
        yield Line(f"{plan.target}: the best chance of {counted(plan.need, 'Hit')}, {limit}", "bold")
        for each in plan.loadouts:
            yield Line(_outlay(each, priced=not plan.unpriced), "bold")
            yield from (Line(f"  {speller.line(action)}", hang=None) for action in arming(each))
        does = "does" if plan.exact else "was found to do"
        outlays = f"No other outlay {does} better than the one before it."
        if plan.unpriced:
            outlays = "The sheet's Special Weapon prices are not typed in."
        yield Line(f"{outlays} {plan.assumes}", hang=0)
        if not plan.exact:
            yield Line(
                "! Not exact: too many loads to compare them all. The chances are true; a better load may exist.",
                "yellow",
            )
        yield from facts.lines(plan.facts, speller)

    return Page(data, lines)


def stats_page(counts: dict[str, list[int]], verdicts: dict[str, str]) -> Page:
    def data() -> dict[str, object]:
        return {
            source: {"rolls": sum(each), "faces": dict(enumerate(each, 1)), "verdict": verdicts[source]}
            for source, each in counts.items()
        }

    def lines(_width: int) -> Iterator[Item]:
        for source, each in counts.items():
            if not (rolls := sum(each)):
                yield Line(f"No {source} dice yet.")
                continue
            mean = sum(face * count for face, count in enumerate(each, 1)) / rolls
            yield Line(f"{source.title()} dice: {rolls}, averaging {mean:.1f}; {verdicts[source]}.", "bold")
            yield bars([(str(face), str(count)) for face, count in enumerate(each, 1)], ">>", each)

    return Page(data, lines)
