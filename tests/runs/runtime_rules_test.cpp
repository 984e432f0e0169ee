// Rules that are sized at run time, played by real actors beside the C++ games that they imitate.
#include "games/turns/runtime_rules.hpp"

#include "runs/odds.hpp"
#include "runs/single_game.hpp"
#include "runs/study.hpp"

#include <dicegame/error.hpp>
#include <dicegame/games/cant_stop.hpp>
#include <dicegame/games/farkle.hpp>
#include <dicegame/games/hog.hpp>
#include <dicegame/games/snakes_and_ladders.hpp>
#include <dicegame/games/yahtzee.hpp>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <mutex>

namespace dicegame::runs {
namespace {

/// Hides the type of a C++ game from the engine, and passes on only its single steps.
template <class Game>
class untyped : public turns::runtime_rules {
public:
  untyped(const detail::turn_game_entry& entry, const Game& game)
      : runtime_rules(entry, game.seats), steps_(game) {}

  void start(std::byte* at) const override { steps_.start(at); }
  step next(const std::byte* at) const override { return steps_.next(at); }
  bool starts_turn(const std::byte* at) const override { return steps_.starts_turn(at); }
  void show(const std::byte* at, field_list& field) const override { steps_.show(at, field); }
  std::string name(const std::byte* move) const override { return steps_.name(move); }

  void offer_moves(const std::byte* at, move_offer& offer) const override {
    detail::move_buffer<runtime_rules> listed;
    const std::size_t count = steps_.moves(at, listed.bytes);
    for (std::size_t move = 0; move < count; ++move) offer(listed.bytes + move * move_bytes);
  }

  void play(std::byte* at, const std::byte* move, detail::score_keeper& score) const override {
    steps_.play(at, move, score);
  }

  void roll(std::byte* at, detail::seeded_dice& dice, detail::score_keeper& score) const override {
    steps_.roll(at, dice, score);
  }

  void roll(std::byte* at, detail::every_throw& dice, detail::score_keeper& score) const override {
    steps_.roll(at, dice, score);
  }

  void observe(const std::byte* before, const std::byte* after, note_taker& note) const override {
    steps_.observe(before, after, note);
  }

private:
  detail::typed_rules<Game> steps_;
};

/// A player sees only its own score.
struct blindfold_hog : untyped<hog> {
  using untyped::untyped;

  void view(const std::byte* at, int seat, std::byte* shown) const override {
    hog::state& seen = detail::bytes_as<hog::state>(shown);
    seen = detail::bytes_as<hog::state>(at);
    seen.scores[1 - seat] = 0;
  }
};

struct hog_without_moves : untyped<hog> {
  using untyped::untyped;

  void offer_moves(const std::byte* /*at*/, move_offer& /*offer*/) const override {}
};

struct hog_with_endless_moves : untyped<hog> {
  using untyped::untyped;

  void offer_moves(const std::byte* at, move_offer& offer) const override {
    while (true) offer(at);
  }
};

/// Small enough to solve in an instant.
struct two_box_yahtzee : yahtzee {
  state start() const { // NOLINT(bugprone-derived-method-shadowing-base-method): rules are never virtual
    state at{};
    at.cards[0].open = 1 << sixes | 1 << chance;
    return at;
  }
};

detail::turn_game_entry entry_for_twin_of(const catalogue& known, const std::string& kind) {
  detail::turn_game_entry entry = *std::get<turns::rules>(*known.find_game(kind)).code;
  entry.name = "twin";
  return entry;
}

/// Adds the game "twin", which is sized at run time, and has the options and the steps of `kind`.
template <class Game, class Rules = untyped<Game>>
catalogue with_twin_of(const std::string& kind, catalogue known = {}) {
  registry twin;
  turns::add_runtime_game(
      twin, entry_for_twin_of(known, kind),
      [](const detail::turn_game_entry& entry, const detail::option_values& options, int seats) {
        Game game;
        game.seats.set(seats);
        option_list::apply(options, game);
        return std::make_unique<Rules>(entry, game);
      });
  known.add(twin);
  return known;
}

struct game_table {
  std::vector<std::string> players;
  std::string options = {};
  int games = 200;
};

enum class method { study, odds };

active_run start(catalogue known, const std::string& kind, const game_table& table) {
  std::string text = fmt::format("games = {}\n[game]\nkind = '{}'\n{}\n", table.games, kind, table.options);
  for (std::size_t i = 0; i < table.players.size(); ++i)
    text += fmt::format("[[player]]\nname = 'P{}'\n{}\n", i, table.players[i]);
  const config::checked_scenario checked = config::read(config::load_text(text, "twin.toml", "/"), known, {});
  return {checked, known, {.seed = 7}};
}

match_result result_of(method way, const catalogue& known, const std::string& kind, const game_table& table) {
  active_run current = start(known, kind, table);
  if (way == method::study)
    play_study(current);
  else
    solve_odds(current, "");
  if (current.failure) std::rethrow_exception(current.failure);
  return current.so_far.matches.at(0);
}

const std::string at_random = "strategy = 'random'";
const std::string searching = "strategy = 'search'\nrollouts = 40";
const std::string optimal = "strategy = 'optimal'";

template <class Game>
void expect_equal_tallies(const std::string& kind, const game_table& table) {
  const catalogue known = with_twin_of<Game>(kind);
  const tally typed = result_of(method::study, known, kind, table).counts;
  EXPECT_EQ(typed.games, table.games) << kind;
  EXPECT_EQ(result_of(method::study, known, "twin", table).counts, typed) << kind;
}

template <class Game>
void expect_equal_odds(const std::string& kind, const game_table& table, const catalogue& typed_games = {}) {
  const catalogue known = with_twin_of<Game>(kind, typed_games);
  const exact_figures typed = result_of(method::odds, known, kind, table).exact.value();
  const exact_figures twin = result_of(method::odds, known, "twin", table).exact.value();
  EXPECT_GT(typed.means.at(measure::length()), 1) << kind;
  EXPECT_EQ(twin.means, typed.means) << kind;
  EXPECT_EQ(twin.win_chance, typed.win_chance) << kind;
}

TEST(runtime_rules, give_the_tallies_of_the_typed_game) {
  expect_equal_tallies<hog>("hog", {{at_random, at_random, at_random}});
  expect_equal_tallies<snakes_and_ladders>("snakes-and-ladders", {{at_random, at_random}});
  expect_equal_tallies<farkle>("farkle", {{at_random, at_random}, "goal = 1000"});
  expect_equal_tallies<yahtzee>("yahtzee", {{at_random, at_random}, "", 30});
  expect_equal_tallies<cant_stop>("cant-stop", {{at_random, at_random}, "sides = 3", 30}); // with its notes
}

TEST(runtime_rules, give_search_the_same_rollouts) {
  expect_equal_tallies<hog>("hog", {{searching, at_random}, "goal = 30", 20});
  expect_equal_tallies<farkle>("farkle", {{searching}, "goal = 500", 10});
  expect_equal_tallies<yahtzee>("yahtzee", {{searching}, "boxes = 'upper'", 3});
}

TEST(runtime_rules, give_the_exact_odds_of_the_typed_game) {
  expect_equal_odds<hog>("hog", {{optimal, at_random}, "goal = 12\ndice = 3"});
  expect_equal_odds<snakes_and_ladders>("snakes-and-ladders", {{at_random}});

  registry linked;
  linked.add_game("two-box-yahtzee", "", two_box_yahtzee{});
  catalogue known;
  known.add(linked);
  expect_equal_odds<two_box_yahtzee>("two-box-yahtzee", {{optimal}}, known);
}

TEST(runtime_rules, are_checked_as_a_typed_game_is) {
  const auto fails_with = [](const std::string& cause) {
    return ::testing::ThrowsMessage<run_failure>(::testing::HasSubstr(cause));
  };
  const auto play = [](const catalogue& known) {
    result_of(method::study, known, "twin", {{at_random, at_random}});
  };
  const catalogue without_moves = with_twin_of<hog, hog_without_moves>("hog");
  EXPECT_THAT([&] { play(without_moves); }, fails_with("offered it no move"));
  const catalogue with_endless_moves = with_twin_of<hog, hog_with_endless_moves>("hog");
  EXPECT_THAT([&] { play(with_endless_moves); }, fails_with("offered more than the limit"));

  detail::turn_game_entry too_large = entry_for_twin_of({}, "hog");
  too_large.state_bytes = limits::state_bytes + 1;
  registry all;
  EXPECT_THROW(turns::add_runtime_game(all, too_large, {}), bad_input);
}

struct scores_seen {
  int own = 0;
  int other = 0;
};

/// The highest scores in any question that is put to a player of that twin of Hog.
template <class Rules>
scores_seen highest_scores_shown(method way) {
  std::mutex mutex;
  scores_seen highest;
  const detail::turn_strategy spy = [&](const detail::turn_game& /*game*/,
                                        const detail::turn_questions& asked, std::size_t first,
                                        std::size_t count, detail::move_index* chosen) {
    const std::lock_guard lock{mutex};
    for (std::size_t i = first; i < first + count; ++i) {
      const hog::state& shown = detail::bytes_as<hog::state>(asked.states.data(), i);
      const int seat = asked.heads[i].seat;
      highest.own = std::max<int>(highest.own, shown.scores[seat]);
      highest.other = std::max<int>(highest.other, shown.scores[1 - seat]);
      chosen[i] = 0;
    }
  };
  registry players;
  detail::built_in::add(players, {.game = "twin",
                                  .name = "spy",
                                  .kind = detail::form::turn_moves,
                                  .traits = {.pure = true},
                                  .make = [&](const detail::option_values&) { return std::any{spy}; }});
  catalogue known = with_twin_of<hog, Rules>("hog");
  known.add(players);
  result_of(way, known, "twin", {{"strategy = 'spy'", at_random}, "goal = 12\ndice = 2"});
  return highest;
}

TEST(a_view, is_all_that_a_player_is_shown_in_play_and_by_the_solver) {
  for (const method way : {method::study, method::odds}) {
    EXPECT_THAT(highest_scores_shown<untyped<hog>>(way), ::testing::FieldsAre(11, 11));
    EXPECT_THAT(highest_scores_shown<blindfold_hog>(way), ::testing::FieldsAre(11, 0));
  }
}

/// The highest scores in any scene of Hog, from the side of the first seat.
struct told_scores {
  void note(const turns::scene& shown) {
    const value::list& scores = *shown.fields.find("scores")->as<value::list>();
    highest.own = std::max<int>(highest.own, *scores[0].as<std::int64_t>());
    highest.other = std::max<int>(highest.other, *scores[1].as<std::int64_t>());
  }

  scores_seen highest;
};

/// It always takes the first move.
struct spying_console : actors::console {
  explicit spying_console(told_scores& kept) : told(kept) {}

  bool wants_events() const override { return true; }
  void show(std::uint64_t /*number*/, const game_event& event) override {
    told.note(std::get<turns::event>(event).after);
  }
  void ask(const game_prompt& prompt) override {
    told.note(std::get<turns::prompt>(prompt).now);
    told.note(std::get<turns::prompt>(prompt).before);
  }
  std::optional<human_answer> wait_for_answer(std::chrono::milliseconds /*patience*/) override {
    return human_answer{0};
  }

  told_scores& told;
};

TEST(a_view, is_all_that_reaches_a_humans_console_and_screen_but_a_record_keeps_everything) {
  told_scores console;
  told_scores screen;
  told_scores record;
  active_run current = start(with_twin_of<hog, blindfold_hog>("hog"), "twin",
                             {{"strategy = 'human'", at_random}, "goal = 30", 1});
  play_single_game(
      current, 0,
      {.on_event =
           [&](const game_event& whole, const game_event& shown) {
             record.note(std::get<turns::event>(whole).after);
             screen.note(std::get<turns::event>(shown).after);
           },
       .viewer = 0,
       .open_console = [&](const seat_setup&) { return std::make_unique<spying_console>(console); }});
  ASSERT_EQ(current.so_far.matches.at(0).counts.games, 1);
  ASSERT_GT(std::min(record.highest.own, record.highest.other), 0);
  EXPECT_THAT(console.highest, ::testing::FieldsAre(record.highest.own, 0));
  EXPECT_THAT(screen.highest, ::testing::FieldsAre(record.highest.own, 0));
}

} // namespace
} // namespace dicegame::runs
