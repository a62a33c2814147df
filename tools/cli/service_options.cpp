#include "tools/cli/service_options.hpp"

namespace outflank::cli {

ServiceConfig ServiceOptions::service_config() const {
  return {.defaults = search.query(),
          .pool = {.engine = search.engine_config()},
          .book = search.book_options(),
          .protocol = protocol == "nboard" ? Protocol::kNBoard
                      : protocol == "gtp"  ? Protocol::kGtp
                      : protocol == "json" ? Protocol::kJson
                                           : Protocol::kDetect};
}

void add_service_options(Command& command, ServiceOptions& options) {
  command.option("--protocol", options.protocol, "With auto, the first line chooses")
      .choices({"auto", "nboard", "gtp", "json"});
  add_search_options(command, options.search);
}

}  // namespace outflank::cli
