"""Each limit at its edge and just past it, under a cap on memory."""

import json
import resource
import subprocess

import pytest

from support import PATIENCE, PROGRAM, scenario

MEMORY = 1500 * 2**20
SIXTEEN = "pig" + " hold-at" * 16


def capped(*args):
    return subprocess.run(
        [PROGRAM, *map(str, args), "--format", "json"],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY)),
    )


def assert_edge(at, past, named):
    assert at.returncode == 0 and json.loads(at.stdout)["complete"], at.stderr
    assert past.returncode == 2 and named in past.stderr, past.stderr


@pytest.mark.parametrize(
    "flags, edge, named",
    [
        ("--games 200 --threads 8 -n {}", 100_000, "100,000"),
        ("--games 20 --sides {}", 1_000_000, "1,000,000"),
        ("--sides 1e6 -n {}", 1000, "throws"),
        ("--games 100 --batch 1048576 -n 1000 --seed {}", 2**63 - 1, "seed"),
        ("--games 3e6 --threads 2 --batch {}", 2**20, "1,048,576"),
        ("--games 1e15 --seed 1 --game-number {}", 10**15 - 1, "999,999,999,999,999"),
        ("--seed 1 --game-number 0 --games {}", 10**15, "1,000,000,000,000,000"),
        ("--games 9 --set player.*.pace={}", 1000, "to 1000"),
        (SIXTEEN + " --games 300 --threads 2 --batch 1048576 --goal {}", 10_000, "10,000"),
        ("pig hold-at hold-at --games 999 --sides {}", 100, "100"),
        ("pig hold-at:{} --games 9 --set game.bust=[] --goal 1e4", 20_000, "20,000"),
        ("pig hold-at --games 9 --set game.max_decisions={}", 10**9, "1,000,000,000"),
    ],
)
def test_a_flag_at_its_edge(flags, edge, named):
    assert_edge(*(capped(*flags.format(value).split()) for value in (edge, edge + 1)), named)


def test_sixteen_seats():
    assert_edge(capped(*SIXTEEN.split()), capped(*SIXTEEN.split(), "hold-at"), "16")


def test_the_largest_file(tmp_path):
    def padded_to(size):
        file = scenario(tmp_path, "race", {}, {})
        file.write_text(file.read_text().ljust(size, "\n"))
        return capped("run", file)

    assert_edge(padded_to(8 * 2**20), padded_to(8 * 2**20 + 1), "8 MiB")


def test_the_heaviest_outcomes(tmp_path):
    def weighing(total):
        outcomes = (
            f'[[game.outcome]]\neffect = "wipe"\n[[game.outcome]]\npoints = 1000\nweight = {total - 1}\n'
        )
        game = {"goal": 10_000, "final_round": True}
        return capped(
            "run",
            scenario(
                tmp_path, "pig", {"strategy": "keep-pace", "count": 16}, game=game, tail=outcomes, games=999
            ),
        )

    assert_edge(weighing(10**9), weighing(10**9 + 1), "1,000,000,000")


def test_too_many_matches_are_refused_with_their_count(tmp_path):
    refused = capped("run", scenario(tmp_path, "race", {"count": 1415}, tail="[tournament]\n"))
    assert refused.returncode == 2 and "1,000,405" in refused.stderr
