# embed(TARGET NAME FILE...) puts the files' bytes into the target, one after another. Its sources
# include "embedded/NAME.hpp" and call outflank::embedded::NAME().
#
# The assembler reads the files, because an array of integers takes seconds a megabyte to compile.
function(embed target name)
  set(size 0)
  foreach(file ${ARGN})
    file(REAL_PATH ${file} path)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    # Neither the build nor a compiler's cache can see the file, so its digest stands in the source.
    file(SHA256 ${path} digest)
    string(APPEND contents ".incbin \\\"${path}\\\" /* ${digest} */\\n")
    file(SIZE ${path} file_size)
    math(EXPR size "${size} + ${file_size}")
  endforeach()
  if(APPLE)
    set(section "__TEXT,__const")
  elseif(WIN32)
    set(section [[.rdata,\"dr\"]])
  elseif(EMSCRIPTEN)
    set(section [[.rodata,\"\",@]])
    set(size_line ".size outflank_${name}, ${size}")
  else()
    set(section .rodata)
  endif()
  set(folder ${PROJECT_BINARY_DIR}/generated)
  set(source ${folder}/embedded/${name}.cpp)

  file(CONFIGURE OUTPUT ${folder}/embedded/${name}.hpp @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace outflank::embedded {
std::string_view @name@();
}
]])
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "embedded/@name@.hpp"
// NOLINTBEGIN
asm(".section @section@\n"
    ".p2align 6\n"
    "outflank_@name@: @contents@"
    "@size_line@\n"
    ".text");
#pragma GCC visibility push(hidden)
extern const char outflank_@name@[] asm("outflank_@name@");
#pragma GCC visibility pop
std::string_view outflank::embedded::@name@() {
  return {outflank_@name@, @size@};
}
// NOLINTEND
]])
  target_sources(${target} PRIVATE ${source})
  target_include_directories(${target} PRIVATE ${folder})
  set_source_files_properties(${source} PROPERTIES
    COMPILE_OPTIONS -fno-lto SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# embed_folder(TARGET NAME FOLDER) embeds every file below the folder. A line comes first that lists
# them in order, as "SIZE PATH;SIZE PATH".
function(embed_folder target name folder)
  file(REAL_PATH ${folder} folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  foreach(file ${files})
    file(SIZE ${folder}/${file} size)
    list(APPEND entries "${size} ${file}")
  endforeach()
  set(list_file ${PROJECT_BINARY_DIR}/generated/embedded/${name}.txt)
  file(CONFIGURE OUTPUT ${list_file} CONTENT "@entries@\n" @ONLY NEWLINE_STYLE LF)
  list(TRANSFORM files PREPEND ${folder}/)
  embed(${target} ${name} ${list_file} ${files})
endfunction()
