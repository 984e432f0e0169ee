// The bytes are, in order: a line that names the format, a line with the key, the bounds at the start, the
// rivalry, each kept position's state followed by its values, and a fingerprint of all that.
#include "games/turns/exact/solution_bytes.hpp"

#include "base/fingerprint.hpp"

#include <cstring>

namespace dicegame::turns {
namespace {

std::string heading_for(const std::string& key, method used) {
  const char* const remark = used == method::policy_iteration ? " by policy iteration" : "";
  return std::string{"dicegame-solution/2"} + remark + '\n' + key + '\n';
}

} // namespace

std::string to_bytes(const solution& solved, const std::string& key) {
  std::string bytes = heading_for(key, solved.used);
  const auto put = [&](const auto* first, std::size_t count) {
    bytes.append(reinterpret_cast<const char*>(first), count * sizeof *first);
  };
  put(solved.at_start.data(), solved.at_start.size());
  put(&solved.opposed, 1);
  for (std::uint32_t position = 0; position < solved.kept.size(); ++position) {
    put(solved.kept[position], solved.kept.words());
    const std::size_t ranked_count = solved.values.size() / solved.kept.size();
    put(&solved.values[position * ranked_count], ranked_count);
  }
  return bytes += to_hex(fingerprint_of(bytes));
}

std::optional<solution> from_bytes(std::string_view bytes, const std::string& key, const problem& given) {
  const method used = bytes.starts_with(heading_for(key, method::policy_iteration)) ? method::policy_iteration
                                                                                    : method::value_iteration;
  const std::string heading = heading_for(key, used);
  const std::size_t print_size = to_hex(0).size();
  if (!bytes.starts_with(heading) ||
      bytes.size() < heading.size() + print_size + given.objectives.size() * sizeof(bounds) + sizeof(rivalry))
    return std::nullopt;
  const std::string_view sealed = bytes.substr(0, bytes.size() - print_size);
  if (!bytes.ends_with(to_hex(fingerprint_of(sealed)))) return std::nullopt;

  bytes = sealed.substr(heading.size());
  const auto take = [&](auto* first, std::size_t count) {
    std::memcpy(first, bytes.data(), count * sizeof *first);
    bytes.remove_prefix(count * sizeof *first);
  };
  solution solved{
      state_set{given.rules.code->state_bytes}, {}, std::vector<bounds>(given.objectives.size()), used};
  take(solved.at_start.data(), solved.at_start.size());
  take(&solved.opposed, 1);
  std::vector<word> state(solved.kept.words());
  const std::size_t ranked_count = ranked_objectives(given, used).size();
  const std::size_t position_bytes = state.size() * sizeof(word) + ranked_count * sizeof(double);
  for (std::uint32_t position = 0; bytes.size() >= position_bytes; ++position) {
    take(state.data(), state.size());
    for (std::size_t i = 0; i < ranked_count; ++i) take(&solved.values.emplace_back(), 1);
    if (solved.kept.add(state.data()) != position) return std::nullopt; // the same state came twice
  }
  return solved;
}

} // namespace dicegame::turns
