// Ending the child processes that we started, and no others.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <vector>

namespace dicegame {

/// Gives a child `wait` to end by itself, and then kills it. Either way it is reaped.
void reap(pid_t child, std::chrono::milliseconds wait);

/// At the start of a process these are the ones that it inherited, such as the gzip of `> >(gzip)`.
std::vector<pid_t> children();
/// Asks each of the others to end, and kills those that do not.
void end_children_but(const std::vector<pid_t>& spared);

/// It allocates nothing, since a keeper calls it. Those in the group of `first` are found even without /proc.
void kill_descendants(pid_t first);

} // namespace dicegame
