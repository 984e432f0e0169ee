#pragma once

#include <functional>
#include <optional>
#include <string>

namespace dicegame {

using answer_test = std::function<bool(std::string_view line)>;

/// Picks the answers out of all that a lenient program prints. "Move? roll" may be a prompt and its answer,
/// or a remark before the answer. The first question settles which, by whether a bare answer follows.
class answer_sieve {
public:
  /// Nothing if the line is only for the log.
  std::optional<std::string> answer_in(std::string_view line, const answer_test& is_answer);

  /// Until then the program must have only one question.
  bool is_settled() const { return has_prompts_.has_value(); }
  /// For when the program has nothing more to say.
  std::optional<std::string> take_doubtful_answer();

private:
  std::optional<bool> has_prompts_;
  std::optional<std::string> doubtful_;
};

} // namespace dicegame
