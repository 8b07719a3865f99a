from pathlib import Path

from game.core.generate.recipe import Recipe
from game.core.run import Run
from game.formats.export.writing import ALL_SUFFIXES, PAGE_SUFFIX
from game.storage.facts import Fact
from tests.support import maze_of, run_of

TO_PAGE = ["format"] * ALL_SUFFIXES.index(PAGE_SUFFIX)


def test_a_page_is_no_hint_and_no_recent_file(game):
    run = game.play(Run.of(Recipe("easy", 1, edition=1)))
    game.press("x")
    game.click(*TO_PAGE)
    assert "solution" not in game.widgets()
    game.click("choose")
    assert "<title>Easy</title>" in Path(f"{run.code}.html").read_text("utf-8")
    assert (game.screen, run.hinted, list(game.app.facts.of(Fact.RECENT_FILE))) == ("Play", False, [])


def test_a_draft_that_was_saved_only_as_a_page_is_still_unsaved(game):
    game.play(run_of("S..G"))
    game.press("e")
    draft = game.scene.draft
    draft.change(maze_of("S.:G"))
    game.press("ctrl+s")
    game.click(*TO_PAGE, "choose")
    assert (game.screen, len(list(Path().glob("*.html"))), draft.is_unsaved) == ("Editor", 1, True)
