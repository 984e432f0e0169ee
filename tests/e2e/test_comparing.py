"""Is the new bot better? Mirrored seats, and matches that stop once it is clear."""

import pytest

from support import assert_rate, dicegame, node, pig_bot, refusal, result, scenario, untimed, wins

AT_21 = {"strategy": "hold-at", "threshold": 21}
AT_8 = {"strategy": "hold-at", "threshold": 8}


def first_player(whole):
    return whole["matches"][0]["players"][0]


def width(whole):
    low, high = first_player(whole)["interval"]
    return high - low


@pytest.mark.parametrize(
    "kind, player, seats",
    [("pig", "hold-at", 2), ("pig", "random", 3), ("hog", "random", 2), ("yahtzee", "greedy", 3)],
)
def test_equal_players_score_exactly_alike_in_mirrored_seats(tmp_path, kind, player, seats):
    [match] = result("run", scenario(tmp_path, kind, *[player] * seats, games=601, seating="mirror"))[
        "matches"
    ]
    assert match["games"] == 600 + seats
    assert [each["win_rate"] for each in match["players"]] == [1 / seats] * seats


@pytest.mark.parametrize("kind", ["pig", "hog"])
def test_a_mirrored_study_is_the_same_however_it_is_played(tmp_path, kind):
    def played(*flags, **keys):
        third = {"strategy": "random", **keys}
        return result(
            "run", scenario(tmp_path, kind, "random", "random", third, games=3000, seating="mirror"), *flags
        )

    whole = played("--threads", 1)["matches"]
    assert played("--threads", 3, "--batch", 7)["matches"] == whole == played(isolate=True)["matches"]
    with node() as there:
        assert played("--threads", 0, "--node", there.address)["matches"] == whole
    played("--games", 1000, "--checkpoint", tmp_path / "saved")
    assert played("--checkpoint", tmp_path / "saved")["matches"] == whole


def test_a_mirrored_game_has_the_dice_of_its_set_and_can_be_replayed(tmp_path):
    def story(seating, number):
        file = scenario(tmp_path, "pig", "hold-at", "hold-at", games=10, seating=seating)
        said = dicegame("run", file, "--game-number", number, "--record", tmp_path / "game").stdout
        assert dicegame("replay", tmp_path / "game").stdout == said
        return said.replace("Player 0", "").replace("Player 1", "")

    assert story("mirror", 6) == story("mirror", 7) == story("fixed", 3)


def test_mirroring_narrows_the_interval_of_similar_players(tmp_path):
    mirrored, rotated = (
        result("run", scenario(tmp_path, "pig", "hold-at", AT_21, games=100_000, seating=each), "--exact")
        for each in ("mirror", "rotate")
    )
    assert width(mirrored) < 0.8 * width(rotated)
    assert_rate(first_player(mirrored)["wins"], 100_000, first_player(mirrored)["exact"])


@pytest.mark.parametrize("seating", ["rotate", "mirror"])
def test_a_lopsided_match_stops_early_at_the_same_game_everywhere(tmp_path, seating):
    command = [
        "run",
        scenario(tmp_path, "pig", "hold-at", AT_8, seating=seating),
        "--precision",
        0.0005,
        "--until-clear",
    ]
    whole = untimed(result(*command, "--threads", 1))
    [match] = whole["matches"]
    assert match["games"] < 1000 and match["clearly_better"] == "Player 0" and match["status"] == "finished"
    assert untimed(result(*command, "--threads", 3, "--batch", 5)) == whole
    with node() as there:
        assert untimed(result(*command, "--threads", 0, "--node", there.address)) == whole
    for _ in range(2):
        assert untimed(result(*command, "--checkpoint", tmp_path / "saved")) == whole
    assert "Player 0 is clearly the better after" in dicegame(*command).stdout


def test_a_match_that_is_never_clear_plays_all_its_games(tmp_path):
    file = scenario(tmp_path, "pig", pig_bot(tmp_path), "hold-at", games=500, seating="mirror")
    assert wins(result("run", file, "--until-clear")) == [[250, 250]]
    assert "Neither is clearly the better after 500 games" in dicegame("run", file, "--until-clear").stdout


@pytest.mark.parametrize(
    "kind, top, tail, said",
    [
        ("pig", {"games": 99}, "", "take the better seat"),
        ("pig", {"seating": "rotate"}, "", "the most games that it may play"),
        ("pig", {"games": 99}, "[tournament]", "one match of two players"),
        ("race", {"games": 99, "seating": "mirror"}, "", "the race has no seating"),
    ],
)
def test_what_cannot_be_compared_so_is_refused(tmp_path, kind, top, tail, said):
    player = "hold-at" if kind == "pig" else "fair"
    assert said in refusal("run", scenario(tmp_path, kind, player, player, tail=tail, **top), "--until-clear")
