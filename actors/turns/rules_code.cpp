#include "actors/turns/rules_code.hpp"

#include "actors/runtime/engine.hpp"
#include "formats/turns/formats.hpp"

#include <dicegame/error.hpp>

namespace dicegame::actors {

rules_code::rules_code(const shared_table& table)
    : watched_(std::make_shared<watched_rules>(table, table_rules_of(*table))) {
  if (turn_rules_of(*table).facts->is_custom) catch_crashes();
  table->host.watching().rules.add(watched_);
}

void rules_code::blame_rules() const {
  throw rules_failure{watched_->in_match(turns::fault_being_thrown(rules(), progress()))};
}

void rules_code::run_for_solver(const std::function<void(detail::rules_progress&)>& work) const {
  std::exception_ptr own;
  run([&] {
    try {
      work(progress());
    } catch (const bad_input&) {
      own = std::current_exception();
    } catch (const std::bad_alloc&) {
      own = std::current_exception();
    } catch (const detail::too_many_outcomes&) {
      own = std::current_exception();
    }
  });
  if (own) std::rethrow_exception(own);
}

std::pair<value, std::vector<std::string>> rules_code::fields_and_moves(const std::byte* state) const {
  return run([&] {
    progress().at(detail::rules_progress::no_game, state);
    return std::pair{rules().fields(state), rules().names(rules().moves(state))};
  });
}

std::vector<std::string> rules_code::names(const detail::turn_questions& asked, std::size_t index) const {
  return run([&] {
    progress().at(asked.heads[index].game, rules().state(asked, index));
    return rules().names(rules().moves(asked, index));
  });
}

std::string rules_code::line(const detail::turn_questions& asked, std::size_t index,
                             const std::vector<std::string>& moves) const {
  return run([&] {
    progress().at(asked.heads[index].game, rules().state(asked, index));
    return formats::turn_question(asked, index, rules().fields(rules().state(asked, index)), moves);
  });
}

} // namespace dicegame::actors
