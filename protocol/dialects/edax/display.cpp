#include "protocol/dialects/edax/display.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/dialects/edax/levels.hpp"
#include "protocol/json/version.hpp"

namespace outflank::edax {
namespace {

constexpr std::string_view kColumnLetters = "  A B C D E F G H";
constexpr int kDeepestUnmarked = 10;  // Edax gives no confidence at the levels up to this one.

std::int64_t whole_milliseconds(double seconds) {
  return static_cast<std::int64_t>(seconds * 1000);
}

// As many moves as fit, padded to that width. There is always room for the first.
std::string padded_line(const Line& line, Color side, int columns) {
  const auto most = static_cast<std::size_t>(std::max((columns - 1) / 3, 1));
  const auto moves = std::span(line.pv).first(std::min(most, line.pv.size()));
  return fmt::format("{:<{}}", in_alternate_cases(moves, side == Color::kWhite, "ps", " "),
                     3 * most - 1);
}

char disc_mark(Color color) {
  return color == Color::kBlack ? '*' : 'O';
}

int move_count(const Position& position, Color color) {
  return count((color == position.side ? position.board : position.board.passed()).legal_moves());
}

// "4 - - . O * - - - 4".
std::string row_of_cells(const Position& position, int row) {
  const Bitboard legal = position.board.legal_moves();
  std::string text = std::to_string(row + 1) + ' ';
  for (Move square = 8 * row; square < 8 * row + 8; ++square) {
    text += contains(position.discs(Color::kBlack), square)   ? '*'
            : contains(position.discs(Color::kWhite), square) ? 'O'
            : contains(legal, square)                         ? '.'
                                                              : '-';
    text += ' ';
  }
  return text + std::to_string(row + 1);
}

// "4 |  |  |  |()|##| 2|  |  | 4": the start's discs, and the number of each move.
std::string row_of_move_numbers(const Game& game, int row) {
  std::string text = std::to_string(row + 1) + ' ';
  for (Move square = 8 * row; square < 8 * row + 8; ++square) {
    const auto played = std::ranges::find(game.moves(), square);
    if (played != game.moves().end()) {
      const Position& before = game.positions()[played - game.moves().begin()];
      text += fmt::format("|{:2}", game.move_number(before));
    } else {
      text += contains(game.start().discs(Color::kBlack), square)   ? "|##"
              : contains(game.start().discs(Color::kWhite), square) ? "|()"
                                                                    : "|  ";
    }
  }
  return text + "| " + std::to_string(row + 1);
}

std::string turn_or_winner(const Position& position) {
  if (!position.board.is_over()) {
    return fmt::format("    {}'s turn ({})", color_name(position.side), disc_mark(position.side));
  }
  const int margin = position.for_black(position.board.final_score());
  return margin == 0 ? "          draw"
                     : "       " + color_name(margin > 0 ? Color::kBlack : Color::kWhite) + " won";
}

}  // namespace

std::string version_line() {
  return fmt::format("{} version {}\n", kEngineName, version());
}

std::string shown_move(Move move) {
  return move == kPass ? "PS" : upper_case(move_name(move));
}

std::string shown_time(double seconds) {
  const std::int64_t thousandths = whole_milliseconds(seconds);
  const std::int64_t minutes = thousandths / 60'000;
  return (minutes < 60 ? fmt::format("{:2}", minutes)
                       : fmt::format("{:2}:{:02}", minutes / 60, minutes % 60)) +
         fmt::format(":{:02}.{:03}", thousandths / 1000 % 60, thousandths % 1000);
}

double nodes_per_second(std::uint64_t nodes, double seconds) {
  return whole_milliseconds(seconds) > 0 ? static_cast<double>(nodes) / seconds : 0;
}

Certainty shown_certainty(const Line& line, int empties, const Options& options) {
  const auto [depth, confidence] = certainty_of(line, empties);
  if (confidence == 100 || (depth <= kDeepestUnmarked && depth < empties)) {
    return {depth, 100};
  }
  // Our solve may be a little surer than the level asks, but flippy takes only the level's figure.
  const int level = options.level.value_or(kDefaultLevel);
  return {depth, std::min(confidence, selective_confidence(level, empties).value_or(confidence))};
}

std::string result_row(const Result& result, const Line& line, const Position& position,
                       const Options& options) {
  if (line.kind == ScoreKind::kBook) {
    return fmt::format("book    {:+}{:42}{}", whole_discs(line), "",
                       padded_line(line, position.side, options.width - 54));
  }
  const auto [depth, confidence] = shown_certainty(line, position.board.empties(), options);
  const double speed = nodes_per_second(result.nodes, result.seconds);
  return fmt::format(
      "{:<8}{:+03} {:>15} {:13} {:>10} {}",
      confidence < 100 ? fmt::format("{:2}@{}%", depth, confidence) : fmt::format("{:5}", depth),
      whole_discs(line), shown_time(result.seconds), result.nodes,
      speed > 0 ? fmt::format("{:.0f}", speed) : "",
      padded_line(line, position.side, options.width - 52));
}

std::string problem_drawing(const Position& position) {
  const auto counts = [&](Color color) {
    return fmt::format(" {}: discs = {:2}    moves = {:2}", disc_mark(color),
                       count(position.discs(color)), move_count(position, color));
  };
  const int empties = position.board.empties();
  const std::array<std::string, 8> notes{"",
                                         fmt::format(" {} to move", disc_mark(position.side)),
                                         "",
                                         counts(position.side),
                                         counts(other(position.side)),
                                         fmt::format("  empties = {:2}      ply = {:2}", empties,
                                                     kStartBoard.empties() + 1 - empties)};
  std::string text = fmt::format("{}\n", kColumnLetters);
  for (int row = 0; row < 8; ++row) {
    text += row_of_cells(position, row) + notes.at(row) + '\n';
  }
  return text + fmt::format("{}\n", kColumnLetters);
}

std::string game_drawing(const Game& game, const std::array<double, 2>& spent) {
  const Position& position = game.position();
  const auto counts = [&](Color color) {
    return fmt::format("{:5} discs  {:2} moves", count(position.discs(color)),
                       move_count(position, color));
  };
  const auto heading = [](std::string_view side) {
    return fmt::format("{}{:^29}A  B  C  D  E  F  G  H\n", kColumnLetters, side);
  };
  const std::array<std::string, 8> notes{
      fmt::format("{:>17}", shown_time(spent[0])),
      counts(Color::kBlack),
      "",
      position.board.is_over() ? "       Game over"
                               : fmt::format("  ply {:2} ({:2} empties)", game.moves().size() + 1,
                                             position.board.empties()),
      turn_or_winner(position),
      "",
      counts(Color::kWhite),
      fmt::format("{:>17}", shown_time(spent[1]))};
  std::string text = heading("BLACK");
  for (int row = 0; row < 8; ++row) {
    text += fmt::format("{}{:<24}{}\n", row_of_cells(position, row), notes.at(row),
                        row_of_move_numbers(game, row));
  }
  return text + heading("WHITE");
}

}  // namespace outflank::edax
