"""From a learning platform's download to a folder for each student, in which nobody vanishes."""

import csv
import io
import json
import stat
import subprocess
import sys
import zipfile

import pytest

from submissions import AT_TWENTY, write
from support import PATIENCE, ROOT, dicegame, rows, scenario, unshare

NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": "(7\n%len('ab'))"}]})


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def run_unpack(folder, *args, status=0, within=()):
    command = [*within, sys.executable, "-B", "-m", "dicegame.unpack", *args]
    env = {"PYTHONPATH": str(ROOT / "python"), "PATH": "/usr/bin:/bin"}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
    return done


def unpack(folder, files):
    (folder / "download.zip").write_bytes(zipped(files))
    return run_unpack(folder, "download.zip", "class")


def files_in(folder):
    return {
        str(each.relative_to(folder)): each.read_text()
        for each in folder.glob("*/**/*")
        if each.is_file() and ".replaced" not in each.parts
    }


def students(folder):
    return {each["name"]: each for each in csv.DictReader((folder / "class/students.csv").open())}


def test_canvas_s_names_are_restored_and_the_latest_upload_is_kept(tmp_path):
    done = unpack(
        tmp_path,
        {
            "leeann_101_9002_bot-1.py": "new",
            "leeann_101_900_bot.py": "old",
            "leeann_101_9003_my_helper-2.py": "helper",
            "diazbob_LATE_102_9004_Bot-3.java": "java",
            "müllerzoë_103_9005_bot (1).py": "zoe",
            "müllerzoë_103_9006_part-1.csv": "1",
            "müllerzoë_103_9007_part-2.csv": "2",
            "leeann_late_99_9008_bot-0a1b2c3d-0a1b-0a1b-0a1b-0a1b2c3d4e5f.py": "namesake",
            "LATE_anon_x7Kq2_9009_bot.py": "hidden",
            "wucy_104_text.html": "sorry",
            "__MACOSX/._leeann_101_900_bot.py": "",
            "index.html": "",
        },
    )
    assert files_in(tmp_path / "class") == {
        "leeann 2/bot.py": "new",
        "leeann 2/my_helper.py": "helper",
        "diazbob/Bot.java": "java",
        "müllerzoë/bot.py": "zoe",
        "müllerzoë/part-1.csv": "1",
        "müllerzoë/part-2.csv": "2",
        "müllerzoë/part.csv": "2",
        "leeann/bot.py": "namesake",
        "anon_x7Kq2/bot.py": "hidden",
        "wucy/text.html": "sorry",
    }
    listed = {name: (row["id"], row["late"]) for name, row in students(tmp_path).items()}
    assert len(listed) == 6 and listed["diazbob"] == ("102", "yes") and listed["leeann 2"] == ("101", "no")
    assert "diazbob: id 102, late, new" in done.stdout
    assert done.stderr == "warning: index.html was left out, since its name is of no student\n"


@pytest.mark.parametrize("around", ["", "Course-Pig-17/"])
@pytest.mark.parametrize("joint", ["file/", "file_/", "file_"])
def test_moodle_s_names_are_restored(tmp_path, around, joint):
    names = ["Ann Lee_7_assignsubmission_{}bot.py", "Ann Lee_7_assignsubmission_{}my_data.txt"]
    names += ["=Bob O'Hara_8_assignsubmission_{}bot.py"]
    unpack(tmp_path, {around + each.format(joint): "x" for each in names})
    assert set(files_in(tmp_path / "class")) == {
        "Ann Lee/bot.py",
        "Ann Lee/my_data.txt",
        "=Bob O'Hara/bot.py",
    }
    listed = {name: (row["id"], row["late"]) for name, row in students(tmp_path).items()}
    assert listed == {"Ann Lee": ("7", ""), "'=Bob O'Hara": ("8", "")}


def test_a_zip_inside_is_opened_and_a_notebook_gives_its_code(tmp_path):
    cells = [
        ("markdown", ["# My bot"]),
        ("code", ["%pip install numpy\n", "if True:\n", "    !ls\n", "LIMIT = (45\n", "         % 25)"]),
        ("code", "%%bash\nls -l"),
        ("code", "%%writefile bot.py\n" + AT_TWENTY.replace("20", "LIMIT")),
    ]
    notebook = json.dumps({"cells": [{"cell_type": kind, "source": source} for kind, source in cells]})
    project = {"work/pig/bot.py": "from parts.rule import strategy", "work\\pig\\parts\\rule.py": AT_TWENTY}
    project["__MACOSX/work/._bot.py"] = ""
    unpack(
        tmp_path,
        {"ann_1_1_work-2.ZIP": zipped({"again.zip": zipped(project)}), "bob_2_2_bot-1.ipynb": notebook},
    )
    entry = {"each": "class/*/bot.py", "function": "strategy", "sandbox": True}
    played = rows("run", scenario(tmp_path, "pig", entry, games=100, seating="mirror"))
    assert [(each["name"], each["wins"]) for each in played] == [("ann", "50"), ("bob", "50")]


@pytest.mark.parametrize(
    "uploads, files",
    [
        (
            {"a_1_1_w.zip": {"hw/bot.py": "new", "hw/old.zip": {"bot.py": "old"}}},
            {"bot.py": "new", "old.zip": None},
        ),
        ({"a_1_1_bot.py": "new", "a_1_2_data.zip": {"table.csv": ""}}, {"bot.py": "new", "data.zip": None}),
        ({"a_1_1_w.zip": {"hw/bot.py": "new", "README": "hi"}}, {"bot.py": "new", "README": "hi"}),
        ({"a_1_1_w.zip": {"big": bytes(99_999_999), "bot.py": "new", ".venv/x.py": ""}}, {"bot.py": "new"}),
        ({"a_1_1_bot.py": "old", "a_1_2_Bot.py": "new"}, {"Bot.py": "new"}),
        ({"z_1_1_bot.py": "old", "a_1_2_bot.py": "new"}, {"bot.py": "new"}),
        (
            {"a_1_1_bot.py": "old", "a_1_2_bot.ipynb": NOTEBOOK},
            {"bot.py": "(7\n%len('ab'))\n", "bot.ipynb": None},
        ),
        (
            {"a_1_assignsubmission_file/u-1.js": "1", "a_1_assignsubmission_file/u-2.js": "2"},
            {"u-1.js": "1", "u-2.js": "2"},
        ),
        ({"a_1_assignsubmission_file/": ""}, {}),
        ({"a_1_assignsubmission_file/.DS_Store": ""}, {}),
    ],
)
def test_a_student_gets_the_files_that_they_meant(tmp_path, uploads, files):
    def packed(tree):
        return {name: zipped(packed(each)) if isinstance(each, dict) else each for name, each in tree.items()}

    unpack(tmp_path, packed(uploads))
    assert list(students(tmp_path)) == ["a"]
    assert {
        each.name: files.get(each.name) and each.read_text() for each in (tmp_path / "class/a").iterdir()
    } == files


def link_to(target):
    info = zipfile.ZipInfo("link")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return {info: target}


@pytest.mark.parametrize(
    "upload, note",
    [
        (lambda folder: zipped({"../ann/bot.py": "bad", "../../out": "bad"}), "leads out of the folder"),
        (lambda folder: zipped({"..\\ann\\bot.py": "bad"}), "leads out of the folder"),
        (lambda folder: zipped({f"{folder}/out": "bad"}), "leads out of the folder"),
        (lambda folder: zipped(link_to("../ann")), "it is a link"),
        (lambda folder: zipped({"big": bytes(101_000_000)}), "100 MB in all"),
        (
            lambda folder: zipped({f"{n}.zip": zipped({"big": bytes(51_000_000)}) for n in (1, 2)}),
            "100 MB in all",
        ),
        (lambda folder: zipped({f"{n}": "" for n in range(5_001)}), "of 5,001 files"),
        (lambda folder: zipped({"a/" * 30 + "b": ""}), "too deep"),
        (lambda folder: zipped({"big": "x"}, zipfile.ZIP_BZIP2), "unusual way"),
        (
            lambda folder: zipped({"a": "", "a/b": "", "c" * 300: "", "d.py": ""}),
            "no file can have that name",
        ),
        (lambda folder: zipped({"a": "whole"}, zipfile.ZIP_STORED).replace(b"whole", b"holed"), "damaged"),
        (lambda folder: zipped({"a.ipynb": "[]"}), "not a notebook"),
        (lambda folder: b"PK", "not a zip"),
    ],
)
def test_a_bad_archive_harms_no_one_and_its_student_is_listed(tmp_path, upload, note):
    unpack(tmp_path, {"ann_1_1_bot.py": "good", "eve_2_2_work.zip": upload(tmp_path)})
    assert note in students(tmp_path)["eve"]["notes"]
    assert (tmp_path / "class/ann/bot.py").read_text() == "good"
    assert {each.name for each in tmp_path.iterdir()} == {"class", "download.zip"}
    assert not any(each.is_symlink() for each in tmp_path.rglob("*"))


def test_a_student_s_name_is_no_path(tmp_path):
    unpack(tmp_path, {".._1_1_bot.py": "a", "\x1b[2J_2_2_bot.py": "b", "students.csv_3_3_bot.py": "c"})
    assert set(files_in(tmp_path / "class")) == {"student/bot.py", "_[2J/bot.py", "students.csv 2/bot.py"}


def test_a_disk_is_not_filled(tmp_path):
    (tmp_path / "download.zip").write_bytes(zipped({"eve_1_1_big": bytes(3_000_000)}))
    (tmp_path / "small").mkdir()
    within = unshare("--mount") + ["sh", "-c", 'mount -t tmpfs -o size=4m none small && "$@"', "sh"]
    assert "nearly full" in run_unpack(tmp_path, "download.zip", "small", status=2, within=within).stderr


def test_a_later_download_loses_nothing(tmp_path):
    unpack(tmp_path, {"ann_5_1_Bot.PY": "a", "bob_6_2_bot.py": "b", "cy_7_3_bot.py": "c"})
    (tmp_path / "class/ann/Bot.PY").rename(tmp_path / "class/ann/bot.py")
    (tmp_path / "class/students.csv").write_text("my grades")
    unpack(tmp_path, {"ann_5_1_Bot.PY": "a", "bob_LATE_6_4_bot-1.py": "b2", "ann_4_5_bot.py": "namesake"})
    assert files_in(tmp_path / "class") == {
        "ann/bot.py": "a",
        "ann 2/bot.py": "namesake",
        "bob/bot.py": "b2",
        "cy/bot.py": "c",
    }
    assert {name: row["late"] for name, row in students(tmp_path).items() if row["late"] != "no"} == {
        "bob": "yes"
    }
    assert "this upload is older" in unpack(tmp_path, {"bob_6_2_bot.py": "b"}).stdout
    assert students(tmp_path)["bob"]["late"] == "yes"
    kept = {each.read_text() for each in (tmp_path / "class/.replaced").rglob("*") if each.is_file()}
    assert kept == {"b", "my grades"}


@pytest.mark.parametrize(
    "content, said",
    [
        (None, "No such file"),
        (b"<html>", "not a zip"),
        (zipped({"bot.py": ""}), "as Canvas or Moodle names them"),
    ],
    ids=["missing", "page", "other-zip"],  # the bytes of a zip hold the time, so they make no steady name
)
def test_what_is_no_download_is_refused(tmp_path, content, said):
    if content:
        (tmp_path / "download.zip").write_bytes(content)
    assert said in run_unpack(tmp_path, "download.zip", "class", status=2).stderr
    assert not (tmp_path / "class").exists()


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "command, flags",
    [
        ("run", []),
        ("check", []),
        ("run", ["--set", "player.bot.pure=false"]),
        ("check", ["--set", "sweep.player.bot.pure=[true, false]"]),
        ("check", ["--set", "player.bot.file=class/jo/bot.js"]),
    ],
)
def test_a_folder_that_each_misses_is_named_with_its_nearest_file(tmp_path, command, flags):
    names = [
        "ann/bot.py",
        "bob/Bot.PY",
        "bob/a.py",
        "cy/work/bot.py",
        "dee/bot.pdf",
        "dee/pig.py",
        "jo/bot.js",
    ]
    write(tmp_path / "class", dict.fromkeys(names, AT_TWENTY))
    (tmp_path / "class/ed").mkdir()
    write(tmp_path, {"class/jo/bot.js": "const strategy = () => 'hold'", "class/list.csv": ""})
    entries = {"each": "class/*/bot.py"}, {"file": "class/jo/bot.js", "name": "jo"}
    entries = [{**each, "function": "strategy", "pure": True} for each in entries]
    said = dicegame(command, scenario(tmp_path, "pig", *entries, games=2), *flags).stderr
    assert said.splitlines() == [
        f'warning: "class/{name}" does not play, since it has no "bot.py"; {end}'
        for name, end in [
            ("bob", 'its nearest file is "Bot.PY"'),
            ("cy", 'its nearest file is "work/bot.py"'),
            ("dee", 'its nearest file is "pig.py"'),
            ("ed", "it has no files at all"),
        ]
    ]


def test_a_file_that_each_just_misses_is_named(tmp_path):
    write(tmp_path, dict.fromkeys(["ann.py", "bob.PY", "cy.py.txt", "notes.txt", "logs/a.py"], AT_TWENTY))
    file = scenario(tmp_path, "pig", {"each": "*.py", "function": "strategy"}, "hold-at")
    assert [line.split('"')[1] for line in dicegame("check", file).stderr.splitlines()] == [
        "bob.PY",
        "cy.py.txt",
    ]
