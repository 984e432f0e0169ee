"""The program's commands, as functions."""

from __future__ import annotations

import os
from typing import Any, Mapping

from ._arguments import GameLike, Player, entries_of, flag_words, kind_and_plugins, player_word, scenario_text
from ._game import Game
from ._program import Error, output_of
from ._result import Command, Result
from ._shipping import file_with


def play(
    game: GameLike,
    *players: Player,
    games: int | None = None,
    seed: int | None = None,
    options: Mapping[str, Any] | None = None,
    **flags: Any,
) -> Result:
    """Plays one game, or a study of so many `games`.

    `game` is a kind such as "hog", a class of `Game`, or a plug-in's path. `options` are its own.
    A player is text such as "optimal" or "fixed:5", a function, or a dict of the keys of a `[[player]]`,
    such as `{"function": mine, "pure": True}`. Any other keyword is a flag or a top-level key, such as
    `threads=1`, `exact=True` or `seating="rotate"`. Raises `Error`.
    """
    flags = {"games": games, "seed": seed, "options": options, **flags}
    return Result(command_for("play", game, players, flags))


def odds(
    game: GameLike | Mapping[str, Any],
    *players: Player,
    options: Mapping[str, Any] | None = None,
    **flags: Any,
) -> Result:
    """Works out the exact odds, by default of perfect play. A function must be pure.

    It takes what `play` takes, or else a scenario as `run` does.
    """
    return Result(command_for("odds", game, players, {"options": options, **flags}))


def review(
    game: GameLike | Mapping[str, Any],
    *players: Player,
    options: Mapping[str, Any] | None = None,
    **flags: Any,
) -> Result:
    """Compares each player with perfect play, and lists its costliest mistakes. A function must be pure.

    It takes what `odds` takes, or else the path of a record.
    """
    return Result(command_for("review", game, players, {"options": options, **flags}))


def run(scenario: str | os.PathLike[str] | Mapping[str, Any], **flags: Any) -> Result:
    """Plays a scenario: a TOML file, or a dict of the same keys.

    In a dict, `game["kind"]` may be a class, and a player may be a function, or have one as its "function".
    """
    if isinstance(scenario, Mapping):
        return Result(command_for("run", scenario, (), flags))
    return Result(Command(["run", os.fspath(scenario)], flags))


def check(game: type[Game] | str | os.PathLike[str]) -> None:
    """Tries the rules of a class or a file in random games, and prints what it finds. Raises `Error`."""
    file = file_with("game", game, game.__name__) if isinstance(game, type) else os.fspath(game)
    print(output_of(["check", file]).replace(file, os.path.basename(file)), end="")


def command_for(
    verb: str, game: GameLike | Mapping[str, Any], players: tuple[Player, ...], flags: dict[str, Any]
) -> Command:
    are_pure = verb in ("odds", "review") or bool(flags.get("exact"))
    if isinstance(game, Mapping) and verb != "play":
        if players:
            raise Error("a scenario has its own players; put these into its list `player`")
        text, plugins = scenario_text(game, flags, are_pure)
        return Command([verb, "-", *flag_words({"plugin": plugins})], flags, text)
    kind, plugins = kind_and_plugins(game, flags)
    seated = map(player_word, entries_of(players, are_pure))
    return Command([verb, kind, *seated, *flag_words({"plugin": plugins})], flags)
