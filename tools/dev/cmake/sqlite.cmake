# The target outflank_sqlite. A native build links the system's static library. A cross build
# compiles sqlite3.c from the folder OUTFLANK_SQLITE_SOURCE, which `tools/package` makes.

if(OUTFLANK_SQLITE_SOURCE)
  enable_language(C)
  add_library(outflank_sqlite STATIC ${OUTFLANK_SQLITE_SOURCE}/sqlite3.c)
  target_include_directories(outflank_sqlite SYSTEM PUBLIC ${OUTFLANK_SQLITE_SOURCE})
  target_compile_definitions(outflank_sqlite PRIVATE
    SQLITE_DEFAULT_MEMSTATUS=0 SQLITE_OMIT_LOAD_EXTENSION SQLITE_THREADSAFE=2
    # These two would need headers that only Apple's own kit has.
    SQLITE_ENABLE_LOCKING_STYLE=0 SQLITE_WITHOUT_ZONEMALLOC)
  target_compile_options(outflank_sqlite PRIVATE -w)
  set_target_properties(outflank_sqlite PROPERTIES UNITY_BUILD OFF)
else()
  add_library(outflank_sqlite INTERFACE)
  target_link_libraries(outflank_sqlite INTERFACE ${OUTFLANK_SQLITE} ${CMAKE_DL_LIBS} Threads::Threads)
endif()
