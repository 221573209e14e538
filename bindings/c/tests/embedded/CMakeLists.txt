# Builds the examples with merels as part of the project, by FetchContent or add_subdirectory.
cmake_minimum_required(VERSION 3.20)
project(embedded LANGUAGES C CXX)

if(FETCH)
    include(FetchContent)
    FetchContent_Declare(merels SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../../../..")
    FetchContent_MakeAvailable(merels)
else()
    add_subdirectory(../.. merels)
endif()
add_subdirectory(../../examples examples)
