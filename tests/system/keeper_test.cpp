// How real processes end under their keepers: programs, and the children of `isolate`.
#include "system/child_launcher.hpp"
#include "system/process.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>

namespace dicegame {
namespace {

constexpr std::chrono::minutes ample_time{2};

process::outcome outcome_of_shell(const std::string& script, std::chrono::milliseconds limit = ample_time) {
  return process{{{"sh", "-c", script}, "."}}.wait_for_end(limit);
}

TEST(a_program, tells_its_exit_status_and_its_output) {
  EXPECT_TRUE(outcome_of_shell("true").has_succeeded());
  const process::outcome failed = outcome_of_shell("echo oops; exit 3");
  EXPECT_FALSE(failed.has_succeeded());
  EXPECT_EQ(failed.in_words(), "exited with status 3");
  EXPECT_EQ(failed.said, "oops\n");
}

TEST(a_program, tells_the_signal_that_killed_it) {
  const process_ending ending = outcome_of_shell("kill -USR1 $$").ending.value();
  EXPECT_EQ(ending.how, process_ending::kind::killed);
  EXPECT_EQ(ending.number, SIGUSR1);
}

TEST(a_program, has_not_ended_when_it_stops_or_when_an_orphan_ends) {
  const process::outcome stopped =
      outcome_of_shell("(true &); kill -STOP $$", std::chrono::milliseconds{200});
  EXPECT_FALSE(stopped.ending.has_value());
  EXPECT_FALSE(stopped.has_succeeded());
}

foul death_of_child_that(void (*does)()) {
  child_launcher launcher{[does](descriptor /*socket*/) { does(); }};
  const std::shared_ptr<child> started = launcher.start_child();
  // Its keeper kills it in any case, which closes the socket.
  char none = 0;
  EXPECT_EQ(read(started->socket.get(), &none, 1), 0);
  return started->cause_of_death();
}

TEST(an_isolated_child, tells_its_exit_status_and_its_last_words) {
  const foul died = death_of_child_that([] {
    write_all(STDERR_FILENO, "one\ntwo\n");
    _exit(4);
  });
  EXPECT_STREQ(died.what(), "its process exited with status 4");
  EXPECT_EQ(died.standard_error, "one\ntwo\n");
}

TEST(an_isolated_child, is_ended_when_it_stops) {
  EXPECT_STREQ(death_of_child_that([] { raise(SIGSTOP); }).what(), "its process was stopped by a signal");
}

} // namespace
} // namespace dicegame
