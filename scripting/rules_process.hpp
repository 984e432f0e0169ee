#pragma once

#include "games/turns/rules_watch.hpp"
#include "scripting/messages.hpp"
#include "system/core_sharing.hpp"
#include "system/process.hpp"

namespace dicegame::scripting {

/// A Python interpreter that runs rules. What they print goes on to our standard error.
class rules_process {
public:
  /// Throws run_failure if there is no fit interpreter.
  rules_process();

  /// Blocks, and for longer if the request `sets_up` the rules. The reply may be a fault. Throws rules_lost.
  message exchange(const message& request, bool sets_up);

private:
  void wait_for_pipes(std::chrono::milliseconds& silence, std::chrono::seconds patience);
  std::optional<message> take_reply();
  void pass_on_prints();
  [[noreturn]] void give_up(const std::string& cause);

  process python_;
  core_sharing cores_{python_.group()};
  std::string unsent_;
  std::string received_;
};

} // namespace dicegame::scripting
