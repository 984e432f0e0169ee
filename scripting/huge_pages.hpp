#pragma once

#include "base/limits.hpp"

#include <sys/mman.h>

#include <new>
#include <vector>

namespace dicegame::scripting {

/// For large tables that are read at random, where finding the page would cost as much as reading it.
template <class T>
struct huge_page_allocator {
  using value_type = T;
  static constexpr std::size_t page_bytes = 2 * limits::mebibyte;

  huge_page_allocator() = default;
  template <class Other>
  huge_page_allocator(huge_page_allocator<Other> /*other*/) {}

  T* allocate(std::size_t count) {
    void* const room = operator new (count * sizeof(T), std::align_val_t{page_bytes});
    madvise(room, count * sizeof(T), MADV_HUGEPAGE);
    return static_cast<T*>(room);
  }

  void deallocate(T* room, std::size_t /*count*/) { operator delete (room, std::align_val_t{page_bytes}); }
  bool operator==(const huge_page_allocator&) const = default;
};

template <class T>
using huge_vector = std::vector<T, huge_page_allocator<T>>;

} // namespace dicegame::scripting
