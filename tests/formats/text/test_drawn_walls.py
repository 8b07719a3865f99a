import pytest

from game import generate
from game.core.messages import MeiroError
from game.formats.grid import Overrides
from game.formats.reading import read_maze
from tests.formats.cell_files import TEXT_KINDS, box, underscores

MAZE = generate(size=(17, 13), method="kruskal", seed=3)
ENDS = Overrides(MAZE.start, MAZE.goals[0])
SAVED = {
    "clean": lambda text: text,
    "trimmed": lambda text: "\n".join(line.rstrip() for line in text.split("\n")),
    "indented": lambda text: "    " + text.replace("\n", "\r\n    "),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "titled": lambda text: f"# my_maze - level 3\n6 8\n{text}\nMade by me | 2020\n",
}


def read(text, overrides=ENDS):
    found = read_maze(text.encode(), overrides)
    return found.maze, " ".join(map(str, found.notes))


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("kind", TEXT_KINDS)
def test_each_way_of_drawing_gives_the_same_maze(kind, saved):
    assert read(SAVED[saved](TEXT_KINDS[kind](MAZE))) == (MAZE, "")


@pytest.mark.parametrize("kind", TEXT_KINDS)
def test_a_second_drawing_is_named(kind):
    text = TEXT_KINDS[kind](MAZE)
    maze, notes = read(f"{text}\n{text}")
    assert maze == MAZE
    assert f"line {text.count(chr(10)) + 2} looks like walls" in notes


@pytest.mark.parametrize("kind", TEXT_KINDS)
def test_a_lost_line_at_either_end_does_not_pass_unnoticed(kind):
    lines = TEXT_KINDS[kind](MAZE).splitlines()
    for rest in (lines[1:], lines[:-1]):
        try:
            notes = read("\n".join(rest), Overrides((1, 1), (3, 3)))[1]
        except MeiroError as error:
            notes = str(error)
        assert "missing" in notes


@pytest.mark.parametrize(
    ("text", "rows", "note"),
    [
        (" __ __\n|S_   |\n|_G|__|", "##### #S..# ###.# #G#.# #####", ""),
        (" _ _\n|S  |\n|_|G|", "##### #S..# #.#.# #.#G# ###.#", "may hide a wall"),
        ("   ___\n|_   _|\n|___  |", "#S##### #.....# ###.### #.....# #####G#", ""),
        ("┌─┬─┐\n│S│G│\n│ ╵ │\n│* *│\n└───┘", "##### #S#G# #.#.# #...# #####", ""),
        ("┌─┬─┐\n│S│G│\n├─┼─┤\n│ │ │\n└─┴─┘", "##### #S#G# ##### #.#.# #####", "a table"),
        ("┌─┬─┐\n├─│ │\n│ ──┤\n└───┘", "##### #S#.# ###.# #...# #.### #..G# #####", "half of this wall"),
        ("   ┌─┬─┐\nIn  S│G│\n   └─┴─┘", "##### .S#G# #####", "'In' beside the maze"),
    ],
)
def test_marks_gaps_and_doubts(text, rows, note):
    maze, notes = read(text, Overrides())
    assert str(maze).split() == rows.split()
    assert note in notes if note else not notes


def test_a_broken_wall_is_refused_where_it_is():
    with pytest.raises(MeiroError, match="line 1, column 2: this does not line up"):
        read(box(MAZE).replace("───", "─ ─", 1))


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (" _  _ _\n|_   _|\n| |  _|\n|_|_ _|", "line 1, column 5: this does not line up"),
        (" _ _ _\n| |\n|_\n|_|_ _|", "the outer wall has 2 gaps"),
        (
            "┌───┬───┬───┐\n│ │ │   │   │\n│   ╵   ╵   │\n"
            "│           │\n│   ╶───╴   │\n│           │\n└───────────┘",
            "middle",
        ),
    ],
)
def test_a_slip_that_changes_the_cells_is_named(text, doubt):
    try:
        said = read(text, Overrides((1, 1), (3, 3)))[1]
    except MeiroError as error:
        said = str(error)
    assert doubt in said


def test_a_grid_of_tiles_is_not_taken_for_a_drawing():
    assert read(f"┌──┬──┐\n│My│go│\n└──┴──┘\n{MAZE}")[0] == MAZE
    text = str(MAZE).replace("#", "|").replace(".", "_")
    assert read(text)[0] == MAZE
    assert read(underscores(MAZE), Overrides(wall="|_"))[0].height == MAZE.height // 2 + 1
