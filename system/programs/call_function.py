"""Makes a bot of a plain function.

dicegame runs it with the file, the function's name, "results" if the bot is to hear how games end, and the
folder of the package `dicegame`.
"""

from __future__ import annotations

import sys

if sys.path[0] == "":  # a classmate's random.py must not stand in for Python's own
    del sys.path[0]

import enum  # noqa: E402
import functools  # noqa: E402
import json  # noqa: E402
import os  # noqa: E402
import random  # noqa: E402
import re  # noqa: E402
import signal  # noqa: E402
import threading  # noqa: E402
import types  # noqa: E402
from collections.abc import Callable, Iterable, Iterator  # noqa: E402

TYPE_CHECKING = False  # importing `typing` would slow the start of every match
if TYPE_CHECKING:
    from asyncio import AbstractEventLoop
    from typing import Any

PATH, NAME = os.path.abspath(sys.argv[1]), sys.argv[2]
HEARS_RESULTS, PACKAGE_FOLDER = sys.argv[3] == "results", sys.argv[4]
FOLDER = os.path.dirname(PATH)
FAULT = b"\x15"  # starts a line that gives the cause of a forfeit
PIG_MOVES = {"roll": b"roll\n", "hold": b"hold\n", "r": b"roll\n", "h": b"hold\n"}

answers = open(os.dup(1), "wb")
authors_files = [FOLDER]  # how their paths start; a function may also have been defined elsewhere


class Fault(Exception):
    pass


class Moves(list):  # type: ignore[type-arg]
    """Notices a number that is looked for among them, which is never found, since they are text."""

    slip = ""  # the first

    def note(self, sought: object) -> None:
        if Moves.slip or isinstance(sought, str) or not super().__contains__(str(sought)):
            return
        caller = sys._getframe(2)
        Moves.slip = (
            f"it looks for the number {sought} among moves, which are text, at "
            f'{os.path.basename(caller.f_code.co_filename)} line {caller.f_lineno}; write "{sought}"'
        )
        print("warning:", Moves.slip)

    def __contains__(self, sought: object) -> bool:
        self.note(sought)
        return super().__contains__(sought)

    def index(self, sought: object, *span: Any) -> int:
        self.note(sought)
        return super().index(sought, *span)

    def remove(self, sought: object) -> None:
        self.note(sought)
        super().remove(sought)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self[:],)  # no other process has this class


def lines_from(source: int) -> Iterator[bytes]:
    """Sends the answers whenever it must wait, which is far cheaper than after each."""
    rest = b""
    while more := os.read(source, 1 << 16):
        *lines, rest = (rest + more).split(b"\n")
        yield from lines
        answers.flush()


def flush_until(finished: threading.Event) -> None:
    """So that the answers before a slow one do not wait for it."""
    while not finished.wait(0.02):
        answers.flush()


def is_authors(file: str) -> bool:
    return file.startswith(tuple(authors_files))


def place(file: str, number: int) -> str:
    import linecache

    name = os.path.relpath(file, FOLDER) if file.startswith(FOLDER) else os.path.basename(file)
    return f"{name} line {number}: {linecache.getline(file, number).strip()}"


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
    own = [(at.filename, at.lineno) for at in traceback.extract_tb(below) if is_authors(at.filename)]
    if isinstance(error, SyntaxError) and error.filename:
        own.append((error.filename, error.lineno))
    where = f", at {place(own[-1][0], own[-1][1] or 1)}" if own else ""
    is_of_no_file = isinstance(error, OSError) and error.errno and not error.filename
    is_of_files = isinstance(error, (OSError, ImportError)) and not is_of_no_file
    is_confined = is_of_files and "DICEGAME_SANDBOX" in os.environ
    remark = "; in the sandbox it has its own files and those of `readable`, and writes only in $TMPDIR"
    return f"raised {said}{where}{remark if is_confined else ''}"


def stop_and_say_where(_: int, frame: types.FrameType | None) -> None:
    """dicegame interrupts a bot that is out of time, and looks for FILE:LINE in what it then prints."""
    while frame:
        if is_authors(frame.f_code.co_filename):
            os.write(2, os.fsencode(f"stopped at {frame.f_code.co_filename}:{frame.f_lineno}\n"))
        frame = frame.f_back
    os._exit(1)


def seed_every_generator(seed: int) -> None:
    """A generator that is given no seed gets one from ours. numpy takes its seeds from SystemRandom."""
    seeds = random.Random(f"seeds {seed}")
    usual_seed = random.Random.seed

    def seed_repeatably(self: random.Random, a: Any = None, version: int = 2) -> None:
        usual_seed(self, seeds.getrandbits(128) if a is None else a, version)

    def seed_fork() -> None:
        seeds.seed(seeds.getrandbits(128))
        random.seed()

    os.register_at_fork(before=seeds.random, after_in_child=seed_fork)  # so that each fork gets another seed
    setattr(random.Random, "seed", seed_repeatably)
    setattr(random.SystemRandom, "getrandbits", seeds.getrandbits)
    setattr(random, "seed", functools.partial(seed_repeatably, getattr(random.seed, "__self__")))
    random.seed(seed)


def load() -> dict[str, Any]:
    """Runs the file as multiprocessing runs a main module, so that pickles and workers find its names."""
    packages = [at for at, each in enumerate(sys.path) if each.endswith("-packages")]
    sys.path.insert(min(packages, default=len(sys.path)), FOLDER)
    sys.path += filter(None, [PACKAGE_FOLDER])
    sys.argv, sys.dont_write_bytecode = [PATH], True
    module = types.ModuleType("__mp_main__")
    module.__file__ = PATH
    for name in "__mp_main__", "__main__", "submission":  # the last is in pickles that bots saved under 1.1
        sys.modules[name] = module
    with open(PATH, "rb") as file:
        source = file.read()
    if b"\0" in source:
        raise Fault(f"{os.path.basename(PATH)} is not plain text; save it as UTF-8")
    try:
        exec(compile(source, PATH, "exec", dont_inherit=True), vars(module))
    except (SyntaxError, ImportError):  # moving the line would not mend these
        raise
    except (Exception, SystemExit) as error:
        remedy = f"that ran as the file loaded, so unless {NAME} needs it, put it"
        if isinstance(error, EOFError) and "reading a line" in str(error):
            remedy = "no one types while the file loads, so put input()"
        raise Fault(f'{explain(error)}; {remedy} under `if __name__ == "__main__":`')
    return vars(module)


def function_in(names: dict[str, Any], wanted: str) -> Callable[..., object]:
    found: Callable[..., object] | None = names.get(wanted)
    if callable(found):
        return found
    others = [name for name, each in names.items() if isinstance(each, types.FunctionType) and name != NAME]
    remedy = f"rename {' or '.join(others)}" if others else "define it"
    raise Fault(f"has no function {wanted} in {os.path.basename(PATH)}; {remedy}")


def require_parameters(function: Callable[..., object], name: str, usual: list[str]) -> None:
    import inspect

    try:
        inspect.signature(function).bind(*usual)
    except ValueError:  # it is built in, and does not tell
        pass
    except TypeError:
        code = getattr(getattr(function, "func", function), "__code__", None)
        where = f", at {place(code.co_filename, code.co_firstlineno)}" if code else ""
        raise Fault(
            f"{name} has the wrong number of parameters: it is called with {len(usual)}{where}; "
            f"write def {name}({', '.join(usual)})"
        ) from None


def with_options(function: Callable[..., object], usual_count: int, options: object) -> Callable[..., object]:
    """Fills in a parameter named `options`, if one follows the usual ones."""
    if not options and "options" not in getattr(getattr(function, "__code__", None), "co_varnames", ()):
        return function  # without `inspect`, which is slow to import
    import inspect

    parameters = inspect.signature(function).parameters
    wanted = parameters.get("options")
    if wanted and (wanted.kind == wanted.KEYWORD_ONLY or list(parameters).index("options") >= usual_count):
        if not options and wanted.default is not wanted.empty:
            return function
        return functools.partial(function, options=options)
    if options:
        raise Fault(f"is given options, but {NAME} does not take them; add a last parameter named options")
    return function


@functools.lru_cache(maxsize=None)
def event_loop() -> AbstractEventLoop:
    import asyncio

    return asyncio.new_event_loop()


def awaited(returned: Any) -> object:
    return event_loop().run_until_complete(returned) if hasattr(returned, "__await__") else returned


def keyword(move: object) -> str:
    return str(move).strip().lower().replace("_", "-").replace(" ", "-")


def move_meant(move: object, moves: Iterable[str]) -> str | None:
    """An enum stands for its value or its name, and 6.0 for 6."""
    readings = [move, move.value, move.name] if isinstance(move, enum.Enum) else [move]
    readings += [int(each) for each in readings if isinstance(each, float) and each.is_integer()]
    by_keyword = {keyword(each): each for each in moves}
    return next((by_keyword[word] for word in map(keyword, readings) if word in by_keyword), None)


def legal(
    function: Callable[..., object], arguments: tuple[object, ...], returned: object, moves: Iterable[str]
) -> str:
    """If what was returned is no move, calls the function once more, to see on which line it returns."""
    move = awaited(returned)
    if found := move_meant(move, moves):
        return found
    code = getattr(getattr(function, "func", function), "__code__", None)
    lines = [code.co_firstlineno] if code else []

    def note_return(frame: types.FrameType, event: str, _: object) -> None:
        if event == "return" and frame.f_code is code:
            lines.append(frame.f_lineno)

    sys.setprofile(note_return)
    is_repeated = repr(awaited(function(*arguments))) == repr(move)
    sys.setprofile(None)
    where = f", at {place(code.co_filename, lines[-1 if is_repeated else 0])}" if code else ""
    wanted = '"roll" or "hold"' if moves is PIG_MOVES else "one of `moves`"
    raise Fault(f"returned {repr(move)[:100]}, which is no legal move{where}; return {wanted}")


def play_pig(function: Callable[..., object], questions: Iterable[bytes]) -> None:
    for line in questions:
        _, turn_total, own_score, *others = line.split()
        other_score = int(others[0]) if len(others) == 1 else max(map(int, others), default=0)
        arguments = int(own_score), other_score, int(turn_total)
        move = function(*arguments)
        if not (isinstance(move, str) and move in PIG_MOVES):
            move = legal(function, arguments, move, PIG_MOVES)
        answers.write(PIG_MOVES[move])


def play_turn_game(function: Callable[..., object], questions: Iterable[bytes]) -> None:
    for line in questions:
        asked = json.loads(line)
        state, moves = asked["state"], asked["moves"]
        for key in "seat", "points":
            if key in asked:
                state.setdefault(key, asked[key])
        returned = function(state, Moves(moves))
        if (move := str(returned)) not in moves:
            move = legal(function, (state, moves[:]), returned, moves)
        answers.write(move.encode() + b"\n")


def without_endings(lines: Iterable[bytes], game_over: Callable[..., object]) -> Iterator[bytes]:
    for line in lines:
        if line.startswith(b"end "):
            awaited(game_over(line.endswith(b" won")))
        else:
            yield line


def play(greeting: dict[str, Any], lines: Iterable[bytes]) -> None:
    seed_every_generator(greeting["seed"])
    names = load()
    function = function_in(names, NAME)
    if isinstance(function, types.FunctionType):
        authors_files.append(function.__code__.co_filename)
    game_over = function_in(names, "game_over") if HEARS_RESULTS else None
    is_pig = greeting["game"]["kind"] == "pig"
    usual = ["own_score", "other_score", "turn_total"] if is_pig else ["state", "moves"]
    function = with_options(function, len(usual), greeting["options"])
    try:
        (play_pig if is_pig else play_turn_game)(
            function, without_endings(lines, game_over) if game_over else lines
        )
    except EOFError as error:
        raise Fault(f"{explain(error)}; a function takes its arguments and reads no input")
    except TypeError as error:
        # Only now, since `inspect` is slow to import.
        require_parameters(function, NAME, usual)
        if game_over:
            require_parameters(game_over, "game_over", ["won"])
        if is_pig or not {"str", "int"} <= set(re.findall(r"\w+", str(error))):
            raise
        raise Fault(f"{explain(error)}; if that is a move, it is text, so use int(move)")


def main() -> None:
    lines = lines_from(os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, stop_and_say_where)
    greeting = json.loads(next(lines))
    finished = threading.Event()
    threading.Thread(target=flush_until, args=[finished]).start()
    try:
        play(greeting, lines)
    except BaseException as error:
        cause = str(error) if isinstance(error, Fault) else explain(error)
        cause += f"; {Moves.slip}" if Moves.slip else ""
        answers.write(FAULT + " ".join(cause.split())[:900].encode(errors="replace") + b"\n")
    finished.set()
    answers.flush()


main()
