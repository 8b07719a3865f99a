"""A program's report in the window."""

from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import Rect

from game.classroom.advice import BASICS_PASSED, GROUP_NAMES, input_heading, style_line
from game.classroom.answers import TASKS, Answer, AnswerKind, Error, Style, examples
from game.classroom.checking import Report
from game.classroom.mazes import Group, is_small
from game.core.maze import Maze, Tile
from game.core.rules import Rules
from game.core.search.bfs import distances_from, trace_back
from game.core.tiles import WALL
from game.i18n.phrases import moves_text, printable
from game.i18n.translations import _, explain
from game.look.sprites import Feeling
from game.look.themes import Colour
from game.ui.app import App
from game.ui.art import figures, shapes
from game.ui.art.shapes import lines, stamp
from game.ui.board.camera import Camera
from game.ui.board.panes import RULER, PanedBoard
from game.ui.canvas import Canvas
from game.ui.layout import BODY, GAP, HEADING, LARGE, MARGIN, SMALL
from game.ui.scene import Scene
from game.ui.widgets import Button, Widget, cells, centred

# A maze with an answer drawn on it. A learner's route may cut corners, cross walls or leave the grid.


def still_board(maze: Maze) -> PanedBoard:
    board = PanedBoard(Rules(maze))
    board.shows_player, board.camera.overview = False, True
    return board


def right_answer(maze: Maze) -> Answer:
    distances, goal = distances_from(maze, maze.start), maze.goals[0]
    if goal not in distances:
        return Answer(AnswerKind.NO_ROUTE)
    return Answer(AnswerKind.MOVES, distances[goal], tiles=tuple(trace_back(distances, goal)))


def short_answer(answer: Answer) -> str:
    """A few words, to be set beside another answer."""
    if answer.kind is AnswerKind.MOVES and answer.moves is not None:
        return moves_text(answer.moves)
    if answer.kind is AnswerKind.NO_ROUTE:
        return _("No route")
    if answer.kind is AnswerKind.BAD_ROUTE:
        return _("A broken route")
    if answer.kind is AnswerKind.ERROR:
        return _("An error")
    if answer.kind is AnswerKind.OVER_LIMIT:
        return _("Did not finish")
    return printable(answer.text) or _("No answer")


def draw_tiles_as_route(canvas: Canvas, camera: Camera, tiles: Sequence[Tile], colour: Colour) -> None:
    maze, width = camera.maze, max(2, round(camera.tile * 0.22))
    # A tile outside the grid is drawn on the edge that the route left by.
    points = [
        camera.pixel((min(max(row, -0.5), maze.height - 0.5), min(max(column, -0.5), maze.width - 0.5)))
        for row, column in tiles
    ]
    for here, there in dict.fromkeys(pairwise(points)):
        if here[0] == there[0] or here[1] == there[1]:
            lines(canvas.surface, [(here, there)], colour, width)
        else:
            pygame.draw.line(canvas.surface, colour, here, there, width)
    for tile, point in dict(zip(tiles, points, strict=True)).items():
        if maze[tile] == WALL:
            stamp(canvas.surface, shapes.disc(3 * width, canvas.theme.background), point)
            stamp(canvas.surface, shapes.cross(round(2.2 * width), colour), point)


# Exactly what a program was given and what it printed, or what each style would give it.


LINE, TITLE, STYLES_TOP = 20, 30, 156


class WhatHappened(Scene):
    def __init__(self, app: App, report: Report) -> None:
        super().__init__(app)
        self.report = report

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        given = self.report.input or ""
        copy = Button("copy", _("Copy the input"), lambda: self.app.copy(given, _("The input is copied.")))
        return self.footer(canvas, self.back_button(), copy)

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Input and prints"))
        draw_input_and_prints(canvas, canvas.content, self.report)


def draw_input_and_prints(canvas: Canvas, area: Rect, report: Report) -> None:
    title = input_heading(report.style)
    left, right = cells(area, 2, 1, 8) if report.printed else (area, area)
    _draw_lines(canvas, left, title, (report.input or "").splitlines())
    if report.printed:
        lines = report.printed.split("\n")[-_room(right) :]
        _draw_lines(canvas, right, _("It last printed:"), lines)


def style_cells(area: Rect) -> dict[Style, Rect]:
    height = min(330, area.height - STYLES_TOP)
    rows = cells(Rect(area.left, area.top + STYLES_TOP, area.width, height), 1, len(examples()), 6)
    return dict(zip(examples(), rows, strict=True))


def draw_style(style: Style, canvas: Canvas, row: Rect) -> None:
    left, width, example = row.left + GAP, row.width - 2 * GAP, examples()[style]
    words = f"{style}: {_(TASKS[style].description)}"
    canvas.text(words, (left, row.centery - LINE / 2), SMALL, bold=True, width=width)
    text = example.replace("\n", "") if TASKS[style].is_called else "  /  ".join(example.splitlines())
    canvas.text(text, (left, row.centery + LINE / 2), SMALL, canvas.theme.muted, width=width)


def height_needed(report: Report) -> int:
    lines = max(len((text or "").splitlines()) for text in (report.input, report.printed))
    return TITLE + LINE * lines + 8


def is_narrow_enough(canvas: Canvas, width: int, report: Report) -> bool:
    room = (width // 2 - 4 if report.printed else width) - 2 * GAP
    return all(canvas.measure(line, SMALL) <= room for line in (report.input or "").splitlines())


def _room(area: Rect) -> int:
    return max(1, (area.height - TITLE - 8) // LINE)


def _draw_lines(canvas: Canvas, area: Rect, title: str, lines: list[str]) -> None:
    canvas.panel(area, edge=canvas.theme.line)
    left, width = area.left + GAP, area.width - 2 * GAP
    canvas.text(title, (left, area.top + 16), SMALL, canvas.theme.muted, width=width)
    if len(lines) > _room(area):
        lines = [*lines[: _room(area) - 1], "…"]
    for number, line in enumerate(lines):
        text = canvas.shortened(printable(line), width, SMALL)
        canvas.text(text, (left, area.top + TITLE + LINE * (number + 0.5)), SMALL)


# A report on screen: the groups of mazes, the cause in words, and the maze that went wrong.


GROUPS_HEIGHT, ANSWER_HEIGHT = 62, 58
LONGEST_QUOTE = 130  # characters of the learner's own text


class ReportView:
    def __init__(self, report: Report, draws_groups: bool = True) -> None:
        """A screen that makes buttons of the groups and the styles draws them itself."""
        self.report, self._draws_groups = report, draws_groups
        maze = report.maze if report.style else None
        self._failure = (still_board(maze), right_answer(maze)) if maze else None

    def draw(self, canvas: Canvas, area: Rect) -> None:
        report = self.report
        if report.fits_no_style:
            self._draw_words(canvas, area)
            hint = _("This is what each style would give it for one maze:")
            canvas.text(
                hint, (area.left, area.top + STYLES_TOP - 14), SMALL, canvas.theme.muted, width=area.width
            )
            if self._draws_groups:
                for style, cell in style_cells(area).items():
                    canvas.panel(cell, edge=canvas.theme.line)
                    draw_style(style, canvas, cell)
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
        words = Rect(rest.topleft, (max(canvas.for_text(300), rest.width * 3 // 8), rest.height))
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
        mark = shapes.tick if passed == total else shapes.cross
        canvas.stamp(mark(canvas.px(16), colour), (inner.left + 7, y))
        canvas.text(f"{passed}/{total}", (inner.right, y), BODY, anchor="midright", bold=True)
        bar = Rect(inner.left + 24, y - 3, inner.width - 24 - canvas.for_text(62), 6)
        canvas.panel(bar, theme.line)
        if passed:
            canvas.panel(Rect(bar.topleft, (max(6, bar.width * passed // total), 6)), colour)

    def _draw_remarks(self, canvas: Canvas, area: Rect) -> int:
        report, theme, y = self.report, canvas.theme, area.top
        assert report.style
        remarks = [(printable(style_line(report.style, report.call)), SMALL, theme.muted)]
        remarks += [
            (_("Note: {note}").format(note=_quoted(explain(note), 2 * LONGEST_QUOTE)), SMALL, theme.text)
            for note in report.notes
        ]
        if report.has_only_challenges_left:
            remarks.append((_(BASICS_PASSED), BODY, theme.route))
        for text, size, colour in remarks:
            y = canvas.paragraph(text, Rect(area.left, y, area.width, 0), size, colour)
        return y

    def _draw_success(self, canvas: Canvas, area: Rect) -> None:
        theme, (x, y) = canvas.theme, area.center
        canvas.stamp(figures.mouse(theme, canvas.px(84), "D", Feeling.HAPPY), (x, y - 64))
        verdict = _("Right on all {n} mazes!").format(n=self.report.maze_count)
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
        if report.fits_no_style:
            title = _("Style not recognised")
        canvas.text(title, (area.left, area.top + 12), HEADING, bold=True, width=area.width)
        y = area.top + 38
        if report.advice:
            y = canvas.paragraph(printable(explain(report.advice)), Rect(area.left, y, area.width, 0))
        if report.error:
            y = _draw_error(canvas.crowded(1), Rect(area.left, y + GAP, area.width, 0), report.error)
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


def _quoted(text: str, longest: int = LONGEST_QUOTE) -> str:
    text = printable(text.strip())
    return text if len(text) <= longest else text[:longest] + "…"
