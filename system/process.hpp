// A program that leaves nothing behind.
#pragma once

#include "base/files.hpp"

#include <array>
#include <chrono>
#include <optional>
#include <system_error>
#include <vector>

namespace dicegame {

/// It runs under a keeper, with pipes that never block. All that it started ends when this is destroyed, or
/// when we die.
class process {
public:
  /// The program is at fault, and not this machine.
  struct cannot_run : std::system_error {
    using std::system_error::system_error;
  };

  /// Throws cannot_run or run_failure.
  process(const std::vector<std::string>& command, const std::filesystem::path& folder);
  ~process();
  process(const process&) = delete;
  process& operator=(const process&) = delete;

  /// How it ended, if it does so within `wait`.
  std::optional<std::string> ending(std::chrono::milliseconds wait);

  descriptor input;
  descriptor output;
  descriptor errors;

private:
  void end();

  pid_t keeper_ = -1;
  descriptor lifeline_;
  std::optional<std::string> ending_;
};

/// The last bytes that came through a pipe.
class error_tail {
public:
  /// Takes what is there now, and closes `from` at its end. Returns the number of bytes.
  std::size_t read_from(descriptor& from);
  const std::string& text() const { return text_; }

private:
  std::string text_;
};

/// Throws run_failure.
std::array<descriptor, 2> socket_pair(int type);
/// With the cause that errno gives.
[[noreturn]] void fail_to_start_process();

} // namespace dicegame
