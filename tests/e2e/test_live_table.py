"""`host` and `join`: matches, tournaments, stand-ins and records."""

import itertools
import json
import signal
import subprocess

import pytest

from live import QUICK, SHORT_PIG, hold_at_8, play_together
from support import PLUGINS, ROOT, dicegame, finish, refusal, result, scenario, wins

TOURNAMENT = "[tournament]\n"
AT_TWENTY = 'def strategy(mine, theirs, turn_total):\n    return "hold" if turn_total >= 20 else "roll"\n'


def after_its_practice(statement):
    return f"""import os, time
has_practised = os.path.exists("practised")
open("practised", "w").close()
def strategy(*position):
    if has_practised:
        {statement}
    return "hold"
"""


def figures(whole):
    """All of each match but what its players are."""
    matches = whole["matches"]
    for player in itertools.chain(*(match["players"] for match in matches)):
        del player["strategy"], player["options"]
    return matches


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "kind, players, more",
    [
        ("pig", ["hold-at:20", "optimal"], ["--goal", 40, "--set", "seating=mirror"]),
        ("pig", ["random", "keep-pace"], ["--set", "seating=rotate"]),
        ("farkle", ["bank-at", "random", "bank-at:500"], ["--goal", 2000]),
        ("liars-dice", ["random", "random"], []),
        ("snakes-and-ladders", ["random", "random"], []),
    ],
)
def test_hosted_bots_give_the_result_that_run_gives(host, kind, players, more):
    study = ["--games", 3000, "--seed", 7, *more]
    table = host(kind, *["guest"] * len(players), *study)
    guests = [table.join(f"P{seat}", player) for seat, player in enumerate(players)]
    named = [f"{each}{',' if ':' in each else ':'}name=P{seat}" for seat, each in enumerate(players)]
    assert figures(table.result()) == figures(result("play", kind, *named, *study))
    assert all("in 3,000 games." in finish(each)[0] for each in guests)


def test_a_tournament_takes_whoever_has_joined_in_any_order(host, tmp_path):
    (tmp_path / "bot.py").write_text(AT_TWENTY)
    house = {"name": "House", "strategy": "keep-pace"}
    keys = {"games": 60, "tail": TOURNAMENT}
    table = host(scenario(tmp_path, "pig", house, {"strategy": "guest", "count": 30}, **keys))
    table.join("Cy", "bot.py:pure=true", cwd=tmp_path)
    table.join("Ann", "hold-at:10")
    bob = table.join("Bob", "bot.py", cwd=tmp_path)
    table.order("start")

    thresholds = {"Ann": 10, "Bob": 20, "Cy": 20}
    players = [{"name": name, "strategy": "hold-at", "threshold": each} for name, each in thresholds.items()]
    expected = result("run", scenario(tmp_path, "pig", house, *players, **keys))
    hosted = table.result()
    assert (figures(hosted), hosted["ranking"]) == (figures(expected), expected["ranking"])
    told = finish(bob)[0]
    assert all(f"Against {name}: you won " in told for name in ["House", "Ann", "Cy"])


@pytest.mark.sanitized
def test_a_bot_is_seated_afresh_for_each_match_and_may_finish_the_last(host, tmp_path):
    (tmp_path / "bot.py").write_text(
        AT_TWENTY + "import atexit\natexit.register(lambda: open('ends', 'a').write('.'))\n"
    )
    table = host("pig", "guest", "hold-at:count=12", "--set", "tournament.table_size=2")
    finish(table.join("Bot", "bot.py", cwd=tmp_path))
    assert (tmp_path / "ends").read_text() == "." * (1 + 12)  # its practice game too


def test_a_program_a_file_of_settings_and_an_actor_join(host, tmp_path):
    answer = '[ "$total" -ge 20 ] && echo hold || echo roll'
    (tmp_path / "bot").write_text(f"#!/bin/sh\nread hello\nwhile read game total rest; do {answer}; done\n")
    (tmp_path / "bot").chmod(0o755)
    (tmp_path / "bot.toml").write_text('[[player]]\ncommand = ["sh", "bot"]\n')
    table = host("pig", "guest:count=4", "--games", 50, "--seed", 3)
    for name, player in enumerate([["./bot"], ["bot"], ["bot.toml"], ["delegating", *PLUGINS]]):
        table.join(name, *player, cwd=tmp_path)
    assert wins(table.result()) == wins(result("pig", *["hold-at:20"] * 4, "--games", 50, "--seed", 3))


def test_a_bot_at_a_game_of_ones_own_needs_its_rules_and_a_human_does_not(host):
    rules = ["--plugin", ROOT / "examples/python/my_hog.py"]
    table = host("my-hog", "guest", "guest", "--goal", 70, "--seed", 1, *rules, *QUICK)
    assert "add --plugin FILE" in refusal("join", table.link, "--name", "Bot", "random")
    table.join("Bot", "random", *rules)
    human = dicegame("join", table.link, "--name", "Ann", input="3\n" * 99)
    assert "Ann plays 3" in human.stdout and " won." in human.stdout
    assert sum(wins(table.result())[0]) == 1


def test_a_bot_that_fails_forfeits_and_only_its_owner_and_the_host_learn_why(host, tmp_path):
    (tmp_path / "bot.py").write_text(after_its_practice("raise ValueError('my own secret')"))
    table = host(*SHORT_PIG)
    bot = table.join("Bot", "bot.py", cwd=tmp_path)
    ann = table.guest("Ann")
    assert play_together([ann])[0]["verdict"] == "Bot forfeited."
    assert "my own secret" in finish(bot, status=3)[0]
    assert "my own secret" in json.dumps(table.result(status=3)["matches"][0]["fault"])
    assert "my own secret" not in json.dumps(ann.views)


def test_a_bot_that_leaves_or_stalls_forfeits_and_the_others_play_on(host, tmp_path):
    (tmp_path / "bot.py").write_text(after_its_practice("time.sleep(99)"))
    guests = [{"strategy": "guest", "count": 3}, {"strategy": "guest", "name": "Slow", "timeout": "200ms"}]
    table = host(scenario(tmp_path, "pig", *guests, games=10, tail=TOURNAMENT))
    gone = table.guest("Gone", kind="bot")
    table.join("Slow", "bot.py", cwd=tmp_path)
    table.join("Ann", "hold-at")
    table.join("Bob", "hold-at")
    table.watch_until(lambda view: view["tables"])
    gone.send("leave")
    whole = table.result(status=3)
    faults = [match["fault"] for match in whole["matches"] if "fault" in match]
    assert {(each["player"], each["cause"].startswith("left")) for each in faults} == {
        ("Gone", True),
        ("Slow", False),
    }
    assert [match.get("games") for match in whole["matches"]].count(10) == 1


@pytest.mark.sanitized
@pytest.mark.parametrize("humans, size, rounds", [(6, 2, 5), (5, 2, 5), (6, 3, 10)])
def test_humans_play_in_rounds_and_nobody_sits_at_two_tables(host, tmp_path, humans, size, rounds):
    seats = {"strategy": "guest", "count": humans}
    tail = f"{TOURNAMENT}table_size = {size}\n"
    table = host(scenario(tmp_path, "pig", seats, game={"goal": 8}, games=2, tail=tail), *QUICK)
    guests = [table.guest(f"G{number}") for number in range(humans)]
    first = table.watch_until(lambda view: len(view["tables"]) == humans // size)
    seated = [name for each in first["tables"] for name in each["names"]]
    assert (len(set(seated)), first["room"]["rounds"]) == (len(seated), rounds)
    standings = play_together(guests, hold_at_8)
    whole = table.result()
    assert [match["games"] for match in whole["matches"]] == [2] * len(
        list(itertools.combinations(guests, size))
    )
    assert [row["name"] for row in standings[0]["rows"]] == [row["name"] for row in whole["ranking"]]


def test_a_move_counts_once_and_only_for_the_one_who_was_asked(host):
    table = host(*SHORT_PIG, "--seed", 1)
    ann, bob = table.guest("Ann"), table.guest("Bob")
    asked = ann.choice()
    assert not bob.choose(asked, 1) and not ann.choose(asked, 2) and not ann.choose({"number": 0}, 1)
    assert [ann.choose(asked, 1), ann.choose(asked, 1)] == [True, False]
    bob.choice()
    assert sum("holds" in line for line in bob.lines) == 1


@pytest.mark.sanitized
@pytest.mark.parametrize("kind", ["pig", "hog", "race"])
def test_a_stand_in_moves_for_a_human_who_leaves_and_the_result_says_so(host, tmp_path, kind):
    table = host(kind, "guest", "guest", *QUICK, "--seed", 5, "--records", tmp_path)
    ann, bob = table.guest("Ann"), table.guest("Bob")
    ann.choice()
    ann.send("leave")
    assert " for Ann." in play_together([bob])[0]["remark"]
    whole = table.result()
    moves = [player["stand_in_moves"] for player in whole["matches"][0]["players"]]
    assert moves[0] > 0 and moves[1] == 0
    assert sum("stand-in" in line for line in bob.lines) == 1
    dicegame("replay", tmp_path / "match-0-game-0.jsonl")
    assert (tmp_path / "match-0-game-0.jsonl").read_text().count("to its stand-in") == moves[0]
    (tmp_path / "result.json").write_text(json.dumps(whole))
    assert (
        f"A stand-in made {moves[0]} move"
        in dicegame("report", tmp_path / "result.json", "--format", "text").stdout
    )


def test_a_late_move_does_not_count_and_the_human_is_asked_again(host):
    table = host("hog", "guest:timeout=300ms", "guest", *QUICK)
    ann, bob = table.guest("Ann"), table.guest("Bob")
    ann.wait_for(lambda view: any("Ann has run out of time" in line for line in ann.lines))
    missed = bob.choice()
    assert not any(ann.choose(view["choice"]) for view in ann.views if "choice" in view)
    bob.choose(missed)
    ann.wait_for(lambda view: sum("Ann has run out of time" in line for line in ann.lines) == 2)


@pytest.mark.parametrize("first, second", [("Ann", "Bob"), ("Bob", "Ann")])
def test_a_tie_by_arrival_goes_to_whoever_tapped_first(host, first, second):
    def is_tied(seed):
        return result("--sides", 2, "--seed", seed)["matches"][0]["ties"] == 1

    table = host(
        "race", "--sides", 2, "--order", "arrival", "--seed", next(filter(is_tied, range(99))), *QUICK
    )
    guests = {name: table.guest(name) for name in ["Ann", "Bob"]}
    for name in first, second:
        guest = guests[name]
        while not any(f"{name} threw" in line and "winning" in line for line in guest.lines):
            if choice := guest.next_view().get("choice"):
                guest.choose(choice)
    standings = play_together(list(guests.values()))
    assert standings[0]["verdict"] == f"{first} won a tie by getting there first."


def test_the_race_has_the_hosts_dice_whoever_says_when_to_throw(host):
    table = host("race", "--games", 5, "--seed", 9, *QUICK)
    assert "the host's die shows the face" in refusal(
        "join", table.link, "--name", "X", "loaded:[1,1,1,1,1,9]"
    )
    table.join("Bot", "fair")
    dicegame("join", table.link, "--name", "Ann", input="\n" * 200)
    hosted, run = table.result()["matches"][0], result("--games", 5, "--seed", 9)["matches"][0]
    assert (hosted["seats"], hosted["mean_score"]) == (run["seats"], run["mean_score"])


def test_hints_price_each_move(host):
    table = host("pig", "guest", "optimal", "--hints")
    assert table.guest("Ann").choice()["options"] == [
        {"name": "roll", "hint": "53.06%"},
        {"name": "hold", "hint": "46.94%"},
    ]


def play_twice(table):
    guests = [table.guest("Ann"), table.guest("Bob")]
    play_together(guests, hold_at_8, leave=False)
    for each in guests:
        each.send("again")
    for each in guests:
        each.wait_for(lambda view: each.room["phase"] == "playing")
        each.stamp = 0  # so that it is sent any open choice again
    play_together(guests, hold_at_8)
    return guests


def test_guests_play_again_with_new_dice(host, tmp_path):
    table = host(*SHORT_PIG, "--seed", 4242424242, "--records", tmp_path)
    guests = play_twice(table)
    output = finish(table.process)[0]
    first, end = json.JSONDecoder().raw_decode(output)
    assert first["seed"] == 4242424242 != json.loads(output[end:])["seed"]
    assert sorted(each.name for each in tmp_path.iterdir()) == [
        "match-0-game-0-2.jsonl",
        "match-0-game-0.jsonl",
    ]
    assert "4242424242" not in json.dumps([each.views for each in guests])


def test_a_rematch_adds_its_rows_to_the_same_csv(host):
    table = host(*SHORT_PIG, "--bom", format="csv")
    play_twice(table)
    header, *rows = finish(table.process)[0].splitlines()
    assert header.startswith("\ufeffmatch,name,")
    assert [row.split(",")[:2] for row in rows] == [["0", "Ann"], ["0", "Bob"]] * 2


def test_the_host_removes_a_guest_and_is_told_why_it_cannot_start(host):
    table = host("ur")
    troll = table.guest("Troll")
    table.order("start")
    assert "there is only 1 player" in table.watch_until(lambda view: view["problem"])["problem"]
    table.order("remove", name="Troll")
    table.ask("GET", "view", troll.token, status=401)
    assert table.watch_until(bool)["guests"] == []
    table.order("close")
    assert finish(table.process)[0] == ""


def test_ctrl_c_gives_the_partial_result_and_tells_the_guests(host):
    table = host(*SHORT_PIG)
    ann, bot = table.guest("Ann"), table.join("Bot", "hold-at")
    ann.choice()
    table.process.send_signal(signal.SIGINT)
    assert ann.play()["verdict"] == "The host stopped before the end."
    assert not table.result(status=130)["complete"]
    assert "the host stopped before the end" in finish(bot, status=1)[1]


def test_a_guest_that_is_interrupted_frees_its_name(host):
    table = host(*SHORT_PIG)
    for player in "hold-at", "human":
        finish(table.join("Ann", player, stdin=subprocess.PIPE), status=130, interrupt=True)
    assert table.watch_until(bool)["guests"] == []


def test_the_link_is_one_that_guests_can_use(host):
    table = host("pig", "--url", "HTTPS://dice.example.org/class", "--seed", 1)
    assert table.link == f"https://dice.example.org/class/{table.code}"
    table.port = int(table.process.stderr.readline().rpartition(":")[2])
    assert "the seed is fixed" in table.process.stderr.readline()
    assert table.request("GET", "/class/api/table", table.code).status == 200


@pytest.mark.parametrize(
    "command, remedy",
    [
        (["play", "pig", "guest", "random"], "use `dicegame host`"),
        (["host", "pig", "random", "random"], 'strategy = "guest"'),
        (["host", "pig", "human", "guest"], "open the link yourself"),
        (["host", "pig", "guest", "best-response"], "give it a pure opponent"),
        (["host", "pig", "guest:pure=true", "guest"], "for programs only"),
        (["host", "pig", "guest:depth=2", "guest"], "for a guest"),
        (["host", "race", "guest:count=501"], "the limit is 500"),
        (["host", "liars-dice", "--games", 2, "--set", "seating=mirror"], 'use "rotate"'),
        (["host", "pig", "--url", "http://0.0.0.0:80"], "that guests can reach"),
        (["host", "pig", "--record", "x"], 'did you mean "--records"'),
        (["host", "farkle", "--hints", "--memory", "1MB"], "drop --hints"),
        (["host", "snakes-and-ladders", "--hints"], "drop --hints"),
        (["host", "pig", "--hints", "--games", 101], "drop --hints"),
        (["host", "race", "guest:pace=2", "guest", "--order", "arrival"], "sets its own pace"),
        (["host", "hog", "--format", "csv", "--table", "games"], "add --records DIR"),
        (["join", "http://127.0.0.1:1/ABC"], "add --name NAME"),
        (["join", "ABC", "--name", "Ann"], "after `join at`"),
    ],
)
def test_what_cannot_be_hosted_or_joined_is_refused(command, remedy):
    assert remedy in refusal(*command)


def test_check_takes_a_scenario_with_guests(tmp_path):
    file = scenario(tmp_path, "pig", {"strategy": "guest", "count": 9}, "hold-at", games=9, tail=TOURNAMENT)
    assert "no custom players" in dicegame("check", file, "--players").stdout


@pytest.mark.parametrize(
    "player, cause",
    [
        ("bot.py", "SyntaxError"),
        ("bot.toml", "could not be built"),
        ("./ann", "it is a folder"),
        ("bot.ipynb", "name a .py file"),
    ],
)
def test_a_bot_that_cannot_start_takes_no_seat(host, tmp_path, player, cause):
    (tmp_path / "ann").mkdir()
    (tmp_path / "bot.ipynb").write_text("{}")
    (tmp_path / "bot.py").write_text("def strategy(:\n")
    (tmp_path / "bot.toml").write_text('[[player]]\nbuild = ["false"]\ncommand = ["./bot"]\n')
    table = host("pig", "guest", "hold-at")
    said = dicegame("join", table.link, "--name", "Bot", player, cwd=tmp_path, status=2).stderr
    assert cause in said and "has taken no seat" in said
    assert table.watch_until(bool)["guests"] == []


@pytest.mark.parametrize("more, end", [([], "."), (["--set", "tournament.table_size=2"], " overall.")])
def test_a_few_games_get_a_plain_verdict(host, more, end):
    table = host("pig", "guest", "hold-at:name=Best", "--games", 3, *QUICK, *more)
    assert table.guest("Ann").play()["verdict"] == "Best came first" + end
