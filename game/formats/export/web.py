"""A web page that plays a maze. Its script, in `assets/page`, knows no rule: the page holds every move."""

import json
import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from hashlib import sha256
from html import escape
from itertools import pairwise
from string import Template
from typing import NamedTuple

from game.assets import ASSETS
from game.core.maze import Maze, Tile, check_ends_apart, find
from game.core.messages import MeiroError, Progress, Stage, no_progress
from game.core.rules import MOVES, Rules, State, Step, beside, can_tangle
from game.core.run import TWO_STARS_PERCENT
from game.core.search.grid_search import UNREACHED
from game.core.search.guide import Guide
from game.core.search.state_search import state_budget
from game.core.tiles import CRATE, ICE, KINDS, PIECES, PIT, WALL, kinds_among
from game.formats.export.drawing import wall_strokes
from game.formats.export.writing import plain_text
from game.i18n.phrases import moves_text
from game.i18n.translations import _, language, ngettext
from game.look.sprites import Sprite, markup, palette_of, tile_sprite
from game.look.themes import DARK

# The board as SVG, one unit to a tile.


CHUNK_TILES = 16
UNDER_WALL = 0.1  # walls are slimmer than their tiles, so ice reaches this far into them


def tile_drawings(rules: Rules, state: State) -> tuple[str, ...]:
    """How each of the maze's special symbols looks in a state."""
    return tuple(tile_drawing(symbol, rules, state) for symbol in rules.maze.specials)


def tile_drawing(symbol: str, rules: Rules, state: State) -> str:
    if symbol in rules.keys_held(state):
        return ""
    return markup(tile_sprite(symbol, rules.is_open(symbol, state), rules.is_switched(state)))


def _sprites() -> str:
    """Those that every page may need. The special tiles come with each maze."""
    names = ("mouse-down", "mouse-up", "mouse-right", "start", "cheese", "island", "filled-pit")
    return "".join(f'<g id="{name}">{markup(Sprite(name))}</g>' for name in names)


def _style() -> str:
    colours = "".join(f"--{name}:{colour};" for name, colour in palette_of(DARK).items())
    return f":root{{{colours}}}\n{_asset('page.css')}"


def terrain(maze: Maze) -> str:
    """All that never moves. A special tile refers to `look-N`, which the script fills for each state."""
    islands = _islands(maze)
    icy = [*find(maze.rows, ICE), *islands]
    parts = [
        _floor(maze),
        f'<path class="ice" d="{"".join(_ice(maze, tile) for tile in icy)}"/>',
        *(_placed("island", tile) for tile in islands),
        f'<defs><g id="walls">{_walls(maze)}</g></defs>',
        '<use href="#walls" class="wall side" y=".08"/>',
        '<use href="#walls" class="wall edge" y="-.08"/>',
        '<use href="#walls" class="wall top" y="-.05"/>',
        *(_placed("filled-pit", tile) for tile in find(maze.rows, PIT)),
    ]
    for number, symbol in enumerate(maze.specials):
        if symbol not in PIECES:
            parts += [_placed(f"look-{number}", tile) for tile in find(maze.rows, symbol)]
    parts += [_placed("start", maze.start), *(_placed("cheese", goal) for goal in maze.goals)]
    return "".join(parts)


def _placed(name: str, tile: Tile) -> str:
    return f'<use href="#{name}" x="{tile[1]}" y="{tile[0]}"/>'


def _floor(maze: Maze) -> str:
    """It ends under the middle of the outer wall. A maze that is open at its edge gets a rim instead."""
    edge = maze.rows[0] + maze.rows[-1] + "".join(row[0] + row[-1] for row in maze.rows)
    if set(edge) == {WALL}:
        return f'<rect class="floor" width="{maze.width - 1}" height="{maze.height - 1}"/>'
    return f'<rect class="floor rimmed" x="-.5" y="-.5" width="{maze.width}" height="{maze.height}" rx=".2"/>'


def _islands(maze: Maze) -> list[Tile]:
    """The open tiles that lie alone in ice, where a square of dark floor would look like a pit."""
    shores = {beside(tile, move) for tile in find(maze.rows, ICE) for move in MOVES}
    islands = []
    for tile in sorted(shores):
        sides = [maze[beside(tile, move)] for move in MOVES]
        if maze[tile] not in ICE + WALL and sides.count(ICE) >= 2 and set(sides) <= {ICE, WALL}:
            islands.append(tile)
    return islands


def _ice(maze: Maze, tile: Tile) -> str:
    row, column = tile

    def reach(neighbour: Tile) -> float:
        is_wall = maze.clamp(neighbour) == neighbour and maze[neighbour] == WALL
        return 0.5 + UNDER_WALL if is_wall else 0.5

    left, right = column - reach((row, column - 1)), column + reach((row, column + 1))
    top, bottom = row - reach((row - 1, column)), row + reach((row + 1, column))
    return f"M{left:g} {top:g}H{right:g}V{bottom:g}H{left:g}z"


def _walls(maze: Maze) -> str:
    """A path for each chunk, so that a browser paints only those in view."""
    lines = [
        ((top, left), f"M{left} {top}L{right} {bottom}")
        for (top, left), (bottom, right) in wall_strokes(maze)
    ]
    chunks: defaultdict[Tile, list[str]] = defaultdict(list)
    for (row, column), shape in [*lines, *_solid_blocks(maze)]:
        chunks[row // CHUNK_TILES, column // CHUNK_TILES].append(shape)
    return "".join(f'<path d="{"".join(shapes)}"/>' for shapes in chunks.values())


def _solid_blocks(maze: Maze) -> Iterator[tuple[Tile, str]]:
    """Slim walls alone would turn a solid block into a mesh."""
    for row, (upper, lower) in enumerate(pairwise(maze.rows)):
        both = "".join(above if above == below else " " for above, below in zip(upper, lower, strict=True))
        for run in re.finditer(f"{WALL}{WALL}+", both):
            yield (row, run.start()), f"M{run.start()} {row}H{run.end() - 1}v1H{run.start()}z"


# Every state of a maze and every move between them, so that the page's script needs no rules.


MAX_STATES = 50_000
MAX_TILES = 512 * 512  # tiles that can't be reached make no states, but they are drawn
STATES_A_REPORT = 256


class Numbering(dict[Hashable, int]):
    """Numbers values from 0 as they are first looked up, so that each is written only once."""

    def __missing__(self, value: Hashable) -> int:
        self[value] = len(self)
        return self[value]


def state_table(maze: Maze, report: Progress) -> dict[str, object]:
    """`readState` and `readStep` in `page.js` name the columns. The start is state 0."""
    states = _states_within_limits(maze)
    guide = Guide(maze, report).think_through(report)
    if guide.par == UNREACHED:
        raise MeiroError("this maze has no route, so it can't be played on a page")

    rules = guide.rules
    numbers = {state: number for number, state in enumerate(states)}
    looks, groups, steps = Numbering(), Numbering(), Numbering()
    rows: list[object] = []
    for state in states:  # the list grows by the states in which the player is caught
        if len(rows) % STATES_A_REPORT == 0:
            report(Stage.CHECKING, len(rows) / len(states))
        exits: list[tuple[int, int] | int] = []
        for move in MOVES:
            made = None if rules.is_goal(state) else rules.step(state, move)
            if made and made.state not in numbers:
                numbers[made.state] = len(states)
                states.append(made.state)
            exits.append((numbers[made.state], steps[_step_row(rules, state, made)]) if made else 0)
        tile = _number(maze, rules.tile_of(state))
        pieces = [groups[group] for group in _piece_groups(rules, state)]
        rows.append((tile, guide.moves_left(state), looks[tile_drawings(rules, state)], pieces, *exits))
    return {
        "states": rows,
        "steps": list(steps),
        "looks": list(looks),
        "groups": list(groups),
        "directions": MOVES,
        "mostForTwoStars": guide.par * (100 + TWO_STARS_PERCENT) // 100,
        "canTangle": can_tangle(rules),
        # Among pieces, saying unasked that no route is left would give the puzzle away.
        "tellsWhenStuck": not rules.has_pieces,
    }


def check_fits_a_page(maze: Maze) -> None:
    _states_within_limits(maze)


def _states_within_limits(maze: Maze) -> list[State]:
    check_ends_apart(maze)
    if maze.width * maze.height > MAX_TILES:
        raise MeiroError("this maze is too large for a page: the limit is {n:,} tiles", n=MAX_TILES)
    return _reachable_states(Rules(maze))


def _reachable_states(rules: Rules) -> list[State]:
    successors, most = rules.successor_function(), min(MAX_STATES, state_budget(rules) or MAX_STATES)
    states, seen = [rules.start], {rules.start}
    for state in states:
        for after in successors(state):
            if after not in seen:
                seen.add(after)
                states.append(after)
        if len(states) > most:
            raise MeiroError(
                "this maze has more than {n:,} states, which is too many for a page: "
                "make it smaller, or use fewer special tiles",
                n=most,
            )
    return states


def _number(maze: Maze, tile: Tile) -> int:
    return tile[0] * maze.width + tile[1]


def _piece_groups(rules: Rules, state: State) -> list[Hashable]:
    """Each kind of piece with its tiles. Kinds are kept apart because far more states then share a group."""
    pieces = rules.pieces(state)
    return [
        (symbol, *(_number(rules.maze, piece.tile) for piece in pieces if piece.symbol == symbol))
        for symbol in rules.maze.specials
        if symbol in PIECES
    ]


def _step_row(rules: Rules, before: State, made: Step) -> Hashable:
    """It holds nothing about where the player stands, so that many steps share a row."""
    motions = tuple(
        (motion.symbol, *(_number(rules.maze, tile) for tile in motion.path))
        for motion in made.motions
        if len(motion.path) > 1
    )
    changes_ways = not rules.have_same_ways(before, made.state)
    is_push = bool(made.path_of(CRATE))
    return made.cost, len(made.path) - 1, int(changes_ways), int(is_push), *motions


# Puts mazes, their words and the page's assets together as one file that loads nothing.


class TitledMaze(NamedTuple):
    title: str
    maze: Maze


def write_page(
    title: str, mazes: Sequence[TitledMaze], words: Mapping[str, str], report: Progress = no_progress
) -> bytes:
    """A page that plays one maze or more. `words` comes from `game.i18n.page_words`.

    If one maze of several is refused, the error names it.
    """
    entries = []
    for titled in mazes:
        try:
            entries.append(_entry(titled, words, report))
        except MeiroError as error:
            if len(mazes) == 1:
                raise
            raise MeiroError("{name}: {reason}", name=plain_text(titled.title), reason=error) from error
    data = json.dumps({"words": dict(words), "mazes": entries}, ensure_ascii=False, separators=(",", ":"))
    script, style = _asset("board.js") + _asset("page.js"), _style()
    page = Template(_asset("page.html")).substitute(
        {name: escape(text) for name, text in words.items()},
        title=escape(plain_text(title)),
        data=data.replace("<", "\\u003c"),  # so that no text can close the element that holds it
        sprites=_sprites(),
        script=script,
        script_hash=_hash(script),
        style=style,
        style_hash=_hash(style),
    )
    return page.encode()


def _entry(titled: TitledMaze, words: Mapping[str, str], report: Progress) -> dict[str, object]:
    maze = titled.maze
    table, rules = state_table(maze, report), Rules(maze)
    legend = []
    for kind in kinds_among(maze.specials):
        icons = [tile_drawing(symbol, rules, rules.start) for symbol in kind.samples]
        legend.append((icons, words[f"rule_{kind.id}"]))
    return table | {
        "title": plain_text(titled.title),
        "digest": _hash(str(maze)),
        "width": maze.width,
        "height": maze.height,
        "symbols": maze.specials,
        "terrain": terrain(maze),
        "legend": legend,
    }


def _asset(name: str) -> str:
    return (ASSETS / "page" / name).read_text("utf-8")


def _hash(text: str) -> str:
    return b64encode(sha256(text.encode()).digest()).decode()


# All that a web page says, in the current language. The page's script fills in the braces.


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
