"""Wording that the window and the terminal share."""

from game.core.run import Origin
from game.storage.database import Database, Trouble
from game.storage.translations import N_, _, ngettext

LEVEL_NAMES = {
    "easy": N_("Easy"),
    "normal": N_("Normal"),
    "hard": N_("Hard"),
    "expert": N_("Expert"),
    "classic": N_("Classic"),
    "custom": N_("Custom"),
}


def level_name(level: str) -> str:
    return _(LEVEL_NAMES.get(level, level))


def title(origin: Origin) -> str:
    return _("Custom, fog") if origin.fog else level_name(origin.level)


def moves_text(moves: int) -> str:
    return ngettext("{n} move", "{n} moves", moves)


def over_text(over: int) -> str:
    return _("{n} over").format(n=over) if over else _("at par")


def score_text(moves: int, par: int) -> str:
    """Such as "74 moves, par 68, 6 over"."""
    text = _("{moves}, par {par}, {over}") if moves > par else _("{moves}, par {par}. Perfect!")
    return text.format(moves=moves_text(moves), par=par, over=over_text(moves - par))


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def marks(hinted: bool, undone: bool) -> list[str]:
    return [text for text, marked in ((_("hinted"), hinted), (_("undo used"), undone)) if marked]


def trouble_text(database: Database) -> str:
    if database.trouble is Trouble.DAMAGED and database.set_aside_as:
        return _("Your saved data was damaged. It is set aside as {file}.").format(
            file=database.set_aside_as.name
        )
    if database.trouble is Trouble.NEWER:
        return _("Your saved data is from a newer Meiro. It is left alone, and nothing will be saved.")
    if database.trouble is Trouble.CANNOT_SAVE:
        return _("Meiro can't save: the data folder is read-only, full or in use.")
    return ""
