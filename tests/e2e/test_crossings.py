"""Each kind of game against each use. A pair works, or is refused in a sentence that says why."""

import json
import re
from dataclasses import dataclass

import pytest

from live import play_together
from support import BUILD, DESIGNS, ROOT, assert_rate, dicegame, finish, node, refusal, result, rows
from support import untimed, wins

# Each column is a test below. A cell that is not "works" names one of the REFUSALS.
CROSSINGS = """
                nodes  checkpoints  records  from   reviews   pages  live   sandbox  schedules  learned
python          works  works        works    works  works     works  works  works    works      works
secrets         works  works        works    works  works     works  works  works    works      secrets
teams           works  works        works    works  works     works  works  works    works      works
payoffs         works  works        works    works  works     works  works  works    works      works
notes           works  works        works    works  works     works  works  works    works      works
python+secrets  works  works        works    works  works     works  works  works    works      secrets
python+teams    works  works        works    works  works     works  works  works    works      works
python+payoffs  works  works        works    works  works     works  works  works    works      works
python+notes    works  works        works    works  works     works  works  works    works      works
python+all      works  works        works    works  partners  works  works  works    works      secrets
"""
REFUSALS = {
    "secrets": 'it learns only games without secrets; use "search"',
    "partners": "is not solved where partners keep secrets from each other",
}

PYTHON = ["--plugin", ROOT / "tests/players/dare.py"]
TWINS = ["--plugin", BUILD / "tests/libtest_twins.so"]
ROTATE = ["--set", "seating=rotate"]


@dataclass
class Game:
    kind: str
    plugin: list
    has: str = ""  # which of secrets, teams, payoffs and notes
    options: tuple = ()

    @property
    def seats(self):
        return 4 if "teams" in self.has else 2

    def among(self, *players):
        """The last player takes any seats that are left."""
        seated = (players + players[-1:] * self.seats)[: self.seats]
        return [self.kind, *seated, *self.options, *self.plugin, "--threads", 1]

    def study(self, first="random", games=120):
        return ["play", *self.among(first, "random"), "--games", games, "--seed", 5, *ROTATE]

    def shortfall(self, player, others):
        """How far the player's exact odds, over all seats, are below an even share."""
        odds = match_of("odds", *self.among(player, others), *ROTATE)["players"][0]
        return -odds["exact_payoff"] if "payoffs" in self.has else 0.5 - odds["exact"]


GAMES = {
    "python": Game("dare", PYTHON),
    "secrets": Game("wager", TWINS, "secrets payoffs"),
    "teams": Game("trek", DESIGNS, "teams", ("--goal", 3, "--set", "game.teams=[0, 1, 0, 1]")),
    "payoffs": Game("paid-trek", DESIGNS, "payoffs notes", ("--goal", 6)),
    "notes": Game("noted-trek", DESIGNS, "notes", ("--goal", 4)),
    "python+secrets": Game("hidden-dare", PYTHON, "secrets"),
    "python+teams": Game("team-dare", PYTHON, "teams"),
    "python+payoffs": Game("paid-dare", PYTHON, "payoffs"),
    "python+notes": Game("noted-dare", PYTHON, "notes"),
    "python+all": Game("whole-dare", PYTHON, "secrets teams payoffs notes"),
}


def column(use):
    """Runs a test for each game, with its `refused` if the column has any."""
    uses, *table = (line.split() for line in CROSSINGS.strip().splitlines())
    cells = {name: dict(zip(uses, cells))[use] for name, *cells in table}
    if set(cells.values()) == {"works"}:
        return pytest.mark.parametrize("game", [GAMES[name] for name in cells], ids=list(cells))
    cases = [(GAMES[name], None if cell == "works" else REFUSALS[cell]) for name, cell in cells.items()]
    return pytest.mark.parametrize("game, refused", cases, ids=list(cells))


def match_of(*args):
    return result(*args)["matches"][0]


def events_in(record, *kinds):
    return [each for each in map(json.loads, record.read_text().splitlines()[1:]) if each["event"] in kinds]


def assert_shows_only_own(faces, viewer):
    """Each game with secrets has the field `faces`, in which a hidden face is 0."""
    assert not any(face for owner, face in enumerate(faces) if owner != viewer)


def faces_on_boards(view):
    """Of each board that a live table has sent: the faces by player, and the player who was sent them."""
    shown = view.get("table", {}).get("game", {"steps": []})
    for step in shown["steps"]:
        if "board" in step:
            heading, *by_player = step["board"][0]
            assert heading == ["", "faces"]
            yield [int(face) for _, face in by_player], shown.get("you")


@pytest.fixture(scope="module")
def far():
    with node(*PYTHON, *TWINS, *DESIGNS) as server:
        yield server.address


@pytest.fixture
def bot(tmp_path):
    """A function that makes the first move, and logs what it is shown."""
    file = tmp_path / "bot" / "bot.py"
    file.parent.mkdir()
    file.write_text(
        """import json, os
def strategy(state, moves):
    print(json.dumps({**state, "is_sandboxed": "DICEGAME_SANDBOX" in os.environ}), flush=True)
    return moves[0]
"""
    )
    return f"{file}:pure=true"


@column("nodes")
def test_a_node_plays_a_study_and_a_seat_with_the_same_digits(game, far):
    plain = result(*game.study("search:4"))
    assert untimed(result(*game.study("search:4"), "--node", far, "--threads", 0)) == untimed(plain)
    assert untimed(result(*game.study(f"search:4,node={far}"))) == untimed(plain)


@column("checkpoints")
def test_a_checkpoint_resumes_to_the_same_digits(game, tmp_path):
    result(*game.study(games=40), "--checkpoint", tmp_path / "saved")
    resumed = result(*game.study(), "--checkpoint", tmp_path / "saved")
    assert resumed["timing"]["games"] == 80 and untimed(resumed) == untimed(result(*game.study()))


@column("records")
def test_a_record_replays_word_for_word_and_ends_as_its_row_of_the_study(game, tmp_path):
    record = tmp_path / "record"
    told = dicegame(*game.study(), "--game-number", 1, "--record", record).stdout
    assert dicegame("replay", record).stdout == told == dicegame("replay", record, *game.plugin).stdout
    [ended] = events_in(record, "ended")
    own_rows = [each for each in rows(*game.study(), table="games") if each["game"] == "1"]
    assert sorted(ended["winners"]) == [player for player, each in enumerate(own_rows) if each["win"] != "0"]
    for each in own_rows if "payoffs" in game.has else []:
        assert re.search(rf"{each['name']} gets {each['payoff']}\b", told.splitlines()[-1])


@column("from")
def test_a_game_goes_on_from_a_step_as_it_did_and_has_its_odds_from_there(game, tmp_path):
    record, rest = tmp_path / "record", tmp_path / "rest"
    whole = match_of(*game.study(games=1), "--record", record)
    start = ["--from", f"{record}:2", *game.plugin, "--threads", 1]
    again = match_of("play", *start, "--record", rest)
    assert events_in(rest, "threw", "moved") == events_in(record, "threw", "moved")[2:]
    assert (again["players"], again.get("notes")) == (whole["players"], whole.get("notes"))
    first = match_of("play", *start, "--games", 2000, "--exact")["players"][0]
    assert_rate(first["win_rate"] * 2000, 2000, first["exact"])
    if "secrets" in game.has:
        screen = dicegame("play", *game.among("random", "human", "random"), *start[:2], input="1\n")
        shown = re.findall(r"faces (\[.*?\])", screen.stdout)
        assert shown
        for faces in shown:
            assert_shows_only_own(json.loads(faces), 1)


@column("reviews")
def test_a_review_gives_the_loss_that_the_exact_odds_show(game, refused, bot):
    review = ["review", *game.among(bot, "random"), "--player", "bot"]
    if refused:
        assert refused in refusal(*review)
        return
    [reviewed] = result(*review)["players"]
    best = "best-response" if "secrets" in game.has else "optimal"
    assert reviewed["loss"] == pytest.approx(game.shortfall(bot, best), abs=1e-9)
    assert reviewed["loss"] > 0.001 and not reviewed["sampled"]


@column("pages")
def test_a_page_has_the_figures_of_the_study_and_the_story_of_the_game(game, report):
    def figures(table, title):
        return pytest.approx([float(each) for each in page.column(table, title)], abs=1e-3)

    page, output = report(*game.study(), "--exact", "--format", "json")
    match = json.loads(output)["matches"][0]
    players = match["players"]
    assert page.counts("players", "Wins") == [each["wins"] for each in players]
    if "payoffs" in game.has:
        assert [each["mean_payoff"] for each in players] == figures("players", "Mean payoff")
        assert [each["exact_payoff"] for each in players] == figures("players", "Exact")
    else:
        assert page.rates("players", "Exact") == pytest.approx([each["exact"] for each in players], abs=1e-6)
    if "notes" in game.has:
        notes = [note for holder in [match, *players] for note in holder["notes"].values()]
        assert [each["mean"] for each in notes] == figures("notes", "Mean")
        assert [each["exact"] for each in notes] == figures("notes", "Exact")
    if "teams" in game.has:
        assert "seats 1 and 3 against seats 2 and 4" in page.one("#study").text
    elif "secrets" in game.has:
        shown = [float(each.rstrip("%")) for each in page.column("players", "Exploitability")]
        scale = 1 if "payoffs" in game.has else 100
        assert shown == pytest.approx([scale * each["exploitability"] for each in players], rel=0.01)

    page, told = report(*game.study(), "--game-number", 1)
    page.press("last")
    assert told.splitlines()[-1] in page.one("#replay").text


@column("live")
def test_a_live_table_plays_the_games_of_its_seed_and_keeps_its_secrets(game, host, bot):
    games = ["--games", 4, "--seed", 5, *ROTATE]
    table = host(*game.among("guest"), *games, "--delay", 0)
    table.join("P0", "random", *game.plugin)
    humans = [table.guest(f"P{player}") for player in range(1, game.seats)]
    play_together(humans, lambda names, view: 0, leave=False)
    spectator = table.watch_until(bool)
    table.order("close")
    named = ["random:name=P0", *(f"{bot},name=P{player}" for player in range(1, game.seats))]
    hosted, played = table.result()["matches"][0], match_of("play", *game.among(*named), *games)
    for player in hosted["players"] + played["players"]:
        del player["strategy"], player["options"]
    assert hosted == played
    if "secrets" in game.has:
        views = [spectator, *(view for each in humans for view in each.views)]
        boards = [each for view in views for each in faces_on_boards(view)]
        assert boards and not re.search(r"throws \d", json.dumps(views))
        for faces, viewer in boards:
            assert_shows_only_own(faces, viewer)
        assert "throws in secret" in "".join(spectator["lines"])


@column("sandbox")
def test_a_sandbox_changes_no_digit_and_its_bot_is_shown_no_secret(game, bot, tmp_path):
    sandboxed = match_of(*game.study(f"{bot},sandbox=true"), "--logs", tmp_path / "logs")
    assert sandboxed == match_of(*game.study(bot))
    [log] = (tmp_path / "logs").iterdir()
    shown = [json.loads(each) for each in re.findall(r"\{.*\}", log.read_text())]
    assert shown and all(each["is_sandboxed"] for each in shown)
    for each in shown if "secrets" in game.has else []:
        assert_shows_only_own(each["faces"], each["seat"])


@column("schedules")
def test_a_schedule_changes_no_digit(game):
    assert match_of(*game.study("search:4"), "--schedule", 1) == match_of(*game.study("search:4"))


@column("learned")
def test_learned_holds_its_own_against_perfect_play(game, refused):
    if refused:
        assert refused in refusal(*game.study("learned"))
        return
    assert -1e-9 < game.shortfall("learned:0.003", "optimal") < game.shortfall("random", "optimal") / 10


def test_the_review_of_a_record_follows_each_player_to_its_seat_and_team(tmp_path):
    """With payoffs a bold throw costs half a pip, wherever it is made."""
    rules = tmp_path / "rules.py"
    both = "class PaidTeams(TeamDare, PaidDare):\n    pass\n"
    rules.write_text(PYTHON[1].read_text() + both)
    record = tmp_path / "record"
    table = ["paid-teams", *["random"] * 3, "--plugin", rules, *ROTATE, "--seed", 3]
    dicegame("play", *table, "--games", 2, "--game-number", 1, "--record", record)
    losses = {each["player"]: 0.5 * (each["move"] == "bold") for each in events_in(record, "moved")}
    reviews = result("review", record, "--plugin", rules)["players"]
    assert list(losses) == [1, 2, 0] and set(losses.values()) == {0, 0.5}
    assert [each["loss"] for each in reviews] == pytest.approx([losses[player] for player in range(3)])


def test_a_sandbox_may_not_read_the_record_that_its_game_goes_on_from(bot, tmp_path):
    game, record = GAMES["secrets"], tmp_path / "bot" / "record"
    dicegame(*game.study(games=1), "--record", record)
    said = refusal("play", *game.among("random", f"{bot},sandbox=true"), "--from", f"{record}:2")
    assert f'"bot" could read "{record}" from its sandbox' in said


def test_a_seat_on_a_node_without_the_game_is_refused_for_that():
    with node() as bare:
        said = refusal(*GAMES["python"].study(f"random:node={bare.address}"))
    assert 'does not have the game "dare"; restart it with the --plugin' in said


def test_a_hosted_game_goes_on_once_its_players_are_named(host, tmp_path):
    game = GAMES["teams"]
    table = host(*game.among("guest", "walker"), "--delay", 0, "--records", tmp_path)
    play_together([table.guest("Ann")], lambda names, view: names.index("walk"))
    hosted = wins(table.result())
    start = ["--from", f"{tmp_path}/match-0-game-0.jsonl:1", *game.plugin]
    assert wins(result("play", game.kind, *["walker"] * 4, *start)) == hosted
    assert '"Ann" is a guest, which a record cannot start; name the game and' in refusal("play", *start)


def test_a_live_table_does_not_call_a_partner_an_opponent(host):
    table = host("trek", "guest", "walker", "--set", "game.teams=[0, 0]", "--games", 2, *DESIGNS)
    assert "At this table: you won 100.00% in 2 games." in finish(table.join("Ann", "walker", *DESIGNS))[0]


def test_an_even_payoff_has_no_sign():
    even = rows("odds", *GAMES["python+all"].among("random"))
    assert [each["exact_payoff"] for each in even] == ["0.000000000000"] * 4


def test_a_node_without_the_game_is_left_out_of_a_study_for_that():
    with node() as bare:
        said = dicegame(
            *GAMES["python"].study("random"), "--node", bare.address, "--threads", 0, status=1
        ).stderr
    assert 'does not have the game "dare"; restart it with the --plugin' in said
