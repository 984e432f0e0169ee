"""For tools/soak: under seeded faults, every result must be the undisturbed one."""

import os
import random
import sys
import tempfile
import time
from pathlib import Path

from hosts import Hosts
from studies import Studies
from support import descendants, is_alive, status_fields, wait_until

FAULTS = int(sys.argv[1]) if len(sys.argv) > 1 else 100
SEED = int(sys.argv[2]) if len(sys.argv) > 2 else 1


def identity_of(pid):
    """With its time of starting, since a long soak outlasts the numbers of processes."""
    return pid, *status_fields(pid)[19:20]


def see_to_the_end(soaked):
    judged = soaked.done["equal match"]
    wait_until(lambda: soaked.attend() or soaked.done["equal match"] > judged)


def main():
    chance = random.Random(SEED)
    seen = set()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        with Hosts(Path(folder), chance) as hosts, Studies(Path(folder), chance) as studies:
            for fault in range(FAULTS):
                time.sleep(chance.uniform(0.01, 0.4))
                soaked = [hosts, studies][fault % 2]
                soaked.attend()
                seen.update(map(identity_of, descendants(os.getpid())))
                soaked.strike()
            see_to_the_end(hosts)
            see_to_the_end(studies)
    wait_until(lambda: not any(is_alive(each[0]) and identity_of(each[0]) == each for each in seen))
    print(f"After {FAULTS} faults no result changed, no saved game was lost, and no process is left.")
    for name, soaked in [("Live tables", hosts), ("Studies", studies)]:
        print(f"{name}\n  struck: {dict(soaked.faults)}\n  judged: {dict(soaked.done)}")


if __name__ == "__main__":
    main()
