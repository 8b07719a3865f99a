"""All that a web page says, in the current language. The page's script fills in the braces."""

from game.core.tiles import KINDS
from game.i18n.phrases import moves_text
from game.i18n.translations import _, language, ngettext


def page_words() -> dict[str, str]:
    return {
        "language": language(),
        "moves": _("Moves"),
        "par": _("Par"),
        "hint": _("Hint"),
        "undo": _("Undo"),
        "restart": _("Restart"),
        "next": _("Next"),
        "zoom": _("Zoom"),
        "stars": _("{earned} of {all} stars"),
        "one_move": moves_text(1),
        "many_moves": _("{n} moves"),
        "result": _("{moves}, par {par}"),
        "one_left": ngettext("{n} move left", "{n} moves left", 1),
        "many_left": _("{n} moves left"),
        "hint_goes_on": _("{left}. Walk to the ring to see more."),
        "hinted": _("With a hint: one star at most"),
        "how_with_keys": _("Walk to G with the arrow keys. Par is the shortest route: can you match it?"),
        "how_with_touch": _("Swipe to walk to G. Par is the shortest route: can you match it?"),
        "caught": _("Caught! Undo, and try another move."),
        "stuck": _("G can no longer be reached. Undo, or restart."),
        "needs_script": _("To play, open this file in a browser that runs JavaScript."),
        **{f"rule_{kind.id}": _(kind.rule) for kind in KINDS},
    }
