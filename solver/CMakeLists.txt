function(add_solver_library name type)
  add_library(${name} ${type} ${ARGN})
  target_include_directories(${name} PUBLIC include PRIVATE ${PROJECT_SOURCE_DIR})
  # Fused multiply-add rounds differently, and every instruction set must give the same answers.
  target_compile_options(${name} PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math)
  set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB kernel_sources CONFIGURE_DEPENDS kernels/*.c)
list(REMOVE_ITEM sources ${kernel_sources})
add_solver_library(maze STATIC ${sources})
target_link_libraries(maze PUBLIC m)

# kernels/ is compiled once for each instruction set; instruction_sets.c picks one at run time.
function(add_kernels set)
  add_solver_library(maze_${set} OBJECT ${kernel_sources})
  target_compile_definitions(maze_${set} PRIVATE KERNEL_SET=${set})
  target_compile_options(maze_${set} PRIVATE ${ARGN})
  set_target_properties(maze_${set} PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
  target_sources(maze PRIVATE $<TARGET_OBJECTS:maze_${set}>)
endfunction()

add_kernels(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  add_kernels(avx2 ${avx2})
  add_kernels(avx512 ${avx2} -mavx512f -mavx512bw -mavx512vl -mavx512dq)
endif()
