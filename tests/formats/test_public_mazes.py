"""Tests on other people's mazes with known answers. They are not ours to ship, so they live elsewhere."""

import json
import re
import shlex
from textwrap import wrap

import pytest

from game.cli import main
from game.formats.reading import read_maze
from tests.support import ROOT

FOLDER = ROOT.parent / "shared" / "mazes"
ABSENT = pytest.param(None, marks=pytest.mark.skip(reason="the public mazes are not beside the project"))
# For each folder whose files may be refused, what Meiro must then say.
CAUSES = {
    "aoc": "every key|portals",
    "box": ".",
    "headers": "the header says",
    "hexwall": "hexadecimal",
    "letters": "unknown symbol",
    "lines": ".",
    "not-mazes": "(Tiled|Sokoban|numbers).*does not play",
    "one-is-floor": "--wall 0",
    "pictures": "picture",
    "ragged": "this row has",
    "so_long": "every item",
    "weighted": "costs",
}


def cases(name):
    listed = json.loads((FOLDER / name).read_bytes()) if (FOLDER / name).exists() else [ABSENT]
    return pytest.mark.parametrize("case", listed, ids=lambda case: case and case["file"])


@cases("manifest.json")
def test_the_answer_is_the_known_one(capsys, case):
    status = main(["solve", str(FOLDER / case["file"]), *case["args"], "--json"])
    printed = capsys.readouterr()
    assert status == (case["moves"] is None), printed.err
    answer = json.loads(printed.out)
    assert answer["moves"] == case["moves"]
    is_drawn = case["file"].startswith(("micromouse", "plusminus", "png_thinwall"))
    assert answer.get("cells") == (case["moves"] // 2 if is_drawn else None)


@cases("own/own.json")
def test_a_file_written_for_this_project_gets_its_answer(capsys, case):
    status = main(["solve", str(FOLDER / "own" / case["file"]), *case["args"], "--json"])
    printed = capsys.readouterr()
    assert status == (2 if case["accept"] == "refusal" else 0), printed.err
    assert json.loads(printed.out or "{}").get("moves") == case["moves"]


@cases("own/failing.json")
def test_a_file_that_once_failed_gets_its_answer_or_a_question(capsys, case):
    status = main(["solve", str(FOLDER / "own" / case["file"]), "--json"])
    printed = capsys.readouterr()
    if case["accept"] == "safe" and status == 2:
        assert re.search("--(wall|start|as-read)", printed.err)
    else:
        assert json.loads(printed.out)["moves"] == case["moves"]


@pytest.mark.sweep
@pytest.mark.skipif(not FOLDER.exists(), reason="the public mazes are not beside the project")
def test_every_level_of_pathology_plays_and_no_par_is_above_the_record():
    levels, proved = json.loads((FOLDER / "pathology" / "pp1.json").read_bytes()), 0
    for level in levels:
        run = read_maze("\n".join(wrap(level["data"].replace("\n", ""), level["width"])).encode()).run()
        run.guide.think(40_000)
        assert not run.stuck
        assert run.guide.par <= level["leastMoves"]
        proved += run.guide.is_proven and "2" in level["data"]
    assert proved >= 19


@cases("more.json")
def test_a_doubtful_file_gets_its_answer_or_the_real_cause(capsys, case):
    command = ["solve", str(FOLDER / case["file"]), *case.get("args", []), "--json"]
    status = main(command)
    printed = capsys.readouterr()
    if status != 2 and case["accept"] != "refusal" and json.loads(printed.out)["moves"] == case["moves"]:
        return
    assert (case["accept"] != "answer", status) == (True, 2), printed
    assert re.search(CAUSES[case["file"].partition("/")[0]], printed.err)
    if advice := re.search(r"give (--wall 0|--start \S --goal \S)", printed.err):
        main([*command, *shlex.split(advice[1])])
        assert json.loads(capsys.readouterr().out)["moves"] == case["moves"]
