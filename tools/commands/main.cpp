// The program: its table of commands.
#include "book/io/process.hpp"
#include "tools/commands/commands.hpp"

int main(int argc, char** argv) {
  outflank::prepare_process();
  outflank::cli::Command program{"outflank", "Outflank, an Othello engine"};
  outflank::add_engine_command(program);
  outflank::add_analyse_command(program);
  outflank::add_solve_command(program);
  outflank::add_serve_command(program);
  outflank::add_connect_command(program);
  outflank::add_edax_command(program);
  outflank::add_bench_command(program);
  outflank::add_perft_command(program);
  outflank::add_review_command(program);
  outflank::add_study_command(program);
  outflank::add_db_command(program);
  outflank::add_puzzles_command(program);
  outflank::add_convert_command(program);
  outflank::add_book_command(program);
  outflank::add_match_command(program);
  outflank::add_rate_command(program);
  outflank::add_ggs_command(program);
  outflank::add_play_command(program);
  outflank::add_train_command(program);
  outflank::add_completion_command(program);
  outflank::add_manual_command(program);
  return outflank::cli::run_program(program, argc, argv);
}
