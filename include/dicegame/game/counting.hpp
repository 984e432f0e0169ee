// What a turn game counts beside its winners: notes, payoffs and teams. Include <dicegame/game.hpp>.
#pragma once

#include <dicegame/game/pool.hpp>

#include <concepts>
#include <span>

namespace dicegame {

/// In place of a seat: the whole table, or a spectator.
inline constexpr int no_seat = -1;

namespace detail {

/// `deed` starts the text of the fault, and the seat's number follows it.
inline void require_seat(int seat, int seats, const char* deed = "named seat ") {
  if (static_cast<unsigned>(seat) >= static_cast<unsigned>(seats))
    blame_rules(deed, seat, ", which is not there; seats count from 0");
}

inline bool passes_limit(int sum, std::int64_t amount) {
  constexpr std::int64_t limit = limits::points;
  return amount < -limit - sum || amount > limit - sum;
}

/// `overflow` starts the text of the fault, and the limit follows it.
inline void add_within_limit(int& sum, std::int64_t amount, const char* overflow) {
  if (passes_limit(sum, amount)) blame_rules(overflow, limits::points, "");
  sum += static_cast<int>(amount);
}

[[noreturn, gnu::cold, gnu::noinline]] inline void blame_note(std::string_view name, const char* before,
                                                              std::int64_t number, const char* after) {
  throw broken_rule{"took the note \"" + std::string{name} + '"' + before + std::to_string(number) + after};
}

inline void add_to_note(std::string_view name, int& sum, std::int64_t amount) {
  if (passes_limit(sum, amount))
    blame_note(name, " past the limit of ", limits::points, " in one game; count in a larger unit");
  sum += static_cast<int>(amount);
}

/// The sums of the notes in the games of some lanes. It has a column for each name that has been noted.
class note_book {
public:
  struct column {
    std::string name;
    bool is_of_table;
    std::vector<int> sums; // by lane, and then by seat; the table takes the place of seat 0
  };

  explicit note_book(int seat_count) : seats(seat_count) {}

  column& column_for(std::string_view name, bool is_of_table) {
    for (column& each : columns)
      if (each.name == name && each.is_of_table == is_of_table) return each;
    return add_column(name, is_of_table);
  }

  int seats;
  std::vector<column> columns;

protected:
  ~note_book() = default;

private:
  virtual column& add_column(std::string_view name, bool is_of_table) = 0;
};

} // namespace detail

/// What a game's `observe` counts things with.
class note_taker {
public:
  note_taker(detail::note_book& book, std::size_t lane) : book_(book), lane_(lane) {}

  /// Adds to that seat's count in this game, or to the table's.
  void operator()(std::string_view name, int seat = no_seat, std::int64_t amount = 1) {
    std::vector<int>& sums = book_.column_for(name, seat == no_seat).sums;
    if (seat < no_seat || seat >= book_.seats)
      detail::blame_note(name, " for seat ", seat,
                         ", which is not there; seats count from 0, and the table is `no_seat`");
    detail::add_to_note(name, sums[lane_ * book_.seats + (seat == no_seat ? 0 : seat)], amount);
  }

  template <std::floating_point Fraction>
  void operator()(std::string_view /*name*/, int /*seat*/, Fraction /*amount*/) {
    static_assert(sizeof(Fraction) == 0, "a note is a whole number; count in a smaller unit");
  }

private:
  detail::note_book& book_;
  std::size_t lane_;
};

/// What a game's `payoffs` pays the seats with.
class payoff_list {
public:
  explicit payoff_list(std::span<int> by_seat) : by_seat_(by_seat) {}

  /// Adds to what that seat gets.
  void operator()(int seat, std::int64_t amount) {
    detail::require_seat(seat, static_cast<int>(by_seat_.size()), "paid seat ");
    detail::add_within_limit(by_seat_[seat], amount, "took a seat's payoff past the limit of ");
  }

  template <std::floating_point Fraction>
  void operator()(int /*seat*/, Fraction /*amount*/) {
    static_assert(sizeof(Fraction) == 0,
                  "a payoff is a whole number; count in a smaller unit, such as cents");
  }

private:
  std::span<int> by_seat_;
};

/// What a game's `teams` puts the seats into teams with. A seat that it leaves out plays for itself.
class team_list {
public:
  static constexpr int no_team = -1;

  /// Each of `by_seat` starts as `no_team`.
  explicit team_list(std::span<int> by_seat) : by_seat_(by_seat) {}

  void operator()(int seat, int team) {
    detail::require_seat(seat, static_cast<int>(by_seat_.size()), "gave a team to seat ");
    if (team < 0) detail::blame_rules("named team ", team, "; teams count from 0");
    if (by_seat_[seat] != no_team && by_seat_[seat] != team)
      detail::blame_rules("put seat ", seat, " in two teams");
    by_seat_[seat] = team;
  }

private:
  std::span<int> by_seat_;
};

} // namespace dicegame
