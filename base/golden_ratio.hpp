#pragma once

#include <cstdint>

namespace dicegame {

/// Its fractional part, in 64 bits: the factor of Fibonacci hashing, which mixes a product's high bits best.
inline constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;

} // namespace dicegame
