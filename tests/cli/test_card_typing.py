from terminal import Terminal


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
    talk(bare, "setup new X", ("Length", "long"), ("Days", "x"), ("whole number", "9"), ("SO", "30"))
    assert bare("history")["entries"][0]["command"] == "setup new X --length long --days 9 --so 30"


def test_an_unknown_weapon_is_asked_for_once(bare):
    talk(bare, "roll attack Bomb --dice 9", ("Kind", "ground 5/9"))
    assert bare("roll attack bomb --dice 9")["hits"] == 2


def test_the_skills_sheet_in_one_loop(bare):
    first = [("Skill", "Steady"), ("does", "Invented."), ("Effects", "cool=1, zampolit")]
    talk(bare, "card skill", *first, ("Skill", "Odd"), ("does", "Text."), ("Effects", ""), ("Skill", ""))
    assert [(each["name"], each.get("effects")) for each in bare("skills")["skills"]] == [
        ("Fighter Pilot", None),
        ("Steady", {"zampolit": True, "cool": 1}),
        ("Odd", None),
    ]


def test_a_guided_sheet_lets_any_part_wait(bare):
    bare("setup new X --length short --days 2 --so 9")
    answers = [
        ("Year", "1980"),
        ("Loss", ""),
        ("rating", "Great=9,Poor=2"),
        ("Loyalty", "1 2,start"),
        ("Intel", ""),
        ("Infra", "0 -1"),
    ]
    zone = [("zone's name", "Rear"), ("Stress", "2"), ("WP", ""), ("Targets", "7=1,8"), ("zone's name", "")]
    talk(bare, "card sheet", *answers, ("Ops", "- defeat"), ("indicator", ""), *zone)
    sheet = bare("card sheet")["card"]
    assert (sheet["year"], list(sheet["tracks"]), sheet["zones"][0]["targets"]) == (
        1980,
        ["loyalty", "infra", "ops"],
        {"7": 1, "8": 0},
    )
    assert "the ends of Intel" in bare.status["todo"][0]["text"]


def test_leaving_a_prompt_writes_nothing(bare):
    with on_terminal(bare, "setup new X") as terminal:
        terminal.wait("Length")
        terminal.press("\x04")
        assert terminal.process.wait(20) == 130
    assert bare.files() == {}


def test_back_asks_the_question_before_again(bare):
    bare("setup new X --length short --days 2 --so 9")
    (line,) = commands_for(bare, "A 1", "9", "9", "back", "1", "5", "9", "Jet", "")
    assert "--promotion 9 --cool 1 --okay 5" in line


def test_a_new_card_side_and_an_unsaid_indicator_are_asked_for(bare):
    bare("setup new X --length short --days 2 --so 9", "setup pilot A-1 skilled 1/0/5/9", "setup done --day 1")
    bare("day draw 7 --zone Near --zone-stress 1", "day select 7", "mission launch 1")
    assert commands_for(bare, "", "", "2", "", "8 1 6 10")[::2] == [
        "debrief --indicator-stress 2",
        "card pilot a-1 veteran 8/1/6/10",
    ]
