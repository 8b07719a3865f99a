"""Where a search keeps its states and its numbers, so that its memory follows the states that it reaches.

A table begins as a dict, which takes any state however wide. A big maze with keys reaches most of the states
that there could be. An array with a place for each is then ten times smaller, so the table becomes one.
"""

from array import array
from collections import defaultdict
from collections.abc import MutableSequence
from itertools import repeat
from typing import TypeAlias

from game.core.rules import Rules, State
from game.core.search.grid_search import UNREACHED

StateTable: TypeAlias = "defaultdict[State, int] | array[int]"  # a number for each state, or UNREACHED
PLACES_PER_ENTRY = 32  # an entry of a dict and its two numbers take about the room of so many in an array


def state_table() -> StateTable:
    return defaultdict(repeat(UNREACHED).__next__)


def _array_table(rules: Rules) -> "array[int]":
    return array("i", [UNREACHED]) * rules.state_limit


def blank_like(table: StateTable, rules: Rules) -> StateTable:
    """A new table for the same states."""
    return _array_table(rules) if isinstance(table, array) else state_table()


def packed(table: StateTable, rules: Rules) -> StateTable:
    """The same table, as an array if that has become the smaller."""
    if isinstance(table, array) or len(table) * PLACES_PER_ENTRY < rules.state_limit:
        return table
    places = _array_table(rules)
    for state, number in table.items():
        places[state] = number
    return places


def state_list(rules: Rules) -> MutableSequence[State]:
    """An empty list for states. It is an array where every state fits one."""
    if rules.state_limit <= 2**31:
        return array("i")
    return []
