# The command, on the public header alone.
pkg_check_modules(command REQUIRED IMPORTED_TARGET popt libutf8proc)
file(GLOB command_sources CONFIGURE_DEPENDS *.c)
add_executable(oddsmith_command ${command_sources})
target_link_libraries(oddsmith_command PRIVATE oddsmith PkgConfig::command m)
set_target_properties(oddsmith_command PROPERTIES OUTPUT_NAME oddsmith
                                                  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
