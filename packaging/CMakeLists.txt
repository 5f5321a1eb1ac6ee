# What `cmake --install` and `cpack` deliver: the program, its manual, and libmaze.
include(GNUInstallDirs)

add_library(maze_shared SHARED $<TARGET_OBJECTS:maze>)
target_link_libraries(maze_shared PRIVATE maze)
set_target_properties(maze_shared PROPERTIES OUTPUT_NAME maze LINKER_LANGUAGE C
  VERSION ${PROJECT_VERSION} SOVERSION 1) # rises when a public struct changes

# maze.pc finds the prefix from its own place, so an installed tree can be moved.
file(RELATIVE_PATH prefix_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(maze.pc.in maze.pc @ONLY)

# Not the static library: it cannot hide the solver's inner names, which could clash with a user's.
install(TARGETS maze_shared)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/solver/include/maze TYPE INCLUDE)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/maze.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(NOT MAZED_SERVER)
  return()
endif()

install(TARGETS mazed)
install(FILES mazed.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
# Laid out as in the source, so that the manual's links and examples work.
install(FILES ../README.md ../CHANGELOG.md TYPE DOC)
install(DIRECTORY ../docs ../examples TYPE DOC)
install(DIRECTORY ../docker/cluster DESTINATION ${CMAKE_INSTALL_DOCDIR}/docker)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The mazed project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS curl) # which the manual's examples use
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_PACKAGE_DESCRIPTION "The mazed server and command line, and the C library libmaze.")
include(CPack)
