#pragma once

#include "games/turns/exact/graph.hpp"

namespace dicegame::turns {

/// The kept positions that have been found, and the graphs of those that are explored but not yet solved.
class waiting_room {
public:
  void resize(std::size_t positions) { entries_.resize(positions); }
  bool is_unexplored(std::uint32_t number) const { return entries_[number].state == progress::unexplored; }
  void begin_exploring(std::uint32_t number) { entries_[number].state = progress::waiting; }
  void add(graph_list graphs, std::span<const std::uint32_t> numbers);

  /// Components that lead to nothing unsolved but those of the levels before theirs.
  using level = std::vector<std::vector<std::uint32_t>>;

  /// The strongly connected components that lead to nothing unexplored. In each, a position tends to come
  /// after those that it leads to.
  std::vector<level> find_closed();
  std::pair<const graph_list*, std::uint32_t> graph_of(std::uint32_t number) const {
    return {&pages_[entries_[number].page].graphs, entries_[number].graph};
  }
  void note_solved(std::span<const std::uint32_t> numbers);

  std::size_t graph_bytes() const { return graph_bytes_; }
  std::size_t bytes() const { return graph_bytes_ + entries_.capacity() * sizeof(entry); }

private:
  enum class progress : std::uint8_t { unexplored, waiting, on_stack, placed, solved };
  static constexpr std::uint32_t blocked = ~std::uint32_t{0}; // in place of a level

  struct entry {
    std::uint32_t page = 0;
    std::uint32_t rank = 0; // on the stack, the earliest visit that it leads back to; once placed, its level
    std::uint16_t graph = 0;
    progress state = progress::unexplored;
  };

  struct page {
    graph_list graphs;
    std::size_t unsolved;
  };

  void search_from(std::uint32_t root, std::vector<level>& levels);

  std::vector<entry> entries_;
  std::vector<page> pages_;
  std::vector<std::uint32_t> waiting_;
  std::size_t graph_bytes_ = 0;
};

} // namespace dicegame::turns
