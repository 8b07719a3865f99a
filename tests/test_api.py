import pytest

import game


def test_load_takes_a_path_or_its_text(tmp_path):
    (tmp_path / "maze.txt").write_text("S.G")
    assert game.load(tmp_path / "maze.txt") == game.load(str(tmp_path / "maze.txt")) == game.load(b"S.G")


@pytest.mark.parametrize(
    "call",
    [
        lambda: game.load("missing.txt"),
        lambda: game.generate("insane"),
        lambda: game.generate("easy", size=(9, 9)),
        lambda: game.generate(loops=0.5),
    ],
)
def test_bad_input_raises_our_error(call):
    with pytest.raises(game.MeiroError):
        call()
