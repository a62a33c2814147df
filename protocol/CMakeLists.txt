file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(outflank_protocol STATIC ${sources})
target_link_libraries(outflank_protocol PUBLIC outflank_book)
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS OUTFLANK_VERSION="${PROJECT_VERSION}" SKIP_UNITY_BUILD_INCLUSION ON)
