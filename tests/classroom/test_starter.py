import re
from pathlib import Path

import pytest

import game
from game.cli import main
from game.learn.screens.narration import pseudocode
from game.learn.trace import Trace

ANSWERS = [
    "queue",
    "queue.popleft()",
    "distance[tile] + 1",
    "neighbour not in distance",
    "queue.append(neighbour)",
]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_blanks_follow_watchs_pseudocode_and_can_be_filled(language):
    assert main(["check", "--starter", "mine.py", "--blanks", "--lang", language]) == 0
    text = Path("mine.py").read_text("utf-8")
    comments = [(len(indent) // 4 - 1, words) for indent, words in re.findall(r"(?m)^( +)# (.*)", text)]
    watched = pseudocode(Trace(game.load("S.G"), "bfs"))
    assert comments == [(indent, words) for indent, words, _beats in watched]
    assert text.count("____") == len(ANSWERS)
    assert main(["check", "mine.py"]) == 1
    for answer in ANSWERS:
        text = text.replace("____", answer, 1)
    Path("mine.py").write_text(text, "utf-8")
    assert main(["check", "mine.py"]) == 0


def test_blanks_need_a_starter(capsys):
    assert main(["check", "--blanks"]) == 2
    assert "--starter" in capsys.readouterr().err
