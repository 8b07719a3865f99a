from io import BytesIO

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from PIL import Image

from game import generate, solve
from game.core.messages import MeiroError
from game.core.rules import Rules
from game.formats.export.writing import write_maze
from game.formats.grid import Overrides
from game.formats.reading import read_maze
from tests.formats.cell_files import segments, svg, svg_lines
from tests.support import maze_of, random_mazes, sampled

MAZE = generate(size=(17, 13), method="kruskal", seed=3)
ENDS = Overrides(MAZE.start, MAZE.goals[0])
LINES, WALLS = svg_lines(MAZE), list(segments(MAZE))
SOLUTION = 'points="8,8 24,8 24,40 56,40" fill="none"'


def each(template, walls=WALLS):
    return "".join(
        template.format(a, b, c, d, w=c - a, h=d - b, W=c - a + 2, H=d - b + 2) for a, b, c, d in walls
    )


TILES = "".join(
    f'<rect x="{x}" y="{y}" width="1" height="1"/>'
    for y, row in enumerate(MAZE.rows)
    for x, tile in enumerate(row)
    if tile == "#"
)
DRAWINGS = {
    "lines": svg(LINES),
    "rounded": svg(each('<line x1="{:.0f}" y1="{:.0f}" x2="{:.0f}" y2="{:.0f}"/>', segments(MAZE, 12.4))),
    "polylines": svg(each('<polyline points="{},{} {},{}"/>')),
    "polygons": svg(each('<polygon points="{},{} {},{}"/>')),
    "path": svg(f'<path d="{each("M{} {}L{} {}")}"/>'),
    "relative path": svg(f'<path d="{each("M0 0m{},{}h{w}v{h}")}"/>'),
    "thin rectangles": svg(each('<rect x="{}" y="{}" width="{W}" height="{H}"/>'), ""),
    "tiles": svg(TILES, ""),
    "turned": svg(
        each('<line x1="{1}" y1="{0}" x2="{3}" y2="{2}" transform="scale(1 -1)"/>'),
        'stroke="black" transform="translate(5) rotate(90 3 4)"',
    ),
    "matrix": svg(each('<path transform="matrix(1 0 0 1 {} {})" d="M0 0l{w} {h}"/>')),
    "style sheet": svg(LINES, 'class="a w"', "<style>g{stroke:none} .w{stroke:#123}</style>"),
    "solved": svg(LINES, after=f'<polyline stroke="red" {SOLUTION}/><path stroke="red" d="M8 8Q9 9 24 24"/>'),
    "solved in black": svg(LINES, after=f'<polyline stroke="black" stroke-width="3" {SOLUTION}/>'),
    "thick border": svg(
        LINES, after='<rect width="128" height="96" fill="none" stroke="black" stroke-width="4"/>'
    ),
    "framed": svg(LINES + '<rect x="-9" y="-9" width="200" height="200"/>'),
    "on black": svg('<rect width="130" height="99" fill="#000" stroke="none"/>' + LINES, 'stroke="white"'),
    "on graph paper": svg(
        LINES,
        after="".join(
            f'<rect x="{x}" y="{y}" width="16" height="16" fill="none" stroke="#ddd"/>'
            for x in range(0, 128, 16)
            for y in range(0, 96, 16)
        ),
    ),
    "hairlines": svg(LINES, 'style="stroke:#000;stroke-width:.01"'),
    "rounded hairlines": svg(
        each('<line x1="{:.0f}" y1="{:.0f}" x2="{:.0f}" y2="{:.0f}"/>', segments(MAZE, 12.4)),
        'stroke="#000" stroke-width=".1"',
    ),
    "hairline rectangles": svg(
        "".join(
            f'<rect x="{a}" y="{b}" width="{c - a + 0.01}" height="{d - b + 0.01}"/>' for a, b, c, d in WALLS
        ),
        "",
    ),
    "framed a cell away": svg(LINES + '<rect x="-16" y="-16" width="160" height="128"/>'),
    "a colour in a variable": svg(LINES, 'style="stroke:var(--wall, rgb(0, 0, 0))"'),
    "on a page that is too small": svg(
        '<rect width="100%" height="100%" fill="#fff" stroke="none"/>' + LINES
    ).replace("<svg ", '<svg width="120" height="90" '),
    "with a speck": svg(LINES, after='<rect width="1e-200" height="1" transform="scale(1e-200)"/>'),
    "hidden": svg(LINES + '<defs><path d="M0 0L9 9"/></defs><path style="display:none" d="M0 0L9 9"/>'),
}


def read(text, overrides=ENDS):
    found = read_maze(text.encode(), overrides)
    return found.maze, " ".join(map(str, found.notes))


@pytest.mark.parametrize("kind", sampled(DRAWINGS, every=3))
def test_each_way_of_drawing_gives_the_same_maze(kind):
    maze, notes = read(DRAWINGS[kind])
    assert maze == MAZE
    if kind.startswith(("solved in black", "framed", "on graph paper")):
        assert "were skipped" in notes
    else:
        assert not notes


def solution_points():
    tiles = (tile for step in Rules(MAZE).follow(solve(MAZE)) for tile in step.path)
    return " ".join(f"{8 * x},{8 * y}" for y, x in tiles if y % 2 and x % 2)


def test_a_solution_in_the_walls_colour_is_skipped_with_a_note():
    maze, notes = read(svg(f'{LINES}<polyline points="{solution_points()}"/>'))
    assert (maze, "were skipped" in notes) == (MAZE, True)


def test_the_picture_for_the_preview_still_has_the_lines_that_were_skipped():
    framed = read_maze(DRAWINGS["framed a cell away"].encode(), ENDS).legend.picture
    left, top, right, bottom = Image.open(BytesIO(framed)).getbbox()
    assert (right - left) / (bottom - top) == pytest.approx(160 / 128, abs=0.02)


def test_a_solution_that_nothing_tells_from_the_walls_is_doubted():
    text = svg(f'<path d="{each("M{} {}L{} {}")}M{solution_points()}"/>')
    assert "middle of the cells" in read(text, Overrides())[1]


@pytest.mark.parametrize("extra", ['<path d="M0 0L48 48"/>', '<circle cx="60" cy="50" r="40"/>'])
def test_a_slanted_or_curved_line_is_never_passed_over_in_silence(extra):
    maze, notes = read(svg(LINES + extra))
    assert maze == MAZE
    assert "were skipped" in notes


@pytest.mark.parametrize("colour", ["blue", "#888"])
def test_a_wall_of_another_colour_is_kept_with_a_note(colour):
    inner = next(wall for wall in WALLS if 0 < wall[0] < 128 and 0 < wall[1] < 96)
    others = each('<path d="M{} {}L{} {}"/>', [wall for wall in WALLS if wall != inner])
    maze, notes = read(svg(others + each(f'<path stroke="{colour}" d="M{{}} {{}}L{{}} {{}}"/>', [inner])))
    assert (maze, "another colour" in notes) == (MAZE, True)


def test_bold_lines_still_count_as_walls_round_cells():
    opened = read_maze(svg(LINES, 'stroke="#000" stroke-width="8"').encode(), ENDS)
    assert (opened.maze, opened.has_cells) == (MAZE, True)


def test_green_and_red_marks_are_the_ends():
    marks = '<circle cx="24" cy="8" r="5" fill="green"/><rect x="3" y="19" width="9" height="9" fill="#e00"/>'
    maze, notes = read(svg(LINES, after=marks), Overrides())
    assert (maze.start, maze.goals, notes) == ((1, 3), ((3, 1),), "")


@pytest.mark.parametrize(
    "extra",
    [
        '<image href="{png}" width="128" height="96"/>',
        '<image href="{svg}" width="128" height="96"/>',
        '<use href="{svg}#all"/>',
        '<filter id="f"><feImage href="{png}"/></filter><path d="M0 0H99V99" fill="none" filter="url(#f)"/>',
        "<style>@import url({css});</style>",
        "<style>line {{clip-path: url({svg}#dot)}}</style>",
        '<text y="90" font-size="120">MM</text>',
    ],
)
def test_no_other_file_and_no_font_is_loaded(tmp_path, extra):
    files = {kind: tmp_path / f"black.{kind}" for kind in ("png", "svg", "css")}
    Image.new("RGB", (128, 96)).save(files["png"])
    files["svg"].write_text(
        svg('<clipPath id="dot"><circle r="1"/></clipPath><rect id="all" width="128" height="96"/>', "")
    )
    files["css"].write_text("line {stroke: none}")
    assert read(svg(LINES, after=extra.format(**files)))[0] == MAZE


def chain(length, copies):
    uses = (f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * copies + "</g>" for n in range(length))
    return svg('<path id="a0" d="M0 0H9"/>' + "".join(uses))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (svg('<path d="M0 0L1"/>'), "not a grid maze"),
        (svg('<rect width="99" height="99"/><image href="a.png"/>'), "not a grid maze.*save it as PNG"),
        (svg('<path d="M0 0H1e999"/>'), "not a grid maze"),
        (svg("<g>" * 100_000 + "</g>" * 100_000), "deeply nested"),
        (chain(20, 10), "too large"),
        (chain(900, 1), "deeply nested"),
        (svg(LINES)[:-20], "not well-formed"),
        (svg("<title>&nothing;</title>"), "not well-formed"),
        (svg("<title>&#99999999;</title>"), "not well-formed"),
        ('<!DOCTYPE svg [<!ENTITY a "b">]>' + svg(LINES), "entities"),
        (f'<svg><metadata id="meiro">&#{"9" * 5000};</metadata></svg>', "character reference"),
        (svg("<g/>" * 1_000_001), "too large"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(MeiroError, match=cause):
        read(text)


def test_our_own_svg_opens_from_its_metadata_after_an_editor_has_saved_it():
    text = write_maze(MAZE, ".svg").decode().replace("<metadata id", "<metadata\n   id")
    assert read(f"<?xml version='1.0'?><!--{' ' * 300}-->{text}", Overrides()) == (MAZE, "")


def test_a_sharp_drawing_is_not_called_blurred_because_a_row_has_no_walls():
    walls = "M30 10H90V90M70 90H10V10M10 30H70M50 50H90M30 50V70M50 70V90M70 50V70"
    text = (
        f'<svg width="100" height="100"><path d="{walls}" fill="none" stroke="black" stroke-width="2"/></svg>'
    )
    opened = read_maze(text.encode())
    assert (opened.maze.width, list(opened.notes)) == (9, [])


@pytest.mark.parametrize("is_turned", [False, True])
def test_a_maze_whose_inner_walls_all_run_one_way_has_square_cells(is_turned):
    rows = ["#########", "#S......#", "#######.#", "#.......#", "#.#######", "#......G#", "#########"]
    maze = maze_of(" ".join(map("".join, zip(*rows, strict=True)) if is_turned else rows))
    assert read(svg(svg_lines(maze)), Overrides(maze.start, maze.goals[0])) == (maze, "")


@pytest.mark.parametrize(
    "colour",
    [
        "light-dark(rgb(0, 0, 0), rgb(255, 255, 255))",
        "light-dark(#000, var(--a, #fff))",
        "rgba(0 0 0 / 1)",
        "hsl(0 0% 9%)",
    ],
)
def test_a_newer_notation_of_colour_is_drawn(colour):
    paper = '<rect width="100%" height="100%" style="stroke:none;fill:light-dark(#fff,#000)"/>'
    assert read(svg(f'{paper}<g style="stroke: {colour};">{LINES}</g>')) == (MAZE, "")


ROOM = maze_of("####### #S...G# #.###.# #.....# #######")


@pytest.mark.parametrize(
    ("old", "new", "drawn"),
    [
        ("</svg>", '<path d="M3 0V2" stroke="#000" stroke-width=".4"/></svg>', "#S.#.G# #.###.#"),
        ("</svg>", '<path d="M3.3 0V2" stroke="#000" stroke-width=".4"/></svg>', "#S.#.G# #.###.#"),
        ("</svg>", '<use xlink:href="#meiro-71" x="2" y="1"/></svg>', "#S...G# #.###.#"),
        ("M2 2L4 2", "", "#S...G# #.....#"),
        ('x="5" y="1"', 'x="5" y="3"', "#S...G# #.###.#"),
    ],
)
def test_an_export_that_was_edited_is_in_doubt(old, new, drawn):
    found = read_maze(write_maze(ROOM, ".svg").decode().replace(old, new).encode())
    assert found.maze == maze_of(f"####### {drawn} #.....# #######")
    assert "edited" in str(found.doubts)


@given(random_mazes("....###~aA1$O:!=M>"), st.booleans(), st.sampled_from(["#1c2142", "#e04040"]))
def test_an_export_is_not_in_doubt_for_its_solution_its_gaps_or_its_colour(maze, has_gaps, ink):
    assume(str(maze).count("$") < 3)
    text = write_maze(maze, ".svg", solve(maze) or "", has_gaps=has_gaps).decode().replace("#1c2142", ink)
    found = read_maze(text.encode())
    assert (found.maze, found.notes) == (maze, [])


def test_an_export_may_be_given_a_larger_page():
    text = write_maze(ROOM, ".svg").decode().replace('viewBox="-1 -1 8 6"', 'viewBox="-2 -4 11 12"')
    assert ("-2 -4" in text, read(text, Overrides())) == (True, (ROOM, ""))
