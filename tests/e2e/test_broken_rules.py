"""A bug in a game's rules is reported as one, and no player is blamed."""

import itertools
import os
import re
import shlex

import pytest

from support import GAMES, dicegame, finish, node, result, saved_games, scenario

BUGS = {
    "throws": "threw an exception: seven is unlucky",
    "no-move": "offered it no move",
    "no-seat": "named seat 2, which is not there",
    "twin-names": 'gave two moves the name "1"',
    "no-sides": "threw a die of 0 sides",
    "large-pool": "threw a pool of 16 dice",
    "endless-dice": "limit of 100 dice in one step",
    "many-moves": "limit of 1024 moves",
    "remembers": "two results for one position",
    "crashes": "crashed (Aborted)",
    "recurses": "crashed (Segmentation fault)",
    "bad-drawing": "drew a seat that is not there",
    "hangs": "did not return within 5 s",
}


def faulty(folder, bug, first="random", games=1000):
    return scenario(folder, "faulty", first, "random", game={"bug": bug}, games=games)


def assert_blames_the_rules(done, bug):
    assert 'the rules of "faulty" ' in done.stderr and BUGS[bug] in done.stderr
    assert "forfeit" not in done.stdout + done.stderr
    assert bug == "remembers" or 'Position: {"place": 7}' in done.stderr


@pytest.mark.parametrize("command", ["run", "check"])
@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_is_named_with_its_position_and_a_command_that_replays_it(tmp_path, command, bug):
    done = dicegame(command, faulty(tmp_path, bug), *GAMES, status=1)
    assert_blames_the_rules(done, bug)
    replay = shlex.split(re.search("Replay: dicegame (.*)", done.stderr)[1])
    if (bug, command) != ("hangs", "run"):  # one such wait is enough
        again = dicegame(*replay, status=1)
        assert_blames_the_rules(again, bug)
        assert "Turn 1: Player 1" in again.stdout


def test_no_replay_is_offered_where_a_schedule_would_refuse_it(tmp_path):
    study = ["run", faulty(tmp_path, "throws", first="first-move"), *GAMES]
    assert "Replay:" in dicegame(*study, status=1).stderr
    assert "Replay:" not in dicegame(*study, "--schedule", 1, status=1).stderr


def test_a_show_that_never_returns_is_not_waited_for(tmp_path):
    said = dicegame("check", faulty(tmp_path, "show-hangs"), *GAMES, status=1).stderr
    assert "did not return" in said and "Position: unknown" in said


@pytest.mark.sanitized
@pytest.mark.parametrize("bug", ["crashes", "recurses", "hangs"])
def test_rules_that_stop_outside_a_table_are_reported_too(tmp_path, bug):
    record = tmp_path / "record"
    for number in itertools.count():
        dicegame("run", faulty(tmp_path, "none"), *GAMES, "--game-number", number, "--record", record)
        if '"player": 0, "turn": 3, "dice": ["2"], "state": {"place": 7}' in record.read_text():
            break
    record.write_text(record.read_text().replace('"bug": "none"', f'"bug": "{bug}"'))
    replayed = dicegame("replay", record, *GAMES, status=1)
    assert_blames_the_rules(replayed, bug)
    assert "Turn 3: Player 1" in replayed.stdout
    if bug == "hangs":  # one such wait is enough
        return
    for command in [
        ["report", record, "-o", tmp_path / "page.html"],
        ["run", faulty(tmp_path, bug), "--checkpoint", tmp_path / "saved"],
        ["odds", faulty(tmp_path, bug)],
    ]:
        assert_blames_the_rules(dicegame(*command, *GAMES, status=1), bug)


@pytest.mark.sanitized
def test_a_bug_that_a_search_finds_is_not_the_searcher_s(tmp_path):
    with node(*GAMES) as far:
        for seat in [{}, {"isolate": True}, {"node": far.address}]:
            file = faulty(tmp_path, "throws", {"strategy": "search", **seat}, games=1)
            done = dicegame("run", file, *GAMES, status=1)
            assert_blames_the_rules(done, "throws")
            assert " plays " not in done.stdout


def test_rules_that_crash_only_on_a_node_end_the_run_and_the_node(tmp_path):
    with node(*GAMES, env={**os.environ, "FAULTY_CRASHES": "1"}) as far:
        done = dicegame(
            "run", faulty(tmp_path, "none"), *GAMES, "--threads", 0, "--node", far.address, status=1
        )
        assert_blames_the_rules(done, "crashes")
        assert 'the rules of "faulty" crashed' in finish(far, 3)[1]


def test_a_bug_on_a_node_ends_the_run_too(tmp_path):
    with node(*GAMES) as far:
        done = dicegame(
            "run", faulty(tmp_path, "throws"), *GAMES, "--threads", 0, "--node", far.address, status=1
        )
    assert_blames_the_rules(done, "throws")


@pytest.mark.sanitized
def test_what_was_finished_is_kept(tmp_path):
    saved = tmp_path / "saved"
    played = result(
        "run",
        faulty(tmp_path, "rare", games=10**9),
        *GAMES,
        "--threads",
        1,
        "--checkpoint",
        saved,
        status=1,
    )
    [match] = played["matches"]
    assert (played["complete"], match["status"]) == (False, "partial")
    assert match["games"] == saved_games(saved) > 0


def test_check_passes_sound_rules_and_tells_of_games_that_do_not_end(tmp_path):
    assert (
        'The rules of "faulty" held in 300 random games'
        in dicegame("check", faulty(tmp_path, "none"), *GAMES).stdout
    )
    endless = ["check", faulty(tmp_path, "never-ends"), *GAMES, "--set", "game.max_decisions=50"]
    assert "300 of them reached game.max_decisions" in dicegame(*endless, status=3).stdout
