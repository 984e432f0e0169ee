"""`--table games` and `--table moves`."""

import json
import subprocess

import pytest

from support import (
    DESIGNS,
    PATIENCE,
    PROGRAM,
    dicegame,
    in_shell,
    node,
    program,
    refusal,
    result,
    rows,
    scenario,
)

HOG = ["play", "hog", "fixed:4", "random", "--seed", 3, "--goal", 20]


@pytest.mark.sanitized
@pytest.mark.parametrize("table", ["games", "moves"])
@pytest.mark.parametrize("kind", ["trek", "paid-trek"])
def test_any_threads_batch_and_nodes_give_the_same_rows(tmp_path, kind, table):
    file = scenario(tmp_path, kind, "random", "walker", "random", games=9000, tail="[tournament]")
    command = ["run", file, *DESIGNS, "--format", "csv", "--table", table]
    expected = dicegame(*command, "--threads", 1).stdout
    assert dicegame(*command, "--threads", 3, "--batch", 50).stdout == expected
    with node(*DESIGNS) as one, node(*DESIGNS) as other:
        assert (
            dicegame(*command, "--threads", 0, "--node", one.address, "--node", other.address).stdout
            == expected
        )
    assert expected.count("\n") == 1 + 3 * 2 * (9000 if table == "games" else 3)


def test_a_row_is_of_the_game_with_its_number():
    study = [*HOG, "--games", 50, "--set", "seating=rotate"]
    table = rows(*study, table="games")
    assert list(table[0]) == ["match", "game", "name", "seat", "win", "turns"]
    assert [each["seat"] for each in table[:4]] == ["1", "2", "2", "1"]
    assert rows(*study, "--game-number", 37, table="games") == table[74:76]
    match = result(*study, "--game-number", 37)["matches"][0]
    assert [(int(each["win"]), int(each["turns"])) for each in table[74:76]] == [
        (each["wins"], match["mean_turns"]) for each in match["players"]
    ]


def test_rows_stream_and_take_no_more_memory_for_more_games(tmp_path):
    endless = in_shell('"$0" "$@" --games 1e12 --format csv --table games | head -n 3', *HOG, cwd=tmp_path)
    assert endless.stdout.count("\n") == 3

    def kilobytes(games):
        measure = "import resource, subprocess, sys\n"
        measure += "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n"
        measure += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
        study = ["play", "noted-trek", "random", "random", "--goal", 2, *DESIGNS, "--games", games]
        study += ["--threads", 2, "--format", "csv", "--table", "games"]
        command = ["python3", "-c", measure, PROGRAM, *study]
        return int(subprocess.check_output([*map(str, command)], timeout=PATIENCE))

    assert kilobytes(2_500_000) < kilobytes(100_000) + 30_000


def test_a_note_that_comes_after_the_header_is_not_lost_in_silence(tmp_path):
    study = ["play", "miscounted", "random", "random", "--set", "game.bug=rare-name", *DESIGNS]
    seed = next(
        seed
        for seed in range(99)
        if "notes" not in result(*study, "--seed", seed, "--games", "2.1e6")["matches"][0]
    )
    done = in_shell(
        '"$0" "$@" --games 1e9 --format csv --table games > /dev/null', *study, "--seed", seed, cwd=tmp_path
    )
    assert done.returncode == 1 and 'the note "jackpot", which has no column' in done.stderr


def test_each_moves_use_is_that_of_the_records(tmp_path):
    study = ["play", "trek", "random", "optimal", "--seed", 1, "--games", 12, *DESIGNS]
    made = []  # for each game: the first player's moves, and whether it won
    for number in range(12):
        dicegame(*study, "--game-number", number, "--record", tmp_path / "game")
        events = [json.loads(line) for line in (tmp_path / "game").read_text().splitlines()[1:]]
        moves = [each["move"] for each in events if "move" in each and each["player"] == 0]
        made.append((moves, any(each.get("winners") == [0] for each in events)))
    table = rows(*study, table="moves")
    assert [each["move"] for each in table] == ["leap", "rest", "walk"] * 2
    for each in table[:3]:
        wins = [won for moves, won in made if each["move"] in moves]
        assert int(each["offered"]) == sum(len(moves) for moves, _ in made)
        assert int(each["chosen"]) == sum(moves.count(each["move"]) for moves, _ in made)
        assert float(each["win_rate_when"]) == pytest.approx(sum(wins) / len(wins))
    assert (table[4]["chosen"], table[4]["win_rate_when"]) == ("0", "")
    assert [each["move"] for each in rows(*HOG, "--games", 9, table="moves")][:10] == [
        *map(str, range(1, 11))
    ]


def test_a_forfeit_is_told_beside_the_rows(tmp_path):
    file = scenario(tmp_path, "hog", "fixed", program(tmp_path, "input()"), games=10)
    done = dicegame("run", file, "--format", "csv", "--table", "games", status=3)
    assert done.stdout.count("\n") == 1 and "match 0 does not count: Bot forfeit" in done.stderr


@pytest.mark.parametrize("table", ["games", "moves"])
def test_rows_that_are_not_to_be_had_are_refused(tmp_path, table):
    flags = ["--format", "csv", "--table", table]
    assert "for turn games" in refusal("pig", "hold-at", "hold-at", "--games", 9, *flags)
    assert "drop --exact" in refusal(*HOG, "--games", 9, "--exact", *flags)
    assert "counts games that are played" in refusal("odds", "hog", *flags)
    assert "does not keep" in refusal(*HOG, "--games", 9, "--checkpoint", tmp_path / "kept", *flags)
    (tmp_path / "result.json").write_text(dicegame(*HOG, "--games", 9, "--format", "json").stdout)
    assert "does not keep" in refusal("report", tmp_path / "result.json", *flags)
