"""Campaign Set Up (chapter 5) and the choice of Optional Rules (chapter 15)."""

from fulcrum_cli.model.actions.setup import ChooseOption, ChooseRuling, FinishSetup, NewCampaign
from fulcrum_cli.model.box import SHEETS
from fulcrum_cli.model.cards import Duration
from fulcrum_cli.model.errors import Refusal, Want
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.figures import OPTION_COSTS, QUOTAS
from fulcrum_cli.model.names import counted, listed
from fulcrum_cli.model.vocabulary import RULINGS, title
from fulcrum_cli.rules import crew, skills
from fulcrum_cli.rules.books import Books
from fulcrum_cli.rules.sequence import next_step, vacancies
from fulcrum_cli.rules.variant import variant


def new_campaign(books: Books, action: NewCampaign) -> None:
    name = books.card_name(SHEETS, action.sheet or action.name, exact=not action.sheet)
    books.set(name=action.name, sheet=name, length=action.length, seed=action.seed, practice=action.practice)
    sheet = books.sheet(action.typed)
    duration = (sheet.lengths or {}).get(action.length, Duration())
    length = title(action.length)
    wants = [Want("--days", f"Days in a {length} campaign")] if duration.days is None else []
    wants += [Want("--so", f"Starting SO for a {length} campaign")] if duration.so is None else []
    if wants:
        others = [other for other in sheet.lengths or () if other != action.length]
        only = f" (the box has {listed(others)})" if others else ""
        books.table.ask(f"The {length} figures of the Campaign Sheet '{name}' are not known{only}.", *wants)
    books.set(days=duration.days, so=duration.so, interceptor=bool(sheet.interceptor))
    books.heading(f"{action.name}: {length}, {counted(books.campaign.days, 'Day')}, {duration.so} SO")
    books.say("Squadron: " + listed(f"{count} {title(level)}" for level, count in QUOTAS[action.length].items()) + ".")


def choose_option(books: Books, action: ChooseOption) -> None:
    books.during("setup")
    options, option = books.campaign.options, action.option
    if (option in options) != action.off:
        state = "is not in play" if action.off else "is already in play"
        raise Refusal(f"{title(option)} {state}.", f"To take it back: fulcrum setup option {option} --off")
    cost = books.amount(OPTION_COSTS[option])
    if action.off:
        books.set(options=tuple(each for each in options if each != option))
        books.book("so", Term(cost, f"{title(option)} taken back"))
        return
    variant(books.campaign).check_option(option)
    books.set(options=(*options, option))
    books.pay(cost, title(option))


def choose_ruling(books: Books, action: ChooseRuling) -> None:
    """A table may change its mind in mid-campaign; the switch then holds from that point on."""
    rulings = {name: value for name, value in books.campaign.rulings.items() if name != action.name}
    books.set(rulings=rulings if action.value == RULINGS[action.name][0] else {**rulings, action.name: action.value})
    books.say(f"Ruling {action.name} is now {action.value}.")


def finish(books: Books, action: FinishSetup) -> None:
    books.during("setup")
    campaign = books.campaign
    if not campaign.pilots:
        raise Refusal("The squadron has no Pilots.", "Add them with: fulcrum setup pilot CALLSIGN LEVEL")
    if action.day and action.day > campaign.days:
        raise Refusal(f"The campaign has only {counted(campaign.days, 'Day')}.", f"Give a --day up to {campaign.days}.")
    faults = _faults(books, taking_over=action.day is not None)
    step = next_step(campaign)
    books.table.require(
        not faults,
        f"The squadron is not ready: {'; '.join(faults)}.",
        f"Next: fulcrum {step.usage}" if step and step.command != "setup done" else "Use setup remove, or undo.",
    )
    for who in campaign.crews:
        books.set_crew(who, drafted=None, paid=0)
        for name, skill in skills.usable(campaign, who).items():
            if skill.xp and action.day is None:
                crew.add_xp(books, who, Term(skill.xp, name))
    books.set(phase="daily-operations", day=action.day or 1)
    books.heading(f"Day {books.campaign.day} of {campaign.days} begins, with {campaign.so} SO")
    if action.day:
        books.remind("Bring SO, VP, tracks, Stress, XP and Targets up to date with: fulcrum adjust")


def _faults(books: Books, *, taking_over: bool) -> list[str]:
    campaign, faults = books.campaign, []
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
