"""What the author of a game derives from, and declares in it."""

from __future__ import annotations

import dataclasses
import enum
import os
from typing import Any, ClassVar, Iterable, NamedTuple, Protocol, Sequence, TypeVar, cast

T = TypeVar("T")

#: In place of a seat: the whole table, or a spectator.
no_seat = -1


class Seats(int):
    """The fewest and the most that may play. In play it is their number. Seats count from 0."""

    _bounds: tuple[int, int]

    def __new__(cls, fewest: int, most: int | None = None) -> Seats:
        seats = super().__new__(cls, fewest)
        seats._bounds = fewest, fewest if most is None else most
        return seats

    def after(self, seat: int) -> int:
        """The next seat round the table."""
        return (seat + 1) % self


class Option(NamedTuple):
    default: object
    help: str
    lowest: float
    highest: float
    choices: Sequence[str]


def option(
    default: T,
    help: str = "",
    lowest: float = -(2**31),
    highest: float = 2**31 - 1,
    *,
    choices: Iterable[str] = (),
) -> T:
    """Declares a key of `[game]`. In play, the attribute has the user's value.

    `default` is a bool, an int, a float, a string, an enum, or a list of ints, floats or pairs of ints.
    """
    return cast(T, Option(default, help, lowest, highest, list(choices)))


class Game:
    """The rules of a turn game. Its docstring's first line is its summary.

    A game needs `start()`, which returns a state; `next(at)`, which returns a `Step`; and `roll(at, dice)`,
    which changes the state. With choices it also needs `moves(at)`, which returns them, and `play(at, move)`.
    All that changes belongs in the state, which is usually a dataclass.

    It may also have `starts_turn(at)`, `narrate_move(at, move, out)`, `draw(at, out)`,
    `observe(before, after, note)`, `payoffs(at, pay)`, `teams(team)`, `hide(at, seat)` and
    `guess(at, seat, dice)`. `play` and `roll` may take a last parameter `score`.
    """

    #: Its name in commands and scenarios. By default MyGame is "my-game".
    kind: ClassVar[str]
    seats = Seats(2)
    #: How a player alone is judged: "to_win", "most_points" or "fewest_turns".
    alone: ClassVar[str]

    def options(self) -> None:
        """Called once the options and `seats` are set. It may prepare tables, or raise to refuse them."""

    def reads(self, path: str | os.PathLike[str]) -> None:
        """Declares a file that `options` reads, so that its contents count as part of the rules."""
        with open(path, "rb"):
            vars(self).setdefault("_files_read", []).append(os.fspath(path))

    def show(self, at: Any) -> dict[str, Any]:
        """The fields that people and bots are shown. By default they are the state's own."""
        if not dataclasses.is_dataclass(at):
            return {"state": at}
        return {field.name: getattr(at, field.name) for field in dataclasses.fields(at)}

    def name(self, move: Any) -> str:
        """What people and bots type for a move. By default it is `str(move)`, or an enum's name."""
        if isinstance(move, enum.Enum):
            return move.name
        return str(move) or "none"  # as for an empty pool


class Narrator(Protocol):
    """What a game's `narrate_move` speaks to."""

    def say(self, *parts: object) -> None:
        """Adds a line to the narration of this move."""
