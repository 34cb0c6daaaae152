import pytest
from attended import at_a_terminal
from terminal import Play, Terminal


def on_terminal(game, line):
    return Terminal(lambda **how: game.spawn(line, **how))


def talk(game, line, *answers):
    with on_terminal(game, line) as terminal:
        for question, answer in answers:
            terminal.wait(question + r"[^$]*?: $")
            terminal.press(answer + "\n")
        assert terminal.process.wait(20) == 0


def commands_for(game, *answers):
    done = len(game("history")["entries"])
    ran = game.run("play", "".join(f"{answer}\n" for answer in answers))
    assert (ran.status, "Invalid" in ran.err) == (0, False)
    return [entry["command"] for entry in game("history")["entries"][done:]]


def test_a_plain_command_asks_for_what_it_lacks(bare):
    talk(bare, "setup new X", ("Length", "long"), ("Days", "x"), ("whole number", "9"), ("SO", "30 done"))
    assert bare("history")["entries"][0]["command"] == "setup new X --length long --days 9 --so 30"


def test_an_unknown_weapon_is_asked_for_once(bare):
    talk(bare, "roll attack Bomb --dice 9", ("Kind", "ground hit=5/9 ."))
    assert bare("roll attack bomb --dice 9")["hits"] == 2


def test_the_skills_sheet_in_one_loop(bare):
    first = [("Skill", "Steady; cool +1; zampolit"), ("Skill", "Sharp"), ("does", "+1 ata")]
    keep = [("does", "keep"), ("terms", "-")]
    talk(bare, "card skill", *first, ("Skill", "Odd; Text; and more of it."), *keep, ("Skill", ""))
    assert [(each["name"], each.get("effects")) for each in bare("skills")["skills"]] == [
        ("Fighter Pilot", None),
        ("Steady", {"zampolit": True, "does": {"cool": 1}}),
        ("Sharp", {"does": {"ata": 1}}),
        ("Odd", {"does": {"remind": "Text; and more of it."}}),
    ]
    assert bare("card skill odd")["card"]["does"] == {"remind": "Text; and more of it."}


def test_a_guided_sheet_asks_for_every_part_and_lets_any_wait(bare):
    bare("setup new X --length short --days 2 --so 9")
    general = [("Year", "1980 -"), ("Loss", "skip Easy; Lose 1 SO each Day.; -; aircraft=Gull,Heron:max=2")]
    general.append(("indicator", "skip Dart, Iron Bomb; Pod=1"))
    tracks = [("Loyalty", "1 2,start"), ("Intel", ""), ("Infra", "0 -1,each-day=so=1"), ("Ops", "- defeat")]
    zones = [("zone's name", "Rear; 2"), ("WP", ""), ("Targets", "7=1,8; aircraft=Gull"), ("zone's name", "")]
    cup = '2xGun Pit/Wasp 3xGun/none, Long Tom/Big Bird, Gun/Wasp "Old Gun/none"'
    rest = [("every Target", ""), ("counters", cup)]
    board = [("Red Zone", "pn,pne pn"), ("Angles", "y"), ("Naval", "-")]
    talk(bare, "card sheet", *general, ("rating", "Great=9 Poor=2"), *tracks, *zones, *rest, *board)
    sheet = bare("card sheet")["card"]
    assert (sheet["year"], sheet["does"], sheet["aircraft"]) == (
        1980,
        {"so": -1, "when": "each-day"},
        {"Gull": {}, "Heron": {"max": 2}},
    )
    assert (list(sheet["tracks"]), sheet["tracks"]["infra"][1]["each_day"]) == (["loyalty", "infra", "ops"], {"so": 1})
    assert (sheet["zones"][0]["targets"], sheet["zones"][0]["aircraft"]) == ({"7": 1, "8": 0}, ["Gull"])
    assert (sheet["standard_weapons"], sheet["special_weapons"]) == (["Dart", "Iron Bomb"], {"Pod": 1})
    assert (sheet["cup"][0]["count"], len(sheet["angles"])) == (2, 2)
    assert [each["site"] for each in sheet["cup"]] == ["Gun Pit", "Gun", "Long Tom", "Gun", "Old Gun"]


def played(game, *answers):
    """Piped into `play`. It gives what was said about the questions, and the questions."""
    ran = game.run("play", "".join(f"{answer}\n" for answer in answers))
    assert ran.status == 0
    return " ".join(ran.err.split()), " ".join(ran.out.split())


@pytest.fixture
def evening(bare):
    bare("setup new X --length short --days 2 --so 9")
    return bare


def printed(game, card):
    return {key: value for key, value in game(f"card show {card}")["card"].items() if key != "absent"}


def test_a_known_card_is_asked_only_for_what_it_lacks(evening):
    evening("card enemy Gun --kind site --attack 3/6/9 --defense none")
    told, _ = played(evening, "card enemy Gun", "1 l radar")
    assert "Gun: range altitude marks" in told
    assert printed(evening, "enemy Gun") == {
        "kind": "site", "attack": [3, 6, 9], "range": 1, "altitude": ["low"], "radar": True,
    }  # fmt: skip
    assert "[skip]" not in played(evening, "card enemy Gun")[1]


def test_a_crew_is_typed_a_side_to_a_line(evening):
    played(evening, "card pilot", "Ace 1; Jet", "green 5/1/3/6 - f/s 1/0 0/-1 .", "av 7 1 4 8 ==", "", "")
    card = printed(evening, "pilot Ace-1")
    assert (card["aircraft"], card["average"]["okay"], card["average"]["atg"]) == ("Jet", 4, [0, -1])


def test_an_event_that_is_asked_for_keeps_its_phase(evening):
    told, _ = played(evening, "card event Chase --phase home-bound", "One attack.", "stress=1 xp=1; 5/9/12 cancel=air")
    assert "Understood as: +1 Stress, +1 XP." in told
    assert printed(evening, "event Chase") == {
        "phase": "home-bound", "text": "One attack.", "effects": {"stress": 1, "xp": 1}, "attack": [5, 9, 12],
        "cancel": "air",
    }  # fmt: skip


def test_each_section_of_an_event_is_a_line_of_its_own(evening):
    played(evening, "card event", "Luck; t - so=1 .", "Luck; h - vp=1 .", "")
    assert evening("card event Luck --phase target-bound")["card"]["effects"] == {"so": 1}
    assert evening("card event Luck --phase home-bound")["card"]["effects"] == {"vp": 1}


def test_values_after_a_name_need_their_semicolon(evening):
    told, _ = played(evening, "card weapon", "Dart a 1 7 0-1 .", "")
    assert "Put ; after the name" in told
    assert evening("card list")["weapons"] == []


# Invented. Each value is as it is printed; a mark is True.
AIRCRAFT = {
    "Harrow": {"years": "1977-1993", "cost": "0", "wp": "5", "cannon": "9", "ecm": "9",
               "weapons": "Awl,Pike,Noise Pod", "unguided-kg": "250"},
    "Plough": {"years": "1972-1991", "cost": "1/2/3", "wp": "7", "cannon": "10", "ecm": "8",
               "weapons": "Awl,Smart Bomb,Beam Rider,Rocket Box,Noise Pod", "unguided-kg": "500"},
    "Dray": {"years": "1964-1988", "cost": "-1/2/3", "wp": "4", "cannon": "10", "weapons": "Awl,Rocket Box",
             "unguided-kg": "500"},
}  # fmt: skip
WEAPONS = {
    "Awl": {"kind": "air", "wp": "1", "hit": "7", "range": "0-1", "supply": "14"},
    "Pike": {"kind": "air", "wp": "1", "hit": "6", "range": "1-2", "supply": "10"},
    "Far Pike": {"kind": "air", "wp": "2", "hit": "6", "range": "1-4", "supply": "6", "parent": "Pike",
                 "independent": True},
    "Dumb Bomb": {"kind": "ground", "wp": "1", "hit": "7/10", "range": "0", "unguided-kg": "250"},
    "Scatter Bomb": {"kind": "ground", "wp": "2", "hit": "7/9/12", "range": "0", "altitude": "low", "supply": "8",
                     "unguided-kg": "500", "soft": "3", "vehicle": "2", "dispersed": True},
    "Rocket Box": {"kind": "ground", "wp": "1", "hit": "8", "range": "0", "altitude": "low", "suppress": "3",
                   "vehicle": "1"},
    "Smart Bomb": {"kind": "ground", "wp": "2", "hit": "3/5/8/10", "range": "0-1", "altitude": "high", "supply": "6",
                   "fixed": True},
    "Beam Rider": {"kind": "ground", "wp": "1", "hit": "5", "range": "1-4", "supply": "4", "radar": True},
    "Noise Pod": {"kind": "pod", "wp": "1"},
}  # fmt: skip
ENEMIES = {
    "Gun Nest": {"kind": "site", "attack": "6/8/10", "range": "0", "altitude": "low"},
    "Flak Ring": {"kind": "site", "attack": "4/7/10", "range": "0"},
    "Low Thorn": {"kind": "site", "attack": "5/7/9", "range": "1", "altitude": "low", "radar": True},
    "High Thorn": {"kind": "site", "attack": "4/6/9", "range": "3", "defense": "1", "altitude": "high", "radar": True},
    "Midge": {"kind": "bandit", "attack": "6/9/11", "range": "0", "defense": "1"},
    "Hornbill": {"kind": "bandit", "attack": "3/6/9", "range": "1"},
    "Kestrel": {"kind": "bandit", "attack": "3/5/8", "range": "2", "defense": "-1"},
    "Yak Lifter": {"kind": "bandit", "defense": "2", "bomber": True},
}
LAYOUTS = {
    "aircraft": ("Aircraft type", AIRCRAFT, ["years", "cost", "wp", "cannon", "ecm", "weapons", "unguided-kg"]),
    "weapon": ("Weapon's name", WEAPONS, ["kind", "wp", "hit", "range", "altitude", "supply"]),
    "enemy": ("Enemy's name", ENEMIES, ["kind", "attack", "range", "defense", "altitude"]),
}


def line_for(name, card, layout):
    """As the prompts teach it, with no word cut short."""
    words = [f"{card[key]};" if key == "weapons" else card.get(key, "-") for key in layout]
    marks = [key if value is True else f"{key}={value}" for key, value in card.items() if key not in layout]
    if not marks:
        words = [*" ".join(words).rstrip("- ").split(), "."]
    return f"{name}; {' '.join(words + marks)}"


def least_keys(name, card):
    """The characters of its name and figures, and one key a value. A mark is one character."""
    return sum((1 if value is True else len(value)) + 1 for value in (name, *card.values()))


def test_a_box_of_counters_takes_at_most_half_as_many_keys_again_as_the_least(evening, game):
    with Play(evening) as play:
        for kind, (question, cards, layout) in LAYOUTS.items():
            play.answer("callsign", f"card {kind}")
            for name, card in cards.items():
                play.answer(question, line_for(name, card, layout))
            play.answer(question)
        keys = play.keys
        play.leave()
    least = 0
    game("setup new X --length short --days 2 --so 9")
    for kind, (_, cards, _) in LAYOUTS.items():
        for name, card in cards.items():
            least += least_keys(name, card)
            flags = " ".join(f"--{key}" if value is True else f'--{key} "{value}"' for key, value in card.items())
            game(f'card {kind} "{name}" {flags}')
            assert printed(evening, f'{kind} "{name}"') == printed(game, f'{kind} "{name}"')
            assert "[skip]" not in played(evening, f'card {kind} "{name}"')[1]
    assert keys <= 1.5 * least


def test_an_aircrafts_role_and_abilities_are_one_question(evening):
    played(evening, "Ace 1", "9 1 6 10", "", "Jet", "0", "role support does Ignores the WP penalty.")
    assert printed(evening, "aircraft Jet") == {"cost": 0, "role": "support", "does": {"no_wp_penalty": True}}


def test_leaving_a_prompt_writes_nothing(bare):
    with on_terminal(bare, "setup new X") as terminal:
        terminal.wait("Length")
        terminal.press("\x04")
        assert terminal.process.wait(20) == 130
    assert bare.files() == {}


def test_back_asks_the_question_before_again(bare):
    bare("setup new X --length short --days 2 --so 9")
    (line,) = commands_for(bare, "A 1", "9", "9", "back", "1", "5", "9", "- Jet", "0 -")
    assert "--promotion 9 --cool 1 --okay 5" in line


def test_a_new_card_side_and_an_unsaid_indicator_are_asked_for(bare):
    bare("setup new X --length short --days 2 --so 9", "setup pilot A-1 skilled 1/0/5/9 --cost 0", "setup done --day 1")
    bare("day draw 7 --trait none --zone Near --zone-stress 1", "day select 7", "mission launch 1")
    assert commands_for(bare, "", "2", "done", "0", "")[0] == "debrief --indicator-stress 2 --hits 0"
    bare("day draw 7", "day select 7")
    talk(bare, "mission launch 1", ("Promotion", "8 1 6 10 ."))
    assert (bare.pilot(1)["level"], bare("card pilot 1")["card"]["veteran"]["shaken"]) == ("veteran", 10)


def test_a_card_whose_name_is_part_of_another_is_a_new_card(evening):
    played(evening, "card weapon", "Far Pike; a 2 6 1-4 .", "Pike; a 1 7 1-2 .", "")
    assert (printed(evening, "weapon Far-Pike")["wp"], printed(evening, "weapon Pike")["wp"]) == (2, 1)


def test_what_only_checks_a_rule_is_neither_asked_for_nor_warned_of(bare):
    bare("setup new X --length short --days 2 --so 9")
    for callsign in ("Amber 11", "Amber 12"):
        bare(f"card pilot '{callsign}' skilled 9/1/5/9 --aircraft Gull --complete")
        bare(f"card pilot '{callsign}' average 9/1/5/9 --complete")
    bare("card aircraft Gull --cost 0 --complete")
    ran = bare.run("play", "Amber 11\nAmber 12\n")
    assert (ran.out + ran.err).count("joins as") == 2
    assert "Aircraft allowed" not in ran.out + ran.err


def test_a_reworded_text_is_said_back_once(game):
    _, shown = at_a_terminal(game.begin(), "adjust --does 'feed the goats'", ("What it does", "lose 1 SO"))
    assert shown.count("Understood as: -1 SO.") == 1
