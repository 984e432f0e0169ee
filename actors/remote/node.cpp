#include "actors/remote/node.hpp"

#include "actors/remote/hosts.hpp"
#include "base/overloaded.hpp"

#include <malloc.h>

namespace dicegame::actors {
namespace {

/// The actor that peers reach first. It has a thread of its own, so that it answers while every worker is
/// busy.
class node_actor final : public actor {
public:
  node_actor(caf::actor_config& config, node_context node)
      : actor(config, node.host), node_(std::move(node)) {
    set_down_handler([this](const caf::down_msg&) { on_host_gone(); });
  }

  caf::behavior make_behavior() override {
    return {[this](const std::string& /*its_version*/) {
              return caf::make_message(std::string{DICEGAME_VERSION}, node_.reader.offers());
            },
            [this](const wire::frame& bytes) {
              if (auto request = wire::unpack<msg::to_node>(bytes); request && sender() != nullptr)
                admit(*request);
            }};
  }

private:
  void admit(msg::to_node& request) {
    monitor(std::visit(
        overloaded{[&](msg::open_tables) { return spawn_table_host(node_, sender()); },
                   [&](msg::open_seat& seat) { return spawn_seat_host(node_, sender(), std::move(seat)); }},
        request));
    ++hosts_;
    ++admitted_;
  }

  // Not at once, because a tournament's seats come and go, and use the same policies and answers.
  void on_host_gone() {
    if (--hosts_ > 0 || std::exchange(is_tidying_, true)) return;
    tidy_when_idle();
  }

  void tidy_when_idle() {
    after(limits::node_idle, [this, admitted = admitted_] {
      if (hosts_ == 0 && admitted_ != admitted) return tidy_when_idle();
      is_tidying_ = false;
      if (hosts_ > 0) return;
      node_.cached->clear();
      malloc_trim(0);
    });
  }

  node_context node_;
  std::size_t hosts_ = 0;
  std::uint64_t admitted_ = 0;
  bool is_tidying_ = false;
};

} // namespace

owned_actor start_node(const node_context& node) {
  return owned_actor{new caf::actor{spawn_with_own_thread<node_actor>(node.host, node)}};
}

} // namespace dicegame::actors
