cmake_minimum_required(VERSION 3.22)
project(outflank VERSION 1.0.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(OUTFLANK_TESTS "Build the C++ tests" ON)

find_package(Threads REQUIRED)
add_compile_options(-Wall -Wextra -Wshadow)
add_compile_definitions(FMT_HEADER_ONLY)
include_directories(${PROJECT_SOURCE_DIR})

foreach(folder engine book protocol tools)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()

if(OUTFLANK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
