// States and moves as Python packs them: tokens, of which the first counts the others, and then zeros.
#pragma once

#include "base/limits.hpp"
#include "scripting/messages.hpp"

#include <cstring>

namespace dicegame::scripting {

/// The tokens without the zeros after them. `room` is the size of a whole state or move.
inline std::span<const std::byte> used_part(const void* packed, std::size_t room) {
  const auto* const bytes = static_cast<const std::byte*>(packed);
  return {bytes, std::min((1 + std::to_integer<std::size_t>(bytes[0])) * sizeof(token), room)};
}

inline std::size_t words_in(std::span<const std::byte> used) {
  return (used.size() + sizeof(std::uint32_t) - 1) / sizeof(std::uint32_t);
}

// A state is short, so these two are quicker by words than by memcmp and memcpy.

inline bool are_equal(const std::byte* state, const std::byte* other) {
  const std::size_t used = used_part(state, limits::state_bytes).size();
  for (std::size_t at = 0; at < used; at += sizeof(std::uint32_t))
    if (std::memcmp(state + at, other + at, sizeof(std::uint32_t)) != 0) return false;
  return true;
}

/// `target` must hold a state already, or zeros.
inline void overwrite(std::byte* target, const std::byte* state) {
  const std::size_t before = used_part(target, limits::state_bytes).size();
  const std::size_t used = used_part(state, limits::state_bytes).size();
  std::size_t at = 0;
  for (; at < used; at += sizeof(std::uint32_t)) std::memmove(target + at, state + at, sizeof(std::uint32_t));
  if (at < before) std::memset(target + at, 0, before - at);
}

/// From a list of tokens.
inline void fill(std::byte* target, std::size_t room, const document& tokens) {
  const auto all = tokens.get<std::vector<token>>();
  std::memset(target, 0, room);
  std::memcpy(target, all.data(), std::min(room, all.size() * sizeof(token)));
}

} // namespace dicegame::scripting
