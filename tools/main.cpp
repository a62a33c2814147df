// The program: its table of commands.
#include "tools/commands.hpp"

int main(int argc, char** argv) {
  outflank::cli::Command program("outflank", "Outflank, an Othello engine");
  outflank::add_match_command(program);
  return outflank::cli::run_program(program, argc, argv);
}
