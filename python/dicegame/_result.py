"""What the commands return. The program works out every figure, and words all the text."""

from __future__ import annotations

import csv
import html
import io
import json
import os
import tempfile
import warnings
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from pathlib import Path
from typing import Any, Dict, Mapping

from ._arguments import flag_words
from ._program import output_of

TEXT_COLUMNS = "name", "strategy", "move", "best", "note", "position", "cause"
FRAME = """<iframe srcdoc="{}" sandbox="allow-scripts allow-downloads"
width="100%" height="700" frameborder="0"></iframe>"""


class ForfeitWarning(UserWarning):
    """A player broke the rules or failed, and so forfeited a match. The match's `fault` says more."""


class Command:
    def __init__(self, words: list[str], flags: Mapping[str, Any], scenario: str | None = None) -> None:
        self.words, self.flags, self.scenario, self.folder = words, deepcopy(flags), scenario, os.getcwd()

    def output(self, *more: str, **changed: Any) -> str:
        return output_of(
            [*self.words, *flag_words({**self.flags, **changed}), *more], self.scenario, self.folder
        )

    def plays_one_game(self) -> bool:
        given = {name for name, value in self.flags.items() if value is not None}
        may_be_study = given & {"precision", "set", "sweep", "tournament"}
        has_one = self.flags.get("games") in (None, 1) or "game_number" in given
        return self.words[0] == "play" and has_one and not may_be_study

    def plugin_words(self) -> list[str]:
        return [each for each in [*self.words, *flag_words(self.flags)] if each.startswith("--plugin=")]


class Members(Dict[str, Any]):
    """A JSON object whose members are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"there is no {name!r} here, only {', '.join(self)}")
        return self[name]

    def __dir__(self) -> list[str]:
        return list(self)


class Result:
    """The members of the program's JSON are its attributes, such as `matches`, `ranking` and `seed`.

    With one match it has that match's too, such as `players` and `mean_turns`. It prints as the program's
    text, and a notebook shows it as its page.
    """

    #: The whole result, as dicts and lists.
    json: dict[str, Any]

    def __init__(self, command: Command) -> None:
        self._command = command
        self._record = ""
        with tempfile.TemporaryDirectory() as folder:
            record = command.flags.get("record") or (command.plays_one_game() and Path(folder, "record"))
            self._stored = command.output("--format=json", record=record)
            if record:
                self._record = Path(record).read_text(encoding="utf-8")
        self.json = json.loads(self._stored, object_hook=Members)
        for each in self.json["players" if self._is_review else "matches"]:
            if fault := each.get("fault"):
                offender = fault.get("player", each.get("name"))
                warnings.warn(f"{offender} forfeited: {fault['cause']}", ForfeitWarning, stacklevel=3)

    def __getattr__(self, name: str) -> Any:
        members = self._members()
        if name in members:
            return members[name]
        elsewhere = ", and each of its `matches` has more" if len(members.get("matches", [])) > 1 else ""
        raise AttributeError(f"this result has no {name!r}, only {', '.join(members)}{elsewhere}")

    def __dir__(self) -> list[str]:
        return [*self._members(), "json", "page", "policy", "table"]

    def __repr__(self) -> str:
        return self._text

    def table(self, name: str | None = None) -> dict[str, list[Any]]:
        """A CSV table as columns, which `pandas.DataFrame` takes. An empty cell is None.

        `name` is "matches" by default, or "ranking", "grades", "seats", "lengths", "notes", "games" or
        "moves". For the last two the games are played again. A review has one table, of its mistakes.
        """
        flags = ["--format=csv", *([f"--table={name}"] if name else [])]
        if self._is_review or name in ("games", "moves"):
            text = self._again(*flags)
        else:
            text = self._shown("report", self._stored, *flags)
        return columns_of(text)

    def policy(self, player: str) -> dict[str, list[Any]]:
        """For a result of `odds`: the move of the player of that name in every position, as a table."""
        return columns_of(self._again(f"--policy={player}"))

    def page(self) -> str:
        """The HTML page, which needs no other file. Of a review, it is one player's."""
        return self._pages[0]

    def _repr_html_(self) -> str:
        return "".join(FRAME.format(html.escape(each)) for each in self._pages)

    def _members(self) -> dict[str, Any]:
        whole = vars(self).get("json", {})  # which is not there yet while it is unpickled
        matches = whole.get("matches", [])
        return {**(matches[0] if len(matches) == 1 else {}), **whole}

    @property
    def _is_review(self) -> bool:
        return self._command.words[0] == "review"

    @cached_property
    def _text(self) -> str:
        if self._is_review:
            return self._again().rstrip("\n")
        narration = self._shown("replay", self._record) if self._record else ""
        has_figures = not narration or self._command.flags.get("exact")
        figures = self._shown("report", self._stored, "--format=text") if has_figures else ""
        return (narration + figures).rstrip("\n")

    @cached_property
    def _pages(self) -> list[str]:
        with tempfile.TemporaryDirectory() as folder:
            if self._is_review:
                self._again(f"--report={folder}")
            else:
                self._shown("report", self._record or self._stored, f"--output={folder}/page.html")
            return [each.read_text(encoding="utf-8") for each in sorted(Path(folder).iterdir())]

    def _shown(self, verb: str, stored: str, *flags: str) -> str:
        return output_of([verb, "-", *flags, *self._command.plugin_words()], stored, self._command.folder)

    def _again(self, *flags: str) -> str:
        """With the same dice, and without writing any file a second time."""
        seed = self.json.get("seed", self._command.flags.get("seed"))
        return self._command.output(*flags, seed=seed, record=None, report=None, checkpoint=None, exact=None)


def columns_of(text: str) -> dict[str, list[Any]]:
    columns = zip(*csv.reader(io.StringIO(text, newline="")))
    return {plain(head): values_in(cells, head in TEXT_COLUMNS) for head, *cells in columns}


def plain(cell: str) -> str:
    """Without the mark that keeps a spreadsheet from taking it for a formula."""
    return ";".join(part[1:] if part[:2] in ("'=", "'+", "'-", "'@") else part for part in cell.split(";"))


def values_in(cells: list[str], is_text: bool) -> list[Any]:
    with suppress(ValueError):  # then the column is text after all
        if not is_text:
            values: list[Any] = json.loads("[" + ",".join(cell or "null" for cell in cells) + "]")
            if len(values) == len(cells):
                return values
    return [plain(cell) or None for cell in cells]
