"""In deal 1 the first round's cards are 7♣ and 8♦."""

import json
import re
from pathlib import Path

import pytest

import kartentisch
from kartentisch.catalogue import GAMES
from kartentisch.vocabulary.languages import LANGUAGES
from tests.drivers import program
from tests.drivers.pseudo_terminal import RIGHT, Terminal
from tests.drivers.stage import Screen
from tests.toy.game import TOY
from tests.toy.language import accentese


@pytest.mark.long
def test_the_game_in_line_mode_and_looking_back(home, with_toys):
    def out(*arguments, typed=""):
        done = program.run(home, *arguments, typed=typed, command=with_toys)
        assert (done.returncode, done.err) == (0, "")
        return done.out

    begun = out("toy", "--deal", 1, "--lucky", "black", typed="9\n4\n2\nAnna\n\n?\nf\ne\n")
    for told in ("The ante is 1 to 5.", "Lucky colour: black", "Finish the round first."):
        assert told in begun
    assert out("resume", typed="f\ne\n").endswith("Anna +4\nSeat 2 -4\nBank 0\n")
    assert "Anna flips 7 of clubs.\nSeat 2 flips 8 of diamonds." in out("replay")
    stored = json.loads(out("export"))
    assert (stored["ante"], stored["moves"]) == (4, ["flip", "flip", "settle"])
    assert "Toy" in out("history") and "Anna, Toy" in out("stats", "--numbered")
    assert "The limit must be" in out("17und4", typed="0\n")


def test_the_game_in_the_full_screen(home, with_toys):
    with Terminal([with_toys], program.environment(home)) as terminal:
        terminal.wait_for("Rules of Toy")
        terminal.send("3", until="What is the ante?")
        terminal.send("42Anna\r\rf", until="Seat 2 to flip.")
        terminal.click("F  Flip", until="Round 2")
        terminal.send("ej", until="Settlement")
        terminal.send(f"r{RIGHT}{RIGHT}", until="Seat 2 flips")
    assert json.loads(program.run(home, "export", command=with_toys).out)["settled"]


def test_the_menu_and_its_pages_still_fit(monkeypatch, tmp_path):
    monkeypatch.setitem(GAMES, TOY.name, TOY)
    monkeypatch.setitem(LANGUAGES, "acc", accentese(tmp_path))
    screen = Screen()
    for following in ("Deutsch", "English", "Accentese"):
        assert following in screen.type("0")
    assert "Flipping" in screen.type("8")
    assert "Lucky colour" in screen.type("\x1b9")


@pytest.mark.long
def test_the_language_in_line_mode(home, with_toys):
    def out(*arguments, typed="", **env):
        env["LANG"] = "acc_XX.UTF-8"
        return program.run(home, *arguments, typed=typed, command=with_toys, env=env).out

    typed = "nix\n2\nAnna\n\n2\n22200+1359\ntira\nt\nz\nd\nT\nfin\n"
    played = out("lotterie", "--deal", 1, typed=typed)
    assert "Rów 1: 7 óf diamónds" in played
    assert played.endswith("Anna +160\n22 +4\nBank -164\n")
    assert re.search(r"\d\dh\d\d \d\d/\d\d/\d{4}", out("history"))
    assert "1|Anna|52|212|160|160" in out("export", "--format", "csv")
    assert "Rohw 1" in out("replay", PYTHONIOENCODING="ascii")
    assert "(1 tó 1'000'000)" in out("17und4")
    assert "+0·004571338" in out("odds", "17und4")
    assert json.loads(out("odds", "17und4", "--hand", "v,W,x", "--json"))["total"] == 9


def test_the_language_in_the_full_screen(home, with_toys):
    command = [with_toys, "lotterie", "--deal", "1", "--lang", "acc"]
    with Terminal(command, program.environment(home)) as terminal:
        terminal.wait_for("Start at ónce")
        assert "Z♠" in terminal.send("x1\r\r1111", until="unsóld: 29")
        terminal.send("ttttteo", until="Settlement")


def test_no_shared_file_names_a_game():
    """import-linter sees imports; this sees texts, templates, scripts and styles too."""
    package = Path(kartentisch.__file__).parent
    names = re.compile(r"lotterie|seventeen|17und4|17 & 4", re.IGNORECASE)
    naming = {
        str(path.relative_to(package))
        for suffix in ("py", "html", "svg", "js", "css")
        for path in package.rglob(f"*.{suffix}")
        if "games" not in path.relative_to(package).parts and names.search(path.read_text("utf-8"))
    }
    assert naming == {"catalogue.py", "evening.py", "strategy.py"}
