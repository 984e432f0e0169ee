"""The commands that the parts of the benchmark time, and how they show their figures."""

import json
import math
import os
import sys
import tempfile
from pathlib import Path

from measure import Command, Race, run

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv[1])
PROGRAM = BUILD / "dicegame"
CORES = len(os.sched_getaffinity(0))
scratch = tempfile.TemporaryDirectory()


def study(table: Command, games: int, *flags: object, threads: int = 1) -> Command:
    return [PROGRAM, *table, "--games", games, "--seed", 1, "--threads", threads, "--format", "json", *flags]


def scenario(*players: str, game: str = "", tail: str = "", kind: str = "pig") -> str:
    entries = "".join(f"[[player]]\n{keys}\n" for keys in players)
    with tempfile.NamedTemporaryFile("w", suffix=".toml", dir=scratch.name, delete=False) as file:
        file.write(f'[game]\nkind = "{kind}"\n{game}\n{entries}{tail}')
    return file.name


def show(what: str, figures: str) -> None:
    print(f"  {what:<44}{figures}", flush=True)


def require_same_game(name: str, race: Race, games: int) -> None:
    ours = json.loads(race.output(1))["matches"][0]["players"][0]["win_rate"]
    if abs(ours - float(race.output(0))) > 5 * math.sqrt(2 * ours * (1 - ours) / games):
        sys.exit(f"{name}: the yardstick plays another game")


def solve(kind: str, seats: int, options: str, known: float, *flags: object) -> None:
    file = scenario(f'strategy = "optimal"\ncount = {seats}', game=options, kind=kind)
    without_cache = ["env", "-u", "XDG_CACHE_HOME", "-u", "HOME"]
    solved = run([*without_cache, PROGRAM, "odds", file, "--format", "json", *flags])
    [match] = json.loads(solved.output)["matches"]
    found = match["players"][0].get("exact_points", match["players"][0]["exact"])
    if abs(found - known) > 5e-10 + match["exact_error"]:
        sys.exit(f"{kind} came out as {found}, not {known}")
    show(
        f"{kind} {options}".replace("\n", ", "),
        f"{solved.seconds:.1f} s, {solved.megabytes:.0f} MB, within {match['exact_error']:.0e}",
    )
