"""What the Tactical Display shows, in words that need no legend: as many as each Area has room for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from rich.cells import cell_len, set_cell_size

from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Choice, Prompt
from fulcrum_cli.model.board import Board
from fulcrum_cli.model.display import ALL_AREAS, Area, map_names
from fulcrum_cli.model.names import counted
from fulcrum_cli.ui.text import plain
from fulcrum_cli.ui.widgets.board_frame import Frame, frame
from fulcrum_cli.views import board_counters
from fulcrum_cli.views.board import score
from fulcrum_cli.views.page import Line
from fulcrum_cli.views.prompts import risk

CURSOR, ANY_RED, HIS_RED = "►", "·", "░"
BORDER, AIRCRAFT = "dim", "bold cyan"
_LISTED, _COUNTED = 3, 5  # the places of two of an Area's wordings

Phrase = list[Line]  # its words, each with the space or the comma that follows it
Rows = list[list[Line]]


@dataclass(frozen=True)
class BoardScene:
    """All that the map shows."""

    board: Board
    pilots: dict[str, tuple[str, str]] = field(default_factory=dict)  # of those in the air: his key, and his callsign
    risks: dict[Area, str] = field(default_factory=dict)  # of each legal move
    title: str = ""
    caption: str = ""
    selected: frozenset[str] = frozenset()  # the Pilots and the enemy that the choice under the cursor is about
    cursor: Area | None = None  # the move under the cursor

    def outline(self, width: int, height: int) -> Frame:
        """Spare room goes to the most crowded Areas: first to count their counters in words, and then to name them."""
        still = replace(self, cursor=None)  # so that no border moves between two clicks
        crowded = sorted(filter(self._crowd, ALL_AREAS), key=self._crowd, reverse=True)
        wordings = {area: still._wordings(area) for area in crowded}
        needs = [(area, partial(_flowed, wordings[area][at])) for at in (_COUNTED, _LISTED) for area in crowded]
        return frame(width, height, needs)

    def drawn(self, outline: Frame) -> Rows:
        runs = outline.runs()
        insides = {area: self._inside(area, outline.widths(area)) for area in ALL_AREAS}
        rows = [
            [line for area, text in row for line in (next(insides[area]) if area else [Line(text, BORDER)])]
            for row in runs
        ]
        red_zones = "Red Zones are shaded" if any(enemy.red for enemy in self.board.enemies.values()) else ""
        caption = " · ".join(filter(None, (self.caption, red_zones)))
        return [_captioned(rows[0][0].text, self.title), *rows[1:-1], _captioned(rows[-1][0].text, caption)]

    def _inside(self, area: Area, widths: list[int]) -> Iterator[list[Line]]:
        """Yield each row of an Area in the fullest wording that fits. In a Red Zone, its blanks are hatched."""
        sites = {key for key, enemy in self.board.enemies.items() if area in (enemy.red or ())}
        hatching = HIS_RED if sites & self.selected else f" {ANY_RED}" if sites else " "
        rows = next(rows for wording in self._wordings(area) if (rows := _flowed(wording, widths)))
        for row, width in zip(rows, widths, strict=True):
            blanks = width - sum(cell_len(line.text) for line in row)
            yield [*row, Line((hatching * blanks)[:blanks], "red")]

    def _crowd(self, area: Area) -> int:
        groups = (*self._flights(area).values(), *board_counters.enemies(self.board, area).values())
        return sum(map(len, groups))

    def _flights(self, area: Area) -> dict[str, list[str]]:
        return board_counters.aircraft(self.board, area, self.pilots)

    def _wordings(self, area: Area) -> list[list[Phrase]]:
        """Return the ways to say what is in an Area, from the fullest to the one that fits anywhere."""
        style = "bold reverse" if area == self.cursor else "bold" if area in self.risks else "dim"
        risk = (CURSOR if area == self.cursor else "") + self.risks.get(area, "")
        full, brief, unnamed = ([_words(name, style), _words(risk, style)] for name in (*map_names(area), ""))
        called, numbered, keyed, aircraft = self._aircraft(area)
        named, listed, enemies, ids = self._enemies(area)
        return [
            [*full, *called, *named],
            [*brief, *called, *named],
            [*brief, *numbered, *named],
            [*brief, *numbered, *listed],
            [*brief, *keyed, *listed],
            [*brief, *keyed, *enemies],
            [*unnamed, *keyed, *enemies],
            [*unnamed, *aircraft, *enemies],
            [*unnamed, *keyed, *ids],
            [*unnamed, _words(counted(self._crowd(area), "counter"), "bold")],
            [_words(str(self._crowd(area)), "bold")],
        ]

    def _aircraft(self, area: Area) -> tuple[list[Phrase], ...]:
        """Return the Aircraft in an Area as `Amber 11 Low`, as `Pilots 1,3 Low`, as `1,3 Low` and as `2 Aircraft`."""
        called, numbered, keyed, everyone = list[Phrase](), list[Phrase](), list[Phrase](), list[str]()
        for altitude, pilots in self._flights(area).items():
            keys = [*self._joined({who: self.pilots[who][0] for who in pilots}, AIRCRAFT), *_words(altitude, AIRCRAFT)]
            called += [self._about([who], f"{self.pilots[who][1]} {altitude}", AIRCRAFT) for who in pilots]
            numbered.append([*_words("Pilots" if pilots[1:] else "Pilot", AIRCRAFT), *keys])
            keyed.append(keys)
            everyone += pilots
        return called, numbered, keyed, [self._about(everyone, f"{len(everyone)} Aircraft", AIRCRAFT)] if keyed else []

    def _enemies(self, area: Area) -> tuple[list[Phrase], ...]:
        """Return the enemies in an Area as `Wasp b4`, as `Bandits b4,b5`, as `2 Bandits` and as `b4,b5`."""
        named, listed, counts, ids = list[Phrase](), list[Phrase](), list[Phrase](), list[Phrase]()
        for kind, keys in board_counters.enemies(self.board, area).items():
            style = board_counters.STYLES[kind]
            for key in keys:
                label = f"{kind} {key}" if kind in ("Objective", "Bogey") else self.board.label(key)
                named.append(self._about([key], label, style))
            ids.append(self._joined({key: key for key in keys}, style))
            listed.append([*_words(f"{kind}s" if keys[1:] else kind, style), *ids[-1]])
            counts.append(self._about(keys, counted(len(keys), kind), style))
        return named, listed, counts, ids

    def _about(self, counters: Sequence[str], text: str, style: str) -> Phrase:
        return _words(text, f"{style} reverse" if self.selected.intersection(counters) else style)

    def _joined(self, words: dict[str, str], style: str) -> Phrase:
        """Return one word for each counter, with commas between."""
        *others, last = (line for counter, word in words.items() for line in self._about([counter], word, style))
        return [*(line._replace(text=line.text.replace(" ", ",")) for line in others), last]


def scene_of(moment: Moment, prompt: Prompt, choice: Choice | None, pilots: set[str]) -> BoardScene:
    """Return the board as it stands, with the choice under the cursor and its Pilots pointed out."""
    campaign, flown, situation, gci = moment.campaign, moment.campaign.mission, moment.situation, moment.overview.gci
    assert flown and flown.board and situation
    turn = [f"Turn {flown.board.turn}/{situation.turns}"] if flown.board.turn else []
    return BoardScene(
        flown.board,
        {who: (key, campaign.called(who)) for who, key in moment.keys.items() if who in flown.airborne},
        {area: risk(place) for area, place in prompt.risks.items()},
        " · ".join((*turn, *score(flown, situation))),
        f"GCI Crew {'?' if gci.side.unknown('sa') else situation.gci_sa} SA" if gci and flown.gci else "",
        frozenset((*pilots, (choice and choice.enemy) or "")),
        choice.area if choice else None,
    )


def _words(text: str, style: str) -> Phrase:
    return [Line(f"{word} ", style) for word in plain(text).plain.split()]


def _flowed(phrases: list[Phrase], widths: list[int]) -> Rows | None:
    """Lay phrases out in reading order. One that must be broken shares no row. Return None if they do not fit."""
    rows: Rows = [[] for _ in widths]
    at = start = 0

    def has_room(*words: Line) -> bool:
        return cell_len("".join(line.text for line in (*rows[at], *words)).rstrip()) <= widths[at]

    for phrase in phrases:
        if phrase and rows[at] and (at > start or not has_room(*phrase)):
            at += 1
        start = at
        for word in phrase:
            while at < len(rows) and not has_room(word):
                at += 1
            if at == len(rows):
                return None
            rows[at].append(word)
    return [[*row[:-1], *(last._replace(text=last.text.rstrip()) for last in row[-1:])] for row in rows]


def _captioned(border: str, text: str) -> list[Line]:
    caption = f" {plain(text).plain} " if text else ""
    room = min(cell_len(caption), len(border) - 4)
    return [Line(border[:2], BORDER), Line(set_cell_size(caption, room), "bold"), Line(border[2 + room :], BORDER)]
