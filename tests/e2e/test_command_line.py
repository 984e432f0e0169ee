"""Flags, help, and the commands that play nothing."""

import json
import re

import pytest

from support import SCENARIOS, dicegame, refusal, result, scenario

COMMANDS = "race pig play run host join odds review check init list replay report node keys cache".split()


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_examples_and_fits_a_narrow_terminal(command):
    text, _, examples = dicegame(*command.split(), "-help", env={"COLUMNS": "40"}).stdout.partition(
        "Examples:"
    )
    assert f"dicegame {command}".strip() in examples
    assert max(map(len, text.splitlines())) <= 40


def test_the_first_help_has_every_command_and_only_the_first_flags():
    overview = dicegame("--help").stdout
    commands, _, flags = overview.partition("The first flags")
    assert re.findall(r"^  (\w+)  ", commands, re.M) == COMMANDS
    first_flags = set(re.findall(r"^  (--[a-z]+)", flags, re.M)) - {"--version"}
    assert len(first_flags) == 5 and first_flags < set(dicegame("race", "--help").stdout.split())
    assert len(overview.splitlines()) <= 40


def test_the_help_of_init_leads_to_an_actor():
    assert "dicegame init actor > mine.cpp" in dicegame("init", "--help").stdout


def test_version():
    assert dicegame("--version").stdout.startswith("dicegame 1.")


@pytest.mark.parametrize(
    "flags, said",
    [
        ("--gmaes 5", 'did you mean "--games"?'),
        ("reprot", 'did you mean "report"?'),
        ("x.toml", "dicegame run x.toml"),
        ("unpack all.zip class", "python3 -m dicegame.unpack"),
        ("run", "dicegame run FILE"),
        ("--games", "--games"),
        ("--games=", "--games"),
        ("--record --quiet", "--record has no value"),
        ("--batch 5", "for a study"),
        ("--games 1,000", "--games"),
        ("-n 0", "-n"),
        ("-n 100001", "100,000"),
        ("--threads 0", "--threads"),
        ("--batch 0 --games 5", "--batch"),
        ("--format xml", "json"),
        ("--delay 5", "300ms"),
        ("--goal 5", "has no flag"),
        ("review hog --from game", "use `dicegame play`"),
        ("--set games", "PATH=VALUE"),
        ("--precision 0", "--precision"),
        ("--precision 0.1 --games 5", "drop it"),
        ("--games 5 --trace", "single game; add --game-number N"),
        ("--set sweep.game.sides=[4,6] --trace", "single game; add --match ID"),
        ("check a.toml --trace", "use --players --schedule N"),
        ("--games 5 --game-number 5 --seed 1", "0 to 4"),
        ("--games 5 --game-number 1", "--seed"),
        ("--node 127.0.0.1:0 --games 5", "port"),
        ("--tls keys", "--node"),
        ("--table ranking", "--format csv"),
        ("--table ranking --format csv", "tournament"),
        ("--order arrival --exact", "no exact odds"),
        ("pig hold-at hold-at --hints", "human"),
        ("pig --games 5", "single games only"),
        ("node", "--listen"),
        ("--match 0 --match 1", "given twice"),
        ("--report a.html --report b.html", "given twice"),
        ("--record a --record b", "given twice"),
        ("--games 5 --checkpoint a --checkpoint b", "given twice"),
        ("node --players a.toml --players b.toml", "given twice"),
        ("report a.json -o a.html --output b.html", "given twice"),
        ("run ~/pig.toml", "expands ~"),
        ("--report ~/page.html", "expands ~"),
        ("--plugin ~/mine.so", "expands ~"),
        ('--set plugins=["~/mine.so"]', "expands ~"),
    ],
)
def test_a_bad_flag_is_named_with_its_remedy(flags, said):
    assert said in refusal(*flags.split())


def test_check_tells_every_error_of_every_file(tmp_path):
    bad = scenario(tmp_path, "pig", {"strategy": "hold-at", "treshold": 3}, "optimul")
    done = dicegame("check", bad, SCENARIOS / "race-coin.toml", status=2)
    assert (
        f'{bad}:6:1: unknown key "treshold" for strategy "hold-at"; did you mean "threshold"?' in done.stderr
    )
    assert 'did you mean "optimal"?' in done.stderr
    assert "race-coin.toml: ok" in done.stdout


@pytest.mark.parametrize("kind", ["", "pig", "race", "tournament", "sweep"])
def test_a_starting_scenario_runs(kind):
    assert result("run", "-", "--games", 10, input=dicegame("init", *kind.split()).stdout)["complete"]


def test_list_shows_options_with_their_defaults():
    assert "threshold = 20" in dicegame("list").stdout


def test_a_flag_beats_the_file():
    match = result(
        "run", SCENARIOS / "pig-hold-20-vs-25.toml", "--games", "1_000", "--set", "player.*.threshold=9"
    )["matches"][0]
    assert match["games"] == 1000
    assert [player["options"] for player in match["players"]] == [{"threshold": 9}] * 2


@pytest.mark.parametrize("precision, games", [(0.01, 9604), (0.03, 1068), (0.007, 19600), ("1%", 9604)])
def test_precision_picks_the_games(precision, games):
    assert result("--precision", precision)["matches"][0]["games"] == games


def test_the_last_of_two_settings_wins():
    assert result("--games", 5, "--games", 7, "--match", 0, "--match", 0)["matches"][0]["games"] == 7


@pytest.mark.parametrize("command", [["replay"], ["report", "--format", "text"]])
def test_a_scenario_in_place_of_a_stored_file_is_told_apart(tmp_path, command):
    assert "this is a scenario" in refusal(*command, scenario(tmp_path, "pig", "hold-at"))


def test_a_pattern_with_a_tilde_is_explained(tmp_path):
    assert "expands ~" in refusal(
        "run", scenario(tmp_path, "pig", {"each": "~/bots/*.py", "command": ["{file}"]})
    )


def test_a_huge_exact_length_is_marked_and_has_only_digits_that_mean_something():
    game = "pig hold-at:1000 --goal 1000 --set game.variant=two-dice --games 2 --exact"
    assert re.search(
        r"length: \d\.\d{11}e\+19 turns on average \(exact\)", dicegame(*game.split(), status=3).stdout
    )


@pytest.mark.parametrize(
    "columns, said", [(120, "P 2 +P 3 +P 4 +P 5"), (60, r"no room for \d other players")]
)
def test_a_sweep_of_the_seats_leaves_no_one_out_in_silence(tmp_path, columns, said):
    sweep = "[sweep]\nplayer.P.count = [3, 4, 5]\n"
    file = scenario(tmp_path, "pig", {"name": "P", "strategy": "hold-at", "count": 3}, games=99, tail=sweep)
    assert re.search(said, dicegame("run", file, env={"COLUMNS": str(columns)}).stdout)


def test_a_file_that_is_no_scenario_is_called_what_it_is(tmp_path):
    def make(*args):
        return dicegame("pig", "hold-at", "hold-at", *args, cwd=tmp_path).stdout

    make("--record", "game", "--report", "page")
    (tmp_path / "result").write_text(json.dumps(json.loads(make("--format", "json")), indent=4))
    make("--games", 9, "--checkpoint", "saved")
    (tmp_path / "bot.py").write_text('def strategy(own_score, other_score, turn_total):\n    return "hold"\n')
    for name in ("bot.mjs", "mine.cpp"):
        (tmp_path / name).write_text("// to do\n")
    for command, file, kind, meant in [
        ("odds", "game", "the record of a game", "dicegame replay game"),
        ("run", "page", "a web page", "browser"),
        ("odds", "result", "a result", "dicegame report result"),
        ("run", "saved", "a checkpoint", "--checkpoint saved"),
        ("run", "bot.py", "Python source", "dicegame play KIND bot.py"),
        ("check", "bot.mjs", "JavaScript source", "dicegame play KIND bot.mjs"),
        ("run", "mine.cpp", "C++ source", "--plugin mine.cpp"),
    ]:
        said = refusal(command, file, cwd=tmp_path)
        assert said.startswith(f"{file}: this is {kind}, not a scenario; ") and meant in said
    said = refusal("check", "bot.py", cwd=tmp_path)
    assert "it has no game" in said and "dicegame play KIND bot.py" in said
