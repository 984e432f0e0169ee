#include "live/host_link.hpp"

#include "base/address.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/stored/field.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>
#include <httplib.h>

#include <regex>
#include <thread>

namespace dicegame::live {
namespace {

constexpr int too_many_requests = 429;

/// Why the host refused. Empty for any other body, such as a proxy's error page.
std::string refusal_in(const std::string& body) try {
  return printable(formats::field::parse(body)["error"].text());
} catch (const bad_input&) {
  return "";
}

} // namespace

std::optional<host_address> address_in_link(const std::string& link) {
  static const std::regex form{R"((https?://)?([-\w.]+|\[[0-9a-f:]+\])(:\d{1,5})?(/|/[-\w.~%/]*/)(\w+)/?)",
                               std::regex::icase};
  constexpr std::size_t longest = 1'000;
  const std::string typed{trimmed(link)};
  std::smatch parts;
  if (typed.size() > longest || !std::regex_match(typed, parts, form)) return std::nullopt;
  return host_address{(parts[1].matched ? keyword(parts.str(1)) : "http://") + parts.str(2) + parts.str(3),
                      parts.str(4), parts.str(5)};
}

host_link::host_link(host_address where, const std::string& bearer, std::function<void()> on_trouble)
    : where_(std::move(where)), client_(std::make_unique<httplib::Client>(where_.origin)),
      on_trouble_(std::move(on_trouble)) {
  client_->set_bearer_token_auth(bearer);
  client_->set_keep_alive(true);
  client_->set_tcp_nodelay(true);
  client_->set_url_encode(false);
  client_->set_connection_timeout(limits::connect_deadline);
  client_->set_read_timeout(limits::long_poll + limits::connect_deadline);
}

host_link::~host_link() = default;

std::string host_link::get(const std::string& action, const query& arguments) {
  return request("GET", action, arguments, "");
}

std::string host_link::post(const std::string& action, const query& arguments, const std::string& body) {
  return request("POST", action, arguments, body);
}

std::string host_link::request(const char* method, const std::string& action, const query& arguments,
                               const std::string& body) {
  using clock = std::chrono::steady_clock;
  httplib::Request asked;
  asked.method = method;
  asked.path = httplib::append_query_params(where_.folder + "api/" + action, arguments);
  asked.body = body;
  std::string received;
  asked.content_receiver = [&](const char* part, std::size_t size, std::uint64_t /*at*/,
                               std::uint64_t /*all*/) {
    return received.append(part, size).size() <= limits::response_bytes;
  };

  for (std::optional<clock::time_point> troubled_since;; received.clear()) {
    const httplib::Result answer = client_->send(asked);
    if (answer && answer->status == 200) return received;
    const std::string refusal = answer ? refusal_in(received) : "";
    if (!refusal.empty() && (answer->status != too_many_requests || !on_trouble_)) throw bad_input{refusal};
    if (!on_trouble_ || (troubled_since && clock::now() > *troubled_since + limits::reconnecting))
      throw run_failure{fmt::format(
          "{} at {} ({}); check the link, the network, and that its host still runs, and then join again",
          troubled_since ? "lost the table" : "cannot reach a table", where_.origin,
          answer ? fmt::format("status {}", answer->status) : httplib::to_string(answer.error()))};
    if (!troubled_since) on_trouble_();
    troubled_since = troubled_since.value_or(clock::now());
    std::this_thread::sleep_for(std::chrono::milliseconds{250});
  }
}

} // namespace dicegame::live
