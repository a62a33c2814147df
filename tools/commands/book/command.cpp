// outflank book: its table of subcommands.
#include "tools/commands/book/subcommands.hpp"
#include "tools/commands/commands.hpp"

namespace outflank {

void add_book_command(cli::Command& program) {
  cli::Command& book = program.subcommand("book", "Read, grow and share opening books");
  book_command::add_show(book);
  book_command::add_check(book);
  book_command::add_export(book);
  book_command::add_import(book);
  book_command::add_merge(book);
  book_command::add_learn(book);
  book_command::add_build(book);
}

}  // namespace outflank
