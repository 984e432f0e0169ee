"""What a game throws."""

from __future__ import annotations

from itertools import combinations
from typing import Iterable, Iterator, Mapping, Protocol, Tuple


class Pool(Tuple[int, ...]):
    """Up to 15 dice of up to 16 sides, in no order: a tuple of their faces, lowest first.

    Like any tuple it never changes, and has `count(face)` and `len`. Use `+` and `-` to make another.
    """

    __slots__ = ()

    def __new__(cls, faces: Iterable[int] = ()) -> Pool:
        in_order = sorted(faces)
        if len(in_order) > 15 or (in_order and not 1 <= in_order[0] <= in_order[-1] <= 16):
            raise ValueError("a pool holds 0 to 15 dice, which show 1 to 16")
        return tuple.__new__(cls, in_order)

    def __add__(self, more: Iterable[int]) -> Pool:  # type: ignore[override]
        return Pool((*self, *more))

    def __sub__(self, part: Iterable[int]) -> Pool:
        left = list(self)
        for face in part:
            if face not in left:
                raise ValueError(f"{self!r} has too few dice that show {face}")
            left.remove(face)
        return Pool(left)

    def __repr__(self) -> str:
        return f"Pool({list(self)})"

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def size(self) -> int:
        """How many dice it has."""
        return len(self)

    def empty(self) -> bool:
        """Whether it has no dice."""
        return not self

    def sum(self) -> int:
        """Of its faces."""
        return sum(self)

    def faces(self) -> list[int]:
        """Lowest first."""
        return list(self)

    def each_part(self) -> Iterator[Pool]:
        """Every different choice of these dice, from none to all, in the order that C++ gives them."""
        parts = {part for size in range(len(self) + 1) for part in combinations(self, size)}
        return map(Pool, sorted(parts, key=lambda part: part[::-1]))


class Dice(Protocol):
    """What a game's `roll` and `guess` are handed. All of a game's chance must come from here."""

    def roll(self, sides: int) -> int:
        """One die, from 1 to `sides`."""

    def total(self, dice: int, sides: int) -> int:
        """The sum of up to 100 dice."""

    def highest(self, dice: int, sides: int) -> int:
        """The highest of up to 100 dice."""

    def lowest(self, dice: int, sides: int) -> int:
        """The lowest of up to 100 dice."""

    def pool(self, dice: int, sides: int) -> Pool:
        """Up to 15 dice, in no order."""

    def pick(self, sides: Mapping[str, int] | Iterable[tuple[str, int]]) -> int:
        """The index of a side, which has a label and comes up in proportion to its weight."""

    def say(self, *parts: object) -> None:
        """Adds a line to the narration of this throw."""
