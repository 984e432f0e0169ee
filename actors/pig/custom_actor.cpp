// Lets a user's actor play Pig.
#include "actors/custom_chooser.hpp"
#include "actors/pig/players.hpp"

namespace dicegame::actors {
namespace {

class custom_pig_player final : public custom_chooser {
public:
  using custom_chooser::custom_chooser;

private:
  caf::message_handler questions() override {
    const auto note = [this](std::size_t lane, pig::move chosen) {
      if (chosen > pig::move::hold)
        throw foul{"gave an impossible answer; send roll or hold", question_at(lane)};
      moves_[lane] = chosen;
    };
    return {
        [this, note](const pig::answer& given) { take_answer(given.game, given.chosen, note); },
        [this, note](const pig::answer_batch& given) { take_answers(given.moves, note); },
        [this](const msg::pig_ask& next) {
          games_ = next.games;
          moves_.assign(padded(games_->size), pig::move::roll);
          pig::question_batch batch;
          for (std::size_t lane = 0; lane < games_->size; ++lane)
            batch.questions.push_back({games_->game[lane], games_->at(lane, pig_rules_of(*seat().table))});
          ask(std::move(batch));
        }};
  }

  posed_question question_at(std::size_t lane) const override { return pig_question(seat(), *games_, lane); }

  void reply() override {
    games_ = nullptr;
    answer(msg::pig_moves{number(), std::move(moves_)});
  }

  std::shared_ptr<const pig::positions> games_;
  column<pig::move> moves_;
};

} // namespace

caf::actor spawn_custom_pig_actor(const seat_setup& seat) {
  return spawn_on<custom_pig_player>(seat.table->host, seat);
}

} // namespace dicegame::actors
