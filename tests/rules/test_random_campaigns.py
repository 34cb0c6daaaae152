"""Random campaigns, played to the end. A choice that the rules refuse must change nothing."""

import tomllib

from hypothesis import given, settings
from hypothesis import strategies as st
from support import fresh_game, sweep

from fulcrum_cli.store import journal

TARGETS = [2, 3, 10, 12, 16, 23, 31, 32, 37, 38, 40, 41, 42]
OPTIONS = ["one-more-or-less", "gunfighting", "persistent-damage", "irreplaceable"]


def effects(rng):
    return " ".join(
        f"--{key} {rng.randint(-1, 2)}" for key in rng.sample(["so", "vp", "loyalty", "infra", "stress", "xp"], 2)
    )


def plan_day(game, rng, status):
    game.attempt(
        f"day zampolit {effects(rng)} {rng.choice(['', '--optional --override', '--grounded --pilot random'])}"
    )
    drawn = [target for target in rng.sample(TARGETS, 3) if game.attempt(f"day draw {target}")] + status["improvements"]
    choices = [f"day select {a} --secondary {b}" for a in drawn for b in drawn] + [f"day select {a}" for a in drawn]
    return any(game.attempt(line) for line in (*rng.sample([*choices, "day rest"], len(choices) + 1), "status"))


def fly(game, rng, status):
    fit = [who for who, pilot in status["pilots"].items() if pilot["status"] != "missing"]
    crew = rng.sample(fit, min(len(fit), rng.randint(1, 4)))
    if not crew or not game.attempt(f"mission launch {' '.join(crew)} {rng.choice(['', '--gci'])}"):
        crew = [who for who, pilot in status["pilots"].items() if pilot["can_fly"]][:2]
        game(f"mission launch {' '.join(crew)}" if crew else "mission abort --all")
    for who in crew:
        step = rng.choice(["stress {}=3", "evade {}", "damaged {}", "destroyed {}", "abort {}", "kill {} --cannon"])
        game.attempt("mission " + step.format(who))
    game.attempt(f"mission event {effects(rng)}")
    game.attempt(f"mission event --rescue {rng.choice(list(status['pilots']))}")
    for who in (game.status["mission"] or {}).get("csar_owed", ()):
        game(f"roll csar --pilot {who}")
    assert any(
        game.attempt(line) for line in (f"debrief --hits {rng.randint(0, 9)} --objectives 2", "debrief", "status")
    )
    return crew


def close_day(game, rng, status):
    zampolit = "" if status["zampolit"] else "--zampolit random"
    extras = [rng.choice(["--fizkultura", "--dismiss-co", ""]), ""]
    assert any(
        game.attempt(f"summary {extra} {zampolit} {co}")
        for extra in extras
        for co in ("", *(f"--co {who}" for who in status["pilots"]))
    )
    for item in game.status["todo"]:
        if item["kind"] == "replacement" and not game.attempt(f"replace {item['subject']}"):
            game(f"replace {item['subject']} --decline")


@settings(max_examples=sweep(15, quick=2))
@given(st.randoms(use_true_random=True))
def test_invariants_hold_and_the_journal_rebuilds_the_file(rng):
    with fresh_game() as game:
        penalty = rng.choice(["negligible", "nominal", "moderate", "severe"])
        game.begin(*(f"option {each}" for each in rng.sample(OPTIONS, 2)), new=f"--days 5 --loss-penalty {penalty}")
        flown = []
        for _ in range(30):
            status = game.status
            assert all(pilot["stress"] >= 0 for pilot in status["pilots"].values())
            assert status["co"] is None or status["co"] != status["zampolit"]
            if status["phase"] == "daily-operations":
                plan_day(game, rng, status)
            elif status["phase"] == "mission":
                flown += [(status["day"], who) for who in fly(game, rng, status)]
            elif status["phase"] == "daily-summary":
                close_day(game, rng, status)
        assert status["phase"] == "ended"
        assert len(flown) == len(set(flown))
        on_disk = tomllib.loads(game.file.read_text(encoding="utf-8"))
        del on_disk["entry"]
        assert journal.fold(journal.scan(game.journal).entries) == on_disk
