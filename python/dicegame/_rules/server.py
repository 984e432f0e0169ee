"""Runs the rules in one file for one thread of the engine, which starts this process."""

from __future__ import annotations

import gc
import os
import sys
import threading
import time
import traceback
from itertools import count
from typing import Any, Callable

from .. import __version__
from .._game import Game
from .._own_code import own_modules
from . import loading
from .chance import ChanceGuard
from .channel import ANSWER, FAULT, HANG, STILL_WORKING, UNSOLVABLE, Channel, Request
from .faults import Fault, explain, last_own_line, line_to_blame
from .packing import Packer
from .questions import Questions
from .stepping import EVERY_THROW, EXAMINE, MOVE, Stepper
from .throwing import Unsolvable

TICK = 0.25  # seconds
AUDITED_REQUESTS, AUDIT_INTERVAL = 2_000, 17  # the first so many are audited, and then one in so many


class Server:
    stepper: Stepper
    questions: Questions

    def __init__(self) -> None:
        self.channel = Channel()
        self.chance = ChanceGuard()
        self.requests_taken = 0
        self.is_playing = False  # and not setting up
        self.patience: float | None = None  # the seconds that one call may take; None between requests
        self.item = 0  # of a request for steps, which is being worked on

    def serve(self, step_seconds: float, start_seconds: float) -> None:
        threading.Thread(target=self.watch_for_hangs, daemon=True).start()
        while request := self.channel.receive():
            self.requests_taken += 1
            self.item = 0
            self.is_playing = not request.question or request.question[0] not in ("load", "seat")
            self.chance.allows_own_seeds = not self.is_playing
            self.patience = step_seconds if self.is_playing else start_seconds
            reply = self.reply_to(request)
            self.patience = None
            sys.stderr.flush()
            self.channel.send(*reply)

    def reply_to(self, request: Request) -> tuple[Any, ...]:
        try:
            if request.question:
                return ANSWER, self.answer(request)
            numbers, tokens = self.make_steps(request)
            return ANSWER, self.stepper.take_definitions(), numbers, tokens
        except Unsolvable as what:
            return UNSOLVABLE, str(what)
        except BaseException as error:
            cause = explain(error, lambda: self.line_of_fault(request) if self.is_playing else "")
            return FAULT, cause, [self.item]

    def answer(self, request: Request) -> object:
        name, *arguments = request.question
        answerer: Callable[..., object] = getattr(self.questions if self.is_playing else self, name)
        return answerer(*request.values, *arguments)

    def load(self, path: str) -> object:
        before = own_modules()
        games = loading.games_in(path)
        self.games: dict[str, type[Game]] = {loading.kind_of(each): each for each in games}
        self.packer = Packer(loading.classes_in_states(games))
        imported = [file for name, file in own_modules().items() if name not in (*before, loading.MODULE)]
        return {"version": __version__, "files": imported, "games": list(map(loading.describe, games))}

    def seat(self, kind: str, options: dict[str, Any], seats: int) -> object:
        """Returns the files that the rules read."""
        game = loading.seated(self.games[kind], options, seats)
        self.stepper = Stepper(game, self.packer)
        self.questions = Questions(self.stepper)
        return getattr(game, "_files_read", [])

    def make_steps(self, request: Request) -> tuple[list[int], list[int]]:
        stepper, given, values = self.stepper, request.numbers, request.values
        numbers: list[int] = []
        tokens: list[int] = []
        if given[0] == EVERY_THROW:
            stepper.throw_every_way(values[0], numbers, tokens)
        else:
            for self.item, kind, by, state in zip(count(), given[::2], given[1::2], values):
                stepper.step(kind, by, state, numbers, tokens)
        if self.requests_taken < AUDITED_REQUESTS or self.requests_taken % AUDIT_INTERVAL == 0:
            self.audit_first_step(request, numbers, tokens)
        return numbers, tokens

    def audit_first_step(self, request: Request, all_numbers: list[int], all_tokens: list[int]) -> None:
        """The engine's own audit cannot see these faults, since it asks only once about each step."""
        self.item = 0
        numbers: list[int] = []
        tokens: list[int] = []
        self.stepper.step(request.numbers[0], request.numbers[1], request.values[0], numbers, tokens)
        if all_numbers[: len(numbers)] != numbers or all_tokens[: len(tokens)] != tokens:
            remedy = "keep all that changes in the state, and take all chance from `dice`"
            member = getattr(
                self.stepper.game, {EXAMINE: "next", MOVE: "play"}.get(request.numbers[0], "roll")
            )
            raise Fault("gave two results for one position and the same dice", remedy, member)
        last = self.stepper.pack(self.stepper.at)
        if tokens[-len(last):] != last:
            raise Fault(
                "changed the state in `next`, `moves` or `observe`", "only `play` and `roll` may do that"
            )

    def line_of_fault(self, request: Request) -> str:
        def is_sound() -> bool:
            try:
                return bool(self.stepper.pack(self.stepper.at))
            except Fault:
                return False

        item, self.stepper.at, self.requests_taken = self.item, None, 0  # so that it is audited again
        step = Request(None, request.numbers[2 * item:][:2], request.values[item:][:1])
        line = line_to_blame(
            lambda: self.answer(request) if request.question else self.make_steps(step), is_sound
        )
        self.item = item
        return line

    def watch_for_hangs(self) -> None:
        """It counts its own ticks, so that a suspended run is no hang."""
        seen, stalled = None, 0.0
        while True:
            time.sleep(TICK)
            now = self.requests_taken, getattr(getattr(self, "stepper", None), "steps_made", 0)
            patience = self.patience
            stalled = stalled + TICK if now == seen and patience is not None else 0
            seen = now
            if patience is None:
                continue
            if stalled < patience:
                self.channel.send(STILL_WORKING)
                continue
            stack = traceback.extract_stack(sys._current_frames()[threading.main_thread().ident or 0])
            self.channel.send(
                HANG, f"did not return within {patience:g} s{last_own_line(stack)}", [self.item]
            )
            os._exit(1)


def refuse_breakpoint() -> None:
    raise Fault("called breakpoint()", "print instead, or make the class yourself and call its methods")


def main() -> None:
    sys.breakpointhook = refuse_breakpoint
    gc.set_threshold(50_000)  # a batch makes thousands of lists, and none is in a cycle
    Server().serve(*map(float, sys.argv[2:]))
