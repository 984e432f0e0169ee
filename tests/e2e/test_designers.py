"""Notes, payoffs and teams, from the rules to each format."""

import json
import statistics

import pytest

from support import BUILD, DESIGNS, ROOT, dicegame, node, refusal, result, rows, scenario, untimed


def play(kind, *players, games=20_000, **keys):
    settings = [
        word for key, value in keys.items() for word in ("--set", f"{key.replace('__', '.')}={value}")
    ]
    return ["play", kind, *players, "--games", games, "--seed", 5, *settings, *DESIGNS]


def odds(kind, *players, **keys):
    return result("odds", kind, *players, *play(kind, **keys)[6:])["matches"][0]


def assert_mean_fits(mean, interval, exact):
    assert abs(mean - exact) <= 5 / 1.96 * (interval[1] - interval[0]) / 2


def without_notes(match):
    players = [{key: part for key, part in each.items() if key != "notes"} for each in match["players"]]
    return {**match, "game": 0, "notes": 0, "exact_notes_error": 0, "players": players}


def test_notes_change_no_game_and_no_other_figure():
    plain, noted = (
        result(*play(kind, "optimal", "random", seating="rotate"), "--exact")["matches"][0]
        for kind in ("trek", "noted-trek")
    )
    assert without_notes(noted) == without_notes(plain)
    for holder in [noted, *noted["players"]]:
        assert holder["notes"]
        for note in holder["notes"].values():
            assert_mean_fits(note["mean"], note["interval"], note["exact"])


def test_a_notes_figures_are_those_of_its_rows():
    study = play(
        "paid-trek", "random", "random", "random", games=3000, seating="rotate", game__max_decisions=40
    )
    match = result(*study, status=3)["matches"][0]
    all_rows = rows(*study, table="games", status=3)
    notes = ["'=leaps, landed", "falls", "ground"]
    assert list(all_rows[0]) == "match game name seat win turns payoff".split() + notes
    assert [(int(each["game"]), each["name"]) for each in all_rows] == [
        (game, player["name"]) for game in range(3000) for player in match["players"]
    ]
    finished = [each for each in all_rows if each["turns"]]
    assert 0 < len(all_rows) - len(finished) == 3 * match["unfinished"]
    for player in match["players"]:
        own = [each for each in finished if each["name"] == player["name"]]
        fell = [each for each in own if each["falls"] != "0"]
        falls = player["notes"]["falls"]
        assert falls["mean"] == pytest.approx(statistics.mean(int(each["falls"]) for each in own))
        assert falls["share"] == pytest.approx(len(fell) / len(own))
        assert falls["win_rate_when"] == pytest.approx(statistics.mean(float(each["win"]) for each in fell))
        assert falls["histogram"]["counts"][1] == sum(each["falls"] == "1" for each in own)
        assert player["mean_payoff"] == pytest.approx(statistics.mean(int(each["payoff"]) for each in own))
        assert player["wins"] == sum(float(each["win"]) for each in own)
    assert match["notes"]["ground"]["mean"] == pytest.approx(
        statistics.mean(int(each["ground"]) for each in finished)
    )
    assert match["seat_payoffs"][1]["mean"] == pytest.approx(
        statistics.mean(int(each["payoff"]) for each in finished if each["seat"] == "2")
    )

    first = rows(*study, status=3)[0]
    falls = match["players"][0]["notes"]["falls"]
    assert [float(first[f"{key}_falls"]) for key in ("mean", "share", "win_rate_when")] == [
        falls[key] for key in ("mean", "share", "win_rate_when")
    ]
    buckets = [each for each in rows(*study, table="notes", status=3) if each["note"] == "falls"]
    counts = [int(each["games"]) for each in buckets if each["name"] == "Player 1"]
    assert counts == falls["histogram"]["counts"]


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "kind, keys",
    [
        ("paid-trek", {}),
        ("noted-trek", {"game__teams": [0, 0, 1, 1]}),
        ("haul", {"game__teams": [0, 0, 0, 0]}),
    ],
)
def test_all_of_it_survives_threads_nodes_checkpoints_and_stored_results(tmp_path, kind, keys):
    def study(games):
        return play(kind, *["random"] * 4, games=games, seating="mirror", **keys)

    whole = dicegame(*study(2000), "--threads", 1, "--format", "json").stdout
    expected = untimed(json.loads(whole))
    assert untimed(result(*study(2000), "--threads", 3, "--batch", 7)) == expected
    with node(*DESIGNS) as one:
        assert untimed(result(*study(2000), "--threads", 0, "--node", one.address)) == expected
    result(*study(800), "--checkpoint", tmp_path / "kept")
    resumed = result(*study(2000), "--checkpoint", tmp_path / "kept")
    assert resumed["timing"]["games"] == 1200 and untimed(resumed) == expected

    (tmp_path / "result.json").write_text(whole)
    again, live = (
        dicegame(*command).stdout
        for command in [("report", tmp_path / "result.json", "--format", "text"), study(2000)]
    )
    assert again.splitlines()[:-1] == live.splitlines()[:-1]


def test_a_sweep_shows_a_note_of_whichever_player_takes_it(tmp_path):
    rules = (ROOT / "examples/python/smuggler.py").read_text().replace('"catches"', '"catches", GUARD')
    (tmp_path / "rules.py").write_text(rules)
    sweep = ["--set", "sweep.game.fine=[5, 10]", "--plugin", tmp_path / "rules.py"]
    text = dicegame("odds", "smuggler", "random", "random", *sweep, env={"COLUMNS": "140"}).stdout
    assert "Player 2's catches" in text and "Player 1's catches" not in text


def test_a_note_that_a_point_never_takes_is_0_there(tmp_path):
    file = scenario(tmp_path, "noted-trek", "walker", games=500, tail="[sweep]\ngame.goal = [8, 30]")
    table = rows("run", file, "--exact", *DESIGNS)
    assert [(float(each["mean_far"]), float(each["exact_far"])) for each in table][0] == (0, 0)
    assert float(table[1]["mean_far"]) > 1
    assert {each["far"] for each in rows("run", file, *DESIGNS, table="games") if each["match"] == "0"} == {
        "0"
    }
    assert " far " in dicegame("run", file, *DESIGNS).stdout


def test_notes_that_do_not_fit_in_memory_leave_the_other_odds():
    command = ["odds", "noted-trek", "random", "random", "--goal", 40, *DESIGNS]
    command += ["--format", "json", "--threads", 1]
    for memory in range(1, 20):
        done = dicegame(*command, "--memory", f"{memory}MB", status=None)
        if done.returncode == 0:
            break
    assert "the notes have no exact means" in done.stderr and "--memory" in done.stderr
    assert "notes" not in json.loads(done.stdout)["matches"][0]


BUGS = {
    "no-seat": 'took the note "busts" for seat 2, which is not there',
    "overflow": 'took the note "pot" past the limit of 1000000000',
    "throws": "threw an exception: lost count",
    "many-names": "more than the limit of 64 names",
    "taken-name": "results use that name themselves",
    "both-owners": "both for a seat and for the table",
    "bad-name": "1 to 60 bytes of plain text",
    "no-payee": "paid seat -1, which is not there",
    "rich": "took a seat's payoff past the limit",
}


@pytest.mark.parametrize("bug", BUGS)
def test_a_miscount_is_a_fault_of_the_rules_however_the_games_are_shared_out(bug):
    study = play("miscounted", "random", "random", games=12_000, game__bug=bug)
    for command in [study, [*study, "--batch", 1, "--threads", 4], ["odds", "miscounted", *study[8:]]]:
        said = dicegame(*command, status=1).stderr
        assert 'the rules of "miscounted" ' in said and BUGS[bug] in said
        assert ("Position: " in said) != (bug in ("many-names", "both-owners"))


def test_faulty_teams_are_a_fault_of_the_rules():
    said = dicegame(*play("trek", "random", "random", game__teams=[0, 1, 1]), status=1).stderr
    assert 'the rules of "trek" gave a team to seat 2, which is not there' in said
    said = dicegame(*play("selfish-trek", "random", "random", game__teams=[0, 0]), status=1).stderr
    assert "pay partners alike" in said


def test_players_go_by_payoffs_where_a_game_has_them():
    for_wins, for_payoffs = (
        odds(kind, "best-response", "walker")["players"][0] for kind in ("trek", "paid-trek")
    )
    assert for_payoffs["exact"] < for_wins["exact"] - 0.001
    assert for_payoffs["exact_payoff"] >= odds("paid-trek", "optimal", "walker")["players"][0]["exact_payoff"]
    study = result(*play("paid-trek", "optimal", "random", seating="rotate"), "--exact")["matches"][0]
    for each in study["players"]:
        assert_mean_fits(each["mean_payoff"], each["payoff_interval"], each["exact_payoff"])
    for each in study["seat_payoffs"]:
        assert_mean_fits(each["mean"], each["interval"], each["exact"])
    searcher = result(*play("selfish-trek", "search:300", games=300))["matches"][0]["players"][0]
    assert searcher["payoff_interval"][0] > odds("selfish-trek", "random")["players"][0]["exact_payoff"]


def test_hints_and_reviews_go_by_each_seats_own_payoff():
    value = odds("paid-trek", "optimal", "optimal", game__goal=4)["players"][0]["exact_payoff"]
    game = ["--goal", 4, "--seed", 1, "--hints", *DESIGNS]
    assert f"(pays {value:.2f})" in dicegame("play", "paid-trek", "human", "optimal", *game).stdout
    second = dicegame("play", "paid-trek", "walker", "human", *game).stdout
    hints = [float(each.partition(")")[0]) for each in second.split("(pays ")[1:]]
    assert len(hints) == 3 and hints == sorted(hints, reverse=True)

    review = result("review", "paid-trek", "walker", "walker", *DESIGNS)
    against_best = odds("paid-trek", "walker", "optimal", seating="rotate")["players"][0]["exact_payoff"]
    assert review["judged_by"] == "most_payoff" and review["players"][0]["loss"] == pytest.approx(
        -against_best
    )


def test_rankings_and_sweeps_go_by_payoffs(tmp_path):
    players = ["random", "walker", "optimal"]
    whole = result(
        "run", scenario(tmp_path, "paid-trek", *players, games=5000, tail="[tournament]"), "--exact", *DESIGNS
    )
    assert [each["name"] for each in whole["ranking"]] == ["Player 3", "Player 2", "Player 1"]
    for row in whole["ranking"]:
        own = [each for match in whole["matches"] for each in match["players"] if each["name"] == row["name"]]
        assert row["mean_payoff"] == pytest.approx(statistics.mean(each["mean_payoff"] for each in own))
        assert row["win_rate"] == pytest.approx(statistics.mean(each["win_rate"] for each in own))
        assert_mean_fits(row["mean_payoff"], row["payoff_interval"], row["exact_payoff"])
    # The first seat wins most often with the nearest goal, and gets most with the furthest.
    sweep = scenario(tmp_path, "selfish-trek", "walker", "walker", tail="[sweep]\ngame.goal = [2, 5, 9]")
    assert "Best for Player 1: game.goal = 9" in dicegame("odds", sweep, *DESIGNS).stdout


def test_a_forfeit_is_no_way_out_of_a_losing_payoff(tmp_path):
    (tmp_path / "shy.py").write_text(
        "def strategy(state, moves):\n    return 'rest' if set(state['places']) <= {0, 5} else 'flee'\n"
    )
    (tmp_path / "leaps.py").write_text("def strategy(state, moves):\n    return 'leap'\n")
    (tmp_path / "broken.py").write_text("def strategy(state, moves):\n    return 'flee'\n")
    bots = [
        {"file": f"{name}.py", "function": "strategy", "pure": True} for name in ("leaps", "shy", "broken")
    ]
    file = scenario(tmp_path, "paid-trek", "walker", *bots, games=50, tail="[tournament]")
    shy, broken = result("run", file, *DESIGNS, status=3)["ranking"][2:]
    assert (shy["name"], broken["name"]) == ("shy", "broken") and shy["mean_payoff"] < 0


def test_what_cannot_go_by_payoffs_or_teams_is_refused(tmp_path):
    assert "constant sum" in refusal("odds", "selfish-trek", "optimal", "optimal", *DESIGNS)
    assert "one team or two" in refusal(*play("trek", *["optimal"] * 4, game__teams=[0, 0, 1, 2]))
    assert "goes by payoffs" in refusal(
        *play("paid-trek", "random", "walker", seating="rotate"), "--until-clear"
    )
    teams = scenario(
        tmp_path, "trek", *["random"] * 5, game={"teams": [0, 1, 0]}, tail="[tournament]\ntable_size = 4"
    )
    assert "would play in teams" in refusal("run", teams, *DESIGNS)


def test_a_teams_rate_is_the_teams():
    study = play("trek", "optimal", "random", "optimal", "random", game__teams=[7, 2, 7, 2], game__goal=4)
    match = result(*study, "--exact")["matches"][0]
    first, second = match["teams"]
    assert (first["seats"], second["seats"], first["wins"] + second["wins"]) == ([0, 2], [1, 3], 20_000)
    assert match["no_winner"] == 0 and first["exact"] + second["exact"] == pytest.approx(1)
    for team in first, second:
        assert_mean_fits(team["win_rate"], team["interval"], team["exact"])
        for seat in team["seats"]:
            assert all(
                match["players"][seat][key] == team[key] for key in ("wins", "win_rate", "interval", "exact")
            )
    assert "The team of Player 1 and Player 3 wins most often" in dicegame(*study).stdout
    changing = play("trek", *["random"] * 4, game__teams=[0, 0, 1, 1], seating="rotate")
    assert "partners change as the seats rotate" in dicegame(*changing).stdout


def test_teams_compare_their_total_points_and_share_a_tie():
    study = play("haul", *["small"] * 3, games=2000, game__teams=[0, 1, 1])
    table = rows(*study, table="games")
    for alone, one, other in zip(table[::3], table[1::3], table[2::3]):
        lead = int(alone["points"]) - int(one["points"]) - int(other["points"])
        share = 1 if lead > 0 else 0.5 if lead == 0 else 0
        assert [float(each["win"]) for each in (alone, one, other)] == [share, 1 - share, 1 - share]
    match = result(*study)["matches"][0]
    assert match["players"][0]["shared_wins"] > 0 and match["no_winner"] == 0


def test_a_cooperative_game_is_solved_as_one_players(tmp_path):
    # 20d6 has the mean 70, and the lowest of 2d6 has 91/36.
    match = odds("haul", "optimal", "small", "optimal", game__teams=[0, 0, 0])
    assert match["notes"]["team points"]["exact"] == pytest.approx(3 + 91 / 36 + 3, abs=1e-10)
    file = scenario(
        tmp_path, "haul", "small", "small", games=9, tail="[sweep]\ngame.teams = [[0, 0], [0, 1]]"
    )
    has_mean = [bool(each["mean_team points"]) for each in rows("run", file, *DESIGNS)]
    assert has_mean == [True, True, False, False]
    orchard = ["--plugin", ROOT / "examples/recipes/orchard.cpp"]
    for seats in 1, 4:
        players = result("odds", "orchard", *["optimal"] * seats, *orchard)["matches"][0]["players"]
        assert [each["exact"] for each in players] == pytest.approx([0.768496933] * seats, abs=1e-9)


def test_a_narrated_game_tells_of_teams_and_payoffs_and_replays_without_its_plugin(tmp_path):
    for kind, keys, ending in [
        ("paid-trek", {}, "Player 1 gets "),
        ("trek", {"game__teams": [0, 0, 0]}, "Player 3 win!"),
    ]:
        told = dicegame(*play(kind, *["walker"] * 3, games=1, **keys), "--record", tmp_path / "game").stdout
        assert ending in told.splitlines()[-1]
        assert dicegame("replay", tmp_path / "game").stdout == told
        assert dicegame("replay", tmp_path / "game", *DESIGNS).stdout == told


# From two solvers that were written apart from this one.
@pytest.mark.parametrize("sides, turns", [(2, 1.297948190), (3, 1.480253419)])
def test_cant_stop_alone_takes_the_known_turns(sides, turns):
    match = result("odds", "cant-stop", "optimal", "--sides", sides, "--set", "game.shortest=1")["matches"][0]
    assert match["exact_mean_turns"] == pytest.approx(turns, abs=1e-9)


def test_a_game_keeps_the_names_that_it_had_first(tmp_path):
    plugin = BUILD / "tests/libtest_older_names.so"
    match = result("odds", "cant-stop", "--set", "game.from=2", "--plugin", plugin)["matches"][0]
    assert match["players"][0]["exact"] == pytest.approx(0.75) and "seat_payoffs" not in match
    said = dicegame("check", plugin).stdout
    assert 'Of the optional members, "cant-stop" has options.' in said
    assert all(f"Warning: its `{name}` is not used" in said for name in ("observe", "payoffs", "teams"))
    told = dicegame("play", "cant-stop", "--plugin", plugin, "--record", tmp_path / "game").stdout
    assert dicegame("replay", tmp_path / "game").stdout == told


def test_a_page_draws_notes_payoffs_and_teams(report, tmp_path):
    study = play("paid-trek", "walker", "random", games=2000, seating="rotate")
    page, output = report(*study, "--format", "json")
    match = json.loads(output)["matches"][0]
    shares = [note["share"] for holder in [match, *match["players"]] for note in holder["notes"].values()]
    assert page.rates("notes", "In games") == pytest.approx(shares, abs=1e-6)
    for figure, means in [
        ("payoffs", [each["mean_payoff"] for each in match["players"]]),
        ("seats", [each["mean"] for each in match["seat_payoffs"]]),
    ]:
        assert page.drawn(figure)["Simulated, with 95% interval"] == means

    page, _ = report(*play("trek", *["random"] * 4, games=200, game__teams=[0, 1, 0, 1]))
    assert "seats 1 and 3 against seats 2 and 4" in page.one("#study").text
    page, _ = report(*play("haul", "small", "small", games=200, game__teams=[0, 0]))
    assert len(page.column("players", "Mean team points")) == 2
    file = scenario(tmp_path, "paid-trek", "random", "walker", "optimal", games=200, tail="[tournament]")
    page, output = report("run", file, "--format", "json", *DESIGNS)
    assert [float(each) for each in page.column("ranking", "Mean payoff")] == pytest.approx(
        [each["mean_payoff"] for each in json.loads(output)["ranking"]], abs=1e-4
    )


def test_a_sweep_charts_any_note(report, tmp_path):
    file = scenario(
        tmp_path, "noted-trek", "random", "random", games=300, tail="[sweep]\ngame.goal = [8, 16, 30]"
    )
    page, output = report("run", file, "--format", "json", *DESIGNS)
    matches = json.loads(output)["matches"]
    text = dicegame("run", file, *DESIGNS, env={"COLUMNS": "200"}).stdout
    assert "  far  " in text and "  Player 1's falls" in text
    for label, means in [
        ("Player 2's falls", [each["players"][1]["notes"]["falls"]["mean"] for each in matches]),
        ("Far", [0, 0, matches[2]["notes"]["far"]["mean"]]),
    ]:
        next(
            each
            for each in page.all("select[name=player] option")
            if label in each.get_attribute("textContent")
        ).click()
        assert [point["y"] for point in page.drawn("sweep-curve")["Simulated, with 95% interval"]] == means
