"""Every legal place for the Aircraft that move next, with its danger."""

from dataclasses import dataclass, field, replace

from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Answer, Choice, Prompt
from fulcrum_cli.model.actions.board import Advance, Leave, Move
from fulcrum_cli.model.actions.mission import Abort
from fulcrum_cli.model.board import Board
from fulcrum_cli.model.display import ALL_AREAS, APPROACH, CENTER, PRE_APPROACH, Area, map_names
from fulcrum_cli.model.vocabulary import Altitude
from fulcrum_cli.odds.results import Place, Situation
from fulcrum_cli.session.queries import analysis

_RINGS = ((CENTER,), APPROACH, PRE_APPROACH, ALL_AREAS)


def places(moment: Moment, question: Prompt) -> Prompt:
    assert moment.campaign.board and moment.situation
    return _Moves(moment, question, moment.campaign.board, moment.situation).prompt()


@dataclass(frozen=True)
class _Moves:
    moment: Moment
    question: Prompt
    board: Board
    situation: Situation
    chosen: tuple[str, ...] = ()
    staying: tuple[str, ...] = ()  # staying is no action, so it is only noted here
    altitude: Altitude | None = None  # None: the safer one
    weighed: dict[str, list[Place]] = field(default_factory=dict)  # each Pilot's legal places, once worked out

    def prompt(self) -> Prompt:
        """The ways in come first, the safest of them at the top."""
        movers = self._movers()
        areas = self._places(movers[0]) if movers else {}
        width = max((len(map_names(area)[1]) for area in areas), default=0)
        rows = [self._row(movers, both, width) for both in areas.values()]
        rows.sort(key=lambda row: (_ring(row[0].area), row[0].risk))
        offered = [choice for _, choice in rows]
        if self.board.step == "move":
            offered.insert(0 if self._is_over() else len(offered), Choice("Leave the Target", [Leave()], "x"))
        legend = [f"Who: {' '.join(self.moment.keys[each] for each in movers)}. Risk of Damage:"]
        if any(place.unknown for place, _ in rows):
            legend.insert(0, "? or + means not all is known.")
        return replace(
            self.question,
            choices=[*offered, *self.question.choices],
            reminder="",
            legend=legend,
            keys=[Choice("Abort", [Abort(movers)], "a")] if self.board.step == "placement" else (),
            for_pilot=self._toggle,
            risks={place.area: place for place, _ in rows},
        )

    def _toggle(self, who: str) -> Prompt:
        chosen = tuple(each for each in (*self.chosen, who) if each in self.situation.fliers)
        return replace(self, chosen=tuple(each for each in chosen if chosen.count(each) == 1)).prompt()

    def _movers(self) -> tuple[str, ...]:
        """Return those chosen; or else all who have yet to move from the same Area as the first of them."""
        if self.chosen:
            return self.chosen
        flying, placed = list(self.situation.fliers), self.board.aircraft
        if self.board.step == "placement":
            return tuple([who for who in flying if who not in placed] or flying)
        waiting = [who for who in flying if not placed[who].moved and who not in self.staying]
        return tuple(who for who in waiting if placed[who].area == placed[waiting[0]].area)

    def _places(self, who: str) -> dict[Area, list[Place]]:
        if who not in self.weighed:
            self.weighed[who] = [place for place in analysis.threats(self.moment.session, who).places if place.legal]
        found: dict[Area, list[Place]] = {}
        for place in self.weighed[who]:
            found.setdefault(place.area, []).append(place)
        return found

    def _row(self, movers: tuple[str, ...], both: list[Place], width: int) -> tuple[Place, Choice]:
        """Offer one Area, at the altitude that is chosen or else at the safer."""
        now = self.board.aircraft.get(movers[0])
        wanted = [each for each in both if each.altitude == self.altitude] or both
        place = min(wanted, key=lambda each: (each.risk, each.altitude != (now.altitude if now else "low")))
        others = [each for each in both if each is not place]
        stays = bool(self.board.turn and now and (now.area, now.altitude) == (place.area, place.altitude))
        flipped = replace(self, altitude=(others or both)[0].altitude)
        return place, Choice(
            map_names(place.area)[1].ljust(width),
            self._stay(movers) if stays else [Move(movers, place.area, place.altitude)],
            details=(place, "or" if others else "", *others, "stay" if stays else ""),
            adjust=lambda _step: flipped.prompt(),
            area=place.area,
            pilots=movers,
        )

    def _stay(self, movers: tuple[str, ...]) -> Answer:
        """The step ends when nobody else is left to move."""
        rest = replace(self, chosen=(), staying=(*self.staying, *movers))
        return rest.prompt if rest._movers() else [Advance()]

    def _is_over(self) -> bool:
        """Whether there is nothing more to be done over the Target."""
        flown, situation = self.moment.campaign.mission, self.situation
        assert flown
        done = flown.hits >= situation.hits_needed and flown.objectives >= situation.objectives_needed
        return bool(done or flown.detonated or self.board.falling or self.board.turn >= situation.turns)


def _ring(area: Area) -> int:
    return next(ring for ring, areas in enumerate(_RINGS) if area in areas)
