#include "games/turns/position.hpp"

#include "base/text.hpp"
#include "games/instruction_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace dicegame::turns {
namespace {

class field_table final : public field_list {
public:
  value table;

private:
  void begin(std::string_view name) override {
    if (table.find(name) != nullptr) throw detail::broken_rule{"showed two fields named " + in_quotes(name)};
    open_ = {&table.set(name, value::list{})};
    is_list_ = false;
  }

  void add_flag(bool flag) override { add(flag); }
  void add_number(std::int64_t number) override { add(number); }
  void add_text(std::string_view text) override { add(std::string{text}); }
  void close_list() override { open_.pop_back(); }

  void open_list() override {
    if (std::exchange(is_list_, true))
      open_.push_back(&open_.back()->as<value::list>()->emplace_back(value::list{}));
  }

  void add(value item) {
    if (is_list_)
      open_.back()->as<value::list>()->push_back(std::move(item));
    else
      *open_.back() = std::move(item);
  }

  std::vector<value*> open_; // the field, and the lists inside it that are being filled
  bool is_list_ = false;
};

} // namespace

opening table_rules::start() const {
  if (resumed) return *resumed;
  opening fresh{std::vector<std::byte>(code->state_bytes), std::vector<int>(scored_seats())};
  game->start(fresh.state.data());
  return fresh;
}

detail::state_facts table_rules::facts_of(const std::byte* state) const {
  alignas(std::max_align_t) std::uint64_t words[limits::state_bytes / sizeof(std::uint64_t)]{};
  std::memcpy(words, state, code->state_bytes);
  detail::state_facts facts;
  game->examine(words, facts);
  return facts;
}

unsigned table_rules::winning_teams(const std::byte* state, unsigned named, const int* points) const {
  if (game->next(state).what != step::kind::by_points) return teams.with_partners(named);
  std::array<std::int64_t, limits::turn_game_seats> totals{}; // by captain
  const int count = static_cast<int>(seats);
  for (int seat = 0; seat < count; ++seat) totals[teams.captain_of(seat)] += points[seat];
  return won_by_highest(count, [&](int seat) { return totals[teams.captain_of(seat)]; }).who;
}

seat_numbers table_rules::payoffs(const std::byte* state) const {
  seat_numbers paid{};
  payoff_list pay{std::span{paid}.first(seats)};
  game->payoffs(state, pay);
  for (int seat = 0; seat < static_cast<int>(seats); ++seat)
    if (const int captain = teams.captain_of(seat); paid[seat] != paid[captain])
      throw detail::broken_rule{
          fmt::format("paid seat {} {} and its partner in seat {} {}; pay partners alike", captain,
                      paid[captain], seat, paid[seat])};
  return paid;
}

note_sums table_rules::notes(const std::byte* before, const std::byte* after) const {
  note_sheet sheet{seats, 1};
  note_taker note{sheet, 0};
  game->observe(before, after, note);
  return sheet.take(0);
}

std::vector<std::byte> table_rules::view(const std::byte* state, int seat) const {
  std::vector<std::byte> shown(code->state_bytes);
  game->view(state, seat, shown.data());
  return shown;
}

value table_rules::fields(const std::byte* state) const {
  field_table shown;
  game->show(state, shown);
  return std::move(shown.table);
}

std::vector<std::byte> table_rules::moves(const std::byte* state) const {
  alignas(std::max_align_t) std::byte listed[limits::legal_moves * limits::move_bytes];
  return {listed, listed + game->moves(state, listed) * code->move_bytes};
}

std::vector<std::byte> table_rules::moves_of(int mover, const std::byte* state) const {
  std::vector<std::byte> legal = moves(state);
  if (!code->has_secrets) return legal;
  const std::vector<std::byte> shown = view(state, mover);
  try {
    if (moves(shown.data()) == legal) return legal;
  } catch (const detail::broken_rule&) { // NOLINT(bugprone-empty-catch): no move at all is a difference too
  }
  throw detail::broken_rule{
      fmt::format("offered seat {} moves that depend on what it cannot see; `moves` must give "
                  "the same before and after `hide`",
                  mover)};
}

std::vector<std::string> table_rules::names(std::span<const std::byte> moves) const {
  std::vector<std::string> all;
  std::vector<std::string> words;
  for (std::size_t at = 0; at < moves.size(); at += code->move_bytes) {
    words.push_back(keyword(all.emplace_back(game->name(&moves[at]))));
    if (words.back().empty() || printable(all.back()) != all.back())
      throw detail::broken_rule{"named a move " + in_quotes(all.back()) + ", which no one could type"};
  }
  std::ranges::sort(words);
  if (const auto twice = std::ranges::adjacent_find(words); twice != words.end())
    throw detail::broken_rule{"gave two moves the name " + in_quotes(*twice)};
  return all;
}

void table_rules::add_question(detail::turn_questions& asked, const std::byte* state, int seat) const {
  const std::vector<std::byte> listed = moves_of(seat, state);
  const auto count = static_cast<std::uint16_t>(listed.size() / code->move_bytes);
  asked.state_bytes = code->state_bytes;
  asked.move_bytes = code->move_bytes;
  asked.scored_seats = scored_seats();
  asked.heads.push_back({asked.size++, 0, 0, static_cast<std::uint32_t>(asked.move_count), count,
                         static_cast<std::uint16_t>(seat)});
  asked.move_count += count;
  asked.states.resize(asked.size * code->state_bytes);
  game->view(state, seat, &asked.states[(asked.size - 1) * code->state_bytes]);
  asked.moves.insert(asked.moves.end(), listed.begin(), listed.end());
  asked.points.resize(asked.size * scored_seats());
}

std::span<const std::byte> table_rules::moves(const detail::turn_questions& asked, std::size_t index) const {
  const detail::turn_questions::head& head = asked.heads[index];
  return std::span{asked.moves}.subspan(head.first_move * code->move_bytes,
                                        head.move_count * code->move_bytes);
}

const std::byte* table_rules::state(const detail::turn_questions& asked, std::size_t index) const {
  return &asked.states[index * code->state_bytes];
}

table_rules seated(const rules& game, std::size_t seats) {
  if (game.code == nullptr) return {nullptr, nullptr, seats, game.teams};
  auto made = game.code->make(game.code_options, static_cast<int>(seats));
  made->instructions = current_instruction_set();
  return {game.code, std::move(made), seats, game.teams, game.resumed};
}

position::position(const table_rules& rules, const detail::turn_lanes& table, std::uint32_t lane)
    : dice(table.lanes[lane].dice) {
  const auto part = [lane](const auto& all, std::size_t each) {
    return std::vector(all.begin() + lane * each, all.begin() + (lane + 1) * each);
  };
  state = part(table.states, rules.code->state_bytes);
  points = part(table.points, rules.scored_seats());
}

} // namespace dicegame::turns
