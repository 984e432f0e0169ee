#pragma once

#include <functional>
#include <vector>

namespace dicegame::formats {

/// A list of what `convert` makes of each item.
template <class Items, class Convert>
auto transformed(const Items& items, Convert convert) {
  std::vector<std::decay_t<std::invoke_result_t<Convert&, decltype(*items.begin())>>> all;
  all.reserve(items.size());
  for (const auto& item : items) all.push_back(std::invoke(convert, item));
  return all;
}

} // namespace dicegame::formats
