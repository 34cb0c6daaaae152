"""Putting the books right with no command: an entry that went to the wrong Pilot, a wrong number, a wrong name."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from fulcrum_cli.guide import card_questions, mission
from fulcrum_cli.guide.moment import Moment
from fulcrum_cli.guide.prompt import Choice, Prompt
from fulcrum_cli.model.actions import Action
from fulcrum_cli.model.actions.day import Adjust, DrawTarget, Rename
from fulcrum_cli.model.actions.mission import Debrief
from fulcrum_cli.model.actions.tools import Amend
from fulcrum_cli.model.campaign import GCI
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import GCI_CREWS, PILOTS, TARGETS
from fulcrum_cli.model.cards.fields import fields_of
from fulcrum_cli.model.cards.missing import NONE, Answers, MissingValue, in_action
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.errors import BadValue, FulcrumError
from fulcrum_cli.model.facts import Fact
from fulcrum_cli.model.journal import Entry
from fulcrum_cli.model.names import candidates
from fulcrum_cli.model.vocabulary import TRACKS, title
from fulcrum_cli.session import rewriting
from fulcrum_cli.session.history import replay, timeline

_MOST_LISTED = 200


def at_any_time(moment: Moment) -> list[Choice]:
    return [
        Choice("Correct something that is recorded", partial(entries, moment), terms=("amend", "fix", "mistake")),
        Choice("A Pilot: his marks, Stress, XP, name or card", partial(roster, moment), terms=("rename", "roster")),
        Choice("Correct a Target card", partial(_targets, moment), terms=("traits", "title")),
        Choice("Change SO, VP or a track", partial(_totals, moment), terms=("adjust",)),
    ]


# From the roster


def roster(moment: Moment) -> Prompt:
    return Prompt("Which Pilot", [moment.pilot(who, partial(pilot, moment, who)) for who in moment.campaign.present])


def pilot(moment: Moment, who: str) -> Prompt:
    """Return all that can be done about one Pilot."""
    callsign, level = moment.campaign.called(who), moment.campaign.crew(who).level
    name = in_action("callsign", "Callsign", formats.NAME, default=callsign)
    rename = Prompt(f"Rename {callsign}", fields=[name], then=lambda answers: [Rename(who, answers[0][1])])
    side = card_questions.for_the_books(GCI_CREWS if who == GCI else PILOTS, callsign, level)
    choices = [
        *mission.marks(moment, who),
        Choice("Correct an entry of his", partial(entries, moment, who), "c"),
        Choice("Set his Stress or XP", partial(_stress_and_xp, moment, who), "s"),
        *([] if moment.campaign.mission else [Choice("Rename him", lambda: rename, "r")]),
        Choice("Correct his card", partial(_card, moment, side), "h"),
    ]
    return Prompt(callsign, choices)


def _card(moment: Moment, wants: list[MissingValue]) -> Prompt:
    """Return a form of a card's values. To pass over one that is unknown is not to say that the card lacks it."""
    return card_questions.correction(moment.campaign.cards, wants, unknown=NONE)


def _targets(moment: Moment) -> Prompt:
    def card(target: int) -> Prompt:
        """Only what is typed in already can be wrong. The rest is asked for when it matters."""
        wants = card_questions.of_card(TARGETS, str(target), TARGETS.blank)
        typed = [want for want in wants if want.value_in(moment.campaign.cards) not in (None, NONE)]
        return _card(moment, [want for want in wants if want in typed or want.key[2] in ("name", "traits")])

    campaign = moment.campaign
    offered = [Choice(campaign.target_name(int(each)), partial(card, int(each))) for each in campaign.cards.targets]
    return Prompt("Which Target", offered[::-1], notes=() if offered else ["None has been drawn."])


def _stress_and_xp(moment: Moment, who: str) -> Prompt:
    crew = moment.campaign.crew(who)
    return _setting(moment.campaign.called(who), {"stress": crew.stress, "xp": crew.xp}, Effects(pilots=(who,)))


def _totals(moment: Moment) -> Prompt:
    campaign = moment.campaign
    now: dict[str, int] = {"so": campaign.so, "vp": campaign.vp, **{track: campaign.tracks[track] for track in TRACKS}}
    return _setting("As they should be. A track counts its steps from the start.", now, Effects())


def _setting(heading: str, now: dict[str, int], base: Effects) -> Prompt:
    """Return a form of present values. Whatever is changed in it is adjusted by the difference."""

    def adjust(answers: Answers) -> list[Action]:
        changes = {want.slot[0]: value - want.default for want, value in answers if value != want.default}
        return [Adjust(replace(base, **changes))] if changes else []

    fields = [in_action(key, fields_of(Effects)[key].label, formats.NUMBER, default=now[key]) for key in now]
    return Prompt(heading, fields=fields, then=adjust)


# From the history


def entries(moment: Moment, who: str | None = None) -> Prompt:
    """Return the entries that are in effect, the latest first. Typing narrows them."""
    offered = []
    for entry in reversed(timeline.in_effect(moment.session.read().entries())[-_MOST_LISTED:]):
        told = told_by(entry)
        his = [fact for fact in told if fact.pilot == who or not who]
        if his and entry.action:
            terms = (entry.command, *{fact.who for fact in told}, *{term.label for fact in told for term in fact.why})
            answer = partial(of_entry, moment, entry)
            offered.append(Choice(f"Day {entry.day}:", answer, details=(his[0],), terms=terms, pilots=(his[0].pilot,)))
    return Prompt("Correct which", offered, offered[0] if offered else None, hint="a name or a word", searchable=True)


def told_by(entry: Entry) -> list[Fact]:
    """Return the facts that say what an entry did. The first may stand for it."""
    return [fact for fact in entry.facts if fact.kind in ("change", "roll", "note", "heading")]


def of_entry(moment: Moment, entry: Entry) -> Prompt:
    """Return the ways to correct one entry."""
    choices = [Choice("Strike it out", [Amend(entry.seq)], "s", confirm="Strike it out")]
    prompt = partial(Prompt, "Correct it", notes=told_by(entry)[:1] or [entry.command])
    try:
        action = replay.action_of(entry)
    except FulcrumError:
        return prompt(choices)
    named = dict(_pilots_in(moment, action))
    if isinstance(action, DrawTarget | Debrief):
        choices.insert(0, Choice("Correct a Target card", partial(_targets, moment), "t"))
    if numbers := _numbers(entry.seq, action):
        choices.insert(0, Choice("Change a number", lambda: numbers, "n"))
    if len(named) == 1:
        return prompt([*choices, *_others(moment, entry.seq, action, *named)], legend=["Or move it to:"])
    for who in named:
        move = partial(Prompt, f"In place of {moment.campaign.called(who)}", _others(moment, entry.seq, action, who))
        choices.append(moment.pilot(who, move))
    return prompt(choices, legend=["Or choose the Pilot who does not belong:"] if named else ())


def _pilots_in(moment: Moment, action: Action) -> Iterator[tuple[str, str]]:
    """Yield each Pilot that an action names, with the word that names him."""
    for path, word in rewriting.places(action):
        field = fields_of(type(action)).get(str(path[0]))
        names_a_pilot = "pilots" in path or (field and "PILOT" in field.text_format.pattern)
        if names_a_pilot and isinstance(word, str) and len(found := candidates(word, moment.campaign.pilots)) == 1:
            yield found[0], word


def _others(moment: Moment, seq: int, action: Action, wrong: str) -> list[Choice]:
    """Offer each Pilot who could take the wrong one's place in an entry."""
    named = dict(_pilots_in(moment, action))
    others = (who for who in moment.campaign.present if who not in named)
    return [moment.pilot(who, [Amend(seq, rewriting.renamed(action, named[wrong], who))]) for who in others]


def _numbers(seq: int, action: Action) -> Prompt | None:
    """Return a form of the numbers that an entry was given."""
    paths = {
        path: value for path, value in rewriting.places(action) if type(value) is int and value and path != ("seed",)
    }

    def amended(answers: Answers) -> list[Action]:
        try:
            changed = rewriting.put(action, {path: value for path, (_, value) in zip(paths, answers, strict=True)})
        except ValueError as error:
            raise BadValue(f"{error}.", "Check it against the card.") from None
        return [] if changed == action else [Amend(seq, changed)]

    fields = [in_action(str(at), _label(path), formats.NUMBER, default=paths[path]) for at, path in enumerate(paths)]
    return Prompt("As it should have been", fields=fields, then=amended) if paths else None


def _label(path: tuple[str | int, ...]) -> str:
    key = next(part for part in reversed(path) if isinstance(part, str))
    label = {"marks": "Stress", "amount": "SO", "weapons": "Counters"}.get(key) or title(key.replace("_", "-"))
    return f"{label}, on the card" if path[0] in ("typed", "card") else label
