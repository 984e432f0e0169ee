// An HTTP server on one thread, which holds hundreds of requests open until there is news for them.
#pragma once

#include "base/address.hpp"
#include "base/files.hpp"

#include <functional>
#include <map>
#include <memory>
#include <variant>

namespace dicegame::http {

struct request {
  std::string method;
  std::string path;
  std::map<std::string, std::string> query;
  std::string bearer; // of its Authorization header
  std::string client; // the bytes of its address
  std::string body;
};

struct response {
  unsigned status = 200;
  std::string body = {};
  const char* type = "application/json";
};

/// Called after each ring of the bell until it gives a response, as it must at `limits::long_poll`.
using later = std::function<std::optional<response>(bool is_overdue)>;
using reply = std::variant<response, later>;

/// Tells the server that a request that waits may now be answered. Safe on any thread.
class bell {
public:
  bell();

  void ring() const;
  void clear() const;
  int get() const { return event_.get(); }

private:
  descriptor event_;
};

class server {
public:
  /// Throws run_failure if it cannot listen there. `handle` and each `later` run on the server's thread.
  server(const address& where, std::shared_ptr<const bell> news, std::function<reply(const request&)> handle);
  ~server();

  /// With the port that it got, and with an address of this machine in place of 0.0.0.0.
  const address& reached_at() const;
  bool is_on_loopback() const;

private:
  class daemon;
  std::unique_ptr<daemon> daemon_;
};

} // namespace dicegame::http
