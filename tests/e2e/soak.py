"""For tools/soak: a tournament under seeded faults must give the undisturbed result."""

import json
import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

from manual import free_port
from support import PATIENCE, ROOT, descendants, is_alive, node, result, running, scenario, wait_until

FAULTS = int(sys.argv[1]) if len(sys.argv) > 1 else 100
chance = random.Random(int(sys.argv[2]) if len(sys.argv) > 2 else 1)


class Soak(ExitStack):
    def __init__(self, folder):
        super().__init__()
        bot = {
            "name": "Bot",
            "command": [sys.executable, str(ROOT / "examples/program/bot.py")],
            "pure": True,
        }
        players = [bot, "hold-at", "keep-pace", "optimal", {"strategy": "hold-at", "threshold": 25}]
        self.file = scenario(
            folder, "pig", *players, game={"goal": 50}, games=20_000_000, tail="[tournament]\n"
        )
        self.checkpoint = folder / "saved"
        self.addresses = [f"127.0.0.1:{free_port()}" for _ in range(2)]
        self.nodes = [self.enter_context(node(listen=address)) for address in self.addresses]
        self.seen = {each.pid for each in self.nodes}
        self.done = Counter()
        self.start_coordinator()

    def start_coordinator(self):
        shared = [f"--node={address}" for address in self.addresses]
        self.coordinator = self.enter_context(
            running(
                "run", self.file, *shared, "--threads", 1, "--checkpoint", self.checkpoint, "--format", "json"
            )
        )

    def strike(self):
        children = descendants(self.coordinator.pid)
        self.seen.update(children, [self.coordinator.pid], (each.pid for each in self.nodes))
        victim = (
            "bot" if children and chance.random() < 0.5 else chance.choice(["node"] * 3 + ["coordinator"])
        )
        self.done[victim] += 1
        if victim == "bot":
            with suppress(ProcessLookupError):
                os.kill(chance.choice(children), signal.SIGKILL)
        elif victim == "node":
            number = chance.randrange(2)
            self.nodes[number].kill()
            self.nodes[number].wait(PATIENCE)
            self.nodes[number] = self.enter_context(node(listen=self.addresses[number]))
        else:
            self.coordinator.kill()
            self.coordinator.wait(PATIENCE)
            self.start_coordinator()

    def judge(self, undisturbed):
        out, errors = self.coordinator.communicate(timeout=10 * PATIENCE)
        if self.coordinator.returncode == 1 and "cannot connect" in errors:  # a node was down as it started
            return self.start_coordinator()
        assert self.coordinator.returncode in (0, 3), errors
        for match, expected in zip(json.loads(out)["matches"], undisturbed, strict=True):
            assert match == expected or match["fault"]["player"] == "Bot", match
            self.done["forfeit" if "fault" in match else "equal match"] += 1
        self.checkpoint.unlink()
        self.start_coordinator()


def main():
    with tempfile.TemporaryDirectory() as folder, Soak(Path(folder)) as soak:
        undisturbed = result("run", soak.file)["matches"]
        for _ in range(FAULTS):
            time.sleep(chance.uniform(0.05, 2))
            if soak.coordinator.poll() is not None:
                soak.judge(undisturbed)
            soak.strike()
        judged = soak.done["equal match"]
        while soak.done["equal match"] == judged:
            soak.judge(undisturbed)
    wait_until(lambda: not any(map(is_alive, soak.seen)))
    print(f"After {FAULTS} faults no result changed, and no process is left: {dict(soak.done)}")


if __name__ == "__main__":
    main()
