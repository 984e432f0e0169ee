"""When a player's code crashes, the run says whose it was, and keeps what was finished."""

import json
import re

import pytest

from support import PLUGINS, dicegame, finish, node, result, saved_games, scenario

CRASHES = {
    "recurses": "its code crashed (Segmentation fault)",
    "actor-crashes": "its code crashed (Segmentation fault)",
    "helper-crashes": "an actor that it spawned crashed (Segmentation fault)",
}


def duel_with(folder, strategy, **keys):
    return scenario(
        folder, "pig", "hold-at", {"name": "Bot", "strategy": strategy, **keys}, game={"goal": 30}
    )


def class_with(folder, strategy):
    sound = {"strategy": "hold-at", "count": 2}
    return scenario(
        folder, "pig", sound, {"name": "Bot", "strategy": strategy}, games=100, tail="[tournament]\n"
    )


@pytest.mark.parametrize("strategy", CRASHES)
@pytest.mark.parametrize(
    "command", ["run", "run --games 100", "odds", "review --player Bot", "check --players"]
)
def test_every_command_names_the_player(tmp_path, strategy, command):
    word, *flags = command.split()
    done = dicegame(word, duel_with(tmp_path, strategy), *flags, *PLUGINS, status=3)
    said = " ".join((done.stdout + done.stderr).split())
    assert re.search(f"Bot[^.]* forfeit[^.]*{re.escape(CRASHES[strategy])}[^.]*`isolate = true`", said), said


@pytest.mark.sanitized
def test_what_was_finished_is_kept(tmp_path):
    flags = ["--threads", 1, "--checkpoint", tmp_path / "saved"]
    played = result("run", class_with(tmp_path, "recurses"), *PLUGINS, *flags, status=3)
    assert [match["status"] for match in played["matches"][:2]] == ["finished", "forfeit"]
    assert played["matches"][1]["fault"]["player"] == "Bot" and saved_games(tmp_path / "saved") == 100


@pytest.mark.sanitized
@pytest.mark.parametrize("shares_the_study", [False, True])
def test_a_node_names_the_strategy_and_its_run_the_player(tmp_path, shares_the_study):
    with node(*PLUGINS) as far:
        use = ["--node", far.address, "--threads", 0] if shares_the_study else []
        file = duel_with(tmp_path, "actor-crashes", **({} if shares_the_study else {"node": far.address}))
        fault = result("run", file, *PLUGINS, "--games", 100, *use, status=3)["matches"][0]["fault"]
        assert fault["player"] == "Bot" and CRASHES["actor-crashes"] in fault["cause"]
        assert 'the strategy "actor-crashes" failed: its code crashed' in finish(far, 3)[1]


@pytest.mark.sanitized
def test_a_crash_on_a_player_s_own_thread_names_the_plug_in(tmp_path):
    file = class_with(tmp_path, "thread-aborts")
    done = dicegame("run", file, *PLUGINS, "--threads", 1, "--format", "json", status=1)
    assert 'the plug-in "libtest_strategies.so" crashed (Aborted)' in done.stderr
    assert json.loads(done.stdout)["matches"][0]["status"] == "finished"


def test_a_crash_while_the_scenario_is_read_names_the_plug_in(tmp_path):
    said = dicegame("check", scenario(tmp_path, "race", "recurses"), *PLUGINS, status=1).stderr
    assert said == 'the plug-in "libtest_strategies.so" crashed (Segmentation fault); correct it\n'


def test_isolate_contains_a_crash(tmp_path):
    file = class_with(tmp_path, "thread-aborts")
    played = result("run", file, *PLUGINS, "--set", "player.Bot.isolate=true", status=3)
    assert played["complete"] and "killed by signal 6" in played["matches"][2]["fault"]["cause"]
