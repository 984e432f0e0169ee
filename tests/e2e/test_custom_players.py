"""Programs, C++ strategies and actors: the sound ones play, and the broken ones forfeit."""

import json
import signal
import subprocess
import time
from collections import Counter

import pytest

from support import (
    AT_TWENTY,
    BUILD,
    PATIENCE,
    PLUGINS,
    dicegame,
    finish,
    pig_bot,
    program,
    refusal,
    result,
    running,
    scenario,
    untimed,
    wins,
)


def forfeit_of(tmp_path, kind, broken, *flags):
    """Plays a tournament in which only the broken player's matches may suffer."""
    sound = {"strategy": "hold-at"} if kind == "pig" else {}
    file = scenario(
        tmp_path, kind, {**broken, "name": "Bot"}, {**sound, "count": 2}, games=300, tail="[tournament]\n"
    )
    whole = result("run", file, *flags, status=3)
    assert [match["status"] for match in whole["matches"]] == ["forfeit", "forfeit", "finished"]
    assert (whole["ranking"][-1]["name"], whole["ranking"][-1]["win_rate"]) == ("Bot", 0)
    fault = whole["matches"][0]["fault"]
    assert fault["player"] == "Bot" and fault["replay"].endswith("--match 0")
    return fault


@pytest.mark.sanitized
def test_every_way_of_holding_at_twenty_gives_the_same_games(tmp_path):
    def played(player):
        return wins(
            result(
                "run",
                scenario(tmp_path, "pig", player, "random", "keep-pace", games=1500, seating="rotate"),
                *PLUGINS,
            )
        )

    built_in = played("hold-at")
    for player in [
        "twenty",
        "delegating",
        {"strategy": "twenty", "isolate": True},
        pig_bot(tmp_path),
        pig_bot(tmp_path, pure=True),
    ]:
        assert played(player) == built_in


@pytest.mark.parametrize(
    "player", ["honest", "actor-batches", {"strategy": "actor-batches", "isolate": True}]
)
@pytest.mark.parametrize("games", [1, 5000])
def test_every_way_of_throwing_a_fair_die_gives_the_same_races(tmp_path, player, games):
    def played(first):
        run = ["run", scenario(tmp_path, "race", first, {}, games=games), *PLUGINS]
        if games == 1:
            return dicegame(*run).stdout
        whole = result(*run)
        return wins(whole), [whole["matches"][0][key] for key in ["ties", "mean_score", "histogram"]]

    assert played(player) == played("fair") != played({"strategy": "loaded", "weights": [9, 1, 1, 1, 1, 1]})


@pytest.mark.sanitized
@pytest.mark.parametrize("player", ["twenty", "delegating", "program"])
def test_a_pure_player_gets_exact_odds_and_a_best_response(tmp_path, player):
    player = pig_bot(tmp_path, pure=True) if player == "program" else player

    def exact(first):
        return result("odds", scenario(tmp_path, "pig", first, "best-response", game={"goal": 40}), *PLUGINS)[
            "matches"
        ][0]["players"][0]["exact"]

    assert exact(player) == exact("hold-at")


def test_a_pure_program_is_asked_each_position_once_but_for_spot_checks(tmp_path):
    bot = pig_bot(
        tmp_path,
        f"print(turn_total, *scores, file=log); {AT_TWENTY}",
        "log = open('asked', 'a', 1)",
        pure=True,
    )
    files = [
        scenario(tmp_path, "pig", first, "random", game={"goal": 30}, games=10**6, name=name)
        for first, name in [(bot, "a.toml"), ("hold-at", "b.toml")]
    ]
    assert wins(result("run", files[0], "--threads", 1)) == wins(result("run", files[1]))
    asked = (tmp_path / "asked").read_text().splitlines()
    assert 1000 < len(set(asked)) < len(asked) < len(set(asked)) * 1.1 + 700
    assert max(Counter(asked).values()) == 2


@pytest.mark.parametrize(
    "answer", ["random.choice('rh')", "'rh'[game % 2]", "'rh'[turn_total >= random.randint(19, 20)]"]
)
@pytest.mark.parametrize(
    "command, rival", [("odds", "hold-at"), ("run", "hold-at"), ("run", "best-response")]
)
def test_a_pure_program_that_changes_its_answer_forfeits(tmp_path, answer, command, rival):
    bot = pig_bot(tmp_path, f"print({answer}, flush=True)", "import random; random.seed(1)", pure=True)
    file = scenario(tmp_path, "pig", bot, rival, games=5000)
    fault = result(command, file, "--threads", 1, status=3)["matches"][0]["fault"]
    assert fault["player"] == "Bot" and len(fault["question"].split()) == 4
    assert "from roll to hold" in fault["cause"] or "from hold to roll" in fault["cause"]


@pytest.mark.parametrize(
    "tables", ["[tournament]\n", "[tournament]\ntable_size = 3\n[sweep]\ngame.sides = [6, 8]\n"]
)
def test_an_offender_changes_nothing_for_the_others(tmp_path, tables):
    sound = [{"name": f"At {at}", "strategy": "hold-at", "threshold": at} for at in (10, 14, 20, 24)]
    flaky = pig_bot(tmp_path, f"assert scores[1] != 10; {AT_TWENTY}")

    def played(*players, **how):
        return result(
            "run", scenario(tmp_path, "pig", *players, game={"goal": 40}, games=99, tail=tables), **how
        )

    whole = played(flaky, *sound, status=3)
    assert {match["status"] for match in whole["matches"] if match["players"][0]["name"] == "Bot"} > {
        "forfeit"
    }
    assert all(row["name"] == "Bot" for row in whole["ranking"][4::5]) and "as if" in whole["ranking_note"]
    others = [row for row in whole["ranking"] if row["name"] != "Bot" and row.pop("left_out")]
    assert others == played(*sound)["ranking"]


def test_a_broken_program_ranks_below_its_only_rival(tmp_path):
    file = scenario(
        tmp_path, "pig", {"name": "Bot", "command": ["false"]}, "hold-at", games=9, tail="[tournament]\n"
    )
    assert [(row["name"], row["rank"]) for row in result("run", file, status=3)["ranking"]] == [
        ("Player 1", 1),
        ("Bot", 2),
    ]
    assert "as if those who did had not entered" in dicegame("run", file, status=3).stdout


def test_a_player_that_keeps_state_plays_alike_on_any_threads(tmp_path):
    file = scenario(tmp_path, "pig", "counting", "hold-at", games=20_000)
    assert untimed(result("run", file, *PLUGINS, "--threads", 1)) == untimed(
        result("run", file, *PLUGINS, "--threads", 4, "--batch", 77)
    )
    assert "learnt" in refusal("run", file, *PLUGINS, "--game-number", 3)


def test_a_pig_program_hears_which_games_it_won(tmp_path):
    bot = program(
        tmp_path,
        """input()
with open("heard", "w") as heard:
    for line in sys.stdin:
        heard.write(line) if line.startswith("end") else print("rh"[int(line.split()[1]) > 5], flush=True)
""",
        results=True,
    )
    [[won, lost]] = wins(result("run", scenario(tmp_path, "pig", bot, "hold-at", games=200)))
    assert (
        Counter((tmp_path / "heard").read_text().split()[2::3]) == {"won": won, "lost": lost} and won < lost
    )


@pytest.mark.sanitized
def test_a_program_hears_its_rules_and_results(tmp_path):
    bot = program(
        tmp_path,
        """greeting, won = json.loads(input()), 0
for line in sys.stdin:
    if line.startswith("end"):
        won += line.endswith("won\\n")
    else:
        print(greeting["options"]["miss"] if line.split()[1] != "1" else 2, line.split()[1], flush=True)
json.dump([greeting, won], open("heard", "w"))
""",
        results=True,
        **{"options.miss": 1},
    )
    played = result("run", scenario(tmp_path, "race", bot, {}, games=1000))
    greeting, won = json.loads((tmp_path / "heard").read_text())
    assert won == wins(played)[0][0] > 0
    assert greeting["seats"] == 2 and greeting["seed"] != 2026


@pytest.mark.parametrize(
    "answer, keys, cause",
    [
        ("sys.exit(4)", {}, "exited with status 4"),
        ("os.kill(os.getpid(), 9)", {}, "killed by signal 9"),
        (f"time.sleep(turn_total * 99); {AT_TWENTY}", {"timeout": "1s"}, "no answer within the timeout"),
        ("print('h', flush=game == 0)", {"timeout": "1s"}, "flush"),
        (f"time.sleep(0.01); {AT_TWENTY}", {"time_budget": "300ms"}, "time_budget"),
        ("print('maybe', flush=True)", {}, '"maybe"'),
        ("print('maybe', flush=True)", {"pure": True}, '"maybe"'),
        ("print('r\\nh', flush=True)", {}, "too often"),
        ("print('r' * 10**6, end='', flush=True)", {}, "line"),
        ("os.close(0); time.sleep(1000)", {}, "closed its input"),
        ("while True: sys.stderr.write('x' * 999)", {}, "flooded"),
    ],
)
def test_a_broken_program_forfeits(tmp_path, answer, keys, cause):
    fault = forfeit_of(tmp_path, "pig", pig_bot(tmp_path, answer, **keys))
    assert cause in fault["cause"]
    assert len(fault["question"].split()) == 4 and len(fault["stderr"]) <= 2048


def test_of_two_broken_players_the_first_always_forfeits(tmp_path):
    late = {**pig_bot(tmp_path, "time.sleep(0.2); sys.exit(1)"), "name": "Late"}
    file = scenario(tmp_path, "pig", late, "actor-throws", games=10, seating="rotate")
    assert result("run", file, *PLUGINS, status=3)["matches"][0]["fault"]["player"] == "Late"


def test_a_pure_program_is_not_blamed_for_a_position_that_no_game_reaches(tmp_path):
    bot = pig_bot(tmp_path, f"assert turn_total != 1; {AT_TWENTY}", pure=True)
    played = result("run", scenario(tmp_path, "pig", bot, "random", game={"goal": 25}, games=200_000, seed=1))
    assert wins(played) == wins(
        result("pig", "hold-at", "random", "--goal", 25, "--games", "2e5", "--seed", 1)
    )


def test_a_silent_pure_program_is_waited_for_only_once(tmp_path):
    bot = pig_bot(
        tmp_path, "print(1, file=open('log', 'a')); time.sleep(1000)", pure=True, start_timeout="2s"
    )
    result("run", scenario(tmp_path, "pig", bot, "hold-at", games=10**7), "--threads", 4, status=3)
    assert (tmp_path / "log").read_text() == "1\n"


def test_a_built_in_player_has_no_time_budget(tmp_path):
    assert "time_budget" in refusal("run", scenario(tmp_path, "race", {"isolate": True, "time_budget": "1s"}))


def test_a_plug_in_neither_spoils_the_result_nor_leaves_in_silence():
    done = dicegame("pig", "exits", "hold-at", "--games", 9, "--format", "json", *PLUGINS, status=3)
    fault = json.loads(done.stdout)["matches"][0]["fault"]
    assert fault["player"] == "Player 0" and "called `exit`" in fault["cause"] and "goodbye" in done.stderr


@pytest.mark.parametrize("games", [1, 2, 30, 100, 1000])
def test_an_isolated_die_plays_any_number_of_games(games):
    race = ["--games", games, "--seed", 1]
    assert wins(result(*race, "--set", "player.*.isolate=true")) == wins(result(*race))


def test_an_isolated_player_outlasts_a_suspended_run():
    with running("pig", "human", "hold-at:isolate=true", "--seed", 1, stdin=subprocess.PIPE) as process:
        process.stdout.read(5)
        process.send_signal(signal.SIGSTOP)
        time.sleep(6)  # longer than a node may be silent
        process.send_signal(signal.SIGCONT)
        assert process.communicate("h\n" * 99, timeout=PATIENCE)[0].endswith("Player 1 wins!!!\n")


@pytest.mark.sanitized
def test_a_forfeit_shows_the_end_of_standard_error(tmp_path):
    bot = pig_bot(tmp_path, "1 / 0")
    assert "ZeroDivisionError" in forfeit_of(tmp_path, "pig", bot)["stderr"]
    assert (
        "| ZeroDivisionError" in dicegame("run", scenario(tmp_path, "pig", bot, "hold-at"), status=3).stdout
    )


@pytest.mark.parametrize(
    "command, cause", [("./absent", "No such file"), ("./scenario.toml", "Permission denied")]
)
def test_a_program_that_cannot_start_forfeits(tmp_path, command, cause):
    assert cause in forfeit_of(tmp_path, "race", {"command": [command]})["cause"]


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "kind, strategy, keys, cause",
    [
        ("pig", "throws", {}, "my own bug"),
        ("pig", "impossible", {}, "impossible answer"),
        ("pig", "no-number", {}, "impossible answer"),
        ("pig", "slow", {"time_budget": "100ms"}, "time_budget"),
        ("pig", "actor-throws", {}, "my own bug"),
        ("pig", "actor-quits", {}, "quit"),
        ("pig", "actor-silent", {"timeout": "300ms"}, "of 300 ms; `dicegame check --players` may tell"),
        ("pig", "actor-silent", {"time_budget": "300ms"}, "time_budget"),
        ("pig", "actor-deaf", {}, "no handler for the message dicegame::pig::question"),
        ("pig", "helper-deaf", {}, "an actor that it spawned has no handler for the message private_note"),
        ("pig", "helper-mute", {}, "an empty reply to a request; a helper's handler must return its reply"),
        ("pig", "helper-echoes", {}, "got the message private_note in reply to a request"),
        ("pig", "helper-gone", {}, "sent a request to a helper that had ended"),
        ("pig", "actor-confides", {}, "sent its referee the message private_note"),
        ("pig", "actor-confides", {}, "<dicegame/game_actor.hpp> those of a turn game"),
        ("pig", "actor-twice", {}, "no question is open"),
        ("pig", "actor-wrong-size", {}, "wrong size"),
        ("race", "impossible", {}, "impossible 7"),
        ("race", "misses", {}, "6000 throws"),
        ("race", "actor-impossible", {}, "impossible 0"),
        ("race", "actor-endless", {}, "6000 throws"),
        ("pig", "throws", {"isolate": True}, "my own bug"),
        ("pig", "exits", {"isolate": True}, "exited with status 0"),
        ("pig", "crashes", {"isolate": True}, "killed by signal 9"),
        ("pig", "hangs", {"isolate": True, "timeout": "300ms"}, "did not return"),
    ],
)
def test_a_broken_plug_in_forfeits(tmp_path, kind, strategy, keys, cause):
    fault = forfeit_of(tmp_path, kind, {"strategy": strategy, **keys}, *PLUGINS)
    assert cause in fault["cause"]
    assert ("about to crash" in fault["stderr"]) == (strategy == "crashes")


@pytest.mark.sanitized
@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("flags", [[], ["--order", "arrival"], ["--order", "arrival", "--games", 50]])
def test_an_actor_that_sends_its_hit_twice_forfeits(tmp_path, seat, flags):
    players = [{}]
    players.insert(seat, {"name": "Bot", "strategy": "actor-hits-twice"})
    said = dicegame("run", scenario(tmp_path, "race", *players), *PLUGINS, *flags, status=3).stdout
    assert "Bot forfeited" in said and "went on throwing after the target" in said
    assert flags or "Bot won" not in said


@pytest.mark.parametrize("command", ["run", "odds"])
@pytest.mark.parametrize("games", [1, 1000])
def test_the_watchdog_names_a_strategy_that_hangs(tmp_path, command, games):
    file = scenario(
        tmp_path, "pig", "hold-at", {"name": "Bot", "strategy": "hangs", "timeout": "300ms"}, games=games
    )
    whole = result(command, file, *PLUGINS, status=3)
    fault = whole["matches"][0]["fault"]
    assert not whole["complete"] and fault["player"] == "Bot" and "isolate = true" in fault["cause"]


def test_the_watchdog_names_an_actor_that_hangs(tmp_path):
    file = scenario(
        tmp_path, "pig", {"name": "Bot", "strategy": "actor-hangs", "timeout": "300ms"}, "hold-at", games=9
    )
    fault = result("run", file, *PLUGINS, status=3)["matches"][0]["fault"]
    assert fault["player"] == "Bot" and "must not block until a helper replies" in fault["cause"]


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_helper_that_hangs_is_held_against_its_owner(tmp_path, threads, seat):
    players = [{"name": "Fine", "strategy": "delegating", "timeout": "2s"}]
    players.insert(seat, {"name": "Bot", "strategy": "helper-hangs", "timeout": "3s"})
    file = scenario(tmp_path, "pig", *players, games=2, seating="rotate")
    with running("run", file, *PLUGINS, "--threads", threads, "--format", "json") as process:
        assert json.loads(finish(process, 3)[0])["matches"][0]["fault"]["player"] == "Bot"


def test_a_slow_player_does_not_forfeit_while_it_keeps_answering(tmp_path):
    bot = pig_bot(tmp_path, f"time.sleep(0.012); {AT_TWENTY}", timeout="2s")
    file = scenario(tmp_path, "pig", bot, {"strategy": "slow", "timeout": "2s"}, game={"goal": 1}, games=256)
    assert result("run", file, *PLUGINS)["matches"][0]["games"] == 256


def test_check_tries_each_custom_player(tmp_path):
    moody = pig_bot(tmp_path, "print('rh'[game % 2], flush=True)", pure=True)
    file = scenario(
        tmp_path,
        "pig",
        moody,
        {"name": "Fine", "strategy": "twenty"},
        {"name": "Bad", "strategy": "throws"},
        games=1000,
    )
    said = dicegame("check", file, "--players", *PLUGINS, status=3).stdout
    assert "Bot: would forfeit: is declared pure, but changed its answer" in said
    assert "Fine: fine" in said and "answers a second" in said and "The run would take" in said
    assert "Bad: would forfeit: threw an exception: my own bug" in said


def test_custom_code_can_be_refused(tmp_path):
    file = scenario(tmp_path, "pig", pig_bot(tmp_path, before="open('ran', 'w')"), "hold-at")
    assert "--no-custom-code" in refusal("run", file, "--no-custom-code")
    assert not (tmp_path / "ran").exists()


def test_a_plug_in_of_another_version_is_refused_by_name():
    said = refusal("list", "--plugin", BUILD / "tests/libtest_other_version.so")
    assert "libtest_other_version.so" in said and "0.0.1" in said


def test_a_plug_in_with_an_undefined_symbol_is_refused_by_name():
    said = refusal("list", "--plugin", BUILD / "tests/libtest_undefined_symbol.so")
    assert "libtest_undefined_symbol.so" in said and "forgotten(int)" in said
