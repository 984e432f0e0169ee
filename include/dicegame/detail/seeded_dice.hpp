// The `dice` and the `score` that a turn game's rules are handed in play. Seeds depend on the dice: see
// docs/dice.md.
#pragma once

#include <dicegame/game/counting.hpp>
#include <dicegame/game/showing.hpp>

#include <algorithm>

namespace dicegame::detail {

/// Wang Yi's wyrand. Each game has its own, which Philox starts.
struct random_stream {
  static constexpr std::uint64_t stride = 0xA076'1D64'78BD'642F;

  std::uint64_t word() {
    state += stride;
    const __uint128_t product = static_cast<__uint128_t>(state) * (state ^ 0xE703'7ED1'A0B4'28DB);
    return static_cast<std::uint64_t>(product >> 64 ^ product);
  }

  /// A new stream, which is seeded by this stream's word of that `number`.
  random_stream branch(std::uint64_t number) const { return {random_stream{state + number * stride}.word()}; }

  /// The next digit of the fraction `rest`, in that base.
  static std::uint64_t take_digit(std::uint64_t& rest, std::uint64_t base) {
    const __uint128_t product = static_cast<__uint128_t>(rest) * base;
    rest = static_cast<std::uint64_t>(product);
    return static_cast<std::uint64_t>(product >> 64);
  }

  /// Lemire's test: a word that leaves so small a `rest` is drawn again, so all `ways` are exactly as likely.
  static bool is_surplus(std::uint64_t rest, std::uint64_t ways) {
    return rest < ways && rest < -ways % ways;
  }

  std::uint64_t below(std::uint64_t ways) {
    for (;;) {
      std::uint64_t rest = word();
      const std::uint64_t digit = take_digit(rest, ways);
      if (!is_surplus(rest, ways)) [[likely]]
        return digit;
    }
  }

  std::uint64_t state = 0;
};

inline constexpr int dice_in_table = 4;

/// The pool for each way that 0 to 4 dice can fall.
inline constexpr auto pools_of_six_sides = [] {
  struct {
    std::array<std::uint32_t, dice_in_table + 1> ways{1, 6, 36, 216, 1'296};
    std::array<std::uint32_t, dice_in_table + 1> first{0, 1, 7, 43, 259};
    std::array<std::uint32_t, 1'555> counts{};
  } all;
  for (std::size_t i = 1; i < all.counts.size(); ++i)
    all.counts[i] = all.counts[(i - 1) / 6] + (1U << 4 * ((i - 1) % 6));
  return all;
}();

/// What is read from a *handful*, which is any number of like dice. With no dice it is 0.
enum class reading { total, highest, lowest };

/// The checks on the throws of one step, which the dice of play and the solver's dice share.
class dice_checks {
protected:
  void check_die(int sides) {
    if (sides < 1) blame_rules("threw a die of ", sides, " sides");
    count(1);
  }

  void check_pool(int dice, int sides) {
    if (dice < 0 || dice > limits::pool_dice)
      blame_rules("threw a pool of ", dice,
                  " dice; it holds 0 to 15, and `total`, `highest` and `lowest` take more");
    if (sides < 1 || sides > limits::pool_sides)
      blame_rules("threw a pool with ", sides, " sides; use 1 to 16, or else `total`, `highest` or `lowest`");
    count(dice);
  }

  void check_handful(int dice, int sides) {
    if (dice < 0 || dice > limits::dice_in_step) blame_rules("threw ", dice, " dice at once; use 0 to 100");
    if (sides < 1) blame_rules("threw a die of ", sides, " sides");
    if (std::int64_t{dice} * sides > limits::points)
      blame_rules("threw dice whose sum could pass the limit of ", limits::points, "");
    count(dice);
  }

  std::int64_t checked_total(std::span<const weighted_side> sides) {
    std::int64_t total = 0;
    for (const weighted_side& each : sides) {
      if (each.weight < 0) blame_rules("gave a side the weight ", each.weight, "");
      total += each.weight;
    }
    if (total == 0) blame_rules("picked from sides whose weights total 0");
    count(1);
    return total;
  }

  int thrown_ = 0;

private:
  void count(int dice) {
    thrown_ += dice;
    if (thrown_ > limits::dice_in_step)
      blame_rules("threw more than the limit of ", limits::dice_in_step, " dice in one step");
  }
};

/// What the dice of one step showed, and what the rules said of them, for the narration.
struct told_throw {
  [[gnu::noinline]] void add(std::string_view face) { dice.emplace_back(face); }
  [[gnu::noinline]] void add(int face) { add(std::to_string(face)); }
  [[gnu::noinline]] void add(pool thrown) {
    for (const int face : thrown.faces()) add(face);
  }
  [[gnu::noinline]] void say(auto... parts) { move_narrator{remarks}.say(parts...); }

  std::vector<std::string> dice;
  std::vector<std::string> remarks;
};

/// The dice of one step.
class seeded_dice : dice_checks {
public:
  explicit seeded_dice(random_stream& stream, told_throw* told = nullptr) : stream_(stream), told_(told) {}

  int roll(int sides) {
    check_die(sides);
    return next_face(sides);
  }

  int total(int dice, int sides) { return handful(reading::total, dice, sides); }
  int highest(int dice, int sides) { return handful(reading::highest, dice, sides); }
  int lowest(int dice, int sides) { return handful(reading::lowest, dice, sides); }

  dicegame::pool pool(int dice, int sides) {
    check_pool(dice, sides);
    std::uint64_t counts = 0;
    std::uint64_t rest = 0;
    std::uint64_t ways = 0; // 0 until a word has been drawn; GCC makes slower code of a do-while
    while (ways == 0 || random_stream::is_surplus(rest, ways)) {
      rest = stream_.word();
      counts = 0;
      ways = 1;
      if (sides == 6 &&
          dice <= 2 * dice_in_table) { // a table gives the same pool, with no loop over its dice
        for (const int some : {dice / 2, dice - dice / 2}) {
          const std::uint64_t its_ways = pools_of_six_sides.ways[some];
          const std::uint64_t way = random_stream::take_digit(rest, its_ways);
          counts += pools_of_six_sides.counts[pools_of_six_sides.first[some] + way];
          ways *= its_ways;
        }
      } else {
        for (int die = 0; die < dice; ++die) {
          counts += std::uint64_t{1} << 4 * random_stream::take_digit(rest, sides);
          ways *= sides;
        }
      }
    }
    const auto thrown = std::bit_cast<dicegame::pool>(counts);
    if (told_ != nullptr) told_->add(thrown);
    return thrown;
  }

  int pick(std::span<const weighted_side> sides) {
    auto left = static_cast<std::int64_t>(stream_.below(checked_total(sides)));
    int index = 0;
    for (const weighted_side& each : sides) { // no early exit, which would be a branch on chance
      left -= each.weight;
      index += left >= 0 ? 1 : 0;
    }
    if (told_ != nullptr) told_->add(sides[index].label);
    return index;
  }

  int pick(std::initializer_list<weighted_side> sides) {
    return pick(std::span{sides.begin(), sides.size()});
  }

  void say(const auto&... parts) {
    if (told_ != nullptr) told_->say(parts...);
  }

  /// As it stands before the next die.
  random_stream stream() const { return stream_; }

private:
  int next_face(int sides) {
    const int face = static_cast<int>(stream_.below(static_cast<unsigned>(sides))) + 1;
    if (told_ != nullptr) told_->add(face);
    return face;
  }

  int handful(reading wanted, int dice, int sides) {
    check_handful(dice, sides);
    int so_far = dice > 0 ? next_face(sides) : 0;
    for (int die = 1; die < dice; ++die) {
      const int face = next_face(sides);
      so_far = wanted == reading::total     ? so_far + face
               : wanted == reading::highest ? std::max(so_far, face)
                                            : std::min(so_far, face);
    }
    return so_far;
  }

  random_stream& stream_;
  told_throw* told_;
};

class score_keeper {
public:
  /// `totals` has one for each seat. `told` gets each scoring, for the narration.
  explicit score_keeper(std::span<int> totals, std::vector<scoring>* told = nullptr)
      : totals_(totals), told_(told) {}

  void operator()(int seat, int points, std::string_view label = {}) {
    require_seat(seat, static_cast<int>(totals_.size()));
    add_within_limit(totals_[seat], points, "took a seat's points past the limit of ");
    added_ += points;
    if (told_ != nullptr) told_->push_back({seat, points, std::string{label}});
  }

  /// What it has been given, for all seats together.
  int added() const {
    int sum = 0;
    add_within_limit(sum, added_, "took the team's points past the limit of ");
    return sum;
  }

private:
  std::span<int> totals_;
  std::vector<scoring>* told_;
  std::int64_t added_ = 0;
};

} // namespace dicegame::detail
