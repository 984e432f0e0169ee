#include "games/turns/exact/waiting_room.hpp"

namespace dicegame::turns {

void waiting_room::add(graph_list graphs, std::span<const std::uint32_t> numbers) {
  for (std::size_t graph = 0; graph < numbers.size(); ++graph)
    entries_[numbers[graph]] = {static_cast<std::uint32_t>(pages_.size()), 0,
                                static_cast<std::uint16_t>(graph), progress::waiting};
  waiting_.insert(waiting_.end(), numbers.begin(), numbers.end());
  graph_bytes_ += graphs.bytes();
  pages_.push_back({std::move(graphs), numbers.size()});
}

std::vector<waiting_room::level> waiting_room::find_closed() {
  std::erase_if(waiting_,
                [this](std::uint32_t number) { return entries_[number].state == progress::solved; });
  for (const std::uint32_t number : waiting_) entries_[number].state = progress::waiting;
  std::vector<level> levels;
  for (const std::uint32_t number : waiting_)
    if (entries_[number].state == progress::waiting) search_from(number, levels);
  return levels;
}

// Tarjan's algorithm, with a stack of its own. A position joins `finished` when the search leaves it.
void waiting_room::search_from(std::uint32_t root, std::vector<level>& levels) {
  struct visit {
    std::uint32_t number;
    std::uint32_t order;
    std::uint32_t finished_before;
    std::uint32_t level;
    std::span<const std::uint32_t> leaves;
  };
  std::vector<visit> path;
  std::vector<std::uint32_t> finished;
  std::uint32_t visits = 0;
  const auto enter = [&](std::uint32_t number) {
    const auto [graphs, graph] = graph_of(number);
    entries_[number].state = progress::on_stack;
    entries_[number].rank = visits;
    for (const std::uint32_t leaf : graphs->leaves_of(graph))
      __builtin_prefetch(entries_.data() + ((leaf & graph_list::ending) != 0 ? 0 : leaf));
    path.push_back(
        {number, visits++, static_cast<std::uint32_t>(finished.size()), 0, graphs->leaves_of(graph)});
  };

  for (enter(root); !path.empty();) {
    visit& here = path.back();
    entry& own = entries_[here.number];
    for (; !here.leaves.empty(); here.leaves = here.leaves.subspan(1)) {
      if ((here.leaves.front() & graph_list::ending) != 0) continue;
      const entry& next = entries_[here.leaves.front()];
      if (next.state == progress::waiting) break;
      if (next.state == progress::unexplored) here.level = blocked;
      if (next.state == progress::on_stack) own.rank = std::min(own.rank, next.rank);
      if (next.state == progress::placed)
        here.level = std::max(here.level, next.rank == blocked ? blocked : next.rank + 1);
    }
    if (!here.leaves.empty()) {
      enter(here.leaves.front());
      continue;
    }

    const visit left = here;
    path.pop_back();
    finished.push_back(left.number);
    if (own.rank < left.order) {
      path.back().level = std::max(path.back().level, left.level);
      continue;
    }
    const auto members = std::span{finished}.subspan(left.finished_before);
    for (const std::uint32_t number : members)
      std::tie(entries_[number].state, entries_[number].rank) = std::pair{progress::placed, left.level};
    if (left.level != blocked) {
      levels.resize(std::max<std::size_t>(levels.size(), left.level + 1));
      levels[left.level].emplace_back(members.begin(), members.end());
    }
    finished.resize(left.finished_before);
  }
}

void waiting_room::note_solved(std::span<const std::uint32_t> numbers) {
  for (const std::uint32_t number : numbers) {
    entries_[number].state = progress::solved;
    page& its = pages_[entries_[number].page];
    if (--its.unsolved > 0) continue;
    graph_bytes_ -= its.graphs.bytes();
    its.graphs = {};
  }
}

} // namespace dicegame::turns
