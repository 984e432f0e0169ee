import sys

sys.stdin.readline()
for line in sys.stdin:
    print("hold" if int(line.split()[1]) >= 12 else "roll", flush=True)
