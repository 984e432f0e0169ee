"""Finds the games in a file, checks their members, and describes them as the engine registers them."""

from __future__ import annotations

import dataclasses
import difflib
import enum
import inspect
import os
import re
import sys
import types
from typing import Any, Iterator

from .._game import Game, Option, Seats
from .._own_code import own_modules
from .faults import Fault

MODULE = "__rules__"
NEEDED = "start", "next", "roll"
AIMS = "to_win", "most_points", "fewest_turns"
LOWEST, HIGHEST = -(2**31), 2**31 - 1  # of the engine's numbers

# The ways in which each member may be declared.
PARAMETERS = {
    "start": [""],
    "next": ["at"],
    "roll": ["at, dice", "at, dice, score"],
    "play": ["at, move", "at, move, score"],
    "options": [""],
    "moves": ["at"],
    "show": ["at", "at, field"],
    "name": ["move"],
    "narrate_move": ["at, move, out"],
    "draw": ["at, out"],
    "starts_turn": ["at"],
    "observe": ["before, after, note"],
    "payoffs": ["at, pay"],
    "teams": ["team"],
    "hide": ["at, seat"],
    "guess": ["at, seat, dice"],
}


def games_in(path: str) -> list[type[Game]]:
    """Runs the file. Its games are the complete ones that it defines, or else those that it imports."""
    packages = [at for at, each in enumerate(sys.path) if each.endswith("-packages")]
    sys.path.insert(min(packages, default=len(sys.path)), os.path.dirname(path))
    sys.argv, sys.dont_write_bytecode = [path], True
    module = sys.modules[MODULE] = types.ModuleType(MODULE)
    module.__file__ = path
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec", dont_inherit=True), vars(module))

    named = [each for each in vars(module).values() if isinstance(each, type) and issubclass(each, Game)]
    games = [each for each in named if each.__module__ == MODULE] or named
    unfinished_bases = [each for each in games if each.__subclasses__() and missing_from(each)]
    games = [each for each in dict.fromkeys(games) if each not in [Game, *unfinished_bases]]
    if not games:
        raise Fault(
            "has no game",
            "derive a class from dicegame.Game, as in `dicegame init game.py`, or try a bot's function "
            f"`strategy` with `dicegame play KIND {os.path.basename(path)} random`",
        )
    return games


def missing_from(game: type[Game]) -> list[str]:
    has_choices = hasattr(game, "moves") or hasattr(game, "play")
    needed = (*NEEDED, "moves", "play") if has_choices else NEEDED
    return [name for name in needed if not hasattr(game, name)]


def kind_of(game: type[Game]) -> str:
    from_name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|_", "-", game.__name__).strip("-").lower()
    return str(vars(game).get("kind", from_name))


def takes_more(game: type[Game], member: str) -> bool:
    """Whether it has the longer form of that member. Raises Fault if it has neither."""
    if not callable(method := getattr(object.__new__(game), member)):
        raise Fault(f"gives {game.__name__} a `{member}` that is no method", "rename it")
    signature = inspect.signature(method)
    for form in reversed(PARAMETERS[member]):
        try:
            signature.bind(*form.split())
        except TypeError:
            continue
        return form != PARAMETERS[member][0]
    raise Fault(f"gives {game.__name__}.{member} the wrong parameters", f"write `{declaration_of(member)}`")


def declaration_of(member: str) -> str:
    return f"def {member}({', '.join(filter(None, ['self', PARAMETERS[member][0]]))}):"


def options_of(game: type[Game]) -> dict[str, Option]:
    names = dict.fromkeys(name for base in reversed(game.__mro__) for name in vars(base))
    return {name: getattr(game, name) for name in names if isinstance(getattr(game, name, None), Option)}


def fewest_and_most_seats(game: type[Game]) -> tuple[int, int]:
    fewest, most = getattr(game.seats, "_bounds", (game.seats, game.seats))
    for each in fewest, most:
        if not isinstance(each, int) or not LOWEST <= each <= HIGHEST:
            raise Fault(f"gives {game.__name__} {each!r:.60} seats", "write `seats = dicegame.Seats(2, 4)`")
    return int(fewest), int(most)


def bounds_of(option: Option) -> tuple[float, float] | None:
    """As far as the engine's numbers reach. None if they are no numbers, or hold none."""
    if not all(isinstance(each, (int, float)) for each in (option.lowest, option.highest)):
        return None
    lowest, highest = max(option.lowest, LOWEST), min(option.highest, HIGHEST)
    return (lowest, highest) if lowest <= highest else None


def describe_option(name: str, option: Option) -> dict[str, object]:
    default: Any = option.default
    choices = option.choices
    if isinstance(default, enum.Enum):
        default, choices = default.name, [each.name for each in type(default)]
    items = default if isinstance(default, (list, tuple)) else [default]
    kinds = {"pair" if is_pair(each) else type(each).__name__ for each in items} or {"int"}
    kind = ("float" if kinds == {"int", "float"} else "|".join(kinds)) + ("s" if items is default else "")
    if kind not in ("bool", "int", "float", "str", "ints", "floats", "pairs") or (choices and kind != "str"):
        remedy = "use a bool, an int, a float, a string, an enum, or a list of ints, floats or pairs of ints"
        raise Fault(f"gives the option {name} the default {default!r}", remedy)
    bounds, is_numeric = bounds_of(option), kind not in ("bool", "str")
    if not is_numeric and bounds != (LOWEST, HIGHEST):
        raise Fault(f"gives the option {name} bounds", "drop them; a string may have `choices=[...]`")
    if not bounds or not all(isinstance(each, str) for each in (option.help, *choices)):
        raise Fault(
            f"declares the option {name} wrongly", 'write dicegame.option(DEFAULT, "help", LOWEST, HIGHEST)'
        )
    lowest, highest = bounds
    numbers = [number for each in items for number in (each if is_pair(each) else [each])]
    if is_numeric and not all(lowest <= each <= highest for each in numbers):
        raise Fault(
            f"gives the option {name} the default {default!r}", f"keep it within {lowest} to {highest}"
        )
    described = Option(default, option.help, float(lowest), float(highest), choices)
    return {**described._asdict(), "name": name, "kind": kind}


def is_pair(item: object) -> bool:
    return isinstance(item, (list, tuple)) and list(map(type, item)) == [int, int]


def misspelt_members(game: type[Game]) -> Iterator[tuple[str, str]]:
    others = [name for name in dir(game) if name not in PARAMETERS and callable(getattr(game, name, None))]
    for member in PARAMETERS:
        if not hasattr(game, member):
            yield from ((slip, member) for slip in difflib.get_close_matches(member, others, cutoff=0.85))


def describe(game: type[Game]) -> dict[str, object]:
    if missing := missing_from(game):
        raise Fault(f"gives {game.__name__} no `{missing[0]}`", f"add `{declaration_of(missing[0])}`")
    members = [name for name in PARAMETERS if getattr(game, name, None) is not getattr(Game, name, None)]
    longer = [name for name in members if takes_more(game, name)]
    scores_points = "play" in longer or "roll" in longer
    alone = getattr(game, "alone", "most_points" if scores_points else "to_win")
    if alone not in AIMS:
        raise Fault(f"gives {game.__name__} the aim {alone!r}", f"set `alone` to one of {', '.join(AIMS)}")
    optional = [name for name in members if name not in (*NEEDED, "play")]
    return {
        "kind": kind_of(game),
        "summary": str(vars(game).get("__doc__") or "").strip().partition("\n")[0],
        "seats": fewest_and_most_seats(game),
        "options": [describe_option(*each) for each in options_of(game).items()],
        "members": [*optional, "alone"] if hasattr(game, "alone") else optional,
        "misspelt": {slip: declaration_of(meant) for slip, meant in misspelt_members(game)},
        "scores_points": scores_points,
        "alone": AIMS.index(alone),
    }


def seated(game: type[Game], options: dict[str, Any], seats: int) -> Game:
    """An instance with these options, whose attributes can no longer be set."""
    own_class = type(game.__name__, (game,), {})
    made: Game = own_class()
    made.seats = Seats(seats)
    for name, option in options_of(game).items():
        given = options.get(name, describe_option(name, option)["default"])  # `check` sends none
        if isinstance(option.default, enum.Enum):
            given = type(option.default)[given]
        elif isinstance(given, (list, tuple)):
            given = [tuple(each) if isinstance(each, list) else each for each in given]
        setattr(made, name, given)
    made.options()
    setattr(own_class, "__setattr__", refuse_change)
    return made


def refuse_change(_: Game, name: str, __: object) -> None:
    raise Fault(f"set self.{name}", "keep all that changes in the state")


def subclasses_of(base: type) -> Iterator[type]:
    for each in type.__subclasses__(base):
        yield each
        yield from subclasses_of(each)


def classes_in_states(games: list[type[Game]]) -> list[type]:
    """The author's enums, dataclasses and named tuples, in the same order in every process."""
    own = {"__main__", *own_modules(), *(base.__module__ for game in games for base in game.__mro__[:-2])}
    libraries = sys.modules.keys() - own

    def can_be_in_state(kind: type) -> bool:
        is_named_tuple = issubclass(kind, tuple) and hasattr(kind, "_fields")
        is_packable = is_named_tuple or issubclass(kind, enum.Enum) or dataclasses.is_dataclass(kind)
        return is_packable and kind.__module__ not in libraries

    classes = filter(can_be_in_state, dict.fromkeys(subclasses_of(object)))
    return sorted(classes, key=lambda each: each.__qualname__)
