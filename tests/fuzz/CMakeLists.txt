# The GGS client's parser is compiled in, so that the fuzzer need not build all the tools.
set(ggs_parser events.cpp followed_game.cpp inbox.cpp terms.cpp)
list(TRANSFORM ggs_parser PREPEND ${PROJECT_SOURCE_DIR}/tools/ggs/)
set(targets files.cpp ggs.cpp sessions.cpp targets.cpp ${ggs_parser})

add_executable(fuzz_tests ${targets} inputs_test.cpp)
target_link_libraries(fuzz_tests PRIVATE outflank_net test_support)
add_test(NAME fuzz_inputs COMMAND fuzz_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

if(OUTFLANK_FUZZ)
  add_executable(fuzzer ${targets})
  target_link_libraries(fuzzer PRIVATE outflank_net)
  target_compile_options(fuzzer PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  # Not the kernels: the fuzzer would take each new path of a search for a discovery.
  foreach(library outflank_engine outflank_book outflank_analysis outflank_protocol outflank_net)
    target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
endif()
