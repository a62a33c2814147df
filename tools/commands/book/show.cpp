// `outflank book show`: the moves, values and names at a position.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "book/analysis/result_text.hpp"
#include "book/games/move_list.hpp"
#include "book/io/text.hpp"
#include "book/opening/repertoire.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/symmetry.hpp"
#include "tools/commands/book/place.hpp"
#include "tools/commands/book/scores.hpp"
#include "tools/commands/book/subcommands.hpp"

namespace outflank::book_command {
namespace {

constexpr std::size_t kMostLineMovesShown = 12;

// The imported games that played each of the moves here, with the mover's results.
std::vector<GameCounts> count_games(const Book& book, Board board,
                                    const std::vector<BookMove>& moves) {
  std::vector<GameCounts> counts(moves.size());
  const Board key = canonical(board).board;
  const std::size_t length = 2 * static_cast<std::size_t>(kStartBoard.empties() - board.empties());
  for (const BookLine& line : book.file().lines) {
    if (moves.empty() || line.counts.games == 0 || line.moves.size() <= length) {
      continue;
    }
    const Game game = parse_move_list(line.moves.substr(0, length + 2));
    for (std::size_t ply = length / 2; ply < game.moves().size(); ++ply) {
      if (canonical(game.positions()[ply].board).board != key) {
        continue;
      }
      GameCounts results = line.counts;
      if (game.positions()[ply].side == Color::kWhite) {
        std::swap(results.wins, results.losses);
      }
      const Board next = canonical(game.positions()[ply + 1].board).board;
      for (std::size_t index = 0; index < moves.size(); ++index) {
        if (canonical(board.after(moves[index].move)).board == next) {
          counts[index] += results;
        }
      }
    }
  }
  return counts;
}

struct ShownMove {
  BookMove move;
  GameCounts counts;  // From the mover's side.
  std::string_view name;
  std::vector<Move> line;
};

std::vector<ShownMove> describe_moves(const Book& book, const Position& position) {
  const std::vector<BookMove> moves = book.moves(position.board);
  const std::vector<GameCounts> counts = count_games(book, position.board, moves);
  std::vector<ShownMove> shown;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const Move move = moves[index].move;
    shown.push_back({moves[index], counts[index], book.name(position.board.after(move)),
                     book.principal_line(position.board, move)});
  }
  return shown;
}

void to_json(Json& object, const ShownMove& shown) {
  object = {{"move", move_name(shown.move.move)},
            {"score", json_score(shown.move.score)},
            {"name", shown.name},
            {"games", shown.counts.games},
            {"wins", shown.counts.wins},
            {"draws", shown.counts.draws},
            {"losses", shown.counts.losses},
            {"pv", move_names(shown.line)}};
}

void print_position_json(const Book& book, const Game& game) {
  const Position& position = game.position();
  const Json object{{"board", board_text(position)},
                    {"side", lower_case(color_name(position.side))},
                    {"in_book", book.contains(position.board)},
                    {"name", opening_name(book, game)},
                    {"score", json_score(book.score(position.board))},
                    {"moves", describe_moves(book, position)}};
  std::cout << json_line(object) << '\n';
}

void print_position(const Book& book, const Game& game) {
  const Position& position = game.position();
  if (const std::string_view name = opening_name(book, game); !name.empty()) {
    std::cout << printable(name) << '\n';
  }
  const std::vector<ShownMove> moves = describe_moves(book, position);
  std::cout << color_name(position.side) << " to move";
  if (const std::optional<double> score = book.score(position.board)) {
    std::cout << ", worth " << shown_score(score) << " discs";
  }
  if (moves.empty()) {
    std::cout << (book.contains(position.board) ? "; the book ends here\n" : "; not in the book\n");
    return;
  }
  const bool has_games =
      std::ranges::any_of(moves, [](const auto& shown) { return shown.counts.games != 0; });
  std::cout << "\n\nmove   score" << (has_games ? "    games     won   drawn    lost" : "")
            << "  line\n";
  for (const auto& [move, counts, name, line] : moves) {
    std::cout << fmt::format("{:<4} {:>7}", move_name(move.move), shown_score(move.score));
    if (has_games) {
      std::cout << fmt::format(" {:>8} {:>7} {:>7} {:>7}", counts.games, counts.wins, counts.draws,
                               counts.losses);
    }
    std::cout << "  "
              << transcript(std::span(line).first(std::min(line.size(), kMostLineMovesShown)))
              << (name.empty() ? "" : "  " + printable(name)) << '\n';
  }
}

}  // namespace

void add_show(cli::Command& book) {
  cli::Command& command = book.subcommand("show", "The moves, values and names at a position");
  auto& place = command.state<Place>();
  bool& json = command.state<bool>();
  place.add_to(command);
  command.flag("--json", json, "Print one JSON object");
  command.footer("Example: outflank book show mine.json f5d6");
  command.run([&place, &json] {
    const auto [opened, game] = place.open();
    (json ? print_position_json : print_position)(*opened, game);
    return cli::kDone;
  });
}

}  // namespace outflank::book_command
