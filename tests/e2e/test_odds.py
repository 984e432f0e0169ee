"""Exact figures against independent solvers and Neller and Presser (2004), and against the simulator."""

import csv
import io
import random

import pytest

from support import GAMES, SCENARIOS, assert_rate, dicegame, refusal, result, scenario, wins

PLAYERS = ["optimal", "keep-pace", "hold-at", {"strategy": "hold-at", "threshold": 25}]
FIRST_SEAT_WINS = [
    [0.530592725, 0.535052737, 0.571498430, 0.551273833],
    [0.525833333, 0.530647163, 0.577969237, 0.554190689],
    [0.491657935, 0.486602356, 0.534698326, 0.520033916],
    [0.509135274, 0.506937883, 0.543482422, 0.529755588],
]


def nine_digits(figure):
    return pytest.approx(figure, abs=1e-9)


def first_player(file, command="odds", *flags):
    return result(command, file, *flags)["matches"][0]["players"][0]


@pytest.mark.parametrize("first", range(4))
@pytest.mark.parametrize("second", range(4))
def test_the_built_in_strategies(tmp_path, first, second):
    file = scenario(tmp_path, "pig", PLAYERS[first], PLAYERS[second], games=200_000)
    player = first_player(file, "run", "--exact")
    assert player["exact"] == nine_digits(FIRST_SEAT_WINS[first][second])
    assert_rate(player["wins"], 200_000, FIRST_SEAT_WINS[first][second])


@pytest.mark.parametrize(
    "players, game, exact",
    [
        (["best-response", "hold-at"], {}, 0.587367621),
        (["hold-at", "best-response"], {}, 0.477618028),
        (["optimal"] * 2, {"goal": 2}, 0.857142857),
        (["optimal"] * 2, {"goal": 200}, 0.521529324),
        (["optimal"] * 2, {"variant": "two-dice"}, 0.519558894),
        (["optimal"] * 2, {"variant": "big-pig"}, 0.535963071),
        (["optimal"] * 2, {"variant": "piglet"}, 0.522479408),
    ],
)
def test_perfect_play(tmp_path, players, game, exact):
    player = first_player(scenario(tmp_path, "pig", *players, game=game))
    assert player["exact"] == nine_digits(exact) and "wins" not in player


@pytest.mark.parametrize("players, turns", [(["optimal"] * 2, 19.251274), (["hold-at"], 12.636769)])
def test_expected_length(tmp_path, players, turns):
    match = result("odds", scenario(tmp_path, "pig", *players))["matches"][0]
    assert match["mean_turns"] == pytest.approx(turns, abs=1e-6)


def test_the_best_threshold_against_perfect_play_is_25():
    matches = result("odds", SCENARIOS / "pig-best-threshold.toml")["matches"]
    best = max((match["players"][0] for match in matches), key=lambda player: player["exact"])
    assert (best["options"], best["exact"]) == ({"threshold": 25}, nine_digits(0.478930721))


@pytest.mark.sanitized
def test_the_optimal_policy(tmp_path):
    file = scenario(tmp_path, "pig", {"name": "Best", "strategy": "optimal"}, "optimal")
    heading, *rows = csv.reader(io.StringIO(dicegame("odds", file, "--policy", "Best").stdout))
    assert heading == ["own", "other", "turn", "move", "win_chance"]
    assert (len(rows), sum(row[3] == "roll" for row in rows)) == (505_000, 281_205)
    found = {row[2]: (row[3], float(row[4])) for row in rows if row[:2] == ["41", "49"]}
    assert found["22"] == ("hold", nine_digits(0.602304702))
    assert found["27"] == ("roll", nine_digits(0.655581994))


def random_pig(chance):
    outcomes = [
        f"weight = {chance.randint(5, 30)}\npoints = {chance.randint(1, 9)}"
        for _ in range(chance.randint(1, 4))
    ]
    outcomes += [
        f'weight = {chance.randint(1, 4)}\neffect = "bust"',
        f'weight = {chance.randint(0, 1)}\neffect = "wipe"',
    ]
    goal = chance.randint(5, 40)
    choices = [
        {"strategy": "hold-at", "threshold": chance.randint(1, 12)},
        "optimal",
        "keep-pace",
        {"strategy": "random", "chance": chance.uniform(0.1, 0.9)},
    ]
    players = [chance.choice(choices), chance.choice(choices + ["best-response"])]
    game = {"goal": goal, "head_start": [chance.randrange(goal // 2) for _ in players]}
    return "pig", players, game, "".join(f"[[game.outcome]]\n{each}\n" for each in outcomes)


def random_race(chance):
    sides = chance.randint(2, 20)
    loaded = [
        {"strategy": "loaded", "weights": [chance.randint(1, 9) for _ in range(sides)]} for _ in range(2)
    ]
    return "race", [*loaded, {"count": chance.randint(1, 4)}], {"sides": sides}, ""


@pytest.mark.parametrize("draw", [random_pig, random_race])
@pytest.mark.parametrize("seed", range(20))
def test_the_simulator_and_the_solver_agree(tmp_path, draw, seed):
    chance = random.Random(seed)
    kind, players, game, tail = draw(chance)
    file = scenario(
        tmp_path,
        kind,
        *players,
        game=game,
        tail=tail,
        games=200_000,
        seating=chance.choice(["fixed", "rotate"]),
    )
    for player in result("run", file, "--exact")["matches"][0]["players"]:
        assert_rate(player["wins"], 200_000, player["exact"])


@pytest.mark.parametrize(
    "kind, players, game, reason",
    [
        ("pig", ["keep-pace"] * 3, {}, "only at two seats"),
        ("pig", ["hold-at"] * 2, {"final_round": True}, "final round"),
        ("pig", ["hold-at"] * 2, {"goal": 10_000}, "goal"),
        ("race", [{}, {"pace": 2}], {}, "paces"),
    ],
)
def test_what_cannot_be_solved_is_refused_with_the_command_that_estimates_it(
    tmp_path, kind, players, game, reason
):
    file = scenario(tmp_path, kind, *players, game=game)
    said = refusal("odds", file)
    assert reason in said and f"dicegame run {file} --games 1e6" in said


@pytest.mark.parametrize("format", ["text", "json", "csv"])
@pytest.mark.parametrize("command", ["run", "odds"])
def test_a_sweep_of_tournaments_works_in_every_format(tmp_path, command, format):
    players = [{"name": name, "strategy": name} for name in ["optimal", "hold-at", "random"]]
    file = scenario(
        tmp_path, "pig", *players, games=100, tail="[tournament]\n[sweep]\ngame.goal = [17, 23]\n"
    )
    shown = dicegame(command, file, "--format", format).stdout
    assert all(word in shown for word in ["optimal", "game.goal", "17", "23"])


@pytest.mark.parametrize(
    "seats",
    [
        [0.372851368, 0.331467997, 0.295680635],
        [0.238347031, 0.216924631, 0.197899457, 0.180966335, 0.165862545],
    ],
)
def test_pig_at_more_seats(tmp_path, seats):
    [match] = result("odds", scenario(tmp_path, "pig", *["hold-at"] * len(seats)))["matches"]
    assert match["exact_seats"] == nine_digits(seats)


@pytest.mark.sanitized
def test_pig_at_more_seats_agrees_with_the_general_solver_and_with_play(tmp_path):
    small = {"game": {"goal": 24}, "seating": "rotate"}
    halves = {"strategy": "random", "chance": 0.5}
    [own] = result("odds", scenario(tmp_path, "pig", "hold-at", halves, "hold-at", **small))["matches"]
    written = scenario(tmp_path, "mine", "careful", "random", "careful", **small)
    [general] = result("odds", written, *GAMES)["matches"]
    assert own["exact_mean_turns"] == nine_digits(general["exact_mean_turns"])
    assert own["players"][1]["exact"] == nine_digits(general["players"][1]["exact"])

    game = {"goal": 40, "variant": "two-dice", "head_start": [0, 5, 10, 20]}
    file = scenario(
        tmp_path, "pig", "hold-at", "random", halves, "hold-at", game=game, games=200_000, seating="rotate"
    )
    for player in result("run", file, "--exact")["matches"][0]["players"]:
        assert_rate(player["wins"], 200_000, player["exact"])


def test_what_is_not_solved_at_more_seats(tmp_path):
    file = scenario(tmp_path, "pig", "hold-at", "keep-pace", "hold-at")
    assert "Pig as a turn game" in refusal("odds", file)
    file = scenario(tmp_path, "pig", *["hold-at"] * 3)
    assert "one seat or two" in refusal("odds", file, "--policy", "Player 1")


@pytest.mark.parametrize("command", ["odds", "run"])
@pytest.mark.parametrize(
    "best, verdict",
    [
        ("fairest", "Fairest: game.head_start.2 = 4"),
        ("shortest", "Shortest: game.head_start.2 = 6"),
        ("wins", "Best for First: game.head_start.2 = 0"),
    ],
)
def test_a_sweep_marks_the_point_that_best_asks_for(command, best, verdict):
    assert (
        verdict in dicegame(command, SCENARIOS / "pig-fair-head-start.toml", "--set", f"best={best}").stdout
    )


def test_a_path_reaches_one_item_of_a_list(tmp_path):
    file = scenario(tmp_path, "race", {"name": "A", "strategy": "loaded", "weights": [1] * 6}, "fair")
    assert first_player(file, "odds", "--set", "player.A.weights.6=3")["options"]["weights"] == [
        1,
        1,
        1,
        1,
        1,
        3,
    ]
    for path in ["player.A.weights.7", "player.A.weights.0", "game.head_start.1", "game.kind.1"]:
        assert "names no item of a list" in refusal("odds", file, "--set", f"{path}=3")
    sweep = ["--set", "sweep.game.head_start.2=[1, 2]", "--set", "game.head_start=[0]"]
    refusal("odds", SCENARIOS / "pig-fair-head-start.toml", *sweep)


def test_tables_of_seats_and_lengths_agree_with_the_json(tmp_path):
    study = ["run", scenario(tmp_path, "pig", *["hold-at"] * 3, games=5000, seating="rotate"), "--exact"]
    [match] = result(*study)["matches"]
    seats, lengths = (
        list(csv.DictReader(io.StringIO(dicegame(*study, "--format", "csv", "--table", name).stdout)))
        for name in ["seats", "lengths"]
    )
    assert [(int(row["wins"]), float(row["exact"])) for row in seats] == list(
        zip(match["seats"], match["exact_seats"])
    )
    assert [int(row["games"]) for row in lengths] == match["histogram"]["counts"]
    assert (lengths[0]["shortest"], int(lengths[0]["longest"])) == ("1", match["histogram"]["bucket_width"])


def test_decimal_weights_are_scaled_by_a_power_of_ten_and_keep_those_dice(tmp_path):
    def pig(*weights):
        effects = ['effect = "bust"', "points = 5", "points = 60"]
        tail = "".join(f"[[game.outcome]]\n{each}\nweight = {w}\n" for each, w in zip(effects, weights))
        return result(
            "run", scenario(tmp_path, "pig", "hold-at", "keep-pace", tail=tail, games=20_000), "--exact"
        )

    def race(*weights):
        loaded = {"strategy": "loaded", "weights": weights}
        return result(
            "run", scenario(tmp_path, "race", loaded, "fair", game={"sides": 3}, games=20_000), "--exact"
        )

    for play in pig, race:
        for decimals, whole in [
            ((0.20332, 0.796579, 0.000101), (203320, 796579, 101)),
            ((0.2, 1, 0.4), (2, 10, 4)),
        ]:
            played = play(*decimals)
            assert wins(played) == wins(play(*whole))
            first = played["matches"][0]["players"][0]
            assert_rate(first["wins"], 20_000, first["exact"])
