"""Tests on other people's mazes with known answers. They are not ours to ship, so they live elsewhere."""

import json

import pytest

from game.cli import main
from tests.support import ROOT

FOLDER = ROOT.parent / "shared" / "mazes"
MANIFEST = FOLDER / "manifest.json"
ABSENT = pytest.param(None, marks=pytest.mark.skip(reason="the public mazes are not beside the project"))
CASES = json.loads(MANIFEST.read_bytes()) if MANIFEST.exists() else [ABSENT]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case and case["file"])
def test_the_answer_is_the_known_one(capsys, case):
    status = main(["solve", str(FOLDER / case["file"]), *case["args"], "--json"])
    printed = capsys.readouterr()
    assert status == (case["moves"] is None), printed.err
    answer = json.loads(printed.out)
    assert answer["moves"] == case["moves"]
    is_drawn = case["file"].startswith(("micromouse", "plusminus", "png_thinwall"))
    assert answer.get("cells") == (case["moves"] // 2 if is_drawn else None)
