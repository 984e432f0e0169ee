// The messages of a CAF actor that plays a turn game. <dicegame/actor.hpp> has the rest.
#pragma once

#include <dicegame/actor.hpp>
#include <dicegame/game.hpp>

namespace dicegame {
namespace turns {

class question {
public:
  question(std::shared_ptr<const detail::turn_game> rules, std::shared_ptr<const detail::turn_questions> all,
           std::size_t index)
      : game(all->heads[index].game), rules_(std::move(rules)), all_(std::move(all)), index_(index) {}

  /// `Game` is the one that the actor was registered for. What this gives lasts as long as the question.
  template <class Game>
  choice<Game> in() const {
    return detail::choice_at<Game>(rules_->rules(), *all_, index_);
  }

  std::uint64_t game;

private:
  std::shared_ptr<const detail::turn_game> rules_;
  std::shared_ptr<const detail::turn_questions> all_;
  std::size_t index_;
};

struct answer {
  std::uint64_t game = 0;
  std::size_t chosen = 0; // a place in the choice's `moves`
};

/// With `.batches = true` these two take their place. The answer has a place for each question, in order.
struct question_batch {
  std::vector<question> questions;
};

struct answer_batch {
  std::vector<std::size_t> moves;
};

} // namespace turns

template <class Game, class Actor>
void registry::add_actor(std::string game, std::string name, std::string summary, Actor actor,
                         actor_traits traits) {
  detail::strategy entry =
      detail::actor_strategy(std::move(game), std::move(name), std::move(summary), std::move(actor), traits);
  entry.game_type = detail::type_of_game<Game>();
  add(std::move(entry));
}

} // namespace dicegame

CAF_ALLOW_UNSAFE_MESSAGE_TYPE(dicegame::turns::question)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(dicegame::turns::answer)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(dicegame::turns::question_batch)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(dicegame::turns::answer_batch)
