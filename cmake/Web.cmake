# Compiles the pages under web/ into the command, which so needs no files beside it.

# Defines cb_web_NAME_files (inspect/web_files.h) from web/NAME/ and any further files.
function(citybake_embed_web target name)
    file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/web/${name}/*.*")
    list(FILTER files INCLUDE REGEX "\\.(html|css|js|svg)$")
    list(APPEND files ${ARGN})
    set(source "${PROJECT_BINARY_DIR}/embedded/web_${name}.c")
    set(script "${PROJECT_SOURCE_DIR}/cmake/EmbedWeb.cmake")
    add_custom_command(OUTPUT "${source}" DEPENDS ${files} "${script}" VERBATIM
        COMMAND "${CMAKE_COMMAND}" "-DNAME=${name}" "-DFILES=${files}" "-DOUTPUT=${source}"
                -P "${script}"
        COMMENT "Embedding web/${name}")
    target_sources(${target} PRIVATE "${source}")
endfunction()
