// A keeper is a process that stands between us and a player's. Every orphan below it becomes its child, so it
// can end them all, and it does so when we ask or die. Nothing here allocates, so it is safe in the fork of a
// process that has threads.
#pragma once

#include "base/files.hpp"
#include "system/process_ending.hpp"

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>

namespace dicegame {

class keeper {
public:
  struct duty {
    pid_t kept = 0;                    // the child whose ending is news
    int lifeline = -1;                 // once this is hung up, the work is over
    const descriptor* input = nullptr; // it is news when this can be read
    std::optional<std::chrono::milliseconds> longest_sleep = {};
  };

  struct news {
    std::optional<process_ending> ending; // of the kept child, which may only have stopped
    bool has_input = false;
  };

  enum class verdict { go_on, end };

  /// Makes this process a keeper. Fork the child after this.
  keeper();

  /// Calls `on_waking` each time that it wakes, until that says to end, the lifeline is hung up or SIGTERM
  /// comes. Then it kills all that is below this process.
  void keep(const duty& given, const std::function<verdict(const news&)>& on_waking) const;

private:
  bool is_asked_to_end() const;

  int signals_; // can be read after SIGCHLD or SIGTERM
};

/// For a keeper's child: a group of its own, and the signals that any new program has.
void become_kept();

} // namespace dicegame
