# The examples, against an installed copy: cmake -S . -B build -DCMAKE_PREFIX_PATH=DIR
cmake_minimum_required(VERSION 3.20)
project(merels_examples LANGUAGES C CXX)

if(NOT TARGET merels::merels)
    find_package(merels 0.2 REQUIRED)
endif()

add_executable(tap_game tap_game.c)
target_link_libraries(tap_game merels::merels)

add_executable(match match.cpp)
target_compile_features(match PRIVATE cxx_std_17)
target_link_libraries(match merels::static)
