# The runtime's tests in a cross build, which has none of the tools. scripts/cross runs them.

citybake_find(cjson HEADER cjson/cJSON.h LIBRARY cjson PACKAGE libcjson-dev)
citybake_find(stb HEADER stb_image_write.h SUFFIXES stb LIBRARY stb PACKAGE libstb-dev)

# Lists the sources that match, from the top of the tree.
function(citybake_glob result)
    list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
    set(${result} ${files} PARENT_SCOPE)
endfunction()

citybake_glob(sources tests/base/*.c tests/streaming/*.c tests/svo/*.c tests/runtime/*.c
    tests/compat/*/program/*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
set(tests ${sources})
list(FILTER tests INCLUDE REGEX "/test_[^/]*$")
list(REMOVE_ITEM sources ${tests})

# The tests of base's files for the tools, and the one that compares casts with Embree's.
citybake_glob(left_out tests/base/test_encoding.c tests/base/test_file.c tests/base/test_number.c
    tests/base/test_text.c tests/runtime/collision/placed.c tests/runtime/collision/test_references.c
    tests/support/schema.c)

# What the tests borrow of the tools: some writers of formats, and the game that plays scenarios.
citybake_glob(borrowed tests/support/*.c tests/builders/nav/site.c tests/builders/texture/pictures.c
    builders/collision/soup.c builders/collision/tree.c builders/light/write.c
    builders/package/chunk_list.c builders/package/pack.c builders/pipeline/output.c
    inspect/sources/nav_source.c
    builders/scene/json*.c builders/scene/keys.c builders/scene/life_keys.c builders/scene/unknown.c
    builders/scene/intern.c inspect/simulate/*.c inspect/stream/disk.c inspect/stream/itinerary.c)
get_property(tool_support GLOBAL PROPERTY CITYBAKE_TOOL_SUPPORT)
list(APPEND sources ${borrowed} ${tool_support} tools.c)
list(FILTER sources EXCLUDE REGEX "/inspect/simulate/(.*still|trace|tally)\\.c$")
list(REMOVE_ITEM sources ${left_out})
list(REMOVE_ITEM tests ${left_out})
if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/tests/support/spawn\\.c$")
    list(APPEND sources windows/posix.c windows/spawn.c)
endif()

add_library(citybake_test_support STATIC ${sources})
citybake_compile_options(citybake_test_support)
target_include_directories(citybake_test_support PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(citybake_test_support PUBLIC
    citybake_static citybake_dep_cmocka citybake_dep_cjson citybake_dep_lz4 citybake_dep_stb)
target_compile_options(citybake_test_support PUBLIC -fopenmp)
target_link_options(citybake_test_support PUBLIC -fopenmp)
target_compile_definitions(citybake_test_support PUBLIC
    CB_TEST_COMMAND="${CITYBAKE_HOST_BUILD}/citybake" CB_TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(WIN32)
    target_compile_definitions(citybake_test_support PUBLIC CJSON_HIDE_SYMBOLS)
    target_compile_options(citybake_test_support PUBLIC -include tests/cross/windows/posix.h)
    target_link_libraries(citybake_test_support PUBLIC pthread)
    # Its reads and writes pass a size_t where Windows takes 32 bits. The tests' files are small.
    set_source_files_properties("${PROJECT_SOURCE_DIR}/base/file.c" PROPERTIES
        COMPILE_OPTIONS -Wno-conversion)
endif()

function(citybake_test_program name source)
    add_executable(${name} ${source})
    citybake_compile_options(${name})
    target_link_libraries(${name} PRIVATE citybake_test_support)
endfunction()

foreach(source IN LISTS tests)
    file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}/tests" "${source}")
    string(REGEX REPLACE "test_([^/]*)\\.c$" "\\1" name "${name}")
    string(REPLACE "/" "_" name "${name}")
    citybake_test_program(test_${name} ${source})
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 1800)
endforeach()

citybake_test_program(cross_digest digest.c)
add_test(NAME same_answers COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/test_same_answers.sh"
    "${CITYBAKE_HOST_BUILD}" "${CITYBAKE_HOST_BUILD}/cross-cache" ${CMAKE_CROSSCOMPILING_EMULATOR}
    $<TARGET_FILE:cross_digest>)

if(WIN32)
    foreach(kind static shared)
        add_executable(find_route_${kind} "${PROJECT_SOURCE_DIR}/examples/find_route.c")
        citybake_compile_options(find_route_${kind})
        target_link_libraries(find_route_${kind} PRIVATE citybake::${kind})
    endforeach()
    add_test(NAME dll COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/test_dll.sh"
        "${CITYBAKE_HOST_BUILD}" "${PROJECT_BINARY_DIR}" "${CMAKE_OBJDUMP}")
endif()
