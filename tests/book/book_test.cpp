// The book against a plain minimax over its lines, and the builder against the same.
#include "book/book.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <random>
#include <set>

#include "book/frontier.hpp"
#include "book/move_list.hpp"
#include "engine/notation.hpp"
#include "engine/symmetry.hpp"
#include "tests/book/random_game.hpp"

namespace outflank {
namespace {

// Knows nothing of canonical boards: it holds all eight images of every position.
class PlainBook {
 public:
  void add(const Game& game, std::optional<double> score_for_black) {
    for (Symmetry symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
      for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
        moves_[transform(game.positions()[ply].board, symmetry)].insert(
            transform_move(game.moves()[ply], symmetry));
      }
      if (score_for_black) {
        const double score = game.position().for_black(*score_for_black);
        std::optional<double>& own = scores_[transform(game.position().board, symmetry)];
        own = std::max(own, std::optional(score));
      }
    }
  }

  const std::set<Move>& moves(Board board) { return moves_[board]; }

  std::optional<double> move_score(Board board, Move move) {
    const std::optional<double> reply = score(board.after(move));
    return reply ? std::optional(-*reply) : std::nullopt;
  }

  std::optional<double> score(Board board) {
    std::optional<double> best;
    for (const Move move : moves(board)) {
      best = std::max(best, move_score(board, move));
    }
    return best ? best : scores_[board];
  }

 private:
  std::map<Board, std::set<Move>> moves_;
  std::map<Board, std::optional<double>> scores_;
};

void check_position(const Book& book, PlainBook& plain, Board board) {
  std::set<Move> found;
  for (const BookMove& move : book.moves(board)) {
    found.insert(move.move);
    REQUIRE(move.score == plain.move_score(board, move.move));
  }
  REQUIRE(found == plain.moves(board));
  REQUIRE(book.score(board) == plain.score(board));
}

TEST_CASE("a book is the minimax of its lines in every symmetry, whatever their order") {
  std::mt19937_64 random(1);
  BookFile file;
  PlainBook plain;
  std::vector<Game> games;
  for (int line = 0; line < 300; ++line) {
    // Short lines transpose into each other, and whole games have passes.
    const Game& game = games.emplace_back(random_game(random, line % 10 == 0 ? 60 : 3 + line % 4));
    const auto score = line % 7 == 0 ? std::nullopt : std::optional(random() % 41 - 20.0);
    file.lines.push_back({.moves = transcript(game.moves()), .score = score});
    plain.add(game, score);
  }
  const Book as_written(file);
  std::ranges::sort(file.lines, {}, &BookLine::moves);
  const Book sorted(file);
  for (const Game& game : games) {
    const auto symmetry = static_cast<Symmetry>(random() % kSymmetryCount);
    for (std::size_t ply = 3; ply < game.positions().size(); ++ply) {
      const Board board = transform(game.positions()[ply].board, symmetry);
      check_position(as_written, plain, board);
      check_position(sorted, plain, board);
    }
  }
  CHECK(as_written.score(kStartBoard) == plain.score(kStartBoard));
  CHECK(as_written.position_count() == sorted.position_count());
}

TEST_CASE("a choice is within the margin or unscored, and depends on the seed alone") {
  const Book book({.lines = {{.moves = "f5d6c3", .score = 1},
                             {.moves = "f5d6c4", .score = 0.25},
                             {.moves = "f5d6c5", .score = -1},
                             {.moves = "f5d6c6"}}});
  const auto choices = [&book](double margin) {
    const Board board = parse_move_list("f5d6").position().board;
    Bitboard chosen = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      const Move move = book.choose(board, margin, seed).value().move;
      CHECK(move == book.choose(board, margin, seed).value().move);
      chosen |= bit(move);
    }
    return square_names(chosen);
  };
  CHECK(choices(0) == "c3 c6");
  CHECK(choices(0.75) == "c3 c4 c6");
  CHECK(choices(64) == "c3 c4 c5 c6");
}

// Stands in for the engine with the value of one ply, the same in every symmetry.
Line glance(const Frontier::Search& search) {
  Line best{.score = -kMaxDiscs, .depth = 1};
  for (const Move move : Squares(search.moves)) {
    const double score =
        static_cast<double>(BoardHash{}(canonical(search.board.after(move)).board) >> 56) / 64 - 2;
    if (score > best.score) {
      best = {.pv = {move}, .score = score, .depth = 1};
    }
  }
  return best;
}

TEST_CASE("a grown book has searched the best move that it does not follow, everywhere") {
  BookFile file;
  for (const std::size_t positions : {300, 600}) {  // The second run resumes the first.
    Frontier frontier(file, {.positions = positions});
    while (const std::optional<Frontier::Job> job = frontier.take_job()) {
      std::vector<Line> found;
      std::ranges::transform(*job, std::back_inserter(found), glance);
      frontier.finish_job(*job, found);
    }
    std::ranges::move(frontier.take_new_lines(), std::back_inserter(file.lines));
  }
  const Book book(file);
  CHECK(book.position_count() >= 600);
  for (const BookLine& line : file.lines) {
    const Game game = parse_move_list(line.moves);
    const Board board = game.positions()[game.moves().size() - 1].board;
    const std::vector<BookMove> moves = book.moves(board);
    const bool has_leaf = std::ranges::any_of(
        moves, [](const BookMove& move) { return move.score && !move.continues; });
    CAPTURE(line.moves);
    CHECK((has_leaf || std::ssize(moves) == count(board.legal_moves())));
  }
}

}  // namespace
}  // namespace outflank
