"""The true answer to a question at a terminal, read off the hidden cards."""

import re

import msgspec

from fulcrum_cli.model.cards.box import Box, CardType
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.cards.schema import SkillCard
from fulcrum_cli.model.cards.target import TargetCard
from fulcrum_cli.model.clauses.structure import together
from fulcrum_cli.model.names import same
from fulcrum_cli.rules.core.tracks import first_space


class Cards:
    def __init__(self, hidden):
        self.box = msgspec.convert(hidden, Box)

    def value(self, want, status, phase):
        """None if the card has no such thing. `phase` tells the sections of an Event card apart."""
        shelf, name, *path = want.key
        card = self.event(name, phase) if shelf == "events" else CardType.named(shelf).get(self.box, name)
        word = want.field.word
        if want.subject:
            return zone_figure(card, re.search(r"\d+", want.subject)[0], word)
        if word == "infra-hits":
            space = card.tracks["infra"][status["tracks"]["infra"]]
            return space.hits or space.objectives
        if want.part[2:3] == ("spaces",):
            row = card.tracks.get(word, ())
            at = first_space(row) + int(want.part[-1])
            return row[at] if 0 <= at < len(row) else "end" if int(want.part[-1]) else None
        if path[:1] == ["tracks"]:
            return card.tracks.get(word)
        if path == ["does"]:
            return what_it_does(card)
        if path == ["traits"]:  # a real card lists the Trait of each Bonus, Penalty and so on
            return tuple(card.every_trait) or None
        for part in path or [key for key, field in fields_of(type(card)).items() if field.word == word]:
            card = card.get(part) if isinstance(card, dict) else getattr(card, part, None)
        if word.endswith("cost") and card and isinstance(card, int):  # one number would hold for one length alone
            return f"{card}/{card}/{card}"
        return card

    def event(self, name, phase):
        title, events = name.partition(" (")[0], self.box.events
        return events[same(f"{title} ({phase})", events) or same(title, events)]


def what_it_does(card):
    """A real card says in words what a hidden one may hold under its short keys."""
    if isinstance(card, SkillCard | TargetCard):
        every = card.clauses if isinstance(card, SkillCard) else card.as_an_improvement
        return together(every) if every else None
    return card.does


def zone_figure(sheet, target, word):
    zone = next(zone for zone in sheet.zones if target in zone.targets)
    mark = zone.targets[target]
    return {
        "zone": zone.name,
        "zone-stress": zone.stress,
        "indicator-stress": mark if isinstance(mark, int) else sheet.indicator_stress[mark],
        "wp-penalty": zone.wp_penalty,
        "zone-xp": zone.xp,
        "no-gci": zone.no_gci,
        "aircraft": zone.aircraft,
    }[word]
