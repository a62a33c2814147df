#include "protocol/style.hpp"

#include "engine/error.hpp"

namespace outflank {

void check_style(const Style& style) {
  if (style.skill || !style.preset.empty()) {
    throw InputError("bad_value", "this build has no skills or presets");
  }
}

Result search_in_style(Engine& engine, const Query& query, const std::stop_token& stop,
                       const ProgressFn& progress) {
  return engine.search(query.request, stop, progress);
}

}  // namespace outflank
