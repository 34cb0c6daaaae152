"""The reference text, with the rules' own figures filled in."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from fulcrum_cli.model import figures
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import AREAS, CARD_TYPES, PILOTS, SKILLS, Box
from fulcrum_cli.model.cards.schema import SkillCard
from fulcrum_cli.model.cards.series_skills import SERIES_SKILLS, SOURCE
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.clauses.text import FX
from fulcrum_cli.model.errors import Damaged
from fulcrum_cli.model.names import listed, same
from fulcrum_cli.model.vocabulary import Length, by_length, title
from fulcrum_cli.reference.search import Topic, called
from fulcrum_cli.rules.core.unknowns import with_built_in
from fulcrum_cli.session import cards
from fulcrum_cli.session.session import Session

UNTYPED = "What it does is not typed in."
TEXT = Path(__file__).parent.parent / "data" / "reference.txt"


def _figures(length: Length | None) -> dict[str, object]:
    """Return the figures that entries quote. In a campaign, a price is given for its length."""

    def price(amount: str, unit: str = "SO") -> str:
        if not length:
            return f"{amount.lstrip('-')} {unit}"
        return f"{abs(by_length(amount, length))} {unit} in a {title(length)} campaign"

    quotas = (
        f"A {title(each)} campaign has {listed(f'{count} {title(level)}' for level, count in quota.items())}."
        for each, quota in figures.QUOTAS.items()
        if length in (None, each)
    )
    constants = {name: value for name, value in vars(figures).items() if name.isupper()}
    signed = (figures.CSAR_PHASE, figures.INCIDENT_OPS, figures.TACTIC_INTERCEPT, figures.TACTIC_ER)
    return {
        **{name: price(value) if isinstance(value, str) else value for name, value in constants.items()},
        **{str(option): price(cost) for option, cost in figures.OPTION_COSTS.items()},
        **{str(result): stress for result, stress in figures.CSAR_STRESS.items()},
        **{str(key): f"{amount:+}" for table in signed for key, amount in table.items()},
        **{trait.upper(): f"{amount:+}" for trait, amount in figures.TRAIT_ATTACK.items()},
        **{name: text.replace("his Area", "the jammer's Area") for name, text in figures.REC_TECHNIQUES.items()},
        "SEVERE_LOSS_VP": price(figures.SEVERE_LOSS_VP, "VP"),
        "FIGHTER_PILOT_ATA": f"{figures.FIGHTER_PILOT_ATA:+}",
        "QUOTAS": " ".join(quotas),
        "DOWN_TIME": ", ".join(f"{title(track)} {steps:+}" for track, steps in figures.DOWN_TIME.items()),
        "PLACEMENT": ", ".join(f"{2 * at + 1}-{2 * at + 2} {title(area)}" for at, area in enumerate(figures.PLACEMENT)),
    }


def built_in(length: Length | None = None) -> Iterator[Topic]:
    known, kind = _figures(length), ""
    for line in TEXT.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            name, aliases, chapter, related, text, asked_as = (part.strip() for part in line.split("|"))
            source = "Appendix A" if chapter == "A" else f"chapter {chapter}"
            yield Topic(name, kind, text.format_map(known), source, _split(aliases), _split(related), _split(asked_as))


def _split(text: str) -> tuple[str, ...]:
    return tuple(text.split(", ")) if text else ()


def _skill(name: str, card: SkillCard, source: str) -> Topic:
    card = with_built_in(SKILLS, name, card)
    text = card.text or (FX.write(card.does) if card.does else UNTYPED)
    return Topic(name, "skill", text, source, card=replace(card, absent=(), complete=False))


def _cards(box: Box, source: str) -> Iterator[Topic]:
    """Yield the player's cards, other than Skills. A Target and a Pilot are also known by their numbers."""
    for card_type in CARD_TYPES:
        for name, card in card_type.of(box).items() if card_type not in (SKILLS, AREAS) else ():
            if isinstance(card, TargetCard):
                others = (name, f"Target {name}")
                yield Topic(card.name or others[1], card_type.word, "", source, others, card=card)
            else:
                number = re.findall(r" (\d+)$", name) if card_type is PILOTS else ()
                yield Topic(name, card_type.word, "", source, tuple(number), card=card)


def topics(length: Length | None, box: Box, source: str) -> list[Topic]:
    """Return the built-in entries, the player's cards, and the Skills of the series. His own Skills win."""
    own = [_skill(name, card, source) for name, card in box.skills.items() if card != SkillCard()]
    names = [topic.name for topic in own]
    series = (
        Topic(name, "skill", text, SOURCE, confirmed=False)
        for name, text in SERIES_SKILLS.items()
        if not same(name, names)
    )
    others = (topic for topic in built_in(length) if topic.kind != "skill" or not same(topic.name, names))
    return [*others, *own, *_cards(box, source), *series]


def known_topics(session: Session) -> tuple[Campaign | None, list[Topic], list[str]]:
    """Return the open campaign and every topic, even if the campaign or the box is damaged."""
    campaign, box, notices = None, Box(), []
    try:
        campaign = session.open_campaign()
        box = cards.merged(session.home, campaign)
    except Damaged as error:
        notices.append(f"Your own cards are left out: {error.message.splitlines()[0]}")
    source = "practice set, invented" if campaign and campaign.practice else "your cards"
    return campaign, topics(campaign.length if campaign else None, box, source), notices


def held_skill(name: str, known: Iterable[Topic]) -> Topic:
    """Return the entry for a Skill that a Pilot has. Another game's Skill of that name is not his."""
    found = called(name, (topic for topic in known if topic.kind == "skill" and topic.confirmed))
    return found[0] if found else Topic(name, "skill", UNTYPED, "this campaign")
