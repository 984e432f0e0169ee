"""The player that learns, on games that are small enough to check against perfect play."""

import json
import os
import re

import pytest

from support import (
    BUILD,
    DESIGNS,
    GAMES,
    ROOT,
    SECRETS,
    assert_rate,
    dicegame,
    finish,
    node,
    refusal,
    result,
    running,
    scenario,
    untimed,
    wins,
)

QUICK = "learned:0.002"
LOSABLE = ["--plugin", BUILD / "tests/libtest_losable.so"]
OLDER = ["--plugin", BUILD / "tests/libtest_older_names.so"]
SMALL_HOG = ["--goal", 20, "--set", "game.dice=5"]


def first_player(*args, **how):
    return result(*args, **how)["matches"][0]["players"][0]


@pytest.mark.parametrize(
    "table, most",
    [
        (["hog", "learned:0.01", "--goal", 40], 0.005),
        (["ur", "learned:0.02", "--set", "game.pieces=2"], 0.01),
        (["shut-the-box", "learned:0.01"], 0.001),
        (["farkle", "learned:0.01", "random", "--goal", 500, "--player", "Player 1"], 0.005),
        (["yahtzee", "learned:0.02", "--set", "game.boxes=upper"], 2),
        (["cant-stop", "learned:0.01", "--set", "game.sides=3", "--set", "game.shortest=1"], 0.01),
    ],
    ids=lambda each: each[0] if isinstance(each, list) else "",
)
def test_it_gives_little_away_by_an_exact_review(table, most):
    [review] = result("review", *table)["players"]
    assert review["loss"] < most and not review["sampled"]


@pytest.mark.parametrize(
    "table, figure",
    [
        (["crossing", *LOSABLE], "exact"),
        (["errand", *GAMES], "exact"),
        (["fuse", *GAMES], "exact_points"),
        (["dial", *GAMES], "exact_points"),
        (["dial", *GAMES, "--set", "game.spins=true"], "exact_points"),
    ],
    ids=["losable", "endless", "exploding", "cycle of moves", "cycle of throws"],
)
def test_it_finds_the_best_play_among_losses_and_loops(table, figure):
    kind, *flags = table
    players = ("learned:0.02" if "game.spins=true" in flags else QUICK, "optimal")
    learned, best = (first_player("odds", kind, each, *flags)[figure] for each in players)
    assert learned == pytest.approx(best, abs=1e-6)


def test_a_throw_without_end_is_sampled():
    table = ["fuse", "learned:0.0001", *GAMES, "--set", "game.in_one_step=true"]
    assert first_player("play", *table, "--games", 500)["mean_points"] > 101


def test_a_turn_too_large_to_search_is_learnt_from_its_stops():
    played = result("play", "cant-stop", "learned:0.1", "--games", 300, "--seed", 1)["matches"][0]
    assert played["turns_interval"][1] < 8.5  # where the rule of thumb takes 9.8


@pytest.mark.parametrize(
    "table, fair",
    [
        (["hog", "learned:0.01", "random", "random", "--goal", 30], 1 / 3),
        (["yahtzee", "learned:0.02", "random", "--set", "game.boxes=upper"], 0.9),
    ],
    ids=["three seats", "points at two"],
)
def test_it_wins_where_there_is_no_perfect_play(table, fair):
    assert (
        first_player("play", *table, "--games", 600, "--set", "seating=rotate", "--seed", 1)["interval"][0]
        > fair
    )


def recipe(name):
    return ["--plugin", ROOT / "examples" / name]


@pytest.mark.parametrize(
    "kind, seats, plugin, figure, within",
    [
        ("doubles", 4, recipe("recipes/doubles.cpp"), "exact", 0.01),
        ("cards", 1, recipe("recipes/cards.cpp"), "exact_payoff", 0.05),
        ("paid-trek", 2, DESIGNS, "exact_payoff", 0.01),
        ("my-hog", 2, [*recipe("python/my_hog.py"), "--goal", 6], "exact", 0.01),
    ],
    ids=["teams", "payoff", "payoffs at two", "python"],
)
def test_it_holds_its_own_against_perfect_play(kind, seats, plugin, figure, within):
    table = (["learned:0.02", "optimal"] * 2)[:seats]
    learned, best = (
        first_player("odds", kind, *each, *plugin)[figure] for each in (table, ["optimal"] * seats)
    )
    assert best - within < learned < best + 1e-9


@pytest.mark.sanitized
def test_a_result_is_the_same_with_any_threads_batch_or_node(tmp_path):
    def study(*flags, **keys):
        player = {"strategy": "learned", "effort": 0.0002, "mistakes": 0.1, **keys}
        file = scenario(tmp_path, "ur", player, "greedy", games=200, game={"pieces": 1})
        return untimed(result("run", file, *flags))

    expected = study("--threads", 1)
    assert study("--threads", 3, "--batch", 1, "--instruction-set", "portable") == expected
    with node() as far:
        assert study("--node", far.address, "--threads", 0) == expected
        assert study(node=far.address) == expected


def test_its_own_seed_decides_what_it_learns_and_the_run_s_does_not():
    def odds(own, *flags):
        return first_player(
            "odds", "ur", f"learned:0.001,seed={own}", "greedy", "--set", "game.pieces=2", *flags
        )

    assert odds(1, "--set", "seed=5") == odds(1, "--set", "seed=6")
    assert odds(1)["exact"] != odds(2)["exact"]


def test_what_took_long_is_kept_under_the_rules_identity(tmp_path):
    def study(*flags):
        table = ["play", "ur", "learned:0.02", "greedy", "--games", 200, "--seed", 1, "--threads", 1, *flags]
        return wins(result(*table, env={"XDG_CACHE_HOME": str(tmp_path)}))

    first = study()
    [kept] = (tmp_path / "dicegame").iterdir()
    whole, written = kept.read_bytes(), kept.stat().st_ino
    assert study() == first and kept.stat().st_ino == written
    kept.write_bytes(whole[:-99])
    assert study() == first and kept.read_bytes() == whole
    study("--set", "game.pieces=6")
    assert len(list((tmp_path / "dicegame").iterdir())) == 2


def test_it_shows_its_progress_and_stops_at_ctrl_c():
    ours, its = os.openpty()
    with running("play", "ur", "learned:1000", "greedy", "--games", 2, stderr=its) as run:
        shown = b""
        while b"learning the game: 0%" not in shown:
            shown += os.read(ours, 999)
        finish(run, status=130, interrupt=True)
    os.close(ours), os.close(its)


def test_a_sweep_learns_at_each_point_and_says_so_first(tmp_path):
    tail = "[sweep]\ngame.goal = [5, 20]\nplayer.L.mistakes = [0, 0.5]"
    player = {"name": "L", "strategy": "learned", "effort": 0.005}
    file = scenario(tmp_path, "hog", player, "optimal", seating="rotate", tail=tail)
    done = dicegame("odds", file, "--format", "json", "--threads", 2)
    assert "learns afresh 2 times in this sweep, which takes about 500 ms on 2 threads" in done.stderr
    chances = [each["players"][0]["exact"] for each in json.loads(done.stdout)["matches"]]
    assert min(chances[0], chances[2]) > 0.495 and max(chances[1], chances[3]) < 0.48


@pytest.mark.parametrize(
    "table, said",
    [
        (["snakes-and-ladders", "learned", "random"], "no moves to choose"),
        (["pig", "learned", "hold-at"], '"learned" is for other games, not pig'),
        (["hog", "learned:0", "fixed"], "effort"),
        (["hog", "learned:mistakes=2", "fixed"], "mistakes"),
        (["yahtzee", "learned:0.0001"], "raise its `effort`"),
    ],
)
def test_what_cannot_be_learnt_is_refused(table, said):
    assert said in dicegame("play", *table, "--games", 2, status=2).stderr


def test_the_list_leaves_out_what_a_game_refuses():
    parts = re.split(r"^([a-z-]+):", dicegame("list", *SECRETS).stdout, flags=re.M)
    listed = dict(zip(parts[1::2], parts[2::2]))
    found = [
        re.findall(r"^  (search|learned)$", listed[kind], re.M)
        for kind in ["hog", "snakes-and-ladders", "liars-dice", "kuhn"]
    ]
    assert found == [["search", "learned"], ["search"], ["search"], []]


@pytest.mark.sanitized
@pytest.mark.parametrize("bug, place", [("throws", 7), ("rare", 0)])  # met in play, and in looking ahead
def test_rules_that_break_while_it_learns_are_blamed_with_their_position(bug, place):
    said = dicegame(
        "play", "faulty", QUICK, "random", *GAMES, "--set", f"game.bug={bug}", "--games", 2, status=1
    ).stderr
    assert 'the rules of "faulty" threw' in said and f'Position: {{"place": {place}}}' in said


@pytest.mark.parametrize(
    "command, said",
    [
        (["odds", "ur", "--memory", "1MB"], "dicegame play ur learned learned"),
        (["play", "ur", "optimal", "greedy", "--memory", "1MB"], '"learned" needs no solving'),
        (["play", "hog", "optimal", "fixed", "fixed"], 'or "learned"'),
        (["play", "yahtzee", "optimal", "greedy"], 'use "learned"'),
        (["play", "yahtzee", "human", "greedy", "--hints"], "add --estimate"),
        (["play", "ur", "human", "greedy", "--hints", "--memory", "1MB"], "add --estimate"),
        (["review", "ur", "greedy", "--memory", "1MB"], "add --estimate"),
    ],
)
def test_what_cannot_be_solved_points_to_it(command, said):
    assert said in dicegame(*command, status=2).stderr


def test_a_human_who_meets_search_by_default_is_told_of_it():
    starter = ["play", "my-hog", "--plugin", ROOT / "examples/python/my_hog.py"]
    assert "`human learned`" in dicegame(*starter, input="quit\n").stderr
    assert "learned" not in dicegame(*starter, "human", "search", input="quit\n").stderr


@pytest.mark.parametrize("keys", [{}, {"dice": 7}])
def test_a_plug_in_s_own_strategy_of_that_name_wins(tmp_path, keys):
    def study(*flags, **more):
        return wins(result("run", scenario(tmp_path, "hog", {**keys, **more}, "random", games=99), *flags))

    expected = study(strategy="fixed", dice=keys.get("dice", 3))
    assert study(*OLDER, strategy="learned") == expected
    with node(*OLDER) as far:
        assert study(strategy="learned", node=far.address) == expected


def hints(*flags):
    said = dicegame("play", *flags, "--hints", "--seed", 1, input="quit\n").stdout
    return dict(re.findall(r"([\w ]+?) \(([^)]+)\)", " ".join(said.partition("Moves:")[2].split())))


@pytest.mark.sanitized
def test_estimated_hints_say_so_and_are_close_to_the_exact_ones():
    table = ["hog", "human", QUICK, *SMALL_HOG]
    exact, estimated = hints(*table), hints(*table, "--estimate")
    assert len(exact) == 5 and all(each.endswith("%, estimated") for each in estimated.values())
    for move, hint in exact.items():
        assert float(
            estimated[next(each for each in estimated if each.strip() == move.strip())].split("%")[0]
        ) == pytest.approx(float(hint[:-1]), abs=2)


def test_estimated_hints_serve_a_game_with_points_at_two_seats():
    estimated = hints("yahtzee", "human", "learned:0.01", "--set", "game.boxes=upper", "--estimate")
    chances = [float(each.split("%")[0]) for each in estimated.values()]
    assert len(chances) > 6 and chances == sorted(chances, reverse=True)


def test_an_estimated_review_is_close_to_the_exact_one_and_is_never_called_exact(tmp_path):
    review = ["review", "hog", "fixed:2", "learned:0.01", "--player", "Player 1", *SMALL_HOG]
    estimated = result(*review, "--estimate")
    assert estimated["estimated"] and "estimated" not in result(*review)
    assert estimated["players"][0]["loss"] == pytest.approx(result(*review)["players"][0]["loss"], abs=0.02)
    text = dicegame(*review, "--estimate", "--report", tmp_path / "page.html").stdout
    assert "gives away an estimated" in text and not re.search("exact|perfect|optimal", text)
    assert "as estimated by" in (tmp_path / "page.html").read_text()
    table = dicegame(*review, "--estimate", "--format", "csv").stdout.splitlines()
    assert table[0].endswith(",step,estimated") and table[1].endswith(",true")


def test_a_game_at_three_seats_gets_an_estimated_replay_and_review(tmp_path, report):
    record = tmp_path / "game.jsonl"
    game = ["play", "hog", "fixed:1", QUICK, "random", *SMALL_HOG, "--seed", 1]
    page, _ = report(*game, "--estimate", "--record", record)
    assert "as estimated by a player that has learnt the game" in page.one("body").text
    page, _ = report("report", record, "--estimate", flag="-o")
    assert "as estimated by" in page.one("body").text
    page, _ = report("report", record, flag="-o")
    assert "--estimate would estimate them" in page.one("body").text
    assert "Player 1 gave away an estimated" in dicegame("review", record, "--estimate").stdout


@pytest.mark.parametrize(
    "command, said",
    [
        (
            ["play", "hog", "fixed", "fixed", "--games", 9],
            "is for --hints, a review, or the --report of one game",
        ),
        (["review", "pig", "hold-at"], "it is for turn games"),
        (["review", "liars-dice", "honest"], "only games without secrets"),
    ],
)
def test_an_estimate_that_would_be_ignored_is_refused(command, said):
    assert said in refusal(*command, "--estimate")


@pytest.mark.parametrize(
    "table, said",
    [
        ("pig random random", "it is for turn games"),
        ("play liars-dice honest honest", "only games without secrets"),
        ("play yahtzee random", "who play to win"),
    ],
)
def test_a_page_that_cannot_use_an_estimate_is_drawn_with_a_warning(tmp_path, table, said):
    dicegame(*table.split(), "--record", tmp_path / "game.jsonl")
    warning = dicegame("report", tmp_path / "game.jsonl", "-o", tmp_path / "page.html", "--estimate").stderr
    assert "--estimate is not used" in warning and said in warning and (tmp_path / "page.html").exists()


MISTAKES = [
    ["pig", "optimal", "hold-at", "--goal", 30],
    ["hog", "optimal", "fixed", *SMALL_HOG],
    ["hog", "learned:0.002", "optimal", *SMALL_HOG],
    ["liars-dice", "optimal", "honest", "--set", "game.dice=1", "--set", "game.sides=3"],
]


def with_mistakes(table, share):
    kind, player, *rest = table
    return [kind, f"{player}{',' if ':' in player else ':'}mistakes={share}", *rest]


@pytest.mark.parametrize("table", MISTAKES, ids=lambda each: each[0])
def test_mistakes_are_played_as_often_as_the_exact_odds_have_them(table):
    played = first_player("play", *with_mistakes(table, 0.3), "--games", 40_000, "--exact", "--seed", 1)
    assert_rate(played["wins"], 40_000, played["exact"])
    assert played["exact"] < first_player("odds", *table)["exact"] - 0.02


@pytest.mark.parametrize("table", MISTAKES[1:], ids=lambda each: each[0])
def test_a_player_whose_every_move_is_a_mistake_plays_as_random_does(table):
    at_random = first_player("odds", table[0], "random", *table[2:])["exact"]
    assert first_player("odds", *with_mistakes(table, 1))["exact"] == pytest.approx(at_random, abs=1e-8)


@pytest.mark.parametrize("table", MISTAKES[:2], ids=lambda each: each[0])
def test_no_mistakes_change_no_result_and_no_checkpoint(tmp_path, table):
    flags = ["--games", 999, "--seed", 1, "--checkpoint", tmp_path / "saved"]
    plain = result("play", *table, *flags)
    again = result("play", *with_mistakes(table, 0), *flags)
    assert plain["matches"] == again["matches"] and again["timing"]["games"] == 0
    assert plain["matches"][0]["players"][0]["options"] == {}


def test_a_best_response_knows_of_mistakes():
    def chance(strategy):
        return first_player("odds", "pig", strategy, "optimal:0.5", "--goal", 30)["exact"]

    assert chance("best-response") > chance("optimal") + 1e-4
