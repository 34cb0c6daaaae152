"""A campaign's Aircraft, from three tabs of the series' list: those allowed, those forbidden, and their prices."""

from collections.abc import Collection
from typing import NamedTuple

from fulcrum_cli.exchange.series_rows import Notices, Row, designation
from fulcrum_cli.model import limits
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.sheet import Allowance
from fulcrum_cli.model.names import covering, distinct, fold, same


class Terms(NamedTuple):
    """One campaign's rows."""

    allowed: list[Row]
    forbidden: list[Row]
    costs: list[Row]


class Allowances:
    def __init__(self, types: Collection[str], radars: Collection[str], notices: Notices) -> None:
        self.types, self.radars, self.notices = types, radars, notices

    def of(self, campaign: str, terms: Terms) -> dict[str, Allowance] | None:
        """Return a campaign's Aircraft: empty if the list sets no terms, and None if its terms make no sense."""
        caps, prices = self._caps(campaign, terms.allowed), self._prices(campaign, terms.costs)
        barred = {name for row in terms.forbidden for name in self._named(campaign, row)}
        if not caps and not prices and not barred:
            return None if any(terms) else {}
        if terms.allowed and not caps:
            self.notices.odd("Allowed Aircraft, with any prices, are left unknown", campaign)
            return None
        if not caps:  # a sheet can price or bar one type only by listing them all
            caps = dict.fromkeys(distinct(name for name in map(designation, self.types) if fold(name)))
        return self._entries(campaign, caps, prices, barred) or None

    def _entries(
        self, campaign: str, caps: dict[str, int | None], prices: dict[str, int], barred: set[str]
    ) -> dict[str, Allowance]:
        sheet = {}
        for prefix, most in caps.items():
            costs = {prices.get(name) for name in self.types if covering(name, caps) == prefix and name not in barred}
            if costs:
                sheet[prefix] = Allowance(most, costs.pop() if len(costs) == 1 else None)
        for name in sorted(self.types, key=len):  # the exceptions among a prefix's variants
            if not (entry := covering(name, sheet)):
                continue
            group = covering(name, caps) or entry
            if name in barred:
                sheet[same(name, sheet) or name] = Allowance(max=0)
            elif sheet[entry] != Allowance(caps[group], prices.get(name)):
                sheet[same(name, sheet) or name] = Allowance(caps[group], prices.get(name))
                if caps[group] is not None:
                    self.notices.odd("Priced apart, so counted apart against a limit", f"{name} in {campaign}")
        return sheet

    def _beginning(self, campaign: str, row: Row) -> list[str]:
        typed = row.text("aircraft")[: limits.NAME]
        found = [name for name in self.types if covering(name, [typed])]
        if not found and not any(covering(name, [typed]) for name in self.radars):
            self.notices.odd("Left out, as the list has no such Aircraft", f"{typed} in {campaign}")
        return found

    def _named(self, campaign: str, row: Row) -> list[str]:
        """Return the types that a row names. A whole name means that type alone."""
        whole = same(row.text("aircraft"), self.types)
        return [whole] if whole else self._beginning(campaign, row)

    def _caps(self, campaign: str, rows: list[Row]) -> dict[str, int | None]:
        caps: dict[str, int | None] = {}
        for row in rows:
            if not (found := self._beginning(campaign, row)):
                continue
            prefix = _spelled_as(found[0], row.text("aircraft"))
            prefix = same(prefix, caps) or prefix
            fixed, most = row.number("nb fixed", formats.COUNT), row.number("nb max", formats.COUNT)
            if fixed:
                self.notices.odd("A required number is not enforced as a minimum", f"{fixed} {prefix} in {campaign}")
                most = max(fixed, most or 0)
            other = caps.get(prefix, most)
            if other != most:
                self.notices.odd("Limits differ, so the loosest is taken", f"{prefix} in {campaign}")
                most = None if other is None or most is None else max(other, most)
            caps[prefix] = most
        return caps

    def _prices(self, campaign: str, rows: list[Row]) -> dict[str, int]:
        found: dict[str, set[int]] = {}
        for row in rows:
            if (cost := row.number("cost", formats.NUMBER)) is not None:
                for name in self._named(campaign, row):
                    found.setdefault(name, set()).add(cost)
        prices = {}
        for name, costs in found.items():
            if len(costs) > 1:
                self.notices.odd("A campaign's prices disagree, and are left out", f"{name} in {campaign}")
            else:
                prices[name] = costs.pop()
                if prices[name]:
                    self.notices.odd("One price is taken to hold at every length", f"{name} in {campaign}")
        return prices


def _spelled_as(name: str, prefix: str) -> str:
    """The start of `name` that `prefix` stands for."""
    starts = (name[:end] for end in range(1, len(name)) if fold(name[:end]) != fold(name))
    return same(prefix, starts) or name
