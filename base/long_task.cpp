#include "base/long_task.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <mutex>
#include <set>

namespace dicegame {
namespace {

std::mutex listing;
// Never destroyed, because a solver may be left running when the process ends.
std::vector<const long_task*>& running = *new std::vector<const long_task*>;

} // namespace

long_task::long_task(const char* what, std::uint64_t steps) : what_(what), steps_(steps) {
  const std::lock_guard lock{listing};
  running.push_back(this);
}

long_task::~long_task() {
  const std::lock_guard lock{listing};
  std::erase(running, this);
}

std::vector<std::string> long_task::running_since(std::chrono::steady_clock::time_point time) {
  const std::lock_guard lock{listing};
  std::set<std::string_view> kinds;
  std::vector<std::string> phrases;
  for (const long_task* each : running)
    if (each->start_ <= time && each->steps_ != 1 && kinds.insert(each->what_).second)
      phrases.push_back(each->steps_ == 0
                            ? fmt::format("{}: {}", each->what_, grouped(each->done_))
                            : fmt::format("{}: {}%", each->what_,
                                          std::min<std::uint64_t>(100 * each->done_ / each->steps_, 100)));
  return phrases;
}

} // namespace dicegame
