"""Finds the `dicegame` program, runs it, and passes on what it tells the user."""

from __future__ import annotations

import codecs
import os
import re
import selectors
import shutil
import subprocess
import sys
import tempfile
import time
import tty
from contextlib import ExitStack, suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, Sequence

from . import __version__
from ._debugger import Debugger

PATIENCE = 10  # seconds, for the program to give its version, or to end when it is told to
HOLD_BACK = 0.5  # seconds that a message waits, in case it turns out to be the text of an Error
ERROR_LENGTH = 20_000  # the most characters in that text
STATUS_LINE = re.compile(r"\r([^\r\n]*?)\x1b\[K")
DONE, BAD_INPUT, FORFEIT_OR_UNFINISHED, INTERRUPTED = 0, 2, 3, 130  # exit statuses
ON_FLAGS = "\nIn Python a flag is a keyword, such as game_number=3, and a game's keys go into options={...}."


class Error(Exception):
    """The program refused its input, or the run failed. The text names the cause and the remedy."""

    __module__ = "dicegame"


@lru_cache(maxsize=None)
def program() -> str:
    if "__rules__" in sys.modules:
        raise Error(
            'a file of rules cannot play as it is loaded; put that under `if __name__ == "__main__":`'
        )
    package = Path(__file__).resolve().parent
    in_wheel, in_checkout, installed = "bin", "../../build", "../../../../bin"
    folders = [os.path.normpath(package / each) for each in (in_wheel, in_checkout, installed)]
    wanted = os.environ.get("DICEGAME") or "dicegame"
    found = shutil.which(wanted, path=os.pathsep.join([*folders, *os.get_exec_path()]))
    if not found:
        raise Error(f"the program {wanted} is not found; install it, or set DICEGAME to its path")
    said = subprocess.run([found, "--version"], capture_output=True, text=True, timeout=PATIENCE)
    if (version := (said.stdout or said.stderr).strip()) != f"dicegame {__version__}":
        raise Error(
            f"this package is dicegame {__version__}, and {found} says {version!r}; "
            "install the same version of both, or set DICEGAME to the right program"
        )
    return os.path.abspath(found)


def environment() -> dict[str, str]:
    """Rules and functions run under this interpreter, and so with its packages."""
    return {**os.environ, "DICEGAME_PYTHON": sys.executable}


def main() -> None:
    """The command `dicegame`, as pip installs it."""
    try:
        os.execve(program(), ["dicegame", *sys.argv[1:]], {**environment(), **os.environ})
    except Error as error:
        sys.exit(str(error))


def stop(process: subprocess.Popen[bytes]) -> None:
    """The program's own children end with it, even if it must be killed."""
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(PATIENCE)
    process.kill()
    process.wait()


class Messages:
    """What the program writes on its standard error, which it takes for a terminal so as to show progress."""

    def __init__(self) -> None:
        self.source, self.programs_end = os.openpty()
        tty.setraw(self.programs_end)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._latest = self._held = ""
        self._held_since = 0.0
        self.echo = ""  # what a human has just typed, which the program repeats
        self._status_width = 0
        self._shows_progress = "ipykernel" in sys.modules or sys.stderr.isatty()

    def take(self) -> bool:
        """Returns False once the program has ended."""
        try:
            parts = STATUS_LINE.split(self._decoder.decode(os.read(self.source, 1 << 16)))
        except OSError:  # which is how a terminal ends
            return False
        if not self._held:
            self._held_since = time.monotonic()
        self._held += "".join(parts[::2])
        self._latest = (self._latest + "".join(parts[::2]))[-ERROR_LENGTH:]
        if len(parts) > 1:
            self._show_status(parts[-2])
        return True

    def show(self, after: float = 0) -> None:
        """Passes on what has been held for so many seconds."""
        if self._held and time.monotonic() >= self._held_since + after:
            self._show_status("")
            start = len(self.echo) if self._held.startswith(self.echo) else 0
            print(self._held[start:], end="", file=sys.stderr, flush=True)
            self._held = self.echo = ""

    def take_prompt(self) -> str:
        """The last line, if it waits for a human's answer."""
        before, newline, prompt = self._held.rpartition("\n")
        if not prompt.endswith((": ", "> ")):
            return ""
        self._held = before + newline
        self.show()
        return prompt

    def error(self, status: int) -> Error:
        text = (self._held or self._latest).strip() or f"the program ended with status {status}"
        text = re.sub(r"(?m)^<stdin>[:\d]*: ", "", text)  # a place in the TOML that was made of a dict
        return Error(text + ON_FLAGS if status == BAD_INPUT and re.search(r"\B--[a-z]", text) else text)

    def close(self) -> None:
        self._show_status("")
        os.close(self.source)

    def _show_status(self, line: str) -> None:
        if self._shows_progress and (line or self._status_width):
            print(
                "\r" + line.ljust(self._status_width), end="" if line else "\r", file=sys.stderr, flush=True
            )
            self._status_width = len(line)


def start(arguments: Sequence[str], messages: Messages, **how: Any) -> subprocess.Popen[bytes]:
    """A shell opens our terminal for it, which makes that its controlling one. If we die, it is hung up."""
    terminal = os.ttyname(messages.programs_end)
    try:
        command = ["/bin/sh", "-c", 'exec "$@" 2<>"$0"', terminal, program(), *arguments]
        return subprocess.Popen(command, stderr=messages.programs_end, start_new_session=True, **how)
    finally:
        os.close(messages.programs_end)


def output_of(arguments: Sequence[str], given: str | None = None, folder: str | None = None) -> str:
    """Runs the program to its end, in that folder. `given` is its input, or else a human's answers are."""
    with ExitStack() as stack:
        messages = Messages()
        stack.callback(messages.close)
        debugger = stack.enter_context(Debugger())
        output, source = (stack.enter_context(tempfile.TemporaryFile()) for _ in range(2))
        source.write((given or "").encode())
        source.seek(0)
        process = start(
            arguments,
            messages,
            stdin=subprocess.PIPE if given is None else source,
            stdout=output,
            cwd=folder,
            env={**environment(), **debugger.environment},
        )
        stack.enter_context(process)
        stack.callback(stop, process)
        attend(process, messages, debugger)

        status = process.wait(PATIENCE)
        if status == INTERRUPTED:
            raise KeyboardInterrupt
        if status not in (DONE, FORFEIT_OR_UNFINISHED):
            raise messages.error(status)
        messages.show()
        output.seek(0)
        text = output.read().decode()
    return text


def attend(process: subprocess.Popen[bytes], messages: Messages, debugger: Debugger) -> None:
    """Serves the program until it ends. There is no deadline here, since the program keeps its own."""
    with selectors.DefaultSelector() as selector:
        selector.register(messages.source, selectors.EVENT_READ)
        selector.register(debugger.listener, selectors.EVENT_READ)
        while True:
            ready = [key.fileobj for key, _ in selector.select(HOLD_BACK / 10)]
            if messages.source in ready and not messages.take():
                return
            if debugger.listener in ready:
                messages.show()
                debugger.serve(process)
            if not ready and process.stdin and (prompt := messages.take_prompt()):
                messages.echo = answer(prompt, process.stdin)
            messages.show(after=HOLD_BACK)


def answer(prompt: str, keyboard: IO[bytes]) -> str:
    """By `input`, which also works in a notebook. The end of the input quits the game."""
    try:
        typed = input(prompt) + "\n"
    except EOFError:
        keyboard.close()
        return ""
    os.write(keyboard.fileno(), typed.encode())
    return typed
