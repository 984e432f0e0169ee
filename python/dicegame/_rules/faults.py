"""Bugs in the rules, and the author's line at which each happens."""

from __future__ import annotations

import linecache
import operator
import os
import sys
import traceback
from types import FrameType
from typing import Any, Callable

from .._own_code import is_own


class Fault(BaseException):
    """Its text completes a sentence that begins "the rules". Their own `except Exception` lets it pass."""

    def __init__(self, deed: str, remedy: str, member: object = None) -> None:
        """`member` is given where no one line of it is to blame."""
        self.deed, self.remedy, self.code = deed, remedy, getattr(member, "__code__", None)


def whole(number: Any) -> int:
    """As the engine takes a seat, an amount or a count."""
    if not -(2**31) <= (found := operator.index(number)) < 2**31:
        raise OverflowError(f"{found:,} is too large; count in a larger unit")
    return found


def quoted(file: str, number: int) -> str:
    line = linecache.getline(file, number).strip()[:200]
    return f", at {os.path.basename(file)} line {number}" + (f": {line}" if line else "")


def last_own_line(stack: traceback.StackSummary) -> str:
    own = [each for each in stack if is_own(each.filename)]
    with_source = [each for each in own if each.line]  # which a dataclass's methods lack
    return quoted((with_source or own)[-1].filename, (with_source or own)[-1].lineno or 0) if own else ""


def explain(error: BaseException, find_line: Callable[[], str]) -> str:
    """`find_line` is for a fault that was noticed only after the author's code had returned."""
    if isinstance(error, SyntaxError) and error.filename:
        line = quoted(error.filename, error.lineno or 1)
    elif isinstance(error, Fault) and error.code:
        line = quoted(error.code.co_filename, error.code.co_firstlineno)
    else:
        line = last_own_line(traceback.extract_tb(error.__traceback__)) or find_line()
    if isinstance(error, Fault):
        return f"{error.deed}{line}; {error.remedy}"
    said = next(each for each in traceback.format_exception_only(type(error), error) if each[0] != " ")
    return f"raised {said.strip()}{line}"


def line_to_blame(work: Callable[[], object], is_sound: Callable[[], bool]) -> str:
    """Does the failed work again, line by line. Blames the line that spoilt the state, or else the last."""
    last = spoiler = ""

    def trace(frame: FrameType, event: str, _: object) -> Any:
        nonlocal last, spoiler
        if not is_own(frame.f_code.co_filename) or frame.f_code.co_filename == "<string>":
            return None
        spoiler = "" if is_sound() else spoiler or last
        if event != "call":
            last = quoted(frame.f_code.co_filename, frame.f_lineno)
        return trace

    sys.settrace(trace)
    try:
        work()
    except BaseException:
        pass
    sys.settrace(None)
    return spoiler or last
