"""Clearing a finished puzzle of whatever lies about and changes nothing."""

from typing import NamedTuple

from game.core.generate.edition2.puzzles.judging import Demands, Judge, Verdict
from game.core.generate.edition2.puzzles.layout import Layout
from game.core.maze import Maze
from game.core.tiles import DOORS, KEYS, MUD, PORTALS


class Candidate(NamedTuple):
    layout: Layout
    verdict: Verdict
    demands: Demands


def tidied(candidate: Candidate, judge: Judge) -> Candidate:
    """Without whatever the one shortest route does not depend on, unless it is a decoy that tempts."""
    layout, verdict, demands = candidate

    def try_instead(simpler: Layout | None, is_decoy: bool = False) -> None:
        """A decoy goes only if the puzzle is as good without it."""
        nonlocal layout, verdict
        new = judge(simpler, demands) if simpler else None
        if simpler and new and (new.route, new.ties) == (verdict.route, []):
            is_harmless = new.badness <= verdict.badness if is_decoy else new.par == verdict.par
            layout, verdict = (simpler, new) if is_harmless else (layout, verdict)

    before = None
    while layout is not before:
        before = layout
        for number, (tile, symbol) in enumerate(layout.pieces[2:], 2):
            if tile and not (symbol in KEYS and symbol.upper() in layout.maze().specials):
                try_instead(layout.with_piece(number, 0, symbol), symbol == MUD and tile in verdict.route)
            if (
                layout.pieces[number][0]
                and symbol in DOORS
                and tile not in verdict.route + verdict.rival_tiles
            ):
                try_instead(
                    layout.with_piece(number, 0, symbol).with_wall_toggled(tile)
                )  # it was only a wall
        for rock in sorted(layout.walls) if layout.board.is_rink else ():
            try_instead(layout.with_wall_toggled(rock), is_decoy=True)
    return Candidate(layout, verdict, demands)


def relabelled(maze: Maze) -> Maze:
    """With its keys counted from a and its portals from 1, and none missing."""
    names: dict[str, str] = {}
    for symbols in (KEYS, PORTALS):
        names.update(zip((symbol for symbol in symbols if symbol in maze.specials), symbols, strict=False))
    table = str.maketrans(names | {old.upper(): new.upper() for old, new in names.items()})
    return Maze(tuple(row.translate(table) for row in maze.rows), maze.start, maze.goals)
