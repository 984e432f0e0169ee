import sys

sys.stdin.readline()  # the rules, as JSON
for line in sys.stdin:
    game, turn_total, own_score, *other_scores = map(int, line.split())
    print("hold" if turn_total >= 20 else "roll", flush=True)
