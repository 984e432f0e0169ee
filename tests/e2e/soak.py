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
from support import PATIENCE, descendants, is_alive, node, result, running, scenario, wait_until

FAULTS = int(sys.argv[1]) if len(sys.argv) > 1 else 100
chance = random.Random(int(sys.argv[2]) if len(sys.argv) > 2 else 1)


# For each kind: its built-in players, its games, and a function with a number that its author may change.
CONTESTS = {
    "pig": (["hold-at", "keep-pace", "optimal"], 4_000_000, '"hold" if asked[2] >= 4 * {} else "roll"'),
    "hog": (["fixed", "random", "optimal"], 200_000, "{}"),
}


class Soak(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.checkpoint = folder, folder / "saved"
        self.addresses = [f"127.0.0.1:{free_port()}" for _ in range(2)]
        self.nodes = [self.enter_context(node(listen=address)) for address in self.addresses]
        self.seen = {each.pid for each in self.nodes}
        self.done = Counter()
        self.undisturbed = {}
        self.kind = "pig"
        self.hand_in()
        self.start_coordinator()

    def hand_in(self):
        """Ann may have changed her bot, and Bob may have entered or withdrawn."""
        self.entries = {"ann": chance.choice([4, 5]), **chance.choice([{}, {"bob": 6}])}
        built_ins, games, move = CONTESTS[self.kind]
        players = [{"name": name, "strategy": name} for name in built_ins]
        for name, number in self.entries.items():
            (self.folder / f"{name}.py").write_text(
                f"def strategy(*asked):\n    return {move.format(number)}"
            )
            players.append({"name": name, "file": f"{name}.py", "function": "strategy", "pure": True})
        self.file = scenario(
            self.folder, self.kind, *players, game={"goal": 30}, games=games, tail="[tournament]\n"
        )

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
        (victim,) = chance.choices(
            ["bot", "node", "coordinator", "entries"], [12 if children else 0, 12, 1, 1]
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
            if victim == "entries":
                self.hand_in()
            self.start_coordinator()

    def judge(self):
        out, errors = self.coordinator.communicate(timeout=10 * PATIENCE)
        if self.coordinator.returncode == 1 and "cannot connect" in errors:  # a node was down as it started
            return self.start_coordinator()
        assert self.coordinator.returncode in (0, 3), errors
        contest = str([self.kind, self.entries])
        if contest not in self.undisturbed:
            self.undisturbed[contest] = result("run", self.file)["matches"]
        for match, expected in zip(json.loads(out)["matches"], self.undisturbed[contest], strict=True):
            assert match == expected or match["fault"]["player"] in self.entries, match
            self.done["forfeit" if "fault" in match else "equal match"] += 1
        self.done[f"tournament of {self.kind}"] += 1
        self.done["resumed tournament"] += "from the checkpoint" in errors
        self.checkpoint.unlink()
        self.kind = chance.choice(list(CONTESTS))
        self.hand_in()
        self.start_coordinator()


def main():
    with tempfile.TemporaryDirectory() as folder, Soak(Path(folder)) as soak:
        for _ in range(FAULTS):
            time.sleep(chance.uniform(0.02, 0.8))
            if soak.coordinator.poll() is not None:
                soak.judge()
            soak.strike()
        judged = soak.done["equal match"]
        while soak.done["equal match"] == judged:
            soak.judge()
    wait_until(lambda: not any(map(is_alive, soak.seen)))
    print(f"After {FAULTS} faults no result changed, and no process is left: {dict(soak.done)}")


if __name__ == "__main__":
    main()
