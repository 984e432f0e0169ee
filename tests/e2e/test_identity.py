"""Rules are known by all that decides what they do: to the cache, to checkpoints and to nodes."""

import os
from pathlib import Path

import pytest

from support import dicegame, node, result, scenario, untimed

COIN = """#include <dicegame/game.hpp>
#include <fstream>
#include <thread>
#include <weights.hpp>

int number_in(const char* file) {
  int number = 0;
  std::ifstream{file} >> number;
  return number;
}

struct coin {
  dicegame::seat_count seats{1};
  int heads = 0;
  bool is_slow = false;
  struct state { int shown; };

  void options(dicegame::option_list& list) {
    list.add("is_slow", is_slow, "so slow to solve that the solution is kept");
    list.reads("declared");
    heads = HEADS + more_heads + number_in("declared") + number_in("undeclared");
  }
  state start() const { return {}; }
  dicegame::step next(const state& at) const {
    static bool has_slept = false;
    if (is_slow && at.shown == 3 && !std::exchange(has_slept, true))
      std::this_thread::sleep_for(std::chrono::milliseconds{1100});
    if (at.shown == 0) return dicegame::throw_of(0);
    return at.shown == 1 ? dicegame::won_by(0) : dicegame::won_by_no_one();
  }
  void roll(state& at, auto& dice) const {
    at.shown = 1 + dice.pick({{"heads", heads}, {"tails", 1'000'000}, {"edge", 1}});
  }
  void show(const state& at, auto& field) const { field("shown", at.shown); }
};

DICEGAME_PLUGIN(plugin) {
  plugin.add_game("coin", "", coin{});
  plugin.add_pig_strategy("own", "", [](const dicegame::pig::position& at) {
    return at.turn_total >= HEADS % 100 ? dicegame::pig::move::hold : dicegame::pig::move::roll;
  });
}
"""
CACHE = Path(os.environ["XDG_CACHE_HOME"]) / "dicegame"
USUAL = {"macro": 1_000_020, "header": 0, "declared": 0, "undeclared": 0}
# No sample of games could show the first three, and nothing else shows the last.
CHANGES = {"macro": 1, "header": 1, "declared": 1, "undeclared": 1_000_000}
STUDY = ["play", "coin", "random", "--plugin", "coin.cpp", "--seed", 1, "--games", 100]


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    return tmp_path_factory.mktemp("ours"), tmp_path_factory.mktemp("theirs")


def set_up(folder, change=None, optimise="-O0"):
    """Returns how to run the program there, and the weight of heads."""
    weights = {key: usual + CHANGES[key] * (key == change) for key, usual in USUAL.items()}
    files = {
        "coin.cpp": COIN,
        "elsewhere/weights.hpp": f"constexpr int more_heads = {weights['header']};",
        "declared": str(weights["declared"]),
        "undeclared": str(weights["undeclared"]),
    }
    (folder / "elsewhere").mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)
    flags = {
        "CXXFLAGS": f"{optimise} -DHEADS=WEIGHT -DWEIGHT={weights['macro']}",
        "CPLUS_INCLUDE_PATH": "elsewhere",
    }
    return {"cwd": folder, "env": {**os.environ, **flags}}, sum(weights.values())


def assert_exact(how, heads):
    file = scenario(how["cwd"], "coin", "random", game={"is_slow": True}, plugins=["coin.cpp"])
    found = result("odds", file, **how)["matches"][0]["players"][0]["exact"]
    assert found == pytest.approx(heads / (heads + 1_000_001), abs=1e-9)


def test_each_change_makes_another_game_and_optimising_does_not(folders):
    ours, theirs = folders
    usual, heads = set_up(ours)
    before = set(CACHE.glob("*.solved"))
    assert_exact(usual, heads)
    assert set(CACHE.glob("*.solved")) > before
    saving = [*STUDY, "--checkpoint", ours / "saved"]
    alone = result(*saving, **usual)

    optimised, _ = set_up(theirs, optimise="-O1 -DUNUSED")
    assert result(*saving, **optimised)["timing"]["games"] == 0
    with node("--plugin", "coin.cpp", **optimised) as far:
        assert untimed(result(*STUDY, "--threads", 0, "--node", far.address, **usual)) == untimed(alone)

    for change in CHANGES:
        changed, heads = set_up(theirs, change)
        assert_exact(changed, heads)
        assert result(*saving, **changed)["timing"]["games"] == 100, change
        with node("--plugin", "coin.cpp", **changed) as far:
            for use in [["--threads", 0, "--node", far.address], ["--set", f'player.*.node="{far.address}"']]:
                done = dicegame(*STUDY, *use, status=2 if change in ("macro", "header") else 1, **usual)
                assert 'its copy of the rules of "coin" differs' in done.stderr, change
                assert "forfeit" not in done.stdout


def test_a_node_with_another_build_of_a_strategy_shares_no_study_and_seats_it_with_a_warning(folders):
    study = ["pig", "own", "hold-at", "--plugin", "coin.cpp", "--games", 100]
    differs = 'its copy of the strategy "own" differs from this run\'s; restart it'
    ours, theirs = set_up(folders[0])[0], set_up(folders[1], "macro")[0]
    with node("--plugin", "coin.cpp", **theirs) as far:
        assert differs in dicegame(*study, "--threads", 0, "--node", far.address, status=1, **ours).stderr
        seated = [*study, "--set", f'player.*.node="{far.address}"']
        assert dicegame(*seated, **ours).stderr.count(differs) == 1
        assert "differs" not in dicegame(*seated, **theirs).stderr


def test_a_declared_file_must_be_there(folders):
    how, _ = set_up(folders[0])
    (folders[0] / "declared").unlink()
    assert 'cannot read its file "declared"' in dicegame(*STUDY, status=2, **how).stderr
