"""A yardstick: plays a game's class in a plain Python loop, with random moves. Prints seat 0's win rate."""

from __future__ import annotations

import random
import runpy
import sys
from typing import Any

import dicegame


class PlainDice:
    def roll(self, sides: int) -> int:
        return int(random.random() * sides) + 1

    def pool(self, dice: int, sides: int) -> dicegame.Pool:
        return dicegame.Pool(random.choices(range(1, sides + 1), k=dice))

    def say(self, *parts: object) -> None:
        pass


def winner(game: Any, dice: PlainDice) -> int:
    at = game.start()
    while True:
        kind, who = game.next(at)
        if kind == "dice":
            game.roll(at, dice)
        elif kind == "choice":
            moves = game.moves(at)
            game.play(at, random.choice(moves) if len(moves) > 1 else moves[0])
        else:
            return int(who)


def main(file: str, name: str, seats: str, goal: str, games: str) -> None:
    game = runpy.run_path(file)[name]()
    game.seats, game.goal = dicegame.Seats(int(seats)), int(goal)
    dice = PlainDice()
    random.seed(1)
    print(sum(winner(game, dice) == 0 for _ in range(int(games))) / int(games))


main(*sys.argv[1:])
