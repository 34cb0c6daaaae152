"""Set-up and three Days from an empty box, with the player's own dice. Every name and figure is invented.

Each step is something that the screen shows, and what is then typed. Every key counts, Enter included.
"""

from unittest import mock

from keys import at_the_screen
from support import Game

from fulcrum_cli.ui.forms.form import Form

PILOTS = {  # Stress and XP
    "amber-11": (0, 3), "amber-12": (4, 3), "basalt-21": (2, 4), "basalt-22": (1, 4), "basalt-23": (7, 4),
    "basalt-24": (5, 4), "cedar-32": (1, 2), "cedar-33": (5, 0),
}  # fmt: skip

ON_THE_SCREEN = (
    ("Campaign Sheet", "Hard Rain⏎"),
    ("Length", "⏎6⏎30⏎"),
    ("Pilot 1 of 8, Skilled", "Basalt 21⏎Striker⏎9⏎1⏎6⏎10⏎1/2/3⏎"),
    ("If the next callsign", "22⏎"),
    ("(Striker)", "⏎8⏎1⏎4⏎8⏎23⏎⏎7⏎1⏎4⏎8⏎24⏎⏎7⏎0⏎5⏎9⏎"),
    ("Pilot 5 of 8, Average", "Amber 11⏎Fighter⏎7⏎1⏎4⏎8⏎0⏎"),
    ("Pilot 6 of 8, Green", "12⏎⏎5⏎0⏎4⏎7⏎Cedar 32⏎Workhorse⏎5⏎1⏎3⏎6⏎-1/2/3⏎"),
    ("Pilot 8 of 8, Newbie", "33⏎⏎3⏎0⏎3⏎6⏎"),
    ("GCI Crew", "Hilltop⏎"),
    (">3 Basalt 21", "⏎"),
    ("8 Cedar 33", "8"),
    ("s Buy a Skill", "s4Practice Calm⏎"),
    ("What it does", "+1 cool⏎⏎"),
    ("Begin Day 1", "⏎"),
    # Day 1
    ("Zampolit card", "Production Quota⏎⏎"),
    ("[ ] Success of the Primary", "s f⏎loyalty +1⏎loyalty -1⏎"),
    ("Target drawn", "907⏎Rail Yard⏎fi ov⏎901⏎Truck Park⏎se so v⏎"),
    (">Draw no more", "⏎s1"),
    ("[ ] Basalt 21", "3451⏎"),
    ("s Spend SO", "s25"),
    ("v Evade", "+3+4v+"),
    ("Debrief", "⏎2⏎0⏎13⏎"),
    ("Hits printed", "10⏎3⏎inf⏎2⏎13⏎+1 vp⏎0⏎"),
    ("13 of 10 Hits, Overkill", "⏎627"),
    ("g GCI", "g⏎"),
    ("e An Event", "eNight Navigation⏎"),
    ("t Target-Bound", "t+1 stress +1 xp⏎⏎⏎7x"),
    ("o Over-Target", "o⏎"),
    ("WP penalty", "0⏎⏎6⏎"),
    ("Recovered Under Fire", "⏎1⏎0⏎5⏎7⏎2⏎inf⏎1⏎"),
    ("5 of 7 Hits", "⏎⏎"),
    ("Loyalty space 1 right", "3⏎⏎-1⏎⏎8⏎"),
    # Day 2
    ("Day 2 of 6 begins, with 25 SO and 4 VP", "Long Lecture⏎+1 stress +1 loyalty⏎o⏎"),
    ("Override it", "⏎3⏎⏎"),
    ("Target drawn", "906⏎Forward Airfield⏎im bi fi⏎+1 Center Bandit⏎"),
    ("Target drawn", "905⏎Bomber Stream⏎sc a p⏎"),
    ("Primary", "⏎128⏎1+2deFuel to Spare⏎h+1 so⏎⏎⏎"),
    ("Debrief", "⏎1⏎0⏎-2/3/4 so⏎0⏎2⏎0⏎3⏎⏎3⏎"),
    ("2 of 3 Objectives", "⏎⏎"),
    # Day 3
    ("Day 3 of 6 begins, with 24 SO and 4 VP", "pr⏎"),
    ("Target drawn", "⏎⏎34568⏎s3eni⏎"),
    ("Night Navigation", "6+5xh⏎"),
    ("WP penalty", "1⏎⏎6⏎⏎"),
    ("The zone of Target 906", "2⏎0⏎10⏎10⏎4⏎⏎"),
    ("10 of 9 Hits", "⏎⏎"),
    ("Loyalty space 3 right", "4⏎⏎"),
    ("Day 4 of 6 begins", ""),
)

IN_PLAY = (
    "Hard Rain⏎⏎6 30 .⏎Basalt 21⏎9 1 6 10⏎⏎Striker⏎1/2/3⏎⏎"
    "22⏎8 1 4 8⏎⏎⏎23⏎7 1 4 8⏎⏎⏎24⏎7 0 5 9⏎⏎⏎"
    "Amber 11⏎7 1 4 8⏎⏎Fighter⏎0⏎⏎12⏎5 0 4 7⏎⏎⏎"
    "Cedar 32⏎5 1 3 6⏎⏎Workhorse⏎-1/2/3⏎⏎33⏎3 0 3 6⏎⏎⏎"
    "Hilltop⏎⏎33⏎skill 22 Practice Calm⏎+1 cool⏎⏎⏎"
    "Production Quota⏎-⏎on-s=loyalty=1 on-f=loyalty=-1⏎"
    "907⏎Rail Yard⏎fi ov⏎901⏎Truck Park⏎se so v⏎⏎"
    "907 901⏎21 22 23 11⏎spend 2⏎23=1 21=1 22=2⏎"
    "13⏎10 3⏎infra=2⏎13,vp=1⏎0⏎2 0⏎⏎"
    "24 12 32 -gci⏎Night Navigation⏎t⏎stress=1 xp=1⏎⏎⏎32 x⏎⏎0⏎⏎6⏎"
    "5⏎7 2⏎infra=1⏎1 0⏎⏎⏎3⏎-1⏎8⏎"
    "Long Lecture⏎stress=1 loyalty=1⏎optional⏎⏎3⏎"
    "906⏎Forward Airfield⏎im bi fi⏎+1 Center Bandit⏎"
    "905⏎Bomber Stream⏎sc air pe⏎⏎"
    "11 12 33⏎11=1⏎12 d⏎Fuel to Spare⏎h⏎so=1⏎⏎⏎⏎"
    "1 0⏎⏎so=-2/3/4⏎0 2⏎0 3⏎-⏎3⏎⏎"
    "Pro⏎⏎⏎21 22 23 24 33⏎spend 3⏎Ni⏎t⏎24=1⏎23 x home-bound⏎⏎1⏎⏎6⏎10⏎10 4⏎-⏎2 0⏎⏎⏎4⏎"
)


def check_the_books(game):
    status = game.status
    assert (status["day"], status["so"], status["vp"], status["tracks"]["loyalty"]) == (4, 21, 8, 3)
    assert {who: (each["stress"], each["xp"]) for who, each in status["pilots"].items()} == PILOTS
    assert status["pilots"]["cedar-33"]["level"] == "green"


def test_the_first_evening_on_the_screen_takes_at_most_700_keys_and_30_forms(tmp_path):
    game = Game(tmp_path, box=False)

    async def play(keys):
        for shown, typed in ON_THE_SCREEN:
            assert shown in keys.screen, f"{shown}\n{keys.screen}"
            await keys.touch_type(typed)
        return keys.count

    with mock.patch.object(Form, "compose", autospec=True, side_effect=Form.compose) as forms:
        count = at_the_screen(game, play, named=False)
    check_the_books(game)
    assert count <= 700
    assert forms.call_count <= 30


def test_the_first_evening_in_play_takes_at_most_800_keys(tmp_path):
    game = Game(tmp_path, box=False)
    ran = game.run("play", IN_PLAY.replace("⏎", "\n"))
    check_the_books(game)
    assert len(IN_PLAY) <= 800
    assert ran.err.count("none for the rest") == 1
