from __future__ import annotations

from dataclasses import dataclass
from typing import Callable

import dicegame

SMUGGLER, GUARD = 0, 1


class Smuggler(dicegame.Game):
    """Slip a hidden die past the guard."""

    seats = dicegame.Seats(2, 2)
    fine = dicegame.option(1, "what the guard scores for a catch", 1, 10)

    @dataclass
    class State:
        scores: list[int]
        cargo: int = 0
        plan: str = ""  # the smuggler's move, once it is made

    def start(self) -> State:
        return self.State([0, 0])

    def next(self, at: State) -> dicegame.Step:
        if max(at.scores) >= 10:
            return dicegame.won_by(at.scores.index(max(at.scores)))
        if not at.cargo:
            return dicegame.secret_throw_of(SMUGGLER)
        return dicegame.choice_of(GUARD) if at.plan else dicegame.secret_choice_of(SMUGGLER)

    def roll(self, at: State, dice: dicegame.Dice) -> None:
        at.cargo = dice.roll(6)

    def moves(self, at: State) -> list[str]:
        return ["search", "wave"] if at.plan else ["smuggle", "declare"]

    def play(self, at: State, move: str) -> None:
        if not at.plan:
            at.plan = move
            return
        if at.plan == "smuggle" and move == "search":
            at.scores[GUARD] += self.fine
        elif at.plan == "declare" and move == "wave":
            at.scores[GUARD] += 2
        else:
            at.scores[SMUGGLER] += at.cargo if at.plan == "smuggle" else 1
        at.cargo, at.plan = 0, ""

    def hide(self, at: State, seat: int) -> None:
        if seat != SMUGGLER:
            at.cargo = 0
            at.plan = "?" if at.plan else ""

    def observe(self, before: State, after: State, note: Callable[..., None]) -> None:
        if before.plan == "smuggle" and after.scores[GUARD] > before.scores[GUARD]:
            note("catches")
