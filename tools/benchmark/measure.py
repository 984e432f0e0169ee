"""Times whole processes in turn, so that a noisy machine slows all of them alike."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass

ROUNDS = 5
PATIENCE = 1200

Command = Sequence[object]


@dataclass
class Sample:
    seconds: float
    megabytes: float
    output: str


def run(command: Command, given: bytes = b"") -> Sample:
    with tempfile.NamedTemporaryFile("r") as memory, tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        subprocess.run(
            ["time", "-f", "%M", "-o", memory.name, *map(str, command)],
            input=given,
            stdout=output,
            stderr=subprocess.PIPE,
            check=True,
            timeout=PATIENCE,
        )
        seconds = time.perf_counter() - start
        output.seek(0)
        return Sample(seconds, int(memory.read()) / 1024, output.read())


class Race:
    """Each command's samples, from rounds in which all of them ran."""

    def __init__(self, commands: Sequence[Command], given: bytes = b"", rounds: int = ROUNDS) -> None:
        self.rounds = [[run(command, given) for command in commands] for _ in range(rounds)]

    def speed_up(self, of: int, over: int = 0) -> float:
        return statistics.median(each[over].seconds / each[of].seconds for each in self.rounds)

    def seconds(self, of: int) -> float:
        return statistics.median(each[of].seconds for each in self.rounds)

    def megabytes(self, of: int) -> float:
        return max(each[of].megabytes for each in self.rounds)

    def output(self, of: int) -> str:
        return self.rounds[-1][of].output
