"""Which edition each call deals."""

from datetime import date

import pytest

import game.api
from game import destinations
from game.cli import main
from game.core.generate.recipe import DailyPool, Puzzle, Recipe
from game.learn import worksheets
from tests.support import released_database
from tests.ui.driver import Driver


@pytest.fixture(autouse=True)
def known_seed(monkeypatch):
    monkeypatch.setattr("game.core.generate.recipe.fresh_seed", lambda: 9)


CASES = {
    "--level easy": Recipe("easy", 9, 2),
    "--level easy --seed 4": Recipe("easy", 4, 2),
    "--level easy --seed 4 --edition 1": Recipe("easy", 4, 1),
    "--level easy --seed 4 --edition 3": Recipe("easy", 4, 2),
    "--level easy --edition 1": Recipe("easy", 9, 1),
    "--level classic --seed 4 --edition 2": Recipe("classic", 4, 1),
    "--puzzle ice --grade 1": Recipe(Puzzle("ice", 1), 9, 3),
    "--puzzle ice --grade 1 --seed 404": Recipe(Puzzle("ice", 1), 4, 3),
    "--puzzle ice --grade 1 --seed 404 --edition 2": Recipe(Puzzle("ice", 1), 404, 2),
    "--puzzle keys --grade 1 --seed 4": Recipe(Puzzle("keys", 1), 4, 2),
    "--daily": Recipe(DailyPool(), date.today().toordinal() - 1, 3),
    "--daily 2030-01-07": Recipe(DailyPool(), 741_083, 3),
    "--daily 2030-01-07 --edition 1": Recipe("hard", 20300107, 1),
    "--daily 2030-01-07 --edition 2": Recipe(Puzzle("keys", 2), 20300107, 2),
}


@pytest.mark.parametrize(("flags", "recipe"), CASES.items())
def test_generate(capsys, flags, recipe):
    main(["generate", *flags.split()])
    assert game.load(capsys.readouterr().out.encode()) == recipe.build()


@pytest.fixture
def play(monkeypatch):
    """Runs a command that opens the window, and gives the run that it shows."""

    def run_of(flags):
        window = Driver()
        monkeypatch.setattr(destinations, "launch", lambda language, begin: begin(window.app))
        assert main(flags.split()) == 0
        window.app.database.close()
        return window.run

    return run_of


@pytest.mark.parametrize(("flags", "recipe"), CASES.items())
def test_playing(play, flags, recipe):
    run = play(flags)
    assert (run.maze, run.origin.edition) == (recipe.build(), recipe.edition)


@pytest.mark.parametrize(("flags", "recipe"), CASES.items())
def test_sheet(monkeypatch, flags, recipe):
    printed = []
    monkeypatch.setattr(worksheets, "as_pdf", lambda mazes, *_: printed.extend(mazes) or b"")
    assert main(["sheet", "out.pdf", "--count", "1", *flags.split()]) == 0
    assert [item.maze for item in printed] == [recipe.build()]


def test_in_the_window_a_daily_that_was_played_keeps_its_maze(play):
    with released_database("database.sql"):
        pass
    assert play("--daily 2026-12-26").maze == Recipe("hard", 20261226, 1).build()


def test_a_size_is_the_same_in_every_edition(capsys):
    for edition in ([], ["--edition", "1"], ["--edition", "3"]):
        main(["generate", "--size", "9x7", *edition])
        assert game.load(capsys.readouterr().out) == game.generate(size=(9, 7))


def test_an_edition_that_lacks_a_puzzle_names_those_that_have_it(capsys):
    assert main(["generate", "--puzzle", "ice", "--edition", "1"]) == 2
    assert "not in edition 1, only in 2, 3" in capsys.readouterr().err


def test_a_recipe_keeps_the_edition_that_it_is_given_or_refuses_it():
    with pytest.raises(game.MeiroError, match=r"only in 1$"):
        Recipe("classic", 4, 2)


def test_from_python():
    assert game.generate("easy") == game.generate("easy", seed=9) == Recipe("easy", 9, 2).build()
    assert game.generate("easy", seed=9, edition=1) == Recipe("easy", 9, 1).build() != game.generate("easy")
