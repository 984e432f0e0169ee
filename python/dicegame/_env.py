"""A game as an environment for reinforcement learning."""

from __future__ import annotations

import json
import operator
import random
import zlib
from typing import TYPE_CHECKING, Any, Iterable, Iterator, Mapping, Sequence, SupportsIndex

from ._arguments import GameLike, Player, entries_of, flag_words, kind_and_plugins, player_word
from ._program import Error
from ._seat import Seat

try:
    import gymnasium
    import numpy
except ImportError:
    gymnasium = None

Base: Any = gymnasium.Env if gymnasium and not TYPE_CHECKING else object

SAMPLED_GAMES, SAMPLED_STEPS = 100, 3_000  # the sample that sizes the spaces ends at either of these
LARGEST = 2**62  # of a number in an observation


class Env(Base):  # type: ignore[misc]
    """One seat of a game, with Gymnasium's `reset` and `step`. An episode is a game.

    `game`, `opponents`, `options` and other keywords are as for `play`. The agent is the first player.

    An action is an index into `info["moves"]`, or a move's name. Any other in the action space wraps round.
    `info["state"]` is what a bot gets as its state. The observation is the same as a flat row of numbers.
    The reward comes at the end: the share of the win, or else the payoff, the points, or minus the turns.
    """

    metadata: dict[str, Any] = {"render_modes": []}

    def __init__(
        self,
        game: GameLike,
        opponents: Sequence[Player] = ("random",),
        options: Mapping[str, Any] | None = None,
        **flags: Any,
    ) -> None:
        if taken := sorted(flags.keys() & {"games", "precision", "until_clear", "sweep", "tournament"}):
            raise Error(f"an Env plays one table for as long as you like; drop {taken[0]}")
        if isinstance(opponents, str) or callable(opponents):
            raise Error("opponents is a list; put that player in [ ]")
        self._kind, plugins = kind_and_plugins(game, flags)
        self._seed = flags.pop("seed", None)
        self._opponents = list(map(player_word, entries_of(opponents, are_pure=False)))
        self._flags = flag_words({"plugin": plugins}) + flag_words({"options": options, **flags})
        self._seat: Seat | None = None
        self._moves: list[str] = []  # none between games
        self._state: dict[str, Any] = {}

        sample = self._sample(flag_words({"plugin": plugins, "options": options}) + words_on_rules(flags))
        fields = dict.fromkeys(name for state, _ in sample for name in state)
        self._widths = {
            name: room_for(len(list(numbers_in(state.get(name, ())))) for state, _ in sample)
            for name in fields
        }
        self._actions = room_for(len(moves) for _, moves in sample if moves)
        if gymnasium:
            self.action_space = gymnasium.spaces.Discrete(self._actions)
            size = sum(self._widths.values())
            self.observation_space = gymnasium.spaces.Box(-LARGEST, LARGEST, (size,), numpy.int64)

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Begins the next game in which the agent has a choice. A `seed` starts the table afresh."""
        if options:
            raise Error("a game's options cannot change; give them to a new Env")
        seed = self._seed if seed is None and not self._seat else seed
        if gymnasium:
            super().reset(seed=seed)
        if seed is not None or not self._seat:
            self._sit_down(
                self._opponents, self._flags, random.SystemRandom().getrandbits(53) if seed is None else seed
            )
        while self._moves:  # the last game must be played out
            self._play(self._chance.choice(self._moves))
        return self._observation_and_info(self._first_choice())

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Returns the observation, the reward, `terminated`, `truncated` and `info`."""
        if not self._moves:
            raise Error("no game is in play; call reset()")
        told = self._play(self._move_for(action))
        observation, info = self._observation_and_info(told)
        is_cut_off = told.get("unfinished", False)
        return observation, float(told.get("reward", 0)), not self._moves and not is_cut_off, is_cut_off, info

    def close(self) -> None:
        """Ends the table. A `reset` would start another."""
        if self._seat:
            self._seat.close()
        self._seat, self._moves = None, []

    def __enter__(self) -> Env:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _move_for(self, action: Any) -> str:
        if isinstance(action, str):
            if action not in self._moves:
                raise Error(f"{action!r} is no legal move; use one of {self._moves}")
            return action
        actions = max(self._actions, len(self._moves))
        if not isinstance(action, SupportsIndex) or not 0 <= operator.index(action) < actions:
            raise Error(f"there is no action {action}; use 0 to {actions - 1}")
        return self._moves[operator.index(action) % len(self._moves)]

    def _sit_down(self, opponents: list[str], flags: list[str], seed: int) -> None:
        self.close()
        self._chance = random.Random(int(seed))
        self._seat = Seat(
            lambda agent: ["play", self._kind, player_word(agent), *opponents, *flags, f"--seed={seed}"]
        )

    def _sample(self, flags: list[str]) -> list[tuple[dict[str, Any], list[str]]]:
        self._sit_down(["random"] * len(self._opponents), flags, 0)
        sample = []
        for _ in range(SAMPLED_GAMES):
            sample.append((self._first_choice()["state"], self._moves))
            while self._moves and len(sample) < SAMPLED_STEPS:
                sample.append((self._play(self._chance.choice(self._moves))["state"], self._moves))
            if len(sample) >= SAMPLED_STEPS:
                break
        self.close()
        return sample

    def _first_choice(self) -> dict[str, Any]:
        for _ in range(SAMPLED_STEPS):
            told = self._play(None)
            if self._moves:
                return told
        self.close()
        raise Error(f"the agent had no choice in {SAMPLED_STEPS:,} games; an Env needs a game with moves")

    def _play(self, move: str | None) -> dict[str, Any]:
        """Returns the next question, or else the end of the game, which has no moves."""
        assert self._seat
        try:
            if move is not None:
                self._seat.answer(move)
            line = self._seat.read_line()
        except BaseException:
            self.close()  # since the answers could now be out of step
            raise
        is_pig = self._seat.greeting["game"]["kind"] == "pig"
        told = self._told_of_pig(line) if is_pig else told_of_turn_game(line)
        self._moves, self._state = told.get("moves", []), told["state"]
        return told

    def _told_of_pig(self, line: str) -> dict[str, Any]:
        if line.startswith("end "):
            return {"state": self._state, "reward": line.endswith(" won")}
        _, turn_total, own_score, *others = map(int, line.split())
        state = {"own_score": own_score, "other_score": max(others, default=0), "turn_total": turn_total}
        return {"state": state, "moves": ["roll", "hold"]}

    def _observation_and_info(self, told: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        row: list[int] = []
        for name, width in self._widths.items():
            numbers = list(numbers_in(told["state"].get(name, ())))[-width:]
            row += numbers + [0] * (width - len(numbers))
        legal = min(len(self._moves), self._actions)
        mask = [1] * legal + [0] * (self._actions - legal)
        info = {"state": told["state"], "moves": list(self._moves)}
        if not gymnasium:
            return tuple(row), {**info, "action_mask": tuple(mask)}
        return numpy.array(row, numpy.int64), {**info, "action_mask": numpy.array(mask, numpy.int8)}


def words_on_rules(flags: dict[str, Any]) -> list[str]:
    """Leaves out the flags that concern the opponents, since the sample is played against `random`."""
    names = "plugin", "plugins", "no_custom_code", "goal", "sides", "seating", "from_"
    sets = [each for each in flag_words({"set": flags.get("set")}) if not each.startswith("--set=player")]
    return flag_words({name: flags.get(name) for name in names}) + sets


def told_of_turn_game(line: str) -> dict[str, Any]:
    told: dict[str, Any] = json.loads(line[line.index("{"):])
    for key in "seat", "points":
        if key in told:
            told["state"].setdefault(key, told[key])
    return told


def numbers_in(content: Any) -> Iterator[int]:
    if isinstance(content, str):
        yield zlib.crc32(content.encode())
    elif isinstance(content, int):
        yield int(content)
    else:
        for item in content:
            yield from numbers_in(item)


def room_for(lengths: Iterable[int]) -> int:
    """A length that varies in the sample gets twice its longest, since it may grow further."""
    seen = set(lengths)
    return max(*seen, 1) * (1 if len(seen) == 1 else 2)
