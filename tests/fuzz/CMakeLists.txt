add_library(fuzz_readers STATIC binary_readers.cpp config_readers.cpp formats_readers.cpp)
target_link_libraries(fuzz_readers PUBLIC dicegame_config dicegame_formats CAF::core)
target_compile_options(fuzz_readers PRIVATE -O1)

add_executable(fuzz_tests cases_test.cpp)
target_link_libraries(fuzz_tests PRIVATE fuzz_readers GTest::gtest_main)
target_compile_definitions(fuzz_tests PRIVATE DICEGAME_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_test(NAME fuzz_cases COMMAND fuzz_tests --gtest_brief=1)

if(DICEGAME_FUZZ)
  add_executable(fuzzer fuzzer.cpp)
  target_link_libraries(fuzzer PRIVATE fuzz_readers)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
