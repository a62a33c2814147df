#include "protocol/dialects/gtp/syntax.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"

namespace outflank::gtp {

Command parse_command(std::string_view line) {
  std::string clean;
  std::ranges::copy_if(line.substr(0, line.find('#')), std::back_inserter(clean),
                       [](unsigned char c) { return c == '\t' || (c >= ' ' && c != 0x7f); });
  const std::vector<std::string_view> parts = split_words(clean);
  auto next = parts.begin();
  Command command;
  if (next != parts.end() && std::ranges::all_of(*next, is_digit)) {
    command.id = *next++;
  }
  if (next != parts.end()) {
    command.name = *next++;
  }
  command.arguments = Arguments(next, parts.end());
  return command;
}

std::string success(std::string_view id, std::string_view text) {
  return fmt::format("={} {}\n\n", id, text);
}

// It starts with the standard's words, which clients look for.
std::string failure(std::string_view id, const Error& error) {
  const ErrorCode code = error.code();
  const std::string_view kind = code == ErrorCode::kIllegalMove       ? "illegal move: "
                                : code == ErrorCode::kIoError         ? "cannot load file: "
                                : code_name(code).starts_with("bad_") ? "syntax error: "
                                                                      : "";
  return fmt::format("?{} {}{}\n\n", id, kind, printable(error.what()));
}

std::string joined(const Arguments& arguments) {
  return fmt::format("{}", fmt::join(arguments, " "));
}

Color read_color(std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "b" || word == "black") {
    return Color::kBlack;
  }
  if (word == "w" || word == "white") {
    return Color::kWhite;
  }
  throw Error(ErrorCode::kBadValue, excerpt(text) + " is not a colour: b, w, black or white");
}

Move read_vertex(std::string_view text) {
  if (const std::optional<Move> move = parse_move(text)) {
    return *move;
  }
  throw Error(ErrorCode::kBadMove, excerpt(text) + " is not a square from a1 to h8 or pass");
}

int read_stones(std::string_view text) {
  return static_cast<int>(require_integer(text, "the stones", 0, 1'000'000));
}

Position read_setup(const Arguments& arguments) {
  if (arguments.size() % 2 != 0) {
    throw Error(ErrorCode::kBadValue, "a set-up is pairs of a colour and a square");
  }
  Bitboard black = 0;
  Bitboard white = 0;
  for (std::size_t i = 0; i < arguments.size(); i += 2) {
    const Move square = read_vertex(arguments[i + 1]);
    if (square == kPass || contains(black | white, square)) {
      throw Error(ErrorCode::kBadValue, excerpt(arguments[i + 1]) + " is not an empty square");
    }
    (read_color(arguments[i]) == Color::kBlack ? black : white) |= bit(square);
  }
  return Position::from_discs(black, white, Color::kBlack);
}

void check_game_name(std::string_view text) {
  if (const std::string name = lower_case(text); name != "othello" && name != "reversi") {
    throw Error(ErrorCode::kUnsupportedGame, "unsupported game");
  }
}

void check_board_size(std::string_view text) {
  if (parse_decimal(text) != 8.0) {
    throw Error(ErrorCode::kUnsupportedGame, "unacceptable size");
  }
}

void check_komi(std::string_view text) {
  if (!parse_decimal(text)) {
    throw Error(ErrorCode::kBadValue, "komi must be a number, not " + excerpt(text));
  }
}

std::string gogui_board(const Position& position) {
  std::string cells = board_text(position);
  std::ranges::replace(cells, '-', '.');
  std::array<std::string, 8> rows;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows.at(7 - row) = cells.substr(8 * row, 8);
  }
  return fmt::format("{}", fmt::join(rows, "\n"));
}

}  // namespace outflank::gtp
