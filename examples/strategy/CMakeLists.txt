cmake_minimum_required(VERSION 3.25)
project(my_strategies CXX)

find_package(dicegame REQUIRED)
dicegame_add_plugin(cautious cautious.cpp)
dicegame_add_plugin(best_of_two best_of_two.cpp)
