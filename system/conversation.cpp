#include "system/conversation.hpp"

#include "base/foul.hpp"
#include "base/text.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <thread>

namespace dicegame {
namespace {

using clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr std::size_t pipe_bytes = 1 << 16;
constexpr std::size_t many_answers = 64;
constexpr std::chrono::microseconds time_for_many_answers{50};

process start(const conversation::setup& wanted) {
  try {
    return {wanted.command, wanted.folder};
  } catch (const process::cannot_run& problem) {
    const std::string& name = wanted.command.front();
    const char* const remedy =
        problem.code() == std::errc::no_such_file_or_directory
            ? "correct `command`; a file in the scenario's folder is written \"./name\""
            : "make it executable, or put its interpreter first in `command`";
    throw foul{fmt::format("cannot run {}: {}; {}{}", in_quotes(name), problem.code().message(), remedy,
                           tilde_remark(name))};
  }
}

} // namespace

conversation::conversation(setup given)
    : setup_(std::move(given)), process_(start(setup_)), unsent_(setup_.greeting), buffer_(pipe_bytes, '\0') {
}

void conversation::ask(const questionnaire& questions) {
  if (questions.count == 0) return;
  if (const std::string_view early = read_output(); !early.empty()) blame_extra(early);
  asked_ = answered_ = 0;
  is_charged_ = questions.is_charged;
  const auto remember_question = [&] {
    last_question_.clear();
    questions.write(std::min(answered_, questions.count - 1), last_question_);
  };
  try {
    exchange(questions);
  } catch (const foul& caught) {
    remember_question();
    blame(caught.what(), last_question_);
  }
  remember_question();
}

void conversation::exchange(const questionnaire& questions) {
  for (silent_ = 0s; answered_ < questions.count;) {
    for (; asked_ < questions.count && unsent_.size() < pipe_bytes; unsent_ += '\n')
      questions.write(asked_++, unsent_);
    const readiness now = wait_and_write();
    if (now.has_output) take_answers(read_output(), questions);
    if (answered_ == questions.count) return;
    if (!process_.output) blame_hang_up("closed its output while it owed an answer");
    // What it wrote before it left still counts, so these wait until there is nothing to read.
    if (!now.has_output && now.input_closed) blame_hang_up("closed its input while it owed an answer");
    if (!now.has_output && silent_ >= limits::watchdog_tick && process_.ending(0ms)) blame_hang_up("");
    check_clocks();
  }
}

conversation::readiness conversation::wait_and_write() {
  if (*setup_.is_called_off) throw called_off{};
  pollfd pipes[] = {{process_.input.get(), static_cast<short>(unsent_.empty() ? 0 : POLLOUT), 0},
                    {process_.output.get(), POLLIN, 0},
                    {process_.errors.get(), POLLIN, 0}};
  const auto before = clock::now();
  // Waking us for each line would cost the program more than its thinking does.
  if (asked_ - answered_ > many_answers && answered_ > 0) std::this_thread::sleep_for(time_for_many_answers);
  poll(pipes, std::size(pipes), limits::watchdog_tick / 1ms);

  if ((pipes[0].revents & POLLOUT) != 0)
    unsent_.erase(0, std::max<ssize_t>(0, write(process_.input.get(), unsent_.data(), unsent_.size())));
  const std::size_t error_bytes = pipes[2].revents != 0 ? errors_.read_from(process_.errors) : 0;
  // A longer wait means that we were suspended, which is no fault of the program's.
  const auto waited = std::min<std::chrono::nanoseconds>(clock::now() - before, limits::watchdog_tick);
  silent_ += waited;
  if (is_charged_) thinking_ += waited;

  if (error_bytes > error_allowance_)
    throw foul{fmt::format("flooded its standard error; keep to {} bytes for each answer",
                           grouped(limits::standard_error_bytes_per_answer))};
  error_allowance_ -= error_bytes;
  return {(pipes[0].revents & POLLERR) != 0, pipes[1].revents != 0};
}

std::string_view conversation::read_output() {
  const ssize_t count = process_.output ? read(process_.output.get(), buffer_.data(), buffer_.size()) : -1;
  if (count == 0) process_.output.close();
  return {buffer_.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

void conversation::take_answers(std::string_view text, const questionnaire& questions) {
  while (!text.empty()) {
    if (answered_ == asked_) blame_extra(text);
    const std::size_t end = text.find('\n');
    mid_line_ = end == std::string_view::npos;
    questions.read(answered_, text.substr(0, end), !mid_line_);
    if (mid_line_) return;
    text.remove_prefix(end + 1);
    ++answered_;
    silent_ = 0s;
    error_allowance_ += limits::standard_error_bytes_per_answer;
  }
}

void conversation::check_clocks() const {
  if (setup_.time_budget && thinking_ > *setup_.time_budget)
    throw foul{fmt::format("used up its time_budget of {}", spoken_duration(*setup_.time_budget))};
  if (silent_ < setup_.timeout) return;
  if (mid_line_)
    throw foul{fmt::format("did not end its line within the timeout of {}; end each answer with a newline",
                           spoken_duration(setup_.timeout))};
  throw foul{
      fmt::format("gave no answer within the timeout of {}; if it did print one, it must flush its output "
                  "after each line (in Python, print(..., flush=True))",
                  spoken_duration(setup_.timeout))};
}

void conversation::tell_ending(std::uint64_t game, bool won) {
  fmt::format_to(std::back_inserter(unsent_), "end {} {}\n", game, won ? "won" : "lost");
}

void conversation::finish() {
  try {
    for (silent_ = 0s;
         process_.output && silent_ < (process_.input ? setup_.timeout : limits::program_exit);) {
      if (unsent_.empty() && process_.input) {
        process_.input.close();
        silent_ = 0s;
      }
      if (wait_and_write().input_closed) unsent_.clear();
      if (const std::string_view extra = read_output(); !extra.empty()) blame_extra(extra);
    }
  } catch (const foul& caught) {
    blame(caught.what(), last_question_);
  }
  process_.ending(limits::program_exit); // it may still be saving what it has learnt
}

void conversation::blame_hang_up(const char* otherwise) {
  const std::optional<std::string> ending = process_.ending(limits::program_exit);
  throw foul{ending ? *ending + " while it owed an answer" : otherwise};
}

void conversation::blame_extra(std::string_view text) {
  blame(fmt::format(
            "answered too often: it wrote {} when no question was open; print one line for each question, "
            "none for the first line or an `end` line, and anything else on standard error",
            in_quotes(text.substr(0, text.find('\n')))),
        last_question_);
}

void conversation::blame(const std::string& cause, const std::string& question) {
  errors_.read_from(process_.errors);
  throw foul{cause, question, errors_.text()};
}

} // namespace dicegame
