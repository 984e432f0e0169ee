"""Submissions as students write them, and what their teacher gets back."""

import csv
import io
import json
import os
import sys

import pytest

from support import SCENARIOS, dicegame, node, pig_bot, program, refusal, result, scenario, wins

AT_TWENTY = 'def strategy(own, other, turn):\n    return "hold" if turn >= 20 else "roll"\n'
AT_TWENTY_JS = 'function strategy(own, other, turn) {\n  return turn >= 20 ? "hold" : "roll";\n}\n'
IN_C = """#include <stdio.h>
int main(void) {
  char line[999];
  int game, turn;
  if (!fgets(line, sizeof line, stdin)) return 1;
  while (!feof(stdin)) {
    printf("Your move: ");
    if (fgets(line, sizeof line, stdin)) sscanf(line, "%d %d", &game, &turn);
    puts(turn >= 20 ? "hold" : "roll");
  }
}
"""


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


def class_of(folder, entry, **top):
    teacher = {"name": "Teacher", "strategy": "keep-pace"}
    return scenario(folder, "pig", entry, teacher, tail="[tournament]\n", **{"games": 200, **top})


def grades(*args, status=0):
    said = dicegame(*args, "--format", "csv", "--table", "grades", status=status).stdout
    return {row["name"]: row for row in csv.DictReader(io.StringIO(said))}


@pytest.fixture(scope="module")
def at_twenty(tmp_path_factory):
    return wins(duel(tmp_path_factory.mktemp("duel"), "hold-at"))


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
    ],
)
def test_a_function_is_a_whole_bot(tmp_path, files, at_twenty):
    write(tmp_path, files)
    entry = {"file": next(iter(files)), "function": "strategy", "memory": "500MB"}
    assert wins(duel(tmp_path, entry)) == at_twenty


def test_a_function_s_name_may_have_any_letters(tmp_path, at_twenty):
    write(tmp_path, {"a.py": AT_TWENTY.replace("strategy", "stratégie")})
    assert wins(duel(tmp_path, {"file": "a.py", "function": "stratégie"})) == at_twenty


@pytest.mark.parametrize(
    "name, source",
    [
        ("a.py", 'def strategy(state, moves):\n    return 5 if state["seat"] in (0, 1) else moves[0]'),
        ("a.js", "const strategy = (state, moves) => (state.scores[state.seat] >= 0 ? moves[4] : 1);"),
    ],
)
def test_a_function_plays_a_turn_game(tmp_path, name, source):
    def played(player):
        return wins(result("run", scenario(tmp_path, "hog", player, "random", games=200, seating="rotate")))

    assert played(function(tmp_path, name, source)) == played("fixed")


@pytest.mark.parametrize(
    "name, source",
    [
        ("a.py", 'import random\nstrategy = lambda *_: random.choice(["roll", "hold"])'),
        ("a.js", 'const strategy = () => (Math.random() < 0.5 ? "roll" : "hold");'),
    ],
)
def test_a_function_s_random_numbers_follow_the_seed(tmp_path, name, source):
    first, second = (duel(tmp_path, function(tmp_path, name, source))["matches"] for _ in range(2))
    assert first == second


@pytest.mark.parametrize(
    "name, source, said",
    [
        ("a.py", "def strategy(a, b, c):\n    return 1 / a", "by zero, at a.py line 2: return 1 / a"),
        ("a.py", "\ndef strategy(a, b, c)\n    pass", "SyntaxError: expected ':', at a.py line 2"),
        ("a.py", "def play(a, b, c): pass", "has no function strategy in a.py; rename play"),
        ("a.py", "def strategy(a, b): pass", "takes 2 positional arguments but 3 were given"),
        (
            "a.py",
            "def strategy(a, b, c):\n    if c > 9:\n        return 1\n    return 'r'",
            "line 3: return 1;",
        ),
        ("a.py", "def strategy(a, b, c):\n    print('roll')", "returned None, which is no legal move"),
        ("a.py", "name = input()", "line 1: name = input(); a function takes its arguments"),
        ("a.py", "def strategy(a, b, c):\n    exit()", "SystemExit: None, at a.py line 2"),
        ("a.js", "function strategy() {\n  return x;\n}", "x is not defined, at a.js line 2: return x;"),
        ("a.js", "\nfunction strategy( {", "SyntaxError"),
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


def test_a_forfeit_labels_its_question_and_replays_that_game(tmp_path):
    source = AT_TWENTY.replace("    ", "    assert turn != 17 or own < 50\n    ")
    file = scenario(tmp_path, "pig", function(tmp_path, "a.py", source, pure=True), "hold-at", games=200)
    said = dicegame("run", file, status=3).stdout
    assert ", turn total 17, own score " in said
    command = said.partition("That game: dicegame ")[2].splitlines()[0]
    assert "a.py line 2: assert" in dicegame(*command.split(), status=3).stdout


@pytest.mark.parametrize(
    "source, keys, said",
    [
        ("time.sleep(1000)", {}, "start_timeout of 500 ms; it was still starting"),
        ("input(); input()\nwhile True: pass", {}, "it was still computing"),
        ("for line in sys.stdin: pass", {}, "waiting for input; if it did print one, it must flush"),
        ("input(); input(); print('ro\\u200bll', flush=True); input()", {}, 'answered "ro\\u200bll"'),
        ("x = bytearray(10**9)", {"memory": "200MB"}, "its `memory` is 200 MB"),
        (
            "input()\nfor line in sys.stdin: print('I roll')",
            {"lenient": True},
            "a line that is just the move",
        ),
    ],
)
def test_a_silent_or_greedy_program_is_told_what_it_was_doing(tmp_path, source, keys, said):
    assert said in fault_of(tmp_path, program(tmp_path, source, start_timeout="500ms", **keys))["cause"]


@pytest.mark.parametrize(
    "first_line, said", [("#!/bin/sh\r", "its lines end as on Windows"), ("#!/no/sh", '"/no/sh" is missing')]
)
def test_a_script_that_cannot_start_is_told_why(tmp_path, first_line, said):
    write(tmp_path, {"bot": first_line + "\n"})
    (tmp_path / "bot").chmod(0o700)
    assert said in fault_of(tmp_path, {"command": ["./bot"]})["cause"]


MOVE = '"hold" if turn_total >= 20 else "roll"'


@pytest.mark.parametrize(
    "keys",
    [
        {"before": "time.sleep(0.6)", "timeout": "300ms"},
        {"before": 'sys.stdout.write("\\ufeff")'},
        {"before": 'import atexit; atexit.register(print, "roll\\nGoodbye")'},
        {"lenient": True, "answer": f"print({MOVE})"},
        {"lenient": True, "answer": f'print("Roll or hold? ", end=""); print({MOVE})'},
        {"lenient": True, "answer": f'print("I will:", {MOVE}); print({MOVE})', "before": 'print("Hi!")'},
    ],
)
def test_a_program_that_works_plays(tmp_path, keys, at_twenty):
    assert wins(duel(tmp_path, pig_bot(tmp_path, **keys))) == at_twenty


def test_waiting_for_a_core_is_not_thinking(tmp_path):
    thinks = "until = time.process_time() + 0.15\nwhile time.process_time() < until: pass"
    one_core = f"os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    bot = pig_bot(tmp_path, before=one_core + thinks, start_timeout="700ms", count=5)
    assert result("run", scenario(tmp_path, "pig", bot, games=2, tail="[tournament]\n"), "--threads", 4)[
        "complete"
    ]


def test_a_bot_that_cannot_start_is_found_out_once(tmp_path):
    stuck = program(tmp_path, "open('starts', 'a').write('x')\ntime.sleep(1000)", start_timeout="500ms")
    file = scenario(tmp_path, "pig", stuck, {"strategy": "hold-at", "count": 23}, tail="[tournament]\n")
    assert grades("run", file, "--threads", 1, status=3)["Bot"]["forfeits"] == "23"
    assert (tmp_path / "starts").read_text() == "x"


def test_a_bot_gets_time_to_save_or_a_warning(tmp_path):
    saves = "import atexit; atexit.register(lambda: time.sleep(1.5) or open('model', 'w').write('saved'))"
    file = scenario(tmp_path, "pig", pig_bot(tmp_path, before=saves), "hold-at", games=2)
    assert "Bot was stopped 1 s after its input had ended" in dicegame("run", file).stderr
    assert dicegame("run", file, "--set", "player.Bot.exit_timeout=60s").stderr == ""
    assert (tmp_path / "model").read_text() == "saved"


def test_a_folder_of_c_is_built_once_and_a_broken_one_forfeits_with_the_compiler_s_words(tmp_path):
    write(tmp_path, {"in/ann/bot.c": IN_C, "in/b b/bot.c": IN_C, "in/cy/bot.c": "int main(void) { oops }"})
    entry = {
        "each": "in/*/bot.c",
        "build": ["sh", "-c", 'echo >> builds; cc "$0" -o "$1"', "{file}", "{scratch}/bot"],
        "command": ["{scratch}/bot"],
        "directory": "{folder}",
        "lenient": True,
    }
    (tmp_path / "scratch").mkdir()
    said = dicegame(
        "run",
        class_of(tmp_path, entry),
        "--format",
        "json",
        status=3,
        env={"TMPDIR": str(tmp_path / "scratch")},
    )
    (tmp_path / "saved.json").write_text(said.stdout)
    rows = grades("report", tmp_path / "saved.json")
    assert [(name, row["forfeits"]) for name, row in sorted(rows.items())] == [
        ("Teacher", "0"), ("ann", "0"), ("b b", "0"), ("cy", "3"),
    ]  # fmt: skip
    assert rows["cy"]["cause"].startswith("could not be built: bot.c:1:") and rows["ann"]["cause"] == ""
    assert [each.read_text() for each in tmp_path.glob("in/*/builds")] == ["\n"] * 3
    assert list((tmp_path / "scratch").iterdir()) == []


def test_pure_programs_that_differ_only_in_their_builds_are_told_apart(tmp_path):
    write(tmp_path, {"ann/bot.c": IN_C, "bob/bot.c": IN_C.replace("20", "2")})
    entry = {"each": "*/bot.c", "build": ["cc", "{file}", "-o", "{scratch}/a"], "command": ["{scratch}/a"]}
    rows = grades(
        "odds", class_of(tmp_path, {**entry, "lenient": True, "pure": True}), "--set", "game.goal=30"
    )
    assert float(rows["ann"]["win_rate"]) > float(rows["bob"]["win_rate"]) + 0.1


def test_logs_are_kept_for_each_player_within_their_limit(tmp_path):
    write(
        tmp_path,
        {
            "in/ann.py": 'print("ann \\x1b[2J")\n' + AT_TWENTY,
            "in/bob.py": AT_TWENTY.replace("    ", "    print('x' * 999); "),
            "in/cy.py": AT_TWENTY,
        },
    )
    file = class_of(tmp_path, {"each": "in/*.py", "function": "strategy"})
    dicegame("run", file, "--logs", tmp_path / "logs")
    logs = {each.name: each.read_text() for each in (tmp_path / "logs").iterdir()}
    assert logs["ann.log"].count("ann \\x1b[2J\n") == 3 and logs["cy.log"] == ""
    assert 2**23 < len(logs["bob.log"]) < 10 * 2**20 + 100 and logs["bob.log"].endswith("10 MiB ---\n")
    assert "ann | ann \\x1b[2J" in dicegame("run", file, "--match", "ann,cy", "--games", 1).stderr
    assert "there are none here" in refusal("pig", "hold-at", "--logs", tmp_path / "none")


def test_a_checkpoint_follows_a_student_s_sources_and_not_what_running_leaves(tmp_path):
    main = "from helper import strategy\nimport time\nopen('model.json', 'w').write(str(time.time()))"
    for name in "ann", "bob", "cy":
        write(tmp_path, {f"{name}/main.py": main, f"{name}/helper.py": AT_TWENTY})
    file = class_of(tmp_path, {"each": "*/main.py", "function": "strategy"})

    def kept():
        return dicegame("run", file, "--checkpoint", tmp_path / "saved").stderr

    assert kept() == "" and "kept 6 of 6" in kept()
    write(tmp_path, {"bob/helper.py": AT_TWENTY.replace("20", "25")})
    assert "kept 3 of 6" in kept()
    write(tmp_path, {"dee/main.py": AT_TWENTY})
    assert "kept 6 of 10" in kept()


@pytest.mark.parametrize(
    "keys, said",
    [
        ({"function": "strategy"}, "a function needs its file"),
        ({"file": "b.py", "function": "strategy"}, 'there is no file "b.py"'),
        ({"file": "a.rb", "function": "strategy"}, "neither Python nor JavaScript"),
        ({"file": "a.py", "function": "strategy()"}, "use just its name"),
        ({"file": "a.py", "function": "strategy", "lenient": True}, "does not apply to a function"),
        ({"file": "a.py", "strategy": "hold-at"}, "it is for a player with a command"),
        ({"command": ["true"], "memory": "lots"}, 'such as "500MB"'),
    ],
)
def test_wrong_keys_are_refused_with_the_remedy(tmp_path, keys, said):
    write(tmp_path, {"a.py": "", "a.rb": ""})
    assert said in refusal("check", scenario(tmp_path, "pig", keys))


def test_functions_are_custom_code_that_only_a_node_s_owner_may_offer(tmp_path, at_twenty):
    ann = function(tmp_path, "ann.py", AT_TWENTY)
    file = scenario(tmp_path, "pig", ann, name="offers.toml")
    assert "function runs custom code" in refusal("run", file, "--no-custom-code")
    with node("--players", file) as there:
        assert "a node never runs" in refusal(
            "run", scenario(tmp_path, "pig", {**ann, "node": there.address})
        )
        assert wins(duel(tmp_path, {"strategy": "ann", "node": there.address})) == at_twenty


@pytest.mark.parametrize(
    "command",
    [
        ["run", SCENARIOS / "pig-hold-20-vs-25.toml", "--games", 1000, "--exact"],
        ["run", SCENARIOS / "pig-tournament.toml", "--games", 100, "--set", "seating=mirror"],
        ["run", SCENARIOS / "pig-tournament.toml", "--games", 100, "--match", 3],
        ["odds", SCENARIOS / "pig-fair-head-start.toml"],
        ["-n", 3, "--games", 100, "--exact"],
        ["play", "yahtzee", "greedy", "random", "--games", 50, "--set", "seating=mirror"],
        ["pig", "hold-at", "hold-at:5", "--games", 9999, "--until-clear", "--set", "seating=rotate"],
        ["pig", "hold-at", f'program:command=["{sys.executable}", "-c", "input(); 1/0"]', "--games", 10],
    ],
)
def test_a_saved_result_is_printed_again_as_it_was(tmp_path, command):
    def printed(*flags):
        seed = ["--seed", 1] if command[0] != "odds" else []
        return dicegame(*command, *seed, *flags, status=3 if "program:" in str(command) else 0).stdout

    def rounded(table):
        return [[cell[:11] for cell in row] for row in csv.reader(table.splitlines())]

    saved = tmp_path / "saved.json"
    saved.write_text(printed("--format", "json"))
    assert (
        dicegame("report", saved, "--format", "text").stdout.splitlines()[:-1] == printed().splitlines()[:-1]
    )
    for table in "matches", "seats":
        flags = ["--format", "csv", "--table", table]
        assert rounded(dicegame("report", saved, *flags).stdout) == rounded(printed(*flags))


def test_grades_are_the_ranking_and_can_start_with_a_byte_order_mark(tmp_path):
    write(tmp_path, {"in/Zoë.py": AT_TWENTY, "in/=bob.py": "oops"})
    file = class_of(tmp_path, {"each": "in/*.py", "function": "strategy"})
    said = dicegame("run", file, "--format", "csv", "--table", "grades", "--bom", status=3).stdout
    assert said.startswith("\ufeffname,rank,win_rate,low,high,matches,forfeits,cause\n")
    rows = grades("run", file, status=3)
    ranking = {
        row["name"]: row
        for row in json.loads(dicegame("run", file, "--format", "json", status=3).stdout)["ranking"]
    }
    assert float(rows["Zoë"]["win_rate"]) == ranking["Zoë"]["win_rate"] and rows["Zoë"]["matches"] == "1"
    assert rows["'=bob"]["rank"] == "3" and "NameError" in rows["'=bob"]["cause"]


def test_a_forfeit_names_the_exception_and_not_its_note(tmp_path):
    source = (
        'def strategy(*_):\n    error = ValueError("no")\n    error.__notes__ = ["hint"]\n    raise error'
    )
    assert fault_of(tmp_path, function(tmp_path, "a.py", source))["cause"].startswith("raised ValueError: no")


def test_a_longer_start_timeout_in_a_sweep_gets_its_own_chance(tmp_path):
    bot = pig_bot(tmp_path, before="time.sleep(1)")
    sweep = '[sweep]\nplayer.Bot.start_timeout = ["100ms", "100s"]'
    played = result(
        "run", scenario(tmp_path, "pig", bot, "hold-at", games=2, tail=sweep), "--threads", 1, status=3
    )
    assert [match["status"] for match in played["matches"]] == ["forfeit", "finished"]


def test_a_trial_without_questions_still_has_a_time(tmp_path):
    bot = function(tmp_path, "a.py", "def strategy(state, moves):\n    return moves[0]")
    file = scenario(tmp_path, "hog", bot, "fixed", game={"max_decisions": 1})
    assert "nan" not in dicegame("check", file, "--players").stdout.replace(str(file), "")
    assert "--players" in refusal("check", file, "--memory", "1GB")
