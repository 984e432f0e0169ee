# The yardsticks are built as their author would build them: for this very CPU.
foreach(yardstick plain_loop plain_cases plain_turn_games value_iteration)
  add_executable(${yardstick} ${yardstick}.cpp)
  target_compile_features(${yardstick} PRIVATE cxx_std_20)
  target_compile_options(${yardstick} PRIVATE -O3 -march=native -Wall -Wextra $<$<BOOL:${DICEGAME_WERROR}>:-Werror>)
  set_target_properties(${yardstick} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
endforeach()

target_link_libraries(plain_turn_games PRIVATE dicegame_settings)

add_executable(random_bits random_bits.cpp)
target_link_libraries(random_bits PRIVATE dicegame_games)

dicegame_add_plugin(cautious ${PROJECT_SOURCE_DIR}/examples/strategy/cautious.cpp)
dicegame_add_plugin(runaway ${PROJECT_SOURCE_DIR}/examples/recipes/runaway.cpp)

add_custom_target(benchmark DEPENDS dicegame_program plain_loop plain_cases plain_turn_games value_iteration
                                    random_bits cautious runaway)
