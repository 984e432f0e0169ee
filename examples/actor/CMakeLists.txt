cmake_minimum_required(VERSION 3.25)
project(my_actors CXX)

find_package(dicegame REQUIRED)
dicegame_add_plugin(racer racer.cpp)
dicegame_add_plugin(learner learner.cpp)

find_package(GTest)
if(GTest_FOUND)
  add_executable(steady_test steady_test.cpp)
  target_link_libraries(steady_test PRIVATE dicegame::dicegame GTest::gtest_main)
endif()
