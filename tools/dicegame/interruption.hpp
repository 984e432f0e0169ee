// Ctrl-C, SIGTERM and SIGHUP.
#pragma once

namespace dicegame::cli {

/// From now on they make `is_interrupted` true, so that the run can wind down and print what it has. The
/// process ends at once if they come again a second later. It ends after `limits::interruption` if nothing
/// has noticed them, or when no one has read its output for that long.
void catch_interruptions();
/// Asking counts as noticing.
bool is_interrupted();

/// While one lives, an interruption waits to be noticed.
struct saving_work {
  saving_work();
  ~saving_work();
  saving_work(const saving_work&) = delete;
  saving_work& operator=(const saving_work&) = delete;
};

} // namespace dicegame::cli
