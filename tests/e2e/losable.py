"""A solitaire game that aims at fewest turns, and can be lost."""

from support import BUILD, scenario


def crossing(folder, *strategies, **keys):
    """By `ice` it takes 2 turns, and is lost one time in 4. By `shore` it takes 5 on average, and is safe."""
    players = ({"name": each, "strategy": each} for each in strategies)
    return scenario(folder, "crossing", *players, plugins=[str(BUILD / "tests/libtest_losable.so")], **keys)
