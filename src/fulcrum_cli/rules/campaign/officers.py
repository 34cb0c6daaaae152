"""The Commanding Officer and the Zampolit (chapters 5, 14 and 15). They are always two people."""

from fulcrum_cli.model.actions import BLANK
from fulcrum_cli.model.actions.setup import ChooseCo, ChooseZampolit
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.missing import in_action
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.names import choose, fold, listed
from fulcrum_cli.model.remedies import Step
from fulcrum_cli.model.vocabulary import LEVELS, title
from fulcrum_cli.rules.core import crew, dice, skills
from fulcrum_cli.rules.core.roster import find_pilot, on_roster
from fulcrum_cli.rules.core.transaction import Transaction, rule

POSTS = {"co": "CO", "zampolit": "Zampolit"}


def experienced(campaign: Campaign, who: str) -> bool:
    return crew.rank(campaign, who) >= LEVELS.index("skilled")


def eligible(campaign: Campaign, post: str) -> list[str]:
    other = campaign.zampolit if post == "co" else campaign.co
    return [who for who in campaign.present if who != other]


def appoint(tx: Transaction, post: str, who: str) -> None:
    others = eligible(tx.campaign, post)
    if who not in others:
        other = POSTS["zampolit" if post == "co" else "co"]
        refusal = f"{tx.campaign.called(who)} is the {other}, and cannot also be the {POSTS[post]}."
        raise Refusal(refusal, f"Choose from: {', '.join(others)}." if others else "Add another Pilot first.")
    tx.set(**{post: who})
    tx.say(f"is the {POSTS[post]}", who, "co" if post == "co" else "zampolit")


def vacate(tx: Transaction, who: str) -> None:
    tx.set(**{post: None for post in POSTS if getattr(tx.campaign, post) == who})


@rule
def choose_co(tx: Transaction, action: ChooseCo) -> None:
    tx.during("setup")
    campaign, who = tx.campaign, find_pilot(tx, action.pilot)
    fit = [each for each in eligible(campaign, "co") if experienced(campaign, each)]
    tx.require(
        experienced(campaign, who),
        f"{campaign.called(who)} is {title(campaign.pilots[who].level)}; the first CO must be Skilled or better.",
        f"Choose from: {', '.join(fit)}." if fit else "",
    )
    appoint(tx, "co", who)


@rule
def choose_zampolit(tx: Transaction, action: ChooseZampolit) -> None:
    tx.during("setup")
    typed, before = action.pilot or "random", tx.campaign.zampolit
    if fold(typed) == "random" and not tx.campaign.co:
        raise Refusal("The Zampolit is drawn from everyone but the CO.", Step(ChooseCo(BLANK), "First"))
    _name_zampolit(tx, typed)
    if before and before != tx.campaign.zampolit:
        for name in tx.campaign.pilots[before].skills:
            if skills.skill_card(tx.campaign, name).zampolit:
                refund_skill(tx, before, name)


def refund_skill(tx: Transaction, who: str, typed: str) -> None:
    bought = dict(tx.campaign.pilots[who].skills)
    name = choose(typed, list(bought), f"Skill of {tx.campaign.called(who)}")
    tx.say(f"gives up {name}", who)
    tx.book("so", Term(bought.pop(name), f"{name} taken back"))
    tx.set_crew(who, skills=bought)


def _name_zampolit(tx: Transaction, typed: str) -> None:
    if fold(typed) != "random":
        appoint(tx, "zampolit", on_roster(tx, typed))
    elif pool := eligible(tx.campaign, "zampolit"):
        appoint(tx, "zampolit", dice.pick(tx, pool, "Zampolit", tx.campaign.called))
    else:
        raise Refusal("There is nobody to draw as Zampolit.", "Add a Pilot first.")


def fill_posts(tx: Transaction, co: str | None, zampolit: str | None, *, insist: bool) -> None:
    """Fill the empty posts, the CO's first (ruling P20). Without `insist`, an open choice is left open."""
    wants = []
    if not tx.campaign.co:
        senior = crew.most_senior(tx.campaign, eligible(tx.campaign, "co"))
        if co or len(senior) == 1:
            who = on_roster(tx, co) if co else senior[0]
            appoint(tx, "co", who)
            refusal = f"The new CO must be of the highest Skill Level: {listed(senior, 'or')}."
            tx.require(who in senior, refusal)
            tx.set(co_chosen_on=tx.campaign.day)
        elif senior:
            wants.append(in_action("co", "New CO", formats.each(formats.PILOT), choices=tuple(senior)))
    if not tx.campaign.zampolit:
        pool = eligible(tx.campaign, "zampolit")
        if not wants and (zampolit or len(pool) == 1):
            _name_zampolit(tx, zampolit or pool[0])
        elif pool and not zampolit:
            wants.append(
                in_action("zampolit", "New Zampolit", formats.PILOT, choices=(*pool, "random"), default="random")
            )
    if insist:
        tx.ask(f"The squadron needs a new {listed(POSTS[want.slot[0]] for want in wants)}.", *wants)
