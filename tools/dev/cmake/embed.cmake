# embed(TARGET NAME FILE) puts the file's bytes into the target. Its sources include
# "embedded/NAME.hpp" and call outflank::embedded::NAME().
#
# The assembler reads the file, because an array of integers takes seconds a megabyte to compile.
function(embed target name file)
  file(REAL_PATH ${file} path)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  # Neither the build nor a compiler's cache can see the file, so its digest stands in the source.
  file(SHA256 ${path} digest)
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
asm(".pushsection .rodata /* @digest@ */\n"
    "outflank_@name@_begin: .incbin \"@path@\"\n"
    "outflank_@name@_end:\n"
    ".popsection");
extern "C" __attribute__((visibility("hidden"))) const char outflank_@name@_begin[];
extern "C" __attribute__((visibility("hidden"))) const char outflank_@name@_end[];
std::string_view outflank::embedded::@name@() {
  return {+outflank_@name@_begin, +outflank_@name@_end};
}
// NOLINTEND
]])
  target_sources(${target} PRIVATE ${source})
  target_include_directories(${target} PRIVATE ${folder})
  set_source_files_properties(${source} PROPERTIES
    COMPILE_OPTIONS -fno-lto SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
