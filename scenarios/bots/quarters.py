"""Tries to win in four good turns."""
import sys

sys.stdin.readline()  # the rules, as JSON
for line in sys.stdin:
    game, turn_total, own_score, other_score = map(int, line.split())
    print("hold" if own_score + turn_total >= (own_score // 25 + 1) * 25 else "roll", flush=True)
