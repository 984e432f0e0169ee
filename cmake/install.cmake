# What `cmake --install` and `cpack` deliver.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/dicegame)
write_basic_package_version_file(dicegame-config-version.cmake COMPATIBILITY AnyNewerVersion)

# A wheel has these two components beside the Python package.
install(TARGETS dicegame_program COMPONENT program)
install(DIRECTORY include/dicegame TYPE INCLUDE COMPONENT headers)

install(TARGETS dicegame_library dicegame_headers EXPORT dicegame-targets)
install(EXPORT dicegame-targets NAMESPACE dicegame:: DESTINATION ${package_folder})
install(FILES cmake/dicegame-config.cmake cmake/add_plugin.cmake cmake/FindCAF.cmake
              ${PROJECT_BINARY_DIR}/dicegame-config-version.cmake DESTINATION ${package_folder})
install(DIRECTORY scenarios examples DESTINATION ${CMAKE_INSTALL_DATADIR}/dicegame PATTERN build EXCLUDE)
install(DIRECTORY python/dicegame DESTINATION share/dicegame/python PATTERN __pycache__ EXCLUDE)
install(SCRIPT cmake/link_python_package.cmake)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs PATTERN *.1 EXCLUDE)
install(FILES README.md CONTRIBUTING.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
# docs/speed.md links to the loops that it measures against.
install(DIRECTORY tools/benchmark DESTINATION ${CMAKE_INSTALL_DOCDIR}/tools PATTERN __pycache__ EXCLUDE)
# The manual links to these as they lie in the checkout.
foreach(folder ${CMAKE_INSTALL_FULL_INCLUDEDIR} ${CMAKE_INSTALL_FULL_DATADIR}/dicegame/examples
               ${CMAKE_INSTALL_FULL_DATADIR}/dicegame/scenarios)
  cmake_path(GET folder FILENAME name)
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_FULL_DOCDIR})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/doc-links)
  file(CREATE_LINK ${folder} ${PROJECT_BINARY_DIR}/doc-links/${name} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/doc-links/${name} DESTINATION ${CMAKE_INSTALL_DOCDIR})
endforeach()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES docs/dicegame.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The dicegame authors")
set(CPACK_PACKAGE_DESCRIPTION "Plays any dice game, one game or a billion, across threads and machines.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, libcaf-dev, python3, python3-cloudpickle, bubblewrap") # for games and players of one's own
include(CPack)
