# Each ROOM/NAME_test.c is one cmocka program, called ROOM_NAME.
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC ODDS_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC oddsmith_inside PkgConfig::cmocka)

file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
foreach(program ${programs})
    string(REGEX REPLACE "(.*)/(.*)_test\\.c" "\\1_\\2" name ${program})
    add_executable(${name} ${program})
    target_link_libraries(${name} test_support)
    add_test(NAME ${name} COMMAND ${name})
endforeach()

file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
foreach(list ${lists})
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
