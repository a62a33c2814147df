file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(outflank_book STATIC ${sources})
target_link_libraries(outflank_book PUBLIC outflank_engine)

# The assembler embeds the built-in book, which neither the compiler nor its caches can see.
set(builtin_book ${CMAKE_CURRENT_SOURCE_DIR}/builtin.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${builtin_book})
file(SHA256 ${builtin_book} builtin_digest)
set_source_files_properties(builtin.cpp PROPERTIES
  COMPILE_DEFINITIONS "OUTFLANK_BOOK_FILE=\"${builtin_book}\";OUTFLANK_BOOK_DIGEST=\"${builtin_digest}\""
  COMPILE_OPTIONS -fno-lto
  SKIP_UNITY_BUILD_INCLUSION ON)

# The presets' book is small enough to be a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS small.json)
file(READ small.json small_book)
configure_file(small_book.cpp.in small_book.cpp @ONLY)
target_sources(outflank_book PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/small_book.cpp)
