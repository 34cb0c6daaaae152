"""The Sequence of Play as questions. What is due follows from the campaign alone, so play resumes anywhere."""

from collections.abc import Hashable, Sequence
from typing import Any

from msgspec.structs import replace

from fulcrum_cli.guide import board_guide, flight_guide, mission_guide, pacing
from fulcrum_cli.guide.question import Question
from fulcrum_cli.model.actions import BLANK, Action, day, setup
from fulcrum_cli.model.actions.mission import Debrief, Launch
from fulcrum_cli.model.board import Board
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.cards.box import EVENTS, CardType
from fulcrum_cli.model.cards.known_names import MENTIONED, mentioned
from fulcrum_cli.model.figures import FIZKULTURA_COST, QUOTAS
from fulcrum_cli.model.journal import Played
from fulcrum_cli.model.names import candidates, listed
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import Leg, by_length, title
from fulcrum_cli.rules.campaign import daily_ops, decks
from fulcrum_cli.rules.core import crew, naming, zones
from fulcrum_cli.rules.queries import board_sequence, choices, loadout
from fulcrum_cli.rules.queries.overview import overview
from fulcrum_cli.session import cards
from fulcrum_cli.session.queries.outlook import outlook_of
from fulcrum_cli.store.home import Home


class Guide:
    def __init__(
        self, campaign: Campaign, passed: set[Hashable], home: Home | None = None, last: Played | None = None
    ) -> None:
        """`passed` holds the questions that were answered with nothing to record."""
        self.campaign, self.passed, self.home, self.last = campaign, passed, home, last
        self.overview = overview(campaign)

    def question(self) -> Question:
        campaign = self.campaign
        if campaign.phase == "setup":
            return self._setup()
        if campaign.phase == "ended":
            return Question("ended", "The campaign is over", enter="quit")
        if owed := self._owed():
            return owed
        if campaign.mission:
            return self._mission(campaign.mission)
        if campaign.phase == "daily-operations":
            return self._daily_operations()
        return self._summary()

    def follows(self) -> Action | None:
        """What needs no question now, after what the player has just done."""
        board = self.campaign.board
        if not board or not self.last or self.question().topic not in ("placement", "move", "attack", "tactic"):
            return None
        return pacing.follows(board, self.overview.step_left, self.last)

    def pass_arming(self) -> None:
        """Whoever is not armed yet keeps his counters on the table."""
        if mission := self.campaign.mission:
            self.passed.update(self._due("arm", mission.target, who) for who in mission.flight)

    def launch(self, typed: Sequence[str], *, gci: bool) -> Launch:
        """The GCI Crew goes whenever it may, unless the player says not."""
        pilots = [who for word in typed for who in candidates(word, self.campaign.pilots)]
        return Launch(tuple(typed), gci=gci and choices.gci_may_go(self.campaign, pilots))

    def titles(self, card_type: CardType[Any]) -> list[str]:
        """Of the cards of that kind that are known."""
        names = card_type.of(cards.of_one_type(self.home, self.campaign, card_type.key))
        return list(dict.fromkeys(map(naming.event_title, names) if card_type is EVENTS else names))

    def counters(self, card_type: CardType[Any]) -> list[str]:
        """Those titles, and the names that other cards mention."""
        others = (
            mentioned(cards.merged(self.home, self.campaign), MENTIONED[card_type]) if card_type in MENTIONED else ()
        )
        return [*self.titles(card_type), *others]

    def events(self, leg: Leg | None) -> list[str]:
        """The titles of the known Events that have a section for that phase; for None, of all."""
        known = cards.of_one_type(self.home, self.campaign, EVENTS.key).events
        fitting = (name for name, card in known.items() if not leg or card.phase in (None, leg))
        return list(dict.fromkeys(map(naming.event_title, fitting)))

    def newcomers(self, asked: Question) -> list[str]:
        """The known cards that the rules would take in answer, where a question is about who joins the squadron."""
        match asked.action:
            case setup.AddPilot():
                return choices.may_join(self.campaign, cards.merged(self.home, self.campaign))
            case setup.AddGci():
                return choices.stations_in_service(self.campaign, cards.merged(self.home, self.campaign))
            case day.Replace(lost=lost):
                return choices.may_replace(self.campaign, cards.merged(self.home, self.campaign), lost)
        return []

    def targets_to_draw(self) -> dict[int, str]:
        """The known Targets that could come now, with their names."""
        known = replace(self.campaign, cards=cards.merged(self.home, self.campaign))
        out = {*daily_ops.in_play(known), *known.destroyed}
        every = zones.listed_targets(known) or set(map(int, known.cards.targets))
        return {target: known.target_name(target) for target in sorted(every - out)}

    @property
    def deals_targets(self) -> bool:
        """Whether the sheet lists a Target deck that is not used up."""
        return bool(decks.targets_left(self.campaign))

    @property
    def leg(self) -> Leg | None:
        """The phase that an Event drawn now belongs to, where that is certain."""
        return mission_guide.leg(self.campaign, self.campaign.mission) if self.campaign.mission else None

    @property
    def objectives_only(self) -> bool:
        """Whether the Mission's Target is known to have Objectives, and no Hits."""
        card = self.campaign.target(self.campaign.mission.target) if self.campaign.mission else None
        return bool(card and card.objectives and not card.hits and not card.unknown("hits"))

    def _due(self, *what: Hashable) -> Hashable | None:
        """The mark that passes a question over for today; None if it has been."""
        mark = (self.campaign.day, *what)
        return None if mark in self.passed else mark

    def _setup(self) -> Question:
        campaign, step = self.campaign, self.overview.next
        action, ids = step.action if step else None, tuple(campaign.present)
        match action:
            case setup.AddPilot(level=level):
                size = sum(QUOTAS[campaign.length].values())
                reminder = "Its card's numbers are asked for once, and remembered."
                text = f"Pilot {len(ids) + 1} of {size}, {title(level)}: callsign"
                return Question("pilot", text, action, reminder=reminder)
            case setup.AddGci():
                return Question("gci", "GCI Crew (Average): station", action)
            case setup.ChooseCo():
                senior = crew.most_senior(campaign, list(ids))[0]
                return Question("co", "Commanding Officer", action, (setup.ChooseCo(senior),), senior, choices=ids)
            case setup.ChooseZampolit():
                return Question("zampolit", "Zampolit", action, (action,), "random", choices=ids)
        text = f"Anything to buy, with {campaign.so} SO"
        return Question("extras", text, usual=(setup.FinishSetup(),), enter="begin Day 1")

    def _owed(self) -> Question | None:
        for item in self.overview.todo:
            mark = self._due(item.kind, item.text)
            if mark and item.kind == "replacement":
                text = "His callsign, random, or none"
                asked = Question("replacement", text, item.action, choices=("random", "none"))
            elif mark and item.kind == "card-side":
                pilot = item.subject in self.campaign.pilots
                text = "Promotion/Cool/Okay/Shaken, such as 9/1/6/10" if pilot else "Promotion number"
                asked = Question("side", text, item.action)
            else:
                continue
            return asked._replace(context=(item.text,), enter="later", passes=mark)
        return None

    def _daily_operations(self) -> Question:
        today, left = self.campaign.daybook, self.overview.draws_left
        in_play = daily_ops.in_play(self.campaign)
        if today.zampolit_card is None and not today.drawn and (mark := self._due("zampolit")):
            reminder = "Draw the Zampolit card first, even for Down Time."
            return Question("zampolit-card", "Zampolit card", enter="nothing to record", passes=mark, reminder=reminder)
        draw = Question(
            "draw",
            "Target drawn: its number" if left is None else f"Target drawn ({left} left): its number",
            day.DrawTarget(BLANK),
            reminder="Read the space to the right of each track's counter.",
        )
        if not in_play:
            return draw
        if left != 0 and (mark := self._due("draws", today.drawn)):
            return draw._replace(enter="choose", passes=mark)
        return self._select(in_play)

    def _select(self, in_play: list[int]) -> Question:
        forced = self.overview.scrambles[:2] or (in_play if len(in_play) == 1 else ())
        open_to_him = forced if self.overview.scrambles else in_play
        asked = Question(
            "select",
            f"Primary ({listed(open_to_him, 'or')})",
            day.SelectTargets(BLANK),
            (day.SelectTargets(*forced),) if forced else (),
            " ".join(map(str, forced)),
            choices=tuple(map(str, in_play)),
        )
        if len(in_play) == 1 or not any(self.campaign.target(target).has("secondary") for target in in_play):
            return asked
        return asked._replace(
            text=f"Primary, then any Secondary ({listed(in_play, 'or')})",
            reminder="A Secondary must be declared now. The Primary's track moves will not help it.",
        )

    def _mission(self, mission: Mission) -> Question:
        campaign = self.campaign
        if mission.board and self.overview.lacking_angles:
            return board_guide.angle(mission.board, self.overview.lacking_angles[0])
        if not mission.launched:
            return self._launch()
        if attack := mission.event_attack:
            return mission_guide.event_attack(campaign, attack)
        if mission.board:
            return self._load(mission, mission.board) or self._event(mission) or self._step(mission, mission.board)
        in_flight = Question(
            "flight",
            "What happened",
            choices=tuple(mission.airborne),
            reminder="Three Events: Target-Bound (then any Aborts), Over-Target, Home-Bound. Stress counts at once.",
        )
        if not self.overview.csar_owed:
            return in_flight._replace(usual=(Debrief(),), enter="debrief")
        if mission.airborne and (mark := self._due("landed", mission.target)):
            return in_flight._replace(enter="CSAR", passes=mark)
        return mission_guide.rescue(campaign, mission, self.overview.csar_owed[0], self.home)

    def _load(self, mission: Mission, board: Board) -> Question | None:
        """Once anyone is placed, arming is taken to be over."""
        if board.aircraft:
            return None
        known = cards.merged(self.home, self.campaign)
        for who in loadout.armable(self.campaign, mission, known):
            if mission.flight[who].weapons is None and (mark := self._due("arm", mission.target, who)):
                return flight_guide.load(self.campaign, mission, who, known, self.home)._replace(passes=mark)
        return None

    def _event(self, mission: Mission) -> Question | None:
        leg = board_sequence.event_to_draw(self.campaign, mission)
        if leg and (mark := self._due(leg, mission.target)):
            return flight_guide.event(self.campaign, leg, self.home)._replace(passes=mark)
        return None

    def _step(self, mission: Mission, board: Board) -> Question:
        campaign = self.campaign
        if board_sequence.next_on_the_board(campaign, mission):
            asked = board_guide.question(campaign, mission, board)
            return pacing.guarded(asked, board, self.overview.step_left, self.last)
        if self.overview.csar_owed:
            return mission_guide.rescue(campaign, mission, self.overview.csar_owed[0], self.home)
        return Question("debrief", "Anything else", usual=(Debrief(),), enter="debrief")

    def _launch(self) -> Question:
        fit = [pilot for pilot in self.overview.pilots if not pilot.barred]
        if not fit:
            return Question("nobody", "Nobody can fly", usual=(Debrief(),), enter="the Mission fails")
        return Question(
            "launch",
            "Pilots",
            Launch(BLANK),
            choices=tuple(pilot.id for pilot in fit),
            roster=outlook_of(self.campaign, self.home).roster,
            reminder="Place the Sites first. The GCI Crew goes whenever it may, and earns XP.",
        )

    def _summary(self) -> Question:
        campaign, summary = self.campaign, day.DailySummary()
        cost = by_length(FIZKULTURA_COST, campaign.length)
        loyalty = next(line for line in self.overview.tracks if line.track == "loyalty")
        last_turn = not loyalty.space or loyalty.space.last_turn or loyalty.queued
        may_dismiss = "irreplaceable" in campaign.options and last_turn
        asked = Question(
            "summary",
            "End the Day",
            usual=(summary,),
            enter="Daily Summary",
            others=(Step(day.DailySummary(dismiss_co=True), "To dismiss the CO"),) if may_dismiss else (),
            reminder="Everyone recovers: Cool for those who flew, and 2 more for the rest. "
            "Tracks move now, and XP is posted.",
        )
        if cost > campaign.so:
            return asked
        return asked._replace(topic="fizkultura", text=f"Fizkultura for {cost} SO", default="no", enter="")
