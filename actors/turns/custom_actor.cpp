// Lets a user's actor play a turn game.
#include "actors/custom_chooser.hpp"
#include "actors/turns/players.hpp"

#include <dicegame/game_actor.hpp>
#include <fmt/format.h>

namespace dicegame::actors {
namespace {

class custom_turn_player final : public custom_chooser {
public:
  using custom_chooser::custom_chooser;

private:
  caf::message_handler questions() override {
    const auto note = [this](std::size_t index, std::size_t move) {
      if (const std::size_t moves = games_->heads[index].move_count; move >= moves)
        throw foul{
            fmt::format("gave the impossible answer {}; send a place in the choice's `moves`, from 0 to {}",
                        move, moves - 1),
            question_at(index)};
      chosen_[index] = move;
    };
    return {[this, note](const turns::answer& given) { take_answer(given.game, given.chosen, note); },
            [this, note](const turns::answer_batch& given) { take_answers(given.moves, note); },
            [this](const msg::turn_ask& next) {
              games_ = next.games;
              chosen_.assign(games_->size, 0);
              turns::question_batch batch;
              for (std::size_t index = 0; index < games_->size; ++index)
                batch.questions.emplace_back(rules_.rules().game, games_, index);
              ask(std::move(batch));
            }};
  }

  posed_question question_at(std::size_t index) const override { return rules_.question(*games_, index); }

  void reply() override {
    games_ = nullptr;
    answer(msg::turn_moves{number(), std::move(chosen_)});
  }

  rules_code rules_{seat().table};
  std::shared_ptr<const detail::turn_questions> games_;
  std::vector<detail::move_index> chosen_;
};

} // namespace

caf::actor spawn_custom_turn_actor(const seat_setup& seat) {
  return spawn_on<custom_turn_player>(seat.table->host, seat);
}

} // namespace dicegame::actors
