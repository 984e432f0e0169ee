// A solution as it is kept in the user's cache folder. The bytes are for this machine alone.
#pragma once

#include "games/turns/secrets/equilibrium.hpp"

namespace dicegame::turns {

std::string to_bytes(const solution& solved, const std::string& key);
std::string to_bytes(const mixed_solution& solved, const std::string& key);

// These return nothing if the bytes are damaged, or were written under another key.
std::optional<solution> from_bytes(std::string_view bytes, const std::string& key, const problem& given);
std::optional<mixed_solution> mixed_from_bytes(std::string_view bytes, const std::string& key,
                                               const problem& given);

} // namespace dicegame::turns
