import os
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import PdfParser

from game.cli import main
from game.core import codes
from game.core.generate.edition1.generators import Plan
from game.core.generate.recipe import Recipe
from game.core.messages import MeiroError
from game.core.search.solving import solve
from game.formats.export.writing import SPECIAL_TILE_SUFFIXES, SUFFIXES, write_atomically, write_maze
from game.formats.opening import open_pasted
from game.formats.reading import read_maze
from tests.support import maze_of, random_mazes

EVERY_TILE = "....##abcABC~^v<>11"
CODE = "100-000-12M"


@pytest.mark.parametrize("suffix", SUFFIXES)
@settings(max_examples=100)
@given(data=st.data(), solved=st.booleans())
def test_what_we_write_we_read_back(suffix, data, solved):
    maze = data.draw(random_mazes(EVERY_TILE if suffix in SPECIAL_TILE_SUFFIXES else "..#"))
    assert read_maze(write_maze(maze, suffix, (solved and solve(maze)) or "")).maze == maze


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("size", [(5, 5), (301, 5), (5, 1501), (4097, 5)])
def test_a_generated_maze_reads_back_at_any_size(suffix, size):
    maze = Recipe.of(Plan(*size, "prim", 0.5), 1).build()
    assert read_maze(write_maze(maze, suffix, solve(maze))).maze == maze


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_maze_of_one_column_reads_back(suffix):
    assert read_maze(write_maze(maze_of("S . G"), suffix)).maze == maze_of("S . G")


@given(random_mazes(EVERY_TILE))
def test_any_maze_has_a_code(maze):
    code = codes.encode(maze)
    assert codes.decode(code.lower()) == open_pasted(f"Try this!\nCode: {code}\n", "").maze == maze
    with pytest.raises(MeiroError, match="typo"):
        codes.decode(code[:7] + ("2" if code[7] == "3" else "3") + code[8:] if code[7] != "-" else code[:-1])


def test_a_long_code_names_its_maze_for_ever():
    assert codes.decode("1Z0-505-140-000-620-008-100-0G5-000-HBM") == maze_of("##### #S.a# ###.# #GA.# #####")
    assert codes.decode("1Z03-0200-4000-0080-001D-0002-D000-4100-0539") == maze_of("S~1 #1G")


@given(st.text(max_size=20) | st.just('</title><script>alert("x")</script>&\n\x1b'))
def test_a_title_stays_text(title):
    maze = maze_of("Sa<1 1~AG")
    svg = write_maze(maze, ".svg", fields={"title": title})
    tags = {element.tag.partition("}")[2] for element in ElementTree.fromstring(svg).iter()}
    assert tags == {"svg", "title", "metadata", "defs", "use", "rect", "path", "g", "circle", "ellipse"}
    assert read_maze(svg).maze == read_maze(write_maze(maze, ".maze", fields={"title": title})).maze == maze


def test_export_shows_the_solution_when_asked(tmp_path):
    for flags, stars in (([], 0), (["--solution"], 35)):
        assert main(["export", CODE, str(tmp_path / "OUT.TXT"), *flags]) == 0
        assert (tmp_path / "OUT.TXT").read_text().count("*") == stars


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("export keys.maze out.csv", "can't hold special"),
        ("export keys.maze out.png", "can't hold special"),
        ("export keys.maze out.doc", "unknown format"),
        ("export keys.maze keys.maze", "being read"),
        ("export keys.maze nowhere/out.maze", "cannot be written"),
        ("export keys.maze out.maze --start 0,3", "start is on the goal"),
        ("sheet out.png", "end its name with .pdf"),
        ("sheet out.pdf --count 0", "from 1 to"),
        ("sheet out.pdf --count 99999999", "from 1 to"),
        ("sheet out.pdf --paper a0", "invalid choice"),
        ("solve keys.maze --start 1", "like 1,5"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "keys.maze").write_text("meiro 1\n\nSaAG")
    assert main(arguments.split()) == 2
    assert cause in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["keys.maze"]


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "old").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(MeiroError, match="No space"):
        write_atomically(tmp_path / "old", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(("paper", "points"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_a_sheet_has_two_mazes_a_page_and_then_the_answers(tmp_path, paper, points):
    for name in "ab":
        arguments = f"--level easy --count 3 --seed 5 --paper {paper}".split()
        assert main(["sheet", str(tmp_path / f"{name}.pdf"), *arguments]) == 0
    data = (tmp_path / "a.pdf").read_bytes()
    assert data == (tmp_path / "b.pdf").read_bytes()
    assert len(PdfParser.PdfParser(buf=data).pages) == 3
    assert [
        round(float(side)) for side in re.search(rb"MediaBox \[ 0 0 (\S+) (\S+)", data).groups()
    ] == points
