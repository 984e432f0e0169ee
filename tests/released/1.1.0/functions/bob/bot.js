exports.strategy = (state, moves, until = 4) => (state.ships[state.seat] < until ? "fish" : moves[0]);
