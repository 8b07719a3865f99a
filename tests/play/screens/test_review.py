"""After the run: its review and its record."""

from game.core import codes
from game.core.generate.recipe import Recipe
from game.core.run import Run
from game.core.search.solving import solve
from game.play.campaign import puzzles
from game.play.sharing import share_text
from tests.support import run_of

LINE, TWO_MISTAKES = "..S....G", "LRRRRLRRR"


def finish(game, route=TWO_MISTAKES):
    game.play(run_of(LINE))
    for move in route:
        game.wait(1, frame=1)
        game.walk(move)


def test_stepping_from_mistake_to_mistake(game):
    finish(game)
    game.press("h", "v")
    stops = []
    for key in ("down", "down", "up", "up", "right"):
        stops.append(game.scene.position)
        game.press(key)
    assert [*stops, game.scene.position] == [0, 5, 5, 0, 0, 1]


def test_the_replay_runs_beside_a_ghost_that_walks_par(game):
    finish(game)
    game.press("h", "v", "right", "right", "right")
    game.wait(1)
    assert (game.scene.board.walker.place, game.scene.ghost.place) == ((0, 3), (0, 5))
    game.press("return")
    game.wait(3)
    assert game.scene.position == 9


def test_taking_over_is_practice_that_sets_no_record(game):
    finish(game)
    game.press("h", "v", "down", "z")
    assert (game.screen, game.run.route) == ("Play", TWO_MISTAKES[:5])
    game.walk("RR")
    assert (game.screen, bool(game.scene.news)) == ("Result", False)
    assert [record.moves for record in game.app.runs.finished()] == [9]


def test_a_shared_result_has_the_code_and_nothing_of_the_route(game):
    run = game.play(Run.of(Recipe("easy", 1, edition=1)))
    game.walk(solve(run.maze))
    text = share_text(run, "Easy")
    score = "36 moves, par 36. Perfect! · 0:00 · par at the first try"
    assert text == f"Meiro · Easy · ★★★\n{score}\nCode: {run.origin.code}"
    assert codes.decode(codes.find(text)).build() == run.maze


def test_a_code_can_be_picked_out_with_the_mouse(game):
    recipe = Recipe("normal", 77, edition=1)
    game.click("code", *(f"digit {digit}" for digit in codes.encode(recipe).replace("-", "")), "open")
    assert game.run.maze == recipe.build()


def test_a_past_run_can_be_replayed_and_retried(game):
    finish(game)
    game.press("m")
    game.click("records", "replay 0")
    assert (game.screen, game.run.route) == ("Review", TWO_MISTAKES)
    game.press("escape")
    game.click("retry 0")
    assert (game.screen, str(game.run.maze), game.run.moves) == ("Play", LINE, 0)


def test_an_older_unfinished_run_can_be_continued_from_the_records(game):
    for route in ("LRRR", "R"):
        game.play(run_of(LINE, route))
        game.press("m")
    game.click("records", "unfinished", "continue 1")
    assert game.run.route == "LRRR"


def test_any_puzzle_can_be_played_and_leads_to_the_next(game):
    names = list(puzzles())
    game.click("puzzle")
    game.press("up", "right", "right", "right")
    game.click(names[30])
    game.walk(solve(game.run.maze))
    game.press("n")
    assert (game.run.origin.name, game.app.runs.stars("puzzle")) == (names[31], {names[30]: 3})


def test_a_lost_goal_is_said_at_once_and_undo_is_offered(game):
    run = game.play(run_of("..<S.G"))
    game.press("left", "left")
    game.click("stuck")
    assert (run.moves, "stuck" in game.widgets()) == (1, False)
