#include "games/turns/secrets/mixed_policy.hpp"

#include "base/limits.hpp"

namespace dicegame::turns {
namespace {

using choice_key = std::array<word, words_for(limits::state_bytes) + 1>;

choice_key key_of(std::span<const std::byte> view, int seat) {
  choice_key key{};
  std::memcpy(key.data(), view.data(), view.size());
  key[words_for(view.size())] = seat;
  return key;
}

} // namespace

std::uint32_t mixed_policy::add(const std::byte* view, int seat, std::size_t moves) {
  const std::uint32_t choice = choices_.add(key_of({view, state_bytes_}, seat).data());
  if (choice + 1 < starts_.size()) return choice;
  starts_.push_back(chances_.size() + moves);
  chances_.resize(starts_.back());
  chances_at(choice).front() = 1;
  return choice;
}

void mixed_policy::look_up(const std::byte* view, int seat, std::span<double> chances) const {
  const std::uint32_t choice = choices_.find(key_of({view, state_bytes_}, seat).data());
  if (choice != state_set::absent && chances_at(choice).size() == chances.size()) {
    std::ranges::copy(chances_at(choice), chances.begin());
  } else {
    std::ranges::fill(chances, 0);
    chances.front() = 1;
  }
}

} // namespace dicegame::turns
