add_test(NAME examples COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/examples_test.py)
set_tests_properties(examples PROPERTIES ENVIRONMENT
    "ODDSMITH=$<TARGET_FILE:oddsmith_command>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
