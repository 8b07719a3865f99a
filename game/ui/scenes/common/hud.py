"""What the screens with a board have in common."""

from game.core.play.run import Run
from game.i18n import phrases
from game.i18n.translations import _
from game.ui.art import tiles
from game.ui.board.camera import Camera
from game.ui.canvas import Canvas
from game.ui.input.actions import Action
from game.ui.mazes import subtitle
from game.ui.theme import HEADING, MARGIN, SMALL

UPPER, LOWER = 26, 50  # the header's two lines
STAT_WIDTH = 96


def steer_camera(camera: Camera, action: Action) -> bool:
    """Apply a zoom or overview action to the camera. Return False for any other action."""
    if action is Action.OVERVIEW:
        camera.overview = not camera.overview
    elif action in (Action.ZOOM_IN, Action.ZOOM_OUT):
        camera.zoom(1 if action is Action.ZOOM_IN else -1)
    else:
        return False
    return True


def draw_hud(canvas: Canvas, run: Run, title: str, sketched: int, shows_clock: bool, star_limit: str) -> None:
    """`sketched` is the length of a sketch. It is shown added to the moves, to be compared with par."""
    theme = canvas.theme
    moves = _("Moves"), str(run.moves), theme.warning if run.moves > run.par else theme.text
    sketch = _("With sketch") if run.moves else _("Sketch"), str(run.moves + sketched), theme.accent
    stats = [
        sketch if sketched else moves,
        (_("Par"), str(run.par), theme.text),
    ]
    if shows_clock:
        stats.append((_("Time"), phrases.clock_text(run.seconds), theme.text))
    left = canvas.area.right - MARGIN
    for label, value, colour in reversed(stats):
        width = canvas.text(value, (left, UPPER), HEADING, colour, anchor="midright", bold=True)
        canvas.text(label, (left, LOWER), SMALL, theme.muted, anchor="midright")
        left -= max(STAT_WIDTH, width + MARGIN)
    for key in reversed(run.rules.keys_held(run.state)):
        canvas.stamp(tiles.special(theme, canvas.px(30), key), (left - 10, UPPER + 6))
        left -= 34
    canvas.text(title, (MARGIN, UPPER), HEADING, bold=True, width=left - MARGIN)
    details = [subtitle(run), *phrases.marks(run)]
    if star_limit:
        details.append(star_limit)
        if canvas.measure("  ·  ".join(details), SMALL) > left - MARGIN:
            details = [phrases.sentence(star_limit)]
    canvas.text("  ·  ".join(details), (MARGIN, LOWER), SMALL, theme.muted, width=left - MARGIN)
