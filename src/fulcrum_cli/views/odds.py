"""Odds: exact fractions in JSON, percentages and bars on a terminal."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from fulcrum_cli.model.actions.mission import Arm
from fulcrum_cli.model.names import counted, slug
from fulcrum_cli.model.odds import Chances, Loadout, Odds, Plan
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.views import facts
from fulcrum_cli.views.page import Line, Page, cells, table
from fulcrum_cli.views.speller import Speller


def fraction(share: Fraction) -> str:
    return f"{share.numerator}/{share.denominator}"


def percent(share: Fraction) -> str:
    """Never 0% for what can happen, nor 100% for what may not."""
    if 0 < share < Fraction(1, 2000):
        return "<0.1%"
    return ">99.9%" if Fraction(1999, 2000) <= share < 1 else f"{float(share):.1%}".replace(".0%", "%")


def fractions(chances: Chances) -> dict[str, str]:
    return {outcome: fraction(share) for outcome, share in chances.items()}


def bars(rows: Sequence[Sequence[str]], align: str, sizes: Sequence[Fraction | None], width: int) -> Iterator[Line]:
    texts = table(rows, align)
    longest, largest = max(map(cells, texts)), max(size or 0 for size in sizes) or 1
    for text, size in zip(texts, sizes, strict=True):
        bar = "#" * round((size or 0) / largest * min(30, width - longest - 3))
        yield Line(f"{text}{' ' * (longest - cells(text))}  {bar}", "dim" if size is None else "", None)


def odds_page(odds: Odds, speller: Speller) -> Page:
    def data() -> dict[str, Any]:
        keys: dict[str, Any] = {"outcomes": fractions(odds.outcomes)}
        keys |= {"need": odds.need, "chance": fraction(odds.chance)} if odds.chance is not None else {}
        keys |= {"compared": {label: fractions(each) for label, each in odds.beside.items()}} if odds.beside else {}
        keys |= {**fractions(odds.goals), "assumes": odds.assumes} if odds.goals else {}
        keys["rolls"] = [
            {"what": what, "modifiers": facts.working_json(parts), "dice": 1 + lower}
            for what, parts, lower in odds.rolls
        ]
        return keys | {"notices": [facts.in_words(fact, speller) for fact in odds.facts]}

    return Page(data, lambda width: _odds_lines(odds, speller, width))


def _odds_lines(odds: Odds, speller: Speller, width: int) -> Iterator[Line]:
    for what, parts, lower in odds.rolls:
        yield Line(f"{what}: {'the lower of two dice' if lower else 'one die'} {facts.working(parts)}", "bold")
    if odds.counts_hits:
        yield from _hits(odds.outcomes, width)
    else:
        rows = [
            (outcome if outcome[-1].isdigit() else title(outcome), percent(share))
            for outcome, share in odds.outcomes.items()
        ]
        yield from bars(rows, "<>", list(odds.outcomes.values()), width)
    if odds.beside:
        yield Line()
        yield from compared(odds.beside)
    for goal, share in (odds.goals or {}).items():
        yield Line(f"Chance to {title(goal)}: {percent(share)}", "bold")
    if odds.chance is not None:
        needed = counted(odds.need or 0, "Hit") if odds.counts_hits else odds.need
        same = odds.goals and odds.chance == odds.goals["destroy"]
        yield Line(
            f"Destroying it takes {needed} more." if same else f"Chance of {needed} or more: {percent(odds.chance)}",
            "" if same else "bold",
        )
    yield from [Line(odds.assumes, hang=0)] if odds.assumes else []
    yield from facts.lines(odds.facts, speller)


def _hits(outcomes: Chances, width: int) -> Iterator[Line]:
    """Counts too unlikely to show are left off both ends of a long table."""
    rows, sizes, left = [("Hits", "Exactly", "Or more")], list[Fraction | None]([None]), Fraction(1)
    for count, share in outcomes.items():
        if len(outcomes) <= 16 or share >= Fraction(1, 2000):
            rows.append((count, percent(share), percent(left)))
            sizes.append(share)
        left -= share
    yield from bars(rows, ">>>", sizes, width)


def compared(ways: dict[str, Chances]) -> Iterator[Line]:
    results = list(dict.fromkeys(result for each in sorted(ways.values(), key=len, reverse=True) for result in each))
    heads = [
        title(result).removeprefix("Recovered ").removesuffix(" Recovery").removesuffix(" in Action")
        for result in results
    ]
    rows = [
        (label[0].upper() + label[1:], *(percent(each.get(result, Fraction(0))) for result in results))
        for label, each in ways.items()
    ]
    return (Line(text, hang=None) for text in table([("", *heads), *rows], "<" + ">" * len(heads)))


def arming(loadout: Loadout) -> list[Arm]:
    """A name that a shell would split or expand is given by its id."""

    def word(name: str) -> str:
        return name if name.replace("-", "").isalnum() else slug(name)

    loads = loadout.weapons.items()
    return [Arm(who, tuple((count, word(name)) for name, count in load.items())) for who, load in loads]


def plan_page(plan: Plan, speller: Speller) -> Page:
    def data() -> dict[str, Any]:
        plans = [
            {
                "so": each.so,
                "chance": fraction(each.chance),
                "overkill": None if each.overkill is None else fraction(each.overkill),
            }
            | {
                "weapons": {
                    who: {slug(name): count for name, count in load.items()} for who, load in each.weapons.items()
                }
            }
            | {"commands": [speller.command(action) for action in arming(each)]}
            for each in plan.loadouts
        ]
        keys = {"need": plan.need, "budget": plan.budget, "exact": plan.exact, "plans": plans, "assumes": plan.assumes}
        return keys | {"notices": [facts.in_words(fact, speller) for fact in plan.facts]}

    def lines(_width: int) -> Iterator[Line]:
        yield Line(f"{plan.target}: the best chance of {counted(plan.need, 'Hit')}, for up to {plan.budget} SO", "bold")
        for each in plan.loadouts:
            overkill = "" if each.overkill is None else f" (Overkill {percent(each.overkill)})"
            overkill += (
                f", failing 1 time in {round(1 / (1 - each.chance)):,}" if Fraction(99, 100) < each.chance < 1 else ""
            )
            yield Line(f"{each.so} SO: {percent(each.chance)}{overkill}", "bold")
            yield from (Line(f"  {speller.line(action)}", hang=None) for action in arming(each))
        does = "does" if plan.exact else "was found to do"
        yield Line(f"No other outlay {does} better than the one before it. {plan.assumes}", hang=0)
        if not plan.exact:
            yield Line(
                "! Not exact: too many loads to compare them all. The chances are true; a better load may exist.",
                "yellow",
            )
        yield from facts.lines(plan.facts, speller)

    return Page(data, lines)


def stats_page(counts: dict[str, list[int]], verdicts: dict[str, str]) -> Page:
    def data() -> dict[str, Any]:
        return {
            source: {"rolls": sum(each), "faces": dict(enumerate(each, 1)), "verdict": verdicts[source]}
            for source, each in counts.items()
        }

    def lines(width: int) -> Iterator[Line]:
        for source, each in counts.items():
            if not (rolls := sum(each)):
                yield Line(f"No {source} dice yet.")
                continue
            mean = sum(face * count for face, count in enumerate(each, 1)) / rolls
            yield Line(f"{source.title()} dice: {rolls}, averaging {mean:.1f}; {verdicts[source]}.", "bold")
            yield from bars(
                [(str(face), str(count)) for face, count in enumerate(each, 1)], ">>", list(map(Fraction, each)), width
            )

    return Page(data, lines)
