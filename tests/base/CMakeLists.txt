add_test(NAME limits COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/limits_test.py)
