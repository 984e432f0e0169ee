// The messages that cross the network, and their bytes. CAF carries each as one vector of bytes, which it
// sends ten times faster than numbers, and which keeps doubles exact.
#pragma once

#include "actors/protocol.hpp"
#include "games/pig/policy.hpp"

#include <optional>

namespace dicegame::actors::wire {

using frame = std::vector<char>;

/// Link to node: open your tables. A new actor answers with `node_joined`, and takes the orders.
struct open_tables {};

/// An `assignment`, with its match as TOML.
struct order {
  std::uint64_t ticket = 0;
  int table = 0;
  std::uint64_t match_id = 0;
  std::string match;
  game_range games;
  std::uint64_t lanes = 1;
};

/// Stand-in to node: seat this player. A new actor answers with `ready` or `failed`, and takes the questions.
struct open_seat {
  std::string seat; // as TOML
  std::uint64_t seats = 0;
  int player = 0;
  std::uint64_t key = 0;
  std::uint64_t lanes = 1;
  std::shared_ptr<const pig::policy> solved = {};

  // For a human.
  std::vector<std::string> names = {};
  std::uint32_t humans_here = 0;
  std::uint64_t showing = 0;
};

using to_node = std::variant<open_tables, open_seat>;
using from_tables = std::variant<msg::node_joined, msg::range_played, msg::forfeited, msg::range_refused>;

/// `Message` is one of these two, `order`, msg::to_player or msg::from_player.
template <class Message>
frame pack(const Message& message);

/// Nothing if the bytes are not such a message. It never allocates much more than they take.
template <class Message>
std::optional<Message> unpack(const frame& bytes);

} // namespace dicegame::actors::wire
