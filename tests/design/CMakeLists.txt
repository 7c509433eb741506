add_test(NAME design COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/design_test.py)
