# Builds for Windows what the runtime and its tests link, from the source packages that
# scripts/cross unpacks in SOURCES. The headers of Detour, xxHash and stb are under HEADERS.
cmake_minimum_required(VERSION 3.21)
project(citybake_windows_libraries LANGUAGES C CXX)

add_library(Detour STATIC detour_stand_in.cpp)
target_include_directories(Detour PRIVATE "${HEADERS}/recastnavigation")

add_library(lz4 STATIC "${SOURCES}/lz4/lib/lz4.c" "${SOURCES}/lz4/lib/lz4hc.c")

add_library(cjson STATIC "${SOURCES}/cjson/cJSON.c")
target_compile_definitions(cjson PRIVATE CJSON_HIDE_SYMBOLS)

add_library(cmocka STATIC "${SOURCES}/cmocka/src/cmocka.c")
target_include_directories(cmocka PRIVATE "${SOURCES}/cmocka/include")
target_compile_definitions(cmocka PRIVATE
    HAVE_SIGNAL_H HAVE_INTTYPES_H HAVE_STRINGS_H HAVE_GCC_THREAD_LOCAL_STORAGE _GNU_SOURCE)

file(CONFIGURE OUTPUT stb.c CONTENT "#include <stb_image_write.h>\n")
add_library(stb STATIC "${PROJECT_BINARY_DIR}/stb.c")
target_include_directories(stb PRIVATE "${HEADERS}/stb")
target_compile_definitions(stb PRIVATE STB_IMAGE_WRITE_IMPLEMENTATION)

install(TARGETS Detour lz4 cjson cmocka stb)
install(DIRECTORY "${HEADERS}/recastnavigation" "${HEADERS}/stb" TYPE INCLUDE)
install(FILES "${HEADERS}/xxhash.h" "${SOURCES}/lz4/lib/lz4.h" "${SOURCES}/lz4/lib/lz4hc.h"
              "${SOURCES}/cmocka/include/cmocka.h" TYPE INCLUDE)
install(FILES "${SOURCES}/cjson/cJSON.h" DESTINATION include/cjson)
