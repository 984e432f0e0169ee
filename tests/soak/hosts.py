"""Tournaments at a live table, whose host and bots are killed, and whose phones lose their pages."""

import http.client
import json
import threading
import time
from collections import Counter
from contextlib import ExitStack

from live import Table, hold_at_8
from manual import free_port
from support import PATIENCE, running, saved_games, wait_until

PHONES = ["Ann", "Bob"]
BOTS = {"Cy": "hold-at:6", "Dee": "keep-pace"}
TOURNAMENT = ["pig", "guest:count=4", "--goal", 12, "--games", 15, "--set", "tournament.table_size=2"]


class Phone(threading.Thread):
    """Plays as a page does, and joins again whenever it is put out."""

    def __init__(self, name, hosts):
        super().__init__(name=name, daemon=True)
        self.hosts, self.token, self.is_reloaded = hosts, None, False
        self.start()

    def run(self):
        while True:
            try:
                self.play(self.hosts.table.guest(self.name, token=self.token))
            except (OSError, http.client.HTTPException, json.JSONDecodeError, AssertionError):
                time.sleep(0.1)

    def play(self, guest):
        self.token, self.is_reloaded = guest.token, False
        while not self.is_reloaded:
            view = guest.next_view()
            if choice := view.get("choice"):
                guest.choose(choice, hold_at_8([each["name"] for each in choice["options"]], view))


class Hosts(ExitStack):
    def __init__(self, folder, chance):
        super().__init__()
        self.checkpoint, self.chance = folder / "table", chance
        self.address = f"127.0.0.1:{free_port()}"
        self.faults, self.done = Counter(), Counter()
        self.bots, self.saved, self.undisturbed = {}, 0, None
        self.start_host()
        self.phones = [Phone(name, self) for name in PHONES]
        wait_until(lambda: self.attend() or self.undisturbed)

    def start_host(self):
        assert saved_games(self.checkpoint) >= self.saved, "games that were saved are lost"
        self.saved = saved_games(self.checkpoint)
        flags = ["--seed", 1, "--delay", "1ms", "--listen", self.address, "--checkpoint", self.checkpoint]
        self.table = Table(self.enter_context(running("host", *TOURNAMENT, *flags, "--format", "json")), self)

    def start_bot(self, name):
        if earlier := self.bots.get(name):
            assert end(earlier) in (0, 1, 2, 3, -9), "a bot has crashed"
        self.bots[name] = self.enter_context(running("join", self.table.link, "--name", name, BOTS[name]))

    def strike(self):
        (victim,) = self.chance.choices(["host", "bot", "phone"], [2, 1, 3])
        self.faults[victim] += 1
        if victim == "host":
            assert end(self.table.process) in (0, 3, -9), "the host has crashed"
            self.start_host()
        elif victim == "bot":
            self.start_bot(self.chance.choice(list(BOTS)))
        else:
            self.chance.choice(self.phones).is_reloaded = True

    def attend(self):
        """Does what people would: judges a result and hosts again, and brings back bots that were put out."""
        if self.table.process.poll() is not None:
            self.judge()
            self.checkpoint.unlink()
            self.saved = 0
            self.start_host()
        for name in BOTS:
            if name not in self.bots or self.bots[name].poll() is not None:
                self.start_bot(name)

    def judge(self):
        out, errors = self.table.process.communicate(timeout=PATIENCE)
        assert self.table.process.returncode in (0, 3), errors
        matches = json.loads(out)["matches"]
        self.undisturbed = self.undisturbed or matches
        for match, expected in zip(matches, self.undisturbed, strict=True):
            assert match == expected or match["fault"]["player"] in BOTS, match
            self.done["forfeit" if "fault" in match else "equal match"] += 1
        self.done["tournament"] += 1


def end(process):
    process.kill()
    process.communicate(timeout=PATIENCE)
    return process.returncode
