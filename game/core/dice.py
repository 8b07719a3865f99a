"""Chance that falls the same way on every machine and Python version."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Built on `Random.random` alone, the only stream that Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self._random() * len(items))]

    def take(self, items: list[T]) -> T:
        """Remove an item at random, in constant time."""
        index = self.below(len(items))
        items[index], items[-1] = items[-1], items[index]
        return items.pop()

    def shuffled(self, items: Iterable[T]) -> list[T]:
        rest = list(items)
        return [self.take(rest) for _ in range(len(rest))]
