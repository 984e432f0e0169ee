"""The pipes to the engine. scripting/messages.hpp has the layout of a message."""

from __future__ import annotations

import faulthandler
import json
import os
import signal
import struct
import sys
import threading
from array import array
from typing import Any, NamedTuple, Sequence

HEADER = struct.Struct("4I")
ANSWER, STILL_WORKING, FAULT, HANG, UNSOLVABLE = range(5)


class Request(NamedTuple):
    question: Any  # None if it asks for steps
    numbers: list[int]
    values: list[list[int]]  # each state or move


class Channel:
    def __init__(self) -> None:
        """Takes the standard streams for itself, so that the rules may print."""
        self._requests, self._replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")
        self._sending = threading.Lock()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        faulthandler.enable()
        faulthandler.register(signal.SIGINT, all_threads=True)  # which the engine sends before it gives up

    def receive(self) -> Request | None:
        header = self._requests.read(HEADER.size)
        if not header:
            return None
        _, text_bytes, number_count, token_count = HEADER.unpack(header)
        question = json.loads(self._requests.read(text_bytes).decode()) if text_bytes else None
        numbers = array("Q", self._requests.read(8 * number_count)).tolist()
        tokens = array("h", self._requests.read(2 * token_count)).tolist()
        values, start = [], 0
        while start < token_count:
            end = start + 1 + tokens[start]
            values.append(tokens[start:end])
            start = end
        return Request(question, numbers, values)

    def send(
        self, kind: int, content: object = None, numbers: Sequence[int] = (), tokens: Sequence[int] = ()
    ) -> None:
        text = b"" if content is None else json.dumps(content, ensure_ascii=False).encode(errors="replace")
        header = HEADER.pack(kind, len(text), len(numbers), len(tokens))
        rest = struct.pack(f"={len(numbers)}Q{len(tokens)}h", *numbers, *tokens)
        with self._sending:
            self._replies.write(header + text + rest)
            self._replies.flush()
