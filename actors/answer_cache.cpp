#include "actors/answer_cache.hpp"

#include <limits>
#include <utility>

namespace dicegame::actors {

answer_cache::answers answer_cache::recall(const position_keys& positions) const {
  answers known(positions.size());
  const std::shared_lock lock{mutex_};
  for (std::size_t index = 0; index < known.size(); ++index) known[index] = memory_.recall(positions[index]);
  return known;
}

answer_cache::answers answer_cache::recall_or_ask(const position_keys& positions, const asking& ask,
                                                  bool keep) {
  constexpr answer_memory::answer to_come = 0;
  answers all = recall(positions);
  answer_memory fresh{positions.width, std::numeric_limits<std::size_t>::max()};
  lane_list distinct;
  for (std::uint32_t index = 0; index < all.size(); ++index) {
    if (all[index] != answer_memory::unknown || fresh.recall(positions[index]) == to_come) continue;
    fresh.remember(positions[index], to_come);
    distinct.push_back(index);
  }
  if (distinct.empty()) return all;

  const answers given = ask(distinct);
  for (std::size_t i = 0; i < distinct.size(); ++i) fresh.remember(positions[distinct[i]], given[i]);
  for (std::size_t index = 0; index < all.size(); ++index)
    if (all[index] == answer_memory::unknown) all[index] = fresh.recall(positions[index]);

  if (keep) {
    const std::lock_guard lock{mutex_};
    for (const std::uint32_t index : distinct) memory_.remember(positions[index], all[index]);
  }
  return all;
}

std::size_t answer_cache::size() const {
  const std::shared_lock lock{mutex_};
  return memory_.size();
}

void answer_cache::report_size() {
  const std::lock_guard lock{mutex_};
  if (is_retired_) return;
  all_.forget(identity_);
  all_.keep(identity_, shared_from_this(), memory_.bytes());
}

void answer_cache::retire() {
  const std::lock_guard lock{mutex_};
  if (!std::exchange(is_retired_, true)) all_.forget(identity_);
}

void answer_cache::discard() {
  retire();
  const std::lock_guard lock{mutex_};
  memory_.forget_all();
}

} // namespace dicegame::actors
