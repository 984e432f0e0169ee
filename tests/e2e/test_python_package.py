"""The package `dicegame`, as a script or a notebook uses it."""

import os
import random
import re
import signal
import subprocess
import sys
import textwrap
from dataclasses import dataclass

import pandas
import pytest

import dicegame
import support
from support import PATIENCE, ROOT, descendants, is_alive, untimed, wait_until

WITH_PACKAGE = {"PYTHONPATH": str(ROOT / "python")}
GYMNASIUM = support.BUILD / "gymnasium"
CLIMB = """
import dicegame
from dataclasses import dataclass

class Climb(dicegame.Game):
    @dataclass
    class State:
        height: int = 0

    def start(self): return self.State()
    def next(self, at): return dicegame.won_by(0) if at.height > 5 else dicegame.throw_of(0)
    def roll(self, at, dice): at.height += dice.roll(2)
"""


def script(folder, source, typed="", status=0, **env):
    (folder / "script.py").write_text("import dicegame\n" + textwrap.dedent(source))
    done = subprocess.run(
        [sys.executable, "script.py"],
        input=typed,
        capture_output=True,
        text=True,
        cwd=folder,
        env={**os.environ, **WITH_PACKAGE, **env},
        timeout=PATIENCE,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def throwing(dice):
    return lambda state, moves: dice


def race_to(top):
    class Ladder(dicegame.Game):
        seats = dicegame.Seats(1)
        alone = "fewest_turns"
        sides = dicegame.option(2)

        @dataclass
        class State:
            rung: int = 0

        def start(self):
            return self.State()

        def next(self, at):
            return dicegame.won_by(0) if at.rung >= top else dicegame.throw_of(0)

        def roll(self, at, dice):
            at.rung += dice.roll(self.sides)

    return Ladder


def test_a_result_has_the_programs_json_text_and_tables():
    words = "play hog fixed:3 random --games 500 --seed 4 --goal 30 --set seating=rotate --exact".split()
    result = dicegame.play(
        "hog", "fixed:3", "random", games=500, seed=4, options={"goal": 30}, seating="rotate", exact=True
    )
    assert untimed(result.json) == untimed(support.result(*words))
    assert result.players[0].win_rate == result.matches[0]["players"][0]["wins"] / result.games
    assert str(result).splitlines()[:-1] == support.dicegame(*words).stdout.splitlines()[:-1]
    assert result.page().startswith("<!") and result._repr_html_().startswith('<iframe srcdoc="&lt;!')
    games = pandas.DataFrame(result.table("games"))
    assert len(games) == 1000 and games[games.name == "Player 1"].win.sum() == result.players[0].wins
    assert result.table()["exact"] == [each.exact for each in result.players]
    assert set(result.table("moves")["move"]) == set(map(str, range(1, 11)))
    with pytest.raises(AttributeError, match="no 'win_rate', only"):
        result.win_rate


def test_a_single_game_prints_its_narration():
    result = dicegame.play("pig", "hold-at", "keep-pace", seed=2)
    assert f"{result}\n" == support.dicegame("pig", "hold-at", "keep-pace", "--seed", 2).stdout


def test_closures_play_and_are_solved_and_reviewed():
    small = {"goal": 20}
    mine, built_in = (
        dicegame.play("hog", each, "random", games=200, seed=1) for each in (throwing(3), "fixed:3")
    )
    assert mine.players[0].wins == built_in.players[0].wins and mine.players[0].name == "lambda"
    mine, built_in = (
        dicegame.odds("hog", each, "optimal", options=small) for each in (throwing(3), "fixed:3")
    )
    assert mine.players[0].exact == built_in.players[0].exact
    review = dicegame.review("hog", throwing(1), options=small)
    assert (
        review.players[0].loss > 0.2
        and "lambda gives away" in str(review)
        and review.table()["move"][0] == "1"
    )
    assert "lambda" in review.page()


def test_a_game_is_a_class_a_path_or_part_of_a_dict():
    assert dicegame.odds(race_to(2)).mean_turns == 1.5
    assert dicegame.odds(race_to(3), options={"sides": 1}).mean_turns == 3
    hog = ROOT / "examples/python/my_hog.py"
    assert dicegame.play(hog, "random", "random", games=9).game["kind"] == "my-hog"
    players = [throwing(2), {"function": throwing(4), "name": '=A, "B"', "pure": True}, "fixed"]
    whole = dicegame.run({"games": 30, "game": {"kind": "hog"}, "player": players, "tournament": {}}, seed=1)
    assert sorted(whole.table("ranking")["name"]) == ['=A, "B"', "Player 3", "lambda"]
    assert dicegame.play("hog", players[1], "fixed", games=2).players[0].name == '=A, "B"'
    assert dicegame.run(ROOT / "scenarios/race-coin.toml", games=10).games == 10


def test_a_forfeit_is_a_warning_and_is_in_the_result():
    def broken(state, moves):
        return moves[99]

    with pytest.warns(
        dicegame.ForfeitWarning, match=r"broken forfeited: .* line \d+: return moves\[99\]"
    ) as caught:
        result = dicegame.play("hog", broken, "random", games=5)
    assert result.status == "forfeit" and result.fault.player == "broken" and caught[0].filename == __file__


def test_a_program_that_is_never_asked_and_reads_nothing_does_not_stall_a_study():
    deaf = {"command": ["sleep", "1000"], "results": True, "timeout": "100ms", "exit_timeout": "100ms"}
    result = dicegame.play("snakes-and-ladders", deaf, "random", games=30_000, seed=1)
    assert result.games == 30_000 == sum(each.wins for each in result.players)


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: dicegame.play("hogg"), 'did you mean "hog"?'),
        (lambda: dicegame.play("hog", "fixed", "fixed", thread=1), 'did you mean "--threads"?'),
        (lambda: dicegame.play("hog", "fixed", "fixed", options={"goal": None}), "a setting cannot be None"),
        (lambda: dicegame.play("hog", "fixed", "fixed", dice=3), "a game's keys go into options={...}"),
        (lambda: dicegame.play("hog", "fixed", "fixed", options="dice=3"), "go into options={...}"),
        (lambda: dicegame.play("hog", "fixed", 5), "a player cannot be 5"),
        (lambda: dicegame.play("hog", "fixed", "fixed", format="csv"), "format is no keyword here"),
        (lambda: dicegame.play(race_to(1)()), "the game cannot be"),
        (lambda: dicegame.play(race_to(None)), "raised TypeError"),
        (lambda: dicegame.play("hog", throwing(each for each in "1"), "fixed"), "cannot pickle 'generator'"),
        (lambda: dicegame.play(ROOT / "tests/players/twins.py"), "has the games ['medley', 'wager']"),
        (lambda: dicegame.play(race_to(1), no_custom_code=True), "--no-custom-code"),
        (lambda: dicegame.Env("snakes-and-ladders"), "needs a game with moves"),
        (lambda: dicegame.Env("hog", ["fxed"]).reset(), 'did you mean "fixed"?'),
    ],
)
def test_errors(call, cause):
    with pytest.raises(dicegame.Error, match=re.escape(cause)):
        call()


def test_an_error_in_a_dict_names_no_line():
    with pytest.raises(dicegame.Error, match='^unknown key "gmaes" at the top level; did you mean "games".$'):
        dicegame.run({"game": {"kind": "hog"}, "gmaes": 3, "player": ["fixed", "fixed"]})


def test_no_custom_code_runs_no_file_of_rules(tmp_path):
    file = tmp_path / "climb.py"
    file.write_text(f"{CLIMB}open({str(tmp_path / 'ran')!r}, 'w')")
    for call, game, more in [
        (dicegame.play, file, {}),
        (dicegame.run, {"game": {"kind": str(file)}}, {}),
        (dicegame.Env, file, {}),
        (dicegame.Env, "climb", {"plugin": file}),
    ]:
        with pytest.raises(dicegame.Error, match="custom code"):
            call(game, no_custom_code=True, **more)
    assert not (tmp_path / "ran").exists()


def test_a_class_in_a_script_keeps_its_checkpoint_from_one_run_to_the_next(tmp_path):
    source = CLIMB + "print(dicegame.play(Climb, games=99, checkpoint='saved').timing.games)"
    assert [script(tmp_path, source).stdout for _ in range(2)] == ["99\n", "0\n"]


def test_breakpoint_stops_a_bot_and_its_clock(tmp_path):
    source = """
        import builtins, time
        def slow_input(prompt, usual=input):
            time.sleep(0.7)
            return usual(prompt)
        builtins.input = slow_input

        def mine(state, moves):
            wanted = 7
            breakpoint()
            return wanted
        timed = {"function": mine, "time_budget": "1500ms"}
        print(dicegame.play("hog", timed, "fixed", options={"goal": 1}, seed=1))
    """
    said = script(tmp_path, source, typed="p state['scores'], wanted\n!wanted = 2\nc\n" + "c\n" * 9).stdout
    assert "(Pdb) ([0, 0], 7)" in said and "mine plays 2." in said


def test_a_human_answers_by_input(tmp_path):
    done = script(
        tmp_path, "print(dicegame.play('hog', 'human', 'fixed', seed=1, goal=5).players[0].wins)", "x\n3\n"
    )
    assert done.stdout.count("type a move or quit: ") == 2 and done.stdout.endswith("1\n")
    assert "Player 1 throws 2 5 6." in done.stderr


def test_a_program_of_another_version_says_so(tmp_path):
    (tmp_path / "old").write_text("#!/bin/sh\necho dicegame 1.1.0\n")
    (tmp_path / "old").chmod(0o755)
    said = script(tmp_path, "dicegame.play('pig')", status=1, DICEGAME=str(tmp_path / "old")).stderr
    assert f"this package is dicegame {dicegame.__version__}, and" in said and "says 'dicegame 1.1.0'" in said


def test_the_notebook_runs():
    import nbclient
    import nbformat

    notebook = nbformat.read(ROOT / "examples/python/first_steps.ipynb", 4)
    nbclient.NotebookClient(notebook, timeout=PATIENCE).execute(env={**os.environ, **WITH_PACKAGE})
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any(
        "<iframe" in each.get("text/html", "") and "exact odds" in each["text/plain"] for each in shown
    )


def test_a_kernel_shows_progress_quotes_a_cell_and_outlives_an_interrupt():
    from jupyter_client.manager import start_new_kernel

    kernel, client = start_new_kernel(env={**os.environ, **WITH_PACKAGE})
    try:
        # By default a kernel drops the requests that reach it soon after a cell has raised.
        client.execute(CLIMB + "dicegame.play(Climb, games=10**13, seed=1)", stop_on_error=False)
        wait_until(
            lambda: "games a second" in client.get_iopub_msg(timeout=PATIENCE)["content"].get("text", "")
        )
        started = descendants(kernel.provisioner.pid)
        os.kill(kernel.provisioner.pid, signal.SIGINT)  # the kernel alone, which must end the rest
        raised = wait_until(lambda: client.get_shell_msg(timeout=PATIENCE)["content"].get("ename"))
        assert raised == "KeyboardInterrupt"
        assert len(started) > 2 and wait_until(lambda: not any(map(is_alive, started)))

        broken = CLIMB.replace("dice.roll(2)", "1 // 0") + "dicegame.play(Climb)"
        said = client.execute(broken, reply=True, timeout=PATIENCE)["content"]["evalue"]
        assert "line 11: def roll(self, at, dice): at.height += 1 // 0" in said
    finally:
        kernel.shutdown_kernel(now=True)


def episode(env, choose, **how):
    _, info = env.reset(**how)
    while True:
        _, reward, is_over, is_cut_off, info = env.step(choose(info))
        if is_over or is_cut_off:
            return reward, is_cut_off, info


@pytest.mark.parametrize(
    "game, opponents, figure",
    [
        ("hog", ["fixed"], lambda result: result.players[0].win_rate),
        ("pig", ["hold-at:4"], lambda result: result.players[0].win_rate),
        ("yahtzee", [], lambda result: result.players[0].mean_points),
        ("liars-dice", ["random", "honest"], lambda result: result.players[0].win_rate),
    ],
)
def test_an_env_is_a_seat_at_the_usual_table(game, opponents, figure):
    def last(*position):
        return position[1][-1] if len(position) == 2 else "hold" if position[2] > 9 else "roll"

    def act(info):
        return last(*info["state"].values()) if game == "pig" else len(info["moves"]) - 1

    with dicegame.Env(game, opponents, seed=3, seating="rotate") as env:
        rewards = [episode(env, act)[0] for _ in range(20)]
    played = dicegame.play(game, last, *opponents, games=20, seed=3, seating="rotate")
    assert sum(rewards) / 20 == pytest.approx(figure(played))


def test_an_env_rewards_by_the_games_aim_and_keeps_secrets():
    twins = ROOT / "tests/players/twins.py"
    with dicegame.Env("wager", ["optimal"], plugin=twins, seed=1) as env:
        endings = [episode(env, lambda info: "1") for _ in range(30)]
    assert {reward for reward, _, _ in endings} == {-2, 0, 1, 2}
    assert all(info["state"]["faces"][1] == 0 and info["moves"] == [] for _, _, info in endings)
    with dicegame.Env("farkle", [], {"goal": 500}, seed=1) as env:
        reward, _, _ = episode(env, lambda info: -1 % len(info["moves"]))
        assert reward <= -1
    with dicegame.Env("hog", options={"max_decisions": 3}) as env:
        assert episode(env, lambda info: 0)[:2] == (0, True)


def test_an_env_repeats_a_seed_refuses_bad_actions_and_leaves_no_process():
    before = set(descendants(os.getpid()))
    env = dicegame.Env("farkle", [lambda state, moves: random.choice(moves)], {"goal": 1000})
    with pytest.raises(dicegame.Error, match="call reset"):
        env.step(0)
    states = [[env.reset(seed=seed)[1]["state"], env.reset()[1]["state"]] for seed in (1, 2, 1)]
    assert states[0] == states[2] != states[1]
    for action in "fly", -1, 5000, 1.0, None:
        with pytest.raises(dicegame.Error, match="no legal move|no action"):
            env.step(action)
    started = set(descendants(os.getpid())) - before
    del env
    assert started and wait_until(lambda: not any(map(is_alive, started)))


def test_an_opponents_forfeit_is_an_error_of_the_env():
    with dicegame.Env("hog", [throwing(99)]) as env, pytest.raises(dicegame.Error, match="lambda forfeited"):
        episode(env, lambda info: 0)


@pytest.mark.skipif(not GYMNASIUM.exists(), reason="tools/test found no micromamba to get it")
def test_gymnasium_accepts_an_env(tmp_path):
    source = f"""
        import random, warnings
        from gymnasium.utils.env_checker import check_env
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", ".*not having a spec")
        for game, opponents in [
            ("hog", ["optimal"]), ("pig", ["random"]), ("yahtzee", []),
            ("liars-dice", ["honest", "search:9"]),
            ({str(ROOT / "examples/python/my_hog.py")!r}, [lambda state, moves: random.choice(moves)]),
        ]:
            with dicegame.Env(game, opponents, {{"goal": 20}} if "hog" in game else None) as env:
                check_env(env)
                _, info = env.reset(seed=1)
                env.step(env.action_space.sample(info["action_mask"]))
                print("passed")
    """
    folders = [ROOT / "python", GYMNASIUM, *GYMNASIUM.rglob("site-packages")]
    assert script(tmp_path, source, PYTHONPATH=":".join(map(str, folders))).stdout == "passed\n" * 5


def test_q_learning_ends_within_two_points_of_perfect_play(tmp_path):
    example = (ROOT / "examples/python/q_learning.py").read_text()
    said = script(tmp_path, f"exec({example!r})").stdout
    learnt, perfect = map(float, re.findall(r"([\d.]+)%", said))
    assert 0 <= perfect - learnt < 2 and len(example.splitlines()) <= 40


def test_a_bot_and_a_result_keep_what_they_were_given(tmp_path):
    (tmp_path / "bots.py").write_text("DICE = 1\ndef bot(state, moves): return DICE\n")
    source = """
        import bots
        bots.DICE, options = 6, {"goal": 10}
        result = dicegame.play("hog", bots.bot, "fixed", games=50, seed=1, options=options)
        options["goal"] = 1
        print(result.table("moves")["chosen"][:10].count(0), result.table("games")["turns"])
    """
    expected = dicegame.play("hog", "fixed:6", "fixed", games=50, seed=1, options={"goal": 10})
    assert script(tmp_path, source).stdout == f"9 {expected.table('games')['turns']}\n"


def test_an_env_is_sized_by_the_rules_that_it_plays():
    with dicegame.Env("hog", set={"game.dice": 15}) as env:
        assert env.reset()[1]["action_mask"] == (1,) * 15


def test_a_class_is_checked_and_a_policy_is_a_table(capsys):
    dicegame.check(race_to(3))
    assert 'The rules of "ladder" held in 300 random games' in capsys.readouterr().out
    policy = dicegame.odds("hog", throwing(2), "optimal", options={"goal": 5}).policy("lambda")
    assert set(policy["move"]) == {"2"} and 0 < min(policy["win_chance"]) < 1


@pytest.mark.parametrize("bot", ["'fixed'", "lambda state, moves: breakpoint()"])
def test_the_program_ends_when_its_caller_is_killed(bot):
    source = f"import dicegame; dicegame.play('hog', {bot}, 'fixed', games=10**14)"
    how = {"program": sys.executable, "stdin": subprocess.PIPE, "env": {**os.environ, **WITH_PACKAGE}}
    with support.running("-c", source, **how) as caller:
        awaited = "T" if "breakpoint" in bot else "S"

        def playing():
            return [
                pid
                for pid in descendants(caller.pid)
                if (fields := support.status_fields(pid))[:1] == [awaited] and int(fields[17]) > 2  # threads
            ]

        wait_until(playing)
        started = descendants(caller.pid)
    assert wait_until(lambda: not any(map(is_alive, started)))


def test_the_readmes_first_lines_run(tmp_path):
    said = script(tmp_path, (ROOT / "examples/python/hello.py").read_text()).stdout
    assert "Player 2 wins most often" in said and "has the best chance" in said
