"""`breakpoint()` in a bot. pdb runs in the bot's process, and the caller's talks to the user for it."""

from __future__ import annotations

import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from typing import Any

ADDRESS = "DICEGAME_DEBUGGER"


class Debugger:
    """The caller's side."""

    def __enter__(self) -> Debugger:
        self._folder = tempfile.TemporaryDirectory()
        address = os.path.join(self._folder.name, "pdb")
        self.listener = socket.socket(socket.AF_UNIX)
        self.listener.bind(address)
        self.listener.listen()
        self.environment = {ADDRESS: address, "PYTHONBREAKPOINT": f"{__name__}.set_trace"}
        if os.environ.get("PYTHONBREAKPOINT") == "0":
            self.environment = {}
        return self

    def __exit__(self, *_: object) -> None:
        self.listener.close()
        self._folder.cleanup()

    def serve(self, program: subprocess.Popen[bytes]) -> None:
        """Answers one prompt. The program is suspended meanwhile, so that none of its clocks runs."""
        with self.listener.accept()[0] as connection, connection.makefile("r", encoding="utf-8") as said:
            output, newline, prompt = said.read().rpartition("\n")
            print(output, end=newline, flush=True)
            program.send_signal(signal.SIGSTOP)
            try:
                with suppress(EOFError):  # which pdb takes as `quit`
                    connection.sendall(input(prompt).encode() + b"\n")
            finally:
                program.send_signal(signal.SIGCONT)


class Console:
    """The bot's side. It connects for each prompt, and sends all that has been written since the last."""

    def __init__(self) -> None:
        self._unsent = ""

    def write(self, text: str) -> None:
        self._unsent += text

    def flush(self) -> None:
        pass

    def readline(self) -> str:
        with socket.socket(socket.AF_UNIX) as connection, connection.makefile(
            "r", encoding="utf-8"
        ) as answer:
            connection.connect(os.environ[ADDRESS])
            connection.sendall(self._unsent.encode(errors="replace"))
            connection.shutdown(socket.SHUT_WR)
            self._unsent = ""
            return answer.readline()


def set_trace() -> None:
    import pdb

    console: Any = Console()
    pdb.Pdb(stdin=console, stdout=console, nosigint=True).set_trace(sys._getframe(1))
