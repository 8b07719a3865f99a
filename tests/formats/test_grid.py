import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.errors import MeiroError
from game.formats.grid import parse_maze, read_maze
from tests.support import maze_of, random_mazes

CLEAN = "#####\n#S..#\n###.#\n#G..#\n#####\n"
FULL_WIDTH = CLEAN.translate(str.maketrans("#.SG", "＃．ＳＧ"))


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", " \t\n").encode(),
        CLEAN.replace("\n", "\n\n").encode(),
        ("\n" + CLEAN).replace("\n", "\n    ").encode(),
        CLEAN.replace(".", " ").encode(),
        CLEAN.lower().rstrip().encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        FULL_WIDTH.encode(),
        FULL_WIDTH.encode("cp932"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(data):
    assert read_maze(data).maze == maze_of(CLEAN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("..G", "no S"),
        ("S..", "no G"),
        ("S.G\n\n..S", "line 3, column 3: a second S"),
        ("S.G\n.?.", "line 2, column 2: unknown symbol '\\?'"),
        ("S.G\n..", "line 2 has 2 tiles but line 1 has 3"),
        ("meiro 1\n\nS1G", "line 3, column 2: portal 1"),
        ("meiro 2\n\nSG", "newer"),
        ("SG" + "." * 8191, "8192"),
    ],
)
def test_what_is_wrong_is_named(text, cause):
    with pytest.raises(MeiroError, match=cause):
        parse_maze(text)


@given(random_mazes())
def test_what_we_write_we_read_back(maze):
    assert read_maze(str(maze).encode()).maze == maze


@given(st.binary() | st.text("#.SG \n").map(str.encode))
def test_any_bytes_give_a_maze_or_our_own_error(data):
    try:
        maze = read_maze(data).maze
    except MeiroError as error:
        assert str(error)
    else:
        assert maze[maze.start] == "."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp932"])
def test_our_own_format_keeps_its_fields_and_tiles(encoding):
    maze, fields = read_maze("meiro 1\ntitle: 大氷河\nby: a: b\n\nSa~A1\n1^v<G\n".encode(encoding))
    assert (maze, fields) == (maze_of("Sa~A1 1^v<G"), {"title": "大氷河", "by": "a: b"})
