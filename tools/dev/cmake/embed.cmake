# embed(TARGET NAME FILE) puts the file's bytes into the target. Its sources include
# "embedded/NAME.hpp" and call outflank::embedded::NAME().
#
# The assembler reads the file, because an array of integers takes seconds a megabyte to compile.
function(embed target name file)
  file(REAL_PATH ${file} path)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  # Neither the build nor a compiler's cache can see the file, so its digest stands in the source.
  file(SHA256 ${path} digest)
  file(SIZE ${path} size)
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
asm("/* @digest@ */\n"
    ".section @section@\n"
    "outflank_@name@: .incbin \"@path@\"\n"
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
