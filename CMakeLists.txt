# Lets FetchContent and add_subdirectory take the whole repository.
cmake_minimum_required(VERSION 3.20)
project(merels_root LANGUAGES C)
add_subdirectory(bindings/c)
