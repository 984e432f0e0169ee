"""Holds at 20, but not while it would still be 20 behind."""
import sys

sys.stdin.readline()  # the rules, as JSON
for line in sys.stdin:
    game, turn_total, own_score, other_score = map(int, line.split())
    print("hold" if turn_total >= max(20, other_score - own_score - 20) else "roll", flush=True)
