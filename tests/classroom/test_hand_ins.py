import csv
import json
import sys
import unicodedata
from contextlib import closing
from pathlib import Path

import pytest

from game.classroom.checking import check
from game.classroom.diagnosis import Cause
from game.classroom.hand_ins import Finder
from game.classroom.marking import CAUSE_NAMES
from game.classroom.mazes import Group
from game.cli import main
from tests.archives import laid_out, zipped
from tests.classroom.programs import FUNCTION, STACK, edited

LAYOUTS = {
    "Moodle": (
        {
            "山田 太郎_11_assignsubmission_file_/a.py": "",
            "山田 太郎_11_assignsubmission_onlinetext_/onlinetext.html": "",
            "Sato_12_assignsubmission_file/report.pdf": "",
            "Sato_13_assignsubmission_file/b.ipynb": "",
        },
        {"山田 太郎": ["a.py"], "Sato (12)": [], "Sato (13)": ["b.ipynb"]},
    ),
    "Moodle without folders": (
        {"Ito_1_assignsubmission_file_a.py": "", "Sato_2_assignsubmission_file_a.pdf": ""},
        {"Ito": ["Ito_1_assignsubmission_file_a.py"], "Sato": []},
    ),
    "Canvas": (
        {
            "itoken_11_901_a.py": "",
            "itoken_11_902_b.py": "",
            "sato_LATE_12_903_a.py": "",
            "ueda_13_text.html": "",
        },
        {
            "itoken": ["itoken_11_901_a.py", "itoken_11_902_b.py"],
            "sato": ["sato_LATE_12_903_a.py"],
            "ueda": [],
        },
    ),
    "numbers that only look like Canvas's": (
        {"maze_2_20014_ito.py": "", "maze_2_20015_sato.py": ""},
        {"maze_2_20014_ito": ["maze_2_20014_ito.py"], "maze_2_20015_sato": ["maze_2_20015_sato.py"]},
    ),
    "known by their content": (
        {
            "a.ipynb のコピー": '{"cells": []}',
            "b": FUNCTION,
            "c.py.txt": "def solve(maze)",
            "notes": "import it into Excel",
            "d.py": "from e import solve",
            "e.py": "",
        },
        {"a のコピー": ["a.ipynb のコピー"], "b": ["b"], "c": ["c.py.txt"], "d": ["d.py"], "e": ["e.py"]},
    ),
    "Teams, beside the teacher's reports": (
        {"Submitted files/Ito/Maze/Version 1/a.py": "", "Working files/Ito/": "", "reports/Ito.html": ""},
        {"Ito": ["a.py"]},
    ),
    "Teams, under other names": (
        {"提出/Ito/Maze/Version 1/a.py": "", "提出/Sato/Maze/Version 1/b.py": "", "作業中/Ito/": ""},
        {"Ito": ["a.py"], "Sato": ["b.py"]},
    ),
    "a pupil's own versions": (
        {"Ito/maze/Version 1/a.py": "", "Sato/old/b.py": ""},
        {"Ito": ["a.py"], "Sato": ["b.py"]},
    ),
    "Teams, with one pupil": ({"Submitted files/Ito/Maze/Version 1/a.py": ""}, {"Ito": ["a.py"]}),
    "Google Classroom": (
        {"課題/Ito - a.py": "import queue", "課題/queue.py": "", "課題/notes.txt": ""},
        {"Ito - a": ["Ito - a.py"], "queue": ["queue.py"]},
    ),
    "Teams": (
        {
            "Student Work/Submitted files/Ito/Maze/Version 9/old.py": "",
            "Student Work/Submitted files/Ito/Maze/Version 10/new.py": "",
            "Student Work/Submitted files/Sato/": "",
            "Student Work/Working files/Sato/Maze/draft.py": "",
        },
        {"Ito": ["new.py"], "Sato": []},
    ),
    "macOS": (
        {
            unicodedata.normalize("NFD", "提出/ながた/a.py"): "",
            "提出/Sato/.ipynb_checkpoints/a-checkpoint.ipynb": "",
            "提出/list.csv": "",
            "__MACOSX/提出/Sato/._a.py": "",
        },
        {"ながた": ["a.py"], "Sato": []},
    ),
    "one pupil": ({"提出/Ito/a.py": ""}, {"Ito": ["a.py"]}),
    "a virtual environment": (
        {"Ito/a.py": "", "Sato/a.py": "", "Sato/venv/six.py": ""},
        {"Ito": ["a.py"], "Sato": ["a.py"]},
    ),
}


def found_in(path):
    with closing(Finder()) as finder:
        return {each.pupil: [file.path.name for file in each.programs] for each in finder.find(path)}


def marks_of(capsys, *arguments):
    status = main(["check", *arguments, "--json", "--groups", "walled"])
    return status, {entry["pupil"]: entry for entry in json.loads(capsys.readouterr().out)}


def notebook(*cells):
    prose = {"cell_type": "markdown", "source": ["This is not Python."]}
    code = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [prose, *code]})


@pytest.mark.parametrize("make", [zipped, laid_out])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_pupil_is_found(layout, make):
    members, expected = LAYOUTS[layout]
    assert found_in(make("class.zip" if make is zipped else "class", members)) == expected


def test_a_pupil_may_send_a_zip():
    inner = zipped("inner.zip", {"work/a.py": ""}).read_bytes()
    assert found_in(zipped("a.zip", {"Ito.zip": inner, "Sato/b.zip": inner})) == {
        "Ito": ["a.py"],
        "Sato": ["a.py"],
    }
    assert found_in(zipped("b.zip", {"Ito.zip": inner, "Sato.py": ""})) == {
        "Ito": ["a.py"],
        "Sato": ["Sato.py"],
    }


def test_mazes_are_not_a_class():
    assert found_in(zipped("pack.zip", {"easy/1.maze": "S.G", "hard/2.maze": "S.G"})) == {}


def test_a_class_is_marked_whatever_was_sent(capsys):
    members = {
        "提出/山田/main.py": "from search import solve",
        "提出/山田/search.py": FUNCTION,
        "提出/=鈴木/a.py": "print('a first try')",
        "提出/=鈴木/b.py": STACK,
        "提出/佐藤/": "",
        "提出/伊藤/a.zip": "not a zip",
        "提出/加藤/a.ipynb": "{",
        "提出/田中/a.py": "#" * (2**20 + 1),
    }
    zipped("提出.zip", members, "cp932")
    status, marks = marks_of(capsys, "提出.zip", "--csv", "marks.csv", "--lang", "ja")
    causes = {pupil: mark["cause"] for pupil, mark in marks.items()}
    assert status == 1
    assert causes == {"山田": None, "=鈴木": "stack"} | dict.fromkeys(
        ["佐藤", "伊藤", "加藤", "田中"], "missing"
    )
    assert Path(marks["=鈴木"]["file"]) == Path("提出.zip/提出/=鈴木/b.py")
    assert [Path(name).name for name in marks["=鈴木"]["other_files"]] == ["a.py"]
    assert "damaged" in marks["伊藤"]["message"] and "提出.zip" in marks["田中"]["message"]
    rows = {row[-3]: row[-2:] for row in csv.reader(Path("marks.csv").read_text("utf-8-sig").splitlines())}
    assert (rows["山田"], rows["佐藤"], rows["'=鈴木"][1]) == (
        ["26", ""],
        ["0", "未提出"],
        "最短経路ではない",
    )


def test_side_by_side_nobody_can_import_a_classmate(capsys):
    laid_out("class", {"maze.py": FUNCTION, "copier.py": "from maze import solve", "scan.pdf": ""})
    assert main(["check", "class", "--json", "--groups", "walled"]) == 1
    printed = capsys.readouterr()
    assert {each["pupil"]: each["cause"] for each in json.loads(printed.out)} == {
        "maze": None,
        "copier": "crash",
    }
    assert "scan.pdf" in printed.err


def test_the_search_is_found_among_tests_and_other_exercises(capsys):
    exercises = {f"Ito/ex{number}.py": "print(1)" for number in range(50)}
    laid_out(
        "class", exercises | {"Ito/z.py": FUNCTION, "Sato/maze.py": FUNCTION, "Sato/a_test.py": "import maze"}
    )
    assert marks_of(capsys, "class")[0] == 0


@pytest.mark.parametrize(
    ("names", "last_column"),
    [
        (["Ito_11_assignsubmission_file_main.py", "Ito_11_assignsubmission_file_helper.py"], "11"),
        (["ito_11_90001_main.py", "ito_11_90002_helper-1.py"], ""),
    ],
)
def test_prefixed_files_get_their_names_back(capsys, names, last_column):
    main_file = edited(FUNCTION, "from collections import deque", "from helper import deque")
    members = dict(zip(names, [main_file, "from collections import deque"], strict=True))
    laid_out("class", members | {names[0].replace("to_11", "zu_12").replace("90001", "90003"): FUNCTION})
    assert marks_of(capsys, "class", "--csv", "marks.csv")[0] == 0
    _, row, _ = csv.reader(Path("marks.csv").read_text("utf-8-sig").splitlines())
    assert row[-1] == last_column


def test_one_of_several_assignments_has_to_be_chosen(capsys):
    members = {
        "Ito/迷路/Version 1/a.py": FUNCTION,
        "Ito/合計/Version 2/a.py": "",
        "Sato/合計/Version 1/a.py": "",
    }
    zipped("a.zip", {f"Submitted files/{name}": text for name, text in members.items()})
    for flags in ([], ["--assignment", "other"]):
        assert main(["check", "a.zip", *flags]) == 2
        assert "合計, 迷路" in capsys.readouterr().err
    marks = marks_of(capsys, "a.zip", "--assignment", "迷路")[1]
    assert {pupil: mark["cause"] for pupil, mark in marks.items()} == {"Ito": None, "Sato": "missing"}


def test_a_part_that_cannot_be_opened_is_mentioned_and_packages_can_be_imported(capsys):
    members = {
        "Ito/src/a.py": "from src.b import solve",
        "Ito/src/b.py": "from lib.c import solve",
        "Ito/lib/c.py": FUNCTION,
    }
    laid_out("class", members | {"Ito/new.zip": "damaged", "Sato/a.py": FUNCTION})
    assert check(
        Path("class/Ito/src/a.py"),
        files={Path(name[4:]): Path("class", name) for name in members},
        groups=[Group.LARGE],
    ).passed
    main(["check", "class", "--groups", "large"])
    assert "passed, a part can't be opened" in capsys.readouterr().out


def test_the_table_names_the_pupils_as_text(capsys):
    laid_out("class", {"Ito/a.py": FUNCTION, "\u202eSato/a.pdf": ""})
    assert main(["check", "class", "--groups", "walled"]) == 1
    out = capsys.readouterr().out
    assert "\\u202eSato 0/26 not yet (missing)" in " ".join(out.split()) and "\u202e" not in out


def test_folders_that_are_not_searched_are_named(capsys):
    laid_out("class", {"model.py": FUNCTION, "Ito/a.py": STACK})
    assert main(["check", "class", "--groups", "walled"]) == 0
    assert "Ito" in capsys.readouterr().err


def test_the_class_list_never_replaces_the_zip():
    before = zipped("a.zip", {"a.py": FUNCTION}).read_bytes()
    assert (main(["check", "a.zip", "--csv", "a.zip"]), Path("a.zip").read_bytes()) == (2, before)


def test_every_cause_has_a_name():
    assert set(Cause) <= set(CAUSE_NAMES)


MAGICS = "!pip install it's\n%matplotlib inline\nif True:\n    !ls \\\n  -l\nfiles = !ls\n"
LOOKALIKES = "assert (7\n% 4\n!= 0)\nassert len('''\n%\n!''') == 4\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.ipynb", notebook(MAGICS, "%%bash\nls -l /", LOOKALIKES, "%%time\nfrom search import solve")),
        ("a.ipynb", notebook(FUNCTION, "meiro.check(solve)")),
        ("a.py", "\ufeff" + MAGICS + LOOKALIKES + FUNCTION),
        ("a.py", "get_ipython().system('pip list')\n" + FUNCTION),
    ],
    ids=["notebook", "notebook that checks itself", "Colab's export", "Jupyter's export"],
)
def test_only_the_python_of_a_notebook_is_run(capsys, name, text):
    laid_out(".", {name: text, "search.py": FUNCTION})
    assert marks_of(capsys, name)[0] == 0


TRIAL = "answer = solve([['S', 'G']])\nprint(answer)"
AS_ITS_AUTHOR_RAN_IT = {
    "a scratch cell": ([FUNCTION, "for x in", "deque?", "pip list"], ["for x in"]),
    "an unused import": (["import absent\n" + FUNCTION], ["import absent"]),
    "two imports in one": (
        ["import absent, collections as co", edited(FUNCTION, "deque([", "co.deque([")],
        ["import absent, collections as co"],
    ),
    "a first draft": ([STACK, TRIAL, FUNCTION, TRIAL], []),
    "a helper mended later": (
        [
            "take = list.pop",
            edited(FUNCTION, "queue.popleft()", "take(queue)"),
            TRIAL,
            "take = deque.popleft",
        ],
        [],
    ),
    "IPython's own": (
        [
            "from IPython.display import clear_output",
            edited(FUNCTION, "    seen =", "    clear_output(wait=True); seen ="),
        ],
        [],
    ),
    "await": (["import asyncio\nawait asyncio.sleep(0)\n" + FUNCTION], []),
    "display and meiro": (
        ["display(1)\nfrom meiro import check", FUNCTION, "check(solve)\nmeiro.load('SG.#')"],
        [],
    ),
}


@pytest.mark.parametrize("name", AS_ITS_AUTHOR_RAN_IT)
def test_a_notebook_goes_on_past_a_statement_that_fails(capsys, name):
    cells, failed = AS_ITS_AUTHOR_RAN_IT[name]
    laid_out(".", {"a.ipynb": notebook(*cells)})
    status, marks = marks_of(capsys, "a.ipynb")
    assert (status, [note.split(": ")[1].split(" (")[0] for note in marks[None]["notes"]]) == (0, failed)


@pytest.mark.skipif(sys.platform == "win32", reason="It has no alarm signal.")
def test_a_cell_that_never_ends_is_interrupted(capsys):
    laid_out(
        ".",
        {
            "a.ipynb": notebook(
                "while True:\n    try:\n        int(input())\n    except:\n        pass", FUNCTION
            )
        },
    )
    status, marks = marks_of(capsys, "a.ipynb")
    assert (status, "took too long" in marks[None]["notes"][0]) == (0, True)


def test_a_search_in_a_cell_that_does_not_compile_is_a_crash(capsys):
    laid_out(".", {"a.ipynb": notebook("x = 1", "def solve(maze):\n    return (")})
    mark = marks_of(capsys, "a.ipynb")[1][None]
    assert (mark["cause"], mark["error"]["line"]) == ("crash", 3)


def test_an_error_in_a_notebook_shows_its_line(capsys):
    laid_out(".", {"a.ipynb": notebook("!ls", "def solve(maze):\n    return 1 / 0")})
    error = marks_of(capsys, "a.ipynb")[1][None]["error"]
    assert (error["file"], error["source"]) == ("a.ipynb", "return 1 / 0")


@pytest.mark.parametrize(
    "text", ["", "[]", '{"cells": [1]}', '{"cells": [{"cell_type": "code"}]}', "[" * 9999]
)
def test_a_damaged_notebook_is_refused(capsys, text):
    laid_out(".", {"a.ipynb": text})
    assert main(["check", "a.ipynb"]) == 2
    assert "is not a notebook" in capsys.readouterr().err
