import json
import sys

sys.stdin.readline()  # the rules
for line in sys.stdin:
    asked = json.loads(line)
    scores = asked["state"]["scores"]
    print(7 if scores[asked["seat"]] < max(scores) else 4, flush=True)
