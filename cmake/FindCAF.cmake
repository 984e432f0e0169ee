# CAF 0.17 has no CMake package of its own. This defines CAF::core, CAF::io and CAF::openssl.
include(FindPackageHandleStandardArgs)

find_package(Threads REQUIRED)
find_path(CAF_INCLUDE_DIR caf/all.hpp)
find_library(CAF_core_LIBRARY caf_core)
find_library(CAF_io_LIBRARY caf_io)
find_library(CAF_openssl_LIBRARY caf_openssl)

# 1706 is 0.17.6. No later CAF has its version in this header.
if(CAF_INCLUDE_DIR)
  file(STRINGS "${CAF_INCLUDE_DIR}/caf/config.hpp" CAF_0_17 REGEX "^#define CAF_VERSION 17[0-9][0-9]$")
endif()

find_package_handle_standard_args(CAF
  REQUIRED_VARS CAF_core_LIBRARY CAF_io_LIBRARY CAF_openssl_LIBRARY CAF_INCLUDE_DIR CAF_0_17
  REASON_FAILURE_MESSAGE "dicegame needs CAF 0.17, since later ones have another API. Debian's is libcaf-dev.")

if(CAF_FOUND AND NOT TARGET CAF::core)
  set(caf_below Threads::Threads)
  foreach(caf_part core io openssl)
    add_library(CAF::${caf_part} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(CAF::${caf_part} PROPERTIES
      IMPORTED_LOCATION "${CAF_${caf_part}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${CAF_INCLUDE_DIR}"
      INTERFACE_LINK_LIBRARIES ${caf_below})
    set(caf_below CAF::${caf_part})
  endforeach()
endif()
