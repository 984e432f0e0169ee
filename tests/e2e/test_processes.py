"""The processes and threads of a run: all of its own end with it, and no others."""

import ctypes
import json
import os
import resource
import signal
import struct
import sys
from pathlib import Path

import pytest

from support import (
    PATIENCE,
    PLUGINS,
    descendants,
    finish,
    in_shell,
    is_alive,
    node,
    pig_bot,
    result,
    running,
    scenario,
    wait_until,
    wins,
)

DAEMON = "subprocess.Popen(['sleep', '1000'], start_new_session=True)"


def deny_close_range():
    """As on a kernel before 5.9: a seccomp filter answers call 436 with ENOSYS."""
    steps = [(0x20, 0, 0, 0), (0x15, 0, 1, 436), (0x06, 0, 0, 0x50000 | 38), (0x06, 0, 0, 0x7FFF0000)]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    prctl = ctypes.CDLL(None).prctl
    assert (
        prctl(38, 1, 0, 0, 0)
        == prctl(22, 2, struct.pack("HP", len(steps), ctypes.addressof(code)), 0, 0)
        == 0
    )


@pytest.mark.parametrize("kernel", [None, deny_close_range])
@pytest.mark.parametrize("ending", ["normal", signal.SIGINT, signal.SIGQUIT, signal.SIGKILL])
def test_no_process_outlives_the_run(tmp_path, ending, kernel):
    bot = pig_bot(
        tmp_path,
        before=f"{DAEMON}\nopen('ready', 'w')\nwhile not os.path.exists('go'): time.sleep(0.01)",
        timeout="2min",
    )
    bot["command"] = ["sh", "-c", f"{sys.executable} -S bot.py; true"]
    file = scenario(tmp_path, "pig", bot, {"strategy": "twenty", "isolate": True}, games=5)

    def prepare():
        signal.signal(signal.SIGQUIT, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if kernel:
            kernel()

    with running("run", file, *PLUGINS, preexec_fn=prepare) as process:
        wait_until((tmp_path / "ready").exists)
        started = wait_until(lambda: len(found := descendants(process.pid)) >= 7 and found)
        (tmp_path / "go").touch() if ending == "normal" else process.send_signal(ending)
        process.wait(PATIENCE)
    if ending in (signal.SIGQUIT, signal.SIGKILL):
        wait_until(lambda: not any(map(is_alive, started)))
    assert not any(map(is_alive, started))


@pytest.mark.parametrize("command", ["--version", "--seed 1", "run scenario.toml"])
def test_a_child_that_it_never_started_is_left_alone(tmp_path, command):
    scenario(tmp_path, "pig", pig_bot(tmp_path), {"strategy": "hold-at", "isolate": True}, games=5)
    in_shell(f'exec "$0" {command} > >(sort > part; mv part out)', cwd=tmp_path)
    wait_until((tmp_path / "out").exists)
    assert (tmp_path / "out").read_text() != ""


def test_a_tournament_holds_only_the_processes_that_are_playing(tmp_path):
    bot = pig_bot(tmp_path, count=6)
    file = scenario(tmp_path, "pig", bot, games=50, tail="[tournament]\n")
    most = 0
    with running("run", file, "--threads", 1) as process:
        while process.poll() is None:
            most = max(most, sum(map(is_alive, descendants(process.pid))))
    assert process.returncode == 0 and 1 <= most <= 4  # two programs and their keepers


def test_a_node_keeps_no_daemon_and_no_zombie(tmp_path):
    with node("--players", scenario(tmp_path, "pig", pig_bot(tmp_path, before=DAEMON))) as server:
        for _ in range(3):
            result("pig", f'Bot:node="{server.address}"', "hold-at", "--games", 5)
        assert descendants(server.pid) == []


def test_a_program_starts_with_default_signals_and_only_its_three_streams(tmp_path):
    bot = {
        "command": ["sh", "-c", "grep -E 'Sig(Ign|Blk)' /proc/self/status > signals; ls /proc/self/fd > open"]
    }
    result("run", scenario(tmp_path, "pig", bot), status=3)
    assert [int(mask, 16) for mask in (tmp_path / "signals").read_text().split()[1::2]] == [0, 0]
    assert (tmp_path / "open").read_text().split() == ["0", "1", "2", "3"]  # the last is that of ls


STUDY = ["pig", "hold-at", "keep-pace", "--games", "1e5", "--seed", 1]


@pytest.mark.parametrize("megabytes", [60, 80, 100, 150, 300, 2000])
def test_with_little_room_for_threads_it_goes_on_or_says_why(megabytes):
    def cap():
        resource.setrlimit(resource.RLIMIT_STACK, (8 * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 2**20,) * 2)

    with running(*STUDY, "--threads", 256, "--format", "json", preexec_fn=cap) as process:
        out, errors = process.communicate(timeout=PATIENCE)
    if process.returncode == 0 or megabytes >= 300:
        assert wins(json.loads(out)) == wins(result(*STUDY)) and "not 256" in errors
    else:
        assert process.returncode == 1 and ("ulimit" in errors or "out of memory" in errors)


def test_memory_does_not_grow_with_the_players_that_are_solved(tmp_path):
    sweep = "[sweep]\nplayer.A.threshold = { from = 1, to = 3000 }\n"
    file = scenario(
        tmp_path, "pig", {"name": "A", "strategy": "hold-at"}, "keep-pace", game={"goal": 5}, tail=sweep
    )
    with running("odds", file, "--format", "csv", "--threads", 2) as process:
        process.stdout.readline()  # all is solved, and it waits for us to read on
        peak = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]
        finish(process)
    assert int(peak) < 100_000


def test_a_long_solve_shows_its_progress(tmp_path):
    file = scenario(tmp_path, "pig", "optimal", "optimal", game={"goal": 1500}, games=2)
    for command in ["odds", "run"]:
        screen, terminal = os.openpty()
        with running(command, file, stderr=terminal), open(screen, "rb", buffering=0) as shown:
            os.close(terminal)
            seen = b""
            while b"finding the best play: " not in seen:
                seen += shown.read(99)
            assert b"%" in seen + shown.read(99)
