add_test(NAME cli COMMAND python3 -B -m unittest discover -p *_test.py
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(cli PROPERTIES ENVIRONMENT ODDSMITH=$<TARGET_FILE:oddsmith_command>)
