"""A search in words."""

from game.core.messages import N_
from game.core.search.trace import Beat
from game.i18n.phrases import moves_text, tile_text
from game.i18n.translations import _
from game.ui.board.wave import Moment

METHOD_NAMES = {"bfs": N_("Breadth-first"), "dfs": N_("Depth-first"), "astar": N_("A* search")}
FRONTIER_NAMES = {"bfs": N_("Queue"), "dfs": N_("Stack"), "astar": N_("Priority queue")}
ARROWS = str.maketrans("UDLR", "↑↓←→")
TAKE_SENTENCES = {
    "bfs": N_("{tile} has waited longest, so it leaves the queue."),
    "dfs": N_("{tile} joined last, so it leaves the stack."),
    "astar": N_("{tile} has the least distance plus estimate to G, so it leaves."),
}
ADD_SENTENCES = {
    "bfs": N_("{tile} is new. It gets distance {n} and joins the back."),
    "dfs": N_("{tile} is new. It gets distance {n} and goes on top."),
    "astar": N_("{tile} is new. It gets distance {n} and waits its turn."),
}
SENTENCES = {
    Beat.START: N_("The search begins with S alone, at distance 0."),
    Beat.SHORTEN: N_("This is a shorter way to {tile}. Its distance falls to {n}."),
    Beat.NOTHING_NEW: N_("{tile} has no new neighbour, so nothing joins."),
    Beat.FOUND: N_("That is G, at distance {n}. Now find the way back."),
    Beat.BACK: N_("{tile} has distance {n}, one less, so the route came through it."),
    Beat.NO_ROUTE: N_("Nothing is left to take, and G was never reached. There is no route."),
}


def pseudocode(method: str) -> list[tuple[int, str, tuple[Beat, ...]]]:
    """Return each line's indent, its text and the kinds of beat that highlight it."""
    take = {"bfs": _("take the one at the front"), "dfs": _("take the one on top")}
    put = {"bfs": _("add it at the back"), "dfs": _("add it on top")}
    return [
        (0, _("add S, with distance 0"), (Beat.START,)),
        (0, _("while any tile is waiting:"), ()),
        (1, take.get(method) or _("take the most promising"), (Beat.TAKE,)),
        (1, _("if it is G, trace back and stop"), (Beat.FOUND, Beat.BACK)),
        (1, _("for each new neighbour:"), (Beat.NOTHING_NEW,)),
        (2, _("give it distance + 1"), (Beat.ADD, Beat.SHORTEN)),
        (2, put.get(method) or _("add it to the waiting"), (Beat.ADD, Beat.SHORTEN)),
        (0, _("there is no route"), (Beat.NO_ROUTE,)),
    ]


def keys_text(keys: str) -> str:
    return _("with key {keys}").format(keys=" ".join(keys.upper())) if keys else ""


def sentence(moment: Moment) -> str:
    trace, kind = moment.trace, moment.kind
    tile, keys = moment.place, trace.keys_of(moment.subject)
    if kind is Beat.BACK and moment.is_over:
        return _("Back at S. The route is {moves} long.").format(moves=moves_text(trace.route_cost))
    if kind is Beat.ADD and keys != trace.keys_of(trace.parents[moment.subject]):
        text = _("{tile} has a key. From here the search goes on {keys}, and every tile is new again.")
    elif kind is Beat.ADD and len(trace.entries_on(tile, moment.beat)) > 1:
        text = _("{tile} was reached before, but not {keys}. That is a new state, so it joins again.")
    else:
        by_method = {Beat.TAKE: TAKE_SENTENCES, Beat.ADD: ADD_SENTENCES}.get(kind)
        text = _(by_method[trace.method] if by_method else SENTENCES[kind])
    held = keys_text(keys) or _("without a key")
    return text.format(tile=tile_text(tile), n=trace.distances[moment.subject], keys=held)
