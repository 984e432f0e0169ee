// Players that are CAF actors of your own. docs/guides/concurrency.md is the tutorial.
//
// Register anything that can be called as `caf::behavior (caf::event_based_actor* self, const seat&)`. Each
// match gets a fresh copy of it, and both that copy and the seat live as long as the actor.
#pragma once

#include <caf/actor_system.hpp>
#include <caf/after.hpp>
#include <caf/allowed_unsafe_message_type.hpp>
#include <caf/event_based_actor.hpp>
#include <dicegame/strategy.hpp>

#include <cstdint>
#include <vector>

namespace dicegame {

/// What an actor knows when it begins.
struct seat {
  caf::actor referee; // send answers here, or return them from a handler
  int players = 0;
  std::uint64_t key = 0; // a seed of its own

  /// Dice that are the same on every run.
  dice dice_for(std::uint64_t game) const { return {key, game}; }

  /// Spawns a helper, as `self->spawn` does. The trace calls it by that name, and it ends with the match. It
  /// is neither linked nor monitored. The seat lives as long as any such helper, and they may spawn more.
  template <class Behaviour, class... Arguments>
  auto spawn(std::string name, Behaviour behaviour, Arguments&&... arguments) const {
    return adopted(std::move(name),
                   system->spawn(std::move(behaviour), std::forward<Arguments>(arguments)...));
  }

  /// The same for a class of actor.
  template <class Actor, class... Arguments>
  requires std::is_base_of_v<caf::abstract_actor, Actor>
  auto spawn(std::string name, Arguments&&... arguments) const {
    return adopted(std::move(name), system->spawn<Actor>(std::forward<Arguments>(arguments)...));
  }

  // These two are for `spawn` alone, and may change. They are public only to keep this an aggregate.
  caf::actor_system* system = nullptr;
  std::function<void(const caf::actor& helper, std::string name)> adopt = {};

private:
  auto adopted(std::string name, auto helper) const {
    adopt(caf::actor_cast<caf::actor>(helper), std::move(name));
    return helper;
  }
};

/// Sent after each game to an actor registered with `.endings = true`.
struct ending {
  std::uint64_t game = 0;
  bool won = false;
};

namespace race {

/// Answer with a `roll` for each throw, until one shows `face`.
struct target {
  std::uint64_t game = 0;
  int face = 0;
  int sides = 0;
};

struct roll {
  std::uint64_t game = 0;
  int face = 0;
};

/// With `.batches = true` these two take their place. The answer has all the faces of each game, in order.
struct target_batch {
  std::vector<target> targets;
};

struct roll_batch {
  std::vector<std::vector<int>> faces;
};

} // namespace race

namespace pig {

struct question {
  std::uint64_t game = 0;
  position at;
};

struct answer {
  std::uint64_t game = 0;
  move chosen = move::roll;
};

/// With `.batches = true` these two take their place. The answer has a move for each question, in order.
struct question_batch {
  std::vector<question> questions;
};

struct answer_batch {
  std::vector<move> moves;
};

} // namespace pig

namespace detail {

using actor_body = std::function<caf::behavior(caf::event_based_actor*, const seat&)>;

template <class Actor>
strategy actor_strategy(std::string game, std::string name, std::string summary, Actor actor,
                        actor_traits traits) {
  return with_options({std::move(game), std::move(name), std::move(summary), form::actor, traits},
                      std::move(actor), [](Actor chosen) { return actor_body{std::move(chosen)}; });
}

} // namespace detail

template <class Actor>
void registry::add_pig_actor(std::string name, std::string summary, Actor actor, actor_traits traits) {
  add(detail::actor_strategy("pig", std::move(name), std::move(summary), std::move(actor), traits));
}

template <class Actor>
void registry::add_race_actor(std::string name, std::string summary, Actor actor, actor_traits traits) {
  add(detail::actor_strategy("race", std::move(name), std::move(summary), std::move(actor), traits));
}

} // namespace dicegame

// These never leave the actor's process, even on a node: its `referee` is a local stand-in.
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(dicegame::ending)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(dicegame::race::target)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(dicegame::race::roll)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(dicegame::race::target_batch)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(dicegame::race::roll_batch)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(dicegame::pig::question)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(dicegame::pig::answer)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(dicegame::pig::question_batch)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(dicegame::pig::answer_batch)
