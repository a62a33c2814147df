// `outflank` with no command: the engine on the standard input and output.

#include <iostream>
#include <utility>

#include "book/io/file.hpp"
#include "protocol/net/stdio.hpp"
#include "tools/commands/commands.hpp"
#include "tools/commands/service_options.hpp"

namespace outflank {

void add_engine_command(cli::Command& program) {
  auto& options = program.state<ServiceOptions>();
  bool& ponder = program.state<bool>();
  add_service_options(program, options);
  program.flag("--ponder", ponder, "Think on the opponent's time");
  program.footer("With no command, it plays and analyses on stdin, in any --protocol.");
  program.run([&options, &ponder] {
    ServiceConfig config = options.service_config();
    config.ponder = ponder;
    if (is_terminal(Stream::kInput) && is_terminal(Stream::kErrors)) {
      std::cerr << "Waiting for NBoard, GTP or JSON lines: try 'showboard', or 'quit'.\n"
                   "To play a game here, run 'outflank play'.\n";
    }
    converse_on_stdio(std::move(config));
    return cli::kDone;
  });
}

}  // namespace outflank
