# Runs at install time. It links the package into the folder where python3 looks for packages under this prefix.
if(CMAKE_INSTALL_PREFIX STREQUAL "/usr" AND EXISTS /usr/lib/python3/dist-packages)
  set(packages /usr/lib/python3/dist-packages) # Debian's folder for every version
else()
  execute_process(COMMAND python3 -c "import site, sys; print(site.getsitepackages(sys.argv[1:])[-1])"
    ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE packages OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()

if(packages)
  set(package ${CMAKE_INSTALL_PREFIX}/share/dicegame/python/dicegame)
  cmake_path(RELATIVE_PATH package BASE_DIRECTORY ${packages})
  message(STATUS "Installing: $ENV{DESTDIR}${packages}/dicegame")
  file(MAKE_DIRECTORY $ENV{DESTDIR}${packages})
  file(CREATE_LINK ${package} $ENV{DESTDIR}${packages}/dicegame SYMBOLIC)
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${packages}/dicegame)
endif()
