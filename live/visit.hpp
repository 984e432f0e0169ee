// A guest's stay at a table, as `dicegame join` has it.
#pragma once

#include "actors/guests/line.hpp"
#include "formats/stored/field.hpp"
#include "live/guest_kind.hpp"
#include "live/host_link.hpp"

#include <exception>
#include <mutex>

namespace dicegame::live {

struct open_choice {
  std::uint64_t number = 0;
  std::vector<std::string> moves = {};
  formats::terminal_prompt prompt = {};
  std::chrono::milliseconds time_left{0};
};

class visit : public std::enable_shared_from_this<visit> {
public:
  /// Each is called on any thread. The texts are whole lines, which are safe for a terminal.
  struct screen {
    std::function<void(std::string_view)> show;
    std::function<void(std::string_view)> warn;
  };

  /// Takes a seat, or the one that this user had under that name. Throws bad_input or run_failure.
  visit(const host_address& where, const std::string& name, guest_kind kind, screen out);

  /// Follows the table on a thread of its own, until it closes. Shows the lobby, the story and the standings.
  /// A human gets no letters, and gives no `on_letter`.
  void follow(std::function<void(actors::letter)> on_letter, std::function<void()> on_news);

  struct situation {
    std::optional<open_choice> choice = {};
    bool is_idle = false; // a stand-in moves until they are back
    bool may_play_again = false;
    bool is_over = false;
    std::uint64_t forfeits = 0;
    std::exception_ptr failure = {}; // if that is why it is over
  };
  situation now() const;

  // For one thread at a time. They throw as `host_link` does.
  /// False if it came too late.
  bool choose(std::uint64_t number, std::size_t option);
  void answer(std::uint64_t number, const actors::wire::frame& bytes);
  void come_back();
  void ask_to_play_again();

  /// Tries once to tell the host, and throws nothing.
  void leave() const;

private:
  void read_view(std::string_view view, const std::function<void(actors::letter)>& on_letter);
  void show_room(const formats::field& room);

  host_address where_;
  screen out_;
  std::string name_;
  std::string token_;
  std::unique_ptr<host_link> answering_;

  // Only the thread that `follow` starts uses these.
  std::uint64_t seen_ = 0;
  std::string phase_;
  int round_ = 0;
  bool is_cut_short_ = false;
  bool offers_rematch_ = false;

  mutable std::mutex mutex_;
  situation now_;
};

} // namespace dicegame::live
