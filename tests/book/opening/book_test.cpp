// The book against a plain minimax over its lines, and the builder against the same.
#include "book/opening/book.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <random>
#include <set>

#include "book/games/move_list.hpp"
#include "book/opening/frontier.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/symmetry.hpp"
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
        if (score_for_black) {
          scored_steps_.insert(step(game.positions()[ply].board, game.moves()[ply], symmetry));
        }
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
    if (!scored_steps_.contains(step(board, move, 0))) {
      return std::nullopt;
    }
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
  static std::pair<Board, Board> step(Board board, Move move, Symmetry symmetry) {
    return {transform(board, symmetry), transform(board.after(move), symmetry)};
  }

  std::set<std::pair<Board, Board>> scored_steps_;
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

void grow(BookFile& file, std::size_t positions, std::size_t most_jobs = SIZE_MAX) {
  Frontier frontier(file, {.positions = positions});
  // The last job is taken but never finished, as when a build is stopped.
  for (std::optional<Frontier::Job> job; (job = frontier.take_job()) && most_jobs-- > 0;) {
    std::vector<Line> found;
    std::ranges::transform(*job, std::back_inserter(found), glance);
    frontier.finish_job(*job, found);
  }
  add_lines(file, frontier.take_new_lines());
}

// No value may rest on some of a position's moves, with the others not searched.
void check_every_value_is_searched(const Book& book) {
  for (const BookLine& line : book.file().lines) {
    const Game game = parse_move_list(line.score ? line.moves : "");
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
      const Board board = game.positions()[ply].board;
      std::vector<BookMove> moves = book.moves(board);
      std::erase_if(moves, [](const BookMove& move) { return !move.score; });
      const bool has_leaf =
          std::ranges::any_of(moves, [](const BookMove& move) { return !move.continues; });
      CAPTURE(line.moves);
      REQUIRE((has_leaf || std::ssize(moves) >= count(board.legal_moves())));
    }
  }
}

// Short games transpose into the book and into each other, and whole ones have passes.
std::vector<BookLine> played_lines(std::mt19937_64& random, int count) {
  std::vector<BookLine> lines;
  for (int line = 0; line < count; ++line) {
    const Game game = random_game(random, line % 50 == 0 ? 60 : 3 + line % 5);
    lines.push_back({.moves = transcript(game.moves()), .counts = {.games = 1}});
  }
  return lines;
}

TEST_CASE("a grown book has searched the best move that it does not follow, everywhere") {
  BookFile file;
  grow(file, 300);
  grow(file, 600);  // Resumes the first run.
  const Book book(file);
  CHECK(book.position_count() >= 600);
  check_every_value_is_searched(book);
}

TEST_CASE("adding games changes no value, and no move that is played") {
  BookFile file;
  grow(file, 600);
  const Book before(file);
  std::mt19937_64 random(2);
  add_lines(file, played_lines(random, 2000));
  const Book after(file);
  const auto scores = [](const std::vector<BookMove>& moves) {
    std::map<Move, std::optional<double>> by_move;
    for (const BookMove& move : moves) {
      by_move[move.move] = move.score;
    }
    return by_move;
  };
  for (const BookLine& line : file.lines) {
    const Game game = parse_move_list(line.moves);
    for (const Position& position : game.positions()) {
      const Board board = position.board;
      REQUIRE(after.score(board) == before.score(board));
      auto valued = scores(after.moves(board));
      std::erase_if(valued, [](const auto& move) { return !move.second; });
      REQUIRE(valued == scores(before.moves(board)));
      if (!valued.empty()) {
        REQUIRE(scores(after.playable_moves(board, 1)) == scores(before.playable_moves(board, 1)));
      }
    }
  }
}

TEST_CASE("games are valued so that the book is sound wherever the build stops") {
  std::mt19937_64 random(3);
  BookFile file;
  grow(file, 200);
  const std::vector<BookLine> games = played_lines(random, 100);
  add_lines(file, games);
  for (int run = 0; run < 12; ++run) {
    grow(file, 1, random() % 40);
    check_every_value_is_searched(Book(file));
  }
  grow(file, 1);
  const Book book(file);
  check_every_value_is_searched(book);
  for (const BookLine& game : games) {
    CHECK(book.has_scores_along(parse_move_list(game.moves)));
  }
}

}  // namespace
}  // namespace outflank
