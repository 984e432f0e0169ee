// `dicegame node` and `dicegame keys`.
#include "base/text.hpp"
#include "runs/node.hpp"
#include "system/net/certificates.hpp"
#include "tools/dicegame/commands.hpp"
#include "tools/dicegame/interruption.hpp"
#include "tools/dicegame/request.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::cli {

exit_status node(const flags& given) {
  if (!given.listen)
    throw bad_input{"a node needs an address; add --listen HOST:PORT, such as 127.0.0.1:4242"};
  const runs::node_options options{address_in("--listen", *given.listen), given.tls, given.players_file,
                                   threads_in(given), is_interrupted};
  const catalogue strategies = catalogue_in(given);
  catch_interruptions();
  const bool hung = runs::serve_as_node(strategies, options) == actors::engine::ending::hung;
  return hung ? exit_status::forfeit_or_unfinished : exit_status::interrupted;
}

exit_status keys(const flags& given) {
  net::make_keys(given.arguments.front());
  print(fmt::format("Made the certificates in {0}. Copy that folder to each machine, keep it private, and "
                    "add --tls {0} at both ends.\n",
                    printable(shell_word(given.arguments.front()))));
  return exit_status::done;
}

} // namespace dicegame::cli
