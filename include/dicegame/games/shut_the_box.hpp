// Shut the box: throw two dice, and shut open tiles with that sum, until all are shut or none can be.
#pragma once

#include <dicegame/game.hpp>

namespace dicegame {

struct shut_the_box {
  seat_count seats{1};
  int tiles = 9;
  bool one_die = false;

  void options(option_list& list) {
    list.add("tiles", tiles, "numbered from 1", 1, 12);
    list.add("one_die", one_die, "throw one die once the open tiles total 6 or less");
  }

  /// Bit 1 is tile 1, and so on.
  using tile_set = std::uint16_t;

  struct state {
    tile_set open;
    std::uint16_t thrown; // 0 until the dice are thrown
  };

  using move = tile_set;

  state start() const { return {static_cast<tile_set>((2 << tiles) - 2), 0}; }

  step next(const state& at) const {
    if (at.open == 0) return won_by(0);
    if (at.thrown == 0) return throw_of(0);
    return (sums_of(at.open) >> at.thrown & 1) != 0 ? choice_of(0) : won_by_no_one();
  }

  void roll(state& at, auto& dice) const {
    constexpr int sums_above_six = ~0b111'1111;
    at.thrown = dice.pool(one_die && (sums_of(at.open) & sums_above_six) == 0 ? 1 : 2, 6).sum();
  }

  /// Those with the highest tiles come first.
  void moves(const state& at, auto& offer) const { offer_sums(at.open, at.thrown, 0, offer); }

  void play(state& at, move shut) const { at = {static_cast<tile_set>(at.open & ~shut), 0}; }

  std::string name(move shut) const {
    std::string text;
    for (const int tile : listed(shut)) text.append(text.empty() ? "" : " ").append(std::to_string(tile));
    return text;
  }

  void show(const state& at, auto& field) const {
    field("open", listed(at.open));
    field("thrown", at.thrown);
  }

  void draw(const state& at, drawing& out) const {
    for (int tile = 1; tile <= tiles; ++tile)
      out << ((at.open >> tile & 1) != 0 ? '[' + std::to_string(tile) + ']' : "{ }") << '\t';
    if (at.thrown > 0) out << "\n\nTo shut: " << at.thrown << '\n';
  }

  struct highest;

private:
  /// A bit for each sum up to 31 that some of the tiles make.
  static unsigned sums_of(unsigned open) {
    unsigned sums = 1;
    for (; open != 0; open &= open - 1) sums |= sums << std::countr_zero(open);
    return sums;
  }

  static void offer_sums(unsigned open, int sum, tile_set shut, auto& offer) {
    if ((open >> sum & 1) != 0) offer(static_cast<tile_set>(shut | 1U << sum));
    for (open &= (1U << sum) - 1; (open & (open - 1)) != 0;) { // while two lower tiles are left
      const int tile = static_cast<int>(std::bit_width(open)) - 1;
      open &= ~(1U << tile);
      offer_sums(open, sum - tile, shut | 1U << tile, offer);
    }
  }

  static std::vector<int> listed(unsigned set) {
    std::vector<int> numbers;
    for (; set != 0; set &= set - 1) numbers.push_back(std::countr_zero(set));
    return numbers;
  }
};

struct shut_the_box::highest {
  move operator()(const choice<shut_the_box>& asked) const { return asked.moves.front(); }
};

} // namespace dicegame
