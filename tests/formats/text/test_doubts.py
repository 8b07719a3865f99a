"""A text gives the maze that was meant, a question, or a refusal that names the cause."""

import json
import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from game import generate, load
from game.cli import main
from game.core.messages import MeiroError
from game.core.search.solving import solve
from game.core.tiles import FLOOR, GOAL, START, WALL
from game.formats.export.writing import write_maze
from game.formats.grid import UNKNOWN, NeedsChoicesError, Overrides
from game.formats.opening import open_bytes
from tests.formats.cell_files import TEXT_KINDS, dashes, num
from tests.support import maze_of


def opened(text, *choices, **named):
    return open_bytes(text.replace("/", "\n").encode(), "maze", Overrides(*choices, **named))


def notes(found):
    return " ".join(map(str, found.notes))


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("#      B/### ### /#     # /### ### /A   #", 11),
        ("#    B/## ###/#   ## /## ###/A  ###", 9),
        ("#    B/#    #/A    #", 7),
        ("S-@/@-@/@-G", 4),
        ("20000/11110/30000", 10),
        ("#  #  #  #/#  S     #/#  #  G  #/#  #  #  #", 2),
        ("S #G/# # /    /", 7),
        ("#####/#S..#/# #.#/#  G#/#####", 4),
        ("S**/#.*/..G", 4),
        ("S,,#,/#/,,,G", 5),
        ("S # G/  #  /     ", 6),
        ("⬛🟩⬜/⬛⬛⬜/🟥⬜⬜", 5),
        ("🟩🟩🟩🟩/🟩🟦⬜🟩/🟩🟩🟥🟩/🟩🟩🟩🟩", 2),
        ("2 3/0 0/1 2/.../##.", 3),
        ("3 2/1 1/3 2/.../##.", 3),
        ("3 2/0 0/2 1/.../##.", 3),
        ("2x3* o12/1 */* 2", 3),
        ("Solved:/['S', 'R', 1]/[0, 'R', 'G']/3 steps", 3),
    ],
)
def test_a_clean_file_opens_without_a_note(text, moves):
    found = opened(text)
    assert (len(solve(found.maze)), notes(found)) == (moves, "")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("S.#.G/..#../..#../..#../a.b.c", r"line 5 \('a.b.c'\) was skipped"),
        ("S#G/.#./... <- this is the way round", "line 3 .* was skipped"),
        ("[2, 0, 1]/[1, 0, 3]/1, 0, 0]", "line 3 .* was skipped"),
        ("S#G/.#./.#./.#. ./.#.", "line 4 is longer"),
        ("S#G/.o./.#.", "line 2, column 2: '.', 'o' are read alike"),
        ("S#G/.%./...", "line 2, column 2: '%' occurs only here"),
        ("S.O/O.O/O.G", "'.', 'O' are read alike"),
        ("######/#S *G#/# *  #/#*   #/######", r"' ', '\*' are read alike"),
        ("# # #/S...#/..#../#...G", "line 1, column 2: ' ', '.' are read alike"),
        ("*****/21000/01010/00013", r"line 1, column 1: '\*', '0' are read alike"),
        ("* G/   /S**", r"\* is read as wall"),
        ("###/ S  #/G ## ", "line 1 is shorter"),
        ("#  #  #/S     #/#     G", "no two symbols stand side by side"),
        ("# ###/#   #/### #//# ###/#   #/### #", "line 4 is empty"),
        ("S.OO/O.OG/O.O./OOO.", "'.', 'O' are read alike"),
        ("G  S/ WW ", "line 2 .* was skipped"),
        ("  S# G/  #   ", "spaces beside"),
        ("2 1 1/0 0 1/1 0 1/1 1 3", "only if 1 is floor; .* --wall 0"),
        ("00000/02110/01010/01130/00000", "'0' runs all round.* --wall 0"),
        ("00000/01110/01010/01110/00000", "'0' runs all round.* --wall 0"),
        ("3 4/1 1/2 3/..../..../....", "another way, give --start 1,1 --goal 2,3"),
        ("2 3/1 1/1 2/1 1 0/0 0 0", "could also stand on 1"),
    ],
)
def test_a_doubt_is_named(text, note):
    assert re.search(note, notes(opened(text)))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("######/#@ $.#/######", "Sokoban"),
        ("########/#bA.@.a#/########", "every key"),
        ("11111/1PCE1/11111", "every item"),
        ("d53/97a/c56", "hexadecimal"),
        ("[[1,3,1],[1,5,1],[4,2,1]]", "costs"),
        ("131,673,234/201,96,342/630,803,746", "costs"),
        ("1 4 2/9 4 1/2 9 5", "costs"),
        ('{"tilewidth": 8, "layers": [{"data": [1, 2]}]}', "Tiled"),
    ],
)
def test_another_kind_of_puzzle_is_named(text, kind):
    with pytest.raises(MeiroError, match=f"seems to be .*{kind}.*does not play"):
        opened(text)


@pytest.mark.parametrize(
    ("text", "flags", "moves"),
    [
        ("#####/D...#/###C#", "--start D --goal C", 4),
        ("SqqG/.qq./....", "--wall q", 7),
        ("+#+C/##++/++#+/M+++", "--wall # --start M --goal C", 6),
    ],
)
def test_an_unknown_symbol_is_refused_with_the_flags_that_settle_it(tmp_path, capsys, text, flags, moves):
    (file := tmp_path / "maze").write_text(text.replace("/", "\n"))
    assert main(["solve", str(file)]) == 2
    assert re.search("unknown symbol.*--wall.*--start.*--goal.*preview", capsys.readouterr().err)
    assert main(["solve", str(file), *flags.split()]) == 0
    assert capsys.readouterr().out.endswith(f"{moves} moves\n")


def test_ends_that_stand_on_ones_are_refused_with_the_flag_that_makes_them_floor():
    with pytest.raises(NeedsChoicesError, match=r"inside a wall.*give --wall 0"):
        opened("1 1 0/0 1 1", (0, 0), (1, 2))


def test_a_border_of_floor_is_not_doubted_when_an_end_is_placed_on_it():
    assert notes(opened("0 0 0 0/0 1 1 0/0 0 0 0", (0, 0), (2, 3))) == ""


def test_an_unknown_symbol_names_the_flags_whatever_else_was_chosen():
    with pytest.raises(NeedsChoicesError, match=r"unknown symbol 'q'.*--wall.*preview"):
        opened("Sq#G/....", is_swapped=True)


def test_wall_tells_what_it_made_of_the_other_symbols():
    said = notes(opened("########/#bA.@.a#/########", wall="#"))
    assert re.search("'@', 'a' into floor 'A' is read as the start 'b' is read as the goal", said)


def test_a_refusal_carries_what_was_found_and_choices_mend_it():
    text = "Café/Dqq/wwq/Cqq"
    with pytest.raises(NeedsChoicesError, match="maze: line 2, column 1") as refusal:
        opened(text)
    assert refusal.value.legend.rows == ("Dqq", "wwq", "Cqq")
    assert refusal.value.legend.roles == dict.fromkeys("CDqw", UNKNOWN)
    choices = Overrides("D", (2, 1)).with_role("q", FLOOR).with_role("w", WALL).with_role("C", GOAL)
    found = opened(text, *choices)
    assert found.maze == maze_of("S.. ##. .G.")
    assert found.legend.roles == {"C": GOAL, "D": START, "q": FLOOR, "w": WALL}
    assert opened(text, *choices._replace(goal=None).swapped()).maze == maze_of("S## ..# G##")


def test_a_chosen_end_replaces_the_files_own():
    assert opened("S.x/#.G", "x").maze == maze_of("..S #.G")
    assert opened("2 3/1 1/2 3/..x/#..", "x").maze == maze_of("..S #.G")
    assert opened("210/013", is_swapped=True).maze == maze_of("S.# #.G")
    with pytest.raises(NeedsChoicesError, match="no tile is 'z'"):
        opened("S.G", "z")


def test_r_is_a_route_only_where_it_joins_the_ends():
    with pytest.raises(NeedsChoicesError, match="unknown symbol 'R'"):
        opened("[['S', 'R', 0], [1, 0, 'G']]")


@pytest.mark.parametrize("title", ["Labyrinthe à résoudre", "Größe – 3", "“Café”"])
def test_a_western_title_is_allowed(title):
    assert open_bytes(f"{title}\nS.#\n#.G".encode("cp1252"), "maze").maze == maze_of("S.# #.G")


@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(
    "rows", ["##### #S..# ###G#", "S#G", ".... S##. .... #G.. ....", "Sa~A1 1^##G", "S:!=G M##-."]
)
def test_what_solve_prints_can_be_opened(tmp_path, capsys, monkeypatch, language, rows, width):
    monkeypatch.setattr("game.cli.terminal._tile_width", lambda maze: width)
    (file := tmp_path / "maze").write_text("meiro 2\n\n" + rows.replace(" ", "\n"))
    main(["solve", str(file), "--lang", language])
    printed = capsys.readouterr().out
    for text in (printed, printed.replace("STA", "\x1b[1;97;41mSTA\x1b[0m")):
        found = open_bytes(text.encode(), "printed")
        assert (found.maze, notes(found)) == (maze_of(rows), "")


LAYOUTS = [
    ("#.SG", ""),
    ("# AB", ""),
    ("@-SG", ""),
    ("1023", ""),
    ("#.SG", "  "),
    ("1023", ","),
    ("10SG", " "),
    ("⬛⬜🟩🟥", ""),
]
# Text made only of a maze's own symbols can be a row or a column of a larger maze, so each has another too.
REMARKS = st.builds("{}{}{}".format, *(st.text("#.01SG- ,ab", max_size=6), st.sampled_from("?z7é:")) * 2)


@st.composite
def altered_mazes(draw):
    width = draw(st.integers(3, 7))
    rows = draw(
        st.lists(st.lists(st.sampled_from("#."), min_size=width, max_size=width), min_size=3, max_size=5)
    )
    rows[1][0], rows[1][-1] = "SG"  # The first or last row can then be lost with no end going missing.
    symbols, between = draw(st.sampled_from(LAYOUTS))
    tiles = [[symbols["#.SG".index(tile)] for tile in row] for row in rows]
    clean = "/".join(map(between.join, tiles))
    row, remark = tiles[draw(st.sampled_from([0, -1, 1]))], draw(REMARKS)
    match draw(st.sampled_from(["above", "below", "left", "right", "spoilt"])):
        case "above":
            tiles.insert(0, [remark])
        case "below":
            tiles.append([remark])
        case "left":
            row[0] = remark + row[0]
        case "right":
            row[-1] += remark
        case _:
            row[draw(st.integers(0, width - 1))] = draw(st.sampled_from(["?", "z", "7", "é", "??"]))
    return clean, "/".join(map(between.join, tiles))


# SVG is left out, because a spoilt tag makes a valid picture of another maze.
DRAWERS = [*TEXT_KINDS.values(), lambda maze: dashes(maze, "+"), num]


@st.composite
def altered_drawings(draw):
    """A maze of cells, in which any character may be spoilt. Its ends are given, as no kind marks them."""
    maze = generate(size=(11, 9), method="kruskal", seed=draw(st.integers(0, 30)))
    lines = draw(st.sampled_from(DRAWERS))(maze).splitlines()
    clean, remark = "\n".join(lines), draw(st.text("ab 1#_|-─│+", min_size=1, max_size=12))
    at = draw(st.integers(0, len(lines) - 1))
    line, column = lines[at], draw(st.integers(0, len(lines[at]) - 1))
    spoilt = line[:column] + draw(st.sampled_from(["?", "z", "é", "??"])) + line[column + 1 :]
    above, below = [remark, *lines], [*lines, remark]
    beside = ([*lines[:at], new, *lines[at + 1 :]] for new in (remark + line, line + remark, spoilt))
    return clean, "\n".join(draw(st.sampled_from([above, below, *beside])))


@settings(max_examples=300)
@given(altered_drawings())
def test_an_altered_drawing_gives_the_same_maze_a_doubt_or_a_refusal(texts):
    try:
        meant, found = (open_bytes(text.encode(), "maze", Overrides((1, 1), (7, 9))) for text in texts)
    except MeiroError:
        return
    assert found.maze == meant.maze or found.doubts


@settings(max_examples=300)
@given(altered_mazes())
def test_an_altered_file_gives_the_same_maze_a_doubt_or_a_refusal(texts):
    clean, altered = texts
    try:
        meant, found = opened(clean), opened(altered)
    except MeiroError:
        return
    assume(not meant.notes)
    assert found.maze == meant.maze or found.doubts


@settings(max_examples=300)
@given(
    inside=st.lists(st.text("#.", min_size=4, max_size=4), min_size=2, max_size=4),
    symbols=st.sampled_from(["#.SG", "# SG", "* SG", "O.SG", "1023"]),
    between=st.sampled_from(["", " ", "  ", "   ", ",", "\t"]),
    title=st.sampled_from(["", "###/", "# # #/", ".../", "* * */", "****/"]),
)
def test_a_written_maze_gives_that_maze_a_doubt_or_a_refusal(inside, symbols, between, title):
    """Here the maze that was meant is known, so a misreading of the unaltered file is caught too."""
    rows = ["S.##", "#.#G", *inside]
    tiles = (row.translate(str.maketrans("#.SG", symbols)) for row in rows)
    text = "/".join(map(between.join, tiles))
    assume(len(title) - 1 not in (4, len(text.partition("/")[0])) or title[0] not in symbols)  # It is a row.
    try:
        found = opened(title + text)
    except MeiroError:
        return
    assert found.maze == maze_of(" ".join(rows)) or found.doubts


def solved(capsys, tmp_path, text, *flags):
    """The number of moves, or what was said in refusing."""
    (file := tmp_path / "maze").write_bytes(
        text if isinstance(text, bytes) else text.replace("/", "\n").encode()
    )
    status, printed = main(["solve", str(file), "--json", *flags]), capsys.readouterr()
    assert bool(printed.out) == (status != 2)
    return printed.err if status == 2 else json.loads(printed.out)["moves"]


@pytest.mark.parametrize(
    ("text", "flags", "moves", "as_read"),
    [
        ("S.O/.O./..G", "--wall O", 4, 4),
        ("00000/01110/01010/02130/00000", "--wall 0", 2, 4),
        ("3 4/1 1/2 3/..#./..../....", "--start 1,1 --goal 2,3", 3, 3),
        ("S#G/.%./...", "--wall #", 4, 6),
    ],
)
def test_a_doubt_stops_a_command_until_it_is_settled(capsys, tmp_path, text, flags, moves, as_read):
    assert re.search(f"{flags.split()[0]}.*--as-read", solved(capsys, tmp_path, text))
    assert solved(capsys, tmp_path, text, *flags.split()) == moves
    assert solved(capsys, tmp_path, text, "--as-read") == as_read
    with pytest.raises(MeiroError, match=flags.split()[0]):
        load(text.replace("/", "\n"))


def test_what_meiro_wrote_is_never_in_doubt():
    maze = maze_of("..... .###. .#.#. .S#G. .....")
    assert load(write_maze(maze, ".csv")) == load(maze.to_list()) == maze


@pytest.mark.parametrize(
    ("text", "flags", "moves"),
    [
        ("#    S  /# ##### /#    G  ", "", 6),
        ("1,1,1,1,1/1,2,0,3,1/1,1,1,1,1/,,,,/,,,,", "", 2),
        ("(2,3)/[2, 0, 0]/[1, 1, 3]", "", 3),
        ("[3 x 2]/S../##G", "", 3),
        ("-1 -1 -1 -1/-1 S 0 -1/-1 -1 G -1", "", 2),
        ("1 -1 2/0 0 0", "--wall=-1 --start 1 --goal 2", 4),
        ("[[1, -1, 2], [0, 0, 0]]", "--wall -1 --start 1 --goal 2", 4),
        ("maze = [[10, -1, 20], [0, 0, 0]]", "--wall -1 --start 10 --goal 20", 4),
        (
            '{"id": 1, "map": [["in", "rock", "out"], ["air", "air", "air"]]}',
            "--wall rock --start in --goal out",
            4,
        ),
        ("My maze/in,rock,out/air,tree,air/air,air,air", "--wall rock,tree --start in --goal out", 6),
        ("255.0;0;255/S;0;G/255;255;255/", "--wall 0", 4),
        ("Cave,,/2,1,3/0,1,0/0,0,0", "", 6),
        (",0,1,2/0,S,-1,G/1,0,0,0", "--wall=-1", 4),
        ("a,b,c/2,1,3/0,1,0/0,0,0", "", 6),
        ('{"rows": [{"cells": ["s", "x", "e"]}, {"cells": [" ", " ", " "]}]}', "", 4),
        ("41000/02000/01013", "", 8),
        ("00000/01110/04130/02000/00000", "", 4),
        ("  42053\r/  11111\r/", "", 4),
    ],
)
def test_an_ordinary_file_opens(capsys, tmp_path, text, flags, moves):
    assert solved(capsys, tmp_path, text, *flags.split()) == moves


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("010000/0I0010/001000/00001X", r"unknown symbol 'I' \(and 'X'\)"),
        ("255,255,0,255,255/255,255,0,255,255/255,255,255,255,255", "unknown symbol '255'"),
        ("0,1,2,3/0,1,0,0/0,0,0,0", "line 1 is read as a row"),
        ("S,,X,,G/,,X,,/X,,X,,X/,,,,/,,,,", "line 5 is read as a row"),
        ("Maze,,,,/,,,,/S,,X,,G/,,X,,/,X,,,", "line 2 is read as a row"),
        ("m = [['S', -1, 'G'], [0, -1, 0]]/seen = [[1, 0, 0], [0, 0, 0]]", "unknown symbol '-1'"),
        ("S,0,-1,G/0,0,-1/0,0,0,0/0,0,-1,0", "line 2.*this row has 3 tiles"),
        ("S,0,1,0,G/0,0,1,0,0/0,0,0,0,0/1,wall,,,", r"line 4 \('1,wall,,,'\)"),
        ("(9,3)/S../##G", "the header says 9 rows of 3"),
        ("in,rock,out/air,rock,air", r"line 1, column 1: unknown symbol 'in' \(and 'rock', 'out', 'air'\)"),
        ("41000/0A000/01013", "line 2, column 2: .*Pathology's one-way blocks"),
        ("#####\n#S··#\n###G#".encode("cp1252"), "save it as UTF-8"),
    ],
)
def test_a_refusal_names_the_real_cause(capsys, tmp_path, text, cause):
    assert re.search(cause, solved(capsys, tmp_path, text))


def test_headings_are_not_quietly_turned_into_floor(capsys, tmp_path):
    assert "--as-read" in solved(capsys, tmp_path, "1,2,3,4,5/S,0,-1,0,G/0,0,-1,0,0/0,0,0,0,0", "--wall=-1")
