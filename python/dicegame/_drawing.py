"""What a game's `draw` writes its board to."""

from __future__ import annotations

from ._dice import Pool


class _Marked(str):
    """Text that a page shows as a name, a piece or a die. Any text that is made from it is plain text."""

    call: list[object]  # as the engine is to repeat it

    def __str__(self) -> str:
        return self


def _marked(text: str, *call: object) -> _Marked:
    marked = _Marked(text)
    marked.call = list(call)
    return marked


class _Drawn:
    """A piece or a die that has been drawn. If it is then written, as by `print`, it moves to that place."""

    def __init__(self, out: Drawing, part: _Marked) -> None:
        self._out, self._part = out, part
        out.write(part)

    def __str__(self) -> str:
        self._out._parts = [each for each in self._out._parts if each is not self._part]
        return self._part

    def __lshift__(self, part: object) -> Drawing:
        return self._out.write(part)


class Drawing:
    """What a game's `draw` writes its board to. Tabs make columns, and a blank line ends a paragraph."""

    def __init__(self, names: list[str], scored: list[tuple[int, int, str]]) -> None:
        self._names, self._scored = names, scored
        self._parts: list[str] = []

    def write(self, *parts: object) -> Drawing:
        """Adds text, numbers and pools. `out << part` and `print(..., file=out)` do so too."""
        for part in parts:
            if isinstance(part, Pool):
                for face in part:
                    self.die(face)
            else:
                text = str(part)  # first, since for a piece or a die this replaces `_parts`
                self._parts.append(text)
        return self

    __lshift__ = write

    def piece(self, seat: int) -> _Drawn:
        """Draws a piece of that seat. At a terminal it is a letter: A for seat 0, B for seat 1, and so on."""
        seat = self._checked(seat)
        return _Drawn(self, _marked(chr(ord("A") + seat), "piece", seat))

    def die(self, face: int | str, kept: bool = False) -> _Drawn:
        """Draws a die, whose face may be text such as "?". At a terminal a kept die is in brackets."""
        return _Drawn(self, _marked(f"[{face}]" if kept else str(face), "die", str(face), bool(kept)))

    def name(self, seat: int) -> str:
        """The name of the player in that seat."""
        seat = self._checked(seat)
        return _marked(self._names[seat], "name", seat)

    def points(self, seat: int, label: str = "") -> int:
        """What that seat has scored: in all, or under one label."""
        return sum(points for who, points, its in self._scored if who == seat and label in ("", its))

    def _checked(self, seat: int) -> int:
        if not -len(self._names) <= seat < len(self._names):
            raise IndexError(f"there is no seat {seat}")
        return int(seat) % len(self._names)


def parts_of(out: Drawing) -> list[object]:
    """As the engine takes them: text, and the calls that it is to repeat."""
    return [part.call if isinstance(part, _Marked) else part for part in out._parts]
