"""One set of tests for every turn game, and what their results say."""

import csv
import json
import math
import re

import pytest

from support import (
    GAMES,
    PLUGINS,
    ROOT,
    assert_rate,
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
    wins,
)

TABLES = {
    "hog": ["fixed", "random", "search:8"],
    "farkle": ["bank-at", "random", "--goal", 2000, "--set", "game.final_round=true"],
    "yahtzee": ["greedy", "random"],
    "ur": ["greedy", "random"],
    "shut-the-box": ["search:20"],
    "snakes-and-ladders": ["random", "random"],
    "cant-stop": ["cautious", "random", "--sides", 3],
    "liars-dice": ["honest", "random", "search:20", "--set", "game.dice=2"],
    "mine": ["careful", "random", "--goal", 30],
    "wager": ["random"] * 3,
}
every_game = pytest.mark.parametrize("kind", TABLES)


def table(kind, seed=2026):
    return ["play", kind, *TABLES[kind], "--seed", seed, "--set", "seating=rotate", *GAMES]


def events_in(record):
    return [
        line for line in map(json.loads, record.read_text().splitlines()[1:]) if line["event"] != "message"
    ]


@every_game
def test_any_threads_batch_and_nodes_give_the_same_result(kind):
    study = [*table(kind), "--games", 300]
    expected = untimed(result(*study, "--threads", 1))
    assert untimed(result(*study, "--threads", 3, "--batch", 7)) == expected
    with node(*GAMES) as one:
        assert untimed(result(*study, "--threads", 0, "--node", one.address)) == expected
        assert untimed(result(*study, "--set", f'player.Player 1.node="{one.address}"')) == expected
    assert untimed(result(*study, "--set", "player.Player 1.isolate=true")) == expected


@every_game
def test_game_numbers_add_up_to_the_study(kind):
    [study] = result(*table(kind), "--games", 5)["matches"]
    games = [result(*table(kind), "--game-number", number)["matches"][0] for number in range(5)]
    assert sum(game["mean_turns"] for game in games) == round(5 * study["mean_turns"])
    for number, player in enumerate(study["players"]):
        for figure in ["win_rate", "mean_points"]:
            total = sum(game["players"][number].get(figure, 0) for game in games)
            assert total == pytest.approx(5 * player.get(figure, 0))


@every_game
def test_a_record_replays_with_and_without_its_plugin_and_an_edit_is_caught(kind, tmp_path):
    record = tmp_path / "game.jsonl"
    told = dicegame(*table(kind), "--game-number", 1, "--record", record).stdout
    checked = dicegame("replay", record, *GAMES)
    assert (checked.stdout, checked.stderr) == (told, "")
    alone = dicegame("replay", record)
    assert alone.stdout == told
    assert ("not checked" in alone.stderr) == (kind in ["mine", "wager"])

    lines = record.read_text().splitlines()
    number = next(number for number, line in enumerate(lines) if '"threw"' in line)
    lines[number] = json.dumps({**json.loads(lines[number]), "dice": ["7"]})
    record.write_text("\n".join(lines))
    assert f":{number + 1}: the record has been edited" in dicegame("replay", record, *GAMES, status=2).stderr


@every_game
def test_a_checkpoint_that_is_continued_gives_the_result_of_one_run(kind, tmp_path):
    saved = ["--checkpoint", tmp_path / "saved"]
    dicegame(*table(kind), "--games", 100, *saved)
    resumed = result(*table(kind), "--games", 250, *saved)
    assert resumed["timing"]["games"] == 150
    assert untimed(resumed) == untimed(result(*table(kind), "--games", 250))


@every_game
def test_the_pinned_seeds_give_the_same_games(kind):
    releases = [json.loads(each.read_text()) for each in ROOT.glob("tests/released/*/turn-games.json")]
    (pinned,) = [each[kind] for each in releases if kind in each]
    played = [result(*table(kind, seed), "--games", 200) for seed in (0, 2026, 2**63 - 1)]
    assert [[wins(each)[0], each["matches"][0]["mean_turns"]] for each in played] == pinned


def test_the_dice_are_those_that_the_manual_describes(tmp_path):
    def philox(key, game):
        x, keys = [game % 2**32, game >> 32, 0, 0], [key % 2**32, key >> 32]
        for _ in range(10):
            one, two = 0xD2511F53 * x[0], 0xCD9E8D57 * x[2]
            x = [two >> 32 ^ x[1] ^ keys[0], two % 2**32, one >> 32 ^ x[3] ^ keys[1], one % 2**32]
            keys = [(keys[0] + 0x9E3779B9) % 2**32, (keys[1] + 0xBB67AE85) % 2**32]
        return x[1] << 32 | x[0]

    dicegame(
        "play", "hog", "fixed:3", "fixed:7", "--seed", 2026, "--game-number", 7, "--record", tmp_path / "r"
    )
    state = philox(2026, 7)
    throws = [event["dice"] for event in events_in(tmp_path / "r") if event["event"] == "threw"]
    for dice in throws:
        state = (state + 0xA0761D6478BD642F) % 2**64
        product = state * (state ^ 0xE7037ED1A0B428DB)
        word = product >> 64 ^ product % 2**64
        digits = word * 6 ** len(dice) >> 64
        assert dice == sorted(str(digits // 6**place % 6 + 1) for place in range(len(dice)))
    assert len(throws) > 5


@pytest.mark.parametrize(
    "chances",  # from independent exact solvers
    [[0.534698326, 0.465301674], [0.372851368, 0.331467997, 0.295680635]],
)
def test_pig_as_a_turn_game_has_the_rates_of_pig(chances):
    played = result("play", "mine", *["careful"] * len(chances), "--games", 400_000, "--seed", 1, *GAMES)
    for won, chance in zip(wins(played)[0], chances):
        assert_rate(won, 400_000, chance)


@pytest.mark.parametrize("chances", [[0.507911594, 0.492088406], [0.342988513, 0.333230565, 0.323780922]])
def test_snakes_and_ladders_has_its_known_rates(tmp_path, chances):
    file = scenario(tmp_path, "snakes-and-ladders", {"count": len(chances)}, games=1_000_000)
    for won, chance in zip(wins(result("run", file))[0], chances):
        assert_rate(won, 1_000_000, chance)


def assert_mean(mean, interval, exact):
    assert abs(mean - exact) <= 5 * (interval[1] - mean) / 1.96


def test_snakes_and_ladders_alone_takes_the_turns_of_althoen_king_and_schilling():
    study = ["play", "snakes-and-ladders", "random", "--games", 500_000, "--seed", 1]
    [match] = result(*study)["matches"]
    assert_mean(match["mean_turns"], match["turns_interval"], 39.225122308)
    text = dicegame(*study).stdout
    assert "Mean turns" in text and "100.00%" not in text and "Win rate" not in text


def test_shared_wins_no_winner_and_points_below_zero():
    games = 100_000
    study = ["play", "wager", "random", "random", "random", "--games", games, "--seed", 1, *GAMES]
    [match] = result(*study)["matches"]
    assert_rate(match["no_winner"], games, 27 / 64)
    assert sum(player["win_rate"] for player in match["players"]) == pytest.approx(
        1 - match["no_winner"] / games
    )
    for player in match["players"]:
        assert_rate(player["wins"], games, 9 / 64)
        assert_rate(player["shared_wins"], games, 7 / 64)
        assert_rate(player["win_rate"] * games, games, 37 / 192)
        assert_mean(player["mean_points"], player["points_interval"], -5)
        assert player["points_interval"][1] - player["mean_points"] == pytest.approx(
            1.96 * math.sqrt(75 / games), rel=0.02
        )
        assert player["points_histogram"]["lowest"] == -10 and len(player["points_histogram"]["counts"]) == 21
    row = next(csv.DictReader(dicegame(*study, "--format", "csv").stdout.splitlines()))
    assert (int(row["shared_wins"]), float(row["mean_points"])) == (
        match["players"][0]["shared_wins"],
        match["players"][0]["mean_points"],
    )


def test_a_game_may_take_no_turns(tmp_path):
    study = ["play", "wager", "random", "--set", "game.is_off=true", "--seed", 1, *GAMES]
    for games in (5, 9):
        [match] = result(*study, "--games", games, "--checkpoint", tmp_path / "saved")["matches"]
        assert (match["mean_turns"], match["turns_interval"], match["no_winner"]) == (0, [0, 0], games)


def test_players_alone_are_ranked_and_swept_by_their_aim(tmp_path):
    players = [{"name": "Any", "strategy": "random"}, {"name": "Ada", "strategy": "greedy"}]
    file = scenario(tmp_path, "yahtzee", *players, games=300, tail="[tournament]\ntable_size = 1")
    first, second = result("run", file)["ranking"]
    assert (
        first["name"] == "Ada"
        and first["mean_points"] > 3 * second["mean_points"]
        and "win_rate" not in first
    )
    assert "Mean points" in dicegame("run", file).stdout
    ranking = dicegame("run", file, "--format", "csv", "--table", "ranking").stdout
    assert float(next(csv.DictReader(ranking.splitlines()))["mean_points"]) == first["mean_points"]

    sweep = ["--games", 500, "--seed", 1, "--set", "sweep.player.*.threshold=[3000, 300]"]
    assert "Fewest turns: player.*.threshold = 300\n" in dicegame("play", "farkle", "bank-at", *sweep).stdout


def test_search_beats_random_and_more_rollouts_beat_fewer():
    [[many, few]] = wins(
        result("play", "hog", "search:200", "search:1", "--games", 300, "--goal", 40, "--seed", 1)
    )
    assert many > 1.3 * few


def test_a_human_is_shown_the_position_and_the_moves_and_is_recorded(tmp_path):
    played = dicegame(
        "play", "yahtzee", "--seed", 3, "--record", tmp_path / "r", input="what\nKEEP 111\nones\nq\n"
    )
    for shown in [
        "1 1 1 3 5 (2 throws left)",
        "keep 1 1 3 5",
        "That is not one of the moves",
        "Player 1 plays keep 1 1 1.",
        " for ones.",
        "Player 1 quit.",
    ]:
        assert shown in played.stdout
    assert dicegame("replay", tmp_path / "r").stdout == played.stdout
    assert dicegame("play", "shut-the-box", "--seed", 2).stdout.endswith("Player 1 quit: the input ended.\n")


def test_a_human_on_a_node_sees_the_game_there():
    with node(stdin=-1) as far:
        far.stdin.write("10\n" * 99)
        far.stdin.flush()
        told = dicegame(
            "play", "hog", f'human:node="{far.address}"', "fixed", "--seed", 1, "--goal", 20
        ).stdout
        assert finish(far, status=130, interrupt=True)[0] == told


def test_a_game_that_goes_on_too_long_is_unfinished():
    endless = ["play", "snakes-and-ladders", "--set", "game.max_decisions=20", "--seed", 1]
    [match] = result(*endless, "--games", 1000, status=3)["matches"]
    assert 900 < match["unfinished"] < 1000 and match["mean_turns"] <= 20
    assert "unfinished after 20 moves and throws" in dicegame(*endless, status=3).stdout


def test_ctrl_c_ends_a_study_of_a_game_without_choices(tmp_path):
    saved = tmp_path / "saved"
    with running("play", "snakes-and-ladders", "--games", "1e12", "--checkpoint", saved) as process:
        wait_until(lambda: saved_games(saved))
        assert "PARTIAL RESULT" in finish(process, status=130, interrupt=True)[0]


@pytest.mark.parametrize(
    "words, said",
    [
        (["hogg"], 'did you mean "hog"?'),
        (["hog", "fixed"], "has 2 to 8 seats, and there is only 1 player"),
        (["ur", "random", "random", "random"], "takes at most 2"),
        (["hog", "--set", "game.dice=16"], "from 1 to 15"),
        (["hog", "--set", "game.gaol=5"], 'did you mean "goal"?'),
        (
            ["hog", "--sides", 8],
            'only when kind = "race", "pig", "snakes-and-ladders", "cant-stop" or "liars-dice"',
        ),
        (["yahtzee", "--set", "game.joker=wild"], '"forced", "free" or "none"'),
        (["snakes-and-ladders", "--set", "game.jumps=[1, 2]"], "a list of pairs"),
        (["snakes-and-ladders", "--set", "game.squares=50"], "the jump from 28 to 84 does not fit"),
        (["hog", "human", "fixed", "--games", 2], "a human plays single games only"),
    ],
)
def test_bad_options_and_seats_are_refused(words, said):
    assert said in refusal("play", *words)


def test_play_also_plays_pig_and_the_race():
    assert dicegame("play", "race", "--seed", 1).stdout == dicegame("--seed", 1).stdout
    duel = ["hold-at:9", "random", "--seed", 1]
    assert dicegame("play", "pig", *duel).stdout == dicegame("pig", *duel).stdout


def test_a_study_seats_computers_however_it_is_asked_for():
    assert result("play", "hog", "--set", "games=100")["matches"][0]["games"] == 100


def test_exact_figures_say_that_they_ignore_the_limit_on_decisions():
    limited = ["--set", "game.goal=10", "--set", "game.max_decisions=4", "--games", 100, "--exact"]
    said = dicegame("play", "hog", "fixed", "fixed", *limited, status=3).stdout
    assert "games without that limit" in " ".join(said.split())


def narration(*game):
    return "".join(dicegame("play", *game, "--seed", seed).stdout for seed in range(4))


def test_a_capture_in_ur_is_told(tmp_path):
    told = dicegame("play", "ur", "greedy", "greedy", "--seed", 1, "--record", tmp_path / "r").stdout
    events = events_in(tmp_path / "r")
    captured_on = [
        after["move"].split()[-1]
        for before, after in zip(events, events[1:])
        if any(old < new for old, new in zip(before["state"]["waiting"], after["state"]["waiting"]))
    ]
    assert captured_on and re.findall(r"A capture! The piece on (\d+) goes back", told) == captured_on


def test_a_throw_past_the_last_square_is_told():
    board = ["snakes-and-ladders", "random", "--set", "game.squares=1", "--set", "game.jumps=[]"]
    told = narration(*board)
    too_far = re.findall("throws [2-6]", told)
    assert told.count("past the last square, so the piece stays on 0.") == len(too_far) > 0
    assert "past the last" not in narration(*board, "--set", "game.exact_finish=false")


def test_a_lost_game_for_fewest_turns_is_told_as_lost():
    told = narration("errand", "random", *GAMES)
    assert re.search(r"loses after \d+ turns", told) and re.search(r"took \d+ turns", told)


def test_check_tells_of_a_starts_turn_that_is_never_true(tmp_path):
    def check(status, **game):
        file = scenario(tmp_path, "fuse", "random", game=game)
        return dicegame("check", file, *GAMES, status=status).stdout

    assert "`starts_turn` was never true" in check(3, has_turns=False)
    assert "never true" not in check(0)
    assert "never true" not in check(0, in_one_step=True)  # a game of one turn


def test_check_counts_what_a_plugin_adds():
    assert "loaded, with 5 games, 4 strategies and 4 actors\n" in dicegame("check", GAMES[1]).stdout
    assert re.search(r"loaded, with \d+ actors\n", dicegame("check", PLUGINS[3]).stdout)
