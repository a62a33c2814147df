file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/commands/main.cpp)
add_library(outflank_tools STATIC ${sources})
target_link_libraries(outflank_tools PUBLIC outflank_net $<TARGET_NAME_IF_EXISTS:outflank_database>)
# The commands spend their time in the other libraries, and this is most of the code to compile.
target_compile_options(outflank_tools PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(outflank commands/main.cpp)
target_link_libraries(outflank PRIVATE outflank_tools)
set_target_properties(outflank PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The program writes its own manual page and completion scripts, for packaging.cmake to install.
# A cross build cannot run it, so it uses OUTFLANK_HOST_PROGRAM, and without that ships none.
set(OUTFLANK_HOST_PROGRAM "" CACHE FILEPATH "In a cross build, an outflank that runs here")
if(CMAKE_CROSSCOMPILING)
  set(writer ${OUTFLANK_HOST_PROGRAM})
else()
  set(writer $<TARGET_FILE:outflank>)
endif()
if(writer)
  add_custom_command(TARGET outflank POST_BUILD VERBATIM
    COMMAND ${writer} manual > outflank.1
    COMMAND ${writer} completion bash > outflank.bash
    COMMAND ${writer} completion zsh > _outflank
    COMMAND ${writer} completion fish > outflank.fish)
  set(OUTFLANK_DOCUMENTS ${CMAKE_CURRENT_BINARY_DIR} PARENT_SCOPE)
endif()

include(dev/cmake/inline_page.cmake)
inline_page(web/review/page.html ${CMAKE_CURRENT_BINARY_DIR}/review.html)
embed(outflank_tools review_page ${CMAKE_CURRENT_BINARY_DIR}/review.html)
embed_folder(outflank_tools study_board web/study)

# Asio brings the system's headers, whose macros must not reach the other tools.
set_source_files_properties(ggs/client.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Fitting spends its time in this file, whose loops need these options to be vectorised.
set_source_files_properties(train/model.cpp PROPERTIES
  COMPILE_OPTIONS "-O2;-ftree-vectorize;-ffinite-math-only;-fno-math-errno;-fassociative-math;-fno-signed-zeros;-fno-trapping-math"
  SKIP_UNITY_BUILD_INCLUSION ON)
