import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.core.messages import MeiroError
from game.core.search.solving import solve
from game.formats.grid import Overrides
from game.formats.reading import read_maze
from tests.support import maze_of

ROWS = ["#######", "#S..#.#", "###.#.#", "#G....#", "#######"]
CLEAN = "\n".join(ROWS) + "\n"

CELL = dict.fromkeys(["north", "east", "south", "west"], True)


def read(text, **overrides):
    return read_maze(text.encode(), Overrides(**overrides))


def with_symbols(symbols, between=""):
    return "\n".join(between.join(symbols["#.SG".index(tile)] for tile in row) for row in ROWS) + "\n"


MATRIX = [[int(tile) for tile in row] for row in with_symbols("1023").split()]
PROGRAM = '"""Solve it.\n\n# # #\n# . #\n"""\nWAYS = [(0, 1), (1, 0), (0, -1), (-1, 0)]\n'
KINDS = {
    **{
        symbols: with_symbols(symbols)
        for symbols in [
            *("#.SG", "# sg", "X_SE", "XOAB", "■□ＳＧ", "█ SF", "壁　SG", "＃．ＳＧ", "* SG", "@.SG", "W SG"),
            *("O SG", "% SG", "1023", "10SG", "1.SG", "🌲⬜SG", "+ SG", "|.SG"),
        ]
    },
    **{
        f"apart by {between!r}": with_symbols("1023", between)
        for between in (",", ", ", ";", "\t", " ", "   ", "，")
    },
    "spread out": with_symbols("# SG", " "),
    "spread dots": with_symbols("■_SG", " "),
    "empty cells": with_symbols(["#", "", "S", "G"], ","),
    "quoted": with_symbols(['"1"', '"0"', '"S"', '"G"'], ","),
    "decimals": with_symbols(["1.0", "0.0", "2.0", "3.0"], ","),
    "numpy's savetxt": with_symbols([f"{n:.18e}" for n in (1, 0, 2, 3)], " "),
    "trailing commas": with_symbols("1023", ",").replace("\n", ",,\n"),
    "doubled": with_symbols(["██", "  ", "S ", " G"]),
    "route drawn in": CLEAN.replace("S..", "S**"),
    "size": "5 7\n" + CLEAN,
    "width first": "7 5\n" + CLEAN,
    "size on two lines": "5\n7\n" + with_symbols("1023"),
    "size of a matrix": "5 7\n" + with_symbols("1023", " "),
    "size, start and goal": "5 7\n2 2\n4 2\n" + with_symbols("#..."),
    "python": f"maze = {MATRIX}\n",
    "python, annotated": f"import sys\n# 1 is wall [sic]\nmaze: list[list[int]] = {MATRIX}  # done\n",
    "tuples": f"MAZE = {tuple(map(tuple, MATRIX))}\n",
    "javascript": "const maze = [ // rows\n" + "".join(f"  {row}, /* ] */\n" for row in MATRIX) + "];\n",
    "json": json.dumps(MATRIX, indent=2),
    "c": "int maze[5][7] = " + str(MATRIX).translate(str.maketrans("[]", "{}")) + ";\n",
    "numpy": f"grid = np.array({MATRIX}, dtype=int)\n",
    "numpy, printed": str(MATRIX).replace("], ", "]\n ").replace(",", ""),
    "rows, printed": "".join(f"{row}\n" for row in MATRIX),
    "strings": "maze = [\n" + "".join(f'    "{row}",\n' for row in ROWS) + "]\n",
    "symbols": f"m = {[list(row) for row in with_symbols('# SG').splitlines()]}",
    "with its ends": f"start = (1, 1)\nmaze = {MATRIX}\ngoal = (3, 1)\n",
    "python that does not parse": f'{PROGRAM}maze = {MATRIX}\nprint "done"\n',
    "javascript with directions": f"const a = [[0, 1], [-1, 0]];\nconst m = {MATRIX};\nlet q = [[0, 0]];\n",
    "javascript with an old maze": f"/*\nm = [\n[0, 0, 0],\n[1, 1, 0]];\n*/\nconst m = {MATRIX};\n",
    "c strings": "const char *maze[] = {\n" + "".join(f'    "{row}",\n' for row in ROWS) + "};\n",
    "in an object": json.dumps({"maze": MATRIX, "by": "me"}),
    "pandas": ",0,1,2,3,4,5,6\n"
    + "".join(f"{n},{row}\n" for n, row in enumerate(with_symbols("1023", ",").split())),
    "wide walls": with_symbols(["■", "  ", "S ", "G "]),
    "terminated": f"5 7\n{CLEAN}0 0\n",
    "few posts": "3 2\n+--------+\n|S  > |  |\n+--+  +  +\n|G       |\n+--------+\n",
    "pacman": with_symbols("% P."),
    "lines": "+--+--+--+\n|S    |  |\n+--+  +  +\n|G       |\n+--+--+--+\n",
    "micromouse": "o---o---o---o\n| S     |   |\no---o   o   o\n| G         |\no---o---o---o\n",
    "tall cells": "+--+--+--+\n|S *  |  |\n|     |  |\n+--+  +  +\n|        |\n| E      |\n+--+--+--+\n",
    "ours": "meiro 1\ntitle: Ours\n\n" + CLEAN,
}
SAVE_VARIANTS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "trailing spaces": lambda text: text.replace("\n", " \t \n"),
    "empty lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "indented": lambda text: "    " + text.replace("\n", "\n    "),
    "no last newline": str.rstrip,
    "fenced": lambda text: f"```\n{text}\n```\n",
    **{
        f"title {title}": lambda text, title=title: f"{title}\n{text}"
        for title in (
            "My maze",
            "迷路その1",
            "# Stage 1",
            "MAZE 2\n======\n",
            "No. 1",
            "EASY",
            "#1",
            "(1)",
            "S to G",
            "2024-05-01",
            "■ 問1",
            "Level 3, hard,,,",
        )
    },
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_reads_alike_however_it_is_saved(kind):
    for variant, saved in SAVE_VARIANTS.items():
        assert read(saved(KINDS[kind])).maze == maze_of(CLEAN), variant
    for encoding in ("utf-8-sig", "utf-16", "cp932"):
        data = KINDS[kind].encode(encoding, errors="ignore")
        assert data.decode(encoding) != KINDS[kind] or read_maze(data).maze == maze_of(CLEAN), encoding


PROGRAMS = {
    "a string in a program": f'{PROGRAM}maze = """\n{CLEAN}""".split()\n',
    "joined strings": f"{PROGRAM}maze = (\n" + "".join(f'    "{row}\\n"\n' for row in ROWS) + ")\n",
    "rows made by list": f"{PROGRAM}maze = [" + ", ".join(f"list({row!r})" for row in ROWS) + "]\n",
    "after colours": f"COLOURS = [(0, 0, 0), (255, 0, 0), (0, 255, 0)]\nmaze = {MATRIX}\n",
    "after colours of 0 and 1": f"colours = Colormap([(1, 1, 1), (0, 0, 0), (1, 0, 0)])\nmaze = {MATRIX}\n",
    "with commas missing": "colours = f([(1, 1, 1), (0, 0, 0)])\nmaze = " + str(MATRIX).replace("],", "]", 2),
    "after a table of zeros": f"seen = {[[0] * 7] * 5}\nmaze = {MATRIX}\n",
    "a string that begins at its quotes": 'maze = """' + "\n          ".join(ROWS) + '"""\n',
    "with a full-width quote": f'names = [["a", "b", "c"], ["＂"]]\nmaze = {MATRIX}\n',
}


@pytest.mark.parametrize("kind", PROGRAMS)
def test_a_program_opens_by_its_maze_however_it_is_saved(kind):
    for variant, saved in SAVE_VARIANTS.items():
        if not variant.startswith("title"):  # With a title it is no longer Python.
            assert read(saved(PROGRAMS[kind])).maze == maze_of(CLEAN), variant


@pytest.mark.parametrize(
    ("text", "overrides", "expected", "note"),
    [
        ("#.###\n#...#\n###.#", {}, "#S### #...# ###G#", None),
        ("#####\n    #\n###\n#####", {}, "##### S...# ###.G #####", None),
        ("#####\n#...#\n#####", {}, "##### #S.G# #####", "from tile 1,1 to tile 1,3"),
        ("#.#.#\n#...#\n###.#", {}, "#S#.# #...# ###G#", "no ends are marked"),
        ("#.###\n#...#\n###.#", {"start": (2, 3)}, "#G### #...# ###S#", "no ends are marked"),
        ("S.S\n..G", {"start": (1, 0)}, "... S.G", None),
        ("S.G\n..G", {"goal": (1, 0)}, "S.. G..", None),
        ("110\n011", {"wall": "0", "start": (0, 0), "goal": (1, 2)}, "S.# #.G", None),
        ("S?q\n#qG", {"wall": "q"}, "S.# .#G", "turned '#', '?' into floor"),
        ("S#G", {"wall": "q"}, "S.G", "no walls"),
        ("0000\n2100\n0003", {}, ".... S#.. ...G", "'0' runs all round"),
        (" #G\n   \nS#", {}, ".#G ... S#.", None),
        (" #G\n\nS#", {}, ".#G S#.", "line 2 is empty"),
        ("%%%%%%\n%PoG.%\n%.1 %%\n%%%%%%", {}, "###### #S..G# #G..## ######", "nearest"),
        (
            "type octile\nheight 2\nwidth 4\nmap\n.GS@\nTOW.",
            {"start": (0, 0), "goal": (0, 2)},
            "S.G# ###.",
            None,
        ),
        ("+  +--+\n|     |\n+--+  +", {}, "#S### #...# ###G#", None),
        ("+-+-+\n|S G|\n+ +-+\n|G  |\n+-+-+", {}, "##### #S.G# #.### #G..# #####", None),
        ("2 2\n10\n00", {"start": (0, 1), "goal": (1, 0)}, "#S G.", None),
        ("2 0\n1 0\n0 3", {}, "S. #. .G", None),
        ("3 2\n0 0\n1 0\n0 0", {}, "S. #. .G", "no ends"),
        ("S,#,G\n,#,\n,,", {}, "S#G .#. ...", None),
        ("#\tS\t\n#\t#\t\n#\tG\t\n", {}, "#S. ##. #G.", None),
        ('["#S ", "## ", "#G "]', {}, "#S. ##. #G.", None),
        ("[['S', '#'], [' ', ' '], ['#', 'G']]", {}, "S# .. #G", None),
        ("S##\n   \n##G", {}, "S## ... ##G", None),
        ("#S \n## \n#G ", {}, "#S. ##. #G.", None),
        ("S..\n**.\nG..", {}, "S.. ##. G..", "* is read as wall"),
        ("S**\n..G", {}, "S.. ..G", None),
        ("40000\n11110\n30000", {"start": "4"}, "S.... ####. G....", "Pathology"),
        ("WAYS = [(0, 1), (-1, 0)]\nexit()\nm = [[2, 0, 1], [1, 0, 3]]", {}, "S.# #.G", None),
        ("a = [[2, 3]]\nb = [[3, 2]]", {}, "SG", "another list begins on line 2"),
        ("a = ['S.#', '#.G']\nb = ['G.#', '#.S']", {}, "S.# #.G", "several mazes"),
        ('{"ways": [[0, 1], [1, 0]], "maze": [[2, 0, 1], [1, 0, 3]]}', {}, "S.# #.G", None),
        ("[[false, false, true], [true, false, false]]", {}, "S.# #.G", "no ends"),
        ('  cell  ,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,0', {}, "##### #G.S# #####", None),
        (json.dumps([[CELL | {"east": False}, CELL | {"west": False}]]), {}, "##### #S.G# #####", "true"),
        ("GO\n###\n#######\n#S   G#\n#######", {}, "####### #S...G# #######", "line 2 ('###') was skipped"),
        ("S#G\n-#-\n---", {"wall": "#"}, "S#G .#. ...", None),
        ("S#G\n-#-\nabc", {"wall": "#"}, "S#G .#. ...", "into floor"),
    ],
)
def test_what_a_file_does_not_specify_gets_a_default_and_a_note(text, overrides, expected, note):
    found = read(text, **overrides)
    assert found.maze == maze_of(expected)
    assert note in str(found.notes[0]) if note else not found.notes


@pytest.mark.parametrize(
    ("text", "overrides", "cause"),
    [
        ("", {}, "empty"),
        (" \n\n", {}, "empty"),
        ("\0\1\2", {}, "neither text nor a picture"),
        ("..G", {}, "no S"),
        ("S..", {}, "no G"),
        ("###", {}, "no floor"),
        ("S.G\n\n..S", {}, "line 3, column 3: a second start"),
        ("Title\n  2, 0\n  2, 3", {}, "line 3, column 3: a second start"),
        ("m = [[2, 0],\n     [3, 2]]", {}, "line 2, column 10: a second start"),
        ("+--+--+\n| S| S|\n+--+--+", {}, "line 2, column 6: a second start"),
        ("S.G\n.?.", {}, "line 2, column 2: unknown symbol '\\?'"),
        ("##z##\n#S.G#\n#####", {}, "line 1, column 3: unknown symbol 'z'"),
        ("#####\n#S.G#\n##?#", {}, "line 3"),
        ("#####\n#SXG#\n#####", {}, "line 2, column 3: unknown symbol 'X'"),
        ("SaAG", {}, "line 1, column 2: .*meiro 1"),
        ("2,0,7\n0,0,3", {}, "line 1, column 5: unknown symbol '7'"),
        ("2,0,0\n0,-1,3", {}, "line 2, column 3: unknown symbol '-1'"),
        ("2,0,0\n0,,3", {}, "line 2, column 3: a tile is missing"),
        ("S.G\n..\n...", {}, "line 2, column 2: this row has 2 tiles where others have 3"),
        ("S.\n#G", {"start": (1, 0)}, "line 2, column 1: .*inside a wall"),
        ("S.\n#G", {"goal": (0, 2)}, "tile 0,2 is outside"),
        ("2 2\n2 1\n1 1\n.#\n#.", {}, "line 5, column 1: .*inside a wall"),
        ("4 3\nS..\n..G", {}, "line 1, column 1: the header says 4 rows of 3, but there are 2 of 3"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..", {}, "the header says 3 rows"),
        ("+--+--+\n|S  | G|\n+--+--+", {}, "line 2, column 8: this does not line up"),
        ("meiro 1\n\nS1G", {}, "line 3, column 2: portal 1"),
        ("#####\n#S#G##\n# # #\n#####", {}, "line 2, column 6: this row has 6"),
        ("m = [2,0,\n1,3]", {}, "has no rows"),
        ("2 2\n1 1\n2 2\n.S\n.G", {}, "line 4, column 2: the header puts this end elsewhere"),
        ("2 2\n0 0\n2 2\n..\n..", {}, "line 3, column 1: .*outside the grid"),
        ("2 2\n..\n#.\n1 1", {}, "line 4, column 1: numbers follow"),
        ("0,,2\n0,0,3", {}, "line 1, column 3: a tile is missing"),
        (
            json.dumps([[CELL, CELL]]).replace("]]", "],\n]"),
            {},
            "line [12], column .*: this is not valid JSON",
        ),
        (json.dumps([CELL, CELL]), {}, "must fill a rectangle"),
        ('cell,E,W,N,S\n"(1, 1)",1,0', {}, "line 2, column 1: a pyamaze file"),
        ("meiro 4\n\nSG", {}, "newer"),
        ("meiro 1\n\n.:.\nS.G", {}, "line 3, column 2: .* 'meiro 2'"),
        ("meiro 2\n\nx:.\nS.G", {}, "line 3, column 1"),
        ("meiro 2\n\nSMMG", {}, "second cat"),
        ("meiro 2\n\nSMG" + "." * 1498, {}, "1500 tiles"),
        ("m = [[2, 0], [0, 3]", {}, "line 1, column 5: this bracket is never closed"),
        ("m = [[2, 0], [0, 3]] * 2", {}, "more follows"),
        ("m = [[2, 3] for _ in range(3)]", {}, "only rows"),
        ("[[2,0,0],\n 1,1,0],\n [1,1,3]]", {}, "line 2, column 2: only rows"),
        ("[[2,0,0],\n [1,1,0,\n [1,1,3]]", {}, "line 2, column 2: this row is never closed"),
        ("m = [[2, exit()], [0, 3]]", {}, "line 1, column 6: this row .* has brackets inside it"),
        ("m = [[2, 0, 0, 0], [1, 1, 10, 0], [3, 0, 0, 0]]", {}, "line 1, column 27: unknown symbol '10'"),
        ("迷路 = ['S.#',\n  '.?G']", {}, "line 2, column 5: unknown symbol"),
        (f"m = [[2, 0, 0, 0], [1, 1, 0x{'f' * 5000}, 0], [3, 0, 0, 0]]", {}, "column 27: .* is no tile"),
        ("m = ['S..\\ud800', '###.', '...G']", {}, "unknown symbol"),
        ('ways = 4\nm = """\n#####\n#S?G#\n#####\n"""', {}, "line 4, column 3: unknown symbol"),
        ("迷路 = ['S.?', '..G']", {}, "line 1, column 10: unknown symbol"),
        ('<svg xmlns="x"><line/></svg>', {}, "not a grid maze"),
    ],
)
def test_what_is_wrong_is_named(text, overrides, cause):
    with pytest.raises(MeiroError, match=cause):
        read(text, **overrides)


@pytest.mark.parametrize("brackets", ["[]", "{}", "()"])
def test_a_list_too_large_for_a_syntax_tree_still_opens(brackets):
    rows = [["S", *[0] * 399], *[[0] * 400] * 398, [*[1] * 399, "G"]]
    text = "maze = " + str(rows).translate(str.maketrans("[]", brackets))
    assert read(text).maze.to_list() == rows


@pytest.mark.parametrize(
    "text",
    [
        "SG" + "." * 8191,
        "S\nG\n" + ".\n" * 8191,
        "\n" * 100_000 + "SG",
        "2,3" + ",0" * 8191,
        "[[2],[3]" + ",[0]" * 8191 + "]",
        "9000 3\nS.G",
        "type octile\nheight 99999999999\nwidth 2\nmap\n..",
        "+" + "-+" * 4096 + "\n|S G\n+" + "-+" * 4096,
    ],
    ids=lambda text: text[:9],
)
def test_past_the_limit_is_refused(text):
    with pytest.raises(MeiroError, match="8192"):
        read(text)


@pytest.mark.parametrize("one", [1, 1.0, "1"])
def test_json_may_give_an_end_as_any_kind_of_number(one):
    cells = [[CELL | {"east": False}, CELL | {"west": False}]]
    document = {"cells": cells, "start": {"row": 0, "col": one}, "goal": {"row": 0, "col": 0}}
    assert read(f"```json\n{json.dumps(document)}\n```").maze == maze_of("##### #G.S# #####")


def test_the_limit_itself_is_allowed():
    assert len(solve(read("S" + "." * 8190 + "G").maze)) == 8191


def test_deep_brackets_are_refused():
    with pytest.raises(MeiroError, match="column 2: this row is never closed"):
        read("[" * 1_000_000)


@st.composite
def damaged_files(draw):
    text = draw(st.sampled_from(sorted(KINDS.values())))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = (
            text[:at]
            + draw(st.text("#.SG012 \n\t,;[]'+-|o%:", max_size=2))
            + text[at + draw(st.integers(0, 9)) :]
        )
    return text.encode()


@settings(max_examples=600)
@given(st.binary() | st.text("#.SG01, \n[]+-|").map(str.encode) | damaged_files())
def test_any_bytes_give_a_maze_or_our_own_error(data):
    try:
        maze = read_maze(data).maze
    except MeiroError as error:
        assert str(error)
    else:
        assert {maze[tile] for tile in (maze.start, *maze.goals)} == {"."}
        assert {len(row) for row in maze.rows} == {maze.width}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp932"])
def test_our_own_format_keeps_its_fields_and_tiles(encoding):
    found = read_maze("meiro 1\ntitle: 大氷河！\nby: a: b\n\nSa~A1\n1^v<G\n".encode(encoding))
    assert (found.maze, found.fields) == (maze_of("Sa~A1 1^v<G"), {"title": "大氷河！", "by": "a: b"})
