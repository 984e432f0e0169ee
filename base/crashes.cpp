#include "base/crashes.hpp"

#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace dicegame {
namespace {

/// A list that only grows, so that the handler can read it without a lock.
struct watched_plugin {
  std::string library;
  std::string title;
  const watched_plugin* next;
  mutable std::atomic<int> crash = 0;
};

std::atomic<const watched_plugin*> watched_plugins = nullptr;
std::atomic<bool> may_end_process = false;
std::array<struct sigaction, NSIG> earlier_handlers;
thread_local crash_slot* slot_of_thread = nullptr;

/// The handler's own, since the thread's stack may be what has run out.
class signal_stack {
public:
  signal_stack() {
    constexpr std::size_t handler_bytes = 1 << 16;
    if (stack_t given{}; sigaltstack(nullptr, &given) != 0 || (given.ss_flags & SS_DISABLE) == 0) return;
    bytes_.resize(handler_bytes + SIGSTKSZ);
    const stack_t ours{.ss_sp = bytes_.data(), .ss_size = bytes_.size()};
    sigaltstack(&ours, nullptr);
  }

  ~signal_stack() {
    if (const stack_t none{.ss_flags = SS_DISABLE}; !bytes_.empty()) sigaltstack(&none, nullptr);
  }

  static void provide() { static thread_local const signal_stack of_thread; }

private:
  std::vector<char> bytes_;
};

/// The innermost on this thread's stack.
const watched_plugin* running_plugin() {
  std::array<void*, 64> frames{};
  for (void* const frame : std::span{frames}.first(backtrace(frames.data(), frames.size())))
    if (Dl_info found{}; dladdr(frame, &found) != 0)
      for (const watched_plugin* each = watched_plugins; each != nullptr; each = each->next)
        if (each->library == found.dli_fname) return each;
  return nullptr;
}

void write_last_words(const watched_plugin* plugin, int signal) {
  const std::string_view player = slot_of_thread != nullptr ? slot_of_thread->player : "";
  if (!player.empty() && std::ranges::none_of(player, [](unsigned char c) { return c < ' '; }))
    for (const std::string_view part : {player, {": "}}) write_all(STDERR_FILENO, part);
  for (const char* part : {plugin != nullptr ? plugin->title.c_str() : "custom code", " crashed (",
                           signal == crash_slot::by_exit ? "exit" : sigdescr_np(signal), "); correct it\n"})
    write_all(STDERR_FILENO, part);
}

/// Time in which our output waits for its reader does not count.
void wait_for_report() {
  for (std::chrono::milliseconds waited{0}; waited < limits::crash_report || !may_end_process;) {
    std::this_thread::sleep_for(limits::watchdog_tick);
    waited = waiting_for_reader::is_anyone() ? std::chrono::milliseconds{0} : waited + limits::watchdog_tick;
  }
}

void on_crash(int signal) {
  fall_into_trap(signal);
  if (const watched_plugin* const plugin = running_plugin()) {
    if (may_end_process && gettid() != getpid()) {
      plugin->crash = signal;
      wait_for_report();
    }
    write_last_words(plugin, signal);
    if (may_end_process) _exit(1);
  }
  sigaction(signal, &earlier_handlers[signal], nullptr);
  raise(signal);
}

} // namespace

void catch_crashes() {
  static std::mutex installing;
  const std::lock_guard lock{installing};
  // The first backtrace loads a library, which is no work for a signal handler.
  static bool has_traced = false;
  if (!std::exchange(has_traced, true)) running_plugin();
  struct sigaction ours {};
  ours.sa_handler = on_crash;
  ours.sa_flags = SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP})
    if (struct sigaction earlier{}; sigaction(signal, &ours, &earlier) == 0 && earlier.sa_handler != on_crash)
      earlier_handlers[signal] = earlier;
}

void fall_into_trap(int signal) {
  if (slot_of_thread == nullptr) return;
  slot_of_thread->signal = signal;
  wait_for_report();
  write_last_words(running_plugin(), signal);
  _exit(1);
}

std::optional<std::string> running_plugin_title() {
  const watched_plugin* const plugin = running_plugin();
  return plugin != nullptr ? std::optional{plugin->title} : std::nullopt;
}

crash_slot* trap_crashes(crash_slot* slot) {
  if (slot != nullptr) signal_stack::provide();
  return std::exchange(slot_of_thread, slot);
}

std::string describe_crash(int signal) {
  if (signal == crash_slot::by_exit) return "called `exit`";
  return std::string{"crashed ("} + sigdescr_np(signal) + ")";
}

void watch_plugin(const std::string& library, const std::string& name) {
  catch_crashes();
  signal_stack::provide();
  auto* const added = new watched_plugin{library, "the plug-in " + in_quotes(name), watched_plugins};
  while (!watched_plugins.compare_exchange_weak(added->next, added)) {
  }
}

std::optional<std::string> untrapped_crash() {
  for (const watched_plugin* each = watched_plugins; each != nullptr; each = each->next)
    if (each->crash != 0) return each->title + ' ' + describe_crash(each->crash);
  return std::nullopt;
}

void end_process_after_crash(bool may) {
  may_end_process = may;
}

bool ends_process_after_crash() {
  return may_end_process;
}

} // namespace dicegame
