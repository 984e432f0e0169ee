"""What users wrote and stored with a release still works. tests/released/ holds it as that release had it."""

import csv
import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import numpy
import pytest

from live import hold_at_8, play_together
from support import BUILD, PATIENCE, PROGRAM, ROOT, dicegame, instruction_sets, result, untimed, wins

RELEASED = ROOT / "tests/released"
FIRST = RELEASED / "1.0.0"
SECOND = RELEASED / "1.1.0"
THIRD = RELEASED / "1.2.0"
PLUGINS_OF = {
    FIRST: ["released_plugin"],
    SECOND: ["released_voyage", "released_actors"],
    THIRD: ["released_heist"],
}
VOYAGE = ["--plugin", SECOND / "voyage.cpp"]


@pytest.fixture(autouse=True)
def quick_compiler(monkeypatch):
    monkeypatch.setenv("CXXFLAGS", "-O0")


def pinned(file):
    return [
        pytest.param(file.parent, command, figures, id=command[:30])
        for command, figures in json.loads(file.read_text()).items()
    ]


def figures_of(release, command, *more):
    """Every count and exact figure that a result of 1.0.0 has."""
    keys = ["games", "unfinished", "ties", "seats", "histogram", "exact_seats", "exact_mean_turns"]
    return [
        [
            [match.get(key) for key in keys],
            [[each.get("wins"), each.get("exact")] for each in match["players"]],
        ]
        for match in result(*shlex.split(command), *more, cwd=release)["matches"]
    ]


@pytest.mark.parametrize("release, command, figures", pinned(FIRST / "pinned-seeds.json"))
def test_pinned_seeds_give_the_same_games(release, command, figures):
    for instructions in instruction_sets():
        assert figures_of(release, command, "--instruction-set", instructions) == figures, instructions


@pytest.mark.sanitized
@pytest.mark.parametrize("sides, wins", [(3, 1138), (4, 1068)], ids=["linear program", "regret matching"])
def test_pinned_seeds_give_the_same_mixed_moves_with_any_compiler(sides, wins):
    game = ["liars-dice", "optimal", "optimal", "--set", "game.dice=1", "--sides", sides]
    assert result("play", *game, "--games", 2000, "--seed", 2026)["matches"][0]["players"][0]["wins"] == wins


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "release, command, figures", [case for each in PLUGINS_OF for case in pinned(each / "plugin-games.json")]
)
def test_plug_ins_and_functions_play_as_they_did(release, command, figures):
    plugins = [f"--plugin={BUILD}/tests/lib{name}.so" for name in PLUGINS_OF[release]]
    assert figures_of(release, command, *plugins) == figures


@pytest.mark.sanitized
@pytest.mark.parametrize("release, program", [(FIRST, "released_program"), (THIRD, "released_tester")])
def test_a_linked_program_prints_what_it_did(release, program):
    command = [BUILD / "tests" / program, FIRST / "class.toml"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout) == (0, (release / "linked.txt").read_text())


def is_kept(key, new, old):
    """The interval of a mean has been corrected from the normal distribution to Student's t."""
    if re.fullmatch("(points|turns)_(interval|low|high)", key):
        return new == old or numpy.allclose(numpy.float64(new), numpy.float64(old), rtol=0, atol=0.005)
    return has_all_of(new, old)


def has_all_of(new, old):
    if isinstance(old, dict):
        return all(key in new and is_kept(key, new[key], part) for key, part in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(has_all_of, new, old))
    return new == old


@pytest.mark.parametrize(
    "stored, command",
    [
        (FIRST / "class-result.json", "run class.toml --exact"),
        (SECOND / "voyage-result.json", "run voyage.toml"),
        (SECOND / "box-result.json", "play shut-the-box optimal --games 300 --seed 2026 --exact"),
        (SECOND / "review-1.json", "review review.toml --player pig"),
        (THIRD / "heist-result.json", "run heist.toml"),
        (THIRD / "review-of-game.json", "review hog-record.jsonl"),
        (
            THIRD / "review-of-bluffing.json",
            "review liars-dice honest --set game.dice=1 --sides 3 --seed 2026",
        ),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_a_result_and_a_review_keep_every_field(stored, command):
    assert has_all_of(result(*command.split(), cwd=stored.parent), untimed(json.loads(stored.read_text())))


@pytest.mark.parametrize("stored", sorted(RELEASED.glob("*/*.csv")), ids=lambda file: file.name)
def test_a_csv_keeps_its_columns(stored):
    name, table = stored.stem.split("-")
    now = dicegame("run", f"{name}.toml", "--format", "csv", "--table", table, cwd=stored.parent).stdout
    then = stored.read_text()
    assert (now.partition("\n")[0] + ",").startswith(then.partition("\n")[0] + ",")
    assert has_all_of(list(csv.DictReader(now.splitlines())), list(csv.DictReader(then.splitlines())))


@pytest.mark.parametrize("told", sorted(RELEASED.glob("*/*-record.txt")), ids=lambda file: file.name)
def test_a_record_replays_word_for_word(told):
    flags = {"voyage-record": VOYAGE, "heist-record": ["--plugin", "heist.py"]}.get(told.stem, [])
    done = dicegame("replay", told.with_suffix(".jsonl"), *flags, cwd=told.parent)
    assert (done.stdout, done.stderr) == (told.read_text(), "")


def test_a_record_of_ur_is_still_checked_though_its_captures_are_not_told(tmp_path):
    assert dicegame("replay", SECOND / "ur-record.jsonl").stdout.endswith("wins!\n")
    (tmp_path / "edited").write_text(
        (SECOND / "ur-record.jsonl").read_text().replace('"turn": 9', '"turn": 8')
    )
    assert "edited or damaged" in dicegame("replay", tmp_path / "edited", status=2).stderr


@pytest.mark.parametrize("stored", sorted(RELEASED.glob("*/*result*.json")), ids=lambda file: file.name)
def test_a_stored_result_makes_a_page_with_its_figures(report, stored):
    page, _ = report("report", stored, flag="-o")
    whole = json.loads(stored.read_text())
    assert "seed 2026" in page.one("#report").text
    if "mean_payoff" in (players := whole["matches"][0]["players"])[0]:
        shown = [float(each.replace("−", "-")) for each in page.column("players", "Mean payoff")]
        assert shown == [each["mean_payoff"] for each in players]
        return
    if "ranking" not in whole:
        assert page.counts("players", "Wins") == [each["wins"] for each in players]
        return
    shown = dict(zip(page.column("ranking", "Player"), page.rates("ranking", "Win rate")))
    points = {json.dumps(row.get("parameters")): {} for row in whole["ranking"]}
    for row in whole["ranking"]:
        points[json.dumps(row.get("parameters"))][row["name"]] = row["win_rate"]
    assert any(shown == pytest.approx(rates, abs=0.00051) for rates in points.values())


@pytest.mark.parametrize("stored", sorted(RELEASED.glob("*/*record*.jsonl")), ids=lambda file: file.name)
def test_a_stored_record_makes_a_page_that_tells_its_game(report, stored):
    page, _ = report("report", stored, flag="-o")
    page.press("last")
    told = dicegame("replay", stored).stdout.splitlines()
    shown = " ".join(page.texts(".narration")[0].split())
    events = [line for line in told if re.search("threw|throws|plays|Rolled|wins|won", line)]
    fewest = 3 if stored.name == "continued-record.jsonl" else 5  # which starts near the end of its game
    assert len(events) >= fewest and all(" ".join(line.split()) in shown for line in events[-5:])


@pytest.mark.sanitized
@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
@pytest.mark.parametrize("is_edited", [False, True])
def test_a_checkpoint_resumes_but_not_for_a_bot_that_has_changed(tmp_path, release, is_edited):
    shutil.copytree(FIRST, tmp_path, dirs_exist_ok=True)
    checkpoint = shutil.copy(RELEASED / release / "class.checkpoint", tmp_path / "saved")
    if is_edited:
        (tmp_path / "bots/bob.py").write_text((tmp_path / "bots/bob.py").read_text().replace("18", "7"))
    for name, written in [("bots/ann.py", 1), ("saved", 2), ("bots/bob.py", 3 if is_edited else 1)]:
        os.utime(tmp_path / name, (written * 10**8,) * 2)

    run = ["run", tmp_path / "class.toml", "--games", 300]
    resumed = result(*run, "--checkpoint", checkpoint)
    assert resumed["timing"]["games"] == (2 * 100 + 4 * 300 if is_edited else 6 * 100)
    assert untimed(resumed) == untimed(result(*run))
    assert result(*run, "--checkpoint", checkpoint)["timing"]["games"] == 0


@pytest.fixture(scope="module")
def copy_of_second(tmp_path_factory):
    """One for all its tests, so that its plug-in is compiled once."""
    return shutil.copytree(SECOND, tmp_path_factory.mktemp("released") / "1.1.0")


def test_a_checkpoint_of_a_plug_in_s_game_and_of_functions_resumes(copy_of_second):
    checkpoint = copy_of_second / "voyage.checkpoint"
    checkpoint.touch()
    run = ["run", copy_of_second / "voyage.toml", "--games", 300]
    resumed = result(*run, "--checkpoint", checkpoint)
    assert resumed["timing"]["games"] == 3 * 100
    assert untimed(resumed) == untimed(result(*run))
    assert result(*run, "--checkpoint", checkpoint)["timing"]["games"] == 0


def test_a_checkpoint_of_rules_that_were_built_with_a_macro_resumes(tmp_path, monkeypatch):
    monkeypatch.setenv("CXXFLAGS", "-O0 -DFISH_DICE=3")
    checkpoint = shutil.copy(SECOND / "three-dice.checkpoint", tmp_path)
    run = ["play", "voyage", "angler", "leader", *VOYAGE, "--seed", 2026, "--games", 300]
    resumed = result(*run, "--checkpoint", checkpoint)
    assert resumed["timing"]["games"] == 100
    assert untimed(resumed) == untimed(result(*run))


def test_a_checkpoint_of_1_1_does_not_vouch_for_data_that_is_newer(copy_of_second, tmp_path):
    checkpoint = shutil.copy(SECOND / "voyage.checkpoint", tmp_path)
    os.utime(checkpoint, (10**8, 10**8))
    resumed = result("run", copy_of_second / "voyage.toml", "--checkpoint", checkpoint)
    assert resumed["timing"]["games"] == 2 * 200  # those of ann, who has notes.txt


@pytest.fixture
def copy_of_third(tmp_path):
    return shutil.copytree(THIRD, tmp_path / "1.2.0")


def python_in(folder, *arguments):
    settings = {**os.environ, "DICEGAME": PROGRAM, "PYTHONPATH": ROOT / "python"}
    how = {"cwd": folder, "env": settings, "text": True, "timeout": PATIENCE}
    return subprocess.check_output([sys.executable, *arguments], **how)


def test_a_script_gets_what_it_did_from_the_python_package():
    figures = json.loads(python_in(THIRD, "script.py").splitlines()[-1])
    assert has_all_of(figures, json.loads((THIRD / "script.json").read_text()))


@pytest.mark.parametrize("command", list(json.loads((THIRD / "plugin-games.json").read_text()))[:3])
def test_rules_in_python_play_as_they_did(command):
    figures = json.loads((THIRD / "plugin-games.json").read_text())[command]
    assert figures_of(THIRD, command, "--plugin", "heist.py") == figures


def test_a_program_is_told_what_it_was_of_teams_secrets_and_episodes(copy_of_third):
    def lines_of(name):
        parts = [line.partition("{") for line in (copy_of_third / name).read_text().splitlines()]
        return [[words, json.loads("{" + rest)] for words, _, rest in parts]

    dicegame("run", "listener.toml", cwd=copy_of_third)
    assert has_all_of(lines_of("told.txt"), lines_of("listener.txt"))


def test_a_checkpoint_of_rules_in_python_resumes_with_its_notes_and_payoffs(copy_of_third):
    resumed = result("run", "heist.toml", "--checkpoint", "heist.checkpoint", cwd=copy_of_third)
    assert resumed["timing"]["games"] == 20
    assert has_all_of(resumed, untimed(json.loads((THIRD / "heist-result.json").read_text())))


def test_a_checkpoint_of_a_live_table_lets_its_guests_back_in(host, copy_of_third):
    rules = ["--goal", 8, "--games", 3, "--seed", 2026]
    table = host(
        "pig", "guest:count=2", *rules, "--delay", 0, "--checkpoint", copy_of_third / "hosted.checkpoint"
    )
    assert table.code == "662MZNNA" and "only Ann and Bob" in table.refusal_of("Cy")
    play_together([table.guest("Ann"), table.guest("Bob")], hold_at_8, leave=False)
    hosted = table.result()
    assert hosted["timing"]["games"] == 2 and wins(hosted) == wins(
        result("pig", "hold-at:8", "hold-at:8", *rules)
    )


def test_a_class_that_was_unpacked_keeps_its_corrections(copy_of_third):
    (copy_of_third / "class/eve/bot.py").write_text("corrected")
    assert "eve: id 77, late, unchanged" in python_in(
        copy_of_third, "-m", "dicegame.unpack", "download", "class"
    )
    assert (copy_of_third / "class/eve/bot.py").read_text() == "corrected"
