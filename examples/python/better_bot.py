from typing import Any

import dicegame


def better(state: Any, moves: Any) -> int:
    missing: int = 30 - state["scores"][state["seat"]]
    return missing // 4 + 1  # a die that is no 1 scores 4 on average


def chance_of(player: Any) -> Any:
    return dicegame.odds("hog", player, "fixed:5", options={"goal": 30}, seating="rotate").players[0].exact


print(f"{chance_of(better):.2%}, of a possible {chance_of('best-response'):.2%}")
