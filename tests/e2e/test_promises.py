"""What users wrote and stored with a release still works. tests/released/ holds it as that release had it."""

import csv
import json
import os
import re
import shlex
import shutil
import subprocess

import numpy
import pytest

from support import BUILD, PATIENCE, ROOT, dicegame, instruction_sets, result, untimed

RELEASED = ROOT / "tests/released"
FIRST = RELEASED / "1.0.0"
SECOND = RELEASED / "1.1.0"
PLUGINS_OF = {FIRST: ["released_plugin"], SECOND: ["released_voyage", "released_actors"]}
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
    "release, command, figures", pinned(FIRST / "plugin-games.json") + pinned(SECOND / "plugin-games.json")
)
def test_plug_ins_and_functions_play_as_they_did(release, command, figures):
    plugins = [f"--plugin={BUILD}/tests/lib{name}.so" for name in PLUGINS_OF[release]]
    assert figures_of(release, command, *plugins) == figures


@pytest.mark.sanitized
def test_a_linked_program_prints_what_it_did():
    done = subprocess.run(
        [BUILD / "tests/released_program", FIRST / "class.toml"],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert (done.returncode, done.stdout) == (0, (FIRST / "linked.txt").read_text())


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
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_a_result_and_a_review_keep_every_field(stored, command):
    assert has_all_of(result(*command.split(), cwd=stored.parent), untimed(json.loads(stored.read_text())))


@pytest.mark.parametrize(
    "stored", sorted([*FIRST.glob("*.csv"), *SECOND.glob("*.csv")]), ids=lambda file: file.name
)
def test_a_csv_keeps_its_columns(stored):
    name, table = stored.stem.split("-")
    now = dicegame("run", stored.parent / f"{name}.toml", "--format", "csv", "--table", table).stdout
    then = stored.read_text()
    assert (now.partition("\n")[0] + ",").startswith(then.partition("\n")[0] + ",")
    assert has_all_of(list(csv.DictReader(now.splitlines())), list(csv.DictReader(then.splitlines())))


@pytest.mark.parametrize("record, flags", [("hog", []), ("voyage", VOYAGE)])
def test_a_record_of_a_turn_game_replays_word_for_word(record, flags):
    done = dicegame("replay", SECOND / f"{record}-record.jsonl", *flags)
    assert (done.stdout, done.stderr) == ((SECOND / f"{record}-record.txt").read_text(), "")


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
    if "ranking" not in whole:
        assert page.counts("players", "Wins") == [each["wins"] for each in whole["matches"][0]["players"]]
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
    assert len(events) >= 5 and all(" ".join(line.split()) in shown for line in events[-5:])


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
