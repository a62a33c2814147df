#include "book/learn.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <span>

#include "engine/error.hpp"
#include "engine/notation.hpp"
#include "engine/symmetry.hpp"

namespace outflank {
namespace {

// The moves from which a deviation from `played` is still to be chosen: those without a score. None
// if the book's best move is already a deviation, with nothing after it.
Bitboard open_deviations(const Book& book, Board board, Move played) {
  Bitboard open = other_moves(board, played);
  for (const BookMove& known : book.moves(board)) {
    if (known.score && known.move != kPass && contains(open, known.move)) {
      if (!known.continues && known.score >= book.score(board)) {
        return 0;
      }
      open ^= bit(known.move);
    }
  }
  return open;
}

}  // namespace

void check_standard_start(const Game& game) {
  if (game.start() != Position{}) {
    throw InputError("unsupported_game", "a book holds only games from the standard start");
  }
}

Bitboard other_moves(Board board, Move played) {
  const Board followed = canonical(board.after(played)).board;
  Bitboard others = 0;
  for (const Move move : Squares(board.legal_moves())) {
    others |= canonical(board.after(move)).board == followed ? 0 : bit(move);
  }
  return others;
}

BookLine searched_line(const std::string& moves, const Position& position, const Line& found) {
  const std::span<const Move> first(found.pv.data(), std::min<std::size_t>(found.pv.size(), 1));
  return {.moves = standard_orientation(moves + transcript(first)),
          .score = position.for_black(std::round(found.score * 100) / 100),
          .depth = found.depth};
}

std::vector<BookLine> study_game(const Book& book, const Game& game, Engine& engine,
                                 Request request, const std::stop_token& stop) {
  check_standard_start(game);
  const std::span<const Move> moves = game.moves();
  request.board = game.position().board;
  request.keep_table = true;
  Line last = engine.search(request, stop).best();
  last.pv.clear();
  std::vector<BookLine> lines{searched_line(transcript(moves), game.position(), last)};
  // Backwards, so that each search finds the later positions in the table.
  for (std::size_t ply = moves.size(); ply-- > 0 && !stop.stop_requested();) {
    const Position& position = game.positions()[ply];
    request.board = position.board;
    request.root_moves = open_deviations(book, position.board, moves[ply]);
    if (request.root_moves != 0) {
      const Line found = engine.search(request, stop).best();
      lines.push_back(searched_line(transcript(moves.first(ply)), position, found));
    }
  }
  return stop.stop_requested() ? std::vector<BookLine>{} : lines;
}

std::shared_ptr<const Book> add_to_book_file(const std::filesystem::path& path,
                                             std::vector<BookLine> lines) {
  return update_book(
      path, [&lines](BookFile& file) { std::ranges::move(lines, std::back_inserter(file.lines)); });
}

std::shared_ptr<const Book> learn_game(const std::filesystem::path& path, const Game& game,
                                       Engine& engine, const Limits& limits,
                                       const std::stop_token& stop) {
  auto book = std::make_shared<const Book>(read_book_file_if_any(path));
  std::vector<BookLine> lines = study_game(*book, game, engine, {.limits = limits}, stop);
  return lines.empty() ? book : add_to_book_file(path, std::move(lines));
}

}  // namespace outflank
