#include "system/programs/conversation.hpp"

#include "base/text.hpp"
#include "system/programs/functions.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <thread>

namespace dicegame {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t many_answers = 64;
constexpr std::chrono::microseconds time_for_many_answers{50};
constexpr char fault_of_function = '\x15'; // its caller starts a line with it, and then gives the cause

[[noreturn]] void blame_extra(std::string_view text) {
  throw foul{fmt::format(
      "answered too often: it wrote {} when no question was open; print one line for each question, "
      "none for the first line or an `end` line, and anything else on standard error",
      in_quotes(text.substr(0, text.find('\n'))))};
}

} // namespace

conversation::conversation(setup given) : setup_(std::move(given)) {}

std::unique_ptr<process> conversation::start() const {
  setup_.log(""); // so that even an empty log replaces an old one
  setup_.installed->require_start(setup_.settings);
  return setup_.installed->start(setup_.bot, setup_.log, [this] {
    if (*setup_.is_called_off) throw called_off{};
  });
}

void conversation::ask(const questionnaire& questions) try {
  if (questions.count == 0) return;
  take_output(nullptr);
  asked_ = answered_ = 0;
  is_charged_ = questions.is_charged;
  const auto remember_question = [&] {
    const std::size_t index = std::min(answered_, questions.count - 1);
    last_question_ = {.game = questions.game_of(index)};
    questions.write(index, last_question_.line);
  };
  try {
    exchange(questions);
  } catch (const foul&) {
    remember_question();
    throw;
  }
  remember_question();
  // Only now, since writing the question again has listed its moves again.
  if (setup_.bot.lenient) fits_last_question_ = questions.test_for(questions.count - 1);
} catch (const foul& caught) {
  blame(caught.what());
}

void conversation::exchange(const questionnaire& questions) {
  for (clock_.note_answer(); answered_ < questions.count;) {
    const std::size_t wanted = setup_.bot.lenient && !sieve_.is_settled() ? 1 : questions.count;
    for (; asked_ < wanted && unsent_.size() < pipe_bytes; unsent_ += '\n')
      questions.write(asked_++, unsent_);
    const readiness now = wait_and_write();
    if (now.has_output)
      take_output(&questions);
    else if (const auto answer = clock_.is_computing() ? std::nullopt : sieve_.take_doubtful_answer())
      take_answers(*answer + '\n', &questions);
    if (answered_ == questions.count) return;
    if (!process_->output) blame_hang_up("closed its output while it owed an answer");
    // What it wrote before it left still counts, so these wait until there is nothing to read.
    if (!now.has_output && now.input_closed) blame_hang_up("closed its input while it owed an answer");
    if (!now.has_output && clock_.silence() >= limits::watchdog_tick && process_->ending(0ms))
      blame_hang_up("");
    check_clocks();
  }
}

conversation::readiness conversation::wait_and_write() {
  if (*setup_.is_called_off) throw called_off{};
  pollfd pipes[] = {{process_->input.get(), static_cast<short>(unsent_.empty() ? 0 : POLLOUT), 0},
                    {process_->output.get(), POLLIN, 0},
                    {process_->errors.get(), POLLIN, 0}};
  const auto before = std::chrono::steady_clock::now();
  // Waking us for each line would cost the program more than its thinking does.
  if (asked_ - answered_ > many_answers && answered_ > 0) std::this_thread::sleep_for(time_for_many_answers);
  const bool is_silent = poll(pipes, std::size(pipes), clock_.longest_wait() / 1ms) == 0;

  if ((pipes[0].revents & POLLOUT) != 0) {
    const std::size_t sent =
        std::max<ssize_t>(0, write(process_->input.get(), unsent_.data(), unsent_.size()));
    unsent_.erase(0, sent);
    sent_bytes_ += sent;
  }
  if (pipes[2].revents != 0) log_.add(read_some(process_->errors));
  // A longer wait means that we were suspended, which is no fault of the program's.
  clock_.add(
      std::min<std::chrono::nanoseconds>(std::chrono::steady_clock::now() - before, limits::watchdog_tick),
      is_charged_, is_silent);
  if (log_.is_flooded() && process_->input)
    throw foul{fmt::format("flooded its standard error or its log; keep to {} bytes for each answer",
                           grouped(limits::standard_error_bytes_per_answer))};
  return {(pipes[0].revents & POLLERR) != 0, pipes[1].revents != 0};
}

// Without `questions`, none is open.
void conversation::take_output(const questionnaire* questions) {
  const std::string bytes = read_some(process_->output);
  std::string_view text = bytes;
  for (; !text.empty() && byte_order_mark_.starts_with(text.front()); text.remove_prefix(1))
    byte_order_mark_.remove_prefix(1);
  if (!text.empty()) byte_order_mark_ = {};
  // A function's caller writes nothing else here, and may yet report that `game_over` failed.
  if (!process_->input && setup_.bot.function.empty()) return log_.add(text);
  if (!setup_.bot.lenient) return take_answers(text, questions);

  for (const char c : text)
    if (c == '\n' || unfinished_line_.size() == limits::logged_line_bytes)
      take_line(std::exchange(unfinished_line_, c == '\n' ? "" : std::string{c}), questions);
    else
      unfinished_line_ += c;
}

void conversation::take_line(std::string_view line, const questionnaire* questions) {
  const bool is_open = questions != nullptr && answered_ < asked_;
  if (!is_open && fits_last_question_(line)) blame_extra(line);
  if (const auto answer = is_open ? sieve_.answer_in(line, questions->test_for(answered_)) : std::nullopt)
    return take_answers(*answer + '\n', questions);
  log_.add(std::string{line} + '\n');
}

void conversation::take_answers(std::string_view text, const questionnaire* questions) {
  while (!text.empty()) {
    const std::size_t end = text.find('\n');
    if (text.front() == fault_of_function && !setup_.bot.function.empty())
      throw foul{std::string{text.substr(0, end).substr(1)}};
    if (questions == nullptr || answered_ == asked_) blame_extra(text);
    mid_line_ = end == std::string_view::npos;
    questions->read(answered_, text.substr(0, end), !mid_line_);
    if (mid_line_) return;
    text.remove_prefix(end + 1);
    ++answered_;
    clock_.note_answer();
    log_.note_answer();
    if (!std::exchange(has_answered_, true)) setup_.installed->note_answer(setup_.settings);
  }
}

void conversation::check_clocks() {
  if (setup_.time_budget && clock_.charged() > *setup_.time_budget)
    throw foul{fmt::format("used up its time_budget of {}", spoken_duration(*setup_.time_budget))};
  const std::chrono::microseconds patience =
      has_answered_ ? setup_.timeout
                    : setup_.bot.start_timeout.value_or(
                          std::max<std::chrono::microseconds>(setup_.timeout, limits::default_timeout));
  if (clock_.silence() < patience) return;
  has_timed_out_ = true;
  const std::string limit =
      fmt::format("the {} of {}", has_answered_ ? "timeout" : "start_timeout", spoken_duration(patience));
  if (mid_line_) throw foul{"did not end its line within " + limit + "; end each answer with a newline"};
  const std::string why = why_silent();
  throw foul{"gave no answer within " + limit + stop_and_find_line() + "; " + why};
}

// An interpreter that is interrupted prints where it was, which goes to the log.
std::string conversation::stop_and_find_line() {
  if (setup_.bot.function.empty() && !clock_.is_computing()) return "";
  log_.add(read_some(process_->errors));
  process_->interrupt();
  process_->ending(limits::shutdown);
  const std::string last_words = read_some(process_->errors);
  log_.add(last_words);
  const std::optional<std::string> line = line_of_function(setup_.bot, last_words);
  return line ? ", and was stopped at " + *line : "";
}

std::string conversation::why_silent() const {
  int unread = 0;
  ioctl(process_->input.get(), FIONREAD, &unread);
  if (unread > 0 && static_cast<std::size_t>(unread) == sent_bytes_)
    return "it was still starting, and had read no input; if it is only slow, raise start_timeout";
  if (clock_.is_computing())
    return "it was still computing; look for a loop that never ends, or if it is only slow, give it more "
           "time";
  if (!setup_.bot.function.empty()) return "it was asleep or waiting; a function must just return its move";
  return std::string{"it was asleep or waiting for input; "} +
         (setup_.bot.lenient ? "print a line that is just the move"
                             : "if it did print one, it must flush its output after each line (in Python, "
                               "print(..., flush=True)), or have lenient = true");
}

void conversation::tell_ending(std::uint64_t game, bool won, std::string_view last_position) try {
  const std::size_t pipefuls = unsent_.size() / pipe_bytes;
  fmt::format_to(std::back_inserter(unsent_), "end {} {}{}{}\n", game, won ? "won" : "lost",
                 last_position.empty() ? "" : " ", last_position);
  // They usually go with the next question, but none may come. A program that does not read costs a whole
  // timeout here, so this waits only once for each pipeful.
  if (unsent_.size() / pipe_bytes > pipefuls) send_endings();
} catch (const foul& caught) {
  blame(caught.what());
}

void conversation::send_endings() {
  is_charged_ = false;
  for (clock_.note_answer(); !unsent_.empty() && clock_.silence() < setup_.timeout; take_output(nullptr))
    if (wait_and_write().input_closed) unsent_.clear();
}

void conversation::finish() try {
  send_endings();
  // One answer too many may be on its way, and would mean that they were all out of step.
  const auto deadline = std::chrono::steady_clock::now() + limits::program_exit;
  while (clock_.is_running() && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(200us);
  take_output(nullptr);
  log_.add(std::exchange(unfinished_line_, {}));
  process_->input.close();
  wait_for_exit();
  check_limits();
} catch (const foul& caught) {
  blame(caught.what());
}

// It may be saving what it has learnt.
void conversation::wait_for_exit() {
  const std::chrono::microseconds limit = setup_.bot.exit_timeout;
  for (clock_.note_answer(); (process_->output || process_->errors) && clock_.silence() < limit;) {
    const bool had_ended = process_->ending(0ms).has_value(); // and left a child with its pipes
    if (log_.is_flooded() || (!wait_and_write().has_output && had_ended)) return;
    take_output(nullptr);
  }
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(limit - clock_.silence());
  if (!process_->ending(std::clamp<std::chrono::milliseconds>(left, 0ms, 24h)) &&
      setup_.installed->note_late_exit())
    setup_.warn(fmt::format("was stopped {} after its input had ended; if it needs longer to save its work, "
                            "raise its exit_timeout",
                            spoken_duration(limit)));
}

void conversation::blame_hang_up(const char* otherwise) {
  const std::optional<process_ending> ending = process_->ending(limits::program_exit);
  check_limits();
  throw foul{ending ? ending->in_words() + " while it owed an answer" : otherwise};
}

void conversation::check_limits() const {
  if (process_->has_ended(process_ending::kind::killed_for_threads))
    throw foul{
        fmt::format("had more than the sandbox's limit of {} processes and threads at once; start fewer",
                    limits::sandbox_threads)};
  if (process_->has_ended(process_ending::kind::killed_for_memory))
    throw foul{
        fmt::format("used more than its `memory` of {:g} MB, in all its processes together; use less, or "
                    "raise `memory`",
                    static_cast<double>(*setup_.bot.memory) / 1e6)};
}

void conversation::blame(const std::string& cause) {
  log_.add(read_some(process_->errors) + unfinished_line_);
  const foul why{cause, last_question_, log_.tail()};
  if (has_timed_out_ && !has_answered_) setup_.installed->note_no_start(setup_.settings, why);
  throw foul{why};
}

} // namespace dicegame
