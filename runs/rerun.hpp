// Checks a record by running the rules again beside its events.
#pragma once

#include "formats/stored/record.hpp"

namespace dicegame::runs {

/// Gives a stored game its code, if that is at hand. Without it a turn game's moves cannot be checked. Throws
/// bad_input.
using code_finder = std::function<void(match& stored)>;

/// Its checks throw rules_stopped if the rules crash or hang.
formats::record_checker check_by_rules(code_finder find_code = {});

// Each game's part of that.
formats::event_check start_rerun(const race::rules& game, const formats::recorded_game& recorded);
formats::event_check start_rerun(const pig::rules& game, const formats::recorded_game& recorded);
formats::event_check start_rerun(const turns::rules& game, const formats::recorded_game& recorded);

/// Throws bad_input, and says what the rules give, unless the two are the same.
void require_same(const game_event& recorded, const game_event& by_the_rules);

} // namespace dicegame::runs
