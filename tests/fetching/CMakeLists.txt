# Another project, which takes dicegame from git. tools/sanitize builds it.
cmake_minimum_required(VERSION 3.25)
project(fetching CXX)

include(FetchContent)
FetchContent_Declare(dicegame GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
FetchContent_MakeAvailable(dicegame)

add_executable(duel ${dicegame_SOURCE_DIR}/examples/linked/duel.cpp)
target_link_libraries(duel PRIVATE dicegame::dicegame)
