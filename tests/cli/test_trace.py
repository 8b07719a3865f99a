import json

from tests.support import meiro

ROOM = "S..\n.#.\n..G\n"


def traced(maze, *flags):
    done = meiro("trace", "-", "--json", *flags, input=maze)
    return done.returncode, json.loads(done.stdout)


def test_json():
    assert traced(ROOM) == (
        0,
        {
            "expanded": [[0, 0], [1, 0], [0, 1], [2, 0], [0, 2], [2, 1], [1, 2], [2, 2]],
            "distances": [[0, 1, 2], [1, -1, 3], [2, 3, 4]],
            "moves": 4,
            "route": "RRDD",
        },
    )


def test_the_search_stops_when_g_leaves_the_queue():
    assert traced("...SG.")[1]["distances"] == [[-1, -1, 1, 0, 1, -1]]
    assert traced("...SG.", "--order", "lrud")[1]["distances"] == [[-1, 2, 1, 0, 1, -1]]


def test_depth_first_takes_the_last_neighbour_first():
    assert traced(ROOM, "--search", "dfs")[1]["expanded"] == [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]]


def test_no_route():
    assert traced("S#G") == (
        1,
        {"expanded": [[0, 0]], "distances": [[0, -1, -1]], "moves": None, "route": None},
    )


def test_the_table():
    assert meiro("trace", "-", input=".SG").stdout.splitlines() == [
        "No.  Taken  Distance  Added        Frontier after",
        "1    (0,1)  0         (0,2) (0,0)  (0,2) (0,0)",
        "2    (0,2)  1         -            (0,0)",
        "1 move: R",
    ]


def test_a_bad_order_is_named():
    done = meiro("trace", "-", "--order", "DDRL", input=ROOM)
    assert (done.returncode, "DDRL" in done.stderr) == (2, True)
