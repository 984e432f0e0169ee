# CAF 0.17 has no CMake package of its own. This defines CAF::core, CAF::io and CAF::openssl.
include(FindPackageHandleStandardArgs)

find_package(Threads REQUIRED)
find_path(CAF_INCLUDE_DIR caf/all.hpp)
find_library(CAF_core_LIBRARY caf_core)
find_library(CAF_io_LIBRARY caf_io)
find_library(CAF_openssl_LIBRARY caf_openssl)
find_package_handle_standard_args(CAF
  REQUIRED_VARS CAF_core_LIBRARY CAF_io_LIBRARY CAF_openssl_LIBRARY CAF_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "Install CAF 0.17. On Debian the package is libcaf-dev.")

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
