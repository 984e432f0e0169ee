// A pure program that plays Pig. It answers from its cache on the table's own core, and only a position that
// is new goes to the program, in the background.
#include "actors/pig/players.hpp"
#include "actors/pig/policies.hpp"
#include "actors/pig/program_answers.hpp"

namespace dicegame::actors {
namespace {

std::vector<double> as_hold_chances(const std::vector<pig::move>& moves) {
  std::vector<double> chances(moves.size());
  std::ranges::transform(moves, chances.begin(), [](pig::move each) { return each == pig::move::hold; });
  return chances;
}

/// A program that is started by the first new position. Everything here blocks, and throws foul.
struct lazy_program {
  answer_cache::answers find_out(pig_program_answers& cache, const pig::positions& games,
                                 bool is_for_solver) {
    const auto ask_about = [&](const lane_list& lanes) { return ask(games.only(lanes), is_for_solver); };
    return cache.ask_in_turn(seat, pig_program_answers::keys_of(games, games.asking(seat.player)), ask_about,
                             !is_for_solver);
  }

  /// A solver checks the purity itself.
  answer_cache::answers ask(const pig::positions& games, bool is_for_solver) {
    if (!started) started.emplace(setup);
    const std::vector<pig::move> moves = ask_program(*started, seat, games);
    if (!is_for_solver)
      check_purity(purity, seat, games, as_hold_chances(moves), [this](const auto& again) {
        return as_hold_chances(ask_program(*started, seat, *again, false));
      });
    answer_cache::answers numbers(moves.size());
    std::ranges::transform(moves, numbers.begin(), [](pig::move each) { return static_cast<int>(each); });
    return numbers;
  }

  void finish(answer_cache& cache) {
    try {
      started->finish();
    } catch (const foul&) {
      cache.discard();
      throw;
    }
    started.reset();
  }

  seat_setup seat;
  conversation::setup setup;
  std::optional<conversation> started = {};
  purity_check purity = {};
};

class pure_program_player final : public player_actor {
public:
  using player_actor::player_actor;

  caf::behavior make_behavior() override {
    return {[this](msg::begin) {
              meet_referee();
              complete_ = known_move_table(seat());
              if (complete_ == nullptr) cache_ = pig_program_answers::of(seat());
              ready({.all_lanes = true});
            },
            [this](const msg::pig_ask& ask) { on_ask(ask); },
            [this](msg::finish) {
              is_finishing_ = true;
              if (!is_waiting_) finish();
            }};
  }

  void on_exit() override {
    program_.reset();
    player_actor::on_exit();
  }

private:
  void on_ask(const msg::pig_ask& ask) {
    if (complete_ != nullptr)
      return answer(msg::pig_moves{number(), complete_->look_up(*ask.games, number())});
    if (!ask.as_chances && cache_->is_worth_completing(seat()))
      return wait_for([cache = cache_, seat = seat()] { return cache->complete(seat); },
                      [this, ask](std::shared_ptr<const pig::move_table> moves) {
                        complete_ = std::move(moves);
                        on_ask(ask);
                      });
    answer_from_cache(ask);
  }

  void answer_from_cache(const msg::pig_ask& ask) {
    asked_at_ = clock_type::now();
    moves_.assign(padded(ask.games->size), pig::move::roll);
    const lane_list lanes = ask.games->asking(number());
    note_answers(lanes, cache_->recall(pig_program_answers::keys_of(*ask.games, lanes)));
    if (unknown_.empty()) return reply();
    wait_for([cache = cache_, program = program_, games = ask.games->only(unknown_),
              is_for_solver = ask.as_chances] { return program->find_out(*cache, games, is_for_solver); },
             [this](const answer_cache::answers& given) {
               note_answers(std::exchange(unknown_, {}), given);
               reply();
             });
  }

  /// Each of those lanes gets its move, or else joins the unknown ones.
  void note_answers(const lane_list& lanes, const answer_cache::answers& given) {
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      if (given[i] == answer_memory::unknown)
        unknown_.push_back(lanes[i]);
      else
        moves_[lanes[i]] = static_cast<pig::move>(given[i]);
    }
  }

  void reply() {
    cache_->add_effort(clock_type::now() - asked_at_);
    answer(msg::pig_moves{number(), std::move(moves_)});
  }

  /// Like `in_background`, but a `finish` that comes meanwhile has to wait, so that a foul is never missed.
  void wait_for(auto work, const auto& then) {
    is_waiting_ = true;
    in_background(std::move(work), [this, then](const auto& found) {
      is_waiting_ = false;
      then(found);
      if (is_finishing_ && !is_waiting_) finish();
    });
  }

  void finish() {
    if (cache_ != nullptr) cache_->report_size();
    if (!program_->started) return finished();
    in_background([program = program_, cache = cache_] { program->finish(*cache); }, [this] { finished(); });
  }

  std::shared_ptr<lazy_program> program_{new lazy_program{seat(), program_setup()}};
  std::shared_ptr<pig_program_answers> cache_;
  std::shared_ptr<const pig::move_table> complete_; // takes the cache's place
  bool is_waiting_ = false;
  bool is_finishing_ = false;

  // Of the question that is open.
  clock_type::time_point asked_at_;
  column<pig::move> moves_;
  lane_list unknown_;
};

} // namespace

caf::actor spawn_pure_pig_program(const seat_setup& seat) {
  return spawn_on<pure_program_player>(seat.table->host, seat);
}

} // namespace dicegame::actors
