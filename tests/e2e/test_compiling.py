"""Plug-ins that are C++ source."""

import subprocess

import pytest

from support import ROOT, dicegame, finish, node, refusal, result, running, scenario, untimed, wins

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


def test_the_compiler_s_errors_are_shown_and_no_custom_code_runs_none(tmp_path):
    study = small_study(tmp_path, "oops")
    said = refusal(*study)
    assert "the limit.hpp:1:" in said and "oops" in said
    assert "--no-custom-code forbids" in refusal(*study, "--no-custom-code", env=NO_COMPILER)
    assert "that CXX names cannot be run" in refusal(*study, env={"CXX": "no-such-compiler"})


def test_two_versions_of_the_rules_never_mix(tmp_path):
    for folder, text in [
        ("ours", STARTER),
        ("same", STARTER),
        ("other", STARTER.replace("face != 1", "face != 2")),
    ]:
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "mine.cpp").write_text(text)
    assert "held in 300 random games at 4 seats" in dicegame("check", "ours/mine.cpp").stdout
    study = ["play", "mine", "careful", "random", "--games", 500, "--seed", 1, "--plugin"]
    ours = result(*study, "ours/mine.cpp", "--checkpoint", "saved")
    with node("--plugin", "same/mine.cpp") as same, node("--plugin", "other/mine.cpp") as other:
        assert untimed(result(*study, "ours/mine.cpp", "--threads", 0, "--node", same.address)) == untimed(
            ours
        )
        for use in [["--node", other.address], ["--set", f'player.*.node="{other.address}"']]:
            assert f'{other.address}: its copy of the rules of "mine" differs' in refusal(
                *study, "ours/mine.cpp", *use
            )
    assert result(*study, "same/mine.cpp", "--checkpoint", "saved")["timing"]["games"] == 0
    assert result(*study, "other/mine.cpp", "--checkpoint", "saved")["timing"]["games"] == 500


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
    )
    command = ["c++", "-std=c++20", "-fsyntax-only", f"-I{ROOT}/include", "-xc++", "-"]
    told = subprocess.run(command, input=source, capture_output=True, text=True).stderr
    errors = [line for line in told.splitlines() if "error" in line]
    assert len(errors) == 1 and said in errors[0] and len(told.splitlines()) < 15, told
