"""Exact odds and perfect play in games with secrets."""

import csv
import json
from collections import defaultdict

import pytest

from support import ROOT, SECRETS, assert_rate, dicegame, finish, node, program, refusal, result, rows
from support import running, scenario, untimed, wait_until_busy

SMALL = {"dice": 1, "sides": 3}


def settings(seating="fixed", **game):
    keys = {"seating": seating, **{f"game.{key}": json.dumps(value) for key, value in game.items()}}
    return [*(word for key, value in keys.items() for word in ("--set", f"{key}={value}")), *SECRETS]


def odds(kind, *players, **keys):
    return result("odds", kind, *players, *settings(**keys))["matches"][0]


def policy(kind, *players, **keys):
    """The chance of each move, by the other cells of its row."""
    text = dicegame("odds", kind, *players, "--policy", "Player 1", *settings(**keys)).stdout
    choices = defaultdict(dict)
    for *view, move, chance in list(csv.reader(text.splitlines()))[1:]:
        choices[tuple(view)][move] = float(chance)
    assert text.partition("\n")[0].endswith(",move,chance")
    return choices


# These were found by predictive regret matching in a program that shares no code with dicegame.
@pytest.mark.parametrize(
    "game, value, error",
    [
        (SMALL, 5 / 9, 5e-10),
        ({"dice": 1, "wild": False}, 4 / 9, 5e-10),
        ({"dice": 1}, 251 / 516, 1e-6),
        ({"dice": 2, "sides": 3}, 10229 / 19683, 5e-10),
    ],
)
def test_liars_dice_has_its_known_values(game, value, error):
    match = odds("liars-dice", **game)
    assert abs(match["players"][0]["exact"] - value) <= match["exact_error"] < error
    assert all(each["exploitability"] < error for each in match["players"])


@pytest.mark.sanitized
def test_kuhn_poker_has_its_known_value_and_its_known_bluffs():
    match = odds("kuhn")
    assert abs(match["players"][0]["exact_payoff"] + 1 / 18) <= match["exact_error"] < 5e-10
    bets = {view[1:]: moves["1"] for view, moves in policy("kuhn").items()}
    bluff = bets["[1, 0]", "0", "0"]
    assert bets["[2, 0]", "0", "0"] == pytest.approx(0, abs=1e-8)
    assert bets["[3, 0]", "0", "0"] == pytest.approx(3 * bluff, abs=1e-8)
    assert bets["[2, 0]", "2", "1"] == pytest.approx(bluff + 1 / 3, abs=1e-8)


def test_exploitability_is_what_a_best_response_gains_over_the_value():
    # Against random play a best response gets 1/2 and 5/12 from the two seats, and against constant bets 1/3.
    match = odds("kuhn", "random", "always-bets", seating="rotate")
    assert [each["exploitability"] for each in match["players"]] == pytest.approx([11 / 24, 1 / 3], abs=1e-9)
    answered = odds("liars-dice", "best-response", "honest", **SMALL)["players"]
    assert answered[1]["exploitability"] == pytest.approx(answered[0]["exact"] - 5 / 9, abs=1e-9)
    assert answered[1]["exploitability"] > 0.01


def test_exploitability_is_in_every_format_and_in_a_review(tmp_path):
    command = ["odds", "kuhn", "random", "always-bets", *settings("rotate")]
    assert "0.458333333" in dicegame(*command).stdout
    assert [each["exploitability"] for each in rows(*command)] == ["0.458333333333", "0.333333333333"]
    saved = tmp_path / "result.json"
    saved.write_text(dicegame(*command, "--format", "json").stdout)
    assert rows("report", saved, *SECRETS) == rows(*command)
    assert "exploitability of 0.333333333" in dicegame("review", "kuhn", "always-bets", *SECRETS).stdout
    reviewed = result("review", "kuhn", "random", *SECRETS)["players"][0]
    assert reviewed["exploitability"] == pytest.approx(11 / 24)


def test_a_review_that_has_no_such_figure_is_refused(tmp_path):
    assert "do not depend on the position alone" in refusal("review", "liars-dice", "search")
    assert "whole games at two seats" in refusal("review", "higher-lower", "random", *SECRETS)
    dicegame("play", "kuhn", "random", "random", "--record", tmp_path / "record", *SECRETS)
    assert "a single move has no price" in refusal("review", tmp_path / "record", *SECRETS)


@pytest.mark.sanitized
def test_simultaneous_choices_that_repeat_favour_neither_seat():
    match = odds("shapes")
    assert [each["exact"] for each in match["players"]] == pytest.approx([0.5, 0.5], abs=1e-9)
    assert match["exact_mean_turns"] == pytest.approx(3) and match["exact_error"] < 5e-10
    assert odds("shapes", "rock", "optimal")["players"][0]["exploitability"] == pytest.approx(0.5)


def test_the_duel_of_the_recipes_is_fair_though_either_seat_can_play_for_time():
    match = result("odds", "standoff", "--plugin", ROOT / "examples/recipes/standoff.cpp")["matches"][0]
    assert abs(match["players"][0]["exact"] - 0.5) <= match["exact_error"] < 1e-8


def test_a_seat_that_is_behind_and_may_pass_for_ever_gets_a_draw():
    reviewed = result("review", "shapes", "optimal", "--set", "game.may_pass=true", *SECRETS)["players"][0]
    assert reviewed["exploitability"] + reviewed["exploitability_error"] < 1e-9
    rock = odds("shapes", "random", "rock", may_pass=True)["players"][1]
    assert rock["exploitability"] == pytest.approx(0.5)


def test_a_player_alone_does_not_see_what_is_hidden_from_it():
    # Halving finds 1 number at the first try, 2 at the second and 4 at the third. The throw is a turn too.
    assert odds("higher-lower")["exact_mean_turns"] == pytest.approx(1 + 17 / 7, abs=1e-9)
    assert policy("higher-lower")["0", "0", "[1, 7]"] == {str(tried): tried == 4 for tried in range(1, 8)}
    endless = settings(may_dither=True, numbers=2)
    assert "a secret can last for more than" in refusal("odds", "higher-lower", *endless)


def test_the_bounds_hold_against_a_player_who_remembers_what_the_state_forgets():
    done = dicegame("odds", "covered-die", *SECRETS)
    assert 'stopped closing 0.75 apart; seat 1 is shown {"face": 0} after different' in done.stderr
    assert "0.000 to 1.000" in done.stdout and "-0." not in done.stdout
    assert "Too close to call: the bounds" in done.stdout and "0.750000" not in done.stdout
    match = odds("covered-die")
    assert match["players"][1]["exact"] + match["exact_error"] >= 1
    match = odds("forgetful-liars", dice=1, sides=4)
    value = odds("liars-dice", dice=1, sides=4)["players"][0]["exact"]
    assert abs(match["players"][0]["exact"] - value) <= match["exact_error"] + 1e-9


@pytest.mark.parametrize(
    "kind, players, game",
    [
        ("liars-dice", ["optimal", "optimal"], {"dice": 1, "sides": 4}),
        ("liars-dice", ["optimal", "best-response"], {"dice": 1, "sides": 4}),
        ("liars-dice", ["honest", "best-response", "random"], {"dice": 1, "sides": 2}),
        ("liars-dice", ["honest"] * 4, {"dice": 2, "sides": 3}),
        ("team-vault", ["random", "best-response", "random"], {"laps": 1, "sides": 2}),
        ("kuhn", ["optimal", "random"], {}),
    ],
)
def test_studies_agree_with_the_exact_odds(kind, players, game):
    study = ["play", kind, *players, "--games", 60_000, "--seed", 4, *settings("rotate", **game)]
    for player in result(*study, "--exact")["matches"][0]["players"]:
        assert_rate(player["win_rate"] * 60_000, 60_000, player["exact"])
        for note in player.get("notes", {}).values():
            assert note["mean"] == pytest.approx(note["exact"], abs=0.01)


def test_optimal_draws_the_same_moves_on_any_threads_batches_and_nodes():
    def study(player, *flags):
        command = ["play", "liars-dice", player, "optimal", "--games", 5000, "--seed", 4, *flags]
        return untimed(result(*command, *settings(dice=1, sides=4)))["matches"]

    alone = study("optimal", "--threads", 1)
    assert study("optimal", "--threads", 3, "--batch", 7) == alone
    with node() as server:
        assert study("optimal", "--threads", 0, "--node", server.address) == alone
        assert study(f'optimal:node="{server.address}"') == alone


def test_a_pure_program_gets_exact_odds_and_its_policy_has_each_view_once(tmp_path):
    bets = program(tmp_path, "input()\nfor line in sys.stdin:\n    print(1, flush=True)", pure=True)
    file = scenario(tmp_path, "kuhn", bets, "optimal", seating="rotate")
    bot = result("odds", file, *SECRETS)["matches"][0]["players"][0]
    assert bot["exploitability"] == pytest.approx(1 / 3)
    assert list(policy("kuhn", "always-bets", "random").values()) == [{"0": 0, "1": 1}] * 3
    assert list(policy("kuhn", "random", "random").values()) == [{"0": 0.5, "1": 0.5}] * 6


def test_hints_give_each_moves_chance():
    screen = dicegame("play", "shapes", "random", "human", "--hints", *SECRETS, input="q\n").stdout
    hints = "Moves: 0 (33.33% of the time), 1 (33.33% of the time), 2 (33.33% of the time)"
    assert hints in " ".join(screen.split())


def test_a_game_that_goes_on_from_a_record_keeps_its_secrets_from_optimal(tmp_path):
    record = tmp_path / "record"
    dicegame("play", "shapes", "rock", "random", "--record", record, *SECRETS)
    later = ["--from", f"{record}:1", *SECRETS]
    assert result("odds", "shapes", *later)["matches"][0]["players"][1]["exact"] == pytest.approx(0.5)
    assert "drop --from" in refusal("odds", "shapes", "rock", "best-response", *later)


def test_a_game_that_is_too_large_is_refused_and_only_loses_its_exploitability():
    assert "too large" in refusal("odds", "liars-dice", "--memory", "200MB")
    assert "too large" in refusal("odds", "liars-dice", "random", "random", "--memory", "200MB")
    done = dicegame("odds", "liars-dice", "honest", "honest", *settings(dice=3), "--format", "json")
    assert "exploitability is left out" in done.stderr
    assert [list(each)[-1] for each in json.loads(done.stdout)["matches"][0]["players"]] == ["exact"] * 2


def test_a_solve_stops_at_an_interruption():
    with running("odds", "liars-dice", *settings(dice=1, sides=7)) as process:
        wait_until_busy(process, 1)
        assert "PARTIAL RESULT" in finish(process, status=130, interrupt=True)[0]
