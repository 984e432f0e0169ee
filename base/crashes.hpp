// Crashes in users' code. A thread that has crashed cannot go on, so it is parked, and another reports it.
#pragma once

#include <atomic>
#include <optional>
#include <string>

namespace dicegame {

struct crash_slot {
  static constexpr int by_exit = -1;

  std::atomic<int> signal = 0; // that stopped the thread, or `by_exit`
  const char* player = "";     // whose code it runs, for a last message
};

/// Installs the signal handler. A crash that is in no trap and no plug-in takes its usual course. Call it
/// each time before users' code is set to work: an isolated player's process starts without the handler, and
/// a plug-in or a program that links us may have replaced it.
void catch_crashes();

/// From now on a crash of this thread, a stack overflow too, is noted in `slot`. Null ends that. Returns the
/// slot that the thread had before.
crash_slot* trap_crashes(crash_slot* slot);

/// Parks this thread as if it had crashed, for code that ends the process without a signal, as by `exit`. It
/// returns only if the thread has no trap.
void fall_into_trap(int signal);

/// 'the plug-in "NAME"', if this thread is running the code of one.
std::optional<std::string> running_plugin_title();

/// "crashed (Segmentation fault)".
std::string describe_crash(int signal);

/// Call it before `library` is loaded. `name` is what the user knows it by.
void watch_plugin(const std::string& library, const std::string& name);

/// Tells of a crash in a plug-in outside any trap, as on a thread that the plug-in started.
std::optional<std::string> untrapped_crash();

/// Whether this process is ours to end. If so, it ends with a message and status 1 when a crash cannot be
/// reported otherwise: on the main thread, or because the parked thread holds a lock of the heap.
void end_process_after_crash(bool may);
bool ends_process_after_crash();

} // namespace dicegame
