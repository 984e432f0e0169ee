#pragma once

#include "base/bounded_cache.hpp"
#include "base/limits.hpp"
#include "games/answer_memory.hpp"
#include "games/column.hpp"

#include <functional>
#include <shared_mutex>

namespace dicegame::actors {

/// What one pure program has answered, in any game. All the tables at which it sits share it, on any thread.
class answer_cache : public std::enable_shared_from_this<answer_cache> {
public:
  using answers = std::vector<answer_memory::answer>;
  using asking = std::function<answers(const lane_list& indices)>;

  /// The one that `all` has for that program, or else a new one. `all` must outlive it. Equal identities are
  /// of the same game, and so of the same `Cache`.
  template <std::derived_from<answer_cache> Cache = answer_cache>
  static std::shared_ptr<Cache> find(bounded_cache<answer_cache>& all, const std::string& identity,
                                     std::size_t key_width) {
    return std::static_pointer_cast<Cache>(
        all.keep(identity, std::make_shared<Cache>(all, identity, key_width), 0));
  }

  answer_cache(bounded_cache<answer_cache>& all, std::string identity, std::size_t key_width)
      : all_(all), identity_(std::move(identity)), memory_(key_width, limits::remembered_bytes_each) {}

  /// Some of them may be `answer_memory::unknown`.
  answers recall(const position_keys& positions) const;

  /// Calls `ask` about the positions that are new, once about each. A solver never meets a position again,
  /// and so need not `keep` the answers.
  answers recall_or_ask(const position_keys& positions, const asking& ask, bool keep = true);

  std::size_t size() const;

  /// Tells `all` how large it has grown.
  void report_size();
  /// Later matches start with a new one.
  void retire();
  /// For after a foul, when its answers may be out of step with the questions.
  void discard();

private:
  bounded_cache<answer_cache>& all_;
  std::string identity_;
  mutable std::shared_mutex mutex_;
  answer_memory memory_;
  bool is_retired_ = false;
};

} // namespace dicegame::actors
