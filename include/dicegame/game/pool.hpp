// What a turn game throws. Include <dicegame/game.hpp>.
#pragma once

#include <dicegame/detail/limits.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace dicegame {
namespace detail {

/// Its text completes a sentence that begins "the rules".
struct broken_rule : std::runtime_error {
  using std::runtime_error::runtime_error;
};

[[noreturn, gnu::cold, gnu::noinline]] inline void blame_rules(const char* cause) {
  throw broken_rule{cause};
}

[[noreturn, gnu::cold, gnu::noinline]] inline void blame_rules(const char* before, std::int64_t number,
                                                               const char* after) {
  throw broken_rule{before + std::to_string(number) + after};
}

} // namespace detail

/// A side of a die that has labels in place of numbers. It comes up in proportion to its weight.
struct weighted_side {
  std::string_view label;
  int weight = 1;
};

/// Up to 15 dice of up to 16 sides, in no order. It fits in a state or a move without padding.
class pool {
public:
  constexpr pool() = default;
  constexpr pool(std::initializer_list<int> faces) {
    for (const int face : faces) add(face);
  }

  constexpr int count(int face) const {
    return is_face(face) ? static_cast<int>(bits() >> 4 * (face - 1) & 15) : 0;
  }
  constexpr int size() const { return static_cast<int>(running_counts() >> 60); }
  constexpr bool empty() const { return bits() == 0; }

  constexpr int sum() const {
    // A die is in the running count of its own face and of each one above, so in 17 - face of them.
    constexpr std::uint64_t low_halves = 0x0F0F'0F0F'0F0F'0F0F;
    const std::uint64_t pairs = (running_counts() & low_halves) + (running_counts() >> 4 & low_halves);
    return 17 * size() - static_cast<int>(pairs * 0x0101'0101'0101'0101 >> 56);
  }

  /// Lowest first.
  std::vector<int> faces() const {
    std::vector<int> all;
    for (int face = 1; is_face(face); ++face) all.insert(all.end(), count(face), face);
    return all;
  }

  constexpr void add(int face, int dice = 1) {
    require(is_face(face) && dice >= 0 && dice <= limits::pool_dice - size());
    *this = of(bits() + (static_cast<std::uint64_t>(dice) << 4 * (face - 1)));
  }

  constexpr pool operator+(pool more) const {
    require(size() + more.size() <= limits::pool_dice);
    return of(bits() + more.bits());
  }

  constexpr pool operator-(pool part) const {
    const pool rest = of(bits() - part.bits());
    const std::uint64_t borrowed = (bits() ^ part.bits() ^ rest.bits()) & 0x1111'1111'1111'1111;
    require(borrowed == 0 && part.bits() <= bits());
    return rest;
  }

  constexpr bool operator==(pool other) const { return bits() == other.bits(); }

  /// Calls `visit` with each different choice of these dice, from none to all.
  constexpr void each_part(auto visit) const {
    const std::uint64_t all = bits();
    for (std::uint64_t part = 0;;) {
      visit(of(part));
      if (part == all) return;
      const int lowest_left = std::countr_zero(all - part) & ~3;
      part = ((part >> lowest_left) + 1) << lowest_left;
    }
  }

private:
  static constexpr bool is_face(int face) { return face >= 1 && face <= limits::pool_sides; }
  static constexpr void require(bool is_possible) {
    if (!is_possible)
      detail::blame_rules("made an impossible pool; it holds 0 to 15 dice, which show 1 to 16");
  }
  static constexpr pool of(std::uint64_t bits) { return std::bit_cast<pool>(bits); }
  constexpr std::uint64_t bits() const { return std::bit_cast<std::uint64_t>(counts_); }
  /// Four bits for each face, which count the dice that show it or a lower one.
  constexpr std::uint64_t running_counts() const { return bits() * 0x1111'1111'1111'1111; }

  std::array<std::uint8_t, 8> counts_{}; // four bits for each face
};

/// Such as "1 1 5".
inline std::string to_string(pool dice) {
  std::string text;
  for (const int face : dice.faces()) text.append(text.empty() ? "" : " ").append(std::to_string(face));
  return text;
}

} // namespace dicegame
