"""Each search as pseudocode. The tests run these very lines, and compare the result with the real search."""

from typing import TypeAlias

from game.core.search.trace import Beat, Trace
from game.i18n.translations import _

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
