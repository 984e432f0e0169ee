// Stands between a listening port and CAF, and lets in only clients that have opened properly.
#pragma once

#include "actors/net/tls_session.hpp"
#include "system/net/waiting.hpp"

#include <deque>
#include <functional>
#include <memory>
#include <thread>

namespace dicegame::net {

/// Works on a thread of its own, so that no number of handshakes can delay CAF's heartbeats.
class acceptor {
public:
  struct rules {
    std::function<std::unique_ptr<tls_session>(int socket)> start_tls; // empty on a plain port
    std::function<void(channel)> admit;
  };

  acceptor(descriptor port, rules admission);
  ~acceptor();

private:
  struct client {
    channel line;
    clock::time_point deadline;
  };

  enum class verdict { wait, admit, refuse };

  void accept_clients();
  void take_next_client();
  verdict examine(channel& line) const;

  descriptor port_;
  rules rules_;
  std::deque<client> waiting_; // oldest first
  flag closing_;
  std::thread thread_;
};

} // namespace dicegame::net
