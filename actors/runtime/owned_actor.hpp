#pragma once

#include <caf/fwd.hpp>

#include <memory>

namespace dicegame::actors {

struct actor_stopper {
  void operator()(caf::actor* running) const;
};

/// An actor that is told to exit when this is destroyed. Its holder needs none of CAF's headers.
using owned_actor = std::unique_ptr<caf::actor, actor_stopper>;

} // namespace dicegame::actors
