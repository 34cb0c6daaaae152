"""The Sequence of Play as questions. What is due follows from the campaign alone, so play resumes anywhere."""

import re
from collections.abc import Callable

from typer import BadParameter

from fulcrum_cli.cli import values
from fulcrum_cli.cli.play import board_guide
from fulcrum_cli.cli.play.question import Commands, Question
from fulcrum_cli.cli.play.shorthand import as_flags, expand, titled, whole_callsigns
from fulcrum_cli.cli.words import split
from fulcrum_cli.model.campaign import Campaign, Mission
from fulcrum_cli.model.figures import FIZKULTURA_COST, QUOTAS
from fulcrum_cli.model.names import candidates, fold, keyword, listed
from fulcrum_cli.model.overview import Overview, Todo
from fulcrum_cli.model.vocabulary import LEGS, LEVELS, by_length, title
from fulcrum_cli.views.page import glued

_ROLLS = ("attack", "suppress", "enemy", "decoy", "identify", "escort", "interfere")
_MARKS = values.one_of(("evade", "damaged", "destroyed", "abort", "kill", "arm", "expend"), d="damaged", x="destroyed")


class Guide:
    def __init__(self, campaign: Campaign, overview: Overview, passed: set[object], boxed: list[str]) -> None:
        """`passed` holds the questions that were answered with nothing to record; `boxed` the box's callsigns."""
        self.campaign, self.overview, self.passed, self.boxed = campaign, overview, passed, boxed

    def question(self) -> Question:
        campaign, overview = self.campaign, self.overview
        if campaign.phase == "setup":
            return self._setup()
        if owed := next((item for item in overview.todo if item.kind == "replacement" and self._due(item)), None):
            return self._replacement(owed.subject, owed.text, owed)
        if owed := next((item for item in overview.todo if item.kind == "card-side" and self._due(item)), None):
            return self._card_side(owed)
        if campaign.phase == "daily-operations":
            return self._daily_operations()
        if mission := campaign.mission:
            return self._mission(mission)
        return self._summary()

    def _due(self, what: object) -> bool:
        return (self.campaign.day, what) not in self.passed

    def _pass(self, what: object) -> Commands:
        self.passed.add((self.campaign.day, what))
        return []

    # Set-up

    def _setup(self) -> Question:
        campaign, step = self.campaign, self.overview.next
        ids = tuple(pilot.id for pilot in self.overview.pilots)
        match step and step.command:
            case "setup pilot" if step:
                level, size = step.usage.split()[-1], sum(QUOTAS[campaign.length].values())
                text = f"Pilot {len(ids) + 1} of {size}, {title(level)}: callsign"
                reminder = "Type each callsign. Its card's numbers are asked for once, and remembered. Or type: random"
                return Question(
                    "pilot",
                    text,
                    lambda answer: self._pilot(answer, level),
                    choices=tuple(self.boxed),
                    reminder=reminder,
                    within=("setup",),
                )
            case "setup gci":
                return Question("gci", "GCI Crew (Average): station", lambda answer: [["setup", "gci", answer]])
            case "setup co":
                senior = max(self.overview.pilots, key=lambda pilot: LEVELS.index(pilot.level))
                return Question(
                    "co", "Commanding Officer", lambda answer: [["setup", "co", answer]], senior.id, choices=ids
                )
            case "setup zampolit":
                return Question(
                    "zampolit", "Zampolit", lambda answer: [["setup", "zampolit", answer]], "random", choices=ids
                )
        reminder = (
            "Last chance to buy: skill PILOT SKILL, promote PILOT, option RULE. To see the options: ?optional rules"
        )
        return Question(
            "extras",
            f"Anything to buy, with {campaign.so} SO",
            self._only_enter(["setup", "done"]),
            enter="begin Day 1",
            reminder=reminder,
            within=("setup",),
        )

    def _pilot(self, answer: str, level: str) -> Commands:
        """A bare number joins the unit of the Pilot before, unless the box knows it."""
        words = split(answer)
        start = next((at for at, word in enumerate(words) if word.startswith("-") or "/" in word), len(words))
        callsign, last = " ".join(words[:start]), [pilot.callsign for pilot in self.campaign.pilots.values()][-1:]
        if callsign.isdecimal() and last and len(candidates(callsign, self.boxed)) != 1:
            callsign = last[0].rstrip("0123456789") + callsign
        return [["setup", "pilot", callsign, level, *words[start:]]]

    @staticmethod
    def _only_enter(command: list[str]) -> Callable[[str], Commands]:
        def answer(typed: str) -> Commands:
            if typed:
                raise BadParameter(f"'{typed[:40]}' is not one of those. Enter moves on.")
            return [command]

        return answer

    # The Day

    def _daily_operations(self) -> Question:
        today, overview = self.campaign.daybook, self.overview
        in_play = tuple(map(str, dict.fromkeys((*today.drawn, *self.campaign.improvements))))
        if today.zampolit_card is None and not today.drawn and self._due("zampolit"):
            return Question(
                "zampolit card",
                "Zampolit card",
                lambda answer: [["day", "zampolit", *titled(answer)]] if answer else self._pass("zampolit"),
                enter="nothing to record",
                reminder="Draw the Zampolit card first, even for Down Time. Type any title and effects, such as: "
                "Lecture so=-1 loyalty=1 stress=1 pilot=random on-success=vp=1. To set it aside: optional override",
                within=("day",),
            )
        if not in_play or (overview.draws_left != 0 and self._due(("draws", today.drawn))):
            left = "" if overview.draws_left is None else f" ({overview.draws_left} left)"
            return Question(
                "draw",
                f"Target drawn{left}: its number",
                self._draw,
                enter="choose" if in_play else "",
                reminder="Read the space to the right of each track's counter. For Down Time, type: rest",
                within=("day",),
            )

        def select(answer: str) -> Commands:
            primary, *secondary = re.findall(r"[0-9]+", answer) or [answer]
            return [["day", "select", primary, *(word for each in secondary for word in ("--secondary", each))]]

        usual = " ".join(map(str, overview.scrambles[:2])) or (in_play[0] if len(in_play) == 1 else "")
        second = len(in_play) > 1 and any(self.campaign.target(int(each)).has("secondary") for each in in_play)
        reminder = "A Secondary must be declared now: type both numbers. The Primary's track moves will not help it."
        return Question(
            "select two" if second else "select",
            f"Primary{', then any Secondary' * second} ({listed(in_play, 'or')})",
            select,
            usual,
            choices=in_play,
            reminder=reminder * second,
            within=("day",),
        )

    def _draw(self, answer: str) -> Commands:
        if not answer:
            return self._pass(("draws", self.campaign.daybook.drawn))
        return [
            ["day", "rest"] if fold(answer) == "downtime" else ["day", "draw", *as_flags(split(answer.lstrip("#")))]
        ]

    def _mission(self, mission: Mission) -> Question:
        step, angles = self.overview.next, list(self.overview.lacking_angles)
        if mission.board and (angles or (step and step.command.startswith(("board", "mission tactic")))):
            return board_guide.question(self.campaign, mission, mission.board, angles)
        if not mission.launched:
            return self._launch()
        if step and mission.event_attack:
            return Question(
                "event attack",
                f"The Event attacks {self.campaign.called(mission.event_attack.pilot)}. Evade",
                lambda answer: [[*split(step.usage), *["--evade"] * values.yes(answer)]],
                "no",
                reminder="If a weapon can cancel the attack, type: expend PILOT WEAPON",
                within=("mission",),
            )
        return self._csar() if self.overview.csar_owed else self._in_flight()

    def _launch(self) -> Question:
        fit = [pilot for pilot in self.overview.pilots if not pilot.barred]
        if not fit:
            return Question("nobody", "Nobody can fly", self._only_enter(["debrief"]), enter="the Mission fails")

        def launch(answer: str) -> Commands:
            named = whole_callsigns(split(answer.replace(",", " ")), list(self.campaign.pilots))
            pilots = [word for word in named if word.lower() not in ("-gci", "gci", "--gci")]
            aew = any(candidates(word, [pilot.name for pilot in fit if pilot.role == "aew"]) for word in pilots)
            free = self.overview.gci and not self.overview.gci.barred and not self.overview.no_gci and not aew
            return [["mission", "launch", *pilots, *["--gci"] * bool(free and "-gci" not in named)]]

        roster = ", ".join(
            glued(f"{each.name} ({each.stress}{', Shaken' * (each.status == 'shaken')})") for each in fit
        )
        reminder = (
            "Place the Sites first; to have the fight refereed, type: board start. "
            "The GCI Crew goes whenever it may, and earns XP; add -gci to leave it out."
        )
        return Question(
            "launch",
            f"Fit to fly, with their Stress: {roster}\nPilots",
            launch,
            choices=tuple(pilot.id for pilot in fit),
            reminder=reminder,
            within=("mission",),
        )

    def _in_flight(self) -> Question:
        mission = self.campaign.mission
        return Question(
            "flight",
            "What happened",
            self._marks,
            enter="debrief",
            choices=tuple(mission.airborne if mission else ()),
            reminder=(
                "Three Events: Target-Bound (then any Aborts), Over-Target, Home-Bound. Stress counts at once. Type "
                "102=2 for Stress; 102 evade, damaged, abort, kill, or destroyed (add target-bound or home-bound); "
                "event TITLE so=-1 xp=1; 102 arm, attack or enemy ...; spend; asset"
                + ". To have the fight refereed: board start" * (not self.campaign.board)
                + ". Interceptors: tactic beam; 601 identify bogeys=2, escort or interfere" * self.campaign.interceptor
            ),
            within=("mission", "roll"),
        )

    def _marks(self, answer: str) -> Commands:
        words = whole_callsigns(split(answer), list(self.campaign.pilots))
        if not words:
            return [["debrief"]]
        if (
            len(words) == 1
            and words[0].isdecimal()
            and not candidates(words[0], [pilot.name for pilot in self.overview.pilots])
        ):
            return [["debrief", "--hits", words[0]]]
        if all("=" in word for word in words):
            return [["mission", "stress", *words]]
        if len(words) < 2:
            raise BadParameter("say what happened to him, such as 102=2 or 102 damaged. For a command, type help.")
        who, what, *rest = words
        if what.lstrip("+-").isdecimal():
            return [["mission", "stress", f"{who}={what}"]]
        if what in _ROLLS:
            return [["roll", what, *as_flags(rest), "--pilot", who]]
        rest = [f"phase={word}" if keyword(word, LEGS) else word for word in rest]
        return [expand(["mission", _MARKS(what), who, *rest], ())]

    def _csar(self) -> Question:
        if (
            self.campaign.mission
            and self.campaign.mission.airborne
            and self._due(("landed", self.campaign.mission.target))
        ):
            still = self._in_flight()
            landed = ("landed", self.campaign.mission.target)
            return still._replace(
                answer=lambda answer: self._marks(answer) if answer else self._pass(landed), enter="CSAR"
            )
        who = self.overview.csar_owed[0]

        def csar(answer: str) -> Commands:
            spent, *more = split(answer) or [answer]
            if not spent.isdecimal():
                return [["mission", "csar", who, answer]]
            return [["roll", "csar", "--pilot", who, "--expend", spent, *(f"--phase={each}" for each in more)]]

        reminder = (
            "CSAR follows the Home-Bound Event. Weapons are declared before the roll. "
            "If he was lost in another phase, add it: 0 home-bound. If you have rolled it: quick, fire or mia"
        )
        return Question(
            "csar",
            f"CSAR for {self.campaign.called(who)}: Air-to-Ground WP expended",
            csar,
            "0",
            reminder=reminder,
            within=("mission",),
        )

    def _summary(self) -> Question:
        campaign = self.campaign
        cost = by_length(FIZKULTURA_COST, campaign.length)
        reminder = (
            "Everyone recovers: Cool for those who flew, and 2 more for the rest. Tracks move now, and XP is posted."
        )
        last_turn = any(
            line.track == "loyalty" and (not line.space or line.space.last_turn or line.queued)
            for line in self.overview.tracks
        )
        dismiss = " To dismiss the CO: summary --dismiss-co" * ("irreplaceable" in campaign.options and last_turn)
        if cost > campaign.so:
            return Question(
                "summary",
                f"End the Day.{dismiss}".rstrip("."),
                self._only_enter(["summary"]),
                enter="Daily Summary",
                reminder=reminder,
            )
        return Question(
            "summary",
            f"{dismiss.strip()}\nFizkultura for {cost} SO".strip(),
            lambda answer: [["summary", *["--fizkultura"] * values.yes(answer)]],
            "no",
            reminder=reminder,
        )

    def _replacement(self, lost: str, text: str, item: object) -> Question:
        def answer(typed: str) -> Commands:
            return [["replace", lost, *([] if typed == "random" else [typed])]] if typed else self._pass(item)

        return Question(
            "replace", f"{text}\nHis callsign, random, or none", answer, enter="later", choices=("random", "none")
        )

    def _card_side(self, item: Todo) -> Question:
        *command, numbers = item.command.split()

        def answer(typed: str) -> Commands:
            return [[*command, "/".join(typed.replace("/", " ").split())]] if typed else self._pass(item)

        wanted = "Promotion number" if numbers == "N" else "Promotion/Cool/Okay/Shaken, such as 9/1/6/10"
        return Question("side", f"{item.text}\n{wanted}", answer, enter="later")
