# The C library as module.wasm, and the module.js that loads it. tools/web/engine wraps the two.
add_executable(outflank_wasm module.cpp)
set_target_properties(outflank_wasm PROPERTIES OUTPUT_NAME module)
target_link_libraries(outflank_wasm PRIVATE outflank_c)
target_link_options(outflank_wasm PRIVATE
  --no-entry
  -sASYNCIFY
  -sASYNCIFY_STACK_SIZE=1MB
  -sEXPORT_ES6
  # Node runs this too, and bundlers then see none of Node's own modules.
  -sENVIRONMENT=web
  # A page's content security policy may forbid eval().
  -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=_malloc,_free,_outflank_open,_outflank_request_from_js,_outflank_stop,_outflank_free,_outflank_version
  -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString,ccall,getValue,stringToNewUTF8)
