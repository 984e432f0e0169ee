#include "games/turns/exact/component_graphs.hpp"

namespace dicegame::turns {

component_graphs::component_graphs(std::vector<kept_graph> members, thread_pool& threads, int worker)
    : members_(std::move(members)), runner_{size(), threads, worker}, blocks_(blocks_for(size())),
      first_sources_(size()) {}

// The exits come second, because a block's are numbered after those of all the blocks before it.
void component_graphs::link_leaves(std::vector<std::uint32_t>& member_numbers) {
  for (std::size_t member = 0; member < size(); ++member) member_numbers[members_[member].position] = member;
  runner_.for_each_block([&](const block& part) { link_to_members(part, member_numbers); });
  for (const kept_graph& each : members_) member_numbers[each.position] = state_set::absent;

  source_count_ = size();
  for (block_data& each : blocks_) {
    each.first_exit = source_count_;
    source_count_ += each.exits.size();
  }
  if (source_count_ == size()) throw endless_play{members_.front().position};
  runner_.for_each_block([&](const block& part) { link_to_exits(part); });
}

/// Lists the block's exits, and leaves their sources absent.
void component_graphs::link_to_members(const block& part, const std::vector<std::uint32_t>& member_numbers) {
  block_data& own = blocks_[part.number];
  own.sources.clear();
  own.exits.clear();
  for (std::size_t member = part.first_member; member < part.end_member; ++member) {
    first_sources_[member] = own.sources.size();
    for (const std::uint32_t leaf : members_[member].leaves()) {
      const std::uint32_t source = is_ending(leaf) ? state_set::absent : member_numbers[leaf];
      own.sources.push_back(source);
      if (source == state_set::absent) own.exits.push_back(leaf);
    }
  }
}

void component_graphs::link_to_exits(const block& part) {
  block_data& own = blocks_[part.number];
  std::uint32_t next_exit = own.first_exit;
  for (std::uint32_t& source : own.sources)
    if (source == state_set::absent) source = next_exit++;
}

} // namespace dicegame::turns
