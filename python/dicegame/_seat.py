"""A seat at a real table, for this process. It is spoken to as a program is: see docs/programs.md."""

from __future__ import annotations

import array
import json
import os
import select
import socket
import subprocess
import sys
import tempfile
import time
import weakref
from contextlib import ExitStack
from typing import Any, Callable

from ._program import Error, Messages, environment, start, stop

ENDLESS = 10**15  # games: the most that a match can have
STAY_AWAKE = 0.0003  # seconds; waking a core takes longer than most answers do

# The program that the engine starts for the seat. It hands its input and output over to us, and waits.
STAND_IN = """
import array, os, socket, sys
caller = socket.socket(socket.AF_UNIX)
caller.connect(sys.argv[1])
caller.sendmsg([b"."], [(socket.SOL_SOCKET, socket.SCM_RIGHTS, array.array("i", [0, 1]))])
os.closerange(0, 2)
caller.recv(1)
"""


class Seat:
    def __init__(self, command_with: Callable[[Any], list[str]]) -> None:
        """`command_with(entry)` gives the words of a `play` command, in which that entry is a player."""
        resources = ExitStack()
        self.close = weakref.finalize(self, resources.close)
        self._unread = b""
        self._messages = Messages()
        resources.callback(self._messages.close)
        try:
            self._take_seat(command_with, resources)
        except BaseException:
            self.close()
            raise

    def _take_seat(self, command_with: Callable[[Any], list[str]], resources: ExitStack) -> None:
        with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
            listener.bind(address := os.path.join(folder, "seat"))
            listener.listen()
            stand_in = [sys.executable, "-IS", "-c", STAND_IN, address]
            entry = {"name": "Agent", "command": stand_in, "episodes": True, "timeout": "8760h"}
            self._output = resources.enter_context(tempfile.TemporaryFile())
            self._process = start(
                [*command_with(entry), f"--games={ENDLESS}", "--format=json", "--quiet"],
                self._messages,
                stdin=subprocess.DEVNULL,
                stdout=self._output,
                env=environment(),
            )
            resources.callback(stop, self._process)
            self._wait_for(listener.fileno())
            connection = resources.enter_context(listener.accept()[0])
        _, [(_, _, descriptors)], _, _ = connection.recvmsg(1, socket.CMSG_SPACE(8), socket.MSG_CMSG_CLOEXEC)
        self._questions, self._answers = array.array("i", descriptors)
        for each in self._questions, self._answers:
            resources.callback(os.close, each)
        resources.callback(self._process.kill)  # first of all, or the seat would forfeit by leaving
        self.greeting = json.loads(self.read_line())

    def read_line(self) -> str:
        while b"\n" not in self._unread:
            self._wait_for(self._questions)
            if not (more := os.read(self._questions, 1 << 16)):
                raise self._why_it_ended()
            self._unread += more
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode()

    def answer(self, move: str) -> None:
        try:
            os.write(self._answers, move.encode() + b"\n")
        except BrokenPipeError:
            raise self._why_it_ended() from None

    def _wait_for(self, source: int) -> None:
        """The program keeps the deadlines of the rules and of the other players."""
        both = select.poll()
        both.register(source, select.POLLIN)
        both.register(self._messages.source, select.POLLIN)
        awake_until = time.perf_counter() + STAY_AWAKE
        while not both.poll(0) and time.perf_counter() < awake_until:
            os.sched_yield()
        while source not in (ready := dict(both.poll())) or self._messages.source in ready:
            if not self._messages.take():
                raise self._why_it_ended()
        self._messages.show()

    def _why_it_ended(self) -> Error:
        while self._messages.take():
            pass
        status = self._process.wait()
        self._output.seek(0)
        faults = [each.get("fault") for each in json.loads(self._output.read() or "{}").get("matches", [])]
        error = self._messages.error(status)
        self.close()
        return Error("{player} forfeited: {cause}".format(**faults[0])) if any(faults) else error
