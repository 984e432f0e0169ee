// A guest's requests to its host.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace httplib {
class Client; // NOLINT(readability-identifier-naming): it is cpp-httplib's name
}

namespace dicegame::live {

struct host_address {
  std::string origin; // "http://192.168.1.5:8080"
  std::string folder; // with a slash at each end
  std::string code;
};

/// Takes apart a link such as a host prints. Nothing if it is no such link.
std::optional<host_address> address_in_link(const std::string& link);

/// One connection, for one thread. Each request returns the body of the response. It throws bad_input if the
/// host refuses it, and run_failure if the host cannot be reached.
class host_link {
public:
  using query = std::multimap<std::string, std::string>;

  /// With `on_trouble`, a request is made again until `limits::reconnecting` has passed. It is called once
  /// for each such spell.
  host_link(host_address where, const std::string& bearer, std::function<void()> on_trouble = {});
  ~host_link();

  std::string get(const std::string& action, const query& arguments = {});
  std::string post(const std::string& action, const query& arguments = {}, const std::string& body = {});

private:
  std::string request(const char* method, const std::string& action, const query& arguments,
                      const std::string& body);

  host_address where_;
  std::unique_ptr<httplib::Client> client_;
  std::function<void()> on_trouble_;
};

} // namespace dicegame::live
