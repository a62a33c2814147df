// `outflank completion` and `outflank manual`: the program's options, for shells and for `man`.
#include "tools/cli/documents.hpp"

#include <iostream>

#include "tools/commands/commands.hpp"

namespace outflank {

void add_completion_command(cli::Command& program) {
  cli::Command& command =
      program.subcommand("completion", "Print a script that lets a shell complete these commands");
  auto& shell = command.state<std::string>();
  command.option("SHELL", shell, "The shell: bash, zsh or fish")
      .choices({"bash", "zsh", "fish"})
      .required();
  command.footer("Example: source <(outflank completion bash)");
  command.run([&program, &shell] {
    const auto write = shell == "bash"  ? cli::bash_completion
                       : shell == "zsh" ? cli::zsh_completion
                                        : cli::fish_completion;
    std::cout << write(program);
    return cli::kDone;
  });
}

void add_manual_command(cli::Command& program) {
  cli::Command& command = program.subcommand("manual", "Print the manual page, in roff");
  command.footer("Example: outflank manual | man -l -");
  command.run([&program] {
    std::cout << cli::manual_page(program);
    return cli::kDone;
  });
}

}  // namespace outflank
