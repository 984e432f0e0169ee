"""The `dice` that the rules are handed. They log each call and its result, for the engine to remember."""

from __future__ import annotations

import math
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from typing import Any, Callable, Iterable, Sequence

from .._dice import Pool
from .faults import Fault, whole

DICE_IN_STEP = 100
OUTCOMES_OF_THROW = 1_000_000

READINGS: dict[str, Callable[[list[int]], int]] = {"total": sum, "highest": max, "lowest": min}

Below = Callable[[int], int]


class Unsolvable(BaseException):
    """A step has too many outcomes, or too many dice. The rules are sound, and can still be played."""


class Call:
    """A call of the dice with its arguments. A result is a number: for a pool, 4 bits for each face."""

    def __init__(
        self, effect: list[object], draw: Callable[[Below], int], results: Callable[[], Sequence[int]]
    ) -> None:
        self.effect, self.draw, self.results = effect, draw, lru_cache(results)


def require(is_possible: bool, otherwise: str) -> None:
    if not is_possible:
        raise ValueError(otherwise)


@lru_cache(maxsize=1 << 12, typed=True)
def die(sides: int) -> Call:
    sides = whole(sides)
    require(sides >= 1, "a die needs at least one side")
    return Call(["roll", sides], lambda below: below(sides) + 1, lambda: range(1, sides + 1))


@lru_cache(maxsize=1 << 12, typed=True)
def handful(reading: str, dice: int, sides: int) -> Call:
    dice, sides = whole(dice), whole(sides)
    require(0 <= dice <= DICE_IN_STEP and sides >= 1, "throw 0 to 100 dice, with at least one side")
    read = READINGS[reading]
    return Call(
        [reading, dice, sides],
        lambda below: read([below(sides) + 1 for _ in range(dice)] or [0]),
        lambda: range(read([1] * dice or [0]), read([sides] * dice or [0]) + 1),
    )


@lru_cache(maxsize=None, typed=True)
def some_dice(dice: int, sides: int) -> Call:
    dice, sides = whole(dice), whole(sides)
    require(
        0 <= dice <= 15 and 1 <= sides <= 16, "a pool has 0 to 15 dice of 1 to 16 sides; `total` takes more"
    )
    ways, each_die, bits_of_face = sides**dice, range(dice), [1 << 4 * face for face in range(sides)]

    def draw(below: Below) -> int:
        digits, counts = below(ways), 0
        for _ in each_die:
            counts += bits_of_face[digits % sides]
            digits //= sides
        return counts

    def results() -> list[int]:
        if math.comb(dice + sides - 1, dice) > OUTCOMES_OF_THROW:
            raise Unsolvable("outcomes")
        return [sum(each) for each in combinations_with_replacement(bits_of_face, dice)]

    return Call(["pool", dice, sides], draw, results)


@lru_cache(maxsize=1 << 14)
def pool_of_result(counts: int) -> Pool:
    return Pool(face + 1 for face in range(16) for _ in range(counts >> 4 * face & 15))


@lru_cache(maxsize=1 << 14)
def weighted_die(sides: tuple[tuple[str, int], ...]) -> Call:
    weights = [whole(weight) for _, weight in sides]
    require(any(weights) and min(weights) >= 0, "no side can come up")
    ends = list(accumulate(weights))
    return Call(
        ["pick", [str(label) for label, _ in sides], weights],
        lambda below: bisect_right(ends, below(ends[-1])),
        lambda: [index for index, weight in enumerate(weights) if weight > 0],
    )


class LoggedDice:
    """`effects` gets each `Call` and each remark, and `results` what each call gave."""

    def __init__(self, effects: list[Any], results: list[int]) -> None:
        self._effects, self._results = effects, results

    def roll(self, sides: int) -> int:
        return self._throw(die(sides))

    def total(self, dice: int, sides: int) -> int:
        return self._throw(handful("total", dice, sides))

    def highest(self, dice: int, sides: int) -> int:
        return self._throw(handful("highest", dice, sides))

    def lowest(self, dice: int, sides: int) -> int:
        return self._throw(handful("lowest", dice, sides))

    def pool(self, dice: int, sides: int) -> Pool:
        return pool_of_result(self._throw(some_dice(dice, sides)))

    def pick(self, sides: Iterable[tuple[str, int]]) -> int:
        pairs: Any = sides.items() if hasattr(sides, "items") else map(tuple, sides)
        try:
            call = weighted_die(tuple(pairs))
        except (TypeError, ValueError):
            remedy = 'write {"label": WEIGHT, ...}, with whole weights from 0 up, of which one must be above'
            raise Fault(f"picked from {sides!r:.60}", remedy) from None
        return self._throw(call)

    def say(self, *parts: object) -> None:
        self._effects.append(("say", "".join(map(str, parts))))

    def _throw(self, call: Call) -> int:
        raise NotImplementedError


class SeededDice(LoggedDice):
    """They fall as the engine's own do from the same `stream`: see docs/dice.md."""

    stream = 0

    def _throw(self, call: Call) -> int:
        if len(self._results) == DICE_IN_STEP:
            raise ValueError("a step may throw 100 dice at most")
        result = call.draw(self._below)
        self._effects.append(call)
        self._results.append(result)
        return result

    def _below(self, ways: int) -> int:
        low_bits = 0xFFFF_FFFF_FFFF_FFFF
        while True:
            self.stream = stream = (self.stream + 0xA076_1D64_78BD_642F) & low_bits
            product = stream * (stream ^ 0xE703_7ED1_A0B4_28DB)
            scaled = ((product >> 64) ^ (product & low_bits)) * ways
            rest = scaled & low_bits
            if rest >= ways or rest >= (low_bits + 1) % ways:
                return scaled >> 64


class EveryThrow(LoggedDice):
    """They fall in every way, one after another, like an odometer with a wheel for each call."""

    def __init__(self, effects: list[Any], results: list[int]) -> None:
        super().__init__(effects, results)
        self._wheels: list[list[int]] = []  # where each stands, and its size
        self._outcomes = 0

    def advance(self) -> bool:
        """Returns False after the last outcome."""
        while self._wheels and self._wheels[-1][0] + 1 == self._wheels[-1][1]:
            self._wheels.pop()
        if self._wheels:
            self._wheels[-1][0] += 1
        self._outcomes += 1
        if self._outcomes > OUTCOMES_OF_THROW:
            raise Unsolvable("outcomes")
        return bool(self._wheels)

    def _throw(self, call: Call) -> int:
        wheel, results = len(self._results), call.results()
        if wheel == DICE_IN_STEP or len(results) > OUTCOMES_OF_THROW:
            raise Unsolvable("dice" if wheel == DICE_IN_STEP else "outcomes")
        if wheel == len(self._wheels):
            self._wheels.append([0, len(results)])
        result = results[self._wheels[wheel][0]]
        self._effects.append(call)
        self._results.append(result)
        return result
