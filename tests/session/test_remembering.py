import pytest
from attended import at_a_terminal, last_command

AMBER = 'setup pilot "Amber 11" skilled'


def begin(game, name, length):
    game(f"setup new {name} --length {length} --days 4 --so 20")


def price(game, name, length):
    begin(game, name, length)
    game(AMBER)
    return 20 - game.status["so"]


@pytest.fixture
def short(bare):
    bare('card pilot "Amber 11" skilled 9/1/5/9 --aircraft Jet')
    begin(bare, "A", "short")
    return bare


@pytest.mark.parametrize("how", ["flag", "card", "answer"])
def test_a_cost_typed_as_one_number_holds_for_that_length_only(short, how):
    if how == "answer":
        at_a_terminal(short, AMBER, ("SO paid", "2"))
    else:
        short(f"{AMBER} --cost 2" if how == "flag" else "card aircraft Jet --cost 2")
    assert price(short, "B", "short") == 2
    begin(short, "C", "long")
    short.refuses(AMBER, "--cost")
    short(f"{AMBER} --cost 6")
    assert (price(short, "D", "long"), price(short, "E", "short")) == (6, 2)
    assert short("check")["ok"]


@pytest.mark.parametrize(("cost", "in_short", "in_long"), [("0", 0, 0), ("1/2/3", 1, 3)])
def test_nothing_and_the_full_form_hold_for_all_and_replace_single_lengths(short, cost, in_short, in_long):
    short("card aircraft Jet --cost 5", f"card aircraft Jet --cost {cost}")
    assert (price(short, "B", "short"), price(short, "C", "long")) == (in_short, in_long)


def test_one_number_holds_for_all_with_no_campaign_and_in_the_box_by_hand(bare):
    bare('card pilot "Amber 11" skilled 9/1/5/9 --aircraft Jet', "card aircraft Jet --cost 2")
    assert (price(bare, "A", "short"), price(bare, "B", "long")) == (2, 2)
    bare("card aircraft Jet --cost 4")
    assert (price(bare, "C", "short"), price(bare, "D", "long")) == (2, 4)
    (bare.home / "box.toml").write_text("[aircraft.Jet]\ncost = 7\n")
    assert (price(bare, "E", "short"), price(bare, "F", "long")) == (7, 7)


def test_a_skills_price_belongs_to_its_length_too(short):
    short(f"{AMBER} --cost 0", "card skill Calm --cool 1", "setup skill 11 Calm --cost 9")
    assert price(short, "B", "long") == 0
    short("setup skill 11 Calm")
    assert short.status["so"] == 20 - 3


@pytest.mark.parametrize(
    ("first", "second", "saying"),
    [
        ("aircraft Jet --cost 1", "aircraft Jet --cost 2", "of Jet was 1, and is now 2"),
        ("target 7 --vp 2", "target 7 --vp 3", "VP of Target 7 was 2, and is now 3"),
        ("pilot 11 skilled --sa 1", "pilot 11 skilled --cool 3", "Cool of Amber 11 (Skilled) was 1, and is now 3"),
        ("sheet --year 1980", "sheet --so 9", "Starting SO of A (Short) was 20, and is now 9"),
        ("zone Far --stress 1", "zone Far --stress 2", "Stress of A (Far) was 1, and is now 2"),
        ("track infra 0 -1", "track infra 0 -2", "(Infra) was - hits=-1, and is now - hits=-2"),
        ("sheet --special R-27=1", "sheet --special R-27=2", "Special Weapons of A (R-27) was 1, and is now 2"),
    ],
)
def test_a_replaced_figure_is_named_in_the_games_words(short, first, second, saying):
    assert "Replaced" not in short.said(f"card {first}")
    assert saying in short.said(f"card {second}")
    assert "Replaced" not in short.said(f"card {second}")


def test_this_campaign_remembers_nothing(short):
    remembered = (short.home / "remembered.toml").read_bytes()
    short("card pilot 11 skilled --cool 4 --this-campaign")
    at_a_terminal(short, f"{AMBER} --this-campaign", ("SO paid", "3"))
    assert (short.pilot(11)["cool"], short.status["so"]) == (4, 17)
    assert (short.home / "remembered.toml").read_bytes() == remembered


def test_this_campaign_needs_a_campaign_of_ones_own(bare):
    bare.refuses("card aircraft Jet --cost 1 --this-campaign", "No campaign is open")
    bare("setup new P --length short --practice")
    bare.refuses("card aircraft Jet --cost 1 --this-campaign", "practice")


def test_a_correction_holds_before_the_card_is_in_use(game):
    game("setup new Testland --length short", "card pilot 101 skilled --cool 3", "setup pilot 101 skilled")
    assert game.pilot(101)["cool"] == 3


def test_a_correction_holds_for_a_card_that_is_only_looked_at(game):
    game("setup new Testland --length short --seed 1", "card aircraft MiG-29A --years 1990-1991")
    game("setup random")
    assert "MiG-29A" not in {pilot["aircraft"] for pilot in game.status["pilots"].values()}
    assert game("amend 2 --insert note early")["seq"] == 4


def test_a_sheet_that_is_played_again_names_the_campaign(bare):
    bare('setup new "Hard Rain" --length short --days 4 --so 16')
    bare.refuses('setup new "Hard Rain" --length short', "already exists")
    at_a_terminal(bare, 'setup new "hard rain" --length short')
    assert last_command(bare).startswith('setup new "Hard Rain 2"')
    at_a_terminal(bare, 'setup new "Hard Rain 2" --length short')
    assert (bare.status["name"], bare.status["so"]) == ("Hard Rain 3", 16)
    bare("setup new --sheet rain --length short", "amend 1 --so 12")
    assert (bare.status["name"], bare.status["days"], bare.status["so"]) == ("Hard Rain 4", 4, 12)
    bare.refuses("setup new --length short", "--sheet", status=2)


def test_box_toml_is_compared_by_its_price_for_the_length_of_the_campaign(short):
    (short.home / "box.toml").write_text("[aircraft.Jet]\ncost_by_length = { short = 2, long = 6 }\n")
    assert "says otherwise" not in str(short("card aircraft Jet --cost 2"))
    assert "differs" not in str(short("check"))
    assert "says otherwise" in str(short("card aircraft Jet --cost 3"))
    assert "differs from the campaign's aircraft Jet" in str(short("check"))


def test_the_same_list_in_another_order_replaces_nothing(bare):
    bare("card aircraft Jet --weapons Dart,Brick")
    assert "Replaced" not in str(bare("card aircraft Jet --weapons Brick,Dart"))
    assert "Replaced" in str(bare("card aircraft Jet --weapons Brick"))
