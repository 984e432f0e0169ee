#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

namespace dicegame {

/// Shares values between threads by key, and forgets the least recently used to stay within a size.
template <class T>
class bounded_cache {
public:
  explicit bounded_cache(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  std::shared_ptr<T> find(const std::string& key) {
    const std::lock_guard lock{mutex_};
    const auto found = by_key_.find(key);
    if (found == by_key_.end()) return nullptr;
    by_use_.splice(by_use_.begin(), by_use_, found->second);
    return found->second->content;
  }

  /// Returns what is kept under `key`, which is an earlier value if another thread was quicker.
  std::shared_ptr<T> keep(const std::string& key, std::shared_ptr<T> content, std::size_t bytes) {
    const std::lock_guard lock{mutex_};
    if (const auto found = by_key_.find(key); found != by_key_.end()) return found->second->content;
    by_use_.push_front({key, content, bytes + 2 * key.size()});
    by_key_.emplace(key, by_use_.begin());
    bytes_ += by_use_.front().bytes;
    while (bytes_ > most_bytes_ && by_use_.size() > 1) {
      bytes_ -= by_use_.back().bytes;
      by_key_.erase(by_use_.back().key);
      by_use_.pop_back();
    }
    return content;
  }

  /// Also the way to say that a value has grown: forget it, and keep it again.
  void forget(const std::string& key) {
    const std::lock_guard lock{mutex_};
    const auto found = by_key_.find(key);
    if (found == by_key_.end()) return;
    bytes_ -= found->second->bytes;
    by_use_.erase(found->second);
    by_key_.erase(found);
  }

  void clear() {
    const std::lock_guard lock{mutex_};
    by_key_.clear();
    by_use_.clear();
    bytes_ = 0;
  }

private:
  struct entry {
    std::string key;
    std::shared_ptr<T> content;
    std::size_t bytes;
  };

  std::mutex mutex_;
  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  std::list<entry> by_use_;
  std::unordered_map<std::string, typename std::list<entry>::iterator> by_key_;
};

} // namespace dicegame
