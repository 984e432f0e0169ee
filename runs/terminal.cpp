#include "runs/terminal.hpp"

#include "actors/setup.hpp"
#include "formats/each_game.hpp"

namespace dicegame::runs {
namespace {

class terminal_console final : public actors::console {
public:
  terminal_console(std::shared_ptr<keyboard> keys, const actors::seat_setup& human)
      : keys_(std::move(keys)), player_(human.player),
        showing_(human.table->watching->showing), voice_{human.game().rules, human.game().names(),
                                                         human.table->watching->humans_here} {}

  // Only on a node, where the run's own narration cannot be seen.
  bool wants_events() const override { return voice_.prompted_here != 0; }

  void show(std::uint64_t number, const game_event& event) override {
    keys_->show_once(showing_, number, voice_.tell(event));
  }

  void ask(const game_prompt& prompt) override {
    prompt_ = prompt;
    text_ = std::visit([&](const auto& asked) { return formats::prompt_text(asked, voice_.names[player_]); },
                       prompt);
    keys_->show(text_.first);
  }

  std::optional<human_answer> wait_for_answer(std::chrono::milliseconds patience) override {
    const keyboard::reading typed = keys_->read_line(patience);
    if (typed.got == keyboard::reading::nothing_yet) return std::nullopt;
    if (typed.got == keyboard::reading::end_of_input) {
      keys_->show("\n");
      return human_answer{.typed = std::exchange(lines_, {})};
    }
    lines_.resize(std::min(lines_.size(), limits::typed_lines_kept - 1));
    lines_.push_back(typed.text);
    std::optional<human_answer> meant =
        std::visit([&](const auto& asked) { return formats::answer_in(typed.text, asked); }, prompt_);
    if (meant)
      meant->typed = std::exchange(lines_, {});
    else
      keys_->show(text_.after(typed.text));
    return meant;
  }

private:
  std::shared_ptr<keyboard> keys_;
  int player_;
  std::uint64_t showing_;
  formats::narrator voice_;

  // Of the question that is open.
  game_prompt prompt_;
  formats::terminal_prompt text_;
  std::vector<std::string> lines_;
};

} // namespace

actors::console_opener terminal_consoles(std::shared_ptr<keyboard> keys) {
  return [keys = std::move(keys)](const actors::seat_setup& human) {
    return std::make_unique<terminal_console>(keys, human);
  };
}

} // namespace dicegame::runs
