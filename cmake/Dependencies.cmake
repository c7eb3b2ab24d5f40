# Finds each library by its header and file. Debian ships several of them without a CMake or
# pkg-config file, so this is the one way that works for both its packages and upstream builds.

function(citybake_find name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "HEADER;LIBRARY;PACKAGE" "SUFFIXES")
    string(TOUPPER "CITYBAKE_${name}" prefix)
    find_path(${prefix}_INCLUDE_DIR ${ARG_HEADER} PATH_SUFFIXES ${ARG_SUFFIXES})
    if(ARG_LIBRARY)
        find_library(${prefix}_LIBRARY ${ARG_LIBRARY})
    endif()
    if(NOT ${prefix}_INCLUDE_DIR OR (ARG_LIBRARY AND NOT ${prefix}_LIBRARY))
        message(FATAL_ERROR "Citybake needs ${name}. Install ${ARG_PACKAGE} (its Debian name), "
                            "or add the library's prefix to CMAKE_PREFIX_PATH.")
    endif()
    add_library(citybake_dep_${name} INTERFACE IMPORTED)
    target_include_directories(citybake_dep_${name} INTERFACE "${${prefix}_INCLUDE_DIR}")
    if(ARG_LIBRARY)
        target_link_libraries(citybake_dep_${name} INTERFACE "${${prefix}_LIBRARY}")
    endif()
endfunction()

citybake_find(xxhash HEADER xxhash.h PACKAGE libxxhash-dev)
citybake_find(lz4 HEADER lz4.h LIBRARY lz4 PACKAGE liblz4-dev)
citybake_find(detour HEADER DetourNavMesh.h SUFFIXES recastnavigation LIBRARY Detour
              PACKAGE librecast-dev)

if(CITYBAKE_TOOLS)
    find_package(OpenMP REQUIRED COMPONENTS C)
    citybake_find(recast HEADER Recast.h SUFFIXES recastnavigation LIBRARY Recast
                  PACKAGE librecast-dev)
    citybake_find(cjson HEADER cjson/cJSON.h LIBRARY cjson PACKAGE libcjson-dev)
    citybake_find(assimp HEADER assimp/cimport.h LIBRARY assimp PACKAGE libassimp-dev)
    citybake_find(meshoptimizer HEADER meshoptimizer.h LIBRARY meshoptimizer
                  PACKAGE libmeshoptimizer-dev)
    citybake_find(stb HEADER stb_image_write.h SUFFIXES stb LIBRARY stb PACKAGE libstb-dev)
    find_path(CITYBAKE_EMBREE_4_INCLUDE_DIR embree4/rtcore.h)
    if(CITYBAKE_EMBREE_4_INCLUDE_DIR)
        citybake_find(embree HEADER embree4/rtcore.h LIBRARY embree4 PACKAGE libembree-dev)
        target_compile_definitions(citybake_dep_embree INTERFACE CB_EMBREE_4)
    else()
        citybake_find(embree HEADER embree3/rtcore.h LIBRARY embree3 PACKAGE libembree-dev)
    endif()
endif()

if((CITYBAKE_TOOLS AND CITYBAKE_TESTS) OR CITYBAKE_HOST_BUILD)
    citybake_find(cmocka HEADER cmocka.h LIBRARY cmocka PACKAGE libcmocka-dev)
endif()
