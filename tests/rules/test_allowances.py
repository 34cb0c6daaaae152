"""The Aircraft that a sheet or a zone allows. Every figure here is invented."""

import pytest


def sheet_allows(game, aircraft, seed=1):
    game.edit("[sheets.Testland]\n", f"[sheets.Testland]\naircraft = {aircraft}\n", game.home / "box.toml")
    game(f"setup new Testland --length short --seed {seed}")
    return game


def types(game):
    return [pilot["aircraft"] for pilot in game.status["pilots"].values()]


def test_a_type_that_the_sheet_does_not_list_is_refused(game):
    sheet_allows(game, "{ MiG-29 = {} }").refuses("setup pilot 245 average", "allows only MiG-29")
    game("setup pilot 101 skilled", "setup pilot 245 average --force")
    assert types(game) == ["MiG-27", "MiG-29A"]


def test_a_cap_counts_every_variant_and_frees_up_when_one_leaves(game):
    sheet_allows(game, "{ MiG-2 = { max = 2 } }")("setup pilot 101 skilled", "setup pilot 245 average")
    game.refuses("setup pilot 102 average", "allows 2")
    game("setup remove 245", "setup pilot 102 average")


def test_the_sheets_price_is_paid_instead_of_the_cards(game):
    sheet_allows(game, '{ MiG-29 = { cost = "2/3/4" }, Gull = { cost = 1 } }')("setup pilot 101 skilled")
    game("setup pilot Tern average 9/1/5/9 --aircraft Gull")
    assert game.status["so"] == 27


@pytest.mark.parametrize("seed", range(6))
def test_a_random_squadron_obeys_the_sheet(game, seed):
    with (game.home / "box.toml").open("a", encoding="utf-8") as box:
        side = "{ promotion = 5, cool = 0, okay = 3, shaken = 6 }"
        for number in range(18):
            box.write(f'\n[pilots."Tern {number}"]\naircraft = "{["Su-27", "MiG-27", "MiG-21bis"][number % 3]}"\n')
            box.writelines(f"{level} = {side}\n" for level in ("newbie", "green", "average", "skilled"))
    sheet_allows(game, "{ Su-27 = { max = 2 }, MiG-27 = {} }", seed)("setup random")
    assert set(types(game)) <= {"Su-27", "MiG-27"}
    assert len(types(game)) == 8
    assert types(game).count("Su-27") <= 2


def test_a_random_squadron_is_drawn_among_names_and_then_wants_their_numbers(bare):
    names = "".join(f'"Tern {number}" = {{ aircraft = "Gull" }}\n' for number in range(9))
    (bare.home / "box.toml").write_text(f"[aircraft]\nGull = {{ cost = 0 }}\n[pilots]\n{names}", encoding="utf-8")
    bare("setup new A --length short --days 4 --so 16")
    bare.refuses("setup random", "card pilot tern-")


def test_a_zone_limits_who_may_fly_there(game):
    game.edit('name = "Middle",', 'name = "Middle", aircraft = ["MiG-29"],', game.home / "box.toml")
    game.begin()("day draw 10", "day select 10")
    game.refuses("mission launch 102 245", "Only MiG-29 may fly")
    game("mission launch 102")


def test_a_replacement_obeys_the_sheet(game):
    game.begin(new="--loss-penalty nominal").fly(10, "102")
    game("mission destroyed 102", "mission csar 102 missing-in-action", "debrief --hits 0", "summary")
    game("card sheet --aircraft MiG-27,MiG-29:max=4")
    game("replace 102 Tern 5/0/3/6", "undo", "card sheet --aircraft MiG-29:max=3")
    game.refuses("replace 102 Tern 5/0/3/6", "allows 3")


def test_a_sheet_with_one_length_needs_none_said(bare):
    (bare.home / "box.toml").write_text("[sheets.Only]\nlengths.medium = { days = 7, so = 9 }\n", encoding="utf-8")
    bare("setup new Only")
    assert (bare.status["length"], bare.status["days"]) == ("medium", 7)
