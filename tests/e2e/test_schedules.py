"""Users' actors in the trace, seeded orders of delivery, latency, and the hunt for races."""

import json
import re
import shlex

import pytest

from support import (
    BUILD,
    GAMES,
    PLUGINS,
    SCENARIOS,
    assert_rate,
    dicegame,
    node,
    pig_bot,
    refusal,
    result,
    scenario,
    untimed,
    wins,
)

ACTORS = ["--plugin", BUILD / "tests/libtest_concurrent.so", "--plugin", BUILD / "tests/liblab.so", *PLUGINS]
ARRIVAL = {"order": "arrival"}
THREE_WAY_TIE = ["-n", 3, "--sides", 2, "--order", "arrival", "--seed", 7]
EITHER_WAY = pytest.mark.parametrize("how", [[], ["--schedule", 3]], ids=["unscheduled", "scheduled"])


def trace(strategy, *more, kind="pig", rival="hold-at", status=0):
    command = ["play", kind, f"{strategy}{',' if ':' in strategy else ':'}name=Mine", rival, "--seed", 1]
    return dicegame(*command, *ACTORS, "--trace", "--quiet", *more, status=status).stderr.splitlines()


@pytest.mark.sanitized
@EITHER_WAY
def test_a_crash_and_its_restart_are_in_the_trace(how):
    own = [line for line in trace("supervisor", *how) if "adviser" in line]
    crash = own.index("Mine/adviser exits: threw an exception: worn out")
    assert own[:3] == [
        "Mine spawns Mine/adviser",
        "Mine -> Mine/adviser: worry 0 at stake",
        "Mine/adviser -> Mine: pig::answer",
    ]
    assert own[crash:][1:3] == [
        "Mine/adviser -> Mine: adviser is down",
        "Mine restarts Mine/adviser",
    ]
    assert own[-1] == "Mine/adviser exits: its player has ended"


@pytest.mark.sanitized
@EITHER_WAY
def test_a_plain_helper_has_a_number_and_gets_its_messages_in_order(how):
    assert [line for line in trace("numbering", *how) if re.search(r"Mine/2\b", line)] == [
        "Mine spawns Mine/2",
        *(f"Mine -> Mine/2: {number}, the player" for number in range(3)),
        "Mine/2 -> referee: pig::answer",
        "Mine/2 exits: done",
    ]


def test_a_record_has_the_helpers_and_its_page_draws_them(report, tmp_path):
    record = tmp_path / "game.jsonl"
    page, _ = report(
        "pig", "supervisor:name=Mine", "hold-at", *ACTORS, "--schedule", 1, "--seed", 1, "--record", record
    )
    kinds = {json.loads(line).get("kind") for line in record.read_text().splitlines()}
    assert kinds == {None, "spawn", "exit", "restart"}
    assert "adviser" in " ".join(page.column("messages", "From"))
    dicegame("replay", record)


def test_a_schedule_gives_one_trace_and_others_reach_every_winner():
    def traced(number, threads):
        return dicegame(*THREE_WAY_TIE, "--schedule", number, "--trace", "--threads", threads)

    runs = [traced(number, 1) for number in range(12)]
    assert all("Player 1, Player 2 and Player 3 tied" in each.stdout for each in runs)
    assert "".join(re.search(r"Player (\d) won", each.stdout)[1] for each in runs) == "312312133322"
    assert all(traced(number, 4).stderr == runs[number].stderr for number in range(4))


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "table",
    [
        ["pig", "supervisor", "optimal", "--goal", 30],
        ["pig", "careful", "best-response", "--goal", 20],
        ["play", "hog", "optimal", "random", "--goal", 15],
        ["play", "race", "with-cup", "fair"],
    ],
)
def test_a_schedule_changes_no_game_of_sound_players(table):
    study = [*table, *ACTORS, "--seed", 1, "--games", 300]
    assert wins(result(*study, "--schedule", 7)) == wins(result(*study))


def test_a_scheduled_study_of_a_racy_actor_is_the_same_for_any_threads_and_batch():
    study = ["pig", "hasty", "hold-at", *ACTORS, "--seed", 1, "--games", 2000, "--goal", 30]
    first = untimed(result(*study, "--schedule", 1, "--threads", 1))
    assert untimed(result(*study, "--schedule", 1, "--threads", 3, "--batch", 7)) == first
    assert wins(result(*study, "--schedule", 2)) != wins(first)


def test_no_command_is_offered_that_picks_a_game_from_a_scheduled_study_of_an_actor():
    study = ["pig", "hasty", "hold-at", *ACTORS, "--seed", 1, "--games", 10, "--schedule", 1]
    assert "since under a schedule" in refusal(*study, "--game-number", 0)
    assert "use --games 1" in refusal(*study, "--trace")
    dicegame(*study, "--trace", "--games", 1)

    broken = ["play", "hog", "off-the-list", "fixed", *GAMES, "--seed", 1, "--games", 10]
    assert "That game:" in dicegame(*broken, status=3).stdout
    assert "That game:" not in dicegame(*broken, "--schedule", 1, status=3).stdout


def test_timers_run_on_the_virtual_clock():
    lines = trace("patient:timeout=90min", "--schedule", 0, "--goal", 10)
    assert "[3600000.0 ms] Mine/sleeper -> Mine: pig::answer" in lines
    assert not any("request_timeout" in line for line in lines)
    assert (
        "within the timeout of 10"
        in dicegame("pig", "patient", "hold-at", *ACTORS, "--schedule", 0, status=3).stdout
    )


def test_an_actor_that_keeps_itself_busy_still_runs_out_of_time():
    assert (
        "gave no answer"
        in dicegame("pig", "spinning:timeout=1s", "hold-at", *ACTORS, "--schedule", 0, status=3).stdout
    )


@pytest.mark.parametrize("how, status", [([], 3), (["--schedule", 1], 0)])
def test_an_actor_that_awaits_for_ever_does_not_keep_its_match_from_ending(how, status):
    dicegame("play", "race", "lingering:timeout=300ms", "fair", *ACTORS, *how, status=status)


def chance_of_near(latency):
    """Far's k-th throw arrives after 80 ms, and 20 ms times the sum of one draw and the largest of k."""
    spare = min(max((2 * latency - 80) / 20, 0), 2)

    def far_is_first(k):
        return (
            spare ** (k + 1) / (k + 1) if spare <= 1 else spare - 1 + (1 - (spare - 1) ** (k + 1)) / (k + 1)
        )

    return 5 / 11 + sum((25 / 36) ** (k - 1) / 36 * (1 - far_is_first(k)) for k in range(1, 200))


def test_the_curve_of_latency_is_the_one_that_the_calculus_gives():
    matches = result("run", SCENARIOS / "race-latency.toml", "--games", 20_000)["matches"]
    ties = matches[0]["ties"]
    outright = matches[-1]["players"][0]["wins"]  # when Near loses every tie
    assert_rate(outright, 20_000, 5 / 11)
    for match in matches:
        latency = float(match["parameters"]["player.Near.latency"].removesuffix("ms"))
        assert_rate(match["players"][0]["wins"] - outright, ties, round(11 * chance_of_near(latency) - 5, 9))


def test_a_study_with_latency_is_the_same_on_any_threads_and_nodes_and_for_one_game(tmp_path):
    players = [{"latency": "40ms", "jitter": "30ms"}, {"latency": "45ms", "pace": 0.9}, {"jitter": "90ms"}]
    study = [
        "run",
        scenario(tmp_path, "race", *players, game={**ARRIVAL, "sides": 2}, games=5000),
        "--delay",
        "5ms",
    ]
    first = untimed(result(*study, "--threads", 1))
    with node() as other:
        assert untimed(result(*study, "--threads", 3)) == first
        assert untimed(result(*study, "--threads", 0, "--node", other.address)) == first
    assert untimed(result("run", "-", input=first["scenario"])) == first
    singly = [wins(result(*study, "--game-number", number))[0] for number in range(12)]
    assert [sum(column) for column in zip(*singly)] == wins(result(*study, "--games", 12))[0]


def test_the_trace_tells_when_a_delayed_message_arrives():
    lines = trace("fair:latency=40ms", "--order", "arrival", kind="race", rival="fair")
    assert lines[-1] == "[240.0 ms] Mine -> referee: finished"


def test_a_checkpoint_keeps_no_games_of_another_network(tmp_path):
    def resumed(latency):
        table = ["play", "race", f"fair:latency={latency}", "fair", "--order", "arrival", "--games", 99]
        return result(*table, "--checkpoint", tmp_path / "saved")["timing"]["games"]

    assert [resumed(latency) for latency in ["1ms", "2ms", "1ms"]] == [99, 99, 0]


@pytest.mark.sanitized
def test_a_race_by_arrival_is_played_again_through_its_actors_in_its_order(tmp_path):
    table = ["play", "race", "with-cup", "fair", "loaded:[1,2]", "--sides", 2, "--order", "arrival", *ACTORS]
    record = tmp_path / "race.jsonl"
    for how in [], ["--schedule", 1], ["--schedule", 2]:
        story = dicegame(*table, *how, "--seed", 2, "--record", record).stdout
        again = dicegame("replay", record, "--actors", "--trace", *ACTORS)
        assert again.stdout == story and "Player 1 spawns Player 1/cup" in again.stderr
    record.write_text(record.read_text().replace('"with-cup"', '"lingering"'))
    assert (
        "did not throw what the record has"
        in dicegame("replay", record, "--actors", *ACTORS, status=1).stderr
    )


def check(folder, kind, strategy, *more, status=0, **keys):
    file = scenario(
        folder,
        kind,
        {"name": "It's me", "strategy": strategy, **keys},
        "random" if kind != "race" else "fair",
    )
    return dicegame("check", file, "--players", *ACTORS, *more, status=status).stdout


@pytest.mark.parametrize(
    "kind, strategy, cause",
    [
        ("pig", "hasty", "is pure, but answers differently than under schedule 0"),
        ("hog", "whoever-is-first", "is pure, but answers differently than under schedule 0"),
        (
            "pig",
            "deadlocking",
            'waits for a message that can never come: "left" and "right" still await a reply',
        ),
        ("pig", "actor-silent", "waits for a message that can never come: it owes an answer"),
        ("pig", "bereft", 'Its helper "frail" had ended: threw an exception: boom'),
        ("pig", "helper-crashes", "an actor that it spawned"),
    ],
)
def test_check_finds_a_planted_bug_and_its_command_repeats_it(tmp_path, kind, strategy, cause):
    found = check(tmp_path, kind, strategy, status=3)
    assert cause in found
    again = dicegame(*shlex.split(re.search(r"Repeat it: dicegame (.*)", found)[1]), status=3)
    assert found.splitlines()[1] in again.stdout and "referee -> It's me: begin" in again.stderr


def test_a_deadlock_depends_on_the_schedule():
    table = ["pig", "deadlocking", "hold-at", *ACTORS, "--seed", 1]
    assert {dicegame(*table, "--schedule", number, status=None).returncode for number in range(8)} == {0, 3}


@pytest.mark.parametrize(
    "kind, strategy",
    [
        ("pig", "careful"),
        ("pig", "supervisor"),
        ("pig", "numbering"),
        ("pig", "falling-back"),
        ("race", "with-cup"),
    ],
)
def test_a_sound_actor_with_helpers_passes(tmp_path, kind, strategy):
    assert re.search(r"fine, .* no race in \d+ schedules", check(tmp_path, kind, strategy))


@pytest.mark.parametrize("strategy", ["threaded", "detached"])
def test_an_actor_with_a_thread_is_traced_but_not_scheduled(tmp_path, strategy):
    assert "races were not looked for" in check(tmp_path, "pig", strategy)
    assert any("Mine: roll or hold?" in line for line in trace(strategy))
    assert "which no schedule can order" in trace(strategy, "--schedule", 1, status=2)[-1]


def test_check_says_that_it_does_not_hunt_in_another_process(tmp_path):
    assert "races were not looked for" in check(tmp_path, "pig", "hasty", isolate=True)


@EITHER_WAY
def test_a_request_that_was_put_off_fails_when_its_receiver_ends(how):
    assert "Mine/doomed exits: threw an exception: doomed" in trace("falling-back", *how)


def test_an_answer_on_a_timer_is_no_deadlock():
    assert "[250.0 ms] Mine -> referee: roll" in trace("thoughtful", "--schedule", 1)


def test_a_player_that_runs_by_itself_is_refused(tmp_path):
    for player, reason in [
        (pig_bot(tmp_path), "is a program"),
        ("human", "is a human"),
        ({"strategy": "hold-at", "isolate": True}, ":6:.* is isolated.*; remove `isolate`"),
        ({"strategy": "hold-at", "node": "127.0.0.1:1"}, ":6:.* sits on a node.*; remove `node`"),
    ]:
        file = scenario(tmp_path, "pig", player, "hold-at")
        assert re.search(reason, refusal("run", file, "--schedule", 1))
    assert "is a guest" in refusal("host", "race", "guest:latency=1ms", "guest", "--order", "arrival")


@pytest.mark.parametrize(
    "command, remedy",
    [
        (["play", "race", "fair:latency=40ms", "fair"], 'add order = "arrival"'),
        (["play", "race", "fair:jitter=40", "fair", "--order", "arrival"], "a time with its unit"),
        (["pig", "hold-at:latency=40ms", "hold-at"], "race"),
        (["--schedule", "-1"], "schedule"),
        (["--schedule", 1, "--games", 9, "--delay", "1ms"], "for a single game"),
        (["--set", "delay=1ms"], "under a schedule"),
        (["check", SCENARIOS / "race-coin.toml", "--schedule", 1], "only with --players"),
    ],
)
def test_a_setting_that_would_do_nothing_is_refused(command, remedy):
    assert remedy in refusal(*command)


def test_a_strategy_keeps_an_option_that_it_has_called_latency():
    assert result("play", "race", "own-latency:latency=3", "fair", *ACTORS)["matches"][0]["players"][0][
        "options"
    ] == {"latency": 3}
