# Finds the libraries, and names all that are missing in one message. Each is used as headers or
# linked statically, so that the program needs none of them to run.

find_package(Threads REQUIRED)

set(missing_names "")
set(missing_packages "")

macro(note_if_missing found name package)
  if(NOT ${found})
    list(APPEND missing_names "${name}")
    list(APPEND missing_packages ${package})
  endif()
endmacro()

macro(require_header header name package)
  string(MAKE_C_IDENTIFIER "OUTFLANK_DIR_OF_${header}" folder)
  # A cross compiler can use the host's copy of a library that is all headers.
  find_path(${folder} ${header} CMAKE_FIND_ROOT_PATH_BOTH)
  mark_as_advanced(${folder})
  note_if_missing(${folder} "${name}" ${package})
  if(${folder} AND CMAKE_CROSSCOMPILING)
    # It must not see the host's C library, which lies in the same folder.
    string(REGEX MATCH "^[^/]+" top ${header})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/libraries)
    file(CREATE_LINK ${${folder}}/${top} ${PROJECT_BINARY_DIR}/libraries/${top} SYMBOLIC)
    include_directories(SYSTEM ${PROJECT_BINARY_DIR}/libraries)
  elseif(${folder})
    include_directories(SYSTEM ${${folder}})
  endif()
endmacro()

require_header(fmt/format.h "fmt" libfmt-dev)
add_compile_definitions(FMT_HEADER_ONLY)

if(OUTFLANK_TESTS)
  require_header(doctest/doctest.h "doctest" doctest-dev)
endif()

if(NOT OUTFLANK_ENGINE_ONLY)
  require_header(boost/beast.hpp "Boost.Asio and Boost.Beast" libboost1.81-dev)
  require_header(CLI/CLI.hpp "CLI11" libcli11-dev)
  require_header(fast_float/fast_float.h "fast_float" libfast-float-dev)
  require_header(nlohmann/json.hpp "nlohmann/json" nlohmann-json3-dev)
  require_header(spdlog/spdlog.h "spdlog" libspdlog-dev)
endif()

set(OUTFLANK_SQLITE_SOURCE "" CACHE PATH "A folder with sqlite3.c, to use in place of the system's")
if(NOT OUTFLANK_ENGINE_ONLY AND NOT EMSCRIPTEN AND NOT OUTFLANK_SQLITE_SOURCE)
  find_library(OUTFLANK_SQLITE NAMES libsqlite3.a sqlite3)
  mark_as_advanced(OUTFLANK_SQLITE)
  if(OUTFLANK_SQLITE)
    require_header(sqlite3.h "SQLite" libsqlite3-dev)
  endif()
  note_if_missing(OUTFLANK_SQLITE "SQLite" libsqlite3-dev)
endif()

if(missing_names)
  list(JOIN missing_names ", " missing_names)
  list(JOIN missing_packages " " missing_packages)
  message(FATAL_ERROR "Outflank needs ${missing_names}. On Debian or Ubuntu:\n"
                      "  sudo apt-get install ${missing_packages}\n"
                      "Where there is no libboost1.81-dev, take libboost-dev.\n")
endif()
