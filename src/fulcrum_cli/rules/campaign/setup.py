"""Campaign Set Up (chapter 5) and the choice of Optional Rules (chapter 15)."""

from msgspec.structs import replace

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.day import Adjust, EnterSheet
from fulcrum_cli.model.actions.setup import AddPilot, ChooseOption, ChooseRuling, FinishSetup, NewCampaign, Remove
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import SHEETS
from fulcrum_cli.model.cards.fields import describe
from fulcrum_cli.model.cards.missing import MissingValuesError, in_action, on_card
from fulcrum_cli.model.cards.sheet import Duration, Sheet
from fulcrum_cli.model.cards.sheet_notation import Allowance
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.structure import at_once, moment
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.figures import OPTION_COSTS, QUOTAS
from fulcrum_cli.model.names import commas, counted, listed
from fulcrum_cli.model.remedies import NEXT_STEP, Step
from fulcrum_cli.model.vocabulary import Length, title
from fulcrum_cli.rules.campaign import briefing
from fulcrum_cli.rules.core import crew, effects, idle_effects, lasting, skills, tracks, triggers
from fulcrum_cli.rules.core.cards import adopt_sheet, ask_of_sheet, known_card
from fulcrum_cli.rules.core.crew import vacancies
from fulcrum_cli.rules.core.naming import card_name
from fulcrum_cli.rules.core.transaction import Transaction, rule
from fulcrum_cli.rules.core.variant import variant


@rule
def new_campaign(tx: Transaction, action: NewCampaign) -> None:
    described = action.days is not None or action.so is not None
    exact = not action.sheet and described
    name = card_name(tx, SHEETS, action.sheet or action.name, exact=exact)
    length = action.length or _only_length(tx, name)
    tx.set(name=action.name, sheet=name, length=length, seed=action.seed, practice=action.practice)
    typed = action.typed
    if described:
        so = None if action.so is None else formats.COUNT.read(str(tx.amount(action.so)))
        first = not known_card(tx, SHEETS, name).lengths
        typed = replace(typed, lengths={length: Duration(action.days, so)}, more_lengths=True if first else None)
    idle_effects.check_card(tx, adopt_sheet(tx, typed))
    duration, sheet = _duration(tx), tx.campaign.sheet_card
    tx.set(days=duration.days, so=duration.so, interceptor=bool(sheet.interceptor))
    tx.heading(f"{action.name}: {title(length)}, {counted(tx.campaign.days, 'Day')}, {duration.so} SO")
    tx.say("Squadron: " + listed(f"{count} {title(level)}" for level, count in QUOTAS[length].items()) + ".")
    if sheet.aircraft:
        tx.say(f"Aircraft allowed: {listed(_allowance(name, each) for name, each in sheet.aircraft.items())}.")
    for text in briefing.sheet_rules(tx.campaign):
        tx.remind(text)


def _allowance(name: str, allowance: Allowance) -> str:
    return f"{name} ({commas(describe(allowance))})" if allowance != Allowance() else name


def _only_length(tx: Transaction, name: str) -> Length:
    """A sheet that has one length needs none said. One that has had only one typed in may yet have others."""
    sheet = known_card(tx, SHEETS, name)
    lengths = [length for length, duration in (sheet.lengths or {}).items() if duration.days]
    want = in_action("length", "Length", formats.one_of(Length), default=lengths[0] if lengths else "short")
    if sheet.more_lengths is False:
        want = want._replace(choices=tuple(lengths))
    if len(lengths) != 1:
        raise MissingValuesError("Choose the length of the campaign.", (want,))
    if sheet.more_lengths and not sheet.complete:
        tx.ask("Choose the length of the campaign.", want._replace(skippable=True))
    return lengths[0]


def _duration(tx: Transaction) -> Duration:
    sheet, name, length = tx.campaign.sheet_card, tx.campaign.sheet, tx.campaign.length
    duration = (sheet.lengths or {}).get(length, Duration())
    questions = {"days": f"Days in a {title(length)} campaign", "so": f"Starting SO for a {title(length)} campaign"}
    wants = [
        on_card(SHEETS, name, "lengths", length, key, question=question, slot=(key,))
        for key, question in questions.items()
        if getattr(duration, key) is None
    ]
    ask_of_sheet(tx, "interceptor", "aircraft", "does", "start_effects")
    if tx.env.asks:
        _ask_which_kind(tx)
    others = [other for other in sheet.lengths or () if other != length]
    only = f" (the box has {listed(others)})" if others else ""
    tx.ask(f"The {title(length)} figures of the Campaign Sheet '{name}' are not known{only}.", *wants)
    return duration


def _ask_which_kind(tx: Transaction) -> None:
    """Ask whether a sheet from the series' list is for Interceptors. The list does not say, and he met no form."""
    sheet = tx.campaign.sheet_card
    if sheet.more_lengths is not False or not sheet.unknown("interceptor"):
        return
    if not tx.env.asks:
        raise Refusal(
            f"The series' list does not say whether {tx.campaign.sheet} is an Interceptor campaign.",
            Step(EnterSheet(typed=Sheet(interceptor=True)), "If it is"),
            Step(EnterSheet(typed=Sheet(absent=("interceptor",))), "If it is not"),
        )
    want = on_card(SHEETS, tx.campaign.sheet, "interceptor", question="Is it an Interceptor campaign")
    tx.ask_later(want._replace(field=want.field._replace(text_format=formats.YES_NO, kind="needed")))


@rule
def choose_option(tx: Transaction, action: ChooseOption) -> None:
    tx.during("setup")
    options, option = tx.campaign.options, action.option
    if action.off and option not in options:
        raise Refusal(f"{title(option)} is not in play.", Step(ChooseOption(option), "To play with it"))
    if not action.off and option in options:
        raise Refusal(f"{title(option)} is already in play.", Step(ChooseOption(option, off=True), "To take it back"))
    cost = tx.amount(OPTION_COSTS[option])
    if action.off:
        tx.set(options=tuple(each for each in options if each != option))
        tx.book("so", Term(cost, f"{title(option)} taken back"))
        return
    variant(tx.campaign).check_option(option)
    tx.set(options=(*options, option))
    tx.pay(cost, title(option))


@rule
def choose_ruling(tx: Transaction, action: ChooseRuling) -> None:
    """A table may change its mind in mid-campaign; the switch then holds from that point on."""
    rulings = {name: value for name, value in tx.campaign.rulings.items() if name != action.name}
    default = tx.campaign.default_ruling(action.name)
    tx.set(rulings=rulings if action.value == default else {**rulings, action.name: action.value})
    tx.say(f"Ruling {action.name} is now {action.value}.")


@rule
def finish(tx: Transaction, action: FinishSetup) -> None:
    tx.during("setup")
    _settle_sheet(tx)
    campaign = tx.campaign
    if not campaign.pilots:
        raise Refusal("The squadron has no Pilots.", Step(AddPilot(BLANK, BLANK), "Add them with"))
    if action.day and action.day > campaign.days:
        last_day = Step(FinishSetup(campaign.days), "The latest start is")
        raise Refusal(f"The campaign has only {counted(campaign.days, 'Day')}.", last_day)
    faults = _faults(tx, taking_over=action.day is not None)
    tx.require(
        not faults,
        f"The squadron is not ready: {'; '.join(faults)}.",
        NEXT_STEP,
        Step(Remove(BLANK), "To take someone out"),
    )
    idle_effects.check_spaces(tx, campaign.sheet_card, standard=not campaign.interceptor)
    for who in campaign.crews:
        tx.set_crew(who, drafted=None, paid=0)
        if action.day is None:
            skills.ask_about(tx, who)
    if action.day is None:
        _do_what_comes_first(tx)
    tx.set(phase="daily-operations", day=action.day or 1)
    tx.heading(f"Day {tx.campaign.day} of {campaign.days} begins, with {tx.campaign.so} SO")
    if action.day is None:
        triggers.begin_day(tx)
    if action.day:
        tx.remind("Bring SO, VP, tracks, Stress, XP and Targets up to date.", Step(Adjust(), "Use"))


def _do_what_comes_first(tx: Transaction) -> None:
    """Do what the sheet and the crews' cards give at once, such as a Skill's starting XP."""
    reach = effects.Reach(tx.campaign.present, tx.campaign.crews, "campaign", earn=crew.add_xp)
    for name, clause, kind, owner in lasting.everywhere(tx.campaign, tx.campaign.crews):
        if kind in ("sheet", "own") and not moment(clause) and (keys := at_once(clause)):
            once = Effects(**{key: getattr(clause, key) for key in keys}, pilots=clause.pilots, die=clause.die)
            effects.apply(tx, once, name, reach._replace(owner=owner))


def _settle_sheet(tx: Transaction) -> None:
    """Learn what holds from Day 1: the kind of campaign, and the effects on the tracks' starting spaces."""
    if tx.campaign.sheet_card.unknown("interceptor"):
        adopt_sheet(tx)
        _ask_which_kind(tx)
    if tx.campaign.sheet_card.interceptor and not tx.campaign.interceptor:
        tx.set(interceptor=True)
        for option in tx.campaign.options:
            variant(tx.campaign).check_option(option)
    tracks.ask_about(tx, *tx.campaign.sheet_card.start_effects or ())


def _faults(tx: Transaction, *, taking_over: bool) -> list[str]:
    campaign, faults = tx.campaign, []
    if not taking_over:
        left = vacancies(campaign)
        if short := [f"{count} {title(level)}" for level, count in left.items() if count > 0]:
            faults.append(f"it lacks {listed(short)}")
        if over := [f"{-count} {title(level)}" for level, count in left.items() if count < 0]:
            faults.append(f"it has {listed(over)} too many")
        posts = (("GCI Crew", campaign.gci), ("CO", campaign.co), ("Zampolit", campaign.zampolit))
        if empty := [post for post, holder in posts if not holder]:
            faults.append(f"it has no {listed(empty, 'or')}")
        if campaign.gci and (campaign.gci.drafted or campaign.gci.level) != "average":
            faults.append("its GCI Crew must start at Average")
    if campaign.so < 0:
        faults.append(f"it costs {-campaign.so} SO more than you have")
    return faults
