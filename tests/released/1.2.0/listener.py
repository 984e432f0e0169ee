"""A program that makes its last legal move, and keeps all that it is told."""

import json
import sys

with open(sys.argv[1], "w", buffering=1) as told:
    told.write(sys.stdin.readline())
    for line in sys.stdin:
        told.write(line)
        if not line.startswith("end "):
            print(json.loads(line)["moves"][-1], flush=True)
