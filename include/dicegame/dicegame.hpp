// Runs scenarios from your own program. docs/strategies.md has an example. Everything here throws bad_input
// or run_failure.
#pragma once

#include <dicegame/error.hpp>
#include <dicegame/strategy.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace dicegame {
namespace detail {
struct library;
struct finished_run;
} // namespace detail

/// What to play. It is checked when it is run.
class scenario {
public:
  static scenario load(const std::filesystem::path& file);

  /// Paths in it are relative to the current folder.
  static scenario parse(std::string toml);

  /// An empty table for a game, such as "pig".
  static scenario of(const std::string& game);

  scenario& add_player(const std::string& name, const std::string& strategy);

  /// Like `--set PATH=VALUE`.
  scenario& set(std::string path, std::string value);

private:
  friend struct detail::library;
  scenario() = default;

  std::string text_;
  std::string name_ = "the scenario";
  std::filesystem::path folder_;
  std::vector<std::pair<std::string, std::string>> settings_;
};

struct run_options {
  std::optional<int> threads = {};     // by default, the cores that this process may use
  bool exact = false;                  // like `run --exact`
  std::vector<std::string> nodes = {}; // HOST:PORT of each that shares the games
  std::optional<std::filesystem::path> tls = {};
};

/// The fields mean what they do in docs/results.md, where `json()` has the rest.
class outcome {
public:
  struct player {
    std::string name;
    std::uint64_t wins = 0;
    double win_rate = 0;
    double low = 0; // of its 95% interval
    double high = 1;
    std::optional<double> exact = {};
    std::optional<std::string> fault = {}; // why it forfeited
    std::uint64_t shared_wins = 0;
    std::optional<double> mean_points = {};
    std::optional<double> mean_payoff = {};
  };

  struct match {
    std::uint64_t id = 0;
    std::string status;
    std::uint64_t games = 0;
    std::uint64_t unfinished = 0;
    std::vector<player> players = {};
  };

  std::uint64_t seed = 0;
  bool complete = true;
  std::vector<match> matches;

  std::string text() const;
  std::string json() const;

private:
  friend struct detail::library;
  outcome() = default;

  std::shared_ptr<const detail::finished_run> whole_;
};

/// `players` are strategies and games of your own, beside the built-in ones. If a player's code hangs the
/// outcome is not complete, and that code keeps a thread busy until the process ends.
outcome run(const scenario& table, const registry& players = {}, const run_options& options = {});

/// Exact figures alone: nothing is simulated.
outcome odds(const scenario& table, const registry& players = {});

/// Does what `dicegame node --listen HOST:PORT` does, with your players too. It ends only by throwing.
[[noreturn]] void serve(const std::string& listen, const registry& players = {},
                        const std::optional<std::filesystem::path>& tls = {});

} // namespace dicegame
