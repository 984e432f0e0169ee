cmake_minimum_required(VERSION 3.25)
project(my_program CXX)

find_package(dicegame REQUIRED)
add_executable(duel duel.cpp)
target_link_libraries(duel PRIVATE dicegame::dicegame)
