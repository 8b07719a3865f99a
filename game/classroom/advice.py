"""The words of a report. They point to the fault, and leave the fix to the learner."""

import re

from game.classroom.answers import TASKS, Answer, AnswerKind, Error, Style, route_fault
from game.classroom.confinement import REFUSAL
from game.classroom.diagnosis import Cause, Clue, Finding
from game.classroom.mazes import Group, is_small
from game.classroom.starter import BLANK
from game.core.messages import N_, Message
from game.i18n.translations import _

GROUP_NAMES = {
    Group.WALLED: N_("Walled, with a route"),
    Group.NO_ROUTE: N_("No route to G"),
    Group.NO_OUTER_WALL: N_("No outer wall"),
    Group.LARGE: N_("Large mazes"),
}
ADVICE = {
    Cause.STACK: N_(
        "It finds a route, but not always the shortest. Which tile does it take next: the one that has "
        "waited longest, or another?"
    ),
    Cause.SWAPPED: N_(
        "It seems to mix up rows and columns, or the height and the width. Follow each pair of numbers "
        "through the program: which of the two comes first?"
    ),
    Cause.DIAGONAL: N_(
        "It seems to take diagonal steps. A move goes up, down, left or right. Which tiles does it treat "
        "as neighbours?"
    ),
    Cause.WRAPS: N_(
        "It goes wrong when the maze has no outer wall. What happens when it looks past each of the four "
        "edges? Remember what an index of -1 does."
    ),
    Cause.NO_ROUTE: N_(
        "It goes wrong when G can't be reached. What does it do when no tiles are left to look at? The "
        "answer should then be -1, or None from a function."
    ),
    Cause.STALE: N_(
        "It is right the first time that it is called, and wrong later. What is left over from the call "
        "before? Look at what is made outside the function, and at default arguments."
    ),
    Cause.FROM_ONE: N_(
        "It is right if S and G are counted from 0, but its input counts them from 1. Which tile is "
        "row 1, column 1 in a list?"
    ),
    Cause.WALLS: N_(
        "It walks through walls. What does it compare a tile with, and what is a wall in its input?"
    ),
    Cause.SHARED_ROWS: N_(
        "It makes a table as [row] * height, so all its rows are one and the same list. What happens to "
        "the other rows when one is changed?"
    ),
    Cause.COUNTS_TILES: N_(
        "Its answer is the number of tiles that it has visited, and not the number of moves. Does each "
        "tile have a distance of its own?"
    ),
    Cause.FIXED_START: N_(
        "Its answers are those of a search that always begins at the same tile. S can be anywhere. Where "
        "does its first tile come from?"
    ),
    Cause.SIZE: N_(
        "It is right on smaller mazes, and goes wrong from about this size. Is there a fixed number in it, "
        "such as the size of a table or a largest distance?"
    ),
    Cause.NOT_BEGUN: N_("This is the starter file, with nothing filled in yet. Has your work been saved?"),
    Cause.CRASH: N_("It stopped with an error. What do its variables hold at that moment, in this maze?"),
    Cause.OTHER: N_(
        "Its answer is wrong. Follow it by hand on this maze, or print each tile that it takes, and find "
        "the first step that you did not expect."
    ),
}
CLUES = {
    Clue.FEWER_STEPS: N_(
        "Its answers are those of a search that never goes in some of the four directions. Which neighbours "
        "does it look at?"
    ),
    Clue.FIXED_GOAL: N_(
        "Its answers are those of a search that always ends at the bottom right. G can be anywhere."
    ),
    Clue.AVOIDS_GOAL: N_("It steps only onto tiles that are 0, so it never steps onto 'G'."),
    Clue.OTHER_SYMBOLS: N_(
        "It is right if the tiles are text, but in the list that it gets a wall is the number 1 and floor "
        "is the number 0."
    ),
}
BASICS_PASSED = N_("It is right on walled mazes with a route, which is all that most courses ask.")
IS_CONSTANT = N_("It gives the same answer whatever the maze, so it scores nothing.")
PART_IS_UNREADABLE = N_("A part of what was handed in can't be opened: {problem}")
USES_MEIRO = N_("It uses Meiro's own search.")
RECURSES_DEEPLY = N_(
    "On a large maze it recurses so deeply that plain Python would stop it at 1,000 calls. Meiro allows more."
)


def why_no_style(named: Style | None) -> Message:
    if named:
        return Message("It has no function that takes the arguments of the style {style}.", style=named)
    return Message(
        "Meiro can't tell how this program takes a maze, so it has no score. It may well be right for "
        "another task. To have it checked, add a function solve(maze) that calls your search."
    )


def passed_over(error: Error) -> Message:
    return Message(
        "Line {line} failed, and the notebook went on: {source} ({error})",
        line=error.line or "?",
        source=error.marked_source,
        error=error.text,
    )


def advice(finding: Finding, style: Style) -> Message:
    cause, (maze, answer) = finding.cause, finding.failure
    if answer.error and f"'{BLANK}'" in answer.error.text and answer.error.text.startswith("NameError"):
        return Message(
            "The blank in line {line} has yet to be filled in. The comment above it says what it should do.",
            line=answer.error.line,
        )
    if finding.clue:
        return Message(CLUES[finding.clue])
    if answer.undecodable or (answer.error and (answer.error.is_wide_space or REFUSAL in answer.error.text)):
        return why_it_cannot_run(answer)
    if cause is Cause.SHARED_ROWS and finding.line:
        return Message(
            "Line {line} makes a table as [row] * height, so all its rows are one and the same list. What "
            "happens to the other rows when one is changed?",
            line=finding.line,
        )
    if cause is Cause.WALLS and TASKS[style].is_called:
        return Message(
            "It walks through walls. A wall is the number 1 in the list that the function gets. What does "
            "it compare a tile with?"
        )
    if cause is Cause.OFF_BY_ONE and style is Style.DIGITS:
        return Message("Its answer is always one out. This task counts tiles, with both ends included.")
    if cause is Cause.OFF_BY_ONE:
        if finding.failure.excess == 1:
            return Message("Its answer is always one too many. Does it count moves, or tiles?")
        return Message("Its answer is always one too few. Is the first move counted, and the last?")
    if cause is Cause.BAD_ROUTE:
        return Message(
            "The route that it returns can't be walked. {fault} How is the route put together?",
            fault=route_fault(maze, answer.tiles),
        )
    if cause is Cause.SLOW:
        return _why_it_is_slow(answer, is_small(maze))
    if cause is Cause.OTHER and (particular := _about_the_answer(answer, style)):
        return particular
    return Message(ADVICE[cause])


def answer_text(answer: Answer, extra: int = 0) -> Message:
    """What the program did, to be shown beside the right answer."""
    if answer.limit == "time":
        return Message("none: it ran out of time")
    if answer.limit == "output":
        return Message("none: it printed too much")
    if answer.limit == "recursion":
        return Message("none: its recursion did not end")
    if answer.limit:
        return Message("none: it ran out of memory")
    if answer.error:
        return Message("none: it stopped with an error")
    if answer.kind is AnswerKind.NO_ROUTE:
        return Message("no route")
    return Message("none: it printed nothing") if not answer.text else _verbatim(answer, extra)


def _verbatim(answer: Answer, extra: int) -> Message:
    template = "{text}"  # There is nothing to translate.
    return Message(template, text=answer.text if answer.moves is None else answer.moves + extra)


def why_it_cannot_run(answer: Answer) -> Message:
    if answer.undecodable:
        return Message("Python can't read the text of this file. Save it as UTF-8.")
    if answer.error and REFUSAL in answer.error.text:
        return Message(
            "It reached for the network, or for a file that is not its own. A check allows neither."
        )
    if answer.error and answer.error.is_wide_space:
        return Message("This line has a full-width space, marked □. Python takes only ordinary spaces.")
    if answer.error and re.match(r"SyntaxError.*U\+FF[0-5]", answer.error.text):
        return Message("This line has a full-width character. Type it again with Japanese input turned off.")
    return Message("Python could not run the file. Look at the line that it names, and the one before.")


def _why_it_is_slow(answer: Answer, small: bool) -> Message:
    if answer.limit == "recursion":
        return Message(
            "Its recursion never ends: the calls go ever deeper and don't come back. What should stop them?"
        )
    if answer.limit == "output":
        return Message("It prints too much. Is there a print inside a loop that never ends?")
    if small:
        return Message(
            "It does not finish, even on a small maze. Does every loop come to an end? Can the same tile "
            "be added again and again?"
        )
    return Message(
        "It solves small mazes, but needs too much time or memory on a large one. Count how often it "
        "takes a tile: once for each tile is enough."
    )


def _about_the_answer(answer: Answer, style: Style) -> Message | None:
    if answer.kind is AnswerKind.UNREADABLE and TASKS[style].is_called:
        return Message(
            "What it returns is not an answer. Return one thing: the number of moves, a route such as "
            "'RRD', or the list of tiles from S to G."
        )
    if answer.kind is AnswerKind.UNREADABLE and style is Style.DIGITS:
        return Message("The last line that it prints must be the number of tiles, and nothing else.")
    if answer.kind is AnswerKind.UNREADABLE:
        return Message("The last line that it prints must be the number of moves, and nothing else.")
    if answer.text == "None" and TASKS[style].is_called and answer.printed.rpartition("\n")[2].isdigit():
        return Message("It prints, but returns None, which means no route. Does it return its answer?")
    if answer.kind is AnswerKind.NO_ROUTE:
        return Message(
            "It says that there is no route, but there is one. Print each tile that it takes, and see "
            "where it stops."
        )
    return None


def error_lines(error: Error) -> list[str]:
    if error.line is None:
        return [error.text]
    place = _("{file}, line {line}: {source}").format(
        file=error.file, line=error.line, source=error.marked_source
    )
    return [place, error.text]


def style_line(style: Style, call: str | None) -> str:
    description = _(TASKS[style].description)
    if style is Style.ENDS or call not in (None, "solve(maze)"):
        description = _("Meiro called {call}").format(call=call)
    return _("Style: {style} ({description})").format(style=style, description=description)


def input_heading(style: Style | None) -> str:
    return _("It was called with:") if style and TASKS[style].is_called else _("Its input was:")
