#include "tools/review/review.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "book/learn.hpp"
#include "book/repertoire.hpp"
#include "engine/notation.hpp"
#include "protocol/style.hpp"

namespace outflank::review {
namespace {

struct Value {
  double score;  // For the mover.
  Kind kind;
};

// Values are rounded before they are compared, so that the printed ones add up.
double hundredths(double score) {
  return std::round(score * 100) / 100 + 0.0;
}

int sign(double score) {
  return (score > 0 ? 1 : 0) - (score < 0 ? 1 : 0);
}

bool is_proof(Kind kind) {
  return kind == Kind::kWld || kind == Kind::kExact;
}

Kind weaker(Kind first, Kind second) {
  if (!is_proof(first) || !is_proof(second)) {
    return Kind::kEstimate;
  }
  return first == Kind::kExact && second == Kind::kExact ? Kind::kExact : Kind::kWld;
}

// Both values come from the book or neither does, so that no loss is a difference of two scales.
bool judge_by_book(ReviewedMove& reviewed, const Book& book, Kind played_kind) {
  const std::vector<BookMove> moves = book.moves(reviewed.before.board);
  const auto played = std::ranges::find(moves, reviewed.move, &BookMove::move);
  reviewed.in_book = played != moves.end();
  if (!reviewed.in_book || !played->score || is_proof(played_kind)) {
    return false;
  }
  reviewed.score = hundredths(*moves.front().score);
  reviewed.loss = hundredths(reviewed.score - hundredths(*played->score));
  reviewed.best = reviewed.loss > 0 ? moves.front().move : reviewed.move;
  reviewed.kind = Kind::kBook;
  return true;
}

// The played move is worth what followed it, which is known. So only the other moves are searched,
// no loss is negative, and the losses add up to the change in value.
void judge_by_search(ReviewedMove& reviewed, Value played, Query query, Engine& engine,
                     const std::stop_token& stop) {
  reviewed.best = reviewed.move;
  reviewed.score = played.score;
  reviewed.kind = played.kind;
  Request& request = query.request;
  request.board = reviewed.before.board;
  request.root_moves = other_moves(request.board, reviewed.move);
  if (request.root_moves == 0) {
    return;
  }
  const Line other = search_in_style(engine, query, stop, {}).best();
  reviewed.kind = weaker(played.kind, other.kind);
  if (const double score = hundredths(other.score); score > played.score) {
    reviewed.best = *other.move();
    reviewed.score = score;
    reviewed.loss = hundredths(score - played.score);
  }
}

void find_landmarks(Review& review, const Book* book) {
  for (std::size_t index = 0; index < review.moves.size(); ++index) {
    const ReviewedMove& move = review.moves[index];
    const double after = move.before.for_black(move.score - move.loss);
    if (move.counted && sign(after) != sign(move.before.for_black(move.score)) &&
        sign(after) == sign(review.final_score)) {
      review.turning_move = index;
    }
    if (book != nullptr && !move.in_book && !review.left_book &&
        book->contains(review.record.game.start().board)) {
      review.left_book = index;
    }
  }
  if (book != nullptr) {
    review.opening = opening_name(*book, review.record.game);
  }
}

}  // namespace

void Totals::add(const ReviewedMove& move) {
  if (move.counted && move.move != kPass) {
    ++moves;
    best_moves += move.loss == 0 ? 1 : 0;
    mistakes += move.loss >= kMistakeDiscs && move.loss < kBlunderDiscs ? 1 : 0;
    blunders += move.loss >= kBlunderDiscs ? 1 : 0;
    loss = hundredths(loss + move.loss);
  }
}

Totals Review::totals(Color side) const {
  Totals sum;
  for (const ReviewedMove& move : moves) {
    if (move.before.side == side) {
      sum.add(move);
    }
  }
  return sum;
}

// Backwards, so that each search finds the later positions in the table.
std::optional<Review> review_game(GameRecord record, const Settings& settings, Engine& engine,
                                  const std::stop_token& stop,
                                  const std::function<void(std::size_t)>& progress) {
  Review review{.record = std::move(record)};
  const Game& game = review.record.game;
  Query query = settings.query;
  query.purpose = Purpose::kAnalysis;
  Request& request = query.request;
  request.board = game.position().board;
  const Line last = search_in_style(engine, query, stop, {}).best();
  Value next{hundredths(last.score), last.kind};
  review.final_score = game.position().for_black(next.score);
  review.final_kind = next.kind;

  review.moves.resize(game.moves().size());
  // A review must not depend on the one before, and a finished game has left the table alone.
  request.keep_table = !request.board.is_over();
  for (std::size_t index = review.moves.size(); index-- > 0 && !stop.stop_requested();) {
    ReviewedMove& move = review.moves[index];
    move.before = game.positions()[index];
    move.move = game.moves()[index];
    move.number = game.move_number(move.before);
    move.counted = move.number > settings.given_moves;
    if (!settings.book || !judge_by_book(move, *settings.book, next.kind)) {
      judge_by_search(move, {0 - next.score, next.kind}, query, engine, stop);
      request.keep_table |= other_moves(move.before.board, move.move) != 0;
    }
    next = {move.score, move.kind};
    progress(review.moves.size() - index);
  }
  if (stop.stop_requested()) {
    return std::nullopt;
  }
  find_landmarks(review, settings.book.get());
  return review;
}

std::string player_name(const GameRecord& record, Color side) {
  const std::string& name = side == Color::kBlack ? record.black : record.white;
  return name.empty() ? color_name(side) : name;
}

void add_to_summary(Summary& summary, const Review& review) {
  for (const Color side : {Color::kBlack, Color::kWhite}) {
    PlayerSummary& player = summary[player_name(review.record, side)];
    ++player.games;
    if (const std::optional<Outcome> outcome = review.record.outcome()) {
      const double margin = side == Color::kBlack ? outcome->margin : -outcome->margin;
      ++(margin > 0 ? player.wins : margin < 0 ? player.losses : player.draws);
    }
    for (const ReviewedMove& move : review.moves) {
      if (move.before.side == side) {
        player.totals.add(move);
      }
    }
  }
}

}  // namespace outflank::review
