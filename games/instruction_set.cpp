#include "games/instruction_set.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/instruction_set.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dicegame::HWY_NAMESPACE {

// Dispatched like a kernel, so it tells what the kernels really use.
std::int64_t compiled_target() {
  return HWY_TARGET;
}

} // namespace dicegame::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dicegame {
namespace {

HWY_EXPORT(compiled_target);

struct known_set {
  instruction_set set;
  std::int64_t target;
  const char* name;
};

constexpr known_set known_sets[] = {{instruction_set::avx512, HWY_AVX3, "AVX-512"},
                                    {instruction_set::avx2, HWY_AVX2, "AVX2"},
                                    {instruction_set::sse4, HWY_SSE4, "SSE4"},
                                    {instruction_set::neon, HWY_NEON, "NEON"},
                                    {instruction_set::portable, HWY_EMU128, "portable"}};

} // namespace

std::vector<instruction_set> available_instruction_sets() {
  static const std::int64_t supported = hwy::SupportedTargets() & HWY_TARGETS;
  std::vector<instruction_set> sets;
  for (const known_set& each : known_sets)
    if ((supported & each.target) != 0) sets.push_back(each.set);
  return sets;
}

instruction_set current_instruction_set() {
  const std::int64_t target = HWY_DYNAMIC_DISPATCH(compiled_target)();
  for (const known_set& each : known_sets)
    if (each.target == target) return each.set;
  return instruction_set::portable;
}

void use_instruction_set(instruction_set chosen) {
  available_instruction_sets(); // its first call resets Highway's choice
  for (const known_set& each : known_sets)
    if (each.set == chosen) hwy::GetChosenTarget().Update(each.target);
}

std::string name_of(instruction_set set) {
  for (const known_set& each : known_sets)
    if (each.set == set) return each.name;
  return {};
}

} // namespace dicegame
#endif
