file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(outflank_tools STATIC ${sources})
target_link_libraries(outflank_tools PUBLIC outflank_protocol)
# The commands spend their time in the other libraries, and this is most of the code to compile.
target_compile_options(outflank_tools PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(outflank main.cpp)
target_link_libraries(outflank PRIVATE outflank_tools)
set_target_properties(outflank PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The built-in openings and the review's page are small enough to be string literals.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS match/openings.txt review/page.html)
file(READ match/openings.txt builtin_openings)
configure_file(match/builtin_openings.cpp.in builtin_openings.cpp @ONLY)
target_sources(outflank_tools PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/builtin_openings.cpp)
file(READ review/page.html review_page)
configure_file(review/page.cpp.in review_page.cpp @ONLY)
target_sources(outflank_tools PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/review_page.cpp)

# Fitting spends its time in this file, whose loops need these options to be vectorised.
set_source_files_properties(train/model.cpp PROPERTIES
  COMPILE_OPTIONS "-O2;-ftree-vectorize;-ffinite-math-only;-fno-math-errno;-fassociative-math;-fno-signed-zeros;-fno-trapping-math"
  SKIP_UNITY_BUILD_INCLUSION ON)
