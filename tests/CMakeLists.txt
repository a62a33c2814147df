# One doctest program for each folder that has C++ tests.
add_compile_options($<$<CONFIG:Release>:-O1>)
add_library(test_support STATIC doctest_main.cpp reference.cpp)
target_link_libraries(test_support PUBLIC outflank_engine)
set_source_files_properties(doctest_main.cpp PROPERTIES
  COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)

foreach(folder ${OUTFLANK_FOLDERS})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources)
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE outflank_${folder} test_support)
    add_test(NAME ${folder} COMMAND ${folder}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endforeach()

if(TARGET outflank_database)
  target_link_libraries(book_tests PRIVATE outflank_analysis outflank_database)
endif()

if(EMSCRIPTEN)
  # The other tests need threads.
  add_executable(kernel_tests engine/kernel/kernel_test.cpp)
  target_link_libraries(kernel_tests PRIVATE test_support)
  target_link_options(kernel_tests PRIVATE -O1)
endif()

if(TARGET outflank_protocol)
  add_subdirectory(fuzz)
  target_link_libraries(protocol_tests PRIVATE outflank_c)
  add_executable(c_relay protocol/c/relay.cpp)
  target_link_libraries(c_relay PRIVATE outflank_library)
endif()

if(TARGET outflank AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT OUTFLANK_SANITIZE)
  add_library(kill_in_mid_write MODULE release/kill_in_mid_write.cpp)
endif()
