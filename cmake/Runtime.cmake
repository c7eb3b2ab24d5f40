# libcitybake, static and shared, from the objects of the runtime's layers.

# What the Detour shim needs beyond C's own libraries. Naming them lets a C compiler link a game.
set(CITYBAKE_SYSTEM_LIBRARIES ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER CITYBAKE_SYSTEM_LIBRARIES INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(REMOVE_DUPLICATES CITYBAKE_SYSTEM_LIBRARIES)

find_package(Threads REQUIRED)
if(CMAKE_THREAD_LIBS_INIT) # Empty where the C library has threads itself.
    list(APPEND CITYBAKE_SYSTEM_LIBRARIES pthread)
endif()

# Writes a module-definition file that exports each function that the headers mark with CB_API.
function(citybake_list_exports file)
    file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/citybake/*.h")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    set(names "")
    foreach(header IN LISTS headers)
        file(READ "${header}" text)
        string(REGEX MATCHALL "\nCB_API [^;(]*" declarations "${text}")
        list(TRANSFORM declarations REPLACE ".*[ *\n]" "")
        list(APPEND names ${declarations})
    endforeach()
    list(JOIN names "\n" names)
    file(CONFIGURE OUTPUT "${file}" CONTENT "EXPORTS\n@names@\n" @ONLY)
endfunction()

function(citybake_runtime_libraries)
    list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:citybake_\\0>" OUTPUT_VARIABLE objects)
    add_library(citybake_static STATIC ${objects})
    add_library(citybake_shared SHARED ${objects})
    foreach(kind static shared)
        set_target_properties(citybake_${kind} PROPERTIES
            OUTPUT_NAME citybake EXPORT_NAME ${kind} LINKER_LANGUAGE CXX)
        target_include_directories(citybake_${kind} INTERFACE
            "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
        target_link_libraries(citybake_${kind} PRIVATE
            citybake_dep_lz4 citybake_dep_detour ${CITYBAKE_SYSTEM_LIBRARIES})
        add_library(citybake::${kind} ALIAS citybake_${kind})
    endforeach()
    set_target_properties(citybake_shared PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

    if(WIN32)
        citybake_list_exports("${PROJECT_BINARY_DIR}/citybake.def")
        target_sources(citybake_shared PRIVATE "${PROJECT_BINARY_DIR}/citybake.def")
    endif()
    if(MSVC) # The DLL's import library takes the plain name.
        set_target_properties(citybake_static PROPERTIES OUTPUT_NAME citybake_static)
    elseif(UNIX AND NOT APPLE)
        # Hidden visibility covers our own code; this covers a static Detour or LZ4.
        target_link_options(citybake_shared PRIVATE LINKER:--exclude-libs,ALL)
    endif()

    if(BUILD_SHARED_LIBS)
        add_library(citybake::citybake ALIAS citybake_shared)
    else()
        add_library(citybake::citybake ALIAS citybake_static)
    endif()
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT CITYBAKE_INSTALL) # A game builds only the one it links.
        set_target_properties(citybake_static citybake_shared PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()
