# Each fuzz_*.c is one libFuzzer program; the folder's other files are linked into each.
file(GLOB support CONFIGURE_DEPENDS *.c)
list(FILTER support EXCLUDE REGEX "/fuzz_[^/]*$")
file(GLOB programs CONFIGURE_DEPENDS fuzz_*.c)

add_custom_target(fuzzers)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  if(MAZED_FUZZ)
    add_executable(${name} ${source} ${support})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${name})
  else()
    # Still compiled, and so linted, where there is no libFuzzer to link.
    add_library(${name} OBJECT ${source} ${support})
  endif()
  target_link_libraries(${name} PRIVATE mazed_api)
endforeach()
