"""Every legal shot on the board, and every answer to an enemy's, with its odds."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial

from fulcrum_cli.guide import mission
from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Choice, Detail, Harm, MeanHits, Note, Prompt
from fulcrum_cli.model.actions.board import Attack, Decoy, Escort, Identify, Suppress
from fulcrum_cli.model.board import TARGET, Incoming
from fulcrum_cli.model.names import slug
from fulcrum_cli.model.vocabulary import title
from fulcrum_cli.odds.results import ShotOdds
from fulcrum_cli.rules.combat.attacks import asset_attack, target_objection
from fulcrum_cli.rules.queries import board_choices
from fulcrum_cli.session.queries import analysis

_DEEDS = ("identify", "escort")


def attacks(moment: Moment, question: Prompt) -> Prompt:
    return _Shots(moment, question, analysis.shots(moment.session, None)).attacks()


def reactions(moment: Moment, question: Prompt, attack: Incoming) -> Prompt:
    return _Shots(moment, question).reactions(attack)


@dataclass(frozen=True)
class _Shots:
    moment: Moment
    question: Prompt
    legal: Mapping[str, list[ShotOdds]] = field(default_factory=dict)
    chosen: frozenset[str] = frozenset()  # whose shots are listed; none is everyone's
    counts: Mapping[ShotOdds, int] = field(default_factory=dict)  # how many he fires, where the player has said

    def attacks(self) -> Prompt:
        """The job comes first, then the likeliest. What has a price comes after the end of the step."""
        legal = {who: each for who, each in self.legal.items() if who in (self.chosen or [who])}
        shots = sorted((shot for each in legal.values() for shot in each), key=self._rank)
        offered = [
            *(choice for who, each in legal.items() for choice in self._whole_load(who, each)),
            *(self._shot(shot) for shot in shots if not _has_a_price(shot)),
            *self._by_assets(),
            *self.question.choices,
            *(self._shot(shot) for shot in shots if _has_a_price(shot)),
        ]
        return replace(
            self.question,
            choices=offered,
            keys=[Choice("type a shot", self.question.as_line, "t")],
            for_pilot=lambda who: replace(self, chosen=self.chosen ^ {who}).attacks(),
        )

    def reactions(self, attack: Incoming) -> Prompt:
        assert self.moment.situation and self.moment.situation.offers
        offers = self.moment.situation.offers
        offered = [
            replace(choice, details=(Harm(chances),))
            for choice, chances in zip(self.question.choices, (offers.take, offers.evade), strict=False)
            if chances
        ]
        legend: list[Note] = [offers.strain]
        if offers.decoy is not None:
            offered.append(Choice("Decoy", [Decoy()], "d", details=(offers.decoy, "(always tried first)")))
            legend.append("The odds of harm hold if the Decoy fails.")
        for shot in sorted(offers.suppress, key=lambda each: -each.one):
            count = self._count(shot)
            offered.append(
                Choice(
                    f"{self.moment.keys[shot.pilot]}: Suppress, {count}x{shot.weapon}",
                    [Suppress(shot.pilot, ((count, slug(shot.weapon)),))],
                    details=(_chance(shot, count),),
                    adjust=self._adjusting(shot, lambda shots: shots.reactions(attack)),
                )
            )
        settled = partial(Prompt, "On the table", mission.on_the_table(attack.pilot), deliberate=True)
        offered.append(Choice("I rolled it on the table", settled, "o"))
        if offers.yet_to_fire:
            legend.append(f"Yet to fire: {' '.join(offers.yet_to_fire)}")
        return replace(
            self.question,
            choices=[replace(each, enemy=attack.enemy, pilots=(attack.pilot,)) for each in offered],
            reminder="",
            legend=legend,
            keys=[Choice("type a Suppression", self.question.as_line, "s")],
        )

    def _rank(self, shot: ShotOdds) -> tuple[bool, bool, Fraction]:
        assert self.moment.campaign.board
        enemy = self.moment.campaign.board.enemies.get(shot.key)
        job = shot.weapon in _DEEDS or (shot.weapon != "Cannon" and (not enemy or enemy.objective))
        return not job, self._needs_sa(shot.pilot) and not job, -shot.carried * shot.hits if job else -shot.one

    def _needs_sa(self, who: str) -> bool:
        board, situation = self.moment.campaign.board, self.moment.situation
        return bool(
            board and situation and board.step in ("fast", "slow") and situation.fliers[who].speed != board.step
        )

    def _count(self, shot: ShotOdds) -> int:
        """Return how many he fires. At the Target it is all, until the player says otherwise."""
        return self.counts.get(shot, shot.carried if shot.key == TARGET else 1)

    def _adjusting(self, shot: ShotOdds, again: Callable[["_Shots"], Prompt]) -> Callable[[int], Prompt]:
        def adjust(step: int) -> Prompt:
            count = max(1, min(shot.carried, self._count(shot) + step))
            return again(replace(self, counts={**self.counts, shot: count}))

        return adjust

    def _shot(self, shot: ShotOdds) -> Choice:
        board, who, sa = self.moment.campaign.board, shot.pilot, self._needs_sa(shot.pilot)
        assert board
        start = f"{self.moment.keys[who]}:"
        costs: list[Detail] = [*filter(None, [shot.escalation]), *(["SA"] if sa else [])]
        if shot.weapon in _DEEDS:
            deed = Identify(pilot=who, sa=sa) if shot.weapon == "identify" else Escort(pilot=who, at=shot.key, sa=sa)
            return Choice(f"{start} {title(shot.weapon)} {shot.key}", [deed], details=(shot.one, *costs), pilots=(who,))
        count = self._count(shot)
        weapon = f"{count}x{shot.weapon}" if shot.carried > 1 else shot.weapon
        return Choice(
            f"{start} {weapon}, {board.label(shot.key) if shot.key in board.enemies else title(shot.key)}",
            [Attack(((count, slug(shot.weapon), None),), pilot=who, at=shot.key, sa=sa)],
            details=(_chance(shot, count), *costs),
            adjust=self._adjusting(shot, _Shots.attacks),
            enemy=shot.key,
            pilots=(who,),
        )

    def _by_assets(self) -> Iterator[Choice]:
        """Yield the attacks of each Squadron Asset whose card is known. Nothing is out of its Range."""
        campaign = self.moment.campaign
        assert campaign.mission and campaign.board
        keys = [*([] if target_objection(campaign) else [TARGET]), *campaign.board.in_order]
        for name in board_choices.assets(campaign, campaign.mission):
            for key in keys if asset_attack(campaign, name) else ():
                yield Choice(f"{name}, {campaign.board.label(key)}", [Attack(pilot=slug(name), at=key)], enemy=key)

    def _whole_load(self, who: str, shots: list[ShotOdds]) -> Iterator[Choice]:
        bombs = [each for each in shots if each.key == TARGET and each.weapon != "Cannon" and each.hits]
        if len(bombs) > 1:
            sa, hits = self._needs_sa(who), sum((each.carried * each.hits for each in bombs), Fraction(0))
            fire = Attack(tuple((each.carried, slug(each.weapon), None) for each in bombs), pilot=who, at=TARGET, sa=sa)
            details: tuple[Detail, ...] = (MeanHits(hits), "SA" if sa else "")
            yield Choice(f"{self.moment.keys[who]}: all bombs, Target", [fire], details=details, pilots=(who,))


def _chance(shot: ShotOdds, count: int) -> Detail:
    return MeanHits(count * shot.hits) if shot.key == TARGET and shot.hits else 1 - (1 - shot.one) ** count


def _has_a_price(shot: ShotOdds) -> bool:
    return bool(shot.escalation and (shot.escalation.ops or shot.escalation.unidentified))
