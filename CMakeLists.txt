cmake_minimum_required(VERSION 3.25)

file(STRINGS include/dicegame/version.hpp version_line REGEX "define DICEGAME_VERSION")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(dicegame VERSION ${version} DESCRIPTION "Dice games played by actors, with exact odds" LANGUAGES CXX)

option(DICEGAME_TESTS "Build the tests" OFF)
option(DICEGAME_WERROR "Treat compiler warnings as errors" OFF)
option(DICEGAME_SANITIZE "Build with ASan and UBSan" OFF)
option(DICEGAME_FUZZ "Build the fuzzer; needs Clang and DICEGAME_SANITIZE" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/dependencies.cmake)
include(cmake/layers.cmake)

# Each folder is a target that may use only those after USES.
dicegame_layer(base USES fmt::fmt PRIVATELY dicegame_utf8proc)
dicegame_layer(system AS_ONE USES dicegame_base OpenSSL::SSL PRIVATELY ${CMAKE_DL_LIBS})
dicegame_layer(games USES dicegame_base PRIVATELY hwy::hwy ${CMAKE_DL_LIBS})
dicegame_layer(scripting AS_ONE USES dicegame_games dicegame_system PRIVATELY nlohmann_json::nlohmann_json)
dicegame_layer(config AS_ONE USES dicegame_scripting PRIVATELY tomlplusplus::tomlplusplus $<$<BOOL:${ICONV_LIBRARY}>:${ICONV_LIBRARY}>)
dicegame_layer(formats AS_ONE USES dicegame_games PRIVATELY nlohmann_json::nlohmann_json)
dicegame_layer(actors AS_ONE USES dicegame_config dicegame_formats dicegame_system CAF::openssl)
dicegame_layer(runs AS_ONE USES dicegame_actors)
dicegame_layer(live AS_ONE USES dicegame_runs PRIVATELY PkgConfig::live_table)

include(cmake/embed_pages.cmake)
include(cmake/embed_texts.cmake)
include(cmake/products.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
  add_subdirectory(tools/benchmark EXCLUDE_FROM_ALL)
endif()

# The time goes in games/. The other layers run as fast at -O2, and compile much sooner.
target_compile_options(dicegame_games PRIVATE $<$<CONFIG:>:-O3 -DNDEBUG> $<$<CONFIG:Sanitize>:-O1>)
foreach(layer base system scripting config formats actors runs live library program)
  target_compile_options(dicegame_${layer} PRIVATE $<$<OR:$<CONFIG:Release>,$<CONFIG:>>:-O2 -ftree-vectorize -DNDEBUG>)
endforeach()

# Only the targets that games/instruction_set.cpp names are built, whichever others a later Highway may bring.
# Highway 1.0 distrusts its portable target under GCC 12; the tests hold it to the same results as the others.
target_compile_definitions(dicegame_games PRIVATE HWY_COMPILE_ALL_ATTAINABLE HWY_BROKEN_EMU128=0
  "HWY_DISABLED_TARGETS=~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_EMU128)")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64" AND hwy_VERSION VERSION_LESS 1.0.4)
  target_compile_options(dicegame_games PRIVATE -march=armv8-a+crypto) # its NEON header needs that
endif()

# Highway includes each of these again for every instruction set.
set_source_files_properties(games/instruction_set.cpp games/pig/kernels.cpp games/race/kernels.cpp games/turns/learned/kernels.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Their loops inline all that they can see, which must not include the engine.
set_source_files_properties(games/turns/runtime_rules.cpp games/turns/shipped.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# In unrolled vector code these checks take Clang minutes to compile, and ASan still checks every address.
set_source_files_properties(games/pig/kernels.cpp games/race/kernels.cpp PROPERTIES COMPILE_OPTIONS
  "$<$<CONFIG:Sanitize,Fuzz>:-fno-sanitize=alignment,null,pointer-overflow,object-size;-fno-sanitize-address-use-after-scope>")

if(DICEGAME_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
