# Gives the target dicegame::dicegame and the function dicegame_add_plugin.
include(CMakeFindDependencyMacro)

list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
find_dependency(CAF)
list(POP_FRONT CMAKE_MODULE_PATH)

include("${CMAKE_CURRENT_LIST_DIR}/dicegame-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/add_plugin.cmake")
