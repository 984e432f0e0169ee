import json
import random
import sys

die = random.Random(json.loads(sys.stdin.readline())["seed"])
for line in sys.stdin:
    game, target, sides = map(int, line.split())
    faces = [die.randint(1, sides)]
    while faces[-1] != target:
        faces.append(die.randint(1, sides))
    print(*faces, flush=True)
