"""Makes the steps of one game for the engine, which remembers them. scripting/messages.hpp has the layout."""

from __future__ import annotations

from typing import Any, Callable

from .._game import Game, no_seat
from .._steps import Step
from .faults import Fault, whole
from .loading import takes_more
from .packing import MOVE_ROOM, Packer
from .shapes import quicker_for
from .throwing import Call, EveryThrow, SeededDice

EXAMINE, MOVE, THROW, EVERY_THROW = range(4)
FIRST_OUTCOME, NEXT_OUTCOME = range(2)  # of EVERY_THROW
STEP_KINDS = "choice", "dice", "won", "shared", "by_points", "secret_choice", "secret_dice"
CHOICES, ENDINGS = {"choice", "secret_choice"}, {"won", "shared", "by_points"}
LEGAL_MOVES = 1_024


class Stepper:
    """Each step starts from tokens, so nothing that they leave out can reach a later one."""

    def __init__(self, game: Game, packer: Packer) -> None:
        self.game: Any = game
        self.packer = packer
        self.pack: Callable[[object], list[int]] = packer.pack  # these two are for states
        self.unpack: Callable[[list[int]], Any] = self._unpack_first
        self.at: object = None  # the state that the rules were last handed to change
        self.steps_made = 0

        # Few positions differ in their facts, and few steps in their effects. So each is sent once.
        self._new_facts: list[object] = []
        self._new_effects: list[object] = []
        self._fact_numbers: dict[object, int] = {}
        self._effect_numbers: dict[object, int] = {}
        self._offered: list[list[int]] = []  # the moves of all the facts, in order

        self._effects: list[Any] = []  # these two are of the step that is being made
        self._results: list[int] = []
        self._dice = SeededDice(self._effects, self._results)
        self._roll = self._with_score("roll")
        self._play = self._with_score("play")
        self._moves = getattr(game, "moves", lambda _: ())
        self._starts_turn = getattr(game, "starts_turn", None)
        self._observe = getattr(game, "observe", None)
        self._has_secrets = hasattr(game, "hide")

    def step(self, kind: int, by: int, state: list[int], numbers: list[int], tokens: list[int]) -> None:
        """Adds its outcome to `numbers` and `tokens`. It is in one piece, since calls cost time."""
        effects, results = self._effects, self._results
        self.steps_made += 1
        effects.clear()
        results.clear()
        at = self.at = self.unpack(state)
        if kind == MOVE:
            returned = self._play(at, self.packer.unpack(self._offered[by]))
        elif kind == THROW:
            self._dice.stream = by
            returned = self._roll(at, self._dice)
        elif kind == EVERY_THROW:
            if by == FIRST_OUTCOME:
                self._every_throw = EveryThrow(effects, results)
            returned = self._roll(at, self._every_throw)
        else:
            returned = None
        if returned is not None:
            require_none(returned, "play" if kind == MOVE else "roll")
        after = self.pack(at)
        tokens += after
        if self._observe and kind != EXAMINE:
            self._observe(self.unpack(state), at, self._note)

        step = self.game.next(at)
        if type(step) is not Step:
            raise Fault(
                f"returned {step!r:.60} from `next`", "return dicegame.choice_of(seat) or another step"
            )
        what, who = step
        is_choice = what in CHOICES
        moves = self.moves(at) if is_choice else None
        starts_turn = self._starts_turn is not None and what not in ENDINGS and bool(self._starts_turn(at))
        facts = step, starts_turn, moves if type(moves) is not tuple else self._key_of(moves)
        numbers += (
            self._fact_numbers.get(facts) or self._define_facts(facts, moves or ()),
            self._effect_numbers.get(tuple(effects)) or self._define_effects(),
        )
        numbers += results
        if is_choice and self._has_secrets:
            tokens += self.view(after, who)

    def throw_every_way(self, state: list[int], numbers: list[int], tokens: list[int]) -> None:
        self.step(EVERY_THROW, FIRST_OUTCOME, state, numbers, tokens)
        while self._every_throw.advance():
            self.step(EVERY_THROW, NEXT_OUTCOME, state, numbers, tokens)

    def take_definitions(self) -> object:
        both = [self._new_facts, self._new_effects]
        self._new_facts, self._new_effects = [], []
        return both if any(both) else None

    def view(self, state: list[int], seat: int) -> list[int]:
        self.at = self.unpack(state)
        require_none(self.game.hide(self.at, seat), "hide")
        return self.pack(self.at)

    def guess(self, state: list[int], seat: int, stream: int) -> tuple[list[object], list[int]]:
        self._begin(state)
        self._dice.stream = stream
        require_none(self.game.guess(self.at, seat, self._dice), "guess")
        return self._described_effects(), self.pack(self.at)

    def notes(self, before: list[int], after: list[int]) -> list[object]:
        self._begin(after)
        self.game.observe(self.unpack(before), self.at, self._note)
        return self._described_effects()

    def moves(self, at: object) -> range | tuple[object, ...]:
        moves = self._moves(at)
        if type(moves) is range:
            return moves
        if moves is None or isinstance(moves, (set, frozenset, str)):
            raise Fault(f"returned {moves!r:.60} from `moves`", "return a list of them")
        return tuple(moves)

    def packed(self, moves: range | tuple[object, ...]) -> tuple[tuple[int, ...], ...]:
        if len(moves) > LEGAL_MOVES:
            raise Fault(f"offered more than the limit of {LEGAL_MOVES:,} moves", "split the choice into two")
        return tuple(tuple(self.packer.pack(each, MOVE_ROOM)) for each in moves)

    def _with_score(self, name: str) -> Any:
        """That member, if the game has it, as a function of two parameters."""
        member: Any = getattr(self.game, name, None)
        if member and takes_more(type(self.game), name):
            return lambda at, other: member(at, other, self._score)
        return member

    def _unpack_first(self, state: list[int]) -> Any:
        self.pack, self.unpack = quicker_for(state, self.packer)
        return self.unpack(state)

    def _begin(self, state: list[int]) -> None:
        self._effects.clear()
        self._results.clear()
        self.at = self.unpack(state)

    def _key_of(self, moves: tuple[object, ...]) -> object:
        """Equal only if they pack alike, and if possible without packing them."""
        types = tuple(map(type, moves))
        return (moves, types) if self.packer.flat_types.issuperset(types) else self.packed(moves)

    def _define_facts(self, facts: tuple[Step, bool, object], moves: range | tuple[object, ...]) -> int:
        (what, who), starts_turn, _ = facts
        if what not in ("shared", "by_points") and not 0 <= who < self.game.seats:
            raise Fault(f"named seat {who}, which is not there", "seats count from 0")
        if what.startswith("secret") and not self._has_secrets:
            raise Fault("made a step secret, but hide nothing", "add `def hide(self, at, seat):`")
        if what in CHOICES and not moves:
            raise Fault("gave a seat the choice, and offered it no move", "let `next` pass over that seat")
        packed = self.packed(moves)
        self._offered += map(list, packed)
        self._new_facts.append([STEP_KINDS.index(what), whole(who), starts_turn, packed])
        return self._fact_numbers.setdefault(facts, len(self._fact_numbers) + 1)

    def _define_effects(self) -> int:
        self._new_effects.append(self._described_effects())
        return self._effect_numbers.setdefault(tuple(self._effects), len(self._effect_numbers) + 1)

    def _described_effects(self) -> list[object]:
        return [each.effect if isinstance(each, Call) else each for each in self._effects]

    def _note(self, name: str, seat: int = no_seat, amount: int = 1) -> None:
        self._effects.append(("note", str(name), whole(seat), whole(amount)))

    def _score(self, seat: int, points: int, label: str = "") -> None:
        self._effects.append(("score", str(label), whole(seat), whole(points)))


def require_none(returned: object, member: str) -> None:
    if returned is not None:
        raise Fault(
            f"returned {returned!r:.60} from `{member}`", "change the state that it is handed instead"
        )
