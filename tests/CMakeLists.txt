# Every test_*.c is one cmocka program, and every bench/bench_*.c one benchmark. The other sources
# here are their shared support.

file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "test_*.c")
file(GLOB benchmarks CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "bench/bench_*.c")
file(GLOB_RECURSE support CONFIGURE_DEPENDS "*.c" "*.cpp")
list(FILTER support EXCLUDE REGEX "/(test|bench)_[^/]*$")
list(FILTER support EXCLUDE REGEX "/tests/cross/|/main\\.c$")

add_library(citybake_test_support STATIC ${support})
citybake_compile_options(citybake_test_support)
citybake_layer_view(tests view)
target_include_directories(citybake_test_support PUBLIC "${view}")
target_link_libraries(citybake_test_support PUBLIC
    citybake_cli citybake_dep_cmocka citybake_dep_cjson citybake_dep_recast citybake_dep_detour
    citybake_dep_embree citybake_dep_stb citybake_dep_lz4 citybake_dep_meshoptimizer OpenMP::OpenMP_C)
target_compile_definitions(citybake_test_support PUBLIC
    CB_TEST_COMMAND="$<TARGET_FILE:citybake_command>" CB_TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Linking the tools into every test is a third of a build with the usual linker.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=mold CITYBAKE_HAS_MOLD)

function(citybake_test_program name source)
    add_executable(${name} ${source})
    citybake_compile_options(${name})
    target_link_libraries(${name} PRIVATE citybake_test_support)
    add_dependencies(${name} citybake_command)
    if(CITYBAKE_HAS_MOLD)
        target_link_options(${name} PRIVATE -fuse-ld=mold)
    endif()
endfunction()

foreach(source IN LISTS tests)
    string(REGEX REPLACE "test_([^/]*)\\.c$" "\\1" name "${source}")
    string(REPLACE "/" "_" name "${name}")
    citybake_test_program(test_${name} ${source})
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()

set_tests_properties(runtime_failures PROPERTIES COST 60) # The longest starts first.

foreach(source IN LISTS benchmarks)
    get_filename_component(name "${source}" NAME_WE)
    citybake_test_program(${name} ${source})
    # A build that is not optimised has nothing to measure.
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL $<CONFIG:Debug>)
endforeach()

# It records the rays of a real build.
target_link_options(bench_light PRIVATE
    "LINKER:--wrap=cb_rays_first_faces,--wrap=cb_rays_blocked"
    "LINKER:--wrap=cb_rays_blocked_batch,--wrap=cb_rays_destroy")

# scripts/cross compares what it prints here and on other platforms.
citybake_test_program(cross_digest cross/digest.c)

# Only the preset `fuzz` can link it, but the lint needs to know how it is compiled.
citybake_test_program(fuzz fuzz/main.c)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(fuzz PROPERTIES EXCLUDE_FROM_ALL ON)

# Each release's program, as it was written then, with today's headers and shared library.
file(GLOB programs CONFIGURE_DEPENDS "compat/*/program/main.c")
foreach(main IN LISTS programs)
    string(REGEX MATCH "^(.*/([^/]*))/program/main.c$" matched "${main}")
    set(name compat_program_${CMAKE_MATCH_2})
    set(release "${CMAKE_MATCH_1}")
    file(GLOB sources "${release}/program/*.c")
    add_executable(${name} ${sources})
    citybake_compile_options(${name})
    target_link_libraries(${name} PRIVATE citybake::shared m)
    add_test(NAME ${name} COMMAND ${name} "${release}/world" "${release}/saves")
endforeach()

add_subdirectory(system)
add_subdirectory(web)
