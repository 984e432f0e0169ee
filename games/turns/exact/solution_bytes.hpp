// A solution as it is kept in the user's cache folder. The bytes are for this machine alone.
#pragma once

#include "games/turns/exact/problem.hpp"

namespace dicegame::turns {

std::string to_bytes(const solution& solved, const std::string& key);

/// Returns nothing if the bytes are damaged, or were written under another key.
std::optional<solution> from_bytes(std::string_view bytes, const std::string& key, const problem& given);

} // namespace dicegame::turns
