"""The words of a report. They point to the fault, and leave the fix to the learner."""

from game.classroom.answers import Answer, Kind, route_fault
from game.classroom.diagnosis import Cause, Finding
from game.classroom.mazes import Group, is_small
from game.classroom.styles import Style
from game.core.messages import N_, Message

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
    Cause.CRASH: N_("It stopped with an error. What do its variables hold at that moment, in this maze?"),
    Cause.OTHER: N_(
        "Its answer is wrong. Follow it by hand on this maze, or print each tile that it takes, and find "
        "the first step that you did not expect."
    ),
}


def advice(finding: Finding, style: Style | None) -> Message:
    cause, (maze, answer) = finding.cause, finding.failure
    if style is None:
        return _why_it_cannot_run(answer)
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


def answer_text(answer: Answer) -> Message:
    """What the program did, to be shown beside the right answer."""
    if answer.limit == "time":
        return Message("none: it ran out of time")
    if answer.limit == "output":
        return Message("none: it printed too much")
    if answer.limit:
        return Message("none: it ran out of memory")
    if answer.error:
        return Message("none: it stopped with an error")
    if answer.kind is Kind.NO_ROUTE:
        return Message("no route")
    return Message("none: it printed nothing") if not answer.text else _verbatim(answer)


def _verbatim(answer: Answer) -> Message:
    template = "{text}"  # There is nothing to translate.
    return Message(template, text=answer.text if answer.moves is None else answer.moves)


def _why_it_cannot_run(answer: Answer) -> Message:
    if answer.error and "codec can't decode" in answer.error.text:
        return Message("Python can't read the text of this file. Save it as UTF-8.")
    if answer.error:
        return Message("Python could not run the file. Look at the line that it names, and the one before.")
    return Message(
        "It has no function solve(maze) with one argument, and it does not read a maze from its input. "
        "It needs one or the other."
    )


def _why_it_is_slow(answer: Answer, small: bool) -> Message:
    if answer.limit == "recursion":
        return Message("Its calls go ever deeper and don't come back. Can it enter the same tile twice?")
    if answer.limit == "output":
        return Message("It prints too much. Is there a print inside a loop that never ends?")
    if small:
        return Message(
            "It does not finish, even on a small maze. Does every loop come to an end? Can the same tile "
            "be added again and again?"
        )
    return Message(
        "It solves small mazes, but needs too much time or memory on a large one. Can a tile be added "
        "more than once? Look at the moment when a tile is marked as visited."
    )


def _about_the_answer(answer: Answer, style: Style) -> Message | None:
    if answer.kind is Kind.UNREADABLE and style is Style.FUNCTION:
        return Message(
            "What it returns is not an answer. Return one thing: the number of moves, a route such as "
            "'RRD', or the list of tiles from S to G."
        )
    if answer.kind is Kind.UNREADABLE:
        return Message("The last line that it prints must be the number of moves, and nothing else.")
    if answer.text == "None" and answer.printed:
        return Message("It prints, but returns None, which means no route. Does it return its answer?")
    if answer.kind is Kind.NO_ROUTE:
        return Message(
            "It says that there is no route, but there is one. Does it try all four directions? Can it "
            "step onto G, and does it notice when it has?"
        )
    return None
