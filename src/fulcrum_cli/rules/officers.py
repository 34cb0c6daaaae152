"""The Commanding Officer and the Zampolit (chapters 5, 14 and 15). They are always two people."""

from fulcrum_cli.model.actions.setup import ChooseCo, ChooseZampolit
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.errors import Refusal, Want
from fulcrum_cli.model.facts import Term
from fulcrum_cli.model.names import choose, fold, listed
from fulcrum_cli.model.vocabulary import LEVELS, title
from fulcrum_cli.rules import crew, dice, skills
from fulcrum_cli.rules.books import Books

POSTS = {"co": "CO", "zampolit": "Zampolit"}


def experienced(campaign: Campaign, who: str) -> bool:
    return crew.rank(campaign, who) >= LEVELS.index("skilled")


def eligible(campaign: Campaign, post: str) -> list[str]:
    other = campaign.zampolit if post == "co" else campaign.co
    return [who for who in campaign.present if who != other]


def appoint(books: Books, post: str, who: str) -> None:
    if who not in (others := eligible(books.campaign, post)):
        other = POSTS["zampolit" if post == "co" else "co"]
        refusal = f"{books.campaign.called(who)} is the {other}, and cannot also be the {POSTS[post]}."
        raise Refusal(refusal, f"Choose from: {', '.join(others)}." if others else "Add another Pilot first.")
    books.set(**{post: who})
    books.say(f"is the {POSTS[post]}", who, post)


def vacate(books: Books, who: str) -> None:
    books.set(**{post: None for post in POSTS if getattr(books.campaign, post) == who})


def choose_co(books: Books, action: ChooseCo) -> None:
    books.during("setup")
    campaign, who = books.campaign, books.who(action.pilot)
    fit = [each for each in eligible(campaign, "co") if experienced(campaign, each)]
    books.table.require(
        experienced(campaign, who),
        f"{campaign.called(who)} is {title(campaign.pilots[who].level)}; the first CO must be Skilled or better.",
        f"Choose from: {', '.join(fit)}." if fit else "",
    )
    appoint(books, "co", who)


def choose_zampolit(books: Books, action: ChooseZampolit) -> None:
    books.during("setup")
    typed, before = action.pilot or "random", books.campaign.zampolit
    if fold(typed) == "random" and not books.campaign.co:
        raise Refusal("The Zampolit is drawn from everyone but the CO.", "First: fulcrum setup co PILOT")
    _name_zampolit(books, typed)
    if before and before != books.campaign.zampolit:
        for name in books.campaign.pilots[before].skills:
            if skills.skill_card(books.campaign, name).zampolit:
                refund_skill(books, before, name)


def refund_skill(books: Books, who: str, typed: str) -> None:
    bought = dict(books.campaign.pilots[who].skills)
    name = choose(typed, list(bought), f"Skill of {books.campaign.called(who)}")
    books.say(f"gives up {name}", who)
    books.book("so", Term(bought.pop(name), f"{name} taken back"))
    books.set_crew(who, skills=bought)


def _name_zampolit(books: Books, typed: str) -> None:
    if fold(typed) != "random":
        appoint(books, "zampolit", books.on_roster(typed))
    elif pool := eligible(books.campaign, "zampolit"):
        appoint(books, "zampolit", dice.pick(books, pool, "Zampolit", books.campaign.called))
    else:
        raise Refusal("There is nobody to draw as Zampolit.", "Add a Pilot first.")


def fill_posts(books: Books, co: str | None, zampolit: str | None, *, insist: bool) -> None:
    """Fill the empty posts, the CO's first (ruling P20). Without `insist`, an open choice is left open."""
    wants = []
    if not books.campaign.co:
        senior = crew.most_senior(books.campaign, eligible(books.campaign, "co"))
        if co or len(senior) == 1:
            appoint(books, "co", who := books.on_roster(co) if co else senior[0])
            refusal = f"The new CO must be of the highest Skill Level: {listed(senior, 'or')}."
            books.table.require(who in senior, refusal)
            books.set(co_chosen_on=books.campaign.day)
        elif senior:
            wants.append(Want("--co", "New CO", tuple(senior)))
    if not books.campaign.zampolit:
        pool = eligible(books.campaign, "zampolit")
        if not wants and (zampolit or len(pool) == 1):
            _name_zampolit(books, zampolit or pool[0])
        elif pool and not zampolit:
            wants.append(Want("--zampolit", "New Zampolit", (*pool, "random"), "random"))
    if insist:
        books.table.ask(f"The squadron needs a new {listed(POSTS[want.flag[2:]] for want in wants)}.", *wants)
