# Builds every example against an installed dicegame. Each folder also builds by itself.
cmake_minimum_required(VERSION 3.25)
project(dicegame_examples CXX)

add_subdirectory(strategy)
add_subdirectory(actor)
add_subdirectory(linked)
