# Defines merels::merels (shared) and merels::static. Cargo does the building.
cmake_minimum_required(VERSION 3.20)

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../../Cargo.toml" version_line REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(merels VERSION ${version} LANGUAGES C)

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

find_program(MERELS_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin")
if(NOT MERELS_CARGO)
    message(FATAL_ERROR "merels is built with cargo: install Rust from https://rustup.rs")
endif()
set(MERELS_RUST_TARGET "" CACHE STRING "The Rust target to cross-compile for, if it does not follow from the toolchain")
set(MERELS_CARGO_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
include(cmake/rustTargets.cmake)

# Cargo calls the library merels_c. A Windows import library has its DLL's name inside it, so
# there the files keep that name.
set(staged "${CMAKE_CURRENT_BINARY_DIR}/lib")
set(stem merels)
set(MERELS_SYSTEM_LIBS pthread dl m)
if(WIN32)
    set(stem merels_c)
    set(MERELS_SYSTEM_LIBS ntdll userenv ws2_32 dbghelp)
    set(MERELS_SHARED_FILE merels_c.dll)
    set(MERELS_LINKED_FILE "${CMAKE_IMPORT_LIBRARY_PREFIX}merels_c.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
    set(MERELS_SHARED_DIR "${CMAKE_INSTALL_BINDIR}")
else()
    set(MERELS_SHARED_FILE "libmerels${CMAKE_SHARED_LIBRARY_SUFFIX}")
    set(MERELS_LINKED_FILE "${MERELS_SHARED_FILE}")
    set(MERELS_SHARED_DIR "${CMAKE_INSTALL_LIBDIR}")
endif()
if(ANDROID)
    set(MERELS_SYSTEM_LIBS dl log m)
endif()
set(MERELS_STATIC_FILE "${CMAKE_STATIC_LIBRARY_PREFIX}${stem}${CMAKE_STATIC_LIBRARY_SUFFIX}")

# Leaving out the rlib lets cargo optimise across crates.
set(build "${MERELS_CARGO}" rustc --profile c --locked --lib --crate-type cdylib,staticlib
    --manifest-path "${CMAKE_CURRENT_SOURCE_DIR}/Cargo.toml" --target-dir "${MERELS_CARGO_DIR}")
set(commands "")
set(folders "")
foreach(target IN LISTS rust_targets)
    list(APPEND commands COMMAND ${CMAKE_COMMAND} -E env ${cargo_environment} ${build} --target ${target})
    list(APPEND folders "${MERELS_CARGO_DIR}/${target}/c")
endforeach()
if(NOT rust_targets)
    set(commands COMMAND ${CMAKE_COMMAND} -E env ${cargo_environment} ${build})
    set(folders "${MERELS_CARGO_DIR}/c")
endif()

set(files ${MERELS_SHARED_FILE} ${MERELS_LINKED_FILE} ${MERELS_STATIC_FILE})
list(REMOVE_DUPLICATES files)
list(TRANSFORM files PREPEND "${staged}/" OUTPUT_VARIABLE products)
list(LENGTH folders architectures)
foreach(file IN LISTS files)
    string(REPLACE ${stem} merels_c cargo_file ${file})
    list(TRANSFORM folders APPEND "/${cargo_file}" OUTPUT_VARIABLE built)
    if(architectures GREATER 1)
        list(APPEND commands COMMAND lipo -create ${built} -output "${staged}/${file}")
    else()
        list(APPEND commands COMMAND ${CMAKE_COMMAND} -E copy_if_different ${built} "${staged}/${file}")
    endif()
endforeach()
set(shared "${staged}/${MERELS_SHARED_FILE}")
if(WIN32)
    # C# and Dart load the library at run time, by one name on every system.
    list(APPEND commands COMMAND ${CMAKE_COMMAND} -E copy_if_different "${shared}" "${staged}/libmerels.dll")
    list(APPEND shared "${staged}/libmerels.dll")
    list(APPEND products "${staged}/libmerels.dll")
endif()
file(MAKE_DIRECTORY "${staged}")

# An output that never exists makes this run every time, since cargo knows what is out of date.
set_source_files_properties(ask_cargo PROPERTIES SYMBOLIC TRUE)
add_custom_command(OUTPUT ask_cargo COMMAND ${CMAKE_COMMAND} -E true)
add_custom_command(OUTPUT ${products} DEPENDS ask_cargo ${commands} USES_TERMINAL VERBATIM)
add_custom_target(merels_cargo ALL DEPENDS ${products})

set(MERELS_INCLUDE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/include")
set(MERELS_LIBRARY_PATH "${staged}")
set(MERELS_SHARED_PATH "${staged}")
set(MERELS_SCOPE GLOBAL)
include(cmake/merelsTargets.cmake)
add_dependencies(merels::merels merels_cargo)
add_dependencies(merels::static merels_cargo)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/merels")
configure_package_config_file(cmake/merelsConfig.cmake.in merelsConfig.cmake
    INSTALL_DESTINATION "${package_dir}"
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR MERELS_SHARED_DIR)
# Every later release keeps what an earlier one offered.
write_basic_package_version_file(merelsConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

# Relative to the file itself, since `cmake --install --prefix` comes after this runs.
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN MERELS_SYSTEM_LIBS " -l" pc_system_libs)
configure_file(cmake/merels.pc.in merels.pc @ONLY)

install(FILES include/merels.h include/merels.hpp DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES ../../crates/merels-api/schema.json DESTINATION "${CMAKE_INSTALL_DATADIR}/merels")
install(FILES ../../LICENSE-APACHE ../../LICENSE-MIT THIRD-PARTY-NOTICES.txt
    DESTINATION "${CMAKE_INSTALL_DATADIR}/licenses/merels")
install(PROGRAMS ${shared} DESTINATION "${MERELS_SHARED_DIR}")
list(REMOVE_ITEM products ${shared})
install(FILES ${products} DESTINATION "${CMAKE_INSTALL_LIBDIR}")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/merels.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES
    cmake/merelsTargets.cmake
    "${CMAKE_CURRENT_BINARY_DIR}/merelsConfig.cmake"
    "${CMAKE_CURRENT_BINARY_DIR}/merelsConfigVersion.cmake"
    DESTINATION "${package_dir}")
