// Strategies in C++: a function from a position to a move. docs/strategies.md is the tutorial.
#pragma once

#include <dicegame/detail/abi.hpp>
#include <dicegame/detail/loops.hpp>
#include <dicegame/options.hpp>
#include <dicegame/position.hpp>
#include <dicegame/version.hpp>

#include <any>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace dicegame {

/// What a custom actor asks for. See <dicegame/actor.hpp>.
struct actor_traits {
  bool batches = false; // many games in one message
  bool endings = false; // a message for each game that ends
  bool pure = false;    // its answers depend on the question alone
};

namespace detail {

using race_weights = std::function<std::vector<int>(int sides)>;

enum class form {
  pig_moves,
  pig_chances,
  race_throws,
  race_die,
  turn_moves,
  actor,
  human,
  optimal,
  best_response,
  random,
  search,
  learned
};

struct strategy {
  std::string game;
  std::string name;
  std::string summary;
  form kind;
  actor_traits traits = {};
  std::vector<option> options = {};
  std::function<std::any(const option_values&)> make = {}; // `kind` tells what it makes
  std::string game_type = {};                              // of the turn game that it was compiled for
  std::function<std::vector<std::string>(const option_values&)> files_read = {};
};

/// `wrap` turns a copy of `player`, with its options set, into what the engine calls.
template <class Player, class Wrap>
strategy with_options(strategy entry, Player player, Wrap wrap) {
  entry.options = option_list::apply({}, player);
  entry.make = [player, wrap](const option_values& values) {
    auto configured = player;
    std::vector<std::string> files;
    option_list::apply(values, configured, &files);
    return std::any{wrap(std::move(configured))};
  };
  entry.files_read = [player](const option_values& values) {
    auto configured = player;
    std::vector<std::string> files;
    option_list::apply(values, configured, &files);
    return files;
  };
  return entry;
}

struct built_in;
struct turn_game_entry;

} // namespace detail

/// The players and games that a plug-in or a program adds to the built-in ones.
///
/// A strategy that can be called as const is pure: it may sit at many tables at once, and it gets
/// exact odds. Any other may keep state, and gets one fresh copy for each match.
class registry {
public:
  /// `strategy(const pig::position&)` returns a pig::move or a pig::hold_chance.
  template <class Strategy>
  void add_pig_strategy(std::string name, std::string summary, Strategy strategy) {
    using answer = std::invoke_result_t<Strategy&, const pig::position&>;
    constexpr bool moves = std::is_same_v<answer, pig::move>;
    constexpr bool pure = std::is_invocable_v<const Strategy&, const pig::position&>;
    static_assert(moves || std::is_same_v<answer, pig::hold_chance>,
                  "a Pig strategy returns dicegame::pig::move or dicegame::pig::hold_chance");
    const auto kind = moves ? detail::form::pig_moves : detail::form::pig_chances;
    add(detail::with_options(
        {"pig", std::move(name), std::move(summary), kind, {.pure = pure}}, std::move(strategy),
        [](Strategy chosen) -> std::function<void(const detail::pig_columns&, answer*)> {
          return [chosen = std::move(chosen)](const detail::pig_columns& given, answer* answers) mutable {
            using called = std::conditional_t<pure, const Strategy, Strategy>;
            detail::answer_batch<called>(chosen, given, answers);
          };
        }));
  }

  /// `strategy(race::attempt&)` throws once and returns the face.
  template <class Strategy>
  void add_race_strategy(std::string name, std::string summary, Strategy strategy) {
    constexpr bool pure = std::is_invocable_v<const Strategy&, race::attempt&>;
    add(detail::with_options(
        {"race", std::move(name), std::move(summary), detail::form::race_throws, {.pure = pure}},
        std::move(strategy), [](Strategy chosen) -> detail::race_throw_loop {
          return [chosen](race::attempt& race, std::int64_t most) mutable {
            return detail::throw_until_target(chosen, race, most);
          };
        }));
  }

  /// `die(int sides)` returns a whole weight for each face, or none for a fair die. We throw it, so it runs
  /// on the vector path and gets exact odds.
  template <class Die>
  void add_race_die(std::string name, std::string summary, Die die) {
    add(detail::with_options(
        {"race", std::move(name), std::move(summary), detail::form::race_die, {.pure = true}}, std::move(die),
        [](Die chosen) { return detail::race_weights{std::move(chosen)}; }));
  }

  /// These two need <dicegame/game.hpp>. A strategy takes the state of `Game`, or a `choice<Game>`, and
  /// returns a move. `game` is the name that `Game` was added under.
  template <class Game>
  void add_game(const std::string& name, const std::string& summary, Game game);
  template <class Game, class Strategy>
  void add_strategy(std::string game, std::string name, std::string summary, Strategy strategy);

  /// This needs <dicegame/game_actor.hpp>.
  template <class Game, class Actor>
  void add_actor(std::string game, std::string name, std::string summary, Actor actor,
                 actor_traits traits = {});

  /// These two need <dicegame/actor.hpp>, which describes them.
  template <class Actor>
  void add_pig_actor(std::string name, std::string summary, Actor actor, actor_traits traits = {});
  template <class Actor>
  void add_race_actor(std::string name, std::string summary, Actor actor, actor_traits traits = {});

private:
  friend class catalogue;
  friend struct detail::built_in;

  void add(detail::strategy entry) { strategies_.push_back(std::move(entry)); }

  std::vector<detail::strategy> strategies_;
  std::vector<std::shared_ptr<const detail::turn_game_entry>> games_;
};

} // namespace dicegame

/// Opens the function in which a plug-in adds its players and games:
/// `DICEGAME_PLUGIN(players) { players.add_...; }`
#define DICEGAME_PLUGIN(players)                                                                             \
  extern "C" [[gnu::visibility("default")]] const char* dicegame_plugin_version() {                          \
    return DICEGAME_VERSION;                                                                                 \
  }                                                                                                          \
  extern "C" [[gnu::visibility("default")]] const char* dicegame_plugin_abi() {                              \
    return dicegame::detail::abi;                                                                            \
  }                                                                                                          \
  extern "C" [[gnu::visibility("default")]] void dicegame_plugin_players(dicegame::registry&(players))
