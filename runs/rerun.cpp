#include "runs/rerun.hpp"

#include "base/text.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::runs {

formats::record_checker check_by_rules(code_finder find_code) {
  return [find_code = std::move(find_code)](formats::recorded_game& recorded) {
    if (find_code) find_code(recorded.game);
    return std::visit([&](const auto& rules) { return start_rerun(rules, recorded); }, recorded.game.rules);
  };
}

void require_same(const game_event& recorded, const game_event& by_the_rules) {
  if (const std::string expected = formats::record_line(by_the_rules);
      formats::record_line(recorded) != expected)
    throw bad_input{
        fmt::format("the record has been edited or damaged: here the rules and the seed give {:.300}",
                    trimmed(expected))};
}

} // namespace dicegame::runs
