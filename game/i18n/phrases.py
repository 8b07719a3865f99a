"""Wording that the window and the terminal share."""

import re
from collections.abc import Sequence
from decimal import Decimal

from game.core.errors import MeiroError
from game.core.generate.edition2.puzzles.grades import MIXED
from game.core.generate.recipe import CUSTOM, GENERATED_PUZZLE, MazeKind, Puzzle
from game.core.maze import Tile
from game.core.messages import N_
from game.core.play.replays import SharedReplay, encode_replay
from game.core.play.review import Mistake
from game.core.play.run import CLIMB, DAILY, FILE, PUZZLE, Origin, Run, Score
from game.core.progress import Stage
from game.core.tiles import KINDS
from game.i18n.translations import _, ngettext

FLAG_ADVICE = re.compile(r"(?:[;:] |。)(?:(?![;:] |。).)*--(?:start|goal|wall)\b.*")
LEVEL_NAMES = {
    "easy": N_("Easy"),
    "normal": N_("Normal"),
    "hard": N_("Hard"),
    "expert": N_("Expert"),
    "classic": N_("Classic"),
    "custom": N_("Custom"),
    DAILY: N_("Daily"),
    CLIMB: N_("Climb"),
    GENERATED_PUZZLE: N_("Endless puzzles"),
    PUZZLE: N_("Puzzles"),
    FILE: N_("Own mazes"),
}
PUZZLE_NAMES = {kind.id: kind.name for kind in KINDS} | {MIXED: N_("Mixed")}
STAGE_NAMES = {
    Stage.BUILDING: N_("Building the maze"),
    Stage.LOOPING: N_("Opening loops"),
    Stage.SEARCHING: N_("Searching"),
    Stage.CHECKING: N_("Trying the program on mazes"),
}
MAX_TITLE_LENGTH = 40
DAY_SQUARES = "⬜🟧🟨🟩"  # by the day's stars
MAX_MICE = 5
BETTER_MOVES = {
    "U": N_("move {move}: up was shorter, {cost}"),
    "D": N_("move {move}: down was shorter, {cost}"),
    "L": N_("move {move}: left was shorter, {cost}"),
    "R": N_("move {move}: right was shorter, {cost}"),
}


def printable(text: str) -> str:
    """Escape control characters, so that user text can't break a line or control the terminal."""
    return "".join(char if char.isprintable() or char == "\u3000" else ascii(char)[1:-1] for char in text)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def level_name(level: str) -> str:
    return _(LEVEL_NAMES.get(level, level))


def kind_name(kind: MazeKind) -> str:
    """Such as "Hard" or "Ice, grade 3"."""
    if isinstance(kind, Puzzle):
        return _("{kind}, grade {grade}").format(kind=_(PUZZLE_NAMES[kind.kind]), grade=kind.grade)
    return level_name(kind if isinstance(kind, str) else CUSTOM)


def weekday_names() -> list[str]:
    return _("Mon Tue Wed Thu Fri Sat Sun").split()


def title(origin: Origin) -> str:
    if origin.level == PUZZLE:
        return _("Puzzle {number}").format(number="-".join(origin.name.split("-")[:2]))
    if origin.level == DAILY:
        return _("Daily {day}").format(day=origin.name)
    if origin.level == CLIMB:
        return _("Rung {n}").format(n=origin.name)
    if origin.level == GENERATED_PUZZLE and (kind := origin.kind):
        return kind_name(kind)
    if origin.level == FILE:
        return printable(origin.name)[:MAX_TITLE_LENGTH] or _("Own maze")
    return _("Custom, fog") if origin.fog else level_name(origin.level)


def run_title(origin: Origin, is_at_stake: bool) -> str:
    """For an unfinished run. A maze of the climb that help or a skip has settled is no longer a rung."""
    if origin.level == CLIMB and origin.kind and not is_at_stake:
        return kind_name(origin.kind)
    return title(origin)


def without_flags(text: str) -> str:
    """Leave out the clause that advises a command-line flag, which is of no use in the window or a pack."""
    return FLAG_ADVICE.sub("", text)


def tile_text(tile: Tile) -> str:
    return f"({tile[0]},{tile[1]})"


def moves_text(moves: int) -> str:
    return ngettext("{n} move", "{n} moves", moves)


def signed_over_text(over: int) -> str:
    return f"+{over}" if over else "±0"


def best_text(over: int, seconds: float) -> str:
    text = _("{time}, {over} over") if over else _("{time} at par")
    return text.format(time=clock_text(seconds), over=over)


def score_text(moves: int, par: int, hinted: bool = False) -> str:
    """Return text such as "74 moves, par 68, 6 over"."""
    text = _("{moves}, par {par}, {over} over") if moves > par else _("{moves}, par {par}. Perfect!")
    if hinted and moves == par:
        text = _("{moves}, par {par}, with a hint")
    return text.format(moves=moves_text(moves), par=par, over=moves - par)


def unfinished_text(moves: int, par: int) -> str:
    return _("{moves}, par {par}, not finished").format(moves=moves_text(moves), par=par)


def mistake_text(mistake: Mistake) -> str:
    if mistake.is_caught:
        return _("move {move}: the cat catches you").format(move=mistake.move)
    if mistake.cost is None or mistake.better is None:
        return _("move {move}: this way ends where G can't be reached").format(move=mistake.move)
    return _(BETTER_MOVES[mistake.better.move]).format(move=mistake.move, cost=f"+{mistake.cost}")


def routes_text(count: int | None) -> str:
    if count is None:
        return _("shortest routes not counted")
    if count >= 10**9:
        return _("about {n} shortest routes").format(n=f"{Decimal(count):.1e}")
    return ngettext("{n} shortest route", "{n} shortest routes", count)


def _shared_title(origin: Origin) -> list[str]:
    parts = [title(origin)]
    if origin.level == CLIMB and origin.kind:
        parts.append(kind_name(origin.kind))
    return parts


def share_text(run: Run) -> str:
    """A result to send to a friend. It names the maze but gives nothing of the route away."""
    lines = [
        " · ".join(["Meiro", *_shared_title(run.origin), "★" * run.stars + "☆" * (3 - run.stars)]),
        " · ".join([score_text(run.moves, run.par, run.hinted), clock_text(run.seconds), *result_marks(run)]),
    ]
    if run.has_code:
        lines.append(_("Code: {code}").format(code=run.code))
    return "\n".join(lines)


def daily_share_text(origin: Origin, score: Score, week: Sequence[int], streak: int) -> str:
    """A day's result to post, with a mouse for each attempt. It doesn't even tell par."""
    mice = "🐭" * max(1, score.attempt) if score.attempt <= MAX_MICE else f"🐭×{score.attempt}"
    result = f"{'⭐' * score.stars} {mice}🧀"
    if score.hinted or score.checked:
        result += " 💡"
    days = "".join(DAY_SQUARES[stars] for stars in week)
    if streak:
        days += f" 🔥{streak}"
    return "\n".join([f"Meiro {title(origin)}", result, days, _("Code: {code}").format(code=origin.code)])


def replay_line(run: Run) -> str:
    """The line that adds the run to a result. Many chat programs hide what is between two pairs of bars."""
    code = run.code
    if code is None:
        raise MeiroError("this maze is too large for a code, so its replay can't be sent")
    name = title(run.origin) if run.origin.level in (FILE, PUZZLE) else ""
    replay = encode_replay(SharedReplay(code, name, run.route))
    return _("Replay (spoiler): {replay}").format(replay=f"||{replay}||")


def streak_text(days: int) -> str:
    return ngettext("{n}-day streak", "{n}-day streak", days)


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def marks(score: Score) -> list[str]:
    """The words that qualify a score, such as "hinted"."""
    marked = {
        _("practice"): score.practice,
        _("hinted"): score.hinted,
        _("nudged"): score.checked and not score.hinted,
        _("undo used"): score.undone,
    }
    return [text for text, applies in marked.items() if applies]


def star_limit_text(score: Score, hint_lasts: bool, nudge_lasts: bool) -> str:
    """How help limits a run's stars. Help that `lasts` limits every run on the maze until the day is over."""
    if score.practice:
        return ""
    if score.hinted:
        return _("one star at most until tomorrow") if hint_lasts else _("one star at most for this run")
    if score.checked:
        return _("two stars at most until tomorrow") if nudge_lasts else _("two stars at most for this run")
    return ""


def attempt_text(score: Score) -> str:
    """For a finished run."""
    if score.is_first_try_par:
        return _("par at the first try")
    return _("attempt {n}").format(n=score.attempt) if score.attempt else ""


def result_marks(score: Score) -> list[str]:
    return [*filter(None, [attempt_text(score)]), *marks(score)]
