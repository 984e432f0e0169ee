// A human is a player like any other, whose strategy is to ask at the keyboard.
#include "actors/pig/players.hpp"
#include "formats/pig/formats.hpp"
#include "system/keyboard.hpp"

namespace dicegame::actors {
namespace {

class human final : public player_actor {
public:
  using player_actor::player_actor;

  caf::behavior make_behavior() override {
    return {
        [this](msg::begin) {
          meet_referee();
          ready({.events = watching().humans_here != 0});
        },
        [this](const msg::pig_ask& ask) {
          const pig::position at = ask.games->at(0, pig_rules_of(*seat().table));
          prompt_ = formats::pig_prompt(seat().game().players[number()].name, at.own_score, at.turn_total,
                                        ask.hint);
          keys().show(prompt_);
          listen();
        },
        [this](const msg::pig_seen& seen) {
          const formats::narrator voice{seat().game().rules, seat().game().names(), watching().humans_here};
          keys().show_once(watching().showing, seen.number, voice.tell(seen.event));
        },
        [this](msg::finish) { finished(); }};
  }

private:
  // It comes up for air now and then, to hear if the match has been called off.
  void listen() {
    constexpr std::chrono::milliseconds breath{500};
    const keyboard::reading typed = keys().read_line(breath);
    if (typed.got == keyboard::reading::end_of_input) {
      keys().show("\n");
      return choose(pig::typed_move::quit);
    }
    if (typed.got == keyboard::reading::line) {
      lines_.resize(std::min(lines_.size(), limits::typed_lines_kept - 1));
      lines_.push_back(typed.text);
      if (const auto choice = formats::understood(typed.text)) return choose(*choice);
      keys().show(formats::not_understood + prompt_);
    }
    send(handle(), msg::resume_with{[this] { listen(); }});
  }

  void choose(pig::typed_move choice) { answer(msg::pig_typed{number(), choice, std::exchange(lines_, {})}); }

  const audience& watching() const { return *seat().table->watching; }
  keyboard& keys() const { return *watching().keys; }

  std::string prompt_;
  std::vector<std::string> lines_;
};

} // namespace

caf::actor spawn_human(const seat_setup& seat) {
  return spawn_with_own_thread<human>(seat.table->host, seat);
}

} // namespace dicegame::actors
