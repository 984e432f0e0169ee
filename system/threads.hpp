// How many threads this process can put to use.
#pragma once

#include <string>

namespace dicegame {

/// The cores that it may run on, and has the time of.
int usable_cores();

/// `wanted`, or fewer if `ulimit` or a cgroup would leave no room beside them for memory and other threads.
/// Throws run_failure if there is room for none.
int workers_that_fit(int wanted);
/// The warning that goes with fewer.
std::string fewer_threads(int fitting, int wanted);

} // namespace dicegame
