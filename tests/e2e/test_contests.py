"""Submissions as students write them, and what their teacher gets back."""

import csv
import io
import json
import os
import subprocess
import sys

import pytest

from submissions import AT_TWENTY, at_twenty, duel, fault_of, function, write
from support import ROOT, SCENARIOS, dicegame, node, pig_bot, program, refusal, result, scenario, wins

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


def class_of(folder, entry, **top):
    teacher = {"name": "Teacher", "strategy": "keep-pace"}
    return scenario(folder, "pig", entry, teacher, tail="[tournament]\n", **{"games": 200, **top})


def grades(*args, status=0):
    said = dicegame(*args, "--format", "csv", "--table", "grades", status=status).stdout
    return {row["name"]: row for row in csv.DictReader(io.StringIO(said))}


def test_a_forfeit_labels_its_question_and_replays_that_game(tmp_path):
    source = AT_TWENTY.replace("    ", "    assert turn != 17 or own < 50\n    ")
    file = scenario(tmp_path, "pig", function(tmp_path, "a.py", source, pure=True), "hold-at", games=200)
    said = dicegame("run", file, status=3).stdout
    assert ", turn total 17, own score " in said
    command = said.partition("That game: dicegame ")[2].splitlines()[0]
    assert "a.py line 2: assert" in dicegame(*command.split(), status=3).stdout


# Once it has answered, what the program is found doing does not depend on how quickly it starts.
ANSWERS_ONCE = "input(); input(); print('r', flush=True)\n"


@pytest.mark.parametrize(
    "source, keys, said",
    [
        ("time.sleep(1000)", {"start_timeout": "1s"}, "start_timeout of 1 s; it was still starting"),
        (ANSWERS_ONCE + "while True: pass", {}, "it was still computing"),
        (ANSWERS_ONCE + "for line in sys.stdin: print('r')", {}, "if it did print one, it must flush"),
        ("input(); input(); print('ro\\u200bll', flush=True); input()", {}, 'answered "ro\\u200bll"'),
        (ANSWERS_ONCE + "for line in sys.stdin: print('I roll')", {"lenient": True}, "is just the move"),
    ],
)
def test_a_silent_program_is_told_what_it_was_doing(tmp_path, source, keys, said):
    fault = fault_of(tmp_path, program(tmp_path, source, **{"timeout": "1s", **keys}))
    assert said in fault["cause"]
    assert ('bot.py", line 3' in fault["stderr"]) == ("computing" in said)


USES = "held = bytes([1]) * {} * 10**6\n"
THREE_CHILDREN = "for _ in range(3):\n    if os.fork() == 0:\n        {}time.sleep(1000)\n"


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "before",
    [
        USES.format(150),
        THREE_CHILDREN.format("os.setsid(); " + USES.format(50).replace("\n", "; ")),
        "import mmap\nshared = mmap.mmap(-1, 150 * 10**6)\nfor _ in range(150): shared.write(bytes(10**6))\n",
    ],
    ids=["one process", "several", "shared memory"],
)
def test_memory_limits_all_of_a_program_s_processes_together(tmp_path, before):
    bot = pig_bot(tmp_path, before=before + "time.sleep(1000)", memory="100MB", timeout="2min")
    assert "used more than its `memory` of 100 MB" in fault_of(tmp_path, bot)["cause"]


@pytest.mark.parametrize(
    "before",
    [
        "import mmap\nreserved = mmap.mmap(-1, 10**9, mmap.MAP_PRIVATE)\n",
        USES.format(50) + THREE_CHILDREN.format(""),
    ],
    ids=["reserved", "shared by forks"],
)
def test_memory_counts_neither_what_is_only_reserved_nor_a_page_twice(tmp_path, before):
    bot = pig_bot(tmp_path, before=before + "time.sleep(0.2)", memory="100MB")
    assert wins(duel(tmp_path, bot)) == at_twenty()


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
        {"before": "time.sleep(2.5)", "timeout": "2s"},
        {"before": 'sys.stdout.write("\\ufeff")'},
        {"before": 'import atexit; atexit.register(print, "roll\\nGoodbye")'},
        {"lenient": True, "answer": f"print({MOVE})"},
        {"lenient": True, "answer": f'print("Roll or hold? ", end=""); print({MOVE})'},
        {"lenient": True, "answer": f'print("I will:", {MOVE}); print({MOVE})', "before": 'print("Hi!")'},
    ],
)
def test_a_program_that_works_plays(tmp_path, keys):
    assert wins(duel(tmp_path, pig_bot(tmp_path, **keys))) == at_twenty()


THINKS = """import threading
def think():
    until = time.thread_time() + 0.003
    while time.thread_time() < until: pass
def on_a_thread(work):
    thread = threading.Thread(target=work)
    thread.start()
    thread.join()
"""


@pytest.mark.parametrize("move", ["think()", "on_a_thread(think)"])
def test_waiting_for_a_core_is_not_thinking(tmp_path, move):
    """Its 100 moves take 0.3 s of a core of which it gets a tenth."""
    core = min(os.sched_getaffinity(0))
    yields = f"os.sched_setaffinity(0, [{core}]); os.nice(10)\n"
    bot = pig_bot(tmp_path, f"{move}; print('r', flush=True)", yields + THINKS, time_budget="1.5s")
    file = scenario(tmp_path, "pig", bot, game={"goal": 1}, games=100)
    with subprocess.Popen(["taskset", "-c", str(core), "sh", "-c", "while :; do :; done"]) as rival:
        try:
            assert result("run", file)["matches"][0]["games"] == 100
        finally:
            rival.kill()


def test_sleeping_on_a_short_thread_is_thinking(tmp_path):
    move = "on_a_thread(lambda: think() or time.sleep(0.03)); print('r', flush=True)"
    file = scenario(
        tmp_path, "pig", pig_bot(tmp_path, move, THINKS, time_budget="1s"), game={"goal": 1}, games=100
    )
    assert "time_budget" in result("run", file, status=3)["matches"][0]["fault"]["cause"]


def test_a_bot_that_cannot_start_is_found_out_once(tmp_path):
    stuck = {"name": "Bot", "command": ["sh", "-c", "printf x >> starts; sleep 1000"], "start_timeout": "2s"}
    file = scenario(tmp_path, "pig", stuck, {"strategy": "hold-at", "count": 23}, tail="[tournament]\n")
    assert grades("run", file, "--threads", 1, status=3)["Bot"]["forfeits"] == "23"
    assert (tmp_path / "starts").read_text() == "x"


def test_a_bot_gets_time_to_save_or_a_warning(tmp_path):
    def said_if_saving_takes(seconds, **keys):
        saves = f"lambda: time.sleep({seconds}) or open('model', 'w').write('saved')"
        bot = pig_bot(tmp_path, before=f"import atexit; atexit.register({saves})", **keys)
        return dicegame("run", scenario(tmp_path, "pig", bot, "hold-at", games=2)).stderr

    assert "Bot was stopped 1 s after its input had ended" in said_if_saving_takes(1000)
    assert said_if_saving_takes(1.5, exit_timeout="2min") == ""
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


@pytest.mark.parametrize(
    "keys",
    [
        {"build": ["cc", "{file}", "-o", "bot"], "command": ["./bot"]},
        {"build": ["cc", "{file}", "-o", "bot"], "command": ["./bot", "{file}", "{scratch}"]},
        {"build": ["cc", "{file}", "-o", "../../bot"], "command": ["../../bot"], "directory": "{folder}"},
        {"build": ["javac", "-d", ".", "{file}"], "command": ["java", "Bot"]},
    ],
)
def test_builds_that_would_overwrite_each_other_are_refused(tmp_path, keys):
    write(tmp_path, {"in/ann/bot.c": IN_C, "in/bob/bot.c": IN_C})
    said = refusal("check", class_of(tmp_path, {"each": "in/*/bot.c", **keys}))
    assert 'the builds of "ann" and "bob" would overwrite' in said and "{scratch}/bot" in said


@pytest.mark.parametrize("product, status", [("Helper.class", 1), ("helper.o", 0)])
def test_a_build_that_overwrites_another_s_class_stops_the_run(tmp_path, product, status):
    bot = (ROOT / "examples/program/bot.py").read_text()
    write(tmp_path, {"in/ann.py": bot, "in/bob.py": bot.replace("20", "2")})
    build = ["env", "python3", "-c", "import shutil, sys; shutil.copy(*sys.argv[1:])", "{file}", product]
    file = class_of(tmp_path, {"each": "in/*.py", "build": build, "command": ["python3", "{file}"]}, games=2)
    said = dicegame("run", file, status=status).stderr
    assert (f'{product}", so one would play with the other' in said) == (status == 1)


def test_java_is_told_how_much_memory_it_has(tmp_path):
    bot = pig_bot(tmp_path, before="assert '-Xmx333m' in os.environ['JAVA_TOOL_OPTIONS']", memory="500MB")
    assert wins(duel(tmp_path, bot)) == at_twenty()


def test_a_program_is_not_charged_for_the_memory_of_dicegame(tmp_path):
    """Until its exec it is a copy of a process that has solved Pig to 300."""
    bots = {
        "command": ["sh", "-c", "read rules; while read asked; do echo r; done"],
        "memory": "5MB",
        "count": 6,
    }
    file = scenario(
        tmp_path, "pig", "optimal", bots, game={"goal": 300, "max_decisions": 5}, tail="[tournament]"
    )
    assert not any("fault" in match for match in result("run", file, status=3)["matches"])


def test_a_build_may_write_beside_its_own_source_but_not_differently_at_each_point(tmp_path):
    write(tmp_path, {"in/ann/bot.c": IN_C, "in/bob/bot.c": IN_C})
    keys = {"build": ["cc", "{file}", "-o", "bot"], "command": ["./bot"], "directory": "{folder}"}
    file = class_of(tmp_path, {"each": "in/*/bot.c", **keys})
    assert ": ok, 3 matches" in dicegame("check", file).stdout
    swept = 'sweep.player.ann.build=[["cc", "bot.c", "-o", "bot"], ["cc", "-DBOLD", "bot.c", "-o", "bot"]]'
    assert 'the builds of "ann" would overwrite' in refusal("check", file, "--set", swept)


def test_a_setting_can_name_one_player_of_each(tmp_path):
    wavers = "import random\nstrategy = lambda *_: random.choice('rh')"
    write(tmp_path, {"in/kim.py": wavers, "in/lee.py": wavers})
    file = class_of(tmp_path, {"each": "in/*.py", "function": "strategy", "pure": True}, games=20)
    rows = grades("run", file, "--set", "player.kim.pure=false", status=3)
    assert (rows["kim"]["forfeits"], rows["lee"]["forfeits"]) == ("0", "2")
    assert 'did you mean "kim"' in refusal("check", file, "--set", "player.kin.pure=false")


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
    file = class_of(tmp_path, {"each": "in/*.py", "function": "strategy"}, games=120)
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
    file = class_of(tmp_path, {"each": "*/main.py", "function": "strategy"}, games=5)

    def kept():
        return dicegame("run", file, "--checkpoint", tmp_path / "saved").stderr

    assert kept() == "" and "kept 6 of 6" in kept()
    write(tmp_path, {"bob/helper.py": AT_TWENTY.replace("20", "25")})
    assert "kept 3 of 6" in kept()
    write(tmp_path, {"dee/main.py": AT_TWENTY})
    assert "kept 6 of 10" in kept()


@pytest.mark.sanitized
def test_a_checkpoint_follows_a_student_s_data_unless_the_bot_wrote_it(tmp_path):
    main = "limit = int(open('data/limit').read())\nopen('log', 'a').write('x')\n"
    main += AT_TWENTY.replace("20", "limit")
    for name in "ann", "bob":
        write(tmp_path, {f"{name}/main.py": main, f"{name}/data/limit": "20"})
    write(tmp_path, {"bob/log": "from a trial at home"})
    file = class_of(tmp_path, {"each": "*/main.py", "function": "strategy"}, games=20)

    def resumed():
        done = dicegame("run", file, "--checkpoint", tmp_path / "saved", "--format", "json")
        assert wins(json.loads(done.stdout)) == wins(result("run", file))
        return done.stderr

    assert "changed during this run, and is taken for a bot's own output" in resumed()
    assert resumed() == "kept 3 of 3 matches from the checkpoint\n"
    write(tmp_path, {"bob/data/limit": "2"})
    os.utime(tmp_path / "bob/data/limit", (10**9, 10**9))  # so that only its contents can tell
    assert resumed() == "kept 1 of 3 matches from the checkpoint\n"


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


def test_functions_are_custom_code_that_only_a_node_s_owner_may_offer(tmp_path):
    ann = function(tmp_path, "ann.py", AT_TWENTY)
    file = scenario(tmp_path, "pig", ann, name="offers.toml")
    assert "function runs custom code" in refusal("run", file, "--no-custom-code")
    with node("--players", file) as there:
        assert "a node never runs" in refusal(
            "run", scenario(tmp_path, "pig", {**ann, "node": there.address})
        )
        assert wins(duel(tmp_path, {"strategy": "ann", "node": there.address})) == at_twenty()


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


def test_a_longer_start_timeout_in_a_sweep_gets_its_own_chance(tmp_path):
    bot = pig_bot(tmp_path, before="time.sleep(3)")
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
