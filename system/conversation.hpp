// The line protocol, as far as it is the same for every game. docs/programs.md describes it.
#pragma once

#include "base/limits.hpp"
#include "system/process.hpp"

#include <atomic>
#include <functional>
#include <memory>

namespace dicegame {

/// Everything here blocks, and throws foul.
class conversation {
public:
  struct questionnaire {
    std::size_t count;

    /// Appends a question, without its line end.
    std::function<void(std::size_t index, std::string& out)> write;

    /// Takes an answer, in as many parts as it comes in. Throws foul with just the cause.
    std::function<void(std::size_t index, std::string_view part, bool ends_line)> read;
    bool is_charged = true; // to its time_budget
  };

  /// Thrown soon after `is_called_off` has become true.
  struct called_off {};

  struct setup {
    std::vector<std::string> command;
    std::filesystem::path folder;
    std::string greeting;
    std::chrono::microseconds timeout;
    std::optional<std::chrono::microseconds> time_budget;
    std::shared_ptr<const std::atomic<bool>> is_called_off;
  };

  /// Starts the program.
  explicit conversation(setup given);

  void ask(const questionnaire& questions);
  void tell_ending(std::uint64_t game, bool won);

  /// Ends the program's input, and gives it a moment to leave.
  void finish();

private:
  struct readiness {
    bool input_closed = false;
    bool has_output = false;
  };

  void exchange(const questionnaire& questions);
  readiness wait_and_write();
  std::string_view read_output();
  void take_answers(std::string_view text, const questionnaire& questions);
  void check_clocks() const;
  [[noreturn]] void blame_hang_up(const char* otherwise);
  [[noreturn]] void blame_extra(std::string_view text);
  [[noreturn]] void blame(const std::string& cause, const std::string& question);

  setup setup_;
  process process_;
  error_tail errors_;
  std::string unsent_;
  std::string buffer_;
  std::string last_question_;
  std::size_t asked_ = 0;
  std::size_t answered_ = 0;
  bool mid_line_ = false;
  bool is_charged_ = true;
  std::size_t error_allowance_ = limits::standard_error_bytes;
  std::chrono::nanoseconds silent_{0};
  std::chrono::nanoseconds thinking_{0};
};

} // namespace dicegame
