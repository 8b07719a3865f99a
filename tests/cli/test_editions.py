"""Which edition each call deals."""

from datetime import date
from types import SimpleNamespace

import pytest

import game.api
from game.cli import commands, inputs, main
from game.core.generate.recipe import Recipe
from game.core.play.daily import daily_recipe


@pytest.fixture(autouse=True)
def known_seed(monkeypatch):
    monkeypatch.setattr(inputs, "fresh_seed", lambda: 9)
    monkeypatch.setattr(game.api, "fresh_seed", lambda: 9)


CASES = {
    "--level easy": Recipe("easy", 9, 2),
    "--level easy --seed 4": Recipe("easy", 4, 1),
    "--level easy --seed 4 --edition 2": Recipe("easy", 4, 2),
    "--level easy --edition 1": Recipe("easy", 9, 1),
    "--level classic --seed 4 --edition 2": Recipe("classic", 4, 1),
    "--daily 2030-01-31": daily_recipe(date(2030, 1, 31), 1),
    "--daily 2030-01-31 --edition 2": daily_recipe(date(2030, 1, 31), 2),
    "--daily 2030-01-31 --edition 3": daily_recipe(date(2030, 1, 31), 3),
    "--daily --edition 3": daily_recipe(date.today(), 3),
    "--daily --edition 2": daily_recipe(date.today(), 2),
}


@pytest.mark.parametrize(("flags", "recipe"), [*CASES.items(), ("--daily", daily_recipe(date.today(), 1))])
def test_generate(capsys, flags, recipe):
    main(["generate", *flags.split()])
    assert game.load(capsys.readouterr().out.encode()) == recipe.build()


@pytest.mark.parametrize(("flags", "recipe"), CASES.items())
def test_playing(monkeypatch, flags, recipe):
    played = []
    monkeypatch.setattr(commands, "_window", lambda: SimpleNamespace(play=lambda run, *_: played.append(run)))
    main(flags.split())
    assert (played[0].maze, played[0].origin.edition) == (recipe.build(), recipe.edition)


def test_the_daily_without_a_date_is_left_to_the_window_which_knows_what_was_played(monkeypatch):
    days = []
    monkeypatch.setattr(
        commands, "_window", lambda: SimpleNamespace(play_daily=lambda day, _: days.append(day))
    )
    assert (main(["--daily"]), main(["--daily", "--seed", "1"]), days) == (0, 2, [date.today()])


def test_from_python():
    assert game.generate("easy") == game.generate("easy", seed=9, edition=2) == Recipe("easy", 9, 2).build()
    assert game.generate("easy", seed=9) == Recipe("easy", 9, 1).build() != game.generate("easy")
