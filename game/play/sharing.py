"""A result as a text to send to a friend. `assets/page/saying.js` writes the same for a page."""

from collections.abc import Sequence

from game.core.generate.recipe import LIBRARY_EDITION
from game.core.messages import MeiroError
from game.core.replays import SharedReplay, encode_replay
from game.core.run import FILE, PUZZLE, Origin, Run, Score
from game.i18n.phrases import clock_text, result_marks, score_text, title
from game.i18n.translations import _

# Where the folder that `meiro site` writes is published. While it is empty, a result has no link.
SITE_ADDRESS = ""
DAY_SQUARES = "⬜🟧🟨🟩"  # by the day's stars
MAX_MICE = 5


def share_text(run: Run, heading: str) -> str:
    """It names the maze but gives nothing of the route away."""
    lines = [
        " · ".join(["Meiro", heading, "★" * run.stars + "☆" * (3 - run.stars)]),
        " · ".join([score_text(run), clock_text(run.seconds), *result_marks(run)]),
    ]
    if run.has_code:
        lines.append(_("Code: {code}").format(code=run.code))
    return "\n".join(lines)


def daily_share_text(origin: Origin, score: Score, week: Sequence[int], streak: int) -> str:
    """A day's result to post, with a mouse for each attempt. It doesn't even tell par."""
    mice = "🐭" * max(1, score.attempt) if score.attempt <= MAX_MICE else f"🐭×{score.attempt}"
    result = f"{'⭐' * score.stars} {mice}🧀"
    if score.had_help:
        result += " 💡"
    days = "".join(DAY_SQUARES[stars] for stars in week)
    if streak:
        days += f" 🔥{streak}"
    lines = [f"Meiro {title(origin)}", result, days, _("Code: {code}").format(code=origin.code)]
    if SITE_ADDRESS and origin.edition == LIBRARY_EDITION:  # The site has no older edition's daily.
        lines.append(f"{SITE_ADDRESS.rstrip('/')}/?day={origin.name}")
    return "\n".join(lines)


def replay_line(run: Run) -> str:
    """The line that adds the run to a result. Many chat programs hide what is between two pairs of bars."""
    code = run.code
    if code is None:
        raise MeiroError("this maze is too large for a code, so its replay can't be sent")
    name = title(run.origin) if run.origin.level in (FILE, PUZZLE) else ""
    replay = encode_replay(SharedReplay(code, name, run.route))
    return _("Replay (spoiler): {replay}").format(replay=f"||{replay}||")
