# All that answers a query in the caller's own thread, with no sockets and no log.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/book/analysis/*.cpp json/*.cpp)
add_library(outflank_analysis STATIC ${sources})
target_link_libraries(outflank_analysis PUBLIC outflank_book)
embed(outflank_analysis ladder ${PROJECT_SOURCE_DIR}/book/analysis/ladder.txt)
embed(outflank_analysis balanced_openings ${PROJECT_SOURCE_DIR}/book/analysis/balanced_openings.txt)
set_source_files_properties(json/version.cpp PROPERTIES
  COMPILE_DEFINITIONS OUTFLANK_VERSION="${PROJECT_VERSION}" SKIP_UNITY_BUILD_INCLUSION ON)

# The C functions. WebAssembly links them as they are, and other systems get a shared library.
add_library(outflank_c OBJECT c/outflank.cpp)
target_link_libraries(outflank_c PUBLIC outflank_analysis)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
else()
  include(${PROJECT_SOURCE_DIR}/tools/dev/cmake/library.cmake)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS session/*.cpp dialects/*.cpp)
add_library(outflank_protocol STATIC ${sources})
target_link_libraries(outflank_protocol PUBLIC outflank_analysis)

# The server and the clients are one library, so that a unity build compiles Asio only once.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS net/*.cpp client/*.cpp)
add_library(outflank_net STATIC ${sources})
target_link_libraries(outflank_net PUBLIC outflank_protocol)
embed(outflank_net openapi net/http/openapi.json)
# It spends its time in system calls and waiting for other programs.
target_compile_options(outflank_net PRIVATE $<$<CONFIG:Release>:-O1>)
