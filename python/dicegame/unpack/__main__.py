"""The command line of dicegame.unpack."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from ._archives import Unreadable, entries_of_folder, entries_of_zip
from ._class_folder import ClassFolder, Refusal, as_text
from ._platforms import Upload, upload_in
from ._submission import Submission


def uploads_in(download: Path) -> dict[str, list[Upload]]:
    try:
        entries = list(entries_of_folder(download) if download.is_dir() else entries_of_zip(download))
    except Unreadable as cause:
        raise Refusal(f"{download}: {cause}; download it again") from None
    uploads: dict[str, list[Upload]] = {}
    strays = []
    for entry in entries:
        if upload := upload_in(entry):
            uploads.setdefault(upload.student.key, []).append(upload)
        elif entry.is_wanted:
            strays.append(entry.path)
    if not uploads:
        raise Refusal(
            f"{download} has no file named as Canvas or Moodle names them, such as ann_1234_5678_bot.py or "
            "Ann Lee_1234_assignsubmission_file/bot.py; give the download of all submissions"
        )
    for path in strays:
        print(as_text(f"warning: {path} was left out, since its name is of no student"), file=sys.stderr)
    return uploads


def unpack(download: Path, path: Path, has_bom: bool) -> None:
    if download.resolve() in [path.resolve(), *path.resolve().parents]:
        raise Refusal(f"{path} is inside the download; choose another folder")
    uploads = uploads_in(download)
    folder = ClassFolder(path)
    if folder.set_aside_edited_list():
        print(f"{folder.list_file} had been edited, so it is kept in {path / '.replaced'}.")
    try:
        students = [max(own, key=lambda each: each.recency).student for own in uploads.values()]
        for student in sorted(students, key=lambda each: (each.name, len(each.id), each.id)):
            fate = folder.add(student, Submission(uploads[student.key]))
            row = folder.rows[student.key]
            facts = [row.id and f"id {row.id}", row.late == "yes" and "late", fate, row.notes]
            print(f"{row.name}: {', '.join(each for each in facts if each)}")
    finally:
        folder.save(has_bom)
    print(f"{folder.list_file} lists {len(folder.rows):,} student{'s' * (len(folder.rows) != 1)}.")


def main() -> None:
    parser = argparse.ArgumentParser(
        "python3 -m dicegame.unpack",
        description="Makes a folder for each student, and lists them in students.csv.",
    )
    parser.add_argument(
        "download", type=Path, help="all submissions from Canvas or Moodle, as a zip or a folder"
    )
    parser.add_argument("folder", type=Path, help="what is replaced in it is kept in its folder .replaced")
    parser.add_argument("--bom", action="store_true", help="mark the list so that Excel reads its accents")
    given = parser.parse_args()
    try:
        unpack(given.download, given.folder, given.bom)
    except Refusal as cause:
        parser.exit(2, as_text(str(cause)) + "\n")
    except OSError as error:
        path = error.filename or given.folder
        parser.exit(2, as_text(f"{path}: {error.strerror}; check that path and its disk") + "\n")


if __name__ == "__main__":
    main()
