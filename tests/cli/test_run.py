import pytest

from fulcrum_cli.cli.words import join, split


def test_a_script_stops_at_the_first_error_and_names_its_line(game):
    (game.folder / "s.txt").write_bytes(
        "\ufeff# set-up\r\nsetup new Testland --length short # short\r\n\r\nsummary\r\nnote no".encode()
    )
    ran = game.run("run s.txt --json")
    assert (ran.status, len(ran.out.splitlines())) == (1, 2)
    assert "s.txt line 4" in ran.err
    assert len(game("history")["entries"]) == 1


def test_a_script_cannot_run_itself(game):
    (game.folder / "s.txt").write_text("run s.txt")
    game.refuses("run s.txt", "cannot run another", 2)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("note it's the CO's fault", ["note", "it's", "the", "CO's", "fault"]),
        (r'use "C:\My Games\a.toml"', ["use", r"C:\My Games\a.toml"]),
        ("fulcrum setup pilot 'Onyx 1' green", ["setup", "pilot", "Onyx 1", "green"]),
        ("day draw #16 # the bridge", ["day", "draw", "#16"]),
        ('adjust --why="a # b"', ["adjust", "--why=a # b"]),
    ],
)
def test_apostrophes_and_backslashes_survive(line, words):
    assert split(line) == words == split(join(words))
