#pragma once

#include "base/text.hpp"
#include "config/scenario.hpp"
#include "tests/scratch_folder.hpp"

#include <dicegame/error.hpp>
#include <gmock/gmock.h>

#include <cstdlib>
#include <fstream>

namespace dicegame::config {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// Two lines each.
inline const std::string race_game = "[game]\nkind = 'race'\n";
inline const std::string pig_game = "[game]\nkind = 'pig'\n";

/// Three lines each.
inline const std::string ada = "[[player]]\nname = 'Ada'\nstrategy = 'hold-at'\n";
inline const std::string grace = "[[player]]\nname = 'Grace'\nstrategy = 'keep-pace'\n";

inline setting set(const std::string& path, const std::string& text) {
  return {path, text, "--set"};
}

inline checked_scenario read_source(source written, const std::vector<setting>& settings = {}) {
  catalogue strategies;
  return read(std::move(written), strategies, {settings});
}

inline checked_scenario read_text(const std::string& text, const std::vector<setting>& settings = {}) {
  return read_source(load_text(text, "s.toml", "/"), settings);
}

inline plan plan_of(const std::string& text, const std::vector<setting>& settings = {}) {
  return read_text(text, settings).plan_with(1);
}

/// Empty if it throws nothing.
template <class Action>
std::string refusal(Action action) {
  try {
    action();
    return "";
  } catch (const bad_input& problem) {
    return problem.what();
  }
}

inline std::string errors_in(const std::string& text, const std::vector<setting>& settings = {}) {
  return refusal([&] { read_text(text, settings); });
}

/// One line, which starts with `start` and has a remedy.
inline void expect_one_error(const std::string& text, const std::string& start,
                             const std::vector<setting>& settings = {}) {
  const std::string errors = errors_in(text, settings);
  EXPECT_THAT(errors, StartsWith(start));
  EXPECT_THAT(errors, HasSubstr("; "));
  EXPECT_THAT(errors, testing::Not(HasSubstr("\n")));
}

inline std::vector<std::string> names_in(const match& game) {
  std::vector<std::string> names;
  names.reserve(game.players.size());
  for (const player& each : game.players) names.push_back(each.name);
  return names;
}

inline std::string options_of(const match& game, std::size_t player) {
  return to_toml(game.players.at(player).plays->options);
}

inline std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

/// Its name has characters that mean something in a file pattern.
} // namespace dicegame::config
