# The toolchain of every native package: Zig's Clang, with libc++ linked in. For Windows, Debian's
# g++ 12.2 would not do: its std::filesystem::path reads UTF-8 as Latin-1 (GCC bug 95048).
# OUTFLANK_ZIG_TARGET is a target as Zig writes it. `tools/package` installs Zig into .venv.

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES OUTFLANK_ZIG_TARGET)
file(GLOB zig ${CMAKE_CURRENT_LIST_DIR}/../../../.venv/lib/*/site-packages/ziglang/zig)
file(REAL_PATH "${zig}" zig)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${OUTFLANK_ZIG_TARGET})
# The system's SQLite is for this machine alone. tools/dev/package/sqlite.sh makes this folder.
set(OUTFLANK_SQLITE_SOURCE ${CMAKE_CURRENT_LIST_DIR}/../../../build-sqlite CACHE PATH "")

# Zig turns off the 512-bit registers even for functions that ask for AVX-512.
set(cpu baseline)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set(cpu baseline+evex512)
endif()
# Zig builds libc++ anew for each set of these options, so every call gets the same.
set(options -target ${OUTFLANK_ZIG_TARGET} -mcpu=${cpu} -O2 -s -fno-sanitize=undefined)
set(CMAKE_C_COMPILER ${zig} cc ${options})
set(CMAKE_CXX_COMPILER ${zig} c++ ${options})
foreach(language C CXX)
  set(CMAKE_${language}_ARCHIVE_CREATE "\"${zig}\" ar qcs <TARGET> <OBJECTS>")
  set(CMAKE_${language}_ARCHIVE_FINISH "")
endforeach()

if(OUTFLANK_ZIG_TARGET MATCHES macos)
  set(CMAKE_SYSTEM_NAME Darwin)
  find_program(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool-14 REQUIRED)
  # Zig describes only libSystem to its linker. This folder describes libiconv.
  set(CMAKE_CXX_STANDARD_LIBRARIES "-L\"${CMAKE_CURRENT_LIST_DIR}/macos\"")
elseif(OUTFLANK_ZIG_TARGET MATCHES windows)
  set(CMAKE_SYSTEM_NAME Windows)
  set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
  set(CMAKE_RC_FLAGS_INIT --preprocessor=cpp)
else()
  set(CMAKE_SYSTEM_NAME Linux)
endif()
