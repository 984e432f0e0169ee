"""A guest is not trusted."""

import json
import socket
import struct
from contextlib import ExitStack

import pytest

from live import QUICK, SHORT_PIG, hold_at_8, play_together
from support import PATIENCE, dicegame, finish, refusal

pytestmark = pytest.mark.sanitized


def test_the_code_a_token_and_the_hosts_key_each_open_only_their_own_door(host):
    table = host(*SHORT_PIG)
    ann = table.guest("Ann")
    doors = [("GET", "table"), ("GET", "view"), ("POST", "remove")]
    secrets = {"none": None, "code": table.code.lower(), "token": ann.token, "key": table.key}
    opened = {
        name: [
            action
            for method, action in doors
            if table.request(method, f"/api/{action}", secret).status == 200
        ]
        for name, secret in secrets.items()
    }
    assert opened == {"none": [], "code": ["table"], "token": ["view"], "key": ["view", "remove"]}
    assert "code" not in table.ask("GET", "view", ann.token)
    assert ann.token not in json.dumps(table.ask("GET", "view", table.key))


def test_guessing_is_slowed_and_those_who_have_a_seat_keep_it(host):
    table = host(*SHORT_PIG)
    ann = table.guest("Ann")
    assert "not the code" in refusal("join", table.link[:-1], "--name", "Eve")
    answers = [table.request("POST", "/api/join", f"GUESS{each}").status for each in range(200)]
    assert answers[0] == 403 and answers.count(429) > 100
    assert ann.next_view()["name"] == "Ann"


def test_a_guest_that_floods_is_slowed_and_no_other(host):
    table = host(*SHORT_PIG)
    ann, bob = table.guest("Ann"), table.guest("Bob")
    assert 429 in (table.request("GET", "/api/view", bob.token).status for _ in range(2000))
    assert ann.choose(ann.choice())


def test_another_site_can_neither_act_for_a_guest_nor_frame_the_page(host):
    table = host(*SHORT_PIG)
    ann = table.guest("Ann")
    from_elsewhere = {"Origin": "http://other.example", "Access-Control-Request-Headers": "authorization"}
    page = table.request("GET", f"/{table.code}")
    preflight = table.request("OPTIONS", "/api/leave", headers=from_elsewhere)
    assert preflight.status == 401 and "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    for response in page, preflight, table.request("GET", "/api/view", ann.token, headers=from_elsewhere):
        assert [name for name in response.headers if name.startswith(("Access-Control", "Set-Cookie"))] == []
    table.ask("POST", "leave", None, status=401, token=ann.token, headers={"Cookie": f"token={ann.token}"})


@pytest.mark.parametrize(
    "name, remedy",
    [
        ("", "type one"),
        (" \u200b", "type one"),
        ("Eve\x1b[2J", "remove it"),
        ("Eve\0", "remove it"),
        (b"\xff", "remove it"),
        ("é" * 41, "shorten it"),
        (" aNN ", "choose another"),
        ("\u3164", "type one"),
        ("A\u200bnn", "choose another"),
        ("Ａnn", "choose another"),
        ("house", "choose another"),
    ],
)
def test_a_name_must_be_plain_and_ones_own(host, name, remedy):
    table = host("pig", "guest:count=2", "hold-at:name=House")
    table.guest("Ann")
    assert remedy in table.refusal_of(name)


def test_no_guest_takes_a_name_that_an_unnamed_player_may_get_if_seats_stay_empty(host):
    table = host("pig", "guest:count=3", "hold-at")
    for name in "Player 1", "player_2":
        assert "for the host's own players" in table.refusal_of(name)
    table.guest("Player One")
    table.order("start")
    assert table.watch_until(lambda view: view["tables"])["tables"][0]["names"] == ["Player One", "Player 1"]
    host(*SHORT_PIG).guest("Player 1")


def test_a_name_stays_text_in_the_result(host):
    names = ['"] = 1 # \\', "Player 1, <b>&"]
    table = host(*SHORT_PIG)
    play_together([table.guest(name) for name in names], hold_at_8)
    whole = table.result()
    assert [each["name"] for each in whole["matches"][0]["players"]] == names
    assert "ok" in dicegame("check", "-", input=whole["scenario"]).stdout


def test_no_one_joins_late_and_no_human_joins_a_study(host):
    table = host("pig", "guest", "guest", "--games", 101)
    assert "it is for bots" in refusal("join", table.link, "--name", "Ann")
    table.guest("Bot", kind="bot"), table.guest("Other", kind="bot")
    table.watch_until(lambda view: view["tables"])
    assert "the games have begun" in refusal("join", table.link, "--name", "Late", "random")


def dice_in(board):
    if isinstance(board, dict):
        return [board["die"]] if "die" in board else dice_in(list(board.values()))
    return [face for part in board for face in dice_in(part)] if isinstance(board, list) else []


def test_each_guest_sees_its_own_cup_and_the_projector_none(host, tmp_path):
    table = host("liars-dice", "guest", "guest", *QUICK, "--records", tmp_path)
    ann, bob = table.guest("Ann"), table.guest("Bob")
    ann.choice()
    views = [ann.views[-1], bob.next_view(), table.watch_until(bool)]
    seen = [
        [face for face in dice_in(each["table"]["game"]["steps"][-1]["board"]) if face != "?"]
        for each in views
    ]
    assert all([clock["name"] for clock in each["table"]["clocks"]] == ["Ann"] for each in views)
    for each in ann, bob:
        each.send("leave")
    table.result()
    events = map(json.loads, (tmp_path / "match-0-game-0.jsonl").read_text().splitlines())
    cups = next(each["state"]["cups"] for each in events if all(each.get("state", {}).get("cups", [[]])))
    assert seen == [list(map(str, cups[0])), list(map(str, cups[1])), []]
    thrown = [line for line in ann.lines + bob.lines + views[2]["lines"] if "throws" in line]
    assert thrown and not any(each.isdigit() for line in thrown for each in line)


def message(kind, rest):
    return struct.pack("<Q", kind) + rest


READY = message(0, bytes([0, 1, 1]))  # which asks for events, and for positions without their endings


@pytest.mark.parametrize(
    "answers, cause",
    [
        ([b"junk"], "protocol does not allow"),
        ([READY, message(4, struct.pack("<i", 6))], "protocol does not allow"),  # a throw
        ([READY, message(1, struct.pack("<i", 1))], "protocol does not allow"),  # that its opponent has left
        ([READY, message(8, struct.pack("<QH", 1, 999))], "impossible answer"),
        ([READY, message(8, struct.pack("<Q", 0))], "impossible answer"),
    ],
)
def test_a_bot_that_sends_anything_but_its_move_forfeits(host, answers, cause):
    table = host("hog", "guest", "fixed")
    eve, stamp = table.guest("Eve", kind="pure-bot"), 0
    while answers:
        view, _, letters = table.request("GET", "/api/view", eve.token, after=stamp).body.partition(b"\n")
        stamp = json.loads(view)["stamp"]
        if len(letters) > 8:
            number = struct.unpack("<Q", letters[-8:])[0]
            assert table.ask("POST", "answer", eve.token, number=number, body=answers[0])["counts"]
            answers = answers[1:]
    fault = table.result(status=3)["matches"][0]["fault"]
    assert fault["player"] == "Eve" and cause in fault["cause"]


def test_huge_and_slow_requests_hold_nobody_up(host):
    table = host(*SHORT_PIG)
    guests = [table.guest("Ann"), table.guest("Bob")]
    with ExitStack() as stack:

        def client(sent):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", table.port), PATIENCE))
            connection.sendall(sent.encode())
            return connection

        for _ in range(300):
            client("GET /api/view HTTP/1.1\r\nHost: slow")
        assert client(f"GET /{'x' * 17_000} HTTP/1.1\r\n\r\n").recv(12) == b"HTTP/1.1 414"
        long = client(
            f"POST /api/answer HTTP/1.1\r\nHost: x\r\nContent-Length: 999999999\r\n\r\n{'x' * 33_000}"
        )
        assert long.recv(12) == b""
        play_together(guests, hold_at_8)
        finish(table.process)
