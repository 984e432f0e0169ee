#include "games/turns/learned/learning.hpp"

#include "base/long_task.hpp"
#include "base/thread_pool.hpp"
#include "games/turns/learned/course.hpp"
#include "games/turns/learned/self_play.hpp"
#include "games/turns/learned/survey.hpp"

#include <cmath>
#include <deque>

namespace dicegame::turns {
namespace {

// Work is counted, and never timed. Its unit is about a nanosecond of one core.
constexpr double work_of_effort = 1e11;
/// Both the number of rounds and their size go by the square root of the effort.
constexpr double rounds_of_effort = 4'000;

constexpr std::size_t games_at_once = 32;

std::uint64_t work_of(const lookahead::counts& done, const game_model& model) {
  // Rules without a C++ type run in another process.
  const std::uint64_t of_rules = model.rules().code->type.empty() ? 100 : 1;
  return done.steps * (6 * of_rules + model.words()) + done.positions * (40 * of_rules + 4 * model.words()) +
         done.estimates * (150 + 15 * model.words());
}

/// Goes in rounds of a fixed amount of work. In each, one task for each network teaches it the lessons so
/// far, while the others play on with a copy from before. No task sees another's work until the round is
/// over.
class learner {
public:
  learner(const problem& given, const survey& found, learning_options options, detail::random_stream luck)
      : given_(given), all_work_(work_of_effort * options.effort),
        work_of_round_(work_of_effort / rounds_of_effort * std::sqrt(options.effort)),
        worths_(model_, found.positions, found.scale_of_worths, luck.branch(0)),
        gains_(model_, found.choices, found.scale_of_gains, luck.branch(1)) {
    known_ = {found.reach, found.turns_of_loss, worths_.network, gains_.network};
    for (int worker = 0; worker < given.threads; ++worker) searchers_.emplace_back(given.rules);
    for (std::size_t game = 0; game < games_at_once; ++game)
      tables_.push_back({{model_, luck.branch(2 + game)}});
  }

  learned_game learn() {
    long_task progress{"learning the game", static_cast<std::uint64_t>(all_work_)};
    thread_pool threads{given_.threads};
    const std::array courses{&worths_, &gains_};
    while (work_done() < all_work_) {
      const double before = work_done();
      const double work_of_lesson =
          playing_work_ / std::max<double>(worths_.lessons_taken() + gains_.lessons_taken(), 1);
      threads.run(courses.size() + tables_.size(), [&](std::size_t task, int worker) {
        if (task < courses.size())
          courses[task]->teach(before / all_work_, work_of_lesson);
        else
          play(tables_[task - courses.size()], worker);
      });
      end_round();
      progress.advance(static_cast<std::uint64_t>(work_done() - before));
    }
    if (worths_.lessons_taken() == 0)
      throw bad_input{"no game came to its end while it was learning; raise its `effort`"};
    return std::move(known_);
  }

private:
  struct table {
    self_play game;
    double work_owed = 0; // below 0 after a stretch that took more than a round's share
    double work_in_round = 0;
  };

  double work_done() const { return playing_work_ + static_cast<double>(worths_.work() + gains_.work()); }

  void play(table& at, int worker) {
    at.work_owed += work_of_round_ / games_at_once;
    if (at.work_owed <= 0) return;
    lookahead& ahead = searchers_[worker];
    given_.run_rules(worker, [&](detail::rules_progress& progress) {
      ahead.start_afresh(known_, progress);
      while (at.work_owed > 0) {
        constexpr std::uint64_t work_of_stretch = 800; // beside its search
        const std::uint64_t before = work_of(ahead.done(), model_);
        at.game.play_stretch(ahead, known_, progress);
        const auto work = static_cast<double>(work_of(ahead.done(), model_) - before + work_of_stretch);
        at.work_owed -= work;
        at.work_in_round += work;
      }
    });
  }

  void end_round() {
    known_.worths = worths_.network;
    known_.gains = gains_.network;
    for (table& each : tables_) {
      playing_work_ += std::exchange(each.work_in_round, 0);
      worths_.take(each.game.of_worths);
      gains_.take(each.game.of_gains);
    }
  }

  const problem& given_;
  game_model model_{given_.rules};
  double all_work_;
  double work_of_round_;
  course worths_;
  course gains_;

  learned_game known_; // which the tables play with
  std::vector<table> tables_;
  std::deque<lookahead> searchers_; // by worker
  double playing_work_ = 0;
};

} // namespace

double seconds_to_learn(learning_options options, int threads) {
  constexpr double share_of_training = 0.2; // which one thread does
  return options.effort * work_of_effort / 1e9 * std::max(1.0 / threads, share_of_training);
}

std::optional<std::string> why_not_learned(const game_rules& rules) {
  const auto* const game = std::get_if<turns::rules>(&rules);
  if (game == nullptr) return "it is for turn games, and " + facts_of(rules).title + " is not one";
  if (facts_of(rules).has_secrets) return "it learns only games without secrets";
  if (game->code != nullptr && !game->code->has_choices) return "this game has no moves to choose";
  return std::nullopt;
}

const char* unsolved_strategy(const game_rules& rules) {
  if (!why_not_learned(rules)) return "learned";
  return facts_of(rules).can_search ? "search" : nullptr;
}

std::string remedy_without_solving(const game_rules& rules, const std::string& other) {
  return why_not_learned(rules) ? other : "add --estimate, which goes by `learned`, or " + other;
}

learned_game learn(learning_options options, const problem& given) {
  const detail::random_stream luck{static_cast<std::uint64_t>(options.seed)};
  for (horizon furthest = horizon::next_turn;;) {
    const survey found = survey_game(given, furthest, luck.branch(0));
    try {
      return learner{given, found, options, luck.branch(1)}.learn();
    } catch (const too_far_ahead&) { // in a position that random play did not reach
      furthest = nearer(found.reach);
    }
  }
}

} // namespace dicegame::turns
