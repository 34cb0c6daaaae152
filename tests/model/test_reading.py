"""Plain words are read whole, or not at all. Every text here is invented."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fulcrum_cli.model.clauses import scanning, structure, text, writing
from fulcrum_cli.model.clauses.effects import Attacks, Effects
from fulcrum_cli.model.errors import BadValue

EXAMPLES = writing.examples()
EFFECTS = [phrase for heading in ("At once", "On rolls", "While it lasts") for phrase in EXAMPLES[heading]]
LIMITS = [phrase for heading in ("When", "If", "Whom") for phrase in EXAMPLES[heading]]

SAID_BACK = {
    "all pilots +1 stress": "For all Pilots: +1 Stress",
    "lose 1 loyalty": "Loyalty -1",
    "Lose 1 Victory Point and 3 SO points.": "-3 SO, -1 VP",
    "Shift the Loyalty and Infra counters 1 space to the left each.": "Loyalty -1, Infra -1",
    "Air-to-Ground (AtG) rolls are modified by +3 today.": "Today: +3 Air-to-Ground",
    "Attacks against Sites get +1.": "Against Sites: +1 on Attack rolls",
    "sites +2 to hit": "+2 on Sites' rolls",
    "Lose 2 SO unless the Target is Destroyed.": "If the Mission fails: -2 SO",
    "+2 vp on success, else -1 loyalty": "If the Mission succeeds: +2 VP. If the Mission fails: Loyalty -1",
    "Roll a die. 1-5: lose 2 SO. 6-10: gain 2 SO.": "On a die of 1-5: -2 SO. On a die of 6 or more: +2 SO",
    "airfield targets +4 hits, all targets +2 center sites": (
        'For Targets with "Airfield" in their title: +4 Target Hits. While in play: +2 Sites'
    ),
    "+2 atg when high and +5 on his first ata roll": (
        "At High altitude: +2 Air-to-Ground. The first time in a Mission: +5 Air-to-Air"
    ),
    "Choose one: +2 SO, +1 VP": "+2 SO or +1 VP",
    "+1 XP. Remove a Site or a Bandit.": "+1 XP. -1 Site or -1 Bandit",
    "Spend 2 SO to remove a Site": "If you choose: -2 SO, -1 Site",
    "opt: 3 so for +2 ata, ignore = co 1 stress": (
        "If you choose: -3 SO, +2 Air-to-Air. To ignore it costs the CO 1 Stress"
    ),
    "Discard at any time to remove 2 Stress.": "Once ever, at any time: -2 Stress",
    "He may go Evasive without taking Stress.": "For that Pilot: Evasion costs no Stress",
    "Once per Mission, after a Bandit rolls its Attack, subtract 3 from the roll.": (
        "Once a Mission, after seeing the die: -3 on Bandits' rolls"
    ),
}

UNCLEAR = [
    "Do not lose 1 VP.",
    "Lose 1 VP if it rains.",
    "Gain 1 SO per Pilot on the Mission.",
    "Remove up to 3 Stress from a Pilot.",
    "Remove 1 Stress from up to 3 Pilots.",
    "Set SO to 4.",
    "Gain 2 less VP.",
    "The Target gains 3 SO.",
    "The Target rolls +1.",
    "Get 2 more Hits on the Target.",
    "+1 Hit on a roll of 10",
    "Sites get 1 less attack.",
    "Sites get +1.",
    "Attacks on Aircraft get +1.",
    "Pilots get +2 on Bandit rolls.",
    "-1 to Hit Pilots",
    "Pilots on 4 or more Stress get -1.",
    "-1 all rolls but csar",
    "Lose 1 VP to gain 3 SO.",
    "optional 3 so -> loyalty +1",
    "+1 XP, -1 Site or -1 Bandit",
    "Choose one: +2 SO",
    "Add 1 Bandit to an Approach Area.",
    "2 attacks 5/8/10, 1 atg cancels both",
    "Roll 3 Attacks at 6/9/11. Expend one Air-to-Ground counter to cancel them all.",
    "+1 on Air-to-Air rolls against Bandits at High altitude.",
    "One random Aircraft is Damaged, and CSAR rolls are at -2.",
    "kh-29 +2 atg",
    "Add 2 to Cannon rolls and 3 to Air-to-Ground rolls at High altitude.",
]


def meaning(effects):
    """Return each effect with its limits, however the clauses are grouped."""
    return Counter(repr(each[:3]) for clause in structure.clauses(effects) for each in structure.singles(clause))


def test_words_give_the_same_clause_as_the_keys():
    assert text.read("Lose 1/2/3 SO. Move Intel 2 spaces right.") == text.read("so=-1/2/3,intel=2")
    assert text.read("2 atks @ 5/8/11, atg cancels each") == Effects(attacks=Attacks((5, 8, 11), 2, "ground"))


@pytest.mark.parametrize(("words", "understood"), SAID_BACK.items())
def test_it_says_back_what_it_understood(words, understood):
    assert text.write(text.read(words)) == understood


@pytest.mark.parametrize("words", UNCLEAR)
def test_a_text_that_could_be_misread_is_refused_whole(words):
    with pytest.raises(text.UnreadWords):
        text.read(f"Gain 1 VP. {words}")


def test_a_refusal_names_the_words_and_offers_to_keep_them():
    with pytest.raises(text.UnreadWords, match="'Rain'") as refusal:
        text.read("Gain 1 VP. Rain.")
    assert text.read(refusal.value.kept) == Effects(vp=1, remind="Rain.")


def test_what_is_optional_does_not_spread_when_it_is_read_back():
    effects = text.read("You may pay 2 SO for +1 Air-to-Air. Lose 1 Loyalty.")
    assert [clause.optional for clause in structure.clauses(text.read(text.write(effects)))] == [True, False]


sentences = st.builds(
    lambda limits, effects: f"{', '.join(limits)}: {', '.join(effects)}".removeprefix(": "),
    st.lists(st.sampled_from(LIMITS), max_size=2, unique=True),
    st.lists(st.sampled_from(EFFECTS), min_size=1, max_size=2, unique=True),
)


@settings(max_examples=300)
@given(st.lists(sentences, min_size=1, max_size=2).map(". ".join).map(text.understood).filter(bool))
def test_whatever_is_shown_reads_back_the_same(effects):
    assert meaning(text.read(text.write(effects))) == meaning(effects)


VOCABULARY = sorted({word for words in (*SAID_BACK, *UNCLEAR, *EFFECTS, *LIMITS) for word in words.split()})


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*VOCABULARY, "(", ")", '"', ".", ";", "/"]), min_size=1, max_size=8).map(" ".join))
def test_any_jumble_is_refused_or_can_be_said_back(words):
    effects = text.understood(words)
    assert effects is None or meaning(text.read(text.write(effects))) == meaning(effects)


def test_a_text_is_limited_to_4000_characters():
    assert len(structure.clauses(text.read("Gain 1 SO. " * 363))) == 363
    with pytest.raises(BadValue, match=r"4,?000"):
        text.read("Gain 1 SO. " * 364 + "Gain 1 SO.")


def test_trying_only_the_patterns_that_hold_a_words_start_loses_none(monkeypatch):
    every = [(re.compile(f"(?:{pattern})(?= )"), slot, value) for pattern, slot, value in scanning._phrases()]
    texts = (*SAID_BACK, *EFFECTS, *LIMITS)
    found = [scanning.Scanner(each).tokens() for each in texts]
    monkeypatch.setattr(scanning, "_starting_with", lambda _: every)
    assert [scanning.Scanner(each).tokens() for each in texts] == found
