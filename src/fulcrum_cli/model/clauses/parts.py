"""One part of a sentence, such as `a random Pilot takes 2 Stress`, and the effect that it names."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, get_args

from msgspec.structs import replace

from fulcrum_cli.model.clauses import audience
from fulcrum_cli.model.clauses.effects import ALL_STRESS, Attacks, Effects, RollKey
from fulcrum_cli.model.clauses.phrases import FIGURE
from fulcrum_cli.model.clauses.scanning import NotUnderstood, Token
from fulcrum_cli.model.clauses.structure import LIMITS
from fulcrum_cli.model.clauses.writing import COUNTED, WORDED
from fulcrum_cli.model.vocabulary import TRACKS

WHOLE = {key for key in WORDED if key not in LIMITS} | {"cancel", "nothing"}  # effects that are one phrase
COUNTER_NOUNS = ("sites", "bandits", "both")
_ROLL_NOUNS = get_args(RollKey)
_WHOSE_ROLLS = {"sites": "site_rolls", "bandits": "bandit_rolls", "both": "enemy", "enemy": "enemy"}
_OF_A_TARGET = ("extra_hits", "turns", "max_aircraft", "wp_penalty", "mission_stress")
_BY_LENGTH = ("so", "vp", "stress", "xp", *TRACKS)


@dataclass
class Part:
    joint: str  # what parts it from the one before; empty where nothing does
    tokens: list[Token] = field(default_factory=list)
    is_traded: bool = False  # it is the price of the part before, or what that buys
    shares: bool = False  # it has no verb of its own, so what limits its neighbour may limit it too

    def all(self, *slots: str) -> list[Token]:
        return [token for token in self.tokens if token.slot in slots]

    def get(self, slot: str) -> Any:
        """Return the value in a slot, or None. Two values have no meaning."""
        values = {token.value for token in self.all(slot)}
        self.require(len(values) < 2)
        return next(iter(values), None)

    def require(self, ok: object) -> None:
        if not ok:
            raise NotUnderstood((min(each.start for each in self.tokens), max(each.end for each in self.tokens)))

    def place(self, *slots: str) -> int:
        """Return the place of the first token in one of these slots."""
        return next((at for at, token in enumerate(self.tokens) if token.slot in slots), len(self.tokens))

    def after(self, token: Token, *fillers: str) -> bool:
        """Whether one of these small words comes just before a token."""
        at = self.tokens.index(token)
        return at > 0 and self.tokens[at - 1].slot == "filler" and self.tokens[at - 1].value in fillers

    @property
    def nouns(self) -> list[str]:
        return list(dict.fromkeys(token.value for token in self.all("noun")))

    @property
    def is_an_effect(self) -> bool:
        return bool(self.all("noun", "amount", "ring", "numbers", *WHOLE))

    @property
    def amount_first(self) -> bool:
        return self.place("amount", "article") < self.place("noun")

    @property
    def is_signed(self) -> bool:
        return any(token.value[0] in "+-" for token in self.all("amount"))

    @property
    def waits_for_its_amount(self) -> bool:
        """As `after seeing a Bandit's roll` does, and `choose a track`."""
        is_chosen = self.nouns == ["a track"] and not self.all("verb")
        is_seen = self.nouns and any(token.value == "seen" for token in self.all("when"))
        return bool(is_chosen or is_seen) and not self.all("amount", "face")

    def has_subject(self, slot: str, *values: str) -> bool:
        """Whether it begins with a token in this slot, and with one of these values if any are given."""
        return any(first.slot == slot and (not values or first.value in values) for first in self.tokens[:1])

    def is_full_for(self, token: Token) -> bool:
        """Whether a token must begin another part, as in `+1 Stress -2 SO`."""
        if self.all(*WHOLE):
            return token.slot in ("amount", "verb", "noun", *WHOLE)
        if not (self.nouns and self.all("amount", "article")) or self.waits_for_its_amount:
            return False
        if token.value == "rolls" and self.nouns[-1] in _ROLL_NOUNS:  # after an Attack roll, take 2 from the roll
            return False
        if token.slot == "noun" and token.value in self.nouns:
            return token.value not in TRACKS  # move the Intel counter 1 space left on the Intel track
        if token.slot == "noun":
            return not _whose_rolls([*self.nouns, token.value]) and not _whose_rolls([token.value, *self.nouns])
        if token.slot == "verb" and self.has_subject("filler", "choose", "select", "pick") and not self.all("verb"):
            return False
        return token.slot in ("verb", *WHOLE) or (token.slot == "amount" and bool(self.all("amount")))


def _whose_rolls(nouns: list[str]) -> str | None:
    return _WHOSE_ROLLS.get(nouns[0]) if nouns[1:] and set(nouns[1:]) <= {"attack_rolls", "rolls"} else None


def effects_of(part: Part) -> Iterator[tuple[str, object]]:
    """Yield the key and the value of what a part does."""
    if whole := part.all(*WHOLE):
        part.require(len(whole) == 1 and not part.all("noun", "amount", "verb", "sign", "way", "ring", "numbers"))
        part.require(
            whole[0].value and (whole[0].slot != "trait" or part.all("filler", "targets", "only", "titled", "of_it"))
        )
        yield whole[0].slot, whole[0].value
    elif part.all("numbers") or (part.all("loose") and any("/" in each.value for each in part.all("amount"))):
        yield "attacks", _attacks(part)
    elif part.all("face"):
        key = _key(part)
        part.require(key in _ROLL_NOUNS and not part.all("amount", "sign") and part.get("verb") in (None, "set"))
        yield "die_becomes", (key, part.get("face"))
    elif (key := _key(part)) == "all stress":
        part.require(not part.all("amount", "sign") and part.get("verb") in ("remove", "lose", "recover"))
        yield "stress", ALL_STRESS
    elif key == "each track":
        yield from ((track, _amount(part, track)) for track in TRACKS)
    elif key == "a track":
        yield "one_of", tuple(replace(Effects(), **{track: _amount(part, track)}) for track in TRACKS)
    else:
        for each in ("sites", "bandits") if key == "both" else (key,):
            each = _with_ring(part, each)
            yield each, _amount(part, each)


def _attacks(part: Part) -> Attacks:
    amounts = [token.value for token in part.all("amount")]
    typed = part.get("numbers") or amounts.pop()
    part.require(len(amounts) < 2 and typed[0].isdecimal())
    numbers = tuple(map(int, typed.split("/")))
    times = "".join(amounts) or str(max((token.value for token in part.all("attacked")), default=1))
    part.require(
        part.nouns in (["attack_rolls"], ["enemy", "attack_rolls"]) or (part.all("attacked") and not part.nouns)
    )
    part.require(part.get("verb") in (None, "suffer", "take") and not part.all("sign", "way", "ring", "face"))
    part.require(times.isdecimal() and 0 < int(times) <= 20 and numbers[0] and list(numbers) == sorted(numbers))
    return Attacks(numbers, int(times))


def _key(part: Part) -> str:
    """Return the key that its nouns stand for. Rolls that are made against an Aircraft are the enemy's."""
    nouns = part.nouns
    part.require(nouns and not part.all("attacked", "scattered"))
    if nouns[1:] and nouns[-1] == "rolls" and nouns[-2] in _ROLL_NOUNS and nouns[-2] != "enemy":
        nouns.pop()  # after seeing an Attack roll, change the die
    if len(nouns) == 2 and nouns[0] in _ROLL_NOUNS and part.after(part.all("noun")[1], "by", "of", "from"):
        nouns = nouns[::-1]
    part.require(
        not part.place("noun") < part.place("pilots") < part.tokens.index(part.all("noun")[-1]) or part.all("when")
    )
    if whose := _whose_rolls(nouns):
        part.require(not (part.has_subject("pilots") and part.get("verb") in ("gain", "take", "suffer")))
        return whose
    part.require(len(nouns) == 1)
    at_him = any(part.after(token, "against", "on", "at") for token in part.all("pilots"))
    at_him |= bool(part.all("loose")) and part.place("pilots") == part.place("loose") + 1 < len(part.tokens)
    if at_him and nouns[0] in ("attack_rolls", "rolls"):
        return "enemy"
    part.require(not (at_him and nouns[0] in _ROLL_NOUNS and nouns[0] != "enemy"))
    part.require(not any(token.value == "against" for token in part.all("filler")) or nouns[0] == "enemy")
    at_aircraft = (part.after(each, "on", "at") for each in part.all("filler") if each.value == "aircraft")
    part.require(nouns[0] not in ("attack_rolls", "rolls") or not any(at_aircraft))
    return nouns[0]


def _with_ring(part: Part, key: str) -> str:
    """One counter that is added to or removed from `Approach` may be meant for one of those Areas, and not for each."""
    ring = part.get("ring")
    part.require(not ring or key in COUNTER_NOUNS)
    if ring == "approach":
        part.require(part.is_signed or part.all("sign") or part.get("verb") in ("raise", "reduce"))
        part.require(part.place("ring") < part.place("noun") or not part.all("article"))
    return f"approach_{key}" if ring and ring != "center" else key


def _amount(part: Part, key: str) -> int | str:
    given = part.all("amount") or part.all("article")
    part.require(len(given) == 1)
    typed: str = given[0].value
    part.require(not part.after(given[0], "to", "from") and (part.is_signed or not part.after(given[0], "for", "at")))
    part.require("/" not in typed or key in _BY_LENGTH)
    part.require(not part.all("way") or key in TRACKS)
    _check_word_order(part, key, given[0])
    _check_the_subject(part, key)
    sign = _sign(part, key, typed)
    if "/" in typed:
        return typed.removeprefix("+") if sign > 0 or part.is_signed else f"-{typed}"
    part.require(int(typed))
    return sign * abs(int(typed))


def _check_word_order(part: Part, key: str, amount: Token) -> None:
    """Refuse what only looks like a modifier: `Sites get +1` is no new Site, and `1 more Attack` is no better roll."""
    at = part.tokens.index(amount)
    if key in _ROLL_NOUNS:
        signs = list(takewhile(lambda token: token.slot == "sign", part.tokens[at + 1 :]))
        is_a_count = [token.slot for token in part.tokens[at + 1 + len(signs) :][:1]] == ["noun"]
        is_a_count &= not any(token.value == -1 for token in signs) or bool(part.all("loose"))
        is_loose = part.amount_first and (part.all("loose") or part.nouns == ["enemy"])
        part.require(amount.slot == "amount" and not (is_a_count and (is_loose or not part.is_signed)))
    elif key.endswith(("sites", "bandits")) and not part.amount_first:
        verb, is_plain = part.get("verb"), at == part.place("noun") + 1 and not part.all("verb")
        part.require(is_plain or (verb in ("raise", "reduce") and part.after(amount, "by")))
    elif key == "wp_penalty":  # a sheet prints the penalty itself as a negative number
        part.require(not amount.value.startswith("-"))


def _check_the_subject(part: Part, key: str) -> None:
    """A Target has Hits and defenses, but no SO and no rolls. Whoever else gets Hits has scored them."""
    is_the_targets = part.has_subject("filler", "target", "this target")
    part.require(not is_the_targets or key in _OF_A_TARGET or key.endswith(("sites", "bandits")))
    if key == "extra_hits" and part.get("verb") in ("gain", "take"):
        part.require(is_the_targets or part.all("targets", "titled", "only") or part.has_subject("filler", "it"))
    if key in ("so", "vp", "xp") and part.get("verb") in ("gain", "score"):
        part.require(part.get("sign") != -1)  # less than what?


def _sign(part: Part, key: str, typed: str) -> int:
    verbs, verb = FIGURE if part.all("needed") else COUNTED[key].verbs, part.get("verb")
    part.require(not verb or verb in verbs)
    part.require(key == "wp_penalty" or not part.all("worse"))
    signs = {token.value for token in part.all("sign", "way", "worse")}
    if part.is_signed:
        signs.add(-1 if typed[0] == "-" else 1)
    part.require(len(signs) < 2)
    if verb and verbs[verb] < 0:
        part.require(not part.is_signed and not _has_inner_signs(typed) and (signs != {-1} or part.all("way")))
        part.require(signs != {1} or not part.all("way"))
        return -1
    if signs:
        part.require(not _has_inner_signs(typed) or part.is_signed)
        return int(signs.pop())
    small_words = [token for token in part.tokens[: part.place("pilots") - 1] if token.slot == "filler"]
    part.require(verbs.get(verb or "") and (verb or not small_words))
    return 1


def _has_inner_signs(typed: str) -> bool:
    """Whether a later figure of `1/2/3` has a sign of its own."""
    return "/-" in typed or "/+" in typed


def is_everyone(pilots: tuple[str, ...]) -> bool:
    return pilots in ((), (audience.ALL,))
