#pragma once

#include "actors/purity_check.hpp"
#include "actors/turns/rules_code.hpp"
#include "games/turns/batch.hpp"

namespace dicegame::actors {

/// A batch of just those questions, in that order.
detail::turn_questions some_of(const detail::turn_questions& asked, const lane_list& indices);

/// `chosen` is what the player has just said of `asked`. Throws foul.
void check_purity(purity_check& purity, const rules_code& code, const detail::turn_questions& asked,
                  const turns::answers& chosen,
                  const std::function<turns::answers(detail::turn_questions)>& ask);

} // namespace dicegame::actors
