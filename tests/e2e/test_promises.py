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


def figures_in(file):
    return json.loads((FIRST / file).read_text()).items()


def figures_of(command, *more):
    """Every count and exact figure that a result of 1.0.0 has."""
    keys = ["games", "unfinished", "ties", "seats", "histogram", "exact_seats", "exact_mean_turns"]
    return [
        [
            [match.get(key) for key in keys],
            [[each.get("wins"), each.get("exact")] for each in match["players"]],
        ]
        for match in result(*shlex.split(command), *more, cwd=FIRST)["matches"]
    ]


@pytest.mark.parametrize("command, figures", figures_in("pinned-seeds.json"), ids=lambda each: str(each)[:30])
def test_pinned_seeds_give_the_same_games(command, figures):
    for instructions in instruction_sets():
        assert figures_of(command, "--instruction-set", instructions) == figures, instructions


@pytest.mark.parametrize("command, figures", figures_in("plugin-games.json"), ids=lambda each: str(each)[:30])
def test_a_plug_in_plays_as_it_did(command, figures):
    assert figures_of(command, "--plugin", BUILD / "tests/libreleased_plugin.so") == figures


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


def test_a_result_and_a_csv_keep_every_field():
    stored = untimed(json.loads((FIRST / "class-result.json").read_text()))
    assert has_all_of(result("run", FIRST / "class.toml", "--exact"), stored)
    for table in ["matches", "ranking"]:
        now = dicegame("run", FIRST / "class.toml", "--format", "csv", "--table", table).stdout
        for new, old in zip(
            now.splitlines(), (FIRST / f"class-{table}.csv").read_text().splitlines(), strict=True
        ):
            assert (new + ",").startswith(old + ",")


@pytest.mark.parametrize(
    "stored", sorted([*FIRST.glob("*result*.json"), *FIRST.glob("*record*")]), ids=lambda file: file.name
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
