// Lets a program play Pig.
#include "actors/pig/notebook.hpp"
#include "actors/pig/players.hpp"
#include "actors/pig/policies.hpp"
#include "actors/pig/spot_check.hpp"
#include "actors/programs/speaking.hpp"

namespace dicegame::actors {
namespace {

/// Puts each question to the program, or with a notebook only the new ones.
class pig_program final : public speaking<player_actor> {
public:
  pig_program(caf::actor_config& config, seat_setup seat, std::shared_ptr<notebook> book)
      : speaking(config, std::move(seat)), book_(std::move(book)) {}

private:
  caf::message_handler questions() override {
    return {[this](const msg::pig_ask& next) {
      const pig::positions& games = *next.games;
      column<pig::move> moves(padded(games.size), pig::move::roll);
      if (book_ == nullptr)
        std::ranges::copy(ask(games, games.asking(number())), moves.begin());
      else // a solver keeps the answers itself
        book_->find_out(
            seat(), games,
            [&](const lane_list& lanes) {
              return next.as_chances ? ask(games, lanes) : ask_and_check(games, lanes);
            },
            moves, !next.as_chances);
      answer(msg::pig_moves{number(), std::move(moves)});
    }};
  }

  std::vector<pig::move> ask_and_check(const pig::positions& games, const lane_list& lanes) {
    const auto as_chances = [](const std::vector<pig::move>& moves) {
      std::vector<double> chances(moves.size());
      std::ranges::transform(moves, chances.begin(), [](pig::move each) { return each == pig::move::hold; });
      return chances;
    };
    std::vector<pig::move> moves = ask(games, lanes);
    purity_.repeat_some(seat(), games.only(lanes), as_chances(moves), [&](const auto& again) {
      return as_chances(ask(*again, again->asking(number()), false));
    });
    return moves;
  }

  std::vector<pig::move> ask(const pig::positions& games, const lane_list& lanes, bool is_charged = true) {
    std::vector<pig::move> moves;
    formats::move_reader reader;
    program().ask({lanes.size(),
                   [&](std::size_t index, std::string& out) {
                     formats::append_pig_question(out, games.game[lanes[index]],
                                                  games.at(lanes[index], pig_rules_of(seat())));
                   },
                   [&](std::size_t /*index*/, std::string_view part, bool ends_line) {
                     if (const auto chosen = reader.take(part, ends_line)) moves.push_back(*chosen);
                   },
                   is_charged});
    return moves;
  }

  std::shared_ptr<notebook> book_;
  spot_check purity_;
};

/// Answers for a pure program from its notebook, on the table's own core, and is a referee to the program for
/// the rest. Rare positions never stop coming, so in a long run it has them all asked at once.
class pure_pig_program final : public player_actor {
public:
  using player_actor::player_actor;

  void on_exit() override {
    send_exit(std::exchange(program_, nullptr), caf::exit_reason::user_shutdown);
    player_actor::on_exit();
  }

private:
  void on_begin() override {
    complete_ = known_move_table(seat());
    if (complete_ == nullptr) book_ = notebook::of(seat());
    ready({.all_lanes = true});
  }

  caf::message_handler questions() override {
    return {[this](const msg::pig_ask& next) { on_ask(next); },
            [this](const msg::pig_moves& found) { on_found(found.moves); }, [](const msg::ready&) {},
            [this](const msg::finished&) { finished(); },
            [this](const msg::failed& failure) {
              if (!is_surveyed_) book_->discard(seat()); // its answers may be out of step with the questions
              throw forfeit{failure.why};
            }};
  }

  void on_ask(const msg::pig_ask& next) {
    if (complete_ != nullptr)
      return answer(msg::pig_moves{number(), complete_->look_up(*next.games, number())});
    if (!next.as_chances && is_worth_completing()) return complete_then_answer(next);
    is_surveyed_ = next.as_chances;
    asked_at_ = clock_type::now();
    moves_.assign(padded(next.games->size), pig::move::roll);
    unknown_ = book_->recall(*next.games, next.games->asking(number()), moves_);
    if (unknown_.empty()) return on_found({});
    if (program_ == nullptr) {
      program_ = spawn_with_own_thread<pig_program>(host(), seat(), book_);
      send(program_, msg::begin{});
    }
    send(program_,
         msg::pig_ask{std::make_shared<pig::positions>(next.games->only(unknown_)), next.as_chances});
  }

  void on_found(const column<pig::move>& found) {
    for (std::size_t i = 0; i < unknown_.size(); ++i) moves_[unknown_[i]] = found[i];
    book_->add_effort(clock_type::now() - asked_at_);
    answer(msg::pig_moves{number(), std::move(moves_)});
  }

  bool is_worth_completing() const {
    const pig::rules& rules = pig_rules_of(seat());
    const std::size_t goal = rules.goal;
    return seat().game().players.size() == 2 && !rules.final_round && !seat().plays().time_budget &&
           goal <= limits::completed_goal && book_->is_worth_completing(goal * goal * (goal + 1) / 2);
  }

  // When this happens depends on the clock, so a position that no game has reached must not cause a forfeit.
  void complete_then_answer(const msg::pig_ask& next) {
    in_background([this, next, setup = seat(), book = book_] {
      std::shared_ptr<const pig::move_table> moves;
      try {
        moves = move_table_of(setup);
        book->discard(setup);
      } catch (const forfeit&) {
        book->never_complete();
      }
      return [this, next, moves] {
        complete_ = moves;
        on_ask(next);
      };
    });
  }

  void on_finish() override {
    if (book_ != nullptr) book_->file(seat());
    if (program_ == nullptr) return finished();
    send(program_, msg::finish{});
  }

  std::shared_ptr<notebook> book_;
  std::shared_ptr<const pig::move_table> complete_;
  caf::actor program_; // started by the first new position
  column<pig::move> moves_;
  lane_list unknown_;
  clock_type::time_point asked_at_;
  bool is_surveyed_ = false;
};

} // namespace

caf::actor spawn_pig_program(const seat_setup& seat) {
  engine& host = seat.table->host;
  if (seat.plays().pure) return spawn_on<pure_pig_program>(host, seat);
  return spawn_with_own_thread<pig_program>(host, seat, nullptr);
}

} // namespace dicegame::actors
