// The program's commands. Each function adds one, with its options and its action.
#pragma once

#include "tools/cli/command.hpp"

namespace outflank {

void add_engine_command(cli::Command& program);
void add_analyse_command(cli::Command& program);
void add_solve_command(cli::Command& program);
void add_serve_command(cli::Command& program);
void add_connect_command(cli::Command& program);
void add_edax_command(cli::Command& program);
void add_bench_command(cli::Command& program);
void add_perft_command(cli::Command& program);

void add_book_command(cli::Command& program);
void add_convert_command(cli::Command& program);
void add_review_command(cli::Command& program);
void add_study_command(cli::Command& program);
void add_db_command(cli::Command& program);
void add_puzzles_command(cli::Command& program);
void add_match_command(cli::Command& program);
void add_rate_command(cli::Command& program);
void add_ggs_command(cli::Command& program);
void add_play_command(cli::Command& program);
void add_train_command(cli::Command& program);
void add_completion_command(cli::Command& program);
void add_manual_command(cli::Command& program);

}  // namespace outflank
