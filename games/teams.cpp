#include "games/teams.hpp"

#include <algorithm>

namespace dicegame {

team_sheet::team_sheet(const std::vector<int>& labels) {
  for (int seat = 0; seat < std::ssize(labels); ++seat) {
    const auto first_with_label = static_cast<int>(std::ranges::find(labels, labels[seat]) - labels.begin());
    captains_.push_back(labels[seat] < 0 ? seat : first_with_label);
    if (captains_.back() != seat) non_captains_ |= 1U << seat;
  }
}

std::vector<std::vector<int>> team_sheet::lists() const {
  if (!has_partners()) return {};
  std::vector<std::vector<int>> by_captain(captains_.size());
  for (int seat = 0; seat < std::ssize(captains_); ++seat) by_captain[captains_[seat]].push_back(seat);
  std::erase(by_captain, std::vector<int>{});
  return by_captain;
}

unsigned team_sheet::with_partners(unsigned seats) const {
  unsigned all = seats;
  for (std::size_t seat = 0; seat < captains_.size(); ++seat) all |= (seats >> seat & 1) << captains_[seat];
  for (std::size_t seat = 0; seat < captains_.size(); ++seat) all |= (all >> captains_[seat] & 1) << seat;
  return all;
}

} // namespace dicegame
