pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Each test_*.c is one Check program; the folder's other files, and main.c, are linked into each.
function(add_check_tests folder library)
  file(GLOB support CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER support EXCLUDE REGEX "/test_[^/]*$")
  add_library(${folder}_support STATIC main.c ${support})
  target_include_directories(${folder}_support PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${folder}_support PUBLIC ${library} PkgConfig::CHECK Threads::Threads)
  file(GLOB programs CONFIGURE_DEPENDS ${folder}/test_*.c)
  foreach(source ${programs})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${folder}_${name} ${source})
    target_link_libraries(${folder}_${name} PRIVATE ${folder}_support)
    add_test(NAME ${folder}/${name} COMMAND ${folder}_${name})
  endforeach()
endfunction()

# Each test_*.py is a unittest file, run against the built program.
function(add_python_tests folder label)
  file(GLOB scripts CONFIGURE_DEPENDS ${folder}/test_*.py)
  foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME ${folder}/${name} COMMAND Python3::Interpreter -B ${script})
    set_tests_properties(${folder}/${name} PROPERTIES LABELS ${label} ENVIRONMENT
      "MAZED_BINARY=$<TARGET_FILE:mazed>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/http")
  endforeach()
endfunction()

add_check_tests(solver maze)
add_check_tests(api mazed_api)
add_python_tests(http http)
add_python_tests(system heavy)
