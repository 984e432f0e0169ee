"""Hosts a real table on loopback, and sits down at it."""

import http.client
import json
import threading
from contextlib import ExitStack
from urllib.parse import urlencode, urlsplit

import pytest

from support import PATIENCE, finish, running

QUICK = ["--delay", 0]
SHORT_PIG = ["pig", "guest", "guest", "--goal", 20, *QUICK]


class Table:
    def __init__(self, process, stack):
        self.process, self.stack = process, stack
        while not (line := process.stderr.readline()).startswith("join at "):
            assert line, "the host has ended"
        self.link = line.split()[-1]
        self.own_link = process.stderr.readline().removeprefix("watch at ").strip()
        self.port, self.code = urlsplit(self.link).port, self.link.rpartition("/")[2]
        self.key = urlsplit(self.own_link).fragment

    def request(self, method, path, secret=None, body=None, headers=(), **query):
        """Returns the response, with its `body`."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        proof = {"Authorization": f"Bearer {secret}"} if secret else {}
        connection.request(method, f"{path}?{urlencode(query)}", body, {**proof, **dict(headers)})
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def ask(self, method, action, secret, status=200, **more):
        response = self.request(method, f"/api/{action}", secret, **more)
        assert response.status == status, response.body
        return json.loads(response.body.partition(b"\n")[0])

    def order(self, action, **query):
        self.ask("POST", action, self.key, **query)

    def watch_until(self, condition, **query):
        view = {"stamp": 0}
        while not condition(view := self.ask("GET", "view", self.key, after=view["stamp"], **query)):
            pass
        return view

    def guest(self, name, kind="browser", token=None):
        return Guest(self, self.ask("POST", "join", self.code, body=token, name=name, kind=kind)["token"])

    def refusal_of(self, name, kind="browser", token=None):
        return self.ask("POST", "join", self.code, status=409, body=token, name=name, kind=kind)["error"]

    def join(self, name, *args, **how):
        """Starts `dicegame join`, and returns once it has its seat."""
        process = self.stack.enter_context(running("join", self.link, "--name", name, *args, **how))
        assert "you have joined" in process.stdout.readline(), process.stderr.read()
        return process

    def result(self, status=0):
        """Of a host that ends by itself, under --format json."""
        return json.loads(finish(self.process, status)[0])


class Guest:
    """Asks what a browser asks, and keeps all that it is sent."""

    def __init__(self, table, token):
        self.table, self.token = table, token
        self.views, self.lines, self.room, self.stamp = [], [], {}, 0

    def next_view(self):
        view = self.table.ask("GET", "view", self.token, after=self.stamp)
        self.views.append(view)
        self.lines += view["lines"]
        self.room, self.stamp = view.get("room", self.room), view["stamp"]
        return view

    def wait_for(self, condition):
        while not condition(view := self.next_view()):
            pass
        return view

    def choice(self):
        return self.wait_for(lambda view: "choice" in view)["choice"]

    def choose(self, choice, option=0):
        return self.table.ask("POST", "answer", self.token, number=choice["number"], option=option)["counts"]

    def send(self, action):
        self.table.ask("POST", action, self.token)

    def play(self, pick=lambda names, view: len(names) - 1):
        """Until the result. It leaves it to the caller to leave."""
        while True:
            view = self.next_view()
            if self.room["phase"] in ("ended", "closed"):
                return self.room["standings"]
            if choice := view.get("choice"):
                self.choose(choice, pick([each["name"] for each in choice["options"]], view))


def hold_at_8(names, view):
    return names.index("hold" if view["table"]["game"]["steps"][-1]["turn_total"] >= 8 else "roll")


def play_together(guests, *pick, leave=True):
    """Each on a thread of its own. Returns the standings that each was given."""
    standings = {}
    threads = [
        threading.Thread(target=lambda each=each: standings.update({each: each.play(*pick)}), daemon=True)
        for each in guests
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(PATIENCE)
    for each in guests if leave else []:
        each.send("leave")
    return [standings[each] for each in guests]


@pytest.fixture
def host():
    with ExitStack() as stack:

        def start(*args, format="json", **how):
            return Table(stack.enter_context(running("host", "--format", format, *args, **how)), stack)

        yield start
