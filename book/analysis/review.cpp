#include "book/analysis/review.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "book/analysis/judge.hpp"
#include "book/opening/repertoire.hpp"
#include "engine/rules/notation.hpp"

namespace outflank::review {
namespace {

constexpr int kClassicSecondLookLevel = 12;  // The classic evaluation has no ProbCut to speed it.

Query with_default_level(Query query) {
  query.purpose = Purpose::kAnalysis;
  Limits& limits = query.request.limits;
  if (query.style.preset.empty() && !limits.depth && !limits.level && !limits.movetime &&
      !limits.nodes) {
    limits.level = kDefaultDepth;
  }
  return query;
}

// The deeper search that confirms a mistake. There is none if the first search went as deep, or if
// the user asked for less work: by a depth, a budget, a preset or a level below the default.
std::optional<Query> second_look(Query query, Board board) {
  Limits& limits = query.request.limits;
  if (limits.level.value_or(0) < kDefaultDepth || limits.depth || limits.movetime || limits.nodes ||
      !query.style.preset.empty()) {
    return std::nullopt;
  }
  const int level = query.request.classic ? kClassicSecondLookLevel : kSecondLookLevel;
  if (board.empties() <= kSolvedEmpties) {
    limits = {.exact_empties = kSolvedEmpties};
  } else if (*limits.level < level) {
    limits.level = level;
  } else {
    return std::nullopt;
  }
  query.request.ordering = Ordering::kShallowSearch;
  return query;
}

// The first search of a position. It solves the ending, which costs little more than solving only
// the mistakes there, and misses none. If the user set endgame thresholds, those are kept.
Query usual_look(const Query& query, Board board) {
  const Limits& limits = query.request.limits;
  const bool solves =
      board.empties() <= kSolvedEmpties && !limits.wld_empties && !limits.exact_empties;
  return solves ? second_look(query, board).value_or(query) : query;
}

// A search may take a little more than an even share of the time, since most need far less.
double share_of_time(const PartialReview& partial) {
  constexpr double kShares = 1.5;
  constexpr double kLeastSeconds = 0.001;
  const std::chrono::duration<double> left = *partial.finish_by - std::chrono::steady_clock::now();
  return std::max(kShares * left.count() / static_cast<double>(partial.moves_left + 2),
                  kLeastSeconds);
}

// Judges the moves of one game from the last to the first, so that it knows what each led to.
class Reviewer {
 public:
  Reviewer(PartialReview& partial, const Analyst& analyst, Ask ask)
      : partial_(partial),
        review_(partial.review),
        book_(partial.settings.query.use_book ? analyst.book() : nullptr),
        query_(with_default_level(partial.settings.query)),
        ask_(std::move(ask)) {}

  void judge_last_position() {
    Query query = second_look(query_, game().position().board).value_or(query_);
    query.request.board = game().position().board;
    const Line last = ask_(query, {}).best();
    review_.final_score = game().position().for_black(hundredths(last.score));
    review_.final_kind = last.kind;
  }

  void judge_previous_move() {
    const std::size_t index = --partial_.moves_left;
    look(index);
    if (!review_.moves[index].counted) {
      return;
    }
    if (may_be_a_mistake(index)) {
      look_again(index);
    }
    if (partial_.seeks_turn && !shows_outcome(index)) {
      seek_turn_from(index);
    }
  }

 private:
  const Game& game() const { return review_.record.game; }

  Value value_at(std::size_t index) const {
    if (index == review_.moves.size()) {
      return {game().position().for_black(review_.final_score), review_.final_kind};
    }
    return {review_.moves[index].score, review_.moves[index].kind};
  }

  void look(std::size_t index) {
    ReviewedMove& move = review_.moves[index];
    move.before = game().positions()[index];
    move.move = game().moves()[index];
    move.number = game().move_number(move.before);
    move.counted = move.number > partial_.settings.given_moves;
    if (book_) {
      const std::vector<BookMove> known = book_->moves(move.before.board);
      move.in_book = std::ranges::find(known, move.move, &BookMove::move) != known.end();
    }
    const Value after = value_at(index + 1);
    if (move.in_book && !is_proof(after.kind) && judge_by_book(move, *book_)) {
      return;
    }
    if (count(move.before.board.legal_moves()) > 1) {
      judge_by_search(move, after, usual_look(query_, move.before.board), ask_);
    } else {
      move.best = move.move;
      move.score = 0 - after.score;
      move.kind = after.kind;
    }
  }

  void look_again(std::size_t index) {
    ReviewedMove& move = review_.moves[index];
    const Board board = move.before.board;
    const bool is_settled = partial_.looked_twice[index] || move.kind == ScoreKind::kExact ||
                            (move.kind == ScoreKind::kBook && board.empties() > kSolvedEmpties);
    if (const std::optional<Query> query = second_look(query_, board); query && !is_settled) {
      judge_by_search(move, value_at(index + 1), *query, ask_);
      partial_.looked_twice[index] = true;
    }
  }

  // The value may fall only in the next position's search. That does not prove a mistake, but it
  // is a reason to look again.
  bool may_be_a_mistake(std::size_t index) const {
    const ReviewedMove& move = review_.moves[index];
    return std::max(move.loss, move.score + value_at(index + 1).score) >= kMistakeDiscs;
  }

  bool is_outcome(double for_black) const { return sign(for_black) == sign(review_.final_score); }

  // Whether the position before the move already has the game's result.
  bool shows_outcome(std::size_t index) const {
    const ReviewedMove& move = review_.moves[index];
    return is_outcome(move.before.for_black(move.score));
  }

  // After a mistake, the move's own search may still show the mover ahead, while the search of the
  // next position already shows the game's result. Such a mistake counts as the turn.
  bool is_mistake_that_turns(std::size_t index) {
    const ReviewedMove& move = review_.moves[index];
    if (move.loss < kMistakeDiscs || index + 1 == review_.moves.size() ||
        sign(move.score) <= sign(move.before.for_black(review_.final_score))) {
      return false;
    }
    look_again(index + 1);
    return shows_outcome(index + 1);
  }

  // A second look may show that the lead lasted longer than it first seemed, so this goes forward
  // to the move that gave it up.
  void seek_turn_from(std::size_t start) {
    double lead = 0;
    for (std::size_t index = start; index < review_.moves.size(); ++index) {
      look_again(index);
      if (shows_outcome(index)) {
        break;
      }
      const ReviewedMove& move = review_.moves[index];
      lead = std::max({lead, std::abs(move.score), std::abs(move.value_after())});
      if (is_outcome(move.value_after()) || is_mistake_that_turns(index)) {
        review_.turning_move = index;
        partial_.seeks_turn = false;
        return;
      }
    }
    // The lead vanished between two searches, with no move to blame. A small lead was only noise,
    // so the hunt goes on. After a real lead, no earlier move can be the last to change the result.
    partial_.seeks_turn = lead < kMistakeDiscs;
  }

  PartialReview& partial_;
  Review& review_;
  std::shared_ptr<const Book> book_;  // Null if the review is to use none.
  Query query_;
  Ask ask_;
};

void add_opening(Review& review, const Book& book) {
  const auto first_new = std::ranges::find(review.moves, false, &ReviewedMove::in_book);
  if (first_new != review.moves.end() && book.contains(review.record.game.start().board)) {
    review.left_book = first_new - review.moves.begin();
  }
  review.opening = opening_name(book, review.record.game);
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

PartialReview::PartialReview(GameRecord record, Settings chosen)
    : review{.record = std::move(record)},
      settings(std::move(chosen)),
      moves_left(review.record.game.moves().size()),
      looked_twice(moves_left) {
  review.moves.resize(moves_left);
}

void PartialReview::advance(const Analyst& analyst, Engine& engine, const StopToken& stop) {
  Reviewer reviewer(*this, analyst, [&](Query query, const ProgressFn& progress) {
    query.use_book = false;
    std::optional<double>& deadline = query.request.limits.deadline;
    if (finish_by) {
      deadline = share_of_time(*this);
    }
    Result result = analyst.answer(engine, query, stop, progress);
    const bool time_ran_out = deadline && result.seconds >= *deadline;
    was_hurried = was_hurried || (result.stopped && (time_ran_out || stop.stop_requested()));
    return result;
  });
  if (std::exchange(has_begun, true)) {
    reviewer.judge_previous_move();
  } else {
    reviewer.judge_last_position();
  }
  if (is_done() && settings.query.use_book) {
    add_opening(review, *analyst.book());
  }
}

std::optional<Review> review_game(GameRecord record, const Settings& settings,
                                  const Analyst& analyst, Engine& engine, const StopToken& stop,
                                  const std::function<void(std::size_t)>& progress) {
  PartialReview partial(std::move(record), settings);
  while (!partial.is_done() && !stop.stop_requested()) {
    partial.advance(analyst, engine, stop);
    progress(partial.review.moves.size() - partial.moves_left);
  }
  return stop.stop_requested() ? std::nullopt : std::optional(std::move(partial.review));
}

std::optional<ReviewedMove> find_turning_move(const Game& game, const Analyst& analyst,
                                              Engine& engine, const StopToken& stop) {
  PartialReview partial({.game = game}, {});
  while (partial.seeks_turn && !partial.is_done() && !stop.stop_requested()) {
    partial.advance(analyst, engine, stop);
  }
  const Review& review = partial.review;
  return review.turning_move ? std::optional(review.moves[*review.turning_move]) : std::nullopt;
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
