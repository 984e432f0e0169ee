#include "games/turns/exact/graph_shape.hpp"

#include <bit>

namespace dicegame::turns {
namespace {

std::uint64_t hash_of(const graph_shape& shape) {
  std::uint64_t hash = 0;
  const auto mix = [&](std::uint64_t part) { hash = std::rotl((hash + part) * golden_ratio, 32); };
  for (const graph_shape::leaf& each : shape.leaves) mix(2 * each.slot + (each.starts_turn ? 1 : 0));
  for (const graph_shape::node& each : shape.nodes) mix(4 * each.edge_count + static_cast<int>(each.picks));
  for (const std::uint32_t target : shape.targets) mix(target);
  for (const double chance : shape.chances) mix(std::bit_cast<std::uint64_t>(chance));
  for (const int reward : shape.rewards) mix(reward);
  return hash;
}

} // namespace

void graph_shape::resize_edges(std::size_t edge_count, std::size_t chance_count, bool has_rewards) {
  targets.resize(edge_count);
  chances.resize(chance_count);
  rewards.resize(has_rewards ? edge_count : 0);
}

void graph_shape::clear() {
  leaves.clear();
  nodes.clear();
  resize_edges(0, 0, false);
}

std::size_t graph_shape::bytes() const {
  constexpr std::size_t bytes_to_allocate = 350; // itself and its arrays, and a place in the table
  return sizeof *this + bytes_to_allocate + bytes_in(leaves, nodes, targets, chances, rewards);
}

bool graph_shape::is_worth_sharing() const {
  constexpr std::size_t most_edges = 512;
  return targets.size() <= most_edges;
}

shared_shape shape_table::share(const graph_shape& wanted) {
  if (!wanted.is_worth_sharing()) return std::make_shared<const graph_shape>(wanted);
  const std::uint64_t hash = hash_of(wanted);
  auto& [mutex, by_hash] = shards_[hash % shards_.size()];
  const std::lock_guard lock{mutex};
  for (auto [known, end] = by_hash.equal_range(hash); known != end; ++known)
    if (*known->second == wanted) return known->second;
  bytes_ += wanted.bytes();
  return by_hash.emplace(hash, std::make_shared<const graph_shape>(wanted))->second;
}

void shape_table::forget_unused() {
  constexpr std::size_t bytes_worth_freeing = 1 << 20;
  if (bytes_ < 2 * bytes_last_in_use_ + bytes_worth_freeing) return;
  bytes_ = 0;
  for (shard& each : shards_) {
    std::erase_if(each.by_hash, [](const auto& known) { return known.second.use_count() == 1; });
    for (const auto& [hash, shape] : each.by_hash) bytes_ += shape->bytes();
  }
  bytes_last_in_use_ = bytes_;
}

} // namespace dicegame::turns
