"""The part of the benchmark for rules in Python, and for the package."""

import os
import sys
import time

import dicegame
from measure import Command, Race
from studies import CORES, PROGRAM, ROOT, require_same_game, show, solve, study

PLAIN_LOOP = [sys.executable, ROOT / "tools/benchmark/plain_python_loop.py"]
HOG, PIG = ROOT / "examples/python/my_hog.py", ROOT / "examples/starters/game.py"


def at_random(kind: str, plugin: object, seats: int, goal: int) -> Command:
    return ["play", kind, *["random"] * seats, "--plugin", plugin, "--goal", goal]


def seldom_repeating() -> None:
    for name, kind, file, game, games in [
        ("Hog", "my-hog", HOG, "MyHog", 20_000),
        ("Pig", "mine", PIG, "Mine", 5_000),
    ]:
        ours = [study(at_random(kind, file, 4, 300), games, threads=each) for each in (1, CORES)]
        race = Race([[*PLAIN_LOOP, file, game, 4, 300, games], *ours], rounds=3)
        require_same_game(name, race, games)
        show(
            f"{name} to 300 at four seats",
            f"1 thread {race.speed_up(1):.2f} ({games / race.seconds(1):,.0f} games/s), "
            f"{CORES} threads {race.speed_up(2, over=1):.2f} times one, {race.megabytes(2):.0f} MB",
        )


def once_warm() -> None:
    plain, warming, more = 200_000, 5_000_000, 10_000_000
    ours = [study(at_random("mine", PIG, 2, 100), games) for games in (warming, warming + more)]
    race = Race([[*PLAIN_LOOP, PIG, "Mine", 2, 100, plain], *ours], rounds=1)
    require_same_game("Pig", race, plain)
    rate = more / (race.seconds(2) - race.seconds(1))
    show(
        f"Pig to 100, after {race.seconds(1):.0f} s of warming",
        f"1 thread {rate * race.seconds(0) / plain:.1f} ({rate:,.0f} games/s), {race.megabytes(2):.0f} MB",
    )


def stepping() -> None:
    steps = 100_000
    for name, game in ("built in", "hog"), ("in Python", str(HOG)):
        with dicegame.Env(game, ["random"], seed=1) as env:
            env.reset()
            start = time.perf_counter()
            for step in range(steps):
                if env.step(step % 10)[2]:
                    env.reset()
            show(f"an Env of Hog, {name}", f"{steps / (time.perf_counter() - start):,.0f} steps/s")


def python() -> None:
    """Rules in Python: times a plain Python loop over the same class"""
    os.environ.update(DICEGAME=str(PROGRAM), DICEGAME_PYTHON=sys.executable)
    seldom_repeating()
    once_warm()
    solve("mine", 2, "", 0.530592725, "--plugin", PIG)
    stepping()
