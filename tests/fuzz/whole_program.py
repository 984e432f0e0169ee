"""For tools/fuzz: the readers that only a whole process has. Each case is a good input with a few slips.

whole_program.py READER SECONDS FINDINGS
"""

import ast
import copy
import io
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from pathlib import Path

from support import PROGRAM, ROOT

PATIENCE = 60
RULES = {
    "medley": "tests/players/twins.py",
    "wager": "tests/players/twins.py",
    "my-hog": "examples/python/my_hog.py",
    "heist": "tests/released/1.2.0/heist.py",
}
COMMANDS = ["play {} random random", "play {} random search:2 --games 3", "odds {} random random"]
ODD_VALUES = r"""
    None True 0 -1 1 2 7 17 101 2**15 2**31 -2**31 2**63 2**64 10**400 0.5 float("nan") "" "x" "x"*9999
    "\x1b[2J" "\0" "\ud800" b"x" [] [[]] [0]*200 (1,2) {} {1} {"a":-1} {1:1} range(5000) object() int self
    iter([1]) 1/0 exit() dicegame.Pool([1]*15) dicegame.won_by(9) dicegame.throw_of(-1) dicegame.choice_of(0)
""".split()
ODD_BYTES = [
    b"",
    b"\0",
    b"\n",
    b"\r",
    b'"',
    b",",
    b";",
    b"/",
    b"../",
    b"_",
    b".zip",
    b"\x1b",
    b"\xff",
    b"x" * 300,
]
# What a user must never be shown: an exception of ours, or of a library, in place of a sentence.
LEAKS = re.compile(r"Traceback|json\.exception|std::|_M_|stopped Python|crashed|own code|dicegame/_[^_]|\x1b")

chance = random.Random()


def with_slips_in_code(source):
    tree = ast.parse(source)
    for _ in range(chance.randint(1, 2)):
        statements = [each for top in tree.body if isinstance(top, ast.ClassDef) for each in top.body]
        nodes = [node for each in statements for node in ast.walk(each)]
        values = [each for each in nodes if isinstance(each, ast.expr)]
        victim = chance.choice([each for each in nodes if isinstance(each, (ast.expr, ast.stmt))])
        if isinstance(victim, ast.stmt):
            slip = ast.Pass()
        elif chance.random() < 0.3:
            slip = copy.deepcopy(chance.choice(values))
        else:
            slip = ast.parse(chance.choice(ODD_VALUES), mode="eval").body
        victim.__class__, victim.__dict__ = type(slip), vars(slip)
    return ast.unparse(tree)


def with_slips(data):
    for _ in range(chance.randint(0, 3)):
        at = chance.randint(0, len(data))
        slip = chance.choice([*ODD_BYTES, chance.randbytes(1)])
        end = at + chance.choice([0, len(slip), 8])
        data = data[:at] + slip + data[end:]
    return data


def zip_of(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", chance.choice([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])) as archive:
        for name, content in files.items():
            archive.writestr(with_slips(name).decode("latin-1").replace("\0", "") or "_", content)
    return with_slips(packed.getvalue()) if chance.random() < 0.3 else packed.getvalue()


def rules(folder):
    kind = chance.choice(list(RULES))
    shutil.copy(ROOT / "tests/released/1.2.0/loot.txt", folder)
    (folder / "rules.py").write_text(with_slips_in_code((ROOT / RULES[kind]).read_text()))
    small = ["--set=game.max_decisions=50", "--memory=20MB"] + ["--goal=5"] * (kind == "my-hog")
    return [PROGRAM, *chance.choice(COMMANDS).format(kind).split(), "--plugin=rules.py", *small]


def download(folder):
    notebook = b'{"cells": [{"cell_type": "code", "source": ["%time\\n", "x = 1"]}]}'
    files = {
        b"ann_4101_70011_bot.py": b"x = 1",
        b"bob_LATE_4102_70030_bot-2.ipynb": with_slips(notebook),
        b"Cy Lee_4103_assignsubmission_file/code.zip": zip_of({b"work/bot.py": b"", b"work/a/b.txt": b""}),
    }
    (folder / "download.zip").write_bytes(zip_of(files))
    return [sys.executable, "-m", "dicegame.unpack", "download.zip", "class"]


def aliases(folder):
    (folder / "aliases.csv").write_bytes(
        with_slips(b'name,id,alias\r\nAnn,1,"Otter, O"\r\nbob,2,H\xc3\xa9ron\r\n')
    )
    return [
        PROGRAM,
        "report",
        ROOT / "tests/released/1.2.0/heist-result.json",
        "--public",
        "--aliases=aliases.csv",
    ]


def run_case(command, folder):
    """Its exit status, and whatever promise it has broken."""
    inputs = set(folder.iterdir())
    try:
        done = subprocess.run(command, cwd=folder, input=b"", capture_output=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        return None, "it hangs"
    said = (done.stdout + done.stderr).decode(errors="backslashreplace")
    if set(folder.iterdir()) - inputs - {folder / "class", folder / "__pycache__"}:
        return done.returncode, "it writes outside its folder"
    is_sound = done.returncode in (0, 1, 2, 3) and said and not LEAKS.search(said)
    return done.returncode, None if is_sound else f"status {done.returncode}: {said[-2000:]}"


def main():
    reader, seconds, findings = sys.argv[1], int(sys.argv[2]), Path(sys.argv[3])
    write_case = {"rules": rules, "download": download, "aliases": aliases}[reader]
    statuses, found = Counter(), 0
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with tempfile.TemporaryDirectory() as name:
            command = write_case(Path(name))
            status, broken = run_case(command, Path(name))
            statuses[status] += 1
            if broken:
                found += 1
                kept = shutil.copytree(name, findings / f"{reader}-{Path(name).name}")
                (kept / "finding.txt").write_text(f"{' '.join(map(str, command))}\n{broken}\n")
    verdict = f"FAILED; {found} cases are in {findings}" if found else "nothing found"
    print(f"{reader}: {verdict}. Done {statuses.total()} runs, by exit status {dict(statuses)}")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
