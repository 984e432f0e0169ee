// Looking at a tree of values as users mean it.
#pragma once

#include "base/value.hpp"

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace dicegame::config {

/// Case, and `-` or a space for `_`, make no difference.
bool same_key(std::string_view one, std::string_view other);

/// The first with that key in any spelling, as `fields` has it, so that respelling never changes which.
/// Null if there is none, or `table` is no table.
member* find_member(value& table, std::string_view key);

/// Where the value of `key` was written, or else where the table was.
const place& place_of(const value& table, std::string_view key);

/// For a message: 5, "five", a list.
std::string shown(const value& item);

/// 1e6 counts, as long as it is exact.
std::optional<std::int64_t> whole_number(const value& item);
std::optional<double> any_number(const value& item);

/// "2.5s", exactly.
std::string duration_text(std::chrono::microseconds time);

} // namespace dicegame::config
