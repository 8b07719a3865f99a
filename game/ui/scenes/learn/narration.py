"""A search in words."""

from game.core.messages import N_
from game.core.search.trace import Beat, Trace
from game.i18n.phrases import moves_text, tile_text
from game.i18n.translations import _
from game.ui.board.wave import Moment

METHOD_NAMES = {
    "bfs": N_("Breadth-first"),
    "dfs": N_("Depth-first"),
    "recursive-dfs": N_("Depth-first"),
    "dijkstra": N_("Dijkstra's search"),
    "astar": N_("A* search"),
}
FRONTIER_NAMES = {
    "bfs": N_("Queue"),
    "dfs": N_("Stack"),
    "recursive-dfs": N_("Call stack"),
    "dijkstra": N_("Priority queue"),
    "astar": N_("Priority queue"),
}
ARROWS = str.maketrans("UDLR", "↑↓←→")
TAKE_SENTENCES = {
    "bfs": N_("{tile} has waited longest, so it leaves the queue."),
    "dfs": N_("{tile} joined last, so it leaves the stack."),
    "dijkstra": N_("{tile} has the least distance, so it leaves."),
    "astar": N_("{tile} has the least distance plus estimate to G, so it leaves."),
}
ADD_SENTENCES = {
    "bfs": N_("{tile} is new. It gets distance {n} and joins the back."),
    "dfs": N_("{tile} is new. It gets distance {n} and goes on top."),
    "dijkstra": N_("{tile} is new. It gets distance {n} and waits its turn."),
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


def pseudocode(trace: Trace) -> list[tuple[int, str, tuple[Beat, ...]]]:
    """Return each line's indent, its text and the kinds of beat that highlight it."""
    method, rules = trace.method, trace.rules
    each = _("for each new, safe neighbour:") if rules.has_cat else _("for each new neighbour:")
    give = _("give it distance + 1 (mud + 3)") if rules.has_costs else _("give it distance + 1")
    take = {"bfs": _("take the one at the front"), "dfs": _("take the one on top")}
    put = {"bfs": _("add it at the back"), "dfs": _("add it on top")}
    return [
        (0, _("add S, with distance 0"), (Beat.START,)),
        (0, _("while any tile is waiting:"), ()),
        (1, take.get(method) or _("take the most promising"), (Beat.TAKE,)),
        (1, _("if it is G, trace back and stop"), (Beat.FOUND, Beat.BACK)),
        (1, each, (Beat.NOTHING_NEW,)),
        (2, give, (Beat.ADD, Beat.SHORTEN)),
        (2, put.get(method) or _("add it to the waiting"), (Beat.ADD, Beat.SHORTEN)),
        (0, _("there is no route"), (Beat.NO_ROUTE,)),
    ]


def keys_text(keys: str) -> str:
    return _("with key {keys}").format(keys=" ".join(keys.upper())) if keys else ""


def visit_text(trace: Trace, entry: int) -> str:
    """An entry's distance, and whatever tells it from others on its tile."""
    text = _("distance {n} {keys}").format(n=trace.distances[entry], keys=keys_text(trace.keys_of(entry)))
    parts = [text.strip(), *[_("gates swapped")] * trace.is_switched(entry)]
    if cat := trace.cat_tile_of(entry):
        parts.append(_("cat at {tile}").format(tile=tile_text(cat)))
    return " / ".join(parts)


def sentence(moment: Moment) -> str:
    trace, kind, entry = moment.trace, moment.kind, moment.subject
    by_method = {Beat.TAKE: TAKE_SENTENCES, Beat.ADD: ADD_SENTENCES}.get(kind)
    text = _special_sentence(moment) or _(by_method[trace.method] if by_method else SENTENCES[kind])
    return text.format(
        tile=tile_text(moment.place),
        n=trace.distances[entry],
        keys=keys_text(trace.keys_of(entry)) or _("without a key"),
        moves=moves_text(trace.route_cost) if moment.is_over else "",
    )


def _special_sentence(moment: Moment) -> str:
    """The template for a beat that the usual sentence would not describe truly, or else nothing."""
    trace, kind = moment.trace, moment.kind
    if kind is Beat.BACK and moment.is_over:
        if trace.rules.has_costs and trace.method == "bfs":
            return _("Back at S. The route is {moves} long. With mud, a queue can miss a shorter one.")
        return _("Back at S. The route is {moves} long.")
    if kind is Beat.BACK and moment.route[0].cost > 1:
        return _("{tile} has distance {n}, three less because of the mud, so the route came through it.")
    if kind is Beat.NOTHING_NEW and trace.rules.has_cat:
        return _("{tile} has no new neighbour that is safe from the cat, so nothing joins.")
    return _why_it_joins(moment) if kind is Beat.ADD else ""


def _why_it_joins(moment: Moment) -> str:
    trace, entry = moment.trace, moment.subject
    keys, is_switched, parent = trace.keys_of(entry), trace.is_switched(entry), trace.parents[entry]
    if keys != trace.keys_of(parent):
        return _("{tile} has a key. From here the search goes on {keys}, and every tile is new again.")
    if is_switched != trace.is_switched(parent):
        return _("{tile} is a switch. From here the search goes on with the gates the other way round.")
    earlier = [other for other in trace.entries_on(moment.place, moment.beat) if other != entry]
    with_same_keys = [other for other in earlier if trace.keys_of(other) == keys]
    if any(trace.is_switched(other) == is_switched for other in with_same_keys):
        return _("{tile} was reached before, but with the cat elsewhere. That is a new state, so it joins.")
    if with_same_keys:
        return _("{tile} was reached before, but with the gates the other way round. So it joins again.")
    if earlier:
        return _("{tile} was reached before, but not {keys}. That is a new state, so it joins again.")
    if trace.rules.cost_of_reaching(trace.states[entry]) > 1:
        return _("{tile} is new. It is mud, which adds three, so it joins with distance {n}.")
    return ""
