"""Finding the lines of a text that draw walls with box-drawing characters, `_` and `|`, or `-` and `|`."""

import re
from itertools import pairwise
from math import gcd
from typing import NamedTuple

from game.core.messages import Message
from game.formats.source import Line
from game.formats.text.line_walls import HORIZONTAL_WALL

# These are the box-drawing characters that have an arm in each direction, in every weight.
_CROSSES = "┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╪╫╬"
_LEVEL, _UPRIGHT = "─━═┄┅┈┉╌╍╼╾", "│┃║┆┇┊┋╎╏╽╿"
_DOWN_RIGHT, _DOWN_LEFT, _UP_RIGHT, _UP_LEFT = "┌┍┎┏╒╓╔╭", "┐┑┒┓╕╖╗╮", "└┕┖┗╘╙╚╰", "┘┙┚┛╛╜╝╯"
_ALL_BUT_LEFT, _ALL_BUT_RIGHT = "├┝┞┟┠┡┢┣╞╟╠", "┤┥┦┧┨┩┪┫╡╢╣"
_ALL_BUT_UP, _ALL_BUT_DOWN = "┬┭┮┯┰┱┲┳╤╥╦", "┴┵┶┷┸┹┺┻╧╨╩"
_BOTH_LEVEL = _CROSSES + _LEVEL + _ALL_BUT_UP + _ALL_BUT_DOWN
_BOTH_UPRIGHT = _CROSSES + _UPRIGHT + _ALL_BUT_LEFT + _ALL_BUT_RIGHT
LEFT_ARMS = _BOTH_LEVEL + _ALL_BUT_RIGHT + _DOWN_LEFT + _UP_LEFT + "╴╸"
RIGHT_ARMS = _BOTH_LEVEL + _ALL_BUT_LEFT + _DOWN_RIGHT + _UP_RIGHT + "╶╺"
UP_ARMS = _BOTH_UPRIGHT + _ALL_BUT_DOWN + _UP_LEFT + _UP_RIGHT + "╵╹"
DOWN_ARMS = _BOTH_UPRIGHT + _ALL_BUT_UP + _DOWN_LEFT + _DOWN_RIGHT + "╷╻"
# Two such lines together are a grid of tiles, and any drawing near them is only decoration.
ROW_OF_TILES = re.compile(r"(?=(?:\s*+\S){3})[#%█■.01SG*,\s]+")


class WallStyle(NamedTuple):
    """The characters that draw walls."""

    level: str
    upright: str

    def has_level(self, text: str) -> bool:
        return not set(self.level).isdisjoint(text)

    def has_upright(self, text: str) -> bool:
        return not set(self.upright).isdisjoint(text)

    def draws(self, text: str) -> bool:
        """Tell whether a line has walls, and is more drawing than words."""
        if not self.has_level(text) and not self.has_upright(text):
            return False
        return 2 * len("".join(re.findall(r"[^\W_]{2,}", text))) < len(text.strip())


BOX = WallStyle(LEFT_ARMS + RIGHT_ARMS, UP_ARMS + DOWN_ARMS)
UNDERSCORES, DASHES = WallStyle("_", "|"), WallStyle("-", "|")


class Drawing(NamedTuple):
    style: WallStyle
    lines: list[Line]
    notes: list[Message]


def find_drawing(lines: list[Line]) -> Drawing | None:
    """Return the longest stretch of lines that draw walls. Other lines that draw walls get a note."""
    style = _style("".join(line.text for line in lines if _may_have_upright(line.text)))
    drawn = [line for line in lines if style.draws(line.text)] if style else []
    if not style or len(drawn) < 2:
        return None
    # Some files have an empty line after every line.
    spacing = gcd(*(line.number - drawn[0].number for line in drawn))
    stretches = [[drawn[0]]]
    by_number = {line.number: line for line in lines}
    for upper, lower in pairwise(drawn):
        between = upper.number + spacing
        if lower.number == between:
            stretches[-1].append(lower)
        elif lower.number == between + spacing and not style.has_level(upper.text + lower.text):
            # Between two rows of cells there may be no wall at all.
            stretches[-1] += [by_number.get(between, Line(between, "")), lower]
        else:
            stretches.append([lower])
    kept = _without_underlines(max(stretches, key=len), style)
    if len(kept) < 2 or (style == DASHES and HORIZONTAL_WALL.search(kept[0].text + " " + kept[-1].text)):
        return None
    others = [line for line in lines if not kept[0].number <= line.number <= kept[-1].number]
    if any(all(ROW_OF_TILES.fullmatch(line.text) for line in pair) for pair in pairwise(others)):
        return None
    notes = [
        Message("line {line} looks like walls but lies outside the maze, and was skipped", line=line.number)
        for line in others
        if style.draws(line.text)
    ]
    return Drawing(style, kept, notes[:1])


def _may_have_upright(text: str) -> bool:
    """This is quick, because every line of every grid passes through it."""
    return "|" in text or (not text.isascii() and bool(re.search("[─-╿]", text)))


def _style(text: str) -> WallStyle | None:
    counts = {style: sum(map(text.count, set(style.upright))) for style in (BOX, DASHES)}
    if not any(counts.values()):
        return None
    if counts[BOX] > counts[DASHES]:
        return BOX if sum(symbol in text for symbol in set(BOX.level + BOX.upright)) > 1 else None
    return UNDERSCORES if text.count("_") > text.count("-") else DASHES


def _without_underlines(lines: list[Line], style: WallStyle) -> list[Line]:
    """Keep the lines that have upright walls, and the top and bottom walls where those stand alone."""
    with_uprights = [at for at, line in enumerate(lines) if style.has_upright(line.text)]
    if not with_uprights:
        return []
    first, last = with_uprights[0], with_uprights[-1]
    includes_top_wall = style == BOX and style.has_level(lines[first].text)
    includes_bottom_wall = style != DASHES and style.has_level(lines[last].text)
    if first > 0 and not includes_top_wall:
        first -= 1
    if not includes_bottom_wall:
        last += 1
    return lines[first : last + 1]
