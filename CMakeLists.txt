cmake_minimum_required(VERSION 3.21)
project(citybake VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "World-build pipeline and navigation runtime for open-world games")

option(CITYBAKE_TOOLS "Build the builders and the citybake command" ${PROJECT_IS_TOP_LEVEL})
option(CITYBAKE_TESTS "Build the tests and benchmarks (needs the tools)" ${PROJECT_IS_TOP_LEVEL})
option(CITYBAKE_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(CITYBAKE_WERROR "Treat warnings as errors" OFF)
set(CITYBAKE_HOST_BUILD "" CACHE PATH
    "In a cross build: this machine's own build, whose command bakes for the runtime's tests")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/BotFiles.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)
include(cmake/Runtime.cmake)
include(cmake/Viewer.cmake)
include(cmake/Web.cmake)

citybake_layer(base RUNTIME LIBRARIES citybake_dep_xxhash
    FOR_TOOLS encoding.c file.c number.c text.c)
citybake_layer(streaming RUNTIME USES base LIBRARIES citybake_dep_lz4)
citybake_layer(svo RUNTIME USES base)
citybake_layer(runtime RUNTIME USES streaming svo LIBRARIES citybake_dep_detour citybake_dep_lz4)
citybake_runtime_libraries(base streaming svo runtime)

if(CITYBAKE_TOOLS)
    citybake_tool_support()
    citybake_layer(navgen USES runtime LIBRARIES citybake_dep_recast)
    file(SHA256 "${CITYBAKE_RECAST_LIBRARY}" recast_hash)
    target_compile_definitions(citybake_navgen PRIVATE CB_RECAST_HASH="${recast_hash}")
    citybake_layer(builders USES navgen LIBRARIES citybake_dep_meshoptimizer citybake_dep_embree
        citybake_dep_cjson citybake_dep_assimp citybake_dep_stb citybake_dep_lz4 OpenMP::OpenMP_C)
    file(SHA256 "${CITYBAKE_STB_LIBRARY}" stb_hash)
    set_source_files_properties(builders/texture/texture.c PROPERTIES
        COMPILE_DEFINITIONS CB_STB_HASH="${stb_hash}")
    citybake_layer(inspect USES builders LIBRARIES citybake_dep_cjson citybake_dep_stb OpenMP::OpenMP_C)
    citybake_embed_web(citybake_inspect report)
    citybake_layer(fixtures USES base LIBRARIES citybake_dep_cjson citybake_dep_stb)
    citybake_embed_bot_files(citybake_fixtures)
    citybake_layer(cli USES inspect fixtures LIBRARIES citybake_dep_cjson)
    citybake_add_viewer()

    add_executable(citybake_command cli/main.c)
    citybake_compile_options(citybake_command)
    target_link_libraries(citybake_command PRIVATE citybake_cli)
    set_target_properties(citybake_command PROPERTIES OUTPUT_NAME citybake)
endif()

if(CITYBAKE_TOOLS AND CITYBAKE_TESTS)
    enable_testing()
    add_subdirectory(examples)
    citybake_compile_options(find_route)
    citybake_compile_options(fly_path)
    citybake_compile_options(game)
    add_subdirectory(tests)
endif()

if(CITYBAKE_HOST_BUILD)
    enable_testing()
    add_subdirectory(tests/cross)
endif()

if(CITYBAKE_INSTALL)
    include(cmake/Install.cmake)
endif()
