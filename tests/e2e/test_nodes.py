"""Real node processes on loopback: seats, shared studies, faults, and who gets in."""

import json
import resource
import signal
import socket
import ssl
import subprocess
import sys
import time
from pathlib import Path

import pytest
from relay import Relay

from support import (
    PATIENCE,
    PLUGINS,
    ROOT,
    cpu_seconds,
    descendants,
    dicegame,
    finish,
    games_in,
    node,
    refusal,
    result,
    running,
    saved_games,
    scenario,
    unshare,
    untimed,
    wait_until,
    wait_until_busy,
    wins,
)

PIG = ["pig", "hold-at", "keep-pace", "--seed", 1]


def port_of(server):
    return int(server.address.rpartition(":")[2])


@pytest.fixture(scope="module")
def served():
    with node(*PLUGINS) as server:
        yield server


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "kind, strategy, rival",
    [
        ("pig", "random", "hold-at"),
        ("pig", "best-response", "hold-at"),
        ("pig", "counting", "hold-at"),
        ("pig", "delegating", "best-response"),
        ("race", "fair", "fair"),
        ("race", "actor-batches", "fair"),
    ],
)
def test_a_seat_on_a_node_changes_nothing(tmp_path, served, kind, strategy, rival):
    game = {"goal": 30} if kind == "pig" else {}
    here = scenario(tmp_path, kind, strategy, rival, game=game, name="here.toml")
    there = scenario(tmp_path, kind, {"strategy": strategy, "node": served.address}, rival, game=game)
    assert dicegame("run", there).stdout == dicegame("run", here, *PLUGINS).stdout
    assert untimed(result("run", there, "--games", 3000)) == untimed(
        result("run", here, *PLUGINS, "--games", 3000)
    )


@pytest.mark.parametrize("order, winner", [("arrival", "Near"), ("clock", "Far")])
def test_the_network_decides_ties_only_in_order_of_arrival(tmp_path, order, winner):
    """Both hit at once. Far is quicker by the clock, but throws only when the referee has heard Near."""

    def hitting(name, before):
        return {
            "name": name,
            "command": ["sh", "-c", f"read a; read b target c; {before}; echo $target; read d"],
        }

    far = hitting("Far", "until grep -q hit.:.true record; do sleep 0.01; done")
    with node("--players", scenario(tmp_path, "race", far, name="offers.toml")) as server:
        seat = {"name": "Far", "strategy": "Far", "node": server.address, "pace": 0.001}
        file = scenario(tmp_path, "race", seat, hitting("Near", "true"), game={"order": order})
        assert (
            f"tied on 1; {winner} got there first"
            in dicegame("run", file, "--record", tmp_path / "record").stdout
        )


def test_a_node_offers_its_own_programs(tmp_path):
    bot = {"name": "Snake", "command": [sys.executable, str(ROOT / "examples/program/bot.py")], "pure": True}
    with node("--players", scenario(tmp_path, "pig", bot, name="offers.toml")) as server:
        file = scenario(
            tmp_path, "pig", {"strategy": "Snake", "node": server.address}, "keep-pace", games=500, seed=1
        )
        assert wins(result("run", file)) == wins(result(*PIG, "--games", 500))
        wait_until(lambda: not descendants(server.pid))


def test_a_human_plays_at_the_keyboard_of_a_node(tmp_path):
    with node(stdin=subprocess.PIPE) as server:
        server.stdin.write("r\nh\n" * 30)
        server.stdin.flush()
        file = scenario(
            tmp_path, "pig", "human", {"strategy": "human", "node": server.address}, game={"goal": 10}
        )
        story = dicegame("run", file, input="r\nh\n" * 30).stdout
        assert story.endswith("wins!!!\n")
        assert "".join(server.stdout.readline() for _ in story.splitlines()) == story


@pytest.mark.sanitized
def test_nodes_share_several_runs_at_once(tmp_path, served):
    players = ["hold-at", "optimal", "counting", {"strategy": "twenty", "isolate": True}]
    file = scenario(
        tmp_path, "pig", *players, games=30_000, tail="[tournament]\n[sweep]\ngame.goal = [20, 30]\n"
    )
    alone = untimed(result("run", file, *PLUGINS))
    with node() as plain:
        command = [
            "run",
            file,
            *PLUGINS,
            "--node",
            served.address,
            "--node",
            plain.address,
            "--threads",
            0,
            "--format",
            "json",
        ]
        with running(*command) as one, running(*command) as other:
            for shared in [json.loads(finish(each)[0]) for each in (one, other)]:
                assert untimed(shared) == alone
                work = [each["games"] for each in shared["timing"]["nodes"]]
                assert work[0] == 6 * 30_000 and sum(work) == 12 * 30_000


@pytest.fixture(scope="module")
def long_study():
    """Long enough to be disturbed, however fast the machine is."""
    study = [*PIG, "--games", games_in(3, *PIG)]
    return study, untimed(result(*study))


@pytest.mark.parametrize("fault", ["killed", "frozen", "cut off"])
def test_a_lost_node_changes_nothing(long_study, fault):
    study, undisturbed = long_study
    with node() as server:
        link = Relay(port_of(server), 0.010)
        with running(*study, "--node", link.address, "--threads", 1, "--format", "json") as process:
            wait_until_busy(server)
            link.is_cut = fault == "cut off"
            server.send_signal({"killed": signal.SIGKILL, "frozen": signal.SIGSTOP, "cut off": 0}[fault])
            out, errors = finish(process)
    assert untimed(json.loads(out)) == undisturbed
    assert json.loads(out)["timing"]["nodes"][1]["times_lost"] == 1 and "lost the node" in errors


def test_a_node_that_wakes_is_used_again_and_its_late_answers_are_not(tmp_path):
    endless = [*PIG, "--games", "1e15", "--threads", 1, "--format", "json", "--checkpoint", tmp_path / "kept"]
    with node() as server, running(*endless, "--node", server.address) as process:
        wait_until_busy(server)
        server.send_signal(signal.SIGSTOP)
        assert "lost the node" in process.stderr.readline()
        server.send_signal(signal.SIGCONT)
        assert "is back" in process.stderr.readline()
        wait_until_busy(server, 1)
        wait_until(lambda: saved_games(tmp_path / "kept"))
        partial = json.loads(finish(process, 130, interrupt=True)[0])
    assert wins(partial) == wins(result(*PIG, "--games", partial["matches"][0]["games"]))


def test_with_no_one_left_the_result_is_partial(tmp_path):
    saving = ["--checkpoint", tmp_path / "saved"]
    with node() as server, running(
        *PIG, *saving, "--games", "1e15", "--node", server.address, "--threads", 0, "--format", "json"
    ) as process:
        wait_until(lambda: saved_games(tmp_path / "saved"))
        server.kill()
        out, errors = finish(process, 1)
    assert "no one is left to play" in errors
    assert wins(json.loads(out)) == wins(result(*PIG, "--games", json.loads(out)["matches"][0]["games"]))


def test_a_node_stops_working_for_a_run_that_was_killed(served):
    with running(*PIG, "--games", "1e15", "--node", served.address, "--threads", 0):
        wait_until_busy(served)
    states = Path(f"/proc/{served.pid}/task")
    wait_until(
        lambda: all(
            ") R " not in (task / "stat").read_text() for _ in range(200) for task in states.iterdir()
        )
    )
    assert result(*PIG, "--games", 100, "--node", served.address, "--threads", 0)["complete"]


@pytest.mark.parametrize("pure", [False, True])
def test_a_node_ends_the_program_of_a_run_that_was_killed(tmp_path, pure):
    silent = {"name": "Mute", "command": ["sleep", "1000"], "timeout": "1h", "pure": pure}
    with node("--players", scenario(tmp_path, "pig", silent)) as server:
        with running("pig", f'Mute:node="{server.address}"', "hold-at", "--games", 9):
            wait_until(lambda: descendants(server.pid))
        wait_until(lambda: not descendants(server.pid))


@pytest.mark.sanitized
def test_a_seat_on_a_node_that_dies_is_a_forfeit(tmp_path):
    with node() as server:
        file = scenario(tmp_path, "race", {"name": "Far", "node": server.address}, {}, games=10**15)
        with running("run", file, "--format", "json") as process:
            wait_until_busy(server, 0.1)
            server.kill()
            fault = json.loads(finish(process, 3)[0])["matches"][0]["fault"]
    assert fault["player"] == "Far" and server.address in fault["cause"]


def test_a_seat_on_a_node_outlasts_a_suspended_run(served):
    far = f'hold-at:node="{served.address}"'
    with running("pig", "human", far, "--seed", 1, stdin=subprocess.PIPE) as process:
        process.stdout.read(5)
        process.send_signal(signal.SIGSTOP)
        time.sleep(7)  # longer than a node may be silent
        process.send_signal(signal.SIGCONT)
        assert process.communicate("h\n" * 99, timeout=PATIENCE)[0].endswith("Player 1 wins!!!\n")


def test_nodes_that_are_each_process_1_are_told_apart(tmp_path):
    def offering(name):
        bot = {"name": name, "command": [sys.executable, str(ROOT / "examples/program/bot.py")]}
        file = scenario(tmp_path, "pig", bot, name=name)
        return node("--players", file, within=unshare("--pid", "--fork", "--kill-child"))

    with offering("A") as one, offering("B") as other:
        seats = [f'A:node="{one.address}"', f'B:node="{other.address}"']
        study = ["--games", 100, "--seed", 1]
        assert wins(result("pig", *seats, *study)) == wins(result("pig", "hold-at", "hold-at", *study))


def test_a_busy_node_still_answers_and_holds_no_one_up(tmp_path):
    with node(*PLUGINS) as server:
        slow = scenario(
            tmp_path, "pig", {"strategy": "slow", "node": server.address}, "hold-at", games=10**6
        )
        with running("run", slow, "--threads", 1):
            wait_until_busy(server, 0.02)
            assert result(*PIG, "--games", 100, "--node", server.address)["complete"]


def test_a_node_that_cannot_start_a_program_says_so(tmp_path):
    bot = {"name": "Snake", "command": [sys.executable, str(ROOT / "examples/program/bot.py")], "pure": True}
    with node("--players", scenario(tmp_path, "pig", bot, name="offers.toml")) as server:
        room_for_a_peer_alone = len(list(Path(f"/proc/{server.pid}/fd").iterdir())) + 5
        resource.prlimit(server.pid, resource.RLIMIT_NOFILE, (room_for_a_peer_alone,) * 2)
        file = scenario(tmp_path, "pig", {"strategy": "Snake", "node": server.address}, "hold-at", games=9)
        assert "could not be run" in result("run", file, status=3)["matches"][0]["fault"]["cause"]


def test_what_a_node_cannot_seat_is_refused_before_any_game(tmp_path, served):
    assert '"bogus"' in refusal("pig", f'twenty:bogus=1,node="{served.address}"', "hold-at")
    offers = scenario(tmp_path, "pig", {"name": "Best", "strategy": "optimal"})
    assert "its own name" in refusal("node", "--listen", "127.0.0.1:0", "--players", offers)


def test_one_game_is_not_shared_but_its_players_can_be_seated(served):
    assert "--set player.NAME.node=HOST:PORT" in refusal(*PIG, "--node", served.address)


def test_each_bad_address_has_its_own_error(served):
    def said(address):
        return refusal(*PIG, "--games", 10, "--node", address, status=1)

    with socket.socket() as closed, socket.create_server(("127.0.0.1", 0)) as silent:
        closed.bind(("127.0.0.1", 0))
        assert "nothing is listening" in said(f"127.0.0.1:{closed.getsockname()[1]}")
        assert "did not answer" in said(f"127.0.0.1:{silent.getsockname()[1]}")
    assert "in use" in refusal("node", "--listen", served.address, status=1)


def test_a_missing_plug_in_is_named(tmp_path):
    with node() as server:
        seated = scenario(
            tmp_path, "pig", {"strategy": "twenty", "node": server.address}, "hold-at", name="seat.toml"
        )
        assert '"twenty"' in refusal("run", seated)
        shared = [
            "run",
            scenario(tmp_path, "pig", "twenty", "hold-at", games=10),
            *PLUGINS,
            "--node",
            server.address,
        ]
        assert 'unknown strategy "twenty"' in dicegame(*shared, "--threads", 0, status=1).stderr


def test_without_tls_a_node_keeps_to_loopback_and_says_whom_it_trusts():
    assert "dicegame keys DIR" in refusal("node", "--listen", "0.0.0.0:0")
    with node() as server:
        assert "trusts every process" in server.stderr.readline()


@pytest.mark.sanitized
def test_a_tls_node_admits_only_its_own_keys_and_outlasts_the_rest(tmp_path):
    ours, foreign = tmp_path / "ours", tmp_path / "foreign"
    for folder in (ours, foreign):
        dicegame("keys", folder)
    assert (ours / "key.pem").stat().st_mode & 0o077 == 0
    assert "key" in refusal("keys", ours)

    with node("--tls", ours) as server, socket.create_connection(("127.0.0.1", port_of(server))) as silent:
        shared = [*PIG, "--games", 1000, "--node", server.address, "--threads", 0]
        assert "--tls" in refusal(*shared, status=1)
        assert "certificate" in refusal(*shared, "--tls", foreign, status=1)
        with socket.create_connection(silent.getpeername()) as babbling:
            babbling.sendall(b"\xff" * 999)
        anonymous = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        anonymous.check_hostname = False
        anonymous.load_verify_locations(ours / "authority.pem")
        with pytest.raises(OSError):
            anonymous.wrap_socket(socket.create_connection(silent.getpeername())).recv(1)
        assert wins(result(*shared, "--tls", ours)) == wins(result(*PIG, "--games", 1000))
        assert silent.recv(1) == b""  # it is shown the door, and the wait cost the node next to nothing
        assert cpu_seconds(server) < 2
