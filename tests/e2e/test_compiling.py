"""Plug-ins that are C++ source."""

import json
import re
import signal
import subprocess

import pytest

from support import (
    PATIENCE,
    ROOT,
    dicegame,
    finish,
    in_shell,
    refusal,
    result,
    running,
    scenario,
    unshare,
    wait_until,
    wins,
)

STARTER = (ROOT / "examples/starters/game.cpp").read_text()
NO_COMPILER = {"PATH": "/nowhere"}
SMALL = """#include <dicegame/strategy.hpp>
#include "the limit.hpp"
using dicegame::pig::move;
DICEGAME_PLUGIN(all) {
  all.add_pig_strategy("own", "", [](const dicegame::pig::position& at) {
    return at.turn_total >= limit ? move::hold : move::roll;
  });
}
"""


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("CXXFLAGS", "-O0")
    monkeypatch.chdir(tmp_path)


def small_study(folder, limit):
    (folder / "own.cpp").write_text(SMALL)
    (folder / "the limit.hpp").write_text(f"constexpr int limit = {limit};")
    return ["run", scenario(folder, "pig", "own", "hold-at", games=1000, plugins=["own.cpp"])]


def built_in(limit):
    return wins(result("pig", f"hold-at:{limit}", "hold-at", "--games", 1000, "--seed", 2026))


@pytest.mark.parametrize(
    "starter, table",
    [("game", "mine careful search:5"), ("strategy", "hog mine fixed"), ("actor", "hog restless fixed")],
)
def test_each_starter_compiles_and_plays(tmp_path, starter, table):
    (tmp_path / "mine.cpp").write_text(dicegame("init", starter).stdout)
    assert sum(wins(result("play", *table.split(), "--plugin", "mine.cpp", "--games", 50))[0]) == 50


def test_the_comment_of_the_starter_actor_leads_to_a_hunt_that_says_what_it_left_out(tmp_path):
    source = dicegame("init", "actor").stdout
    (tmp_path / "mine.cpp").write_text(source)
    (tmp_path / "mine.toml").write_text("\n".join(re.findall(r"^//   (\S+ = .*)", source, re.M)))
    said = dicegame(*re.search("`dicegame (.*?)`", source)[1].split()).stdout
    assert "its answers were not compared" in said and "no race" not in said


@pytest.mark.sanitized
def test_a_source_is_compiled_once_and_again_when_a_header_changes(tmp_path):
    study = small_study(tmp_path, 10)
    assert wins(result(*study)) == built_in(10)
    assert wins(result(*study, env=NO_COMPILER)) == built_in(10)
    small_study(tmp_path, 30)
    assert "there is no C++ compiler on the PATH" in refusal(*study, env=NO_COMPILER)
    assert wins(result(*study)) == built_in(30)


def test_runs_at_once_and_damage_do_not_spoil_the_cache(tmp_path):
    study = small_study(tmp_path, 10)
    with running(*study) as one, running(*study) as other:
        finish(one), finish(other)
    [library] = (tmp_path / "cache/dicegame").glob("*.so")
    assert len(list(library.parent.iterdir())) == 2
    assert wins(result(*study, env=NO_COMPILER)) == built_in(10)
    library.write_bytes(library.read_bytes()[:5000])
    assert wins(result(*study)) == built_in(10)


def test_it_works_without_a_cache(tmp_path):
    (tmp_path / "cache").write_text("not a folder")
    assert wins(result(*small_study(tmp_path, 10))) == built_in(10)


@pytest.mark.parametrize("mount", ["size=4k", "noexec"])
def test_it_works_with_a_cache_that_is_full_or_cannot_hold_code(tmp_path, mount):
    (tmp_path / "cache").mkdir()
    script = f'mount -t tmpfs -o {mount} none cache && "$0" "$@" >/dev/null && "$0" "$@" --format json'
    done = in_shell(script, *small_study(tmp_path, 10), cwd=tmp_path, within=unshare("--mount"))
    assert done.stderr == "" and wins(json.loads(done.stdout)) == built_in(10)


def test_with_nowhere_to_hold_code_it_says_so(tmp_path):
    (tmp_path / "cache").mkdir()
    script = 'mount -t tmpfs -o noexec none cache && TMPDIR=cache "$0" "$@"'
    done = in_shell(script, *small_study(tmp_path, 10), cwd=tmp_path, within=unshare("--mount"))
    assert done.returncode == 2 and "noexec mount; set XDG_CACHE_HOME or TMPDIR" in done.stderr


def test_ctrl_c_during_a_compile_leaves_nothing_behind(tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    monkeypatch.setenv("CXX", "sh -c 'mktemp; touch began; sleep 1000'")
    with running(*small_study(tmp_path, 10), preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)) as process:
        wait_until((tmp_path / "began").exists)
        finish(process, -signal.SIGINT, interrupt=True)
    assert [*tmp_path.glob("temporary/*"), *tmp_path.glob("cache/dicegame/*")] == []
    (tmp_path / "cache/dicegame/left by 1.1").mkdir()
    dicegame("cache", "--clear")
    assert list(tmp_path.glob("cache/dicegame/*")) == []


def test_flags_are_split_as_a_shell_splits_them(tmp_path):
    study = small_study(tmp_path, "LIMIT")
    assert wins(result(*study, env={"CXXFLAGS": "-O0 '-DLIMIT=5 + 5'"})) == built_in(10)
    assert "CXXFLAGS cannot be split into words" in refusal(*study, env={"CXXFLAGS": "'-DLIMIT=5"})


@pytest.mark.parametrize("flag", ["-D_GLIBCXX_DEBUG", "-D_GLIBCXX_USE_CXX11_ABI=0", "-fshort-enums"])
def test_another_abi_is_refused_by_its_flag(tmp_path, flag):
    (tmp_path / "own.cpp").write_text("#include <dicegame/strategy.hpp>\nDICEGAME_PLUGIN(all) {}")
    assert f"({flag}), and dicegame with" in refusal("list", "--plugin", "own.cpp", env={"CXXFLAGS": flag})


def test_the_compiler_s_errors_are_shown_and_no_custom_code_runs_none(tmp_path):
    study = small_study(tmp_path, "oops")
    said = refusal(*study)
    assert "the limit.hpp:1:" in said and "oops" in said
    assert "--no-custom-code forbids" in refusal(*study, "--no-custom-code", env=NO_COMPILER)
    assert "that CXX names cannot be run" in refusal(*study, env={"CXX": "no-such-compiler"})


MISTAKES = [
    ("seat_count seats", "seat_count players", "needs the member `dicegame::seat_count seats"),
    ("std::uint8_t seat;", "std::int32_t seat;", "no padding"),
    ("std::array<std::int16_t, 4>", "std::vector<int>", "use std::array"),
    ("std::array<std::int16_t, 4>", "std::array<std::int16_t, 400>", "256 bytes at most"),
    ("state start() const", "state start(int) const", "needs `state start() const`"),
    ("next(const state& at) const", "next(const state& at)", "needs `dicegame::step next("),
    ("void roll(state& at", "void roll(state at", "needs `void roll(state& at"),
    ("void moves(", "void legal_moves(", "needs `void moves("),
    ("void play(state& at, move chosen) const", "void play(state& at, move chosen)", "needs `void play("),
    ("void show(", "void print(", "needs `void show("),
    ("name(move chosen) const", "name(move chosen)", "name the moves"),
    ("option_list& list)", "option_list& list, int)", "declare it as `void options("),
    (
        "enum class move",
        "bool starts_turn(state&) const; enum class move",
        "declare it as `bool starts_turn(",
    ),
    ("[](const mine::state& at)", "[](const mine::state& at, int)", "a strategy takes"),
]


@pytest.mark.parametrize("right, wrong, said", MISTAKES, ids=[each[2] for each in MISTAKES])
def test_a_misdeclared_member_gets_one_sentence(right, wrong, said):
    source = (
        STARTER.replace(right, wrong)
        .replace("seats.after", "dicegame::seat_count{2}.after")
        .replace(", seats)", ")")
        .replace("< seats", "< 2")
    )
    command = ["c++", "-std=c++20", "-fsyntax-only", f"-I{ROOT}/include", "-xc++", "-"]
    told = subprocess.run(command, input=source, capture_output=True, text=True, timeout=PATIENCE).stderr
    errors = [line for line in told.splitlines() if "error" in line]
    assert len(errors) == 1 and said in errors[0] and len(told.splitlines()) < 15, told
