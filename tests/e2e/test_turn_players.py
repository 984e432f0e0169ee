"""Users' players of turn games: functions, actors and programs."""

import json

import pytest

from support import GAMES, dicegame, node, program, result, scenario, wins

GAMES_IN_MATCH = 2000


def bot(folder, answer='print("5", flush=True)', **keys):
    source = f"""input()
for line in sys.stdin:
    if line.startswith("end"):
        open("endings", "a").write(line)
        continue
    asked = json.loads(line)
    {answer}
"""
    return program(folder, source, **keys)


def duel(folder, player, kind="hog", rival="random", games=GAMES_IN_MATCH, **game):
    return ["run", scenario(folder, kind, player, rival, games=games, seating="rotate", game=game), *GAMES]


def fault_in(*args):
    return result(*args, status=3)["matches"][0]["fault"]


@pytest.mark.parametrize("strategy", ["five", "five-singly", "five-in-batches"])
def test_a_function_and_an_actor_play_like_the_built_in(tmp_path, strategy):
    expected = wins(result(*duel(tmp_path, "fixed")))
    assert wins(result(*duel(tmp_path, strategy))) == expected
    with node(*GAMES) as far:
        assert wins(result(*duel(tmp_path, {"strategy": strategy, "node": far.address}))) == expected


@pytest.mark.sanitized
@pytest.mark.parametrize("pure", [False, True])
def test_a_program_plays_like_the_built_in(tmp_path, pure):
    expected = wins(result(*duel(tmp_path, "fixed")))
    assert wins(result(*duel(tmp_path, bot(tmp_path, pure=pure)))) == expected


def test_a_pure_program_is_remembered(tmp_path):
    noting = 'open("asked", "a").write(line); print("5", flush=True)'
    result(*duel(tmp_path, bot(tmp_path, noting, pure=True), games=50_000, goal=10), "--threads", 2)
    assert 10 < len((tmp_path / "asked").read_text().splitlines()) < 100


def test_a_program_sees_the_state_the_points_and_the_moves_and_answers_in_any_case(tmp_path):
    noting = 'open("asked", "a").write(line); print(asked["moves"][0].upper(), flush=True)'
    [match] = result(
        *duel(tmp_path, bot(tmp_path, noting, results=True), "yahtzee", games=40, boxes="upper")
    )["matches"]
    first = json.loads((tmp_path / "asked").read_text().splitlines()[0])
    assert list(first) == ["game", "seat", "state", "points", "moves"]
    assert list(first["state"]) == ["dice", "throws", "open", "upper", "earns_extras"]
    assert first["moves"][:7] == [*first["state"]["open"][first["seat"]], "keep none"]
    own = match["players"][0]
    assert (tmp_path / "endings").read_text().count("won") == own["wins"] + own["shared_wins"]


def test_a_strategy_that_keeps_state_gives_one_result_on_any_threads(tmp_path):
    study = duel(tmp_path, "counter", games=20_000)
    assert wins(result(*study, "--threads", 1)) == wins(result(*study, "--threads", 3, "--batch", 5))


@pytest.mark.parametrize(
    "strategy, cause",
    [
        ("cheat", "not legal"),
        ("thrower", "threw an exception: no idea"),
        ("off-the-list", "impossible answer 10; send a place in the choice's `moves`, from 0 to 9"),
    ],
)
def test_a_broken_player_forfeits_with_its_question(tmp_path, strategy, cause):
    fault = fault_in(*duel(tmp_path, {"name": "Mine", "strategy": strategy}))
    assert fault["player"] == "Mine" and cause in fault["cause"]
    assert json.loads(fault["question"])["moves"] == [str(dice) for dice in range(1, 11)]


def test_a_program_forfeits_for_a_move_that_is_not_offered(tmp_path):
    assert (
        'answered "11", which is no legal move'
        in fault_in(*duel(tmp_path, bot(tmp_path, "print(11, flush=True)")))["cause"]
    )


def test_a_program_that_is_not_as_pure_as_it_says_forfeits(tmp_path):
    wavering = bot(tmp_path, 'print(1 + asked["game"] % 2, flush=True)', pure=True)
    assert "changed its answer" in fault_in(*duel(tmp_path, wavering))["cause"]


def test_check_tries_the_players(tmp_path):
    file = scenario(tmp_path, "hog", bot(tmp_path), "five", {"name": "Bad", "strategy": "thrower"}, games=100)
    said = dicegame("check", file, "--players", *GAMES, status=3).stdout
    assert "Bot: fine" in said and "Player 2: fine" in said and "Bad: would forfeit" in said
