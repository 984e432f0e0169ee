// The way from a guest's actor to the guest, who is at the far end of HTTP and is not trusted.
#pragma once

#include "actors/remote/codec.hpp"
#include "formats/narration.hpp"

#include <functional>

namespace dicegame::actors {

/// One of the referee's messages, on its way to a bot on a guest's machine.
struct letter {
  enum class kind : std::uint8_t { seating, question, news, dismissal }; // the first two need an answer

  kind what = kind::news;
  wire::frame bytes;
  std::uint64_t number = 0; // which its answer must name
};

namespace wire {

void fields(auto& io, letter& sent) {
  io(sent.what, sent.bytes, sent.number);
}

} // namespace wire

struct guest_reply {
  enum class kind : std::uint8_t { answered, late, gone };

  kind what = kind::answered;
  std::size_t option = 0; // one of the choice's
  wire::frame bytes = {}; // or else a bot's answer, unchecked
};

/// The line of one seat in one match. It keeps the guest's clock. Safe on any thread.
class guest_line {
public:
  using question = std::variant<formats::choice, letter>;

  virtual ~guest_line() = default;

  /// Calls `then` once, on any thread, unless the question is withdrawn first. `then` must not block.
  virtual void ask(question asked, std::chrono::microseconds clock,
                   std::function<void(guest_reply)> then) = 0;
  virtual void withdraw() = 0;
  virtual void tell(letter news) = 0;
};

} // namespace dicegame::actors
