// Actors for a turn game, as a user wrote them against 1.1.0.
#include <dicegame/game_actor.hpp>
#include <dicegame/games/hog.hpp>

namespace {

using dicegame::hog;
namespace turns = dicegame::turns;

std::size_t bolder_when_behind(const turns::question& asked) {
  const dicegame::choice<hog> shown = asked.in<hog>();
  return shown.index_of(shown.at.scores[shown.seat] < shown.at.scores[1 - shown.seat] ? 6 : 4);
}

caf::behavior singly(caf::event_based_actor* self, const dicegame::seat& me) {
  return {[self, &me](const turns::question& asked) {
    self->send(me.referee, turns::answer{asked.game, bolder_when_behind(asked)});
  }};
}

caf::behavior in_batches(caf::event_based_actor* self, const dicegame::seat& me) {
  return {[self, &me](const turns::question_batch& batch) {
    turns::answer_batch answers;
    for (const turns::question& asked : batch.questions) answers.moves.push_back(bolder_when_behind(asked));
    self->send(me.referee, answers);
  }};
}

} // namespace

DICEGAME_PLUGIN(plugin) {
  plugin.add_actor<hog>("hog", "singly", "a message for each game", &singly, {.pure = true});
  plugin.add_actor<hog>("hog", "in-batches", "one message for all", &in_batches, {.batches = true});
}
