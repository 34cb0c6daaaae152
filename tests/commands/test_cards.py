import re

import msgspec
import pytest
from support import ROOT

from fulcrum_cli.model.cards.box import Box

LINES = {
    "pilot Ace-1": "green 4/0/2/5 --ata 1/0 --speed fast/slow --rec sirena=1",
    "gci Peak": "skilled --promotion 12 --gives-ata 1",
    "aircraft Jet": "--cost -1/2/3 --years 1970-1980 --weapons A,B",
    "target 7": '--hits 3 --trait "Friendly Fire",HARD --penalty "so=-1,remind=a, b" --sites 1/2',
    "weapon Bomb": "--kind ground --hit 5/9 --range 0 --fixed",
    "enemy Gun": "--kind site --attack 3/6/9 --altitude low",
    "skill Knack": "--text Invented. --ata 1 --use once",
    "sheet Somewhere": "--length long --days 9 --so 40 --special Bomb=2",
    "zampolit Talk": "--so 1/2/3 --text Invented. --on-failure vp=-1 --optional",
    "event Chase": "--phase home-bound --effects stress=1 --xp 1 --attack 5/9/12 --attacks 2 --cancel air --rescue",
    "asset Tanker": "--cost 1/2/3 --effects wp=1",
}


@pytest.mark.parametrize(("card", "flags"), LINES.items())
def test_every_kind_is_added_shown_listed_and_forgotten(bare, card, flags):
    bare.refuses(f"card {card}", "The box has no")
    bare(f"card {card} {flags}")
    assert bare(f"card {card.upper()}")["sources"] == ["remembered.toml"]
    assert bare(f"card show {card}") == bare(f"card {card}")
    assert card.split()[1] in bare.text("card list")
    bare(f"card forget {card}")
    bare.refuses(f"card {card}", "The box has no")


def test_a_flag_may_say_that_the_card_has_no_such_thing(bare):
    bare("card aircraft Jet --ecm 8 --wp 4", "card aircraft Jet --ecm None --weapons none --none role")
    assert bare("card aircraft Jet")["card"] == {"wp": 4, "absent": ["role", "ecm", "weapons"]}
    bare("card target 7 --trait none --complete", "card pilot Ace green --sa 1 --complete")
    assert bare("card target 7")["card"] == {"traits": [], "complete": True}
    assert bare("card pilot Ace")["card"] == {"green": {"sa": 1, "complete": True}}
    bare.refuses("card aircraft Jet --weapons none --weapons Dart", "both as none", 2)


def test_effects_add_up_from_flags_and_pairs(bare):
    bare("card zampolit Talk --effects so=1,vp=1 --so 1", "card zampolit Quiet --no-effect")
    assert bare("card zampolit Talk")["card"] == {"effects": {"so": 2, "vp": 1}}
    assert bare("card zampolit Quiet")["card"] == {"effects": {}}
    bare.refuses("card event Odd --no-effect --so 1", "cannot go with", 2)


def test_a_card_is_shown_in_the_games_words(bare):
    (bare.home / "box.toml").write_text(
        '[assets.Tanker]\ncost_by_length = {short = 2}\nveteran_effects = {extra_hits = -1, only = "hard"}\n'
        'text = "none"'
    )
    assert bare.said("card asset Tanker").endswith(
        "Average 2 SO in a Short campaign; Veteran: For Hard Targets: -1 Target Hit; Its text: not on the card"
    )


def test_a_sheets_limits_have_flags(bare):
    bare('setup new X --length short --days 2 --so 9 --aircraft Gull,Heron:max=2 --difficulty Easy --rules "No GCI."')
    bare("card zone Rear --aircraft Gull --xp none")
    sheet = bare("card sheet")["card"]
    assert (sheet["aircraft"], sheet["difficulty"]) == ({"Gull": {}, "Heron": {"max": 2}}, "Easy")
    assert (sheet["rules"], sheet["zones"]) == ("No GCI.", [{"name": "Rear", "aircraft": ["Gull"], "absent": ["xp"]}])


def test_a_correction_keeps_the_rest_and_reaches_the_open_campaign(game):
    game.begin().fly(32, "101")(
        "card target 32 --overkill 8", "card pilot 101 skilled --okay 1", "mission stress 101=2"
    )
    assert (game.pilot(101)["status"], game("debrief --hits 8")["vp"]) == ("shaken", 4)


def test_the_hand_written_box_is_never_rewritten(game):
    before = (game.home / "box.toml").read_bytes()
    game("card weapon R-60 --wp 2", "card forget weapon R-60")
    game.refuses("card forget weapon R-60", "never rewrites")
    assert (game.home / "box.toml").read_bytes() == before


def test_the_practice_set_and_the_players_cards_never_mix(game):
    game("setup new P --length short --practice", "card skill Mine --text Mine.", "setup pilot 11 green --cool 5")
    game.refuses("setup pilot onyx-101 skilled", "--cool")
    remembered = (game.home / "remembered.toml").read_text()
    assert ("Mine" in remembered, "Amber" in remembered, "invented" in game.text("status")) == (True, False, True)


def test_letter_case_in_a_box_does_not_matter(bare):
    (bare.home / "box.toml").write_text(
        '[Pilots."ACE 1"]\nAircraft = "Jet"\nSkilled = {Promotion=9, COOL=1, Okay=2, '
        'Shaken=3}\n[Targets]\n7 = {Traits=["Hard", "+1 Stress"], "Max Aircraft"=2}'
    )
    assert bare("card pilot ace-1")["card"]["skilled"]["cool"] == 1
    assert bare("card target 7")["card"] == {"max_aircraft": 2, "traits": ["hard", "+1 stress"]}


def test_every_mistake_in_a_box_is_named_at_once(bare):
    (bare.home / "box.toml").write_text(
        '[pilots."Ace 1"]\ngreen = {promtion=3, cool="high"}\n[targets]\n7 = {traits=["hrad"]}\nseven = {}'
    )
    for saying in (
        "box.toml",
        'pilots."Ace 1".green.promtion: no such key. Did you mean promotion?',
        'pilots."Ace 1".green.cool: expected a whole number, got text',
        "targets.7.traits[1]: 'hrad' is not known. Did you mean hard?",
        "targets.seven: a Target goes by its number",
    ):
        bare.refuses("card list", saying, 3)


def test_an_invisible_character_in_a_box_is_named(game):
    game.edit("year = 1983", "year =\N{NO-BREAK SPACE}1983", game.home / "box.toml")
    game.refuses("card list", "That character is a no-break space", status=3)


def test_a_sheet_reads_as_it_is_printed(bare):
    bare("setup new X --length short --days 2 --so 9", "card track loyalty 1 2,start")
    bare(
        'card sheet --ratings "Great=9 Poor=2"',
        "card target 3 --zone-stress 1",
        'card zone Rear --targets "3=square 5"',
    )
    said = bare.said("card sheet")
    assert "Short: 2 Days, 9 SO, Great from 9 VP, Poor from 2 VP Loyalty: draw 1 | draw 2, start" in said
    assert said.endswith("start Zone Rear: #3 (square), #5")


def test_part_of_a_callsign_fills_gaps_but_never_overwrites_a_card(bare):
    bare('card pilot "Onyx 101" skilled 9/1/6/10', 'card gci "North Peak" --promotion 9')
    bare.refuses("card pilot Onyx skilled 5/0/3/6", "only part of Onyx 101")
    bare.refuses("card gci North --promotion 4", "only part of North Peak")
    bare("card pilot Onyx skilled --sa 1", "card pilot 101 skilled --cool 2")
    assert bare("card pilot 101")["card"]["skilled"] == {"promotion": 9, "cool": 2, "okay": 6, "shaken": 10, "sa": 1}


def keys_within(info, *outer):
    if isinstance(info, msgspec.inspect.StructType):
        fields = () if info.cls in outer else info.fields  # a clause may hold clauses
        return {key for field in fields for key in (field.name, *keys_within(field.type, *outer, info.cls))}
    inner = [getattr(info, name) for name in ("type", "item_type", "value_type") if hasattr(info, name)]
    return {key for each in (*inner, *getattr(info, "types", ())) for key in keys_within(each, *outer)}


def test_the_template_shows_every_key_and_is_a_box_once_uncommented(bare):
    template = (ROOT / "campaigns" / "box-template.toml").read_text(encoding="utf-8")
    assert keys_within(msgspec.inspect.type_info(Box)) - set(re.findall(r"\w+", template)) == {"absent"}
    (bare.home / "box.toml").write_text(re.sub(r"(?m)^# ", "", template), encoding="utf-8")
    assert bare("card aircraft Striker")["card"]["absent"] == ["ecm"]


def test_naming_a_zone_keeps_what_was_typed_of_it_without_overruling_a_known_one(bare):
    bare("setup new X --length short --days 2 --so 9", "card zone Rear --stress 3 --targets 5")
    for target, zone in ((7, "Border"), (8, "Rear")):
        bare(f"card target {target} --zone-stress 1 --wp-penalty 2", f"card target {target} --zone {zone}")
    zones = {zone["name"]: (zone["stress"], zone["wp_penalty"]) for zone in bare("card sheet")["card"]["zones"]}
    assert zones == {"Border": (1, 2), "Rear": (3, 2)}


def test_what_a_card_does_is_said_back_once(bare):
    ran = bare.run('card event Fog --does "subtract 1 from attack rolls"')
    assert (ran.out + ran.err).count("-1 on Attack rolls") == 1
    assert bare('card event Fog --does "subtract 1 from attack rolls"')["notices"] == [
        "Understood as: -1 on Attack rolls."
    ]
