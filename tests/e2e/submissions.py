"""Writes bots as students hand them in, and plays them."""

from functools import cache

from support import result, scenario, wins

AT_TWENTY = 'def strategy(own, other, turn):\n    return "hold" if turn >= 20 else "roll"\n'
AT_TWENTY_JS = 'function strategy(own, other, turn) {\n  return turn >= 20 ? "hold" : "roll";\n}\n'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def function(folder, name, source, **keys):
    write(folder, {name: source})
    return {"file": name, "function": "strategy", **keys}


def duel(folder, player, *flags, status=0, games=200):
    return result("run", scenario(folder, "pig", player, "keep-pace", games=games), *flags, status=status)


def fault_of(folder, player):
    return duel(folder, player, status=3)["matches"][0]["fault"]


@cache
def at_twenty():
    """What `duel` gives a player that holds at 20."""
    return wins(result("pig", "hold-at", "keep-pace", "--games", 200, "--seed", 2026))
