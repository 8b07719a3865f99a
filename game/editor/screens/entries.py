"""How a draft and a file look in a list."""

from pathlib import Path

from pygame import Rect

from game.editor.drafts import StoredDraft
from game.i18n.phrases import printable
from game.i18n.translations import _
from game.ui.board.miniatures import draw_preview
from game.ui.canvas import Canvas
from game.ui.layout import ROW, SMALL


def draw_two_lines(canvas: Canvas, rect: Rect, name: str, detail: str) -> None:
    canvas.text(
        canvas.shortened(printable(name), rect.width, bold=True), (rect.left, rect.centery - 10), bold=True
    )
    detail = canvas.shortened(printable(detail), rect.width, SMALL)
    canvas.text(detail, (rect.left, rect.centery + 11), SMALL, canvas.theme.muted)


def draw_file(path: Path, canvas: Canvas, rect: Rect) -> None:
    draw_two_lines(canvas, rect.inflate(-28, 0), path.name, str(path.parent))


def draw_draft(draft: StoredDraft, canvas: Canvas, rect: Rect) -> None:
    draw_preview(canvas, Rect(rect.right - 72, rect.centery - ROW // 2, 64, ROW), draft.maze)
    detail = f"{draft.maze.width}×{draft.maze.height}  ·  " + _("unsaved")
    draw_two_lines(
        canvas,
        Rect(rect.left + 14, rect.top, rect.width - 94, rect.height),
        draft.fields.get("title") or _("Untitled"),
        detail,
    )
