#include "system/sandbox/namespaces.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "system/process.hpp"

#include <dicegame/error.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>

namespace dicegame {
namespace {

/// The usual 1,024 would be used up by a class of 300.
void allow_most_open_files() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

/// It prints its own folder in /proc, and then waits.
process start_founder(std::size_t scratch_bytes) try {
  // /dev is made read-only because a bot that root starts owns /dev/null, and could change its mode.
  const std::string script =
      fmt::format("mount -t tmpfs -o size={},nr_inodes={},nosuid,nodev scratch {} && "
                  "mount -o remount,bind,ro /dev && cd /proc/self && pwd -P && read never",
                  scratch_bytes, limits::scratch_files, player_namespaces::scratch);
  return process{{{"unshare", "--map-root-user", "--mount", "--net", "sh", "-c", script}, "/"}};
} catch (const process::cannot_run& problem) {
  refuse_sandbox("unshare cannot be run: " + problem.code().message());
}

} // namespace

player_namespaces::player_namespaces(std::size_t scratch_bytes) {
  allow_most_open_files();
  process founder = start_founder(scratch_bytes);
  pollfd output{founder.output.get(), POLLIN, 0};
  while (poll(&output, 1, std::chrono::milliseconds{limits::compile_time}.count()) < 0 && errno == EINTR) {
  }
  const std::filesystem::path folder{trimmed(read_some(founder.output))};
  if (folder.empty()) refuse_sandbox(founder.wait_for_end(limits::shutdown).said);

  // The user namespace comes first, since it gives the right to enter the others.
  std::ranges::transform(std::array{"ns/user", "ns/mnt", "ns/net"}, kept_open_.begin(),
                         [&](const char* name) {
                           descriptor kept{open((folder / name).c_str(), O_RDONLY | O_CLOEXEC)};
                           if (!kept) fail_to_start_process();
                           return kept;
                         });
}

bool player_namespaces::enter() const {
  return std::ranges::all_of(kept_open_, [](const descriptor& each) { return setns(each.get(), 0) == 0; });
}

void refuse_sandbox(std::string_view cause) {
  throw run_failure{fmt::format(
      "`sandbox` cannot be had on this machine ({}). It needs bubblewrap 0.8 or later (apt install "
      "bubblewrap) and user namespaces, which a container must be started with; see docs/sandbox.md. Only if "
      "you trust every player, remove `sandbox`",
      printable(trimmed(cause)))};
}

} // namespace dicegame
