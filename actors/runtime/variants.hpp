// Between CAF's messages and a std::variant of them, for the actors that pass messages on unread.
#pragma once

#include "actors/runtime/actor.hpp"

namespace dicegame::actors {

template <class Message, class Take>
auto handler_for(Take take) {
  return [take](Message& message) { take(std::move(message)); };
}

template <class Take, class... Messages>
caf::message_handler handlers_for(std::variant<Messages...>* /*kinds*/, Take take) {
  return {handler_for<Messages>(take)...};
}

/// Calls `take` with a `Variant` for a message of any of its types.
template <class Variant, class Take>
caf::message_handler on_any(Take take) {
  return handlers_for(static_cast<Variant*>(nullptr), take);
}

template <class Sender, class Variant>
void send_any(Sender& sender, const caf::actor& receiver, Variant message) {
  std::visit([&](auto& content) { sender.send(receiver, std::move(content)); }, message);
}

} // namespace dicegame::actors
