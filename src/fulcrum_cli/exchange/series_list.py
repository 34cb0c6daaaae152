"""dvg.ods, the list that players of the series keep, as a box. What it does not say stays unknown."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from fulcrum_cli.exchange.cells import Tabs
from fulcrum_cli.exchange.notices import Notices
from fulcrum_cli.exchange.series_rows import SeriesRow, card_names, designation, header, rows_of
from fulcrum_cli.model import limits
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import Box
from fulcrum_cli.model.cards.collection import GROUND_RADAR, each_of
from fulcrum_cli.model.cards.schema import AircraftCard, GciCard, PilotCard
from fulcrum_cli.model.cards.sheet import Duration, Sheet
from fulcrum_cli.model.cards.sheet_notation import Allowance
from fulcrum_cli.model.figures import QUOTAS
from fulcrum_cli.model.names import covering, distinct, fold, look_alike, same, slug
from fulcrum_cli.model.vocabulary import LENGTHS, LEVELS, Length, Role, title

T = TypeVar("T")

DIFFICULTIES = ("Introductory", "Standard", "Skilled", "Expert")
_ROLES: dict[Role, set[str]] = {  # the first that has a word of the list's role
    "aew": {"aew", "awacs", "warning"},
    "support": {"electronic", "ew", "ecm", "rec", "jammer", "jamming"},
    "combat": {"fighter", "bomber", "interceptor", "attack", "attacker", "strike", "multirole", "multi", "combat"},
}


def recognises(tabs: Tabs) -> bool:
    return any(header(tabs, tab) for tab in ("aircrafts", "pilots", "campaigns"))


def read(tabs: Tabs, notices: Notices) -> Box:
    """Return the cards. A mistake in the list is only a notice."""
    types = _Types(rows_of(tabs, "aircrafts", notices) or [], notices)
    pilots, stations = _crews(rows_of(tabs, "pilots", notices) or [], types, notices)
    flown = dict.fromkeys((*types.aircraft, *(card.aircraft for card in pilots.values() if card.aircraft)))
    sheets = _sheets(tabs, Allowances(flown, types.radars, notices), notices)
    box = Box(sheets=sheets, aircraft=types.aircraft, pilots=pilots, gci=stations)
    if box == Box():
        notices.say("The list has no card whose boardgame is FL.")
    return box


def _grouped(rows: Iterable[SeriesRow], key: Callable[[SeriesRow], Hashable]) -> list[list[SeriesRow]]:
    groups: dict[Hashable, list[SeriesRow]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return list(groups.values())


def _agreed(values: Iterable[T | None], what: str, notices: Notices) -> T | None:
    """The one value that the rows of a card give."""
    given = {value for value in values if value is not None}
    if len(given) > 1:
        notices.odd("Rows disagree, so these stay unknown", what)
    return given.pop() if len(given) == 1 else None


class _Types:
    """The Aircraft, and the radars that GCI stations have in their place."""

    def __init__(self, rows: list[SeriesRow], notices: Notices) -> None:
        self.notices = notices
        self.aircraft: dict[str, AircraftCard] = {}
        self.radars: dict[str, GciCard] = {}
        groups = _grouped(rows, lambda row: fold(row.text("aircraft")))
        titles = [group[0].text("aircraft") for group in groups]
        self.names = dict(zip(titles, card_names([(each, ()) for each in titles], notices), strict=True))
        for name, group in zip(self.names.values(), groups, strict=True):
            years = self._years(name, group)
            if any(map(_is_a_radar, group)):
                self.radars[name] = GciCard(years=years)
            else:
                role = _agreed(map(self._role, group), f"the role of the {name}", notices)
                self.aircraft[name] = replace(self._priced(name, group), years=years, role=role)

    def flown_by(self, row: SeriesRow) -> str:
        """A Pilot's type, as the Aircraft's own row spells it."""
        typed = row.text("aircraft")
        if not fold(typed):
            self.notices.odd("No Aircraft is given", row.text("pilot"))
            return ""
        if whole := same(typed, self.names):
            return self.names[whole]
        if short := [name for name in self.names.values() if fold(designation(name)) == fold(typed)]:
            if len(short) == 1:
                return short[0]
            self.notices.odd("No Aircraft is given", row.text("pilot"))
            return ""
        self.notices.odd("Flown, but not among the list's Aircraft", typed[: limits.NAME])
        self.names[typed] = typed[: limits.NAME].strip()
        return self.names[typed]

    def _years(self, name: str, rows: list[SeriesRow]) -> tuple[int, int] | None:
        spans = set()
        for row in rows:
            first, last = row.number("year in", formats.YEAR), row.number("year out", formats.YEAR)
            if first and last and first <= last:
                spans.add((first, last))
            elif first and last:
                row.mistake(f"the years {first}-{last} run backwards, and are left out.")
        if not spans:
            self.notices.odd("Service years stay unknown", name)
            return None
        widest = min(first for first, _ in spans), max(last for _, last in spans)
        if len(spans) > 1:
            self.notices.odd(
                "Service years differ by nation, so the widest are taken", "{} {}-{}".format(name, *widest)
            )
        return widest

    def _role(self, row: SeriesRow) -> Role | None:
        role = next((role for role, words in _ROLES.items() if words & _role_words(row)), None)
        if fold(row.text("role")) == "support":
            return "support"
        if not role and row.text("role"):
            self.notices.odd("Roles that could be combat or support stay unknown", row.text("role")[: limits.NAME])
        return role

    def _priced(self, name: str, rows: list[SeriesRow]) -> AircraftCard:
        costs: dict[Length, int] = {}
        for length in LENGTHS:
            given = (row.number(f"cost {length[0].upper()}", formats.NUMBER) for row in rows)
            if (cost := _agreed(given, f"the cost of the {name}", self.notices)) is not None:
                costs[length] = cost
        if len(costs) < len(LENGTHS):
            return AircraftCard(cost_by_length=costs or None)
        if not any(costs.values()):
            return AircraftCard(cost=0)
        sign = "+" if costs["short"] < 0 else ""  # a leading minus would cover a bare figure after it
        return AircraftCard(cost="/".join(f"{cost:{sign}d}" for cost in costs.values()))


def _role_words(row: SeriesRow) -> set[str]:
    return set(slug(row.text("role")).split("-"))


def _is_a_radar(row: SeriesRow) -> bool:
    return "gci" in _role_words(row) or fold(row.text("bonus")) == "x" or GROUND_RADAR in fold(row.text("aircraft"))


def _all_named(rows: list[SeriesRow], column: str) -> str | None:
    """Return the expansions or the nations that a card's rows name."""
    names = distinct(name[: limits.NAME] for row in rows for name in each_of(row.text(column)))
    return "|".join(names)[: limits.TEXT] or None


def _crews(rows: list[SeriesRow], types: _Types, notices: Notices) -> tuple[dict[str, PilotCard], dict[str, GciCard]]:
    """Return the Pilots and the GCI Crews. One callsign on two types, or in two nations, is two cards."""
    flies = {row.place: types.flown_by(row) for row in rows}
    groups = _grouped(rows, lambda row: (fold(row.text("pilot")), flies[row.place], frozenset(row.nations)))
    cards = []
    for first, *again in groups:
        if again:
            notices.odd("Listed twice, and taken as one card", first.text("pilot")[: limits.NAME])
        cards.append((first.text("pilot"), (designation(flies[first.place]), first.text("service"))))
    pilots, stations = {}, {}
    for name, group in zip(card_names(cards, notices), groups, strict=True):
        aircraft = flies[group[0].place]
        expansion, nation = _all_named(group, "box"), _all_named(group, "service")
        if aircraft in types.radars or GROUND_RADAR in fold(aircraft):
            stations[name] = replace(types.radars.get(aircraft, GciCard()), expansion=expansion, nation=nation)
        else:
            pilots[name] = PilotCard(aircraft=aircraft or None, expansion=expansion, nation=nation)
    return pilots, stations


class Terms(NamedTuple):
    """One campaign's rows."""

    allowed: list[SeriesRow]
    forbidden: list[SeriesRow]
    costs: list[SeriesRow]


class Allowances:
    """Reads a campaign's Aircraft from three tabs: those allowed, those forbidden, and their prices."""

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

    def _beginning(self, campaign: str, row: SeriesRow) -> list[str]:
        typed = row.text("aircraft")[: limits.NAME]
        found = [name for name in self.types if covering(name, [typed])]
        if not found and not any(covering(name, [typed]) for name in self.radars):
            self.notices.odd("Left out, as the list has no such Aircraft", f"{typed} in {campaign}")
        return found

    def _named(self, campaign: str, row: SeriesRow) -> list[str]:
        """Return the types that a row names. A whole name means that type alone."""
        whole = same(row.text("aircraft"), self.types)
        return [whole] if whole else self._beginning(campaign, row)

    def _caps(self, campaign: str, rows: list[SeriesRow]) -> dict[str, int | None]:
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

    def _prices(self, campaign: str, rows: list[SeriesRow]) -> dict[str, int]:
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


def _sheets(tabs: Tabs, allowances: Allowances, notices: Notices) -> dict[str, Sheet]:
    """Return the Campaign Sheets. One name in two years, for two nations, or in two boxes, is two sheets."""
    rows = rows_of(tabs, "campaigns", notices) or []
    groups = _grouped(rows, lambda row: (fold(row.text("name")), _year(row), frozenset(row.nations), _box(row)))
    titles = [(row.text("name"), (str(_year(row) or ""), row.text("service"), row.text("box"))) for row, *_ in groups]
    campaigns = dict(zip(card_names(titles, notices), groups, strict=True))
    terms, in_doubt = _terms(tabs, {name: group[0] for name, group in campaigns.items()}, notices)
    sheets = {}
    for name, group in campaigns.items():
        sheet, aircraft = _sheet(name, group, notices), allowances.of(name, terms[name])
        if aircraft:
            sheet = replace(sheet, aircraft=aircraft)
        elif aircraft is not None and name not in in_doubt:
            sheet = replace(sheet, absent=("aircraft",))
        sheets[name] = sheet
    return sheets


def _year(row: SeriesRow) -> int | None:
    return row.number("year", formats.YEAR)


def _box(row: SeriesRow) -> str:
    return fold(row.text("box"))


def _sheet(name: str, rows: list[SeriesRow], notices: Notices) -> Sheet:
    lengths: dict[Length, Duration] = {}
    more_lengths = False
    for length in LENGTHS:
        where, columns = f"{name} ({title(length)})", (f"days {length}", f"so {length}")
        days = _agreed((row.number(columns[0], formats.POSITIVE) for row in rows), f"the Days of {where}", notices)
        so = _agreed((row.number(columns[1], formats.COUNT) for row in rows), f"the SO of {where}", notices)
        if days or so:
            lengths[length] = Duration(days, so)
        written = any(fold(row.text(column)) for row in rows for column in columns)
        if not days and (written or not rows[0].has(columns[0])):
            more_lengths = True
        usual = [str(QUOTAS[length].get(level, 0)) for level in LEVELS]
        if any(re.findall(r"[0-9]+", row.text(f"squad {length}")) not in ([], usual) for row in rows):
            notices.odd("The squadron differs from the rulebook's, which is used", where)
    levels = (row.number("level", formats.whole(1, len(DIFFICULTIES))) for row in rows)
    level = _agreed(levels, f"the Difficulty of {name}", notices)
    return Sheet(
        year=_year(rows[0]),
        difficulty=DIFFICULTIES[level - 1] if level else None,
        lengths=lengths or None,
        more_lengths=more_lengths or not lengths,
        expansion=_all_named(rows, "box"),
        nation=_all_named(rows, "service"),
    )


def _terms(tabs: Tabs, campaigns: dict[str, SeriesRow], notices: Notices) -> tuple[dict[str, Terms], set[str]]:
    """Each campaign's rows about Aircraft; and the campaigns that may have had others, which could not be read."""
    terms = {name: Terms([], [], []) for name in campaigns}
    in_doubt: set[str] = set()
    for at, tab in enumerate(("allowed", "forbidden", "campaign costs")):
        rows = rows_of(tabs, tab, notices)
        if rows is None and tab == "allowed":
            in_doubt.update(campaigns)
        for row in rows or ():
            meant, typed = _meant(row, campaigns, notices), row.text("campaign")
            for name in meant:
                terms[name][at].append(row)
            if not meant:
                case = f"{typed[: limits.NAME]} {row.text('year')[:10]}".strip()
                notices.odd("Left out, as the list has no such campaign", f"{case} in {tab}")
                in_doubt.update(name for name, own in campaigns.items() if _alike(typed, own.text("name")))
    return terms, in_doubt


def _alike(typed: str, name: str) -> bool:
    return bool(look_alike(typed, [name]) or covering(typed, [name]))


def _meant(row: SeriesRow, campaigns: dict[str, SeriesRow], notices: Notices) -> list[str]:
    """The campaigns that a row is about. Its year, nations and box choose among namesakes."""
    named = {name: own for name, own in campaigns.items() if fold(own.text("name")) == fold(row.text("campaign"))}
    year = _year(row)
    dated = {name: own for name, own in named.items() if not year or _year(own) == year}
    if not dated and len(named) == 1:
        notices.odd("Rows about a campaign's Aircraft give another year, and are used", *named)
        return list(named)
    meant = list(dated)
    if row.nations and len(dated) > 1:
        exactly = [name for name, own in dated.items() if own.nations == row.nations]
        meant = exactly or [name for name, own in dated.items() if not own.nations or own.nations & row.nations]
    return [name for name in meant if _box(dated[name]) == _box(row)] or meant
