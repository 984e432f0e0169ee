// Between CAF's messages and a std::variant of them, for the actors that pass messages on unread.
#pragma once

#include "actors/runtime/actor.hpp"

namespace dicegame::actors {

/// Calls `take` with a `Variant` for a message of any of its types.
template <class Variant, class Take>
caf::message_handler on_any(Take take) {
  return [&]<class... Messages>(std::variant<Messages...>*) {
    return caf::message_handler{[take](Messages& message) { take(Variant{std::move(message)}); }...};
  }(static_cast<Variant*>(nullptr));
}

template <class Sender, class Variant>
void send_any(Sender& sender, const caf::actor& receiver, Variant message) {
  std::visit([&](auto& content) { sender.send(receiver, std::move(content)); }, message);
}

} // namespace dicegame::actors
