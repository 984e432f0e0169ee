"""Guests and hosts that go away and come back."""

import subprocess

import pytest

from live import QUICK, hold_at_8, play_together
from support import dicegame, finish, refusal, saved_games, wait_until

PIG = ["pig", "guest", "guest", *QUICK]


@pytest.mark.sanitized
def test_a_guest_who_left_needs_their_token_and_one_who_was_removed_needs_the_host(host):
    table = host(*PIG)
    ann, bob = table.guest("Ann"), table.guest("Bob")
    ann.choice()
    bob.send("leave")
    assert "you have left" in table.ask("GET", "view", bob.token, status=401)["error"]
    assert "the host can let you back in" in table.refusal_of("Bob", token=ann.token)
    assert "join as you did before" in table.refusal_of("Bob", "bot", bob.token)
    bob = table.guest("Bob", token=bob.token)

    table.order("remove", name="Bob")
    assert "removed you" in table.ask("GET", "view", bob.token, status=401)["error"]
    assert "the host can let you back in" in table.refusal_of("Bob", token=bob.token)
    table.order("expect", name="Bob")
    on_another_phone = table.guest("bob")
    table.ask("GET", "view", bob.token, status=401)
    ann.choose(ann.views[-1]["choice"], 1)
    assert on_another_phone.choose(on_another_phone.choice())


def test_a_bot_that_is_killed_gets_its_seat_back_and_loses_only_the_match_in_play(host):
    table = host("pig", "guest:count=3", "--goal", 8, "--set", "tournament.table_size=2", "--seed", 1, *QUICK)
    bot = table.join("Zed", "hold-at")
    ann, cy = table.guest("Ann"), table.guest("Cy")
    against_bot = cy.choice()
    bot.kill()
    bot.wait()
    bot = table.join("Zed", "hold-at")
    cy.choose(against_bot, 1)
    play_together([ann, cy], hold_at_8)
    faults = [match["fault"]["cause"] for match in table.result(status=3)["matches"] if "fault" in match]
    assert faults == ["was started again in the middle of the match"]
    assert "Against Ann: " in finish(bot, status=3)[0]


def test_no_one_waits_for_a_human_who_has_missed_two_moves_until_they_are_back(host):
    table = host("hog", "guest:timeout=200ms", "guest", *QUICK)
    ann, bob = table.guest("Ann"), table.guest("Bob")
    for _ in range(3):
        bob.choose(bob.choice())
    waiting = bob.choice()
    assert sum("Ann has run out of time" in line for line in bob.lines) == 2 and ann.next_view()["is_idle"]
    ann.send("back")
    bob.choose(waiting)
    bob.choice()
    assert sum("Ann has run out of time" in line for line in bob.lines) == 3


def test_at_a_terminal_a_human_comes_back_with_enter(host):
    table = host("hog", "guest:timeout=200ms", "guest", *QUICK)
    ann, bob = table.join("Ann", stdin=subprocess.PIPE), table.guest("Bob")
    bob.choose(bob.choice())
    bob.choice()
    assert table.watch_until(bool)["table"]["clocks"][0]["name"] == "Bob"
    shown = ""
    while not shown.endswith("Press Enter when you are back. "):
        shown += ann.stdout.read(1)
    assert "\nAnn has run out of time" in shown
    ann.stdin.write("quit\n")
    ann.stdin.flush()
    finish(ann)


def test_a_killed_host_goes_on_with_its_games_and_its_guests(host, tmp_path):
    checkpoint = tmp_path / "table.jsonl"
    command = ["pig", "guest:count=4", "--goal", 8, "--games", 3, *QUICK, "--checkpoint", checkpoint]
    table = host(*command)
    ann, bob = table.guest("Ann"), table.guest("Bob")
    table.order("start")
    while saved_games(checkpoint) == 0:
        for guest in ann, bob:
            view = table.ask("GET", "view", guest.token)
            if "choice" in view and view["table"]["game_number"] == 0:
                guest.choose(view["choice"], hold_at_8(["roll", "hold"], view))
        wait_until(lambda: table.ask("GET", "view", table.key)["tables"])
    table.process.kill()
    table.process.wait()

    again = host(*command)
    assert (again.code, again.key) == (table.code, table.key)
    assert "only Ann and Bob may still come back" in again.refusal_of("Cy")
    assert [(each["name"], each["is_here"]) for each in again.watch_until(bool)["guests"]] == [
        ("Ann", False),
        ("Bob", False),
    ]
    bob = again.guest("bob")  # by name, from another phone
    ann.table = again  # by her token
    play_together([ann, bob], hold_at_8, leave=False)
    assert min(view["table"]["game_number"] for view in bob.views if "game" in view.get("table", {})) == 1
    whole = again.result()
    match = whole["matches"][0]
    assert ([each["name"] for each in match["players"]], match["games"], whole["timing"]["games"]) == (
        ["Ann", "Bob"],
        3,
        2,
    )


def test_a_checkpoint_keeps_a_lobby_and_is_private(host, tmp_path):
    checkpoint = tmp_path / "table.jsonl"
    command = ["pig", "guest:count=3", "--checkpoint", checkpoint]
    table = host(*command)
    ann = table.guest("Ann")
    wait_until(lambda: checkpoint.exists() and "Ann" in checkpoint.read_text())
    table.process.kill()
    table.process.wait()
    assert checkpoint.stat().st_mode & 0o077 == 0

    ann.table = host(*command)
    ann.table.guest("Bob")
    ann.next_view()
    assert ann.room["guests"] == ["Ann", "Bob"]


def test_a_guest_who_was_removed_stays_out_after_a_restart(host, tmp_path):
    checkpoint = tmp_path / "table.jsonl"
    table = host(*PIG, "--checkpoint", checkpoint)
    ann, troll = table.guest("Ann"), table.guest("Troll")
    ann.choice()
    table.order("remove", name="Troll")
    wait_until(lambda: '"removed"' in checkpoint.read_text())
    table.process.kill()
    table.process.wait()

    ann.table = host(*PIG, "--checkpoint", checkpoint)
    ann.table.ask("GET", "view", troll.token, status=401)
    assert ann.choice()


def test_the_checkpoint_of_a_study_is_not_hosted(tmp_path):
    dicegame("pig", "random", "random", "--games", 9, "--checkpoint", tmp_path / "study")
    assert "checkpoint of a study" in refusal("host", "pig", "--checkpoint", tmp_path / "study")
