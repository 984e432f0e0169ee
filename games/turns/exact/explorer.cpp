#include "games/turns/exact/explorer.hpp"

#include <cstring>
#include <mutex>

namespace dicegame::turns {
namespace {

/// `ways` counts the orders in which the dice so far can fall.
void add_pools(std::vector<detail::pool_chance>& all, pool so_far, int left, int face, std::uint64_t ways) {
  if (all.size() > limits::outcomes_of_throw) throw detail::too_many_outcomes{};
  for (int count = 0; count <= left; ways = ways * (left - count) / (count + 1), ++count) {
    if (face > 1)
      add_pools(all, so_far, left - count, face - 1, ways);
    else if (count == left)
      all.push_back({so_far, static_cast<double>(ways)});
    if (count < left) so_far.add(face);
  }
}

std::span<const detail::pool_chance> pools_of(int dice, int sides) {
  static struct {
    std::atomic<bool> is_listed;
    std::vector<detail::pool_chance> all;
  } known[limits::pool_dice + 1][limits::pool_sides + 1];
  static std::mutex listing;
  auto& [is_listed, all] = known[dice][sides];
  if (is_listed) return all;

  const std::lock_guard lock{listing};
  if (is_listed) return all;
  all.clear();
  add_pools(all, {}, dice, sides, 1);
  std::uint64_t orders = 1;
  for (int die = 0; die < dice; ++die) orders *= sides;
  for (detail::pool_chance& each : all) each.chance /= static_cast<double>(orders);
  is_listed = true;
  return all;
}

} // namespace

/// One graph while it grows, breadth first. Its positions are numbered as they are found, and its own is 0.
class explorer::draft {
public:
  explicit draft(const explorer& owner) : seen_(owner.given_.rules.code->state_bytes) {}

  void start(explorer& owner, const word* state) {
    owner_ = &owner;
    seen_.restart_with_hidden(state);
    places_.clear();
    slots_.clear();
    edge_count_ = chance_count_ = 0;
    unexpanded_ = 0;
    outcomes_ = 0;
  }

  /// As far as it can without asking a player.
  void grow(detail::rules_progress& progress) {
    progress_ = &progress;
    if (places_.empty()) add_place(0);
    for (const auto& [number, move] : std::exchange(answered_, {})) expand(number, move);
    for (; unexpanded_ < places_.size(); ++unexpanded_)
      if (!places_[unexpanded_].is_leaf) expand(unexpanded_, detail::no_move);
  }

  struct question {
    std::uint32_t number;
    int seat;
  };

  std::vector<question> take_questions() { return std::exchange(questions_, {}); }
  const word* state(std::uint32_t number) const { return seen_[number]; }
  void answer(std::uint32_t number, detail::move_index move) { answered_.emplace_back(number, move); }

  void add_to(exploration& out) {
    put_in_order();
    out.outcomes += outcomes_;
    std::uint32_t slots = 0;
    for (std::uint32_t number = 0; number < places_.size(); ++number)
      if (places_[number].is_leaf) {
        slots_[number] = slots++ | (places_[number].starts_turn ? graph_list::starts_turn : 0);
        add_leaf(places_[number], out);
      }
    graph_list::extent at = out.graphs.starts.back();
    out.graphs.edges.resize(at.edges + edge_count_);
    out.graphs.chances.resize(at.chances + chance_count_);
    out.graphs.points.resize(points_.empty() ? 0 : at.edges + edge_count_);
    out.graphs.nodes.resize(at.nodes + order_.size());
    for (const std::uint32_t number : order_) {
      slots_[number] = slots++;
      add_node(number, at, out);
    }
    out.graphs.close();
  }

private:
  struct place {
    detail::state_facts facts;
    std::uint32_t state = 0;  // in `seen_`
    bool starts_turn = false; // which only a leaf can
    bool is_leaf = false;
    bool is_choice = false; // of two moves or more
    policy kind = policy::at_random;
    detail::move_index answer = detail::no_move;
    std::uint32_t first_edge = 0;
    std::uint32_t edges = 0;
    std::uint32_t terms = 0;
  };

  enum mark : std::uint32_t { unvisited, on_path, finished };

  const table_rules& rules() const { return owner_->given_.rules; }

  void add_place(std::uint32_t number) {
    progress_->at(detail::rules_progress::no_game, seen_[number]);
    place& added = places_.emplace_back();
    added.state = number;
    rules().game->examine(seen_[number], added.facts);
    slots_.push_back(0);
    if (number == 0) return;
    const step own = places_[0].facts.next;
    added.starts_turn = !own.is_over() && (added.facts.turn_starts >> own.who & 1) != 0;
    added.is_leaf = added.starts_turn || added.facts.is_kept || added.facts.next.is_over() ||
                    (owner_->valued_ != nullptr && owner_->number_of(seen_[number]) != state_set::absent);
  }

  void expand(std::uint32_t number, detail::move_index answer) {
    detail::successors& next = owner_->next_;
    const step now = places_[number].facts.next;
    progress_->at(detail::rules_progress::no_game, seen_[number]);
    progress_->beat();
    if (now.is_over())
      next = {1,
              {seen_[0], seen_[0] + seen_.words()},
              {1},
              {0},
              next.pools_of}; // the opening position leads to itself
    else
      rules().game->expand(seen_[number], now, next);

    place& from = places_[number];
    from.is_choice = now.what == step::kind::choice && next.size > 1;
    const policy kind = from.is_choice ? owner_->given_.seats[now.who] : policy::at_random;
    if (kind == policy::is_asked && answer == detail::no_move) return questions_.push_back({number, now.who});
    if (kind == policy::at_random && from.is_choice)
      std::fill_n(next.chances.begin(), next.size, 1 / static_cast<double>(next.size));
    from.kind = kind == policy::is_asked ? policy::at_random : kind;
    from.answer = answer;
    outcomes_ += next.size;
    link_to(number, kind == policy::is_asked ? answer : 0, kind == policy::is_asked ? 1 : next.size);
  }

  void require_room() {
    constexpr std::size_t bytes_of_edge = 32; // here and in the finished graph
    const std::size_t bytes =
        seen_.bytes() + places_.capacity() * sizeof(place) + edges_.size() * bytes_of_edge;
    owner_->draft_bytes_ += bytes - std::exchange(bytes_, bytes);
    if (owner_->draft_bytes_ > owner_->given_.most_bytes / 2 / owner_->given_.threads)
      refuse_as_too_large(owner_->given_, owner_->known_.size() + places_.size());
  }

  void link_to(std::uint32_t number, std::size_t first, std::size_t count) {
    const detail::successors& next = owner_->next_;
    const std::size_t first_edge = edge_count_;
    if (edges_.size() < first_edge + count) {
      require_room();
      edges_.resize(2 * (first_edge + count));
      chances_.resize(edges_.size());
      points_.resize(rules().code->scores_points ? edges_.size() : 0);
    }
    seen_.add_all(&next.states[first * seen_.words()], {&edges_[first_edge], count});
    while (places_.size() < seen_.size()) add_place(places_.size());

    int any_points = 0;
    if (!points_.empty())
      for (int* copy = &points_[first_edge]; const int each : std::span{&next.points[first], count})
        any_points |= * copy++ = each;
    place& from = places_[number];
    from.first_edge = first_edge;
    from.edges = count;
    if (from.kind == policy::at_random && any_points == 0)
      from.edges = merge_equal(count, &next.chances[first]);
    else if (from.kind == policy::at_random)
      std::copy_n(&next.chances[first], count, &chances_[first_edge]);
    constexpr std::uint32_t roundings_in_a_chance = 8;
    from.terms = from.kind == policy::at_random && count > 1 ? count + roundings_in_a_chance : 1;
    edge_count_ += from.edges;
    chance_count_ += from.kind == policy::at_random ? from.edges : 0;
  }

  /// Of the `count` edges after the finished ones, leaves one to each place, and returns their number.
  std::uint32_t merge_equal(std::size_t count, const double* chance) {
    const std::uint32_t first = edge_count_;
    std::uint32_t end = first;
    std::uint32_t* const edges = edges_.data();
    std::uint32_t* const after_edge_to = slots_.data();
    double* const sums = chances_.data();
    for (const std::uint32_t to : std::span{edges + first, count}) {
      if (after_edge_to[to] > first) {
        sums[after_edge_to[to] - 1] += *chance++;
      } else {
        edges[end] = to;
        sums[end] = *chance++;
        after_edge_to[to] = ++end;
      }
    }
    return end - first;
  }

  /// Each node after all that it leads to. An edge that closes a cycle gets a leaf in place of its end.
  void put_in_order() {
    for (std::uint32_t number = 0; number < places_.size(); ++number)
      slots_[number] = places_[number].is_leaf ? finished : unvisited;
    order_.clear();
    for (path_ = {{0, places_[0].first_edge}}; !path_.empty();) {
      auto [number, edge] = path_.back();
      const std::uint32_t end = places_[number].first_edge + places_[number].edges;
      while (edge < end && slots_[edges_[edge]] == finished) ++edge;
      path_.back().second = edge + 1;
      if (edge == end) {
        slots_[number] = finished;
        order_.push_back(number);
        path_.pop_back();
      } else if (const std::uint32_t to = edges_[edge]; slots_[to] == unvisited) {
        slots_[to] = on_path;
        path_.emplace_back(to, places_[to].first_edge);
      } else {
        edges_[edge] = places_.size();
        places_.push_back({places_[to].facts, to, false, true});
        slots_.push_back(finished);
      }
    }
  }

  void add_leaf(const place& leaf, exploration& out) const {
    const word* const at = seen_[leaf.state];
    if (!leaf.facts.next.is_over()) {
      out.new_leaves.push_back(out.graphs.leaves.size());
      out.new_states.insert(out.new_states.end(), at, at + seen_.words());
    }
    out.graphs.leaves.push_back(graph_list::ending | leaf.facts.winners);
  }

  void add_node(std::uint32_t number, graph_list::extent& at, exploration& out) const {
    const place& from = places_[number];
    graph_list& graphs = out.graphs;
    if (owner_->valued_ != nullptr) {
      out.inner.push_back({slots_[number], at.edges, from.is_choice ? from.facts.next.who : -1, from.answer});
      out.inner_states.insert(out.inner_states.end(), seen_[number], seen_[number] + seen_.words());
    }
    graphs.nodes[at.nodes++] = graph_list::node{from.edges, from.terms, from.kind};
    std::uint32_t* added = &graphs.edges[at.edges];
    for (const std::uint32_t to : std::span{&edges_[from.first_edge], from.edges}) *added++ = slots_[to];
    if (!points_.empty()) std::copy_n(&points_[from.first_edge], from.edges, &graphs.points[at.edges]);
    at.edges += from.edges;
    if (from.kind != policy::at_random) return;
    std::copy_n(&chances_[from.first_edge], from.edges, &graphs.chances[at.chances]);
    at.chances += from.edges;
  }

  explorer* owner_ = nullptr;
  detail::rules_progress* progress_ = nullptr;
  state_set seen_;
  std::vector<place> places_;
  // By place. While it grows, one past the last throw's edge to it; while they are put in order, a `mark`.
  std::vector<std::uint32_t> slots_;
  std::vector<std::uint32_t> edges_; // these three are by edge, and have room to spare
  std::vector<double> chances_;
  std::vector<int> points_;
  std::size_t edge_count_ = 0;
  std::size_t chance_count_ = 0;
  std::uint32_t unexpanded_ = 0;
  std::uint64_t outcomes_ = 0;
  std::size_t bytes_ = 0;
  std::vector<question> questions_;
  std::vector<std::pair<std::uint32_t, detail::move_index>> answered_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> path_; // each place, and its next edge
  std::vector<std::uint32_t> order_;
};

void exploration::keep_new_leaves(state_set& kept) {
  std::vector<std::uint32_t> numbers(new_leaves.size());
  kept.add_all(new_states.data(), numbers);
  for (std::size_t i = 0; i < numbers.size(); ++i) graphs.leaves[new_leaves[i]] = numbers[i];
}

std::vector<word> opening_of(const problem& given) {
  std::vector<word> opening(words_for(given.rules.code->state_bytes));
  given.run_rules(0, [&](detail::rules_progress& /*progress*/) {
    given.rules.game->start(reinterpret_cast<std::byte*>(opening.data()));
  });
  return opening;
}

explorer::explorer(const problem& given, const state_set& known, int worker, const state_set* valued)
    : given_(given), known_(known), worker_(worker), valued_(valued), next_{.pools_of = pools_of} {}

explorer::~explorer() = default;
explorer::explorer(explorer&&) noexcept = default;

// Where players are asked, all the drafts grow together, so that each message is about many positions.
exploration explorer::explore(std::span<const word* const> states) {
  const std::size_t together = std::ranges::count(given_.seats, policy::is_asked) > 0 ? states.size() : 1;
  while (drafts_.size() < together) drafts_.emplace_back(*this);
  exploration found;
  for (; !states.empty(); states = states.subspan(together)) {
    const std::span drafts{drafts_.data(), together};
    for (std::size_t i = 0; i < together; ++i) drafts[i].start(*this, states[i]);
    while (grow_and_ask(drafts)) {
    }
    for (draft& each : drafts) each.add_to(found);
  }
  fill_in_known_leaves(found);
  return found;
}

void explorer::fill_in_known_leaves(exploration& found) const {
  std::vector<std::uint32_t> numbers(found.new_leaves.size());
  known_.find_all(found.new_states.data(), numbers);
  std::size_t left = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const word* const state = &found.new_states[i * known_.words()];
    const std::uint32_t number = valued_ == nullptr ? numbers[i] : number_of(state);
    found.graphs.leaves[found.new_leaves[i]] = number;
    if (number != state_set::absent) continue;
    std::memmove(&found.new_states[left * known_.words()], state, known_.words() * sizeof(word));
    found.new_leaves[left++] = found.new_leaves[i];
  }
  found.new_leaves.resize(left);
  found.new_states.resize(left * known_.words());
}

std::uint32_t explorer::number_of(const word* state) const {
  if (const std::uint32_t number = known_.find(state); number != state_set::absent || valued_ == nullptr)
    return number;
  const std::uint32_t number = valued_->find(state);
  return number == state_set::absent ? number : known_.size() + number;
}

bool explorer::grow_and_ask(std::span<draft> drafts) {
  struct sheet {
    detail::turn_questions asked;
    std::vector<std::pair<draft*, std::uint32_t>> askers;
  };
  const table_rules& rules = given_.rules;
  std::vector<sheet> sheets;
  const auto grow_all = [&](detail::rules_progress& progress) {
    for (draft& each : drafts) {
      each.grow(progress);
      for (const auto [number, seat] : each.take_questions()) {
        sheets.resize(rules.seats);
        rules.add_question(sheets[seat].asked, reinterpret_cast<const std::byte*>(each.state(number)), seat);
        sheets[seat].askers.emplace_back(&each, number);
      }
    }
  };
  given_.run_rules(worker_, std::ref(grow_all));

  for (int seat = 0; seat < std::ssize(sheets); ++seat) {
    auto& [asked, askers] = sheets[seat];
    if (askers.empty()) continue;
    const std::vector<detail::move_index> moves =
        given_.ask(seat, std::make_shared<detail::turn_questions>(std::move(asked)));
    for (std::size_t i = 0; i < askers.size(); ++i) askers[i].first->answer(askers[i].second, moves[i]);
  }
  return !sheets.empty();
}

} // namespace dicegame::turns
