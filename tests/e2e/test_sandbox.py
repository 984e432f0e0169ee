"""Each guard of the sandbox, against a bot that tries it on this test's own files, processes and listener."""

import os
import re
import shutil
import socket
import subprocess
import sys
import uuid

import pytest

import dicegame as package
from submissions import AT_TWENTY, AT_TWENTY_JS, at_twenty, duel, fault_of, function, write
from support import (
    ROOT,
    descendants,
    dicegame,
    finish,
    in_shell,
    is_alive,
    pig_bot,
    refusal,
    result,
    running,
    scenario,
    unshare,
    wait_until,
    wins,
)

FLAT, IN_FOLDERS = "{}.py", "class/{}/bot.py"
BUILT = {"build": ["cc", "{file}", "-o", "{scratch}/bot"], "command": ["{scratch}/bot"]}
AT_TWENTY_C = """#include <stdio.h>
int main(void) {
  char line[999]; int game, turn;
  for (fgets(line, 999, stdin); fgets(line, 999, stdin); fflush(stdout))
    sscanf(line, "%d %d", &game, &turn), puts(turn >= 20 ? "hold" : "roll");
}"""
AT_TWENTY_JAVA = """public class Bot {
  public static void main(String[] words) {
    var in = new java.util.Scanner(System.in);
    for (in.nextLine(); in.hasNextLine();)
      System.out.println(Integer.parseInt(in.nextLine().split(" ")[1]) >= Limit.TURN ? "hold" : "roll");
  }
}"""


def trying(deed):
    return f"""import ctypes, os, socket, subprocess, sys
try:
    {deed}
    print("it succeeded")
except (OSError, AssertionError, subprocess.SubprocessError):
    print("it failed")
{AT_TWENTY}"""


def succeeds(folder, deed, sandbox, layout=IN_FOLDERS, env=None, **keys):
    """Eve tries it, in a class with Ann, and then plays on."""
    write(folder, {layout.format("eve"): trying(deed), layout.format("ann"): AT_TWENTY, "home/key": "mine"})
    (folder / "saved").unlink(missing_ok=True)
    entry = {"each": layout.format("*"), "function": "strategy", "sandbox": sandbox, **keys}
    flags = ["--logs", folder / "logs", "--checkpoint", folder / "saved"]
    shutil.rmtree(folder / "logs", ignore_errors=True)
    result(
        "run", scenario(folder, "pig", entry, games=2), *flags, env={"HOME": f"{folder}/home", **(env or {})}
    )
    said = (folder / "logs/eve.log").read_text()
    assert "it succeeded" in said or "it failed" in said, said
    return "it succeeded" in said


def assert_guarded(folder, deed, **how):
    assert not succeeds(folder, deed, True, **how)
    assert succeeds(folder, deed, False, **how)


@pytest.mark.parametrize("layout", [FLAT, IN_FOLDERS])
@pytest.mark.parametrize("target", ["RIVAL", "scenario.toml", "saved", "home/key", "logs/eve.log"])
def test_a_bot_reads_nothing_of_the_others(tmp_path, layout, target):
    target = tmp_path / target.replace("RIVAL", layout.format("ann"))
    assert_guarded(tmp_path, f"open('{target}').read()", layout=layout)


@pytest.mark.parametrize(
    "deed",
    [
        "os.remove('FOLDER/home/key')",
        "open('FOLDER/class/ann/notes', 'w')",
        "open('notes', 'w')",
        "open('FOLDER/data/table', 'a')",
        "assert os.environ.get('SECRET')",
        "assert b'SECRET' in open(f'/proc/{os.getppid()}/environ', 'rb').read()",
        "os.openpty()",
    ],
)
def test_a_bot_changes_nothing_and_has_nothing_of_the_user_s(tmp_path, deed):
    write(tmp_path, {"data/table": "1"})
    assert_guarded(tmp_path, deed.replace("FOLDER", str(tmp_path)), env={"SECRET": "1"}, readable=["data"])


def test_only_scratch_can_be_written(tmp_path):
    mounts = (
        "[each.split()[4] for each in open('/proc/self/mountinfo') if 'rw' in each.split()[5].split(',')]"
    )
    assert succeeds(tmp_path, f"assert {mounts} == [os.environ['TMPDIR']]", True)


def test_a_bot_mounts_nothing(tmp_path):
    assert_guarded(tmp_path, f"subprocess.run({unshare('--mount') + ['true']}, check=True)")


def test_a_bot_sees_and_signals_no_other_process(tmp_path):
    with running("600", program="sleep") as other:
        assert_guarded(tmp_path, f"assert b'600' in open('/proc/{other.pid}/cmdline', 'rb').read()")
        assert_guarded(tmp_path, f"os.kill({other.pid}, 15)")
        assert other.wait() == -15


@pytest.mark.parametrize("family", ["AF_INET", "AF_UNIX"])
def test_a_bot_reaches_no_listener(tmp_path, family):
    with socket.socket(getattr(socket, family)) as listener:
        listener.bind(("127.0.0.1", 0) if family == "AF_INET" else f"\0dicegame-test-{uuid.uuid4()}")
        listener.listen()
        assert_guarded(tmp_path, f"socket.socket(socket.{family}).connect({listener.getsockname()!r})")


@pytest.mark.parametrize("sandbox", [True, False])
def test_a_bot_has_no_terminal(tmp_path, sandbox):
    source = trying("assert open('/proc/self/stat').read().split()[6] != '0'; open('/dev/tty', 'w')")
    file = scenario(
        tmp_path, "pig", function(tmp_path, "eve.py", source, sandbox=sandbox), "hold-at", games=2
    )
    ours, its = os.openpty()
    with running("run", file, "--logs", tmp_path, within=["setsid", "--ctty", "--wait"], stdin=its) as run:
        finish(run)
    os.close(ours), os.close(its)
    assert ("it succeeded" in (tmp_path / "eve.log").read_text()) != sandbox


@pytest.mark.parametrize(
    "start",
    [
        "subprocess.Popen(['sleep', '60'])",
        "threading.Thread(target=time.sleep, args=[60], daemon=True).start()",
    ],
)
def test_processes_and_threads_are_limited(tmp_path, start):
    before = f"import threading\nfor _ in range(300): {start}\n"
    assert wins(duel(tmp_path, pig_bot(tmp_path, before=before))) == at_twenty()
    bot = pig_bot(tmp_path, before=before + "time.sleep(60)", sandbox=True)
    assert "limit of 256 processes and threads" in fault_of(tmp_path, bot)["cause"]


@pytest.mark.parametrize(
    "deed",
    [
        "open('big', 'wb', 0).write(bytes(3_000_000)) == 3_000_000 or open('')",
        "[open(f'{n}', 'w').close() for n in range(21_000)]",
    ],
)
def test_scratch_is_limited(tmp_path, deed):
    assert_guarded(tmp_path, deed, directory="{scratch}", scratch_size="2MB")


def test_scratch_is_a_player_s_own_and_lasts_for_the_run(tmp_path):
    note = "import os\nopen('notes', 'a').write(__file__[-6])\nprint('notes:', open('notes').read())\n"
    write(tmp_path, {"ann.py": note + AT_TWENTY, "eve.py": note + AT_TWENTY})
    entry = {"each": "*.py", "function": "strategy", "sandbox": True, "directory": "{scratch}"}
    file = scenario(tmp_path, "pig", entry, "hold-at", games=2, tail="[tournament]")
    result("run", file, "--logs", tmp_path, "--threads", 1)
    assert "notes: aa\n" in (tmp_path / "ann.log").read_text()
    assert "notes: ee\n" in (tmp_path / "eve.log").read_text()


def test_a_link_in_a_folder_leads_nowhere_new(tmp_path):
    (tmp_path / "class/eve").mkdir(parents=True)
    (tmp_path / "class/eve/peek").symlink_to("../ann/bot.py")
    assert_guarded(tmp_path, "open('peek').read()")


@pytest.mark.parametrize(
    "layout, link, target",
    [
        (FLAT, "eve.py", "ann.py"),
        (IN_FOLDERS, "class/eve/bot.py", "../ann/bot.py"),
        (IN_FOLDERS, "class/eve", "ann"),
        ("class/{}/src/bot.py", "class/eve", "ann"),
    ],
)
def test_a_submission_that_is_a_link_to_another_forfeits(tmp_path, layout, link, target):
    write(tmp_path, {layout.format("ann"): AT_TWENTY})
    (tmp_path / link).parent.mkdir(exist_ok=True)
    (tmp_path / link).symlink_to(target)
    file = scenario(tmp_path, "pig", {"each": layout.format("*"), "function": "strategy"}, games=2)
    result("run", file)
    for who in "*", "eve":
        fault = result("run", file, "--set", f"player.{who}.sandbox=true", status=3)["matches"][0]["fault"]
        assert fault["player"] == "eve" and "behind a link" in fault["cause"]


def test_the_teacher_s_own_links_are_followed(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "class").symlink_to("elsewhere")
    write(tmp_path, {"class/eve/own": "1", "class/eve/helper.py": "", "far/table": "1"})
    (tmp_path / "data").symlink_to("far")
    deed = f"import helper; open('own'); open('{tmp_path}/data/table')"
    assert succeeds(tmp_path, deed, True, readable=["data"])


def test_a_file_s_name_opens_no_other_file(tmp_path):
    write(
        tmp_path,
        {"ann.py": "", "x ann.py": "import os, sys\nsys.exit(f'sees ann: {os.path.exists(\"ann.py\")}')"},
    )
    bot = {"file": "x ann.py", "command": ["python3", "{file}"], "sandbox": True}
    assert "sees ann: False" in fault_of(tmp_path, bot)["stderr"]


def test_a_folder_with_a_rival_s_command_is_no_player_s_own(tmp_path):
    write(tmp_path, {"f/ann.py": ""})
    eve = function(tmp_path, "f/eve.py", "open('ann.py')", sandbox=True)
    file = scenario(tmp_path, "pig", eve, {"command": ["python3", "f/ann.py"], "pure": True}, games=2)
    cause = result("run", file, status=3)["matches"][0]["fault"]["cause"]
    assert "FileNotFoundError" in cause and "in the sandbox it has its own files" in cause


def test_a_class_may_have_one_student_in_each_language(tmp_path):
    write(tmp_path, {"class/ann/bot.py": AT_TWENTY, "class/jo/bot.js": AT_TWENTY_JS})
    entries = [
        {"each": f"class/*/bot.{kind}", "function": "strategy", "sandbox": True} for kind in ("py", "js")
    ]
    file = scenario(tmp_path, "pig", *entries, games=2)
    assert [each["name"] for each in result("run", file)["matches"][0]["players"]] == ["ann", "jo"]
    for who in "*", "ann":
        assert "every player of `each`" in refusal("run", file, "--set", f'player.{who}.readable=["class"]')


def test_check_says_that_a_class_has_your_rights_until_each_player_s_entry_decides(tmp_path):
    write(tmp_path, {"class/ann/bot.py": AT_TWENTY, "class/eve/bot.py": AT_TWENTY})
    file = scenario(tmp_path, "pig", {"each": "class/*/bot.py", "function": "strategy"})

    def warns(*settings):
        return "your rights" in dicegame("check", file, *(f"--set=player.{each}" for each in settings)).stdout

    assert warns() and warns("ann.pure=false") and warns("ann.sandbox=false")
    assert not warns("*.sandbox=false") and not warns("ann.sandbox=false", "eve.sandbox=false")


def test_a_class_inside_the_system_s_folders_is_hidden_too(tmp_path):
    peek = "import os\nprint('sees', sorted(os.listdir()))\n"
    scenario(
        tmp_path, "pig", function(tmp_path, "eve.py", peek + AT_TWENTY, sandbox=True), "hold-at", games=2
    )
    script = 'mount --bind . /usr/src && "$0" run /usr/src/scenario.toml --logs logs'
    assert in_shell(script, cwd=tmp_path, within=unshare("--mount")).returncode == 0
    assert "sees ['eve.py']" in (tmp_path / "logs/eve.log").read_text()


def test_a_build_is_guarded_too(tmp_path):
    write(tmp_path, {"class/ann/bot.c": AT_TWENTY_C, "class/eve/bot.c": '#include "../ann/bot.c"'})
    file = scenario(tmp_path, "pig", {"each": "class/*/bot.c", **BUILT}, games=2)
    result("run", file)
    fault = result("run", file, "--set", "player.*.sandbox=true", status=3)["matches"][0]["fault"]
    assert fault["player"] == "eve" and "No such file" in fault["cause"]


@pytest.mark.parametrize(
    "files, keys",
    [
        ({"a/bot.py": "import numpy.linalg, dicegame\n" + AT_TWENTY}, {"function": "strategy"}),
        (
            {"a/bot.py": "import multiprocessing as m\nm.Pool(1).map(abs, [1])\n" + AT_TWENTY},
            {"function": "strategy"},
        ),
        ({"a/bot.js": "require('./b');" + AT_TWENTY_JS, "a/b.js": ""}, {"function": "strategy"}),
        ({"a/bot.c": AT_TWENTY_C}, BUILT),
        (
            {"a/Bot.java": AT_TWENTY_JAVA, "a/Limit.java": "class Limit { static int TURN = 20; }"},
            {
                "build": ["javac", "-d", "{scratch}", "-sourcepath", "{folder}", "{file}"],
                "command": ["java", "-cp", "{scratch}", "Bot"],
            },
        ),
    ],
    ids=["numpy", "workers", "node", "c", "java"],
)
def test_every_language_plays(tmp_path, files, keys):
    write(tmp_path, files)
    bot = {"file": next(iter(files)), "sandbox": True, "memory": "500MB", "pure": True, **keys}
    assert wins(duel(tmp_path, bot)) == at_twenty()


@pytest.mark.parametrize("way", ["named", "active", "shim", "by path"])
def test_a_virtual_environment_plays_even_if_it_is_the_class_s_folder(tmp_path, way):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    write(next(tmp_path.glob("lib/*/site-packages")), {"only_here.py": ""})
    write(tmp_path, {"shims/python3": f'#!/bin/sh\nexec {tmp_path}/bin/python "$@"'})
    (tmp_path / "shims/python3").chmod(0o755)
    before = "import only_here, os\nassert not os.path.exists('scenario.toml')\n"
    bot = function(tmp_path, "eve.py", before + AT_TWENTY)
    if way in ("active", "by path"):
        bot = pig_bot(
            tmp_path, before=before, command=["python3" if way == "active" else "bin/python", "bot.py"]
        )
    first = {"active": f"{tmp_path}/bin:", "shim": f"{tmp_path}/shims:"}.get(way, "")
    env = {
        "DICEGAME_PYTHON": f"{tmp_path}/bin/python" if way == "named" else "",
        "PATH": first + os.environ["PATH"],
    }
    file = scenario(tmp_path, "pig", {**bot, "sandbox": True}, "keep-pace", games=200)
    assert wins(result("run", file, env=env)) == at_twenty()


def test_a_function_from_python_plays():
    bot = {"function": lambda own, other, turn: "hold" if turn >= 20 else "roll", "sandbox": True}
    assert wins(package.play("pig", bot, "keep-pace", games=200, seed=2026).json) == at_twenty()


@pytest.mark.parametrize(
    "source, keys, said",
    [
        ("while True:\n    pass\n", {"start_timeout": "1s"}, r"stopped at bot.py line \d.*still computing"),
        ("import time\ntime.sleep(60)\n", {"start_timeout": "1s"}, "asleep or waiting"),
        ("held = b'1' * 200_000_000\nimport time\ntime.sleep(60)\n", {"memory": "50MB"}, "`memory` of 50 MB"),
        ("import os\nos.abort()\n", {}, r"killed by signal 6 \(Aborted\)"),
        ("import os\nos._exit(7)\n", {}, "exited with status 7"),
        ("import os\nos.openpty()\n", {}, r'openpty\(\); that ran as the file loaded.*"__main__":`$'),
        ("import absent\n", {}, r"import absent; in the sandbox it has .*TMPDIR$"),
    ],
    ids=["loop", "sleep", "memory", "crash", "exit", "terminal", "import"],
)
def test_a_forfeit_has_its_usual_cause(tmp_path, source, keys, said):
    assert re.search(
        said, fault_of(tmp_path, function(tmp_path, "bot.py", source, sandbox=True, **keys))["cause"]
    )


@pytest.mark.parametrize(
    "keys, said",
    [
        ({"command": ["no-such-program", "{file}"]}, 'cannot run "no-such-program"'),
        ({"command": ["{file}"]}, "its lines end as on Windows"),
        ({"command": ["sh", "{file}"], "directory": "absent"}, "there is no folder"),
        ({"command": ["./bot"], "build": ["cp", "{file}", "bot"]}, "can write only to {scratch}"),
    ],
)
def test_what_cannot_start_is_told_why(tmp_path, keys, said):
    (tmp_path / "bot.sh").write_bytes(b"#!/bin/sh\r\n")
    (tmp_path / "bot.sh").chmod(0o755)
    assert said in fault_of(tmp_path, {"file": "bot.sh", "sandbox": True, **keys})["cause"]


@pytest.mark.sanitized
def test_a_lenient_program_need_not_flush(tmp_path):
    bot = pig_bot(tmp_path, 'print("hold" if turn_total >= 20 else "roll")', lenient=True, sandbox=True)
    assert wins(duel(tmp_path, bot)) == at_twenty()


def test_nothing_outlives_a_killed_run(tmp_path):
    before = "subprocess.Popen(['sleep', '600'], start_new_session=True)\n"
    before += "print('up', file=sys.stderr)\ntime.sleep(600)"
    file = scenario(
        tmp_path, "pig", pig_bot(tmp_path, before=before, sandbox=True, timeout="1h"), "hold-at", games=2
    )
    with running("run", file, "--logs", tmp_path) as run:
        wait_until(lambda: (log := tmp_path / "Bot.log").exists() and "up" in log.read_text())
        started = descendants(run.pid)
    assert len(started) == 5 and wait_until(lambda: not any(map(is_alive, started)))


@pytest.mark.parametrize(
    "before, said",
    [
        ("echo 0 > /proc/sys/user/max_user_namespaces", "unshare failed"),
        ("mount --bind /dev/null /proc/cpuinfo", "proc"),  # as containers mask parts of it
        (
            "type -ap bwrap | xargs realpath | sort -u | xargs -n 1 mount --bind /dev/null",
            "bwrap is not installed",
        ),
    ],
)
@pytest.mark.parametrize("command", ["run", "check"])
def test_a_machine_without_a_sandbox_refuses_to_run(tmp_path, before, said, command):
    bot = function(tmp_path, "bot.py", "open('ran', 'w')\n" + AT_TWENTY, sandbox=True)
    file = scenario(tmp_path, "pig", bot, "hold-at", games=2)
    done = in_shell(f'{before} && "$0" {command} "$1"', file, cwd=tmp_path, within=unshare("--mount"))
    assert (done.returncode, done.stdout) == (1, "") and not (tmp_path / "ran").exists()
    assert said in done.stderr and "apt install bubblewrap" in done.stderr


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "keys, flags, said",
    [
        ({"readable": ["a"]}, [], "readable is for a sandbox"),
        ({"sandbox": True, "readable": ["absent"]}, [], 'there is no "absent" to read'),
        ({"sandbox": True, "readable": [".."]}, [], "holds the scenario's own folder"),
        ({"sandbox": True, "scratch_size": "lots"}, [], "use a size from 1MB on"),
        ({"sandbox": True}, ["--checkpoint", "a/saved"], '"bot" could read "a/saved" from its sandbox'),
    ],
)
def test_settings_that_would_not_guard_are_refused(tmp_path, keys, flags, said):
    file = scenario(tmp_path, "pig", function(tmp_path, "a/bot.py", AT_TWENTY, **keys), "hold-at", games=2)
    assert said in refusal("run", file, *flags, cwd=tmp_path)


def test_a_strategy_cannot_have_a_sandbox():
    assert "it is for a player with a command" in refusal("pig", "hold-at:sandbox=true", "hold-at")


def test_a_checkpoint_does_not_keep_games_that_were_played_without_the_sandbox(tmp_path):
    write(tmp_path, {"secret": "", "a/bot.py": "open('../secret')\n" + AT_TWENTY})
    bot = {"file": "a/bot.py", "function": "strategy"}
    duel(tmp_path, bot, "--checkpoint", tmp_path / "saved")
    duel(tmp_path, {**bot, "sandbox": True}, "--checkpoint", tmp_path / "saved", status=3)


def test_check_suggests_it_and_the_starters_have_it(tmp_path):
    assert "add sandbox = true" in dicegame("check", ROOT / "scenarios/pig-class.toml").stdout
    shutil.copytree(ROOT / "examples/contest/submissions", tmp_path / "submissions")
    shutil.copy(ROOT / "examples/program/bot.py", tmp_path)
    for kind, status in ("contest", 3), ("bot", 0):
        (tmp_path / "new.toml").write_text(dicegame("init", kind).stdout)
        assert "sandbox" not in dicegame("check", tmp_path / "new.toml").stdout
        assert (
            "sandbox = true" in result("run", tmp_path / "new.toml", "--games", 99, status=status)["scenario"]
        )
