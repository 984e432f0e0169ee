"""Learns a short game of Hog by Q-learning, and compares what it has learnt with perfect play."""

from __future__ import annotations

import random
from collections import defaultdict
from typing import Any

import dicegame

OPTIONS = {"goal": 12, "dice": 4}
MOVES = range(4)
worth: dict[Any, list[float]] = defaultdict(lambda: [0.0] * 4)  # of each move, by the scores
tries: dict[Any, int] = defaultdict(int)
chance = random.Random(1)

with dicegame.Env("hog", opponents=["optimal"], options=OPTIONS, seed=1) as env:
    for _ in range(30_000):
        _, info = env.reset()
        is_over = False
        while not is_over:
            scores = tuple(info["state"]["scores"])
            action = (
                chance.choice(MOVES) if chance.random() < 0.5 else max(MOVES, key=worth[scores].__getitem__)
            )
            _, reward, is_over, _, info = env.step(action)
            target = reward if is_over else max(worth[tuple(info["state"]["scores"])])
            tries[scores, action] += 1
            worth[scores][action] += (target - worth[scores][action]) / tries[scores, action] ** 0.8


def learnt(state: dict[str, Any], moves: list[str]) -> str:
    return moves[max(MOVES, key=worth[tuple(state["scores"])].__getitem__)]


its_odds = dicegame.odds("hog", learnt, "optimal", options=OPTIONS).players[0].exact
best_odds = dicegame.odds("hog", "optimal", "optimal", options=OPTIONS).players[0].exact
print(f"It wins {its_odds:.2%}, and perfect play wins {best_odds:.2%}.")
