#pragma once

#include "base/bounded_cache.hpp"
#include "base/limits.hpp"

#include <array>
#include <atomic>

namespace dicegame {

/// Keeps what took long to work out. A `Value` tells its size by `bytes()`.
template <class Value>
class solved_cache {
public:
  std::shared_ptr<const Value> find(const std::string& key) { return kept_.find(key); }

  /// Threads that want the same value wait for the first, and share its failure. `make` must not use this
  /// cache.
  std::shared_ptr<const Value> find_or_make(const std::string& key, auto make) {
    if (auto known = kept_.find(key)) return known;
    maker& turn = makers_[std::hash<std::string>{}(key) % makers_.size()];
    const std::uint64_t failures_before = turn.failures;
    const std::lock_guard lock{turn.mutex};
    if (auto known = kept_.find(key)) return known;
    if (turn.failures != failures_before && turn.failed_key == key) std::rethrow_exception(turn.failure);
    try {
      const auto made = std::make_shared<const Value>(make());
      return kept_.keep(key, made, made->bytes());
    } catch (...) {
      turn.failed_key = key;
      turn.failure = std::current_exception();
      ++turn.failures;
      throw;
    }
  }

  void clear() { kept_.clear(); }

private:
  struct maker {
    std::mutex mutex;
    std::atomic<std::uint64_t> failures = 0;
    std::string failed_key;
    std::exception_ptr failure;
  };

  bounded_cache<const Value> kept_{limits::solved_policies_bytes};
  std::array<maker, 64> makers_;
};

} // namespace dicegame
