"""Where the crates are, as one number. It is a part of a state, so only `Rules` uses it.

The number holds a *place* for each crate. That is the index of its tile in the `FlatGrid` or, once it has
filled a pit, minus the index of the pit. The places are sorted, since one crate is as good as another.
"""

from array import array
from bisect import insort
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

Arrangement: TypeAlias = int
PLACE_BITS = 8 * array("i").itemsize


def arrangement_of(places: Iterable[int]) -> Arrangement:
    return int.from_bytes(array("i", sorted(places)), "little")


def _unpacked(arrangement: Arrangement) -> "array[int]":
    count = -(-arrangement.bit_length() // PLACE_BITS)  # no place is 0, so none is lost at the end
    return array("i", arrangement.to_bytes(count * PLACE_BITS // 8, "little"))


@lru_cache(maxsize=1024)
def places_in(arrangement: Arrangement) -> frozenset[int]:
    return frozenset(_unpacked(arrangement))


def with_crate_moved(arrangement: Arrangement, place: int, new_place: int) -> Arrangement:
    places = _unpacked(arrangement)
    places.remove(place)
    insort(places, new_place)
    return int.from_bytes(places, "little")
