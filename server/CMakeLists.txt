pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(mazed_server STATIC ${sources})
target_link_libraries(mazed_server PUBLIC mazed_api PkgConfig::MICROHTTPD)

add_executable(mazed main.c)
target_link_libraries(mazed PRIVATE mazed_server)
set_target_properties(mazed PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
