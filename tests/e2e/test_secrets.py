"""Nothing that a seat may not see reaches it."""

import json
import random
import re
import subprocess

import pytest

from support import ROOT, SECRETS, dicegame, finish, node, program, refusal, result, scenario

LAST_MOVES = "3\n2\n1\n" * 40  # of which the first that is legal is taken
LOGGER = """
log = open(os.environ["SPY_LOG"], "a")
for line in sys.stdin:
    print(line, file=log, flush=True)
    if "moves" in line:
        print(json.loads(line)["moves"][-1], flush=True)
"""


class Table:
    """Plays the vault with one seat under watch. `salt` changes the others' secrets, and nothing else."""

    def __init__(self, folder, seed, salt):
        self.folder = folder
        self.seed = seed
        self.other = {"strategy": "salted", "salt": salt}
        self.log = folder / "log"
        self.log.write_text("")
        self.env = {"SPY_LOG": str(self.log)}

    def play(self, watched, *flags, others=None, game=None, status=0):
        players = others or [self.other] * (1 + self.seed % 2)
        players.insert(self.seed % (len(players) + 1), watched)
        file = scenario(self.folder, "vault", *players, seed=self.seed, game=game)
        record = ["--record", self.folder / "record"]
        done = dicegame("run", file, *SECRETS, *record, *flags, input=LAST_MOVES, env=self.env, status=status)
        lines = (self.folder / "record").read_text().splitlines()
        self.states = [json.loads(line).get("state") for line in lines]
        return done

    def logged(self, watched):
        self.play(watched)
        return self.log.read_text()

    def screen(self, *flags, **how):
        done = self.play("human", *flags, **how)
        # Players get ready and finish in any order.
        return done.stdout, sorted(done.stderr.splitlines())

    def at_node(self, strategy):
        with node(*SECRETS, stdin=subprocess.PIPE, env=self.env) as server:
            server.stdin.write(LAST_MOVES)
            server.stdin.flush()
            host = self.play({"strategy": strategy, "node": server.address}, "--trace")
            shown = finish(server, status=130, interrupt=True)[0]
        return host, shown


def to_human_at_node(table):
    host, shown = table.at_node("human")
    return shown, host.stdout, sorted(host.stderr.splitlines())


def to_strategy_at_node(table):
    table.at_node("spy")
    return table.log.read_text()


def to_human_after_forfeit(table):
    """The other player logs its secrets, and at its second pick it answers with them."""
    blabs = f"""input()
print(input(), file=sys.stderr, flush=True)
print(1 + {table.other["salt"]} % 2 * 2, flush=True)
for line in sys.stdin:
    asked = json.loads(line)
    print(line, file=sys.stderr, flush=True)
    print(line if asked["state"]["scores"][asked["seat"]] > 1 else 1, flush=True)
"""
    return table.screen(others=[program(table.folder, blabs)], game={"sides": 1}, status=3)


def moves_of_search(table):
    return re.findall("S plays.*", table.play({"strategy": "search", "name": "S"}).stdout)


PATHS = {
    "strategy": lambda table: table.logged("spy"),
    "actor": lambda table: table.logged("spying-actor"),
    "isolated": lambda table: table.logged({"strategy": "spy", "isolate": True}),
    "program": lambda table: table.logged(program(table.folder, LOGGER)),
    "node": to_strategy_at_node,
    "search": moves_of_search,
    "human": lambda table: table.screen("--trace"),
    "hints": lambda table: table.screen("--hints", others=[table.other], game={"laps": 1, "sides": 2}),
    "human at a node": to_human_at_node,
    "forfeit": to_human_after_forfeit,
}


@pytest.mark.sanitized
@pytest.mark.parametrize("path", PATHS)
def test_all_that_a_seat_is_sent_stays_the_same_when_only_the_others_secrets_change(tmp_path, path):
    draws = random.Random(path)
    for seed in range(6):
        salt = draws.randrange(999)
        sent, states = [], []
        for each in (salt, salt + 1):
            table = Table(tmp_path, seed, each)
            sent.append(PATHS[path](table))
            states.append(table.states)
        assert states[0] != states[1]
        assert sent[0] == sent[1] and len(str(sent[0])) > 40


def test_a_seat_sees_its_own_secrets_and_a_record_keeps_everyones(tmp_path):
    record = tmp_path / "record"
    game = ["play", "vault", "human", "salted:2", "--seed", 1, *SECRETS]
    screen = dicegame(*game, "--record", record, input=LAST_MOVES).stdout
    assert "Player 1 plays 3 in secret.\n  The pick is 3.\n" in screen
    assert "Player 2 plays in secret.\n  Player 2 throws in secret.\n" in screen
    assert re.search(r"stash \[\[\d\], \[\]\], picked \[3, 0\]", screen)
    replayed = dicegame("replay", record, *SECRETS).stdout
    assert "Player 2 plays 3 in secret." in replayed and replayed.count("The stash is") == 4


def test_a_game_without_a_human_is_narrated_in_full():
    story = dicegame("play", "liars-dice", "honest", "honest", "--seed", 3).stdout
    assert "Player 1 throws 1 1 1 3 5 in secret.\n  Player 2 throws 1 3 4 6 6 in secret.\n" in story


def test_a_throw_that_is_hidden_from_its_own_seat_is_not_shown_to_it():
    screen = dicegame("play", "higher-lower", "human", "--seed", 1, *SECRETS, input="q\n").stdout
    assert "Player 1 throws in secret.\n" in screen and "The number is" not in screen


def test_the_seed_is_told_only_once_the_game_is_over():
    said = dicegame("play", "liars-dice", "--format", "json", input="q\n").stderr
    assert said.index("quit.") < said.index("--seed")


def test_a_node_is_not_sent_the_history_that_a_game_goes_on_from(tmp_path):
    record = tmp_path / "record"
    dicegame("play", "liars-dice", "honest", "honest", "--seed", 3, "--record", record)
    with node(stdin=subprocess.PIPE) as server:
        server.stdin.write("q\n")
        server.stdin.flush()
        human = f'human:node="{server.address}"'
        host = dicegame("play", "liars-dice", "honest", human, "--from", f"{record}:3").stdout
        shown = finish(server, status=130, interrupt=True)[0]
    assert "1 3 4 6 6" in shown and "1 1 1 3 5" not in shown + host
    assert "from step 3" in host and "from step 3" not in shown


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["play", "liars-dice", "human", "human"], "start `dicegame node` in another terminal"),
        (["play", "kuhn", "search", "random"], "give the game a member `guess`"),
        (["play", "team-vault", "optimal", "random", "random"], 'from each other; use "best-response", or'),
        (["play", "vault", "spying-actor", "random", "--games", 2, "--set", "seating=mirror"], "remember"),
        (["play", "vault", "optimal", "random", "random"], "it needs one seat or two"),
        (["play", "liars-dice", "--set", "game.dice=15", "--sides", 16, *["honest"] * 3], "512 at most"),
    ],
)
def test_what_secrets_rule_out_is_refused(arguments, words):
    assert words in refusal(*arguments, *SECRETS)


@pytest.mark.parametrize(
    "kind, words",
    [
        ("peeking-vault", "offered seat 1 moves that depend on what it cannot see"),
        ("forging-vault", "changed what seat 0 can see in a `guess`"),
        ("open-vault", "made a step secret, but hide nothing"),
    ],
)
def test_check_reports_rules_that_leak(tmp_path, kind, words):
    done = dicegame("check", scenario(tmp_path, kind, "random", "random"), *SECRETS, status=1)
    assert words in done.stderr
    assert ("its `hide` is not used" in done.stdout) == (kind == "open-vault")


def test_a_fault_of_the_rules_shows_a_human_no_position():
    said = dicegame("play", "peeking-vault", "second", "human", *SECRETS, input=LAST_MOVES, status=1)
    assert "cannot see" in said.stderr and "picked" not in said.stderr


@pytest.mark.parametrize("kind", ["open-shapes", "shapes"])
def test_check_warns_of_a_secret_in_a_game_that_does_not_hide(tmp_path, kind):
    said = dicegame("check", scenario(tmp_path, kind, "random", "random"), *SECRETS).stdout
    assert ("choices that differ are shown alike" in said) == (kind == "open-shapes")


@pytest.mark.parametrize(
    "right, wrong, warning",
    [
        ("", "", ""),
        ("seat != SMUGGLER", "False", "never blanked anything for a seat"),
        ("seat != SMUGGLER", "seat == GUARD", "never blanked anything for a spectator"),
        ("dicegame.secret_", "dicegame.", "every throw and move was told to all"),
    ],
)
def test_check_warns_of_a_hide_that_keeps_no_secret(tmp_path, right, wrong, warning):
    rules = (ROOT / "examples/python/smuggler.py").read_text().replace(">= 10", ">= 2")
    (tmp_path / "rules.py").write_text(rules.replace(right, wrong))
    said = dicegame("check", tmp_path / "rules.py").stdout
    assert warning in said and ("Warning" in said) == bool(warning)


def test_search_gains_by_its_own_dice_and_not_by_the_others():
    def rate(kind, *players, **game):
        settings = [word for key, value in game.items() for word in ("--set", f"game.{key}={value}")]
        study = result("play", kind, *players, "--games", 2000, "--seed", 1, *settings, *SECRETS)
        return study["matches"][0]["players"][1]["win_rate"]

    assert 0.45 < rate("shapes", "random", "search:30") < 0.55
    assert rate("open-shapes", "random", "search:30") > 0.99
    assert rate("liars-dice", "random", "search:100", dice=1) > 0.75


def test_a_long_list_of_moves_is_cut_short_until_it_is_asked_for(tmp_path):
    record = tmp_path / "record"
    screen = dicegame("play", "liars-dice", "--seed", 3, "--record", record, input="x\n?\n2 4\nq\n").stdout
    _, first, mistyped, again, *_ = screen.split("Moves:")
    assert "47 more (? lists them), 10 x 1" in first and "7 x 3" not in first + mistyped and "7 x 3" in again
    assert "Player 1 plays 2 x 4." in screen
    assert again.partition("quit: ")[0] in dicegame("replay", record).stdout


@pytest.mark.parametrize("wild", [True, False])
def test_liars_dice_follows_its_rules_at_six_seats(tmp_path, wild):
    players = ["honest", "random"] * 3
    rules = ["--set", f"game.wild={json.dumps(wild)}", "--set", "game.dice=3"]
    dicegame("play", "liars-dice", *players, *rules, "--seed", 8, "--record", tmp_path / "record")
    events = [json.loads(line) for line in (tmp_path / "record").read_text().splitlines()[1:]]
    dice, mover, cups, bids = [3] * 6, 0, [], []

    def next_with_dice(seat):
        return next(each % 6 for each in range(seat, seat + 6) if dice[each % 6])

    for event in events:
        if event["event"] == "threw":
            assert len(event["dice"]) == dice[event["player"]]
            cups += map(int, event["dice"])
        if event["event"] != "moved":
            continue
        assert event["player"] == mover and len(cups) == sum(dice)
        if event["move"] != "doubt":
            count, face = map(int, event["move"].split(" x "))
            bids.append(((count, 7 if wild and face == 1 else face), face, mover))
            assert len(bids) == 1 or bids[-1][0] > bids[-2][0]
            mover = next_with_dice(mover + 1)
            continue
        (count, _), face, bidder = bids[-1]
        loser = mover if sum(each == face or (wild and each == 1) for each in cups) >= count else bidder
        dice[loser] -= 1
        mover, cups, bids = next_with_dice(loser), [], []
    (ended,) = [event for event in events if event["event"] == "ended"]
    assert ended["winners"] == [seat for seat in range(6) if dice[seat]] == [mover]
