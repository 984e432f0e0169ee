#include "system/quota.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

namespace dicegame {
namespace {

// A line is "NUMBER:CONTROLLERS:PATH", without controllers in version 2. Every group on the path may set a
// limit.
std::vector<std::filesystem::path> groups_of(const std::string& controller,
                                             const std::filesystem::path& root) {
  std::vector<std::filesystem::path> groups;
  std::ifstream listed{root / "proc/self/cgroup"};
  for (std::string number, controllers, path; std::getline(listed, number, ':') &&
                                              std::getline(listed, controllers, ':') &&
                                              std::getline(listed, path);) {
    if (!controllers.empty() && std::ranges::count(split(controllers, ','), controller) == 0) continue;
    std::filesystem::path group = root / "sys/fs/cgroup" / (controllers.empty() ? "" : controller);
    for (const std::string& step : split(path, '/')) groups.push_back(group /= step);
  }
  return groups;
}

} // namespace

int cores_in_quota(const std::filesystem::path& root) {
  double cores = limits::threads;
  for (const std::filesystem::path& group : groups_of("cpu", root)) {
    double quota = 0;
    double period = 0;
    std::ifstream{group / "cpu.max"} >> quota >> period;
    std::ifstream{group / "cpu.cfs_quota_us"} >> quota; // version 1 has a file for each
    std::ifstream{group / "cpu.cfs_period_us"} >> period;
    if (quota > 0 && period > 0) cores = std::min(cores, std::ceil(quota / period));
  }
  return static_cast<int>(cores);
}

std::size_t usable_memory(const std::filesystem::path& root) {
  std::size_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  for (const std::filesystem::path& group : groups_of("memory", root))
    for (const char* file : {"memory.max", "memory.limit_in_bytes"})
      if (std::size_t limit = 0; std::ifstream{group / file} >> limit) bytes = std::min(bytes, limit);
  return bytes;
}

} // namespace dicegame
