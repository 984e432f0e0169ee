"""Runs the real program, as a user would."""

import csv
import json
import math
import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SCENARIOS = ROOT / "scenarios"
PROGRAM = Path(os.environ.get("DICEGAME", ROOT / "build" / "dicegame")).resolve()
BUILD = PROGRAM.parent
PLUGINS = ["--plugin", BUILD / "tests/libtest_strategies.so", "--plugin", BUILD / "tests/libtest_actors.so"]
GAMES = ["--plugin", BUILD / "tests/libtest_games.so", "--plugin", BUILD / "tests/libstarter_game.so"]
DESIGNS = ["--plugin", BUILD / "tests/libtest_designs.so"]
SECRETS = ["--plugin", BUILD / "tests/libtest_secrets.so"]
PATIENCE = 300  # seconds; only a hang takes this long


def dicegame(*args, input=None, status=0, cwd=None, env=None):
    done = subprocess.run(
        [PROGRAM, *map(str, args)],
        input=input or "",
        capture_output=True,
        text=True,
        cwd=cwd,
        env={**os.environ, **(env or {})},
        timeout=PATIENCE,
    )
    said = f"status {done.returncode}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
    assert status in (None, done.returncode), said
    return done


def result(*args, **how):
    return json.loads(dicegame(*args, "--format", "json", **how).stdout)


def rows(*args, table="matches", **how):
    return list(
        csv.DictReader(dicegame(*args, "--format", "csv", "--table", table, **how).stdout.splitlines())
    )


def untimed(whole):
    return {key: part for key, part in whole.items() if key != "timing"}


def wins(whole):
    return [[player["wins"] for player in match["players"]] for match in whole["matches"]]


def refusal(*args, status=2, **how):
    done = dicegame(*args, status=status, **how)
    assert done.stdout == ""
    return done.stderr


def assert_rate(won, games, exact):
    assert abs(won / games - exact) <= 5 * math.sqrt(exact * (1 - exact) / games) + 1e-12


def scenario(folder, kind, *players, game=None, tail="", name="scenario.toml", **top):
    """Writes a scenario file. A player is a strategy's name, or a dict of its keys."""

    def lines(keys):
        return "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())

    text = lines({key: value for key, value in {"seed": 2026, **top}.items() if value is not None})
    text += "[game]\n" + lines({"kind": kind, **(game or {})})
    for player in players:
        text += "[[player]]\n" + lines({"strategy": player} if isinstance(player, str) else player)
    file = folder / name
    file.write_text(text + tail)
    return file


AT_TWENTY = 'print("HOLD" if turn_total >= 20 else "r", flush=True)'


def program(folder, source, **keys):
    (folder / "bot.py").write_text("import json, os, subprocess, sys, time\n" + source)
    return {"name": "Bot", "command": [sys.executable, "-S", "bot.py"], **keys}


def pig_bot(folder, answer=AT_TWENTY, before="", **keys):
    return program(
        folder,
        f"""greeting = json.loads(input())
{before}
for line in sys.stdin:
    game, turn_total, *scores = map(int, line.split())
    {answer}
""",
        **keys,
    )


@contextmanager
def running(*args, program=PROGRAM, within=(), **how):
    """`within` is a command that runs the program, such as unshare."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = subprocess.Popen([*within, program, *map(str, args)], text=True, **{**streams, **how})
    try:
        yield process
    finally:
        process.kill()
        process.wait(PATIENCE)


@contextmanager
def node(*args, listen="127.0.0.1:0", **how):
    with running("node", "--listen", listen, "--threads", 1, *args, **how) as process:
        yield listening(process)


def listening(process):
    line = process.stdout.readline()
    assert line.startswith("listening on "), process.stderr.read()
    process.address = line.split()[-1]
    return process


def finish(process, status=0, interrupt=False):
    if interrupt:
        process.send_signal(signal.SIGINT)
    out, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == status, f"{out}\n{errors}"
    return out, errors


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def saved_games(checkpoint):
    lines = checkpoint.read_text().splitlines() if checkpoint.exists() else []
    return sum(json.loads(line).get("games", 0) for line in lines)


def status_fields(pid):
    """Those of /proc/PID/stat after the name, or none if the process is gone."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return []


def is_alive(pid):
    return status_fields(pid)[:1] not in ([], ["Z"])


def cpu_seconds(process):
    return sum(map(int, status_fields(process.pid)[11:13])) / os.sysconf("SC_CLK_TCK")


def wait_until_busy(process, seconds=0.3):
    before = cpu_seconds(process)
    wait_until(lambda: cpu_seconds(process) >= before + seconds)


def descendants(pid):
    children = [
        int(each.name) for each in Path("/proc").glob("[0-9]*") if status_fields(each.name)[1:2] == [str(pid)]
    ]
    return children + [later for child in children for later in descendants(child)]


def in_shell(script, *args, cwd, within=()):
    """Runs bash with the program as $0, and `args` as $1 onward."""
    command = [*within, "bash", "-c", script, PROGRAM, *map(str, args)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=PATIENCE)


def unshare(*flags):
    command = ["unshare", "--map-root-user", *flags]
    if subprocess.run([*command, "true"], capture_output=True).returncode != 0:
        pytest.skip("this machine allows no namespaces")
    return command


def games_in(cpu_seconds, *study):
    """How many one core plays in that time. The CPU's time does not depend on what else the machine does."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    result(*study, "--games", "2e6", "--threads", 1)
    return int(2e6 * cpu_seconds / (resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before))


def instruction_sets():
    said = refusal("--instruction-set", "none")
    return said.partition("this CPU has ")[2].replace(" and ", ", ").strip().split(", ")
