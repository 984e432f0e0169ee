// Lets a user's actor play Pig.
#include "actors/custom_actor.hpp"

#include "actors/pig/players.hpp"

#include <fmt/format.h>

namespace dicegame::actors {
namespace {

class custom_pig_player final : public custom_actor_adapter {
public:
  custom_pig_player(caf::actor_config& config, const seat_setup& seat)
      : custom_actor_adapter(config, seat, limits::batch) {}

private:
  static constexpr pig::move unanswered{0xFF};

  caf::message_handler questions() override {
    return {[this](const pig::answer& given) { note(lane_of(given.game), given.chosen); },
            [this](const pig::answer_batch& given) { on_answers(given.moves); },
            [this](const msg::pig_ask& next) { ask(next.games); }};
  }

  void ask(std::shared_ptr<const pig::positions> games) {
    games_ = std::move(games);
    moves_.assign(padded(games_->size), pig::move::roll);
    std::fill_n(moves_.begin(), games_->size, unanswered);
    oldest_open_ = 0;
    owes(open_ = games_->size);
    pig::question_batch batch;
    for (std::size_t lane = 0; lane < games_->size; ++lane)
      batch.questions.push_back({games_->game[lane], games_->at(lane, pig_rules_of(*seat().table))});
    if (takes_batches()) return pass_on(std::move(batch));
    for (const pig::question& each : batch.questions) pass_on(each);
  }

  std::size_t lane_of(std::uint64_t game) const {
    for (std::size_t lane = oldest_open_; open_ > 0 && lane < games_->size; ++lane)
      if (games_->game[lane] == game && moves_[lane] == unanswered) return lane;
    blame(fmt::format(
        "answered for game {}, in which no question is open; answer once, and copy the question's `game`",
        game));
  }

  void on_answers(const std::vector<pig::move>& moves) {
    if (open_ == 0 || moves.size() != open_ || open_ != games_->size)
      blame(fmt::format("answered with the wrong size: {} moves, when it owed {}", moves.size(), open_));
    for (std::size_t lane = 0; lane < moves.size(); ++lane) note(lane, moves[lane]);
  }

  void note(std::size_t lane, pig::move chosen) {
    if (chosen > pig::move::hold)
      throw foul{"gave an impossible answer; send roll or hold", pig_question(seat(), *games_, lane)};
    moves_[lane] = chosen;
    while (oldest_open_ < games_->size && moves_[oldest_open_] != unanswered) ++oldest_open_;
    owes(--open_);
    if (open_ > 0) return;
    games_ = nullptr;
    answer(msg::pig_moves{number(), std::move(moves_)});
  }

  std::string open_question() const override {
    return open_ == 0 ? "" : pig_question(seat(), *games_, oldest_open_);
  }

  std::shared_ptr<const pig::positions> games_;
  column<pig::move> moves_;
  std::size_t open_ = 0;
  std::size_t oldest_open_ = 0;
};

} // namespace

caf::actor spawn_custom_pig_actor(const seat_setup& seat) {
  return spawn_on<custom_pig_player>(seat.table->host, seat);
}

} // namespace dicegame::actors
