# All that answers a query in the caller's own thread, with no sockets and no log.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/book/analysis/*.cpp json/*.cpp)
add_library(outflank_analysis STATIC ${sources})
target_link_libraries(outflank_analysis PUBLIC outflank_book)
set_source_files_properties(json/version.cpp PROPERTIES
  COMPILE_DEFINITIONS OUTFLANK_VERSION="${PROJECT_VERSION}" SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS session/*.cpp dialects/*.cpp net/*.cpp)
add_library(outflank_protocol STATIC ${sources})
target_link_libraries(outflank_protocol PUBLIC outflank_analysis)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS client/*.cpp)
add_library(outflank_client STATIC ${sources})
target_link_libraries(outflank_client PUBLIC outflank_protocol)
# It spends its time waiting for other programs.
target_compile_options(outflank_client PRIVATE $<$<CONFIG:Release>:-O1>)
