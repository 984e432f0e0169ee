from typing import Any

import dicegame

SHORT = {"goal": 30}


def mine(state: Any, moves: Any) -> int:
    is_behind = state["scores"][state["seat"]] < max(state["scores"])
    return 6 if is_behind else 4


print(dicegame.play("hog", mine, "fixed:5", options=SHORT, games=2_000, seating="rotate", seed=1))
print(dicegame.review("hog", mine, options=SHORT))
