# The shared C library, and what `cmake --install` gives to programs that use it.

# The program and the library link the same objects. With their names hidden, no other library can
# replace a function, so the compiler optimises them as it would for the program alone.
get_directory_property(engine_targets DIRECTORY ${PROJECT_SOURCE_DIR}/engine BUILDSYSTEM_TARGETS)
foreach(target ${engine_targets} outflank_book outflank_analysis outflank_c)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-fvisibility=hidden>)
endforeach()

add_library(outflank_library SHARED)
target_link_libraries(outflank_library PRIVATE outflank_c)
set_target_properties(outflank_library PROPERTIES
  OUTPUT_NAME outflank EXPORT_NAME outflank
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Templates of the standard library are never hidden by the compiler, so the linker has to do it.
if(APPLE)
  if(NOT OUTFLANK_ZIG_TARGET)  # Zig's linker has no such option.
    target_link_options(outflank_library PRIVATE "LINKER:-exported_symbol,_outflank_*")
  endif()
elseif(NOT WIN32)
  target_link_options(outflank_library PRIVATE
    LINKER:--version-script,${PROJECT_SOURCE_DIR}/protocol/c/exports.map)
endif()

if(SKBUILD)
  set_target_properties(outflank_c outflank_library PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/outflank)

# tools/run builds the program alone, so the library may still have to be built.
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"${CMAKE_COMMAND}\"
  --build \"${PROJECT_BINARY_DIR}\" --target outflank_library)" COMPONENT library)
install(TARGETS outflank_library EXPORT outflank COMPONENT library
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ${PROJECT_SOURCE_DIR}/protocol/c/outflank.h TYPE INCLUDE COMPONENT library)

install(EXPORT outflank NAMESPACE outflank:: FILE outflank-config.cmake
  DESTINATION ${package_folder} COMPONENT library)
write_basic_package_version_file(outflank-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/outflank-config-version.cmake
  DESTINATION ${package_folder} COMPONENT library)

# Its paths start from its own folder, so that it holds under any prefix.
file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(CONFIGURE OUTPUT outflank.pc @ONLY CONTENT [[
libdir=${pcfiledir}/..
includedir=${libdir}/@headers@

Name: outflank
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Libs: -L${libdir} -loutflank
Cflags: -I${includedir}
]])
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/outflank.pc
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)
