#include "tools/dicegame/player_files.hpp"

#include "base/output_file.hpp"
#include "tools/dicegame/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

namespace dicegame::cli {
namespace {

namespace fs = std::filesystem;

class log_folder {
public:
  log_folder(fs::path folder, bool adds_to_old) : folder_(std::move(folder)), adds_to_old_(adds_to_old) {}

  // A file is opened for each write, since a class may have more players than we may have files.
  void add(const std::string& player, std::uint64_t match, std::string_view lines) {
    const std::lock_guard lock{mutex_};
    const auto [entry, is_new] = logs_.try_emplace(player);
    auto& [last_match, is_closed] = entry->second;
    if (is_closed) return;
    const fs::path file = folder_ / file_name_for(player, ".log");
    const descriptor log{open(file.c_str(),
                              O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK |
                                  (is_new && !adds_to_old_ ? O_TRUNC : 0),
                              0666)};
    std::string text = lines.empty() || std::exchange(last_match, match) == match
                           ? ""
                           : fmt::format("--- match {} ---\n", match);
    text += printable_lines(lines);
    const auto size = static_cast<std::size_t>(std::max<off_t>(lseek(log.get(), 0, SEEK_END), 0));
    if ((is_closed = size + text.size() > limits::log_bytes))
      text = size > limits::log_bytes ? ""
                                      : fmt::format("--- the rest is left out, at the limit of {} MiB ---\n",
                                                    limits::log_bytes / limits::mebibyte);
    if (log && write_all(log.get(), text)) return;
    complain(write_failure(file).what());
    is_closed = true;
  }

private:
  struct log_state {
    std::optional<std::uint64_t> last_match;
    bool is_closed = false;
  };

  fs::path folder_;
  bool adds_to_old_;
  std::mutex mutex_;
  std::map<std::string, log_state> logs_;
};

} // namespace

std::string file_name_for(const std::string& player, const char* extension) {
  constexpr std::size_t longest = 160;
  std::string name;
  for (const char c : player) {
    if (name.size() > longest && (c & 0xC0) != 0x80)
      return name + '%' + to_hex(fingerprint_of(player)) + extension;
    const bool is_special = c == '/' || c == '%' || c == '\\' || (name.empty() && (c == '.' || c == '-'));
    name += is_special ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string{c};
  }
  return name + extension;
}

void make_folder(const char* flag, const fs::path& folder) {
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (failure || access(folder.c_str(), W_OK) != 0)
    throw bad_input{fmt::format("{} cannot write in the folder {}: {}; choose another", flag,
                                in_quotes(folder.string()),
                                failure ? failure.message() : last_system_error())};
}

actors::log_keeper logs_in(const fs::path& folder, bool adds_to_old) {
  make_folder("--logs", folder);
  return std::bind_front(&log_folder::add, std::make_shared<log_folder>(folder, adds_to_old));
}

} // namespace dicegame::cli
