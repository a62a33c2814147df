file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/commands/main.cpp)
add_library(outflank_tools STATIC ${sources})
target_link_libraries(outflank_tools PUBLIC outflank_net)
# The commands spend their time in the other libraries, and this is most of the code to compile.
target_compile_options(outflank_tools PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(outflank commands/main.cpp)
target_link_libraries(outflank PRIVATE outflank_tools)
set_target_properties(outflank PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

embed(outflank_tools openings match/openings.txt)
embed(outflank_tools review_page web/review.html)

# Fitting spends its time in this file, whose loops need these options to be vectorised.
set_source_files_properties(train/model.cpp PROPERTIES
  COMPILE_OPTIONS "-O2;-ftree-vectorize;-ffinite-math-only;-fno-math-errno;-fassociative-math;-fno-signed-zeros;-fno-trapping-math"
  SKIP_UNITY_BUILD_INCLUSION ON)
