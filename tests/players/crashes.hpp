#pragma once

/// Calls itself for as long as there is stack.
inline int overflow_stack(int depth = 1) {
  const volatile int kept = depth;
  return kept == 0 ? 0 : overflow_stack(depth + 1) + kept;
}
