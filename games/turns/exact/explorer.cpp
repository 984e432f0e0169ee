#include "games/turns/exact/explorer.hpp"

#include <cmath>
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
    seen_.clear();
    seen_.add_hidden(state);
    places_.clear();
    edges_.clear();
    chances_.clear();
    points_.clear();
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
        links_[number].slot = slots++;
        add_leaf(places_[number], out);
      }
    out.graphs.edges.resize(out.graphs.edges.size() + edges_.size());
    std::uint32_t first_edge = out.graphs.starts.back().edges;
    for (const std::uint32_t number : order_) {
      links_[number].slot = slots++;
      add_node(number, first_edge, out);
      first_edge += places_[number].edges;
    }
    out.graphs.close();
  }

private:
  struct place {
    detail::state_facts facts;
    std::uint32_t state; // in `seen_`
    bool is_leaf = false;
    bool is_choice = false; // of two moves or more
    conduct kind = conduct::at_random;
    detail::move_index answer = detail::no_move;
    std::uint32_t first_edge = 0;
    std::uint32_t first_chance = 0;
    std::uint32_t edges = 0;
    std::uint32_t terms = 0;
  };

  /// What is looked at for each edge that leads to a place.
  struct link {
    std::uint32_t slot; // while it grows, the last edge that led here; while it is put in order, a `mark`
    std::uint16_t turn_starts;
  };
  enum mark : std::uint32_t { unvisited, on_path, finished };

  const table_rules& rules() const { return owner_->given_.rules; }

  void add_place(std::uint32_t number) {
    progress_->at(detail::rules_progress::no_game, seen_[number]);
    place& added = places_.emplace_back(place{rules().game->examine(seen_[number]), number});
    const bool is_kept = added.facts.is_kept || (owner_->valued_ != nullptr &&
                                                 owner_->number_of(seen_[number]) != state_set::absent);
    added.is_leaf = number > 0 && (added.facts.next.is_over() || is_kept);
    links_.resize(std::max(links_.size(), places_.size()));
    links_[number] = {0, added.facts.turn_starts};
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
    const conduct kind = from.is_choice ? owner_->given_.seats[now.who] : conduct::at_random;
    if (kind == conduct::is_asked && answer == detail::no_move)
      return questions_.push_back({number, now.who});
    if (kind == conduct::at_random && from.is_choice)
      std::fill_n(next.chances.begin(), next.size, 1 / static_cast<double>(next.size));
    from.kind = kind == conduct::is_asked ? conduct::at_random : kind;
    from.answer = answer;
    outcomes_ += next.size;
    const std::size_t first = kind == conduct::is_asked ? answer : 0;
    link_to<1>(number, first, kind == conduct::is_asked ? first + 1 : next.size);

    constexpr std::size_t bytes_of_edge = 32; // here and in the finished graph
    const std::size_t bytes =
        seen_.bytes() + places_.capacity() * sizeof(place) + edges_.size() * bytes_of_edge;
    owner_->draft_bytes_ += bytes - std::exchange(bytes_, bytes);
    if (owner_->draft_bytes_ > owner_->given_.most_bytes / 2 / owner_->given_.threads)
      refuse_as_too_large(owner_->given_, owner_->known_.size() + places_.size());
  }

  /// Finds the version of itself that knows the size of a state.
  template <std::size_t Words>
  void link_to(std::uint32_t number, std::size_t first, std::size_t end) {
    constexpr std::size_t most_unrolled = 6;
    if constexpr (Words != 0)
      if (seen_.words() != Words)
        return link_to < Words == most_unrolled ? 0 : Words + 1 > (number, first, end);

    const detail::successors& next = owner_->next_;
    const bool has_chances = places_[number].kind == conduct::at_random;
    const bool has_points = rules().code->scores_points;
    const auto first_edge = static_cast<std::uint32_t>(edges_.size());
    const auto first_chance = static_cast<std::uint32_t>(chances_.size());
    for (std::size_t i = first; i < end; ++i) {
      const std::uint32_t to = seen_.add<Words>(&next.states[i * seen_.words()]);
      if (to == places_.size()) add_place(to);
      if (has_chances) {
        const std::uint32_t earlier = std::exchange(links_[to].slot, edges_.size() + 1);
        if (earlier > first_edge && (!has_points || points_[earlier - 1] == next.points[i])) {
          chances_[first_chance + earlier - 1 - first_edge] += next.chances[i];
          links_[to].slot = earlier;
          continue;
        }
        chances_.push_back(next.chances[i]);
      }
      edges_.push_back(to);
      if (has_points) points_.push_back(next.points[i]);
    }
    constexpr std::uint32_t roundings_in_a_chance = 8;
    place& from = places_[number];
    from.first_edge = first_edge;
    from.first_chance = first_chance;
    from.edges = edges_.size() - first_edge;
    from.terms = has_chances && end - first > 1 ? end - first + roundings_in_a_chance : 1;
  }

  /// Each node after all that it leads to. An edge that closes a cycle gets a leaf in place of its end.
  void put_in_order() {
    for (std::uint32_t number = 0; number < places_.size(); ++number)
      links_[number].slot = places_[number].is_leaf ? finished : unvisited;
    order_.clear();
    for (path_ = {{0, places_[0].first_edge}}; !path_.empty();) {
      auto [number, edge] = path_.back();
      const std::uint32_t end = places_[number].first_edge + places_[number].edges;
      while (edge < end && links_[edges_[edge]].slot == finished) ++edge;
      path_.back().second = edge + 1;
      if (edge == end) {
        links_[number].slot = finished;
        order_.push_back(number);
        path_.pop_back();
      } else if (const std::uint32_t to = edges_[edge]; links_[to].slot == unvisited) {
        links_[to].slot = on_path;
        path_.emplace_back(to, places_[to].first_edge);
      } else {
        edges_[edge] = places_.size();
        places_.push_back({places_[to].facts, to, true});
        links_.resize(std::max(links_.size(), places_.size()));
        links_[edges_[edge]] = {finished, links_[to].turn_starts};
      }
    }
  }

  void add_leaf(const place& leaf, exploration& out) const {
    const word* const at = seen_[leaf.state];
    const bool is_over = leaf.facts.next.is_over();
    const std::uint32_t number = is_over ? graph_list::ending | leaf.facts.winners : owner_->number_of(at);
    if (number == state_set::absent) {
      out.new_leaves.push_back(out.graphs.leaves.size());
      out.new_states.insert(out.new_states.end(), at, at + seen_.words());
    }
    out.graphs.leaves.push_back(number);
  }

  void add_node(std::uint32_t number, std::uint32_t first_edge, exploration& out) const {
    const place& from = places_[number];
    graph_list& graphs = out.graphs;
    const int seat = from.facts.next.is_over() ? 0 : from.facts.next.who;
    if (owner_->valued_ != nullptr) {
      out.inner.push_back({links_[number].slot, first_edge, from.is_choice ? seat : -1, from.answer});
      out.inner_states.insert(out.inner_states.end(), seen_[number], seen_[number] + seen_.words());
    }
    graphs.nodes.push_back(graph_list::node{from.edges, from.terms, from.kind});
    std::uint32_t* added = &graphs.edges[first_edge];
    for (const std::uint32_t to : std::span{&edges_[from.first_edge], from.edges})
      *added++ = links_[to].slot | static_cast<std::uint32_t>(links_[to].turn_starts >> seat) << 31;
    const auto copy = [&](auto& to, const auto* first) { to.insert(to.end(), first, first + from.edges); };
    if (from.kind == conduct::at_random) copy(graphs.chances, &chances_[from.first_chance]);
    if (!points_.empty()) copy(graphs.points, &points_[from.first_edge]);
  }

  explorer* owner_ = nullptr;
  detail::rules_progress* progress_ = nullptr;
  state_set seen_;
  std::vector<place> places_;
  std::vector<link> links_;
  std::vector<std::uint32_t> edges_;
  std::vector<double> chances_;
  std::vector<int> points_;
  std::uint32_t unexpanded_ = 0;
  std::uint64_t outcomes_ = 0;
  std::size_t bytes_ = 0;
  std::vector<question> questions_;
  std::vector<std::pair<std::uint32_t, detail::move_index>> answered_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> path_; // each place, and its next edge
  std::vector<std::uint32_t> order_;
};

explorer::explorer(const problem& given, const state_set& known, int worker, const state_set* valued)
    : given_(given), known_(known), worker_(worker), valued_(valued), next_{.pools_of = pools_of} {}

explorer::~explorer() = default;
explorer::explorer(explorer&&) noexcept = default;

// Where players are asked, all the drafts grow together, so that each message is about many positions.
exploration explorer::explore(std::span<const word* const> states) {
  const std::size_t together = std::ranges::count(given_.seats, conduct::is_asked) > 0 ? states.size() : 1;
  while (drafts_.size() < together) drafts_.emplace_back(*this);
  exploration found;
  for (; !states.empty(); states = states.subspan(together)) {
    const std::span drafts{drafts_.data(), together};
    for (std::size_t i = 0; i < together; ++i) drafts[i].start(*this, states[i]);
    while (grow_and_ask(drafts)) {
    }
    for (draft& each : drafts) each.add_to(found);
  }
  return found;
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
