// Child processes that leave nothing behind.
#pragma once

#include "base/files.hpp"
#include "games/match.hpp"

#include <sys/types.h>

namespace dicegame::actors {

/// A program in a process group of its own, with pipes that never block. The kernel kills it if the thread
/// that started it dies, and the destructor kills its whole group.
class process {
public:
  /// Throws foul if it cannot be started.
  explicit process(const program& wanted);
  ~process();
  process(const process&) = delete;
  process& operator=(const process&) = delete;

  /// How it ended, if it does so within `wait`.
  std::optional<std::string> ending(std::chrono::milliseconds wait) const;

  descriptor input;
  descriptor output;
  descriptor errors;

private:
  pid_t id_ = -1;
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

/// The same for any child, which stays to be reaped.
std::optional<std::string> ending_of(pid_t child, std::chrono::milliseconds wait);

/// Kills and reaps a child and the group that it leads.
void kill_group(pid_t leader);

/// For a program that owns all its children: orphans become its children, and the second call kills them all.
void adopt_orphans();
void kill_all_children();

} // namespace dicegame::actors
