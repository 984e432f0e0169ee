#include "actors/human.hpp"

#include "formats/narration.hpp"

namespace dicegame::actors {

caf::behavior human_player::make_behavior() {
  return questions().or_else(
      [this](msg::begin) {
        meet_referee();
        ready({.events = watching().humans_here != 0, .prompts = true});
      },
      [this](msg::finish) { finished(); });
}

void human_player::ask(const std::string& prompt, std::string again) {
  again_ = std::move(again);
  watching().keys->show(prompt);
  listen();
}

// It comes up for air now and then, to hear if the match has been called off.
void human_player::listen() {
  constexpr std::chrono::milliseconds breath{500};
  const keyboard::reading typed = watching().keys->read_line(breath);
  if (typed.got == keyboard::reading::end_of_input) {
    watching().keys->show("\n");
    understand(std::nullopt);
    return;
  }
  if (typed.got == keyboard::reading::line) {
    lines_.resize(std::min(lines_.size(), limits::typed_lines_kept - 1));
    lines_.push_back(typed.text);
    if (understand(typed.text)) return;
    watching().keys->show(again_);
  }
  send(handle(), msg::resume_with{[this] { listen(); }});
}

void human_player::show(std::uint64_t number, const game_event& event) const {
  const formats::narrator voice{seat().game().rules, seat().game().names(), watching().humans_here};
  watching().keys->show_once(watching().showing, number, voice.tell(event));
}

} // namespace dicegame::actors
