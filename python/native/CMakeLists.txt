# The Python package's compiled module, outflank._native.
if(NOT SKBUILD)
  set(Python_EXECUTABLE ${OUTFLANK_PYTHON})
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(outflank_python NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(outflank_python PRIVATE outflank_analysis)
# python/outflank/_native.py looks for it in this folder.
set_target_properties(outflank_python PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/python)
# Our copy of the C++ runtime must not meet the one that NumPy loads.
target_link_options(outflank_python PRIVATE
  $<$<PLATFORM_ID:Linux>:LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/exports.map>)

# nanobind's own sources are held to neither our warnings nor clang-tidy.
get_directory_property(nanobind_library BUILDSYSTEM_TARGETS)
list(REMOVE_ITEM nanobind_library outflank_python)
target_compile_options(${nanobind_library} PRIVATE -w)
set_target_properties(${nanobind_library} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

if(SKBUILD)
  install(TARGETS outflank_python DESTINATION outflank)
  install(FILES ${OUTFLANK_NOTICES} DESTINATION ${SKBUILD_METADATA_DIR}/licenses)
endif()
