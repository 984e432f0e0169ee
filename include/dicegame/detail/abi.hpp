// The build settings that change how objects lie in memory. A plug-in must have those of the program.
#pragma once

#include <version>

namespace dicegame::detail {

struct padding_probe {
  char first;
  void* second;
};

enum enum_probe { only_enumerator };

// Not inline, or the linker could give a plug-in the program's.
constexpr const char* abi = alignof(padding_probe) != sizeof(void*) ? "packed structs (-fpack-struct)"
                            : sizeof(enum_probe) != sizeof(int)     ? "short enums (-fshort-enums)"
#if defined(_LIBCPP_VERSION)
                                                                : "libc++ (-stdlib=libc++)";
#elif defined(_GLIBCXX_DEBUG)
                                                                : "libstdc++'s debug mode (-D_GLIBCXX_DEBUG)";
#elif _GLIBCXX_USE_CXX11_ABI == 0
                                                                : "libstdc++'s old ABI "
                                                                  "(-D_GLIBCXX_USE_CXX11_ABI=0)";
#else
                                                                : "libstdc++'s usual ABI";
#endif

} // namespace dicegame::detail
