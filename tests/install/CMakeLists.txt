# A sanitized library cannot be linked or loaded by ordinary programs.
if(NOT ODDS_SANITIZE)
    add_test(NAME install COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/install_test.py)
    set_tests_properties(install PROPERTIES ENVIRONMENT ODDS_BUILD=${PROJECT_BINARY_DIR})
endif()
