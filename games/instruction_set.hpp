// Which vector instructions the kernels use. The choice changes their speed and never their results.
#pragma once

#include <dicegame/detail/loops.hpp>

#include <string>
#include <vector>

namespace dicegame {

using detail::instruction_set;

/// Those that this CPU has, best first.
std::vector<instruction_set> available_instruction_sets();

instruction_set current_instruction_set();

/// For the whole process. Call it while no game is being played.
void use_instruction_set(instruction_set chosen);

std::string name_of(instruction_set set);

} // namespace dicegame
