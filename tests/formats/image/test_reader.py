"""These tests draw their own pictures, so that the reader is tested on styles that `export` never writes."""

import struct
import zlib
from contextlib import suppress
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageDraw, ImageOps

from game.core.generate.edition1.generators import GENERATORS, Plan
from game.core.generate.recipe import Recipe
from game.core.maze import Maze
from game.core.messages import MeiroError
from game.core.rules import Rules
from game.core.search.solving import solve
from game.formats.grid import Overrides
from game.formats.reading import read_maze
from tests.support import maze_of


def with_gaps(width=21, height=15, method="kruskal", seed=1):
    start, goal = (0, 1), (height - 1, width - 2)
    maze = Recipe.of(Plan(width, height, method, 0.2), seed).build()
    return Maze(maze.painted({start: ".", goal: "."}).rows, start, (goal,))


def drawn(maze, wall, cell, wall_colour="black", floor_colour="white", route=None, margin=0):
    def edge(tile):
        return (tile + 1) // 2 * wall + tile // 2 * cell

    image = Image.new("RGBA", (edge(maze.width), edge(maze.height)), floor_colour)
    draw = ImageDraw.Draw(image)
    for y, row in enumerate(maze.rows):
        for x in (x for x, tile in enumerate(row) if tile == "#"):
            draw.rectangle((edge(x), edge(y), edge(x + 1) - 1, edge(y + 1) - 1), wall_colour)
    for made in Rules(maze).follow(solve(maze) if route else ""):
        ends = [tuple((edge(n) + edge(n + 1) - 1) // 2 for n in tile[::-1]) for tile in made.path]
        draw.line(ends, route, max(1, cell // 4))
    return ImageOps.expand(image, margin, floor_colour)


def saved(image, kind="PNG", **options):
    file = BytesIO()
    (image if kind == "PNG" else image.convert("RGB")).save(file, kind, **options)
    return file.getvalue()


TRANSPARENT = (0, 0, 0, 0)
COLOUR_PAIRS = [
    ("black", "white"),
    ("black", TRANSPARENT),
    ("white", TRANSPARENT),
    ("navy", "ivory"),
    ("#555", "#ddd"),
    ("white", "black"),
]


@given(
    maze=st.builds(
        with_gaps,
        *[st.integers(3, 16).map(lambda cells: 2 * cells + 1)] * 2,
        st.sampled_from(list(GENERATORS)),
        st.integers(0, 99),
    ),
    sizes=st.sampled_from(
        [(1, 1), (2, 2), (3, 3), (10, 10), (1, 2), (1, 5), (1, 19), (2, 14), (4, 12), (5, 8)]
    ),
    colours=st.sampled_from(COLOUR_PAIRS),
    route=st.sampled_from([None, "red", "#00c000", "orange"]),
    margin=st.sampled_from([0, 17, 60]),
)
def test_a_maze_is_found_at_any_scale_and_in_any_colours(maze, sizes, colours, route, margin):
    found = read_maze(saved(drawn(maze, *sizes, *colours, route, margin)))
    assert (found.maze, found.notes, found.has_cells) == (maze, [], sizes[0] != sizes[1])


@pytest.mark.parametrize("sizes", [(8, 8), (2, 14), (3, 20)])
@pytest.mark.parametrize("scale", [0.63, 0.8, 1.37, 2.5])
@pytest.mark.parametrize(
    "resampling", [Image.Resampling.NEAREST, Image.Resampling.BILINEAR, Image.Resampling.LANCZOS]
)
def test_a_resized_picture_reads_the_same(sizes, scale, resampling):
    image = drawn(with_gaps(41, 31), *sizes, route="red", margin=9)
    resized = image.resize([round(side * scale) for side in image.size], resampling)
    assert read_maze(saved(resized)).maze == with_gaps(41, 31)


@pytest.mark.parametrize("kind", ["JPEG", "GIF", "BMP", "WEBP"])
@pytest.mark.parametrize("sizes", [(7, 7), (2, 14)])
def test_other_kinds_of_picture(kind, sizes):
    assert read_maze(saved(drawn(with_gaps(), *sizes, route="blue", margin=5), kind)).maze == with_gaps()


@pytest.mark.parametrize("mode", ["1", "L", "P", "LA", "I;16"])
def test_every_kind_of_png(mode):
    image = drawn(with_gaps(), 2, 10).convert("L")
    image = (
        Image.fromarray(np.array(image, np.uint16) * 200 + 3000) if mode == "I;16" else image.convert(mode)
    )
    assert read_maze(saved(image)).maze == with_gaps()


@pytest.mark.parametrize("sizes", [(1, 1), (6, 6), (2, 14), (10, 15)])
@pytest.mark.parametrize(
    ("wall_colour", "floor_colour", "route", "borders"),
    [
        ("black", "white", "gray", []),
        ("black", "white", None, [(40, "black")]),
        ("white", "black", None, [(40, "white")]),
        ("black", "white", None, [(9, "#888")]),
        ("white", "black", None, [(1, "black")]),
        ("white", "black", None, [(6, "black")]),
        ("black", "white", None, [(30, "white"), (1, "black")]),
        ("#fde725", "#440154", None, [(30, "white")]),
    ],
)
def test_margins_frames_and_a_grey_solution_are_ignored(sizes, wall_colour, floor_colour, route, borders):
    image = drawn(with_gaps(), *sizes, wall_colour, floor_colour, route)
    for width, colour in borders:
        image = ImageOps.expand(image, width, colour)
    assert read_maze(saved(image)).maze == with_gaps()


@pytest.mark.parametrize("scale", [1, 2, 4.7, 7.5, 30])
def test_tiles_need_not_lie_between_pillars(scale):
    maze = maze_of("###S#### #.....## #.###..# #..#.#.# ##.#...# #..##.## #####G##")
    image = drawn(maze, 1, 1)
    assert (
        read_maze(
            saved(image.resize([round(side * scale) for side in image.size], Image.Resampling.NEAREST))
        ).maze
        == maze
    )


def test_a_caption_in_the_margin_is_ignored():
    image = drawn(with_gaps(), 2, 14, margin=30)
    ImageDraw.Draw(image).text((30, 5), "Maze no. 4", "black")
    assert read_maze(saved(image)).maze == with_gaps()


def marked(maze, wall, cell, colours, **style):
    """Draw a maze, and fill tiles with the given colours."""
    image = drawn(maze, wall, cell, **style)
    for (row, column), colour in colours.items():
        left, top, right, bottom = (
            (n + 1) // 2 * wall + n // 2 * cell for n in (column, row, column + 1, row + 1)
        )
        ImageDraw.Draw(image).rectangle((left, top, right - 1, bottom - 1), colour)
    return image


CLOSED = Maze(Recipe.of(Plan(15, 11, "kruskal", 0.1), 1).build().rows, (3, 5), ((7, 11),))


@pytest.mark.parametrize("start", ["lime", "green", "blue", "#3498db"])
@pytest.mark.parametrize(("sizes", "kind"), [((1, 1), "PNG"), ((1, 19), "PNG"), ((16, 16), "JPEG")])
@pytest.mark.parametrize("style", [{}, {"wall_colour": "white", "floor_colour": "black"}])
def test_a_green_or_blue_tile_starts_and_a_red_one_ends(start, sizes, kind, style):
    image = marked(CLOSED, *sizes, {CLOSED.start: start, CLOSED.goals[0]: "red"}, **style)
    found = read_maze(saved(image, kind))
    assert (found.maze, found.notes) == (CLOSED, [])


def test_a_mark_that_is_not_taken_as_an_end_gets_a_note():
    found = read_maze(saved(marked(with_gaps(), 2, 14, {(5, 7): "red"})))
    assert found.maze == with_gaps()
    assert "tile 5,7 is red" in str(found.notes)


def test_marked_tiles_need_no_outer_wall():
    maze = maze_of("S....... #######. .......# .#####.# .#G....# .####### ........")
    found = read_maze(saved(marked(maze, 3, 3, {maze.start: "blue", maze.goals[0]: "red"})))
    assert found.maze == maze
    assert "no outer wall" in str(found.notes)


@pytest.mark.parametrize(("orientation", "stored_turn"), [(3, 180), (6, 90), (8, 270)])
def test_a_photograph_is_turned_as_its_exif_says(orientation, stored_turn):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    image = drawn(with_gaps(), 4, 20).rotate(stored_turn, expand=True)
    assert read_maze(saved(image, "JPEG", exif=exif)).maze == with_gaps()


@pytest.mark.parametrize("scale", [0.63, 0.72, 0.88])
@pytest.mark.parametrize("resampling", [Image.Resampling.NEAREST, Image.Resampling.BILINEAR])
@pytest.mark.parametrize("cell", [12, 19])
def test_thin_walls_are_never_lost_in_shrinking_without_a_doubt(scale, resampling, cell):
    image = drawn(with_gaps(), 1, cell, margin=8)
    with suppress(MeiroError):
        found = read_maze(saved(image.resize([round(side * scale) for side in image.size], resampling)))
        assert found.maze == with_gaps() or found.doubts


def not_mazes():
    noise = np.random.default_rng(1).integers(0, 256, (200, 200, 3), np.uint8)
    yield from (Image.new("RGB", (99, 99), colour) for colour in ("white", "black"))
    yield from (Image.fromarray(noise), Image.fromarray(noise[..., 0] > 127), Image.new("1", (1, 1)))
    yield Image.linear_gradient("L")
    yield drawn(with_gaps(), 2, 14, margin=40).rotate(7, fillcolor="white")
    for frame in (0, 1, 4):
        circles, words = Image.new("L", (200, 200), "white"), Image.new("L", (200, 200), "white")
        for ring in range(10, 100, 12):
            ImageDraw.Draw(circles).arc((ring, ring, 200 - ring, 200 - ring), ring * 9, ring * 9 + 340, 0, 2)
            ImageDraw.Draw(words).text((8, ring * 2 - 10), "This is a letter, and not a maze at all.", 0)
        yield from (ImageOps.expand(image, frame, 0) for image in (circles, words))


@pytest.mark.parametrize("image", list(not_mazes()))
def test_a_picture_that_is_not_a_maze_is_refused(image):
    with pytest.raises(MeiroError, match="not a grid maze"):
        read_maze(saved(image))


@pytest.mark.parametrize("size", [(8193, 5), (100_000, 100_000)])
def test_a_header_past_the_limit_is_refused(size):
    data = saved(Image.new("1", (5, 5)))
    header = b"IHDR" + struct.pack(">II", *size) + data[24:29]
    with pytest.raises(MeiroError, match="8192"):
        read_maze(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


@given(
    st.sampled_from(["PNG", "GIF", "JPEG", "BMP"]), st.integers(8, 400), st.binary(max_size=3), st.booleans()
)
def test_a_damaged_picture_gives_a_maze_or_our_own_error(kind, at, junk, cut):
    data = saved(drawn(with_gaps(), 2, 2), kind)
    try:
        maze = read_maze(data[:at] + junk + (b"" if cut else data[at + len(junk) :])).maze
    except MeiroError as error:
        assert str(error)
    else:
        assert maze[maze.start] == "."


@pytest.mark.parametrize("resampling", [Image.Resampling.BILINEAR, Image.Resampling.LANCZOS])
def test_one_pixel_a_tile_enlarged_smoothly(resampling):
    image = drawn(with_gaps(), 1, 1)
    assert (
        read_maze(saved(image.resize([side * 15 // 2 for side in image.size], resampling))).maze
        == with_gaps()
    )


def test_a_saturated_solution_shaped_like_a_maze_is_not_taken_for_the_walls():
    coil = maze_of("#S####### #.#.....# #.#.###.# #.#...#.# #.###.#.# #.....#.# #######G#")
    assert read_maze(saved(drawn(coil, 1, 5, "#555", "#ddd", "red", 17))).maze == coil


@pytest.mark.parametrize("kind", ["JPEG", "WEBP"])
@pytest.mark.parametrize("route", ["red", "blue", "orange"])
@pytest.mark.parametrize("sizes", [(1, 1), (2, 2), (1, 5)])
def test_a_blurred_picture_is_never_misread_without_a_doubt(kind, route, sizes):
    try:
        found = read_maze(saved(drawn(with_gaps(), *sizes, "navy", "ivory", route, 17), kind))
    except MeiroError as error:
        assert "not a grid maze" in str(error)
    else:
        assert found.maze == with_gaps() or found.doubts


@pytest.mark.parametrize("route", ["red", "blue", "orange", "#00c000"])
def test_a_large_jpeg_needs_no_warning(route):
    found = read_maze(saved(drawn(with_gaps(), 4, 30, route=route), "JPEG"))
    assert (found.maze, found.notes) == (with_gaps(), [])


@pytest.mark.parametrize(
    "resampling", [Image.Resampling.NEAREST, Image.Resampling.BOX, Image.Resampling.LANCZOS]
)
def test_shrunken_pictures_are_right_or_in_doubt_and_not_all_in_doubt(resampling):
    sure = 0
    for percent in range(30, 90, 3):
        image = drawn(with_gaps(seed=percent), 2, 14, margin=8)
        with suppress(MeiroError):
            found = read_maze(saved(image.resize([side * percent // 100 for side in image.size], resampling)))
            assert found.doubts or found.maze == with_gaps(seed=percent)
            sure += not found.doubts
    assert sure >= 10


def test_marks_that_are_not_taken_as_the_ends_are_a_doubt_until_the_ends_are_named():
    marks = {CLOSED.start: "blue", CLOSED.goals[0]: "green", (1, 1): "red", (9, 1): "red"}
    picture = saved(marked(CLOSED, 2, 14, marks))
    assert "--start and --goal" in str(read_maze(picture).doubts)
    found = read_maze(picture, Overrides("b", "g"))
    assert (found.maze, found.doubts) == (CLOSED, [])
