"""Worksheets are judged by the text that is printed on each page, and where."""

import re
from pathlib import Path

import pytest

import game
from game.cli import main
from game.learn import worksheets
from game.learn.paper import Page

RING = "#######\n#S....#\n#.#.#.#\n#..G..#\n#######"


@pytest.fixture
def sheet(monkeypatch):
    """Runs the command, and gives the (text, x, y) of each page. Nothing is rasterised."""
    pages = []

    class Recorder(Page):
        def __init__(self, paper, font):
            super().__init__((1, 1), font)
            self.paper = paper
            pages.append([])

        def text(self, text, x, y, size, anchor="ls", width=None):
            assert 14 < x < self.paper[0] - 14 and 14 < y < self.paper[1] - 8
            pages[-1].append((text, round(x, 2), round(y, 2)))

    def run(arguments, maze=None, status=0):
        pages.clear()
        if maze:
            Path("maze.txt").write_text(maze)
            arguments += " --maze maze.txt"
        assert main(["sheet", "out.pdf", *arguments.split()]) == status
        return pages

    monkeypatch.setattr(worksheets, "Page", Recorder)
    return run


def lines(page):
    """The words of each line of a page."""
    found = {}
    for text, _x, y in sorted(page, key=lambda printed: printed[:0:-1]):
        found.setdefault(round(y), []).extend(text.split())
    return list(found.values())


def table_rows(page):
    return [line for line in lines(page) if line[1:] and re.fullmatch(r"\(\d+,\d+\)", line[1])]


@pytest.mark.parametrize("order", ["DURL", "lrud"])
@pytest.mark.parametrize(
    "maze", [RING, "\n".join(["G" + "." * 6, *["." * 7] * 2, "...S...", *["." * 7] * 3])]
)
def test_the_queue_answers_are_the_rows_of_trace(sheet, capsys, maze, order):
    pages = sheet(f"--kind queue --order {order}", maze)
    main(["trace", "maze.txt", "--order", order])
    traced = [re.split(r"\s{2,}", row) for row in capsys.readouterr().out.splitlines()[1:-1]]
    expected = [word for row in traced for word in [*row[:3], *row[4].split()]]
    answers = [page for page in pages if "Answers" in page[0][0]]
    printed = []
    for page in answers:
        texts = [text for text, *_ in page]
        printed += texts[texts.index("The queue afterwards, front first") + 1 : -1]
    assert printed == expected
    assert [row[0] for page in pages if page not in answers for row in table_rows(page)] == ["1"]


def test_the_seed_after_the_largest_is_0(sheet):
    def codes_on(pages):
        return re.findall(r"Code (\S+)", " ".join(text for page in pages for text, *_ in page))

    wrapped = codes_on(sheet(f"--size 5x5 --count 2 --seed {2**64 - 1}"))
    assert wrapped[1] == codes_on(sheet("--size 5x5 --count 1 --seed 0"))[0]


def test_the_table_of_distances_is_blank_and_its_answers_go_past_the_goal(sheet):
    question, answer = sheet("--kind distances", "S.G.#.\n.#..#.")
    assert ["0"] in lines(question) and not any("×" in line[-1:] for line in lines(question))
    cells = [text for text, *_ in answer][-10:-1]
    assert cells == ["0", "1", "2", "3", "×", "1", "3", "4", "×"]


@pytest.mark.parametrize("kind", ["route", "distances", "queue"])
def test_no_par_keeps_par_for_the_answers(sheet, kind):
    def has_par(arguments):
        return [any("Par" in text for text, *_ in page) for page in sheet(arguments, RING)]

    assert has_par(f"--kind {kind}") == [True, True]
    assert has_par(f"--kind {kind} --no-par") == [False, True]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("kind", "questions"), [("route", 3), ("distances", 3), ("queue", 6)])
def test_default_mazes_fill_whole_pages_that_each_have_a_name_line(sheet, kind, questions, paper):
    named = [
        any(text == "Name" for text, *_ in page)
        for page in sheet(f"--kind {kind} --paper {paper} --count 6 --seed 1")
    ]
    assert named[: questions + 1] == [True] * questions + [False]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_largest_table_has_cells_for_a_pencil(sheet, paper):
    question = sheet(f"--kind distances --size 25x27 --count 1 --seed 1 --paper {paper}")[0]
    across = [x for text, x, _y in question if text in ("23", "24")][-2:]
    assert across[1] - across[0] >= 6.99


def test_the_printed_code_names_the_maze_that_generate_makes(sheet):
    caption = next(text for text, *_ in sheet("--size 9x7 --seed 4 --count 1")[0] if "Code" in text)
    assert game.load(caption.split()[3]) == game.generate(size=(9, 7), seed=4)


@pytest.mark.parametrize("kind", ["route", "distances", "queue"])
def test_a_maze_with_no_route_is_still_printed(sheet, kind):
    assert any("no route" in text for text, *_ in sheet(f"--kind {kind}", "S#G", status=1)[-1])


@pytest.mark.parametrize(
    ("arguments", "maze", "cause"),
    [
        ("--kind distances --level normal", None, "limit for this sheet is 25x27"),
        ("--size 8191x8191", None, "limit for this sheet is 91x101"),
        ("--kind queue --level easy --seed 1", None, "more than 60 steps"),
        ("--kind queue", "meiro 1\nSaAG", "without special tiles"),
        ("", "meiro 1\nSaA" + "." * 50 + "G", "45x45"),
        ("--seed 1", RING, "its one maze"),
        ("--count 2", RING, "its one maze"),
        ("--start 1,1", None, "need --maze"),
        ("--order UUDD", None, "each of D, U, R and L"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(sheet, capsys, arguments, maze, cause):
    sheet(arguments, maze, status=2)
    assert cause in capsys.readouterr().err
    assert not Path("out.pdf").exists()
