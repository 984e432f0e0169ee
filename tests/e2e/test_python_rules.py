"""Games whose rules are in Python, through the program."""

import json
import re
import sys
import textwrap

import pytest

from support import (
    BUILD,
    ROOT,
    descendants,
    dicegame,
    finish,
    is_alive,
    node,
    refusal,
    result,
    rows,
    running,
    saved_games,
    scenario,
    wait_until,
    wins,
)

IN_PYTHON = ["--plugin", ROOT / "tests/players/twins.py"]
IN_CPP = ["--plugin", BUILD / "tests/libtest_twins.so"]
STARTER = ["--plugin", ROOT / "examples/starters/game.py"]
TWO = ["random", "random"]


def figures(whole):
    """All but the fingerprint of the code."""
    return [{**each, "rules": {**each["rules"], "code": None}} for each in whole["matches"]]


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "table",
    [
        "medley random random --games 3000",
        "medley random random random random --games 500 --set seating=rotate --set game.weather=wild",
        "medley search:30 --games 10 --set game.weights=[1,1,5]",
        "medley optimal --games 500 --exact",
        "medley random random --games 300 --set game.max_decisions=7",
        "wager random search:20 --games 200 --set seating=mirror",
        "wager optimal random --games 2000 --exact",
    ],
)
def test_twins_give_the_same_results(table):
    python, cpp = (
        figures(result("play", *table.split(), "--seed", 5, *rules, status=None))
        for rules in (IN_PYTHON, IN_CPP)
    )
    assert python == cpp and python[0]["games"] > 0


@pytest.mark.parametrize(
    "command, typed",
    [
        ("play medley random random --seed 3", ""),
        ("play medley human --hints --seed 3", "none\nnone\n"),
        ("play wager human optimal --seed 4", "1\n"),
        ("play medley random random --seed 3 --games 50 --format csv --table games", ""),
        ("play medley random random --seed 3 --games 50 --format csv --table moves", ""),
        ("review medley random", ""),
        ("odds wager --format csv --policy Player_1", ""),
    ],
)
def test_twins_print_the_same(command, typed):
    words = [each.replace("_", " ") for each in command.split()]
    python, cpp = (dicegame(*words, *rules, input=typed).stdout for rules in (IN_PYTHON, IN_CPP))
    assert python == cpp and len(python.splitlines()) > 3


def test_the_starter_is_the_twin_of_the_one_in_cpp(tmp_path):
    starter = dicegame("init", "game.py").stdout
    (tmp_path / "mine.py").write_text(starter.replace("option(100,", "option(12,"))  # for a short check
    assert "held in 300 random games at 4 seats" in dicegame("check", tmp_path / "mine.py").stdout
    study = ["play", "mine", *TWO, "--games", 3000, "--goal", 30, "--seed", 1]
    in_cpp = figures(result(*study, "--plugin", BUILD / "tests/libstarter_game.so"))
    for speed in ["--threads", 1], ["--threads", 3, "--batch", 7]:
        assert figures(result(*study, "--plugin", tmp_path / "mine.py", *speed)) == in_cpp
    [solved], [pig] = (
        result("odds", *game, "--goal", 12)["matches"] for game in (["mine", *STARTER], ["pig"])
    )
    assert solved["players"][0]["exact"] == pytest.approx(pig["players"][0]["exact"], abs=1e-9)


def test_bots_tournaments_sweeps_and_isolated_players(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import dicegame\ndef strategy(state, moves):\n    return max(moves, key=len)\n"
    )
    bot = {"file": "bot.py", "function": "strategy"}
    players = [
        bot,
        {**bot, "name": "Pure", "pure": True},
        {"strategy": "search", "rollouts": 9, "isolate": True},
    ]
    tail = "[tournament]\n[sweep]\ngame.rounds = [1, 2]\n"
    python, cpp = (
        result("run", scenario(tmp_path, "medley", *players, games=20, plugins=[str(rules[1])], tail=tail))
        for rules in (IN_PYTHON, IN_CPP)
    )
    assert figures(python) == figures(cpp) and len(python["matches"]) == 6


def test_records_pages_and_going_on(tmp_path):
    record, page = tmp_path / "game.jsonl", tmp_path / "game.html"
    told = dicegame(
        "play", "medley", *TWO, "--seed", 1, "--record", record, "--report", page, *IN_PYTHON
    ).stdout
    assert dicegame("replay", record, *IN_PYTHON).stdout == told and "That leaves" in page.read_text()
    assert dicegame("play", "--from", f"{record}:4", *IN_PYTHON).stdout.endswith(told[-60:])


def test_a_node_shares_a_study_and_seats_a_player(tmp_path):
    study = ["play", "wager", *TWO, "--games", 5000, "--seed", 1, *IN_PYTHON]
    with node(*IN_PYTHON) as peer:
        assert figures(result(*study, "--node", peer.address, "--threads", 0)) == figures(result(*study))
        seated = ["play", "wager", f"search:rollouts=5,node={peer.address}", "random", *study[4:]]
        assert wins(result(*seated, "--games", 50)) == wins(
            result(*seated[:2], "search:5", *seated[3:], "--games", 50)
        )


GAME = """
import enum, os, random, sys, time
from dataclasses import dataclass
from typing import NamedTuple
import dicegame

class Climb(dicegame.Game):
    @dataclass
    class State:
        height: int = 0
        extra: object = None

    def start(self):
        return self.State()

    def next(self, at):
        if at.height > 9:
            return dicegame.won_by(0)
        return dicegame.throw_of(0)

    def roll(self, at, dice):
        at.height += dice.roll(2)
"""


def climb(folder, more="", old="", new=""):
    """`more` goes on with `roll`."""
    (folder / "climb.py").write_text(GAME.replace(old, new) + textwrap.indent(more, " " * 8) + "\n")
    return ["play", "climb", "--plugin", folder / "climb.py", "--seed", 1]


@pytest.mark.parametrize(
    "line, cause",
    [
        ("1 / 0", "raised ZeroDivisionError"),
        ("sys.exit(3)", "raised SystemExit: 3"),
        ("breakpoint()", "print instead"),
        ("input()", "raised EOFError"),
        ("while True: dice.roll(6)", "100 dice at most"),
        ("dice.roll(0)", "a die needs at least one side"),
        ("dice.pool(16, 6)", "a pool has 0 to 15 dice"),
        ("dice.pick({'a': 0})", "one must be above"),
        ("at.extra = 0.5", "put the float 0.5 into a state"),
        ("at.extra = [{1: 2}]", "put the dict {1: 2} into a state"),
        ("at.extra = [0] * 200", "made a state that is too large"),
        ("at.extra = []; at.extra.append(at.extra)", "made a state that is too large"),
        ("at.hieght = 1", "set hieght, which is no field of State"),
        ("self.count = 1", "set self.count"),
        ("random.randint(1, 6)", "used `random`"),
        ("random.random()", "used `random`"),
        ("random.Random().choice([1, 2])", "used `random`"),
        ("while True: time.sleep(0.01)", "did not return within 5 s"),
    ],
)
def test_a_fault_quotes_the_authors_line(tmp_path, line, cause):
    command = climb(tmp_path, f"if at.height > 4:\n    {line}\nat.height += 0")
    said = dicegame(*command, "--games", 100, status=1).stderr
    assert said.startswith('the rules of "climb" ') and cause in said
    assert f"at climb.py line {len(GAME.splitlines()) + 2}: {line}" in said
    assert '"height": ' in said and "--game-number" in said


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ("return dicegame.throw_of(0)", "return 0", "returned 0 from `next`, at climb.py line 19: return 0"),
        ("throw_of(0)", "throw_of(2)", "named seat 2, which is not there, at climb.py line 19"),
        ("throw_of(0)", "choice_of(0)", "offered it no move, at climb.py line 19"),
        ("throw_of(0)", "secret_throw_of(0)", "add `def hide(self, at, seat):`"),
        (
            "if at.height > 9:",
            "at.extra = at.height\n        if at.height > 9:",
            "changed the state in `next`",
        ),
        (
            "dice.roll(2)",
            "dice.roll(2); at.extra = time.time_ns()",
            "the same dice, at climb.py line 21: def roll",
        ),
        ("dice.roll(2)", "dice.roll(2); return at", "change the state that it is handed instead"),
        ("self.State()", "self.State(0, time.time_ns())", "returned two different states from `start`"),
        ("dice.roll(2)", "os.abort()", "stopped Python, which was killed"),
        ("dice.roll(2)", "10 ** 10 ** 10", 'climb.py", line 22 in roll'),
        (
            "return self.State()",
            "return self.State(set())",
            "put the set set() into a state, at climb.py line 14",
        ),
    ],
)
def test_other_faults(tmp_path, old, new, cause):
    assert cause in dicegame(*climb(tmp_path, old=old, new=new), status=1).stderr


def test_a_rare_fault_is_replayed_by_its_command(tmp_path):
    command = climb(tmp_path, "assert dice.roll(3000) > 1")
    said = dicegame(*command, "--games", "1e5", status=1).stderr
    position, number = re.search(r"Position: (.*)\n.*--game-number (\d+)", said).groups()
    assert int(number) > 8
    assert position in dicegame(*command, "--games", "1e5", "--game-number", number, status=1).stderr


@pytest.mark.parametrize(
    "old, new, cause",
    [
        (
            "import dicegame",
            "import dicegam",
            "No module named 'dicegam', at climb.py line 5: import dicegam",
        ),
        ("def start(self):", "def start(self)", "SyntaxError"),
        ("def start(", "def begin(", "gives Climb no `start`; add `def start(self):`"),
        ("next(self, at)", "next(at)", "gives Climb.next the wrong parameters; write `def next(self, at):`"),
        ("import dicegame", "import dicegame; random.Random()", "used `random`, at climb.py line 5"),
        (
            "import dicegame",
            "from numpy.random import randint; randint(6)",
            "used `random`, at climb.py line 5",
        ),
        ("import dicegame", "import numpy; numpy.random.default_rng()", "used `random`, at climb.py line 5"),
        ("class Climb", "class Hog", 'there is a game "hog" already'),
    ],
)
def test_a_file_that_cannot_be_loaded(tmp_path, old, new, cause):
    said = refusal(*climb(tmp_path, old=old, new=new))
    assert said.startswith("cannot load the plug-in") and cause in said


@pytest.mark.parametrize(
    "line, cause",
    [
        ("size = dicegame.option(None)", "gives the option size the default"),
        ("size = dicegame.option(5 * 10**9)", "keep it within"),
        ("size = dicegame.option(5, 1, 9)", "declares the option size wrongly"),
        ("size = dicegame.option(5, 'how far', 1, None)", "declares the option size wrongly"),
        ("size = dicegame.option([], 'how far', float('nan'))", "declares the option size wrongly"),
        ("size = dicegame.option('big', 'how far', ['big', 'small'])", "a string may have `choices=[...]`"),
        ("seats = dicegame.Seats(0, 13)", "cannot have 0 to 13 seats"),
        ("seats = dicegame.Seats(1, '4')", "gives Climb '4' seats; write `seats = dicegame.Seats(2, 4)`"),
        ("seats = 2**32 + 2", "gives Climb 4294967298 seats"),
        ("name = 'Up'", "gives Climb a `name` that is no method"),
        ("wall = random.random()", "used `random`, at climb.py line 8"),
    ],
)
def test_a_declaration_that_cannot_be_loaded(tmp_path, line, cause):
    said = refusal(*climb(tmp_path, old="    @dataclass", new=f"    {line}\n    @dataclass"))
    assert said.startswith("cannot load the plug-in") and cause in said


def test_options_may_refuse_and_no_custom_code_refuses(tmp_path):
    assert "there are three winds" in refusal("play", "medley", *TWO, "--set", "game.weights=[1]", *IN_PYTHON)
    climb(tmp_path, old="import dicegame", new="import dicegame; open('ran', 'w')")
    file = scenario(tmp_path, "climb", {"count": 2}, plugins=["climb.py"])
    for command in ["run", file], ["check", "climb.py"], ["play", "climb", "--plugin", "climb.py"]:
        assert "--no-custom-code" in refusal(*command, "--no-custom-code", cwd=tmp_path)
    assert not (tmp_path / "ran").exists()


def test_rules_may_print_and_use_numpy_but_not_its_chance(tmp_path):
    with_numpy = {"old": "import dicegame", "new": "import dicegame, numpy"}
    plain = wins(result(*climb(tmp_path), "--games", 50))
    more = (
        "print('at \\x1b', at.height); at.height = numpy.array([at.height]).sum(); at.extra = at.height > 3"
    )
    done = dicegame(*climb(tmp_path, more, **with_numpy), "--games", 50, "--format", "json")
    assert wins(json.loads(done.stdout)) == plain and "at \\x1b 2\n" in done.stderr
    for line in "numpy.random.randint(6)", "numpy.random.default_rng().integers(6)":
        assert "used `random`" in dicegame(*climb(tmp_path, line, **with_numpy), status=1).stderr


def test_every_kind_of_value_survives_in_a_state(tmp_path):
    before = """import dicegame
class Colour(enum.IntEnum):
    RED = 1
@dataclass
class Lives:
    left: int
    def __init__(self, left):
        self.left = left + 1
BOARD = random.Random(1).random()
class Pair(NamedTuple):
    left: object
    right: object
@dataclass(frozen=True)
class Card:
    rank: int
    def __post_init__(self):
        assert not MADE
MADE = False
VALUES = [
    [1, True, Colour.RED, None], (-28_000, -28_001, 32_767, 32_768, -(2**70)),
    ["", "Zoë\\0", "large straight"],
    [dicegame.Pool(), dicegame.Pool([16] * 15), (1, 2), dicegame.Pool([2, 1])], Pair([[], [()]], Card(7)),
    [0, False, 1, 2], [0, 1, 2, 3], Lives(0), 5, 5, 5, 5,
]
MADE = True"""
    more = "at.height += 1\nassert at.height == 1 or repr(at.extra) == repr(VALUES[at.height - 2])\n"
    command = climb(tmp_path, more + "at.extra = VALUES[at.height - 1]", "import dicegame", before)
    file = tmp_path / "climb.py"
    file.write_text(file.read_text().replace("at.height += dice.roll(2)", "pass"))
    dicegame(*command, "--record", tmp_path / "record")
    assert '"extra": [1, true, "RED", ""]' in (tmp_path / "record").read_text()


def test_a_checkpoint_knows_the_modules_that_the_rules_import(tmp_path):
    (tmp_path / "helper.py").write_text("TOP = 9\n")
    study = [*climb(tmp_path, old="import dicegame", new="import dicegame, helper"), "--games", 900]
    study += ["--checkpoint", tmp_path / "saved"]
    assert result(*study)["timing"]["games"] == 900 == saved_games(tmp_path / "saved")
    assert result(*study)["timing"]["games"] == 0
    (tmp_path / "helper.py").write_text("TOP = 8\n")
    assert result(*study)["timing"]["games"] == 900


def test_an_interrupt_leaves_no_python_behind():
    with running("play", "mine", *TWO, "--games", "1e12", "--threads", 2, *STARTER) as process:
        started = wait_until(lambda: len(found := descendants(process.pid)) >= 6 and found)
        finish(process, status=130, interrupt=True)
    wait_until(lambda: not any(map(is_alive, started)))


def test_a_missing_interpreter_is_named():
    said = refusal("play", "mine", *STARTER, env={"DICEGAME_PYTHON": sys.executable + "-missing"})
    assert "a game in Python needs" in said and "3.8 or later" in said


def test_too_many_outcomes_stop_only_the_solver(tmp_path):
    command = climb(tmp_path, "while dice.roll(2) == 2: pass")
    assert len(rows(*command, "--games", 10)) == 2
    assert "dice" in refusal("odds", *command[1:4])


@pytest.mark.parametrize(
    "line, cause",
    [("goal", "NameError"), ("os._exit(4)", "exited with status 4"), ("while True: pass", "5 s")],
)
def test_a_fault_in_every_game_is_soon_reported_by_the_solver(tmp_path, line, cause):
    counting = {"old": "import dicegame", "new": "import dicegame; print('loaded')"}
    said = dicegame("odds", *climb(tmp_path, line, **counting)[1:4], "--threads", 1, status=1).stderr
    assert cause in said and said.count("loaded") < 6


def test_check_warns_of_a_misspelt_member_and_of_a_script(tmp_path):
    climb(tmp_path, old="    def start", new="    def payoff(self, at, pay): pass\n    def start")
    said = dicegame("check", tmp_path / "climb.py").stdout
    assert "its `payoff` is not used, since it is not declared as `def payoffs(self, at, pay):`" in said
    (tmp_path / "climb.py").write_text(GAME + "dicegame.odds('pig')")
    assert 'if __name__ == "__main__":' in refusal("check", tmp_path / "climb.py")


def test_an_unknown_kind_is_told_the_kinds_of_the_plug_ins():
    said = refusal("play", "fog", "--plugin", ROOT / "examples/python/smuggler.py")
    assert 'for one of your own, use "smuggler"' in said
