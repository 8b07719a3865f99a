import pytest

from game.look.themes import mix
from tests.ui.pixels import play, tiles_with


@pytest.fixture
def board(game):
    play(game, "S...G ##### #...#")
    game.press("e")
    return game.scene.editor_board.board


def paint(game, board, tile, brush):
    game.click(f"brush {brush}")
    game.click_at(board.camera.pixel(tile))
    game.wait(0.1)


def test_floor_that_cannot_be_reached_is_crossed_until_a_way_is_opened(game, board):
    cross = mix(game.app.theme.floor, game.app.theme.warning, 0.8)
    assert tiles_with(game, cross, board) == {(2, 1), (2, 2), (2, 3)}
    paint(game, board, (1, 2), ".")
    assert tiles_with(game, cross, board) == set()


def test_the_shortest_route_is_drawn_until_it_is_walled_off(game, board):
    route = game.app.theme.route
    assert tiles_with(game, route, board) - {(0, 0), (0, 4)} == {(0, 1), (0, 2), (0, 3)}
    paint(game, board, (0, 2), "#")
    assert tiles_with(game, route, board) == set()


def test_a_tile_is_ringed_until_it_matters(game, board):
    paint(game, board, (0, 2), "#")
    paint(game, board, (0, 2), ">")
    assert game.scene.editor_board.survey.idle == [(0, 2)]
    assert "○ 1 tile changes nothing" in game.scene.editor_board.remarks()
    paint(game, board, (0, 2), ":")
    assert game.scene.editor_board.survey.idle == []
