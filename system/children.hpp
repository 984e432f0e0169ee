// Ending the child processes that we started, and no others.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace dicegame {

/// "exited with status 1", from what waitid tells in `si_code` and `si_status`.
std::string describe_ending(int code, int status);
/// How a child ended, if it does so within `wait`. It stays to be reaped.
std::optional<std::string> ending_of(pid_t child, std::chrono::milliseconds wait);
/// Gives a child `wait` to end by itself, and then kills it. Either way it is reaped.
void reap(pid_t child, std::chrono::milliseconds wait);

/// At the start of a process these are the ones that it inherited, such as the gzip of `> >(gzip)`.
std::vector<pid_t> children();
/// Asks each of the others to end, and kills those that do not.
void end_children_but(const std::vector<pid_t>& spared);

// A keeper is a process that stands between us and a player's. Every orphan below it becomes its child, so it
// can end them all, and it does so when we ask or die. These three allocate nothing, and so are safe in the
// fork of a process that has threads.

/// Returns a descriptor that can be read when a child has changed, or the keeper is asked to end.
int become_keeper();
/// Reads that descriptor once.
bool is_asked_to_end(int signals);
/// Those in the group of `first` are found even without /proc.
void kill_descendants(pid_t first = 0);

/// For a keeper's child: a group of its own, and the signals that any new program has.
void become_kept();

} // namespace dicegame
