"""What a game's `next` returns."""

from __future__ import annotations

from functools import lru_cache
from operator import index
from typing import Any, Callable, Tuple


class Step(Tuple[str, int]):
    """Who acts next, or how the game has ended. Make one with `choice_of`, `won_by` and the like."""

    __slots__ = ()  # it is a kind of step, and then a seat, or a bit for each seat that shares the win


@lru_cache(maxsize=None, typed=True)  # a lookup is several times as quick as making a Step
def _step(kind: str, seat: int) -> Step:
    return Step((kind, index(seat)))


def choice_of(seat: int) -> Step:
    """That seat chooses one of `moves`."""
    return _step("choice", seat)


def throw_of(seat: int) -> Step:
    """That seat throws, by `roll`."""
    return _step("dice", seat)


def secret_choice_of(seat: int) -> Step:
    """That seat chooses, and the others learn only that it did. The game needs a `hide`."""
    return _step("secret_choice", seat)


def secret_throw_of(seat: int) -> Step:
    """That seat throws, and the others learn only that it did. The game needs a `hide`."""
    return _step("secret_dice", seat)


def won_by(seat: int) -> Step:
    """The game is over, and that seat has won."""
    return _step("won", seat)


def won_by_highest(seats: int, score: Callable[[int], Any]) -> Step:
    """The seats with the highest `score(seat)` share the win."""
    scores = [score(seat) for seat in range(seats)]
    best = max(scores)
    return _step("shared", sum(1 << seat for seat, each in enumerate(scores) if each == best))


def won_on_points() -> Step:
    """The seats with the most points, as given to `score` in `play` and `roll`, share the win."""
    return _step("by_points", 0)


def won_by_no_one() -> Step:
    """A draw, or a loss for a player alone."""
    return _step("shared", 0)
