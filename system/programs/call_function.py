"""Makes a bot of a plain function. dicegame runs it with the file and the function's name."""

import sys

del sys.path[0]  # a classmate's random.py must not stand in for Python's own

import json  # noqa: E402
import os  # noqa: E402
import random  # noqa: E402
import threading  # noqa: E402
import types  # noqa: E402
from collections.abc import Iterator  # noqa: E402

PATH, NAME = os.path.abspath(sys.argv[1]), sys.argv[2]
FOLDER = os.path.dirname(PATH)
FAULT = b"\x15"  # starts a line that gives the cause of a forfeit
PIG_MOVES = {"roll": b"roll\n", "hold": b"hold\n", "r": b"roll\n", "h": b"hold\n"}

answers = open(os.dup(1), "wb")


def lines_from(source: int) -> Iterator[bytes]:
    """Sends the answers whenever it must wait, which is far cheaper than after each."""
    rest = b""
    while more := os.read(source, 1 << 16):
        *lines, rest = (rest + more).split(b"\n")
        yield from lines
        answers.flush()


questions = lines_from(os.dup(0))


class Fault(Exception):
    pass


def place(file: str, number: int) -> str:
    import linecache

    return f"{os.path.relpath(file, FOLDER)} line {number}: {linecache.getline(file, number).strip()}"


def explain(error: BaseException) -> str:
    """Also prints the traceback, without our own part of it."""
    import traceback

    below = error.__traceback__
    while below and below.tb_frame.f_globals is globals():
        below = below.tb_next
    traceback.print_exception(type(error), error, below)
    said = next(
        each for each in traceback.format_exception_only(type(error), error) if each[0] != " "
    ).strip()
    own = [(at.filename, at.lineno) for at in traceback.extract_tb(below) if at.filename.startswith(FOLDER)]
    if isinstance(error, SyntaxError) and error.filename:
        own.append((error.filename, error.lineno))
    advice = "; a function takes its arguments and reads no input" if isinstance(error, EOFError) else ""
    return f"raised {said}" + (f", at {place(own[-1][0], own[-1][1] or 1)}" if own else "") + advice


def load() -> types.FunctionType:
    packages = [at for at, each in enumerate(sys.path) if each.endswith("-packages")]
    sys.path.insert(min(packages, default=len(sys.path)), FOLDER)
    sys.argv, sys.dont_write_bytecode = [PATH], True
    module = sys.modules["submission"] = types.ModuleType("submission")
    module.__file__ = PATH
    with open(PATH, "rb") as file:
        exec(compile(file.read(), PATH, "exec"), vars(module))
    found: types.FunctionType | None = vars(module).get(NAME)
    if found is None or not callable(found):
        others = [name for name, each in vars(module).items() if isinstance(each, types.FunctionType)]
        remedy = f"rename {' or '.join(others)}" if others else "define it"
        raise Fault(f"has no function {NAME} in {os.path.basename(PATH)}; {remedy}")
    return found


def wrong_move(
    function: types.FunctionType, arguments: tuple[object, ...], move: object, wanted: str
) -> Fault:
    """Calls it once more, to see on which line it returns."""
    code = getattr(function, "__code__", None)
    lines = [code.co_firstlineno] if code else []

    def note_return(frame: types.FrameType, event: str, _: object) -> None:
        if event == "return" and frame.f_code is code:
            lines.append(frame.f_lineno)

    sys.setprofile(note_return)
    is_repeated = repr(function(*arguments)) == repr(move)
    sys.setprofile(None)
    where = f", at {place(code.co_filename, lines[-1 if is_repeated else 0])}" if code else ""
    return Fault(f"returned {repr(move)[:100]}, which is no legal move{where}; return {wanted}")


def keyword(move: object) -> str:
    return str(move).strip().lower().replace("_", "-").replace(" ", "-")


def play_pig(function: types.FunctionType) -> None:
    for line in questions:
        _, turn_total, own_score, *others = line.split()
        other_score = int(others[0]) if len(others) == 1 else max(map(int, others), default=0)
        arguments = int(own_score), other_score, int(turn_total)
        move = function(*arguments)
        answer = isinstance(move, str) and (PIG_MOVES.get(move) or PIG_MOVES.get(keyword(move)))
        if not answer:
            raise wrong_move(function, arguments, move, '"roll" or "hold"')
        answers.write(answer)


def play_turn_game(function: types.FunctionType) -> None:
    for line in questions:
        asked = json.loads(line)
        state, moves = asked["state"], asked["moves"]
        for key in "seat", "points":
            if key in asked:
                state.setdefault(key, asked[key])
        move = function(state, moves[:])
        if not (isinstance(move, str) and move in moves) and str(move) not in moves:
            if keyword(move) not in map(keyword, moves):
                raise wrong_move(function, (state, moves), move, "one of `moves`")
        answers.write(f"{move}".strip().encode() + b"\n")


def flush_until(finished: threading.Event) -> None:
    """So that the answers before a slow one do not wait for it."""
    while not finished.wait(0.02):
        answers.flush()


def main() -> None:
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    greeting = json.loads(next(questions))
    random.seed(greeting["seed"])
    finished = threading.Event()
    usual_stack = threading.stack_size(1 << 18)  # since it counts towards the player's `memory`
    threading.Thread(target=flush_until, args=[finished]).start()
    threading.stack_size(usual_stack)
    try:
        (play_pig if greeting["game"]["kind"] == "pig" else play_turn_game)(load())
    except BaseException as error:
        cause = str(error) if isinstance(error, Fault) else explain(error)
        answers.write(FAULT + " ".join(cause.split())[:900].encode(errors="replace") + b"\n")
    finished.set()
    answers.flush()


main()
