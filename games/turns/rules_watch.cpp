#include "games/turns/rules_watch.hpp"

#include "base/json.hpp"
#include "base/limits.hpp"

#include <fmt/format.h>

#include <future>
#include <thread>

namespace dicegame::turns {
namespace {

template <class Work>
auto on_own_thread(Work work) {
  std::packaged_task<std::invoke_result_t<Work>()> task{std::move(work)};
  auto ended = task.get_future();
  std::thread{std::move(task)}.detach();
  return ended;
}

// On a thread of its own, since `show` may be the very function that fails.
std::string position_text(const table_rules& rules, const void* state) {
  constexpr std::chrono::seconds patience{2};
  const auto* const bytes = static_cast<const std::byte*>(state);
  std::future<std::string> shown =
      on_own_thread([rules, copy = std::vector(bytes, bytes + rules.code->state_bytes)] {
        try {
          rules_watch unwatched;
          const rules_watch::busy in_case_it_crashes{unwatched};
          return json(rules.fields(copy.data())).text;
        } catch (...) {
          return std::string{};
        }
      });
  const std::string text = shown.wait_for(patience) == std::future_status::ready ? shown.get() : "";
  return text.empty() ? "unknown, since `show` fails there" : text;
}

} // namespace

std::optional<std::string> rules_watch::crash() const {
  if (crash_.signal == 0) return std::nullopt;
  return describe_crash(crash_.signal);
}

std::optional<std::string> rules_watch::look_for_hang(std::chrono::microseconds tick) {
  const std::pair now{progress.beats.load(), progress.state.load()};
  const bool is_stuck =
      std::exchange(seen_, now) == now && is_busy_ && progress.game != detail::rules_progress::paused;
  stalled_ = is_stuck ? stalled_ + tick : std::chrono::microseconds{0};
  if (stalled_ < limits::rules_timeout) return std::nullopt;
  return "did not return within " + spoken_duration(limits::rules_timeout);
}

rules_fault fault_being_thrown(const table_rules& rules, const detail::rules_progress& progress) {
  try {
    throw;
  } catch (const clashing_notes& problem) {
    return fault_in(rules, detail::rules_progress{}, problem.what());
  } catch (const detail::broken_rule& problem) {
    return fault_in(rules, progress, problem.what());
  } catch (...) {
    return fault_in(rules, progress, "threw an exception: " + what_was_thrown());
  }
}

rules_fault fault_in(const table_rules& rules, const detail::rules_progress& progress,
                     const std::string& cause) {
  rules_fault fault{fmt::format("the rules of {} {}", in_quotes(rules.code->name), cause)};
  if (const void* const state = progress.state) {
    fault.position = position_text(rules, state);
    if (progress.game < detail::rules_progress::paused) fault.game = progress.game;
  }
  return fault;
}

void run_watched(const table_rules& rules, rules_watch& watch, std::function<void()> work) {
  catch_crashes();
  std::future<void> ended = on_own_thread([&watch, work = std::move(work)] {
    const rules_watch::busy running{watch};
    work();
  });
  while (ended.wait_for(limits::watchdog_tick) != std::future_status::ready) {
    std::optional<std::string> cause = watch.crash();
    if (!cause) cause = watch.look_for_hang(limits::watchdog_tick);
    if (cause) throw rules_stopped{fault_in(rules, watch.progress, *cause)};
  }
  try {
    ended.get();
  } catch (const rules_lost& problem) {
    throw rules_stopped{fault_in(rules, watch.progress, problem.what())};
  }
}

void run_blaming_rules(const table_rules& rules, rules_watch& watch, std::function<void()> work) {
  try {
    run_watched(rules, watch, std::move(work));
  } catch (const bad_input&) {
    throw;
  } catch (const rules_stopped&) {
    throw;
  } catch (...) {
    throw rules_failure{fault_being_thrown(rules, watch.progress)};
  }
}

} // namespace dicegame::turns
