#include "system/programs/answer_sieve.hpp"

#include "base/text.hpp"

#include <utility>

namespace dicegame {
namespace {

// The program writes to a terminal, so it may use them unasked.
std::string without_colours(std::string line) {
  for (std::size_t at = 0; (at = line.find("\033[", at)) != std::string::npos;)
    line.erase(at, std::min(line.find_first_not_of("0123456789;", at + 2), line.size()) - at + 1);
  return line;
}

} // namespace

std::optional<std::string> answer_sieve::answer_in(std::string_view line, const answer_test& is_answer) {
  const std::string plain = without_colours(std::string{line});
  if (is_answer(trimmed(plain))) {
    has_prompts_ = has_prompts_.value_or(false);
    doubtful_.reset();
    return std::string{trimmed(plain)};
  }
  if (has_prompts_ == false) return std::nullopt;
  constexpr const char* ends_of_prompts = ":?>)]=";
  for (std::size_t at = 0; (at = plain.find_first_of(ends_of_prompts, at)) != std::string::npos;) {
    const std::string_view rest = trimmed(std::string_view{plain}.substr(++at));
    if (!is_answer(rest)) continue;
    if (is_settled()) return std::string{rest};
    doubtful_ = rest;
    break;
  }
  return std::nullopt;
}

std::optional<std::string> answer_sieve::take_doubtful_answer() {
  if (doubtful_) has_prompts_ = true;
  return std::exchange(doubtful_, std::nullopt);
}

} // namespace dicegame
