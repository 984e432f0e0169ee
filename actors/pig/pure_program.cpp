// A pure program that plays Pig. It answers from its cache on the table's own core, and only a position that
// is new goes to the program, in the background.
#include "actors/pig/answer_cache.hpp"
#include "actors/pig/players.hpp"
#include "actors/pig/policies.hpp"

namespace dicegame::actors {
namespace {

std::vector<double> as_hold_chances(const std::vector<pig::move>& moves) {
  std::vector<double> chances(moves.size());
  std::ranges::transform(moves, chances.begin(), [](pig::move each) { return each == pig::move::hold; });
  return chances;
}

/// The first new position starts it.
struct lazy_program {
  /// A solver makes spot checks of its own.
  std::vector<pig::move> ask(const pig::positions& games, const lane_list& lanes, bool is_for_solver) {
    if (!started) started.emplace(setup);
    std::vector<pig::move> moves = ask_program(*started, seat, games, lanes);
    if (!is_for_solver)
      purity.repeat_some(seat, games.only(lanes), as_hold_chances(moves), [this](const auto& again) {
        return as_hold_chances(ask_program(*started, seat, *again, again->asking(seat.player), false));
      });
    return moves;
  }

  seat_setup seat;
  conversation::setup setup;
  std::optional<conversation> started = {};
  spot_check purity = {};
};

class pure_program_player final : public player_actor {
public:
  using player_actor::player_actor;

  caf::behavior make_behavior() override {
    return {[this](msg::begin) {
              meet_referee();
              complete_ = known_move_table(seat());
              if (complete_ == nullptr) cache_ = answer_cache::of(seat());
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

    const auto start = clock_type::now();
    column<pig::move> moves(padded(ask.games->size), pig::move::roll);
    const lane_list unknown = cache_->recall(*ask.games, ask.games->asking(number()), moves);
    const auto reply = [this, start](column<pig::move> all) {
      cache_->add_effort(clock_type::now() - start);
      answer(msg::pig_moves{number(), std::move(all)});
    };
    if (unknown.empty()) return reply(std::move(moves));
    wait_for(
        [cache = cache_, program = program_, ask, unknown, moves = std::move(moves)]() mutable {
          const auto ask_about = [&](const lane_list& lanes) {
            return program->ask(*ask.games, lanes, ask.as_chances);
          };
          cache->find_out(program->seat, *ask.games, unknown, ask_about, moves, !ask.as_chances);
          return moves;
        },
        reply);
  }

  /// What it was asked is answered before it finishes, so that a foul is never missed.
  void wait_for(auto work, const auto& then) {
    is_waiting_ = true;
    in_background([this, work = std::move(work), then]() mutable {
      return [this, then, found = work()] {
        is_waiting_ = false;
        then(found);
        if (is_finishing_ && !is_waiting_) finish();
      };
    });
  }

  void finish() {
    if (cache_ != nullptr) cache_->report_size(seat());
    if (!program_->started) return finished();
    in_background([this, program = program_, cache = cache_] {
      try {
        program->started->finish();
      } catch (const foul&) {
        cache->discard(program->seat); // its answers may be out of step with the questions
        throw;
      }
      program->started.reset();
      return [this] { finished(); };
    });
  }

  std::shared_ptr<lazy_program> program_{new lazy_program{seat(), program_setup()}};
  std::shared_ptr<answer_cache> cache_;
  std::shared_ptr<const pig::move_table> complete_; // takes the cache's place
  bool is_waiting_ = false;
  bool is_finishing_ = false;
};

} // namespace

caf::actor spawn_pure_pig_program(const seat_setup& seat) {
  return spawn_on<pure_program_player>(seat.table->host, seat);
}

} // namespace dicegame::actors
