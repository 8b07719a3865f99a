"""All that a web page says, in the current language. The page's script fills in the braces."""

from game.i18n.phrases import moves_text
from game.i18n.translations import _, language, ngettext


def page_words() -> dict[str, str]:
    return {"language": language()} | _in_play() | _for_sharing() | _for_screen_readers()


def _in_play() -> dict[str, str]:
    return {
        "moves": _("Moves"),
        "par": _("Par"),
        "hint": _("Hint"),
        "undo": _("Undo"),
        "restart": _("Restart"),
        "again": _("Try again"),
        "next": _("Next"),
        "zoom": _("Zoom"),
        "close": _("Close"),
        "stars": _("{earned} of {all} stars"),
        "one_move": moves_text(1),
        "many_moves": _("{n} moves"),
        "solved": _("Solved!"),
        "perfect": _("Perfect!"),
        "result": _("{moves}, par {par}"),
        "one_left": ngettext("{n} move left", "{n} moves left", 1),
        "many_left": _("{n} moves left"),
        "hint_goes_on": _("{left}. Walk to the ring to see more."),
        "how_with_keys": _("Walk to G with the arrow keys. Par is the shortest route: can you match it?"),
        "how_with_touch": _("Swipe to walk to G. Par is the shortest route: can you match it?"),
        "caught": _("Caught! Undo, and try another move."),
        "stuck": _("G can no longer be reached. Undo, or restart."),
        "can_bring_back": _("Undo brings back your earlier run."),
        "is_back": _("Your earlier run is back."),
        "all_solved": _("All solved, with {earned} of {all} stars!"),
        "about": _("Meiro is a maze game that knows the shortest route."),
        "needs_link": _("This is only a picture. To play, open this page as a link, in a browser."),
        "needs_script": _("To play, turn on JavaScript."),
    }


def _for_sharing() -> dict[str, str]:
    return {
        "share": _("Share"),
        "copied": _("The result is copied."),
        "copy_this": _("Copy this to share it"),
        "over_par": _("{moves}, par {par}, {over} over"),
        "at_par": _("{moves}, par {par}. Perfect!"),
        "at_par_hinted": _("{moves}, par {par}, with a hint"),
        "first_try": _("par at the first try"),
        "attempt": _("attempt {n}"),
        "hinted": _("hinted"),
        "nudged": _("nudged"),
        "undone": _("undo used"),
        "code": _("Code: {code}"),
    }


def _for_screen_readers() -> dict[str, str]:
    return {
        "board": _("A maze of {rows} rows and {columns} columns."),
        "position": _("row {row}, column {column}"),
        "ways": _("You can go: {ways}"),
        "blocked": _("Blocked"),
        "you": _("You"),
        "goal": _("Goal"),
        "U": _("Up"),
        "D": _("Down"),
        "L": _("Left"),
        "R": _("Right"),
    }
