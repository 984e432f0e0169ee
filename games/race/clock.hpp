// The simulated clock that says which throw came first.
#pragma once

#include "games/keys.hpp"

#include <cstdint>

namespace dicegame::race {

class simulated_clock {
public:
  /// A throw takes this many ticks and one random byte more.
  static constexpr std::uint32_t least_ticks = 128;
  static constexpr double mean_of_byte = 127.5;
  static constexpr double mean_ticks = least_ticks + mean_of_byte;
  static constexpr std::uint32_t throws_per_block = 16;

  explicit simulated_clock(std::uint64_t seed)
      : key_(derived_key(seed, key_use::clock)), equal_times_key_(derived_key(seed, key_use::equal_times)) {}

  std::uint64_t key() const { return key_; }

  /// Of a player's throw number `index`, counted from 0.
  static std::uint32_t ticks(std::uint64_t key, std::uint64_t game, std::uint32_t player,
                             std::uint32_t index) {
    const std::uint32_t byte = index % throws_per_block;
    return least_ticks +
           (detail::philox(key, game, index / throws_per_block, player)[byte / 4] >> byte % 4 * 8 & 0xFF);
  }

  std::uint32_t ticks(std::uint64_t game, std::uint32_t player, std::uint32_t index) const {
    return ticks(key_, game, player, index);
  }

  /// When a player of this pace has used up `ticks`.
  static std::int64_t time(std::int64_t ticks, double pace) {
    constexpr double time_units_in_tick = 1'000;
    return static_cast<std::int64_t>(static_cast<double>(ticks) * (pace * time_units_in_tick));
  }

  /// Settles equal times by a seeded draw.
  bool goes_before(std::uint64_t game, std::uint32_t player, std::uint32_t other) const {
    const auto lot = [&](std::uint32_t of) {
      return detail::first_half(detail::philox(equal_times_key_, game, 0, of));
    };
    return std::pair{lot(player), player} < std::pair{lot(other), other};
  }

private:
  std::uint64_t key_;
  std::uint64_t equal_times_key_;
};

} // namespace dicegame::race
