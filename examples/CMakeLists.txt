# A game's build, in small. Copy this folder anywhere, then:
#   cmake -B build -DCMAKE_PREFIX_PATH=<where Citybake is installed> && cmake --build build
cmake_minimum_required(VERSION 3.21)
project(citybake_examples LANGUAGES C)

if(NOT TARGET citybake::citybake) # It is there already after add_subdirectory or FetchContent.
    find_package(citybake 0.1 REQUIRED)
endif()

add_executable(find_route find_route.c)
target_link_libraries(find_route PRIVATE citybake::citybake)

add_executable(fly_path fly_path.c)
target_link_libraries(fly_path PRIVATE citybake::citybake)

add_executable(game game.c)
target_link_libraries(game PRIVATE citybake::citybake $<$<NOT:$<C_COMPILER_ID:MSVC>>:m>)
