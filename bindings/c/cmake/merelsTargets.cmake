# The two targets, for the build tree and for an installed copy alike.
if(TARGET merels::merels)
    return()
endif()

add_library(merels::merels SHARED IMPORTED ${MERELS_SCOPE})
set_target_properties(merels::merels PROPERTIES
    IMPORTED_LOCATION "${MERELS_SHARED_PATH}/${MERELS_SHARED_FILE}"
    IMPORTED_IMPLIB "${MERELS_LIBRARY_PATH}/${MERELS_LINKED_FILE}"
    INTERFACE_INCLUDE_DIRECTORIES "${MERELS_INCLUDE_PATH}")

add_library(merels::static STATIC IMPORTED ${MERELS_SCOPE})
set_target_properties(merels::static PROPERTIES
    IMPORTED_LOCATION "${MERELS_LIBRARY_PATH}/${MERELS_STATIC_FILE}"
    INTERFACE_LINK_LIBRARIES "${MERELS_SYSTEM_LIBS}"
    INTERFACE_INCLUDE_DIRECTORIES "${MERELS_INCLUDE_PATH}")

# CMake gives a program the library's folder as an rpath only if it knows the name that is linked in.
if(APPLE)
    set_target_properties(merels::merels PROPERTIES IMPORTED_SONAME "@rpath/${MERELS_SHARED_FILE}")
elseif(NOT WIN32)
    set_target_properties(merels::merels PROPERTIES IMPORTED_SONAME "${MERELS_SHARED_FILE}")
endif()
if(ANDROID)
    # A library that takes this one in needs pages of 16 kB too.
    set_target_properties(merels::static PROPERTIES INTERFACE_LINK_OPTIONS "LINKER:-z,max-page-size=16384")
endif()
