// Each thread that calls rules in Python has a worker for that file, so no thread waits for another.
#pragma once

#include "base/fingerprint.hpp"
#include "scripting/rules_process.hpp"
#include "scripting/step_memory.hpp"

#include <mutex>

namespace dicegame::scripting {

class worker;

/// A file of rules that has been loaded. It is never destroyed, like the code of any plug-in.
struct script {
  explicit script(std::filesystem::path whole_path) : file(std::move(whole_path)) {}

  const std::filesystem::path file;
  // These two are set by its first worker.
  document description;
  std::optional<fingerprint> contents; // with those of the user's modules that it imports

  std::mutex mutex;
  std::vector<worker*> idle;                                            // their threads have ended
  std::unordered_map<fingerprint, std::vector<std::string>> files_read; // by the key of a seated game
};

/// A game of a script, with its options and seats.
struct seated_game {
  script& source;
  std::string question; // that seats it
  fingerprint key;      // of that question
  bool has_secrets;
  bool has_notes;
};

/// A Python process, and the memory of what it has said about the last game that it was seated for. Whatever
/// asks Python throws broken_rule or too_many_outcomes.
class worker {
public:
  using node = step_memory::node;

  /// This thread's, which it keeps until it ends.
  static worker& of(script& source);
  /// The same, seated for that game. It may have forgotten all its nodes since the last call.
  static worker& of(const seated_game& game) {
    worker* const last = last_used;
    return last != nullptr && last->key_ == game.key && &last->source_ == &game.source
               ? *last
               : of(game.source).seated_for(game);
  }

  /// Returns the files that the rules read.
  std::vector<std::string> seat(const seated_game& game);
  /// Starts Python and runs the file, unless that has been done.
  void load();

  /// Asks Python if that state is new.
  node position_of(const std::byte* state) {
    const node known = known_position_of(state);
    return known != step_memory::unknown ? known : examine(state);
  }
  /// `unknown` if it is new.
  node known_position_of(const std::byte* state) {
    node& recent = recent_at(state);
    if (recent == step_memory::unknown || !memory.has_state(recent, state)) recent = memory.find(state);
    return recent;
  }
  /// Makes `state` that position.
  void move_to(node position, std::byte* state);

  void make_steps(std::span<const step_memory::request> steps);
  /// Once `make_steps` has thrown, the index of the step that was at fault.
  std::size_t failed_step() const { return failed_step_; }
  /// Called after each batch. A memory in which few steps are found is kept small, which makes it quicker.
  void count_steps(std::size_t made, std::size_t new_ones);
  /// `states` are the question's states and moves. The answer lasts until the next call of `of`.
  const document& answer(std::string_view question, std::initializer_list<std::span<const std::byte>> states);

  step_memory memory{false, false};

private:
  worker(script& source, int forks_before) : source_(source), forks_before_(forks_before) {}

  worker& seated_for(const seated_game& game);
  document set_up(const std::string& question);
  message exchange(const message& request, bool sets_up = false);
  node examine(const std::byte* state);
  void forget_if_full();
  node& recent_at(const std::byte* state) {
    return recent_[reinterpret_cast<std::uintptr_t>(state) / limits::state_bytes % recent_.size()];
  }

  friend struct lent_workers;
  static inline thread_local worker* last_used = nullptr;

  script& source_;
  int forks_before_;
  std::optional<rules_process> python_;
  std::optional<fingerprint> key_; // of the game that it is seated for
  std::size_t failed_step_ = 0;
  std::uint64_t steps_made_ = 0; // these two since it was seated
  std::uint64_t new_steps_ = 0;
  /// The position that was last at an address, which saves hashing it: a game keeps its state in one place.
  std::array<node, 4'096> recent_{};
};

} // namespace dicegame::scripting
