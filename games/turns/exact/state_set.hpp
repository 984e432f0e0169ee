#pragma once

#include "base/golden_ratio.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace dicegame::turns {

using word = std::uint64_t;

constexpr std::size_t words_for(std::size_t bytes) {
  return (bytes + sizeof(word) - 1) / sizeof(word);
}

/// The same state, as the rules take it.
inline const std::byte* state_in(const word* words) {
  return reinterpret_cast<const std::byte*>(words);
}

/// Numbers states in the order that they are added. Each state is a fixed number of words.
///
/// It is a hash table with open addressing and linear probing. The states lie end to end in one array, and a
/// bucket holds only a state's number.
class state_set {
public:
  static constexpr std::uint32_t absent = ~std::uint32_t{0};

  explicit state_set(std::size_t state_bytes) : words_(words_for(state_bytes)) {}

  std::size_t words() const { return words_; }
  std::uint32_t size() const { return size_; }
  std::size_t bytes() const {
    return states_.capacity() * sizeof(word) + buckets_.capacity() * sizeof(std::uint32_t);
  }
  /// Adding a state may move the others.
  const word* operator[](std::uint32_t number) const { return &states_[number * words_]; }

  /// Its number, or `absent`.
  std::uint32_t find(const word* state) const { return buckets_[view_of<any_size>().bucket_of(state)]; }

  /// Does `find` for states that lie end to end, one for each of `numbers`. It prefetches, so it is faster.
  void find_all(const word* states, std::span<std::uint32_t> numbers) const {
    constexpr std::size_t ahead = 8; // look-ups between fetching a bucket, fetching its state, and comparing
    const view<any_size> table = view_of<any_size>();
    const std::span first_buckets = numbers; // each borrows the room of its answer, until that is known
    for (std::size_t i = 0; i < numbers.size(); ++i)
      first_buckets[i] = table.hash_of(states + i * words_) & table.last_bucket;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (i + 2 * ahead < numbers.size()) {
        __builtin_prefetch(&buckets_[first_buckets[i + 2 * ahead]]);
        const std::uint32_t likely_number = buckets_[first_buckets[i + ahead]];
        __builtin_prefetch((*this)[std::min(likely_number, size_)]); // `absent` would point outside the array
      }
      numbers[i] = buckets_[table.bucket_of(states + i * words_, first_buckets[i])];
    }
  }

  /// Returns its number, and adds it first if it is new.
  std::uint32_t add(const word* state) {
    std::uint32_t number = 0;
    add_all_of_size<any_size>(state, {&number, 1});
    return number;
  }

  /// Does `add` for states that lie end to end, one for each of `numbers`. Leave `Words` out: it counts up to
  /// the size of a state, to pick a loop that was compiled for that size.
  template <std::size_t Words = 1>
  void add_all(const word* states, std::span<std::uint32_t> numbers) {
    constexpr std::size_t most_words_unrolled = 8;
    if constexpr (Words > most_words_unrolled)
      add_all_of_size<any_size>(states, numbers);
    else if (words_ == Words)
      add_all_of_size<Words>(states, numbers);
    else
      add_all<Words + 1>(states, numbers);
  }

  void clear() {
    constexpr std::size_t most_buckets_per_state = 64; // more would take too long to clear each time
    if (buckets_.size() > most_buckets_per_state * (size_ + fewest_buckets))
      buckets_.resize(buckets_.size() / 2);
    std::ranges::fill(buckets_, absent);
    hidden_count_ = size_ = 0;
  }

  /// Empties the set, and gives that state the number 0. The state is hidden: `find` does not see it, and
  /// `add` would give it a second number.
  void restart_with_hidden(const word* state) {
    clear();
    std::copy_n(state, words_, states_.begin());
    hidden_count_ = size_ = 1;
    origin_ = view_of<any_size>().weighted_sum(state);
  }

private:
  static constexpr std::size_t fewest_buckets = 16; // their number is always a power of 2
  static constexpr std::size_t any_size = 0;        // as `Words`: the size is known only at run time

  /// The number of states at which the table grows. A small table is cheap to keep sparse, and collisions are
  /// most of a look-up's cost.
  static std::size_t most_states_in(std::size_t buckets) {
    constexpr std::size_t buckets_in_cache = 1 << 18;
    return buckets < buckets_in_cache ? buckets / 16 : buckets / 3;
  }

  /// A copy of what a look-up needs, which the compiler can keep in registers.
  template <std::size_t Words>
  struct view {
    const std::uint32_t* buckets;
    std::size_t last_bucket; // which is also the mask that takes a hash to a bucket
    const word* states;
    std::size_t words_at_run_time;
    word origin;

    std::size_t words() const { return Words == any_size ? words_at_run_time : Words; }

    word weighted_sum(const word* state) const {
      word sum = 0;
      word factor = 1;
      for (std::size_t i = 0; i < words(); ++i, factor *= golden_ratio) sum += state[i] * factor;
      return sum;
    }

    /// Multiplicative hashing. The high half is folded in and mixed once more, so that every bit counts.
    std::uint32_t hash_of(const word* state) const {
      const word hash = weighted_sum(state) - origin;
      return ((hash ^ (hash >> 32)) * golden_ratio) >> 32;
    }

    /// The bucket that has this state, or else the empty one where it belongs.
    std::size_t bucket_of(const word* state, std::size_t hash) const {
      for (std::size_t bucket = hash & last_bucket;; bucket = (bucket + 1) & last_bucket)
        if (buckets[bucket] == absent || are_equal(state, states + buckets[bucket] * words())) return bucket;
    }

    std::size_t bucket_of(const word* state) const { return bucket_of(state, hash_of(state)); }

    /// Compares two words at a time, with no branch on what they hold.
    bool are_equal(const word* one, const word* other) const {
      using two_words = word __attribute__((vector_size(2 * sizeof(word))));
      const auto two_at = [](const word* first) {
        two_words both;
        std::memcpy(&both, first, sizeof both);
        return both;
      };
      const word in_odd_word = words() % 2 == 0 ? 0 : one[words() - 1] ^ other[words() - 1];
      two_words differences{in_odd_word};
      for (std::size_t i = 0; i + 1 < words(); i += 2) differences |= two_at(one + i) ^ two_at(other + i);
      return (differences[0] | differences[1]) == 0;
    }
  };

  template <std::size_t Words>
  view<Words> view_of() const {
    return {buckets_.data(), buckets_.size() - 1, states_.data(), words_, origin_};
  }

  template <std::size_t Words>
  [[gnu::noinline]] void add_all_of_size(const word* states, std::span<std::uint32_t> numbers) {
    view<Words> table = view_of<Words>();
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const word* const state = states + i * table.words();
      const std::size_t bucket = table.bucket_of(state);
      numbers[i] = table.buckets[bucket];
      if (numbers[i] != absent) continue;

      const std::uint32_t number = size_++;
      std::copy_n(state, table.words(), &states_[number * table.words()]);
      buckets_[bucket] = number;
      numbers[i] = number;
      if (size_ >= most_states_in(table.last_bucket + 1) || states_.size() == size_ * table.words())
          [[unlikely]] {
        grow();
        table = view_of<Words>();
      }
    }
  }

  [[gnu::noinline]] void grow() {
    if (size_ >= most_states_in(buckets_.size())) {
      buckets_.assign(2 * buckets_.size(), absent);
      for (std::uint32_t number = hidden_count_; number < size_; ++number)
        buckets_[view_of<any_size>().bucket_of((*this)[number])] = number;
    }
    if (states_.size() == size_ * words_) states_.resize((size_ + size_ / 2) * words_);
  }

  std::size_t words_;
  /// The hidden state's weighted sum, which hashing takes off. Graphs that differ only in their roots then
  /// use the same buckets, which the processor's cache and branch predictor both remember.
  word origin_ = 0;
  std::uint32_t size_ = 0;
  std::uint32_t hidden_count_ = 0; // the first states, which are in no bucket
  std::vector<word> states_ = std::vector<word>(fewest_buckets * words_); // always with room for one more
  std::vector<std::uint32_t> buckets_ = std::vector<std::uint32_t>(fewest_buckets, absent);
};

} // namespace dicegame::turns
