# What differs between Linux, macOS and Windows.

if(WIN32)
  add_compile_definitions(_WIN32_WINNT=0x0a00 WIN32_LEAN_AND_MEAN NOMINMAX NOGDI)
  # g++ does not align the stack for AVX on Windows (GCC bug 54412).
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-muse-unaligned-vector-move>)
  # The program needs no other file, and its threads get as much stack as on Linux.
  add_link_options($<$<CXX_COMPILER_ID:GNU>:-static> LINKER:--stack,8388608)
  link_libraries(mswsock ntdll shell32 ws2_32)
elseif(EMSCRIPTEN)
  # WebAssembly's own exceptions would be quicker, but protocol/wasm's Asyncify cannot have them.
  add_compile_options(-fexceptions)
  add_link_options(-fexceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)
elseif(APPLE AND NOT OUTFLANK_ENGINE_ONLY)
  # Named once: newer releases of macOS refuse a program that asks for a library twice.
  string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -liconv")
  # CMake sets this only on a Mac. Without it, the library would be known by its path here.
  set(CMAKE_SHARED_LIBRARY_RUNTIME_C_FLAG -Wl,-rpath,)
endif()

# Of each pair of files, NAME_posix.cpp and NAME_windows.cpp, a build compiles one.
function(choose_system_files)
  list(TRANSFORM ARGN APPEND /*_posix.cpp OUTPUT_VARIABLE posix)
  list(TRANSFORM ARGN APPEND /*_windows.cpp OUTPUT_VARIABLE windows)
  file(GLOB_RECURSE posix ${posix})
  file(GLOB_RECURSE windows ${windows})
  if(NOT WIN32)
    set_source_files_properties(${windows} DIRECTORY ${ARGN} PROPERTIES HEADER_FILE_ONLY ON)
    return()
  endif()
  set_source_files_properties(${posix} DIRECTORY ${ARGN} PROPERTIES HEADER_FILE_ONLY ON)
  # The macros of windows.h take plain words, such as `near`. Beside Asio they are there anyway.
  list(FILTER windows EXCLUDE REGEX "/protocol/(net|client)/[^/]*$")
  set_source_files_properties(${windows} DIRECTORY ${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  if(TARGET outflank)
    target_sources(outflank PRIVATE ${PROJECT_SOURCE_DIR}/tools/commands/outflank.rc)
  endif()
endfunction()
