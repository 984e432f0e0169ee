"""What users wrote and stored with a release still works. tests/released/ holds it as that release had it."""

import json
import os
import shlex
import shutil
import subprocess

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


@pytest.mark.parametrize(
    "release, command, figures", pinned(FIRST / "plugin-games.json") + pinned(SECOND / "plugin-games.json")
)
def test_plug_ins_and_functions_play_as_they_did(release, command, figures):
    plugins = [f"--plugin={BUILD}/tests/lib{name}.so" for name in PLUGINS_OF[release]]
    assert figures_of(release, command, *plugins) == figures


def test_a_linked_program_prints_what_it_did():
    done = subprocess.run(
        [BUILD / "tests/released_program", FIRST / "class.toml"],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert (done.returncode, done.stdout) == (0, (FIRST / "linked.txt").read_text())


def has_all_of(new, old):
    if isinstance(old, dict):
        return all(key in new and has_all_of(new[key], part) for key, part in old.items())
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


def assert_keeps_the_columns(now, stored):
    for new, old in zip(now.splitlines(), stored.read_text().splitlines(), strict=True):
        assert (new + ",").startswith(old + ",")


@pytest.mark.parametrize(
    "stored", sorted([*FIRST.glob("*.csv"), *SECOND.glob("*.csv")]), ids=lambda file: file.name
)
def test_a_csv_keeps_its_columns(stored):
    name, table = stored.stem.split("-")
    now = dicegame("run", stored.parent / f"{name}.toml", "--format", "csv", "--table", table).stdout
    assert_keeps_the_columns(now, stored)


@pytest.mark.parametrize("record, flags", [("hog", []), ("voyage", VOYAGE)])
def test_a_record_of_a_turn_game_replays_word_for_word(record, flags):
    done = dicegame("replay", SECOND / f"{record}-record.jsonl", *flags)
    assert (done.stdout, done.stderr) == ((SECOND / f"{record}-record.txt").read_text(), "")


@pytest.mark.parametrize(
    "stored", sorted([*RELEASED.glob("*/*result*.json"), *RELEASED.glob("*/*record*.jsonl")]), ids=lambda file: file.name
)
def test_a_stored_file_makes_a_page(tmp_path, stored):
    dicegame("report", stored, "-o", tmp_path / "page.html")
    assert '"seed": "2026"' in (tmp_path / "page.html").read_text()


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
