# Every test_*.py drives a page in headless Chromium.

# The system's own comes first, since it is the one that has the system's Selenium.
find_program(CITYBAKE_PYTHON python3 HINTS /usr/bin)
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "test_*.py")
if(NOT CITYBAKE_PYTHON)
    set(scripts "")
endif()

foreach(script IN LISTS scripts)
    string(REGEX REPLACE "test_(.*)\\.py" "web_\\1" name "${script}")
    add_test(NAME ${name} COMMAND "${CITYBAKE_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}"
             "${PROJECT_BINARY_DIR}")
    set_tests_properties(${name} PROPERTIES LABELS system TIMEOUT 600 SKIP_RETURN_CODE 77 COST 60)
endforeach()
