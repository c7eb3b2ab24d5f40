# Each top-level folder is a target that can include only the folders it is declared to use.

function(citybake_compile_options target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_EXTENSIONS OFF CXX_STANDARD 17 CXX_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
        POSITION_INDEPENDENT_CODE ON)
    target_compile_definitions(${target} PRIVATE CB_VERSION_TEXT="${PROJECT_VERSION}")
    if(NOT MSVC)
        # Fused multiplies would make baked bytes depend on the processor, and a game's own
        # -ffast-math would remove the checks for NaN.
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wconversion -Wshadow -fno-fast-math -ffp-contract=off -fno-math-errno
            $<$<BOOL:${CITYBAKE_WERROR}>:-Werror>)
        target_compile_definitions(${target} PRIVATE _DEFAULT_SOURCE _FILE_OFFSET_BITS=64)
    endif()
    if(MINGW)
        # Microsoft's older printf lacks %zu, and leaves a full buffer without its zero.
        target_compile_definitions(${target} PRIVATE __USE_MINGW_ANSI_STDIO=1)
        # mingw-w64's isfinite and isnan set this off for every double.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
endfunction()

# Includes are spelled from the root ("base/hash.h"), but the root is never an include path: each
# layer offers a folder that holds only a link to itself. Where links cannot be made, the root
# stands in and the rule goes unchecked.
function(citybake_layer_view name result)
    set(view "${PROJECT_BINARY_DIR}/layers/${name}")
    file(MAKE_DIRECTORY "${view}")
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${name}" "${view}/${name}" RESULT failed SYMBOLIC)
    if(failed)
        set(view "${PROJECT_SOURCE_DIR}")
    endif()
    set(${result} "${view}" PARENT_SCOPE)
endfunction()

# A RUNTIME layer is compiled once, for both the static and the shared libcitybake. Its files that
# FOR_TOOLS names stay out of those, and go to citybake_tool_support.
function(citybake_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "RUNTIME" "" "USES;LIBRARIES;FOR_TOOLS")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*.c" "${name}/*.cpp")
    list(FILTER sources EXCLUDE REGEX "/cli/main\\.c$")
    set(target citybake_${name})
    if(ARG_RUNTIME)
        list(TRANSFORM ARG_FOR_TOOLS PREPEND "${PROJECT_SOURCE_DIR}/${name}/")
        list(REMOVE_ITEM sources ${ARG_FOR_TOOLS})
        set_property(GLOBAL APPEND PROPERTY CITYBAKE_TOOL_SUPPORT ${ARG_FOR_TOOLS})
        add_library(${target} OBJECT ${sources})
    else()
        add_library(${target} STATIC ${sources})
        target_link_libraries(${target} PUBLIC citybake_tool_support)
    endif()
    citybake_compile_options(${target})
    citybake_layer_view(${name} view)
    target_include_directories(${target} PUBLIC "${view}" "${PROJECT_SOURCE_DIR}/include")
    list(TRANSFORM ARG_USES PREPEND citybake_)
    target_link_libraries(${target} PUBLIC ${ARG_USES} PRIVATE ${ARG_LIBRARIES})
endfunction()

# What only the tools need of the runtime's layers.
function(citybake_tool_support)
    get_property(sources GLOBAL PROPERTY CITYBAKE_TOOL_SUPPORT)
    add_library(citybake_tool_support STATIC ${sources})
    citybake_compile_options(citybake_tool_support)
    target_include_directories(citybake_tool_support PRIVATE
        $<TARGET_PROPERTY:citybake_base,INTERFACE_INCLUDE_DIRECTORIES>)
    target_link_libraries(citybake_tool_support PUBLIC citybake_static)
endfunction()
