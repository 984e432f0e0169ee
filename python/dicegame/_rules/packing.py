"""Turns a state or a move into tokens of 16 bits, which are equal when the values are.

The first token counts the others. Those list the value breadth first: a small whole number stands for itself,
and any other token says what kind of value it is and how many parts it has. The parts come later. So each
field of a state has a steady place, and so has each item of its lists while their lengths stay the same.
"""

from __future__ import annotations

import dataclasses
import enum
import numbers
from functools import lru_cache, partial
from operator import attrgetter
from typing import Any, Callable, Iterable, NamedTuple, Sequence, cast

from .._dice import Pool
from .faults import Fault

LOWEST, HIGHEST = -28_000, 32_767  # of the numbers that stand for themselves; the tokens below are marks
DIGIT_BITS = 15
STATE_ROOM, MOVE_ROOM = 127, 15  # the tokens that fit beside their count


def digits_of(number: int) -> list[int]:
    return [number >> shift & HIGHEST for shift in range(0, number.bit_length(), DIGIT_BITS)]


def number_of(digits: Sequence[int]) -> int:
    return sum(digit << DIGIT_BITS * place for place, digit in enumerate(digits))


@lru_cache(maxsize=1 << 14)
def digits_of_text(text: str) -> list[int]:
    return digits_of(int.from_bytes(text.encode().replace(b"\0", b"\xff"), "little"))  # UTF-8 has no 0xFF


@lru_cache(maxsize=1 << 14)
def text_of(*digits: int) -> str:
    number = number_of(digits)
    return number.to_bytes((number.bit_length() + 7) // 8, "little").replace(b"\xff", b"\0").decode()


@lru_cache(maxsize=1 << 14)
def digits_of_pool(pool: Pool) -> list[int]:
    """Each digit counts three faces. There are two at least, so that pools of usual dice have one size."""
    digits = digits_of(sum(1 << 5 * (int(face) - 1) for face in pool))
    return digits + [0] * (2 - len(digits))


@lru_cache(maxsize=1 << 14)
def pool_of(*digits: int) -> Pool:
    counts = number_of(digits)
    return Pool(face + 1 for face in range(16) for _ in range(counts >> 5 * face & 31))


class Mark(NamedTuple):
    """What a token below LOWEST stands for."""

    kind: type
    parts: int
    split: Callable[[Any], Iterable[object]]
    build: Callable[..., object]  # from the parts


class Packer:
    def __init__(self, classes: Iterable[type]) -> None:
        """`classes` are the author's enums, dataclasses and named tuples, in a steady order."""
        self.marks: dict[int, Mark] = {}
        self.atoms: dict[int, object] = {}  # None, the bools and the members of enums, by token
        self.atom_tokens: dict[int, int] = {}  # by `id`
        self._first_marks: dict[type, int] = {}  # a type whose parts vary has a mark for each number of them
        self._fields: dict[type, Sequence[str]] = {}
        #: Two values of one of these types pack alike if they are equal. Not so (1,) and (True,).
        self.flat_types: set[type] = {int, str, Pool}

        for atom in None, False, True:
            self._add_atom(atom)
        self._add_varying(list, iter, lambda *items: list(items))
        self._add_varying(tuple, iter, lambda *items: items)
        self._add_varying(str, digits_of_text, text_of)
        self._add_varying(Pool, digits_of_pool, pool_of)
        self._add_varying(
            int,
            lambda number: [-1 if number < 0 else 1, *digits_of(abs(number))],
            lambda sign, *digits: sign * number_of(digits),
        )
        for each in classes:
            if issubclass(each, enum.Enum):
                for member in each:
                    self._add_atom(member)
            else:
                self._add_record(each)

    def pack(self, value: object, room: int = STATE_ROOM) -> list[int]:
        queue: list[Any] = [0, value]  # each item is replaced by its token
        for place, item in enumerate(queue):
            if type(item) is not int or not LOWEST <= item <= HIGHEST:
                queue[place] = self.atom_tokens.get(id(item)) or self._split(item, queue, room)
        queue[0] = len(queue) - 1
        return queue

    def unpack(self, tokens: list[int]) -> Any:
        """It works backwards, so that the parts of a value are ready, at the end of the list, before it."""
        place = tokens[0]
        if place == 1 and tokens[1] >= LOWEST:
            return tokens[1]
        values: list[Any] = tokens[:]
        end = place + 1
        for token in reversed(tokens):
            if token < LOWEST:
                _, parts, _, build = self.marks[token]
                values[place] = build(*values[end - parts:end])
                end -= parts
            place -= 1
        return values[1]

    def _split(self, item: Any, queue: list[Any], room: int) -> int:
        """Adds its parts to the queue, and returns its token."""
        kind = type(item)
        if kind not in self._first_marks:
            return self._token_of_lookalike(item, queue, room)
        first, before = self._first_marks[kind], len(queue)
        queue += self.marks[first].split(item)
        if len(queue) > 1 + room:
            remedy = (
                f"keep it within {room} numbers, where each list counts as one, and text as one for 2 bytes"
            )
            raise Fault(f"made a {what_fits(room)} that is too large", remedy)
        if kind not in self._fields:
            return first + len(queue) - before
        if len(getattr(item, "__dict__", ())) > len(queue) - before:
            strays = ", ".join(name for name in vars(item) if name not in self._fields[kind])
            raise Fault(
                f"set {strays}, which is no field of {kind.__name__}",
                "correct it, or declare it with its type",
            )
        return first

    def _token_of_lookalike(self, item: Any, queue: list[Any], room: int) -> int:
        """For numpy's numbers, and for `seats`."""
        plain = item.item() if getattr(item, "shape", None) == () else item
        if isinstance(plain, bool):
            return self.atom_tokens[id(plain)]
        if isinstance(plain, numbers.Integral) and not isinstance(plain, enum.Enum):
            return int(plain) if LOWEST <= int(plain) <= HIGHEST else self._split(int(plain), queue, room)
        raise Fault(
            f"put the {type(item).__name__} {item!r:.60} into a {what_fits(room)}",
            "use whole numbers, bools, None, short strings, single members of enums, pools, and lists, "
            "tuples and @dataclass classes of them",
        )

    def _add(self, mark: Mark) -> int:
        token = -32_768 + len(self.marks)
        if token == LOWEST:
            raise Fault("has too many enum members and dataclasses", "keep them under 4,000")
        self.marks[token] = mark
        return token

    def _add_atom(self, atom: object) -> None:
        token = self.atom_tokens[id(atom)] = self._add(Mark(type(atom), 0, iter, lambda: atom))
        self.atoms[token] = atom
        self.flat_types.add(type(atom))

    def _add_varying(
        self, kind: type, split: Callable[[Any], Iterable[object]], build: Callable[..., object]
    ) -> None:
        tokens = [self._add(Mark(kind, parts, split, build)) for parts in range(STATE_ROOM)]
        self._first_marks[kind] = tokens[0]

    def _add_record(self, kind: Any) -> None:
        is_tuple = issubclass(kind, tuple)
        names = list(kind._fields) if is_tuple else [each.name for each in dataclasses.fields(kind)]
        self._fields[kind] = names
        split: Any = (
            attrgetter(*names) if len(names) > 1 else lambda one: [getattr(one, name) for name in names]
        )
        build: Any = (lambda *parts: kind._make(parts)) if is_tuple else builder_of(kind, names)
        self._first_marks[kind] = self._add(Mark(kind, len(names), split, build))


def what_fits(room: int) -> str:
    return "state" if room == STATE_ROOM else "move"


def builder_of(kind: Any, names: list[str]) -> Callable[..., object]:
    """Calls a dataclass's `__init__`, which is quickest, only if that does nothing but set each field."""
    code = getattr(kind.__init__, "__code__", None)
    if code and code.co_filename == "<string>" and not hasattr(kind, "__post_init__"):  # it was generated
        if list(code.co_varnames[1:code.co_argcount]) == names:
            return cast(Callable[..., object], kind)
    return partial(set_fields, kind, names)


def set_fields(kind: type, names: list[str], *parts: object) -> object:
    record: object = object.__new__(kind)
    for name, part in zip(names, parts):
        object.__setattr__(record, name, part)
    return record
