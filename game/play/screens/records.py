"""Records: each level's best, a chart of moves over par, and past runs."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import pygame
from pygame import Rect

from game.core.generate.recipe import LEVELS, Recipe
from game.core.run import CLIMB, RACE, Origin, Run
from game.i18n import phrases
from game.i18n.translations import _, ngettext
from game.look.themes import mix
from game.play.climb import ClimbStore
from game.play.race import best_streaks
from game.play.screens.review import open_review
from game.play.screens.starting import load_run, resume
from game.storage.runs import Record
from game.ui.app import App
from game.ui.art import shapes
from game.ui.canvas import Canvas
from game.ui.layout import GAP, SMALL
from game.ui.scene import Scene
from game.ui.widgets import Button, Card, Pages, Widget, arranged, cells, centred

PAGE = 5
MAX_CHARTED_RUNS = 60  # The chart shows this many of the latest runs.
CAPTION, RUN_HEIGHT, RETRY_WIDTH = 24, 46, 84
ALL, FOG, UNFINISHED = "all", "fog", "unfinished"
OLD = " old"


class Records(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.group = ALL
        self._pages: Pages[Record] = Pages(PAGE, lambda: self._groups[self.group])

    def enter(self) -> None:
        records = self.app.runs.finished()
        self._groups: dict[str, list[Record]] = {ALL: records, **{level: [] for level in LEVELS}}
        for record in records:
            self._groups.setdefault(_group_of(record.origin), []).append(record)
        self._at_par = _first_attempts(self.app, records)
        for group in filter(None, self._at_par):
            self._groups.setdefault(group, [])
        self._at_par[ALL] = [made_par for group in self._at_par.values() for made_par in group]
        self.summaries = {
            group: (self._best_text(group), _share_text(self._at_par[group])) for group in self._groups
        }
        if unfinished := self.app.runs.unfinished():
            self._groups[UNFINISHED] = unfinished
            self.summaries[UNFINISHED] = ngettext("{n} run", "{n} runs", len(unfinished)), ""
        if self._pages.number * PAGE >= len(self._groups.get(self.group, ())):
            self._show(self.group if self.group in self._groups else ALL)

    def _best_text(self, group: str) -> str:
        """Only the mazes of one level are alike enough to have a best time."""
        if group == RACE:
            return phrases.wins_text(max(best_streaks(self.app.facts).values()))
        if group.removesuffix(OLD) not in LEVELS:
            return ""
        candidates = [record for record in self._groups[group] if record.can_be_best]
        best = min(candidates, key=lambda record: (record.over, record.seconds), default=None)
        return phrases.best_text(best.over, best.seconds) if best else "–"

    def _areas(self, canvas: Canvas) -> tuple[Rect, Rect, Rect]:
        """Return the areas for the levels, the chart and the runs."""
        area = centred(canvas.content, 9999, 540)
        top, split, listed = area.top + CAPTION, area.left + round(area.width * 0.44), PAGE * RUN_HEIGHT - 4
        levels = Rect(area.left, top, split - area.left - GAP, min(area.bottom - top, 52 * len(self._groups)))
        runs = Rect(split, area.bottom - listed, area.right - split, listed)
        return levels, Rect(split, top, runs.width, runs.top - top - CAPTION - 4), runs

    def widgets(self, canvas: Canvas) -> Sequence[Widget]:
        levels, _chart, runs = self._areas(canvas)
        tabs = [
            Card(group, partial(self._show, group), partial(self._group_face, group))
            for group in self._groups
        ]
        widgets = arranged(tabs, levels, gap=4)
        shown = self._pages.shown()
        for index, (record, row) in enumerate(zip(shown, cells(runs, 1, PAGE, gap=4), strict=False)):
            if self.group == UNFINISHED:
                face = partial(_run_face, record, finished=False)
                widgets.append(Card(f"continue {index}", partial(resume, self.app, record), face, rect=row))
                continue
            left = Rect(row.topleft, (row.width - RETRY_WIDTH - 4, row.height))
            right = Rect(left.right + 4, row.top, RETRY_WIDTH, row.height)
            widgets.append(
                Card(
                    f"replay {index}",
                    partial(self._open, record, False),
                    partial(_run_face, record),
                    rect=left,
                )
            )
            widgets.append(
                Button(f"retry {index}", _("Retry"), partial(self._open, record, True), rect=right)
            )
        return widgets + self.footer(canvas, self.back_button(), *self._pages.buttons())

    def _show(self, group: str) -> None:
        self.group, self._pages.number = group, 0

    def wheel(self, notches: int, canvas: Canvas) -> None:
        self._pages.turn(-notches)

    def _open(self, record: Record, retry: bool) -> None:
        load_run(self.app, record, partial(self._show_run, retry))

    def _show_run(self, retry: bool, run: Run | None) -> None:
        if run is None:
            self.app.tell(_("That run can no longer be opened."))
        elif retry:
            self._begin(run.again())
        else:
            open_review(self.app, run, self._begin)

    def _begin(self, run: Run) -> None:
        self.app.back(to=self)
        self.app.go.play(run)

    def status(self) -> str:
        if self.group == UNFINISHED:
            return _("Choose a run to continue it.")
        if self.focus.startswith("replay"):
            return _("Choose a run to replay it and see its mistakes.")
        text, at_par = (
            ngettext("{n} finished run", "{n} finished runs", len(self._groups[self.group])),
            self._at_par[self.group],
        )
        if at_par and self.group != CLIMB:
            share = _("par at the first attempt in {pars} of {mazes} tried")
            text += "  ·  " + share.format(pars=sum(at_par), mazes=len(at_par))
        return text

    def _group_face(self, group: str, canvas: Canvas, rect: Rect) -> None:
        name = _group_name(group)
        best, share = self.summaries[group]
        if group == self.group:
            canvas.stamp(
                shapes.chevron(canvas.px(14), canvas.theme.accent, "R"), (rect.left + 13, rect.centery)
            )
        canvas.text(name, (rect.left + 24, rect.centery), SMALL, bold=True, width=rect.width * 0.3)
        canvas.text(best, (rect.left + rect.width * 0.39, rect.centery), SMALL, width=rect.width * 0.42)
        canvas.text(share, (rect.right - 10, rect.centery), SMALL, anchor="midright")

    def paint(self, canvas: Canvas) -> None:
        self.heading(canvas, _("Records"))
        levels, chart, runs = self._areas(canvas)
        for text, x, rect, anchor in (
            (_("Best"), levels.left + levels.width * 0.39, levels, "midleft"),
            (_("At par"), levels.right - 10, levels, "midright"),
            (_("Moves over par"), chart.left, chart, "midleft"),
            (_("Past runs"), runs.left, runs, "midleft"),
        ):
            canvas.text(
                text, (x, rect.top - CAPTION / 2), SMALL, canvas.theme.muted, anchor=anchor, bold=True
            )
        _draw_chart(
            canvas,
            chart,
            self._groups[ALL if self.group == UNFINISHED else self.group][:MAX_CHARTED_RUNS][::-1],
        )


def _group_of(origin: Origin) -> str:
    """A level's first edition has a best of its own, since its mazes are of another sort."""
    if origin.fog:
        return FOG
    is_old = origin.level in LEVELS and origin.edition != Recipe.of(origin.level).edition
    return origin.level + OLD if is_old else origin.level


def _group_name(group: str) -> str:
    if group.endswith(OLD):
        return _("Old {level}").format(level=phrases.level_name(group.removesuffix(OLD)))
    return {ALL: _("All"), FOG: _("Fog"), UNFINISHED: _("Unfinished")}.get(group) or phrases.level_name(group)


def _first_attempts(app: App, records: list[Record]) -> defaultdict[str, list[bool]]:
    """For each group, whether the first attempt at each of its mazes made par. Giving up is a miss.

    The Climb goes by its outcomes, as its ladder does, and a race is not about par.
    """
    tried = [
        (record.origin, record.stars == 3) for record in records if record.attempt <= 1 and record.proven
    ]
    tried += [(origin, False) for origin in app.histories.given_up()]
    groups: defaultdict[str, list[bool]] = defaultdict(list)
    for origin, made_par in tried:
        if origin.level not in (CLIMB, RACE):
            groups[_group_of(origin)].append(made_par)
    for outcome in ClimbStore(app.database).outcomes():
        groups[CLIMB].append(outcome.is_par)
    return groups


def _share_text(at_par: list[bool]) -> str:
    return f"{sum(at_par) / len(at_par):.0%}" if at_par else "–"


def _chief_mark(record: Record) -> str:
    """A row has room for one. Help comes first, since it explains the stars."""
    if not record.is_unaided:
        return phrases.marks(record)[0]
    return phrases.attempt_text(record) if record.proven else _("no proof")


def _run_face(record: Record, canvas: Canvas, rect: Rect, finished: bool = True) -> None:
    canvas = canvas.crowded(1.3)
    upper, lower, left, right = rect.centery - 9, rect.centery + 9, rect.left + GAP, rect.right - 10
    canvas.text(phrases.title(record.origin), (left, upper), SMALL, bold=True, width=rect.width - 130)
    details = [f"{record.saved_at:%Y-%m-%d %H:%M}", *filter(None, [_chief_mark(record)])]
    canvas.text("  ·  ".join(details), (left, lower), SMALL, canvas.theme.muted, width=rect.width - 84)
    if finished:
        canvas.text(
            phrases.signed_over_text(record.over), (right - 50, upper), SMALL, anchor="midright", bold=True
        )
        canvas.stars(record.stars, right - 41, upper, 13)
    else:
        canvas.text(phrases.moves_text(record.moves), (right, upper), SMALL, anchor="midright", bold=True)
    canvas.text(
        phrases.clock_text(record.seconds), (right, lower), SMALL, canvas.theme.muted, anchor="midright"
    )


def _draw_chart(canvas: Canvas, rect: Rect, records: list[Record]) -> None:
    """Chart moves over par, oldest first. A run at par is a star, and a hinted run is a ring."""
    theme = canvas.theme
    canvas.panel(rect, edge=theme.line)
    if not records:
        canvas.text(_("No finished runs yet."), rect.center, SMALL, theme.muted, anchor="center")
        return
    most = max(4, *(record.over + record.over % 2 for record in records))
    margin = canvas.measure(f"+{most}", SMALL) + 22
    plot = Rect(rect.left + margin, rect.top + 18, rect.width - margin - 20, rect.height - 52)
    for value in (0, most // 2, most):
        y = plot.bottom - plot.height * value // most
        canvas.panel(Rect(plot.left, y, plot.width, 1), mix(theme.panel, theme.line, 0.7), radius=0)
        canvas.text(f"+{value}" if value else "0", (plot.left - 12, y), SMALL, theme.muted, anchor="midright")
    for record, x, anchor in ((records[0], plot.left, "midleft"), (records[-1], plot.right, "midright")):
        canvas.text(f"{record.saved_at:%Y-%m-%d}", (x, rect.bottom - 15), SMALL, theme.muted, anchor=anchor)
    points = [
        (
            plot.left + plot.width * (index + 0.5) / len(records),
            plot.bottom - plot.height * record.over / most,
        )
        for index, record in enumerate(records)
    ]
    for start, end in pairwise(points):
        pygame.draw.aaline(canvas.surface, theme.muted, canvas.pixel(start), canvas.pixel(end))
    for record, point in zip(records, points, strict=True):
        dot = (
            shapes.ring(canvas.px(9), theme.muted, 0.22)
            if record.hinted
            else shapes.disc(canvas.px(8), theme.route)
        )
        canvas.stamp(shapes.star(canvas.px(14), theme.star, True) if record.stars == 3 else dot, point)
