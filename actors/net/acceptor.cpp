#include "actors/net/acceptor.hpp"

#include "base/limits.hpp"
#include "system/net/opening.hpp"
#include "system/net/tcp.hpp"

#include <cerrno>
#include <vector>

namespace dicegame::net {

acceptor::acceptor(descriptor port, rules admission)
    : port_{std::move(port)}, rules_{std::move(admission)}, thread_{[this] { accept_clients(); }} {}

acceptor::~acceptor() {
  closing_.raise();
  thread_.join();
}

void acceptor::accept_clients() {
  std::vector<pollfd> watched;
  while (!closing_.raised()) {
    watched.clear();
    for (const client& one : waiting_) watched.push_back({one.line.socket.get(), POLLIN, 0});
    watched.push_back({closing_.get(), POLLIN, 0});
    watched.push_back({port_.get(), POLLIN, 0});
    poll_until(watched, waiting_.empty() ? clock::time_point::max() : waiting_.front().deadline);

    for (std::size_t i = 0; i < waiting_.size(); ++i) {
      channel& line = waiting_[i].line;
      const verdict decided = watched[i].revents != 0 ? examine(line) : verdict::wait;
      if (decided == verdict::admit) rules_.admit(std::move(line));
      if (decided != verdict::wait) line = channel{};
    }
    std::erase_if(waiting_, [now = clock::now()](const client& one) {
      return !one.line.socket || one.deadline <= now;
    });
    if (watched.back().revents != 0) take_next_client();
  }
}

void acceptor::take_next_client() {
  descriptor socket = accept_client(port_);
  const bool exhausted =
      !socket && (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM);
  if (socket) waiting_.push_back({channel{std::move(socket)}, clock::now() + limits::admission_deadline});

  // Real clients are through in a moment, so the one that has waited longest is the one to lose.
  if (waiting_.size() > (exhausted ? 0 : limits::max_waiting_clients))
    waiting_.pop_front();
  else if (exhausted) // the port stays readable, and trying again at once would spin
    std::this_thread::sleep_for(limits::accept_pause);
}

acceptor::verdict acceptor::examine(channel& line) const {
  if (!line.tls) {
    const opening heard = peek_at_opening(line.socket);
    if (heard == opening::nothing_yet) return verdict::wait;
    if (heard != opening::tls && heard != opening::basp_client) return verdict::refuse;
    if ((heard == opening::tls) != static_cast<bool>(rules_.start_tls)) {
      report_tls_mismatch(line.socket);
      return verdict::refuse;
    }
    if (heard == opening::basp_client) return verdict::admit;
    line.tls = rules_.start_tls(line.socket.get());
  }
  const handshake progress = line.tls->shake_hands();
  if (progress == handshake::unfinished) return verdict::wait;
  return progress == handshake::done ? verdict::admit : verdict::refuse;
}

} // namespace dicegame::net
