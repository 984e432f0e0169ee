#include "scripting/rules_process.hpp"

#include "base/text.hpp"
#include "system/programs/functions.hpp"

#include <dicegame/error.hpp>
#include <poll.h>
#include <unistd.h>

#include <cstring>

namespace dicegame::scripting {
namespace {

struct message_header {
  message::kind what;
  std::uint32_t text_bytes;
  std::uint32_t numbers;
  std::uint32_t tokens;
};

process::launch launch_of_server() {
  // Without the current folder on the path, where a random.py would stand in for Python's own.
  constexpr const char* start = "import sys; sys.path[:] = filter(None, [sys.argv[1], *sys.path]); "
                                "from dicegame._rules.server import main; main()";
  return {{python_command("a game in Python"), "-c", start, python_package_folder(),
           std::to_string(limits::rules_timeout.count()), std::to_string(limits::python_start.count())},
          ".",
          {"PYTHONHASHSEED=0"}};
}

void append_bytes(std::string& out, const auto& items) {
  out.append(reinterpret_cast<const char*>(std::data(items)), std::span{items}.size_bytes());
}

void take_items(std::string_view& from, auto& items, std::size_t count) {
  items.resize(count);
  const std::span bytes = std::as_writable_bytes(std::span{items});
  from.remove_prefix(from.copy(reinterpret_cast<char*>(bytes.data()), bytes.size()));
}

} // namespace

rules_process::rules_process() try : python_(launch_of_server()) {
} catch (const process::cannot_run& problem) {
  throw run_failure{"cannot start Python: " + problem.code().message() + "; try again"};
}

message rules_process::exchange(const message& request, bool sets_up) {
  const message_header header{request.what, static_cast<std::uint32_t>(request.text.size()),
                              static_cast<std::uint32_t>(request.numbers.size()),
                              static_cast<std::uint32_t>(request.tokens.size())};
  append_bytes(unsent_, std::span{&header, 1});
  append_bytes(unsent_, request.text);
  append_bytes(unsent_, request.numbers);
  append_bytes(unsent_, request.tokens);

  constexpr std::size_t numbers_of_short_request = 128;
  const bool is_short = !sets_up && request.numbers.size() <= numbers_of_short_request;
  const core_sharing::turn sharing{cores_, is_short};
  const std::chrono::seconds patience = sets_up ? limits::python_start : limits::rules_timeout;
  for (std::chrono::milliseconds silence{0};;) {
    std::optional<message> reply = take_reply();
    if (!reply)
      wait_for_pipes(silence, patience);
    else if (reply->what != message::kind::still_working)
      return *std::move(reply);
  }
}

// Python times each call itself, since it can then quote the line. It is silent only if it is stuck in C.
void rules_process::wait_for_pipes(std::chrono::milliseconds& silence, std::chrono::seconds patience) {
  if (!unsent_.empty())
    unsent_.erase(0, std::max<ssize_t>(0, write(python_.input.get(), unsent_.data(), unsent_.size())));
  pollfd pipes[] = {{python_.output.get(), POLLIN, 0},
                    {python_.errors.get(), POLLIN, 0},
                    {unsent_.empty() ? -1 : python_.input.get(), POLLOUT, 0}};
  if (poll(pipes, std::size(pipes), limits::watchdog_tick.count()) == 0) silence += limits::watchdog_tick;
  turns::rules_watch::beat_on_this_thread();
  if (pipes[1].revents != 0) pass_on_prints();
  if (pipes[0].revents != 0) {
    received_ += read_some(python_.output);
    silence = {};
  }

  if (!python_.output) {
    const std::optional<process_ending> ending = python_.ending(limits::shutdown);
    give_up("stopped Python, which " + (ending ? ending->in_words() : "closed its output"));
  }
  if (silence > patience) {
    python_.interrupt(); // so that it prints where it is
    python_.ending(limits::program_exit);
    give_up("did not return within " + spoken_duration(patience));
  }
}

std::optional<message> rules_process::take_reply() {
  message_header header{};
  if (received_.size() < sizeof header) return std::nullopt;
  std::memcpy(&header, received_.data(), sizeof header);
  std::string_view rest = std::string_view{received_}.substr(sizeof header);
  if (rest.size() <
      header.text_bytes + header.numbers * sizeof(std::uint64_t) + header.tokens * sizeof(token))
    return std::nullopt;
  message reply{header.what};
  take_items(rest, reply.text, header.text_bytes);
  take_items(rest, reply.numbers, header.numbers);
  take_items(rest, reply.tokens, header.tokens);
  received_.erase(0, received_.size() - rest.size());
  return reply;
}

void rules_process::pass_on_prints() {
  std::string lines = printable_lines(read_some(python_.errors));
  if (!lines.empty() && !lines.ends_with('\n')) lines += '\n'; // or it could pass for a prompt
  write_all(STDERR_FILENO, lines);
}

void rules_process::give_up(const std::string& cause) {
  pass_on_prints();
  throw turns::rules_lost{cause};
}

} // namespace dicegame::scripting
