"""Reading clauses from a card's own words, or a player's shorthand.

A text is cut into sentences, and each of those into parts. A part names one effect, or limits those beside it. Wherever
a word is left over, or the text could be taken in two ways, nothing is read.
"""

import re
from collections.abc import Iterator

from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace

from fulcrum_cli.model.clauses import audience, structure
from fulcrum_cli.model.clauses.effects import Effects
from fulcrum_cli.model.clauses.parts import COUNTER_NOUNS, Part, effects_of, is_everyone
from fulcrum_cli.model.clauses.scanning import NotUnderstood, Scanner, Token
from fulcrum_cli.model.clauses.scope import LOOSE, TRIGGERS, Limit, limits_of_each
from fulcrum_cli.model.clauses.sentences import Sentence, sentences_of, share
from fulcrum_cli.model.clauses.structure import LIMITS, MODIFIERS, ON_ROLLS, ByKey, Single, bears_on
from fulcrum_cli.model.vocabulary import TRACKS

_EXEMPTIONS = ("free_evasion", "no_wp_penalty", "no_mission_stress")
_LABEL = re.compile(r"(?i)(bonus|penalty|improvement|optional) *:")


def read(text: str) -> Effects:
    """Return what a text says. Raises `NotUnderstood`, unless all of it is."""
    reader = _Reader(text)
    for sentence in sentences_of(Scanner(_with_reminder_quoted(text)).tokens()):
        reader.take(sentence)
    return reader.finish()


def _with_reminder_quoted(text: str) -> str:
    """All that follows `Reminder:` is its text."""
    before, *rest = re.split(r'(?i)(?<=\breminder:) *+(?!")', text, maxsplit=1)
    return before + "".join('"{}"'.format(each.strip().replace('"', '""')) for each in rest)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.singles: list[Single] = []
        self.last_part: Part | None = None
        self.conditions: ByKey = {}  # of the last effect, which `otherwise` turns round
        self.faces: set[int] = set()  # those that have an effect so far
        self.pilots: Token | None = None  # who was named last
        self.label: Limit = {}  # such as `Bonus:`, which holds for all that follows
        self.die_rolls = 0

    def take(self, sentence: Sentence) -> None:
        self.die_rolls += sum(len(part.all("die_roll")) for part in sentence)
        sentence[0].require(self.die_rolls < 2)
        effects = [part for part in sentence if part.is_an_effect]
        share(effects, self.last_part)
        for part in sentence:
            part.require(self.die_rolls or all(self._is_clearly_a_die(part, each) for each in part.all("die")))
            if labels := [each for each in part.all(*LIMITS) if _LABEL.match(self.text, each.start)]:
                self.label = {labels[0].slot: labels[0]} | {
                    key: self.label[key] for key in self.label.keys() & {"optional"}
                }
        had_a_condition, otherwise = bool(self.conditions), ByKey()
        read: list[Single] = []
        used: set[str] = set()
        every = limits_of_each(sentence)
        for part, own, leading in every:
            limit = self.label | leading | own
            if "otherwise" in limit:
                otherwise = otherwise or self._turned_round(part)
            read += self._singles(part, limit, own, otherwise if "otherwise" in limit else {}, used)
        for part, _, leading in every:
            part.require(leading.keys() <= used)
        sentence[0].require(sentence[0].joint != ";" or self.conditions or not had_a_condition or self.label)
        self.singles += self._as_a_choice(effects, read) if any("or" in each.joint for each in effects[1:]) else read
        self.last_part = effects[-1]

    def _is_clearly_a_die(self, part: Part, token: Token) -> bool:
        """Where no die is mentioned, `on 7+` must begin or end its part. `On a roll of 10` could be an attack's."""
        words = self.text[token.start : token.end].lower()
        if not part.all("bare"):
            return "die" in words or "d10" in words or not part.is_an_effect or part.nouns != ["extra_hits"]
        ends_it = token.end == max(each.end for each in part.tokens) and not words[-1].isdecimal()
        return words.startswith("on") and (part.tokens[0] == token or ends_it)

    def _turned_round(self, part: Part) -> ByKey:
        last = self.conditions
        if last.keys() - {"mission"} == {"outcome"} and last["outcome"] != "overkill":
            return last | {"outcome": "success" if last["outcome"] == "failure" else "failure"}
        if not last and self.singles and self.singles[-1].limits.get("optional"):
            return {"ignoring": True}
        rest = sorted(set(range(1, 11)) - self.faces)
        part.require(last.keys() == {"die"} and rest and rest[-1] - rest[0] == len(rest) - 1)
        return self._last_trigger() | {"die": (rest[0], rest[-1])}

    def _last_trigger(self) -> ByKey:
        return {
            key: value for last in self.singles[-1:] for key, value in last.limits.items() if key in ("when", "use")
        }

    def _singles(self, part: Part, limit: Limit, own: Limit, more: ByKey, used: set[str]) -> Iterator[Single]:
        if each := limit.pop("each", None):  # they each take 1 Stress
            limit.setdefault("pilots", each._replace(value=(audience.ALL,)))
            own = own | {"pilots": limit["pilots"]}
            used.add("each")
        part.require(not part.is_traded or limit.keys() & {"optional", "use"})  # or it may be no choice at all
        if (pilots := limit.get("pilots")) and pilots.value == (audience.HE,) and self.pilots:
            limit = limit | {"pilots": self.pilots}
        self.pilots = limit.get("pilots", self.pilots)
        is_bare = part.nouns in (["so"], ["vp"]) and not (part.is_signed or part.all("verb", "sign"))
        part.require(not (is_bare and "optional" in limit))  # it might be the price
        values = {slot: token.value for slot, token in limit.items() if slot != "otherwise"} | more
        if "die" in values and self.singles and "die" in self.singles[-1].limits:  # it is the same die
            values = self._last_trigger() | values
        conditions = ("die", "survivors", "rested", *(("outcome", "mission") if "outcome" in values else ()))
        self.conditions = {key: values[key] for key in conditions if key in values}
        if die := values.get("die"):
            part.require(die[0] <= die[1])
            self.faces |= set(range(die[0], die[1] + 1))
        for key, value in effects_of(part):
            if key in ("cancel", "nothing"):
                part.require(key == "nothing" or not part.all("pilots"))
                used |= limit.keys()
                yield Single(key, value, {})
                continue
            key, value, limits = _settled(part, key, value, dict(values))
            for slot in limit:
                bears = slot not in LIMITS or bears_on(slot, key) or key in ("one_of", "override_stress")
                bears |= slot == "pilots" and limit[slot].value == (audience.SQUADRON,) and key in ("so", "vp")
                part.require(bears or slot == "salvo" or (slot in LOOSE and slot not in own))
                used |= {slot} if bears or slot == "salvo" else set()
            yield structure.single(key, value, limits, limit.get("pilots"))

    @staticmethod
    def _as_a_choice(parts: list[Part], read: list[Single]) -> list[Single]:
        """Return `A or B` as one effect. With an `and` among them, it is not clear what the choice is."""
        triggers = [{key: value for key, value in each.limits.items() if key in TRIGGERS} for each in read]
        parts[-1].require(len(read) == len(parts) and all(each == triggers[0] for each in triggers))
        parts[-1].require("or" in parts[-1].joint and all(each.joint in (",", "or", "; or") for each in parts[1:]))
        parts[-1].require(not any(each.key in ("one_of", "cancel", "nothing", "override_stress") for each in read))
        is_a_list = all(each.key in TRACKS for each in read) or all(
            each.shares and not each.is_signed and not set(each.nouns) & {*TRACKS, *COUNTER_NOUNS} for each in parts[1:]
        )
        parts[-1].require(is_a_list or all(each.joint != "," for each in parts[1:]))
        options = (
            Effects(
                **{each.key: each.value}, **{key: value for key, value in each.limits.items() if key not in TRIGGERS}
            )
            for each in read
        )
        return [Single("one_of", tuple(options), triggers[0])]

    def finish(self) -> Effects:
        whole = NotUnderstood((0, len(self.text)))
        singles: list[Single] = []
        for each in self.singles:
            if each.key == "cancel":
                if not singles or singles[-1].key != "attacks":
                    raise whole
                cancel = "air" if each.value in ("air to air", "ata", "a2a") else "ground"
                singles[-1] = singles[-1]._replace(value=replace(singles[-1].value, cancel=cancel))
            elif each.key == "discard" and singles and singles[-1].key == "discard":
                singles[-1] = singles[-1]._replace(value=singles[-1].value + each.value)
            elif each.key != "nothing":
                singles.append(each)
        if len(singles) == 1 and singles[0].key in _EXEMPTIONS and "use" not in singles[0].limits:
            singles[0].limits.pop("optional", None)  # `he may` allows it, and nobody would decline
        groups = structure.joined(singles)
        picks = [pick for group in groups for pick in {each.pick for each in group} if pick]
        unrolled = self.die_rolls and not self.faces
        if not self.singles or unrolled or len(picks) != len(set(picks)):
            raise whole
        try:
            return convert(to_builtins(structure.together(map(structure.clause_of, groups))), Effects)
        except ValidationError:
            raise whole from None


def _settled(part: Part, key: str, value: object, limits: ByKey) -> tuple[str, object, ByKey]:
    """Return an effect and its limits as a clause holds them, where the words alone would say something else."""
    if limits.pop("ignoring", None):
        part.require(
            key == "stress" and limits.get("pilots", ("co",)) == ("co",) and isinstance(value, int) and value > 0
        )
        return "override_stress", value, {}
    if key == "attacks" and part.all("unnumbered"):  # each goes at one at random
        del limits["pilots"]
    if limits.pop("aimed", None) and key in ("atg", "attack_rolls", "cannon", "rolls"):
        limits["against"] = "target"
    if limits.pop("targets", None):
        part.require(key in MODIFIERS and not MODIFIERS[key].each_pilot)
        limits.setdefault("lasts", "play")
    for_a_mission = limits.get("lasts") in ("mission", "next-mission") or (
        "mission" in limits and "outcome" not in limits
    )
    if key == "stress" and is_everyone(limits.get("pilots", ())) and for_a_mission and "when" not in limits:
        key = "mission_stress" if isinstance(value, int) and "outcome" not in limits else key
    elif key == "stress" and part.get("sign") == -1 and part.get("verb") in ("take", "suffer", "gain"):
        part.require(for_a_mission or limits.get("when") == "each-mission")  # less than what?
        key = "mission_stress"
    if key in MODIFIERS:
        _settle_modifier(part, key, limits)
    else:
        _settle_at_once(part, key, limits)
    return key, value, limits


def _settle_modifier(part: Part, key: str, limits: ByKey) -> None:
    is_limited = "use" in limits or "first" in limits
    if limits.get("when") in ("each-day", "each-mission", "morning") and not limits.keys() & {"die", "outcome"}:
        del limits["when"]
        limits |= {} if is_limited else {"lasts": limits.get("lasts", "campaign")}
    if key == "die_becomes":
        limits["when"] = "seen"
    if limits.get("when") == "demand" or (limits.get("when") == "seen" and not is_limited):
        del limits["when"]
    is_for_one = part.all("single") or key == "die_becomes" or limits.get("when") == "seen"
    if is_for_one and "first" not in limits:
        part.require("use" in limits)
    if not is_limited or limits.get("when") == "seen":
        limits.pop("salvo", None)
    if limits.get("salvo") or (is_limited and part.all("loose") and "when" not in limits):
        limits["salvo"] = True
    part.require(key in ON_ROLLS or limits.get("when") == "kill" or not limits.keys() & {"first", "against"})
    part.require(key in (*ON_ROLLS, "free_evasion") or "use" not in limits or "when" in limits)
    if limits.get("when") != "kill":
        part.require(key not in ("enemy", "site_rolls", "bandit_rolls", "csar", "ecm") or "against" not in limits)


def _settle_at_once(part: Part, key: str, limits: ByKey) -> None:
    part.require(
        limits.get("when") != "seen" and (limits.get("when") == "kill" or not limits.keys() & {"first", "against"})
    )
    part.require(key != "damaged" or "pilots" in limits)
    if key not in ("remind", "one_of") and not limits.keys() & structure.WAITING:
        part.require(limits.get("lasts") in (None, "day") or not part.all("lasts"))
        part.require(limits.get("lasts") in (None, "day", "mission"))
        part.require("mission" not in limits or audience.FLIGHT in limits.get("pilots", ()))
