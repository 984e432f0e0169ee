"""Many games: their figures, their sameness, and stopping early."""

import csv
import io
import json
import os
import pty
import select
import signal

import pytest

from support import (
    SCENARIOS,
    assert_rate,
    dicegame,
    finish,
    instruction_sets,
    refusal,
    result,
    running,
    saved_games,
    scenario,
    untimed,
    wait_until,
    wins,
)

TABLES = [
    ["pig", "hold-at:20", "hold-at:25"],
    ["pig", "keep-pace", "random", "hold-at", "--set", "seating=rotate", "--set", "game.final_round=true"],
    ["pig", "optimal", "best-response", "--set", "game.variant=two-dice", "--goal", 30],
    ["-n", 2],
    ["-n", 7, "--sides", 37, "--set", "seating=rotate"],
]
PINNED_WINS = [
    [10227, 9774],
    [7527, 4146, 8328],
    [11267, 8734],
    [10023, 9978],
    [2754, 2922, 2808, 2865, 2832, 2896, 2924],
]


@pytest.mark.parametrize("table, pinned", zip(TABLES, PINNED_WINS))
def test_a_seed_gives_one_result_however_it_is_played(table, pinned):
    study = [*table, "--games", 20_001, "--seed", 2026]
    usual = untimed(result(*study))
    assert wins(usual) == [pinned]
    ways = [["--threads", 1], ["--threads", 5, "--batch", 100], ["--batch", 1000]]
    for way in ways + [["--instruction-set", name] for name in instruction_sets()]:
        assert untimed(result(*study, *way)) == usual


@pytest.mark.parametrize("table", TABLES)
def test_a_numbered_game_is_the_very_game_of_the_study(table):
    study = [*table, "--games", 12, "--seed", 5]
    alone = [wins(result(*study, "--game-number", number))[0] for number in range(12)]
    assert [sum(column) for column in zip(*alone)] == wins(result(*study, "--batch", 1))[0]


def test_a_far_game_is_narrated_at_once():
    assert "won with" in dicegame("--games", "1e15", "--game-number", 10**15 - 1, "--seed", 1).stdout


def test_three_seats_holding_at_twenty_win_as_the_exact_solution_says():
    played = wins(result("pig", *["hold-at"] * 3, "--games", "1e6", "--seed", 1))[0]
    for won, exact in zip(played, [0.372851368, 0.331467997, 0.295680635]):
        assert_rate(won, 10**6, exact)


@pytest.mark.parametrize("order, games", [("clock", 10**6), ("arrival", 5000)])
def test_the_race_has_its_known_ties_and_mean(order, games):
    match = result("--order", order, "--games", games, "--seed", 1)["matches"][0]
    assert_rate(match["ties"], games, 1 / 11)
    assert match["mean_score"] == pytest.approx(36 / 11, abs=5 * 2.73 / games**0.5)


def test_pace_is_refused_in_a_study_in_order_of_arrival(tmp_path):
    file = scenario(tmp_path, "race", {"pace": 0.5}, "fair", game={"order": "arrival"})
    assert "pace does nothing" in refusal("run", file, "--games", 10)
    assert "pace does nothing" in refusal("run", file, "--set", "sweep.game.sides=[2, 3]")
    assert "pace does nothing" in dicegame("run", file).stderr
    assert dicegame("run", file, "--delay", "1ms").stderr == ""


def test_a_game_that_no_one_can_finish_is_unfinished():
    match = result(
        "pig",
        "random:0",
        "random:0",
        "--goal",
        5000,
        "--games",
        10,
        "--set",
        "game.max_decisions=1000",
        status=3,
    )["matches"][0]
    assert (match["games"], match["unfinished"]) == (10, 10)


def test_ctrl_c_prints_the_first_games_as_partial(tmp_path):
    saved = tmp_path / "saved"
    with running("--games", "1e15", "--seed", 3, "--format", "json", "--checkpoint", saved) as process:
        wait_until(lambda: saved_games(saved))
        partial = json.loads(finish(process, 130, interrupt=True)[0])
    match = partial["matches"][0]
    assert not partial["complete"] and match["status"] == "partial"
    assert wins(partial) == wins(result("--games", match["games"], "--seed", 3))


@pytest.mark.parametrize("no_color, coloured", [("", True), ("1", False)])
def test_a_terminal_gets_progress_and_colour(no_color, coloured):
    ours, theirs = pty.openpty()
    screen = bytearray()

    def shows(awaited):
        while select.select([ours], [], [], 0)[0]:
            screen.extend(os.read(ours, 4096))
        return awaited in screen

    settings = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    with running("--games", "1e15", "--threads", 1, stdout=theirs, stderr=theirs, env=settings) as process:
        wait_until(lambda: shows(b" left"))
        process.send_signal(signal.SIGINT)
        wait_until(lambda: shows(b"1 thread"))
    for end in (ours, theirs):
        os.close(end)
    assert b"games a second" in screen and b"PARTIAL" in screen
    assert (b"\x1b[0m" in screen) == coloured


def test_a_formula_stays_text_in_csv(tmp_path):
    file = scenario(tmp_path, "race", {"name": "=1+1"}, {"name": 'a "b", c'}, games=10)
    done = dicegame("run", file, "--format", "csv")
    assert [row["name"] for row in csv.DictReader(io.StringIO(done.stdout))] == ["'=1+1", 'a "b", c']
    assert done.stderr == ""


@pytest.mark.parametrize("file", sorted(SCENARIOS.glob("*.toml")), ids=lambda file: file.stem)
def test_every_shipped_scenario_runs(file):
    assert "games in" in dicegame("run", file, "--games", 1000).stdout


def test_a_match_of_a_tournament_can_be_played_alone_and_ignores_new_entrants(tmp_path):
    entrants = [{"name": f"T{at}", "strategy": "hold-at", "threshold": at} for at in (10, 20, 25, 30)]
    few = scenario(tmp_path, "pig", *entrants[1:], games=2000, tail="[tournament]\n", name="few.toml")
    many = scenario(tmp_path, "pig", *entrants, games=2000, tail="[tournament]\n")
    whole = result("run", many)
    assert wins(whole)[3:] == wins(result("run", few))
    assert result("run", many, "--match", "T25,T20")["matches"] == [whole["matches"][3]]
    assert whole["ranking"][-1]["name"] == "T10"
    assert "wins!!!" in dicegame("run", many, "--match", 3, "--game-number", 7).stdout
