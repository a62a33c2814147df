#include "book/opening/learn.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"

namespace outflank {
namespace {

// For a caller with a deadline: the most that one search may take to reach the book's depth.
constexpr double kMostSecondsToMatchBook = 30;

Board key_after(Board board, Move move) {
  return key_of(board.after(move));
}

}  // namespace

void check_standard_start(const Game& game) {
  if (game.start() != Position{}) {
    throw Error(ErrorCode::kUnsupportedGame, "a book holds only games from the standard start");
  }
}

BookLine searched_line(const std::string& moves, const Position& position, const Line& found) {
  const std::span<const Move> first(found.pv.data(), std::min<std::size_t>(found.pv.size(), 1));
  return {.moves = standard_orientation(moves + transcript(first)),
          .score = position.for_black(std::round(found.score * 100) / 100),
          .depth = found.depth};
}

std::vector<int> depths_along(const Book& book, const Game& game) {
  std::vector<int> depths;
  for (const Position& position : game.positions()) {
    int depth = 0;
    for (const BookMove& move : book.moves(position.board)) {
      depth = move.solved ? depth : std::max(depth, move.depth);
    }
    depths.push_back(depth == 0 && !depths.empty() ? depths.back() : depth);
  }
  return depths;
}

Learner::Learner(std::shared_ptr<const Book> book, Engine& engine, const Request& request)
    : book_(std::move(book)), engine_(engine), request_(request) {
  request_.keep_table = true;
}

// The moves to search for the best deviation from `played`: those that have no score yet. It is
// empty if the book already has that deviation as a leaf.
Bitboard Learner::open_deviations(Board board, Move played) const {
  std::vector<Board> closed{key_after(board, played)};
  if (const auto here = studied_.find(key_of(board)); here != studied_.end()) {
    const auto& [scored, deviation] = here->second;
    if (deviation && *deviation != closed.front() && !studied_.contains(*deviation)) {
      return 0;
    }
    closed.insert(closed.end(), scored.begin(), scored.end());
  }
  Bitboard open = 0;
  for (const Move move : Squares(board.legal_moves())) {
    open |= std::ranges::count(closed, key_after(board, move)) == 0 ? bit(move) : 0;
  }
  for (const BookMove& known : book_->moves(board)) {
    if (known.score && known.move != kPass && contains(open, known.move)) {
      const bool is_leaf = !known.continues && !studied_.contains(key_after(board, known.move));
      if (is_leaf && known.score >= book_->score(board)) {
        return 0;
      }
      open ^= bit(known.move);
    }
  }
  return open;
}

Line Learner::search(Board board, Bitboard moves, int least_depth, const StopToken& stop) {
  Request request = request_;
  request.board = board;
  request.root_moves = moves;
  Line found = engine_.search(request, stop).best();
  if (found.confidence || found.depth >= std::min(least_depth, board.empties())) {
    return found;
  }
  const Limits asked = request.limits;
  request.limits = {
      .depth = least_depth,
      .wld_empties = asked.wld_empties,
      .exact_empties = asked.exact_empties,
      .deadline = asked.deadline ? std::optional(kMostSecondsToMatchBook) : std::nullopt};
  const Result deeper = engine_.search(request, stop);
  if (deeper.stopped && !stop.stop_requested()) {
    throw Error(ErrorCode::kTooLarge, "the book's depth of " + std::to_string(least_depth) +
                                          " takes too long here; use `outflank book learn`");
  }
  return deeper.best();
}

void Learner::study(const Game& game, const StopToken& stop) {
  check_standard_start(game);
  const std::span<const Move> moves = game.moves();
  const std::vector<int> depths = depths_along(*book_, game);
  Line last = search(game.position().board, kAllSquares, depths.back(), stop);
  last.pv.clear();
  std::vector<std::optional<Line>> deviations(moves.size());
  // Backwards, so that each search finds the later positions in the table.
  for (std::size_t ply = moves.size(); ply-- > 0 && !stop.stop_requested();) {
    const Board board = game.positions()[ply].board;
    if (const Bitboard open = open_deviations(board, moves[ply]); open != 0) {
      deviations[ply] = search(board, open, depths[ply], stop);
    }
  }
  if (stop.stop_requested()) {
    return;
  }

  new_lines_.push_back(searched_line(transcript(moves), game.position(), last));
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    const Position& position = game.positions()[ply];
    auto& [scored, deviation] = studied_[key_of(position.board)];
    if (const Board next = key_after(position.board, moves[ply]);
        std::ranges::count(scored, next) == 0) {
      scored.push_back(next);
    }
    if (const std::optional<Line>& found = deviations[ply]) {
      deviation = scored.emplace_back(key_after(position.board, found->pv.front()));
      new_lines_.push_back(searched_line(transcript(moves.first(ply)), position, *found));
    }
  }
}

std::vector<BookLine> Learner::take_new_lines() {
  return std::exchange(new_lines_, {});
}

std::shared_ptr<const Book> learn_game(const std::filesystem::path& path, const Game& game,
                                       Engine& engine, const Limits& limits,
                                       const StopToken& stop) {
  auto book = std::make_shared<const Book>(read_book_file_if_any(path));
  Learner learner(book, engine, {.limits = limits});
  learner.study(game, stop);
  std::vector<BookLine> lines = learner.take_new_lines();
  return lines.empty() ? book : add_to_book_file(path, std::move(lines));
}

}  // namespace outflank
