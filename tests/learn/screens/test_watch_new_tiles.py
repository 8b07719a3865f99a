"""What Watch says and shows when a state has more to it than a tile and keys."""

import pytest

from game.learn.screens.narration import sentence
from game.learn.screens.search_drawing import Snapshot
from game.learn.screens.watch import open_watch
from game.learn.trace import Trace
from tests.support import maze_of
from tests.ui.pixels import matching, tile_pixels


def story(rows):
    trace = Trace(maze_of(rows)).advance()
    return "\n".join(sentence(Snapshot(trace, beat)) for beat in range(len(trace)))


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("S:G", "(0,1) is new. It is mud, which adds three, so it joins with distance 3."),
        ("S:G", "The route is 4 moves long."),
        ("S.:G", "(0,1) has distance 1, three less"),
        ("S.:G", "(0,2) has distance 4, one less"),
        ("!S=G", "(0,0) is a switch."),
        ("!S=G", "(0,1) was reached before, but with the gates the other way round."),
        ("G...S.#..M", "(0,4) was reached before, but with the cat elsewhere."),
    ],
)
def test_the_narration_gives_the_true_reason(rows, said):
    assert said in story(rows)
    assert "key" not in story(rows)


def test_the_cat_is_that_of_the_state_in_hand(game):
    open_watch(game.app, maze_of("G...S.......M"), ("bfs",))
    for beat in range(game.scene.length):
        game.scene.seek(beat)
        game.send()
        view = game.scene.views[0]
        furs = [
            matching(tile_pixels(game, (0, at), view.board), game.app.theme.cat).sum() for at in range(13)
        ]
        assert (0, furs.index(max(furs))) == view.snapshot.trace.pieces_of(view.snapshot.current or 0)[0].tile


def test_keys_and_doors_are_those_of_the_state_in_hand(game):
    open_watch(game.app, maze_of("a.S...A.G"), ("bfs",))
    game.scene.shows_all_layers = False
    key_is_drawn = {}
    for beat in range(game.scene.length):
        game.scene.seek(beat)
        game.send()
        view = game.scene.views[0]
        if view.snapshot.current is not None:
            pixels = tile_pixels(game, (0, 0), view.board)
            held = view.snapshot.trace.keys_of(view.snapshot.current)
            key_is_drawn.setdefault(held, set()).add(bool(matching(pixels, game.app.theme.keys[0]).any()))
    assert key_is_drawn == {"": {True}, "a": {False}}
