#include "actors/turns/rules_code.hpp"

#include "actors/runtime/engine.hpp"
#include "base/text.hpp"
#include "formats/turns/formats.hpp"

#include <fmt/format.h>

#include <cstring>
#include <future>
#include <thread>

namespace dicegame::actors {
namespace {

// On a thread of its own, since `show` may be the very function that fails.
std::string position_text(const std::shared_ptr<const turns::table_rules>& rules, const void* state) {
  constexpr std::chrono::seconds patience{1};
  const auto* const bytes = static_cast<const std::byte*>(state);
  std::packaged_task<std::string()> showing{
      [rules, copy = std::vector(bytes, bytes + rules->code->state_bytes)] {
        try {
          watchdog::rules_post unwatched;
          const watchdog::rules_post::busy in_case_it_crashes{unwatched};
          return formats::json(rules->fields(copy.data())).text;
        } catch (...) {
          return std::string{};
        }
      }};
  std::future<std::string> shown = showing.get_future();
  std::thread{std::move(showing)}.detach();
  const std::string text = shown.wait_for(patience) == std::future_status::ready ? shown.get() : "";
  return text.empty() ? "unknown, since `show` fails there" : text;
}

fault fault_of_rules(const std::shared_ptr<const turns::table_rules>& rules,
                     const detail::rules_progress& progress, const std::string& cause) {
  fault why{fault::of_rules, fmt::format("the rules of {} {}", in_quotes(rules->code->name), cause)};
  if (const void* const state = progress.state) {
    why.question = position_text(rules, state);
    if (progress.game != detail::rules_progress::no_game) why.game = progress.game;
  }
  return why;
}

} // namespace

rules_code::rules_code(const shared_table& table)
    : rules_(std::make_shared<const turns::table_rules>(table_rules_of(*table))) {
  post_->on_hang = [table, rules = rules_](const watchdog::rules_post& stuck) {
    const std::string cause = stuck.crash != 0
                                  ? fmt::format("crashed ({})", strsignal(stuck.crash))
                                  : "did not return within " + spoken_duration(limits::rules_timeout);
    table->on_hang(fault_of_rules(rules, stuck.progress, cause));
  };
  if (turn_rules_of(*table).facts->is_custom) watchdog::catch_crashes();
  table->host.watching().watch_rules(post_);
}

void rules_code::blame_rules() const {
  try {
    throw;
  } catch (const detail::broken_rule& problem) {
    throw forfeit{fault_of_rules(rules_, progress(), problem.what())};
  } catch (...) {
    throw forfeit{fault_of_rules(rules_, progress(), "threw an exception: " + what_was_thrown())};
  }
}

std::pair<value, std::vector<std::string>> rules_code::fields_and_moves(const std::byte* state) const {
  return run([&] {
    progress().at(detail::rules_progress::no_game, state);
    return std::pair{rules_->fields(state), rules_->names(rules_->moves(state))};
  });
}

std::vector<std::string> rules_code::names(const detail::turn_questions& asked, std::size_t index) const {
  return run([&] {
    progress().at(asked.heads[index].game, rules_->state(asked, index));
    return rules_->names(rules_->moves(asked, index));
  });
}

std::string rules_code::line(const detail::turn_questions& asked, std::size_t index,
                             const std::vector<std::string>& moves) const {
  return run([&] {
    progress().at(asked.heads[index].game, rules_->state(asked, index));
    return formats::turn_question(*rules_, asked, index, moves);
  });
}

} // namespace dicegame::actors
