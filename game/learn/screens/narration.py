"""What stands beside a search: a sentence for each step, its pseudocode, and its counts."""

from typing import TypeAlias

from pygame import Rect

from game.core.messages import N_
from game.core.tiles import KEYS, PIECES, SWITCH
from game.i18n.phrases import moves_text, tile_text
from game.i18n.translations import _
from game.learn.screens.search_drawing import Snapshot, looks
from game.learn.trace import Beat, Trace
from game.ui.art import shapes
from game.ui.canvas import Canvas
from game.ui.layout import BODY, GAP, SMALL
from game.ui.playback import COUNTS_HEIGHT, draw_numbers
from game.ui.widgets import cells

# A search in words.


METHOD_NAMES = {
    "bfs": N_("Breadth-first"),
    "dfs": N_("With a stack"),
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
TAKE_SENTENCES = {
    "bfs": N_("{tile} has waited longest, so it leaves the queue."),
    "dfs": N_("{tile} joined last, so it leaves the stack."),
    "dijkstra": N_("{tile} has the least distance, so it leaves."),
    "astar": N_("{tile} has the least sum, so it leaves: distance {n} + estimate {estimate} = {sum}."),
}
ADD_SENTENCES = {
    "bfs": N_("{tile} is new. It gets distance {n} and joins the back."),
    "dfs": N_("{tile} is new. It gets distance {n} and goes on top."),
    "dijkstra": N_("{tile} is new. It gets distance {n} and waits its turn."),
    "astar": N_("{tile} is new. It joins with distance {n} + estimate {estimate} = {sum}."),
}
SENTENCES = {
    Beat.START: N_("The search begins with S alone, at distance 0."),
    Beat.SHORTEN: N_("This is a shorter way to {tile}. Its distance falls to {n}."),
    Beat.NOTHING_NEW: N_("{tile} has no new neighbour, so nothing joins."),
    Beat.FOUND: N_("That is G, at distance {n}. Now find the way back."),
    Beat.BACK: N_("{tile} has distance {n}, one less, so the route came through it."),
    Beat.NO_ROUTE: N_("Nothing is left to take, and G was never reached. There is no route."),
}
RECURSIVE_SENTENCES = {
    Beat.START: N_("The first call visits S, at distance 0."),
    Beat.ENTER: N_("{tile} is the first new neighbour, so a new call visits it, at distance {n}."),
    Beat.RETURN: N_("{tile} has no new neighbour left, so its call ends and the search backs up."),
    Beat.FOUND: N_("That is G, at distance {n}. The calls on the stack are the route."),
    Beat.BACK: N_("{tile} made that call, so the route came through it."),
    Beat.NO_ROUTE: N_("Every call has ended, and G was never reached. There is no route."),
}


def keys_text(keys: str) -> str:
    return _("with key {keys}").format(keys=" ".join(keys.upper())) if keys else ""


def layer_name(trace: Trace, layer: int) -> str:
    state, specials, parts = trace.layers[layer], trace.maze.specials, []
    if keys := trace.rules.keys_held(state):
        parts.append(_("Key {keys}").format(keys=" ".join(keys.upper())))
    elif any(key in specials for key in KEYS):
        parts.append(_("No key"))
    if trace.rules.is_switched(state):
        parts.append(_("Gates swapped"))
    elif SWITCH in specials and not parts:
        parts.append(_("Gates as at the start"))
    return " / ".join(parts)


def _sum(trace: Trace, entry: int) -> dict[str, int]:
    """What A* ranks an entry by."""
    estimate = trace.estimate(trace.states[entry]) if trace.estimate else 0
    return {"estimate": estimate, "sum": trace.distances[entry] + estimate}


def visit_text(trace: Trace, entry: int) -> str:
    """An entry's distance, and whatever tells it from others on its tile."""
    distance = str(trace.distances[entry])
    if trace.estimate:
        distance = _("{n} + estimate {estimate} = {sum}").format(n=distance, **_sum(trace, entry))
    text = _("distance {n} {keys}").format(n=distance, keys=keys_text(trace.keys_of(entry)))
    parts = [text.strip()]
    if trace.is_switched(entry):
        parts.append(_("gates swapped"))
    if trace.rules.crate_count:
        parts.append(_("crates in arrangement #{n}").format(n=trace.arrangement_of(entry)))
    if cat := trace.rules.cat_tile_of(trace.states[entry]):
        parts.append(_("cat at {tile}").format(tile=tile_text(cat)))
    return " / ".join(parts)


def sentence(snapshot: Snapshot) -> str:
    trace, kind, entry = snapshot.trace, snapshot.kind, snapshot.subject
    by_method = {Beat.TAKE: TAKE_SENTENCES, Beat.ADD: ADD_SENTENCES}.get(kind)
    usual = RECURSIVE_SENTENCES if trace.is_recursive else SENTENCES
    text = _special_sentence(snapshot) or _(by_method[trace.method] if by_method else usual[kind])
    return text.format(
        tile=tile_text(snapshot.place),
        n=trace.distances[entry],
        keys=keys_text(trace.keys_of(entry)) or _("without a key"),
        moves=moves_text(trace.route_cost) if snapshot.is_over else "",
        **_sum(trace, entry),
    )


def _special_sentence(snapshot: Snapshot) -> str:
    """The template for a beat that the usual sentence would not describe truly, or else nothing."""
    trace, kind = snapshot.trace, snapshot.kind
    if kind is Beat.GIVE_UP:
        return _("The crates make too many states, so the search stops here. Par can't be proved.")
    if kind is Beat.BACK and snapshot.is_over:
        if trace.rules.has_costs and trace.method == "bfs":
            return _("Back at S. The route is {moves} long. With mud, a queue can miss a shorter one.")
        return _("Back at S. The route is {moves} long.")
    if trace.is_recursive:
        return _why_it_is_new(snapshot) if kind is Beat.ENTER else ""
    if kind is Beat.START and trace.estimate:
        if trace.rules.moves_one_tile:
            return _("S begins at distance 0. A tile's estimate is its moves to G if there were no walls.")
        return _("S begins at distance 0. Ice and portals can beat any guess, so every estimate is 0.")
    if kind is Beat.BACK and snapshot.route[0].cost > 1:
        return _("{tile} has distance {n}, three less because of the mud, so the route came through it.")
    if kind is Beat.NOTHING_NEW and trace.rules.has_cat:
        return _("{tile} has no new neighbour that is safe from the cat, so nothing joins.")
    if kind is not Beat.ADD:
        return ""
    if (
        not (why := _why_it_is_new(snapshot))
        and trace.rules.cost_of_reaching(trace.states[snapshot.subject]) > 1
    ):
        return _("{tile} is new. It is mud, which adds three, so it joins with distance {n}.")
    return why


def _why_it_is_new(snapshot: Snapshot) -> str:
    trace, entry = snapshot.trace, snapshot.subject
    keys, is_switched, parent = trace.keys_of(entry), trace.is_switched(entry), trace.parents[entry]
    if keys != trace.keys_of(parent):
        return _("{tile} has a key. From here the search goes on {keys}, and every tile is new again.")
    if is_switched != trace.is_switched(parent):
        return _("{tile} is a switch. From here the search goes on with the gates the other way round.")
    if trace.arrangement_of(entry) != trace.arrangement_of(parent):
        return _("The move to {tile} pushes a crate. With the crates arranged anew, that is a new state.")
    earlier = [other for other in trace.entries_on(snapshot.place, snapshot.beat) if other != entry]
    with_same_keys = [other for other in earlier if trace.keys_of(other) == keys]
    with_same_flags = [other for other in with_same_keys if trace.is_switched(other) == is_switched]
    if any(trace.arrangement_of(other) == trace.arrangement_of(entry) for other in with_same_flags):
        return _("{tile} was reached before, but with the cat elsewhere. That is a new state.")
    if with_same_flags:
        return _("{tile} was reached before, but with the crates elsewhere. That is a new state.")
    if with_same_keys:
        return _("{tile} was reached before, but with the gates the other way round. That is a new state.")
    if earlier:
        return _("{tile} was reached before, but not {keys}. That is a new state.")
    return ""


# Each search as pseudocode. The tests run these very lines, and compare the result with the real search.


Line: TypeAlias = tuple[int, str, tuple[Beat, ...]]  # its indent, its text and the beats that highlight it
ARROWS = str.maketrans("UDLR", "↑↓←→")
JOINS = (Beat.ADD, Beat.SHORTEN)


def pseudocode(trace: Trace) -> list[Line]:
    if trace.is_recursive:
        return _recursive(trace)
    return _in_turn(trace) if trace.method in ("bfs", "dfs") else _by_priority(trace)


def _each_neighbour(trace: Trace) -> str:
    text = (
        _("for each safe neighbour {arrows}:") if trace.rules.has_cat else _("for each neighbour {arrows}:")
    )
    return text.format(arrows=trace.order.translate(ARROWS))


def _next_distance(trace: Trace) -> str:
    return _("d = distance in hand + 1 (mud 3)") if trace.rules.has_costs else _("d = distance in hand + 1")


def _in_turn(trace: Trace) -> list[Line]:
    if trace.method == "bfs":
        loop, take, put = (
            _("while the queue is not empty:"),
            _("take the one at the front"),
            _("add it at the back"),
        )
    else:
        loop, take, put = _("while the stack is not empty:"), _("take the one on top"), _("add it on top")
    return _loop(trace, loop, [take], _("if it has no distance yet:"), put)


def _by_priority(trace: Trace) -> list[Line]:
    take = [_("take the least distance"), _("(in a tie, the oldest)")]
    if trace.estimate:
        take = [_("take the least distance + estimate"), _("(tie: least estimate, then oldest)")]
    test, put = _("if it is new, or its distance > d:"), _("add it; drop its old entry")
    return _loop(trace, _("while any tile is waiting:"), take, test, put)


def _loop(trace: Trace, loop: str, take: list[str], test: str, put: str) -> list[Line]:
    return [
        (0, _("add S, with distance 0"), (Beat.START,)),
        (0, loop, ()),
        *((1, text, (Beat.TAKE,)) for text in take),
        (1, _("if it is G, trace back and stop"), (Beat.FOUND, Beat.BACK)),
        (1, _each_neighbour(trace), (Beat.NOTHING_NEW,)),
        (2, _next_distance(trace), ()),
        (2, test, ()),
        (3, _("give it distance d"), JOINS),
        (3, put, JOINS),
        (0, _("there is no route"), (Beat.NO_ROUTE,)),
    ]


def _recursive(trace: Trace) -> list[Line]:
    return [
        (0, _("to visit a tile:"), ()),
        (1, _("if it is G, trace back and stop"), (Beat.FOUND, Beat.BACK)),
        (1, _each_neighbour(trace), ()),
        (2, _next_distance(trace), ()),
        (2, _("if it has no distance yet:"), ()),
        (3, _("give it distance d"), (Beat.ENTER,)),
        (3, _("visit it"), (Beat.ENTER,)),
        (1, _("back up to the caller"), (Beat.RETURN,)),
        (0, _("visit S, with distance 0"), (Beat.START,)),
        (0, _("there is no route"), (Beat.NO_ROUTE,)),
    ]


# The panel beside a search, with its pseudocode, narration, counts and legend.


LINE, LEGEND_HEIGHT = 19, 44


def split_for_panel(canvas: Canvas, room: Rect) -> tuple[Rect, Rect]:
    """Split an area into one part for the maze and one for the panel to its right."""
    width = max(min(room.width * 3 // 10, 340), canvas.for_text(262))
    panel = Rect(room.right - width, room.top, width, room.height - 4)
    return Rect(room.topleft, (room.width - width - GAP, room.height)), panel


def draw_panel(canvas: Canvas, rect: Rect, snapshot: Snapshot) -> None:
    theme, lines = canvas.theme, pseudocode(snapshot.trace)
    box = Rect(rect.topleft, (rect.width, len(lines) * LINE + GAP))
    canvas.panel(box, edge=theme.line)
    for index, (indent, text, beats) in enumerate(lines):
        line = Rect(box.left + 6, box.top + 6 + index * LINE, box.width - 12, LINE)
        if lit := snapshot.kind in beats:
            canvas.panel(line.inflate(0, -1), theme.accent, radius=4)
        left, colour = line.left + 6 + 11 * indent, theme.on_accent if lit else theme.muted
        canvas.crowded().text(
            text, (left, line.centery), SMALL, colour, bold=lit, width=line.right - left - 2
        )
    canvas.paragraph(sentence(snapshot), Rect(rect.left + 4, box.bottom + GAP, rect.width - 8, 0), BODY)
    legend = Rect(rect.left, rect.bottom - LEGEND_HEIGHT, rect.width, LEGEND_HEIGHT)
    draw_counts(canvas, Rect(rect.left, legend.top - COUNTS_HEIGHT - 6, rect.width, COUNTS_HEIGHT), snapshot)
    draw_legend(canvas, legend, columns=2)


def _has_any(snapshot: Snapshot, symbols: str) -> bool:
    return any(symbol in snapshot.trace.maze.specials for symbol in symbols)


def draw_counts(canvas: Canvas, rect: Rect, snapshot: Snapshot, with_route: bool = False) -> None:
    trace = snapshot.trace
    visited = _("States visited") if _has_any(snapshot, KEYS + SWITCH + PIECES) else _("Tiles visited")
    counts = [
        (visited, str(trace.visited(snapshot.beat))),
        (_("Most waiting"), str(trace.largest_frontier(snapshot.beat))),
    ]
    if with_route:
        known = trace.route is not None and snapshot.kind in (Beat.FOUND, Beat.BACK)
        unknown = _("none") if snapshot.kind is Beat.NO_ROUTE else "–"
        counts.append((_("Route length"), moves_text(trace.route_cost) if known else unknown))
    draw_numbers(canvas, rect, counts)


def draw_legend(canvas: Canvas, rect: Rect, columns: int) -> None:
    names = {
        "current": _("In hand"),
        "waiting": _("Waiting"),
        "finished": _("Finished"),
        "route": _("The route"),
    }
    for (kind, name), cell in zip(names.items(), cells(rect, columns, 4 // columns, gap=0), strict=True):
        canvas.stamp(
            shapes.square(canvas.px(16), *looks(canvas.theme)[kind][:2]), (cell.left + 12, cell.centery)
        )
        if kind == "finished":
            for step, colour in enumerate(canvas.theme.heat):
                canvas.panel(Rect(cell.left + 4 + 4 * step, cell.centery - 8, 4, 16), colour, radius=0)
        canvas.text(name, (cell.left + 27, cell.centery), SMALL, canvas.theme.muted, width=cell.width - 28)
