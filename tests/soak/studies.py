"""Tournaments over two nodes, whose nodes, bots, Python rules and coordinator are killed."""

import json
import os
import re
import signal
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

from manual import free_port
from support import PATIENCE, ROOT, descendants, node, result, running, saved_games, scenario, wait_until

RULES_IN_PYTHON = ["--plugin", ROOT / "examples/python/my_hog.py"]
REASONS_TO_STOP = "cannot connect|did not answer the greeting|stopped Python"

# For each kind: its built-in players, its games, and a function with a number that its author may change.
CONTESTS = {
    "pig": (["hold-at", "keep-pace", "optimal"], 1_000_000, '"hold" if asked[2] >= 4 * {} else "roll"'),
    "hog": (["fixed", "random", "optimal"], 30_000, "{}"),
    "my-hog": (["random"], 5_000, "{}"),
}


def runs_rules(pid):
    with suppress(OSError):
        return b"dicegame._rules" in Path(f"/proc/{pid}/cmdline").read_bytes()


class Studies(ExitStack):
    def __init__(self, folder, chance):
        super().__init__()
        self.folder, self.checkpoint, self.chance = folder, folder / "studies", chance
        self.addresses = [f"127.0.0.1:{free_port()}" for _ in range(2)]
        self.nodes = [self.start_node(address) for address in self.addresses]
        self.faults, self.done = Counter(), Counter()
        self.undisturbed = {}
        self.kind = "pig"
        self.hand_in()
        self.start_coordinator()

    def start_node(self, address):
        return self.enter_context(node(*RULES_IN_PYTHON, listen=address))

    def hand_in(self):
        """Ann may have changed her bot, and Bob may have entered or withdrawn."""
        self.entries = {"ann": self.chance.choice([4, 5]), **self.chance.choice([{}, {"bob": 6}])}
        self.saved = 0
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
        assert saved_games(self.checkpoint) >= self.saved, "games that were saved are lost"
        self.saved = saved_games(self.checkpoint)
        flags = [*RULES_IN_PYTHON, "--threads", 1, "--checkpoint", self.checkpoint, "--format", "json"]
        shared = [f"--node={address}" for address in self.addresses]
        self.coordinator = self.enter_context(running("run", self.file, *flags, *shared))

    def strike(self):
        engines = [self.coordinator, *self.nodes]
        children = [child for each in engines for child in descendants(each.pid)]
        rules = [each for each in children if runs_rules(each)]
        bots = [each for each in children if each not in rules]
        weights = {
            "bot": 12 * bool(bots),
            "rules": 2 * bool(rules),
            "node": 12,
            "coordinator": 1,
            "entries": 1,
        }
        (victim,) = self.chance.choices(list(weights), weights.values())
        self.faults[victim] += 1
        if victim in ("bot", "rules"):
            with suppress(ProcessLookupError):
                os.kill(self.chance.choice(bots if victim == "bot" else rules), signal.SIGKILL)
        elif victim == "node":
            number = self.chance.randrange(2)
            self.nodes[number].kill()
            self.nodes[number].wait(PATIENCE)
            self.nodes[number] = self.start_node(self.addresses[number])
        else:
            self.coordinator.kill()
            self.coordinator.wait(PATIENCE)
            if victim == "entries":
                self.hand_in()
            self.start_coordinator()

    def has_got_further(self):
        return self.coordinator.poll() is not None or saved_games(self.checkpoint) > self.saved

    def attend(self):
        """If the coordinator has ended, this judges its result, and starts another."""
        if self.coordinator.poll() is None:
            return
        out, errors = self.coordinator.communicate(timeout=PATIENCE)
        # A node was killed as the run started, or the rules were killed. The same command then goes on.
        if self.coordinator.returncode in (1, 2) and re.search(REASONS_TO_STOP, errors):
            self.done["run that had to stop"] += 1
            self.start_coordinator()
            wait_until(self.has_got_further)  # or else faults could stop it again and again
            return
        assert self.coordinator.returncode in (0, 3), errors
        contest = str([self.kind, self.entries])
        if contest not in self.undisturbed:
            self.undisturbed[contest] = result("run", self.file, *RULES_IN_PYTHON)["matches"]
        for match, expected in zip(json.loads(out)["matches"], self.undisturbed[contest], strict=True):
            assert match == expected or match["fault"]["player"] in self.entries, match
            self.done["forfeit" if "fault" in match else "equal match"] += 1
        self.done[f"tournament of {self.kind}"] += 1
        self.done["resumed tournament"] += "from the checkpoint" in errors
        self.checkpoint.unlink()
        self.kind = self.chance.choice(list(CONTESTS))
        self.hand_in()
        self.start_coordinator()
