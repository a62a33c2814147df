file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(outflank_engine STATIC ${sources})
target_link_libraries(outflank_engine PUBLIC Threads::Threads)
