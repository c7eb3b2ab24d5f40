# Every test_*.sh drives other programs: compilers, packagers or Slurm. The sanitizers would learn
# nothing from them, so that preset leaves their label out.

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "test_*.sh")
if(NOT CITYBAKE_INSTALL)
    list(REMOVE_ITEM scripts test_install.sh test_packages.sh)
endif()

foreach(script IN LISTS scripts)
    string(REGEX REPLACE "test_(.*)\\.sh" "system_\\1" name "${script}")
    add_test(NAME ${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}"
             "${PROJECT_BINARY_DIR}")
    set_tests_properties(${name} PROPERTIES LABELS system TIMEOUT 600 SKIP_RETURN_CODE 77 COST 60
        ENVIRONMENT "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")
endforeach()

foreach(layer base streaming svo runtime navgen builders inspect fixtures cli)
    file(GENERATE OUTPUT "${layer}.includes"
         CONTENT "$<JOIN:$<TARGET_PROPERTY:citybake_${layer},INCLUDE_DIRECTORIES>,\n>\n"
         CONDITION $<COMPILE_LANGUAGE:C>)
endforeach()
