#pragma once

#include "games/instruction_set.hpp"

#include <gtest/gtest.h>

namespace dicegame {

template <class Check>
void on_each_instruction_set(Check check) {
  const instruction_set before = current_instruction_set();
  for (const instruction_set set : available_instruction_sets()) {
    SCOPED_TRACE(name_of(set));
    use_instruction_set(set);
    EXPECT_EQ(current_instruction_set(), set);
    check();
  }
  use_instruction_set(before);
}

} // namespace dicegame
