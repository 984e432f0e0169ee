"""Players that are plain functions, in Python and JavaScript."""

import os
import sys

import pytest

from submissions import AT_TWENTY, AT_TWENTY_JS, at_twenty, duel, fault_of, function, write
from support import assert_rate, dicegame, node, result, scenario, untimed, wins

IN_A_WORKER = """import concurrent.futures, multiprocessing
def twenty(): return 20
limit = None
def strategy(own, other, turn):
    global limit
    if limit is None:
        with concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            limit = pool.submit(twenty).result()
    return "hold" if turn >= limit else "roll"
"""
FROM_A_PICKLE = """import pickle
class Plan:
    limit = 20
plan = pickle.loads(b"c__main__\\nPlan\\n)R.")
def strategy(own, other, turn): return "hold" if turn >= plan.limit else "roll"
"""
BY_AN_ENUM = """import enum
Move = enum.Enum("Move", {"STOP": "hold", "ROLL": 1})
def strategy(own, other, turn): return Move.STOP if turn >= 20 else Move.ROLL
"""
DRAWS_IN_FORKS = """import multiprocessing, random
def draw(): return random.randrange(10**9), random.Random().randrange(10**9)
def in_a_fork():
    with multiprocessing.get_context("fork").Pool(1) as pool: return pool.apply(draw)
draws = {*in_a_fork(), *in_a_fork()}
assert len(draws) == 4
own = random.Random(sum(draws))
def strategy(_, moves): return own.choice(moves)
"""
SLEEPS_FIRST = "import asyncio\nasync " + AT_TWENTY.replace("    ", "    await asyncio.sleep(0); ")


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": AT_TWENTY},
        {"a.py": '\ufeffprint("hello")\r\n' + AT_TWENTY.replace("    ", "    print(own); ")},
        {"a.py": AT_TWENTY.replace("hold", "HOLD") + 'if __name__ == "__main__":\n    input()\n'},
        {"ann/a.py": "from helper import strategy\nopen('helper.py')", "ann/helper.py": AT_TWENTY},
        {"a.py": "import random\nrandom.random()\n" + AT_TWENTY, "random.py": "a classmate's"},
        {"-$(x) ';.py": AT_TWENTY},
        {"a.js": 'console.log("hello");\n' + AT_TWENTY_JS},
        {"a.js": 'const strategy = require("./b.js");', "b.js": "module.exports = " + AT_TWENTY_JS},
        {"a.mjs": "export " + AT_TWENTY_JS},
        {"a.js": "/*\nimport nothing\n*/\n" + AT_TWENTY_JS},
        {"a.js": AT_TWENTY_JS + "export{strategy}", "package.json": '{"type": "module"}'},
        {"a.js": "await 0;export default " + AT_TWENTY_JS, "package.json": '{"type": "module"}'},
        {"a.js": AT_TWENTY_JS, "package.json": '{"type": "module"}'},
        {"a.js": "async " + AT_TWENTY_JS},
        {"a.js": 'const strategy = (own, other, options) => (options >= 20 ? "h" : "r");'},
        {"a.py": 'strategy = lambda own, other, options: "rh"[options >= 20]'},
        {"a.js": 'const strategy = (a, b, turn, options) => (turn >= (options || [20])[0] ? "h" : "r");'},
        {"a.py": SLEEPS_FIRST},
        {"a.py": IN_A_WORKER},
        {"a.py": FROM_A_PICKLE},
        {"a.py": BY_AN_ENUM},
    ],
)
def test_a_function_is_a_whole_bot(tmp_path, files):
    write(tmp_path, files)
    entry = {"file": next(iter(files)), "function": "strategy", "memory": "200MB", "pure": True}
    assert wins(duel(tmp_path, entry)) == at_twenty()


def test_a_function_s_name_may_have_any_letters(tmp_path):
    write(tmp_path, {"a.py": AT_TWENTY.replace("strategy", "stratégie")})
    assert wins(duel(tmp_path, {"file": "a.py", "function": "stratégie"})) == at_twenty()


@pytest.mark.parametrize(
    "name, source",
    [
        ("a.py", 'def strategy(state, moves):\n    return 5 if state["seat"] in (0, 1) else moves[0]'),
        ("a.py", "strategy = lambda state, moves: 10 / 2"),
        ("a.py", "import enum\nclass Dice(str, enum.Enum): FIVE = '5'\nstrategy = lambda *_: Dice.FIVE"),
        ("a.js", "const strategy = (state, moves) => (state.scores[state.seat] >= 0 ? moves[4] : 1);"),
    ],
)
def test_a_function_plays_a_turn_game(tmp_path, name, source):
    def played(player):
        return wins(result("run", scenario(tmp_path, "hog", player, "random", games=50, seating="rotate")))

    assert played(function(tmp_path, name, source)) == played("fixed")


@pytest.mark.parametrize(
    "name, source",
    [
        ("a.py", "import random\nstrategy = lambda _, moves: random.choice(moves)"),
        ("a.py", "import random\nown = random.Random()\nstrategy = lambda _, moves: own.choice(moves)"),
        ("a.py", "import random\nrandom.seed()\nstrategy = lambda _, moves: random.choice(moves)"),
        ("a.py", "import numpy\nstrategy = lambda _, moves: numpy.random.choice(moves)"),
        ("a.py", "import numpy\nstrategy = lambda _, moves: numpy.random.default_rng().choice(moves)"),
        ("a.py", "strategy = lambda _, moves: set(moves).pop()"),
        ("a.py", DRAWS_IN_FORKS),
        ("a.js", "const strategy = (_, moves) => moves[Math.floor(Math.random() * moves.length)];"),
    ],
)
def test_one_seed_gives_one_result(tmp_path, name, source):
    file = scenario(tmp_path, "shut-the-box", function(tmp_path, name, source), games=100)
    with_numpy = f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"
    first, second = (
        untimed(result("run", file, env={"PATH": with_numpy, "PYTHONHASHSEED": each})) for each in "12"
    )
    assert first == second


FIVE_ROLLS = {
    "a.py": """rolls = 0
def strategy(own, other, turn):
    global rolls
    rolls = rolls + 1 if turn else 0
    return "roll" if rolls < 5 else "hold"
""",
    "a.js": 'let rolls = 0;\nconst strategy = (a, b, turn) => (rolls = turn && rolls + 1) < 5 ? "r" : "h";',
}


@pytest.mark.parametrize("name", FIVE_ROLLS)
def test_a_function_with_a_memory_plays_one_game_at_a_time(tmp_path, name):
    bot = function(tmp_path, name, FIVE_ROLLS[name])
    study = {"games": 600, "seating": "rotate"}
    here = wins(result("run", scenario(tmp_path, "pig", bot, "hold-at", **study), "--batch", 100))
    assert_rate(here[0][0], 600, 0.477806997)  # exact; with its games mixed it wins 0.28
    with node("--players", scenario(tmp_path, "pig", bot, name="offers.toml")) as there:
        far = {"strategy": "a", "node": there.address}
        assert wins(result("run", scenario(tmp_path, "pig", far, "hold-at", **study))) == here


DIARIES = {
    "a.py": """diary = open("diary", "w", 1)
def strategy(state, moves, options):
    print("asked", file=diary)
    return options["dice"]
def game_over(won): print(str(won).lower(), file=diary)
""",
    "a.js": """const note = (word) => require("fs").appendFileSync("diary", `${word}\\n`);
function strategy({ seat, scores }, moves, options = { dice: 1, unused: 2 }) {
  note("asked");
  return options.dice;
}
async function game_over(won) { note(won); }
""",
}


@pytest.mark.sanitized
@pytest.mark.parametrize("name", DIARIES)
def test_a_function_gets_its_options_and_hears_each_result_before_the_next_game(tmp_path, name):
    def played(player):
        return wins(result("run", scenario(tmp_path, "hog", player, "random", games=40)))

    [[won, lost]] = played(function(tmp_path, name, DIARIES[name], results=True, **{"options.dice": 3}))
    assert [[won, lost]] == played({"strategy": "fixed", "dice": 3})
    *games, after = (tmp_path / "diary").read_text().replace("true", "false").split("false")
    assert len(games) == 40 and all("asked" in each for each in games) and after == "\n"
    assert (tmp_path / "diary").read_text().count("true") == won


@pytest.mark.parametrize(
    "name, source, keys, said",
    [
        ("a.py", AT_TWENTY, {"results": True}, "has no function game_over in a.py; define it"),
        ("a.js", AT_TWENTY_JS, {"results": True}, "has no function game_over in a.js; define it"),
        ("a.py", AT_TWENTY, {"options.depth": 1}, "add a last parameter named options"),
        ("a.js", AT_TWENTY_JS, {"options.depth": 1}, "add a last parameter named options"),
        (
            "a.py",
            AT_TWENTY + "import time\ndef game_over(won): time.sleep(0.1); 1 / 0",
            {"results": True, "exit_timeout": "1min"},
            "division by zero, at a.py line 4",
        ),
    ],
)
def test_a_function_that_ignores_a_setting_or_fails_at_the_end_forfeits(tmp_path, name, source, keys, said):
    played = duel(tmp_path, function(tmp_path, name, source, **keys), games=1, status=3)
    assert said in played["matches"][0]["fault"]["cause"]


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "name, source, line",
    [
        ("a.py", "def strategy(a, b, c):\n    while c: pass\n    return 'r'", "while c: pass"),
        ("a.py", "def strategy(a, b, c):\n    time.sleep(c * 99)\n    return 'r'\nimport time", "time.sleep"),
        ("a.js", "function strategy(a, b, c) {\n  while (c) continue;\n  return 'r';\n}", "while (c)"),
    ],
)
def test_a_function_that_runs_out_of_time_is_told_where_it_was(tmp_path, name, source, line):
    cause = fault_of(tmp_path, function(tmp_path, name, source, timeout="1s"))["cause"]
    assert f"within the timeout of 1 s, and was stopped at {name} line 2: {line}" in cause


def test_check_plays_whole_games_with_a_function_that_is_not_pure(tmp_path):
    source = """scores = [0]
def strategy(own, other, turn):
    assert own >= scores[-1]
    scores.append(own)
    return "rh"[turn > 9]
def game_over(won): scores.append(0)
"""
    sound = function(tmp_path, "sound.py", source, results=True)
    broken = function(tmp_path, "broken.py", source.replace("(won)", "()"), results=True)
    said = dicegame("check", scenario(tmp_path, "pig", broken, sound), "--players", status=3).stdout
    assert "broken: would forfeit: game_over has the wrong number of parameters" in said
    assert "sound: fine" in said and "games a second" in said


def test_a_version_check_that_is_killed_stops_nothing(tmp_path):
    script = f'#!/bin/sh\n[ "$1" != --version ] || kill -9 $$\nexec {sys.executable} "$@"'
    write(tmp_path, {"bin/python3": script})
    (tmp_path / "bin/python3").chmod(0o700)
    file = scenario(tmp_path, "pig", function(tmp_path, "a.py", AT_TWENTY, pure=True), "keep-pace", games=200)
    assert wins(result("run", file, env={"PATH": str(tmp_path / "bin")})) == at_twenty()


def test_a_safe_path_loses_no_entry_of_pythonpath(tmp_path):
    write(tmp_path, {"shared/helper.py": AT_TWENTY})
    bot = function(tmp_path, "ann/a.py", "from helper import strategy", pure=True)
    file = scenario(tmp_path, "pig", bot, "keep-pace", games=200)
    safe = {"PYTHONSAFEPATH": "1", "PYTHONPATH": str(tmp_path / "shared")}
    assert wins(result("run", file, env=safe)) == at_twenty()


@pytest.mark.parametrize(
    "name, command, version, needed",
    [("a.py", "python3", "Python 3.7.9", "3.8"), ("a.js", "node", "v12.22.0", "16.0")],
)
def test_an_old_or_missing_interpreter_blames_no_player(tmp_path, name, command, version, needed):
    file = scenario(tmp_path, "pig", function(tmp_path, name, ""), "hold-at", games=9)
    write(tmp_path, {f"old/{command}": f"#!/bin/sh\necho {version}"})
    (tmp_path / "old" / command).chmod(0o700)
    for path, said in [("old", f'says "{version}"'), ("none", "cannot be run")]:
        done = dicegame("run", file, env={"PATH": str(tmp_path / path), "DICEGAME_PYTHON": ""}, status=1)
        assert f"needs {command} {needed} or later" in done.stderr and said in done.stderr
        assert "forfeit" not in done.stdout


@pytest.mark.parametrize(
    "name, source, said",
    [
        ("a.py", "def strategy(a, b, c):\n    return 1 / a", "by zero, at a.py line 2: return 1 / a"),
        ("a.py", "\ndef strategy(a, b, c)\n    pass", "SyntaxError: expected ':', at a.py line 2"),
        ("a.py", "def play(a, b, c): pass", "has no function strategy in a.py; rename play"),
        ("a.py", "def strategy(a, b): pass", "has the wrong number of parameters"),
        (
            "a.py",
            "def strategy(a, b, c):\n    if c > 9:\n        return 1\n    return 'r'",
            "line 3: return 1;",
        ),
        ("a.py", "def strategy(a, b, c):\n    print('roll')", "returned None, which is no legal move"),
        ("a.py", "name = input()", "line 1: name = input(); no one types"),
        ("a.py", "print(1 / 0)", "line 1: print(1 / 0); that ran as the file loaded, so unless strategy"),
        ("a.py", "exit()", 'put it under `if __name__ == "__main__":`'),
        ("a.py", "def strategy(a, b, c):\n    exit()", "SystemExit: None, at a.py line 2"),
        ("a.js", "function strategy() {\n  return x;\n}", "x is not defined, at a.js line 2: return x;"),
        ("a.js", "\nconst strategy = (;", "SyntaxError: Unexpected token ';', at a.js line 2"),
        ("a.mjs", "\nexport const strategy = (;", "SyntaxError: Unexpected token ';', at a.mjs line 2"),
        ("é (1)/a.mjs", "export function strategy() {\n  return x;\n}", "at a.mjs line 2: return x;"),
        ("a.js", "const fs = require('fs');\nfs.readFileSync(`${__dirname}/b:1`);", "at a.js line 2: fs."),
        ("a.js", "const strategy = () => new Promise(() => {});", "a promise that nothing will settle"),
        ("a.py", "async def strategy(a, b, c):\n    return 1", "no legal move, at a.py line 2: return 1"),
        ("a.js", "function play() {}", "has no function strategy in a.js"),
        (
            "a.js",
            "\nconst strategy = () => true;",
            "returned true, which is no legal move, from the function at a.js line 2",
        ),
    ],
)
def test_a_broken_function_is_told_its_own_line(tmp_path, name, source, said):
    fault = fault_of(tmp_path, function(tmp_path, name, source))
    assert said in fault["cause"] and "<string>" not in fault["stderr"] and "[eval]" not in fault["stderr"]


def test_a_forfeit_names_the_exception_and_not_its_note(tmp_path):
    source = (
        'def strategy(*_):\n    error = ValueError("no")\n    error.__notes__ = ["hint"]\n    raise error'
    )
    assert fault_of(tmp_path, function(tmp_path, "a.py", source))["cause"].startswith("raised ValueError: no")


NUMBER_AMONG_TEXT = "looks for the number 5 among moves, which are text, at bot.{} line 2"


@pytest.mark.parametrize(
    "kind, name, source, said",
    [
        (
            "pig",
            "bot.py",
            "def strategy(own, turn):\n    pass",
            "called with 3, at bot.py line 1: def strategy",
        ),
        (
            "pig",
            "bot.py",
            "def strategy(self, a, b, c):\n    pass",
            "write def strategy(own_score, other_score, ",
        ),
        ("pig", "bot.py", "\0".join(AT_TWENTY), "bot.py is not plain text; save it as UTF-8"),
        ("hog", "bot.py", "def strategy(a, b, c):\n    pass", "write def strategy(state, moves)"),
        ("hog", "bot.js", "const strategy = (a, b, c) => c[0];", "called as strategy(state, moves)"),
        ("pig", "bot.py", "name = input('Name? ')\n" + AT_TWENTY, "put input() under `if __name__"),
        ("hog", "bot.py", "def strategy(state, moves):\n    return moves[moves.index(5)]", NUMBER_AMONG_TEXT),
        (
            "hog",
            "bot.py",
            "def strategy(state, moves):\n    if 5 in moves:\n        return 5",
            NUMBER_AMONG_TEXT,
        ),
        (
            "hog",
            "bot.js",
            "const strategy = (state, moves) =>\n  moves[moves.indexOf(5)];",
            NUMBER_AMONG_TEXT,
        ),
        ("hog", "bot.py", "def strategy(state, moves):\n    return moves[0] + 1", "use int(move)"),
        ("hog", "bot.py", "def strategy(state, moves):\n    return moves[0] > 1", "use int(move)"),
    ],
)
def test_a_common_slip_is_told_in_the_student_s_words(tmp_path, kind, name, source, said):
    file = scenario(tmp_path, kind, function(tmp_path, name, source), "random", games=2)
    assert said.format(name[4:]) in result("run", file, status=3)["matches"][0]["fault"]["cause"]


def test_a_number_that_is_never_found_is_warned_of_in_the_log(tmp_path):
    source = (
        "def strategy(state, moves):\n    return 5 if 5 in moves else pickle.loads(pickle.dumps(moves))[3]\n"
    )
    bot = function(tmp_path, "bot.py", source + "import pickle")
    played = result("run", scenario(tmp_path, "hog", bot, "random", games=20), "--logs", tmp_path)
    assert wins(played) == wins(result("play", "hog", "fixed:4", "random", "--games", 20, "--seed", 2026))
    assert (tmp_path / "bot.log").read_text().count(NUMBER_AMONG_TEXT.format("py")) == 1
