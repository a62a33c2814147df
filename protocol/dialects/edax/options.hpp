// Edax's options. Each is a flag, a line of an option file and a command of the console.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/error.hpp"

namespace outflank::edax {

enum class Mode : int { kPlaysWhite, kPlaysBlack, kPlaysBoth, kWaits };

// What the console does when a game ends.
struct Series {
  int games = 1;  // That are left, with the one in hand.
  bool swaps_sides = false;
  bool quits = false;     // After the last game.
  bool restarts = false;  // Likewise, unless it quits.
};

struct Options {
  std::optional<int> level{};
  std::optional<int> depth{};  // Only -solve has it, where it replaces the level.
  std::optional<double> move_seconds{};
  std::optional<double> game_seconds{};
  int threads = 0;  // 0 for all.
  int hash_bits = 21;
  int verbosity = 1;
  int width = 80;
  Mode mode = Mode::kWaits;
  Series series{};
  bool ponder = true;
  bool use_book = true;
  std::optional<int> book_randomness{};
  std::filesystem::path book_file = "data/book.dat";
};

// A line's first word, in lower case, and the rest: "[set] NAME [=] VALUE".
struct Command {
  std::string name;
  std::string_view value;
};
Command parse_command(std::string_view line);

std::string_view without_dashes(std::string_view flag);  // Any number may lead, or none.

// How many values follow the option's name: 0 or 1. Nothing if there is no such option.
std::optional<int> option_values(std::string_view name);
bool reads_a_file(std::string_view name);
// A number past its range is moved to the range's end, as Edax does. Throws Error.
void set_option(Options& options, std::string_view name, std::string_view value);

// Warns of each line that is wrong, and goes on. Throws Error if the file cannot be read.
void read_option_file(Options& options, const std::filesystem::path& file);

std::string warning_line(const Error& error);  // With its end.
void warn(const Error& error);                 // On stderr.

}  // namespace outflank::edax
