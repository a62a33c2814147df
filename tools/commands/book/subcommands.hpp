// The subcommands of outflank book.
#pragma once

#include "book/opening/book.hpp"
#include "tools/cli/command.hpp"

namespace outflank::book_command {

// Those that read a book.
void add_show(cli::Command& book);
void add_check(cli::Command& book);
void add_export(cli::Command& book);

// Those that add to one.
void add_import(cli::Command& book);
void add_merge(cli::Command& book);
void add_learn(cli::Command& book);
void add_build(cli::Command& book);

void print_size(const Book& book);  // On stderr.

}  // namespace outflank::book_command
