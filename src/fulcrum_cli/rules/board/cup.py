"""The Site and Bandit cup (chapters 3 and 7): the sheet's list of counters, or the player's own draws."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from fulcrum_cli.model.board import Enemy
from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards import formats
from fulcrum_cli.model.cards.box import ENEMIES
from fulcrum_cli.model.cards.missing import in_action, on_card
from fulcrum_cli.model.cards.schema import EnemyCard
from fulcrum_cli.model.display import APPROACH, MIDDLE_RINGS, PRE_APPROACH, Area, turned
from fulcrum_cli.model.errors import Refusal
from fulcrum_cli.model.names import distinct, fold, listed
from fulcrum_cli.model.remedies import Add
from fulcrum_cli.model.vocabulary import EnemyKind
from fulcrum_cli.rules.board import state
from fulcrum_cli.rules.core import dice
from fulcrum_cli.rules.core.cards import adopt_card
from fulcrum_cli.rules.core.naming import card_name
from fulcrum_cli.rules.core.transaction import Transaction

MOST = 40  # counters in one draw
BLANKS = ("none", "no", "blank", "nosite", "nobandit")


class Drawn(NamedTuple):
    name: str
    counter: int | None = None


def in_the_cup(campaign: Campaign, *aside: int) -> list[int]:
    """Each counter that could be drawn, as its place in the sheet's list."""
    board = state.of(campaign)
    out = Counter((*aside, *board.revealed, *(enemy.counter for enemy in board.enemies.values())))
    return [at for at, each in enumerate(campaign.sheet_card.cup or ()) for _ in range(each.count - out[at])]


class Cup:
    """Lasts for one action."""

    def __init__(self, tx: Transaction, typed: tuple[str, ...] = ()) -> None:
        self.tx, self.typed = tx, list(typed)
        self.blanks: list[int] = []  # set aside until the whole draw is over (ruling M6)

    def by_hand(self) -> bool:
        return bool(self.typed) or state.of(self.tx.campaign).by_hand

    def ask(self, question: str, default: str = "none") -> str | None:
        """The next physical draw; None for a blank."""
        if not self.typed:
            self.tx.ask_pending()  # an answer may change what is to be drawn
            self.tx.ask(
                "Draw from the cup, and say what comes.",
                in_action(
                    "drawn", question, formats.each(formats.name_of("ENEMY")), default=(default,) if default else None
                ),
            )
        typed = self.typed.pop(0)
        return None if fold(typed) in BLANKS else typed

    def draw(self, kind: EnemyKind, question: str, *, redraw: bool = False) -> Drawn | None:
        """None for a blank, unless blanks are to be drawn again."""
        if self.by_hand():
            typed = self.ask(question, "" if redraw else "none")
            if typed:
                return Drawn(typed)
            return self.draw(kind, question, redraw=True) if redraw else None
        return self._deal(kind, redraw=redraw)

    def _deal(self, kind: EnemyKind, *, redraw: bool) -> Drawn | None:
        """From the sheet's list, less the counters that are out of the cup."""
        counters = self.tx.campaign.sheet_card.cup or ()
        left = in_the_cup(self.tx.campaign, *self.blanks)
        names = [each.site if kind == "site" else each.bandit for each in counters]
        if redraw:
            left = [at for at in left if names[at]] or self._again(names, kind)
        if not left:
            self.tx.warn("The cup is empty.")
            return None
        at = dice.deal(self.tx, left, kind.title())
        if name := names[at]:
            return Drawn(name, at)
        self.blanks.append(at)
        return None

    def _again(self, names: list[str | None], kind: EnemyKind) -> list[int]:
        """An Objective must be something, so a cup that has run out lends a counter twice."""
        if not any(names):
            raise Refusal(f"The cup has no {kind.title()} for an Objective.", Add("drawn", "To name one"))
        self.tx.warn(f"The cup has no {kind.title()} left for an Objective, so one is used twice.")
        return [at for at, name in enumerate(names) if name]

    def reveal(self, *, objective: bool) -> Drawn | None:
        """A Bogey's counter. Blank or not, and whatever becomes of it, it is not drawn again on this Mission."""
        blanks = len(self.blanks)
        drawn = self.draw("bandit", "", redraw=objective)
        taken = [drawn.counter or 0] if drawn else self.blanks[blanks:]
        del self.blanks[blanks:]
        state.change(self.tx, revealed=(*state.of(self.tx.campaign).revealed, *taken))
        return Drawn(drawn.name) if drawn else None

    def return_blanks(self) -> None:
        self.blanks.clear()

    def close(self) -> None:
        if self.typed:
            self.tx.warn(f"Not drawn, as the rules call for no more: {', '.join(self.typed)}.")


def read_counter(tx: Transaction, typed: str, kind: EnemyKind) -> str:
    """Copy a counter into the campaign, and return its name. The draw tells whether it is a Site or a Bandit."""
    name = card_name(tx, ENEMIES, typed)
    card = adopt_card(tx, ENEMIES, name)
    if card.kind not in (None, kind):
        raise Refusal(f"{name} is a {str(card.kind).title()}, and this draw is for a {kind.title()}.", "Turn it over.")
    if card.kind is None:
        adopt_card(tx, ENEMIES, name, EnemyCard(kind=kind))
    return name


def _lacking(campaign: Campaign, enemies: Iterable[Enemy], *keys: str) -> list[str]:
    """Return the names of those of these counters that might fire, and of which one of these values is unknown."""
    cards = ((enemy, state.card(campaign, enemy)) for enemy in enemies)
    return distinct(enemy.name for enemy, card in cards if any(map(card.unknown, keys)) and state.armed(enemy, card))


def ask_for_numbers(tx: Transaction, enemies: Iterable[Enemy], key: str) -> None:
    """Ask for the Range or the Attack numbers of those of these counters that might fire."""
    names = _lacking(tx.campaign, enemies, key)
    if wants := [on_card(ENEMIES, name, key) for name in names if adopt_card(tx, ENEMIES, name).unknown(key)]:
        tx.ask(f"The board now needs more of {listed(want.about for want in wants)}.", *wants)


def unread(campaign: Campaign) -> list[str]:
    """Return the names of the counters on the board whose fire cannot be worked out yet."""
    return _lacking(campaign, state.enemies(campaign).values(), "attack", "range")


def read_ranges(tx: Transaction) -> None:
    """Ask for the Range of each counter that might fire. A Site's Angle of Attack counter waits for that."""
    ask_for_numbers(tx, state.enemies(tx.campaign).values(), "range")
    if tx.campaign.sheet_card.angles:
        for key in lacking_angles(tx.campaign):
            draw_angle(tx, key)


def place(tx: Transaction, drawn: Drawn, kind: EnemyKind, area: Area, *, objective: bool = False) -> str:
    """Put a counter on the board, and return its id. Until the fight begins, none of its numbers is needed."""
    key = enter(tx, Enemy(kind, read_counter(tx, drawn.name, kind), area, objective, counter=drawn.counter))
    draw_angle(tx, key)
    if state.of(tx.campaign).turn:
        read_ranges(tx)
    return key


def enter(tx: Transaction, enemy: Enemy) -> str:
    board = state.of(tx.campaign)
    key = f"{enemy.kind[0]}{board.serial + 1}"
    state.change(tx, serial=board.serial + 1, enemies={**board.enemies, key: enemy})
    return key


def needs_angle(campaign: Campaign, enemy: Enemy) -> bool:
    """Ruling C13."""
    sheet, card = campaign.sheet_card, state.card(campaign, enemy)
    used = sheet.angle_of_attack is not False and (not card.naval or bool(sheet.naval_angles))
    return used and enemy.kind == "site" and bool(card.range) and enemy.area in MIDDLE_RINGS


def lacking_angles(campaign: Campaign) -> list[str]:
    every = state.enemies(campaign).items()
    return [key for key, enemy in every if enemy.red is None and needs_angle(campaign, enemy)]


def draw_angle(tx: Transaction, key: str) -> None:
    """The sheet's patterns are written for a Site on the north side, and turned to point outward from this one.

    Each is one counter. Only when all are on the board is one used twice.
    """
    board, patterns = state.of(tx.campaign), tx.campaign.sheet_card.angles
    enemy = replace(board.enemies[key], red=None, angle=None)
    if needs_angle(tx.campaign, enemy) and patterns and not board.by_hand:
        quarters = APPROACH.index(enemy.area) if enemy.area in APPROACH else PRE_APPROACH.index(enemy.area) // 2
        out = {each.angle for other, each in board.enemies.items() if other != key}
        every = range(len(patterns))
        at = dice.deal(tx, [at for at in every if at not in out] or every, "Angle of Attack")
        red = tuple(dict.fromkeys((enemy.area, *(turned(area, quarters) for area in patterns[at]))))
        enemy = replace(enemy, red=red, angle=at)
    state.change(tx, enemies={**board.enemies, key: enemy})
