"""A review's sum of mistakes against what the solvers say of the same player."""

import csv
import io

import pytest

from losable import crossing
from support import GAMES, dicegame, pig_bot, program, refusal, result, scenario

ZERO_AND_WIPE = "".join(
    f"[[game.outcome]]\n{each}\n"
    for each in ['effect = "bust"', 'effect = "wipe"', "points = 0", "points = 3\nweight = 9"]
)


def reviewed(file, *flags, status=0):
    return result("review", file, *flags, *GAMES, status=status)["players"]


def sum_of_mistakes(player):
    costs = [each["cost"] * each["per_game"] for each in player["mistakes"]]
    assert costs == sorted(costs, reverse=True)
    return sum(costs)


def test_hold_at_20_loses_what_an_independent_solver_says(tmp_path):
    ada, best = reviewed(scenario(tmp_path, "pig", "hold-at", "optimal"))
    assert ada["loss"] == pytest.approx(0.039920248, abs=1e-9) == sum_of_mistakes(ada)
    assert not ada["sampled"] and (best["loss"], best["mistakes"]) == (0, [])


@pytest.mark.parametrize(
    "kind, player, game, tail",
    [
        ("pig", "keep-pace", {"goal": 40, "head_start": [0, 7]}, ""),
        ("pig", "random", {"goal": 20}, ZERO_AND_WIPE),
        ("pig", "hold-at", {"goal": 40, "variant": "two-dice"}, ""),
        ("hog", "fixed", {"goal": 30}, ""),
        ("ur", "greedy", {"pieces": 2}, ""),
        ("farkle", "bank-at", {"goal": 600}, ""),
    ],
)
def test_the_mistakes_add_up_to_the_loss_against_optimal(tmp_path, kind, player, game, tail):
    file = scenario(
        tmp_path, kind, {"name": "Ada", "strategy": player}, "optimal", game=game, tail=tail, seating="rotate"
    )
    [ada] = reviewed(file, "--player", "ada")
    chance = result("odds", file)["matches"][0]["players"][0]["exact"]
    assert 0 < ada["loss"] == pytest.approx(0.5 - chance, abs=1e-9) == sum_of_mistakes(ada)


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "kind, player, game, figure",
    [
        ("shut-the-box", "highest", {}, lambda match: match["players"][0]["exact"]),
        ("farkle", "bank-at", {"goal": 1000}, lambda match: -match["exact_mean_turns"]),
    ],
)
def test_alone_the_loss_is_in_the_game_s_aim(tmp_path, kind, player, game, figure):
    best, own = (
        figure(result("odds", scenario(tmp_path, kind, each, game=game))["matches"][0])
        for each in ("optimal", player)
    )
    [found] = reviewed(tmp_path / "scenario.toml")
    assert found["loss"] == pytest.approx(best - own, abs=1e-8) == sum_of_mistakes(found)


@pytest.mark.sanitized
def test_a_needless_loss_counts_before_turns(tmp_path):
    ice, coin, shore = reviewed(crossing(tmp_path, "ice", "random", "shore", tail="[tournament]"))
    assert (ice["judged_by"], ice["loss"]) == ("to_win", pytest.approx(0.25))
    assert coin["judged_by"] == "to_win"
    assert coin["loss"] == pytest.approx(0.2, abs=0.02)
    assert coin["loss"] == pytest.approx(sum_of_mistakes(coin))
    assert shore["mistakes"] == [] and "judged_by" not in shore
    assert "gives away 25.000 percentage points" in dicegame("review", crossing(tmp_path, "ice")).stdout


def test_a_game_of_points_loses_points(tmp_path):
    file = scenario(tmp_path, "yahtzee", "greedy", game={"boxes": "upper"})
    loss = 71.951529734 - result("odds", file)["matches"][0]["players"][0]["exact_points"]
    assert f"gives away {loss:.3f} points a game (exact)" in dicegame("review", file).stdout


def test_a_player_that_is_not_pure_is_sampled_and_told_so(tmp_path):
    file = scenario(tmp_path, "pig", pig_bot(tmp_path))
    [bot] = reviewed(file)
    low, high = bot["interval"]
    assert bot["sampled"] and abs(bot["loss"] - 0.039920248) < high - low < 0.005
    assert bot["loss"] == pytest.approx(sum_of_mistakes(bot))
    assert "estimated from 100 sampled games" in " ".join(
        dicegame("review", file, "--games", 100).stdout.split()
    )


def test_a_turn_game_is_sampled_too(tmp_path):
    file = scenario(tmp_path, "hog", "random", "optimal", game={"goal": 30}, seating="rotate")
    found = reviewed(file)[0]
    chance = result("odds", file)["matches"][0]["players"][0]["exact"]
    assert abs(found["loss"] - (0.5 - chance)) < found["interval"][1] - found["interval"][0]


def test_a_review_of_unfinished_games_says_that_it_is_incomplete(tmp_path):
    file = scenario(tmp_path, "hog", "random", "random", game={"goal": 20, "max_decisions": 3})
    review = ["review", file, "--games", 100, "--player", "Player 1"]
    whole = result(*review, status=3)
    unfinished = whole["players"][0]["unfinished"]
    assert not whole["complete"] and 0 < unfinished <= 100
    said = " ".join(dicegame(*review, status=3).stdout.split())
    assert f"INCOMPLETE: {unfinished} of them reached game.max_decisions" in said
    row = next(csv.DictReader(io.StringIO(dicegame(*review, "--format", "csv", status=3).stdout)))
    assert int(row["unfinished_games"]) == unfinished


def test_a_mistake_that_is_made_from_both_seats_is_listed_once(tmp_path):
    file = scenario(tmp_path, "hog", {"strategy": "fixed", "dice": 1}, "optimal", game={"goal": 15})
    mistakes = reviewed(file)[0]["mistakes"]
    places = [each["position"]["scores"][:: 1 - 2 * each["position"]["seat"]] for each in mistakes]
    assert len(set(map(tuple, places))) == len(places)
    opening = mistakes[places.index([0, 0])]
    assert opening["either_seat"] and opening["per_game"] > 0.5  # it starts half of the games
    assert "or the same from the other seat" in " ".join(dicegame("review", file).stdout.split())


def test_a_game_with_too_many_positions_is_sampled(tmp_path):
    [found] = reviewed(scenario(tmp_path, "pig", "hold-at", game={"goal": 220}), "--games", 10)
    assert "more than 5,000,000 positions" in found["why_sampled"]


def test_the_text_tells_the_costliest_mistake_that_the_csv_lists_first(tmp_path):
    file = scenario(tmp_path, "pig", "hold-at", game={"goal": 30})
    first = reviewed(file)[0]["mistakes"][0]
    at = first["position"]
    assert (
        f"1. at {at['own_score']} against {at['other_score']} with {at['turn_total']} in hand it holds; "
        f"rolling wins {100 * first['cost']:.2g} percentage points more often"
    ) in dicegame("review", file).stdout
    row = next(csv.DictReader(io.StringIO(dicegame("review", file, "--format", "csv").stdout)))
    assert (row["move"], row["best"], float(row["cost"])) == ("hold", "roll", first["cost"])


def test_a_broken_player_forfeits_and_the_others_are_reviewed(tmp_path):
    file = scenario(tmp_path, "pig", pig_bot(tmp_path, "1/0", pure=True), "hold-at", game={"goal": 30})
    broken, sound = reviewed(file, status=3)
    assert "ZeroDivisionError" in broken["fault"]["stderr"] and broken["loss"] is None and sound["loss"] > 0


@pytest.mark.parametrize(
    "kind, player, game, said",
    [
        ("race", "fair", {}, "no moves to choose"),
        ("pig", "hold-at", {"final_round": True}, "final round"),
        ("yahtzee", "greedy", {}, "only for one player"),
    ],
)
def test_a_game_without_perfect_play_is_refused(tmp_path, kind, player, game, said):
    assert said in refusal("review", scenario(tmp_path, kind, player, player, game=game))


def test_a_human_at_the_table_is_passed_over_and_a_report_needs_a_name(tmp_path):
    file = scenario(tmp_path, "pig", "human", "hold-at", game={"goal": 20})
    assert [each["name"] for each in reviewed(file, "--games", 100)] == ["Player 1"]
    assert "standard output" in refusal("review", file, "--report", "-", cwd=tmp_path)


def test_a_wrong_name_leaves_no_folder(tmp_path):
    file = scenario(tmp_path, "pig", "hold-at", "random")
    assert "no computer player" in refusal("review", file, "--player", "Zed", "--report", tmp_path / "pages")
    assert not (tmp_path / "pages").exists()


@pytest.mark.parametrize(
    "move, judged_by, loss, words",
    [
        ("shortcut", "to_win", 0.5, "gives away 50.000 percentage points of its win chance"),
        ("slow road", "fewest_turns", 8, "takes 8.000 more turns"),
        ("road", "fewest_turns", 0, "makes no mistakes"),
    ],
)
def test_winning_comes_before_fewest_turns(tmp_path, move, judged_by, loss, words):
    source = f"input()\nfor line in sys.stdin:\n    print({move!r}, flush=True)\n"
    file = scenario(tmp_path, "errand", program(tmp_path, source, pure=True))
    [player] = reviewed(file)
    assert (player.get("judged_by", "fewest_turns"), player["loss"]) == (
        judged_by,
        pytest.approx(loss, abs=1e-9),
    )
    assert words in dicegame("review", file, *GAMES).stdout
