# `cmake --install` and CPack. Nothing installed holds its prefix, so the tree can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME citybake)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/citybake")
set(staged "${PROJECT_BINARY_DIR}/package")

install(DIRECTORY include/citybake TYPE INCLUDE)
foreach(kind static shared)
    install(TARGETS citybake_${kind} EXPORT citybake-${kind}
            INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(EXPORT citybake-${kind} NAMESPACE citybake:: DESTINATION "${package_dir}")
endforeach()
# Libraries that came from CMAKE_PREFIX_PATH are still found after installing.
set_target_properties(citybake_shared PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

if(CITYBAKE_TOOLS)
    set_target_properties(citybake_command PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS citybake_command)
    install(DIRECTORY schema DESTINATION "${CMAKE_INSTALL_DATADIR}/citybake")
endif()

# The command writes both from its own table, so they need a command that runs on this machine.
function(citybake_install_help flag name destination)
    set(file "${staged}/${flag}/${name}")
    add_custom_command(OUTPUT "${file}" DEPENDS citybake_command
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${staged}/${flag}"
        COMMAND citybake_command help --${flag} > "${file}" VERBATIM)
    add_custom_target(citybake_${flag} ALL DEPENDS "${file}")
    install(FILES "${file}" DESTINATION "${destination}")
endfunction()

if(CITYBAKE_TOOLS AND NOT CMAKE_CROSSCOMPILING)
    citybake_install_help(man citybake.1 "${CMAKE_INSTALL_MANDIR}/man1")
    citybake_install_help(bash citybake "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
endif()

set(doc_dir "${CMAKE_INSTALL_DATAROOTDIR}/doc/citybake")
if(CITYBAKE_THREE_LICENSE)
    install(FILES "${CITYBAKE_THREE_LICENSE}" DESTINATION "${doc_dir}" RENAME LICENSE.three.js)
endif()
install(FILES README.md LICENSE DESTINATION "${doc_dir}")
install(DIRECTORY docs examples DESTINATION "${doc_dir}" REGEX "/examples/build[^/]*$" EXCLUDE)

write_basic_package_version_file("${staged}/citybake-config-version.cmake"
                                 COMPATIBILITY SameMajorVersion)
install(FILES cmake/citybake-config.cmake "${staged}/citybake-config-version.cmake"
        DESTINATION "${package_dir}")

# The linker flags for one of the runtime's dependencies, as it was found here.
function(citybake_link_flags library name result)
    cmake_path(GET library PARENT_PATH folder)
    if(folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
        set(${result} "-l${name}" PARENT_SCOPE)
    else()
        set(${result} "-L\"${folder}\" -l${name}" PARENT_SCOPE)
    endif()
endfunction()

function(citybake_pkg_config name libs libs_private)
    set(here "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
    file(RELATIVE_PATH to_lib "${here}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    file(RELATIVE_PATH to_include "${here}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    string(REGEX REPLACE "/$" "" to_lib "${to_lib}")
    configure_file(cmake/citybake.pc.in "${staged}/${name}.pc" @ONLY)
    install(FILES "${staged}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

citybake_link_flags("${CITYBAKE_LZ4_LIBRARY}" lz4 lz4_flags)
citybake_link_flags("${CITYBAKE_DETOUR_LIBRARY}" Detour detour_flags)
list(TRANSFORM CITYBAKE_SYSTEM_LIBRARIES PREPEND -l OUTPUT_VARIABLE system_flags)
string(JOIN " " dependencies ${lz4_flags} ${detour_flags} ${system_flags})
citybake_pkg_config(citybake "-L\${libdir} -lcitybake" "${dependencies}")
# Given both, a linker takes the shared library, even after `pkg-config --static`.
citybake_pkg_config(citybake-static "\${libdir}/libcitybake.a ${dependencies}" "")

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    find_program(CITYBAKE_SHLIBDEPS dpkg-shlibdeps)
    if(CITYBAKE_SHLIBDEPS)
        list(APPEND CPACK_GENERATOR DEB)
    endif()
    set(CPACK_PACKAGE_FILE_NAME
        "citybake-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
    set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
    set(CPACK_PACKAGE_VENDOR "The Citybake authors")
    set(CPACK_PACKAGE_CONTACT "The Citybake authors")
    set(CPACK_PACKAGE_DESCRIPTION
        "Bakes a city's geometry into a packaged world, and queries it from a game.")
    set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_SOURCE_GENERATOR "") # `git archive` does that job, and leaves build folders out.
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION devel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "liblz4-dev, librecast-dev") # To link the static library.
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client)
    include(CPack)
endif()
