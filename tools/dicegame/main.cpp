#include "actors/programs/process.hpp"
#include "tools/dicegame/commands.hpp"

#include <dicegame/error.hpp>
#include <fcntl.h>
#include <malloc.h>

#include <csignal>
#include <iostream>

namespace dicegame::cli {
namespace {

void prepare_process() {
  // A closed standard stream would lend its number to the next file that we open.
  for (int stream = 0; stream < 3; ++stream)
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  actors::adopt_orphans();
  // We use neither stdio nor exit, so these catch only a plug-in's prints, and its leaving.
  stdout = stderr;
  std::cout.rdbuf(std::cerr.rdbuf());
  std::atexit([] {
    complain("a player's code ended the whole process; correct it, or contain it with `isolate = true`");
    leave(exit_status::forfeit_or_unfinished);
  });
  // Columns come and go with each match. Returning their pages to the kernel every time would halve the
  // speed.
  mallopt(M_MMAP_THRESHOLD, 16 * limits::mebibyte);
  mallopt(M_TRIM_THRESHOLD, 32 * limits::mebibyte);
}

exit_status obey(const flags& given) {
  switch (given.chosen) {
    // clang-format off
  case command::race:
  case command::pig:
  case command::run:    return play(given);
  case command::odds:   return odds(given);
  case command::check:  return check(given);
  case command::init:   return init(given);
  case command::list:   return list(given);
  case command::replay: return replay(given);
  case command::report: return report(given);
  case command::node:   return node(given);
  case command::keys:   return keys(given);
    // clang-format on
  }
  return exit_status::failed;
}

exit_status run_program(const std::vector<std::string>& words) {
  try {
    const std::optional<flags> given = parse_flags(words);
    return given ? obey(*given) : exit_status::done;
  } catch (const bad_input& errors) {
    complain(errors.what());
    return exit_status::bad_input;
  } catch (const std::bad_alloc&) {
    complain("out of memory; use fewer --threads, players or matches");
  } catch (const std::exception& problem) {
    complain(problem.what());
  }
  return exit_status::failed;
}

} // namespace
} // namespace dicegame::cli

int main(int count, char** words) {
  dicegame::cli::prepare_process();
  dicegame::cli::leave(dicegame::cli::run_program({words + 1, words + count}));
}
