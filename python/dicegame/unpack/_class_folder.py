"""The folder that has a folder for each student. A later download can be unpacked into it."""

from __future__ import annotations

import csv
import io
import itertools
import json
import re
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path

from ._platforms import Student
from ._submission import Submission

FORMAT = "dicegame-unpacked/1"
FREE_BYTES = 500_000_000  # that must stay free on the disk
BLOCK_BYTES = 4_096
NAME_LENGTH = 60
NOTES_LISTED = 3


class Refusal(Exception):
    pass


@dataclass
class Row:
    name: str  # of the folder, and so of the player
    id: str
    late: str
    files: int
    notes: str
    key: str  # of the student
    newest: int  # the number of an upload
    digest: str


def as_text(text: str) -> str:
    return "".join(each if each.isprintable() else "?" for each in text)


def csv_cell(cell: object) -> str:
    """No spreadsheet takes it for a formula, wherever it splits the line."""
    return re.sub(r"(^|;)(?=\s*[=+@-])", r"\1'", str(cell))


class ClassFolder:
    def __init__(self, path: Path) -> None:
        self.path, self._memory = path, path / ".unpacked.json"
        self.list_file = path / "students.csv"
        self.rows: dict[str, Row] = {}
        if not self._memory.exists():
            return
        try:
            stored = json.loads(self._memory.read_bytes())
            if stored["format"] != FORMAT:
                raise ValueError
            self.rows = {each["key"]: Row(**each) for each in stored["students"]}
        except (ValueError, KeyError, TypeError):
            raise Refusal(
                f"{self._memory} is damaged, or of a later release; unpack into a new folder"
            ) from None

    def add(self, student: Student, work: Submission) -> str:
        """Returns what became of the student's folder. One whose upload is the same keeps any corrections."""
        old = self.rows.get(student.key)
        name = old.name if old else self._name_for(student)
        digest = work.digest()
        late = "" if work.is_late is None else "yes" if work.is_late else "no"
        if old and work.newest < old.newest:
            return "unchanged, since this upload is older"
        if old and old.digest == digest and (self.path / name).exists():
            old.late, old.newest = late, work.newest
            return "unchanged"
        self._require_room(work)
        was_there = self._set_aside(self.path / name)
        (self.path / name).mkdir(parents=True)
        work.write(self.path / name)
        notes = work.notes[:NOTES_LISTED]
        if more := len(work.notes) - len(notes):
            notes.append(f"{more:,} more notes")
        said = as_text("; ".join(notes))
        row = Row(name, student.id, late, len(work.files), said, student.key, work.newest, digest)
        self.rows[student.key] = row
        return "replaced" if was_there else "new"

    def list_text(self) -> str:
        text = io.StringIO()
        table = csv.writer(text, lineterminator="\n")
        table.writerow(["name", "id", "late", "files", "notes"])
        for row in sorted(self.rows.values(), key=lambda each: each.name):
            table.writerow(map(csv_cell, [row.name, row.id, row.late, row.files, row.notes]))
        return text.getvalue()

    def set_aside_edited_list(self) -> bool:
        """Call it before any student is added."""
        is_same = (
            self.list_file.exists() and self.list_file.read_text("utf-8-sig", "replace") == self.list_text()
        )
        return not is_same and self._set_aside(self.list_file)

    def save(self, has_bom: bool) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        stored = {"format": FORMAT, "students": [asdict(each) for each in self.rows.values()]}
        self._memory.write_text(json.dumps(stored, indent=1))
        self.list_file.write_text(self.list_text(), "utf-8-sig" if has_bom else "utf-8")

    def _name_for(self, student: Student) -> str:
        """Without the id, which is not for posting."""
        stem = as_text(student.name).replace("?", "_").lstrip(".- ")[:NAME_LENGTH].rstrip() or "student"
        taken = {each.name.casefold() for each in self.rows.values()} | {self.list_file.name}
        names = itertools.chain([stem], (f"{stem} {number}" for number in itertools.count(2)))
        return next(each for each in names if each.casefold() not in taken)

    def _require_room(self, work: Submission) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        needed = sum(len(data) + BLOCK_BYTES * len(path.parts) for path, data in work.files.items())
        if shutil.disk_usage(self.path).free - needed < min(FREE_BYTES, 10 * needed):
            raise Refusal(f"the disk of {self.path} is nearly full; make room, and run this again")

    def _set_aside(self, path: Path) -> bool:
        if not (path.exists() or path.is_symlink()):
            return False
        (self.path / ".replaced").mkdir(exist_ok=True)
        places = (self.path / ".replaced" / f"{number}-{path.name}" for number in itertools.count(1))
        path.rename(next(each for each in places if not each.exists()))
        return True
