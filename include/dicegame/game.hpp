// Turn games, in which one player acts at a time. docs/games.md lists the members of a game.
#pragma once

#include <dicegame/detail/turn_loops.hpp>
#include <dicegame/detail/typed_rules.hpp>
#include <dicegame/game/counting.hpp>
#include <dicegame/game/pool.hpp>
#include <dicegame/game/showing.hpp>
#include <dicegame/game/step.hpp>
#include <dicegame/strategy.hpp>

#include <cstring>
#include <typeinfo>

namespace dicegame {

/// What a player of `Game` is shown when it has two moves or more to choose from.
template <class Game>
struct choice {
  using move = detail::move_of<Game>;

  const Game& rules;
  const typename Game::state& at; // in a game that hides, as this seat sees it
  std::span<const move> moves;    // in the order that the rules offered them
  int seat;
  std::span<const int> points; // of each seat, in a game that scores them

  /// The place of `chosen` in `moves`, or `moves.size()` if it is not legal.
  std::size_t index_of(const move& chosen) const {
    if constexpr (std::is_integral_v<move>) { // whole numbers are often offered in a run, such as 1 to 10
      const std::size_t guess = static_cast<std::size_t>(chosen) - static_cast<std::size_t>(moves.front());
      if (guess < moves.size() && moves[guess] == chosen) return guess;
    }
    std::size_t index = 0;
    while (index < moves.size() && std::memcmp(&moves[index], &chosen, sizeof(move)) != 0) ++index;
    return index;
  }

  /// The first of the moves with the highest `worth(move)`.
  const move& best_by(auto worth) const {
    const move* best = &moves.front();
    auto most = worth(*best);
    for (const move& each : moves.subspan(1)) {
      const auto its = worth(each);
      if (most < its) {
        most = its;
        best = &each;
      }
    }
    return *best;
  }
};

namespace detail {

template <class Game>
std::string type_of_game() {
  std::string type = typeid(Game).name();
  for (const std::size_t bytes : {sizeof(Game), sizeof(state_of<Game>), sizeof(move_of<Game>)})
    type.append(" ").append(std::to_string(bytes));
  return type;
}

template <class Game>
std::unique_ptr<turn_game> make_turn_game(Game game) {
  using rules = typed_rules<Game>;
  return std::make_unique<turn_game_of<rules>>(std::make_unique<const rules>(std::move(game)));
}

template <class Game>
choice<Game> choice_at(const void* rules, const turn_questions& asked, std::size_t index) {
  const Game& game = *static_cast<const Game*>(rules);
  const turn_questions::head& head = asked.heads[index];
  return {game,
          bytes_as<state_of<Game>>(asked.states.data(), index),
          {&bytes_as<move_of<Game>>(asked.moves.data(), head.first_move), head.move_count},
          head.seat,
          {asked.points.data() + index * asked.scored_seats, asked.scored_seats}};
}

/// A strategy takes the whole choice, or only the state.
template <class Strategy, class Game>
concept takes_choice = std::is_invocable_r_v<move_of<Game>, Strategy&, const choice<Game>&>;
template <class Strategy, class Game>
concept plays =
    takes_choice<Strategy, Game> || std::is_invocable_r_v<move_of<Game>, Strategy&, const state_of<Game>&>;

template <class Game, class Strategy>
[[gnu::always_inline]] inline void choose_each(Strategy& strategy, const void* rules,
                                               const turn_questions& asked, std::size_t first,
                                               std::size_t end, move_index* chosen) {
  for (std::size_t index = first; index < end; ++index) {
    const choice<Game> shown = choice_at<Game>(rules, asked, index);
    if constexpr (takes_choice<Strategy, Game>)
      chosen[index] = static_cast<move_index>(shown.index_of(strategy(shown)));
    else
      chosen[index] = static_cast<move_index>(shown.index_of(strategy(shown.at)));
  }
}

#ifdef __x86_64__
template <class Game, class Strategy>
[[gnu::target("avx2,bmi,bmi2,popcnt")]] void choose_with_avx2(Strategy& strategy, const void* rules,
                                                              const turn_questions& asked, std::size_t first,
                                                              std::size_t end, move_index* chosen) {
  choose_each<Game>(strategy, rules, asked, first, end, chosen);
}
#endif

// Unlike the rules, a strategy is not flattened into its loop, since a large one would take minutes to
// compile.
template <class Game, class Strategy>
void choose_moves(Strategy& strategy, const turn_game& game, const turn_questions& asked, std::size_t first,
                  std::size_t count, move_index* chosen) {
#ifdef __x86_64__
  if (game.instructions == instruction_set::avx2 || game.instructions == instruction_set::avx512)
    return choose_with_avx2<Game>(strategy, game.rules(), asked, first, first + count, chosen);
#endif
  choose_each<Game>(strategy, game.rules(), asked, first, first + count, chosen);
}

} // namespace detail

template <class Game>
void registry::add_game(const std::string& name, const std::string& summary, Game game) {
  if constexpr (detail::is_well_shaped<Game>()) {
    const auto make = [game](const detail::option_values& values, int seats) {
      Game configured = game;
      configured.seats.set(seats);
      std::vector<std::string> files_read;
      option_list::apply(values, configured, &files_read);
      std::unique_ptr<detail::turn_game> made = detail::make_turn_game(std::move(configured));
      made->files_read = std::move(files_read);
      return made;
    };
    games_.push_back(std::make_shared<const detail::turn_game_entry>(
        detail::turn_game_entry{.name = name,
                                .summary = summary,
                                .type = detail::type_of_game<Game>(),
                                .seats = game.seats,
                                .state_bytes = sizeof(detail::state_of<Game>),
                                .move_bytes = sizeof(detail::move_of<Game>),
                                .has_choices = detail::has_moves<Game>,
                                .scores_points = detail::scores_points<Game>,
                                .alone = detail::aim_of(game),
                                .options = option_list::apply({}, game),
                                .make = make,
                                .marks_turns = detail::has_turns<Game>,
                                .has_notes = detail::has_notes<Game>,
                                .has_payoffs = detail::has_payoffs<Game>,
                                .has_teams = detail::has_teams<Game>,
                                .has_secrets = detail::has_secrets<Game>,
                                .can_guess = detail::can_guess<Game>,
                                .members = detail::optional_members_of<Game>()}));
  }
}

template <class Game, class Strategy>
void registry::add_strategy(std::string game, std::string name, std::string summary, Strategy strategy) {
  if constexpr (!detail::is_well_shaped<Game>()) {
    return;
  } else if constexpr (!detail::plays<Strategy, Game>) {
    static_assert(sizeof(Strategy) == 0,
                  "a strategy takes `const GAME::state&` or `const dicegame::choice<GAME>&`, and "
                  "returns a move of that game");
  } else {
    constexpr bool pure = detail::plays<const Strategy, Game>;
    detail::strategy entry{
        std::move(game), std::move(name), std::move(summary), detail::form::turn_moves, {.pure = pure}};
    entry.game_type = detail::type_of_game<Game>();
    add(detail::with_options(
        std::move(entry), std::move(strategy), [](Strategy chosen) -> detail::turn_strategy {
          return [chosen](auto&&... batch) mutable {
            detail::choose_moves<Game, std::conditional_t<pure, const Strategy, Strategy>>(chosen, batch...);
          };
        }));
  }
}

} // namespace dicegame
