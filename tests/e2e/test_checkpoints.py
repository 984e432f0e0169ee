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
    node,
    refusal,
    result,
    running,
    saved_games,
    scenario,
    untimed,
    wait_until,
)


def test_a_tournament_survives_being_killed_at_random_moments(tmp_path):
    rate = result("pig", "hold-at", "hold-at", "--games", "2e6", "--threads", 1)["timing"]["games_per_second"]
    file = scenario(
        tmp_path,
        "pig",
        "hold-at",
        "keep-pace",
        "optimal",
        games=int(rate * 2),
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
    assert resumed["timing"]["games"] < 3 * int(rate * 2)
    assert untimed(resumed) == untimed(result("run", file, "--seed", resumed["seed"]))


@pytest.mark.parametrize("strategy, played_again", [("twenty", 3000), ("counting", 8000)])
def test_raising_games_goes_on_unless_a_player_keeps_state(tmp_path, strategy, played_again):
    run = ["run", scenario(tmp_path, "pig", strategy, "hold-at"), *PLUGINS]
    result(*run, "--games", 5000, "--checkpoint", tmp_path / "saved")
    raised = result(*run, "--games", 8000, "--checkpoint", tmp_path / "saved")
    assert raised["timing"]["games"] == played_again
    assert untimed(raised) == untimed(result(*run, "--games", 8000))


@pytest.mark.parametrize(
    "change, flags, said",
    [
        (str, ["--sides", 7], "another scenario"),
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


def test_a_bot_that_has_changed_since_gets_a_warning(tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text((ROOT / "examples/program/bot.py").read_text())
    run = [
        "run",
        scenario(tmp_path, "pig", {"command": [sys.executable, "bot.py"]}, games=9),
        "--checkpoint",
        tmp_path / "saved",
    ]
    assert dicegame(*run).stderr == dicegame(*run).stderr == ""
    os.utime(bot, (time.time() + 9,) * 2)
    assert "has changed" in dicegame(*run).stderr


def test_a_checkpoint_of_version_1_still_resumes(tmp_path):
    checkpoint = tmp_path / "saved"
    checkpoint.write_bytes((ROOT / "tests/formats/stored/checkpoint-1.jsonl").read_bytes())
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
