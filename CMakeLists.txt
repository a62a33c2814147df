cmake_minimum_required(VERSION 3.22)
project(outflank VERSION 1.1.0 DESCRIPTION "A headless Othello engine" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# The engine sets its own level, and the rest is not hot enough to repay the build time of -O3.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

option(OUTFLANK_TESTS "Build the C++ tests" ON)
option(OUTFLANK_ENGINE_ONLY "Build engine/ alone, as for another CPU" OFF)
option(OUTFLANK_WERROR "Treat warnings as errors" OFF)
option(OUTFLANK_FUZZ "Build the fuzzer, which takes Clang" OFF)
option(OUTFLANK_TUNING "Let the environment set the search's knobs" OFF)
set(OUTFLANK_PYTHON "" CACHE FILEPATH "A Python with nanobind, for which to build the native module")
set(OUTFLANK_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

include(tools/dev/cmake/dependencies.cmake)
include(tools/dev/cmake/embed.cmake)
include(tools/dev/cmake/systems.cmake)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${OUTFLANK_WERROR}>:-Werror>)
# g++ 12 gives this warning for sound uses of std::optional.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
if(OUTFLANK_SANITIZE)
  add_compile_options(-fsanitize=${OUTFLANK_SANITIZE} -fno-sanitize-recover=all)
  # These check every pointer, which slows g++, for faults that mostly end in a crash anyway.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-sanitize=null,alignment,vptr,pointer-overflow>)
  add_link_options(-fsanitize=${OUTFLANK_SANITIZE})
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT OUTFLANK_ZIG_TARGET)
  # The program is copied to machines that have nothing but the C runtime.
  add_link_options(-static-libstdc++ -static-libgcc)
endif()

if(OUTFLANK_ENGINE_ONLY)
  set(OUTFLANK_FOLDERS engine)
else()
  set(OUTFLANK_FOLDERS engine book protocol tools)
endif()
foreach(folder ${OUTFLANK_FOLDERS})
  add_subdirectory(${folder})
endforeach()
choose_system_files(${OUTFLANK_FOLDERS})

if(SKBUILD OR EXISTS "${OUTFLANK_PYTHON}")
  add_subdirectory(python/native)
endif()

if(OUTFLANK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(TARGET outflank)
  include(tools/dev/cmake/packaging.cmake)
endif()
