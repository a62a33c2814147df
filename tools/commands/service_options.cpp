#include "tools/commands/service_options.hpp"

#include "protocol/dialects/dialect.hpp"

namespace outflank {

ServiceConfig ServiceOptions::service_config() const {
  return {.defaults = search.query(),
          .pool = {.engine = search.engine_config()},
          .book = search.book_options(),
          .dialect = find_dialect(protocol)};
}

void add_service_options(cli::Command& command, ServiceOptions& options) {
  std::vector<std::string> names = dialect_names();
  names.insert(names.begin(), "auto");
  command.option("--protocol", options.protocol, "The protocol; with auto, the first line chooses")
      .choices(names);
  cli::add_search_options(command, options.search);
}

}  // namespace outflank
