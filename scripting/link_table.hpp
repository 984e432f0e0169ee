#pragma once

#include "base/golden_ratio.hpp"
#include "scripting/huge_pages.hpp"

#include <cstdint>
#include <utility>

namespace dicegame::scripting {

/// Where a move or a result of the dice leads.
struct link {
  std::uint32_t from = 0; // 0 in an empty bucket
  std::uint32_t by = 0;
  std::uint32_t to = 0;
  std::uint32_t effects = 0;
};

/// A hash table of links, with open addressing and linear probing, so that a look-up reads one cache line.
class link_table {
public:
  /// Null if there is none. Adding a link may move the others.
  const link* find(std::uint32_t from, std::uint32_t by) const {
    const link& found = buckets_[bucket_of(from, by)];
    return found.from != 0 ? &found : nullptr;
  }

  /// Unless it is inlined at once, GCC finds that it has no effect, and drops the call.
  [[gnu::always_inline]] void prefetch(std::uint32_t from, std::uint32_t by) const {
    __builtin_prefetch(&buckets_[first_bucket_of(from, by)]);
  }

  /// Returns the link that is kept, which is an earlier one if there was one.
  link add(link fresh) {
    if (4 * size_ >= 3 * buckets_.size()) grow();
    link& kept = buckets_[bucket_of(fresh.from, fresh.by)];
    if (kept.from != 0) return kept;
    ++size_;
    return kept = fresh;
  }

  /// Shortly before it grows, this counts the new buckets too.
  std::size_t bytes() const {
    const bool will_grow = 10 * size_ >= 7 * buckets_.size();
    return buckets_.size() * sizeof(link) * (will_grow ? 3 : 1);
  }

private:
  std::size_t first_bucket_of(std::uint32_t from, std::uint32_t by) const {
    const std::uint64_t hash = (std::uint64_t{by} << 32 | from) * golden_ratio;
    return ((hash ^ hash >> 32) * golden_ratio >> 32) & (buckets_.size() - 1);
  }

  std::size_t bucket_of(std::uint32_t from, std::uint32_t by) const {
    for (std::size_t bucket = first_bucket_of(from, by);; bucket = (bucket + 1) & (buckets_.size() - 1))
      if (const link& each = buckets_[bucket]; each.from == 0 || (each.from == from && each.by == by))
        return bucket;
  }

  void grow() {
    for (const link& each : std::exchange(buckets_, huge_vector<link>(2 * buckets_.size())))
      if (each.from != 0) buckets_[bucket_of(each.from, each.by)] = each;
  }

  huge_vector<link> buckets_ = huge_vector<link>(1'024); // always a power of 2
  std::size_t size_ = 0;
};

} // namespace dicegame::scripting
