"""Narrated games of the race and of Pig."""

import os
import pty
import re
import select
import subprocess

import pytest

from support import PATIENCE, PROGRAM, dicegame, finish, refusal, result, running, scenario, wins

PROMPT = "(H)old, (R)oll or (Q)uit: "


def test_the_race_of_a_seed_never_changes():
    assert (
        dicegame("--seed", 2026).stdout
        == """\
Welcome to the game
There are 2 players, each with a 6-sided die
Winning number is 1
Player 1 threw a 2
Player 2 threw a 2
Player 2 threw a 2
Player 1 threw a 6
Player 1 threw a 6
Player 2 threw a 4
Player 2 threw a 5
Player 1 threw a 5
Player 2 threw a 2
Player 1 threw a 2
Player 1 threw a 1: the winning number! Their score is 6
Player 2 threw a 4
Player 2 threw a 1: the winning number! Their score is 7
Player 1 won with a score of 6
Thanks for playing!
"""
    )


def test_a_game_of_pig_of_a_seed_never_changes():
    assert (
        dicegame("pig", "--goal", 10, "--seed", 1, input="r\nx\nHOLD\n" + "r\nr\nh\n" * 9).stdout
        == f"""\
Player 0 [0, 0], {PROMPT}r
    Rolled a 1. Bust!

Player 1 [0, 0], {PROMPT}x
  Please enter one of the given inputs.
Player 1 [0, 0], {PROMPT}HOLD
    Player 1 now has a score of 0.

Player 0 [0, 0], {PROMPT}r
    Rolled a 6.
Player 0 [0, 6], {PROMPT}r
    Rolled a 3.
Player 0 [0, 9], {PROMPT}h
    Player 0 now has a score of 9.

Player 1 [0, 0], {PROMPT}r
    Rolled a 3.
Player 1 [0, 3], {PROMPT}r
    Rolled a 6.
Player 1 [0, 9], {PROMPT}h
    Player 1 now has a score of 9.

Player 0 [9, 0], {PROMPT}r
    Rolled a 1. Bust!

Player 1 [9, 0], {PROMPT}r
    Rolled a 5.
Player 1 [9, 5], {PROMPT}h
    Player 1 now has a score of 14.

    Player 1 wins!!!
"""
    )


@pytest.mark.parametrize("order", ["clock", "arrival"])
@pytest.mark.parametrize("seed", range(12))
def test_the_winner_threw_fewest_and_got_there_first(order, seed):
    story = dicegame("-n", 5, "--sides", 3, "--order", order, "--seed", seed).stdout
    finishers = [
        (int(score), name) for name, score in re.findall(r"(Player \d).*Their score is (\d+)", story)
    ]
    assert len(finishers) == 5
    assert all(story.count(f"{name} threw") == score for score, name in finishers)
    score, winner = min(finishers, key=lambda each: each[0])
    assert story.endswith(f"{winner} won with a score of {score}\nThanks for playing!\n")
    assert (f"; {winner} got there first" in story) == ([each[0] for each in finishers].count(score) > 1)


@pytest.mark.parametrize(
    "flags", ["-n 3 -sides 12", "--n=3 -sides=12", "-n=3 --sides=12", "race -n3 --sides 12"]
)
def test_flags_work_as_in_go(flags):
    assert "There are 3 players, each with a 12-sided die" in dicegame(*flags.split()).stdout


def test_a_picked_seed_is_told_and_gives_the_game_again():
    first = dicegame("-n", 4)
    assert dicegame("-n", 4, "--seed", re.search(r"seed (\d+)", first.stderr)[1]).stdout == first.stdout


def test_a_hundred_thousand_actors_all_finish():
    assert dicegame("-n", "1e5", "--seed", 1).stdout.count("the winning number!") == 100_000


@pytest.mark.parametrize("game", [[], ["pig", "hold-at", "random", "--goal", 20]])
def test_delay_and_trace_change_nothing_but_show_the_messages(game):
    watched = dicegame(*game, "--seed", 7, "--delay", "1ms", "--trace")
    assert watched.stdout == dicegame(*game, "--seed", 7).stdout
    assert "referee -> Player 1: begin" in watched.stderr
    assert re.search(r"Player . -> referee: (threw a \d|roll)", watched.stderr)


@pytest.mark.parametrize(
    "typed, last", [("", "the input ended"), ("r", "the input ended"), ("Quit\n", "quit")]
)
def test_a_human_can_leave(typed, last):
    assert dicegame("pig", "--seed", 1, input=typed).stdout.endswith(f"{last}.\n")


def test_prompts_go_to_standard_error_when_the_result_is_json():
    done = dicegame("pig", "human", "hold-at", "--format", "json", input="q\n")
    assert PROMPT in done.stderr and PROMPT not in done.stdout and '"status": "quit"' in done.stdout


@pytest.mark.parametrize("seats", [1, 2, 3, 16])
def test_computers_play_at_any_number_of_seats(seats):
    players = (["hold-at:15", "keep-pace", "random"] * 6)[:seats]
    winner = wins(result("pig", *players, "--seed", 3))[0].index(1)
    assert dicegame("pig", *players, "--seed", 3).stdout.endswith(f"    Player {winner} wins!!!\n")


def test_hints_give_the_published_chance():
    story = dicegame("pig", "human", "optimal", "--hints", "--seed", 1).stdout
    assert story.startswith("Player 0 [0, 0] (win chance: roll 53.06%, hold 46.94%)")


def test_a_human_who_could_win_is_told_that_holding_does():
    story = dicegame("pig", "human", "optimal", "--goal", 2, "--hints", "--seed", 3, input="r\nh\n").stdout
    assert "(win chance: roll 85.71%, hold 100.00%)" in story


@pytest.mark.parametrize("variant, said", [("two-dice", r"Rolled a \d and a \d"), ("piglet", "heads|tails")])
def test_the_narration_shows_what_was_thrown(variant, said):
    assert re.search(
        said, dicegame("pig", "hold-at:3", "optimal", "--set", f"game.variant={variant}", "--goal", 10).stdout
    )


def test_pig_on_a_terminal():
    ours, theirs = pty.openpty()
    process = subprocess.Popen([PROGRAM, "pig", "--seed", "1"], stdin=theirs, stdout=theirs, stderr=theirs)
    screen = ""
    for prompts, keys in enumerate([b"r\n", b"h\n", b"\x04"], 1):
        while screen.count(PROMPT) < prompts:
            assert select.select([ours], [], [], PATIENCE)[0]
            screen += os.read(ours, 4096).decode()
        os.write(ours, keys)
    assert process.wait(PATIENCE) == 0
    assert f"{PROMPT}r\r\n    Rolled" in screen


def test_a_closed_pipe_ends_the_program_quietly():
    with running("-n", "1e5", "--seed", 1) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.wait(PATIENCE) == 0
        assert process.stderr.read() == ""


def test_ctrl_c_ends_a_wait_for_a_human():
    with running("pig", "--seed", 1, stdin=subprocess.PIPE) as process:
        process.stdout.read(5)
        process.stdin, keyboard = None, process.stdin
        finish(process, 130, interrupt=True)
        keyboard.close()


def test_control_characters_in_names_never_reach_the_terminal(tmp_path):
    file = scenario(tmp_path, "race", {"name": "a\x1b[2Jb"}, {})
    done = subprocess.run([PROGRAM, "run", file, "--trace"], capture_output=True, timeout=PATIENCE)
    assert b"[2Jb" in done.stdout + done.stderr and b"\x1b" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    "game", [["-n", 4, "--order", "arrival"], ["pig", "human", "optimal", "--hints", "--goal", 20]]
)
def test_a_record_is_replayed_word_for_word(tmp_path, game):
    record = tmp_path / "game.jsonl"
    story = dicegame(*game, "--record", record, input="r\nwhat\nr\nh\n" * 30).stdout
    assert dicegame("replay", record).stdout == story

    record.write_text("".join(record.read_text().splitlines(keepends=True)[:16])[:-9])
    cut = dicegame("replay", record, status=2)
    assert story.startswith(cut.stdout) and f"{record}:16" in cut.stderr


def test_no_output_overwrites_an_input(tmp_path):
    file = scenario(tmp_path, "race", {}, {})
    (tmp_path / "link").symlink_to(file)
    before = file.read_text()
    for flag in ["--record", "--report", "--checkpoint"]:
        assert "would overwrite" in refusal("run", file, flag, tmp_path / "link")
        assert "cannot write" in refusal("run", file, flag, tmp_path / "no" / "folder")
    assert "would overwrite" in refusal("--record", tmp_path / "x", "--report", tmp_path / "x")
    assert file.read_text() == before
