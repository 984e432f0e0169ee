#include "system/descendants.hpp"

#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "system/proc_files.hpp"

#include <dicegame/error.hpp>

#include <array>
#include <span>

namespace dicegame {
namespace {

struct process_list {
  std::span<const pid_t> all() const { return std::span{ids}.first(size); }

  std::array<pid_t, limits::measured_processes> ids;
  std::size_t size = 0;
  std::size_t threads = 0; // of those whose children have been added
};

void add_children(pid_t parent, process_list& found) {
  for_each_thread(parent, [&](pid_t thread) {
    ++found.threads;
    const proc_text children{open_in_proc("{}/task/{}/children", parent, thread)};
    for (std::string_view rest = children.text(); !rest.empty() && found.size < found.ids.size();)
      found.ids[found.size++] = static_cast<pid_t>(take_number(rest));
  });
}

std::size_t bytes_under(std::initializer_list<std::string_view> headings, std::string_view text) {
  constexpr std::size_t kibibyte = 1'024;
  std::size_t total = 0;
  for (const std::string_view heading : headings)
    if (const std::size_t at = text.find(heading); at != std::string_view::npos) {
      std::string_view rest = text.substr(at);
      total += kibibyte * take_number(rest);
    }
  return total;
}

/// Quick to read, but a page that forks share counts in each of them.
std::size_t resident_bytes(pid_t process) {
  return bytes_under({"\nRssAnon:", "\nRssShmem:", "\nVmSwap:"},
                     proc_text{open_in_proc("{}/status", process)}.text());
}

/// Divides each page among those who share it, for which the kernel must walk them all.
std::size_t proportional_bytes(pid_t process) {
  const std::size_t share = bytes_under({"\nPss_Anon:", "\nPss_Shmem:", "\nSwapPss:"},
                                        proc_text{open_in_proc("{}/smaps_rollup", process)}.text());
  return share > 0 ? share : resident_bytes(process); // a process can make that file unreadable
}

/// As /proc numbers it, which may be the /proc of another namespace.
pid_t own_id() {
  const proc_text status{open_in_proc("self/stat")};
  std::string_view rest = status.text();
  return static_cast<pid_t>(take_number(rest));
}

} // namespace

bool descendants_use_over(std::size_t bytes) {
  process_list found;
  add_children(own_id(), found);
  for (std::size_t next = 0; next < found.size; ++next) add_children(found.ids[next], found);
  const auto total_by = [&](auto measure) {
    std::size_t total = 0;
    for (const pid_t each : found.all()) total += measure(each);
    return total;
  };
  return total_by(resident_bytes) > bytes && total_by(proportional_bytes) > bytes;
}

bool descendants_have_over(std::size_t threads) {
  process_list found;
  add_children(own_id(), found);
  found.threads = 0;
  for (std::size_t next = 0; next < found.size && found.threads <= threads; ++next)
    add_children(found.ids[next], found);
  return found.threads > threads;
}

void require_measurable_descendants(const char* key) {
  if (!open_in_proc("thread-self/children"))
    throw run_failure{
        fmt::format("cannot enforce `{0}`, since /proc does not list a process's children here; "
                    "mount /proc, or remove `{0}`",
                    key)};
}

} // namespace dicegame
