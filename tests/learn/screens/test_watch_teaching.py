"""What a teacher needs from Watch in front of a class."""

from itertools import pairwise

import pygame
import pytest
from pygame.event import Event

from game.learn.screens.narration import sentence
from game.learn.screens.search_drawing import Snapshot
from game.learn.screens.watch import ORDERS, open_watch, sample
from game.learn.trace import Trace
from game.ui.canvas import Canvas
from tests.learn.screens.test_watch_numbers import digit_on
from tests.support import maze_of
from tests.ui.pixels import matching

RING = "S..G .##. ...."


def watching(game, rows, *methods, **options):
    open_watch(game.app, maze_of(rows), methods or ("bfs",), **options)
    game.send()
    return game.scene


@pytest.fixture
def texts(game, monkeypatch):
    def drawn():
        found = []
        with monkeypatch.context() as patch:
            patch.setattr(Canvas, "place_text", lambda canvas, text, *where: found.append(text))
            game.send()
        return found

    return drawn


def test_it_opens_paused_and_a_remote_steps_wherever_the_focus_is(game):
    scene, positions = watching(game, RING), []
    game.wait(2, frame=0.5)
    game.press("up")
    for key in ("page down", "page down", "page up", "end", "page down", "home", "page up"):
        game.press(key)
        positions.append(scene.position)
    assert positions == [1, 2, 1, scene.length, scene.length, 0, 0]


def test_end_keeps_up_with_a_search_that_is_still_running(game):
    scene = watching(game, " ".join(["S" + "." * 89, *["." * 90] * 88, "." * 89 + "G"]))
    game.press("end")
    assert not scene.traces[0].complete
    game.wait(1, frame=0.1)
    assert scene.views[0].snapshot.is_over


def test_clicks_and_whole_drags_are_undone_with_the_place_in_the_search(game):
    told = []
    scene = watching(game, RING, on_change=told.append)
    scene.seek(9)
    pixel, mazes = scene.boards[0].camera.pixel, [scene.maze]
    for tile in [(0, 1), (1, 0), (0, 3)]:
        game.click_at(pixel(tile))
        mazes.append(scene.maze)
    for tile in [(1, 3), (2, 3)]:
        game.send(Event(pygame.MOUSEMOTION, pos=pixel(tile), rel=(1, 1), buttons=(1, 0, 0)))
    assert scene.position < 9
    game.press("ctrl+z")
    assert scene.maze == mazes[2]
    game.pad("X")
    assert scene.maze == mazes[1]
    game.click("UNDO")
    game.press("z")
    assert (scene.maze, told[-1], scene.position) == (mazes[0], mazes[0], 9)


def test_a_star_shows_distance_estimate_and_sum(game, texts):
    scene = watching(game, "....S .#... .G#..", "astar")
    scene.seek(3)
    assert {"0+5=5", "1+4=5"} <= set(texts())
    assert "distance 1 + estimate 4 = 5" in sentence(scene.views[0].snapshot)


def test_each_layer_has_its_own_distances(game, texts):
    scene = watching(game, "a..S.AG")
    game.press("end")
    assert {"No key", "Key A"} <= set(texts())
    board, canvas, found = scene.boards[0], game.app.canvas, []
    for pane in board.panes:
        board.camera.frame(canvas.pixels(pane), canvas.scale)
        found.append([digit_on(game, (0, column), game.app.theme.on_route) for column in (1, 2)])
        assert board.tile_at(canvas, [at / canvas.scale for at in board.camera.pixel((0, 2))]) == (0, 2)
    assert found == [[2, 1], [4, 5]]


def test_one_layer_follows_the_state_in_hand(game, texts):
    watching(game, "!.S=aAG")
    names = {"No key", "No key / Gates swapped", "Key A / Gates swapped"}
    assert names <= set(texts())
    game.click("layers")
    assert names & set(texts()) == {"No key"}


def test_every_entry_of_a_long_frontier_can_be_seen_in_order(game, texts):
    scene = watching(game, " ".join(["S" + "." * 19, *["." * 20] * 18, "." * 19 + "G"]), "recursive-dfs")
    scene.seek(300)
    game.send()
    snapshot = scene.views[0].snapshot
    game.press("up", "return")
    seen = []
    while len(seen) < len(snapshot.frontier):
        seen += [text for text in texts() if "," in text]
        game.press("page down")
    assert seen == ["{},{}".format(*snapshot.tile_of(entry)) for entry in snapshot.frontier]
    assert len(seen) == 301


def test_the_sample_shows_its_whole_queue_in_the_smallest_window(game):
    game.resize((800, 600))
    game.click("learn", "search")
    trace, view = game.scene.traces[0], game.scene.views[0]
    game.scene.seek(max(range(len(trace)), key=lambda beat: len(trace.frontier(beat))))
    game.send()
    assert set(view.snapshot.frontier) <= set(view.labels)


def test_depth_first_takes_a_longer_route_on_the_sample_in_every_order():
    shortest = Trace(sample("compare")).advance().route_cost
    assert all(
        Trace(sample("compare"), "recursive-dfs", order).advance().route_cost > shortest for order in ORDERS
    )


@pytest.mark.parametrize("rows", ["S.G .##", "S.#G", ".S:G", "aSAG", "!S=G", "G...S.#..M", "S~~.G"])
@pytest.mark.parametrize("method", ["recursive-dfs", "dijkstra", "astar"])
def test_each_step_has_words_of_its_own(rows, method):
    trace = Trace(maze_of(rows), method).advance()
    story = [sentence(Snapshot(trace, beat)) for beat in range(len(trace))]
    assert all(one != other for one, other in pairwise(story))
    assert not (trace.is_recursive and "join" in " ".join(story))


@pytest.mark.parametrize("rows", [RING, "##### #S.G# #####"])
def test_rows_and_columns_are_numbered_outside_the_maze(game, rows):
    camera = watching(game, rows).boards[0].camera
    bounds, tile = camera.bounds, int(camera.tile)
    strips = [(x, bounds.top - 18, tile, 18) for x in range(bounds.left, bounds.right, tile)]
    strips += [(bounds.left - 18, y, 18, tile) for y in range(bounds.top, bounds.bottom, tile)]
    for strip in strips:
        pixels = pygame.surfarray.array3d(game.app.window.surface.subsurface(strip))
        assert matching(pixels, game.app.theme.muted, tolerance=60).any()
