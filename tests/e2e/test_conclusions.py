"""What a result concludes, and the doubts that it must own up to."""

import csv
import math
import statistics

import pytest

from losable import crossing
from support import GAMES, dicegame, finish, result, running, saved_games, scenario, wait_until


def words(*args, **how):
    return " ".join(dicegame(*args, **how).stdout.split())


def table(name, *args):
    return list(csv.DictReader(dicegame(*args, "--format", "csv", "--table", name).stdout.splitlines()))


def holding_at(*thresholds):
    return [{"name": f"At {each}", "strategy": "hold-at", "threshold": each} for each in thresholds]


def test_a_mean_of_turns_says_how_often_the_game_was_lost(tmp_path):
    file = crossing(tmp_path, "ice", games=1000)
    assert "takes 2.00 turns on average (exact). The game is lost 25.00% of the time." in words("odds", file)
    lost = result("run", file)["matches"][0]["no_winner"]
    assert f"The game is lost {lost / 1000:.2%} of the time." in words("run", file)
    assert "lost" not in words("run", crossing(tmp_path, "shore", games=1000)).lower()


@pytest.mark.parametrize("command", [["run"], ["run", "--exact"], ["odds"]])
def test_winning_comes_before_fewest_turns(tmp_path, command):
    file = crossing(tmp_path, "ice", "random", "shore", games=5000, tail="[tournament]")
    rows = result(*command, file)["ranking"]
    assert [row["name"] for row in rows] == ["shore", "random", "ice"]
    key = "loss_rate" if command == ["run"] else "exact_loss_rate"
    assert [row[key] for row in rows] == pytest.approx([0, 0.2, 0.25], abs=0.02)
    assert [float(row[key]) for row in table("grades", *command, file)] == [row[key] for row in rows]
    assert " Lost " in words(*command, file)

    for best, title in [("wins", "Fewest turns"), ("shortest", "Shortest")]:
        sweep = '[sweep]\nplayer.ice.strategy = ["ice", "shore"]'
        said = words(*command, crossing(tmp_path, "ice", games=5000, best=best, tail=sweep))
        assert f"{title}, of the points that lose least: player.ice.strategy = shore" in said
        assert " Lost " in said and "Too close" not in said


def test_a_lead_in_losses_may_be_too_close_to_call(tmp_path):
    file = crossing(tmp_path, "ice", "random", games=100, tail="[tournament]")
    first, second = result("run", file)["ranking"]
    assert first["loss_rate"] < second["loss_rate"] and first["too_close_to_next"]


@pytest.mark.parametrize("best", ["shortest", "fairest"])
def test_a_simulated_sweep_says_when_its_best_point_is_too_close_to_call(tmp_path, best):
    def said(path, values, games):
        sweep = f'[sweep]\n"{path}" = {values}'
        file = scenario(tmp_path, "pig", "hold-at", "hold-at", games=games, best=best, tail=sweep)
        return words("run", file)

    assert "Too close to call" in said("player.*.threshold", [25, 26, 27], 2000)
    assert "Too close to call" not in said("game.goal", [5, 100], 2000)


def test_a_player_alone_makes_no_point_the_fairest(tmp_path):
    def said(counts):
        sweep = f"[sweep]\nplayer.Ada.count = {counts}\ngame.goal = [10, 50]"
        ada = {"name": "Ada", "strategy": "hold-at", "count": 1}
        return words("odds", scenario(tmp_path, "pig", ada, best="fairest", tail=sweep))

    assert "Fairest: player.Ada.count = 2, game.goal = 50" in said([1, 2])
    assert "fairness needs two seats" in said([1])


def test_a_tournament_goes_by_its_exact_figures(tmp_path):
    file = scenario(tmp_path, "pig", *holding_at(17, 20, 25), games=10, seed=2, tail="[tournament]")
    lucky, solved = (result(command, file)["ranking"] for command in ("run", "odds"))
    assert lucky[0]["name"] != solved[0]["name"]
    rows = result("run", file, "--exact")["ranking"]
    assert [row["name"] for row in rows] == [row["name"] for row in solved]
    assert not any(row["too_close_to_next"] for row in rows)
    assert f"At 25 ranks first of 3, with {solved[0]['exact']:.2%} (exact)." in words("run", file, "--exact")
    assert [float(row["exact"]) for row in table("grades", "run", file, "--exact")] == [
        row["exact"] for row in solved
    ]


@pytest.mark.parametrize("games, t", [(2, 12.7062), (5, 2.77645), (10, 2.26216)])
def test_the_interval_of_a_mean_is_student_s(games, t):
    def first_player(*more):
        study = ["play", "yahtzee", "random", "--games", games, "--seed", 1]
        return result(*study, *more)["matches"][0]["players"][0]

    points = [first_player("--game-number", number)["mean_points"] for number in range(games)]
    mean, reach = statistics.mean(points), t * statistics.stdev(points) / math.sqrt(games)
    assert first_player()["points_interval"] == pytest.approx([mean - reach, mean + reach], abs=1e-3)


def test_games_that_all_score_0_have_an_interval():
    [match] = result("play", "wager", "random", "--set", "game.stake=0", "--games", 2, *GAMES)["matches"]
    assert match["players"][0]["points_interval"] == [0, 0]


def test_whatever_is_made_from_a_partial_result_says_so(tmp_path):
    file = scenario(tmp_path, "pig", *holding_at(10, 20, 30), games=10**15, tail="[tournament]")
    with running("run", file, "--format", "json", "--checkpoint", tmp_path / "saved") as process:
        wait_until(lambda: saved_games(tmp_path / "saved"))
        (tmp_path / "part.json").write_text(finish(process, 130, interrupt=True)[0])
    outputs = [["--format", "csv", "--table", each] for each in ("grades", "ranking", "matches")]
    for flags in [*outputs, ["--format", "text"], ["-o", tmp_path / "page.html"]]:
        assert "PARTIAL RESULT" in dicegame("report", tmp_path / "part.json", *flags, status=3).stderr
