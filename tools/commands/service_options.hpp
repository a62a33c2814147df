// What the engine on stdin and the server share: a service made from the command line.
#pragma once

#include <string>

#include "protocol/session/service.hpp"
#include "tools/cli/search_options.hpp"

namespace outflank {

struct ServiceOptions {
  SearchOptions search{};
  std::string protocol = "auto";

  ServiceConfig service_config() const;  // Throws Error.
};

void add_service_options(cli::Command& command, ServiceOptions& options);

}  // namespace outflank
