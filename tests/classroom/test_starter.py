import json
import re
from pathlib import Path

import pytest

import game
from game.classroom.starter import starter_notebook
from game.cli import main
from game.learn.screens.narration import pseudocode
from game.learn.trace import Trace
from tests.classroom.programs import LETTERS, returning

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


def run_cells(text):
    names = {}
    for cell in json.loads(text)["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    return names


@pytest.mark.parametrize("blanks", [[], ["--blanks"]])
def test_an_untouched_notebook_is_not_begun(capsys, blanks):
    assert main(["check", "--starter", "mine.ipynb", *blanks, "--lang", "ja"]) == 0
    assert main(["check", "mine.ipynb"]) == 1
    assert "not-begun" in capsys.readouterr().out


@pytest.mark.parametrize(("take", "said"), [("popleft", "Right on all 12 mazes!"), ("pop", "🟢")])
def test_the_notebooks_last_cell_tries_the_search(capsys, take, said):
    text = starter_notebook(str, blanks=True)
    for answer in ANSWERS:
        text = text.replace("____", answer.replace("popleft", take), 1)
    run_cells(text)
    assert said in capsys.readouterr().out
    Path("mine.ipynb").write_text(text, "utf-8")
    assert main(["check", "mine.ipynb"]) == (0 if take == "popleft" else 1)
    assert "Note" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("answer", "is_right"),
    [
        ("path", True),
        ("path[1:]", True),
        (LETTERS, True),
        ("path[::-1]", False),
        ("'U' * (len(path) - 1)", False),
    ],
)
def test_the_notebook_walks_a_route(capsys, answer, is_right):
    names = run_cells(starter_notebook(str))
    exec(returning(answer), names)
    capsys.readouterr()
    names["try_it_out"]()
    assert ("Right on all" in capsys.readouterr().out) == is_right
