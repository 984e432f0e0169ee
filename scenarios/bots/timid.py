"""Banks as soon as it has 10."""
import sys

sys.stdin.readline()  # the rules, as JSON
for line in sys.stdin:
    game, turn_total, own_score, other_score = map(int, line.split())
    print("hold" if turn_total >= 10 else "roll", flush=True)
