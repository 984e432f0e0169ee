#pragma once

#include "games/turns/exact/blocks.hpp"
#include "games/turns/exact/value_tables.hpp"

namespace dicegame::turns {

/// The graphs of one component's members, linked so that a sweep finds every value that it needs in one
/// array.
///
/// That array has the members first, and then the *exits*: one for each leaf that is an ending or a position
/// outside the component. The *source* of a leaf is its index in the array.
class component_graphs {
public:
  component_graphs(std::vector<kept_graph> members, thread_pool& threads, int worker);

  std::size_t size() const { return members_.size(); }
  const kept_graph& operator[](std::size_t member) const { return members_[member]; }
  const block_runner& runner() const { return runner_; }

  /// Gives each member the graph that `append(member, worker, out)` adds to `out`. Call `link_leaves` after
  /// it.
  void replace_graphs(const auto& append) {
    runner_.for_each_block([&](const block& part) {
      graph_list out;
      for (std::size_t member = part.first_member; member < part.end_member; ++member)
        append(member, part.worker, out);
      graph_list& stored = blocks_[part.number].graphs;
      stored = std::move(out);
      for (std::size_t member = part.first_member; member < part.end_member; ++member) {
        members_[member].graphs = &stored;
        members_[member].graph = member - part.first_member;
      }
    });
  }

  /// Finds the source of each leaf. Throws endless_play if there is no exit. `member_numbers` is that of the
  /// `value_tables`, and is left as it was found.
  void link_leaves(std::vector<std::uint32_t>& member_numbers);

  // These need the leaves to be linked.

  std::size_t source_count() const { return source_count_; }
  /// One for each leaf of its graph, in order.
  const std::uint32_t* sources_of(std::size_t member) const {
    return &blocks_[member / members_in_block].sources[first_sources_[member]];
  }

  /// False only for a lone member that does not lead to itself.
  bool may_have_cycle() const { return size() > 1 || blocks_[0].sources.size() > blocks_[0].exits.size(); }

  /// Calls `work(source, leaf)` for each exit.
  void for_each_exit(const auto& work) const {
    runner_.for_each_block([&](const block& part) {
      const block_data& own = blocks_[part.number];
      for (std::size_t i = 0; i < own.exits.size(); ++i) work(own.first_exit + i, own.exits[i]);
    });
  }

private:
  struct block_data {
    graph_list graphs;                  // of its members, once they have been replaced
    std::vector<std::uint32_t> sources; // of each leaf of each member
    std::vector<std::uint32_t> exits;   // those leaves that are no members
    std::uint32_t first_exit = 0;       // the source of the first of them
  };

  void link_to_members(const block& part, const std::vector<std::uint32_t>& member_numbers);
  void link_to_exits(const block& part);

  std::vector<kept_graph> members_;
  block_runner runner_;
  std::vector<block_data> blocks_;
  std::vector<std::uint32_t> first_sources_; // by member: where its sources start, among those of its block
  std::uint32_t source_count_ = 0;
};

} // namespace dicegame::turns
