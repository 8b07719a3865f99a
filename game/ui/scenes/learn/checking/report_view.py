"""A report on screen: the groups of mazes, the cause in words, and the maze that went wrong."""

from pygame import Rect

from game.classroom.advice import BASICS_PASSED, GROUP_NAMES
from game.classroom.answers import Answer, Error
from game.classroom.checking import Report
from game.classroom.mazes import Group, is_small
from game.classroom.styles import TASKS, Style
from game.i18n.phrases import printable
from game.i18n.translations import _, explain
from game.ui.art import sprites
from game.ui.canvas import Canvas
from game.ui.scenes.learn.checking.answer_board import (
    draw_tiles_as_route,
    right_answer,
    short_answer,
    still_board,
)
from game.ui.scenes.learn.checking.what_happened import (
    draw_input_and_prints,
    draw_styles,
    height_needed,
    is_narrow_enough,
)
from game.ui.scenes.learn.search_view import RULER
from game.ui.theme import BODY, GAP, HEADING, LARGE, MARGIN, SMALL, Colour
from game.ui.widgets import cells, centred

GROUPS_HEIGHT, ANSWER_HEIGHT = 62, 58
LONGEST_QUOTE = 130  # characters of the learner's own text


class ReportView:
    def __init__(self, report: Report, draws_groups: bool = True) -> None:
        """A screen that makes buttons of the groups draws them itself, with `draw_group`."""
        self.report, self._draws_groups = report, draws_groups
        maze = report.maze if report.style else None
        self._failure = (still_board(maze), right_answer(maze)) if maze else None

    def draw(self, canvas: Canvas, area: Rect) -> None:
        report = self.report
        if report.fits_no_style:
            top = self._draw_words(canvas, area) + 8
            hint = _("This is what each style would give it for one maze:")
            top = canvas.paragraph(hint, Rect(area.left, top, area.width, 0), SMALL, canvas.theme.muted) + 4
            draw_styles(canvas, Rect(area.left, top, area.width, min(330, area.bottom - top)))
            return
        if not report.style:
            self._draw_words(canvas, centred(area, 560, 280))
            return
        if self._draws_groups:
            for group, cell in group_cells(area).items():
                canvas.panel(cell, edge=canvas.theme.line)
                self.draw_group(group, canvas, cell)
        top = self._draw_remarks(canvas, area.move(0, GROUPS_HEIGHT + 6)) + 8
        rest = Rect(area.left, top, area.width, area.bottom - top)
        if report.passed:
            self._draw_success(canvas, rest)
            return
        if not self._failure:
            self._draw_words(canvas, centred(rest, 560, 200))
            return
        words = Rect(rest.topleft, (max(300, rest.width * 3 // 8), rest.height))
        below, height = self._draw_words(canvas, words) + GAP, height_needed(report)
        # If they don't fit, they are only on a screen of their own.
        if below + height <= words.bottom and is_narrow_enough(canvas, words.width, report):
            draw_input_and_prints(canvas, Rect(words.left, below, words.width, height), report)
        self._draw_answers(
            canvas, Rect(words.right + MARGIN, top, rest.right - words.right - MARGIN, rest.height)
        )

    def draw_group(self, group: Group, canvas: Canvas, cell: Rect) -> None:
        theme, inner, y = canvas.theme, cell.inflate(-2 * GAP, 0), cell.bottom - 20
        ink = theme.text if group in self.report.groups else theme.muted
        canvas.text(
            _(GROUP_NAMES[group]), (inner.left, cell.top + 18), SMALL, ink, bold=True, width=inner.width
        )
        if group not in self.report.groups:
            canvas.text(_("Not counted"), (inner.left, y), SMALL, theme.muted, width=inner.width)
            return
        passed, total = self.report.groups[group]
        colour = theme.route if passed == total else theme.warning
        mark = sprites.tick if passed == total else sprites.cross
        canvas.stamp(mark(canvas.px(16), colour), (inner.left + 7, y))
        canvas.text(f"{passed}/{total}", (inner.right, y), BODY, anchor="midright", bold=True)
        bar = Rect(inner.left + 24, y - 3, inner.width - 86, 6)
        canvas.panel(bar, theme.line)
        if passed:
            canvas.panel(Rect(bar.topleft, (max(6, bar.width * passed // total), 6)), colour)

    def _draw_remarks(self, canvas: Canvas, area: Rect) -> int:
        report, theme, y = self.report, canvas.theme, area.top
        assert report.style
        description = _(TASKS[report.style].description)
        remarks = [
            (
                _("Style: {style} ({description})").format(style=report.style, description=description),
                SMALL,
                theme.muted,
            )
        ]
        remarks += [
            (_("Note: {note}").format(note=explain(note)), SMALL, theme.text) for note in report.notes
        ]
        if report.has_only_challenges_left:
            remarks.append((_(BASICS_PASSED), BODY, theme.route))
        for text, size, colour in remarks:
            y = canvas.paragraph(text, Rect(area.left, y, area.width, 0), size, colour)
        return y

    def _draw_success(self, canvas: Canvas, area: Rect) -> None:
        theme, (x, y) = canvas.theme, area.center
        total = sum(score.total for score in self.report.groups.values())
        canvas.stamp(sprites.player(theme, canvas.px(84), "D", happy=True), (x, y - 64))
        verdict = _("Right on all {n} mazes!").format(n=total)
        canvas.text(verdict, (x, y + 24), HEADING, theme.accent, anchor="center", bold=True)
        if self.report.style is Style.FUNCTION:
            then = _("Now see how it searches, beside breadth-first search.")
        else:
            then = _("Write it as a function, solve(maze), to see a replay of its search.")
        canvas.text(then, (x, y + 62), colour=theme.muted, anchor="center", width=area.width)

    def _draw_words(self, canvas: Canvas, area: Rect) -> int:
        report = self.report
        title = _("Not right yet") if report.style else _("It can't be run yet")
        if report.has_only_challenges_left:
            title = _("A further challenge")
        canvas.text(title, (area.left, area.top + 12), HEADING, bold=True, width=area.width)
        y = area.top + 38
        if report.advice:
            y = canvas.paragraph(printable(explain(report.advice)), Rect(area.left, y, area.width, 0))
        if report.error:
            y = _draw_error(canvas, Rect(area.left, y + GAP, area.width, 0), report.error)
        return y

    def _draw_answers(self, canvas: Canvas, area: Rect) -> None:
        if not (self._failure and (answer := self.report.answer)):
            return
        theme, right = canvas.theme, self._failure[1]
        heads = cells(Rect(area.topleft, (area.width, ANSWER_HEIGHT)), 2, 1)
        titles = _("Your program"), _("The right answer")
        for head, title, said, colour in zip(
            heads, titles, (answer, right), (theme.warning, theme.route), strict=True
        ):
            canvas.panel(head)
            canvas.text(title, (head.centerx, head.top + 15), SMALL, theme.muted, anchor="center")
            text = canvas.shortened(self._in_its_units(said), head.width - GAP, LARGE, bold=True)
            canvas.text(text, (head.centerx, head.bottom - 21), LARGE, colour, anchor="center", bold=True)
        below = Rect(area.left, heads[0].bottom + 8, area.width, area.height - ANSWER_HEIGHT - 8)
        if answer.tiles:
            own, below = cells(below, 2, 1)
            self._draw_maze(canvas, own, answer, theme.warning)
        self._draw_maze(canvas, below, right, theme.route)

    def _in_its_units(self, answer: Answer) -> str:
        if self.report.extra and answer.moves is not None:
            return _("Tiles: {n}").format(n=answer.moves + self.report.extra)
        return short_answer(answer)

    def _draw_maze(self, canvas: Canvas, area: Rect, answer: Answer, colour: Colour) -> None:
        assert self._failure
        board = self._failure[0]
        inner = Rect(area.left + RULER, area.top + RULER, area.width - 2 * RULER, area.height - RULER)
        inner.height = min(inner.height, -(-inner.width * board.maze.height // board.maze.width))
        with board.drawing(canvas, inner):
            draw_tiles_as_route(canvas, board.camera, answer.tiles, colour)
        if is_small(board.maze):
            board.draw_rulers(canvas)


def _draw_error(canvas: Canvas, area: Rect, error: Error) -> int:
    theme, width = canvas.theme, area.width - 2 * GAP
    place = _("{file}, line {n}").format(
        file=canvas.shortened(printable(error.file), width - 90, SMALL), n=error.line
    )
    parts = [(place if error.line else "", theme.muted), (_quoted(error.marked_source), theme.text)]
    parts = [part for part in [*parts, (_quoted(error.text), theme.warning)] if part[0]]
    height = sum(canvas.paragraph_height(text, width, SMALL) + 4 for text, _colour in parts)
    canvas.panel(Rect(area.topleft, (area.width, height + GAP + 2)), edge=theme.line)
    y = area.top + 4
    for text, colour in parts:
        y = canvas.paragraph(text, Rect(area.left + GAP, y + 4, width, 0), SMALL, colour)
    return area.top + height + GAP + 2


def group_cells(area: Rect) -> dict[Group, Rect]:
    row = Rect(area.topleft, (area.width, GROUPS_HEIGHT))
    return dict(zip(Group, cells(row, len(Group), 1, 8), strict=True))


def _quoted(text: str) -> str:
    text = printable(text.strip())
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"
