#include "games/review.hpp"

#include <dicegame/error.hpp>

#include <numeric>

namespace dicegame {

std::uint32_t mistake_list::add(const turns::word* key, double cost) {
  const std::uint32_t number = keys_.add(key);
  if (number == entries.size()) entries.push_back({cost});
  return number;
}

std::vector<std::uint32_t> mistake_list::costliest_first() const {
  std::vector<std::uint32_t> order;
  for (std::uint32_t number = 0; number < entries.size(); ++number)
    if (entries[number].per_game > 0) order.push_back(number);
  std::ranges::stable_sort(order, std::greater{}, [this](std::uint32_t number) {
    return entries[number].cost * entries[number].per_game;
  });
  return order;
}

// The games are passed on from stage to stage, until too few are left in play to matter.
void stage_chain::count_mistakes(std::uint32_t start, double share, mistake_list& found) const {
  constexpr double negligible = 1e-15;
  std::vector<double> arriving(ends_.size() - 1);
  std::vector<double> visits(arriving.size());
  arriving[start] = share;
  for (std::size_t sweeps = 0; std::accumulate(arriving.begin(), arriving.end(), 0.0) > negligible;
       ++sweeps) {
    if (sweeps == limits::review_sweeps) throw bad_input{"its games go on too long to be followed"};
    for (std::size_t stage = 0; stage < arriving.size(); ++stage) {
      const double games = std::exchange(arriving[stage], 0);
      visits[stage] += games;
      for (std::size_t i = ends_[stage].first; games > 0 && i < ends_[stage + 1].first; ++i)
        arriving[onward_[i].to] += games * onward_[i].amount;
    }
  }
  for (std::size_t stage = 0; stage < visits.size(); ++stage)
    for (std::size_t i = ends_[stage].second; i < ends_[stage + 1].second; ++i)
      found.entries[mistakes_[i].to].per_game += visits[stage] * mistakes_[i].amount;
}

void refuse_as_too_many_positions() {
  throw bad_input{"it would have to be asked about more than " + grouped(limits::reviewed_positions) +
                  " positions"};
}

} // namespace dicegame
