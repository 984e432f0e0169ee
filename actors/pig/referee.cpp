// Pig's referee in a study: it asks every player about a batch of games, and rolls for those who say roll.
#include "actors/referee.hpp"

#include "actors/answer_listener.hpp"
#include "actors/each_game.hpp"
#include "actors/pig/players.hpp"
#include "games/pig/batch.hpp"

namespace dicegame::actors {

namespace {

class pig_referee final : public referee {
public:
  using referee::referee;

  caf::behavior make_behavior() override {
    return caf::message_handler{[this](msg::pig_moves& answer) { on_moves(answer); },
                                [this](const msg::play& order) {
                                  note_range(order.games);
                                  has_players() ? start() : seat_players();
                                },
                                [this](const msg::ready& wishes) {
                                  if (note_ready(wishes)) start();
                                }}
        .or_else(parting());
  }

private:
  struct answer_sheet {
    bool is_owed = false;
    lane_list lanes; // of a player that is shown only its own moves
    column<pig::move> moves;
  };

  void start() {
    if (!batch_)
      batch_.emplace(pig_rules_of(*table()), pig::batch::setup{seats(), game().order, game().seed,
                                                               table()->lanes, 0, needs_endings()});
    batch_->start(range());
    go_on();
  }

  void go_on() {
    for (; !batch_->done(); step()) {
      for (std::size_t number = 0; number < seats(); ++number) ask(number);
      if (owed_ > 0) return;
    }
    report({batch_->take_tally()});
  }

  void ask(std::size_t number) {
    answer_sheet& sheet = sheets_[number];
    std::shared_ptr<const pig::positions> shown = batch_->games();
    if (!wishes(number).all_lanes) {
      sheet.moves.resize(padded(shown->size), pig::move::roll);
      sheet.lanes = shown->asking(number);
      if (sheet.lanes.empty()) return;
      shown = std::make_shared<pig::positions>(shown->only(sheet.lanes));
    }
    sheet.is_owed = true;
    ++owed_;
    tell(number, msg::pig_ask{std::move(shown)});
  }

  void on_moves(msg::pig_moves& answer) {
    answer_sheet& sheet = sheets_[answer.player];
    const bool all_lanes = wishes(answer.player).all_lanes;
    const std::size_t asked = all_lanes ? batch_->games()->size : sheet.lanes.size();
    require(std::exchange(sheet.is_owed, false) && answer.moves.size() == padded(asked), answer.player,
            "answered for the wrong number of games");
    if (all_lanes)
      sheet.moves = std::move(answer.moves);
    else
      for (std::size_t i = 0; i < asked; ++i) sheet.moves[sheet.lanes[i]] = answer.moves[i];
    if (table()->listener != nullptr && answer.player == 0)
      table()->listener->hear(*batch_->games(), sheet.moves);
    if (--owed_ > 0) return;
    step();
    go_on();
  }

  void step() {
    std::array<const pig::move*, limits::pig_players> moves{};
    for (std::size_t number = 0; number < seats(); ++number) moves[number] = sheets_[number].moves.data();
    batch_->step(std::span{moves}.first(seats()));
    announce(batch_->take_endings());
  }

  std::optional<pig::batch> batch_;
  std::vector<answer_sheet> sheets_{seats()};
  std::size_t owed_ = 0;
};

} // namespace

caf::actor spawn_referee(const pig::rules& /*rules*/, const shared_table& table, const caf::actor& owner) {
  return table->watching != nullptr ? spawn_narrating_pig_referee(table, owner)
                                    : spawn_on<pig_referee>(table->host, table, owner);
}

std::size_t usual_lanes(const pig::rules& rules, const match& game, std::optional<std::size_t> wanted) {
  constexpr std::size_t fastest = 65'536;
  const std::size_t seats = game.players.size();
  const std::size_t by_memory = limits::table_bytes / pig::batch::bytes_per_lane(seats);
  const std::size_t by_time = limits::steps_in_batch / (seats * rules.goal);
  return std::min({wanted.value_or(fastest), by_memory, by_time});
}

} // namespace dicegame::actors
