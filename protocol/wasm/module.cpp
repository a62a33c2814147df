// What the C library needs besides to run in a JavaScript worker: tools/web/engine/worker.js.
//
// Without shared memory, which takes special HTTP headers, a worker hears of a stop only between
// tasks. So a search steps aside now and then. Emscripten's Asyncify saves and restores its stack.
#include <emscripten.h>

#include "engine/kernel/team.hpp"
#include "protocol/c/outflank.h"

EM_JS_DEPS(outflank, "$UTF8ToString");
EM_JS(bool, is_turn_due, (), { return Module.isTurnDue(); });
EM_ASYNC_JS(void, take_turn, (), { await Module.takeTurn(); });
EM_JS(void, report_progress, (const char* reply), { Module.onProgress(UTF8ToString(reply)); });

void outflank::kernel::give_host_a_turn() {
  if (is_turn_due()) {
    take_turn();
  }
}

extern "C" char* outflank_request_from_js(outflank_engine* engine, const char* request,
                                          bool wants_progress) {
  const outflank_progress progress = [](const char* reply, void*) { report_progress(reply); };
  return outflank_request(engine, request, wants_progress ? progress : nullptr, nullptr);
}
