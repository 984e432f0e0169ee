#pragma once

#include "games/turns/exact/state_set.hpp"

namespace dicegame::turns {

/// A behaviour strategy: the chance of each move at each *choice*, which is a seat and its view. Positions
/// that look alike to the mover are one choice.
class mixed_policy {
public:
  explicit mixed_policy(std::size_t state_bytes)
      : state_bytes_(state_bytes), choices_((words_for(state_bytes) + 1) * sizeof(word)) {}

  /// Returns the number of that choice. If it is new, it starts with the first move for certain.
  std::uint32_t add(const std::byte* view, int seat, std::size_t moves);
  /// Fills in a chance for each legal move. At a choice that it does not have, it takes the first.
  void look_up(const std::byte* view, int seat, std::span<double> chances) const;

  std::uint32_t size() const { return choices_.size(); }
  std::size_t state_bytes() const { return state_bytes_; }
  std::size_t bytes() const {
    return choices_.bytes() + starts_.capacity() * sizeof(starts_[0]) + chances_.capacity() * sizeof(double);
  }

  // These take the number of a choice.
  const std::byte* view_at(std::uint32_t choice) const { return state_in(choices_[choice]); }
  int seat_at(std::uint32_t choice) const { return static_cast<int>(choices_[choice][choices_.words() - 1]); }
  std::span<const double> chances_at(std::uint32_t choice) const {
    return {chances_.data() + starts_[choice], chances_.data() + starts_[choice + 1]};
  }
  std::span<double> chances_at(std::uint32_t choice) {
    return {chances_.data() + starts_[choice], chances_.data() + starts_[choice + 1]};
  }

private:
  std::size_t state_bytes_;
  state_set choices_;                  // each is the view, and then the seat as one more word
  std::vector<std::size_t> starts_{0}; // in `chances_`, and then the end of the last
  std::vector<double> chances_;
};

} // namespace dicegame::turns
