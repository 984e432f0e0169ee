from __future__ import annotations

from dataclasses import dataclass

import dicegame


class MyHog(dicegame.Game):
    """Throw as many dice as you dare."""

    seats = dicegame.Seats(2, 4)  # in play it is their number
    goal = dicegame.option(100, "the score that wins", 1, 10_000)

    @dataclass
    class State:
        scores: list[int]
        seat: int = 0
        dice: int = 0  # that the player has chosen to throw

    def start(self) -> State:
        return self.State([0] * self.seats)

    def next(self, at: State) -> dicegame.Step:
        if at.scores[at.seat] >= self.goal:
            return dicegame.won_by(at.seat)
        return dicegame.throw_of(at.seat) if at.dice else dicegame.choice_of(at.seat)

    def moves(self, at: State) -> range:
        return range(1, 11)

    def play(self, at: State, move: int) -> None:
        at.dice = move

    def roll(self, at: State, dice: dicegame.Dice) -> None:
        thrown = dice.pool(at.dice, 6)
        at.scores[at.seat] += 0 if thrown.count(1) else thrown.sum()
        at.dice = 0
        if at.scores[at.seat] < self.goal:
            at.seat = self.seats.after(at.seat)
