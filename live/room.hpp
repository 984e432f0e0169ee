// All that a host knows of its guests and its tables. The server's thread, the actors and the host's own
// thread share it, so whoever reads or calls it holds `mutex`.
#pragma once

#include "actors/guests/line.hpp"
#include "formats/page/steps.hpp"
#include "live/guest_kind.hpp"
#include "live/http/server.hpp"
#include "live/news.hpp"
#include "live/rate_limit.hpp"
#include "live/standings.hpp"

#include <mutex>

namespace dicegame::live {

/// One game as one viewer may see it: as much of it as a page needs to draw its board.
class board_view {
public:
  board_view(const match& game, std::uint64_t game_number);

  /// Returns the event in words.
  std::string follow(const game_event& event);
  std::vector<json> steps() const;

private:
  formats::narrator voice_;
  formats::step_writer writer_;
  std::map<int, json> last_throws_; // in the race, by player
  json newest_;
};

struct guest;

/// A match that is being played, or has just been.
struct table {
  std::shared_ptr<const match> game;
  std::map<int, std::weak_ptr<guest>> guests = {}; // by player
  std::uint64_t games_done = 0;
  std::uint64_t game_number = 0;                  // of the one on the board
  std::map<int, board_view> boards = {};          // a spectator's at `no_seat`, and with secrets each human's
  std::vector<std::uint64_t> stand_in_moves = {}; // in that game
  text_log log = {};                              // a spectator's
  std::string verdict = {};                       // once the match is over
  stamp changed = 0;
};

struct open_question {
  stamp number;
  std::optional<formats::choice> choice; // or else it is a letter
  clock::time_point due;
  std::function<void(actors::guest_reply)> then;
};

/// An `expected` guest's seat goes to whoever joins under that name. One who has `left` needs their token.
enum class presence { seated, expected, left, removed };

inline const char* name_of(presence is) {
  return std::array{"seated", "expected", "left", "removed"}[static_cast<std::size_t>(is)];
}

struct guest {
  bool is_gone() const { return is == presence::left || is == presence::removed; }
  bool is_silent() const { return clock::now() > last_heard + limits::guest_silence; }
  bool is_here() const { return is == presence::seated && !is_silent(); }
  bool is_idle() const { return is_human(kind) && missed_moves >= limits::missed_moves; }
  /// Whether the table has stopped waiting for them. A sleeping phone gets one whole clock first.
  bool is_given_up() const {
    return is_gone() || is_idle() || (is_silent() && (missed_moves > 0 || !is_human(kind)));
  }

  std::string name;
  std::string token = {};
  guest_kind kind = guest_kind::browser;
  presence is = presence::seated;
  clock::time_point last_heard = {};
  bool is_shown_away = false; // on the host's page
  int missed_moves = 0;       // in a row
  bool wants_rematch = false;
  std::uint64_t forfeits = 0;

  std::shared_ptr<table> at = {};
  int player = 0;
  std::optional<open_question> question = {};
  std::deque<actors::letter> letters = {};
  text_log log = {};

  stamp changed = 0;
  stamp served = 0; // the last view that they were sent
  rate_limit requests{limits::guest_requests};
};

enum class phase { lobby, playing, ended, closed };

/// What stays the same from the first guest to the last.
struct invitation {
  std::string title;
  std::string rules; // in a line
  std::string code;
  std::string host_key;
  std::string address = {};                  // of the link, up to its last slash
  std::vector<std::string> seats = {};       // by the names that the scenario gives them, or ""
  std::vector<std::string> own_players = {}; // the names of the host's
  std::string sample_seat = {};              // lets `join` check its player first
  std::size_t seats_at_table = 0;
  std::string why_no_humans = {};
  bool offers_rematch = true;
  std::vector<std::string> qr_code = {}; // of the link

  std::string link() const { return address + code; }
};

struct room {
  explicit room(invitation offered);

  /// Gives that part of the room the next stamp, and wakes the server.
  stamp touch(stamp& part);
  void tell(guest& reader, const std::string& line) { reader.log.add(touch(reader.changed), line); }
  void enter_phase(phase next);

  // guest_list.cpp
  /// A newcomer, or a guest who comes back. Throws bad_input with what to tell them.
  guest& admit(const std::string& typed_name, guest_kind kind, std::string_view earlier_token);
  std::shared_ptr<guest> guest_named(std::string_view name) const;
  void hear_from(guest& sender);
  void set_presence(guest& whose, presence next);
  /// Keeps those who can play again.
  void return_to_lobby();
  bool takes_newcomers() const { return now == phase::lobby && !is_resuming; }
  bool awaits_no_one() const;
  /// A name for each of the invitation's seats, or "".
  std::vector<std::string> names_by_seat(bool is_tournament) const;

  // questions.cpp
  /// The line to the guest who has just been seated as that player.
  static std::shared_ptr<actors::guest_line> line_to(const std::shared_ptr<room>& shared,
                                                     const std::shared_ptr<table>& at, int player);
  /// False if that question is not open, or has no such answer. So an answer counts once or not at all.
  bool take_answer(guest& from, stamp number, actors::guest_reply given);
  /// Takes every guest from its table.
  void clear_tables();
  /// Closes the questions whose time is up, and notices who has fallen silent.
  void keep_clocks();

  std::mutex mutex;
  invitation invited;
  const std::shared_ptr<const http::bell> news = std::make_shared<http::bell>();

  phase now = phase::lobby;
  std::vector<std::shared_ptr<guest>> guests; // in the order that they joined
  bool is_resuming = false; // games from a checkpoint, which only the same guests can finish
  bool is_start_ordered = false;
  bool is_close_ordered = false;
  std::string problem; // why it could not start

  std::size_t round = 0; // from 1
  std::size_t rounds = 0;
  std::vector<std::shared_ptr<table>> tables; // of that round
  standings scores;

  stamp latest;                        // of any change
  stamp changed = 0;                   // of what every guest is shown
  std::optional<stamp> served_to_host; // the last view that its page was sent
};

/// Compares in constant time, which does not tell how much of a guess was right.
bool is_same_secret(std::string_view guess, std::string_view secret);
/// 128 random bits, in hexadecimal.
std::string new_token();
/// Short enough to copy from a projector, and with no letters that look alike.
std::string new_code();

} // namespace dicegame::live
