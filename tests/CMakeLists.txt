find_package(GTest REQUIRED)

# One program for each layer, linked against that layer alone.
foreach(layer base system games config formats actors runs library)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*_test.cpp)
  add_executable(${layer}_tests ${sources})
  dicegame_compile_by_folder(${layer}_tests)
  target_link_libraries(${layer}_tests PRIVATE dicegame_${layer} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${layer}_tests PRIVATE DICEGAME_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # They compile in half the time. Only those of games/ have loops of their own that need speed.
  target_compile_options(${layer}_tests PRIVATE $<IF:$<STREQUAL:${layer},games>,-O1,-O0>)
  add_test(NAME ${layer} COMMAND ${layer}_tests --gtest_brief=1)
  set_tests_properties(${layer} PROPERTIES TIMEOUT 600)
endforeach()

add_subdirectory(fuzz)

# Plug-ins for the tests that drive the program.
foreach(plugin strategies actors concurrent games designs secrets twins older_names losable other_version undefined_symbol)
  dicegame_add_plugin(test_${plugin} players/${plugin}.cpp)
  target_link_libraries(test_${plugin} PRIVATE dicegame_settings)
  target_compile_options(test_${plugin} PRIVATE -O0)
endforeach()

dicegame_add_plugin(starter_game ${PROJECT_SOURCE_DIR}/examples/starters/game.cpp)
target_link_libraries(starter_game PRIVATE dicegame_settings)
dicegame_add_plugin(lab ${PROJECT_SOURCE_DIR}/examples/actor/lab.cpp)
target_link_libraries(lab PRIVATE dicegame_settings)
target_compile_options(lab PRIVATE -O0)

# What users wrote against each release must still build.
dicegame_add_plugin(released_plugin released/1.0.0/plugin.cpp)
dicegame_add_plugin(released_voyage released/1.1.0/voyage.cpp)
dicegame_add_plugin(released_actors released/1.1.0/actors.cpp)
dicegame_add_plugin(released_heist released/1.2.0/heist.cpp)
add_executable(released_program released/1.0.0/linked.cpp)
add_executable(released_tester released/1.2.0/linked.cpp)
target_link_libraries(released_program PRIVATE dicegame::dicegame)
target_link_libraries(released_tester PRIVATE dicegame::dicegame)
foreach(target released_plugin released_voyage released_actors released_heist released_program released_tester)
  target_compile_options(${target} PRIVATE -O0 -Wall -Wextra $<$<BOOL:${DICEGAME_WERROR}>:-Werror>)
endforeach()
