"""Studies that are killed and resumed."""

import json
import os
import random
import resource
import subprocess
import sys
import time

import pytest

from support import (
    PATIENCE,
    PLUGINS,
    PROGRAM,
    ROOT,
    dicegame,
    finish,
    games_in,
    node,
    refusal,
    result,
    running,
    saved_games,
    scenario,
    untimed,
    wait_until,
    wins,
)


def test_a_tournament_survives_being_killed_at_random_moments(tmp_path):
    games = games_in(2, "pig", "hold-at", "hold-at")
    file = scenario(
        tmp_path,
        "pig",
        "hold-at",
        "keep-pace",
        "optimal",
        games=games,
        seed=None,
        tail="[tournament]\n",
    )
    checkpoint = tmp_path / "saved"
    chance = random.Random(1)
    for waits_for_a_save in [False, True, False, False, True]:
        before = saved_games(checkpoint)
        with running("run", file, "--checkpoint", checkpoint, "--threads", 1) as process:
            if waits_for_a_save:
                wait_until(lambda: saved_games(checkpoint) > before or process.poll() is not None)
            time.sleep(chance.uniform(0, 0.3))
    with node() as server:
        resumed = result("run", file, "--checkpoint", checkpoint, "--node", server.address)
    assert resumed["timing"]["games"] < 3 * games
    assert untimed(resumed) == untimed(result("run", file, "--seed", resumed["seed"]))


@pytest.mark.sanitized
@pytest.mark.parametrize("strategy, played_again", [("twenty", 3000), ("counting", 8000)])
def test_raising_games_goes_on_unless_a_player_keeps_state(tmp_path, strategy, played_again):
    run = ["run", scenario(tmp_path, "pig", strategy, "hold-at"), *PLUGINS]
    result(*run, "--games", 5000, "--checkpoint", tmp_path / "saved")
    raised = result(*run, "--games", 8000, "--checkpoint", tmp_path / "saved")
    assert raised["timing"]["games"] == played_again
    assert untimed(raised) == untimed(result(*run, "--games", 8000))


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "change, flags, said",
    [
        (str, ["--sides", 7], "another scenario"),
        (str, ["-n", 3], "another scenario"),
        (str, ["--seed", 2], "seed 1"),
        (str, ["--games", 50], "raised"),
        (lambda text: text.replace('"games":100', '"games":101'), [], "damaged"),
        (lambda text: "my diary", [], "not a"),
    ],
)
def test_a_checkpoint_that_does_not_fit_is_refused_and_kept(tmp_path, change, flags, said):
    checkpoint = tmp_path / "saved"
    run = ["--games", 100, "--seed", 1, "--checkpoint", checkpoint]
    result(*run)
    checkpoint.write_text(kept := change(checkpoint.read_text()))
    assert said in refusal(*run, *flags)
    assert checkpoint.read_text() == kept and list(tmp_path.iterdir()) == [checkpoint]


class Contest:
    """A tournament of a folder of bots, which is run again and again with one checkpoint."""

    def __init__(self, folder, command=(sys.executable, "-S", "{file}")):
        self.folder = folder
        (folder / "bots").mkdir()
        for name, threshold in [("ann", 10), ("cat", 15), ("dan", 20)]:
            self.submit(name, threshold)
        bots = {"each": "bots/*.py", "command": command, "pure": True}
        self.file = scenario(folder, "pig", bots, game={"goal": 30}, games=100, tail="[tournament]\n")

    def submit(self, name, threshold):
        bot = self.folder / f"bots/{name}.py"
        bot.write_text((ROOT / "examples/program/bot.py").read_text().replace("20", str(threshold)))
        os.utime(bot, (10**9, 10**9))  # so that only its contents can tell

    def run(self, *flags):
        """The games that it played, and what it said."""
        done = dicegame("run", self.file, *flags, "--checkpoint", self.folder / "saved", "--format", "json")
        resumed = json.loads(done.stdout)
        assert untimed(resumed) == untimed(result("run", self.file, *flags))
        return resumed["timing"]["games"], done.stderr.strip()


@pytest.mark.parametrize("command", [[sys.executable, "-S", "{file}"], ["sh", "-c", "python3 -S {file}"]])
def test_only_the_matches_that_changed_are_played_again(tmp_path, command):
    contest = Contest(tmp_path, command)
    assert contest.run() == (300, "")
    assert contest.run() == (0, "kept 3 of 3 matches from the checkpoint")
    contest.submit("bob", 12)
    assert contest.run() == (300, "kept 3 of 6 matches from the checkpoint")
    contest.submit("ann", 25)
    assert contest.run() == (300, "kept 3 of 6 matches from the checkpoint")
    (tmp_path / "bots/cat.py").unlink()
    assert contest.run() == (0, "kept 3 of 3 matches from the checkpoint")
    contest.submit("dan", 11)
    assert contest.run("--games", 150) == (350, "kept 0 of 3 matches from the checkpoint, and the start of 1")


@pytest.mark.parametrize(
    "script",
    ["python3 bots/ann.py|cat", "cd bots&&python3 'ann.py'", "date >> log; python3 bots/ann.py 2>>log"],
)
def test_a_checkpoint_follows_the_code_in_a_shell_command_and_not_its_log(tmp_path, script):
    contest = Contest(tmp_path)
    contest.file = scenario(tmp_path, "pig", {"command": ["sh", "-c", script]}, games=9)
    assert [contest.run()[0] for _ in range(2)] == [9, 0]
    contest.submit("ann", 25)
    assert contest.run()[0] == 9


def test_a_new_setting_or_point_plays_only_its_own_matches(tmp_path):
    file = scenario(tmp_path, "pig", {"name": "A", "strategy": "hold-at"}, "keep-pace", games=100)
    run = ["run", file, "--checkpoint", tmp_path / "saved", "--set"]
    for setting, played in [("[10, 20]", 200), ("[5, 10, 20]", 100), ("[30]", 100), ("[20, 10]", 0)]:
        assert result(*run, f"sweep.player.A.threshold={setting}")["timing"]["games"] == played


def test_a_plug_in_that_was_built_again_plays_again(tmp_path):
    plugin = tmp_path / "mine.so"
    plugin.write_bytes(PLUGINS[1].read_bytes())
    players = ["twenty", "hold-at", "keep-pace"]
    file = scenario(tmp_path, "pig", *players, games=100, plugins=["mine.so"], tail="[tournament]\n")
    run = ["run", file, "--checkpoint", tmp_path / "saved"]
    assert [result(*run)["timing"]["games"] for _ in range(2)] == [300, 0]
    plugin.write_bytes(plugin.read_bytes() + b"changed")
    assert result(*run)["timing"]["games"] == 200


def test_a_bot_that_has_changed_on_its_node_plays_again(tmp_path):
    contest = Contest(tmp_path)
    with node("--players", contest.file) as server:
        run = [
            "pig",
            f'ann:node="{server.address}"',
            "hold-at",
            "--games",
            100,
            "--checkpoint",
            tmp_path / "saved",
        ]
        assert [result(*run)["timing"]["games"] for _ in range(2)] == [100, 0]
        contest.submit("ann", 25)
        again = result(*run)
        assert again["timing"]["games"] == 100
        assert wins(again) == wins(
            result("pig", "hold-at:25", "hold-at", "--games", 100, "--seed", again["seed"])
        )


@pytest.mark.parametrize("flags", [[], ["--exact"]])
def test_games_are_not_kept_under_the_version_that_a_bot_had_before_the_run(tmp_path, flags):
    source = (
        "import os; os.replace('next.py', 'bot.py') if os.path.exists('next.py') else 0\n"
        + (ROOT / "examples/program/bot.py").read_text()
    )
    file = scenario(tmp_path, "pig", {"command": [sys.executable, "bot.py"], "pure": True}, games=9)
    for _ in range(2):
        (tmp_path / "bot.py").write_text(source)
        (tmp_path / "next.py").write_text(source.replace("20", "5"))
        os.utime(tmp_path / "bot.py", (10**9, 10**9))
        done = dicegame("run", file, *flags, "--checkpoint", tmp_path / "saved", "--format", "json")
        assert (
            "has changed during this run" in done.stderr and json.loads(done.stdout)["timing"]["games"] == 9
        )


def test_a_checkpoint_of_version_1_still_resumes(tmp_path):
    checkpoint = tmp_path / "saved"
    checkpoint.write_bytes((ROOT / "tests/released/1.0.0/checkpoint-1.jsonl").read_bytes())
    study = ["pig", "hold-at:20", "hold-at:25", "--games", 150]
    resumed = result(*study, "--checkpoint", checkpoint)
    assert resumed["timing"]["games"] == 50
    assert untimed(resumed) == untimed(result(*study, "--seed", 2026))


def test_two_runs_cannot_share_one_and_ctrl_c_saves(tmp_path):
    checkpoint = tmp_path / "saved"
    run = ["--games", "1e15", "--threads", 1, "--checkpoint", checkpoint, "--format", "json"]
    with running(*run) as process:
        wait_until(checkpoint.exists)
        assert "another run" in refusal(*run)
        partial = json.loads(finish(process, 130, interrupt=True)[0])
    assert saved_games(checkpoint) == sum(match["games"] for match in partial["matches"])


def test_a_full_disk_keeps_the_last_good_checkpoint(tmp_path):
    checkpoint = tmp_path / "saved"
    result("--games", 100, "--checkpoint", checkpoint)
    good = checkpoint.read_text()
    done = subprocess.run(
        [PROGRAM, "--games", "1e15", "--checkpoint", checkpoint],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
    )
    assert done.returncode == 1 and "make room" in done.stderr and "PARTIAL" in done.stdout
    assert checkpoint.read_text() == good and list(tmp_path.iterdir()) == [checkpoint]
