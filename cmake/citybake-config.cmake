# find_package(citybake [COMPONENTS static shared]) defines:
#   citybake::shared
#   citybake::static    if the LZ4 and Detour libraries that it links are found
#   citybake::citybake  the static one, unless BUILD_SHARED_LIBS is on or only `shared` is asked for

include("${CMAKE_CURRENT_LIST_DIR}/citybake-shared.cmake")
set(citybake_shared_FOUND TRUE)

find_library(CITYBAKE_LZ4_LIBRARY lz4)
find_library(CITYBAKE_DETOUR_LIBRARY Detour)
set(citybake_static_FOUND FALSE)
if(CITYBAKE_LZ4_LIBRARY AND CITYBAKE_DETOUR_LIBRARY)
    if(NOT TARGET citybake::static)
        add_library(citybake_dep_lz4 UNKNOWN IMPORTED)
        add_library(citybake_dep_detour UNKNOWN IMPORTED)
        set_property(TARGET citybake_dep_lz4 PROPERTY IMPORTED_LOCATION "${CITYBAKE_LZ4_LIBRARY}")
        set_property(TARGET citybake_dep_detour PROPERTY
            IMPORTED_LOCATION "${CITYBAKE_DETOUR_LIBRARY}")
        include("${CMAKE_CURRENT_LIST_DIR}/citybake-static.cmake")
    endif()
    set(citybake_static_FOUND TRUE)
endif()

set(_citybake_default static)
if(BUILD_SHARED_LIBS OR "${citybake_FIND_COMPONENTS}" STREQUAL "shared")
    set(_citybake_default shared)
endif()
set(citybake_FIND_REQUIRED_${_citybake_default} TRUE)

foreach(_citybake_kind IN LISTS citybake_FIND_COMPONENTS _citybake_default)
    if(citybake_FIND_REQUIRED_${_citybake_kind} AND NOT citybake_${_citybake_kind}_FOUND)
        set(citybake_FOUND FALSE)
        string(CONCAT citybake_NOT_FOUND_MESSAGE
            "The component '${_citybake_kind}' is not available. There are two: 'shared', and "
            "'static', which needs the LZ4 and Detour libraries (liblz4-dev and librecast-dev).")
        return()
    endif()
endforeach()

if(NOT TARGET citybake::citybake)
    add_library(citybake::citybake INTERFACE IMPORTED)
    set_property(TARGET citybake::citybake PROPERTY
        INTERFACE_LINK_LIBRARIES citybake::${_citybake_default})
endif()
