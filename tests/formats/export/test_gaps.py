from pathlib import Path

import pytest

from game import generate, load, solve
from game.cli import main
from game.formats.gaps import ends_without_gap, with_gaps

MAZE = generate(size=(11, 9), method="kruskal", seed=2)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text(str(MAZE))
    return lambda command: (main(command.split()), capsys.readouterr().err)


@pytest.mark.parametrize(
    ("before", "after", "left_out"),
    [
        ("##### #S..# #.#G# #####", "#.### #S..# #.#G# ###.#", []),
        ("#### #SG# ####", "#.## #SG# ##.#", []),
        ("##### #S..# #.G.# #...# #####", "#.### #S..# #.G.# #...# #####", [(2, 2)]),
        ("#S### #...# ###G#", "#S### #...# ###G#", []),
        ("##.#### #S.#..# ##.#.G# #######", "##.#### .S.#..# ##.#.G# #####.#", []),
    ],
)
def test_a_gap_leads_to_its_end_and_nowhere_else(before, after, left_out):
    maze = load(before.replace(" ", "\n").encode())
    assert (str(with_gaps(maze)).split(), ends_without_gap(maze)) == (after.split(), left_out)


def test_an_svg_with_gaps_opens_as_the_same_maze(run):
    assert run("export in.txt plain.svg") == run("export in.txt gaps.svg --gaps") == (0, "")
    assert Path("plain.svg").read_text() != Path("gaps.svg").read_text()
    assert load(Path("gaps.svg").read_bytes()) == MAZE


def test_a_png_with_gaps_says_how_it_differs(run):
    assert "its gaps are floor tiles" in run("export in.txt gaps.png --gaps --solution")[1]
    opened = load(Path("gaps.png").read_bytes())
    assert opened == with_gaps(MAZE) != MAZE
    assert solve(opened) == solve(MAZE)


def test_a_sheet_has_gaps_only_when_asked(run):
    assert run("sheet plain.pdf --maze in.txt") == run("sheet gaps.pdf --maze in.txt --gaps") == (0, "")
    assert Path("plain.pdf").read_bytes() != Path("gaps.pdf").read_bytes()


def test_where_there_can_be_no_gap_it_says_so(run):
    Path("cat.maze").write_text("meiro 1\n\n######\n#SaAG#\n######")
    assert "special tiles" in run("export cat.maze out.svg --gaps")[1]
    assert "away from the outer wall" in run("export in.txt centre.svg --gaps --goal 3,5")[1]
    assert run("export in.txt out.txt --gaps")[0] == run("sheet out.pdf --kind queue --gaps")[0] == 2


def test_export_says_when_it_replaces_a_file(run):
    assert [run("export in.txt out.csv") for _ in range(2)] == [(0, ""), (0, "meiro: replaced out.csv\n")]
