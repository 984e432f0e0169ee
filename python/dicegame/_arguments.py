"""Turns games, players and settings into the words of a command, and a dict into a scenario."""

from __future__ import annotations

import enum
import json
import os
import re
from typing import Any, Callable, Iterable, Mapping, Type, Union

from ._game import Game
from ._program import Error, output_of
from ._rules.loading import kind_of
from ._shipping import file_with

GameLike = Union[str, "os.PathLike[str]", Type[Game]]
Player = Union[str, "os.PathLike[str]", Callable[..., object], Mapping[str, Any]]

TOP_LEVEL_KEYS = "title", "seating", "best", "plugins", "tournament", "sweep"  # those that have no flag
PLUGIN_ENDINGS = ".py", ".cpp", ".cc", ".cxx", ".so"


def toml(value: Any) -> str:
    """On one line."""
    if hasattr(value, "tolist"):  # numpy's
        value = value.tolist()
    if isinstance(value, (enum.Enum, os.PathLike)):
        value = value.name if isinstance(value, enum.Enum) else os.fspath(value)
    if isinstance(value, str):  # a PLAYER's options are split at commas, by counting quotes
        return '"' + re.sub(r'["\\\x00-\x1f\x7f]', lambda found: f"\\u{ord(found[0]):04x}", value) + '"'
    if isinstance(value, (bool, int, float)):
        return str(value).lower()
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{toml(str(key))} = {toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, (list, tuple, range)):
        return "[" + ", ".join(map(toml, value)) + "]"
    raise Error(f"a setting cannot be {value!r}; use a number, a bool, a string, a list or a dict")


def kind_and_plugins(game: Any, flags: Mapping[str, Any]) -> tuple[str, list[str]]:
    if isinstance(game, type) and issubclass(game, Game):
        return kind_of(game), [file_with("game", game, game.__name__)]
    if not isinstance(game, (str, os.PathLike)):
        raise Error(
            f"the game cannot be {game!r}; give a kind, a plug-in's path, or a Game class, without ()"
        )
    path = os.fspath(game)
    if not path.endswith(PLUGIN_ENDINGS):
        return path, []
    if flags.get("no_custom_code"):  # `list` would run the file
        raise Error(f"{path} is custom code; drop it or no_custom_code")
    games = json.loads(output_of(["list", "--format", "json", "--plugin", path]))["games"]
    kinds = [each["kind"] for each in games if "plugin" in each]
    if len(kinds) != 1:
        raise Error(f"{path} has the games {kinds}; name one as the game, and add plugin={path!r}")
    return kinds[0], [path]


def entries_of(players: Iterable[Any], are_pure: bool) -> list[Any]:
    """With each function in a file, and named after it. A PLAYER's text stays as it is."""
    entries: list[Any] = []
    names: list[str] = []
    for player in players:
        entry = {"function": player} if callable(player) else player
        if isinstance(entry, Mapping) and callable(function := entry.get("function")):
            name = getattr(function, "__name__", type(function).__name__).strip("<>")
            names.append(name)
            usual = {
                "name": name if names.count(name) == 1 else f"{name} {names.count(name)}",
                "directory": ".",
            }
            entry = {**usual, **({"pure": True} if are_pure else {}), **entry}
            entry.update(function="strategy", file=file_with("strategy", function, name))
        entries.append(entry)
    return entries


def player_word(entry: Any) -> str:
    if isinstance(entry, (str, os.PathLike)):
        return str(os.fspath(entry))
    if not isinstance(entry, Mapping):
        raise Error(
            f"a player cannot be {entry!r}; give a strategy's name, a function, or a dict of its keys"
        )
    keys = ",".join(f"{key}={toml(value)}" for key, value in entry.items() if key != "strategy")
    return str(entry.get("strategy", "program")) + (":" + keys if keys else "")


def flag_words(keywords: Mapping[str, Any]) -> list[str]:
    words = []
    for keyword, value in keywords.items():
        name = keyword.rstrip("_")  # as in from_
        flag = "--" + name.replace("_", "-")
        if name in ("format", "table", "bom", "policy", "help", "version"):
            raise Error(f"{name} is no keyword here; a result has .json and .table(), and prints as text")
        if value is None or value is False:
            continue
        if name in ("options", "set") and isinstance(value, Mapping):
            table = "game." if name == "options" else ""
            words += [f"--set={table}{key}={toml(each)}" for key, each in value.items()]
        elif name in TOP_LEVEL_KEYS:
            words.append(f"--set={name}={toml({} if value is True else value)}")
        elif value is True:
            words.append(flag)
        else:
            words += [f"{flag}={each}" for each in (value if isinstance(value, (list, tuple)) else [value])]
    return words


def scenario_text(
    scenario: Mapping[str, Any], flags: Mapping[str, Any], are_pure: bool
) -> tuple[str, list[str]]:
    """Also returns the plug-in of a `kind` that is a class or a path."""
    keys = dict(scenario)
    plugins: list[str] = []
    if isinstance(keys.get("game"), Mapping) and "kind" in keys["game"]:
        kind, plugins = kind_and_plugins(keys["game"]["kind"], flags)
        keys["game"] = {**keys["game"], "kind": kind}
    if isinstance(keys.get("player"), (list, tuple)):
        entries = entries_of(keys["player"], are_pure)
        keys["player"] = [{"strategy": each} if isinstance(each, str) else each for each in entries]
    return "".join(f"{toml(key)} = {toml(value)}\n" for key, value in keys.items()), plugins
