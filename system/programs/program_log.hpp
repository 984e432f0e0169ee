#pragma once

#include "system/programs/installation.hpp"

namespace dicegame {

/// All that a program writes in one match, but for its answers.
class program_log {
public:
  explicit program_log(log_sink out) : out_(std::move(out)) {}
  ~program_log();
  program_log(const program_log&) = delete;

  void add(std::string_view text);
  void note_answer() { allowance_ += limits::standard_error_bytes_per_answer; }
  bool is_flooded() const { return bytes_ > allowance_; }

  /// The last of it.
  const std::string& tail() const { return tail_.text(); }

private:
  log_sink out_;
  error_tail tail_;
  std::string unfinished_line_;
  std::size_t bytes_ = 0;
  std::size_t allowance_ = limits::standard_error_bytes;
};

} // namespace dicegame
