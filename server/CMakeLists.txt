pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(mazed ${sources})
target_link_libraries(mazed PRIVATE mazed_api PkgConfig::MICROHTTPD)
set_target_properties(mazed PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
