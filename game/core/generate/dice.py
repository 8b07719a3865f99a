"""Random choices that come out the same on every machine and Python version.

Every released edition rolls these dice, so what they give must never change.
"""

from collections.abc import Callable, Iterable, Iterator, MutableSequence, Sequence
from itertools import chain, repeat, starmap
from random import Random
from typing import TypeVar

T = TypeVar("T")
ROLLS_PER_CALL = 30_000


class Dice:
    """Built on `Random.random` alone, the only stream that Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self._source = Random(seed).random
        self._random: Callable[[], float] = self._source

    def call_periodically(self, listener: Callable[[], object]) -> None:
        """Call a function after every so many rolls, without changing what is rolled.

        Every generator rolls all the time, so this reports progress without a check in any of their loops.
        """
        source = self._source

        def batches() -> Iterator[Iterator[float]]:
            while True:
                yield starmap(source, repeat((), ROLLS_PER_CALL))
                listener()

        self._random = chain.from_iterable(batches()).__next__

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self._random() * len(items))]

    def take(self, items: MutableSequence[T]) -> T:
        """Remove an item at random, in constant time."""
        index = int(self._random() * len(items))
        items[index], items[-1] = items[-1], items[index]
        return items.pop()

    def shuffled(self, items: Iterable[T]) -> list[T]:
        rest = list(items)
        return [self.take(rest) for _ in range(len(rest))]
